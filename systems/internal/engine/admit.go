package engine

// Putting bodies and contacts in the solver as a sub-step begins.

import (
	"math"
	"slices"

	"github.com/tendon2d/tendon/systems/internal/fetch"
	"github.com/tendon2d/tendon/systems/internal/solver"
)

// admit puts the newly supported bodies and the newly held contacts in the solver.
func (w *World) admit() {
	first := len(w.solved)
	if w.bypassing {
		w.coverBypassed()
	}
	if len(w.supported) > 0 {
		for _, b := range w.supported[w.stopped:] {
			w.markChanged(b)
		}
		w.solved = append(w.solved, w.supported...)
		w.solver.Grow(len(w.supported))
		w.crew.Run(len(w.supported), grain, w.jobs.enrol)
		w.supported, w.stopped = w.supported[:0], 0
	}
	w.admitJoints()
	opening := w.from == 0 && len(w.solved) > 1
	if opening {
		w.lodgeHeld()
	}
	if opening || w.placed < len(w.held) {
		w.admitContacts(int32(first))
	}
	if opening {
		w.solver.Seat(w.slots, !slices.Equal(w.solved, w.seated))
		w.seated = append(w.seated[:0], w.solved...)
	}

	consider := func(c *contact) {
		if c.listed && !c.held && !c.sensor && !c.off && (c.a.supported || c.b.supported) {
			w.addNearby(c)
		}
	}
	if w.from > 0 {
		for _, b := range w.solved[first:] {
			for c := range b.contacts {
				consider(c)
			}
		}
	} else if opening {
		for i, c := range w.watched {
			if i%fetch.Every == 0 {
				lookAhead(w.watched, i, geometryLines)
			}
			consider(c)
		}
		for _, c := range w.active[w.sorted:] { // an impact may have ended their idling
			consider(c)
		}
	}
}

// coverBypassed gives the newly supported bodies the contacts that they went
// without, as they are about to leave their paths. That may support more.
func (w *World) coverBypassed() {
	for done := 0; done < len(w.supported); {
		for ; done < len(w.supported); done++ {
			if b := w.supported[done]; w.status[b.ID]&bypassed != 0 {
				w.cover(b, w.from, true)
			}
		}
		w.enlist(w.from, true)
	}
}

// lookAhead fetches these lines of the contacts that a loop will soon reach, and
// the paths of their bodies. In a stack the first bodies follow each other closely, and need no help.
func lookAhead(list []*contact, i int, lines uint64) {
	fetch.Ahead(list, i, lines)
	if i+2*fetch.Every <= len(list) {
		next := (*[fetch.Every]*contact)(list[i+fetch.Every:])
		if next[3].key.A-next[0].key.A > 2*fetch.Every {
			fetch.These(&[fetch.Every]*Body{next[0].a, next[1].a, next[2].a, next[3].a}, flagLines|pathLines)
		}
		fetch.These(&[fetch.Every]*Body{next[0].b, next[1].b, next[2].b, next[3].b}, flagLines|pathLines)
	}
}

// enrol gives some of w.supported the last places in the solver.
func (w *World) enrol(from, to int) {
	first := len(w.solved) - len(w.supported)
	for some := range slices.Chunk(w.supported[from:to], batch) {
		fetch.IfScattered(some, flagLines|pathLines|driveLines|boxLines|linkLines)
		for _, b := range some {
			w.seat(b, int32(first+from))
			from++
		}
	}
}

// slotOf returns b's index in the solver, which a kinematic body joins now if need be. Static bodies share 0.
func (w *World) slotOf(b *Body) int32 {
	if b.slot == 0 && (b.awake || b.kind == Kinematic) {
		w.solver.Grow(1)
		w.solved = append(w.solved, b)
		if w.seat(b, int32(len(w.solved)-1)); b.kind == Dynamic {
			w.markChanged(b)
		} else {
			w.carriers = append(w.carriers, b)
		}
	}
	return b.slot
}

