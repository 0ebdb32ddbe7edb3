// Package collider stores the shapes of the world, each with its material, its
// filter, its bounds and the body that carries it. A collider is not a body: a
// static one has no motion at all, and a body may carry any number. Contacts are
// between convex child shapes, of which a compound or a tile map has many.
package collider

// What a collider is.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// ID is a collider's row in the [Store]. 0 means none.
type ID = int32

// Filter says which colliders pass through each other, as in components.LayersData.
type Filter struct {
	In, Ignore uint64
	Group      int64
}

// Meets reports whether two filters let their colliders touch.
func (f *Filter) Meets(other *Filter) bool {
	return f.In&other.Ignore == 0 && other.In&f.Ignore == 0 && (f.Group == 0 || f.Group != other.Group)
}

// Def is what the game says about a collider. It must be valid.
type Def struct {
	Shape  physics.Shape
	Tiles  Tiles // in place of Shape
	Sensor bool
	// OneSided makes each segment solid only on the side of its first normal, in place of Side.
	OneSided bool
	// SeesSensors has a sensor detect others too.
	SeesSensors bool
	Loading

	Material                        physics.Material
	Side                            physics.Vec2 // the unit solid side of a one-way collider; otherwise zero
	SurfaceSpeed, RollingResistance float64
	Filter
}

// Loading says what is done with the impulses that a collider takes.
type Loading struct {
	// Tallied has them added up in each tick.
	Tallied bool
	// Breakable has it give way to more than Strength. With BreaksBody, all the colliders of its body that have that too go with it.
	Breakable, BreaksBody bool
	Strength              float64
}

// HasShape reports whether d has a shape or tiles.
func (d *Def) HasShape() bool { return d.Tiles != nil || d.Shape != physics.Shape{} }

// slick returns 1 if some part of d may be solid and have no friction, and otherwise 0.
func (d *Def) slick() int {
	return int(table.Bit(d.Tiles != nil || d.HasShape() && !d.Sensor && d.Material.Friction == 0))
}

// Size is what follows from a collider's outline and the point about which it turns.
type Size struct {
	Radius    float64 // of its farthest point
	Thickness float64 // half the least width of any convex part
	Round     bool    // it is one circle about that point
	Shifted   bool    // it is a part whose frame is not its body's
}

// Properties is all that stays the same about a collider from one edit to the next.
type Properties struct {
	Size
	Def
}

// Measure returns the size of d's outline about a pivot.
func (d *Def) Measure(pivot physics.Vec2) Size {
	size := Size{Thickness: math.Inf(1), Round: d.Shape.NumVertices() == 1 && d.Shape.Vertex(0) == pivot}
	if d.Tiles != nil {
		box := d.Tiles.Bounds()
		size.Radius = box.Size().Length() + box.Min.Length() + pivot.Length()
	}
	for i := range d.Shape.NumParts() {
		part := d.Shape.Part(i)
		for v := range part.NumVertices() {
			size.Radius = max(size.Radius, part.Vertex(v).Distance(pivot)+part.Radius())
		}
		// A convex part is at least as wide as its area over its length.
		extent := part.Bounds(physics.Pose{}).Size()
		size.Thickness = min(size.Thickness, max(part.Radius(), part.Area()/max(extent.X, extent.Y)/2))
	}
	return size
}

// manyParts is the most parts of a static shape that are measured one by one.
const manyParts = 256

// measureStatic is Measure for a collider that never moves. Nothing depends on how thin that is, and
// any radius that holds it will do. So terrain is measured by its bounds, and a cut needs no pass over its parts.
func (d *Def) measureStatic() Size {
	if d.Shape.NumParts() <= manyParts {
		return d.Measure(physics.Vec2{})
	}
	box := d.Shape.Bounds(physics.Pose{})
	return Size{Radius: physics.V(max(-box.Min.X, box.Max.X), max(-box.Min.Y, box.Max.Y)).Length(), Thickness: math.Inf(1)}
}

// Geometry returns what a body of this definition gets from carrying d alone.
func (d *Def) Geometry(carrier *body.Def) (g body.Geometry) {
	if carrier.Kind == body.Static {
		size := d.measureStatic()
		return body.Geometry{Radius: size.Radius, Thickness: size.Thickness}
	}
	center, inertia := carrier.Center, carrier.Inertia
	if !carrier.Balanced {
		center, inertia = d.Shape.Centroid(), d.Shape.Inertia(carrier.Mass)
	}
	if carrier.Turns && inertia > 0 {
		g.InvInertia = 1 / inertia
		g.Pivot = center
	}
	size := d.Measure(g.Pivot)
	g.Radius, g.Thickness = size.Radius, size.Thickness
	if carrier.Turns && !size.Round {
		g.TurnRadius = size.Radius
	}
	return g
}

// Flags are facts about a collider that the broadphase reads without looking further.
type Flags = uint8

// The flags.
const (
	Static     Flags = 1 << iota // no body moves it
	Dynamic                      // its body is dynamic
	Composite                    // it may have several child shapes, or is one of several solid colliders of a body
	Unfiltered                   // it is dynamic, no sensor, and ignores no layer or group
	Moving                       // its body moves in this tick
	Edited                       // the game changed it or its body before this tick
	Teleported                   // and that changed its pose or outline
	Reindexed                    // it has new enlarged bounds, so its pairs are out of date

	// Busy colliders are those whose pairs and contacts must be looked at.
	Busy = Moving | Edited
	// Seamed colliders have a surface that may go on in another shape.
	Seamed = Static | Composite
)

// Placement is where a static collider is in the world, or a part on its body.
type Placement struct {
	physics.Pose
	Angle float64
}
