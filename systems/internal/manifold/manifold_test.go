package manifold_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/manifold"
)

func vec(x, y float64) physics.Vec2 { return physics.Vec2{X: x, Y: y} }

func TestWithinAddsTheSlideToWhatTurningMovesEachOutline(t *testing.T) {
	var m manifold.Manifold
	m.SetReference(manifold.Pose{Center: vec(1, 1), Angle: 1}, manifold.Pose{Center: vec(9, 1), Angle: 2}, 4, 0)
	// Both have moved by (100, 0), and B by (3, 4) more. A's outline has swung by 1, and B's spin moves nothing.
	a, b := manifold.Pose{Center: vec(101, 1), Angle: 0.75}, manifold.Pose{Center: vec(112, 5), Angle: 7}
	for distance, want := range map[float64]bool{6.01: true, 5.99: false, 0.5: false, -10: false} {
		if m.Within(a, b, distance) != want {
			t.Errorf("having moved by 6, within %g is %v", distance, !want)
		}
	}
}

// pair is two shapes on random paths, and their manifold at the start.
type pair struct {
	shapes [2]physics.Shape
	a, b   physics.Motion
	found  physics.Manifold
	m      manifold.Manifold
}

func newPair(r *rand.Rand) *pair {
	within := func(size float64) float64 { return size * (2*r.Float64() - 1) }
	path := func() physics.Motion {
		return physics.Motion{
			Position: vec(within(25), within(25)), Velocity: vec(within(100), within(100)), Acceleration: vec(within(900), within(900)),
			Angle: within(3), AngularVelocity: within(3), AngularAcceleration: within(30),
		}
	}
	shapes := []physics.Shape{physics.Box(16, 12), physics.Capsule(20, 6), physics.Circle(10)}
	turnRadii := []float64{10, 10, 0}
	i, k := r.IntN(2), r.IntN(3)
	p := &pair{shapes: [2]physics.Shape{shapes[i], shapes[k]}, a: path(), b: path()}
	p.found = physics.Nearest(shapes[i], p.a.Pose(), shapes[k], p.b.Pose(), 100)
	p.m.SetReference(manifold.PoseOf(&p.a), manifold.PoseOf(&p.b), turnRadii[i], turnRadii[k])
	p.m.SetPoints(&p.found, p.a.Position, p.b.Position)
	p.m.Distance = p.m.Gap
	return p
}

func (p *pair) posesAt(t float64) (a, b manifold.Pose) {
	first, second := p.a.After(t), p.b.After(t)
	return manifold.PoseOf(&first), manifold.PoseOf(&second)
}

func (p *pair) trueGap(t float64) float64 {
	return -physics.Nearest(p.shapes[0], p.a.After(t).Pose(), p.shapes[1], p.b.After(t).Pose(), 0).Depth
}

func TestGapsAndSpeedsFollowThePointsOfTheBodies(t *testing.T) {
	const dt = 1e-7
	r := rand.New(rand.NewPCG(1, 2))
	for try := range 500 {
		p := newPair(r)
		var before, after [2]float64
		before[0], before[1] = p.m.GapsAt(p.posesAt(0))
		after[0], after[1] = p.m.GapsAt(p.posesAt(dt))
		fastest := math.Inf(-1)
		for i, point := range p.found.Points[:p.found.Count] {
			want := p.a.VelocityAt(point.Position).Sub(p.b.VelocityAt(point.Position)).Dot(p.found.Normal)
			speed, difference := p.m.PointSpeed(i, &p.a, &p.b), (before[i]-after[i])/dt
			if math.Abs(before[i]+point.Depth) > 1e-12 || math.Abs(speed-want) > 1e-9 || math.Abs(difference-want) > 1e-3 {
				t.Fatalf("try %d, point %d: the gap %g closes at %g, and at %g by differences; want %g and %g", try, i, before[i], speed, difference, -point.Depth, want)
			}
			if -point.Depth <= min(before[0], before[1])+2 {
				fastest = max(fastest, want)
			}
		}
		closing := p.m.ClosingSpeed(&p.a, &p.b, 2)
		if math.Abs(closing-fastest) > 1e-9 || p.found.Count == 1 && !math.IsInf(before[1], 1) || p.m.GapAt(p.posesAt(0)) != before[p.m.Nearest()] {
			t.Fatalf("try %d: the gaps %v close at %g, want %g", try, before, closing, fastest)
		}
	}
}

