package enginestate

// Making a world what has been read. The objects that it already has are used
// again, and nothing here wakes a body or makes an event.

import (
	"math"

	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/edit"
	"github.com/tendon2d/tendon/systems/internal/engine"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Restore makes w what s has read without a fault. The search for new pairs is
// left to the next tick, so the work is in proportion to the data.
func (s *State) Restore(w *engine.World, owners []uint64) {
	w.Contacts.Clear()
	w.Joints.Clear()
	w.Bodies.ClearChanged()
	w.Solver.SetH(s.h)
	s.matchObjects(w, owners)
	s.restoreAreas(w)
	w.Settle()
	s.restoreCharacters(w, owners)
	s.restoreTopDown(w)
	for i := range s.joints {
		j := s.joints[i]
		j.Owner = owners[j.Owner]
		for side, place := range j.Bodies {
			if place > 0 {
				j.Bodies[side] = w.JointBody(s.order[place-1].object)
			}
		}
		w.Joints.Add(&j)
	}
	w.Colliders.ForgetEdits()
	for i := range s.objects {
		s.objects[i].restore(w, s.order[i].object)
	}
	s.restoreContacts(w)
	w.Pairs.Unsettle()

	w.Events.Clear()
	for _, e := range s.pending {
		e.A, e.B = owners[e.A], owners[e.B]
		w.Events.Add(e)
	}
	w.Bodies.Clock.Tick = s.tick
	w.LastSerial = s.lastSerial
	w.Forces.Gravity = s.gravity
	w.Counts = s.counts
}

// matchObjects keeps each object that has its saved serial and Def, and makes the others anew. It leaves them all in s.order.
func (s *State) matchObjects(w *engine.World, owners []uint64) {
	s.rank(w)
	present := s.order
	s.order = table.Resize(s.spare, len(s.objects))
	s.spare = present
	clear(s.order)
	// The parts go second, as each needs its body, and none may stay on one that has been removed.
	for _, parts := range [2]bool{false, true} {
		next := 0
		for i := range present {
			item := &present[i]
			if item.part != parts {
				continue
			}
			for next < len(s.objects) && s.objects[next].Serial < item.serial {
				next++
			}
			if next < len(s.objects) && s.objects[next].matches(w, item, s.carrierOf(next)) {
				s.order[next] = *item
			} else {
				w.Remove(item.object)
			}
		}
	}
	for _, parts := range [2]bool{false, true} {
		for i := range s.objects {
			if (s.objects[i].carrier != 0) == parts {
				s.matchObject(w, i, owners)
			}
		}
	}
}

// carrierOf returns the body that carries the saved object at a place. It is [body.World] if there is none yet.
func (s *State) carrierOf(place int) body.ID {
	if carrier := s.objects[place].carrier; carrier != 0 {
		return s.order[carrier-1].object.Body
	}
	return body.World
}

// matchObject makes the saved object at a place, unless the world has it already.
func (s *State) matchObject(w *engine.World, place int, owners []uint64) {
	saved, o := &s.objects[place], s.order[place].object
	identity := body.Identity{Serial: saved.Serial, Owner: owners[saved.Owner]}
	if o == (edit.Object{}) {
		saved.changed = true
		saved.def.Carrier = s.carrierOf(place)
		s.order[place] = ranked{serial: saved.Serial, object: w.Insert(identity, &saved.def, saved.state)}
		return
	}
	now := w.StateOf(o)
	saved.changed = w.IdentityOf(o) != identity || !saved.def.Turns && (now.Angle != saved.state.Angle || now.Spin != saved.state.Spin)
	w.Rename(o, identity)
	if saved.def.Tiles != nil {
		w.Remeasure(o)
	}
}

func (saved *savedObject) matches(w *engine.World, item *ranked, carrier body.ID) bool {
	o := item.object
	return saved.Serial == item.serial && item.part == (saved.carrier != 0) && (!item.part || carrier != body.World && carrier == w.CarrierOf(o)) &&
		saved.def.BodyDef == w.Bodies.Def(o.Body) && saved.def.ColliderDef == w.Colliders.Of(o.Collider).Def &&
		(o.Body != body.World || saved.state == w.StateOf(o))
}

// restore sets what an object carries from tick to tick, beside its Def.
func (saved *savedObject) restore(w *engine.World, o edit.Object) {
	if o.Collider != 0 && saved.edited {
		w.Colliders.MarkEdited(o.Collider, collider.Teleported*table.Bit(saved.teleported))
	}
	if o.Body == body.World {
		return
	}
	bodies, status := w.Bodies, &w.Bodies.Status[o.Body]
	same := bodies.State[o.Body] == saved.state && bodies.Motion[o.Body].Origin == saved.origin && status.Moves() == (saved.mode != body.Still)
	bodies.State[o.Body] = saved.state
	bodies.Stillness[o.Body] = saved.still
	bodies.SetStartsAsleep(o.Body, saved.startsAsleep)
	status.Mode = saved.mode
	status.Sleep = body.Asleep * body.Sleep(table.Bit(saved.asleep))
	table.SetBits(&status.Flags, body.WasSupported, saved.wasSupported)
	table.SetBits(&status.Flags, body.Overloaded, saved.overloaded && status.Kind == body.Dynamic)
	switch {
	case same:
	case status.Moves():
		bodies.PlaceAt(o.Body, saved.origin)
		w.Pairs.SetMoving(o.Body, true)
		for c := range w.Colliders.OfBody(o.Body) { // the bounds must hold it where queries see it, and no longer where it was
			w.Colliders.Enclose(c)
		}
		w.Pairs.Follow(o.Body)
	default:
		bodies.Place(o.Body)
		w.Pairs.SetMoving(o.Body, false)
	}
}

// restoreCharacters counts an object as changed if its controls are.
func (s *State) restoreCharacters(w *engine.World, owners []uint64) {
	left := s.characters
	for place, item := range s.order {
		saved, had := &s.objects[place], w.Bodies.Status[item.object.Body].Traits != 0
		if len(left) == 0 || int(left[0].Body) != place {
			saved.changed = saved.changed || had
			if had {
				w.Control(item.object, nil)
			}
			continue
		}
		ch := left[0]
		left = left[1:]
		ch.Body = item.object.Body
		ch.GroundOwner = owners[ch.GroundOwner]
		saved.changed = saved.changed || !had || w.Characters.Of(ch.Body).Controls != ch.Controls
		w.Control(item.object, &ch.Controls)
		*w.Characters.Of(ch.Body) = ch
	}
}

func (s *State) restoreContacts(w *engine.World) {
	var previous contact.ID
	for i := range s.contacts {
		saved := &s.contacts[i]
		a, b := s.order[saved.a].object.Collider, s.order[saved.b].object.Collider
		pushes := w.Colliders.Is(a, collider.Dynamic) || w.Colliders.Is(b, collider.Dynamic)
		if !w.Colliders.CanCollide(a, b) || saved.sensing == contact.Solid && !pushes && w.Colliders.Pending(a)|w.Colliders.Pending(b) == 0 {
			continue // only a forged snapshot has it
		}
		if w.Contacts.Rows[previous].Colliders != [2]collider.ID{a, b} {
			previous = 0
		}
		previous = saved.restore(w, a, b, previous)
	}
}

func (saved *savedContact) restore(w *engine.World, a, b collider.ID, previous contact.ID) contact.ID {
	var match [2]collider.Child
	for side, of := range [2]collider.ID{a, b} {
		def := &w.Colliders.Of(of).Def
		match[side] = collider.Child{Shape: def.Shape, Material: def.Material}
		match[side].Sensor = saved.sensing == contact.SensorA+contact.Sensing(side) || saved.sensing == contact.SensorBoth
		match[side].SeesSensors = saved.sensing == contact.SensorBoth
		if saved.named {
			match[side].Shape = saved.shapes[side]
			match[side].Number = uint32(saved.children >> (32 - 32*side))
		}
		match[side].Side = def.SideOf(match[side].Shape)
	}
	if saved.named {
		match[0].Cell = saved.cell
	}
	id := w.Contacts.Create(a, b, &contact.Match{&match[0], &match[1]}, previous)
	c := &w.Contacts.Rows[id]
	if saved.named {
		c.Friction, c.Restitution = saved.friction, saved.restitution
	}
	c.Ruling = saved.ruling
	c.Measured = saved.measured
	c.Allowance = saved.allowance
	table.SetBits(&c.Touch, contact.Touching|contact.Announced, saved.touching)
	edited := w.Colliders.Pending(a)|w.Colliders.Pending(b) != 0
	if saved.rebuild && !edited {
		saved.rebuildManifold(w, id)
	}
	if saved.skipped {
		w.Contacts.Skip(id)
	} else if saved.decided {
		w.Contacts.Decide(id, saved.decision)
	}
	w.Contacts.Save(id, &saved.manifold)
	if saved.resting {
		w.Contacts.Move(id, contact.Resting)
	}
	if saved.disabled {
		w.Contacts.Disable(a, b)
	}

	// The set and the colour are taken only if they suit the bodies, as in any snapshot that is not forged.
	moves, solvable := false, c.Measured && w.Solver.H() > 0
	for _, of := range c.Bodies {
		status := &w.Bodies.Status[of]
		moves = moves || status.Moves()
		solvable = solvable && (status.Kind != body.Dynamic || status.Moves())
	}
	switch {
	case edited:
	case saved.set == contact.Sleeping && !moves, saved.set == contact.Separated && c.MaySeparate():
		w.Contacts.Move(id, saved.set)
	case c.Set == contact.Resting && saved.color > 0 && solvable:
		w.Contacts.Constrain(id, int(saved.color-1))
	}
	return id
}

// rebuildManifold measures a resting contact whose cached manifold was not read.
// The narrowphase would otherwise take it for new, and its overlap under load for
// one that it was born with, which carries no force. A contact whose nearest points
// do not give the saved normal, as at a seam, is still left to the narrowphase.
func (saved *savedContact) rebuildManifold(w *engine.World, id contact.ID) {
	c, m := &w.Contacts.Rows[id], &saved.manifold
	at := w.Contacts.Centers(id)
	found := w.Contacts.Nearest(id, at, w.Lengths.Margin)
	sameNormal := found.Normal.Dot(m.Normal) > 0 && math.Abs(found.Normal.Cross(m.Normal)) <= tuning.LooseReuse*tuning.ReuseAngle
	if !sameNormal || found.Count != int(m.Count) {
		return
	}
	m.SetReference(at[0], at[1], w.Bodies.Of(c.Bodies[0]).TurnRadius, w.Bodies.Of(c.Bodies[1]).TurnRadius)
	m.SetPoints(&found, w.Colliders.Center(c.Colliders[0], at[0]), w.Colliders.Center(c.Colliders[1], at[1]))
	m.Distance = m.Gap
	c.Measured = true
}
