package ccd

// The budget for impacts. Past it, an impact is solved roughly and its contact is left to the solver. Only
// a body that would otherwise pass through something is parked: it loses time, and stays solid.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/manifold"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// effort is how an impact is treated.
type effort uint8

const (
	exactly  effort = iota
	roughly         // with no bounce and no neighbours, and its contact has no other in this sub-step
	handOver        // the same, but with no impulse at all
	parking
)

// budget counts an impact on a contact, whose manifold at time t is m, and returns the effort that is left for it.
func (p *Phase) budget(c *contact.Contact, m *manifold.Manifold, t float64) effort {
	p.countHit(c)
	most, spent := tuning.ParkHits, p.exhausted()
	if spent {
		most = tuning.SpentHits
	}
	waiting, tooOften := p.tallies[c.Bodies[0]].parked || p.tallies[c.Bodies[1]].parked, p.hits(c) > most
	if !spent && !waiting && !tooOften {
		return exactly
	}
	shallow := spent && float64(m.Closing*(p.in.Bodies.Clock.Until-t)) < p.room(c)+m.Gap
	switch driven := p.keepsTime(c, 0) || p.keepsTime(c, 1) || !c.Fixed && !shallow && (p.shoved(c.Bodies[0]) || p.shoved(c.Bodies[1])); {
	case !c.Fixed && (shallow || driven && waiting):
		return handOver
	case !c.Fixed && driven:
		return roughly
	case waiting || tooOften && (!driven || p.hits(c) > tuning.ParkHits):
		return parking
	}
	return exactly
}

// room returns how deep a contact's shapes may go into each other unseen. Twice as far, they would find the far side nearer.
func (p *Phase) room(c *contact.Contact) float64 {
	return float64((p.in.Colliders.Of(c.Colliders[0]).Thickness + p.in.Colliders.Of(c.Colliders[1]).Thickness) / 2)
}

// exhausted reports whether the impacts of this sub-step have used up their work.
func (p *Phase) exhausted() bool {
	return p.work > tuning.WorkBase+tuning.WorkPerBody*len(p.in.Bodies.Moving)
}

// keepsTime reports whether one body of a contact must not be parked for the other's sake:
// it is steered or has joints, or far outweighs the other.
func (p *Phase) keepsTime(c *contact.Contact, side int) bool {
	status := &p.in.Bodies.Status[c.Bodies[side]]
	return status.Traits&body.Exact != 0 || status.Is(body.Jointed) || p.outweighs(c, side)
}

// shoved reports whether a body rests against a far heavier one, which would run over it if it were parked.
func (p *Phase) shoved(of body.ID) bool {
	for id := range p.in.Contacts.OfBody(of) {
		if c := &p.in.Contacts.Rows[id]; c.Set == contact.Resting && p.outweighs(c, int(table.Bit(c.Bodies[0] == of))) {
			return true
		}
	}
	return false
}

func (p *Phase) outweighs(c *contact.Contact, side int) bool {
	return !c.Fixed && p.in.Bodies.Of(c.Bodies[side]).Mass > tuning.MassRatio*p.in.Bodies.Of(c.Bodies[1-side]).Mass
}

// hits returns how often the more often hit of a contact's bodies has been hit in this sub-step.
func (p *Phase) hits(c *contact.Contact) int {
	return int(max(p.tally(c.Bodies[0]).hits, p.tally(c.Bodies[1]).hits))
}

// countHit counts a hit on each dynamic body of a contact, unless it far outweighs the other.
func (p *Phase) countHit(c *contact.Contact) {
	for side, id := range c.Bodies {
		if tally := p.tally(id); p.dynamic(id) && !p.outweighs(c, side) {
			tally.hits = min(tally.hits+1, tuning.ParkHits+1)
		}
	}
}

// parked is a body that waits out the sub-step, and the path that it takes up again.
type parked struct {
	body body.ID
	path physics.Motion
}

// park stops those of two bodies that are dynamic at time t.
func (p *Phase) park(pair [2]body.ID, t float64) {
	for _, id := range pair {
		if !p.dynamic(id) || !p.in.Bodies.Status[id].Moves() || p.tallies[id].parked {
			continue
		}
		var path physics.Motion
		p.in.Bodies.PathAt(&path, id, t)
		p.tallies[id].parked = true
		p.parked = append(p.parked, parked{id, path})
		p.Parked++
		path = body.Stopped(&path)
		p.Deflect(id, t, &path)
		p.predictAgain(t, id)
	}
}

// unpark sets the parked bodies going again at time t, at the velocities that
// they had. What they hit at once is left to the next sub-step.
func (p *Phase) unpark(t float64) {
	for i := range p.parked {
		waiting := &p.parked[i]
		p.Deflect(waiting.body, t, &waiting.path)
		p.tallies[waiting.body].parked = false
	}
	for i := range p.parked {
		if id := p.parked[i].body; p.supported(id) { // the next sub-step predicts its contacts anyway
			p.in.Narrow.SearchAlongPath(id, t, false)
			p.ClassifyNew(t)
		} else {
			p.predictAgain(t, id)
		}
	}
	p.parked = p.parked[:0]
}
