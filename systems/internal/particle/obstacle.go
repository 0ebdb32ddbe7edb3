package particle

// Convex shapes, as a point meets them.

import (
	"math"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/event"
)

// Obstacle is one convex child shape of a collider.
type Obstacle struct {
	Entity donburi.Entity
	Tile   event.Tile
	// SurfaceSpeed is that of a conveyor, along the Perp of the normal.
	SurfaceSpeed float64
	// Thickness is a lower bound on its width in any direction.
	Thickness float64
	// Carrier is an index in [Scene.Carriers]. The outline is in its frame.
	Carrier int32

	first, count int32 // of its faces
	radius       float64
	outline      int32 // one more than its index in [Scene.Outlines], or 0
	box          physics.Bounds
	side         physics.Vec2 // that is solid, if it is one-way
}

// OneWay reports whether it is solid from only one side.
func (o *Obstacle) OneWay() bool { return o.side != physics.Vec2{} }

// face is a vertex of an obstacle's core, and the edge from there to the next.
type face struct {
	vertex, normal physics.Vec2
	length         float64
}

// obstacleFor returns the index of a child's obstacle, and makes that if need be.
func (s *Scene) obstacleFor(id collider.ID, child *collider.Child) int32 {
	// The map's pairs have no order, so the child's number is kept apart from the ids by its sign.
	number := ^int32(child.Number)
	if at := s.obstacleOf.Get(id, number); at != 0 {
		return at - 1
	}
	colliders := s.engine.Colliders
	o := Obstacle{
		Entity: donburi.Entity(colliders.Identity[id].Owner), Tile: child.Tile,
		Carrier: s.CarrierOf(colliders.Carrier(id)), SurfaceSpeed: colliders.Of(id).SurfaceSpeed,
		first: int32(len(s.faces)), count: int32(child.Shape.NumVertices()), radius: child.Shape.Radius(),
	}
	// A convex shape is at least as wide as its area over its length.
	extent := child.Shape.Bounds(physics.Pose{}).Size()
	o.Thickness = max(2*o.radius, child.Shape.Area()/extent.Length())
	var home physics.Pose
	if o.Carrier != 0 {
		at := s.engine.Bodies.Center(colliders.Carrier(id))
		home = physics.Pose{Position: at.Center}.Turned(at.Angle)
	}
	pose := child.Placed(colliders.Frame(id)).Pose
	o.side = home.Rotation.Undo(pose.Rotation.Apply(child.Side))
	for i := range int(o.count) {
		f := face{vertex: home.ToLocal(pose.ToWorld(child.Shape.Vertex(i)))}
		if o.count > 1 {
			f.normal = home.Rotation.Undo(pose.Rotation.Apply(child.Shape.Normal(i)))
			f.length = child.Shape.Vertex(i).Distance(child.Shape.Vertex((i + 1) % int(o.count)))
		}
		s.faces = append(s.faces, f)
	}
	s.add(&o)
	s.obstacleOf.Set(id, number, int32(len(s.Obstacles)))
	return int32(len(s.Obstacles) - 1)
}

// add appends an obstacle whose faces are the last.
func (s *Scene) add(o *Obstacle) {
	s.enclose(o)
	s.Obstacles = append(s.Obstacles, *o)
}

// enclose sets the box of an obstacle whose faces are the last.
func (s *Scene) enclose(o *Obstacle) {
	o.box = physics.Bounds{Min: s.faces[o.first].vertex, Max: s.faces[o.first].vertex}
	for _, f := range s.faces[o.first:] {
		o.box = o.box.Union(physics.Bounds{Min: f.vertex, Max: f.vertex})
	}
	o.box = o.box.Inflate(o.radius)
}

// beyond returns a lower bound on the distance from a box to a point, which is negative inside. It needs no branch.
func beyond(box *physics.Bounds, point physics.Vec2) float64 {
	x := math.Abs(box.Min.X-point.X+(box.Max.X-point.X)) - (box.Max.X - box.Min.X)
	y := math.Abs(box.Min.Y-point.Y+(box.Max.Y-point.Y)) - (box.Max.Y - box.Min.Y)
	return float64((x + y + math.Abs(x-y)) / 4)
}

// nearest returns the distance from an obstacle to a point in its carrier's frame, which is negative inside, and the way out.
func (s *Scene) nearest(o *Obstacle, point physics.Vec2) (distance float64, normal physics.Vec2) {
	if o.outline != 0 {
		return s.nearestOutline(o, point)
	}
	faces := s.faces[o.first : o.first+o.count]
	corner := faces[0].vertex
	if len(faces) > 1 {
		f, height := &faces[0], math.Inf(-1)
		for i := range faces {
			if above := faces[i].normal.Dot(point.Sub(faces[i].vertex)); above > height {
				f, height = &faces[i], above
			}
		}
		along := f.normal.Perp().Dot(point.Sub(f.vertex))
		if height < 0 && len(faces) > 2 || along >= 0 && along <= f.length {
			return height - o.radius, f.normal
		}
		corner = f.vertex
		if along > 0 {
			corner = corner.AddScaled(f.normal.Perp(), f.length)
		}
	}
	line := point.Sub(corner)
	length := line.Length()
	if length == 0 {
		return -o.radius, physics.Vec2{Y: -1}
	}
	return length - o.radius, line.Scale(1 / length)
}

// Nearest returns the distance from an obstacle, as the present step leaves it, to a point of the world. It is
// negative inside. The normal is the way out.
func (s *Scene) Nearest(obstacle int32, point physics.Vec2) (distance float64, normal physics.Vec2) {
	o := &s.Obstacles[obstacle]
	if o.Carrier == 0 {
		return s.nearest(o, point)
	}
	frame := &s.Carriers[o.Carrier].To
	distance, normal = s.nearest(o, frame.ToLocal(point))
	return distance, frame.Rotation.Apply(normal)
}

// Curvature returns the angle by which a touch's normal turns as the particle moves sideways by one unit. It is 0 beside a face.
func (s *Scene) Curvature(t *Touch) float64 {
	o := &s.Obstacles[t.Obstacle]
	normal := s.Carriers[o.Carrier].To.Rotation.Undo(t.Normal)
	for _, f := range s.faces[o.first : o.first+o.count] {
		if f.normal.Dot(normal) > faceCosine {
			return 0
		}
	}
	return 1 / max(t.Distance+o.radius, physics.MinSize)
}
