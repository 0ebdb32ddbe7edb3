// Package joint stores the joints between bodies, and breaks those that carry too much. Package
// jointsolver knows each kind of joint, and package group takes them through a tick. An awake body
// with a joint is always supported.
package joint

// Adding, changing and removing joints, between ticks.

import (
	"iter"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/broad"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/direct"
	"github.com/tendon2d/tendon/systems/internal/jointsolver"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// ID is a joint's row in the [Store]. 0 means none.
type ID = int32

// Def is what the game says about a joint, beside its bodies. It must be valid.
type Def struct {
	jointsolver.Settings
	Options
}

// Options is the part of a Def that the joint solver does not read.
type Options struct {
	Collide                 bool
	BreakForce, BreakTorque float64 // 0 for never
	// Stiffness, unless it is 0, gives the spring together with Damping. Its frequency and damping ratio then follow from the masses.
	Stiffness, Damping float64
	// Lock says that the joint is not the game's, and holds a body on its locked axes.
	Lock bool
}

// Life says whether a joint holds.
type Life uint8

// The stages of a joint's life.
const (
	Free     Life = iota // the caller has removed it
	Attached             // it holds
	Detached             // it has broken or lost a body, and keeps its row until it is removed
)

// Joint is one joint. It fills whole cache lines, and the first has all that a tick writes of an iterated hinge.
type Joint struct {
	jointsolver.Joint
	Options
	Bodies [2]body.ID
	Life   Life
	// Reached marks it during one search through the joints. Whoever sets it must clear it.
	Reached bool
	listed  bool // it is in Store.order
	body.Identity

	next, previous [2]ID // in each body's list, which starts with the newest
}

func (j *Joint) side(of body.ID) int { return int(table.Bit(j.Bodies[0] != of)) }

// Other returns the body that is not the given one.
func (j *Joint) Other(than body.ID) body.ID { return j.Bodies[1-j.side(than)] }

// Store holds every joint.
type Store struct {
	Rows []Joint // by ID
	// Loaded lists the joints whose outputs this tick has written. Those that are Detached broke in it.
	Loaded []ID
	// SomeBroke says that a joint broke in this tick.
	SomeBroke bool
	// Orphans lists the joints that have lost a body. The caller empties it.
	Orphans []ID

	// Locks and Stiff count the Attached joints with Lock, and with a Stiffness.
	Locks, Stiff int
	breakable    int // and those that a load can break

	// Rearranged says that a joint has come or gone, or that a passive hinge has changed. The solver,
	// which keeps those from tick to tick, clears it once it has read them again.
	Rearranged bool

	outputs  []outputTicks // by ID
	first    []ID          // by body
	order    []ID          // in order of creation
	outdated bool          // order has some that are not Attached
	ids      table.IDs[ID]

	bodies    *body.Store
	colliders *collider.Store
	contacts  *contact.Store
	pairs     *broad.Phase
}

// outputTicks has the last ticks in which a joint was in Loaded, and in which its outputs were cleared.
type outputTicks struct{ loaded, cleared uint64 }

// NewStore returns an empty store. A joint has an effect on the other four: it
// wakes its bodies, changes how their contacts are solved, and may keep them from colliding.
func NewStore(bodies *body.Store, colliders *collider.Store, contacts *contact.Store, pairs *broad.Phase) *Store {
	return &Store{bodies: bodies, colliders: colliders, contacts: contacts, pairs: pairs}
}

// All returns the Attached joints in order of creation.
func (s *Store) All() []ID {
	if !s.outdated {
		return s.order
	}
	kept := s.order[:0]
	for _, id := range s.order {
		j := &s.Rows[id]
		j.listed = j.Life == Attached
		if j.listed {
			kept = append(kept, id)
		} else if j.Life == Free {
			s.ids.Release(id)
		}
	}
	s.order = kept
	s.outdated = false
	return kept
}

// OfBody yields a body's joints, the newest first. The one that was yielded may be detached.
func (s *Store) OfBody(of body.ID) iter.Seq[ID] {
	return func(yield func(ID) bool) {
		for id := s.firstOf(of); id != 0; {
			next := s.Rows[id].next[s.Rows[id].side(of)]
			if !yield(id) {
				return
			}
			id = next
		}
	}
}

func (s *Store) firstOf(of body.ID) ID {
	if int(of) >= len(s.first) {
		return 0
	}
	return s.first[of]
}

// Add attaches a joint as the newest of the world and of its bodies. It wakes nothing and ends no contact.
func (s *Store) Add(joint *Joint) ID {
	id := s.ids.Take()
	table.Extend(&s.Rows, s.ids.Rows())
	table.Extend(&s.outputs, s.ids.Rows())
	s.outputs[id] = outputTicks{}
	table.Extend(&s.first, s.bodies.Rows())
	j := &s.Rows[id]
	*j = Joint{Bodies: joint.Bodies, Life: Attached, listed: true, Options: joint.Options, Joint: joint.Joint, Identity: joint.Identity}
	for side, of := range j.Bodies {
		if head := s.first[of]; head != 0 {
			s.Rows[head].previous[s.Rows[head].side(of)] = id
			j.next[side] = head
		}
		s.first[of] = id
		s.UpdateFlag(of)
	}
	s.order = append(s.order, id)
	s.Rearranged = true
	s.count(j, 1)
	if !j.Collide {
		s.exempt(j, 1)
	}
	return id
}

func (s *Store) count(j *Joint, by int) {
	s.Locks += by * int(table.Bit(j.Lock))
	s.Stiff += by * int(table.Bit(j.Stiffness > 0))
	s.breakable += by * int(table.Bit(j.BreakForce > 0 || j.BreakTorque > 0))
}

// LockOf returns the joint with Lock that holds a body, or 0.
func (s *Store) LockOf(of body.ID) ID {
	if s.Locks > 0 && of != body.World {
		for id := range s.OfBody(of) {
			if s.Rows[id].Lock {
				return id
			}
		}
	}
	return 0
}

// UpdateFlag sets a body's flag Jointed, after a change to its joints or its kind.
func (s *Store) UpdateFlag(of body.ID) {
	status := &s.bodies.Status[of]
	if jointed := status.Kind == body.Dynamic && s.firstOf(of) != 0; jointed != status.Is(body.Jointed) {
		s.contacts.ReopenBody(of)
		table.SetBits(&status.Flags, body.Jointed, jointed)
	}
}

// exempt changes the count of the joints that keep j's bodies from colliding.
func (s *Store) exempt(j *Joint, by int32) {
	if a, b := j.Bodies[0], j.Bodies[1]; a != body.World && b != body.World {
		s.colliders.Exempt.Set(a, b, s.colliders.Exempt.Get(a, b)+by)
	}
}

// Define gives a joint a definition of the same kind, and wakes its bodies.
func (s *Store) Define(id ID, def *Def) {
	j := &s.Rows[id]
	if j.Min != def.Min || j.Max != def.Max {
		j.Regime = [3]direct.Regime{}
	}
	j.Seated = j.Seated && j.Pitch == def.Pitch && j.Angle == def.Angle
	s.setCollide(j, def.Collide)
	s.Rearranged = s.Rearranged || j.PassiveHinge() || def.PassiveHinge() || j.Pins() != def.Pins()
	j.Settings = def.Settings
	s.count(j, -1)
	j.Options = def.Options
	s.count(j, 1)
	j.Travel = j.Measure(s.Frame(j.Bodies[0]), s.Frame(j.Bodies[1]))
}

// setCollide says whether j lets its bodies collide, and wakes them.
func (s *Store) setCollide(j *Joint, collide bool) {
	s.bodies.Wake(j.Bodies[0])
	s.bodies.Wake(j.Bodies[1])
	if j.Collide == collide {
		return
	}
	j.Collide = collide
	s.exempt(j, 1-2*int32(table.Bit(collide)))
	for a := range s.colliders.OfBody(j.Bodies[0]) {
		for b := range s.colliders.OfBody(j.Bodies[1]) {
			s.pairs.Reindex(a)
			s.pairs.Reindex(b)
			if !s.colliders.CanCollide(a, b) {
				s.contacts.Destroy(a, b)
			}
		}
	}
}

// Detach takes a joint off its bodies, which wake.
func (s *Store) Detach(id ID) {
	j := &s.Rows[id]
	s.setCollide(j, true)
	for side, of := range j.Bodies {
		next, previous := j.next[side], j.previous[side]
		if next != 0 {
			s.Rows[next].previous[s.Rows[next].side(of)] = previous
		}
		if previous != 0 {
			s.Rows[previous].next[s.Rows[previous].side(of)] = next
		} else {
			s.first[of] = next
		}
		s.UpdateFlag(of)
	}
	j.Life = Detached
	s.count(j, -1)
	s.outdated, s.Rearranged = true, true
}

// Orphan detaches the joints of a body that is about to be removed.
func (s *Store) Orphan(of body.ID) {
	for id := range s.OfBody(of) {
		s.Detach(id)
		s.Orphans = append(s.Orphans, id)
	}
}

// Remove detaches a joint if need be, and frees its row.
func (s *Store) Remove(id ID) {
	j := &s.Rows[id]
	if j.Life == Attached {
		s.Detach(id)
	}
	j.Life = Free
	if !j.listed { // otherwise All releases it
		s.ids.Release(id)
	}
}

// Clear removes every joint, and wakes nothing. There must be no contacts.
func (s *Store) Clear() {
	for id := range s.first {
		s.bodies.Status[id].Flags &^= body.Jointed
	}
	clear(s.first)
	s.colliders.Exempt.Clear()
	s.Rows = s.Rows[:0]
	s.Loaded = s.Loaded[:0]
	s.Orphans = s.Orphans[:0]
	s.order = s.order[:0]
	s.Locks, s.Stiff, s.breakable = 0, 0, 0
	s.Rearranged = true
	s.ids.Reset()
}

// Frame returns where a body's State puts it, as the joint solver takes it.
func (s *Store) Frame(of body.ID) jointsolver.Frame { return s.frameAt(of, s.bodies.Center(of)) }

func (s *Store) frameAt(of body.ID, at body.Pose) jointsolver.Frame {
	return jointsolver.Frame{Center: at.Center, Centroid: s.bodies.Of(of).Pivot, Angle: at.Angle}
}

// Localize rewrites anchors and an axis that are in the world for the frames of
// the bodies, and takes the angle and any missing length from how they stand.
func (s *Store) Localize(def *jointsolver.Settings, a, b body.ID) {
	frameA, frameB := s.bodies.Frame(a), s.bodies.Frame(b)
	angleA, angleB := s.bodies.State[a].Angle, s.bodies.State[b].Angle
	def.AnchorA, def.AnchorB = frameA.ToLocal(def.AnchorA), frameB.ToLocal(def.AnchorB)
	def.Axis = frameA.Rotation.Undo(def.Axis)
	def.Angle = angleB - angleA
	if def.Kind == jointsolver.Gear {
		def.Angle = angleB - float64(def.Ratio*angleA)
	}
	if def.Length == 0 && (def.Kind == jointsolver.Distance || def.Kind == jointsolver.Pulley) {
		def.Length = def.Measure(s.Frame(a), s.Frame(b))
	}
}

// ChangeStep follows the start of a tick, given the length of the last sub-step. If they have
// become longer it keeps each joint's impulses, and not its forces, as those may have been stopping a motion.
func (s *Store) ChangeStep(old float64) {
	if h := s.bodies.Clock.H; h > old && old > 0 {
		s.Rearranged = true
		for _, id := range s.All() {
			for k := range s.Rows[id].Load {
				s.Rows[id].Load[k] *= old / h
			}
		}
	}
}

// StartOutputs adds a joint to Loaded and clears its force and torque, unless that has been done in this tick.
func (s *Store) StartOutputs(id ID) {
	s.MarkLoaded(id)
	s.ClearOutputs(id)
}

// MarkLoaded is the first half of StartOutputs, which does not read the joint's row.
func (s *Store) MarkLoaded(id ID) {
	if tick := s.bodies.Clock.Tick; s.outputs[id].loaded != tick {
		s.outputs[id].loaded = tick
		s.Loaded = append(s.Loaded, id)
	}
}

// ClearOutputs is the second half. Workers may call it at once, for different joints.
func (s *Store) ClearOutputs(id ID) {
	if tick := s.bodies.Clock.Tick; s.outputs[id].cleared != tick {
		s.outputs[id].cleared = tick
		s.Rows[id].Force, s.Rows[id].Torque = physics.Vec2{}, 0
	}
}
