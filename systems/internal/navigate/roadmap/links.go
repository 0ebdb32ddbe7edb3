package roadmap

// Which nodes can see each other.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/table"
)

type node struct {
	links  []link
	linked bool // links is up to date
	// These are the versions of the map in which the node was added or removed, and in which its links were last dropped.
	placedIn, unlinkedIn uint64
}

// link is a free leg from a node to another.
type link struct {
	to   int32
	cost float32
	open ways
}

// slabLinks is how many links are allocated at a time.
const slabLinks = 2048

func (m *Map) addNode(s site) int32 {
	if last := len(m.free) - 1; last >= 0 {
		id := m.free[last]
		m.free, m.sites[id] = m.free[:last], s
		m.nodes[id] = node{links: m.nodes[id].links, placedIn: m.version}
		return id
	}
	m.nodes, m.sites = append(m.nodes, node{placedIn: m.version}), append(m.sites, s)
	return int32(len(m.nodes) - 1)
}

// chunksNear returns the chunks, with their nodes, that a point can reach, and the square of how far it reaches. The list is good until
// the next call. From outside the map that is any distance, to the chunks along the sides that face the point.
func (m *Map) chunksNear(p physics.Vec2) (near []*chunk, reachSquared float64) {
	m.near = m.near[:0]
	if box := m.bounds(); !box.Contains(p) {
		column, row := m.chunkOf(p)
		if p.X < box.Min.X || p.X > box.Max.X {
			for i := range m.rows {
				m.near = append(m.near, m.withNodes(column, i))
			}
		}
		if p.Y < box.Min.Y || p.Y > box.Max.Y {
			for i := range m.columns {
				m.near = append(m.near, m.withNodes(i, row))
			}
		}
		return m.near, maxSquared
	}
	arm := physics.Vec2{X: m.reach, Y: m.reach}
	firstColumn, firstRow := m.chunkOf(p.Sub(arm))
	lastColumn, lastRow := m.chunkOf(p.Add(arm))
	reachSquared = float64(m.reach * m.reach)
	for row := firstRow; row <= lastRow; row++ {
		for column := firstColumn; column <= lastColumn; column++ {
			box := physics.Bounds{Min: m.corner(column, row), Max: m.corner(column+1, row+1)}
			if p.DistanceSquared(clamp(p, box)) <= reachSquared {
				m.near = append(m.near, m.withNodes(column, row))
			}
		}
	}
	return m.near, reachSquared
}

// maxSquared is beyond the square of any distance.
const maxSquared = 1e300

// withNodes returns a chunk with its nodes.
func (m *Map) withNodes(column, row int) *chunk {
	c := m.chunkAt(column, row)
	if !c.hasNodes {
		m.placeNodes(c)
	}
	return c
}

// eachNear visits the nodes that a site may have a link to, unless something is in the way.
func (m *Map) eachNear(own site, visit func(id int32, at physics.Vec2)) {
	near, reachSquared := m.chunksNear(own.at)
	// The polygons of two corners overlap before their arcs do, and a point between polygon and arc is on no tangent.
	nearby := float64(m.footprint.Size() * m.footprint.Size() / 2)
	for _, c := range near {
		if !own.mayAdmit(c.box) && own.at.DistanceSquared(clamp(own.at, c.box)) >= nearby {
			continue
		}
		for i := range c.sites {
			other := &c.sites[i]
			offset := other.at.Sub(own.at)
			squared := offset.LengthSquared()
			// Few sites pass, so one branch is far quicker than a branch for each test.
			admitted := table.Bit(own.admits(offset, squared)) & table.Bit(other.admits(offset, squared)) & table.Bit(squared <= reachSquared)
			if admitted|table.Bit(squared < nearby) != 0 {
				visit(c.ids[i], other.at)
			}
		}
	}
}

// linkTo returns the link to a node, which is closed if there is none.
func linkTo(links []link, id int32) link {
	for _, l := range links {
		if l.to == id {
			return l
		}
	}
	return link{}
}

// linkBetween returns the link from one node to another that is near it. That is the same as the link back, but for its direction.
func (m *Map) linkBetween(from, to int32) link {
	a, b := m.sites[from].at, m.sites[to].at
	if other := &m.nodes[to]; other.linked {
		back := linkTo(other.links, from)
		return link{to, back.cost, back.open.reversed()}
	}
	var cost float64
	var open ways
	if comparePoints(a, b) <= 0 {
		cost, open = m.sight(a, b, forward|backward)
	} else {
		cost, open = m.sight(b, a, forward|backward)
		open = open.reversed()
	}
	// A link costs a little more than its length after rounding, so that the keys of a search rise along it.
	const roundingUp = 1 + 2e-7
	return link{to, float32(float64(cost*roundingUp) + float64(m.tolerance/16)), open}
}

// linksOf returns a node's links, in an order that depends on no id.
func (m *Map) linksOf(id int32) []link {
	if n := &m.nodes[id]; n.linked {
		return n.links
	}
	m.Work++
	m.found = m.found[:0]
	m.eachNear(m.sites[id], func(other int32, _ physics.Vec2) {
		if other == id {
			return
		}
		if l := m.linkBetween(id, other); l.open != 0 {
			m.found = append(m.found, l)
		}
	})
	n, count := &m.nodes[id], len(m.found)
	if cap(n.links) < count {
		if len(m.slab) < count {
			m.slab = make([]link, max(count, slabLinks))
		}
		n.links, m.slab = m.slab[:0:count], m.slab[count:]
	}
	n.links, n.linked = append(n.links[:0], m.found...), true
	return n.links
}
