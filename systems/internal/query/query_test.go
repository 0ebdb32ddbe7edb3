package query_test

// Queries against a test of every shape in turn, and against closed forms.

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
	rig "github.com/tendon2d/tendon/systems/internal/enginetest"
	"github.com/tendon2d/tendon/systems/internal/query"
)

type vec = physics.Vec2

type placed struct {
	owner uint64
	shape physics.Shape
	pose  physics.Pose
}

func randomShape(r *rand.Rand) physics.Shape {
	w, h := 4+20*r.Float64(), 4+20*r.Float64()
	return []physics.Shape{physics.Circle(w / 2), physics.Box(w, h), physics.Capsule(w, w+h), physics.RoundedBox(w, h, 1)}[r.IntN(4)]
}

// scatter fills a square of 900 with static and dynamic shapes that do not touch, so that no rule for seams applies.
func scatter(t *testing.T, r *rand.Rand) (w *rig.World, all []placed) {
	w = rig.New(t)
	w.Settings.Gravity = vec{}
	for _, cell := range r.Perm(15 * 15) {
		def, state := rig.Static(randomShape(r)), rig.At(60*float64(cell%15), 60*float64(cell/15))
		if cell%2 == 0 {
			def = rig.Dynamic(def.Shape)
		}
		state.Angle = 7 * r.Float64()
		w.Spawn(def, state)
		all = append(all, placed{w.LastSerial, def.Shape, physics.Pose{Position: state.Position}.Turned(state.Angle)})
	}
	w.Run(1)
	return w, all
}

func randomPoint(r *rand.Rand) vec { return vec{X: 900 * r.Float64(), Y: 900 * r.Float64()} }

func owners(hits []query.Hit) (list []uint64) {
	for _, hit := range hits {
		list = append(list, hit.Owner)
	}
	return list
}

func TestOverlapsFindWhatATestOfEveryShapeFinds(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	w, all := scatter(t, r)
	found := map[string]int{}
	for i := range 400 {
		w.Query.Unindexed = i%4 == 0
		check := func(name string, hits []query.Hit, wanted func(placed) bool) {
			var want []uint64
			for _, p := range all {
				if wanted(p) {
					want = append(want, p.owner)
				}
			}
			found[name] += len(want)
			if got := owners(hits); !slices.Equal(got, want) {
				t.Fatalf("%s %d found %v, want %v", name, i, got, want)
			}
		}
		at, size, shape := randomPoint(r), randomPoint(r).Scale(0.1), randomShape(r)
		pose, f := physics.Pose{Position: at}.Turned(r.Float64()), &query.Filter{}
		check("point", w.Query.OverlapPoint(at, f), func(p placed) bool { return p.shape.Contains(p.pose, at) })
		check("shape", w.Query.OverlapShape(shape, pose, f), func(p placed) bool { return physics.Overlap(p.shape, p.pose, shape, pose) })
		box := physics.Box(size.X, size.Y)
		check("bounds", w.Query.OverlapBounds(physics.BoundsFromCenter(at, size), f), func(p placed) bool {
			return physics.Overlap(p.shape, p.pose, box, physics.Pose{Position: at})
		})
	}
	for name, count := range found {
		if count < 10 {
			t.Errorf("only %d %s queries had a hit to find", count, name)
		}
	}
}

