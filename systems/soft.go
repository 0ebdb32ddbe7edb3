package systems

// Reading the shape of a soft body or a cord, and cutting cords.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/soft"
)

// Mesh is the present shape of a soft body or a cord. Keep one and pass it to [ReadMesh] again, which then allocates nothing.
type Mesh struct {
	// Points are in world coordinates. Those of a cord run along its middle, from its end A to its end B.
	Points []physics.Vec2
	// Rest says where each point is in a soft body's Shape, which makes it a texture coordinate.
	// For a cord, X is the length of cord from the point to the end B.
	Rest []physics.Vec2
	// Triangles fill a soft body. Each has three indices into Points. A cord has none.
	Triangles [][3]int
	// Edges make up a soft body's outline, in no particular order, or are a cord's links. Each has two indices into Points.
	Edges [][2]int
	// Thickness is a cord's width. It is 0 for a soft body.
	Thickness float64
	// Pieces is 1 until it is torn apart or cut.
	Pieces int
}

// Area returns the area of a soft body's mesh. A triangle that is inside out counts as negative.
func (m *Mesh) Area() (sum float64) {
	for _, t := range m.Triangles {
		sum += m.Points[t[1]].Sub(m.Points[t[0]]).Cross(m.Points[t[2]].Sub(m.Points[t[0]]))
	}
	return sum / 2
}

// Bounds returns the box round the mesh.
func (m *Mesh) Bounds() (box physics.Bounds) {
	for i, point := range m.Points {
		around := physics.Bounds{Min: point, Max: point}
		if i == 0 {
			box = around
		}
		box = box.Union(around)
	}
	return box.Inflate(float64(m.Thickness / 2))
}

// ToWorld returns where a point of a soft body's Shape is now. Use it to draw something that is stuck to the body, such as
// an eye. A point that is outside the Shape moves with the nearest part of it. For a mesh with no triangles, it returns the point.
func (m *Mesh) ToWorld(rest physics.Vec2) physics.Vec2 { return soft.ToWorld((*soft.Figure)(m), rest) }

// ReadMesh sets mesh to the shape of a soft body or a cord, a fraction of the way through the last tick: 1
// is the present, and see [DrawPose] for less. It reports false, and empties the mesh, for any other entity,
// and for one that has a bad value or that no tick or [Refresh] has seen yet.
func ReadMesh(world donburi.World, entity donburi.Entity, fraction float64, mesh *Mesh) bool {
	b := soft.Find(bridge.Find(world), entity)
	b.Draw((*soft.Figure)(mesh), fraction)
	return b != nil
}

// CutCords cuts each cord wherever the line from one point to another crosses its middle, and appends the cords that
// it cut. The pieces of a cord stay one entity. Call it between ticks. See [Filter] for which state of the world it sees.
func CutCords(world donburi.World, from, to physics.Vec2, filter Filter, dst []donburi.Entity) []donburi.Entity {
	return soft.CutCords(bridge.Of(world), from, to, filter, dst)
}
