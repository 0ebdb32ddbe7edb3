package systems

// The limits on values, and the error for a value that breaks them.

import (
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/systems/internal/bridge"
)

// These are the limits on a body's components, in the world's units. A limit on
// a vector applies to X and Y separately.
const (
	MaxCoordinate      = bridge.MaxCoordinate      // 1e9, for Position
	MaxSpeed           = bridge.MaxSpeed           // 1e7, for Velocity and SurfaceSpeed
	MaxAcceleration    = bridge.MaxAcceleration    // 1e9, for Acceleration, gravity, and Force divided by mass
	MaxAngle           = bridge.MaxAngle           // 1e12, for Rotation
	MaxAngularVelocity = bridge.MaxAngularVelocity // 1e6, for AngularVelocity
	MinMass            = bridge.MinMass            // 1e-9, for a Mass that is not 0
	MaxMass            = bridge.MaxMass            // 1e15, for Mass
)

// BadValue is the error that Config.OnError receives, once, for an entity with a
// NaN, an infinity, a value beyond a limit, nil data or an invalid shape. The
// entity is skipped, and its components are left alone, until you fix the value.
//
// It also reports an invalid argument to a function. That call then does nothing.
type BadValue struct {
	Entity    donburi.Entity // donburi.Null if the call was not about an entity
	Component string         // the name of the component, or of the function
	Value     string         // the value, as text
	Reason    string         // why it is invalid
}

func newBadValue(fault bridge.Fault) error { return (*BadValue)(&fault) }

// Error names the entity, the component, the value and the reason.
func (e *BadValue) Error() string {
	if e.Entity == donburi.Null {
		return fmt.Sprintf("tendon: bad %s %s: %s", e.Component, e.Value, e.Reason)
	}
	return fmt.Sprintf("tendon: entity %d (version %d): bad %s %s: %s", e.Entity.Id(), e.Entity.Version(), e.Component, e.Value, e.Reason)
}
