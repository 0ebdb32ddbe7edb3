// Package restraint keeps bodies to their locked axes and speed limits as a tick ends.
// Package force does that for their paths, and a locked dynamic body has a joint that
// passes its lock on to contacts and impacts. What is left is the solver's error, and
// the speed that a body has been given since its path began.
package restraint

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/broad"
	"github.com/tendon2d/tendon/systems/internal/joint"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Phase writes the State and the bounds of the bodies that have restraints.
type Phase struct {
	bodies *body.Store
	joints *joint.Store
	pairs  *broad.Phase

	flights []flight
}

// flight is where a locked body ends the tick if nothing touches it.
type flight struct {
	body               body.ID
	position, velocity physics.Vec2
	rounding           float64 // the most speed that the solver's float32 may lose on the way
}

// New returns the phase for these stores.
func New(bodies *body.Store, joints *joint.Store, pairs *broad.Phase) *Phase {
	return &Phase{bodies: bodies, joints: joints, pairs: pairs}
}

// BeginTick follows the launch of the bodies that move.
func (p *Phase) BeginTick() {
	p.flights = p.flights[:0]
	if p.joints.Locks == 0 {
		return
	}
	clock := &p.bodies.Clock
	for _, id := range p.joints.All() {
		if j := &p.joints.Rows[id]; j.Lock && p.bodies.Status[j.Bodies[1]].Moves() {
			m := &p.bodies.Motion[j.Bodies[1]]
			position, velocity := m.CenterAt(clock.Duration)
			rounding := tuning.StepRounding * float64(clock.SubSteps()) * max(m.Path.Velocity.Length(), velocity.Length())
			p.flights = append(p.flights, flight{j.Bodies[1], position, velocity, rounding})
		}
	}
}

// Finish comes once the solver has set every State. Afterwards each body keeps to its restraints,
// and a locked one that nothing has touched is exactly on its parabola.
func (p *Phase) Finish() {
	bodies := p.bodies
	for _, f := range p.flights {
		at, state, own := bodies.Center(f.body), &bodies.State[f.body], bodies.Settings(f.body)
		if own.Free(f.velocity.Sub(state.Velocity)).Length() <= f.rounding && own.Free(f.position.Sub(at.Center)).Length() <= f.rounding*bodies.Clock.Duration {
			at.Center = f.position
			bodies.SetState(f.body, at, f.velocity, state.Spin)
			bodies.MarkChanged(f.body)
		}
	}
	p.Enforce()
}

// Enforce puts each moving body back on its locked axes, and within its speed limit.
func (p *Phase) Enforce() {
	bodies := p.bodies
	if bodies.Restrained == 0 {
		return
	}
	for _, id := range bodies.Moving {
		own, state := bodies.Settings(id), &bodies.State[id]
		if !own.Restrained {
			continue
		}
		state.Velocity = own.Allowed(state.Velocity)
		bodies.MarkChanged(id)
		if lock := p.joints.LockOf(id); lock != 0 {
			p.hold(id, p.joints.Rows[lock].AnchorA)
		}
	}
}

// hold puts a body's centre of mass at an anchor's place along its locked axes.
func (p *Phase) hold(id body.ID, anchor physics.Vec2) {
	own, state, at := p.bodies.Settings(id), &p.bodies.State[id], p.bodies.Center(id)
	held := own.Free(at.Center).Add(anchor)
	if held != at.Center && !math.IsNaN(held.X+held.Y) {
		at.Center = held
		p.bodies.SetState(id, at, state.Velocity, state.Spin)
		p.pairs.Follow(id)
	}
}
