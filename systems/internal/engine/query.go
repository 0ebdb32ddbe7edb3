package engine

// What all queries share. They see each body where its State puts it.

import (
	"cmp"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/surface"
)

// Filter says what a query can meet. The zero value meets all but sensors.
type Filter struct {
	In, Ignore uint64 // as in Def, but In may be 0, which no body ignores
	Group      int64
	Skip       *Body
	Sensors    bool
	SkipOneWay bool
	Accept     func(*Body) bool // if set, it has the last word; it must run no query
}

// Hit is a piece that a query found.
type Hit struct {
	Body          *Body
	Piece         Piece
	Time          float64      // along a cast, the fraction
	Point, Normal physics.Vec2 // Normal is out of the piece
	Depth         float64      // of an overlap
}

// queryState is the queries' own memory. Nothing in it outlasts a query.
type queryState struct {
	// Unindexed says that bodies have moved since the last Broadphase, so that a query must look at all.
	Unindexed bool

	point              physics.Shape
	found, beside      []int32
	seen               []bool // by ID
	visited            []int32
	pieces, nextPieces []Piece
	parts              []surface.Part
	hits               []Hit
}

// Point returns the least shape, which stands for a point.
func (w *World) Point() physics.Shape {
	if w.Query.point == (physics.Shape{}) {
		w.Query.point = physics.Circle(physics.MinSize)
	}
	return w.Query.point
}

// Admits reports whether f can meet b.
func (f *Filter) Admits(b *Body) bool {
	d := &b.Def
	return b != f.Skip && (f.Sensors || !d.Sensor) && d.In&f.Ignore == 0 && d.Ignore&f.In == 0 &&
		(f.Group == 0 || f.Group != d.Group) && (f.Accept == nil || f.Accept(b))
}

func (f *Filter) admitsPiece(piece *Piece) bool {
	if piece.Sensor {
		return f.Sensors
	}
	return !f.SkipOneWay || !piece.oneWay()
}

func (p *Piece) oneWay() bool { return p.Side != physics.Vec2{} }

// placed returns p in the world, given its body's pose.
func (p *Piece) placed(body physics.Pose) surface.Part {
	return surface.Part{Shape: p.Shape, Pose: physics.Pose{Position: body.ToWorld(p.Offset), Rotation: body.Rotation}}
}

// around appends the ID of each solid body that may overlap box, in no fixed order.
func (w *World) around(box physics.Bounds, dst []int32) []int32 {
	if !w.Query.Unindexed {
		return w.Search(box, dst)
	}
	for id, b := range w.bodies {
		if b != nil && b.solid && (b.kind != Static || w.fats[id].Overlaps(box)) {
			dst = append(dst, int32(id))
		}
	}
	return dst
}

// byTime is the order of results: time, then creation, then piece.
func byTime(a, b Hit) int {
	return cmp.Or(cmp.Compare(a.Time, b.Time), cmp.Compare(a.Body.Serial, b.Body.Serial), cmp.Compare(a.Piece.ID, b.Piece.ID))
}

// oneEach keeps the first, and of those the deepest, hit on each body or tile, and puts them in order.
func oneEach(hits []Hit) []Hit {
	slices.SortFunc(hits, func(a, b Hit) int {
		return cmp.Or(cmp.Compare(a.Body.Serial, b.Body.Serial),
			cmp.Compare(a.Piece.Tile.Row, b.Piece.Tile.Row), cmp.Compare(a.Piece.Tile.Column, b.Piece.Tile.Column),
			cmp.Compare(a.Time, b.Time), cmp.Compare(b.Depth, a.Depth), cmp.Compare(a.Piece.ID, b.Piece.ID))
	})
	hits = slices.CompactFunc(hits, func(a, b Hit) bool { return a.Body == b.Body && a.Piece.Tile == b.Piece.Tile })
	slices.SortFunc(hits, byTime)
	return hits
}
