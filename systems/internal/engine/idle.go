package engine

// Idle contacts: those between two bodies of a pile that are near but more than
// a margin apart. Like residents they are in no list of contacts, and a short
// record of each is enough to see that it stays apart.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/fetch"
	"github.com/tendon2d/tendon/systems/internal/solver"
	"github.com/tendon2d/tendon/systems/internal/spatial"
)

// idler is what an idle contact's clearance follows from.
type idler struct {
	line           physics.Vec2
	angleA, angleB float64
	a, b           int32 // IDs
	apart          float32
	gauge
}

// mayIdle reports whether c, as just measured or as a tick ends, needs only to be kept an eye on.
func (w *World) mayIdle(c *contact) bool {
	return !c.held && !c.touching && !c.sensor && !c.ghost && !c.off && !c.unsure && c.allowance == 0 && c.least > w.Lengths.Margin &&
		w.solver.Rests(c.a.ID) && w.solver.Rests(c.b.ID)
}

func (c *contact) idler() idler {
	return idler{
		line: c.line, angleA: c.angleA, angleB: c.angleB, a: c.a.ID, b: c.b.ID, apart: float32(c.apart), gauge: c.gauge(c.apart),
	}
}

// startIdling makes c, which is leaving w.active, idle.
func (w *World) startIdling(c *contact) {
	c.idle, c.lane = true, solver.Lane(len(w.idling))
	w.idling, w.idlers = append(w.idling, c), append(w.idlers, c.idler())
}

// stopIdling undoes that. The caller lists c.
func (w *World) stopIdling(c *contact) {
	last := len(w.idlers) - 1
	moved := w.idling[last]
	w.idling[c.lane], w.idlers[c.lane], moved.lane = moved, w.idlers[last], c.lane
	w.idling, w.idlers = w.idling[:last], w.idlers[:last]
	c.idle, c.lane, c.closing, c.due = false, 0, 0, 0
}

// reviewIdle has the idle contacts judged again that may come within a margin in this tick, or have left the pile or each other.
func (w *World) reviewIdle() {
	w.outcomes = resized(w.outcomes, len(w.idlers))
	w.crew.Run(len(w.idlers), 4*grain, w.jobs.eye)
	leaving := w.candidates[:0]
	for i := range marked(w.outcomes, idleLeaves) {
		leaving = append(leaving, w.idling[i])
	}
	w.evictThese(leaving)
}

// What a look at an idle contact found.
const (
	idleStays byte = iota
	idleNears
	idleLeaves
)

// eye fills w.outcomes for some of w.idlers, and measures again those that may be nearing.
func (w *World) eye(from, to int) {
	stances, outcomes := w.solver.Stances, w.outcomes[from:to]
	dt, margin := float32(w.dt), float32(w.Lengths.Margin)
	for i := range outcomes {
		n := &w.idlers[from+i]
		if outcomes[i] = idleLeaves; !w.solver.Rests(n.a) || !w.solver.Rests(n.b) || !spatial.Overlap(&w.boxes[n.a], &w.boxes[n.b]) {
			continue
		}
		a, b := &stances[n.a], &stances[n.b]
		n.clearance = n.apart + float32(n.nx*float32(b.X-a.X-n.line.X)) + float32(n.ny*float32(b.Y-a.Y-n.line.Y)) -
			float32(n.whirlA*float32(math.Abs(a.Angle-n.angleA))) - float32(n.whirlB*float32(math.Abs(b.Angle-n.angleB)))
		nearing := float32(n.nx*(a.VX-b.VX)) + float32(n.ny*(a.VY-b.VY)) + a.Swing + b.Swing
		if outcomes[i] = idleNears; n.clearance > margin && n.clearance-float32(nearing*dt) > margin {
			outcomes[i] = idleStays
		} else {
			fetch.One(w.idling[from+i], contactLines|coldLines)
		}
	}
	for i := range marked(outcomes, idleNears) {
		w.idling[from+i].fetchToMeasure()
	}
	for i := range marked(outcomes, idleNears) {
		c := w.idling[from+i]
		w.measure(c, &c.a.path, &c.b.path)
		if c.closing = c.closingSpeed(&c.a.path, &c.b.path, w.Lengths.Slop); w.mayIdle(c) && !w.mayClose(c) {
			w.idlers[from+i] = c.idler()
		} else {
			outcomes[i] = idleLeaves
		}
	}
}

// nearIdle adds to w.nearby the idle contacts that may close in the sub-step that the solver has just made.
func (w *World) nearIdle() {
	if len(w.idlers) == 0 {
		return
	}
	w.outcomes = resized(w.outcomes, len(w.idlers))
	clear(w.outcomes)
	w.solver.ShareBodies(w.jobs.testIdle)
	nearing := w.candidates[:0]
	for i := range marked(w.outcomes, idleNears) {
		nearing = append(nearing, w.idling[i])
	}
	for _, c := range nearing {
		w.attend(c)
	}
	w.candidates = nearing
}

// testIdle marks those of them whose first bodies have the slots from one up to another.
func (w *World) testIdle(from, to int) {
	slots, h, touch := w.slots, float32(w.h), float32(w.Lengths.Touch)
	for i := range w.idlers {
		n := &w.idlers[i]
		if a := slots[n.a]; uint(int(a)-from) < uint(to-from) {
			b := slots[n.b]
			if !w.staysClear(a, b, &n.gauge, float32(h*(w.solver.Drives[a].Curve[0]+w.solver.Drives[b].Curve[0]))+touch) {
				w.outcomes[i] = idleNears
			}
		}
	}
}
