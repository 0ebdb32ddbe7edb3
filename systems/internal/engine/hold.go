package engine

// Handing contacts and their bodies to the contact solver.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/solver"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// hold gives c to the solver from the next sub-step on. Its bodies must not be asleep.
func (w *World) hold(c *contact, t float64) {
	if c.held {
		return
	}
	c.held, w.held = true, append(w.held, c)
	w.heldPairs = append(w.heldPairs, solver.Pair{A: c.a.ID, B: c.b.ID, Seed: seed(c.key)})
	c.a.holds++
	c.b.holds++
	w.support(c.a)
	w.support(c.b)
	if t == 0 {
		w.unsettle(c, &c.a.path, &c.b.path)
		return
	}
	a, b := w.motion(c.a, t), w.motion(c.b, t)
	w.unsettle(c, &a, &b)
}

// crowded reports whether c is in a pile. There, stiff contacts and impacts
// would set off more than they mend, and the neighbours keep bodies in order.
func (c *contact) crowded() bool {
	const crowd = 5 // held contacts of the two bodies, with c counted for each
	return !c.fixed() && c.a.holds+c.b.holds >= crowd && c.a.rested && c.b.rested
}

// unsettle makes c restless if it is unsteady.
func (w *World) unsettle(c *contact, a, b *physics.Motion) {
	if !c.restless && w.unsteady(c, a, b) {
		c.restless, w.restless = true, append(w.restless, c)
	}
}

// unsteady reports whether c's bodies turn or slide too fast for its manifold
// to last the tick, or fly too fast to leave to a soft contact.
func (w *World) unsteady(c *contact, a, b *physics.Motion) bool {
	spinA, spinB := c.a.fastTurn(a), c.b.fastTurn(b)
	swingA, swingB := float64(c.a.whirl*spinA), float64(c.b.whirl*spinB)
	across := c.normal.Cross(b.Velocity.Sub(a.Velocity))
	slip := across
	// A body that rides on a far larger one, which turns slowly, feels only the part that is under it.
	carries := func(large, small *Body, spin float64) bool {
		return large.whirl > 8*small.reach && spin*w.dt < tuning.RestlessAngle/2
	}
	if carries(c.a, c.b, spinA) {
		slip, swingA = across-float64(c.sideA*a.AngularVelocity), float64(c.b.reach*spinA)
	} else if carries(c.b, c.a, spinB) {
		slip, swingB = across+float64(c.sideB*b.AngularVelocity), float64(c.a.reach*spinB)
	}
	slide := (math.Abs(slip) + swingA + swingB) * w.dt
	far := c.thickness / 2
	if far < w.Lengths.Pad {
		far = w.Lengths.Pad
	}
	// By about turn·slide, a turning face strays from its plane.
	swerve, stray := max(slide, (math.Abs(across)+swingA+swingB)*w.dt)*w.dt, w.Lengths.Swerve
	if slide > far || spinA*swerve > stray || spinB*swerve > stray {
		return true
	}
	// The far end of a long body may come down from beyond the margin.
	if c.count == 1 && (swingA*w.dt > w.Lengths.Pad || swingB*w.dt > w.Lengths.Pad) {
		return true
	}
	fast := far * far / (w.h * w.h)
	return (a.Velocity.LengthSquared() > fast || b.Velocity.LengthSquared() > fast) && !c.fixed()
}

func (b *Body) fastTurn(m *physics.Motion) float64 {
	if b.whirl == 0 {
		return 0
	}
	return math.Abs(m.AngularVelocity)
}

// stray deals with a body that the solver has moved out of its room.
func (w *World) stray(b *Body) {
	w.cover(b, w.from, true)
	if path := w.motion(b, w.from); b.fastTurn(&path)*w.dt > tuning.RestlessAngle || path.Velocity.Length()*w.h > b.thickness/2 {
		for c := range b.contacts {
			if w.attend(c); c.held && c.listed && !c.restless {
				pathA, pathB := w.motion(c.a, w.from), w.motion(c.b, w.from)
				w.unsettle(c, &pathA, &pathB)
			}
		}
	}
}

// fillRow puts c's manifold and forces in the solver's form.
func (w *World) fillRow(row *solver.Row, c *contact) {
	a, b, h := c.a, c.b, w.h
	first, second := c.gapsAt(a.origin, b.origin)
	row.NX, row.NY, row.SideA, row.SideB = float32(c.normal.X), float32(c.normal.Y), float32(c.sideA), float32(c.sideB)
	row.Friction, row.Belt, row.Drag = float32(c.friction), float32(c.belt), float32(c.drag*h)
	row.ArmA[0], row.ArmB[0] = float32(c.armA[0]), float32(c.armB[0])
	if row.Footing, row.Rate = solver.Between, 0; c.fixed() {
		if row.Footing = solver.Fixed; a.jointed() || b.jointed() {
			row.Footing = solver.Jointed
		}
	}
	if row.Two = c.count == 2 && (a.whirl != 0 || b.whirl != 0); row.Two {
		row.ArmA[1], row.ArmB[1] = float32(c.armA[1]), float32(c.armB[1])
		row.Gap[0], row.Gap[1] = float32(first+c.allowance), float32(second+c.allowance)
		row.Push[0], row.Push[1] = float32(c.push[0]*h), float32(c.push[1]*h)
	} else { // if there are two points, they move as one
		if second < first {
			first = second
		}
		row.Gap[0], row.Push[0] = float32(first+c.allowance), float32(c.load()*h)
	}
	if c.restless && !c.crowded() {
		const share = 0.8 // of the overlap, up to Pad, that a sub-step undoes
		row.Rate = float32(share / h * w.Lengths.Pad / max(w.Lengths.Pad, -c.least-c.allowance))
	}
}

// changeLane gives the solver the new manifold of a contact that it has.
func (w *World) changeLane(c *contact) {
	var row solver.Row
	w.fillRow(&row, c)
	if w.solver.Change(c.lane, &row); c.ghost {
		w.solver.Silence(c.lane)
		w.doubt(c)
	}
}

// takeForces reads c's forces from the solver, and returns its impulse in this tick.
func (w *World) takeForces(c *contact) (total float64) {
	last, sum := w.solver.Result(c.lane)
	rate := 1 / w.h
	c.push, c.drag = [2]float64{float64(last.Push[0]+0) * rate, float64(last.Push[1]+0) * rate}, float64(last.Drag+0)*rate
	return float64(sum + 0)
}

// returnDeflected tells the solver where impacts have left its bodies as the sub-step ends.
func (w *World) returnDeflected() {
	for _, b := range w.deflected {
		m, s := w.motion(b, w.until), &w.solver.Bodies[b.slot]
		moved := m.Position.Sub(b.origin.center)
		s.VX, s.VY, s.W = float32(m.Velocity.X), float32(m.Velocity.Y), float32(m.AngularVelocity)
		s.DX, s.DY, s.DA = float32(moved.X), float32(moved.Y), float32(m.Angle-b.origin.angle)
		b.deflected = false
	}
	w.deflected = w.deflected[:0]
}
