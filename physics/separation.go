package physics

// The signed distance between two convex parts, by separating axes.

import "math"

// separation is the direction along which two convex parts are farthest apart,
// or overlap least. One part owns it: the normal is fixed in the owner's frame.
type separation struct {
	owner, other *geometry
	swapped      bool    // the owner is the second part
	pose         Pose    // of other, in the owner's frame
	normal       Vec2    // out of the owner
	gap          float64 // between the surfaces; negative when they overlap
	face         int     // the owner's face, or -1 when two corners are nearest
	vertex       int     // the vertex of other that reaches farthest against normal
	corner       Vec2    // the owner's corner, when face is -1
}

// rounding is the distance below which directions between points are noise.
const rounding = 1e-11

// find fills s for the part b, placed by pose in the frame of the part a. The pose must be finite.
func (s *separation) find(a, b *geometry, pose Pose) {
	s.owner, s.other, s.swapped, s.pose = a, b, false, pose
	if len(a.normals) == 0 && len(b.normals) == 0 {
		s.normal, s.gap, s.face, s.vertex, s.corner = Vec2{0, 1}, -a.radius-b.radius, -1, 0, a.vertices[0]
		s.between(a.vertices[0], pose.ToWorld(b.vertices[0]), 0)
		return
	}
	var gap float64
	s.face, gap = bestFace(a, b, pose)
	if len(b.normals) > 0 {
		back := pose.inverse()
		if face, gapB := bestFace(b, a, back); gapB > gap+rounding {
			s.owner, s.other, s.swapped, s.pose = b, a, true, back
			s.face, gap = face, gapB
		}
	}
	s.useFace(s.face)
	if gap < -MinSize { // more than rounding can make of segments in one line
		return
	}

	// The cores are apart, or nearly. The face gives their distance unless the nearest
	// vertex lies beyond one of its ends.
	near := s.pose.ToWorld(s.other.vertices[s.vertex])
	end, between := nearestOnSegment(near, s.owner.vertices[s.face], s.owner.vertices[s.owner.next(s.face)])
	if between {
		return
	}
	vertex := s.vertex
	if len(s.other.normals) > 0 {
		second := s.secondVertex()
		far := s.pose.ToWorld(s.other.vertices[second])
		if near, between = nearestOnSegment(end, near, far); between {
			return // parallel faces, side by side
		}
		if near == far {
			vertex = second
		}
	}
	s.between(end, near, vertex)
}

// between makes s the line from the owner's corner to a vertex of the other
// part, unless they coincide or the face parts the two as well.
func (s *separation) between(corner, point Vec2, vertex int) {
	line := point.Sub(corner)
	distance, radii := line.Length(), s.owner.radius+s.other.radius
	if distance <= rounding || s.face >= 0 && math.Abs(line.Cross(s.normal)) <= rounding {
		return
	}
	normal := Vec2{line.X / distance, line.Y / distance}
	if s.face >= 0 {
		// Between very near corners the line may point anywhere, so measure along it.
		_, ahead := s.other.lowest(s.pose.Rotation.Undo(normal))
		_, behind := s.owner.lowest(normal.Neg())
		if ahead+behind+normal.Dot(s.pose.Position) <= max(s.gap+radii, 0) {
			return
		}
	}
	s.normal, s.gap, s.face, s.vertex, s.corner = normal, distance-radii, -1, vertex, corner
}

// useFace makes s the separation along one face of the owner.
func (s *separation) useFace(face int) {
	s.face, s.normal = face, s.owner.normals[face]
	var reach float64
	s.vertex, reach = s.other.lowest(s.pose.Rotation.Undo(s.normal))
	s.gap = reach + s.normal.Dot(s.pose.Position.Sub(s.owner.vertices[face])) - s.owner.radius - s.other.radius
}

// secondVertex returns the far end of the other part's side that starts at
// s.vertex and faces the owner most squarely.
func (s *separation) secondVertex() int {
	g, direction := s.other, s.pose.Rotation.Undo(s.normal)
	before := g.previous(s.vertex)
	if g.normals[before].Dot(direction) < g.normals[s.vertex].Dot(direction) {
		return before
	}
	return g.next(s.vertex)
}

// bestFace returns the face of a's core that b's core is farthest outside.
func bestFace(a, b *geometry, pose Pose) (face int, gap float64) {
	if a.boxy {
		return bestSide(a.vertices[2], b, pose)
	}
	// No face is farther from b than from a disc inside it, which rules out most at a glance.
	vertices, middle := a.vertices[:len(a.normals)], pose.ToWorld(b.middle)
	most := func(i int) float64 { return a.normals[i].Dot(middle.Sub(vertices[i])) }
	exactly := func(i int) float64 {
		direction := pose.Rotation.Undo(a.normals[i])
		reach := direction.Dot(b.vertices[0])
		for _, vertex := range b.vertices[1:] {
			reach = min(reach, direction.Dot(vertex))
		}
		return reach + a.normals[i].Dot(pose.Position.Sub(vertices[i]))
	}
	gap = math.Inf(-1)
	if len(vertices) == 0 {
		return 0, gap
	}
	first := 0
	for i := range vertices {
		if d := most(i); d > gap {
			first, gap = i, d
		}
	}
	face, gap = first, exactly(first)
	for i := range vertices {
		if most(i)-b.inside >= gap && i != first {
			if d := exactly(i); d > gap || d == gap && i < face {
				face, gap = i, d
			}
		}
	}
	return face, gap
}

// bestSide is bestFace for a box with the given corner, whose faces look toward -y, +x, +y and -x.
func bestSide(corner Vec2, b *geometry, pose Pose) (face int, gap float64) {
	low, high := b.turnedCore(pose.Rotation)
	at := pose.Position
	gap = -high.Y - (at.Y + corner.Y)
	for i, d := range [3]float64{low.X + (at.X - corner.X), low.Y + (at.Y - corner.Y), -high.X - (at.X + corner.X)} {
		if d > gap {
			face, gap = i+1, d
		}
	}
	return face, gap
}
