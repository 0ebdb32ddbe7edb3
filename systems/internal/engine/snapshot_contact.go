package engine

// A contact's byte form.

import (
	"encoding/binary"
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/solver"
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
	savedIdle
	savedColor // the least of four bits for a resident's colour, plus one

	savedCount = 3
)

const contactWords = 21

type savedContact struct {
	a, b    uint32 // in the order of creation
	flags   uint32
	numbers *[contactWords]wire.Word // in the data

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
		bit(c.touching)*savedTouching | bit(c.told)*savedTold | bit(c.off)*savedOff | bit(pieces)*savedPieces | bit(c.idle)*savedIdle
	if c.resident {
		hall, _ := c.lane.Address()
		flags |= uint32(hall%solver.Colors+1) * savedColor
	}
	dst, words := wire.AppendWords(wire.AppendUint32(wire.AppendUint64(dst, uint64(a)|uint64(b)<<32), flags), contactWords)
	n := (*[contactWords]wire.Word)(words)
	n[0].Set(c.normal.X)
	n[1].Set(c.normal.Y)
	n[2].Set(c.gap[0])
	n[3].Set(c.gap[1])
	n[4].Set(c.armA[0])
	n[5].Set(c.armA[1])
	n[6].Set(c.armB[0])
	n[7].Set(c.armB[1])
	n[8].Set(c.sideA)
	n[9].Set(c.sideB)
	n[10].Set(c.least)
	n[11].Set(c.apart)
	n[12].Set(c.line.X)
	n[13].Set(c.line.Y)
	n[14].Set(c.angleA)
	n[15].Set(c.angleB)
	n[16].Set(c.push[0])
	n[17].Set(c.push[1])
	n[18].Set(c.drag)
	n[19].Set(c.roll)
	n[20].Set(c.allowance)
	if !pieces {
		return dst
	}
	dst = names.AppendShape(names.AppendShape(appendTile(wire.AppendUint64(dst, c.key.Parts), c.tile), c.shapeA), c.shapeB)
	return wire.AppendFloats(dst, c.offset.X, c.offset.Y, c.side.X, c.side.Y, c.friction, c.restitution)
}

// read reports whether c was all there.
func (c *savedContact) read(r *wire.Reader, names Names) bool {
	head, words := r.Bytes(12), r.Words(contactWords)
	if words == nil {
		return false
	}
	c.a, c.b, c.flags = binary.LittleEndian.Uint32(head), binary.LittleEndian.Uint32(head[4:]), binary.LittleEndian.Uint32(head[8:])
	if c.numbers, c.parts, c.tile = (*[contactWords]wire.Word)(words), 0, (Tile{}); c.flags&savedPieces != 0 {
		c.parts, c.tile, c.shapeA, c.shapeB = r.Uint64(), readTile(r), names.ReadShape(r), names.ReadShape(r)
		r.Finite(c.surface[:])
	}
	return r.Err() == nil
}

// check lets a NaN pass. The solver can overflow, and its bodies then sit out.
func (c *savedContact) check(r *wire.Reader, outlines []outlineKind) {
	if uint64(max(c.a, c.b)) >= uint64(len(outlines)) || c.a == c.b {
		r.Fail("one is between bodies %d and %d of %d", c.a, c.b, len(outlines))
		return
	}
	a, b, n, count := outlines[c.a], outlines[c.b], c.numbers, c.flags&savedCount
	switch {
	case c.flags/savedColor > solver.Colors || count > 2 || count == 0 && c.flags&(savedMeasured|savedHeld) != 0:
		r.Fail("one has the impossible flags %#x", c.flags)
	case a == noOutline || b == noOutline || b == tiledOutline || a != tiledOutline && c.a > c.b:
		r.Fail("bodies %d and %d cannot have one", c.a, c.b)
	case math.Abs(n[0].Float()) > 1.001 || math.Abs(n[1].Float()) > 1.001 || n[16].Float() < 0 || n[17].Float() < 0 || n[20].Float() < 0:
		r.Fail("one has an impossible normal or force")
	case c.flags&savedPieces == 0:
		if a != convexOutline || b != convexOutline {
			r.Fail("one does not name its pieces")
		}
	case c.shapeA.NumParts() != 1 || c.shapeB.NumParts() != 1 || c.parts == ^uint64(0) || min(c.surface[4], c.surface[5]) < 0 || c.surface[5] > 1:
		r.Fail("one has impossible pieces")
	}
}

// restore makes c, whose bodies and key are set, what was saved. If dressed,
// it already has what follows from its bodies' Defs.
func (c *contact) restore(saved *savedContact, dressed bool) {
	flags, n := saved.flags, saved.numbers
	if flags&savedPieces != 0 {
		s := &saved.surface
		c.dress(&Piece{Shape: saved.shapeA, Offset: physics.Vec2{X: s[0], Y: s[1]}, Side: physics.Vec2{X: s[2], Y: s[3]}},
			&Piece{Shape: saved.shapeB, Side: c.b.Def.Side})
		c.friction, c.restitution, c.tile = s[4], s[5], saved.tile
	} else if !dressed {
		pieceA, pieceB := c.a.part(0), c.b.part(0)
		c.dress(&pieceA, &pieceB)
	}
	c.count = uint8(flags & savedCount)
	c.listed, c.sensor, c.measured, c.ghost = flags&savedListed != 0, flags&savedSensing != 0, flags&savedMeasured != 0, flags&savedGhost != 0
	c.mended, c.held, c.loaded = flags&savedMended != 0, flags&savedHeld != 0, flags&savedLoaded != 0
	c.touching, c.told, c.off = flags&savedTouching != 0, flags&savedTold != 0, flags&savedOff != 0
	c.placed, c.restless, c.unsure, c.nearby, c.sensing, c.changedAt = false, false, false, false, false, 0
	c.resident, c.idle, c.lane = false, false, 0
	c.normal.X, c.normal.Y, c.gap[0], c.gap[1] = n[0].Float(), n[1].Float(), n[2].Float(), n[3].Float()
	c.armA[0], c.armA[1], c.armB[0], c.armB[1] = n[4].Float(), n[5].Float(), n[6].Float(), n[7].Float()
	c.sideA, c.sideB, c.least, c.apart = n[8].Float(), n[9].Float(), n[10].Float(), n[11].Float()
	c.line.X, c.line.Y, c.angleA, c.angleB = n[12].Float(), n[13].Float(), n[14].Float(), n[15].Float()
	c.push[0], c.push[1], c.drag, c.roll, c.allowance = n[16].Float(), n[17].Float(), n[18].Float(), n[19].Float(), n[20].Float()
}
