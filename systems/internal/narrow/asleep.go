package narrow

// The first contacts of bodies that are spawned asleep.

import (
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/manifold"
)

// spawnedAsleep reports whether a contact has a body that is in its first tick, and asleep.
// No other dynamic body is both edited and still, because an edit wakes it.
func (p *Phase) spawnedAsleep(c *contact.Contact) bool {
	const spawned = collider.Dynamic | collider.Teleported
	flags := p.in.Colliders.Flags
	return flags[c.Colliders[0]]&(spawned|collider.Moving) == spawned || flags[c.Colliders[1]]&(spawned|collider.Moving) == spawned
}

// startAsleep leaves a new contact as if its bodies had fallen asleep on it. It
// touches from time t on, which makes them one island.
func (p *Phase) startAsleep(id contact.ID, t float64) {
	var m manifold.Manifold
	contacts := p.in.Contacts
	contacts.Load(id, &m)
	if !m.Speculative {
		contacts.Move(id, contact.Resting)
	}
	contacts.Move(id, contact.Sleeping)
	if !contacts.Rows[id].Touches() {
		contacts.SetTouching(id, true, contact.Moment{Time: t, Point: contacts.Middle(id, &m, contacts.Origins(id), p.in.Lengths.Slop), Normal: m.Normal})
	}
}
