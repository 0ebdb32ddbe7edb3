package systems_test

// The rules of queries: starts, seams, one-way surfaces, order, cost and bad arguments.

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// refresh spawns what was added, and lets queries see it.
func (s *scene) refresh() {
	s.spawn()
	systems.Refresh(s.world)
}

// trace casts a shape, or a ray if that is zero, in the test's own coordinates.
func (s *scene) trace(shape physics.Shape, from, by physics.Vec2, f systems.Filter) (hits []systems.Hit) {
	s.refresh()
	if shape == (physics.Shape{}) {
		hits = systems.RaycastAll(s.world, s.toWorld(from), s.toWorld(from.Add(by)), f, nil)
	} else {
		hits = systems.ShapeCastAll(s.world, s.shape(shape), physics.Pose{Position: s.toWorld(from)}, s.direction(by), f, nil)
	}
	for i := range hits {
		hits[i].Point, hits[i].Normal = s.fromWorld(hits[i].Point), s.direction(hits[i].Normal)
	}
	return hits
}

var (
	thinRay  physics.Shape
	noFilter systems.Filter
)

func TestACastLeavesFreelyWhatItStartsInside(t *testing.T) {
	shapes := []physics.Shape{
		physics.Circle(30), physics.Box(60, 50), physics.Capsule(90, 40), physics.RoundedBox(60, 60, 9),
		must(physics.Polygon(vec(-40, 30), vec(0, -50), vec(40, 30))),
		must(physics.Outline(vec(-15, -50), vec(15, -50), vec(15, -15), vec(50, -15), vec(50, 15), vec(15, 15), vec(15, 50), vec(-15, 50))),
		must(physics.Compound(physics.Circle(30).Offset(-10, 0), physics.Circle(30).Offset(15, 0))),
	}
	everyVariant(t, func(t *testing.T, w variant) {
		for _, shape := range shapes {
			s := w.scene(t, space)
			s.add(archetypes.Ground(shape), 0, 0)
			cage := s.add(archetypes.Ground(must(physics.Loop(vec(-99, -99), vec(99, -99), vec(99, 99), vec(-99, 99)))), 0, 0)
			for i := range 64 {
				for _, cast := range []physics.Shape{thinRay, physics.Circle(3), physics.Box(4, 4)} {
					by := vec(300, 0).Rotate(float64(i) * math.Pi / 32)
					hits := s.trace(cast, vec(0, 0), by, noFilter)
					s.require(len(hits) == 1 && hits[0].Entity == cage.entity() && hits[0].Normal.Dot(by) < 0, "%v from inside %v by %v hits %+v, want only the cage", cast, shape, by, hits)
				}
			}
		}
	})
}

func TestACastThatComesOutOfAShapeHitsItsOtherArm(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		s := w.scene(t, space)
		s.add(archetypes.Ground(must(physics.Outline(vec(0, 0), vec(20, 0), vec(20, 50), vec(60, 50), vec(60, 0), vec(80, 0), vec(80, 70), vec(0, 70)))), 0, 0)
		for _, cast := range []physics.Shape{thinRay, physics.Box(4, 4)} {
			hits := s.trace(cast, vec(10, 20), vec(100, 0), noFilter)
			s.require(len(hits) == 1, "hits: %+v", hits)
			s.nearVec("the point", hits[0].Point, vec(60, 20), exact)
		}
	})
}

func TestEachTileIsAShapeOfItsOwnToStartInside(t *testing.T) {
	s := asWritten.scene(t, space)
	s.tileMap(nil, "###", "###", "###")
	for _, cast := range []physics.Shape{thinRay, physics.Box(6, 6)} {
		hits := s.trace(cast, vec(8, 24), vec(100, 0), noFilter)
		s.require(len(hits) == 2 && hits[0].Cell == components.Cell{Column: 1, Row: 1} && hits[1].Cell.Column == 2, "hits: %+v", hits)
		s.nearVec("the normal", hits[0].Normal, vec(-1, 0), exact)
	}
}