func TestRaysAndCastsHitWhatATestOfEveryShapeHits(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	w, all := scatter(t, r)
	for i := range 200 {
		w.Query.Unindexed = i%5 == 0
		from := physics.At(-60, 900*r.Float64())
		by := randomPoint(r).Sub(from.Position)
		var shape physics.Shape
		if i%2 == 0 {
			shape = randomShape(r)
		}
		var want []query.Hit
		for _, p := range all {
			hit, ok := p.shape.Raycast(p.pose, from.Position, from.Position.Add(by))
			if i%2 == 0 {
				still := physics.Motion{Position: p.pose.Position, Angle: p.pose.Rotation.Angle()}
				hit, ok = physics.TimeOfImpact(p.shape, still, shape, physics.Motion{Position: from.Position, Velocity: by}, 1)
			}
			if ok {
				want = append(want, query.Hit{Identity: body.Identity{Owner: p.owner}, Time: hit.Time, Normal: hit.Normal})
			}
		}
		slices.SortFunc(want, func(a, b query.Hit) int { return cmp.Compare(a.Time, b.Time) })
		for every, want := range map[bool][]query.Hit{true: want, false: want[:min(1, len(want))]} {
			got := w.Query.Trace(shape, from, by, &query.Filter{}, every)
			if !slices.Equal(owners(got), owners(want)) {
				t.Fatalf("trace %d hit %v, want %v", i, owners(got), owners(want))
			}
			for k := range got {
				rig.Near(t, "the fraction", got[k].Time, want[k].Time, 1e-6)
				rig.Near(t, "the error in the normal", got[k].Normal.Distance(want[k].Normal), 0, 1e-3)
			}
		}
	}
}

func TestAFilterChoosesWhatARayHits(t *testing.T) {
	w := rig.New(t)
	for i, change := range []func(*collider.Def){
		func(*collider.Def) {},
		func(d *collider.Def) { d.Sensor = true },
		func(d *collider.Def) { d.In = 2 },
		func(d *collider.Def) { d.Side = vec{X: -1} },
		func(d *collider.Def) { d.Side = vec{X: 1} }, // solid only from the far side
	} {
		def := rig.Static(physics.Box(10, 10))
		change(&def.ColliderDef)
		w.Spawn(def, rig.At(50*float64(i+1), 0))
	}
	for name, c := range map[string]struct {
		filter query.Filter
		want   []uint64
	}{
		"zero":       {query.Filter{}, []uint64{1, 3, 4}},
		"Sensors":    {query.Filter{Sensors: true}, []uint64{1, 2, 3, 4}},
		"Skip":       {query.Filter{Skip: 1}, []uint64{3, 4}},
		"Ignore":     {query.Filter{Filter: collider.Filter{Ignore: 2}}, []uint64{1, 4}},
		"SkipOneWay": {query.Filter{SkipOneWay: true}, []uint64{1, 3}},
		"Accept":     {query.Filter{Accept: func(owner uint64) bool { return owner < 4 }}, []uint64{1, 3}},
	} {
		if got := owners(w.Query.Trace(physics.Shape{}, physics.At(0, 0), vec{X: 400}, &c.filter, true)); !slices.Equal(got, c.want) {
			t.Errorf("%s: the ray hit %v, want %v", name, got, c.want)
		}
	}
}

// room has a floor of boxes of 20 with its top at y = 0, and a wall at x = 200.
func room(t *testing.T) *rig.World {
	w := rig.New(t)
	for x := -10.0; x < 200; x += 20 {
		w.Spawn(rig.Static(physics.Box(20, 20)), rig.At(x, 10))
	}
	w.Spawn(rig.Static(physics.Box(20, 400)), rig.At(210, 0))
	return w
}

func TestACastAlongAFloorPassesItsSeams(t *testing.T) {
	for _, depth := range []float64{0, 0.02} {
		hit, ok := room(t).Query.Cast(physics.Box(10, 10), physics.At(0, depth-5), vec{X: 390}, &query.Filter{})
		if !ok || !(math.Abs(hit.Time-0.5) < 1e-9 && hit.Normal.Distance(vec{X: -1}) < 1e-9) {
			t.Errorf("at a depth of %g the hit is %+v, %v; want the wall at 0.5", depth, hit, ok)
		}
	}
}

func TestOnlyCastHitsWhatItStartsInsideAndOnlyHeadingDeeper(t *testing.T) {
	w, f := rig.New(t), &query.Filter{}
	w.Floor()
	ball, inside := physics.Circle(10), physics.At(0, -5)
	hit, deeper := w.Query.Cast(ball, inside, vec{Y: 10}, f)
	_, outward := w.Query.Cast(ball, inside, vec{Y: -10}, f)
	if traced := w.Query.Trace(ball, inside, vec{Y: 10}, f, true); !deeper || hit.Time != 0 || outward || len(traced) > 0 {
		t.Errorf("heading deeper it hits %v at %g, outward %v, and a trace %v", deeper, hit.Time, outward, owners(traced))
	}
}

