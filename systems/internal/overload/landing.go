package overload

// A heavy body that has just landed on light ones. Their soft contacts show no load until they have sunk, layer by layer,
// by which time the heavy body is falling again and squeezes them out. So its load is foreseen from its weight.

import (
	"slices"

	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// considerLanding looks at a resting contact that is in neither solver. If one of its bodies has landed on a far
// lighter one, it chooses the contacts of all the light bodies which that one touches, directly or through others.
func (p *Phase) considerLanding(id contact.ID) {
	c := &p.contacts.Rows[id]
	light := p.lighter(c.Bodies[0], c.Bodies[1])
	heavy := c.Other(light)
	if c.Fixed || !c.Touches() || p.bodies.Status[light].Is(body.Overloaded) || p.bodies.Status[heavy].Resting >= tuning.PileContacts {
		return
	}
	weight := p.bodies.Of(heavy).Mass * p.bodies.Motion[heavy].Acceleration.Length() / tuning.LandingOverload
	if !p.exceeds(weight, light, light) || !p.gatherLight(light, weight) {
		return
	}
	for _, of := range p.queue {
		p.mark(of, chosen)
		p.chooseFixed(of)
	}
	for _, id := range p.found {
		p.choose(id)
	}
}

// gatherLight lists in p.queue the bodies that a load would overload and that touching connects with one, and in
// p.found their contacts with dynamic bodies. It reports whether those are few enough to solve directly.
func (p *Phase) gatherLight(from body.ID, load float64) bool {
	p.queue, p.found = append(p.queue[:0], from), p.found[:0]
	for i := 0; i < len(p.queue); i++ {
		of := p.queue[i]
		for id := range p.contacts.OfBody(of) {
			c := &p.contacts.Rows[id]
			if c.Set != contact.Resting || c.Fixed || !c.Touches() {
				continue
			}
			other := c.Other(of)
			light := p.exceeds(load, other, other)
			if !light || c.Bodies[0] == of {
				p.found = append(p.found, id)
			}
			if light && !slices.Contains(p.queue, other) {
				p.queue = append(p.queue, other)
			}
			if len(p.found) > tuning.LandingContacts || len(p.queue) > tuning.LandingContacts {
				return false
			}
		}
	}
	return true
}
