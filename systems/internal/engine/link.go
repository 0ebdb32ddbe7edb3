package engine

// Links: the pairs of bodies whose boxes in the index overlap.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/impact"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// link joins two bodies: a tile map first, otherwise the older.
type link struct {
	bodies     [2]*Body
	next, prev [2]*link // in each body's list
	contacts   *contact // in order of key
	ids        [2]int32
	entry      int32
	off        bool // for this tick
}

// linkEntry is what the broadphase scans.
type linkEntry struct {
	a, b    int32
	stocked bool // the link can have only one contact, and that is in World.active
	link    *link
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

func (w *World) join(a, b *Body) *link {
	if b.pieced && b.Def.Tiles != nil || b.Serial < a.Serial && !(a.pieced && a.Def.Tiles != nil) {
		a, b = b, a
	}
	l := w.linkPool.Get()
	l.bodies, l.ids, l.entry = [2]*Body{a, b}, [2]int32{a.ID, b.ID}, int32(len(w.links))
	for side, body := range l.bodies {
		if head := body.links; head != nil {
			head.prev[head.side(body)], l.next[side] = l, head
		}
		body.links = l
	}
	w.links = append(w.links, linkEntry{a: a.ID, b: b.ID, link: l})
	return l
}

func (w *World) unlink(l *link) {
	for l.contacts != nil {
		w.discard(l.contacts)
	}
	for side, body := range l.bodies {
		next, prev := l.next[side], l.prev[side]
		if next != nil {
			next.prev[next.side(body)] = prev
		}
		if prev != nil {
			prev.next[prev.side(body)] = next
		} else {
			body.links = next
		}
	}
	last := w.links[len(w.links)-1]
	w.links[l.entry], last.link.entry = last, l.entry
	w.links = w.links[:len(w.links)-1]
	w.linkPool.Put(l)
}

// between returns the link of two bodies, or nil. It walks the list of the first.
func between(a, b *Body) *link {
	for l := a.links; l != nil; l = l.next[l.side(a)] {
		if l.bodies[1-l.side(a)] == b {
			return l
		}
	}
	return nil
}

// refilter drops the links that b may no longer have, or all of them.
func (w *World) refilter(b *Body, all bool) {
	for l := b.links; l != nil; {
		next := l.next[l.side(b)]
		if a, b := l.bodies[0], l.bodies[1]; all || !a.solid || !b.solid || !meet(a, b) {
			w.unlink(l)
		}
		l = next
	}
	w.rouse(0, false)
}

// refit gives b a new box in the index, with room for where it is heading.
func (w *World) refit(b *Body) {
	if !b.solid {
		return
	}
	fat := w.boxes[b.ID]
	if b.kind == Static {
		w.tree.Put(b.ID, fat)
	} else {
		lead, most := b.path.Velocity.Scale(tuning.LeadTicks*w.dt), w.longestLead(b)
		fat = fat.Inflate(w.Lengths.Pad)
		fat = fat.Union(fat.Offset(physics.Vec2{X: max(-most, min(lead.X, most)), Y: max(-most, min(lead.Y, most))}))
		w.grid.Put(b.ID, fat)
	}
	w.fats[b.ID], w.refitted = fat, append(w.refitted, b.ID)
}

// longestLead keeps a fast body in a crowd from linking with all of it.
func (w *World) longestLead(b *Body) float64 { return float64(4*b.reach) + float64(4*w.Lengths.Pad) }

// relink brings the links of the refitted bodies up to date.
func (w *World) relink() {
	for _, id := range w.refitted {
		b := w.bodies[id]
		if b == nil || !b.solid {
			continue
		}
		if w.mark++; w.mark == 0 {
			clear(w.marks)
			w.mark = 1
		}
		fat := w.fats[id]
		w.marks[id] = w.mark
		for l := b.links; l != nil; {
			side := l.side(b)
			next, other := l.next[side], l.ids[1-side]
			if w.marks[other] = w.mark; l.contacts == nil && !l.off && !fat.Overlaps(w.fats[other]) {
				w.unlink(l)
			}
			l = next
		}
		if w.ids = w.grid.Query(fat, w.ids[:0]); b.kind != Static {
			w.ids = w.tree.Query(fat, w.ids)
		}
		for _, other := range w.ids {
			if w.marks[other] != w.mark && meet(b, w.bodies[other]) {
				w.marks[other] = w.mark
				w.join(b, w.bodies[other])
			}
		}
	}
	w.refitted = w.refitted[:0]
}
