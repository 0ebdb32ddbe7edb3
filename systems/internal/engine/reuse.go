package engine

// How long a manifold lasts.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/solver"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// reusable reports whether c's manifold still serves: it is held and has
// barely moved, or its pieces stay far apart through this tick.
func (w *World) reusable(c *contact, a, b *physics.Motion) bool {
	l := &w.Lengths
	if c.least > l.Margin {
		nearing := c.normal.Dot(a.Velocity.Sub(b.Velocity)) + float64(c.a.whirl*math.Abs(a.AngularVelocity)) + float64(c.b.whirl*math.Abs(b.AngularVelocity))
		return c.clearance(spot{a.Position, a.Angle}, spot{b.Position, b.Angle})-float64(max(nearing, 0)*w.dt) > l.Margin
	}
	if !c.held || c.a.Character != nil || c.b.Character != nil { // a character turns sharply at a crest, and slips off a corner
		return false
	}
	slide := w.slideLimit(c)
	angle, swing := w.turnLimits(c, c.loaded)
	steady := func(body *Body, turn float64) bool {
		turn = math.Abs(turn)
		return body.whirl == 0 || turn < angle && turn*body.whirl < swing
	}
	line, turnA, turnB := b.Position.Sub(a.Position), a.Angle-c.angleA, b.Angle-c.angleB
	if line.DistanceSquared(c.line) < slide*slide && steady(c.a, turnA) && steady(c.b, turnB) {
		return true
	}

	// Two bodies that turn as one take their manifold with them.
	common := float64((turnA + turnB) / 2)
	if c.a.whirl == 0 || c.b.whirl == 0 || math.Abs(common) > tuning.RestlessAngle || !steady(c.a, 2*(turnA-common)) || !steady(c.b, 2*(turnB-common)) {
		return false
	}
	turn := physics.Turn(common)
	if line.DistanceSquared(turn.Apply(c.line)) >= slide*slide {
		return false
	}
	c.normal, c.line, c.angleA, c.angleB = turn.Apply(c.normal), turn.Apply(c.line), c.angleA+common, c.angleB+common
	return true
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