// seamedFloors runs test on floors whose top is y = 0 from x = 0 to 320, each made in another way.
func seamedFloors(t *testing.T, cfg systems.Config, test func(*scene)) {
	var boxes []physics.Shape
	points := []physics.Vec2{{}}
	for x := 8.0; x < 320; x += 16 {
		boxes, points = append(boxes, physics.Box(16, 16).Offset(x, 8)), append(points, vec(x+8, 0))
	}
	for name, lay := range map[string]func(*scene){
		"bodies": func(s *scene) {
			for _, box := range boxes {
				s.add(archetypes.Ground(box), 0, 0)
			}
		},
		"compound": func(s *scene) { s.add(archetypes.Platform(must(physics.Compound(boxes...))), 0, 0) },
		"chain":    func(s *scene) { s.add(archetypes.Ground(must(physics.Chain(points...))), 0, 0) },
		"tiles":    func(s *scene) { s.tileMap(nil, strings.Repeat("#", 20), strings.Repeat("#", 20)) },
		"one-way":  func(s *scene) { s.tileMap(nil, strings.Repeat("-", 20)) },
	} {
		t.Run(name, func(t *testing.T) {
			unmirroredVariants(t, func(t *testing.T, w variant) {
				s := w.scene(t, cfg)
				lay(s)
				test(s)
			})
		})
	}
}

func TestACastAlongAFloorDoesNotCatchOnItsSeams(t *testing.T) {
	seamedFloors(t, space, func(s *scene) {
		wall := s.rect(308, -50, 318, 0)
		for _, shape := range []physics.Shape{thinRay, heroBox, physics.Capsule(12, 24), physics.Circle(12)} {
			for _, sunk := range []float64{0, 0.04, 0.3} {
				if shape == thinRay && sunk > 0 {
					continue
				}
				half := shape.Bounds(physics.Pose{}).Max
				from := vec(21, sunk-half.Y)
				hits := s.trace(shape, from, vec(290, 0), noFilter)
				if shape == thinRay {
					from.Y = -1e-7 // exactly on a chain it would be on neither side
				}
				s.require(len(hits) == 1 && hits[0].Entity == wall.entity(), "%v, sunk %g, hits %+v; want only the wall", shape, sunk, hits)
				s.near("where it stops", from.X+290*hits[0].Fraction, 308-half.X, exact)
				hits = s.trace(shape, vec(32, from.Y), vec(40, 1), noFilter)
				s.require(len(hits) > 0 && hits[0].Fraction < exact && hits[0].Normal.Y < -0.999999, "%v, sunk %g and heading in, hits %+v", shape, sunk, hits)
				hits = s.trace(shape, vec(32, from.Y), vec(40, -1), noFilter)
				s.require(len(hits) == 0, "%v, sunk %g and leaving, hits %+v", shape, sunk, hits)
			}
		}
	})
}

func TestNothingSlipsThroughASeam(t *testing.T) {
	seamedFloors(t, space, func(s *scene) {
		for _, shape := range []physics.Shape{thinRay, physics.Box(16, 16), physics.Box(32, 2), physics.Circle(0.01), must(physics.Polygon(vec(0, 0), vec(-1, -9), vec(1, -9)))} {
			for _, slant := range []float64{0, 8, 16, -64, 100} {
				for _, x := range []float64{152, 160} {
					hits := s.trace(shape, vec(x-slant, -64-shape.Bounds(physics.Pose{}).Max.Y), vec(2*slant, 128), noFilter)
					s.require(len(hits) > 0, "%v at a slant of %g passes through at %g", shape, slant, x)
					s.near("the fraction", hits[0].Fraction, 0.5, exact)
					s.nearVec("the normal", hits[0].Normal, vec(0, -1), exact)
				}
			}
		}
	})
}

func TestABoxIsCastDownAShaftOfItsOwnWidth(t *testing.T) {
	s := asWritten.scene(t, space)
	s.tileMap(nil, "#.#", "#.#", "#.#", "###")
	hits := s.trace(physics.Box(16, 16), vec(24, -60), vec(0, 200), noFilter)
	s.require(len(hits) > 0 && hits[0].Cell == components.Cell{Column: 1, Row: 3}, "hits: %+v", hits)
	s.near("the fraction", hits[0].Fraction, 0.5, exact)
}

