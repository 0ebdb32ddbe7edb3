package systems_test

// Every query against a look at every shape, made from the components alone.

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// An obstacle is an entity's shape, or one tile.
type obstacle struct {
	entity donburi.Entity
	cell   components.Cell
	kind   int32
	shape  physics.Shape
	pose   physics.Pose
	side   physics.Vec2 // in the world; zero unless it is one-way
	sensor bool
}

func (o obstacle) is(hit systems.Hit) bool {
	return hit.Entity == o.entity && hit.Cell == o.cell && hit.TileKind == o.kind
}

// obstacles lists what the filter admits, in the order of the bodies.
func obstacles(bodies []*body, f systems.Filter) (list []obstacle) {
	for _, b := range bodies {
		entry := b.entry()
		if !entry.HasComponent(components.Position) || b.id == f.Skip || max(read(b, components.Layers).In, 1)&f.Ignore != 0 {
			continue
		}
		whole := obstacle{entity: b.id, shape: read(b, components.Shape), pose: b.worldPose(), sensor: entry.HasComponent(components.Sensor)}
		side := func(v physics.Vec2) physics.Vec2 { return whole.pose.Rotation.Apply(cmp.Or(v, vec(0, -1)).Unit()) }
		if entry.HasComponent(components.OneWay) {
			whole.side = side(read(b, components.OneWay).Side)
		}
		list = append(list, whole)
		grid := read(b, components.TileMap).TileGrid
		columns, rows := grid.Size()
		for i := range columns * rows {
			o := whole
			o.cell = components.Cell{Column: i % columns, Row: i / columns}
			tile := grid.At(o.cell)
			o.shape, o.pose.Position, o.kind, o.sensor = grid.ShapeAt(o.cell), whole.pose.ToWorld(grid.Center(o.cell)), tile.Kind, tile.Sensor
			if tile.OneWay {
				o.side = side(tile.Side)
			}
			list = append(list, o)
		}
	}
	return slices.DeleteFunc(list, func(o obstacle) bool {
		return o.shape.Err() != nil || o.sensor && !f.Sensors || !o.sensor && f.SkipOneWay && o.side != physics.Vec2{}
	})
}

// queryChecker asks random queries of a scene.
type queryChecker struct {
	random
	*scene
	extent float64
	// ordered says that the bodies are in order of creation.
	ordered             bool
	found, rays, sweeps int
}

func (q *queryChecker) point() physics.Vec2 {
	return q.toWorld(vec(q.between(-q.extent, q.extent), q.between(-q.extent, q.extent)))
}

func (q *queryChecker) askAll(bodies []*body) {
	f := systems.Filter{Ignore: 2 * q.Uint64N(2), Sensors: q.IntN(2) == 0, SkipOneWay: q.IntN(4) == 0, Skip: bodies[q.IntN(len(bodies))].entity()}
	all := obstacles(bodies, f)
	from, to, shape := q.point(), q.point(), q.convex(q.between(4, 25))
	pose := physics.Pose{Position: from}.Turned(q.between(-4, 4))
	q.expectOverlaps("OverlapPoint", all, systems.OverlapPoint(q.world, from, f, nil), func(o obstacle) bool { return o.shape.Contains(o.pose, from) })
	q.expectOverlaps("OverlapShape", all, systems.OverlapShape(q.world, shape, pose, f, nil), func(o obstacle) bool { return physics.Overlap(o.shape, o.pose, shape, pose) })
	size := vec(q.between(1, 90), q.between(1, 90))
	box := physics.Box(size.X, size.Y)
	q.expectOverlaps("OverlapBounds", all, systems.OverlapBounds(q.world, physics.BoundsFromCenter(from, size), f, nil),
		func(o obstacle) bool { return physics.Overlap(o.shape, o.pose, box, physics.Pose{Position: from}) })
	q.askRay(all, from, to, f)
	q.askCast(all, shape, pose, to.Sub(from), f)
}

