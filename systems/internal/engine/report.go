package engine

// What the game may read of pairs and contacts.

import (
	"cmp"
	"slices"

	"github.com/tendon2d/tendon/physics"
)

// Contact describes two pieces that touch or are near.
type Contact struct {
	A, B     *Body
	Manifold physics.Manifold
	Force    float64
	Sensor   bool
	Tile     Tile
}

// Pairs yields the pairs of bodies whose swept boxes overlap in this tick, in order of creation.
func (w *World) Pairs(yield func(a, b *Body) bool) {
	near := w.listed[:0]
	for _, p := range w.pairs {
		i, j := p.IDs()
		if a, b := w.bodies[i], w.bodies[j]; a != nil && b != nil && w.boxes[i].Overlaps(w.boxes[j]) && meet(a, b) {
			near = append(near, ordered(a, b))
		}
	}
	w.listed = near
	slices.SortFunc(near, func(x, y [2]*Body) int {
		return cmp.Or(cmp.Compare(x[0].Serial, y[0].Serial), cmp.Compare(x[1].Serial, y[1].Serial))
	})
	for _, bodies := range near {
		if !yield(bodies[0], bodies[1]) {
			return
		}
	}
}

// Contacts yields the solid contacts that touch or are within the margin,
// sleeping ones included, in order of key. With atStart they are as the tick
// begins; otherwise as the bodies' State has them.
func (w *World) Contacts(atStart bool, yield func(Contact) bool) {
	found := w.reported[:0]
	for _, b := range w.bodies {
		if b == nil {
			continue
		}
		for c := range b.contacts {
			if c.a != b {
				continue
			}
			if w.peek(c); c.measured && c.blocks() && (c.touching || c.least <= w.Lengths.Margin) {
				found = append(found, c)
			}
		}
	}
	w.report(found, atStart, func(contact Contact) bool {
		return -contact.Manifold.Depth > w.Lengths.Margin || yield(contact)
	})
}

// Touching yields the contacts of b that have begun and not ended, in order of key.
func (w *World) Touching(b *Body, atStart bool, yield func(Contact) bool) {
	found := w.reported[:0]
	for c := range b.contacts {
		if w.peek(c); c.told {
			found = append(found, c)
		}
	}
	w.report(found, atStart, yield)
}

// report measures afresh where the solver's manifold is not kept up, and changes nothing.
func (w *World) report(found []*contact, atStart bool, yield func(Contact) bool) {
	w.reported = found
	slices.SortFunc(found, byKey)
	for _, c := range found {
		a, b := c.a.spot(), c.b.spot()
		if atStart {
			a, b = c.a.origin, c.b.origin
		}
		m := physics.Manifold{Normal: c.normal, Count: int(c.count), Depth: -c.gapAt(a, b)}
		if c.sensor || !c.held && !c.mended {
			partA, partB := c.parts(a, b)
			m = physics.Nearest(partA.Shape, partA.Pose, partB.Shape, partB.Pose, w.Lengths.Margin)
		} else {
			first, second := c.gapsAt(a, b)
			if m.Points[0] = (physics.ContactPoint{Position: c.point(0, a, b), Depth: -first}); c.count == 2 {
				m.Points[1] = physics.ContactPoint{Position: c.point(1, a, b), Depth: -second}
			}
		}
		if !yield(Contact{c.a, c.b, m, c.load(), c.sensor, c.tile}) {
			return
		}
	}
}
