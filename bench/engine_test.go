package main

// What Tendon must hold on the benchmarks, apart from speed.

import (
	"slices"
	"testing"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

func TestTendonKeepsQualityAndAllocatesNothingOnceWarm(t *testing.T) {
	for _, b := range ownBenchmarks() {
		s := b.build()
		if s.hashCell > 0 {
			continue // for Tendon it is the same scene as gas
		}
		t.Run(b.name, func(t *testing.T) {
			m := method{rounds: 1, workers: 1, clock: wallClock(), quality: true}
			r := m.compare(inTendon(s, m.workers))[0]
			t.Log(describeFigures(r.figures))
			if len(r.figures) == 0 || !allHold(r.figures) {
				t.Errorf("quality does not hold after %d ticks", s.judgedAt)
			}
			// The count is the whole process's. The engine's share repeats
			// exactly, and a stray allocation of the runtime's does not.
			for retry := 0; retry < 2 && r.allocations > 0; retry++ {
				r = m.timing().compare(inTendon(s, m.workers))[0]
			}
			if r.allocations > 0 {
				t.Errorf("%.0f allocations in %d warm ticks", r.allocations*float64(s.timed), s.timed)
			}
		})
	}
}

// inEveryEngine starts a scene in Tendon and in each peer of this build that runs it.
func inEveryEngine(t *testing.T, s *scene) map[string]world {
	if err := loadPeers(builtPeers()); err != nil {
		t.Fatal(err)
	}
	worlds := map[string]world{"Tendon": newTendon(s, 1)}
	for _, p := range builtPeers() {
		if p.runs(s) {
			w := p.start(s)
			t.Cleanup(func() { release(w) })
			worlds[p.name] = w
		}
	}
	return worlds
}

// precision is the rounding error to allow in a value. Box2D and Rapier use float32.
func precision(engine string, value float64) float64 {
	if engine == "Tendon" || engine == "cp" {
		return 1e-6
	}
	return 1e-4 * value
}

// An engine that moved nothing would have perfect quality figures.
func TestAllEnginesRunWhatTheSceneDescribes(t *testing.T) {
	s := newScene(0, 0, 0)
	s.tiles = []components.Cell{{Column: 2, Row: 5}}
	onTile := s.add(dynamic, physics.Box(10, 10), 40, 70)
	s.rect(100, 0, 5000, 100)
	ghost := s.add(dynamic, physics.Circle(5), 150, -10)
	s.bodies[ghost].layers = noCollisions()
	slider := s.add(dynamic, physics.Box(40, 10), 300, -5)
	s.kicks = make([][]kick, tickRate)
	s.kicks[0] = []kick{{slider, physics.Vec2{X: 300}}}
	post, bob := s.add(static, physics.Circle(1), -500, 0), s.add(dynamic, physics.Circle(5), -500, 50)
	s.joints = []joint{{a: post, b: bob, pivot: physics.Vec2{X: -500}}}
	drum := s.add(kinematic, physics.Box(10, 10), -900, 0)
	s.bodies[drum].spin = 0.4

	for name, w := range inEveryEngine(t, s) {
		t.Run(name, func(t *testing.T) {
			advance(w, 0, tickRate)
			now := w.states()
			near(t, "a box resting on a tile", now[onTile].pose.Position.Y, 75, 0.5)
			near(t, "a ghost's speed after a second", now[ghost].velocity.Y, 980, precision(name, 980))
			// cp moves a body before it applies friction, which adds up to a tick's travel.
			near(t, "a slide of v²/2μg", now[slider].pose.Position.X-300, 300*300/(2*0.6*980), 300.0/tickRate)
			near(t, "a hanging bob", now[bob].pose.Position.Y, 50, 0.5)
			near(t, "the drum's angle", now[drum].pose.Rotation.Angle(), 0.4, precision(name, 0.4))
		})
	}
}

func TestChurnReplacesBodiesWithoutChangingTheirStates(t *testing.T) {
	s := gas(40)
	c := churn{tendonWorld: newTendon(s, 1)}
	before, population := slices.Clone(c.entities), c.game.World.Len()
	c.replace()
	removed := 0
	for _, entity := range before {
		if !c.game.World.Valid(entity) {
			removed++
		}
	}
	if removed != churnPerTick || c.game.World.Len() != population {
		t.Errorf("%d were removed, and %d entities became %d", removed, population, c.game.World.Len())
	}
	if !slices.Equal(c.states(), s.start()) {
		t.Error("the new bodies are not in the states of the old")
	}
}

func TestMoversStayInTheSameHallsOfASmallAndALargeMap(t *testing.T) {
	for _, side := range []int{41, 1000} {
		s := halls(side)
		w := newTendon(s, 1)
		advance(w, 0, s.warm+s.timed)
		inside := physics.Bounds{Min: physics.Vec2{X: 16, Y: 16}, Max: physics.Vec2{X: 640, Y: 480}}
		if f := s.escapes(w.states(), inside, physics.Pose{}); !f.holds() {
			t.Errorf("%g movers left the halls of the map of side %d", f.value, side)
		}
	}
}