func TestACastHitsAOneWaySurfaceOnlyFromItsSolidSide(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		s := w.scene(t, space)
		s.rect(-50, 0, 50, 4, oneWay)
		for _, shape := range []physics.Shape{thinRay, heroBox, physics.Circle(5)} {
			s.require(len(s.trace(shape, vec(0, -50), vec(9, 100), noFilter)) == 1, "%v passes from above", shape)
			s.require(len(s.trace(shape, vec(0, 50), vec(9, -100), noFilter)) == 0, "%v hits from below", shape)
			s.require(len(s.trace(shape, vec(-100, 2), vec(200, 0), noFilter)) == 0, "%v hits from the side", shape)
			s.require(len(s.trace(shape, vec(0, -50), vec(9, 100), systems.Filter{SkipOneWay: true})) == 0, "%v hits what it skips", shape)
		}
	})
}

func TestHitsAtOneFractionComeInOrderOfCreation(t *testing.T) {
	s := asWritten.scene(t, space)
	for range 5 { // so that ids are reused in another order
		s.rect(0, 0, 1, 1).remove()
	}
	var bodies []*body
	for i := range 12 {
		kind := []archetypes.Archetype{archetypes.Trigger(heroBox), archetypes.Platform(heroBox)}[i%2]
		bodies = append(bodies, s.add(kind, 50, float64(i*5%7)))
	}
	s.refresh()
	bodies[3].remove()
	bodies = append(slices.Delete(bodies, 3, 4), s.add(archetypes.Platform(heroBox), 50, 0))
	f := systems.Filter{Sensors: true}
	for _, hits := range [][]systems.Hit{
		s.trace(thinRay, vec(0, 0), vec(128, 0), f), s.trace(physics.Box(2, 2), vec(0, 0), vec(128, 0), f), systems.OverlapPoint(s.world, vec(50, 0), f, nil),
	} {
		s.require(slices.EqualFunc(hits, bodies, func(h systems.Hit, b *body) bool { return h.Entity == b.entity() }), "hits: %+v", hits)
	}
}

func TestAQuerySeesEditsAfterRefreshAndNeverARemovedEntity(t *testing.T) {
	s := asWritten.scene(t, space)
	crate := s.add(archetypes.Body(heroBox), 0, 0)
	count := func(x float64) int { return len(systems.OverlapPoint(s.world, vec(x, 0), noFilter, nil)) }
	s.tick()
	crate.setPosition(100, 0)
	s.require(count(0) == 1 && count(100) == 0, "a move is seen before Refresh")
	s.refresh()
	s.require(count(0) == 0 && count(100) == 1, "a move is not seen after Refresh")
	crate.remove()
	s.add(archetypes.Body(heroBox), 500, 0).entity()
	s.require(count(100) == 0, "a removed entity is found")
}

func TestQueriesDoNotChangeTheSimulation(t *testing.T) {
	var runs [2][][6]uint64
	for run := range runs {
		s, d := asWritten.scene(t, earth), seeded(1)
		bodies := s.room(300, 300, 20)
		for i := range 30 {
			bodies = append(bodies, s.add(archetypes.Rigid(d.convex(20)), float64(i%6)*45-110, float64(i/6)*45-110))
		}
		q := queryChecker{random: d, scene: s, extent: 150}
		for range 120 {
			if s.tick(); run == 1 {
				s.refresh()
				q.askAll(bodies)
				systems.DrawPose(bodies[9].entry(), 0.3)
				systems.Predict(s.world, systems.LaunchOf(bodies[9].entry()), 1)
			}
		}
		for _, b := range bodies {
			runs[run] = append(runs[run], b.bits())
		}
	}
	if !slices.Equal(runs[0], runs[1]) {
		t.Error("a run with queries differs from one without")
	}
}

