package character

// What a character does at a time of impact.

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
	if ch := s.Of(s.controller.contacts.Rows[hit.Contact].Bodies[hit.Side]); ch != nil && s.steering {
		s.controllerFor(ch).onImpact(&hit)
		s.controller.setTraits()
	}
}

// onImpact turns the character's path to run along walkable ground, and to stop at
// the foot of any other. Having no friction, it would otherwise glance off a slope.
func (c *controller) onImpact(hit *ccd.Hit) {
	con, path, normal := &c.contacts.Rows[hit.Contact], &hit.Paths[hit.Side], hit.Normal
	other, otherKind := con.Colliders[1-hit.Side], c.bodies.Status[con.Bodies[1-hit.Side]].Kind
	groundVelocity := c.surfaceVelocity(other, hit.Paths[1-hit.Side].VelocityAt(hit.Point), normal)
	relative := path.Velocity.Sub(groundVelocity)
	closing := -relative.Dot(normal)
	if closing <= 0 {
		return
	}
	c.hitCeiling = c.hitCeiling || c.overhead(normal)
	if c.walkable(normal) && !c.stood && !c.landed {
		c.landed = true
		c.AirJumps = 0
		ground := obstacle{Identity: c.colliders.Identity[other], tile: c.contacts.Cell(hit.Contact, 0).Tile}
		c.emit(event.Landed, &touch{obstacle: &ground, normal: normal, point: hit.Point}, hit.Time, closing)
	}
	switch against := normal.Dot(c.Heading); {
	case hit.Bounces:
		if c.walkable(normal) {
			c.walking = false
			c.stood = false
			c.Rising = false
		}
	case c.weight == 0:
		if otherKind != body.Dynamic {
			c.stopInCorner(hit, groundVelocity)
		}
	case c.walkable(normal):
		heading := c.along(normal)
		velocity := groundVelocity.AddScaled(heading, relative.Dot(c.Heading)).AddScaled(normal, -closing)
		c.walking = true
		c.floor = normal
		c.Heading = heading
		c.unloadGround(hit.Contact)
		c.redirect(hit, velocity, heading.Scale(c.run).AddScaled(normal, -c.weight*normal.Dot(c.up)))
	case c.walking && math.Abs(against) > tuning.GlancingSine &&
		(otherKind == body.Static && math.Abs(normal.Dot(c.floor)) > tuning.UprightSine || otherKind == body.Dynamic && c.Controls.Strength == 0):
		// Only its own speed is taken away: what comes at it still hits it.
		own := max(0, min(closing, -float64(path.Velocity.Dot(c.Heading)*against)))
		acceleration := c.bodies.Motion[c.Body].Acceleration.AddScaled(c.Heading, -c.run)
		c.run = 0
		c.redirect(hit, path.Velocity.AddScaled(c.Heading, own/against), acceleration)
	}
}

// noteWish remembers, for stopInCorner, how a weightless character begins the tick.
func (c *controller) noteWish() {
	c.wish = c.Velocity
	for i := range c.touches {
		if t := &c.touches[i]; t.fixed && t.gap <= 2*c.lengths.Touch && t.normal.Dot(c.wish) < c.lastWall.Dot(c.wish) {
			c.lastWall = t.normal
		}
	}
}

// stopInCorner stops a weightless character that one wall has turned into another, if that would turn it back into the first.
// A free body would coast out of a blunt corner along the second wall, and a driven one would then shuttle between the two.
func (c *controller) stopInCorner(hit *ccd.Hit, wallVelocity physics.Vec2) {
	wish := c.wish.Sub(wallVelocity)
	if along := wish.Sub(wish.Project(hit.Normal)); wish.Dot(hit.Normal) < 0 && along.Dot(c.lastWall) < -c.lengths.Creep {
		c.redirect(hit, wallVelocity, physics.Vec2{})
	}
	c.lastWall = hit.Normal
}

// unloadGround clears the forces from the ground that the character is leaving for that of another
// contact. Otherwise the relax pass would take this sub-step's impulse back, and slow it.
func (c *controller) unloadGround(next contact.ID) {
	var m manifold.Manifold
	for id := range c.contacts.OfBody(c.Body) {
		if con := &c.contacts.Rows[id]; id != next && con.Constraint() && con.Fixed && con.Blocks() {
			c.contacts.Load(id, &m)
			if math.Abs(m.Normal.Dot(c.up)) >= c.Controls.SlopeCosine {
				c.contacts.DropForces(id)
			}
		}
	}
}

// redirect gives the character a new velocity from the time of a hit on, and an acceleration for the rest of the tick.
func (c *controller) redirect(hit *ccd.Hit, velocity, acceleration physics.Vec2) {
	path := &hit.Paths[hit.Side]
	path.Velocity = velocity
	c.bodies.Motion[c.Body].Acceleration = acceleration
	if c.bodies.Status[c.Body].Is(body.InSolver) {
		c.bodies.SetGain(c.Body)
	} else {
		path.Acceleration = acceleration
	}
	c.impacts.Deflect(c.Body, hit.Time, path)
}
