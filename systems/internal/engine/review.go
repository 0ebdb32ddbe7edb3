package engine

// The residents' part in Narrowphase, and as Resolve ends.

import (
	"math"
	"math/bits"

	"github.com/tendon2d/tendon/systems/internal/fetch"
	"github.com/tendon2d/tendon/systems/internal/solver"
)

// takeStance tells the solver how b, which may have residents, begins the tick.
func (w *World) takeStance(b *Body) {
	s, p := &w.solver.Stances[b.ID], &b.path
	s.X, s.Y, s.VX, s.VY = p.Position.X, p.Position.Y, float32(p.Velocity.X), float32(p.Velocity.Y)
	if s.Angle, s.Spin, s.Swing = 0, 0, 0; b.whirl != 0 {
		s.Angle, s.Spin, s.Swing = p.Angle, float32(p.AngularVelocity), float32(b.whirl*math.Abs(p.AngularVelocity))
	}
	if !b.ordinary {
		s.X = math.NaN()
	}
}

// reviewAll evicts the residents that no longer belong in the solver, or all
// if their impulses are for sub-steps of another length than h.
func (w *World) reviewAll(h float64) {
	if h != w.h {
		for hall := range w.residents {
			for len(w.residents[hall]) > 0 {
				w.evict(w.residents[hall][len(w.residents[hall])-1])
			}
		}
		w.h = h
	}
	w.solver.Soften(h, &w.Lengths)
	w.replan()
	w.solver.BeginReview(w.dt, h, &w.Lengths)
	w.crew.Split(w.solver.Wings(), 1, w.jobs.review)
	leaving := w.candidates[:0]
	for hall, list := range w.residents {
		for k, m := range w.solver.Marks(hall) {
			for i := range eachOf(k, m.Odd) {
				leaving = append(leaving, list[i])
			}
		}
	}
	w.evictThese(leaving)
	w.solver.EndReview()
	w.reviewIdle()
}

func (w *World) evictThese(leaving []*contact) {
	for i, c := range leaving {
		if i%fetch.Every == 0 {
			fetch.Ahead(leaving, i, contactLines)
		}
		w.turnOut(c)
	}
	w.candidates = leaving
}

// review is the solver's review of some wings, and a closer look at the residents that it leaves.
func (w *World) review(from, to int) {
	const most = 32 // bundles at a time, whose odd contacts are fetched together
	var odd [8 * most]*contact
	for hall, end := w.solver.HallsOf(from, to); hall < end; hall++ {
		marks := w.solver.Marks(hall)
		for first := 0; first < len(marks); first += most {
			at, list := solver.Stretch{Hall: hall, From: first, To: min(first+most, len(marks))}, odd[:0]
			w.solver.Review(at)
			for k, m := range marks[at.From:at.To] {
				for i := range eachOf(at.From+k, m.Odd) {
					c := w.residents[hall][i]
					fetch.One(c, contactLines|coldLines)
					list = append(list, c)
				}
			}
			for i, c := range list {
				if i+2 < len(list) {
					list[i+2].fetchToMeasure()
				}
				w.renew(c)
			}
		}
	}
}

// renew judges a resident, and entrusts it again if it stays.
func (w *World) renew(c *contact) {
	a, b := c.a, c.b
	if !a.ordinary || !b.ordinary {
		return
	}
	w.peek(c)
	firm := w.firm(c, &a.path, &b.path, 0)
	if (firm || c.restitution == 0 && w.mayClose(c)) && c.mayReside() && !w.unsteady(c, &a.path, &b.path) {
		w.entrust(c, firm)
	} else {
		c.resident = false // what firm has left in it is the truth
	}
}

// evictUnsupported evicts the residents that are merely near, unless both of their bodies are supported anyway.
func (w *World) evictUnsupported() {
	w.crew.Split(w.solver.Wings(), 1, w.jobs.markAdrift)
	leaving := w.candidates[:0]
	for hall, list := range w.residents {
		for k, m := range w.solver.Marks(hall) {
			for i := range eachOf(k, m.Odd) {
				if a, b := w.solver.Ends(solver.ResidentLane(hall, i)); !w.bodies[a].supported || !w.bodies[b].supported {
					leaving = append(leaving, list[i])
				}
			}
		}
	}
	w.evictThese(leaving)
}

// finishResidents notes where residents began or ceased to touch, and returns how many touch.
func (w *World) finishResidents() (touching int) {
	w.solver.Conclude()
	changing := w.candidates[:0]
	for hall, list := range w.residents {
		for k, m := range w.solver.Marks(hall) {
			touching += bits.OnesCount8(m.Touching &^ m.Attended &^ m.Odd)
			for i := range eachOf(k, m.Odd) {
				changing = append(changing, list[i])
			}
		}
	}
	for i, c := range changing {
		if i%fetch.Every == 0 {
			lookAhead(changing, i, contactLines)
		}
		w.peek(c)
		if c.placed = true; w.finishContact(c) {
			touching++
		}
		w.solver.Touch(c.lane, c.touching)
	}
	w.candidates = changing
	return touching
}

// connectResidents makes one island of the bodies of each resident that touches.
func (w *World) connectResidents() {
	for hall := range w.residents {
		for k, m := range w.solver.Marks(hall) {
			for i := range eachOf(k, m.Touching) {
				a, b := w.solver.Ends(solver.ResidentLane(hall, i))
				connect(w.bodies[a], w.bodies[b], false)
			}
		}
	}
}
