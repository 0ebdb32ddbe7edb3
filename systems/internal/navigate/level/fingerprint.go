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

// FingerprintIn returns a hash of the parts of shapes, and the blocks of tiles, that overlap a box.
func (l *Level) FingerprintIn(box physics.Bounds) (sum uint64) {
	l.keys = l.index.Query(box, l.keys[:0])
	for _, key := range l.keys {
		e := l.entries[key]
		if !e.bounds.Overlaps(box) {
			continue
		}
		local := box.ToLocal(e.At.Pose)
		e.blocks.overlapping(local, func(index int, _ physics.Bounds) { sum += e.blocks.hashes[index] })
		if e.Def.Tiles == nil {
			e.Def.Shape.PartsIn(local, func(part int) bool {
				sum += e.hashPart(part)
				return true
			})
		}
	}
	return sum
}

func (e *entry) hashPart(part int) uint64 {
	h := Hasher(e.hash)
	h.Shape(e.Def.Shape.Part(part))
	return uint64(h)
}

// Hasher mixes values into a hash. Its zero value is ready to use.
type Hasher uint64

// Word adds 64 bits.
func (h *Hasher) Word(x uint64) {
	const odd = 0x9e3779b97f4a7c15 // 2⁶⁴ over the golden ratio, whose bits are well mixed
	mixed := (uint64(*h) + x + 1) * odd
	mixed = (mixed ^ mixed>>32) * odd
	*h = Hasher(mixed ^ mixed>>29)
}

// Numbers adds some numbers.
func (h *Hasher) Numbers(numbers ...float64) {
	for _, x := range numbers {
		h.Word(math.Float64bits(x + 0)) // adding 0 turns -0 into 0
	}
}

// Flag adds a boolean.
func (h *Hasher) Flag(set bool) { h.Word(uint64(wire.Bit(set))) }

func (h *Hasher) kind(kind int32) { h.Word(uint64(uint32(kind))) }

// Shape adds a shape's parts.
func (h *Hasher) Shape(shape physics.Shape) {
	for i := range shape.NumParts() {
		part := shape.Part(i)
		h.Numbers(part.Radius())
		for v := range part.NumVertices() {
			h.Numbers(part.Vertex(v).X, part.Vertex(v).Y)
		}
	}
}

func (h *Hasher) child(c *collider.Child) {
	h.Word(uint64(c.Number)<<1 | uint64(wire.Bit(c.Sensor)))
	h.kind(c.Tile.Kind)
	h.Numbers(c.Side.X, c.Side.Y, c.Material.Friction, c.Material.Restitution)
	h.Shape(c.Shape)
}

func (h *Hasher) scope(s area.Scope) {
	h.Flag(s.ReplaceGravity)
	h.kind(s.Priority)
	h.kind(s.TileKind)
}

func (h *Hasher) area(a *area.Def) {
	h.Numbers(a.Water.Density, a.Water.Drag, a.Water.Flow.X, a.Water.Flow.Y)
	h.kind(a.Water.TileKind)
	h.Numbers(a.Field.Acceleration.X, a.Field.Acceleration.Y, a.Attractor.Strength)
	h.scope(a.Field.Scope)
	h.scope(a.Attractor.Scope)
	h.Flag(a.Ladder.Present)
	h.kind(a.Ladder.TileKind)
	h.Numbers(a.Floor.Velocity.X, a.Floor.Velocity.Y)
	h.kind(a.Floor.TileKind)
}

func hashSource(s *Source) uint64 {
	var h Hasher
	d := &s.Def
	h.Numbers(s.At.Position.X, s.At.Position.Y, s.At.Angle)
	h.Numbers(d.Side.X, d.Side.Y, d.Material.Friction, d.Material.Restitution, d.SurfaceSpeed)
	h.Flag(d.Sensor)
	h.Flag(d.OneSided)
	h.Word(d.In)
	h.Word(d.Ignore)
	h.Word(uint64(d.Group))
	if d.Tiles != nil {
		h.Numbers(d.Tiles.CellSize().X, d.Tiles.CellSize().Y)
	}
	h.area(&s.Area)
	h.Numbers(s.Cost.Factor)
	for _, listed := range &s.Cost.Tiles {
		h.kind(listed.Kind)
		h.Numbers(listed.Factor)
	}
	return uint64(h)
}
