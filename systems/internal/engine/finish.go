package engine

// Reading the tick's results out of the solver.

import (
	"bytes"

	"github.com/tendon2d/tendon/systems/internal/fetch"
)

// finishBodies sets the State of each body that did not fly straight through.
func (w *World) finishBodies() {
	for _, b := range w.carriers {
		b.slot, w.slots[b.ID] = 0, 0
	}
	w.carriers = w.carriers[:0]
	w.crew.Run(len(w.changed), grain, w.jobs.land)
	w.changed = w.changed[:0]
}

// land is finishBodies for some of w.changed.
func (w *World) land(from, to int) {
	w.inBatches(w.changed[from:to], flagLines|pathLines|stateLines, func(w *World, some []*Body) {
		for _, b := range some {
			if b.changed = false; b.slot == 0 {
				m := b.path.After(w.dt - b.since)
				b.show(spot{m.Position, m.Angle}, m.Velocity, m.AngularVelocity)
				continue
			}
			// Adding 0 turns -0 into 0, which the vector lanes do not tell apart.
			s := &w.solver.Bodies[b.slot]
			b.show(spot{b.origin.center.Add(vector(s.DX, s.DY)), b.origin.angle + float64(s.DA)}, vector(s.VX+0, s.VY+0), float64(s.W+0))
			w.slots[b.ID] = 0
		}
	})
}

// What a contact's first look, as the tick ends, found.
const (
	stillApart byte = iota
	stillTouching
	eventful
)

// finishContacts keeps each contact's forces for the next tick, and notes where touching began or ended.
func (w *World) finishContacts() {
	for k, c := range w.rollers {
		c.roll = float64(w.solver.Roll(k)) / w.h
	}
	w.outcomes = resized(w.outcomes, len(w.active))
	w.crew.Run(len(w.active), grain, w.jobs.weighUp)
	w.Counts.Contacts = bytes.Count(w.outcomes, []byte{stillTouching}) + w.finishResidents()
	for i := range marked(w.outcomes, eventful) {
		if w.finishContact(w.active[i]) {
			w.Counts.Contacts++
		}
	}
}

// marked yields the indices at which flags holds value.
func marked(flags []byte, value byte) func(yield func(int) bool) {
	return func(yield func(int) bool) {
		for from := 0; ; {
			i := bytes.IndexByte(flags[from:], value)
			if i < 0 || !yield(from+i) {
				return
			}
			from += i + 1
		}
	}
}

// weighUp takes the forces of some of w.active, and picks out those that need more.
func (w *World) weighUp(from, to int) {
	for i := from; i < to; i++ {
		if i%fetch.Every == 0 {
			fetch.Ahead(w.active, i, forceLines)
		}
		c, total := w.active[i], 0.0
		if c.placed {
			total = w.takeForces(c)
		} else if !c.held {
			c.forces = forces{}
		}
		c.loaded, c.sensing = c.load() > 0, false
		outcome := eventful
		switch {
		case c.sensor || !c.held && !c.touching:
			outcome = stillApart
		case c.allowance > 0 || !c.held:
		case w.restsAtEnd(c):
			if c.touching {
				outcome = stillTouching
			}
		case !c.touching && total == 0:
			outcome = stillApart
		}
		if w.outcomes[i] = outcome; outcome != eventful {
			c.placed = false
		}
	}
}

// reachOf returns the gap within which c touches. One that has begun must clearly part to end.
func (w *World) reachOf(c *contact) float64 {
	if c.touching {
		return w.Lengths.Slop
	}
	return w.Lengths.Touch
}

// restsAtEnd reports whether a held contact touches as the tick ends.
func (w *World) restsAtEnd(c *contact) bool {
	return c.loaded || !c.off && !c.ghost && c.gapAt(c.a.spot(), c.b.spot()) <= w.reachOf(c)
}

// finishContact notes whether c began or ended, and reports whether it touches.
func (w *World) finishContact(c *contact) (touches bool) {
	total := 0.0
	if c.placed {
		total, c.placed = w.takeForces(c), false
	}
	if c.held {
		if touches = w.restsAtEnd(c); c.allowance > 0 {
			w.stuck = append(w.stuck, c)
		}
	} else if !c.off && c.clearance(c.a.spot(), c.b.spot()) <= w.reachOf(c) {
		w.measureAtEnd(c)
		touches = !c.ghost && c.least <= w.reachOf(c)
	}
	if !c.touching && (touches || total > 0) {
		w.begin(c, c.due, c.middle(c.a.spot(), c.b.spot(), w.Lengths.Slop), max(c.closing, 0), total)
	}
	if !touches && c.touching {
		w.end(c, w.dt, c.middle(c.a.spot(), c.b.spot(), w.Lengths.Slop))
	}
	return touches
}

// measureAtEnd is measure for the bodies as their State has them.
func (w *World) measureAtEnd(c *contact) {
	a, b := c.a.final(), c.b.final()
	w.measure(c, &a, &b)
}
