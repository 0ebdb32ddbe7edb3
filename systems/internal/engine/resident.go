package engine

// Residents: the held contacts between two ordinary bodies, which in a stack or
// a pile are nearly all. They stay in the solver from tick to tick and are in no
// list, so a tick in which nothing happens to one never reads it.
//
// A resident's forces and manifold are out of date. Whatever needs those calls
// peek, and whatever may change it calls attend or evict.

import (
	"math"

	"github.com/tendon2d/tendon/systems/internal/fetch"
	"github.com/tendon2d/tendon/systems/internal/solver"
)

// mayReside reports whether a held contact needs nothing but the solver's kernels.
func (c *contact) mayReside() bool {
	a, b := c.a, c.b
	return a.ordinary && b.ordinary && (c.restitution == 0 || c.loaded) && c.rolling == 0 && c.allowance == 0 &&
		!c.ghost && !c.off && !c.restless && !c.unsure && !a.squeezed && !b.squeezed && !lopsided(float32(a.invMass), float32(b.invMass))
}

// lodgeHeld takes out of w.held the contacts that get a lasting lane, before the first sub-step.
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

// entrust leaves c, which has a lasting lane, to the solver.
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
	if c.resident || c.idle {
		w.turnOut(c)
	}
}

// turnOut is evict for a contact that is idle or has a lane, even if renew has ended its residence.
func (w *World) turnOut(c *contact) {
	if c.idle {
		w.stopIdling(c)
	} else {
		w.peek(c)
		w.vacate(c)
		c.a.holds--
		c.b.holds--
	}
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
	w.makeRoomToReside()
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