func TestAWarmQueryDoesNotAllocate(t *testing.T) {
	s := asWritten.scene(t, earth)
	seeded(1).clutter(s, 100, 300)
	crate := s.add(archetypes.Rigid(heroBox), 0, 0).entry()
	s.tick()
	w, hits, found := s.world, make([]systems.Hit, 0, 1000), 0
	from, to, pose := vec(-300, -290), vec(300, 250), physics.At(-100, -90).Turned(1)
	ask := func() {
		systems.Raycast(w, from, to, noFilter)
		systems.ShapeCast(w, heroBox, pose, to, noFilter)
		hits = systems.RaycastAll(w, from, to, noFilter, hits[:0])
		hits = systems.ShapeCastAll(w, heroBox, pose, to, noFilter, hits)
		hits = systems.OverlapPoint(w, vec(0, 0), noFilter, hits)
		hits = systems.OverlapBounds(w, physics.Bounds{Min: from, Max: to}, noFilter, hits)
		hits = systems.OverlapShape(w, heroBox, pose, noFilter, hits)
		_, hits = systems.MoveAndSlide(w, heroBox, pose, to, noFilter, hits)
		systems.Predict(w, systems.Launch{Position: from, Velocity: to, Damping: components.DampingData{Linear: 1}}, 2).At(1)
		systems.Predict(w, systems.LaunchOf(crate), 2)
		systems.ApplyRadialImpulse(w, vec(-20, 0), 100, 1, noFilter)
		systems.DrawPose(crate, 0.5)
		found = len(hits)
	}
	ask()
	s.near("the allocations", allocations(10, ask), 0, 0)
	s.atLeast("the hits", float64(found), 100)
}

// vastScene has a map of 1,000×1,000 and 20,000 bodies, and one clear lane along their diagonal.
func vastScene(t testing.TB) *scene {
	s, grid := asWritten.scene(t, space), must(components.NewTileGrid(1000, 1000, 16, 16))
	for i := range 1000 * 1000 {
		if column, row := i%1000, i/1000; max(column-row, row-column) > 3 || row == 999 {
			s.setTile(grid, column, row, solidTile)
		}
	}
	s.add(archetypes.Tiles(grid), 0, 0)
	for i := range 20000 {
		if x, y := float64(i%200)*80, float64(i/200)*160; math.Abs(x-y) > 30 {
			s.add([]archetypes.Archetype{archetypes.Ground(heroBox), archetypes.Platform(heroBox)}[i%2], x, y)
		}
	}
	s.refresh()
	return s
}

func TestALongCastFindsTheFarEndOfAVastWorld(t *testing.T) {
	s := vastScene(t)
	for _, start := range []float64{5, -1e9} {
		hit, ok := systems.Raycast(s.world, vec(start+1, start), vec(1e9, 1e9-1), noFilter)
		s.require(ok && hit.Cell == components.Cell{Column: 999, Row: 999}, "from %g the ray hits %+v", start, hit)
		s.nearVec("the point", hit.Point, vec(15985, 15984), 1e-4)
		hit, ok = systems.ShapeCast(s.world, physics.Circle(2), physics.At(start+9, start), vec(1e9-start, 1e9-start), noFilter)
		s.require(ok && hit.Cell == components.Cell{Column: 999, Row: 999}, "from %g the circle hits %+v", start, hit)
	}
}

func BenchmarkRaycastInAVastWorld(b *testing.B) {
	s := vastScene(b)
	for name, ends := range map[string][2]physics.Vec2{
		"short": {vec(801, 800), vec(801, 900)}, "blocked soon": {vec(801, 800), vec(1e9, 800)},
		"across": {vec(1, 0), vec(16001, 16000)}, "from afar": {vec(1-1e9, -1e9), vec(1e9, 1e9-1)},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				systems.Raycast(s.world, ends[0], ends[1], noFilter)
			}
		})
	}
}

