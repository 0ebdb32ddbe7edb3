// Package report describes the pairs, the contacts and the bodies as a game
// reads them, in an order that is the same on every machine. It changes nothing.
package report

// Pairs and contacts.

import (
	"cmp"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/broad"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/event"
	"github.com/tendon2d/tendon/systems/internal/manifold"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Reporter reads the stores of one world.
type Reporter struct {
	bodies    *body.Store
	colliders *collider.Store
	contacts  *contact.Store
	pairs     *broad.Phase
	lengths   *tuning.Lengths

	ids    []int32
	listed [][2]body.Identity
}

// New returns a reporter for these stores.
func New(bodies *body.Store, colliders *collider.Store, contacts *contact.Store, pairs *broad.Phase, l *tuning.Lengths) *Reporter {
	return &Reporter{bodies: bodies, colliders: colliders, contacts: contacts, pairs: pairs, lengths: l}
}

// Contact describes two child shapes that touch or are near.
type Contact struct {
	A, B     uint64 // the owners
	Manifold physics.Manifold
	Force    float64
	Sensor   bool
	Tile     event.Tile
}

// Pairs yields the owners of the colliders whose bounds overlap in this tick, in order of creation.
func (r *Reporter) Pairs(yield func(a, b uint64) bool) {
	colliders := r.colliders
	r.listed = r.listed[:0]
	for first, second := range r.pairs.Pairs.All() {
		a, b := colliders.Ordered(first, second)
		if colliders.Of(a).HasShape() && colliders.Of(b).HasShape() && colliders.Bounds[a].Overlaps(colliders.Bounds[b]) && colliders.CanCollide(a, b) {
			r.listed = append(r.listed, [2]body.Identity{colliders.Identity[a], colliders.Identity[b]})
		}
	}
	slices.SortFunc(r.listed, func(x, y [2]body.Identity) int {
		return cmp.Or(cmp.Compare(x[0].Serial, y[0].Serial), cmp.Compare(x[1].Serial, y[1].Serial))
	})
	for _, pair := range r.listed {
		if !yield(pair[0].Owner, pair[1].Owner) {
			return
		}
	}
}

// Contacts visits the solid contacts that touch or are within the margin,
// sleeping ones included, in order of key. With atStart they are as the tick
// begins; otherwise as the bodies' State has them.
func (r *Reporter) Contacts(atStart bool, visit func(Contact)) {
	r.ids = r.ids[:0]
	for id := range r.contacts.Rows {
		if c := &r.contacts.Rows[id]; c.Colliders[0] != 0 && c.Blocks() && c.Set != contact.Separated {
			r.ids = append(r.ids, contact.ID(id))
		}
	}
	r.contacts.Sort(r.ids)
	var m manifold.Manifold
	for _, id := range r.ids {
		r.contacts.Load(id, &m)
		if m.Count == 0 || !r.contacts.Rows[id].Touches() && m.Gap > r.lengths.Margin {
			continue
		}
		if found := r.describe(id, &m, atStart); -found.Manifold.Depth <= r.lengths.Margin {
			visit(found)
		}
	}
}

// Touching is Contacts for those of one collider that have begun and not ended, sensors included.
func (r *Reporter) Touching(of collider.ID, atStart bool, visit func(Contact)) {
	r.ids = r.ids[:0]
	for id := range r.contacts.OfCollider(of) {
		if r.contacts.Rows[id].Touch&contact.Announced != 0 {
			r.ids = append(r.ids, id)
		}
	}
	r.contacts.Sort(r.ids)
	var m manifold.Manifold
	for _, id := range r.ids {
		r.contacts.Load(id, &m)
		visit(r.describe(id, &m, atStart))
	}
}

// describe measures a contact afresh unless its manifold m is kept up, or is one that only the surface rules give.
func (r *Reporter) describe(id contact.ID, m *manifold.Manifold, atStart bool) Contact {
	c, at := &r.contacts.Rows[id], r.contacts.Centers(id)
	if atStart {
		at = r.contacts.Origins(id)
	}
	found := Contact{
		A: r.colliders.Identity[c.Colliders[0]].Owner, B: r.colliders.Identity[c.Colliders[1]].Owner,
		Force: m.Load(), Sensor: c.Sensor(), Tile: r.contacts.Cell(id, 0).Tile,
	}
	if c.Sensor() || !c.Measured || !c.Rests() && c.Ruling != contact.Adjusted {
		found.Manifold = r.contacts.Nearest(id, at, r.lengths.Margin)
		return found
	}
	first, second := m.GapsAt(at[0], at[1])
	found.Manifold = physics.Manifold{Normal: m.Normal, Count: int(m.Count), Depth: -min(first, second)}
	points := &found.Manifold.Points
	points[0] = physics.ContactPoint{Position: r.contacts.Point(id, m, 0, at), Depth: -first}
	if m.Count == 2 {
		points[1] = physics.ContactPoint{Position: r.contacts.Point(id, m, 1, at), Depth: -second}
		if m.Normal.Cross(points[1].Position.Sub(points[0].Position)) < 0 {
			points[0], points[1] = points[1], points[0]
		}
	}
	return found
}
