package roadmap

// The level's pieces as a point meets them, and finding those at a point.

import (
	"math"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/navigate/level"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// obstacle is all that is within radius of a convex core, which may be a point or a segment. It is solid, or else costly.
type obstacle struct {
	bounds physics.Bounds
	core   []physics.Vec2 // in the order of positive angles
	radius float64        // 0 if it is costly
	cost   float64        // 0 if it is solid
	side   physics.Vec2   // the solid side, if it is one-way
	stamp  uint64         // of the last line of sight that met it
}

func (o *obstacle) oneWay() bool { return o.side != physics.Vec2{} }

// edge returns the ends of the edge that starts at a vertex.
func (o *obstacle) edge(i int) (from, to physics.Vec2) {
	if i+1 == len(o.core) {
		return o.core[i], o.core[0]
	}
	return o.core[i], o.core[i+1]
}

// outward returns the normal of an edge of a core.
func outward(from, to physics.Vec2) physics.Vec2 {
	along := to.Sub(from).Unit()
	return physics.Vec2{X: along.Y, Y: -along.X}
}

// depth returns how far a point is inside o, which is negative outside, and the shortest way out.
func (o *obstacle) depth(p physics.Vec2) (depth float64, out physics.Vec2) {
	inside, nearest, least, on := len(o.core) > 2, o.core[0], p.DistanceSquared(o.core[0]), 0
	for i := range o.core {
		from, to := o.edge(i)
		along, offset := to.Sub(from), p.Sub(from)
		inside = inside && along.Cross(offset) >= 0
		if ahead := along.Dot(offset); ahead > 0 {
			q := from.AddScaled(along, min(ahead/along.LengthSquared(), 1))
			if d := p.DistanceSquared(q); d < least {
				nearest, least, on = q, d, i
			}
		}
	}
	distance := math.Sqrt(least)
	switch {
	case len(o.core) == 1 && least == 0:
		return o.radius, physics.Vec2{X: 1}
	case inside || least == 0:
		return o.radius + distance, outward(o.edge(on))
	}
	return o.radius - distance, p.Sub(nearest).Scale(1 / distance)
}

// geometry is the obstacles of a chunk, and which of them reach into each of its buckets.
type geometry struct {
	built     bool
	obstacles []obstacle
	vertices  []physics.Vec2
	starts    []int32 // by bucket, and one more: where its list starts. Empty if there are no obstacles
	lists     []int32
}

// gather finds a chunk's obstacles.
func (m *Map) gather(c *chunk) {
	m.Work++
	c.built, c.obstacles, c.vertices = true, c.obstacles[:0], c.vertices[:0]
	m.pieces = m.level.Pieces(c.box.Inflate(m.margin()), m.footprint.Filter, m.pieces[:0])
	c.obstacles, c.vertices = slices.Grow(c.obstacles, len(m.pieces)), slices.Grow(c.vertices, 4*len(m.pieces))
	for i := range m.pieces {
		if piece := &m.pieces[i]; !piece.Sensor || piece.Cost() > 1 {
			m.addObstacle(c, piece)
		}
	}
	m.fillBuckets(c)
}

// keepOutRadii is how far a walker's centre stays from an area that it must not touch, in radii. It may swing wide by a little.
const keepOutRadii = 1.1

func (m *Map) addObstacle(c *chunk, piece *level.Piece) {
	f := &m.footprint
	o := obstacle{radius: piece.Shape.Radius() + f.Radius, side: piece.Pose.Rotation.Apply(piece.Side)}
	half := f.Half
	if piece.Sensor {
		o, half = obstacle{cost: piece.Cost()}, physics.Vec2{}
	}
	if o.cost >= level.KeepOutCost {
		half = f.Half.AddScaled(physics.Vec2{X: 1, Y: 1}, keepOutRadii*f.Radius)
	}
	m.outline = m.outline[:0]
	for i := range piece.Shape.NumVertices() {
		vertex := piece.Pose.ToWorld(piece.Shape.Vertex(i)).Sub(f.Center)
		if piece.Sensor && piece.Shape.Radius() > 0 {
			m.outline = appendCircle(m.outline, vertex, piece.Shape.Radius())
		} else {
			m.outline = append(m.outline, vertex)
		}
	}
	if half != (physics.Vec2{}) {
		across := physics.Vec2{X: half.X, Y: -half.Y}
		for i, vertex := range m.outline {
			m.outline[i] = vertex.Add(half)
			m.outline = append(m.outline, vertex.Sub(half), vertex.Add(across), vertex.Sub(across))
		}
	}
	first := len(c.vertices)
	c.vertices = appendHull(c.vertices, m.outline)
	o.core = c.vertices[first:]
	if piece.Sensor && len(o.core) < 3 {
		return
	}
	o.bounds = physics.Bounds{Min: o.core[0], Max: o.core[0]}
	for _, vertex := range o.core {
		o.bounds = o.bounds.Union(physics.Bounds{Min: vertex, Max: vertex})
	}
	o.bounds = o.bounds.Inflate(o.radius)
	c.obstacles = append(c.obstacles, o)
}

// appendCircle appends the vertices of a polygon that lies within 0.5% of a circle.
func appendCircle(dst []physics.Vec2, center physics.Vec2, radius float64) []physics.Vec2 {
	const sides = 32
	turn, arm := physics.Turn(2*math.Pi/sides), physics.Vec2{X: radius}
	for range sides {
		dst = append(dst, center.Add(arm))
		arm = turn.Apply(arm)
	}
	return dst
}

// appendHull appends the convex hull of some points, which it reorders, by the monotone chain. It may have only one or two vertices.
func appendHull(dst, points []physics.Vec2) []physics.Vec2 {
	slices.SortFunc(points, comparePoints)
	points = slices.Compact(points)
	if len(points) == 1 {
		return append(dst, points[0])
	}
	for range 2 {
		first := len(dst)
		for _, p := range points {
			for n := len(dst); n >= first+2 && dst[n-1].Sub(dst[n-2]).Cross(p.Sub(dst[n-1])) <= 0; n-- {
				dst = dst[:n-1]
			}
			dst = append(dst, p)
		}
		dst = dst[:len(dst)-1]
		slices.Reverse(points)
	}
	return dst
}

func comparePoints(a, b physics.Vec2) int {
	switch {
	case a == b:
		return 0
	case a.X < b.X || a.X == b.X && a.Y < b.Y:
		return -1
	}
	return 1
}

func (m *Map) fillBuckets(c *chunk) {
	c.starts, c.lists = c.starts[:0], c.lists[:0]
	if len(c.obstacles) == 0 {
		return
	}
	// A counting sort: each start is first the end of its list, and moves down as that is filled.
	table.Extend(&c.starts, 1<<(2*m.shift)+1)
	for i := range c.obstacles {
		m.eachBucket(c, &c.obstacles[i], func(bucket int) { c.starts[bucket]++ })
	}
	for i := 1; i < len(c.starts); i++ {
		c.starts[i] += c.starts[i-1]
	}
	table.Extend(&c.lists, int(c.starts[len(c.starts)-1]))
	for i := range c.obstacles {
		m.eachBucket(c, &c.obstacles[i], func(bucket int) {
			c.starts[bucket]--
			c.lists[c.starts[bucket]] = int32(i)
		})
	}
}

// eachBucket visits the buckets of a chunk that an obstacle may reach into.
func (m *Map) eachBucket(c *chunk, o *obstacle, visit func(bucket int)) {
	box, across := o.bounds.Inflate(m.tolerance), 1<<m.shift
	if !box.Overlaps(c.box) {
		return
	}
	low, high := box.Min.Sub(c.box.Min).Scale(m.perBucket), box.Max.Sub(c.box.Min).Scale(m.perBucket)
	large := min(high.X-low.X, high.Y-low.Y) > 3 // its bounds may be mostly empty, as those of a slanting wall are
	for row := cellOf(low.Y, across); row <= cellOf(high.Y, across); row++ {
		for column := cellOf(low.X, across); column <= cellOf(high.X, across); column++ {
			if large {
				center := c.box.Min.AddScaled(physics.Vec2{X: float64(column) + 0.5, Y: float64(row) + 0.5}, 1/m.perBucket)
				if depth, _ := o.depth(center); depth*m.perBucket < -0.75 {
					continue
				}
			}
			visit(row*across + column)
		}
	}
}

// bucket returns the chunk of one of the map's buckets, and the indices of the obstacles there.
func (m *Map) bucket(column, row int) (*chunk, []int32) {
	c := m.chunkAt(column>>m.shift, row>>m.shift)
	if len(c.starts) == 0 {
		return c, nil
	}
	mask := 1<<m.shift - 1
	at := (row&mask)<<m.shift + column&mask
	return c, c.lists[c.starts[at]:c.starts[at+1]]
}

func (m *Map) bucketOf(p physics.Vec2) (*chunk, []int32) {
	at := p.Sub(m.origin).Scale(m.perBucket)
	return m.bucket(cellOf(at.X, m.columns<<m.shift), cellOf(at.Y, m.rows<<m.shift))
}

// deepest returns how far a point is inside the solid obstacle that it is deepest in, and the way out. The depth is 0 if it is in
// none. One-way obstacles do not count, as a walker may be on its way through one.
func (m *Map) deepest(p physics.Vec2) (most float64, way physics.Vec2) {
	c, list := m.bucketOf(p)
	for _, i := range list {
		if o := &c.obstacles[i]; o.cost == 0 && o.bounds.Contains(p) && !o.oneWay() {
			if depth, out := o.depth(p); depth > max(most, m.tolerance/2) {
				most, way = depth, out
			}
		}
	}
	return most, way
}

// vacant reports whether a point is outside every solid obstacle.
func (m *Map) vacant(p physics.Vec2) bool {
	depth, _ := m.deepest(p)
	return depth == 0
}

// costAt returns the factor on distances at a point.
func (m *Map) costAt(p physics.Vec2) float64 {
	c, list := m.bucketOf(p)
	cost := 1.0
	for _, i := range list {
		if o := &c.obstacles[i]; o.cost > cost && o.bounds.Contains(p) {
			if depth, _ := o.depth(p); depth >= 0 {
				cost = o.cost
			}
		}
	}
	return cost
}

// Stand returns the place where a walker stands to be at a point: the point itself or, if that is too near
// a wall, one beside it. It reports false for a point inside a wall, or in a gap that is too narrow.
func (m *Map) Stand(p physics.Vec2) (place physics.Vec2, ok bool) {
	const mostPushes = 16
	f := &m.footprint
	place = p
	for push := range mostPushes {
		depth, out := m.deepest(place)
		if depth == 0 {
			return place, push == 0 || place.Distance(p) <= 2*f.Size()
		}
		extent := f.Radius + f.Half.Dot(physics.Vec2{X: math.Abs(out.X), Y: math.Abs(out.Y)})
		if depth > extent+m.tolerance {
			break
		}
		// In a sharp corner each push undoes most of the last, so later ones go farther.
		place = place.AddScaled(out, depth*float64(4+min(max(push-1, 0), 3))/4)
	}
	return p, false
}
