// Package query answers questions about the colliders: rays, casts, overlaps,
// sliding moves and predicted arcs. It sees each body where its State puts it,
// treats seams and one-way surfaces as the simulation does, and changes nothing.
package query

// What all queries share.

import (
	"cmp"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/broad"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/surface"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Filter says what a query can hit. The zero value hits everything but sensors.
type Filter struct {
	collider.Filter        // In may be 0, which no collider ignores
	Skip            uint64 // an owner to pass through
	Sensors         bool
	SkipOneWay      bool
	OtherGroup      int64                   // a second group to pass through
	Accept          func(owner uint64) bool // if set, it may refuse what the rest admits; it must run no query

	immovable bool // it passes through dynamic bodies
}

// Hit is a child shape that a query found.
type Hit struct {
	Collider collider.ID
	body.Identity
	Child         collider.Child
	Time          float64      // along a cast, the fraction
	Point, Normal physics.Vec2 // Normal is out of the child
	Depth         float64      // of an overlap

	body body.ID // that DynamicNear found
}

// Searcher runs the queries of one world. A list of hits is good until the next query.
type Searcher struct {
	// Unindexed says that bodies have moved since the last broadphase, so that a query must look at all.
	Unindexed bool

	bodies    *body.Store
	colliders *collider.Store
	index     *broad.Phase
	rules     *surface.Rules
	lengths   *tuning.Lengths

	point                       physics.Shape
	found, neighbours, visited  []collider.ID
	seen                        []bool // by collider
	children, neighbourChildren []collider.Child
	parts, targets              []surface.Part
	stretches                   []stretch
	hits, blasted               []Hit
}

// New returns a searcher of these stores.
func New(bodies *body.Store, colliders *collider.Store, index *broad.Phase, rules *surface.Rules, l *tuning.Lengths) *Searcher {
	return &Searcher{bodies: bodies, colliders: colliders, index: index, rules: rules, lengths: l, point: physics.Circle(physics.MinSize)}
}

// Point returns the smallest shape, which stands for a point.
func (q *Searcher) Point() physics.Shape { return q.point }

func (f *Filter) admits(owner uint64, def *collider.Def) bool {
	return (f.Skip == 0 || owner != f.Skip) && (f.Sensors || !def.Sensor) && f.Meets(&def.Filter) && (f.OtherGroup == 0 || f.OtherGroup != def.Group) &&
		(f.Accept == nil || f.Accept(owner))
}

func (q *Searcher) admits(f *Filter, id collider.ID) bool {
	return f.admits(q.colliders.Identity[id].Owner, &q.colliders.Of(id).Def) && (!f.immovable || !q.colliders.Is(id, collider.Dynamic))
}

func (f *Filter) admitsChild(child *collider.Child) bool {
	if child.Sensor {
		return f.Sensors
	}
	return !f.SkipOneWay || !child.OneWay()
}

func (q *Searcher) hit(id collider.ID, child *collider.Child) Hit {
	return Hit{Collider: id, Identity: q.colliders.Identity[id], Child: *child}
}

// collidersNear appends each collider that may overlap box, in no fixed order.
func (q *Searcher) collidersNear(box physics.Bounds, dst []collider.ID) []collider.ID {
	if !q.Unindexed {
		return q.index.Search(box, dst)
	}
	for id := range collider.ID(q.colliders.Rows()) {
		if q.colliders.Identity[id].Serial != 0 && (!q.colliders.Is(id, collider.Static) || q.colliders.Bounds[id].Overlaps(box)) {
			dst = append(dst, id)
		}
	}
	return dst
}

// byTime is the order of results: time, then creation, then child.
func byTime(a, b Hit) int {
	return cmp.Or(cmp.Compare(a.Time, b.Time), cmp.Compare(a.Serial, b.Serial), cmp.Compare(a.Child.Number, b.Child.Number))
}

// onePerCollider keeps the earliest hit on each collider or tile, the deepest if they tie, and sorts
// those by time.
func onePerCollider(hits []Hit) []Hit {
	slices.SortFunc(hits, func(a, b Hit) int {
		return cmp.Or(cmp.Compare(a.Serial, b.Serial),
			cmp.Compare(a.Child.Tile.Row, b.Child.Tile.Row), cmp.Compare(a.Child.Tile.Column, b.Child.Tile.Column),
			cmp.Compare(a.Time, b.Time), cmp.Compare(b.Depth, a.Depth), cmp.Compare(a.Child.Number, b.Child.Number))
	})
	hits = slices.CompactFunc(hits, func(a, b Hit) bool { return a.Collider == b.Collider && a.Child.Tile == b.Child.Tile })
	slices.SortFunc(hits, byTime)
	return hits
}
