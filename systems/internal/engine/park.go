package engine

// Out of budget, a body loses time and stays solid.

import "github.com/tendon2d/tendon/physics"

// parked is a body that waits out the sub-step, and the path that it takes up again.
type parked struct {
	body *Body
	path physics.Motion
}

// park stops the dynamic bodies of c at time t.
func (w *World) park(c *contact, t float64) {
	for _, b := range [2]*Body{c.a, c.b} {
		if b.kind != Dynamic || !b.awake || b.parked {
			continue
		}
		path := w.motion(b, t)
		b.parked, w.parked = true, append(w.parked, parked{b, path})
		w.Counts.Parked++
		path = stopped(&path)
		w.deflect(b, t, &path)
		w.reroute(t, b)
	}
}

// unpark sets the parked bodies going again at time t, at the velocities that
// they had. What they hit at once is left to the next sub-step.
func (w *World) unpark(t float64) {
	for i := range w.parked {
		p := &w.parked[i]
		w.deflect(p.body, t, &p.path)
		p.body.parked = false
	}
	for _, p := range w.parked {
		if p.body.supported { // the next sub-step predicts its contacts anyway
			w.cover(p.body, t, false)
			w.enlist(t, true)
		} else {
			w.reroute(t, p.body)
		}
	}
	w.parked = w.parked[:0]
}
