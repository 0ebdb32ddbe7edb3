package character

// What a character does when it strikes something.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/ccd"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/event"
	"github.com/tendon2d/tendon/systems/internal/manifold"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// BeforeImpact implements [ccd.Listener].
func (s *Store) BeforeImpact(hit ccd.Hit) {
	if ch := s.Of(s.agent.contacts.Rows[hit.Contact].Bodies[hit.Side]); ch != nil && s.steering {
		s.agentFor(ch).strike(&hit)
		s.agent.setTraits()
	}
}

// strike turns the character's path to run along walkable ground, and to stop at
// the foot of any other. Having no friction, it would otherwise glance off a slope.
func (a *agent) strike(hit *ccd.Hit) {
	c, path, normal := &a.contacts.Rows[hit.Contact], &hit.Paths[hit.Side], hit.Normal
	other, otherKind := c.Colliders[1-hit.Side], a.bodies.Status[c.Bodies[1-hit.Side]].Kind
	carrier := a.surfaceVelocity(other, &hit.Paths[1-hit.Side], hit.Point, normal)
	relative := path.Velocity.Sub(carrier)
	closing := -relative.Dot(normal)
	if closing <= 0 {
		return
	}
	a.bumped = a.bumped || a.overhead(normal)
	if a.walkable(normal) && !a.stood && !a.landed {
		a.landed = true
		a.AirJumps = 0
		ground := obstacle{Identity: a.colliders.Identity[other], tile: a.contacts.Cell(hit.Contact, 0).Tile}
		a.announce(event.Landed, &touch{obstacle: &ground, normal: normal, point: hit.Point}, hit.Time, closing)
	}
	switch against := normal.Dot(a.Heading); {
	case hit.Bounces:
		if a.walkable(normal) {
			a.walking, a.stood, a.Rising = false, false, false
		}
	case a.weight == 0:
	case a.walkable(normal):
		heading := a.along(normal)
		velocity := carrier.AddScaled(heading, relative.Dot(a.Heading)).AddScaled(normal, -closing)
		a.walking = true
		a.floor, a.Heading = normal, heading
		a.unloadGround(hit.Contact)
		a.redirect(hit, velocity, heading.Scale(a.run).AddScaled(normal, -a.weight*normal.Dot(a.up)))
	case a.walking && math.Abs(against) > tuning.GlancingSine &&
		(otherKind == body.Static && math.Abs(normal.Dot(a.floor)) > tuning.UprightSine || otherKind == body.Dynamic && a.Controls.Strength == 0):
		// Only its own speed is taken away: what comes at it still hits it.
		own := max(0, min(closing, -float64(path.Velocity.Dot(a.Heading)*against)))
		acceleration := a.bodies.Motion[a.Body].Acceleration.AddScaled(a.Heading, -a.run)
		a.run = 0
		a.redirect(hit, path.Velocity.AddScaled(a.Heading, own/against), acceleration)
	}
}

// unloadGround takes the load off the ground that the character is leaving for that
// of another contact. The solver would take this sub-step's impulse back, and slow it.
func (a *agent) unloadGround(next contact.ID) {
	var m manifold.Manifold
	for id := range a.contacts.OfBody(a.Body) {
		if c := &a.contacts.Rows[id]; id != next && c.Constraint() && c.Fixed && c.Blocks() {
			a.contacts.Load(id, &m)
			if math.Abs(m.Normal.Dot(a.up)) >= a.Controls.SlopeCosine {
				a.contacts.DropForces(id)
			}
		}
	}
}

// redirect gives the character a new velocity from the time of a hit on, and an acceleration for the rest of the tick.
func (a *agent) redirect(hit *ccd.Hit, velocity, acceleration physics.Vec2) {
	path := &hit.Paths[hit.Side]
	path.Velocity = velocity
	a.bodies.Motion[a.Body].Acceleration = acceleration
	if a.bodies.Status[a.Body].Is(body.InSolver) {
		a.bodies.SetGain(a.Body, 1)
	} else {
		path.Acceleration = acceleration
	}
	a.impacts.Deflect(a.Body, hit.Time, path)
}
