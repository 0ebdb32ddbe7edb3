package engine

// Links: the pairs of bodies that have contacts.

import "github.com/tendon2d/tendon/systems/internal/impact"

// link joins two bodies: a tile map first, otherwise the older.
type link struct {
	bodies     [2]*Body
	next, prev [2]*link // in each body's list
	contacts   *contact // in order of key
	toSeamed   [2]bool  // by body: the other is seamed
	off        bool     // for this tick
}

// side returns which end of l the body is.
func (l *link) side(b *Body) int {
	if l.bodies[0] == b {
		return 0
	}
	return 1
}

func (l *link) key() impact.Key { return impact.Key{A: l.bodies[0].Serial, B: l.bodies[1].Serial} }

// contacts yields b's contacts, in no fixed order.
func (b *Body) contacts(yield func(*contact) bool) {
	for l := b.links; l != nil; l = l.next[l.side(b)] {
		for c := l.contacts; c != nil; c = c.next {
			if !yield(c) {
				return
			}
		}
	}
}

// meet reports whether two bodies may have contacts.
func meet(a, b *Body) bool { return match(a, b) && !keptApart(a, b) }

// match is meet, but for joints.
func match(a, b *Body) bool {
	if a.open && b.open {
		return true
	}
	da, db := &a.Def, &b.Def
	switch {
	case !a.solid || !b.solid || a.kind == Static && b.kind == Static || da.Sensor && db.Sensor:
		return false
	case da.In&db.Ignore != 0 || db.In&da.Ignore != 0 || da.Group != 0 && da.Group == db.Group:
		return false
	}
	return a.kind == Dynamic || b.kind == Dynamic || (da.Tiles == nil || db.Tiles == nil) &&
		(da.Sensor || db.Sensor || da.Tiles != nil || db.Tiles != nil)
}

// ordered returns two bodies in the order of their link.
func ordered(a, b *Body) [2]*Body {
	if b.pieced && b.Def.Tiles != nil || b.Serial < a.Serial && (!a.pieced || a.Def.Tiles == nil) {
		return [2]*Body{b, a}
	}
	return [2]*Body{a, b}
}

func (w *World) join(a, b *Body) *link {
	l := w.linkPool.Get()
	l.bodies = ordered(a, b)
	l.thread(0)
	l.thread(1)
	w.links.Add(a.ID, b.ID, l)
	return l
}

// seamed reports whether b's surface may go on in another piece.
func (b *Body) seamed() bool { return b.kind == Static || b.pieced }

// thread puts l in the list of one of its bodies, where those to seamed bodies come first.
func (l *link) thread(side int) {
	body := l.bodies[side]
	l.toSeamed[side], l.prev[side], l.next[side] = l.bodies[1-side].seamed(), nil, body.links
	for next := body.links; !l.toSeamed[side] && next != nil && next.toSeamed[next.side(body)]; next = l.next[side] {
		l.prev[side], l.next[side] = next, next.next[next.side(body)]
	}
	if next := l.next[side]; next != nil {
		next.prev[next.side(body)] = l
	}
	if prev := l.prev[side]; prev != nil {
		prev.next[prev.side(body)] = l
	} else {
		body.links = l
	}
}

func (l *link) unthread(side int) {
	body, next, prev := l.bodies[side], l.next[side], l.prev[side]
	if next != nil {
		next.prev[next.side(body)] = prev
	}
	if prev != nil {
		prev.next[prev.side(body)] = next
	} else {
		body.links = next
	}
}

// seams yields b's contacts with seamed bodies, in no fixed order.
func (b *Body) seams(yield func(*contact) bool) {
	for l := b.links; l != nil && l.toSeamed[l.side(b)]; l = l.next[l.side(b)] {
		for c := l.contacts; c != nil; c = c.next {
			if !yield(c) {
				return
			}
		}
	}
}

func (w *World) unlink(l *link) {
	for l.contacts != nil {
		w.discard(l.contacts)
	}
	l.unthread(0)
	l.unthread(1)
	w.links.Remove(l.bodies[0].ID, l.bodies[1].ID)
	w.linkPool.Put(l)
}

// prune removes l if it has no more use.
func (w *World) prune(l *link) {
	if l.contacts == nil && !l.off {
		w.unlink(l)
	}
}

// between returns the link of two bodies, or nil.
func (w *World) between(a, b *Body) *link { return w.links.Get(a.ID, b.ID) }

// refilter drops the links that b may no longer have, or all of them.
func (w *World) refilter(b *Body, all bool) {
	for l := b.links; l != nil; {
		next := l.next[l.side(b)]
		if first, second := l.bodies[0], l.bodies[1]; all || !first.solid || !second.solid || !meet(first, second) {
			w.unlink(l)
		} else if other := 1 - l.side(b); l.toSeamed[other] != b.seamed() {
			l.unthread(other)
			l.thread(other)
		}
		l = next
	}
	w.rouse(0, false)
}
