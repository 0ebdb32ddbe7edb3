package collider

// Which colliders a body carries: one of its own, which has its serial, and any number of parts.

import (
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// IsPart reports whether a collider is carried by the body of another object.
func (s *Store) IsPart(id ID) bool {
	return s.Body[id] != body.World && s.bodies.Identity[s.Body[id]].Serial != s.Identity[id].Serial
}

// Own returns the collider of a body that is no part, or 0.
func (s *Store) Own(of body.ID) ID {
	if id := s.First(of); !s.IsPart(id) {
		return id
	}
	return 0
}

// FirstPart returns the first part of a body, or 0. [Store.Next] gives the others.
func (s *Store) FirstPart(of body.ID) ID {
	if own := s.Own(of); own != 0 {
		return s.next[own]
	}
	return s.First(of)
}

// Attach gives a collider to a body, or with [body.World] to none. The caller then calls Define.
func (s *Store) Attach(id ID, to body.ID) {
	if from := s.Body[id]; from == to {
		return
	} else if from != body.World {
		link := &s.first[from]
		for *link != id {
			link = &s.next[*link]
		}
		*link = s.next[id]
		if s.Joined(from) && s.first[from] == 0 {
			s.joined[from] = false
		}
	}
	s.Body[id], s.next[id] = to, 0
	if to == body.World {
		return
	}
	table.Extend(&s.first, s.bodies.Rows())
	link, part := &s.first[to], s.IsPart(id)
	for part && *link != 0 && (s.Identity[*link].Serial < s.Identity[id].Serial || !s.IsPart(*link)) {
		link = &s.next[*link]
	}
	s.next[id] = *link
	*link = id
}

// Joined reports whether a body had several solid colliders when Join last counted them. They then make one surface.
func (s *Store) Joined(of body.ID) bool { return int(of) < len(s.joined) && s.joined[of] }

// Join brings Joined up to date, and reports whether it changed. The caller must then Define the body's colliders again.
func (s *Store) Join(of body.ID) (changed bool) {
	solid := 0
	for id := range s.OfBody(of) {
		solid += int(table.Bit(!s.Of(id).Sensor))
	}
	if s.Joined(of) == (solid > 1) {
		return false
	}
	table.Extend(&s.joined, s.bodies.Rows())
	s.joined[of] = solid > 1
	return true
}

// WithParts widens the geometry that a body has from its own collider to that of all which it carries.
// A sensor is never pushed, so it does not make the body thinner.
func (s *Store) WithParts(of body.ID, g body.Geometry, turns bool) body.Geometry {
	round := g.TurnRadius == 0
	for id := s.FirstPart(of); id != 0; id = s.next[id] {
		def := s.Of(id)
		size := def.Measure(s.Placement(id).ToLocal(g.Pivot))
		g.Radius = max(g.Radius, size.Radius)
		round = round && size.Round && !def.Shifted
		if !def.Sensor {
			g.Thickness = min(g.Thickness, size.Thickness)
		}
	}
	if turns && !round {
		g.TurnRadius = g.Radius
	}
	return g
}
