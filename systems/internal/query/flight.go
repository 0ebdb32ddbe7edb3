package query

// Predicting the flight of a body that is not in the world.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/force"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Flight is the path of a free body.
type Flight struct {
	Start                         physics.Motion
	LinearDamping, AngularDamping float64
	Tick                          float64 // in seconds
}

func (f *Flight) damped() bool { return f.LinearDamping != 0 || f.AngularDamping != 0 }

// leg is how long a damped body keeps to one parabola. Below a sub-step they are too alike to tell apart.
func (f *Flight) leg() float64 { return max(f.Tick, 1.0/tuning.StepRate) }

// legAt returns the parabola of the leg that begins at time t.
func (f *Flight) legAt(t float64) physics.Motion {
	path := f.Start
	if t > 0 {
		force.Damp(&path, f.LinearDamping, f.AngularDamping, t)
		path = path.After(t)
		path.Acceleration, path.AngularAcceleration = f.Start.Acceleration, f.Start.AngularAcceleration
	}
	force.Damp(&path, f.LinearDamping, f.AngularDamping, f.leg())
	return path
}

// At returns the path from time t on.
func (f *Flight) At(t float64) physics.Motion {
	if !f.damped() {
		return f.Start.After(t)
	}
	// A leg has the true velocity only at its end, so the instant between two belongs to the first.
	begun := float64(max(math.Ceil(t/f.leg()-1e-6)-1, 0) * f.leg())
	return f.legAt(begun).After(t - begun)
}

// CastFlight returns the first child that a shape in flight runs into within some seconds.
func (q *Searcher) CastFlight(shape physics.Shape, flight *Flight, seconds float64, f *Filter) (Hit, bool) {
	leg := flight.leg()
	s := sweep{shape: shape, step: leg / math.Ceil(float64(leg*tuning.StepRate)-1e-9), filter: *f}
	if !flight.damped() {
		s.path, s.turn, s.span = flight.Start, physics.Turn(flight.Start.Angle), seconds
		return only(q.march(&s))
	}
	for legs := 0.0; ; legs++ {
		begun := float64(legs * leg)
		if begun >= seconds {
			return Hit{}, false
		}
		s.path = flight.legAt(begun)
		s.turn, s.span = physics.Turn(s.path.Angle), min(leg, seconds-begun)
		if hit, ok := only(q.march(&s)); ok {
			hit.Time += begun
			return hit, true
		}
	}
}
