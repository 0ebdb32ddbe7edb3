package engine

// The last stage: one clock for the impacts and the contact solver.

import "slices"

// Resolve plays the tick out. It returns the bodies whose State is not what Integrate made it.
func (w *World) Resolve() []*Body {
	w.solver.Reset(w.h, &w.Lengths)
	w.step++ // the last tick's hits do not count
	w.work = 0
	w.strikeUntil(0)
	steps := w.steps()
	for k := 1; k <= steps; k++ {
		if w.from, w.until = w.until, float64(float64(k)*w.h); k == steps {
			w.until = w.dt
		}
		w.subStep(k == steps)
	}

	w.finishBodies()
	w.finishContacts()
	w.finishJoints()
	w.unstick()
	w.settleAll()
	w.tellAll()
	if !w.NoSleep {
		w.sleep()
	}
	return w.changed
}

func (w *World) subStep(last bool) {
	w.admit()
	w.step++
	w.work = 0
	solving := len(w.solved) > 1
	if solving {
		w.solver.Accelerate()
		w.solver.WarmStart()
		w.solveJoints()
		w.solver.Solve()
		for _, stray := range w.solver.Move() {
			w.stray(w.solved[stray])
		}
		w.enlist(w.from, true)
		w.predictNearby()
	}

	w.strikeUntil(w.until)

	for _, c := range w.sensors {
		if last || c.a.supported || c.b.supported {
			w.sense(c, w.until)
		}
	}
	if !last {
		w.lookAgain()
	}
	if solving {
		w.returnDeflected()
		w.relaxJoints()
		w.solver.Relax()
	}
}

// strikeUntil applies the impacts up to time t, in order.
func (w *World) strikeUntil(t float64) {
	for {
		entry, ok := w.queue.Pop(t)
		if !ok {
			break
		}
		if c := entry.Pair; entry.Version == c.version {
			w.strike(c, entry.Time)
		}
	}
	w.unpark(t)
}

// lookAgain measures the contacts whose manifolds do not last, as the sub-step ends.
func (w *World) lookAgain() {
	t := w.until
	for _, c := range w.restless {
		if !c.unsure {
			w.measureAt(c, t)
		}
	}
	w.again, w.unsure = w.unsure, w.again[:0]
	slices.SortFunc(w.again, byKey)
	for _, c := range w.again {
		c.unsure = false
		switch firm := w.firm(c, t); {
		case c.held:
			if c.ghost {
				w.doubt(c)
			}
		case firm:
			w.wake(c.a)
			w.wake(c.b)
			w.enlist(t, true)
			w.hold(c, t)
		default:
			w.watch(c, t)
		}
	}
}

// finishBodies sets the State of each body that did not fly straight through.
func (w *World) finishBodies() {
	for _, b := range w.carriers {
		b.slot = 0
	}
	w.carriers = w.carriers[:0]
	for _, b := range w.changed {
		if b.slot == 0 {
			m := b.path.After(w.dt - b.since)
			b.show(spot{m.Position, m.Angle}, m.Velocity, m.Spin)
			continue
		}
		// Adding 0 turns -0 into 0, which the vector lanes do not tell apart.
		s := &w.solver.Bodies[b.slot]
		b.show(spot{b.origin.center.Add(vector(s.DX, s.DY)), b.origin.angle + float64(s.DA)}, vector(s.VX+0, s.VY+0), float64(s.W+0))
	}
}

// finishContacts keeps each contact's forces for the next tick, and notes where touching began or ended.
func (w *World) finishContacts() {
	l, touching := &w.Lengths, 0
	for k, c := range w.rollers {
		c.roll = float64(w.solver.Roll(k)) / w.h
	}
	for _, c := range w.active {
		if c.sensor {
			c.sensing = false
			continue
		}
		total := 0.0
		if c.placed {
			total, c.placed = w.takeForces(c), false
		} else if !c.held {
			c.forces = forces{}
		}
		if c.loaded = c.load() > 0; c.allowance > 0 && c.held {
			w.stuck = append(w.stuck, c)
		}
		if !c.touching && !c.held {
			continue
		}
		touches := c.loaded
		if !touches && !c.off {
			within := l.Touch
			if c.touching {
				within = l.Slop
			}
			if c.held {
				touches = !c.ghost && c.gapAt(c.a.spot(), c.b.spot()) <= within
			} else if c.clearance(c.a.spot(), c.b.spot()) <= within {
				w.measureAtEnd(c)
				touches = !c.ghost && c.least <= within
			}
		}
		if !c.touching && (touches || total > 0) {
			w.begin(c, c.due, c.middle(c.a.spot(), c.b.spot(), l.Slop), max(c.closing, 0), total)
		}
		if touches {
			touching++
		} else if c.touching {
			w.end(c, w.dt, c.middle(c.a.spot(), c.b.spot(), l.Slop))
		}
	}
	w.Counts.Contacts = touching
}

// measureAtEnd is measure for the bodies as their State has them.
func (w *World) measureAtEnd(c *contact) {
	a, b := c.a.final(), c.b.final()
	w.measure(c, &a, &b)
}
