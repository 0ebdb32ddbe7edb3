package soft_test

// The worlds that the tests run in.

import (
	"flag"
	"math"
	"sync"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

var (
	seeds = flag.Int("seeds", 4, "how many random scenes each test tries")
	sweep = flag.Bool("sweep", false, "try every case of each test, and not only the first few")
)

// first returns so many cases, or with -sweep all.
func first[T any](count int, cases []T) []T {
	if *sweep {
		return cases
	}
	return cases[:count]
}

const gravity = 980

var v = physics.V

// scene is a world that keeps its events and errors.
type scene struct {
	*testing.T
	donburi.World
	game   *ecs.ECS
	events []systems.Event
	errors []error
	mesh   systems.Mesh
}

var worldLock sync.Mutex

// newScene returns a scene that fails the test if it ends with an error that the test has not taken.
func newScene(t *testing.T, cfg systems.Config) *scene {
	worldLock.Lock()
	defer worldLock.Unlock()
	s := &scene{T: t, World: donburi.NewWorld()}
	s.game = ecs.NewECS(s.World)
	cfg.OnError = func(err error) { s.errors = append(s.errors, err) }
	systems.Install(s.game, cfg)
	t.Cleanup(func() {
		for _, err := range s.errors {
			t.Error(err)
		}
	})
	return s
}

func falling(t *testing.T) *scene { return newScene(t, systems.Config{Gravity: v(0, gravity)}) }

// floored returns a scene with gravity, and a floor at y = 0.
func floored(t *testing.T) (*scene, *donburi.Entry) { return flooredAt(t, 60) }

func flooredAt(t *testing.T, rate float64) (*scene, *donburi.Entry) {
	s := newScene(t, systems.Config{Gravity: v(0, gravity), TickRate: rate})
	return s, s.wall(4000, 100, 0, 50)
}

func (s *scene) wall(width, height, x, y float64, options ...archetypes.Option) *donburi.Entry {
	return archetypes.Ground(physics.Box(width, height), options...).Spawn(s.World, x, y)
}

func (s *scene) ball(x, y float64, options ...archetypes.Option) *donburi.Entry {
	return archetypes.Soft(physics.Circle(24), options...).Spawn(s.World, x, y)
}

// run runs some seconds, and calls each function after every tick.
func (s *scene) run(seconds float64, each ...func()) {
	for range int(math.Round(seconds * systems.Settings(s.World).TickRate)) {
		s.game.Update()
		s.events = append(s.events, systems.Events(s.World)...)
		for _, f := range each {
			f()
		}
	}
}

const tick = 1.0 / 60

// sleep runs until the entities are asleep, and fails if that takes more than some seconds.
func (s *scene) sleep(seconds float64, entries ...*donburi.Entry) {
	s.Helper()
	for time := 0.0; time < seconds; time += 0.1 {
		s.run(0.1)
		asleep := true
		for _, e := range entries {
			asleep = asleep && systems.Asleep(s.World, e.Entity())
		}
		if asleep {
			s.Logf("asleep after %.1f s", time)
			return
		}
	}
	s.Errorf("still awake after %g s; the last moves at %v", seconds, velocity(entries[len(entries)-1]))
}

func (s *scene) shape(e *donburi.Entry) *systems.Mesh {
	s.Helper()
	if !systems.ReadMesh(s.World, e.Entity(), 1, &s.mesh) {
		s.Fatal("the entity has no mesh")
	}
	return &s.mesh
}

func (s *scene) bounds(e *donburi.Entry) physics.Bounds { return s.shape(e).Bounds() }

func (s *scene) inverted(e *donburi.Entry) (count int) {
	m := s.shape(e)
	for _, t := range m.Triangles {
		if m.Points[t[1]].Sub(m.Points[t[0]]).Cross(m.Points[t[2]].Sub(m.Points[t[0]])) <= 0 {
			count++
		}
	}
	return count
}

func (s *scene) length(cord *donburi.Entry) (sum float64) {
	m := s.shape(cord)
	for _, e := range m.Edges {
		sum += m.Points[e[0]].Distance(m.Points[e[1]])
	}
	return sum
}

func (s *scene) count(kind systems.EventKind) (count int) {
	for _, e := range s.events {
		if e.Kind == kind {
			count++
		}
	}
	return count
}

func (s *scene) near(what string, got, want, tolerance float64) {
	s.Helper()
	s.Logf("%s: %.6g (want %.6g ± %.3g)", what, got, want, tolerance)
	if !(math.Abs(got-want) <= tolerance) {
		s.Errorf("%s is %g, want %g ± %g", what, got, want, tolerance)
	}
}

func (s *scene) between(what string, got, low, high float64) {
	s.Helper()
	s.near(what, got, (low+high)/2, (high-low)/2)
}

func position(e *donburi.Entry) physics.Vec2 { return components.Position.GetValue(e) }

func velocity(e *donburi.Entry) physics.Vec2 { return components.Velocity.GetValue(e) }

func moving(x, y float64) archetypes.Option { return archetypes.Set(components.Velocity, v(x, y)) }

func mass(m float64) archetypes.Option { return archetypes.Set(components.Mass, m) }

func friction(f float64) archetypes.Option {
	return archetypes.Set(components.Material, physics.Material{Friction: f})
}

func density(d float64) archetypes.Option { return archetypes.Set(components.Density, d) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func star() physics.Shape {
	var points []physics.Vec2
	for i := range 10 {
		points = append(points, v(50-30*float64(i%2), 0).Rotate(float64(i)*math.Pi/5))
	}
	return must(physics.Outline(points...))
}

func ring() physics.Shape { return must(physics.Subtract(physics.Circle(50), physics.Circle(25)))[0] }

func triangle() physics.Shape { return must(physics.Polygon(v(-30, 0), v(30, 0), v(0, 50))) }
