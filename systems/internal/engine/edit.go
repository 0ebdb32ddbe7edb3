package engine

// Adding, changing and removing bodies, between ticks.

import "github.com/tendon2d/tendon/physics"

// Add makes a body, the newest in the order of creation.
func (w *World) Add(owner uint64, def *Def, state State) *Body {
	b := w.bodyPool.Get()
	b.details = w.detailsPool.Get()
	if last := len(w.freeIDs) - 1; last >= 0 {
		b.ID, w.freeIDs = w.freeIDs[last], w.freeIDs[:last]
	} else {
		b.ID = int32(len(w.bodies))
		w.bodies, w.status, w.holds, w.slots = append(w.bodies, nil), append(w.status, 0), append(w.holds, 0), append(w.slots, 0)
		w.degrees, w.escaped, w.paces = append(w.degrees, 0), append(w.escaped, 0), append(w.paces, lingering)
		w.solver.Expect(len(w.bodies))
		w.boxes, w.fats = append(w.boxes, physics.Bounds{}), append(w.fats, physics.Bounds{})
	}
	w.nextSerial++
	w.bodies[b.ID], b.Owner, b.Serial = b, owner, w.nextSerial
	w.Counts.Bodies++
	w.change(b, def, state, true)
	return b
}

// Edit gives b a new definition and state.
func (w *World) Edit(b *Body, def *Def, state State) {
	if *def != b.Def || state != b.State {
		w.change(b, def, state, false)
	}
}

// Remove takes b out of the world. Its contacts end and what rested on it wakes.
func (w *World) Remove(b *Body) {
	w.Control(b, nil)
	w.orphanJoints(b)
	for b.links != nil {
		w.unlink(b.links)
	}
	w.rouse(0, false)
	w.unindex(b)
	w.bodies[b.ID], w.status[b.ID], w.freeIDs = nil, refitting, append(w.freeIDs, b.ID)
	w.Counts.Bodies--
	w.relist = true
	w.detailsPool.Put(b.details)
	w.bodyPool.Put(b)
}

// Retile tells the world that some of b's tiles have changed.
func (w *World) Retile(b *Body) {
	before := b.local
	b.size()
	if b.outline(); b.local != before {
		w.rest(b)
		w.refit(b)
	}
	w.markEdited(b)
}

// Push adds a force and a torque to b for the next tick.
func (w *World) Push(b *Body, force physics.Vec2, torque float64) {
	if b.kind != Dynamic || force == (physics.Vec2{}) && torque == 0 {
		return
	}
	b.push, b.pushSpin, b.pushed = b.push.AddScaled(force, b.invMass), b.pushSpin+float64(torque*b.invInertia), true
	w.wake(b)
}

func (w *World) change(b *Body, def *Def, state State, born bool) {
	old := b.Def
	reshaped := born || def.Kind != old.Kind || def.Shape != old.Shape || def.Tiles != old.Tiles || def.Turns != old.Turns
	refiltered := reshaped || def.Sensor != old.Sensor || def.In != old.In || def.Ignore != old.Ignore || def.Group != old.Group
	displaced := reshaped || state.Position != b.Position || state.Angle != b.Angle

	w.evictFrom(b)
	// A sleeper that only rests on b is not of its island if b is immovable.
	w.wake(b)
	w.wakeJoined(b)
	if displaced || *def != old {
		for c := range b.contacts {
			w.disturb(c)
		}
	}
	w.rouse(0, false)

	b.Def, b.State = *def, state
	b.derive(reshaped)
	w.classify(b)
	w.markEdited(b)
	if refiltered {
		w.refilter(b, def.Tiles != old.Tiles || def.Sensor != old.Sensor)
		w.unindex(b)
	}
	if displaced || refiltered {
		b.displaced = b.displaced || displaced
		w.rest(b)
		w.refit(b)
	}
}

func (w *World) markEdited(b *Body) {
	if !b.edited {
		b.edited, w.edited = true, append(w.edited, b)
	}
}

// classify brings b's status up to date with its Def.
func (w *World) classify(b *Body) {
	s := w.status[b.ID]&^(pieced|immobile) | lively
	if b.pieced {
		s |= pieced
	}
	if b.kind == Static {
		s = s&^(lively|moving) | immobile
		b.awake, b.supported, b.rested, b.slot, b.anchor = false, false, false, 0, spot{}
	}
	b.ordinary, b.falls, w.relist = false, false, w.relist || (s^w.status[b.ID])&lively != 0
	w.status[b.ID], b.squeezed = s, b.squeezed && b.kind == Dynamic
}

// place is rest, and keeps b's box inside its box in the index.
func (w *World) place(b *Body) {
	if w.rest(b); b.solid && !w.fats[b.ID].ContainsBounds(w.boxes[b.ID]) {
		w.refit(b)
	}
}

// rest makes b's path stand still where its State puts it.
func (w *World) rest(b *Body) {
	b.origin, b.since, b.slot, b.falls = b.spot(), 0, 0, false
	b.path = physics.Motion{Position: b.origin.center, Angle: b.origin.angle, Pivot: b.path.Pivot}
	b.travel, b.turned, b.pull, b.pullSpin = physics.Bounds{}, 0, physics.Vec2{}, 0
	if b.solid {
		b.outline()
		w.enclose(b)
	} else {
		w.boxes[b.ID] = physics.Bounds{}
	}
}
