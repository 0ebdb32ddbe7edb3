package particle

// Bodies that have no collider, and whose outline changes: the soft ones.
//
// During the particles' steps, one keeps the shape that it had as the tick began, and moves as its carrier does.
// Settle then takes it to its new shape. Each is one obstacle, which may be concave and have holes.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
)

// Outline is such a body, as the caller describes it before Begin and again before Settle.
type Outline struct {
	Body   body.ID
	Filter collider.Filter
	// Edges are in world coordinates, and have the inside toward their Perp. The body reaches Radius beyond them, and lies in Bounds.
	Edges  [][2]physics.Vec2
	Radius float64
	Bounds physics.Bounds
	// Density is as in [Carrier].
	Density float64
}

// outlineState is what a tick knows of an Outline.
type outlineState struct {
	obstacle int32 // one more than its index, or 0 if it has none yet
	before   int32 // one more than the index of its first face before Settle, or 0 if its edges then were others
}

// Outline returns the index in [Scene.Outlines] of the body that an obstacle is, if it is one.
func (o *Obstacle) Outline() (index int, ok bool) { return int(o.outline) - 1, o.outline != 0 }

// outlinesNear calls visit for each that may enter a box.
func (s *Scene) outlinesNear(box physics.Bounds, reach func(body.ID) float64, visit func(index int)) {
	for i := range s.Outlines {
		if o := &s.Outlines[i]; o.Bounds.Inflate(reach(o.Body)).Overlaps(box) {
			visit(i)
		}
	}
}

// lookAtOutlines adds those that may enter a box to the solids of the region that is being filled.
func (s *Scene) lookAtOutlines(box physics.Bounds, filter collider.Filter) {
	s.outlinesNear(box, s.limitOf, func(i int) {
		if filter.Meets(&s.Outlines[i].Filter) {
			s.solids = append(s.solids, s.obstacleOfOutline(i))
		}
	})
}

// obstacleOfOutline returns the index of an outline's obstacle, and makes that if need be.
func (s *Scene) obstacleOfOutline(index int) int32 {
	state, outline := &s.outlined[index], &s.Outlines[index]
	if state.obstacle == 0 {
		at := s.engine.Bodies.Center(outline.Body)
		o := Obstacle{Entity: s.entityOf(outline.Body), Carrier: s.CarrierOf(outline.Body), outline: int32(index) + 1, radius: outline.Radius}
		s.shape(&o, physics.Pose{Position: at.Center}.Turned(at.Angle))
		s.add(&o)
		state.obstacle = int32(len(s.Obstacles))
		c := &s.Carriers[o.Carrier]
		c.Density, c.Radius = outline.Density, max(c.Radius, outline.Bounds.Size().X/2, outline.Bounds.Size().Y/2)
	}
	return state.obstacle - 1
}

// shape gives an obstacle new faces in a frame: two for each edge, so that each pair is a capsule.
func (s *Scene) shape(o *Obstacle, frame physics.Pose) {
	edges := s.Outlines[o.outline-1].Edges
	o.first, o.count = int32(len(s.faces)), int32(2*len(edges))
	for _, edge := range edges {
		from, to := frame.ToLocal(edge[0]), frame.ToLocal(edge[1])
		normal, length := to.Sub(from).PerpBack().Unit(), from.Distance(to)
		s.faces = append(s.faces, face{from, normal, length}, face{to, normal.Neg(), length})
	}
}

// reshapeOutlines gives each outline's obstacle the shape that the tick has left. Its carrier has been moved already.
func (s *Scene) reshapeOutlines() {
	for i := range s.outlined {
		state := &s.outlined[i]
		if state.obstacle == 0 {
			continue
		}
		o := &s.Obstacles[state.obstacle-1]
		c, first, count := &s.Carriers[o.Carrier], o.first, o.count
		s.shape(o, c.To)
		s.enclose(o)
		change := s.Outlines[i].Bounds.Size().Length() // that of a body which has torn
		if o.count == count {
			state.before, change = first+1, 0
			for k := range count {
				change = max(change, s.faces[first+k].vertex.Distance(s.faces[o.first+k].vertex))
			}
		}
		c.travel += change
		c.limit += change
	}
}

