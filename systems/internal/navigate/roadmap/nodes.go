package roadmap

// Where the nodes of a chunk are.

import (
	"math"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/navigate/level"
)

const (
	// cornerStep is the widest turn at one node. A path round a corner is then at most 2.3% longer than the arc.
	cornerStep = math.Pi / 6
	// bulgeShare is how far a node may stand off a large round obstacle, as a share of the footprint's size.
	bulgeShare = 0.036
	// mostSteps limits the nodes of one corner.
	mostSteps = 256
	// turnSlack widens the directions in which a corner's node has links, for a path that winds between two near corners.
	turnSlack = math.Pi / 60
	// borderShare is how far outside a costly area its nodes are, as a share of the footprint's radius, as a walker strays a little.
	borderShare = 0.04
	// probeSpacings is how far from a node anything can decide whether it is placed.
	probeSpacings = 1.5
)

// site is where a node is, and the directions in which it has links. A shortest path only grazes a corner.
type site struct {
	at     physics.Vec2
	normal physics.Vec2 // out of its corner, over the sine of the widest angle between a link and the tangent; otherwise zero
}

// admits reports whether a link may lead along an offset whose squared length is given.
func (s *site) admits(offset physics.Vec2, squared float64) bool {
	across := s.normal.Dot(offset)
	return across*across <= squared
}

// mayAdmit reports whether a link may lead to some point of a box. It cannot if all the corners are in one of the two cones that it never enters.
func (s *site) mayAdmit(box physics.Bounds) bool {
	low, high := box.Min.Sub(s.at), box.Max.Sub(s.at)
	outside := s.normal.Dot(low) > 0
	for _, corner := range [...]physics.Vec2{low, high, {X: low.X, Y: high.Y}, {X: high.X, Y: low.Y}} {
		if s.normal.Dot(corner) > 0 != outside || s.admits(corner, corner.LengthSquared()*1.001) { // to spare, for rounding
			return true
		}
	}
	return false
}

// tie returns a number that depends on the site alone, to decide between routes of equal cost.
func (s *site) tie() uint32 {
	var h level.Hasher
	h.Numbers(s.at.X+s.normal.X, s.at.Y+s.normal.Y)
	return uint32(h)
}

// placeNodes finds a chunk's nodes. Those that it had before keep their ids and their links.
func (m *Map) placeNodes(c *chunk) {
	if !c.built {
		m.gather(c)
	}
	m.placed = m.placed[:0]
	for i := range chunkSpacings * chunkSpacings {
		cell := physics.Vec2{X: float64(i%chunkSpacings) + 0.5, Y: float64(i/chunkSpacings) + 0.5}
		m.offer(c, site{at: c.box.Min.AddScaled(cell, m.spacing)})
	}
	for i := range c.obstacles {
		o := &c.obstacles[i]
		for vertex := range o.core {
			if o.cost != 0 {
				m.placeOnBorder(c, o, vertex)
			} else {
				m.placeRoundCorner(c, o, vertex)
				m.placeAlongWall(c, o, vertex)
			}
		}
	}

	m.kept = m.kept[:0]
	for _, s := range m.placed {
		if old := slices.Index(c.sites, s); old >= 0 {
			m.kept = append(m.kept, c.ids[old])
			continue
		}
		m.kept = append(m.kept, m.addNode(s))
		if c.hasNodes {
			m.unlink(physics.Bounds{Min: s.at, Max: s.at})
		}
	}
	for i, id := range c.ids {
		if !slices.Contains(m.kept, id) {
			m.free, m.nodes[id].placedIn = append(m.free, id), m.version
			m.unlink(physics.Bounds{Min: c.sites[i].at, Max: c.sites[i].at})
		}
	}
	c.ids, c.sites, c.hasNodes = append(c.ids[:0], m.kept...), append(c.sites[:0], m.placed...), true
}

// owns reports whether a point is in this chunk and in no other.
func (c *chunk) owns(p physics.Vec2) bool {
	return p.X >= c.box.Min.X && p.X < c.box.Max.X && p.Y >= c.box.Min.Y && p.Y < c.box.Max.Y
}

func (m *Map) offer(c *chunk, s site) {
	if c.owns(s.at) && m.vacant(s.at) && !slices.Contains(m.placed, s) {
		m.placed = append(m.placed, s)
	}
}

