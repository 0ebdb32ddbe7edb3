package engine

// Making a world what a snapshot says. The bodies, links and contacts that it
// already has are used again, and nothing here wakes a body or makes an event.

import (
	"slices"

	"github.com/tendon2d/tendon/systems/internal/fetch"
	"github.com/tendon2d/tendon/systems/internal/impact"
)

// Restore makes w what s has read without a fault. The search for new links
// is left to the next tick, so the work is in proportion to the data.
func (w *World) Restore(s *Snapshot, names Names, owners []uint64) {
	w.switchOn()
	s.rank(w)
	present, count := s.listContacts(w), w.contactPool.InUse()
	for _, list := range [2][]*contact{w.active, w.fresh} {
		for i, c := range list {
			if i%fetch.Every == 0 {
				fetch.Ahead(list, i, contactLines)
			}
			if c.dead {
				w.contactPool.Put(c)
			}
		}
	}
	w.active, w.fresh, w.transitions = w.active[:0], w.fresh[:0], w.transitions[:0]
	for hall := range w.residents {
		w.residents[hall] = w.residents[hall][:0]
	}
	w.idling, w.idlers = w.idling[:0], w.idlers[:0]
	w.solver.EvictAll()
	if w.h = s.h; s.h > 0 {
		w.solver.Soften(s.h, &w.Lengths)
	}
	w.awake, w.edited, w.stirred, w.waking, w.changed = w.awake[:0], w.edited[:0], w.stirred[:0], w.waking[:0], w.changed[:0]

	w.detachJoints(s)
	w.restoreBodies(s, owners)
	w.restoreJoints(s, owners)
	w.restoreCharacters(s, owners)
	if w.contactPool.InUse() < count { // the pool has cleared those that it took back
		present = slices.DeleteFunc(present, func(c *contact) bool { return c.link == nil })
	}
	w.restoreContacts(s, present, names)

	w.events, w.pending = w.events[:0], w.pending[:0]
	for _, e := range s.pending {
		e.A, e.B = owners[e.A], owners[e.B]
		w.Announce(e)
	}
	w.Tick, w.nextSerial, w.Gravity, w.Counts = s.tick, s.nextSerial, s.gravity, s.counts
	w.Counts.Bodies = len(s.bodies)
	w.sleepers, w.relist, w.dormant = true, true, 0
	w.anyRoused.Store(true)
	clear(w.paces)
}

// restoreBodies keeps each body that has its saved serial and Def, and makes the others anew.
func (w *World) restoreBodies(s *Snapshot, owners []uint64) {
	present, next := s.order, 0
	s.order = slices.Grow(s.spare[:0], len(s.bodies))[:len(s.bodies)]
	s.spare = present
	clear(s.order)
	for i, item := range present {
		fetchAhead(present, i)
		for next < len(s.bodies) && s.bodies[next].serial < item.serial {
			next++
		}
		if b := item.body; next < len(s.bodies) && s.bodies[next].serial == item.serial && !b.edited && s.bodies[next].defines(&b.Def) {
			s.order[next] = item
		} else {
			for b.links != nil {
				w.dropLink(b.links)
			}
			w.Remove(b)
		}
	}
	for i := range s.bodies {
		saved, b := &s.bodies[i], s.order[i].body
		owner := owners[saved.owner]
		if saved.changed = b == nil; saved.changed {
			def := saved.def()
			b = w.Add(owner, &def, saved.state)
			b.Serial, s.order[i] = saved.serial, ranked{saved.serial, b, b.ID}
		} else {
			moved, turned, tiled := b.State != saved.state, b.Angle != saved.state.Angle || b.Spin != saved.state.Spin, s.outlines[i] == tiledOutline
			saved.changed = b.Owner != owner || moved && b.kind == Static || turned && saved.flags&savedTurns == 0
			if b.Owner, b.State = owner, saved.state; tiled {
				b.size()
			}
			if moved || tiled || b.awake && saved.flags&savedAwake == 0 {
				w.place(b)
			}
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

// dropLink takes out l and its contacts.
func (w *World) dropLink(l *link) {
	for c := l.contacts; c != nil; c = l.contacts {
		l.contacts = c.next
		w.contactPool.Put(c)
	}
	w.unlink(l)
}

// restoreContacts merges the saved contacts into those that are present. Both are in order of key.
func (w *World) restoreContacts(s *Snapshot, present []*contact, names Names) {
	var saved savedContact
	var last *contact
	next := 0
	for s.contacts.Left() > 0 && saved.read(&s.contacts, names) {
		a, b := &s.order[saved.a], &s.order[saved.b]
		key := impact.Key{A: a.serial, B: b.serial, Parts: saved.parts}
		var c *contact
		for ; c == nil && next < len(present) && present[next].key.Compare(&key) <= 0; next++ {
			if next%fetch.Every == 0 {
				fetch.Ahead(present, next, contactLines)
			}
			if present[next].key == key {
				c = present[next]
			} else {
				w.dropContact(present[next])
			}
		}
		found := c != nil
		if !found {
			if c = w.addContact(a.body, b.body, saved.parts, last); c == nil {
				continue
			}
		}
		c.restore(&saved, found)
		if c.listed && saved.flags&savedIdle != 0 && c.measured && c.blocks() && !c.held {
			w.startIdling(c)
		} else if c.listed && !w.restoreResident(c, int(saved.flags/savedColor)-1) {
			w.active = append(w.active, c)
		}
		last = c
	}
	for _, c := range present[next:] {
		w.dropContact(c)
	}
	w.sorted = len(w.active)
}

// restoreResident gives c the colour that it had, unless that is -1. Only a forged snapshot has one that does not suit it.
func (w *World) restoreResident(c *contact, color int) bool {
	fit := func(b *Body) bool { return b.plain && b.awake && b.supported && !b.edited }
	if color < 0 || !c.held || !c.measured || !c.blocks() || w.h == 0 || !fit(c.a) || !fit(c.b) || !w.lodge(c, color) {
		return false
	}
	w.entrust(c, false)
	return true
}

// addContact makes a contact that follows last in order of key. It returns
// nil for bodies that cannot meet, which only a forged snapshot has.
func (w *World) addContact(a, b *Body, parts uint64, last *contact) *contact {
	l := w.between(a, b)
	if l == nil && !meet(a, b) {
		return nil
	}
	if l == nil {
		l = w.join(a, b)
	}
	at := &l.contacts
	if last != nil && last.link == l {
		at = &last.next
	}
	c := w.contactPool.Get()
	c.next, *at = *at, c
	c.attach(l, parts)
	return c
}

func (w *World) dropContact(c *contact) {
	l := c.link
	at := &l.contacts
	for *at != c {
		at = &(*at).next
	}
	*at = c.next
	w.contactPool.Put(c)
	w.prune(l)
}
