// Package floor is the friction of a floor that is seen from above, and so is no collider. A body slides
// against it on a parabola that ends where Coulomb friction would, so it stops at v²/2a at any tick rate. What
// contacts and joints do within the tick is not known beforehand, so as that ends the friction is turned to oppose the result.
package floor

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/force"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Friction is the deceleration of a body that slides. The zero value is none.
type Friction struct {
	Sliding float64
	// Across, if it is not 0, is that across the body's x axis. Sliding is then that along it.
	Across float64
}

// slider is a body's Friction, and what that does in the present tick.
type slider struct {
	Friction
	floor physics.Vec2 // its velocity
	// gain and spinGain are what the friction adds to the body's velocities.
	gain     physics.Vec2
	spinGain float64
	planned  bool // the body was awake as the tick began
	atRest   bool // and stood still on a floor that stands still
}

// Store holds the dynamic bodies that have friction with the floor. It writes their State, and adds accelerations.
type Store struct {
	sliders table.Sparse[slider]
	bodies  *body.Store
	forces  *force.Forces
}

// NewStore returns an empty store.
func NewStore(bodies *body.Store, forces *force.Forces) *Store {
	return &Store{bodies: bodies, forces: forces}
}

// Len returns how many bodies have friction.
func (s *Store) Len() int { return len(s.sliders.IDs) }

// Of returns a body's friction.
func (s *Store) Of(id body.ID) Friction {
	if found := s.sliders.Get(id); found != nil {
		return found.Friction
	}
	return Friction{}
}

// Set changes a body's friction, and wakes it. The caller must pass the zero value before it removes the body.
func (s *Store) Set(id body.ID, friction Friction) {
	switch friction {
	case s.Of(id):
		return
	case Friction{}:
		s.sliders.Remove(id)
	default:
		s.sliders.Set(id, slider{Friction: friction})
	}
	s.bodies.Wake(id)
}

// BeginTick adds the friction of each awake body to its path. It comes after every other push, and before the bodies are launched.
func (s *Store) BeginTick() {
	dt := s.bodies.Clock.Duration
	for i, id := range s.sliders.IDs {
		b, state := &s.sliders.Values[i], &s.bodies.State[id]
		*b = slider{Friction: b.Friction, planned: s.bodies.Status[id].Sleep == body.Awake, atRest: true}
		if !b.planned {
			continue
		}
		ambient := s.forces.AmbientOf(id)
		linear, angular := s.forces.Applied(s.bodies.Settings(id), id)
		linear, angular = linear.Add(ambient.Linear), angular+ambient.Angular
		b.floor = ambient.Floor
		b.atRest = state.Velocity == physics.Vec2{} && state.Spin == 0 && b.floor == physics.Vec2{}

		start, acceleration := b.slide(state.Velocity, linear, state.Angle+float64(state.Spin*dt/2), dt)
		spin, spinning := force.Approach(physics.Vec2{X: state.Spin}, physics.Vec2{}, physics.Vec2{X: angular}, s.spinRate(id, b), dt)
		b.gain = start.Sub(state.Velocity).AddScaled(acceleration.Sub(linear), dt)
		b.spinGain = spin.X - state.Spin + float64((spinning.X-angular)*dt)
		state.Velocity, state.Spin = start, spin.X
		s.forces.Accelerate(s.bodies, id, acceleration.Sub(linear), spinning.X-angular)
	}
}

// slide returns the parabola of a body that is at some angle.
func (b *slider) slide(velocity, external physics.Vec2, angle, dt float64) (start, acceleration physics.Vec2) {
	if b.Across == 0 {
		return force.Approach(velocity, b.floor, external, b.Sliding, dt)
	}
	along := physics.Vec2{X: 1}.Rotate(angle)
	start, acceleration = force.Approach(velocity.Project(along), b.floor.Project(along), external.Project(along), b.Sliding, dt)
	across := along.Perp()
	side, sideways := force.Approach(velocity.Project(across), b.floor.Project(across), external.Project(across), b.Across, dt)
	return start.Add(side), acceleration.Add(sideways)
}

// spinRate returns a body's angular deceleration: that of sliding, at its radius of gyration.
func (s *Store) spinRate(id body.ID, b *slider) float64 {
	p := s.bodies.Of(id)
	return float64(b.Sliding * math.Sqrt(p.Mass*p.InvInertia))
}

// EndTick comes once the solver has set every State. It replaces the friction that a body was given by that which opposes
// its motion now, for the time since its last impact. One that was at rest, and that friction holds against all that has pushed it, is put back.
func (s *Store) EndTick() {
	dt := s.bodies.Clock.Duration
	for i, id := range s.sliders.IDs {
		b, state, status, m := &s.sliders.Values[i], &s.bodies.State[id], &s.bodies.Status[id], &s.bodies.Motion[id]
		if !status.Moves() {
			continue
		}
		seconds := dt
		if status.Mode == body.Flying {
			seconds -= m.Since
		}
		before := *state
		free, freeSpin := state.Velocity.AddScaled(b.gain, -seconds/dt), state.Spin-float64(b.spinGain*seconds/dt)
		if seconds > 0 && (seconds < dt || status.Mode == body.Supported || !b.planned) {
			start, acceleration := b.slide(free, physics.Vec2{}, state.Angle, seconds)
			spin, spinning := force.Approach(physics.Vec2{X: freeSpin}, physics.Vec2{}, physics.Vec2{}, s.spinRate(id, b), seconds)
			state.Velocity, state.Spin = start.AddScaled(acceleration, seconds), spin.X+float64(spinning.X*seconds)
		}
		// Rounding would leave a trace of speed, which would keep it awake.
		if state.Velocity.Distance(b.floor) <= tuning.StoppedShare*dt*max(b.Sliding, b.Across) {
			state.Velocity = b.floor
		}
		if math.Abs(state.Spin) <= tuning.StoppedShare*dt*s.spinRate(id, b) {
			state.Spin = 0
		}
		if b.atRest && status.Mode == body.Supported && state.Velocity == (physics.Vec2{}) && state.Spin == 0 && !status.Is(body.Jointed) {
			s.bodies.SetState(id, m.Origin, physics.Vec2{}, 0)
		}
		if *state != before {
			s.bodies.MarkChanged(id)
		}
	}
}
