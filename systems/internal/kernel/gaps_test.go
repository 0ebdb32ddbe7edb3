package kernel

import (
	"math"
	"testing"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/manifold"
)

// gapScene is contacts between bodies far from the origin, each with a manifold that was built a little while ago.
type gapScene struct {
	gaps      []Gaps
	manifolds []manifold.Manifold
	motions   []physics.Motion
	paths     []Path
}

func newGapScene(seed uint64) *gapScene {
	r, s := seeded(seed), &gapScene{gaps: make([]Gaps, 5)}
	for range 20 {
		m := physics.Motion{
			Position: vec(1e7, 0).Add(r.vec(100)), Velocity: r.vec(300), Acceleration: r.vec(2000),
			Angle: r.within(100), AngularVelocity: r.within(5), AngularAcceleration: r.within(50),
		}
		s.motions = append(s.motions, m)
		s.paths = append(s.paths, Path{
			x: m.Position.X, y: m.Position.Y, vx: m.Velocity.X, vy: m.Velocity.Y, ax: m.Acceleration.X, ay: m.Acceleration.Y,
			angle: m.Angle, spin: m.AngularVelocity, spinUp: m.AngularAcceleration,
		})
	}
	for index := range len(s.gaps) * Lanes {
		a, b := r.Int32N(20), r.Int32N(20)
		earlierA, earlierB := s.motions[a].After(-0.01), s.motions[b].After(-0.01)
		m := manifold.Manifold{Normal: r.vec(1).Unit(), Distance: r.between(0, 15)}
		m.SetReference(manifold.PoseOf(&earlierA), manifold.PoseOf(&earlierB), float64(r.IntN(2))*20, float64(r.IntN(2))*10)
		s.manifolds = append(s.manifolds, m)
		s.gaps[index/Lanes].Write(index, a, b, &m, 0)
	}
	return s
}

func TestTheGapKernelsAgreeWithTheManifoldsBounds(t *testing.T) {
	flagged := 0
	for seed := range uint64(50) {
		s := newGapScene(seed)
		ReviewGaps(s.gaps, s.paths, &limits)
		for index, m := range s.manifolds {
			g, i := &s.gaps[index/Lanes], index%Lanes
			a, b := &s.motions[g.A[i]], &s.motions[g.B[i]]
			if want := m.Clearance(manifold.PoseOf(a), manifold.PoseOf(b)); !near(g.clearance[i], want, 1e-4) || float64(g.clearance[i]) > want+1e-6 {
				t.Fatalf("seed %d: contact %d has the clearance %g, want %g or a little less", seed, index, g.clearance[i], want)
			}
			spare, got := m.LeastClearance(a, b, float64(limits.dt))-float64(limits.margin), g.Flagged>>i&1 != 0
			if math.Abs(spare) > 1e-3 && got != (spare < 0) {
				t.Fatalf("seed %d: contact %d keeps %g more than the margin, and flagged is %v", seed, index, spare, got)
			}
			flagged += int(bit(got))
		}
	}
	if flagged < 200 || flagged > 1800 {
		t.Errorf("%d of 2,000 contacts were flagged, which leaves one case nearly untested", flagged)
	}
}

func TestAScreenFlagsAGapThatClosesInThisSubStepOrTheNext(t *testing.T) {
	for name, c := range map[string]struct {
		before, now Body
		ahead       float32
		flagged     bool
	}{
		"stays apart":             {Body{DY: 1}, Body{DY: 3.8}, 0, false},
		"closes":                  {Body{DY: 1}, Body{DY: 4.1}, 0, true},
		"was closed":              {Body{DY: 4.1}, Body{DY: 1}, 0, true},
		"slides":                  {Body{}, Body{DX: 100}, 1, false},
		"closes in the next":      {Body{DY: 1}, Body{DY: 2.6}, 1, true},
		"does not in the next":    {Body{DY: 1}, Body{DY: 2.4}, 1, false},
		"swings in":               {Body{DA: -0.41}, Body{}, 0, true},
		"does not swing that far": {Body{}, Body{DA: 0.39}, 0, false},
	} {
		gaps := make([]Gaps, 1)
		gaps[0].Write(3, 1, 0, &manifold.Manifold{Normal: vec(0, 1), TurnRadiusA: 10}, 5)
		ScreenGaps(gaps, []Body{{}, c.before}, []Body{{}, c.now}, &Screen{Least: 1, Ahead: c.ahead})
		if got := gaps[0].Flagged>>3&1 != 0; got != c.flagged {
			t.Errorf("a body that %s: flagged is %v", name, got)
		}
	}
}
