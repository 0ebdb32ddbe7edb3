package engine

// Making a world what a snapshot says. The bodies, links and contacts that it
// already has are used again, and nothing here wakes a body or makes an event.

import "slices"

// Restore makes w what s has read without a fault. The search for new links
// is left to the next tick, so the work is in proportion to the data.
func (w *World) Restore(s *Snapshot, names Names, owners []uint64) {
	w.switchOn()
	for _, list := range [2][]*contact{w.active, w.fresh} {
		for _, c := range list {
			if c.dead {
				w.contactPool.Put(c)
			}
		}
	}
	w.active, w.fresh, w.transitions = w.active[:0], w.fresh[:0], w.transitions[:0]
	w.awake, w.edited, w.stirred, w.waking, w.changed = w.awake[:0], w.edited[:0], w.stirred[:0], w.waking[:0], w.changed[:0]

	w.detachJoints(s)
	w.restoreBodies(s, owners)
	w.restoreJoints(s, owners)
	w.restoreCharacters(s, owners)
	w.restoreContacts(s, names)

	w.events, w.pending = w.events[:0], w.pending[:0]
	for _, e := range s.pending {
		e.A, e.B = owners[e.A], owners[e.B]
		w.Announce(e)
	}
	w.Tick, w.nextSerial, w.Gravity, w.Counts = s.tick, s.nextSerial, s.gravity, s.counts
	w.Counts.Bodies = len(s.bodies)
	w.sleepers = true
}

// restoreBodies keeps each body that has its saved serial and Def, and makes the others anew.
func (w *World) restoreBodies(s *Snapshot, owners []uint64) {
	s.rank(w)
	present, next := s.order, 0
	s.order = slices.Grow(s.spare[:0], len(s.bodies))[:len(s.bodies)]
	s.spare = present
	clear(s.order)
	for _, item := range present {
		for next < len(s.bodies) && s.bodies[next].serial < item.serial {
			next++
		}
		if b := item.body; next < len(s.bodies) && s.bodies[next].serial == item.serial && s.bodies[next].def == b.Def && !b.edited {
			s.order[next] = item
		} else {
			for b.links != nil {
				w.dropContacts(&b.links.contacts)
				w.unlink(b.links)
			}
			w.Remove(b)
		}
	}
	for i := range s.bodies {
		saved, b := &s.bodies[i], s.order[i].body
		owner := owners[saved.owner]
		if saved.changed = b == nil || b.Owner != owner || b.State != saved.state; b == nil {
			b = w.Add(owner, &saved.def, saved.state)
			b.Serial, s.order[i] = saved.serial, ranked{saved.serial, b}
		} else if b.Owner, b.State = owner, saved.state; saved.changed || b.Def.Tiles != nil || b.awake && saved.flags&savedAwake == 0 {
			if b.Def.Tiles != nil {
				b.size()
			}
			w.place(b)
		}
		b.restore(saved)
	}
	w.edited = w.edited[:0]
	for _, item := range s.order {
		b := item.body
		if w.status[b.ID] &^= busy; b.kind != Static {
			w.status[b.ID] |= lively | roused
		}
		if b.awake {
			w.status[b.ID] |= moving
			w.awake = append(w.awake, b)
		}
		if b.edited {
			w.edited = append(w.edited, b)
		}
	}
}

// dropContacts takes out a link's contacts from at on.
func (w *World) dropContacts(at **contact) {
	for *at != nil {
		w.dropContact(at)
	}
}

func (w *World) dropContact(at **contact) {
	c := *at
	*at = c.next
	w.contactPool.Put(c)
}

// restoreContacts reads the contacts in order of key, a first body at a time.
func (w *World) restoreContacts(s *Snapshot, names Names) {
	s.linkTo = slices.Grow(s.linkTo[:0], len(w.bodies))[:len(w.bodies)]
	var saved savedContact
	left := s.contactCount
	advance := func() {
		if saved.a = ^uint32(0); left > 0 {
			saved.read(&s.contacts, names)
			left--
		}
	}
	advance()
	for place, item := range s.order {
		a, links := item.body, s.links[:0]
		for l := a.links; l != nil; l = l.next[l.side(a)] {
			if l.bodies[0] == a {
				s.linkTo[l.bodies[1].ID], links = l, append(links, rankedLink{link: l})
			}
		}
		for saved.a == uint32(place) {
			pair, b := saved.pair(), s.order[saved.b].body
			l := s.linkTo[b.ID]
			if s.linkTo[b.ID] = nil; l == nil && meet(a, b) {
				l = w.join(a, b)
			} else if l == nil { // only in a forged snapshot
				for saved.pair() == pair {
					advance()
				}
				continue
			}
			at := &l.contacts
			for ; saved.pair() == pair; advance() {
				at = w.restoreContact(l, at, &saved)
			}
			w.dropContacts(at)
		}
		for _, item := range links {
			if l := item.link; s.linkTo[l.bodies[1].ID] != nil {
				s.linkTo[l.bodies[1].ID] = nil
				w.dropContacts(&l.contacts)
				w.unlink(l)
			}
		}
		s.links = links
	}
	w.sorted = len(w.active)
}

// restoreContact puts saved in l's list at at, and returns the place after it.
func (w *World) restoreContact(l *link, at **contact, saved *savedContact) **contact {
	for *at != nil && (*at).key.Parts < saved.parts {
		w.dropContact(at)
	}
	c := *at
	found := c != nil && c.key.Parts == saved.parts
	if !found {
		c = w.contactPool.Get()
		c.next, *at = *at, c
		c.attach(l, saved.parts)
	}
	if c.restore(saved, found); c.listed {
		w.active = append(w.active, c)
	}
	return &c.next
}
