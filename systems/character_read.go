package systems

// Reading a Character: checking its fields, and filling in their defaults.

import (
	"fmt"
	"math"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/engine"
)

const (
	steepestGround  = 89 * math.Pi / 180
	longestDuration = 1e6
)

// readCharacter returns the controls of a row that has a Character. It takes the body's Material away.
func (r *reader) readCharacter(t *table, def *engine.Def, angle, pixel float64) engine.Controls {
	data := value(r, t.character, components.CharacterData{})
	if r.bad != "" {
		return engine.Controls{}
	}
	def.Material = physics.Material{}
	size := def.Shape.Bounds(physics.Pose{}.Turned(angle)).Size()
	if math.IsNaN(data.Move) || math.IsInf(data.Move, 0) {
		r.badField("Move", data.Move, "finite")
	}
	if data.AirJumps < 0 {
		r.badField("AirJumps", float64(data.AirJumps), "0 or more")
	}
	// Ground at the very limit is walkable, whatever the rounding.
	slope := r.tuned("MaxSlope", data.MaxSlope, 50*math.Pi/180, steepestGround) + 1e-4
	c := engine.Controls{
		Move: max(-1, min(data.Move, 1)), Jump: data.Jump, Drop: data.Drop,

		Speed:       r.tuned("Speed", data.Speed, 180*pixel, MaxSpeed),
		AirControl:  r.optional("AirControl", data.AirControl, 0.65, maxFactor),
		SlopeCosine: physics.Vec2{X: 1}.Rotate(slope).X,
		Step:        min(r.optional("StepHeight", data.StepHeight, size.Y/4, MaxCoordinate), 4*size.Y),
		Snap:        min(r.optional("SnapDistance", data.SnapDistance, size.Y/4, MaxCoordinate), 4*size.Y),
		Strength:    r.optional("Strength", data.Strength, 3, maxFactor),

		JumpHeight:     r.optional("JumpHeight", data.JumpHeight, 64*pixel, MaxCoordinate),
		JumpCut:        r.optional("JumpCut", data.JumpCut, 0.5, 1),
		CoyoteTime:     r.optional("CoyoteTime", data.CoyoteTime, 0.1, longestDuration),
		JumpBuffer:     r.optional("JumpBuffer", data.JumpBuffer, 0.1, longestDuration),
		Corner:         min(r.optional("CornerCorrection", data.CornerCorrection, size.X/3, MaxCoordinate), 4*size.X),
		MaxFall:        r.optional("MaxFallSpeed", data.MaxFallSpeed, 1200*pixel, MaxSpeed),
		WallSlideSpeed: r.optional("WallSlideSpeed", data.WallSlideSpeed, 0, MaxSpeed),
		AirJumps:       int64(data.AirJumps), WallJump: data.WallJump,

		RunUp: math.Inf(1),
	}
	if seconds := r.optional("RunUpTime", data.RunUpTime, 0.1, longestDuration); seconds > 0 {
		c.RunUp = c.Speed / seconds
	}
	if c.MaxFall == 0 {
		c.MaxFall = math.Inf(1)
	}
	return c
}

// tuned returns a field that may be from 0, which means its default, to most.
func (r *reader) tuned(name string, x, standard, most float64) float64 {
	if !(x >= 0 && x <= most) {
		r.badField(name, x, fmt.Sprintf("from 0 to %g", most))
	}
	if x == 0 {
		return standard
	}
	return x
}

// optional is tuned for a field that may also be Off, for which it returns 0.
func (r *reader) optional(name string, x, standard, most float64) float64 {
	if x == components.Off {
		return 0
	}
	if !(x >= 0 && x <= most) {
		r.badField(name, x, fmt.Sprintf("from 0 to %g, or components.Off", most))
	}
	return r.tuned(name, x, standard, most)
}

func (r *reader) badField(name string, x float64, allowed string) {
	if r.fails("Character") {
		r.fault.Value, r.fault.Reason = fmt.Sprintf("{%s:%v}", name, x), fmt.Sprintf("its %s must be %s", name, allowed)
	}
}
