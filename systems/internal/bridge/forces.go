package bridge

// Changing a body's motion for the game: impulses, forces and kinematic moves.
// A function parameter is the name of the public function, for OnError.

import (
	"math"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/query"
)

// Force is a force and a torque that wait for the next tick.
type Force struct {
	Entity donburi.Entity
	Force  physics.Vec2
	Torque float64
}

// ApplyImpulse changes the velocities of an entry, whose BodyOf is body.
func ApplyImpulse(entry *donburi.Entry, function string, body physics.Body, impulse physics.Vec2, angular float64) {
	if !acceptable(entry, function, body, impulse, angular, MaxSpeed, MaxAngularVelocity) {
		return
	}
	entry = ownerEntry(entry)
	restraints := restraintsOf(ValueOf(entry, components.Lock), 0)
	components.Velocity.SetValue(entry, body.Velocity.AddScaled(restraints.Free(impulse), 1/body.Mass))
	if body.Inertia > 0 {
		components.AngularVelocity.SetValue(entry, body.AngularVelocity+angular/body.Inertia)
	}
}

// ApplyForce queues a force and a torque on an entry, whose BodyOf is body.
func ApplyForce(entry *donburi.Entry, function string, body physics.Body, force physics.Vec2, torque float64) {
	if acceptable(entry, function, body, force, torque, MaxAcceleration, MaxAcceleration) {
		w := Of(entry.World)
		w.forces = append(w.forces, Force{w.Owner(entry.Entity()), force, torque})
	}
}

// acceptable reports whether body is dynamic, and the effect on it is within these limits.
func acceptable(entry *donburi.Entry, function string, body physics.Body, linear physics.Vec2, angular, limit, angularLimit float64) bool {
	if !(body.Mass >= MinMass && body.Mass <= MaxMass) {
		return false
	}
	if body.Inertia > 0 {
		angularLimit *= body.Inertia
	} else {
		angularLimit = math.MaxFloat64
	}
	switch {
	case !within(linear, limit*body.Mass):
		return checkFor(entry, function).reject(linear, beyond(limit*body.Mass)+" for this mass")
	case !(math.Abs(angular) <= angularLimit):
		return checkFor(entry, function).reject(angular, "this turning effect is not a number, or too large for the body's inertia")
	}
	return true
}

func checkFor(entry *donburi.Entry, function string) Arguments {
	return Arguments{Of(entry.World), function, entry.Entity()}
}

// ApplyRadialImpulse pushes the dynamic bodies within radius away from center.
func (w *World) ApplyRadialImpulse(center physics.Vec2, radius, impulse float64, filter Filter) {
	check := w.Check("ApplyRadialImpulse")
	if !check.vector("the center", center, MaxCoordinate) ||
		!check.Number("the radius", radius, physics.MinSize, MaxCoordinate) ||
		!check.Number("the impulse", impulse, -MaxMass*MaxSpeed, MaxMass*MaxSpeed) {
		return
	}
	// OnError may run a query or edit the world, so the hits are copied first.
	near := Question{Kind: AskNear, Pose: physics.Pose{Position: center}, Radius: radius}
	hits := AppendHits(w.radialHits[:0], w.search(w.engine.Query.DynamicNear(center, radius, w.beginQuery(filter)), near))
	w.radialHits = nil
	for _, hit := range hits {
		if !w.Donburi.Valid(hit.Entity) {
			continue
		}
		entry := w.Donburi.Entry(hit.Entity)
		body := BodyOf(entry)
		distance := hit.Fraction
		if distance <= 2*physics.MinSize {
			hit.Point = body.Center
		}
		push := hit.Point.Sub(center).Unit().Scale(impulse * (1 - distance/radius))
		ApplyImpulse(entry, check.function, body, push, hit.Point.Sub(body.Center).Cross(push))
	}
	w.radialHits = hits
}

// Explode pushes the dynamic bodies within radius away from center, by impulse for each unit of their width.
func (w *World) Explode(center physics.Vec2, radius, impulse float64, throughWalls bool, filter Filter) {
	check := w.Check("Explode")
	if !check.vector("Center", center, MaxCoordinate) || !check.Number("Radius", radius, physics.MinSize, MaxCoordinate) ||
		!check.Number("Impulse", impulse, -MaxMass*MaxSpeed, MaxMass*MaxSpeed) {
		return
	}
	pushes := w.engine.Query.Explode(&query.Blast{Center: center, Radius: radius, ThroughWalls: throughWalls}, w.beginQuery(filter), w.pushes[:0])
	pushes = w.explodeDeformables(query.Blast{Center: center, Radius: radius, ThroughWalls: throughWalls}, pushes)
	if liquids := w.Fluid(); liquids != nil {
		liquids.Explode(query.Blast{Center: center, Radius: radius, ThroughWalls: throughWalls}, impulse)
	}
	w.pushes = nil // OnError may set off another
	for _, push := range pushes {
		if entity := donburi.Entity(push.Owner); w.Donburi.Valid(entity) {
			entry := w.Donburi.Entry(entity)
			body := BodyOf(entry)
			ApplyImpulse(entry, check.function, body, push.Impulse.Scale(impulse), float64(impulse*(push.Moment+center.Sub(body.Center).Cross(push.Impulse))))
		}
	}
	w.pushes = pushes
}

// MoveTo gives a kinematic body the velocities that take it to a pose in the next tick.
func MoveTo(entry *donburi.Entry, position physics.Vec2, angle float64) {
	if entry == nil || !entry.Valid() {
		return
	}
	check := checkFor(entry, "MoveTo")
	from, velocity := LookUp(entry, components.Position), LookUp(entry, components.Velocity)
	if from == nil || velocity == nil || entry.HasComponent(components.Static) || entry.HasComponent(components.Attached) || BodyOf(entry).Mass != 0 {
		check.reject("body", "it must be kinematic: with Position and Velocity, and without Mass, Static or Attached")
		return
	}
	dt := check.world.TickDuration()
	if !check.vector("the position", position, MaxCoordinate) || !check.Number("the angle", angle, -MaxAngle, MaxAngle) || dt == 0 {
		return
	}
	rotation, spin := LookUp(entry, components.Rotation), LookUp(entry, components.AngularVelocity)
	turns := rotation != nil && spin != nil
	linear, angular := position.Sub(*from).Scale(1/dt), 0.0
	if turns {
		angular = math.Remainder(angle-*rotation, 2*math.Pi) / dt
	}
	if !check.vector("the velocity that it takes", linear, MaxSpeed) || !check.Number("the spin that it takes", angular, -MaxAngularVelocity, MaxAngularVelocity) {
		return
	}
	*velocity = linear
	if turns {
		*spin = angular
	}
}