// nearestEdge returns the first face of the edge among some that is nearest to a point, and the share of the way along it. It also says whether they enclose the point.
func (s *Scene) nearestEdge(first, count int32, point physics.Vec2) (nearest int32, share float64, inside bool) {
	least := math.Inf(1)
	nearest = first
	for k := first; k < first+count; k += 2 {
		f, to := &s.faces[k], s.faces[k+1].vertex
		line := point.Sub(f.vertex)
		height, along := f.normal.Dot(line), f.normal.Cross(line)
		within := min(max(along, 0), f.length)
		if square := float64(height*height) + float64((along-within)*(along-within)); square < least && f.length > 0 {
			nearest, share, least = k, within/f.length, square
		}
		inside = inside != ((f.vertex.Y > point.Y) != (to.Y > point.Y) && (height < 0) == (to.Y > f.vertex.Y))
	}
	return nearest, share, inside
}

func (s *Scene) pointOn(edge int32, share float64) physics.Vec2 {
	return s.faces[edge].vertex.Lerp(s.faces[edge+1].vertex, share)
}

// nearestOutline is nearest for an outline's obstacle.
func (s *Scene) nearestOutline(o *Obstacle, point physics.Vec2) (distance float64, normal physics.Vec2) {
	edge, share, inside := s.nearestEdge(o.first, o.count, point)
	line := point.Sub(s.pointOn(edge, share))
	distance = line.Length()
	if distance == 0 {
		return -o.radius, s.faces[edge].normal
	}
	if inside {
		distance = -distance
	}
	return distance - o.radius, line.Scale(1 / distance)
}

// castOutline is cast for an outline's obstacle.
func (s *Scene) castOutline(o *Obstacle, from, to physics.Vec2, radius float64, b *block) {
	if distance, _ := s.nearestOutline(o, from); distance <= 0 {
		return
	}
	path := physics.BoundsFromCorners(from, to).Inflate(radius + o.radius)
	for k := o.first; k < o.first+o.count; k += 2 {
		if physics.BoundsFromCorners(s.faces[k].vertex, s.faces[k+1].vertex).Overlaps(path) {
			edge, crossing := Obstacle{first: k, count: 2, radius: o.radius}, block{obstacle: b.obstacle, time: noCrossing}
			if s.cast(&edge, from, to, radius, &crossing); crossing.time < b.time {
				*b = crossing
			}
		}
	}
}

// carried returns where a point that was beside an outline before Settle is beside its new shape. A path
// from there meets the outline just if the body has swept over the point.
func (s *Scene) carried(o *Obstacle, point physics.Vec2) physics.Vec2 {
	before := s.outlined[o.outline-1].before - 1
	if before < 0 {
		return point
	}
	edge, share, _ := s.nearestEdge(before, o.count, point)
	now, line := o.first+edge-before, point.Sub(s.pointOn(edge, share))
	old, normal := s.faces[edge].normal, s.faces[now].normal
	return s.pointOn(now, share).AddScaled(normal, old.Dot(line)).AddScaled(normal.Perp(), old.Cross(line))
}

// signOutlines is Sign for the outlines.
func (s *Scene) signOutlines(box physics.Bounds, filter collider.Filter) (sum Signature, moving bool) {
	s.outlinesNear(box, s.rangeOf, func(i int) {
		if o := &s.Outlines[i]; filter.Meets(&o.Filter) {
			moving = moving || s.mayMove(o.Body)
			sum += Signature(0).With(o.Bounds.Min.X, o.Bounds.Min.Y, o.Bounds.Max.X, o.Bounds.Max.Y)
		}
	})
	return sum, moving
}

// wakeOutlines is WakeIn for the outlines.
func (s *Scene) wakeOutlines(box physics.Bounds) {
	s.outlinesNear(box, s.rangeOf, func(i int) { s.engine.Bodies.Wake(s.Outlines[i].Body) })
}

// isOutlined reports whether a carrier is an outline's.
func (s *Scene) isOutlined(c *Carrier) bool {
	for _, state := range s.outlined {
		if state.obstacle != 0 && &s.Carriers[s.Obstacles[state.obstacle-1].Carrier] == c {
			return true
		}
	}
	return false
}
