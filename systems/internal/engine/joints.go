package engine

// Adding, changing and removing joints, between ticks.

import (
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/joint"
	"github.com/tendon2d/tendon/systems/internal/solver"
)

// JointDef is what the game says about a joint. It must be valid.
type JointDef struct {
	joint.Settings
	A, B                    *Body // nil for the world
	Collide                 bool
	BreakForce, BreakTorque float64 // 0 for never
}

// Joint is one joint.
type Joint struct {
	bodies [2]*Body
	tick   uint64 // the last in which it took a load
	// Table and Row are the caller's, to find the joint's component.
	Table, Row int32

	gone, collide, gathered bool
	breakForce, breakTorque float64
	joint.Joint

	next, prev [2]*Joint // in each body's list, which starts with the newest
	Serial     uint64    // its place in the order of creation
	Owner      uint64    // the caller's name for it
}

// jointState is the part of a World that is about joints.
type jointState struct {
	ground     Body     // stands for the world at a joint's end
	joints     []*Joint // in order of creation, with some that are gone
	goneJoints int
	orphans    []*Joint

	jointSet      joint.Set
	activeJoints  []*Joint // those in jointSet
	jointsWoke    bool     // jointSet lacks some that are awake
	loadedJoints  []*Joint // those with new outputs
	strained      []*Joint // those about to break
	braces        braces
	jointLanes    []solver.Lane // the contacts of jointed bodies
	jointContacts []*contact    // those of them between two dynamic bodies
	lanesSeen     int           // how many held contacts those cover
}

// Gone reports whether j has broken, lost a body or been removed.
func (j *Joint) Gone() bool { return j.gone }

func (j *Joint) side(b *Body) int {
	if j.bodies[0] == b {
		return 0
	}
	return 1
}

func (j *Joint) other(b *Body) *Body { return j.bodies[1-j.side(b)] }

// joints yields b's joints, the newest first.
func (b *Body) joints(yield func(*Joint) bool) {
	for j := b.firstJoint; j != nil; j = j.next[j.side(b)] {
		if !yield(j) {
			return
		}
	}
}

// Joints returns the joints in order of creation.
func (w *World) Joints() []*Joint {
	if w.goneJoints > 0 {
		w.joints, w.goneJoints = slices.DeleteFunc(w.joints, (*Joint).Gone), 0
	}
	return w.joints
}

// TakeOrphans returns the joints that have lost a body since the last call. They are gone.
func (w *World) TakeOrphans() []*Joint {
	orphans := w.orphans
	w.orphans = orphans[:0]
	return orphans
}

// SetJoint gives j a new definition and returns it. If j is nil or gone, or is
// to be of another kind or between other bodies, a new joint takes its place.
func (w *World) SetJoint(j *Joint, owner uint64, def *JointDef) *Joint {
	bodies := [2]*Body{w.orGround(def.A), w.orGround(def.B)}
	switch {
	case j == nil || j.gone || j.bodies != bodies || j.Kind != def.Kind:
		w.RemoveJoint(j)
		j = w.addJoint(owner, bodies)
	case j.Settings == def.Settings && j.collide == def.Collide && j.breakForce == def.BreakForce && j.breakTorque == def.BreakTorque:
		return j
	}
	if j.Min != def.Min || j.Max != def.Max {
		j.Regime = [3]uint8{}
	}
	j.Seated = j.Seated && j.Pitch == def.Pitch && j.Angle == def.Angle
	j.Settings, j.breakForce, j.breakTorque = def.Settings, def.BreakForce, def.BreakTorque
	j.Travel = j.Measure(bodies[0].frame(), bodies[1].frame())
	w.setCollide(j, def.Collide)
	return j
}

func (w *World) orGround(b *Body) *Body {
	if b == nil {
		return &w.ground
	}
	return b
}

func (w *World) addJoint(owner uint64, bodies [2]*Body) *Joint {
	w.nextSerial++
	j := &Joint{bodies: bodies, collide: true, Serial: w.nextSerial, Owner: owner}
	w.attach(j)
	return j
}

