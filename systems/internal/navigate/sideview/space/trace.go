package space

// Finding the first edge that a moving point runs into.

import (
	"math/bits"

	"github.com/tendon2d/tendon/physics"
)

// bands is how many columns, and how many rows, a chunk's index has.
const bands = 16

// edgeIndex has a bit for each edge in each column and each row that the edge's box overlaps.
type edgeIndex struct {
	groups []edgeGroup // one for each 64 edges
	origin physics.Vec2
	scale  float64 // bands to a unit of length
}

type edgeGroup struct{ columns, rows [bands]uint64 }

func (x *edgeIndex) build(c *Chunk) {
	*x = edgeIndex{groups: make([]edgeGroup, (len(c.edges)+63)/64), origin: c.box.Min, scale: bands / c.box.Size().X}
	for i := range c.edges {
		group, bit := &x.groups[i/64], uint64(1)<<(i%64)
		left, right, bottom, top := x.bandsOf(physics.BoundsFromCorners(c.edges[i].From, c.edges[i].To))
		for column := left; column <= right; column++ {
			group.columns[column] |= bit
		}
		for row := bottom; row <= top; row++ {
			group.rows[row] |= bit
		}
	}
}

func (x *edgeIndex) bandsOf(box physics.Bounds) (left, right, bottom, top int) {
	band := func(offset float64) int {
		switch at := float64(offset * x.scale); {
		case at >= bands:
			return bands - 1
		case at > 0:
			return int(at)
		}
		return 0
	}
	return band(box.Min.X - x.origin.X), band(box.Max.X - x.origin.X), band(box.Min.Y - x.origin.Y), band(box.Max.Y - x.origin.Y)
}

// Hit is where a trace ends. Its Edge is nil if it met none.
type Hit struct {
	Edge *Edge
	// Share is how much of the way was free.
	Share float64
	// Depth is how far behind the edge the trace began.
	Depth float64
	// NearLadder says that there may be a ladder by the way.
	NearLadder bool
}

// Trace returns the first edge that a point runs into, from the front, as it moves by a vector. As in the engine, a point that is
// just behind an edge is still stopped by it. The vector should not be many chunks long.
func (s *Space) Trace(from, by physics.Vec2, oneWays bool) Hit {
	ray := ray{from: from, by: by, slop: s.Lengths.Slop, tiny: s.tiny(), oneWays: oneWays, hit: Hit{Share: 1}}
	ray.box = physics.Bounds{Min: from, Max: from.Add(by)}
	if by.X < 0 {
		ray.box.Min.X, ray.box.Max.X = ray.box.Max.X, ray.box.Min.X
	}
	if by.Y < 0 {
		ray.box.Min.Y, ray.box.Max.Y = ray.box.Max.Y, ray.box.Min.Y
	}
	ray.box = ray.box.Inflate(float64(oneWaySlops * ray.slop))
	if s.last != nil && s.last.box.ContainsBounds(ray.box) {
		ray.cross(s.last)
	} else {
		s.Chunks(ray.box, ray.cross)
	}
	ray.hit.NearLadder = ray.ladders
	s.Work += 1 + ray.tests/4
	return ray.hit
}

// oneWaySlops is how many times Lengths.Slop a point may be behind a one-way edge and still hit it. It is a little
// more than the engine allows, so that the caller can tell by Hit.Depth when the outcome is in doubt.
const oneWaySlops = 3

type ray struct {
	from, by   physics.Vec2
	box        physics.Bounds
	slop, tiny float64
	oneWays    bool
	ladders    bool
	hit        Hit
	tests      int
}

func (r *ray) cross(c *Chunk) {
	r.ladders = r.ladders || c.ladderTops
	left, right, bottom, top := c.index.bandsOf(r.box)
	for g := range c.index.groups {
		group := &c.index.groups[g]
		var inColumns, inRows uint64
		for _, mask := range group.columns[left : right+1] {
			inColumns |= mask
		}
		for _, mask := range group.rows[bottom : top+1] {
			inRows |= mask
		}
		for near := inColumns & inRows; near != 0; near &= near - 1 {
			r.test(&c.edges[64*g+bits.TrailingZeros64(near)])
		}
	}
}

func (r *ray) test(e *Edge) {
	r.tests++
	closing := -r.by.Dot(e.Normal)
	if closing <= 0 || e.OneWay && !r.oneWays {
		return
	}
	offset := r.from.Sub(e.From)
	gap, deepest := offset.Dot(e.Normal), r.slop
	if e.OneWay {
		deepest *= oneWaySlops
	}
	if gap >= closing || gap < -deepest {
		return
	}
	share := max(gap, 0) / closing
	along := offset.AddScaled(r.by, share).Dot(e.Normal.Perp())
	if along < -r.tiny || along > e.length+r.tiny {
		return
	}
	if share < r.hit.Share || share == r.hit.Share && e.Kind == Floor {
		r.hit = Hit{Edge: e, Share: share, Depth: max(-gap, 0)}
	}
}
