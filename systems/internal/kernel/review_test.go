package kernel

import (
	"math"
	"testing"

	"github.com/tendon2d/tendon/systems/internal/manifold"
)

func TestReviewBringsTheGapsToWhereTheBodiesStand(t *testing.T) {
	usePlainKernels(t)
	r := seeded(1)
	for try := range 200 {
		g := r.geometry(2, 10, 0.02)
		m := g.linear()
		batch := single(&m, reusable(&m), []Body{{}, {InvMass: 1}, {InvMass: 1}})

		// The truth follows each point as a point of each body.
		moved := func(at manifold.Pose) manifold.Pose {
			return manifold.Pose{Center: at.Center.Add(r.vec(0.03)), Angle: at.Angle + r.within(0.002)}
		}
		a, b := moved(g.a), moved(g.b)
		batch.Review(0, 1, []Stance{{}, stanceAt(a), stanceAt(b)}, &limits)
		for i, got := range [2]float32{batch.wides[0].gap1[0], batch.wides[0].gap2[0]} {
			point := g.Points[i]
			onA := a.Center.Add(point.Position.Sub(g.a.Center).Rotate(a.Angle - g.a.Angle))
			onB := b.Center.Add(point.Position.Sub(g.b.Center).Rotate(b.Angle - g.b.Angle))
			want := onB.Sub(onA).Dot(g.Normal) - point.Depth
			if !near(got, want, 1e-4) || batch.Marks[0].Firm != 1 || batch.Marks[0].Flagged != 0 {
				t.Fatalf("try %d: gap %d is %g, want %g; the marks are %+v", try, i, got, want, batch.Marks[0])
			}
		}
	}
}

func TestReviewBuildsTheManifoldOfTwoCircles(t *testing.T) {
	usePlainKernels(t)
	var m manifold.Manifold
	m.SetCircles(vec(5, 0), 5, 2, 3)
	batch := single(&m, Terms{RadiusA: 2, RadiusB: 3, TurnLoaded: 1, TurnUnloaded: 1, Thickness: 2}, []Body{{}, {InvMass: 1}, {InvMass: 1}})
	batch.Review(0, 1, []Stance{{}, {X: 1e6, Y: 7}, {X: 1e6 - 0.6*4.9, Y: 7 + 0.8*4.9}}, &limits)
	circles := batch.Read(0, &m, subStep)
	if !circles || m.Normal.Distance(vec(-0.6, 0.8)) > 1e-6 || !near(m.Gap, -0.1, 1e-5) || !near(m.SideA, 1.95, 1e-5) || !near(m.SideB, -2.95, 1e-5) || m.Speculative {
		t.Errorf("the manifold is %+v", m)
	}
}

func TestReviewKeepsOnlyWhatIsFreshSteadyAndNear(t *testing.T) {
	usePlainKernels(t)
	var (
		firm        = Marks{Firm: 1}
		speculative = Marks{}
		odd         = Marks{Flagged: 1}
		outdated    = Marks{Flagged: 1, Outdated: 1}
	)
	for name, c := range map[string]struct {
		gap    float64
		stance Stance
		want   Marks
	}{
		"at rest":                  {0, Stance{}, firm},
		"slid a little":            {0, Stance{X: 0.9}, firm},
		"slid too far":             {0, Stance{X: 1.1}, outdated},
		"turned a little":          {0, Stance{Angle: -0.009}, firm},
		"turned too far":           {0, Stance{Angle: -0.011}, outdated},
		"within the margin":        {1.9, Stance{}, speculative},
		"beyond the margin":        {2.1, Stance{}, odd},
		"closing from beyond it":   {2.1, Stance{VY: -50}, speculative},
		"closing hard":             {2.1, Stance{VY: -70}, odd},
		"parting":                  {0, Stance{VY: 60}, speculative},
		"sliding too fast to last": {0, Stance{VX: 2.6 / tick}, odd},
	} {
		m := onGround(c.gap)
		batch := single(&m, reusable(&m), []Body{{}, {}, {InvMass: 1}})
		batch.Review(0, 1, []Stance{{}, {}, c.stance}, &limits)
		marks := batch.Marks[0]
		got := Marks{Firm: marks.Firm, Flagged: marks.Flagged, Outdated: marks.Outdated}
		if got != c.want {
			t.Errorf("%s: the marks are %+v, want %+v", name, got, c.want)
		}
	}
}

func TestReviewTurnsAManifoldWithBodiesThatTurnAsOne(t *testing.T) {
	usePlainKernels(t)
	const turn, turns = 0.03, 100
	g := seeded(2).geometry(2, 10, 0.01)
	m := g.linear()
	batch := single(&m, reusable(&m), []Body{{}, {InvMass: 1}, {InvMass: 1}})
	for k := 1.0; k <= turns; k++ {
		stances := make([]Stance, 1, 3)
		for _, at := range [2]manifold.Pose{g.a, g.b} {
			stance := stanceAt(manifold.Pose{Center: at.Center.Rotate(k * turn), Angle: at.Angle + k*turn})
			stance.Swing = 0.1
			stances = append(stances, stance)
		}
		batch.Review(0, 1, stances, &limits)
		batch.Read(0, &m, subStep)
		if batch.Marks[0].Flagged != 0 || m.Normal.Distance(g.Normal.Rotate(k*turn)) > 1e-5 || !near(batch.wides[0].gap1[0], -g.Points[0].Depth, 1e-4) {
			t.Fatalf("after %g turns the normal is %v, want %v; the marks are %+v", k, m.Normal, g.Normal.Rotate(k*turn), batch.Marks[0])
		}
	}
}