func (q *queryChecker) expectOverlaps(what string, all []obstacle, hits []systems.Hit, overlaps func(obstacle) bool) {
	want := slices.DeleteFunc(slices.Clone(all), func(o obstacle) bool { return !overlaps(o) })
	q.require(len(hits) == len(want), "%s found %+v, want %+v", what, hits, want)
	for i, o := range want {
		q.require(o.is(hits[i]) || !q.ordered && slices.ContainsFunc(hits, o.is), "%s found %+v, want %+v", what, hits, want)
	}
	q.found += len(hits)
}

// passes reports whether a one-way obstacle lets through what meets it with this normal.
func (o obstacle) passes(normal physics.Vec2) bool {
	return !o.sensor && o.side != physics.Vec2{} && normal.Dot(o.side) <= 0.45
}

// metFromTheSide reports whether a convex shape, cast along by, meets a corner or curve of a one-way obstacle from the side.
// Its lowest point then sank past the level of the contact before any of it was over the obstacle.
func (o obstacle) metFromTheSide(shape physics.Shape, there physics.Pose, by physics.Vec2, at physics.Impact) bool {
	if o.sensor || o.side == (physics.Vec2{}) {
		return false
	}
	for i := range o.shape.NumVertices() {
		if o.shape.NumVertices() > 1 && o.pose.Rotation.Apply(o.shape.Normal(i)).Distance(at.Normal) < 1e-9 {
			return false
		}
	}
	// In the frame of the contact, +y is against the solid side.
	frame := physics.Pose{Position: at.Point, Rotation: physics.Turn(vec(0, -1).AngleTo(o.side))}
	boxOf := func(s physics.Shape, pose physics.Pose) physics.Bounds {
		return s.Bounds(physics.Pose{Position: frame.ToLocal(pose.Position), Rotation: physics.Turn(pose.Rotation.Angle() - frame.Rotation.Angle())})
	}
	mover, ground, way := boxOf(shape, there), boxOf(o.shape, o.pose), frame.Rotation.Undo(by)
	below := mover.Max.Y - 0.01
	earlier := mover.Offset(way.Scale(-below / way.Y))
	return below > 0 && (way.Y <= 0 || earlier.Max.X < ground.Min.X || earlier.Min.X > ground.Max.X)
}

func (q *queryChecker) expectInOrder(what string, hits []systems.Hit, first systems.Hit, ok bool) {
	q.require(ok == (len(hits) > 0) && (!ok || first == hits[0]), "%s gives %+v, but all its hits are %+v", what, first, hits)
	q.require(slices.IsSortedFunc(hits, func(a, b systems.Hit) int { return cmp.Compare(a.Fraction, b.Fraction) }), "%s is out of order: %+v", what, hits)
	for _, hit := range hits {
		q.near(what+": the length of a normal", hit.Normal.Length(), 1, 1e-9)
	}
}

func (q *queryChecker) askRay(all []obstacle, from, to physics.Vec2, f systems.Filter) {
	hits := systems.RaycastAll(q.world, from, to, f, nil)
	first, ok := systems.Raycast(q.world, from, to, f)
	q.expectInOrder("Raycast", hits, first, ok)
	matched := 0
	for i, o := range all {
		want, crosses := o.shape.Raycast(o.pose, from, to)
		at := slices.IndexFunc(hits, o.is)
		if at >= 0 {
			matched++
		}
		switch {
		case o.shape.NumParts() > 1 && o.shape.Contains(o.pose, from): // it may come out, and go in again
		case !crosses:
			q.require(at < 0, "the ray from %v to %v hits %+v, which it does not cross", from, to, o)
		case at >= 0 && hits[at].Normal.Distance(want.Normal) < exact || !atSeam(all, i, want.Point):
			if q.require(at >= 0 != o.passes(want.Normal), "the ray from %v to %v crosses %+v, and its hits are %+v", from, to, o, hits); at >= 0 {
				q.nearVec("a ray's point", hits[at].Point, want.Point, exact)
				q.nearVec("a ray's normal", hits[at].Normal, want.Normal, exact)
				q.near("a ray's fraction", hits[at].Fraction, want.Time, exact)
				q.rays++
			}
		}
	}
	q.require(matched == len(hits), "a ray hit what its filter passes, or hit something twice: %+v", hits)
}

