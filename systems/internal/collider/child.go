package collider

// The convex child shapes of a collider.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/event"
	"github.com/tendon2d/tendon/systems/internal/surface"
)

// Tiles is a grid of child shapes. Its values must be comparable.
type Tiles interface {
	// Bounds holds every tile, in the collider's frame.
	Bounds() physics.Bounds
	// CellSize is the width and height of one cell.
	CellSize() physics.Vec2
	// Children appends, in order of Number, those that may overlap a box in the
	// collider's frame. One with no Material of its own takes the one given.
	Children(local physics.Bounds, material physics.Material, dst []Child) []Child
}

// MaxTileChildren is the most children that one tile has. A tile's Numbers start at its cell's place in the grid times this.
const MaxTileChildren = 64

// Child is one convex part of a collider.
type Child struct {
	Number              uint32
	Sensor, SeesSensors bool
	Shape               physics.Shape
	Cell
	Material physics.Material
}

// Cell is what sets one tile apart from the rest of its map. Any other child has only a Side.
type Cell struct {
	Tile     event.Tile
	Offset   physics.Vec2 // of the shape's origin, in the collider's frame
	Side     physics.Vec2 // as in Def
	Strength float64      // unless it is 0, the tile is breakable with this in place of the Def's
}

// OneWay reports whether the child is solid from one side only.
func (c *Cell) OneWay() bool { return c.Side != physics.Vec2{} }

// SideOf returns the solid side of one of d's convex parts, or zero if it is solid all round.
func (d *Def) SideOf(part physics.Shape) physics.Vec2 {
	if d.OneSided && part.NumVertices() == 2 {
		return part.Normal(0).Add(physics.Vec2{}) // adding 0 turns -0 into 0
	}
	return d.Side
}

// OneWayOf returns from where a child is solid, given its Number and its Side.
func (d *Def) OneWayOf(number uint32, side physics.Vec2) surface.OneWay {
	way, count := surface.OneWay{Side: side}, d.Shape.NumParts()
	if !d.OneSided || count < 2 || uint64(number) >= uint64(count) {
		return way
	}
	i := int(number)
	part := d.Shape.Part(i)
	for end, next := range [2]physics.Shape{d.Shape.Part((i + count - 1) % count), d.Shape.Part((i + 1) % count)} {
		if part.NumVertices() == 2 && next.NumVertices() == 2 && next.Vertex(1-end) == part.Vertex(end) {
			way.Joins[end] = next.Normal(0)
		}
	}
	return way
}

// Placed returns c in the world, given its collider's frame.
func (c *Child) Placed(frame physics.Pose) surface.Part {
	return surface.Part{Shape: c.Shape, Pose: physics.Pose{Position: frame.ToWorld(c.Offset), Rotation: frame.Rotation}}
}

// Part returns the child for the i-th convex part of d's Shape.
func (d *Def) Part(i int) Child {
	var room [1]Child
	return d.appendChild(room[:0], i, d.Shape.Part(i))[0]
}

// appendChild appends the child for a convex part of d's Shape. It is filled in place, which is quicker than a copy.
func (d *Def) appendChild(dst []Child, number int, part physics.Shape) []Child {
	dst = append(dst, Child{})
	child := &dst[len(dst)-1]
	child.Number, child.Shape = uint32(number), part
	child.SeesSensors = d.SeesSensors
	child.Sensor, child.Side, child.Material = d.Sensor, d.SideOf(part), d.Material
	return dst
}

// Children appends, in order of Number, those that may overlap a box in the collider's own frame.
func (d *Def) Children(local physics.Bounds, dst []Child) []Child {
	if d.Tiles == nil {
		d.Shape.PartsIn(local, func(i int) bool {
			dst = d.appendChild(dst, i, d.Shape.Part(i))
			return true
		})
		return dst
	}
	first := len(dst)
	dst = d.Tiles.Children(local, d.Material, dst)
	for i := first; i < len(dst); i++ {
		child := &dst[i]
		child.Sensor, child.SeesSensors = child.Sensor || d.Sensor, d.SeesSensors
		if !child.OneWay() {
			child.Side = d.SideOf(child.Shape)
		}
	}
	return dst
}

// Bounds returns a box that holds the whole outline, given the collider's frame.
func (d *Def) Bounds(frame physics.Pose) physics.Bounds {
	if d.Tiles != nil {
		return d.Tiles.Bounds().ToWorld(frame)
	}
	return d.Shape.Bounds(frame)
}
