package character

// A character's outline: the convex shapes of all the solid colliders of its body.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/surface"
)

// ownShape is one of those shapes. It is listed again when the character turns, so only its Position is left to add.
type ownShape struct {
	shape    physics.Shape
	collider collider.ID
	offset   physics.Vec2 // from the character's Position, in the world
	angle    float64
	rotation physics.Rotation
}

// at returns the shape with the character at a position.
func (o *ownShape) at(position physics.Vec2) surface.Part {
	return surface.Part{Shape: o.shape, Pose: physics.Pose{Position: position.Add(o.offset), Rotation: o.rotation}}
}

// findOutline lists the shapes of the character that is being worked on.
func (c *controller) findOutline() {
	c.outline = c.outline[:0]
	rotation := c.bodies.Turn(c.Body, c.Angle)
	for id := range c.colliders.OfBody(c.Body) {
		def, local := c.colliders.Of(id), c.colliders.Placement(id)
		own := ownShape{collider: id, offset: rotation.Apply(local.Position), angle: c.Angle, rotation: rotation}
		if local.Angle != 0 {
			own.angle += local.Angle
			own.rotation = physics.Turn(own.angle)
		}
		for i := 0; i < def.Shape.NumParts() && !def.Sensor; i++ {
			own.shape = def.Shape.Part(i)
			c.outline = append(c.outline, own)
		}
	}
}

// outlineBounds returns a box that holds the outline, which must not be empty.
func (c *controller) outlineBounds() (box physics.Bounds) {
	for i := range c.outline {
		part := c.outline[i].at(c.Position)
		if i == 0 {
			box = part.Shape.Bounds(part.Pose)
		} else {
			box = box.Union(part.Shape.Bounds(part.Pose))
		}
	}
	return box
}

// roundness returns the radius of the character's main shape.
func (c *controller) roundness() float64 {
	if len(c.outline) == 0 {
		return 0
	}
	return c.outline[0].shape.Radius()
}

// blocks reports whether a collider can stop any of the outline.
func (c *controller) blocks(other collider.ID) bool {
	for i := range c.outline {
		if own := c.outline[i].collider; (i == 0 || own != c.outline[i-1].collider) && c.stops(own, other) {
			return true
		}
	}
	return false
}

// meets reports whether an obstacle can stop one shape. With a single collider, every obstacle can.
func (c *controller) meets(own *ownShape, o *obstacle) bool {
	return c.outline[0].collider == c.outline[len(c.outline)-1].collider || c.stops(own.collider, o.collider)
}

// stops reports whether a collider can stop one of the character's own in this tick.
func (c *controller) stops(own, other collider.ID) bool {
	return c.colliders.CanCollide(own, other) && !c.disabled(own, other)
}
