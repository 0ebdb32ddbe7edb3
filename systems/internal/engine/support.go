package engine

// Which bodies the solver moves.

// support has the solver move b from the next sub-step on, if it is dynamic.
func (w *World) support(b *Body) {
	if !b.supported && b.kind == Dynamic {
		b.supported, w.supported = true, append(w.supported, b)
	}
}

// listedAlready is a bit of World.holds for a body that is in World.supported.
const listedAlready = 1 << 31

// supportHeld supports the bodies that have w.holds, or firm residents. It lists
// all in order of ID, so that each tends to keep its slot and its worker.
func (w *World) supportHeld() {
	waking := w.members[:0] // they are not yet among the awake
	for _, b := range w.supported {
		if b.awake {
			w.holds[b.ID] |= listedAlready
		} else {
			waking = append(waking, b)
		}
	}
	w.outcomes = resized(w.outcomes, len(w.awakeIDs))
	w.crew.Split(len(w.awakeIDs), 4*grain, w.jobs.takeHolds)
	w.supported = w.supported[:0]
	for i, b := range w.awake {
		if w.outcomes[i] != 0 {
			w.supported = append(w.supported, b)
		}
	}
	w.supported, w.members = append(w.supported, waking...), waking
}

// takeHolds does that for some of w.awakeIDs, but only marks those that belong in w.supported.
func (w *World) takeHolds(from, to int) {
	for i := from; i < to; i++ {
		id := w.awakeIDs[i]
		if w.outcomes[i] = 0; w.holds[id] != 0 || w.solver.Rests(id) {
			b := w.bodies[id]
			b.supported, b.holds, w.holds[id], w.outcomes[i] = true, b.holds+w.holds[id]&^listedAlready, 0, 1
		}
	}
}
