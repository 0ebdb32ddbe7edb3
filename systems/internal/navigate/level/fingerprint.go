package level

// Hashes of what the level holds. They depend on no key, order or history.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/area"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

// Fingerprint returns a hash of the whole level. It costs nothing.
func (l *Level) Fingerprint() uint64 { return l.fingerprint }

// FingerprintIn returns a hash of the sources, and the blocks of tiles, that overlap a box.
func (l *Level) FingerprintIn(box physics.Bounds) (sum uint64) {
	l.keys = l.index.Query(box, l.keys[:0])
	for _, key := range l.keys {
		if e := l.entries[key]; e.bounds.Overlaps(box) {
			sum += e.hash
			e.blocks.overlapping(box.ToLocal(e.At.Pose), func(index int, _ physics.Bounds) { sum += e.blocks.hashes[index] })
		}
	}
	return sum
}

type hasher uint64

func (h *hasher) word(x uint64) {
	const odd = 0x9e3779b97f4a7c15 // 2⁶⁴ over the golden ratio, whose bits are well mixed
	mixed := (uint64(*h) + x + 1) * odd
	mixed = (mixed ^ mixed>>32) * odd
	*h = hasher(mixed ^ mixed>>29)
}

func (h *hasher) numbers(numbers ...float64) {
	for _, x := range numbers {
		h.word(math.Float64bits(x + 0)) // adding 0 turns -0 into 0
	}
}

func (h *hasher) flag(set bool) { h.word(uint64(wire.Bit(set))) }

func (h *hasher) kind(kind int32) { h.word(uint64(uint32(kind))) }

func (h *hasher) shape(shape physics.Shape) {
	for i := range shape.NumParts() {
		part := shape.Part(i)
		h.numbers(part.Radius())
		for v := range part.NumVertices() {
			h.numbers(part.Vertex(v).X, part.Vertex(v).Y)
		}
	}
}

func (h *hasher) child(c *collider.Child) {
	h.word(uint64(c.Number)<<1 | uint64(wire.Bit(c.Sensor)))
	h.kind(c.Tile.Kind)
	h.numbers(c.Side.X, c.Side.Y, c.Material.Friction, c.Material.Restitution)
	h.shape(c.Shape)
}

func (h *hasher) scope(s area.Scope) {
	h.flag(s.ReplaceGravity)
	h.kind(s.Priority)
	h.kind(s.TileKind)
}

func (h *hasher) area(a *area.Def) {
	h.numbers(a.Water.Density, a.Water.Drag, a.Water.Flow.X, a.Water.Flow.Y)
	h.kind(a.Water.TileKind)
	h.numbers(a.Field.Acceleration.X, a.Field.Acceleration.Y, a.Attractor.Strength)
	h.scope(a.Field.Scope)
	h.scope(a.Attractor.Scope)
	h.flag(a.Ladder.Present)
	h.kind(a.Ladder.TileKind)
	h.numbers(a.Floor.Velocity.X, a.Floor.Velocity.Y)
	h.kind(a.Floor.TileKind)
}

func hashSource(s *Source) uint64 {
	var h hasher
	d := &s.Def
	h.numbers(s.At.Position.X, s.At.Position.Y, s.At.Angle)
	h.numbers(d.Side.X, d.Side.Y, d.Material.Friction, d.Material.Restitution, d.SurfaceSpeed)
	h.flag(d.Sensor)
	h.flag(d.OneSided)
	h.word(d.In)
	h.word(d.Ignore)
	h.word(uint64(d.Group))
	if d.Tiles != nil {
		h.numbers(d.Tiles.CellSize().X, d.Tiles.CellSize().Y)
	} else {
		h.shape(d.Shape)
	}
	h.area(&s.Area)
	h.numbers(s.Cost.Factor)
	for _, listed := range &s.Cost.Tiles {
		h.kind(listed.Kind)
		h.numbers(listed.Factor)
	}
	return uint64(h)
}
