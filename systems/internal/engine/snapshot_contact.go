package engine

// A contact's byte form.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

// The flags of a saved contact, above its count of points.
const (
	savedListed = 1 << (2 + iota)
	savedSensing
	savedMeasured
	savedGhost
	savedMended
	savedHeld
	savedLoaded
	savedTouching
	savedTold
	savedOff
	savedPieces // they follow, as the bodies' Defs do not give them
	contactFlagsEnd

	savedCount = 3
)

type savedContact struct {
	a, b    uint32 // in the order of creation
	flags   uint32
	numbers [21]float64

	parts          uint64
	tile           Tile
	shapeA, shapeB physics.Shape
	surface        [6]float64
}

func (c *savedContact) pair() uint64 { return uint64(c.a)<<32 | uint64(c.b) }

func (c *contact) save(dst []byte, a, b int32, names Names) []byte {
	bit, pieces := wire.Bit, c.a.pieced || c.b.pieced || c.a.edited || c.b.edited
	flags := uint32(c.count) | bit(c.listed)*savedListed | bit(c.sensor)*savedSensing | bit(c.measured)*savedMeasured |
		bit(c.ghost)*savedGhost | bit(c.mended)*savedMended | bit(c.held)*savedHeld | bit(c.loaded)*savedLoaded |
		bit(c.touching)*savedTouching | bit(c.told)*savedTold | bit(c.off)*savedOff | bit(pieces)*savedPieces
	dst = wire.AppendUint32(wire.AppendUint32(wire.AppendUint32(dst, uint32(a)), uint32(b)), flags)
	dst = wire.AppendFloats(dst,
		c.normal.X, c.normal.Y, c.gap[0], c.gap[1], c.armA[0], c.armA[1], c.armB[0], c.armB[1], c.sideA, c.sideB,
		c.least, c.line.X, c.line.Y, c.angleA, c.angleB, c.push[0], c.push[1], c.drag, c.roll, c.allowance, c.apart)
	if !pieces {
		return dst
	}
	dst = names.AppendShape(names.AppendShape(appendTile(wire.AppendUint64(dst, c.key.Parts), c.tile), c.shapeA), c.shapeB)
	return wire.AppendFloats(dst, c.offset.X, c.offset.Y, c.side.X, c.side.Y, c.friction, c.restitution)
}

func (c *savedContact) read(r *wire.Reader, names Names) {
	c.a, c.b, c.flags, c.parts, c.tile = r.Uint32(), r.Uint32(), r.Uint32(), 0, Tile{}
	if r.Floats(c.numbers[:]); c.flags&savedPieces != 0 {
		c.parts, c.tile, c.shapeA, c.shapeB = r.Uint64(), readTile(r), names.ReadShape(r), names.ReadShape(r)
		r.Floats(c.surface[:])
	}
}

func (c *savedContact) check(r *wire.Reader, bodies []savedBody) {
	if uint64(max(c.a, c.b)) >= uint64(len(bodies)) || c.a == c.b {
		r.Fail("one is between bodies %d and %d of %d", c.a, c.b, len(bodies))
		return
	}
	a, b, n, count := &bodies[c.a], &bodies[c.b], &c.numbers, c.flags&savedCount
	switch {
	case c.flags >= contactFlagsEnd || count > 2 || count == 0 && c.flags&(savedMeasured|savedHeld) != 0:
		r.Fail("one has the impossible flags %#x", c.flags)
	case !a.solid() || !b.solid() || b.def.Tiles != nil || a.def.Tiles == nil && c.a > c.b:
		r.Fail("bodies %d and %d cannot have one", c.a, c.b)
	case !wire.Finite(n[:]) || max(n[0], -n[0], n[1], -n[1]) > 1.001 || min(n[15], n[16], n[19]) < 0:
		r.Fail("one has an impossible normal, gap or force")
	case c.flags&savedPieces == 0:
		if a.def.Shape.NumParts() != 1 || b.def.Shape.NumParts() != 1 {
			r.Fail("one does not name its pieces")
		}
	case c.shapeA.NumParts() != 1 || c.shapeB.NumParts() != 1 || c.parts == ^uint64(0) ||
		!wire.Finite(c.surface[:]) || min(c.surface[4], c.surface[5]) < 0 || c.surface[5] > 1:
		r.Fail("one has impossible pieces")
	}
}

// restore makes c, whose bodies and key are set, what was saved. If dressed,
// it already has what follows from its bodies' Defs.
func (c *contact) restore(saved *savedContact, dressed bool) {
	flags, n := saved.flags, &saved.numbers
	if flags&savedPieces != 0 {
		s := &saved.surface
		c.dress(&Piece{Shape: saved.shapeA, Offset: physics.Vec2{X: s[0], Y: s[1]}, Side: physics.Vec2{X: s[2], Y: s[3]}},
			&Piece{Shape: saved.shapeB, Side: c.b.Def.Side})
		c.friction, c.restitution = s[4], s[5]
	} else if !dressed {
		pieceA, pieceB := c.a.part(0), c.b.part(0)
		c.dress(&pieceA, &pieceB)
	}
	c.count, c.tile = int(flags&savedCount), saved.tile
	c.listed, c.sensor, c.measured, c.ghost = flags&savedListed != 0, flags&savedSensing != 0, flags&savedMeasured != 0, flags&savedGhost != 0
	c.mended, c.held, c.loaded = flags&savedMended != 0, flags&savedHeld != 0, flags&savedLoaded != 0
	c.touching, c.told, c.off = flags&savedTouching != 0, flags&savedTold != 0, flags&savedOff != 0
	c.normal.X, c.normal.Y, c.gap[0], c.gap[1], c.armA[0], c.armA[1], c.armB[0], c.armB[1], c.sideA, c.sideB = n[0], n[1], n[2], n[3], n[4], n[5], n[6], n[7], n[8], n[9]
	c.least, c.line.X, c.line.Y, c.angleA, c.angleB, c.push[0], c.push[1], c.drag, c.roll, c.allowance = n[10], n[11], n[12], n[13], n[14], n[15], n[16], n[17], n[18], n[19]
	c.apart = n[20]
	c.placed, c.restless, c.unsure, c.nearby, c.sensing, c.changedAt = false, false, false, false, false, 0
}
