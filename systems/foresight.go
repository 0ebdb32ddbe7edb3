package systems

// Where a body will fly, and what it will hit first.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/engine"
)

// maxForesight is the most seconds that Predict looks ahead.
const maxForesight = 100

// Launch is a body about to fly. Each field means what the component of its name does.
type Launch struct {
	Shape                     physics.Shape // the zero Shape is a point
	Position, Velocity        physics.Vec2
	Rotation, AngularVelocity float64
	Acceleration              physics.Vec2
	AngularAcceleration       float64 // Torque over inertia
	GravityScale              float64 // 0 means 1; see NoGravity
	NoGravity                 bool
	Damping                   components.DampingData
	Layers                    components.LayersData

	// Filter narrows further what it can hit.
	Filter Filter
}

// LaunchOf returns the Launch of a dynamic body as its components have it now,
// Force and Torque included. Its Filter skips the body itself.
func LaunchOf(entry *donburi.Entry) Launch {
	if entry == nil || !entry.Valid() {
		return Launch{}
	}
	body := BodyOf(entry)
	launch := Launch{
		Shape: valueOr(entry, components.Shape), Position: valueOr(entry, components.Position), Velocity: body.Velocity,
		Rotation: valueOr(entry, components.Rotation), AngularVelocity: body.AngularVelocity,
		Acceleration: valueOr(entry, components.Acceleration), GravityScale: 1,
		Damping: valueOr(entry, components.Damping), Layers: valueOr(entry, components.Layers), Filter: Filter{Skip: entry.Entity()},
	}
	if scale := lookUp(entry, components.GravityScale); scale != nil {
		launch.GravityScale = *scale
	}
	if launch.NoGravity = body.Mass == 0 || launch.GravityScale == 0; body.Mass != 0 {
		launch.Acceleration = launch.Acceleration.AddScaled(valueOr(entry, components.Force), 1/body.Mass)
	}
	if body.Inertia != 0 {
		launch.AngularAcceleration = valueOr(entry, components.Torque) / body.Inertia
	}
	return launch
}

// Arc is a flight that [Predict] foresaw.
type Arc struct {
	// Duration is the seconds until the first hit, or all that were asked for.
	Duration float64
	// Hit is that hit, with Duration's share of the seconds as its Fraction. Its Entity is donburi.Null if there is none.
	Hit Hit

	flight engine.Flight
}

// At returns the Position t seconds after the launch. It holds t between 0 and Duration.
func (a Arc) At(t float64) physics.Vec2 { return a.PoseAt(t).Position }

// PoseAt is [Arc.At] with the rotation.
func (a Arc) PoseAt(t float64) physics.Pose { return a.from(t).Pose() }

// VelocityAt is [Arc.At] for the Velocity.
func (a Arc) VelocityAt(t float64) physics.Vec2 { return a.from(t).Velocity }

func (a *Arc) from(t float64) physics.Motion {
	if !(t > 0) {
		return a.flight.Start
	}
	return a.flight.At(min(t, a.Duration))
}

// Predict follows a launch under Config.Gravity for up to 100 seconds, as far
// as its first hit. If nothing else moves meanwhile, a dynamic body with the same
// components flies that arc and has that hit, to rounding, with damping, layers,
// one-way surfaces and seams. Only a graze may go the other way: one within 0.01
// pixels, or half a pixel of a one-way surface. See [Filter] for which state of
// the world it sees.
//
// What it starts against or inside is a hit only if it heads deeper. A bad
// argument is reported to OnError, and gives the zero Arc.
func Predict(world donburi.World, launch Launch, seconds float64) Arc {
	s := stateOf(world)
	if check := s.argumentsOf("Predict"); !check.launch(&launch) || !check.number("the seconds", seconds, 0, maxForesight) {
		return Arc{}
	}
	arc, shape := Arc{Duration: seconds, flight: s.flightOf(&launch)}, launch.Shape
	if shape == (physics.Shape{}) {
		shape = s.engine.Point()
	}
	f := s.prepare(launch.Filter)
	f.In, f.Ignore, f.Group = max(launch.Layers.In, 1), f.Ignore|launch.Layers.Ignore, launch.Layers.Group
	if hit, ok := s.engine.Fly(shape, &arc.flight, seconds, &f); ok && seconds > 0 {
		arc.Duration, arc.Hit = hit.Time, hitOf(&hit)
		arc.Hit.Fraction /= seconds
	}
	return arc
}

func (s *state) flightOf(l *Launch) engine.Flight {
	path := physics.Motion{
		Position: l.Position, Velocity: l.Velocity, Acceleration: l.Acceleration,
		Angle: l.Rotation, AngularVelocity: l.AngularVelocity, AngularAcceleration: l.AngularAcceleration,
	}
	switch {
	case l.NoGravity:
	case l.GravityScale == 0:
		path.Acceleration = path.Acceleration.Add(s.config.Gravity)
	default:
		path.Acceleration = path.Acceleration.AddScaled(s.config.Gravity, l.GravityScale)
	}
	if path.AngularVelocity != 0 || path.AngularAcceleration != 0 {
		path.Pivot = l.Shape.Centroid()
		path.Position = path.Position.Add(path.Pivot.Rotate(path.Angle))
	}
	return engine.Flight{Start: path, LinearDamping: l.Damping.Linear, AngularDamping: l.Damping.Angular, Tick: s.tickDuration()}
}

func (a arguments) launch(l *Launch) bool {
	return (l.Shape == physics.Shape{} || a.shape(l.Shape)) &&
		a.vector("Position", l.Position, MaxCoordinate) && a.vector("Velocity", l.Velocity, MaxSpeed) &&
		a.number("Rotation", l.Rotation, -MaxAngle, MaxAngle) && a.number("AngularVelocity", l.AngularVelocity, -MaxAngularVelocity, MaxAngularVelocity) &&
		a.vector("Acceleration", l.Acceleration, MaxAcceleration) &&
		a.number("AngularAcceleration", l.AngularAcceleration, -MaxAcceleration, MaxAcceleration) &&
		a.number("GravityScale", l.GravityScale, -maxFactor, maxFactor) &&
		a.number("Damping.Linear", l.Damping.Linear, 0, maxFactor) && a.number("Damping.Angular", l.Damping.Angular, 0, maxFactor)
}
