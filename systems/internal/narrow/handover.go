package narrow

// Keeping one touch between two colliders while a body slides from one child shape to the next.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/manifold"
)

// endTouch notes that a contact's shapes have parted as the tick ends.
func (p *Phase) endTouch(id contact.ID, point, normal physics.Vec2) {
	p.in.Contacts.EndTouching(id, contact.Moment{Time: p.in.Bodies.Clock.Duration, Point: point, Normal: normal})
	if p.in.Contacts.Rows[id].Decided() {
		p.doubtful = append(p.doubtful, id)
	}
	if p.flags(&p.in.Contacts.Rows[id])&collider.Composite != 0 {
		p.parted = append(p.parted, id)
	}
}

// handOverTouches moves each touch of a composite collider on to the child shape where it is
// as the tick ends. It returns how many more of the contacts that are no constraints touch afterwards.
func (p *Phase) handOverTouches() (gained int) {
	contacts, slop := p.in.Contacts, p.in.Lengths.Slop
	// A constraint is a plane, so it may still carry a body that has left its tile far behind.
	for _, id := range p.Unsteady {
		c := &contacts.Rows[id]
		if !c.Touches() || p.flags(c)&collider.Composite == 0 {
			continue
		}
		var m manifold.Manifold
		at := contacts.Centers(id)
		if -contacts.Nearest(id, at, 0).Depth > p.in.Lengths.Margin {
			contacts.Load(id, &m)
			p.endTouch(id, contacts.Middle(id, &m, at, slop), m.Normal)
			if !c.Constraint() {
				gained--
			}
		}
	}
	contacts.Sort(p.parted)
	for _, id := range p.parted {
		if next := p.continueTouch(id); next != 0 && !contacts.Rows[next].Constraint() {
			gained++
		}
	}
	return gained
}

// continueTouch follows the end of a contact's touch. Its colliders must clearly part too, so if they
// touch nowhere else, the touch passes to another pair of their child shapes that is within slop. It
// returns that contact, or 0. A fast body is often over a tile that it has not yet pressed on.
func (p *Phase) continueTouch(ended contact.ID) contact.ID {
	var m manifold.Manifold
	contacts, slop := p.in.Contacts, p.in.Lengths.Slop
	pair, tile, at := contacts.Rows[ended].Colliders, contacts.Cell(ended, 0).Tile, contacts.Centers(ended)
	alike := func(id contact.ID) bool {
		return !contacts.Rows[id].Sensor() && !contacts.Rows[id].Disabled && contacts.Cell(id, 0).Tile.SharesTouch(tile)
	}
	for id := range contacts.OfPair(pair[0], pair[1]) {
		if contacts.Rows[id].Touches() && alike(id) {
			return 0
		}
	}
	for id := range contacts.OfPair(pair[0], pair[1]) {
		c := &contacts.Rows[id]
		contacts.Load(id, &m)
		if !alike(id) || contacts.Tick(id).Parted || c.Set != contact.Resting && m.Clearance(at[0], at[1]) > slop {
			continue
		}
		p.MeasureAtEnd(id, &m)
		if c.Blocks() && m.Gap <= slop {
			if contacts.Rows[ended].Decided() && !c.Decided() {
				contacts.Decide(id, *contacts.DecisionOf(ended))
			}
			contacts.SetTouching(id, true, contact.Moment{Time: p.in.Bodies.Clock.Duration, Point: contacts.Middle(id, &m, at, slop), Normal: m.Normal})
			return id
		}
	}
	return 0
}
