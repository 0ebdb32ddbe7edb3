package bridge

// Predicting where a body will fly, and what it will hit first.

import (
	"cmp"
	"math"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/area"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/query"
)

// maxPrediction is the most seconds that Predict looks ahead.
const maxPrediction = 100

// Launch has the fields of systems.Launch.
type Launch[F ~Filter] = struct {
	Shape                             physics.Shape
	Position, Velocity                physics.Vec2
	Rotation, AngularVelocity         float64
	Acceleration                      physics.Vec2
	AngularAcceleration, GravityScale float64
	NoGravity                         bool
	Damping                           components.DampingData
	Layers                            components.LayersData
	Filter                            F
	Lock                              components.LockData
	SpeedLimit                        float64
	CenterOfMass                      physics.Vec2
	HasCenterOfMass                   bool
	Mass, Inertia                     float64
}

// Flight is a predicted path. Its method At gives the motion at a time.
type Flight = query.Flight

// LaunchOf reads a body's components as a launch that skips the body itself.
func LaunchOf[F ~Filter](entry *donburi.Entry) Launch[F] {
	if entry == nil || !entry.Valid() {
		return Launch[F]{}
	}
	body, center := ownBodyOf(entry)
	launch := Launch[F]{
		Shape: ValueOf(entry, components.Shape), Position: ValueOf(entry, components.Position), Velocity: body.Velocity,
		Rotation: ValueOf(entry, components.Rotation), AngularVelocity: body.AngularVelocity,
		Acceleration: ValueOf(entry, components.Acceleration), GravityScale: 1,
		Damping: ValueOf(entry, components.Damping), Layers: ValueOf(entry, components.Layers), Filter: F{Skip: entry.Entity()},
		Lock: ValueOf(entry, components.Lock), SpeedLimit: ValueOf(entry, components.SpeedLimit), Mass: body.Mass, Inertia: body.Inertia,
	}
	if w := Find(entry.World); w != nil && !entry.HasComponent(components.Attached) {
		launch.Shape = w.wholeShape(entry, launch.Shape)
	}
	if body.Mass != 0 && center != launch.Shape.Centroid() {
		launch.CenterOfMass, launch.HasCenterOfMass = center, true
	}
	if scale := LookUp(entry, components.GravityScale); scale != nil {
		launch.GravityScale = *scale
	}
	launch.NoGravity = body.Mass == 0 || launch.GravityScale == 0
	if body.Mass != 0 {
		launch.Acceleration = launch.Acceleration.AddScaled(ValueOf(entry, components.Force), 1/body.Mass)
	}
	if body.Inertia != 0 {
		launch.AngularAcceleration = ValueOf(entry, components.Torque) / body.Inertia
	}
	return launch
}

// wholeShape returns a body's own shape together with those of its solid parts, or just its own if they are too many.
func (w *World) wholeShape(entry *donburi.Entry, own physics.Shape) physics.Shape {
	var shapes []physics.Shape
	w.weighed = w.Parts(entry.Entity(), w.weighed[:0])
	if !w.solidOutline(w.weighed, func(shape physics.Shape, m mount) {
		shapes = append(shapes, shape.Rotate(m.angle).Offset(m.offset.X, m.offset.Y))
	}) {
		return own
	}
	if own != (physics.Shape{}) {
		shapes = append(shapes, own)
	}
	if whole, err := physics.Compound(shapes...); err == nil {
		return whole
	}
	return own
}

// Predict follows a launch for some seconds, and returns how long it flies and
// what it hits, if anything. All is zero if an argument is bad.
func Predict[F ~Filter](w *World, launch *Launch[F], seconds float64) (flight Flight, duration float64, hit Hit) {
	check := w.Check("Predict")
	if !validLaunch[F](check, launch) || !check.Number("the seconds", seconds, 0, maxPrediction) {
		return flight, 0, hit
	}
	flight = flightOf[F](w, launch)
	shape := launch.Shape
	if shape == (physics.Shape{}) {
		shape = w.engine.Query.Point()
	}
	f := w.beginQuery(Filter(launch.Filter))
	f.In, f.Ignore, f.Group = max(launch.Layers.In, 1), f.Ignore|launch.Layers.Ignore, launch.Layers.Group
	f.OtherGroup = Filter(launch.Filter).Group
	var drift query.Drift
	if drift.Areas = w.engine.Areas.Ask(flight.Segment()); drift.Areas != nil {
		drift.Subject = subjectOf[F](w, launch)
		flight.TurnAbout(drift.Subject.Path.Pivot, launch.Inertia != 0)
	}
	first, found := w.engine.Query.CastFlight(shape, &flight, drift, seconds, f)
	if !found || seconds == 0 {
		return flight, seconds, hit
	}
	hit = hitOf(&first)
	hit.Fraction /= seconds
	return flight, first.Time, hit
}

