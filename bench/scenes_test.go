package main

// The scenes and their quality figures, without an engine.

import (
	"math"
	"testing"

	"github.com/tendon2d/tendon/physics"
)

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s: got %g, want %g ± %g", what, got, want, tolerance)
	}
}

func TestScenesHaveTheirStatedSizesAndStartApart(t *testing.T) {
	type size struct{ dynamic, static, tiles, hinges int }
	sizes := map[string]size{
		"pyramid":    {60 * 61 / 2, 1, 0, 0},
		"pyramids":   {100 * 55, 10, 0, 0},
		"pile":       {4000, 3, 0, 0},
		"tumbler":    {2000, 0, 0, 0},
		"gas":        {10000, 4, 0, 0},
		"level":      {2300, 20002, 0, 0},
		"joints":     {1594, 6, 0, 3115},
		"gas-hash":   {10000, 4, 0, 0},
		"level-map":  {2300, 2, 20000, 0},
		"pile-mixed": {4000, 3, 0, 0},
		"gas-mixed":  {8500, 4, 0, 0},
	}
	for _, b := range ownBenchmarks() {
		s := b.build()
		if got := (size{s.count(dynamic), s.count(static), len(s.tiles), len(s.joints)}); got != sizes[b.name] {
			t.Errorf("%s has %+v, want %+v", b.name, got, sizes[b.name])
		}
		if s.judgedAt < s.warm+s.timed {
			t.Errorf("%s is judged before its timing ends", b.name)
		}
		near(t, b.name+"'s first overlap", s.deepestOverlap(s.start(), 0).value, 0, 1e-9)
	}
}

func TestFiguresMeasureKnownFaults(t *testing.T) {
	moved := func(s *scene, index int, x, y float64) []figure {
		now := s.start()
		now[index].pose.Position = now[index].pose.Position.Add(physics.Vec2{X: x, Y: y})
		return s.judge(now)
	}
	expect := func(figures []figure, holds bool, values ...float64) {
		t.Helper()
		for i, value := range values {
			near(t, figures[i].name, figures[i].value, value, 1e-9)
		}
		if allHold(figures) != holds {
			t.Errorf("%s: holding should be %v", describeFigures(figures), holds)
		}
	}
	expect(moved(pyramid(), 1830, -0.5, 25), true, 25, 0.5)
	expect(moved(pyramids(), 55, 0, 1), false, 1, 0)
	expect(moved(joints(), 100, 3, 4), true, 5)
	expect(moved(tumbler(), 1, 7, 0), true, 3, 0)    // into its neighbour, 4 away
	expect(moved(tumbler(), 1, -59, 0), false, 7, 1) // into the drum, 52 away

	s := gas(10)
	now := s.start()
	for i := range now {
		now[i].velocity = now[i].velocity.Scale(0.5)
	}
	expect(s.judge(now), false, -0.75, 0)

	s = level(true)
	expect(s.judge(s.start()), false, 2000)

	for _, s := range []*scene{pyramid(), tumbler(), joints(), gas(10)} {
		if figures := moved(s, len(s.bodies)-1, math.NaN(), 0); allHold(figures) {
			t.Errorf("a NaN passed as %s", describeFigures(figures))
		}
	}
}

func TestEachMoverIsKickedOnceASecondInAlternateDirections(t *testing.T) {
	s := level(true)
	first := len(s.bodies) - 300
	for tick := range 4 * tickRate {
		kicks := s.kicksBefore(tick)
		if len(kicks) != 5 {
			t.Fatalf("tick %d has %d kicks", tick, len(kicks))
		}
		for _, k := range kicks {
			if (k.body-first)%60 != tick%60 || (k.velocity.X > 0) != (tick/60%2 == 0) || k.velocity.Y != -300 {
				t.Fatalf("tick %d gives mover %d the velocity %v", tick, k.body-first, k.velocity)
			}
		}
	}
}
