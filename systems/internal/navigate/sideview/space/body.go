package space

// The character, as far as it shapes its space.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Axes are a character's own directions, in the world.
type Axes struct{ Right, Up physics.Vec2 }

// ToLocal returns a point or a direction of the world in these axes.
func (a *Axes) ToLocal(v physics.Vec2) physics.Vec2 { return physics.V(v.Dot(a.Right), v.Dot(a.Up)) }

// ToWorld undoes ToLocal.
func (a *Axes) ToWorld(v physics.Vec2) physics.Vec2 { return a.Right.Scale(v.X).AddScaled(a.Up, v.Y) }

// BoundsToLocal returns a box in these axes that holds one of the world.
func (a *Axes) BoundsToLocal(box physics.Bounds) physics.Bounds { return mapBounds(box, a.ToLocal) }

// BoundsToWorld returns a box of the world that holds one in these axes.
func (a *Axes) BoundsToWorld(box physics.Bounds) physics.Bounds { return mapBounds(box, a.ToWorld) }

func mapBounds(box physics.Bounds, to func(physics.Vec2) physics.Vec2) physics.Bounds {
	diagonal := physics.BoundsFromCorners(to(box.Min), to(box.Max))
	return diagonal.Union(physics.BoundsFromCorners(to(physics.V(box.Min.X, box.Max.Y)), to(physics.V(box.Max.X, box.Min.Y))))
}

// Body is all that a space depends on, but for the level.
type Body struct {
	Axes
	Filter  collider.Filter
	Lengths tuning.Lengths
	// These are as in character.Controls.
	SlopeCosine, Step, Snap, JumpHeight float64
	Climbs                              bool
	// Stride is how far it runs in a tick.
	Stride float64

	// Box holds the outline, with the character's Position at the origin, and Radius is that of its roundest part. AddPart sets them.
	Box    physics.Bounds
	Radius float64
	parts  []convex // mirrored through the origin, as a Minkowski sum needs them
}

// AddPart adds a convex shape to the outline, at a pose that is relative to the character's Position.
//
// The part loses a thin skin at its sides and its top. Otherwise a corridor that it just fits would be a line with no inside.
func (b *Body) AddPart(shape physics.Shape, pose physics.Pose) {
	part := convex{core: b.appendCore(nil, shape, pose), radius: shape.Radius()}
	box := part.bounds()
	if len(b.parts) == 0 {
		b.Box = box
	}
	b.Box = b.Box.Union(box)
	b.Radius = max(b.Radius, part.radius)

	size := box.Size()
	skin := min(2*b.Lengths.Touch, size.X/4, size.Y/4)
	feet := physics.V(box.Center().X, box.Min.Y)
	for i, vertex := range part.core {
		if part.radius > skin {
			vertex.Y -= skin
		} else if skin > 0 {
			vertex.X -= float64(2 * skin * (vertex.X - feet.X) / size.X)
			vertex.Y -= float64(skin * (vertex.Y - feet.Y) / size.Y)
		}
		part.core[i] = vertex.Neg()
	}
	if part.radius > skin {
		part.radius -= skin
	}
	b.parts = append(b.parts, part)
}

// tiny is a length that counts as none. It is far above the rounding of a coordinate, and far below any that the engine heeds.
func (b *Body) tiny() float64 { return float64(b.Lengths.Touch / 50) }
