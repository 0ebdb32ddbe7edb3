package space

// Collecting the shapes near a chunk.

import (
	"cmp"
	"math"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/navigate/level"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// role is what a shape means to the character.
type role uint8

const (
	solid role = iota
	ladder
	hazard
	water
)

// surface is what a shape is like, apart from its outline.
type surface struct {
	role role
	side physics.Vec2 // if it is one-way
	Footing
}

// Footing is how ground acts on a character that runs on it.
type Footing struct {
	Belt     float64 // the speed of the surface toward +x
	Friction float64
}

// block is a convex shape of the level, or several upright boxes that make one.
type block struct {
	surface
	box        physics.Bounds
	start, end int // of its core in builder.cores; both are 0 if it fills its box
	radius     float64
}

// builder is the working memory in which chunks are made.
type builder struct {
	pieces     []level.Piece
	blocks     []block
	cores      []physics.Vec2
	sum        []physics.Vec2
	faces      []face
	obstacles  []obstacle
	neighbours []int
	spans      []span
	doubts     []span // the parts of a face that become Slant edges
	edges      []Edge
	floors     []*Edge
	work       int
}

// gather lists the blocks in a box, and returns a hash of them, which is never 0.
func (b *builder) gather(s *Space, box physics.Bounds) uint64 {
	b.pieces = s.level.Pieces(s.BoundsToWorld(box), s.Filter, b.pieces[:0])
	b.blocks, b.cores = b.blocks[:0], b.cores[:0]
	b.work = 0
	for i := range b.pieces {
		b.add(s, &b.pieces[i], box)
	}
	b.mergeBoxes(s.tiny(), false)
	b.mergeBoxes(s.tiny(), true)

	var h level.Hasher
	h.Word(uint64(b.work))
	for i := range b.blocks {
		k := &b.blocks[i]
		h.Word(uint64(k.role))
		h.Numbers(k.side.X, k.side.Y, k.Belt, k.Friction, k.box.Min.X, k.box.Min.Y, k.box.Max.X, k.box.Max.Y, k.radius)
		for _, vertex := range b.cores[k.start:k.end] {
			h.Numbers(vertex.X, vertex.Y)
		}
	}
	return uint64(h) | 1
}

// surfaceOf returns what a piece is to the character, if it is anything.
func (b *Body) surfaceOf(p *level.Piece) (found surface, matters bool) {
	pool := &p.Source.Area.Water
	switch {
	case !p.Sensor:
		found.side = b.ToLocal(p.Pose.Rotation.Apply(p.Side))
		found.Footing = Footing{Belt: float64(p.Source.Def.SurfaceSpeed * b.Up.Cross(b.Right)), Friction: p.Material.Friction}
	case p.Cost() >= level.KeepOutCost:
		found.role = hazard
	case p.Ladder() && b.Climbs:
		found = surface{role: ladder, side: physics.V(0, 1), Footing: Footing{Friction: p.Material.Friction}}
	case pool.Density > 0 && (p.Source.Def.Tiles == nil || pool.TileKind == 0 || pool.TileKind == p.Tile.Kind):
		found.role = water
	default:
		return found, false
	}
	return found, true
}

// add lists a piece, if it matters and overlaps a box.
func (b *builder) add(s *Space, p *level.Piece, within physics.Bounds) {
	kind, matters := s.surfaceOf(p)
	if !matters {
		return
	}
	k := block{surface: kind, start: len(b.cores), radius: p.Shape.Radius()}
	b.cores = s.appendCore(b.cores, p.Shape, p.Pose)
	k.end = len(b.cores)
	shape := convex{b.cores[k.start:], k.radius}
	k.box = shape.bounds()
	overlaps := k.box.Overlaps(within)
	if !overlaps || shape.isUprightBox() {
		b.cores = b.cores[:k.start]
		k.start, k.end = 0, 0
	}
	if !overlaps {
		return
	}
	b.work += pieceWork
	if len(b.blocks) == 0 || !b.blocks[len(b.blocks)-1].absorb(&k, s.tiny(), false) { // tiles come row by row
		b.blocks = append(b.blocks, k)
	}
}

func (c convex) isUprightBox() bool {
	if len(c.core) != 4 || c.radius != 0 {
		return false
	}
	for i, from := range c.core {
		if to := c.core[(i+1)%4]; from.X != to.X && from.Y != to.Y {
			return false
		}
	}
	return true
}

// extent returns a block's box, with x and y swapped for work along a column.
func (k *block) extent(column bool) physics.Bounds {
	if column {
		return physics.Bounds{Min: physics.V(k.box.Min.Y, k.box.Min.X), Max: physics.V(k.box.Max.Y, k.box.Max.X)}
	}
	return k.box
}

// absorb makes one box of two that are alike and meet in a row or a column, and reports whether they did.
// Ladders that stand side by side stay apart, as each is climbed along its own middle.
func (k *block) absorb(next *block, tolerance float64, column bool) bool {
	if k.end != 0 || next.end != 0 || k.surface != next.surface || k.role == ladder && !column {
		return false
	}
	a, b := k.extent(column), next.extent(column)
	if math.Abs(a.Min.Y-b.Min.Y) > tolerance || math.Abs(a.Max.Y-b.Max.Y) > tolerance || b.Min.X > a.Max.X+tolerance || a.Min.X > b.Max.X+tolerance {
		return false
	}
	k.box = k.box.Union(next.box)
	return true
}

// mergeBoxes joins the boxes of each row or each column. A chunk of a few hundred tiles then has a few dozen blocks.
func (b *builder) mergeBoxes(tolerance float64, column bool) {
	slices.SortStableFunc(b.blocks, func(first, second block) int {
		p, q := first.extent(column), second.extent(column)
		return cmp.Or(cmp.Compare(table.Bit(first.end != 0), table.Bit(second.end != 0)), cmp.Compare(first.role, second.role),
			cmp.Compare(p.Min.Y, q.Min.Y), cmp.Compare(p.Max.Y, q.Max.Y), cmp.Compare(p.Min.X, q.Min.X))
	})
	merged := b.blocks[:0]
	for i := range b.blocks {
		if len(merged) == 0 || !merged[len(merged)-1].absorb(&b.blocks[i], tolerance, column) {
			merged = append(merged, b.blocks[i])
		}
	}
	b.blocks = merged
}