// attach makes j the newest joint of the world and of its bodies.
func (w *World) attach(j *Joint) {
	for side, b := range j.bodies {
		if head := b.firstJoint; head != nil {
			head.prev[head.side(b)], j.next[side] = j, head
		}
		b.firstJoint = j
	}
	w.joints = append(w.joints, j)
}

// RemoveJoint takes j out of the world, unless it is nil or gone. Its bodies wake.
func (w *World) RemoveJoint(j *Joint) {
	if j == nil || j.gone {
		return
	}
	w.setCollide(j, true)
	for side, b := range j.bodies {
		next, prev := j.next[side], j.prev[side]
		if next != nil {
			next.prev[next.side(b)] = prev
		}
		if prev != nil {
			prev.next[prev.side(b)] = next
		} else {
			b.firstJoint = next
		}
	}
	j.gone, j.next, j.prev = true, [2]*Joint{}, [2]*Joint{}
	w.goneJoints++
}

// orphanJoints removes the joints of a body that is about to be removed.
func (w *World) orphanJoints(b *Body) {
	for b.firstJoint != nil {
		w.orphans = append(w.orphans, b.firstJoint)
		w.RemoveJoint(b.firstJoint)
	}
}

// setCollide says whether j lets its bodies collide, and wakes them.
func (w *World) setCollide(j *Joint, collide bool) {
	a, b := j.bodies[0], j.bodies[1]
	if a.kind != Dynamic {
		a, b = b, a
	}
	changed := j.collide != collide && a.solid && b.solid
	if j.collide = collide; changed {
		w.repair(a.ID)
		w.repair(b.ID)
		if l := w.between(a, b); l != nil && !meet(a, b) {
			w.unlink(l)
		}
	}
	w.wake(a)
	w.wake(b)
	w.rouse(0, false)
}

// wakeJoined wakes the bodies at the other ends of b's joints.
func (w *World) wakeJoined(b *Body) {
	for j := range b.joints {
		if other := j.other(b); other.asleep || b.kind != Dynamic {
			w.wake(other)
		}
	}
}

// keptApart reports whether a joint stops two bodies from colliding. Sensors still sense.
func keptApart(a, b *Body) bool {
	// The two lists are walked together, as one may be a whole level's.
	for x, y := a.firstJoint, b.firstJoint; x != nil && y != nil; x, y = x.next[x.side(a)], y.next[y.side(b)] {
		if !x.collide && x.other(a) == b || !y.collide && y.other(b) == a {
			return !a.Def.Sensor && !b.Def.Sensor
		}
	}
	return false
}

// frame returns where b's State puts it.
func (b *Body) frame() joint.Frame {
	return joint.Frame{Center: b.spot().center, Centroid: b.path.Pivot, Angle: b.Angle}
}

// Localize rewrites anchors and an axis that are in the world for the frames of
// the bodies, and takes the angle and any missing length from how they stand.
func (w *World) Localize(def *JointDef) {
	a, b := w.orGround(def.A), w.orGround(def.B)
	def.AnchorA, def.AnchorB = a.Pose().ToLocal(def.AnchorA), b.Pose().ToLocal(def.AnchorB)
	def.Axis, def.Angle = a.Pose().Rotation.Undo(def.Axis), b.Angle-a.Angle
	if def.Kind == joint.Gear {
		def.Angle = b.Angle - float64(def.Ratio*a.Angle)
	}
	if def.Length == 0 && (def.Kind == joint.Distance || def.Kind == joint.Pulley) {
		def.Length = def.Measure(a.frame(), b.frame())
	}
}

// anchor returns where j holds B, or A if B is the world.
func (w *World) anchor(j *Joint) physics.Vec2 {
	if j.bodies[1] == &w.ground {
		return j.bodies[0].Pose().ToWorld(j.AnchorA)
	}
	return j.bodies[1].Pose().ToWorld(j.AnchorB)
}
