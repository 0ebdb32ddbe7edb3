package bridge

// How queries and blasts reach what a feature simulates without colliders.

import (
	"cmp"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/query"
)

// Question is a query, with its arguments checked.
type Question struct {
	Kind   QuestionKind
	Shape  physics.Shape
	Pose   physics.Pose // of the Shape; a ray starts at its Position, and that is also the point
	By     physics.Vec2 // the way of a ray or a cast
	Box    physics.Bounds
	Radius float64
}

// QuestionKind says which query a Question is.
type QuestionKind uint8

// The kinds of question.
const (
	AskRay QuestionKind = iota
	AskCast
	AskPoint
	AskBounds
	AskShape
	// AskNear is for what an impulse can move within Radius of the point. A hit's Time is its distance.
	AskNear
)

// Searchable is an Extension that queries find.
type Searchable interface {
	// Search returns the hits so far followed by its own, for which [World.Admits] holds. If it adds any, the list is in memory of its own.
	Search(hits Hits, q Question) Hits
}

// Admits reports whether the present query may find an entity that has this filter.
func (w *World) Admits(entity donburi.Entity, filter *collider.Filter) bool {
	return uint64(entity) != w.filter.Skip && w.filter.Meets(filter) && w.accepts(uint64(entity))
}

// search adds the extensions' hits to the engine's. They are in order of time, and then of creation.
func (w *World) search(hits Hits, q Question) Hits {
	count := len(hits)
	for _, e := range w.extensions.made {
		if searchable, ok := e.(Searchable); ok {
			hits = searchable.Search(hits, q)
		}
	}
	if len(hits) > count {
		slices.SortStableFunc(hits, func(a, b query.Hit) int { return cmp.Or(cmp.Compare(a.Time, b.Time), cmp.Compare(a.Serial, b.Serial)) })
	}
	return hits
}

// Deformables is the Extension of soft bodies and cords.
type Deformables interface {
	// BeforeEdits and AfterEdits, round a reading of the game's edits, bring them up to date.
	BeforeEdits()
	AfterEdits()
	// Explode appends what a blast gives those that the present query admits.
	Explode(blast query.Blast, dst []query.Push) []query.Push
	// Touching returns an entity's contacts with them, or all its contacts if it is one. For donburi.Null it
	// returns every solid contact that they have, once. The list is good until the next call.
	Touching(entity donburi.Entity) []Contact
}

func (w *World) refreshDeformables(step func(Deformables)) {
	w.findExtensions()
	if d, ok := w.Extended(SoftBodies).(Deformables); ok {
		step(d)
	}
}

func (w *World) explodeDeformables(blast query.Blast, dst []query.Push) []query.Push {
	if d, ok := w.Extended(SoftBodies).(Deformables); ok {
		return d.Explode(blast, dst)
	}
	return dst
}

func (w *World) touchingDeformables(entity donburi.Entity) []Contact {
	if d, ok := w.Extended(SoftBodies).(Deformables); ok {
		return d.Touching(entity)
	}
	return nil
}

// Hidden reports whether a wall that the present query admits stands between two points.
func (w *World) Hidden(from, to physics.Vec2) bool {
	hits := w.engine.Query.Trace(physics.Shape{}, physics.Pose{Position: from}, to.Sub(from), &w.filter, true)
	return slices.ContainsFunc(hits, func(h query.Hit) bool { return !h.Child.Sensor && !w.engine.Colliders.Is(h.Collider, collider.Dynamic) })
}

// BeginQuery makes a filter that of the present query, for Admits.
func (w *World) BeginQuery(f Filter) { w.beginQuery(f) }

// BetweenTicks checks that the call does not come in the middle of a tick.
func (a Arguments) BetweenTicks() bool {
	return !a.world.tick.underWay() || a.reject("call", "it must come before Integrate or after Resolve")
}
