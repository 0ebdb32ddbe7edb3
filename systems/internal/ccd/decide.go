package ccd

// Impacts that the game's rule decides.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/manifold"
)

// skips has the impact that is being solved decided, if it needs that, and reports whether it is skipped.
func (p *Phase) skips(id contact.ID, m *manifold.Manifold, t float64) bool {
	contacts := p.in.Contacts
	if tick := contacts.Tick(id); tick.Bounced && !contacts.Rows[id].Touches() && contacts.Rows[id].Decided() {
		tick.Bounced = false
		contacts.Forget(id)
	}
	if !contacts.Undecided(&contacts.Rows[id]) {
		return false
	}
	p.in.Narrow.Decide(id, m, &p.paths, t)
	c := contacts.Rows[id]
	if !c.Skipped() {
		return false
	}
	for side, of := range c.Bodies { // the skipped shape no longer hides the faces of its neighbours
		if p.in.Bodies.Status[of].Moves() && p.in.Colliders.Is(c.Colliders[1-side], collider.Seamed) {
			p.predictAgain(t, of)
		}
	}
	return true
}

// limitSpeeds holds two bodies to their speed limits after a bounce that has added speed. They could otherwise gain at each of many in one tick.
func (p *Phase) limitSpeeds(pair [2]body.ID, t float64) {
	for _, id := range pair {
		if own := p.in.Bodies.Settings(id); own.SpeedLimit > 0 {
			var path physics.Motion
			p.in.Bodies.PathAt(&path, id, t)
			p.setVelocity(id, t, &path, own.Allowed(path.Velocity), path.AngularVelocity)
		}
	}
}
