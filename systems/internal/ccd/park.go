package ccd

// Out of budget, a body loses time and stays solid.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
)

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
