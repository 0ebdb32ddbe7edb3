// Package roadmap finds shortest paths in the plane for one size of walker. The level's pieces are grown by the walker's
// footprint, so that the walker is a point. A visibility graph then joins nodes round the grown corners. Its links have a
// limited reach, which keeps every repair local, and a lattice of further nodes relays the straight legs that are longer.
//
// All of it is a cache that is built where a search first needs it. No result depends on the order in which that happened.
package roadmap

// The chunks of a map, and dropping what a change has made stale.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/navigate/level"
)

// Footprint is the box with rounded corners that stands for a walker, and what that collides with.
type Footprint struct {
	Center, Half physics.Vec2 // of the box, from the walker's Position
	Radius       float64      // added all round; more than 0
	collider.Filter
}

// Size returns the distance from the footprint's centre to its farthest point.
func (f *Footprint) Size() float64 { return f.Half.Length() + f.Radius }

const (
	// spacingSizes is the spacing of the lattice, in sizes of the footprint.
	spacingSizes = 8
	// mostAcross limits the lattice of a level that is very large beside its walker.
	mostAcross = 256
	// reachSpacings gives a lattice node links at most 18.5° apart, so that a relayed leg is at most 1.3% too long.
	reachSpacings = 3.2
	chunkSpacings = 2
	// The map's edge moves in steps of this many chunks, so that few changes to the level move it.
	edgeChunks = 2
	// toleranceShare is the share of the footprint's radius by which a path may cut into an obstacle, so that an exact fit passes.
	toleranceShare = 0.002
)

// layout is how a map divides the plane.
type layout struct {
	spacing, side float64      // of the lattice, and of a chunk
	origin        physics.Vec2 // of the first chunk
	columns, rows int
	shift         uint // a chunk is 1<<shift buckets across
}

// Map is the graph for one footprint. Call Sync after the level changes and before any other use.
type Map struct {
	level     *level.Level
	footprint Footprint
	layout
	reach, tolerance float64
	perBucket        float64 // 1 over the side of a bucket
	version          uint64  // rises with each change to the level
	laidOutIn        uint64  // the version in which all was last dropped

	chunks []*chunk // nil until needed
	dirty  []*chunk // those whose nodes Sync must place again
	nodes  []node
	sites  []site // by node
	free   []int32
	slab   []link // room for the links of more nodes
	stamp  uint64 // of the present line of sight
	// Work counts the chunks and the nodes that were worked out, for tests.
	Work int

	scratch
}

// scratch is kept so that repeated calls allocate nothing.
type scratch struct {
	pieces     []level.Piece
	outline    []physics.Vec2
	placed     []site
	kept       []int32
	near       []*chunk
	found      []link
	crossings  []crossing
	candidates heap
}

// chunk is a square of the map.
type chunk struct {
	box physics.Bounds
	geometry
	ids               []int32 // its nodes
	sites             []site  // a copy of theirs, to be scanned quickly
	hasNodes, isDirty bool
}

// New returns an empty map.
func New(l *level.Level, footprint Footprint) *Map {
	return &Map{level: l, footprint: footprint, tolerance: footprint.Radius * toleranceShare}
}

// Reach returns the length of the longest link.
func (m *Map) Reach() float64 { return m.reach }

// margin is how far from a piece its nodes may be.
func (m *Map) margin() float64 { return float64(1.5*m.footprint.Size()) + m.footprint.Center.Length() }

func (m *Map) chooseLayout() layout {
	size := m.footprint.Size()
	bounds := m.level.Bounds().Inflate(m.margin())
	l := layout{spacing: spacingSizes * size}
	for extent := bounds.Size(); l.spacing*mostAcross < max(extent.X, extent.Y); {
		l.spacing *= 2
	}
	l.side = float64(chunkSpacings * l.spacing)
	const bucketSizes, mostShift = 4, 5
	for l.shift < mostShift && l.side > float64(bucketSizes*size)*float64(int(1)<<l.shift) {
		l.shift++
	}
	// The outermost chunks are empty, so that a path can go round everything.
	step := edgeChunks * l.side
	bounds = bounds.Inflate(l.side)
	low := physics.Vec2{X: math.Floor(bounds.Min.X / step), Y: math.Floor(bounds.Min.Y / step)}
	l.origin = low.Scale(step)
	l.columns, l.rows = edgeChunks*int(math.Ceil(bounds.Max.X/step)-low.X), edgeChunks*int(math.Ceil(bounds.Max.Y/step)-low.Y)
	return l
}

