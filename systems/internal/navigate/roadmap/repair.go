package roadmap

// Bringing a search up to date after the level has changed, without making it again.
//
// A node's cost, the next node of its route and its place in the order depend on the level alone: keys rise along every link, and ties
// go by the sites. So the result is that of a new search, while links are followed again only where a route may have changed.

import "github.com/tendon2d/tendon/systems/internal/table"

// repair keeps the routes that still hold, and settles the nodes again as far as before.
func (s *Search) repair() {
	table.Extend(&s.labels, len(s.on.nodes))
	s.former, s.settled = s.settled, s.former[:0]
	s.lost = s.lost[:0]
	for _, item := range s.former { // a node comes after the next of its route
		s.labels[item.id].order = kept
		if s.on.nodes[item.id].unlinkedIn > s.version {
			s.labels[item.id].order = keptUnfollowed
		}
		s.checkRoute(item.id)
	}
	waiting := s.queue
	s.queue = s.queue[:0]
	for _, item := range waiting {
		if s.labels[item.id].order == unsettled && s.checkRoute(item.id) {
			s.queue.push(item)
		}
	}
	for _, id := range s.lost {
		for _, l := range s.on.linksOf(id) {
			if int(l.to) < len(s.labels) && s.labels[l.to].order == kept {
				s.labels[l.to].order = keptUnfollowed
			}
		}
	}
	s.version = s.on.version
	s.begin()
	for _, item := range s.former {
		for len(s.queue) > 0 && s.queue[0].before(item) {
			s.settleLeast()
		}
		switch s.labels[item.id].order {
		case kept:
			s.record(item)
		case keptUnfollowed:
			s.settle(item)
		}
	}
}

// checkRoute reports whether a node's route still holds. If not, it forgets that.
func (s *Search) checkRoute(id int32) bool {
	removed := s.on.nodes[id].placedIn > s.version
	if !removed && s.firstLegHolds(id) {
		return true
	}
	s.labels[id] = label{}
	if !removed {
		s.lost = append(s.lost, id)
	}
	return false
}

// firstLegHolds reports whether the next node of a route still has its own, and is as far away as it was.
func (s *Search) firstLegHolds(id int32) bool {
	m, own := s.on, s.labels[id]
	if own.next == atRoot {
		cost, open := m.sight(s.query.Root, m.sites[id].at, s.way())
		return open != 0 && cost == own.cost && m.vacant(s.query.Root)
	}
	next := s.labels[own.next]
	if next.order != keptUnfollowed {
		return next.order == kept
	}
	l := linkTo(m.linksOf(own.next), id)
	return l.open&s.way() != 0 && next.cost+float64(l.cost) == own.cost
}
