// Package force decides each body's acceleration for a tick: its own, gravity, areas,
// the pushes that last one tick, and damping. The result is one constant
// acceleration, so a free body follows an exact parabola. A new kind of force
// is a new term in [Forces.Apply], or a caller of [Forces.Accelerate].
package force

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// Forces is what acts on the bodies of one world. The zero value is none.
type Forces struct {
	// Gravity is that of the last tick to begin. Change it with SetGravity.
	Gravity physics.Vec2
	// Areas is nil unless the world has any.
	Areas Surroundings

	pushes []push // by body; empty until something is pushed
	pushed []body.ID
	none   Ambient
}

// Ambient is what the areas that a body is in add to its acceleration for one tick.
type Ambient struct {
	Linear  physics.Vec2
	Angular float64
	// Afloat says that it is in water, which can hold it still as the ground can.
	Afloat bool

	// The rest tells a controller what Linear is made of.

	// Reoriented says that an area has changed its gravity, which is then Gravity.
	Reoriented    bool
	Gravity, Wind physics.Vec2
	// Submerged is the share of its area that is under water, and Flow the velocity of that water.
	Submerged float64
	Flow      physics.Vec2
	// Floor is the velocity of the moving floor that it is over, in a world that is seen from above.
	Floor physics.Vec2
}

// Surroundings gives each body's Ambient. Workers may ask at once for those that were awake as the tick began.
type Surroundings interface{ Ambient(body.ID) *Ambient }

// push is an acceleration for one tick.
type push struct {
	linear  physics.Vec2
	angular float64
}

// SetGravity changes gravity, and wakes the bodies that it acts on.
func (f *Forces) SetGravity(bodies *body.Store, gravity physics.Vec2) {
	if gravity == f.Gravity {
		return
	}
	f.Gravity = gravity
	for id := range body.ID(bodies.Rows()) {
		if bodies.Settings(id).GravityScale != 0 {
			bodies.Wake(id)
		}
	}
}

// Push adds a force and a torque to a dynamic body for the coming tick, and wakes it.
func (f *Forces) Push(bodies *body.Store, id body.ID, force physics.Vec2, torque float64) {
	if p := bodies.Of(id); p.InvMass != 0 && (force != physics.Vec2{} || torque != 0) {
		f.Accelerate(bodies, id, force.Scale(p.InvMass), float64(torque*p.InvInertia))
		bodies.Wake(id)
	}
}

// Accelerate adds to a body's acceleration in the coming tick. A sleeper feels it only if something wakes it.
func (f *Forces) Accelerate(bodies *body.Store, id body.ID, linear physics.Vec2, angular float64) {
	table.Extend(&f.pushes, bodies.Rows())
	old := &f.pushes[id]
	*old = push{old.linear.Add(linear), old.angular + angular}
	f.pushed = append(f.pushed, id)
}

// DropPushes ends what Push and Accelerate have added.
func (f *Forces) DropPushes() {
	for _, id := range f.pushed {
		f.pushes[id] = push{}
	}
	f.pushed = f.pushed[:0]
}

// AmbientOf returns what the areas do to a body, for reading.
func (f *Forces) AmbientOf(id body.ID) *Ambient {
	if f.Areas == nil {
		return &f.none
	}
	return f.Areas.Ambient(id)
}

// Steady returns a body's linear acceleration but for pushes, areas and damping.
func (f *Forces) Steady(p *body.Settings) physics.Vec2 {
	return p.OwnAcceleration.AddScaled(f.Gravity, p.GravityScale)
}

// Pushed returns the linear acceleration that has been added to a body so far, with that of areas.
func (f *Forces) Pushed(id body.ID) (linear physics.Vec2) {
	if int(id) < len(f.pushes) {
		linear = f.pushes[id].linear
	}
	if f.Areas != nil {
		linear = linear.Add(f.Areas.Ambient(id).Linear)
	}
	return linear
}

// Applied returns a body's acceleration so far, but for areas and damping.
func (f *Forces) Applied(own *body.Settings, id body.ID) (linear physics.Vec2, angular float64) {
	linear, angular = f.Steady(own), own.OwnAngularAcceleration
	if int(id) < len(f.pushes) {
		extra := &f.pushes[id]
		linear, angular = linear.Add(extra.linear), angular+extra.angular
	}
	return linear, angular
}

// Apply gives the paths of these bodies, which have just been launched, their accelerations. Workers may call it at once.
func (f *Forces) Apply(bodies *body.Store, ids []body.ID) {
	motions, pushed := bodies.Motion, len(f.pushed) > 0
	for _, id := range ids {
		own, m := bodies.Settings(id), &motions[id]
		linear, angular := f.Steady(own), own.OwnAngularAcceleration
		if pushed && int(id) < len(f.pushes) {
			extra := &f.pushes[id]
			linear, angular = linear.Add(extra.linear), angular+extra.angular
		}
		if f.Areas != nil {
			extra := f.Areas.Ambient(id)
			linear, angular = linear.Add(extra.Linear), angular+extra.Angular
		}
		m.Path.Acceleration, m.Path.AngularAcceleration = linear, angular
		if own.Damped {
			Damp(&m.Path, own.LinearDamping, own.AngularDamping, bodies.Clock.Duration)
			linear, angular = m.Path.Acceleration, m.Path.AngularAcceleration
		}
		if own.Restrained {
			status := &bodies.Status[id]
			Restrain(&m.Path, &own.Restraints, bodies.Clock.Duration, !status.Is(body.WasSupported) || own.Locked() && status.Resting == 0)
			linear = m.Path.Acceleration
		}
		m.Acceleration, m.AngularAcceleration = linear, angular
	}
}

// Restrain makes p a parabola that keeps to some restraints for dt. Unless it is free, its acceleration
// is not cut to the speed limit: contacts will cancel much of that, and need the body's whole weight.
func Restrain(p *physics.Motion, r *body.Restraints, dt float64, free bool) {
	p.Velocity, p.Acceleration = r.Allowed(p.Velocity), r.Free(p.Acceleration)
	if end := p.Velocity.AddScaled(p.Acceleration, dt); free && r.Allowed(end) != end {
		p.Acceleration = r.Allowed(end).Sub(p.Velocity).Scale(1 / dt)
	}
}