// atSeam reports whether a point of one obstacle's outline is on or in another, and beside a corner.
func atSeam(all []obstacle, own int, point physics.Vec2) bool {
	o, corner := all[own], false
	for i := range o.shape.NumParts() {
		for part, v := o.shape.Part(i), 0; v < part.NumVertices(); v++ {
			corner = corner || o.pose.ToWorld(part.Vertex(v)).Distance(point) < part.Radius()+0.5
		}
	}
	return corner && slices.ContainsFunc(all, func(next obstacle) bool {
		return next != o && physics.Distance(next.shape, next.pose, physics.Circle(1.1), physics.Pose{Position: point}) == 0
	})
}

// askCast checks every hit's time, and the first hit of a cast that starts clear.
func (q *queryChecker) askCast(all []obstacle, shape physics.Shape, from physics.Pose, by physics.Vec2, f systems.Filter) {
	hits := systems.ShapeCastAll(q.world, shape, from, by, f, nil)
	first, ok := systems.ShapeCast(q.world, shape, from, by, f)
	q.expectInOrder("ShapeCast", hits, first, ok)
	path := physics.Motion{Position: from.Position, Velocity: by, Angle: from.Rotation.Angle()}
	best, startsClear := physics.Impact{Time: math.Inf(1)}, true
	for _, o := range all {
		at := slices.IndexFunc(hits, o.is)
		if m, overlaps := physics.Collide(o.shape, o.pose, shape, from); overlaps {
			startsClear = false
			q.require(at < 0 || m.Depth <= 2 || o.shape.NumParts() > 1, "a cast hits %+v, which it starts %g inside", o, m.Depth)
			continue
		}
		want, meets := physics.TimeOfImpact(o.shape, physics.Motion{Position: o.pose.Position, Angle: o.pose.Rotation.Angle()}, shape, path, 1)
		if !meets {
			q.require(at < 0, "a cast hits %+v, which it does not meet", o)
			continue
		}
		there := physics.Pose{Position: from.Position.AddScaled(by, want.Time), Rotation: from.Rotation}
		passes := o.passes(want.Normal) || o.metFromTheSide(shape, there, by, want)
		alone := !slices.ContainsFunc(all, func(next obstacle) bool {
			return next != o && physics.Distance(next.shape, next.pose, shape, there) < 0.1
		})
		if alone {
			q.require(at >= 0 != passes, "a cast meets %+v at %+v, and its hits are %+v", o, want, hits)
			q.require(at < 0 || math.Abs(hits[at].Fraction-want.Time) < exact && hits[at].Normal.Distance(want.Normal) < 1e-5, "a cast meets %+v at %+v, and its hits are %+v", o, want, hits)
			q.sweeps++
		}
		if !passes && want.Time < best.Time {
			best = want
		}
	}
	if startsClear {
		q.require(ok == (best.Time <= 1) && (!ok || math.Abs(first.Fraction-best.Time) < exact), "a cast first hits %+v, want %+v", first, best)
	}
}

