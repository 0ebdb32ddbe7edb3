package engine

// Listing every contact in order of key, for a snapshot.

import (
	"cmp"
	"slices"

	"github.com/tendon2d/tendon/systems/internal/solver"
)

// rankedContact is a contact with the places of its bodies.
type rankedContact struct {
	a, b    int32
	contact *contact
}

// listContacts lists every contact in order of key. The bodies must be ranked.
func (s *Snapshot) listContacts(w *World) []*contact {
	s.gatherContacts(w)
	s.starts = resized(s.starts, len(s.order)+1)
	clear(s.starts)
	for _, c := range s.gathered {
		s.starts[c.a]++
	}
	for place := range s.order {
		s.starts[place+1] += s.starts[place]
	}
	s.sorted = resized(s.sorted, len(s.gathered))
	for _, c := range slices.Backward(s.gathered) {
		s.starts[c.a]--
		s.sorted[s.starts[c.a]] = c
	}
	s.listed = s.listed[:0]
	for place := range s.order {
		same := s.sorted[s.starts[place]:s.starts[place+1]]
		slices.SortFunc(same, func(x, y rankedContact) int {
			if x.b != y.b {
				return int(x.b - y.b)
			}
			return cmp.Compare(x.contact.key.Parts, y.contact.key.Parts)
		})
		for _, c := range same {
			s.listed = append(s.listed, c.contact)
		}
	}
	return s.listed
}

// gatherContacts fills s.gathered. Unless some sleep, that needs no look at a link or a resident.
func (s *Snapshot) gatherContacts(w *World) {
	s.gathered = s.gathered[:0]
	add := func(a, b int32, c *contact) {
		s.gathered = append(s.gathered, rankedContact{s.places[a], s.places[b], c})
	}
	if w.contactPool.InUse() != len(w.active)+len(w.fresh)+len(w.idling)+w.solver.AllResidents() {
		for _, item := range s.order {
			for c := range item.body.contacts {
				if c.a == item.body {
					add(item.id, c.b.ID, c)
				}
			}
		}
		return
	}
	for _, list := range [2][]*contact{w.active, w.fresh} {
		for _, c := range list {
			if !c.dead {
				add(c.a.ID, c.b.ID, c)
			}
		}
	}
	for i, c := range w.idling {
		add(w.idlers[i].a, w.idlers[i].b, c)
	}
	for hall, list := range w.residents {
		for i, c := range list {
			a, b := w.solver.Ends(solver.ResidentLane(hall, i))
			add(a, b, c)
		}
	}
}
