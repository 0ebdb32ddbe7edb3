package bridge

// Reading a Character's input, with its defaults filled in, and writing its output.

import (
	"cmp"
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
	data := value(in, t.character, components.CharacterData{})
	size, solid := s.world.outlineSize(def.Shape, t.shape != nil, uprightAngle(&data, motion.Angle), parts)
	if !solid {
		return character.Controls{}, false
	}
	def.Material, def.Turns, motion.Spin = physics.Material{}, false, 0
	if in.bad != "" {
		return character.Controls{}, true
	}
	in.controller = "Character"
	if data.TurnSpeed != 0 && t.rotation == nil {
		in.badField("TurnSpeed", data.TurnSpeed, "0, unless the entity has a Rotation")
	}
	in.fillCharacter(&data, size, s.world.engine.Lengths.Pixel)
	return controlsOf(&data), true
}

// uprightAngle returns the angle at which a character is measured. One that turns will stand upright, whichever way that is.
func uprightAngle(data *components.CharacterData, angle float64) float64 {
	if data.TurnSpeed != 0 {
		return 0
	}
	return angle
}

// outlineSize returns the width and height of a shape or, if there is none, of the solid parts. It reports whether there are any.
func (w *World) outlineSize(shape physics.Shape, hasShape bool, angle float64, parts []donburi.Entity) (size physics.Vec2, solid bool) {
	frame := physics.Pose{}.Turned(angle)
	box, first := shape.Bounds(frame), true
	solid = hasShape || w.solidOutline(parts, func(shape physics.Shape, m mount) {
		at := m.placement()
		if part := shape.Bounds(at.On(frame, angle)); first {
			box, first = part, false
		} else {
			box = box.Union(part)
		}
	})
	return box.Size(), solid
}

// CharacterTuning returns an entity's Character with the defaults filled in.
func CharacterTuning(entry *donburi.Entry) components.CharacterData {
	if LookUp(entry, components.Character) == nil {
		return components.CharacterData{}
	}
	w, data := Of(entry.World), components.Character.GetValue(entry)
	size, _ := w.outlineSize(ValueOf(entry, components.Shape), entry.HasComponent(components.Shape), uprightAngle(&data, ValueOf(entry, components.Rotation)), w.partsThatCount(entry))
	(&reader{}).fillCharacter(&data, size, w.engine.Lengths.Pixel)
	return data
}

// fillCharacter checks the data of a character of some size, and puts the value in force in each field of its tuning. One that is Off stays so.
func (r *reader) fillCharacter(d *components.CharacterData, size physics.Vec2, pixel float64) {
	r.input("Move", d.Move)
	r.input("Climb", d.Climb)
	r.input("Up.X", d.Up.X)
	r.input("Up.Y", d.Up.Y)
	if d.AirJumps < 0 {
		r.badField("AirJumps", float64(d.AirJumps), "0 or more")
	}
	r.setting("MaxSlope", &d.MaxSlope, 50*math.Pi/180, maxGroundSlope)
	r.setting("Speed", &d.Speed, 180*pixel, MaxSpeed)
	r.optional("AirControl", &d.AirControl, 0.65, maxFactor)
	r.optional("StepHeight", &d.StepHeight, size.Y/4, MaxCoordinate)
	r.optional("SnapDistance", &d.SnapDistance, size.Y/4, MaxCoordinate)
	r.optional("Strength", &d.Strength, 3, maxFactor)
	r.optional("JumpHeight", &d.JumpHeight, 64*pixel, MaxCoordinate)
	r.optional("JumpCut", &d.JumpCut, 0.5, 1)
	r.optional("CoyoteTime", &d.CoyoteTime, 0.1, maxDuration)
	r.optional("JumpBuffer", &d.JumpBuffer, 0.1, maxDuration)
	r.optional("CornerCorrection", &d.CornerCorrection, size.X/3, MaxCoordinate)
	r.optional("MaxFallSpeed", &d.MaxFallSpeed, 1200*pixel, MaxSpeed)
	r.optional("WallSlideSpeed", &d.WallSlideSpeed, 0, MaxSpeed)
	r.optional("RunUpTime", &d.RunUpTime, 0.1, maxDuration)
	r.optional("ClimbSpeed", &d.ClimbSpeed, d.Speed/2, MaxSpeed)
	r.optional("SwimSpeed", &d.SwimSpeed, 0.6*d.Speed, MaxSpeed)
	r.setting("DashSpeed", &d.DashSpeed, 600*pixel, MaxSpeed)
	r.optional("DashTime", &d.DashTime, 0.15, maxDuration)
	r.optional("FadeRate", &d.FadeRate, 0, MaxAcceleration)
	r.optional("WindDrift", &d.WindDrift, 0.25, maxDuration)
	r.setting("TurnSpeed", &d.TurnSpeed, 0, MaxAngularVelocity)
	d.StepHeight, d.SnapDistance = min(d.StepHeight, 4*size.Y), min(d.SnapDistance, 4*size.Y)
	d.CornerCorrection = min(d.CornerCorrection, 4*size.X)
}

