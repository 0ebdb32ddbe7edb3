package soft

// What queries, blasts and cuts find of the bodies.

import (
	"math"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/query"
	"github.com/tendon2d/tendon/systems/internal/soft/dynamics"
)

// Search implements [bridge.Searchable].
func (s *world) Search(hits bridge.Hits, q bridge.Question) bridge.Hits {
	if q.Kind == bridge.AskNear { // the engine has found the frames, as points
		hits = slices.DeleteFunc(hits, func(h query.Hit) bool { return s.byEntity[donburi.Entity(h.Owner)] != nil })
	}
	s.hits = s.hits[:0]
	for _, b := range s.present {
		hit, found := s.answer(b, &q)
		if !found || !s.bridge.Admits(b.Entity, &b.Filter) {
			continue
		}
		if len(s.hits) == 0 {
			s.hits = append(s.hits, hits...)
		}
		s.hits = append(s.hits, query.Hit{
			Identity: body.Identity{Serial: b.Serial, Owner: uint64(b.Entity)}, Time: hit.Fraction, Point: hit.Point, Normal: hit.Normal, Depth: hit.Depth,
		})
	}
	if len(s.hits) == 0 {
		return hits
	}
	return s.hits
}

func (s *world) answer(b *Body, q *bridge.Question) (hit dynamics.Hit, found bool) {
	point := q.Pose.Position
	switch q.Kind {
	case bridge.AskRay:
		return b.probe.Ray(&b.Body, point, q.By)
	case bridge.AskCast:
		return b.probe.Cast(&b.Body, q.Shape, q.Pose, q.By, s.bridge.Engine().Lengths.Margin)
	case bridge.AskShape:
		return b.probe.Overlap(&b.Body, q.Shape, q.Pose)
	case bridge.AskBounds:
		return hit, b.OverlapsBox(q.Box)
	case bridge.AskPoint:
		return dynamics.Hit{Point: point}, b.Bounds.Contains(point) && b.Nearest(point).Depth >= 0
	default:
		if !b.Bounds.Inflate(q.Radius).Contains(point) {
			return hit, false
		}
		hit = b.Nearest(point)
		return dynamics.Hit{Point: hit.Point, Fraction: max(-hit.Depth, 0)}, -hit.Depth < q.Radius
	}
}

// Explode implements [bridge.Deformables]. As for a rigid body, it cuts the width that each shows into strips.
func (s *world) Explode(blast query.Blast, dst []query.Push) []query.Push {
	for _, b := range s.present {
		if !b.Bounds.Inflate(blast.Radius).Contains(blast.Center) || !s.bridge.Admits(b.Entity, &b.Filter) {
			continue
		}
		near := b.Nearest(blast.Center)
		if near.Depth >= 0 {
			near.Point = b.published.Position
		}
		direction := near.Point.Sub(blast.Center).Unit()
		across, low, high := direction.Perp(), math.Inf(1), math.Inf(-1)
		for i := range b.Nodes {
			side := b.Nodes[i].Position.Sub(blast.Center).Dot(across)
			low, high = min(low, side-b.Radius), max(high, side+b.Radius)
		}
		firstPoint := func(from, by physics.Vec2) (physics.Vec2, bool) {
			if b.Nearest(from).Depth > 0 {
				return from, true
			}
			hit, ok := b.probe.Ray(&b.Body, from, by)
			return hit.Point, ok
		}
		push := blast.Push(uint64(b.Entity), direction, low, high, firstPoint, func(point physics.Vec2) bool { return !s.bridge.Hidden(blast.Center, point) })
		if push.Impulse != (physics.Vec2{}) {
			dst = append(dst, push)
		}
	}
	return dst
}

// Touching implements [bridge.Deformables].
func (s *world) Touching(entity donburi.Entity) []bridge.Contact {
	s.contacts = s.contacts[:0]
	own := s.byEntity[entity] != nil
	for _, b := range s.present {
		for i := range b.touches {
			t := &b.touches[i]
			c := bridge.Contact{A: entity, B: t.entity, Force: t.force, Sensor: t.sensor, TileKind: t.tile.Kind}
			c.Cell = components.Cell{Column: int(t.tile.Column), Row: int(t.tile.Row)}
			c.Normal, c.Count, c.Points[0].Position = t.at.Normal, 1, t.at.Point
			if b.Entity == entity || entity == donburi.Null && !t.sensor && !t.silent {
				c.A = b.Entity
				s.contacts = append(s.contacts, c)
			} else if t.entity == entity && !own {
				c.B, c.Normal = b.Entity, c.Normal.Neg()
				s.contacts = append(s.contacts, c)
			}
		}
	}
	return s.contacts
}

// CutCords cuts the cords that a segment crosses and a filter admits, and appends their entities.
// It changes only their nodes, which is all that a replay sees of it. The next tick wakes them, as their signatures have changed.
func CutCords(w *bridge.World, from, to physics.Vec2, filter bridge.Filter, dst []donburi.Entity) []donburi.Entity {
	check, s := w.Check("CutCords"), of(w)
	if !check.Vector("the start", from) || !check.Vector("the end", to) || s == nil || !check.BetweenTicks() {
		return dst
	}
	w.BeginQuery(filter)
	for _, b := range s.present {
		if b.IsCord() && len(b.Links) < 2*bridge.MaxCordLinks && w.Admits(b.Entity, &b.Filter) && b.Cut(from, to) {
			dst = append(dst, b.Entity)
		}
	}
	return dst
}
