package roadmap

// Which nodes can see each other.

import (
	"github.com/tendon2d/tendon/physics"
)

type node struct {
	links  []link
	linked bool // links is up to date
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
		m.free, m.sites[id], m.nodes[id].linked = m.free[:last], s, false
		return id
	}
	m.nodes, m.sites = append(m.nodes, node{}), append(m.sites, s)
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
		for i := range c.sites {
			other := &c.sites[i]
			offset := other.at.Sub(own.at)
			squared := offset.LengthSquared()
			if own.admits(offset, squared) && other.admits(offset, squared) && squared <= reachSquared || squared < nearby {
				visit(c.ids[i], other.at)
			}
		}
	}
}

// linksOf returns a node's links, in an order that depends on no id.
func (m *Map) linksOf(id int32) []link {
	if n := &m.nodes[id]; n.linked {
		return n.links
	}
	m.Work++
	own := m.sites[id]
	m.found = m.found[:0]
	m.eachNear(own, func(other int32, at physics.Vec2) {
		if other == id {
			return
		}
		if cost, open := m.sight(own.at, at, forward|backward); open != 0 {
			m.found = append(m.found, link{other, float32(cost), open})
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
