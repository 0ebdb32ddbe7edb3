package bridge

// Rays, casts and overlaps: checking their arguments, and naming their hits by entity.

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/query"
)

// Filter has the fields of systems.Filter.
type Filter = struct {
	Ignore              uint64
	Skip                donburi.Entity
	Sensors, SkipOneWay bool
	Group               int64
}

// Hit has the fields of systems.Hit.
type Hit = struct {
	Entity          donburi.Entity
	Point, Normal   physics.Vec2
	Fraction, Depth float64
	Cell            components.Cell
	TileKind        int32
}

// Hits is what a query found, until the next query. It is empty if an argument was bad.
type Hits []query.Hit

// First returns the first hit, if there is one.
func (h Hits) First() (Hit, bool) {
	if len(h) == 0 {
		return Hit{}, false
	}
	return hitOf(&h[0]), true
}

// AppendHits appends all the hits.
func AppendHits[H ~Hit](dst []H, hits Hits) []H {
	for i := range hits {
		dst = append(dst, H(hitOf(&hits[i])))
	}
	return dst
}

func hitOf(h *query.Hit) Hit {
	return Hit{donburi.Entity(h.Owner), h.Point, h.Normal, h.Time, h.Depth, cellOf(h.Child.Tile), h.Child.Tile.Kind}
}

// beginQuery prepares the engine for a query, and returns f in its terms.
func (w *World) beginQuery(f Filter) *query.Filter {
	w.engine.Query.Unindexed = w.tick.reached == integrateStage
	w.filter = query.Filter{Filter: collider.Filter{Ignore: f.Ignore, Group: f.Group}, Skip: uint64(f.Skip), Sensors: f.Sensors, SkipOneWay: f.SkipOneWay, Accept: w.filter.Accept}
	return &w.filter
}

// accepts reports whether the present query may find an entity: it still exists, has not broken, and is no part of the one to skip.
func (w *World) accepts(owner uint64) bool {
	entity, skip := donburi.Entity(owner), donburi.Entity(w.filter.Skip)
	if !w.Donburi.Valid(entity) {
		return false
	}
	// What broke in the last tick keeps its collider until the next.
	if w.engine.Contacts.AnyDisabled() && w.broken(entity) {
		return false
	}
	if skip != donburi.Null && w.hasParts() {
		for ancestor := range w.lineage(entity) {
			if ancestor == skip {
				return false
			}
		}
	}
	return true
}

// Raycast finds the first hit of a ray, or all of them. function names the public function, for OnError.
func (w *World) Raycast(function string, from, to physics.Vec2, filter Filter, all bool) Hits {
	check := w.Check(function)
	if !check.vector("the start", from, MaxCoordinate) || !check.vector("the end", to, MaxCoordinate) || from == to {
		return nil
	}
	pose, by := physics.Pose{Position: from}, to.Sub(from)
	return w.search(w.engine.Query.Trace(physics.Shape{}, pose, by, w.beginQuery(filter), all), Question{Kind: AskRay, Pose: pose, By: by})
}

// ShapeCast is like Raycast, for a shape.
func (w *World) ShapeCast(function string, shape physics.Shape, from physics.Pose, by physics.Vec2, filter Filter, all bool) Hits {
	check := w.Check(function)
	if !check.placedShape(shape, from) || !check.vector("the move", by, 2*MaxCoordinate) || !check.length(by) {
		return nil
	}
	return w.search(w.engine.Query.Trace(shape, from, by, w.beginQuery(filter), all), Question{Kind: AskCast, Shape: shape, Pose: from, By: by})
}

// OverlapPoint finds what contains a point.
func (w *World) OverlapPoint(point physics.Vec2, filter Filter) Hits {
	if !w.Check("OverlapPoint").vector("the point", point, MaxCoordinate) {
		return nil
	}
	return w.search(w.engine.Query.OverlapPoint(point, w.beginQuery(filter)), Question{Kind: AskPoint, Pose: physics.Pose{Position: point}})
}

// OverlapBounds finds what overlaps a box.
func (w *World) OverlapBounds(box physics.Bounds, filter Filter) Hits {
	check := w.Check("OverlapBounds")
	if !check.vector("Min", box.Min, MaxCoordinate) || !check.vector("Max", box.Max, MaxCoordinate) {
		return nil
	}
	if box.Min.X > box.Max.X || box.Min.Y > box.Max.Y {
		check.reject(box, "Min is beyond Max; physics.BoundsFromCorners takes corners in any order")
		return nil
	}
	return w.search(w.engine.Query.OverlapBounds(box, w.beginQuery(filter)), Question{Kind: AskBounds, Box: box})
}

// OverlapShape finds what overlaps a shape.
func (w *World) OverlapShape(shape physics.Shape, at physics.Pose, filter Filter) Hits {
	if !w.Check("OverlapShape").placedShape(shape, at) {
		return nil
	}
	return w.search(w.engine.Query.OverlapShape(shape, at, w.beginQuery(filter)), Question{Kind: AskShape, Shape: shape, Pose: at})
}

// MoveAndSlide returns where a sliding shape ends, and appends each distinct surface that it met.
func MoveAndSlide[H ~Hit](w *World, shape physics.Shape, from physics.Pose, by physics.Vec2, filter Filter, dst []H) (physics.Vec2, []H) {
	check := w.Check("MoveAndSlide")
	if !check.placedShape(shape, from) || !check.vector("the move", by, 2*MaxCoordinate) {
		return from.Position, dst
	}
	filter.Sensors = false
	first := len(dst)
	end := w.engine.Query.Slide(shape, from, by, w.beginQuery(filter), func(h query.Hit) {
		hit := hitOf(&h)
		repeats := func(earlier H) bool {
			old := Hit(earlier)
			return old.Entity == hit.Entity && old.Cell == hit.Cell && old.Normal == hit.Normal
		}
		if !slices.ContainsFunc(dst[first:], repeats) {
			dst = append(dst, H(hit))
		}
	})
	return end, dst
}
