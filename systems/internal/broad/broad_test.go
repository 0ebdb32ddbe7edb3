package broad_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/broad"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/edit"
	"github.com/tendon2d/tendon/systems/internal/enginetest"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

func vec(x, y float64) physics.Vec2 { return physics.Vec2{X: x, Y: y} }

func randomObject(r *rand.Rand) (*edit.Def, body.State) {
	within := func(size float64) float64 { return size * (2*r.Float64() - 1) }
	size := 4 + 80*r.Float64()*r.Float64()
	shape := []physics.Shape{physics.Circle(size / 2), physics.Box(size, 6).Offset(3, 0)}[r.IntN(2)]
	def := enginetest.Dynamic(shape)
	state := body.State{Position: vec(within(200), within(200)), Angle: within(3)}
	speed := []float64{0, 30, 600}[r.IntN(3)]
	switch r.IntN(4) {
	case 0:
		return enginetest.Static(shape), state
	case 1:
		def.BodyDef = body.Def{Kind: body.Kinematic, Turns: true}
	case 2:
		def.GravityScale, def.LinearDamping, def.AngularDamping = 0, 20, 20 // It soon sleeps.
	}
	def.Group = int64(r.IntN(3))
	state.Velocity, state.Spin = vec(within(speed), within(speed)), within(speed/30)
	return def, state
}

func TestTheBroadphaseFindsWhatBruteForceFinds(t *testing.T) {
	for seed := range uint64(4) {
		r := rand.New(rand.NewPCG(seed, 1))
		w := enginetest.New(t)
		objects := make([]edit.Object, 50)
		for i := range objects {
			objects[i] = w.Spawn(randomObject(r))
		}
		pairs := 0
		for range 5 * tuning.SetAsideEvery {
			w.Prepare()
			i := r.IntN(len(objects))
			def, state := randomObject(r)
			switch r.IntN(4) {
			case 0:
				w.Remove(objects[i])
				objects[i] = w.Spawn(def, state)
			case 1:
				objects[i] = w.Edit(objects[i], def, state)
			}
			w.Integrate(w.Settings)
			w.Broadphase()
			checkBounds(t, w, objects)
			checkPairs(t, w, objects)
			checkSearch(t, w, objects, physics.BoundsFromCenter(state.Position, vec(150, 40)))
			pairs += w.Pairs.Count
			w.Narrowphase()
			w.Finish()
		}
		if pairs < 200 {
			t.Errorf("seed %d: there were only %d pairs", seed, pairs)
		}
	}
}

func checkBounds(t *testing.T, w *enginetest.World, objects []edit.Object) {
	t.Helper()
	for _, o := range objects {
		bounds := w.Colliders.Bounds[o.Collider]
		for k := range 5 {
			frame := w.Colliders.Frame(o.Collider)
			if w.Bodies.Status[o.Body].Moves() {
				var path physics.Motion
				w.Bodies.PathAt(&path, o.Body, enginetest.Duration*float64(k)/4)
				frame = path.Pose()
			}
			box := w.DefOf(o).Shape.Bounds(frame).Inflate(w.Lengths.Pad - 1e-9)
			if !bounds.ContainsBounds(box) || !w.Pairs.Enlarged(o.Collider).ContainsBounds(bounds) {
				t.Fatalf("tick %d: %v, %v and %v do not nest", w.Bodies.Clock.Tick, box, bounds, w.Pairs.Enlarged(o.Collider))
			}
		}
	}
}

func checkPairs(t *testing.T, w *enginetest.World, objects []edit.Object) {
	t.Helper()
	found := map[[2]collider.ID]bool{}
	for i := range int32(w.Pairs.Pairs.Len()) {
		a, b := w.Pairs.Pairs.IDs(i)
		if w.Pairs.Pairs.State(i) == broad.Settled || slices.Contains(w.Pairs.Candidates, i) {
			found[[2]collider.ID{min(a, b), max(a, b)}] = true
		}
	}
	colliders := w.Colliders
	for i := range objects {
		for _, other := range objects[:i] {
			a, b := min(objects[i].Collider, other.Collider), max(objects[i].Collider, other.Collider)
			busy := colliders.Is(a, collider.Busy) || colliders.Is(b, collider.Busy)
			want := busy && colliders.Bounds[a].Overlaps(colliders.Bounds[b]) && colliders.CanCollide(a, b)
			if found[[2]collider.ID{a, b}] != want {
				t.Fatalf("tick %d: that %d and %d are a pair should be %v", w.Bodies.Clock.Tick, a, b, want)
			}
		}
	}
	if w.Pairs.Count != len(found) {
		t.Fatalf("tick %d: Count is %d, want %d", w.Bodies.Clock.Tick, w.Pairs.Count, len(found))
	}
}

