package bridge

// The limits on values, and reporting the values and arguments that break them.

import (
	"fmt"
	"math"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/physics"
)

// The limits that package systems documents.
const (
	MaxCoordinate      = 1e9
	MaxSpeed           = 1e7
	MaxAcceleration    = 1e9
	MaxAngle           = 1e12
	MaxAngularVelocity = 1e6
	MinMass            = 1e-9
	MaxMass            = 1e15
)

// maxFactor limits friction, damping, rolling resistance and gravity scale.
const maxFactor = 1e6

// Fault has the fields of systems.BadValue.
type Fault = struct {
	Entity                   donburi.Entity
	Component, Value, Reason string
}

// within reports whether both parts of v are numbers of at most this size.
func within(v physics.Vec2, limit float64) bool {
	return math.Abs(v.X) <= limit && math.Abs(v.Y) <= limit
}

func beyond(limit float64) string { return fmt.Sprintf("each part must be within ±%g", limit) }

func mustBeFrom(name string, low, high float64) string {
	return fmt.Sprintf("%s must be from %g to %g", name, low, high)
}

// reportFaults passes on what readEdits found. It must come last, because OnError may edit the world.
func (w *World) reportFaults() {
	if len(w.faults) == 0 {
		return
	}
	defer w.tap.resume(w.tap.yield())
	for len(w.faults) > 0 {
		fault := w.faults[0]
		w.faults = w.faults[1:]
		w.Config.OnError(w.newError(fault))
	}
}

// Arguments checks the arguments of one call of a public function. Each check
// returns whether its value is valid, and reports one that is not to OnError.
type Arguments struct {
	world    *World
	function string
	entity   donburi.Entity
}

// Check returns the Arguments of a call that is about no entity.
func (w *World) Check(function string) Arguments { return Arguments{w, function, donburi.Null} }

// reject reports a bad value, and returns false.
func (a Arguments) reject(value any, reason string) bool {
	a.world.Config.OnError(a.world.newError(Fault{a.entity, a.function, fmt.Sprint(value), reason}))
	return false
}

// Number checks that x is from low to high.
func (a Arguments) Number(name string, x, low, high float64) bool {
	return x >= low && x <= high || a.reject(x, mustBeFrom(name, low, high))
}

func (a Arguments) vector(name string, v physics.Vec2, limit float64) bool {
	return within(v, limit) || a.reject(v, "for "+name+", "+beyond(limit))
}

func (a Arguments) shape(shape physics.Shape) bool {
	return shape.Err() == nil || a.reject("shape", shape.Err().Error())
}

func (a Arguments) placedShape(shape physics.Shape, pose physics.Pose) bool {
	return a.shape(shape) && a.vector("the position", pose.Position, MaxCoordinate) &&
		(!math.IsNaN(pose.Rotation.Apply(physics.Vec2{X: 1}).X) || a.reject("NaN", "the angle must be finite"))
}

func (a Arguments) length(by physics.Vec2) bool {
	return by != physics.Vec2{} || a.reject(by, "it has no length; an overlap query finds what is at one place")
}
