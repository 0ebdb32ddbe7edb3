package systems

// The limits on values, and what happens past them.

import (
	"fmt"
	"math"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/physics"
)

// Limits on a body, in the world's units. Those on a vector hold for each of its parts.
const (
	MaxCoordinate      = 1e9  // Position
	MaxSpeed           = 1e7  // Velocity and SurfaceSpeed
	MaxAcceleration    = 1e9  // Acceleration, gravity, and Force over mass
	MaxAngle           = 1e12 // Rotation
	MaxAngularVelocity = 1e6  // AngularVelocity
	MinMass            = 1e-9 // Mass, unless it is 0
	MaxMass            = 1e15 // Mass
)

// maxFactor limits friction, damping, rolling resistance and gravity scale.
const maxFactor = 1e6

// BadValue is the error that Config.OnError is given, once, for an entity with
// a NaN, an infinity, a value past a limit, nil data or an invalid shape. The
// entity sits out, with its components untouched, and rejoins when it is mended.
//
// It also reports a bad argument to a function, which then does nothing.
type BadValue struct {
	Entity    donburi.Entity // donburi.Null if the call was about no entity
	Component string         // the name of the component, or of the function
	Value     string         // as printed
	Reason    string
}

// Error names the entity, the component, the value and the reason.
func (e *BadValue) Error() string {
	if e.Entity == donburi.Null {
		return fmt.Sprintf("tendon: bad %s %s: %s", e.Component, e.Value, e.Reason)
	}
	return fmt.Sprintf("tendon: entity %d (version %d): bad %s %s: %s", e.Entity.Id(), e.Entity.Version(), e.Component, e.Value, e.Reason)
}

// within reports whether both parts of v are numbers of at most this size.
func within(v physics.Vec2, limit float64) bool {
	return math.Abs(v.X) <= limit && math.Abs(v.Y) <= limit
}

func beyond(limit float64) string { return fmt.Sprintf("each part must be within ±%g", limit) }

func mustBeFrom(low, high float64) string { return fmt.Sprintf("must be from %g to %g", low, high) }

// refuse reports a bad argument to a function.
func (s *state) refuse(entity donburi.Entity, function string, argument any, reason string) {
	s.config.OnError(&BadValue{entity, function, fmt.Sprint(argument), reason})
}

// report hands over the faults that takeIn found. It comes last, as OnError may edit the world.
func (s *state) report() {
	for len(s.faults) > 0 {
		fault := s.faults[0]
		s.faults = s.faults[1:]
		s.config.OnError(fault)
	}
}
