package engine

// One body's path through a tick, if nothing is in its way.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
)

// launch makes b awake, on the path that starts from its State at time t.
func (w *World) launch(b *Body, t float64) {
	b.holds = 0
	p := &b.path
	if b.awake, b.slot, b.since, b.origin = true, 0, t, (spot{b.Position, b.Angle}); p.Pivot != (physics.Vec2{}) {
		b.origin = b.spot()
	}
	p.Position, p.Velocity, p.Angle, p.AngularVelocity = b.origin.center, b.Velocity, b.Angle, b.Spin
	simple := !b.pushed && !b.damped && b.Character == nil
	if b.falls && simple {
		p.Acceleration, p.AngularAcceleration = physics.Vec2{}.AddScaled(w.Gravity, b.weight), 0
		return
	}
	b.falls = simple && b.own == physics.Vec2{} && b.ownSpin == 0
	p.Acceleration, p.AngularAcceleration = b.own.AddScaled(w.Gravity, b.weight), b.ownSpin
	if b.pushed {
		p.Acceleration, p.AngularAcceleration = p.Acceleration.Add(b.push), p.AngularAcceleration+b.pushSpin
		b.push, b.pushSpin, b.pushed = physics.Vec2{}, 0, false
	}
	if b.Character != nil {
		p.Acceleration = p.Acceleration.Add(b.Character.thrust)
	}
	if b.damped {
		damp(p, b.Def.LinearDamping, b.Def.AngularDamping, w.dt)
	}
	b.pull, b.pullSpin = p.Acceleration, p.AngularAcceleration
}

// carry moves b's State to the end of its path, and boxes that.
func (w *World) carry(b *Body) {
	p, dt, half := &b.path, w.dt, float64(w.dt/2)
	step := p.Velocity.AddScaled(p.Acceleration, half).Scale(dt)
	turn := float64((p.AngularVelocity + float64(p.AngularAcceleration*half)) * dt)
	b.Position, b.Velocity = p.Position.Add(step), p.Velocity.AddScaled(p.Acceleration, dt)
	b.Angle, b.Spin = p.Angle+turn, p.AngularVelocity+float64(p.AngularAcceleration*dt)
	b.travel.Min.X, b.travel.Max.X = split(step.X)
	b.travel.Min.Y, b.travel.Max.Y = split(step.Y)
	if b.turned = 0; b.whirl != 0 {
		b.turned = math.Abs(turn)
	}
	if p.Pivot != (physics.Vec2{}) {
		b.show(spot{b.Position, b.Angle}, b.Velocity, b.Spin)
	}
	if !b.solid {
		return
	}
	if p.Velocity.X*b.Velocity.X < 0 || p.Velocity.Y*b.Velocity.Y < 0 { // it has an apex
		b.travel = p.Travel(dt)
	}
	if b.whirl != 0 {
		if p.AngularAcceleration != 0 {
			b.turned = b.turning(p, dt)
		}
		b.outline()
	}
	w.enclose(b)
}

// split returns the lesser and the greater of x and 0, without a branch.
func split(x float64) (low, high float64) {
	size := math.Abs(x)
	return float64((x - size) / 2), float64((x + size) / 2)
}

// coast is a short way through launch and carry, with the same bits, for a centred body that only falls.
func (w *World) coast(b *Body) {
	p, dt, half := &b.path, w.dt, float64(w.dt/2)
	start, velocity, angle, spin := b.Position, b.Velocity, b.Angle, b.Spin
	pull := physics.Vec2{}.AddScaled(w.Gravity, b.weight)
	p.Position, p.Velocity, p.Acceleration, p.Angle, p.AngularVelocity, p.AngularAcceleration = start, velocity, pull, angle, spin, 0
	b.slot, b.since, b.origin.center, b.origin.angle = 0, 0, start, angle

	step, turn := velocity.AddScaled(pull, half).Scale(dt), float64((spin+0)*dt)
	b.Position, b.Velocity, b.Angle, b.Spin = start.Add(step), velocity.AddScaled(pull, dt), angle+turn, spin+0
	b.travel.Min.X, b.travel.Max.X = split(step.X)
	b.travel.Min.Y, b.travel.Max.Y = split(step.Y)
	if velocity.X*b.Velocity.X < 0 || velocity.Y*b.Velocity.Y < 0 {
		b.travel = p.Travel(dt)
	}
	if b.whirl != 0 {
		b.turned = math.Abs(turn)
		b.outline()
		w.enclose(b)
	} else {
		b.turned = 0
		b.sweep(&w.boxes[b.ID], &b.local, w.Lengths.Pad)
	}
}