// clutter fills a square with still bodies of every kind of shape, and two tile maps.
func (d random) clutter(s *scene, count int, extent float64) (bodies []*body) {
	hook := must(physics.Outline(vec(-30, -20), vec(-15, -20), vec(-15, 5), vec(15, 5), vec(15, -20), vec(30, -20), vec(30, 20), vec(-30, 20)))
	ridge := must(physics.Chain(vec(-90, 0), vec(-40, 20), vec(0, 20), vec(30, -10), vec(90, 0)))
	dumbbell := must(physics.Compound(physics.Circle(10).Offset(-20, 0), physics.Box(40, 4), physics.Circle(10).Offset(20, 0)))
	for range count {
		shape, options := d.convex(d.between(5, 30)), []archetypes.Option{turned(d.between(0, 7))}
		switch pick := d.IntN(12); {
		case pick < 3:
			shape = []physics.Shape{hook, ridge, dumbbell}[pick]
		case pick == 3:
			options = append(options, oneWay)
		case pick == 4:
			options = append(options, archetypes.Tag(components.Sensor))
		case pick == 5:
			options = append(options, archetypes.Set(components.Layers, components.LayersData{In: 2}))
		}
		kind := []func(physics.Shape, ...archetypes.Option) archetypes.Archetype{archetypes.Ground, archetypes.Platform}[d.IntN(2)]
		bodies = append(bodies, s.add(kind(shape, options...), d.between(-extent, extent), d.between(-extent, extent)))
	}
	tiles := []components.Tile{
		{Form: components.TileSolid}, {Form: components.TileSolid, Kind: 7}, {Form: components.TileSlopeUp}, {Form: components.TileCeilingSlopeDown},
		{Form: components.TileUpperHalf, OneWay: true}, {Form: components.TileSolid, Sensor: true, Kind: 2}, {Shape: physics.Circle(12)}, {Shape: dumbbell},
	}
	for _, angle := range []float64{0, d.between(0, 7)} {
		grid := must(components.NewTileGrid(14, 12, 16, 20))
		for range 35 {
			s.setTile(grid, d.IntN(14), d.IntN(12), tiles[d.IntN(len(tiles))])
		}
		bodies = append(bodies, s.add(archetypes.Tiles(grid, turned(angle)), d.between(-extent, 0), d.between(-extent, 0)))
	}
	s.spawn()
	systems.Refresh(s.world)
	return bodies
}

func TestQueriesAgreeWithALookAtEveryShape(t *testing.T) {
	t.Parallel()
	for seed := range 6 {
		s := []variant{asWritten, {shift: farAway}}[seed%2].scene(t, space)
		q := queryChecker{random: seeded(seed), scene: s, extent: []float64{300, 500, 900}[seed%3], ordered: true}
		bodies := q.clutter(s, int(q.extent/4), q.extent)
		for range 120 {
			q.askAll(bodies)
		}
		s.require(min(q.found, q.rays, q.sweeps) > 50, "seed %d checked only %d overlaps, %d rays and %d casts", seed, q.found, q.rays, q.sweeps)
	}
}

func TestUnderRandomEditsQueriesAgreeWithALookAtEveryShape(t *testing.T) {
	t.Parallel()
	for seed := range 6 {
		s := []variant{asWritten, {shift: farAway}}[seed%2].scene(t, earth)
		walls, m := s.room(300, 300, 50), &randomEditor{random: seeded(seed), scene: s}
		for range 30 {
			m.spawn()
		}
		q := queryChecker{random: seeded(seed + 100), scene: s, extent: 170}
		for range 200 {
			s.tick()
			q.askAll(slices.Concat(walls, m.bodies))
			for range 3 {
				m.edit(m.bodies[m.IntN(len(m.bodies))])
			}
			if s.spawn(); m.IntN(2) == 0 {
				systems.Refresh(s.world)
				q.askAll(slices.Concat(walls, m.bodies))
			}
		}
		s.require(min(q.found, q.rays, q.sweeps) > 50, "seed %d checked only %d overlaps, %d rays and %d casts", seed, q.found, q.rays, q.sweeps)
	}
}

func TestQueriesSeeBodiesWhereAnyListOfSystemsLeavesThem(t *testing.T) {
	for count := 2; count <= len(sixSystems); count++ {
		s := asWritten.scene(t, earth, sixSystems[:count]...)
		q := queryChecker{random: seeded(count), scene: s, extent: 200, ordered: true}
		bodies := s.room(400, 400, 20)
		for range 40 {
			bodies = append(bodies, s.add(archetypes.Rigid(q.convex(15), moving(q.between(-500, 500), q.between(-600, 0)), spinning(5)), q.between(-180, 180), q.between(-180, 180)))
		}
		s.run(40, func() { q.askAll(bodies) })
		s.atLeast("the rays that were checked", float64(q.rays), 10)
	}
}
