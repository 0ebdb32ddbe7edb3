package engine

// Residents: the held contacts between two ordinary bodies, which in a stack or
// a pile are nearly all. They stay in the solver from tick to tick and are in no
// list, so a tick in which nothing happens to one never reads it.
//
// A resident's forces and manifold are out of date.
// Whatever needs those calls peek, and whatever may change it calls attend or evict.

import (
	"math"
	"math/bits"

	"github.com/tendon2d/tendon/systems/internal/fetch"
	"github.com/tendon2d/tendon/systems/internal/solver"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// mayReside reports whether a held contact needs nothing but the solver's kernels.
func (c *contact) mayReside() bool {
	a, b := c.a, c.b
	return a.ordinary && b.ordinary && (c.restitution == 0 || c.loaded) && c.rolling == 0 && c.allowance == 0 &&
		!c.ghost && !c.off && !c.restless && !c.unsure && !a.squeezed && !b.squeezed && !lopsided(float32(a.invMass), float32(b.invMass))
}

// lodge gives c a lane that outlasts the tick, if a colour is free. It starts out attended.
func (w *World) lodge(c *contact, color int) bool {
	lane, ok := w.solver.Lodge(c.a.ID, c.b.ID, color)
	if ok {
		w.signIn(c, lane)
	}
	return ok
}

// signIn notes that c has the last lane of a hall.
func (w *World) signIn(c *contact, lane solver.Lane) {
	for len(w.residents) < w.solver.Halls() {
		w.residents = append(w.residents, nil)
	}
	hall, _ := lane.Address()
	c.lane, w.residents[hall] = lane, append(w.residents[hall], c)
}

// signOut notes that the last of c's hall has c's lane.
func (w *World) signOut(c *contact) {
	hall, index := c.lane.Address()
	list := w.residents[hall]
	last := list[len(list)-1]
	list[index], last.lane, w.residents[hall] = last, c.lane, list[:len(list)-1]
}

// lodgeHeld takes out of w.held the contacts that get such a lane, before the first sub-step.
func (w *World) lodgeHeld() {
	var row solver.Row
	held, pairs := w.held[:0], w.heldPairs[:0]
	for i, c := range w.held {
		if i%fetch.Every == 0 {
			lookAhead(w.held, i, contactLines)
		}
		if pair := w.heldPairs[i]; c.mayReside() && w.lodge(c, pair.FirstColor()) {
			w.fillRow(&row, c)
			w.solver.Rewrite(c.lane, &row)
			c.placed = true
		} else {
			held, pairs = append(held, c), append(pairs, pair)
		}
	}
	w.held, w.heldPairs = held, pairs
}

// entrust leaves c, which has such a lane, to the solver.
func (w *World) entrust(c *contact, firm bool) {
	var row solver.Row
	w.fillRow(&row, c)
	w.solver.Rewrite(c.lane, &row)
	terms := solver.Terms{Thickness: float32(c.thickness), Closing: float32(c.closing), Touching: c.touching, Loaded: c.loaded, Firm: firm}
	if c.restitution > 0 { // as restSpeed has it
		terms.Bounce, terms.Rest = max(float32(c.restitution), math.SmallestNonzeroFloat32), float32(2*w.Lengths.Slop*(c.a.invMass+c.b.invMass)/w.h)
	}
	if w.rolls(c) {
		terms.RadiusA, terms.RadiusB, terms.TurnLoaded, terms.TurnIdle = float32(c.a.reach), float32(c.b.reach), 1, 1
	} else {
		w.setTerms(&terms, c, row.Two)
	}
	w.solver.Entrust(c.lane, &terms)
	c.resident, c.placed = true, false
}

// rolls reports whether the solver builds c's manifold itself, as that of two circles small enough for float32.
func (w *World) rolls(c *contact) bool {
	return c.circles && c.a.reach+c.b.reach <= w.Lengths.Round
}

// setTerms says how far c's bodies may stray before reusable must look at it.
func (w *World) setTerms(t *solver.Terms, c *contact, two bool) {
	t.LineX, t.LineY, t.Gap = c.line.X, c.line.Y, [2]float32{float32(c.gap[0]), solver.Far}
	if two {
		t.Gap[1] = float32(c.gap[1])
	} else if c.count == 2 {
		t.Gap[0] = float32(min(c.gap[0], c.gap[1]))
	}
	if c.a.whirl != 0 {
		t.AngleA = c.angleA
	}
	if c.b.whirl != 0 {
		t.AngleB = c.angleB
	}
	if c.least > w.Lengths.Margin {
		return
	}
	whirl := max(c.a.whirl, c.b.whirl)
	turn := func(loaded bool) float32 {
		angle, swing := w.turnLimits(c, loaded)
		if angle*whirl > swing {
			angle = swing / whirl
		}
		return float32(angle)
	}
	t.Slide, t.TurnLoaded, t.TurnIdle = float32(w.slideLimit(c)), turn(true), turn(false)
}

// turnLimits returns how far a body of c may turn, and its outline swing, before the manifold is built again.
func (w *World) turnLimits(c *contact, loaded bool) (angle, swing float64) {
	switch l := &w.Lengths; {
	case !loaded && c.least > l.Slop: // nothing balances on it
		return 4 * tuning.ReuseAngle, 4 * l.Reuse
	case loaded && c.count == 1: // a long body that rocks on a corner soon needs its second point
		return tuning.ReuseAngle, l.Slop
	default:
		return tuning.ReuseAngle, 4 * l.Reuse
	}
}

// slideLimit is the same for how far the two may slide.
func (w *World) slideLimit(c *contact) float64 {
	if c.curved {
		return w.Lengths.Touch
	}
	if slide := c.thickness / 4; slide < w.Lengths.Reuse {
		return slide
	}
	return w.Lengths.Reuse
}

// peek brings c up to date if it is a resident. That changes no result.
func (w *World) peek(c *contact) {
	if !c.resident {
		return
	}
	w.takeForces(c)
	loaded, firm, closing := w.solver.Standing(c.lane)
	if c.loaded, c.closing, c.due = loaded, float64(closing), 0; w.rolls(c) {
		line := c.b.origin.center.Sub(c.a.origin.center)
		c.touchCircles(line, max(line.Length(), w.Lengths.Graze))
	} else if c.a.whirl != 0 && c.b.whirl != 0 {
		var nx, ny float32
		nx, ny, c.line.X, c.line.Y, c.angleA, c.angleB = w.solver.Built(c.lane)
		c.normal = vector(nx, ny)
	}
	if !firm && closing > 0 {
		c.due = min(max(c.gapAt(c.a.origin, c.b.origin), 0)/c.closing, w.dt)
	}
}

// attend makes c, if it is resident or idle, like any other contact for the rest of Resolve.
func (w *World) attend(c *contact) {
	if c.resident {
		w.peek(c)
		w.solver.Attend(c.lane)
		c.resident, c.placed, w.active = false, true, append(w.active, c)
	} else if c.idle {
		w.stopIdling(c)
		if c.nearby, w.active = false, append(w.active, c); c.a.slot != 0 { // otherwise admit will
			w.addNearby(c)
		}
	}
}

// evict has c, if it is resident or idle, judged like any other contact. It belongs before Resolve.
func (w *World) evict(c *contact) {
	if c.resident {
		w.peek(c)
		w.turnOut(c)
	} else if c.idle {
		w.stopIdling(c)
		w.fresh = append(w.fresh, c)
	}
}

// turnOut is evict for a contact that is up to date.
func (w *World) turnOut(c *contact) {
	w.vacate(c)
	c.a.holds--
	c.b.holds--
	w.fresh = append(w.fresh, c)
}

// evictFrom evicts the residents of b.
func (w *World) evictFrom(b *Body) {
	if w.solver.Residents(b.ID) > 0 {
		for c := range b.contacts {
			w.evict(c)
		}
	}
}

// vacate frees c's lasting lane.
func (w *World) vacate(c *contact) {
	w.solver.Evict(c.lane)
	w.signOut(c)
	c.lane, c.resident = 0, false
}

// replan now and then lets the solver move residents to the wings where they belong.
func (w *World) replan() {
	const every = 8
	if w.Tick%every != 0 || !w.solver.Replan(w.crew.Size()) {
		return
	}
	for hall := range len(w.residents) {
		for i := len(w.residents[hall]) - 1; i >= 0; i-- {
			if lane := solver.ResidentLane(hall, i); w.solver.Misplaced(lane) {
				c := w.residents[hall][i]
				w.signOut(c)
				w.signIn(c, w.solver.Rehouse(lane))
			}
		}
	}
}

// entrustAll takes out of w.active, as the tick ends, the contacts that keep their lanes or may idle.
func (w *World) entrustAll() {
	if w.solver.AllResidents() == 0 {
		return
	}
	for _, c := range w.active { // first, as it bears on which may idle
		if c.placed = false; c.lane.Resident() && !c.mayReside() {
			w.vacate(c)
		}
	}
	w.makeRoomToIdle()
	w.keepActive(func(c *contact) bool {
		switch {
		case c.lane.Resident():
			w.entrust(c, false)
		case w.mayIdle(c):
			w.startIdling(c)
		default:
			return true
		}
		return false
	})
}

// eachOf yields the indices among a hall's residents of the lanes of its k-th bundle that mask has.
func eachOf(k int, mask uint8) func(yield func(index int) bool) {
	return func(yield func(int) bool) {
		for left := mask; left != 0 && yield(8*k+bits.TrailingZeros8(left)); {
			left &= left - 1
		}
	}
}