func checkSearch(t *testing.T, w *enginetest.World, objects []edit.Object, box physics.Bounds) {
	t.Helper()
	found := w.Pairs.Search(box, nil)
	for _, o := range objects {
		if w.Colliders.Bounds[o.Collider].Overlaps(box) && !slices.Contains(found, o.Collider) {
			t.Fatalf("tick %d: a search of %v misses collider %d", w.Bodies.Clock.Tick, box, o.Collider)
		}
	}
}

func TestBoundsHoldTheApexOfAThrow(t *testing.T) {
	w := enginetest.New(t)
	w.Settings.Duration = 1
	ball := w.Spawn(enginetest.Dynamic(physics.Circle(5)), body.State{Velocity: vec(0, -enginetest.Gravity/2)})
	w.Begin()
	want := physics.Bounds{Min: vec(0, -enginetest.Gravity/8)}.Inflate(5 + w.Lengths.Pad)
	got := w.Colliders.Bounds[ball.Collider]
	if !got.ContainsBounds(want) || !want.Inflate(1e-3).ContainsBounds(got) {
		t.Errorf("the bounds are %v, want %v", got, want)
	}
}

func TestBoundsWidenForABodyThatLeavesItsPath(t *testing.T) {
	w := enginetest.New(t)
	ball := w.Spawn(enginetest.Dynamic(physics.Circle(5)), body.State{})
	w.Begin()
	covers := func(point physics.Vec2) bool {
		box := physics.BoundsFromCenter(point, vec(10, 10))
		return w.Colliders.Bounds[ball.Collider].ContainsBounds(box) && slices.Contains(w.Pairs.Search(box, nil), ball.Collider)
	}
	if w.Pairs.Extend(ball.Body, 0, false) || !w.Pairs.Extend(ball.Body, 0, true) {
		t.Error("an unchanged path must be extended only on demand")
	}
	w.Bodies.SetPath(ball.Body, enginetest.Duration/2, &physics.Motion{Velocity: vec(1000/enginetest.Duration, 0)})
	if !w.Pairs.Extend(ball.Body, enginetest.Duration/2, false) || !covers(vec(0, 0)) || !covers(vec(500, 0)) {
		t.Errorf("after Extend the bounds are %v", w.Colliders.Bounds[ball.Collider])
	}
	w.Bodies.State[ball.Body].Position = vec(0, -900)
	w.Pairs.Follow(ball.Body)
	if !covers(vec(500, 0)) || !covers(vec(0, -900)) {
		t.Errorf("after Follow the bounds are %v", w.Colliders.Bounds[ball.Collider])
	}
}

func TestASettledPairIsNoCandidateUntilItIsUnsettled(t *testing.T) {
	w := enginetest.New(t)
	w.Floor()
	w.Spawn(enginetest.Dynamic(physics.Box(10, 10)), enginetest.At(0, -5))
	w.Run(3)
	settled := len(w.Pairs.Candidates)
	w.Pairs.Unsettle()
	w.Run(1)
	if settled != 0 || len(w.Pairs.Candidates) != 1 || w.Pairs.Count != 1 {
		t.Errorf("%d candidates before and %d after, of %d pairs", settled, len(w.Pairs.Candidates), w.Pairs.Count)
	}
}

func TestNeighboursAreCountedOnlyInACrowd(t *testing.T) {
	for count, want := range map[int]uint32{10: 0, 100: 99} {
		w := enginetest.New(t)
		for range count {
			w.Spawn(enginetest.Dynamic(physics.Circle(5)), body.State{})
		}
		w.Integrate(w.Settings)
		w.Broadphase()
		if w.Pairs.Neighbours(1, 2) != want {
			t.Errorf("%d bodies on one spot have %d neighbours, want %d", count, w.Pairs.Neighbours(1, 2), want)
		}
	}
}

func TestCheckNamesEachFault(t *testing.T) {
	const box = 2
	for want, c := range map[string]struct {
		ticks   int
		corrupt func(*enginetest.World)
	}{
		"listed twice":          {2, func(w *enginetest.World) { w.Pairs.Pairs.Append(1, box) }},
		"they are no pair":      {2, func(w *enginetest.World) { w.Pairs.Pairs = broad.List{} }},
		"but the index has":     {2, func(w *enginetest.World) { w.Colliders.Bounds[box].Max.X += 100 }},
		"busy, but not scanned": {90, func(w *enginetest.World) { w.Colliders.Flags[box] |= collider.Moving }},
	} {
		w := enginetest.New(t)
		w.Floor()
		w.Spawn(enginetest.Dynamic(physics.Box(10, 10)), enginetest.At(0, -5))
		w.Run(c.ticks)
		c.corrupt(w)
		if !strings.Contains(fmt.Sprint(w.Pairs.Check()), want) {
			t.Errorf("the fault is %v, want %q", w.Pairs.Check(), want)
		}
	}
}
