package systems

// What all queries share.

import (
	"math"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/engine"
)

// Filter says what a query can find. The zero value finds all but sensors.
//
// A query sees the bodies as the last tick left them. Call [Refresh] first for
// it to see one that was spawned, moved or changed since. It never finds an
// entity that has been removed.
type Filter struct {
	// Ignore is the layers that it passes through, as in components.LayersData.
	Ignore uint64
	// Skip is one entity that it passes through, such as the one that asks.
	Skip donburi.Entity
	// Sensors makes it find sensors and sensor tiles too.
	Sensors bool
	// SkipOneWay makes it pass through one-way surfaces from every side.
	SkipOneWay bool
}

// Hit is an entity, or one tile of a tile map, that a query found.
type Hit struct {
	Entity donburi.Entity
	// Point is where they touch, and Normal the unit vector out of what was hit.
	// [OverlapPoint] gives no Normal, and [OverlapBounds] neither.
	Point, Normal physics.Vec2
	// Fraction is how much of the way a cast had come, from 0 to 1.
	Fraction float64
	// Depth is how far the shape of [OverlapShape] must move along Normal to be clear.
	Depth float64
	// Cell and TileKind name the tile, if Entity is a tile map.
	Cell     components.Cell
	TileKind int32
}

// lookups is what a world keeps so that its queries allocate nothing.
type lookups struct {
	exists     func(*engine.Body) bool
	transforms *donburi.Query
	blown      []Hit
}

// prepare readies the engine for a query, and returns f in its terms.
func (s *state) prepare(f Filter) engine.Filter {
	if s.exists == nil {
		s.exists = func(b *engine.Body) bool { return s.world.Valid(entityOf(b)) }
	}
	s.engine.Query.Unindexed = s.reached == integrateStage
	return engine.Filter{Ignore: f.Ignore, Skip: s.bodyOf(f.Skip), Sensors: f.Sensors, SkipOneWay: f.SkipOneWay, Accept: s.exists}
}

func hitOf(h *engine.Hit) Hit {
	return Hit{entityOf(h.Body), h.Point, h.Normal, h.Time, h.Depth, cellOf(h.Piece.Tile), h.Piece.Tile.Label}
}

func appendHits(dst []Hit, hits []engine.Hit) []Hit {
	for i := range hits {
		dst = append(dst, hitOf(&hits[i]))
	}
	return dst
}

// arguments checks those of one call, and reports the first that is bad.
type arguments struct {
	state    *state
	function string
	entity   donburi.Entity
}

func (s *state) argumentsOf(function string) arguments { return arguments{s, function, donburi.Null} }

func (a arguments) refuse(value any, reason string) bool {
	a.state.refuse(a.entity, a.function, value, reason)
	return false
}

func (a arguments) vector(name string, v physics.Vec2, limit float64) bool {
	return within(v, limit) || a.refuse(v, "for "+name+", "+beyond(limit))
}

func (a arguments) number(name string, x, low, high float64) bool {
	return x >= low && x <= high || a.refuse(x, name+" "+mustBeFrom(low, high))
}

func (a arguments) shape(shape physics.Shape) bool {
	return shape.Err() == nil || a.refuse("shape", shape.Err().Error())
}

func (a arguments) pose(pose physics.Pose) bool {
	return a.vector("the position", pose.Position, MaxCoordinate) &&
		(!math.IsNaN(pose.Rotation.Apply(physics.Vec2{X: 1}).X) || a.refuse("NaN", "the angle must be finite"))
}

func (a arguments) length(by physics.Vec2) bool {
	return by != physics.Vec2{} || a.refuse(by, "it has no length; an overlap query finds what is at one place")
}
