package character

// Telling when a character is being crushed.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/event"
	"github.com/tendon2d/tendon/systems/internal/manifold"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// checkCrush sets whether the character is crushed, and announces the start of that.
func (c *controller) checkCrush() {
	crusher := c.findCrusher()
	if crusher != nil && !c.Crushed {
		c.emit(event.Crushed, crusher, c.dt, max(0, c.velocityOf(crusher).Sub(c.Velocity).Dot(crusher.normal)))
	}
	c.Crushed = crusher != nil
}

// findCrusher returns what squeezes the character against something else, or nil.
func (c *controller) findCrusher() *touch {
	l := c.lengths
	for i := range c.touches {
		first := &c.touches[i]
		// Once it is deep inside the crusher, the normal says nothing of where that came from, so it stays crushed.
		if c.Crushed && first.gap < -tuning.StillCrushedSlops*l.Slop && c.drivenByKinematic(first) {
			return first
		}
		for k := range c.touches {
			second := &c.touches[k]
			cosine, depth := first.normal.Dot(second.normal), -first.gap-second.gap
			if cosine > tuning.FacingCosine || depth <= l.Flush || !c.drivenByKinematic(first) || !c.unyielding(second.body, c.Body, second.normal, tuning.CrushDepth, false) {
				continue
			}
			closing := c.velocityOf(first).Sub(c.velocityOf(second)).Dot(first.normal)
			if depth > tuning.CrushedSlops*l.Slop || cosine < tuning.SquarelyCosine && first.fixed && second.fixed && (closing > l.Creep || c.Crushed) {
				if closing > 0 && c.bodies.Status[second.body].Kind == body.Kinematic && c.velocityOf(first).Dot(first.normal) < c.velocityOf(second).Dot(second.normal) {
					return second
				}
				return first
			}
		}
	}
	return nil
}

// drivenByKinematic reports whether t is a kinematic body, or is pressed on to the character by one.
func (c *controller) drivenByKinematic(t *touch) bool {
	return c.unyielding(t.body, c.Body, t.normal, tuning.CrushDepth, true)
}

// unyielding reports whether the body id, which pushes on from along normal, cannot give way: it is
// immovable, or leans on what is through at most depth others. With kinematic, static bodies do not
// count.
func (c *controller) unyielding(id, from body.ID, normal physics.Vec2, depth int, kinematic bool) bool {
	if kind := c.bodies.Status[id].Kind; kind != body.Dynamic || depth == 0 {
		return kind == body.Kinematic || kind == body.Static && !kinematic
	}
	var m manifold.Manifold
	for at := range c.contacts.OfBody(id) {
		con := &c.contacts.Rows[at]
		if con.Other(id) == from || !con.Touches() || !con.Blocks() {
			continue
		}
		c.contacts.Load(at, &m)
		if con.Bodies[0] == id {
			m.Normal = m.Normal.Neg()
		}
		if m.Normal.Dot(normal) > tuning.LeaningCosine && c.unyielding(con.Other(id), id, normal, depth-1, kinematic) {
			return true
		}
	}
	return false
}
