package island

// Letting go of a stack whose support the game has taken away. The solver starts from the last
// forces, and would need a pass for each layer to learn that they have gone, so the top would hang in the air.

import (
	"slices"

	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Unload comes before a collider is removed, or after it has been put elsewhere. It clears the
// forces within each set of bodies that has thereby lost its only support.
func (p *Phase) Unload(gone collider.ID, removed bool) {
	for id := range p.contacts.OfCollider(gone) {
		if !p.loaded(id) || !removed && -p.contacts.Nearest(id, p.contacts.Centers(id), 0).Depth <= p.lengths.Slop {
			continue
		}
		p.contacts.DropForces(id)
		c := &p.contacts.Rows[id]
		if other := c.Bodies[1-c.Side(gone)]; p.bodies.Status[other].Kind == body.Dynamic && !p.supported(other) {
			for _, of := range p.stack {
				for inner := range p.contacts.OfBody(of) {
					if p.loaded(inner) {
						p.contacts.DropForces(inner)
					}
				}
			}
		}
	}
}

func (p *Phase) loaded(id contact.ID) bool {
	return p.contacts.Rows[id].Rests() && p.contacts.NormalForce(id) > 0
}

// supported reports whether loaded contacts lead from a body to a joint, to something immovable,
// or to more bodies than are worth searching. If not, p.stack has all that they lead to.
func (p *Phase) supported(from body.ID) bool {
	p.stack = append(p.stack[:0], from)
	for i := 0; i < len(p.stack); i++ {
		of := p.stack[i]
		if p.bodies.Status[of].Is(body.Jointed) || len(p.stack) > tuning.UnloadedBodies {
			return true
		}
		for id := range p.contacts.OfBody(of) {
			if c := &p.contacts.Rows[id]; !p.loaded(id) {
				continue
			} else if c.Fixed {
				return true
			} else if !slices.Contains(p.stack, c.Other(of)) {
				p.stack = append(p.stack, c.Other(of))
			}
		}
	}
	return false
}
