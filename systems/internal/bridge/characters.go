package bridge

// Reading a Character's input, with its defaults filled in, and writing its output.

import (
	"fmt"
	"math"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/character"
	"github.com/tendon2d/tendon/systems/internal/edit"
)

const (
	maxGroundSlope = 89 * math.Pi / 180
	maxDuration    = 1e6
)

// readControlled returns the controls of a row that has a Character, and whether it has the Shape or the solid parts that
// they need. It then clears the body's Material and its spin, because a character has no friction or bounce, and never turns.
func (s *bodySet) readControlled(in *reader, t *bodyTable, def *edit.Def, motion *body.State, parts []donburi.Entity) (character.Controls, bool) {
	frame := physics.Pose{}.Turned(motion.Angle)
	box := def.Shape.Bounds(frame)
	if t.shape == nil {
		first := true
		if !s.world.solidOutline(parts, func(shape physics.Shape, m mount) {
			at := m.placement()
			if part := shape.Bounds(at.On(frame, motion.Angle)); first {
				box, first = part, false
			} else {
				box = box.Union(part)
			}
		}) {
			return character.Controls{}, false
		}
	}
	def.Material, def.Turns, motion.Spin = physics.Material{}, false, 0
	return in.readCharacter(t, box.Size(), s.world.engine.Lengths.Pixel), true
}

// readCharacter returns the controls of a character of some size.
func (r *reader) readCharacter(t *bodyTable, size physics.Vec2, pixel float64) character.Controls {
	data := value(r, t.character, components.CharacterData{})
	if r.bad != "" {
		return character.Controls{}
	}
	if math.IsNaN(data.Move) || math.IsInf(data.Move, 0) {
		r.badField("Move", data.Move, "finite")
	}
	if data.AirJumps < 0 {
		r.badField("AirJumps", float64(data.AirJumps), "0 or more")
	}
	// Ground at the very limit is walkable, whatever the rounding.
	slope := r.setting("MaxSlope", data.MaxSlope, 50*math.Pi/180, maxGroundSlope) + 1e-4
	c := character.Controls{
		Move: max(-1, min(data.Move, 1)), Jump: data.Jump, Drop: data.Drop,

		Speed:       r.setting("Speed", data.Speed, 180*pixel, MaxSpeed),
		AirControl:  r.optional("AirControl", data.AirControl, 0.65, maxFactor),
		SlopeCosine: physics.Vec2{X: 1}.Rotate(slope).X,
		Step:        min(r.optional("StepHeight", data.StepHeight, size.Y/4, MaxCoordinate), 4*size.Y),
		Snap:        min(r.optional("SnapDistance", data.SnapDistance, size.Y/4, MaxCoordinate), 4*size.Y),
		Strength:    r.optional("Strength", data.Strength, 3, maxFactor),

		JumpHeight:     r.optional("JumpHeight", data.JumpHeight, 64*pixel, MaxCoordinate),
		JumpCut:        r.optional("JumpCut", data.JumpCut, 0.5, 1),
		CoyoteTime:     r.optional("CoyoteTime", data.CoyoteTime, 0.1, maxDuration),
		JumpBuffer:     r.optional("JumpBuffer", data.JumpBuffer, 0.1, maxDuration),
		Corner:         min(r.optional("CornerCorrection", data.CornerCorrection, size.X/3, MaxCoordinate), 4*size.X),
		MaxFall:        r.optional("MaxFallSpeed", data.MaxFallSpeed, 1200*pixel, MaxSpeed),
		WallSlideSpeed: r.optional("WallSlideSpeed", data.WallSlideSpeed, 0, MaxSpeed),
		AirJumps:       int64(data.AirJumps), WallJump: data.WallJump,

		RunUp: math.Inf(1),
	}
	if seconds := r.optional("RunUpTime", data.RunUpTime, 0.1, maxDuration); seconds > 0 {
		c.RunUp = c.Speed / seconds
	}
	if c.MaxFall == 0 {
		c.MaxFall = math.Inf(1)
	}
	return c
}

// setting checks that a field is from 0 to most, and returns it, or standard in place of 0.
func (r *reader) setting(name string, x, standard, most float64) float64 {
	if !(x >= 0 && x <= most) {
		r.badField(name, x, fmt.Sprintf("from 0 to %g", most))
	}
	if x == 0 {
		return standard
	}
	return x
}

// optional is like setting, for a field that may also be Off, for which it returns 0.
func (r *reader) optional(name string, x, standard, most float64) float64 {
	if x == components.Off {
		return 0
	}
	if !(x >= 0 && x <= most) {
		r.badField(name, x, fmt.Sprintf("from 0 to %g, or components.Off", most))
	}
	return r.setting(name, x, standard, most)
}

func (r *reader) badField(name string, x float64, allowed string) {
	if r.fails("Character") {
		r.explain(fmt.Sprintf("{%s:%v}", name, x), fmt.Sprintf("its %s must be %s", name, allowed))
	}
}

// publishCharacters writes every character's output, and leaves its other fields alone.
func (w *World) publishCharacters() {
	for i := range w.engine.Characters.Rows {
		state := &w.engine.Characters.Rows[i]
		at := w.bodies.locations[state.Body]
		column := w.bodies.byArchetype[at.archetype].character
		for _, data := range [2]*components.CharacterData{column.live[at.row], &column.seen[at.row]} {
			data.Grounded, data.Ground, data.GroundNormal = state.Ground != 0, donburi.Null, state.Normal
			data.Wall, data.Ceiling, data.Crushed = int(state.Wall), state.Ceiling, state.Crushed
			if data.Grounded {
				data.Ground = donburi.Entity(state.GroundOwner)
			}
		}
	}
}