func TestASlideKeepsWhatEachSurfaceAllowsOfItsMove(t *testing.T) {
	w := room(t)
	for name, c := range map[string]struct {
		from, by, want vec
		times          []float64
	}{
		"free":            {vec{Y: -50}, vec{X: 30, Y: 10}, vec{X: 30, Y: -40}, nil},
		"along the floor": {vec{Y: -25}, vec{X: 100, Y: 80}, vec{X: 100, Y: -5}, []float64{0.25}},
		"into the corner": {vec{Y: -25}, vec{X: 390, Y: 80}, vec{X: 195, Y: -5}, []float64{0.25, 0.5}},
		"from inside":     {vec{Y: -2}, vec{X: 50}, vec{X: 50, Y: -5}, nil},
	} {
		var times []float64
		got := w.Query.Slide(physics.Box(10, 10), physics.Pose{Position: c.from}, c.by, &query.Filter{}, func(h query.Hit) { times = append(times, h.Time) })
		times = slices.Compact(times) // a corner is hit from both sides at one time
		if !(got.Distance(c.want) < 1e-6) || !slices.EqualFunc(times, c.times, func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }) {
			t.Errorf("%s: it ends at %v with hits at %v, want %v and %v", name, got, times, c.want, c.times)
		}
	}
}

func TestAFlightLandsWhenTheClosedFormSays(t *testing.T) {
	w := rig.New(t)
	w.Floor()
	for _, damping := range []float64{0, 2} {
		// It starts from rest in Y, at the height from which it lands after 0.73 s.
		const seconds = 0.73
		height, reach := rig.Gravity*seconds*seconds/2, 100*seconds
		if damping > 0 {
			lag := -math.Expm1(-damping*seconds) / damping
			height, reach = rig.Gravity*(seconds-lag)/damping, 100*lag
		}
		start := physics.Motion{Position: vec{Y: -5 - height}, Velocity: vec{X: 100}, Acceleration: vec{Y: rig.Gravity}}
		flight := query.Flight{Start: start, LinearDamping: damping, Tick: rig.Duration}
		hit, _ := w.Query.CastFlight(physics.Circle(5), &flight, query.Drift{}, 2, &query.Filter{})
		rig.Near(t, "the time of landing", hit.Time, seconds, 1e-9+1e-4*damping)
		rig.Near(t, "the place of landing", hit.Point.X, reach, 1e-6+0.01*damping)
		rig.Near(t, "the height then", flight.At(hit.Time).Position.Y, -5, 1e-6)
		if _, early := w.Query.CastFlight(physics.Circle(5), &flight, query.Drift{}, seconds-0.01, &query.Filter{}); early {
			t.Error("it lands within less time than that")
		}
	}
}

func TestDynamicNearMeasuresToTheNearestPoint(t *testing.T) {
	w := rig.New(t)
	w.Spawn(rig.Static(physics.Circle(5)), rig.At(0, 10))
	w.Spawn(rig.Dynamic(physics.Box(40, 40)), rig.At(60, 0))
	w.Spawn(rig.Dynamic(physics.Box(2, 200)), rig.At(-60, 0))
	shapeless := rig.Dynamic(physics.Shape{})
	shapeless.ColliderDef, shapeless.Turns = collider.Def{}, false
	w.Spawn(shapeless, rig.At(0, -30))
	hits := w.Query.DynamicNear(vec{}, 50, &query.Filter{})
	if !slices.Equal(owners(hits), []uint64{2, 4}) {
		t.Fatalf("it found %v, want 2 and 4", owners(hits))
	}
	for i, want := range []vec{{X: 40}, {Y: -30}} {
		rig.Near(t, "the distance", hits[i].Time, want.Length(), 1e-5)
		rig.Near(t, "the error in the point", hits[i].Point.Distance(want), 0, 1e-5)
	}
}
