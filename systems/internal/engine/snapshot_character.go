package engine

// A character's byte form.

import (
	"slices"

	"github.com/tendon2d/tendon/systems/internal/wire"
)

const leastCharacterSize = 8 * 30

type savedCharacter struct {
	Character
	body int // in the order of creation
}

// lasting points to what a character carries from tick to tick, in the order of its byte form.
type lasting struct {
	controls [15]*float64
	state    [17]*float64
	counts   [2]*int64
	sides    [2]*int8
	flags    [7]*bool
}

func (ch *Character) lasting() lasting {
	in := &ch.Controls
	return lasting{
		[...]*float64{
			&in.Move, &in.Speed, &in.RunUp, &in.AirControl, &in.SlopeCosine, &in.Step, &in.Snap, &in.Strength,
			&in.JumpHeight, &in.JumpCut, &in.CoyoteTime, &in.JumpBuffer, &in.Corner, &in.MaxFall, &in.WallSlideSpeed,
		},
		[...]*float64{
			&ch.Normal.X, &ch.Normal.Y, &ch.Heading.X, &ch.Heading.Y, &ch.Carried.X, &ch.Carried.Y, &ch.Left.X, &ch.Left.Y,
			&ch.Coyote, &ch.WallCoyote, &ch.Buffer, &ch.Dropping, &ch.Resistance, &ch.At.X, &ch.At.Y, &ch.shift.X, &ch.shift.Y,
		},
		[...]*int64{&in.AirJumps, &ch.AirJumps},
		[...]*int8{&ch.Wall, &ch.LastWall},
		[...]*bool{&in.Jump, &in.Drop, &in.WallJump, &ch.Held, &ch.Rising, &ch.Ceiling, &ch.Crushed},
	}
}

func (s *Snapshot) saveCharacters(dst []byte, w *World, names Names) []byte {
	dst = wire.AppendCount(dst, len(w.characters))
	for _, b := range w.characters {
		ch := b.Character
		dst = wire.AppendUint64(names.AppendOwner(wire.AppendCount(dst, int(s.places[b.ID])), ch.GroundOwner), ch.Ground)
		fields := ch.lasting()
		for _, x := range &fields.controls {
			dst = wire.AppendFloats(dst, *x)
		}
		for _, x := range &fields.state {
			dst = wire.AppendFloats(dst, *x)
		}
		for _, n := range fields.counts {
			dst = wire.AppendUint64(dst, uint64(*n))
		}
		for _, side := range fields.sides {
			dst = append(dst, byte(*side))
		}
		for _, flag := range &fields.flags {
			dst = append(dst, byte(wire.Bit(*flag)))
		}
	}
	return dst
}

func (s *Snapshot) readCharacters(r *wire.Reader, names Names) {
	count, last := r.Count(leastCharacterSize), -1
	s.characters = slices.Grow(s.characters[:0], count)[:count]
	for i := range s.characters {
		ch := &s.characters[i]
		*ch = savedCharacter{body: r.Index(len(s.bodies))}
		ch.GroundOwner, ch.Ground = names.ReadOwner(r), r.Uint64()
		var number [1]float64
		fields := ch.lasting()
		for _, x := range &fields.controls {
			r.Floats(number[:])
			*x = number[0]
		}
		for _, x := range &fields.state {
			r.Floats(number[:])
			*x = number[0]
		}
		for _, n := range fields.counts {
			*n = int64(r.Uint64())
		}
		for _, side := range fields.sides {
			*side = int8(r.Byte())
		}
		for _, flag := range &fields.flags {
			*flag = r.Bool()
		}
		if r.Err() != nil || ch.body <= last || s.bodies[ch.body].kind() != Dynamic || s.outlines[ch.body] == noOutline {
			r.Fail("character %d is out of order, or has no dynamic body with a shape", i)
			return
		}
		if !ch.Controls.sound() {
			r.Fail("character %d has controls that are out of range", i)
			return
		}
		last = ch.body
	}
}

// sound reports whether a tick can be run with these controls.
func (in *Controls) sound() bool {
	const most = 1e9
	for _, x := range [...]float64{
		in.Move + 1, in.Speed, in.AirControl, in.SlopeCosine, in.Step, in.Snap, in.Strength,
		in.JumpHeight, in.JumpCut, in.CoyoteTime, in.JumpBuffer, in.Corner, in.WallSlideSpeed,
	} {
		if !(x >= 0 && x <= most) {
			return false
		}
	}
	return in.RunUp >= 0 && in.MaxFall > 0
}

// restoreCharacters follows restoreBodies, and counts a body as changed if its controls are.
func (w *World) restoreCharacters(s *Snapshot, owners []uint64) {
	clear(w.characters)
	w.characters = w.characters[:0]
	left := s.characters
	for place, item := range s.order {
		b, changed := item.body, &s.bodies[place].changed
		if len(left) == 0 || left[0].body != place {
			*changed, b.Character = *changed || b.Character != nil, nil
			continue
		}
		if b.Character == nil {
			*changed, b.Character = true, new(Character)
		}
		*changed = *changed || b.Character.Controls != left[0].Controls
		*b.Character, left = left[0].Character, left[1:]
		b.Character.GroundOwner, w.characters = owners[b.Character.GroundOwner], append(w.characters, b)
	}
}
