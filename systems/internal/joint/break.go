package joint

// Breaking the joints that carried too much.

import (
	"math"

	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/event"
)

// strain returns j's load over the load that breaks it.
func (j *Joint) strain() (share float64) {
	if j.BreakForce > 0 {
		share = j.Force.Length() / j.BreakForce
	}
	if j.BreakTorque > 0 {
		share = max(share, math.Abs(j.Torque)/j.BreakTorque)
	}
	return share
}

// breakOverloaded breaks the most strained of each chain of overloaded joints. That unloads the rest,
// so a chain parts in one place and does not fall to pieces.
func (p *Phase) breakOverloaded() {
	p.broken = p.broken[:0]
	for _, id := range p.Loaded {
		if j := &p.Rows[id]; j.Reached {
			j.Reached = false
		} else if j.strain() > 1 {
			p.broken = append(p.broken, p.worstInChain(id))
		}
	}
	for _, id := range p.broken {
		j := &p.Rows[id]
		point := p.bodies.Frame(j.Bodies[1]).ToWorld(j.AnchorB)
		if j.Bodies[1] == body.World {
			point = p.bodies.Frame(j.Bodies[0]).ToWorld(j.AnchorA)
		}
		dt := p.bodies.Clock.Duration
		p.events.Add(event.Event{
			Kind: event.JointBroke, A: j.Owner, Time: dt, Key: event.Key{A: j.Serial},
			Point: point, Normal: j.Force.Unit(), Impulse: float64(j.Force.Length() * dt),
		})
		p.Detach(id)
		p.SomeBroke = true
	}
}

// worstInChain returns the most strained joint in the unbranched chain of overloaded ones that
// includes first, and marks the others as Reached.
func (p *Phase) worstInChain(first ID) (worst ID) {
	worst = first
	for _, at := range p.Rows[first].Bodies {
		for id := p.nextStrained(at, first); id != 0 && id != first && !p.Rows[id].Reached; id = p.nextStrained(at, id) {
			j, rival := &p.Rows[id], &p.Rows[worst]
			if j.strain() > rival.strain() || j.strain() == rival.strain() && j.Serial < rival.Serial {
				worst = id
			}
			j.Reached = true
			at = j.Other(at)
		}
	}
	return worst
}

// nextStrained returns the one other overloaded joint of a dynamic body, or 0 if there are none or several.
func (p *Phase) nextStrained(at body.ID, after ID) (next ID) {
	if p.bodies.Status[at].Kind != body.Dynamic {
		return 0
	}
	for id := range p.OfBody(at) {
		if id != after && p.Rows[id].strain() > 1 {
			if next != 0 {
				return 0
			}
			next = id
		}
	}
	return next
}