// Sync repairs the map after changes to the level.
func (m *Map) Sync() {
	if l := m.chooseLayout(); l != m.layout {
		*m = Map{level: m.level, footprint: m.footprint, layout: l, tolerance: m.tolerance, version: m.version + 1, Work: m.Work}
		m.laidOutIn = m.version
		m.reach, m.perBucket = float64(reachSpacings*l.spacing), float64(int(1)<<l.shift)/l.side
		m.chunks = make([]*chunk, l.columns*l.rows)
	}
	for _, c := range m.dirty {
		c.isDirty = false
		m.placeNodes(c)
	}
	m.dirty = m.dirty[:0]
}

// Invalidate says that the level has changed inside a box.
func (m *Map) Invalidate(region physics.Bounds) {
	grown := region.Inflate(m.margin())
	placing := grown.Inflate(float64(probeSpacings * m.spacing))
	m.version++
	m.eachMade(placing, func(c *chunk) {
		c.built = c.built && !c.box.Overlaps(grown)
		if c.hasNodes && !c.isDirty {
			c.isDirty = true
			m.dirty = append(m.dirty, c)
		}
	})
	m.unlink(grown)
}

// unlink drops the links of each node that can reach a box.
func (m *Map) unlink(box physics.Bounds) {
	reach := float64(m.reach * 1.001) // to spare, for rounding
	m.eachMade(box.Inflate(reach), func(c *chunk) {
		for i, id := range c.ids {
			if at := c.sites[i].at; at.DistanceSquared(clamp(at, box)) <= reach*reach {
				m.nodes[id].linked, m.nodes[id].unlinkedIn = false, m.version
			}
		}
	})
}

func clamp(p physics.Vec2, box physics.Bounds) physics.Vec2 {
	return physics.Vec2{X: max(box.Min.X, min(p.X, box.Max.X)), Y: max(box.Min.Y, min(p.Y, box.Max.Y))}
}

// cellOf returns the cell that holds x, of a row of cells that are 1 wide, or else the nearest.
func cellOf(x float64, count int) int { return int(max(0, min(x, float64(count-1)))) }

// chunkOf returns the column and row of the chunk that is nearest to a point.
func (m *Map) chunkOf(p physics.Vec2) (column, row int) {
	return cellOf((p.X-m.origin.X)/m.side, m.columns), cellOf((p.Y-m.origin.Y)/m.side, m.rows)
}

// eachMade visits the chunks in a box that have been needed so far.
func (m *Map) eachMade(box physics.Bounds, visit func(*chunk)) {
	if m.chunks == nil {
		return
	}
	firstColumn, firstRow := m.chunkOf(box.Min)
	lastColumn, lastRow := m.chunkOf(box.Max)
	for row := firstRow; row <= lastRow; row++ {
		for _, c := range m.chunks[row*m.columns+firstColumn : row*m.columns+lastColumn+1] {
			if c != nil {
				visit(c)
			}
		}
	}
}

// chunkAt returns a chunk with its obstacles.
func (m *Map) chunkAt(column, row int) *chunk {
	if c := m.chunks[row*m.columns+column]; c != nil && c.built {
		return c
	}
	return m.build(column, row)
}

func (m *Map) build(column, row int) *chunk {
	slot := &m.chunks[row*m.columns+column]
	if *slot == nil {
		*slot = &chunk{box: physics.Bounds{Min: m.corner(column, row), Max: m.corner(column+1, row+1)}}
	}
	m.gather(*slot)
	return *slot
}

func (m *Map) corner(column, row int) physics.Vec2 {
	return m.origin.AddScaled(physics.Vec2{X: float64(column), Y: float64(row)}, m.side)
}

func (m *Map) bounds() physics.Bounds {
	return physics.Bounds{Min: m.origin, Max: m.corner(m.columns, m.rows)}
}
