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

// segment returns how long a damped body keeps to one parabola. That is a tick, but no less than a
// sub-step, because shorter parabolas are too alike to tell apart.
func (f *Flight) segment() float64 { return max(f.Tick, 1.0/tuning.StepRate) }

// segmentAt returns the parabola of the segment that begins at time t.
func (f *Flight) segmentAt(t float64) physics.Motion {
	path := f.Start
	if t > 0 {
		force.Damp(&path, f.LinearDamping, f.AngularDamping, t)
		path = path.After(t)
		path.Acceleration, path.AngularAcceleration = f.Start.Acceleration, f.Start.AngularAcceleration
	}
	force.Damp(&path, f.LinearDamping, f.AngularDamping, f.segment())
	return path
}

// At returns the path from time t on.
func (f *Flight) At(t float64) physics.Motion {
	if !f.damped() {
		return f.Start.After(t)
	}
	// A segment has the true velocity only at its end, so the instant between two belongs to the first.
	begun := float64(max(math.Ceil(t/f.segment()-tuning.StepMargin)-1, 0) * f.segment())
	return f.segmentAt(begun).After(t - begun)
}

// CastFlight returns the first child that a shape in flight runs into within some seconds.
func (q *Searcher) CastFlight(shape physics.Shape, flight *Flight, seconds float64, f *Filter) (Hit, bool) {
	segment := flight.segment()
	s := sweep{shape: shape, step: segment / math.Ceil(float64(segment*tuning.StepRate)-tuning.StepCountMargin), filter: *f}
	if !flight.damped() {
		s.path = flight.Start
		s.rotation = physics.Turn(flight.Start.Angle)
		s.duration = seconds
		return firstHit(q.run(&s))
	}
	for count := 0.0; ; count++ {
		begun := float64(count * segment)
		if begun >= seconds {
			return Hit{}, false
		}
		s.path = flight.segmentAt(begun)
		s.rotation = physics.Turn(s.path.Angle)
		s.duration = min(segment, seconds-begun)
		if hit, ok := firstHit(q.run(&s)); ok {
			hit.Time += begun
			return hit, true
		}
	}
}
