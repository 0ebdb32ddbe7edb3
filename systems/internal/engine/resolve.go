package engine

// The last stage: one clock for the impacts and the contact solver.

import "slices"

// Resolve plays the tick out.
func (w *World) Resolve() {
	w.solver.Reset(&w.crew)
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
	w.entrustAll()
	w.tellAll()
	if !w.NoSleep {
		w.sleep()
	}
	w.Publish(w.changed)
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
		for slot := range marked(w.solver.Move(), 1) {
			w.stray(w.solved[slot])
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
		switch firm := w.firmAt(c, t); {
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
