package liquid

// Liquids in the world's queries and explosions. A query sees each drop as a disc, which is wide enough to leave no gaps in a liquid at rest.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/query"
)

// Search implements [bridge.Searchable]. A liquid counts as a sensor, so a ray that looks for the ground passes through it.
func (s *store) Search(hits bridge.Hits, q bridge.Question) bridge.Hits {
	if q.Kind == bridge.AskNear || !s.world.Particles().FindsSensors() {
		return hits
	}
	box, find := q.Shape.Bounds(q.Pose), (*liquid).overlap
	switch q.Kind {
	case bridge.AskRay:
		box, find = physics.BoundsFromCorners(q.Pose.Position, q.Pose.Position.Add(q.By)), (*liquid).trace
	case bridge.AskCast:
		box, find = box.Union(box.Offset(q.By)), (*liquid).trace
	case bridge.AskPoint:
		box = pointBox(q.Pose.Position)
	case bridge.AskBounds:
		box = q.Box
	}
	s.hits = append(s.hits[:0], hits...)
	for i := range s.liquids {
		if l := &s.liquids[i]; s.admits(l, box) {
			if hit, ok := find(l, q, box); ok {
				hit.Owner, hit.Serial = uint64(l.entity), math.MaxUint64
				s.hits = append(s.hits, hit)
			}
		}
	}
	if len(s.hits) == len(hits) {
		return hits
	}
	return s.hits
}

// admits reports whether the present query may find a liquid in a box.
func (s *store) admits(l *liquid, box physics.Bounds) bool {
	return l.active && len(l.drops) > 0 && l.extent().Inflate(l.radius()).Overlaps(box) &&
		s.world.Entities.Alive(l.entity) && s.world.Admits(l.entity, &l.filter)
}

// radius returns that of a drop, as a query sees it.
func (l *liquid) radius() float64 { return float64(queryRadius * l.Size) }

// disk returns that shape.
func (l *liquid) disk() physics.Shape {
	if l.circle.Radius() != l.radius() {
		l.circle = physics.Circle(l.radius())
	}
	return l.circle
}

// trace returns the first hit of a ray or a cast that stays in a box. As with a shape, there is none if it starts inside.
func (l *liquid) trace(q bridge.Question, box physics.Bounds) (query.Hit, bool) {
	start, disk, from := q.Shape.Bounds(q.Pose), l.disk(), q.Pose.Position
	path := physics.Motion{Position: from, Velocity: q.By, Angle: q.Pose.Rotation.Angle()}
	first, near := physics.Impact{Time: math.Inf(1)}, box.Inflate(l.radius())
	// Of the drops in the box, most are far to one side of the path.
	across, width := q.By.Unit().Perp(), l.radius()+float64(start.Size().Length()/2)
	for i := range l.drops {
		at := physics.Pose{Position: l.drops[i].position}
		if !near.Contains(at.Position) || math.Abs(across.Dot(at.Position.Sub(start.Center()))) > width {
			continue
		}
		var impact physics.Impact
		var hit, inside bool
		if q.Kind == bridge.AskRay {
			inside = at.Position.Distance(from) < l.radius()
			impact, hit = disk.Raycast(at, from, from.Add(q.By))
		} else {
			inside = physics.Overlap(disk, at, q.Shape, q.Pose)
			impact, hit = physics.TimeOfImpact(disk, physics.Motion{Position: at.Position}, q.Shape, path, 1)
		}
		if inside {
			return query.Hit{}, false
		}
		if hit && impact.Time < first.Time {
			first = impact
		}
	}
	return query.Hit{Time: first.Time, Point: first.Point, Normal: first.Normal}, first.Time <= 1
}

// overlap returns the hit of a point, a box or a shape within a box. That of a shape is on the drop which it is deepest in.
func (l *liquid) overlap(q bridge.Question, box physics.Bounds) (deepest query.Hit, found bool) {
	near := box.Inflate(l.radius())
	for i := range l.drops {
		center := l.drops[i].position
		if !near.Contains(center) {
			continue
		}
		if q.Kind != bridge.AskShape {
			nearest := physics.Vec2{X: min(max(center.X, box.Min.X), box.Max.X), Y: min(max(center.Y, box.Min.Y), box.Max.Y)}
			if nearest.Distance(center) <= l.radius() {
				return query.Hit{Point: q.Pose.Position}, true
			}
		} else if m, ok := physics.Collide(l.disk(), physics.Pose{Position: center}, q.Shape, q.Pose); ok && (!found || m.Depth > deepest.Depth) {
			deepest, found = query.Hit{Point: m.Points[0].Position, Normal: m.Normal, Depth: m.Depth}, true
		}
	}
	return deepest, found
}

// Explode implements [bridge.Fluid]. The impulse for each unit of width is shared among the drops along the blast's radius,
// so that a pool is given as much as one body of its width would be.
func (s *store) Explode(blast query.Blast, impulse float64) {
	s.readEdits()
	for i := range s.liquids {
		l := &s.liquids[i]
		if !s.admits(l, pointBox(blast.Center).Inflate(blast.Radius)) {
			continue
		}
		speed := impulse * l.Size / l.Mass() / max(1, blast.Radius/l.Size/2)
		for k := range l.drops {
			d := &l.drops[k]
			line := d.position.Sub(blast.Center)
			if share := 1 - line.Length()/blast.Radius; share > 0 && s.world.Particles().Reaches(blast, d.position) {
				s.push(d, line.Unit().Scale(speed*share))
			}
		}
	}
	s.wakeDisturbed()
}
