package character

// The controller's rules as plain functions, which a planner uses to foresee what a character will do.

import (
	"cmp"
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/force"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Stance is which way is up for a character, and how hard it is pulled down.
type Stance struct {
	Up     physics.Vec2
	Right  physics.Vec2 // the way in which a positive Move runs on level ground
	Weight float64      // its acceleration against Up; 0 if it is weightless

	topDown       bool
	turnedGravity physics.Vec2
}

// Stance returns that of a body under the world's gravity, in some surroundings.
func (in *Controls) Stance(world physics.Vec2, def *body.Settings, ambient *force.Ambient) (s Stance) {
	gravity := world.Scale(def.GravityScale)
	if ambient.Reoriented {
		gravity = ambient.Gravity
	}
	down, own := cmp.Or(gravity, def.Acceleration, world), ambient.Reoriented && gravity != physics.Vec2{}
	if in.Up != (physics.Vec2{}) {
		down, own = in.Up.Neg(), true
		s.turnedGravity = down.Scale(gravity.Length()).Sub(gravity)
		gravity = gravity.Add(s.turnedGravity)
	}
	s.topDown = down == physics.Vec2{}
	s.Up = upFor(down)
	s.Right = towardX(s.Up)
	if own { // its right turns with it, from where that is when it stands upright in the world
		upright := upFor(world)
		s.Right = s.Up.Perp().Scale(upright.Cross(towardX(upright)))
	}
	s.Weight = max(0, -gravity.Add(def.Acceleration).Dot(s.Up))
	return s
}

// Grip returns a character's own acceleration on ground with some friction.
func (in *Controls) Grip(friction float64) float64 {
	switch {
	case !in.FeelFriction:
		return in.RunUp
	case friction == 0:
		return 0
	}
	return float64(in.RunUp * (friction / tuning.UsualFriction))
}

// AirGrip returns its own acceleration in the air.
func (in *Controls) AirGrip() float64 {
	if in.AirControl == 0 {
		return 0
	}
	return float64(in.RunUp * in.AirControl)
}

// JumpSpeed returns the upward speed that just reaches a height.
func JumpSpeed(weight, height float64) float64 { return math.Sqrt(2 * weight * height) }

// DropTime returns how long one-way surfaces let a character through once it has dropped. By then it has sunk
// too deep to be caught again.
func DropTime(weight float64, l *tuning.Lengths) float64 { return math.Sqrt(2 * l.Margin / weight) }

// TopsOut reports whether a character that rises at some speed comes to the top of its jump in this tick, or is all but there.
func TopsOut(speed, weight, dt float64, l *tuning.Lengths) bool {
	return speed > 0 && (speed <= float64(weight*dt)+l.Creep || speed*speed <= 4*weight*l.Slop)
}

// Run returns how far a character moves sideways in a tick, and its speed at the end, when it steers toward a target speed.
func Run(speed, target, grip, dt float64) (travel, end float64) {
	run := approach(speed, target, grip, 0, dt)
	return run.travel(dt), run.end(dt)
}

// Rise returns how far a character in the air rises in a tick, and its upward speed at the end. It falls no faster than limit.
func Rise(speed, weight, limit, dt float64) (travel, end float64) {
	rise := fall(speed, -weight, limit, dt)
	return rise.travel(dt), rise.end(dt)
}