func flightOf[F ~Filter](w *World, l *Launch[F]) Flight {
	path := physics.Motion{
		Position: l.Position, Velocity: l.Velocity, Acceleration: l.Acceleration,
		Angle: l.Rotation, AngularVelocity: l.AngularVelocity, AngularAcceleration: l.AngularAcceleration,
	}
	switch {
	case l.NoGravity:
	case l.GravityScale == 0:
		path.Acceleration = path.Acceleration.Add(w.Config.Gravity)
	default:
		path.Acceleration = path.Acceleration.AddScaled(w.Config.Gravity, l.GravityScale)
	}
	if path.AngularVelocity != 0 || path.AngularAcceleration != 0 {
		path.Pivot = l.Shape.Centroid()
		if l.HasCenterOfMass {
			path.Pivot = l.CenterOfMass
		}
		path.Position = path.Position.Add(path.Pivot.Rotate(path.Angle))
	}
	restraints := restraintsOf(l.Lock, l.SpeedLimit)
	path.Velocity, path.Acceleration = restraints.Free(path.Velocity), restraints.Free(path.Acceleration)
	return Flight{Restraints: restraints, Start: path, LinearDamping: l.Damping.Linear, AngularDamping: l.Damping.Angular, Tick: w.TickDuration()}
}

// subjectOf returns a launch as the areas see it, but for where it is. It is good until the next call.
func subjectOf[F ~Filter](w *World, l *Launch[F]) *area.Subject {
	b := &w.launched
	*b = area.Subject{Mass: massOf(l.Mass, 0, l.Shape), Gravity: w.Config.Gravity, GravityScale: cmp.Or(l.GravityScale, 1), Held: l.Lock.X || l.Lock.Y, Pieces: b.Pieces[:0]}
	b.Body = w.objectOf(Filter(l.Filter).Skip).Body
	if l.NoGravity {
		b.GravityScale = 0
	}
	if l.Inertia != 0 {
		b.InvInertia = 1 / l.Inertia
	}
	b.Path.Pivot = l.Shape.Centroid()
	if l.HasCenterOfMass {
		b.Path.Pivot = l.CenterOfMass
	}
	outline := collider.Def{Shape: l.Shape}
	b.Radius = outline.Measure(b.Path.Pivot).Radius
	b.Pieces = append(b.Pieces, area.Piece{Shape: l.Shape, Filter: collider.Filter{In: max(l.Layers.In, 1), Ignore: l.Layers.Ignore, Group: l.Layers.Group}})
	return b
}

func validLaunch[F ~Filter](a Arguments, l *Launch[F]) bool {
	return (l.Shape == physics.Shape{} || a.shape(l.Shape)) &&
		a.vector("Position", l.Position, MaxCoordinate) && a.vector("Velocity", l.Velocity, MaxSpeed) &&
		a.Number("Rotation", l.Rotation, -MaxAngle, MaxAngle) && a.Number("AngularVelocity", l.AngularVelocity, -MaxAngularVelocity, MaxAngularVelocity) &&
		a.vector("Acceleration", l.Acceleration, MaxAcceleration) &&
		a.Number("AngularAcceleration", l.AngularAcceleration, -MaxAcceleration, MaxAcceleration) &&
		(l.Mass == 0 || a.Number("Mass", l.Mass, MinMass, MaxMass)) && (l.Inertia == 0 || a.Number("Inertia", l.Inertia, math.SmallestNonzeroFloat32, math.MaxFloat32)) &&
		a.Number("SpeedLimit", l.SpeedLimit, 0, math.Inf(1)) && a.vector("CenterOfMass", l.CenterOfMass, MaxCoordinate) &&
		a.Number("GravityScale", l.GravityScale, -maxFactor, maxFactor) &&
		a.Number("Damping.Linear", l.Damping.Linear, 0, maxFactor) && a.Number("Damping.Angular", l.Damping.Angular, 0, maxFactor)
}