// placeRoundCorner places the vertices of a polygon that encloses the arc at one vertex of a core.
func (m *Map) placeRoundCorner(c *chunk, o *obstacle, vertex int) {
	center, bulge := o.core[vertex], float64(bulgeShare*m.footprint.Size())
	if !c.box.Inflate(o.radius + bulge).Contains(center) {
		return
	}
	first, last, angle := physics.Vec2{X: 1}, physics.Vec2{X: 1}, 2*math.Pi
	if count := len(o.core); count > 1 {
		first, last = outward(o.edge((vertex+count-1)%count)), outward(o.edge(vertex))
		angle = math.Abs(first.AngleTo(last))
	}
	widest := min(cornerStep, 2*math.Sqrt(2*bulge/(o.radius+bulge)), m.spacing/o.radius)
	steps := int(max(1, min(math.Ceil(angle/widest-1e-6), mostSteps)))
	half := angle / float64(2*steps)
	turn, normal := physics.Turn(2*half), first.Rotate(half)
	distance, sine := o.radius/normal.Dot(first), physics.Vec2{X: 1}.Rotate(half+turnSlack).Y
	for step := range steps {
		at := center.AddScaled(normal, distance)
		if c.owns(at) && (step > 0 || !m.wallGoesOn(o, at, first)) && (step < steps-1 || !m.wallGoesOn(o, at, last)) {
			m.offer(c, site{at, normal.Scale(1 / sine)})
		}
		normal = turn.Apply(normal)
	}
}

// wallGoesOn reports whether another obstacle's surface is at a point and faces the same way, as the next tile of a wall does.
func (m *Map) wallGoesOn(own *obstacle, at, normal physics.Vec2) bool {
	c, list := m.bucketOf(at)
	for _, i := range list {
		if o := &c.obstacles[i]; o != own && o.cost == 0 && o.side == own.side {
			if depth, out := o.depth(at); math.Abs(depth) < m.tolerance/64 && out.Dot(normal) > 0.9999 {
				return true
			}
		}
	}
	return false
}

// placeAlongWall places nodes along one edge of an obstacle, where that is the wall of a long passage which the lattice may miss.
func (m *Map) placeAlongWall(c *chunk, o *obstacle, edge int) {
	from, to := o.edge(edge)
	if from == to {
		return
	}
	normal := outward(from, to)
	from, to = from.AddScaled(normal, o.radius), to.AddScaled(normal, o.radius)
	m.eachCrossing(c, from, to, m.spacing, func(at physics.Vec2) {
		if !m.vacant(at) {
			return
		}
		inside, along := at.AddScaled(normal, -m.footprint.Radius/2), normal.Perp().Scale(m.spacing/2)
		if m.vacant(inside.Add(along)) || m.vacant(inside.Sub(along)) {
			return // a corner is near
		}
		across := at.AddScaled(normal, (probeSpacings-0.05)*m.spacing)
		if _, open := m.sight(at, across, forward|backward); open != forward|backward || !m.vacant(across) {
			m.offer(c, site{at: at})
		}
	})
}

// eachCrossing visits the points in a chunk where a segment crosses the lines of a grid, those that are most nearly square to it.
func (m *Map) eachCrossing(c *chunk, from, to physics.Vec2, spacing float64, visit func(physics.Vec2)) {
	axis, along := physics.Vec2{X: 1}, to.Sub(from)
	if math.Abs(along.Y) > math.Abs(along.X) {
		axis = physics.Vec2{Y: 1}
	}
	start := from.Sub(c.box.Min).Dot(axis)
	for line := spacing / 2; line < m.side; line += spacing {
		if share := (line - start) / along.Dot(axis); share >= 0 && share <= 1 && c.owns(from.AddScaled(along, share)) {
			visit(from.AddScaled(along, share))
		}
	}
}

// placeOnBorder places nodes just outside one edge of a costly area, where a path may bend as light does.
func (m *Map) placeOnBorder(c *chunk, o *obstacle, edge int) {
	from, to := o.edge(edge)
	gap := float64(borderShare * m.footprint.Radius)
	normal, along := outward(from, to), to.Sub(from).Unit().Scale(gap)
	from, to = from.AddScaled(normal, gap), to.AddScaled(normal, gap)
	place := func(at physics.Vec2) bool {
		if m.costAt(at) >= o.cost {
			return false
		}
		if !slices.ContainsFunc(m.placed, func(s site) bool { return s.at.DistanceSquared(at) < 5*gap*gap }) {
			m.offer(c, site{at: at})
		}
		return true
	}
	// A node just past the end is off the corner. If another area is there, the corner is a hollow one.
	if c.box.Inflate(2*gap).Contains(to) && !place(to.Add(along)) {
		place(to.Sub(along))
	}
	if from.Distance(to) > m.spacing/2 {
		m.eachCrossing(c, from, to, m.spacing/4, func(at physics.Vec2) { place(at) })
	}
}
