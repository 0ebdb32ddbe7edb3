package engine

// Where a body is during the tick, and changing that.

import "github.com/tendon2d/tendon/physics"

// motion returns b's path from time t on. For a body in the solver it holds
// for the present sub-step.
func (w *World) motion(b *Body, t float64) (m physics.Motion) {
	w.setMotion(&m, b, t)
	return m
}

// setMotion is motion without the copies. It does what Motion.After does.
func (w *World) setMotion(m *physics.Motion, b *Body, t float64) {
	if b.slot != 0 && b.step != w.step && b.kind == Dynamic {
		w.follow(b)
	}
	p, span := &b.path, t-b.since
	if span == 0 || !b.awake {
		*m = *p
		return
	}
	half := float64(span / 2)
	m.Position, m.Velocity = p.Position.AddScaled(p.Velocity.AddScaled(p.Acceleration, half), span), p.Velocity.AddScaled(p.Acceleration, span)
	m.Angle = p.Angle + float64((p.AngularVelocity+float64(p.AngularAcceleration*half))*span)
	m.AngularVelocity = p.AngularVelocity + float64(p.AngularAcceleration*span)
	m.Acceleration, m.AngularAcceleration, m.Pivot = p.Acceleration, p.AngularAcceleration, p.Pivot
}

func (w *World) spotAt(b *Body, t float64) spot {
	m := w.motion(b, t)
	return spot{m.Position, m.Angle}
}

// follow makes b's path the parabola along which the solver moves it in this sub-step.
func (w *World) follow(b *Body) {
	before, now := &w.solver.Before[b.slot], &w.solver.Bodies[b.slot]
	x, y, spin := w.solver.Gradual(b.slot)
	gradual, p := vector(x, y), &b.path
	p.Position, p.Angle = b.origin.center.Add(vector(before.DX, before.DY)), b.origin.angle+float64(before.DA)
	p.Velocity, p.AngularVelocity = vector(now.VX, now.VY).Sub(gradual), float64(now.W)-float64(spin)
	p.Acceleration, p.AngularAcceleration = gradual.Scale(1/w.h), float64(spin)/w.h
	b.since, b.step = w.from, w.step
}

func vector(x, y float32) physics.Vec2 { return physics.Vec2{X: float64(x), Y: float64(y)} }

// deflect gives b a new path from time t on. The caller then calls reroute.
func (w *World) deflect(b *Body, t float64, path *physics.Motion) {
	if len(w.sensors) > 0 {
		for c := range b.contacts {
			if c.sensor && c.sensing {
				w.sense(c, t)
			}
		}
	}
	b.path, b.since = *path, t
	w.markChanged(b)
	if b.slot != 0 && !b.deflected {
		b.deflected, w.deflected = true, append(w.deflected, b)
	}
}

// reroute finds what the new paths of these bodies run into after time t.
func (w *World) reroute(t float64, bodies ...*Body) {
	for _, b := range bodies {
		if b.kind == Dynamic {
			w.cover(b, t, false)
		}
	}
	w.enlist(t, true)
	for _, b := range bodies {
		if b.kind != Dynamic {
			continue
		}
		for c := range b.contacts {
			if w.attend(c); c.listed && !c.sensor {
				w.work++
				w.predict(c, t, 0)
			}
		}
	}
}

func (w *World) markChanged(b *Body) {
	if !b.changed {
		b.changed, w.changed = true, append(w.changed, b)
	}
}

// final returns b's State as the start of a path.
func (b *Body) final() physics.Motion {
	return physics.Motion{Position: b.spot().center, Velocity: b.Velocity, Angle: b.Angle, AngularVelocity: b.Spin, Pivot: b.path.Pivot}
}