func TestConcludeMarksWhatMayHaveBegunOrCeasedToTouch(t *testing.T) {
	usePlainKernels(t)
	for _, c := range []struct {
		gap, force    float64 // as the tick ends
		touching, odd bool
	}{
		{lengths.Touch / 2, 0, false, true},
		{lengths.Touch * 2, 0, false, false},
		{1, 100, false, true},
		{lengths.Slop * 0.9, 0, true, false},
		{lengths.Slop * 1.1, 0, true, true},
		{1, 100, true, false},
	} {
		m := onGround(1)
		m.NormalForce[0] = c.force
		bodies := []Body{{}, {}, {DY: float32(c.gap - 1), InvMass: 1}}
		batch := single(&m, reusable(&m), bodies)
		batch.SetTouching(0, c.touching)
		batch.Conclude(bodies, &limits)
		marks := batch.Marks[0]
		if (marks.Flagged == 1) != c.odd || (marks.Loaded == 1) != (c.force > 0) || marks.Flagged > 1 {
			t.Errorf("%+v: the marks are %+v", c, marks)
		}
	}
}

func TestTheMoreSettledAContactWasTheMoreItTakesToUnsettleIt(t *testing.T) {
	slop, creep := float32(lengths.Slop), float32(lengths.Creep)
	const never = WasLoaded + 1
	for name, c := range map[string]struct {
		gap, closing, bounce, restLimit float32
		restsFrom                       History
	}{
		"still and in touch":   {0, 0, 0, 0, WasApart},
		"deep, though parting": {-2 * slop, -100, 1, 0, WasApart},
		"within slop":          {slop / 2, 0, 0, 0, WasEdited},
		"closing":              {0, 2 * creep, 0, 0, WasUnloaded},
		"parting":              {0, -2 * creep, 0, 0, WasLoaded},
		"beyond slop":          {2 * slop, 0, 0, 0, never},
		"a small rebound":      {0, 10, 0.5, 26, WasApart},
		"a large rebound":      {0, 10, 0.5, 24, never},
		"on its way up":        {0, -6, 0.5, 26, never},
		"not a number":         {float32(math.NaN()), 0, 0, 0, never},
	} {
		for history := range never {
			got := limits.Rests(history, c.gap, c.closing, c.bounce, c.restLimit)
			if got != (history >= c.restsFrom) {
				t.Errorf("%s: Rests is %v for the history %d", name, got, history)
			}
		}
	}
}

func TestMayCloseAndSteadyHoldUpToTheirThresholds(t *testing.T) {
	const thickness = 6
	margin, pad, swerve := float32(lengths.Margin), float32(lengths.Pad), float32(lengths.Swerve)
	for name, holds := range map[string]func(x float32) bool{
		"the margin":      func(x float32) bool { return limits.MayClose(x*margin, -50, thickness, false) },
		"a tick's travel": func(x float32) bool { return limits.MayClose(margin+x*120*tick, 120, thickness, true) },
		"tunnelling":      func(x float32) bool { return limits.MayClose(0, -x*thickness/subStep, thickness, false) },
		"a hard hit":      func(x float32) bool { return limits.MayClose(0, x*limits.slop/subStep, thickness, false) },
		"slip":            func(x float32) bool { return limits.Steady(Movement{Slip: x * thickness / 2 / tick}, thickness) },
		"a thin body":     func(x float32) bool { return limits.Steady(Movement{Swing: x * pad / tick}, 0) },
		"tipping":         func(x float32) bool { return limits.Steady(Movement{Tip: x * pad / tick}, thickness) },
		"a turning face": func(x float32) bool {
			return limits.Steady(Movement{Across: 1 / tick, Spin: x * swerve / tick}, thickness)
		},
		"speed": func(x float32) bool {
			speed := x * thickness / 2 / subStep
			return limits.Steady(Movement{SpeedSquared: speed * speed}, thickness)
		},
	} {
		if !holds(0.99) || holds(1.01) {
			t.Errorf("%s: the rule is %v just below the threshold, and %v just above", name, holds(0.99), holds(1.01))
		}
	}
}

func TestReviewKeepsMoreInACrowd(t *testing.T) {
	usePlainKernels(t)
	for name, c := range map[string]struct {
		gap    float64
		stance Stance
		kept   bool
	}{
		"slid further":       {0, Stance{X: 2.4}, true},
		"slid too far":       {0, Stance{X: 4.1}, false},
		"turned further":     {0, Stance{Angle: -0.049}, true}, // a tenth of the thickness is 0.5, at a radius of 10
		"turned too far":     {0, Stance{Angle: -0.051}, false},
		"closing very fast":  {2.1, Stance{VY: -1e4}, true},
		"sliding very fast":  {0, Stance{VX: 1e4}, true},
		"parting, and apart": {2.1, Stance{VY: 1}, false},
	} {
		for _, other := range []float32{Outside, Beside, Within} {
			m := onGround(c.gap)
			m.TurnRadiusB = 10
			batch := single(&m, reusable(&m), []Body{{}, {InvMass: 1}, {InvMass: 1}})
			c.stance.Crowding = Within
			batch.Review(0, 1, []Stance{{}, {Crowding: other}, c.stance}, &limits)
			if kept := batch.Marks[0].Flagged == 0; kept != (c.kept && other != Outside) {
				t.Errorf("%s, beside a body of crowding %g: kept is %v", name, other, kept)
			}
		}
	}
}