func TestABadArgumentFindsNothingAndIsReported(t *testing.T) {
	s, reports := reporting(t, earth)
	s.rect(-1e6, -1e6, 1e6, 1e6)
	crate, lift := s.add(archetypes.Rigid(heroBox), 5, 0), s.add(archetypes.Platform(heroBox), 0, 0)
	s.refresh()
	w, outside, down, before := s.world, vec(0, -2e6), vec(0, 2e6), [2][6]uint64{crate.bits(), lift.bits()}
	expect := func(function string, found bool) {
		t.Helper()
		var bad *systems.BadValue
		s.require(!found && len(*reports) == 1 && errors.As((*reports)[0], &bad) && bad.Component == function && bad.Reason != "",
			"%s found something (%v), or reported %v", function, found, *reports)
		*reports = nil
	}
	ray := func(from, to physics.Vec2) {
		_, ok := systems.Raycast(w, from, to, noFilter)
		expect("Raycast", ok)
		expect("RaycastAll", systems.RaycastAll(w, from, to, noFilter, nil) != nil)
	}
	cast := func(shape physics.Shape, from physics.Pose, by physics.Vec2) {
		_, ok := systems.ShapeCast(w, shape, from, by, noFilter)
		expect("ShapeCast", ok)
		expect("ShapeCastAll", systems.ShapeCastAll(w, shape, from, by, noFilter, nil) != nil)
	}
	place := func(shape physics.Shape, at physics.Pose) {
		cast(shape, at, down)
		expect("OverlapShape", systems.OverlapShape(w, shape, at, noFilter, nil) != nil)
		_, hits := systems.MoveAndSlide(w, shape, at, down, noFilter, nil)
		expect("MoveAndSlide", hits != nil)
	}
	for _, x := range []float64{math.NaN(), math.Inf(1), math.Inf(-1), 1e300, -1e30} {
		v := vec(0, x)
		ray(v, down)
		ray(outside, v)
		place(heroBox, physics.Pose{Position: v})
		place(physics.Circle(x), physics.Pose{})
		cast(heroBox, physics.Pose{Position: outside}, v)
		expect("OverlapPoint", systems.OverlapPoint(w, v, noFilter, nil) != nil)
		expect("OverlapBounds", systems.OverlapBounds(w, physics.Bounds{Min: v}, noFilter, nil) != nil)
		expect("OverlapBounds", systems.OverlapBounds(w, physics.Bounds{Max: v}, noFilter, nil) != nil)
		expect("Predict", systems.Predict(w, systems.Launch{}, x) != systems.Arc{})
		for _, launch := range []systems.Launch{
			{Shape: physics.Box(x, 1)}, {Position: v}, {Velocity: v}, {Acceleration: v}, {Rotation: x}, {AngularVelocity: x}, {AngularAcceleration: x},
			{GravityScale: x}, {Damping: components.DampingData{Linear: x}}, {Damping: components.DampingData{Angular: x}},
		} {
			expect("Predict", systems.Predict(w, launch, 1) != systems.Arc{})
		}
		for _, call := range []struct {
			function string
			do       func()
		}{
			{"ApplyRadialImpulse", func() { systems.ApplyRadialImpulse(w, v, 50, 1, noFilter) }},
			{"ApplyRadialImpulse", func() { systems.ApplyRadialImpulse(w, vec(-9, 0), x, 1, noFilter) }},
			{"ApplyRadialImpulse", func() { systems.ApplyRadialImpulse(w, vec(-9, 0), 50, x, noFilter) }},
			{"MoveTo", func() { systems.MoveTo(lift.entry(), v, 1) }},
			{"MoveTo", func() { systems.MoveTo(lift.entry(), vec(1, 1), x) }},
			{"MoveTo", func() { systems.MoveTo(lift.entry(), vec(1e8, 0), 1) }},
			{"MoveTo", func() { systems.MoveTo(crate.entry(), vec(1, 1), 1) }},
		} {
			call.do()
			expect(call.function, before != [2][6]uint64{crate.bits(), lift.bits()})
		}
	}
	cast(heroBox, physics.Pose{}, physics.Vec2{})
	place(physics.Shape{}, physics.Pose{})
	place(heroBox, physics.Pose{}.Turned(math.NaN()))
	place(heroBox, physics.Pose{}.Turned(math.Inf(1)))
	expect("OverlapBounds", systems.OverlapBounds(w, physics.Bounds{Min: vec(1, 1)}, noFilter, nil) != nil)
}
