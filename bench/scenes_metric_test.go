package main

// The scenes after Box2D's, and what they ask of each engine.

import (
	"math"
	"slices"
	"testing"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

func TestMetricScenesHaveTheirStatedSizesAndStartWithClosedJoints(t *testing.T) {
	type size struct{ dynamic, joints int }
	sizes := map[string]size{
		"large-pyramid": {5050, 0}, "many-pyramids": {22000, 0}, "joint-grid": {9993, 19794}, "junkyard": {8000, 0},
		"washer": {8100, 0}, "motor-tumbler": {2026, 1}, "rain": {48 * 25 * 11, 48 * 25 * 10}, "smash": {9601, 0},
		"compounds": {3000, 0}, "spinner": {6077, 1},
		"bridge": {165, 161}, "ball-and-chain": {31, 31}, "gear-lift": {243, 44}, "driving": {29, 24},
	}
	for _, b := range slices.Concat(largeBenchmarks(), mechanismBenchmarks()) {
		s := b.build()
		if got := (size{s.count(dynamic), len(s.joints)}); got != sizes[b.name] {
			t.Errorf("%s has %+v, want %+v", b.name, got, sizes[b.name])
		}
		for _, f := range s.judge(s.start()) {
			if f.name != "overlap" {
				near(t, b.name+"'s first "+f.name, f.value, 0, 1e-9)
			}
		}
		// Tendon panics here on a value that it would skip.
		advance(newTendon(s, 1), 0, 1)
	}
}

func TestAllEnginesRunJointsLoopsAndLifetimes(t *testing.T) {
	s := newMetricScene(0, 0)
	s.changing = true
	anchor := s.addAnchor()
	arm := body{shape: capsule(1, 0.1)}
	driven, limited, slid := s.place(arm, 10, 0), s.place(arm, 20.5, 0), s.place(arm, 30, 0)
	s.hang(joint{motor: components.Motor{Speed: 0.5, MaxForce: 100}}, anchor, driven, vec(10, 0))
	s.hang(joint{limit: between(-0.3, 1)}, anchor, limited, vec(20, 0))
	s.hang(joint{kind: components.SliderJoint, axis: vec(0, 1), limit: between(-2, 0)}, anchor, slid, vec(30, 0))
	s.place(body{kind: static, shape: must(physics.Loop(vec(-5, -1), vec(5, -1), vec(5, 0), vec(-5, 0))), oneSided: true}, 50, 0)
	onLoop := s.add(dynamic, physics.Circle(0.5), 50, 1)
	sleeper := s.place(body{shape: physics.Circle(0.5), startAsleep: true}, 60, 0)
	late := s.place(body{shape: physics.Circle(0.5), addedAt: 90}, 70, 0)
	gone := s.place(body{shape: physics.Circle(0.5), removedAt: 90}, 80, 0)
	s.hang(joint{}, anchor, gone, vec(80, 1))

	for name, w := range inEveryEngine(t, s) {
		t.Run(name, func(t *testing.T) {
			advance(w, 0, 2*tickRate)
			now := w.states()
			near(t, "a motor's angle", now[driven].pose.Rotation.Angle(), 1, 0.01)
			near(t, "an arm on its limit", now[limited].pose.Rotation.Angle(), -0.3, 0.01)
			near(t, "a slider on its limit", now[slid].pose.Position.Y, -2, 0.01)
			near(t, "a ball on a loop", now[onLoop].pose.Position.Y, 0.5, 0.01)
			near(t, "a sleeper's height", now[sleeper].pose.Position.Y, 0, 0)
			near(t, "the speed of a late body", now[late].velocity.Y, -5, 0.01)
			near(t, "the joints' gap", s.widestGap(now, 0).value, 0, 0.01)
			if !now[gone].absent {
				t.Error("a removed body is still there")
			}
		})
	}
}

func TestAShareOfBox2DsFigureBecomesTheLimit(t *testing.T) {
	for value, holds := range map[float64]bool{0.9: true, 1.1: false, math.NaN(): false} {
		figures := withinShare(0.25, figure{value: value})
		limitBy(figures, []figure{{value: 4}})
		if allHold(figures) != holds {
			t.Errorf("%g against a quarter of 4: holding should be %v", value, holds)
		}
	}
}
