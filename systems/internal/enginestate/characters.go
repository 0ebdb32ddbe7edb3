package enginestate

// The byte form of a character.

import (
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/character"
	"github.com/tendon2d/tendon/systems/internal/engine"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

const leastCharacterSize = 8 * 30

// savedCharacter has, for Body, its place in the order of creation.
type savedCharacter = character.Character

func characterFields(ch *character.Character) [32]*float64 {
	in := &ch.Controls
	return [...]*float64{
		&in.Move, &in.Speed, &in.RunUp, &in.AirControl, &in.SlopeCosine, &in.Step, &in.Snap, &in.Strength,
		&in.JumpHeight, &in.JumpCut, &in.CoyoteTime, &in.JumpBuffer, &in.Corner, &in.MaxFall, &in.WallSlideSpeed,
		&ch.Normal.X, &ch.Normal.Y, &ch.Heading.X, &ch.Heading.Y, &ch.GroundVelocity.X, &ch.GroundVelocity.Y, &ch.LastVelocity.X, &ch.LastVelocity.Y,
		&ch.Coyote, &ch.WallCoyote, &ch.Buffer, &ch.Dropping, &ch.Resistance, &ch.LastPosition.X, &ch.LastPosition.Y, &ch.Shift.X, &ch.Shift.Y,
	}
}

func characterFlags(ch *character.Character) [7]*bool {
	return [...]*bool{&ch.Controls.Jump, &ch.Controls.Drop, &ch.Controls.WallJump, &ch.JumpHeld, &ch.Rising, &ch.Ceiling, &ch.Crushed}
}

func (s *State) appendCharacters(dst []byte, w *engine.World, names Names) []byte {
	dst = wire.AppendCount(dst, len(w.Characters.Rows))
	for i := range w.Characters.Rows {
		ch := &w.Characters.Rows[i]
		dst = wire.AppendUint64(names.AppendOwner(wire.AppendCount(dst, int(s.placeOfBody[ch.Body])), ch.GroundOwner), ch.Ground)
		fields := characterFields(ch)
		dst = appendFields(dst, fields[:])
		dst = append(wire.AppendUint64(wire.AppendUint64(dst, uint64(ch.Controls.AirJumps)), uint64(ch.AirJumps)), byte(ch.Wall), byte(ch.LastWall))
		for _, flag := range characterFlags(ch) {
			dst = append(dst, table.Bit(*flag))
		}
	}
	return dst
}

func (s *State) readCharacters(r *wire.Reader, names Names) {
	s.characters = table.Resize(s.characters, r.Count(leastCharacterSize))
	last := body.ID(-1)
	for i := range s.characters {
		ch := &s.characters[i]
		*ch = savedCharacter{Body: body.ID(r.Index(len(s.objects)))}
		ch.GroundOwner = names.ReadOwner(r)
		ch.Ground = r.Uint64()
		fields := characterFields(ch)
		readFields(r, fields[:])
		ch.Controls.AirJumps, ch.AirJumps = int64(r.Uint64()), int64(r.Uint64())
		ch.Wall, ch.LastWall = int8(r.Byte()), int8(r.Byte())
		for _, flag := range characterFlags(ch) {
			*flag = r.Bool()
		}
		if r.Err() != nil || ch.Body <= last || s.objects[ch.Body].def.Kind != body.Dynamic {
			r.Fail("character %d is out of order, or has no dynamic body", i)
			return
		}
		if !playable(&ch.Controls) {
			r.Fail("character %d has controls that are out of range", i)
			return
		}
		last = ch.Body
	}
}

func abilityFields(ch *character.Character) [14]*float64 {
	in := &ch.Controls
	return [...]*float64{
		&in.Climb, &in.Up.X, &in.Up.Y, &in.ClimbSpeed, &in.SwimSpeed, &in.DashSpeed, &in.DashTime, &in.Fade, &in.WindDrift, &in.TurnSpeed,
		&ch.LastUp.X, &ch.LastUp.Y, &ch.Dashing, &ch.Facing,
	}
}

// appendAbilities appends what characters need for ladders, water, dashes and any up.
func appendAbilities(dst []byte, w *engine.World) []byte {
	for i := range w.Characters.Rows {
		ch := &w.Characters.Rows[i]
		fields, in := abilityFields(ch), &ch.Controls
		dst = append(wire.AppendCount(dst, i), flagsOf(in.Dash, in.Fades, in.FeelFriction, ch.DashHeld, ch.DashUsed, ch.Climbing, ch.Swimming))
		dst = appendTile(appendFields(dst, fields[:]), ch.GroundTile)
	}
	return dst
}

func (s *State) readAbilities(r *wire.Reader, size int) {
	eachListed(r, size, len(s.characters), func(i int) {
		ch := &s.characters[i]
		fields, in := abilityFields(ch), &ch.Controls
		known := unpack(uint32(r.Byte()), &in.Dash, &in.Fades, &in.FeelFriction, &ch.DashHeld, &ch.DashUsed, &ch.Climbing, &ch.Swimming)
		readFields(r, fields[:])
		ch.GroundTile = readTile(r)
		if !known || !playable(in) || !(ch.Dashing >= 0) {
			r.Fail("character %d has abilities that are out of range", i)
		}
	})
}

// playable reports whether a tick can be run with these controls.
func playable(in *character.Controls) bool {
	const most = 1e9
	for _, x := range [...]float64{
		in.Move + 1, in.Speed, in.AirControl, in.SlopeCosine, in.Step, in.Snap, in.Strength,
		in.JumpHeight, in.JumpCut, in.CoyoteTime, in.JumpBuffer, in.Corner, in.WallSlideSpeed,
		in.Climb + 1, 2 - in.Up.Length(), in.ClimbSpeed, in.SwimSpeed, in.DashSpeed, in.DashTime, in.Fade, in.WindDrift, in.TurnSpeed,
	} {
		if !(x >= 0 && x <= most) {
			return false
		}
	}
	return in.RunUp >= 0 && in.MaxFall > 0
}