func TestClearanceNeverExceedsTheTrueDistance(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 3))
	for try := range 500 {
		p := newPair(r)
		if math.Abs(p.m.Clearance(p.posesAt(0))-p.trueGap(0)) > 1e-9 {
			t.Fatalf("try %d: where it was built the clearance is %g, want %g", try, p.m.Clearance(p.posesAt(0)), p.trueGap(0))
		}
		from, seconds := 0.1*r.Float64(), math.Pow(10, -3*r.Float64())
		a, b := p.a.After(from), p.b.After(from)
		least := p.m.LeastClearance(&a, &b, seconds)
		for k := range 21 {
			at := from + seconds*float64(k)/20
			clearance := p.m.Clearance(p.posesAt(at))
			if least > clearance+1e-9 || clearance > p.trueGap(at)+1e-9 {
				t.Fatalf("try %d, at %g s: the least clearance %g, the clearance %g and the gap %g do not ascend", try, at, least, clearance, p.trueGap(at))
			}
		}
	}
}

func TestLeastClearanceIsExactForAHeadOnFall(t *testing.T) {
	m := manifold.Manifold{Normal: vec(0, 1), Distance: 50}
	falling := physics.Motion{Velocity: vec(7, 10), Acceleration: vec(0, 100)}
	got := m.LeastClearance(&falling, &physics.Motion{}, 0.5)
	if got != 50-10*0.5-100*0.5*0.5/2 {
		t.Errorf("it is %g", got)
	}
}

func TestSetCirclesAgreesWithTheGeneralManifold(t *testing.T) {
	for _, line := range []physics.Vec2{vec(6, -8), vec(-3, 4), vec(0, 7)} {
		found := physics.Nearest(physics.Circle(2), physics.At(0, 0), physics.Circle(5), physics.Pose{Position: line}, 0)
		var want manifold.Manifold
		want.SetPoints(&found, vec(0, 0), line)
		got := manifold.Manifold{Count: 2, ArmA: [2]float64{1, 1}, Gaps: [2]float64{1, 1}}
		got.SetCircles(line, line.Length(), 2, 5)
		difference := got.Normal.Distance(want.Normal) + math.Abs(got.Gap-want.Gap) + math.Abs(got.Gaps[0]-want.Gaps[0]) +
			math.Abs(got.SideA-want.SideA) + math.Abs(got.SideB-want.SideB) + math.Abs(got.ArmA[0]-want.ArmA[0])
		if got.Count != 1 || difference > 1e-12 {
			t.Errorf("the manifold is %+v, want %+v", got, want)
		}
	}
}

func TestOnlyPointsThatActAsOneArePutNearestFirst(t *testing.T) {
	found := physics.Manifold{Normal: vec(0, 1), Depth: 2, Count: 2, Points: [2]physics.ContactPoint{{Position: vec(3, 0), Depth: 1}, {Position: vec(-4, 0), Depth: 2}}}
	for turnRadius, want := range map[float64]struct{ gaps, arms [2]float64 }{
		0: {[2]float64{-2, -1}, [2]float64{-4, 3}},
		5: {[2]float64{-1, -2}, [2]float64{3, -4}},
	} {
		var m manifold.Manifold
		m.SetReference(manifold.Pose{}, manifold.Pose{}, 0, turnRadius)
		m.SetPoints(&found, vec(0, 0), vec(0, 0))
		if m.Gaps != want.gaps || m.ArmA != want.arms || m.ArmB != want.arms {
			t.Errorf("with a turn radius of %g the manifold is %+v", turnRadius, m)
		}
	}
}
