package character

// Ground that is no collider, such as a soft body. Whoever offers it also bears the character's weight.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
)

// Footing is a surface that a character touches, and may stand on.
type Footing struct {
	Character body.ID
	// Under is the dynamic body that the surface belongs to.
	Under                   body.ID
	Point, Normal, Velocity physics.Vec2 // of the surface; Normal points out of it
	Friction                float64
}

// footings are those on offer, and the obstacle that stands for the present character's.
type footings struct {
	offered []Footing
	standIn obstacle
}

// OfferFootings replaces the footings on offer, and keeps the list. A character takes the flattest of its own.
func (s *Store) OfferFootings(list []Footing) { s.controller.footings.offered = list }

// touchFooting adds the character's footing to its touches, if it is walkable.
func (c *controller) touchFooting() {
	var best *Footing
	for i := range c.footings.offered {
		f := &c.footings.offered[i]
		if f.Character == c.Body && c.walkable(f.Normal) && (best == nil || f.Normal.Dot(c.up) > best.Normal.Dot(c.up)) {
			best = f
		}
	}
	if best == nil {
		return
	}
	carrier := c.bodies.StatePath(best.Under)
	c.footings.standIn = obstacle{
		Identity: c.bodies.Identity[best.Under], body: best.Under, friction: best.Friction, drift: best.Velocity.Sub(carrier.VelocityAt(best.Point)),
	}
	c.touches = append(c.touches, touch{obstacle: &c.footings.standIn, normal: best.Normal, point: best.Point})
}