// controlsOf returns the controls for data whose defaults have been filled in.
func controlsOf(d *components.CharacterData) character.Controls {
	return character.Controls{
		Move: max(-1, min(d.Move, 1)), Climb: max(-1, min(d.Climb, 1)), Jump: d.Jump, Drop: d.Drop, Dash: d.Dash, Up: d.Up.Unit(),

		Speed: d.Speed, RunUp: runUp(d.Speed, d.RunUpTime), AirControl: on(d.AirControl),
		SlopeCosine: physics.Vec2{X: 1}.Rotate(d.MaxSlope + 1e-4).X, // ground at the very limit is walkable, whatever the rounding
		Step:        on(d.StepHeight), Snap: on(d.SnapDistance), Strength: on(d.Strength),

		JumpHeight: on(d.JumpHeight), JumpCut: on(d.JumpCut), CoyoteTime: on(d.CoyoteTime), JumpBuffer: on(d.JumpBuffer),
		Corner: on(d.CornerCorrection), MaxFall: cmp.Or(on(d.MaxFallSpeed), math.Inf(1)), WallSlideSpeed: on(d.WallSlideSpeed),
		AirJumps: int64(d.AirJumps), WallJump: d.WallJump,

		Abilities: character.Abilities{
			ClimbSpeed: on(d.ClimbSpeed), SwimSpeed: on(d.SwimSpeed), DashSpeed: d.DashSpeed, DashTime: on(d.DashTime),
			Fade: on(d.FadeRate), Fades: d.FadeRate != 0, WindDrift: on(d.WindDrift), TurnSpeed: d.TurnSpeed, FeelFriction: d.FeelFriction,
		},
	}
}

// publishCharacters writes every character's output, and leaves its other fields alone.
func (w *World) publishCharacters() {
	for i := range w.engine.Characters.Rows {
		state := &w.engine.Characters.Rows[i]
		at := w.bodies.locations[state.Body]
		t := w.bodies.byArchetype[at.archetype]
		if state.Controls.TurnSpeed != 0 && t.rotation != nil {
			putNumber(t.rotation.live[at.row], &t.rotation.seen[at.row], w.engine.Bodies.State[state.Body].Angle)
		}
		for _, data := range [2]*components.CharacterData{t.character.live[at.row], &t.character.seen[at.row]} {
			data.Grounded, data.Ground, data.GroundNormal = state.Ground != 0, donburi.Null, state.Normal
			data.Wall, data.Ceiling, data.Crushed = int(state.Wall), state.Ceiling, state.Crushed
			data.GroundCell, data.GroundKind, data.CurrentUp = cellOf(state.GroundTile), state.GroundTile.Kind, state.LastUp
			data.Climbing, data.Swimming, data.Dashing = state.Climbing, state.Swimming, state.Dashing > 0
			if data.Grounded {
				data.Ground = donburi.Entity(state.GroundOwner)
			}
		}
	}
}
