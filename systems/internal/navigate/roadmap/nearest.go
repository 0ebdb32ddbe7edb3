package roadmap

// The nearest place that can be reached, when a goal cannot be.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
)

// flood is the part of a search that only the mode Outward uses.
type flood struct {
	// The search ends once it has settled all the nodes within ring of its aim, as nothing nearer is then left to find.
	ring    float64
	missing int
	enough  int // how many it had settled by then; otherwise 0

	nearest    physics.Vec2
	hasNearest bool
}

// ringSpacings is how much farther than the nearest node another may be, and still lead to the nearest place.
const ringSpacings = 1.5

func (s *Search) beginOutward() {
	m, aim := s.on, s.query.Aim
	near, _ := m.chunksNear(aim)
	least := math.Inf(1)
	for _, c := range near {
		for i := range c.sites {
			least = min(least, c.sites[i].at.Distance(aim))
		}
	}
	ring := least + float64(ringSpacings*m.spacing)
	if ring > m.reach || !m.bounds().Contains(aim) {
		return
	}
	s.ring = ring
	for _, c := range near {
		for i := range c.sites {
			if c.sites[i].at.Distance(aim) < ring {
				s.missing++
			}
		}
	}
}

func (s *Search) noteOutward(id int32) {
	if s.missing > 0 && s.on.sites[id].at.Distance(s.query.Aim) < s.ring {
		s.missing--
		if s.missing == 0 {
			s.enough = len(s.settled)
		}
	}
}

// Nearest returns the place nearest to the aim that can be reached from the root. It finishes the search, whose mode must be Outward.
func (s *Search) Nearest() physics.Vec2 {
	if s.hasNearest {
		return s.nearest
	}
	s.has(math.MaxInt - 1)
	m, aim, best := s.on, s.query.Aim, s.query.Root
	if !m.vacant(best) {
		return best
	}
	least := best.DistanceSquared(aim)
	for _, item := range s.found() {
		least = min(least, m.sites[item.id].at.DistanceSquared(aim))
	}
	ring := math.Sqrt(least) + float64(ringSpacings*m.spacing)
	m.candidates = m.candidates[:0]
	for _, item := range s.found() {
		if squared := m.sites[item.id].at.DistanceSquared(aim); squared <= ring*ring {
			m.candidates.push(queued{key: squared, id: item.id})
		}
	}
	const mostStarts = 24
	best = m.approach(best, aim)
	for range min(len(m.candidates), mostStarts) {
		if place := m.approach(m.sites[m.candidates.pop().id].at, aim); place.DistanceSquared(aim) < best.DistanceSquared(aim) {
			best = place
		}
	}
	s.nearest, s.hasNearest = best, true
	return best
}

// approach returns where a walker comes to rest that heads from a place to an aim, and slides along what it meets.
func (m *Map) approach(place, aim physics.Vec2) physics.Vec2 {
	const mostSteps = 48
	step := m.spacing
	for range mostSteps {
		next, ok := m.Stand(place.Lerp(aim, min(step/place.Distance(aim), 1)))
		if ok && next.Distance(aim) < place.Distance(aim)-m.tolerance && !math.IsInf(m.Cost(place, next), 1) {
			place = next
			continue
		}
		step /= 2
		if step < m.footprint.Radius/16 {
			break
		}
	}
	return place
}
