package engine

// The residents' part in Narrowphase, and as Resolve ends.

import (
	"math"
	"math/bits"

	"github.com/tendon2d/tendon/systems/internal/fetch"
	"github.com/tendon2d/tendon/systems/internal/solver"
)

// bundleGrain is how many bundles of residents a worker takes at a time.
const bundleGrain = 32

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
		for color := range w.residents {
			for len(w.residents[color]) > 0 {
				w.evict(w.residents[color][len(w.residents[color])-1])
			}
		}
		w.h = h
	}
	w.solver.Soften(h, &w.Lengths)
	w.crew.Run(w.solver.BeginReview(w.dt, h, &w.Lengths), bundleGrain, w.jobs.review)
	leaving := w.candidates[:0]
	for color, list := range &w.residents {
		for k, m := range w.solver.Marks(color) {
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
		w.peek(c)
		w.turnOut(c)
	}
	w.candidates = leaving
}

// review is the solver's review of some bundles, and a closer look at the residents that it leaves.
func (w *World) review(from, to int) {
	var odd [8 * bundleGrain]*contact
	for ; from < to; from += bundleGrain {
		list := odd[:0]
		for at := range w.solver.Stretches(from, min(from+bundleGrain, to)) {
			w.solver.Review(at)
			for k, m := range w.solver.Marks(at.Color)[at.From:at.To] {
				for i := range eachOf(at.From+k, m.Odd) {
					c := w.residents[at.Color][i]
					fetch.One(c, contactLines|coldLines)
					list = append(list, c)
				}
			}
		}
		for i, c := range list {
			if i+2 < len(list) {
				fetch.Pair(list[i+2].a, list[i+2].b, flagLines|pathLines|linkLines)
			}
			w.renew(c)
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
	if (firm || w.mayClose(c)) && c.mayReside() && !w.unsteady(c, &a.path, &b.path) {
		w.entrust(c, firm)
	} else {
		c.resident = false // what firm has left in it is the truth
	}
}

// evictUnsupported evicts the residents that are merely near, unless both of their bodies are supported anyway.
func (w *World) evictUnsupported() {
	leaving := w.candidates[:0]
	supported := func(id int32) bool { return w.solver.Rests(id) || w.bodies[id].supported }
	for color, list := range &w.residents {
		for k, m := range w.solver.Marks(color) {
			for i := range eachOf(k, m.Used&^m.Firm) {
				if a, b := w.solver.Ends(solver.ResidentLane(color, i)); !supported(a) || !supported(b) {
					leaving = append(leaving, list[i])
				}
			}
		}
	}
	w.evictThese(leaving)
}

// finishResidents notes where residents began or ceased to touch, and returns how many touch.
func (w *World) finishResidents() (touching int) {
	w.crew.Run(w.solver.ResidentBundles(), bundleGrain, w.jobs.conclude)
	changing := w.candidates[:0]
	for color, list := range &w.residents {
		for k, m := range w.solver.Marks(color) {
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

func (w *World) conclude(from, to int) {
	for at := range w.solver.Stretches(from, to) {
		w.solver.Conclude(at)
	}
}

// connectResidents makes one island of the bodies of each resident that touches.
func (w *World) connectResidents() {
	for color := range w.residents {
		for k, m := range w.solver.Marks(color) {
			for i := range eachOf(k, m.Touching) {
				a, b := w.solver.Ends(solver.ResidentLane(color, i))
				connect(w.bodies[a], w.bodies[b], false)
			}
		}
	}
}