func (w *World) seat(b *Body, slot int32) {
	m := &b.path
	if w.from != b.since {
		now := w.motion(b, w.from)
		m = &now
	}
	moved, body, drive := m.Position.Sub(b.origin.center), &w.solver.Bodies[slot], &w.solver.Drives[slot]
	body.VX, body.VY, body.W, body.InvMass = float32(m.Velocity.X), float32(m.Velocity.Y), float32(m.AngularVelocity), float32(b.invMass)
	body.DX, body.DY, body.DA, body.InvInertia = float32(moved.X), float32(moved.Y), float32(m.Angle-b.origin.angle), float32(b.invInertia)
	b.step, b.slot, w.slots[b.ID] = w.step, slot, slot
	w.drive(b)
	w.bound(b, drive)
}

// drive gives the solver b's acceleration. A pendulum keeps its energy only if it moves by h·v.
func (w *World) drive(b *Body) {
	w.solver.Drives[b.slot].Pull(b.pull.X*w.h, b.pull.Y*w.h, b.pullSpin*w.h, !b.jointed())
}

// bound tells the solver how far b may go before it needs a new search.
func (w *World) bound(b *Body, d *solver.Drive) {
	const endless = math.MaxFloat32
	if !b.solid || b.kind != Dynamic {
		d.Low, d.High = [4]float32{-endless, -endless, -endless}, [4]float32{endless, endless, endless}
		return
	}
	spare, turn := float64(spareShare*w.Lengths.Pad), float32(endless)
	if b.whirl != 0 {
		spare = float64(spare / 2)
		turn = float32(b.turned + spare/b.whirl)
	}
	d.Low[0], d.Low[1], d.Low[2] = float32(b.travel.Min.X-spare), float32(b.travel.Min.Y-spare), -turn
	d.High[0], d.High[1], d.High[2] = float32(b.travel.Max.X+spare), float32(b.travel.Max.Y+spare), turn
}

// admitContacts places the newly held contacts. The bodies from the slot first on are new too.
func (w *World) admitContacts(first int32) {
	slot := func(id int32) int32 {
		if w.status[id]&immobile != 0 {
			return 0
		}
		return w.slotOf(w.bodies[id])
	}
	pairs, slots := w.heldPairs[w.placed:], w.slots
	for i := range pairs {
		p := &pairs[i]
		if a, b := slots[p.A], slots[p.B]; a != 0 && b != 0 {
			p.A, p.B = a, b
		} else {
			p.A, p.B = slot(p.A), slot(p.B)
		}
	}
	w.lanes = w.solver.Place(pairs, w.lanes[:0])
	w.crew.Run(len(pairs), grain, w.jobs.fill)
	odd := w.odd.Swap(false)
	if odd {
		w.stiffen(w.held[w.placed:], first)
	}
	if w.solver.Weigh(); odd {
		for _, c := range w.held[w.placed:] {
			if c.ghost {
				w.changeLane(c)
			}
			if c.rolling > 0 {
				w.solver.AddRoller(c.lane, float32(c.rolling), float32(c.roll*w.h))
				w.rollers = append(w.rollers, c)
			}
		}
	}
	w.placed = len(w.held)
}

// fill gives the solver some of the contacts that have just been placed.
func (w *World) fill(from, to int) {
	held, pairs, bodies := w.held[w.placed:], w.heldPairs[w.placed:], w.solver.Bodies
	var row solver.Row
	for i := from; i < to; i++ {
		if i%fetch.Every == 0 {
			lookAhead(held, i, geometryLines)
		}
		c := held[i]
		c.lane, c.placed = w.lanes[i], true
		w.fillRow(&row, c)
		if w.solver.Set(c.lane, &pairs[i], &row); c.ghost || c.rolling > 0 || c.a.squeezed || c.b.squeezed ||
			lopsided(bodies[pairs[i].A].InvMass, bodies[pairs[i].B].InvMass) {
			w.odd.Store(true)
		}
	}
}
