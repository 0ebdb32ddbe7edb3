package engine

// Telling when a character is being crushed.

import "github.com/tendon2d/tendon/physics"

// checkCrush sets whether the character b is crushed, and announces the start of that.
func (w *World) checkCrush(b *Body) {
	ch := b.Character
	press := w.press(b)
	if press != nil && !ch.Crushed {
		w.announce(Crushed, b, press, w.dt, max(0, press.velocity().Sub(b.Velocity).Dot(press.normal)))
	}
	ch.Crushed = press != nil
}

// press returns what squeezes the character b against something else, or nil.
func (w *World) press(b *Body) *touch {
	const facing, squarely = -0.3, -0.95 // cosines between the two normals
	l := &w.Lengths
	for i := range w.touches {
		first := &w.touches[i]
		// Deep in a press, the nearest way out says nothing of where it came from.
		if b.Character.Crushed && first.gap < -2*l.Slop && w.driven(first, b) {
			return first
		}
		for k := range w.touches {
			second := &w.touches[k]
			cosine, depth := first.normal.Dot(second.normal), -first.gap-second.gap
			if cosine > facing || depth <= l.Flush || !w.driven(first, b) || !w.backed(second.body, b, second.normal, crushDepth, false) {
				continue
			}
			closing := first.velocity().Sub(second.velocity()).Dot(first.normal)
			if depth > 4*l.Slop || cosine < squarely && first.fixed() && second.fixed() && (closing > l.Creep || b.Character.Crushed) {
				if closing > 0 && second.body.kind == Kinematic && first.velocity().Dot(first.normal) < second.velocity().Dot(second.normal) {
					return second
				}
				return first
			}
		}
	}
	return nil
}

// crushDepth is how many dynamic bodies in a row may pass a squeeze on.
const crushDepth = 4

// driven reports whether t is a kinematic body, or is pressed on to b by one.
func (w *World) driven(t *touch, b *Body) bool {
	return w.backed(t.body, b, t.normal, crushDepth, true)
}

// backed reports whether b, which pushes from along normal, cannot give way: it
// is immovable, or leans on what is. With kinematic, static bodies do not count.
func (w *World) backed(b, from *Body, normal physics.Vec2, depth int, kinematic bool) bool {
	if b.kind != Dynamic || depth == 0 {
		return b.kind == Kinematic || b.kind == Static && !kinematic
	}
	for c := range b.contacts {
		toward := c.normal
		if c.a == b {
			toward = toward.Neg()
		}
		if other := c.other(b); other != from && c.touching && c.blocks() && toward.Dot(normal) > 0.5 && w.backed(other, b, normal, depth-1, kinematic) {
			return true
		}
	}
	return false
}
