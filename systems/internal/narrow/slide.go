package narrow

// Giving a fast frictionless slide the precision of free flight.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/manifold"
)

// refineSlides takes the solver's rounding out of the State of each fast body that only frictionless contacts hold.
func (p *Phase) refineSlides() {
	for id := range p.in.Bodies.TakeFast {
		if normal, slides := p.slideNormal(id); slides {
			p.in.Bodies.Refine(id, normal)
		}
	}
}

// slideNormal returns the normal of the contact that presses hardest on a body. It
// reports false if a joint or friction may act across that normal.
func (p *Phase) slideNormal(of body.ID) (normal physics.Vec2, slides bool) {
	if p.in.Bodies.Status[of].Is(body.Jointed) {
		return normal, false
	}
	var m manifold.Manifold
	var hardest contact.ID
	var load float64
	contacts := p.in.Contacts
	for id := range contacts.OfBody(of) {
		c := &contacts.Rows[id]
		if c.Set != contact.Resting {
			continue
		}
		if c.Friction != 0 {
			return normal, false
		}
		contacts.Load(id, &m)
		if hardest == 0 || m.Load() > load || m.Load() == load && contacts.Key(id).Compare(contacts.Key(hardest)) < 0 {
			hardest, load, normal = id, m.Load(), m.Normal
		}
	}
	return normal.Unit(), hardest != 0
}
