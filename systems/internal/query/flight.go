package query

// Predicting the flight of a body that is not in the world.

import (
	"cmp"
	"math"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/area"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/force"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Flight is the path of a free body.
type Flight struct {
	Start                         physics.Motion
	LinearDamping, AngularDamping float64
	Tick                          float64 // in seconds
	Restraints                    body.Restraints

	// stretches, unless it is nil, has the parabolas of a flight that has no closed form. A pointer keeps a Flight comparable.
	stretches *[]stretch
}

// stretch is one parabola of a flight, which lasts until the next begins.
type stretch struct {
	begun float64
	path  physics.Motion
}

func (f *Flight) damped() bool { return f.LinearDamping != 0 || f.AngularDamping != 0 }

// Segment returns how long a damped body keeps to one parabola. That is a tick, but no less than a
// sub-step, because shorter parabolas are too alike to tell apart.
func (f *Flight) Segment() float64 { return max(f.Tick, 1.0/tuning.StepRate) }

// segmentAt returns the parabola of the segment that begins at time t.
func (f *Flight) segmentAt(t float64) physics.Motion {
	path := f.Start
	if t > 0 {
		force.Damp(&path, f.LinearDamping, f.AngularDamping, t)
		path = path.After(t)
		path.Acceleration, path.AngularAcceleration = f.Start.Acceleration, f.Start.AngularAcceleration
	}
	force.Damp(&path, f.LinearDamping, f.AngularDamping, f.Segment())
	return path
}

// At returns the path from time t on.
func (f *Flight) At(t float64) physics.Motion {
	if f.stretches != nil {
		list := *f.stretches
		// A parabola has the true velocity only at its end, so the instant between two belongs to the first.
		next, _ := slices.BinarySearchFunc(list, t-float64(tuning.StepMargin*f.Segment()), func(s stretch, t float64) int { return cmp.Compare(s.begun, t) })
		last := &list[max(next-1, 0)]
		return last.path.After(t - last.begun)
	}
	if !f.damped() {
		return f.Start.After(t)
	}
	// A segment has the true velocity only at its end, so the instant between two belongs to the first.
	begun := float64(max(math.Ceil(t/f.Segment()-tuning.StepMargin)-1, 0) * f.Segment())
	return f.segmentAt(begun).After(t - begun)
}

// Drift is the areas that a flight passes through, and its body as they see it. The zero value is none.
type Drift struct {
	Areas   *area.View
	Subject *area.Subject
}

// TurnAbout makes a point of the shape the pivot of a flight that does not spin yet, if it may come to.
func (f *Flight) TurnAbout(pivot physics.Vec2, turns bool) {
	if turns {
		f.Start.Position = f.Start.Position.Add(pivot.Sub(f.Start.Pivot).Rotate(f.Start.Angle))
		f.Start.Pivot = pivot
	}
}

// accelerate adds what the areas do in a tick to the path with which that begins.
func (d Drift) accelerate(path *physics.Motion) {
	if d.Areas == nil {
		return
	}
	b, center := d.Subject, d.Subject.Path.Pivot
	b.Path = *path
	b.Path.Position, b.Path.Pivot = path.Position.Add(center.Sub(path.Pivot).Rotate(path.Angle)), center
	if d.Areas.Near(b) {
		effect := d.Areas.Effect(b)
		path.Acceleration, path.AngularAcceleration = path.Acceleration.Add(effect.Linear), path.AngularAcceleration+effect.Angular
	}
}

// CastFlight returns the first child that a shape in flight runs into within some seconds.
func (q *Searcher) CastFlight(shape physics.Shape, flight *Flight, drift Drift, seconds float64, f *Filter) (Hit, bool) {
	segment := flight.Segment()
	s := sweep{shape: shape, step: segment / math.Ceil(float64(segment*tuning.StepRate)-tuning.StepCountMargin), filter: *f}
	if flight.Restraints.SpeedLimit > 0 || drift.Areas != nil {
		return q.castTicks(&s, flight, drift, seconds)
	}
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

// castTicks is CastFlight for a flight that must be worked out a tick at a time, as the simulation does. It records the parabolas
// in the flight, which allocates, unless the flight turns out to keep to its closed form.
func (q *Searcher) castTicks(s *sweep, flight *Flight, drift Drift, seconds float64) (hit Hit, found bool) {
	segment, path, plain := flight.Segment(), flight.Start, true
	q.stretches = q.stretches[:0]
	for count := 0.0; !found && (count == 0 || float64(count*segment) < seconds); count++ {
		begun, before := float64(count*segment), path
		path.Acceleration, path.AngularAcceleration = flight.Start.Acceleration, flight.Start.AngularAcceleration
		undisturbed := path
		force.Damp(&undisturbed, flight.LinearDamping, flight.AngularDamping, segment)
		path.Velocity = flight.Restraints.Allowed(path.Velocity)
		drift.accelerate(&path)
		force.Damp(&path, flight.LinearDamping, flight.AngularDamping, segment)
		force.Restrain(&path, &flight.Restraints, segment, true)
		plain = plain && path == undisturbed
		if count == 0 || path != before {
			q.stretches = append(q.stretches, stretch{begun, path})
		}
		s.path, s.rotation, s.duration = path, physics.Turn(path.Angle), min(segment, seconds-begun)
		hit, found = firstHit(q.run(s))
		hit.Time += begun
		path = path.After(segment)
	}
	if !plain {
		stretches := slices.Clone(q.stretches)
		flight.stretches = &stretches
	}
	return hit, found
}
