package carve_test

// What the tests share.

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	"github.com/yohamta/donburi/filter"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/internal/invariants"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

var (
	destructible = archetypes.Tag(components.Destructible)
	falls        = archetypes.Set(components.Debris, components.DebrisData{Fall: true})
	health       = donburi.NewComponentType[int]().SetName("Health")
	gravity      = physics.V(0, 980)
)

type scene struct {
	donburi.World
	t    *testing.T
	game *ecs.ECS
}

func newScene(t *testing.T, gravity physics.Vec2) *scene {
	return sceneWith(t, systems.Config{Gravity: gravity})
}

func sceneWith(t *testing.T, config systems.Config) *scene {
	game := ecs.NewECS(donburi.NewWorld())
	fail := func(err error) { t.Fatal(err) }
	config.Workers, config.OnError = 1, fail
	systems.Install(game, config)
	invariants.Watch(game.World, fail)
	return &scene{game.World, t, game}
}

// run returns the events of some ticks.
func (s *scene) run(ticks int) (events []systems.Event) {
	for range ticks {
		s.game.Update()
		events = append(events, systems.Events(s.World)...)
	}
	return events
}

func (s *scene) carve(shape physics.Shape, x, y float64) []systems.Cut {
	return systems.Carve(s.World, shape, physics.At(x, y), systems.Filter{}, nil)
}

func (s *scene) slice(x0, y0, x1, y1 float64) []systems.Cut {
	return systems.Slice(s.World, physics.V(x0, y0), physics.V(x1, y1), systems.Filter{}, nil)
}

func (s *scene) shapeOf(entity donburi.Entity) physics.Shape {
	return components.Shape.GetValue(s.Entry(entity))
}

func (s *scene) solidAt(x, y float64) bool {
	systems.Refresh(s.World)
	return len(systems.OverlapPoint(s.World, physics.V(x, y), systems.Filter{}, nil)) > 0
}

// totals returns the mass, the momentum and the angular momentum about the origin of all bodies and some crumbs.
func (s *scene) totals(cuts []systems.Cut) (sums [4]float64) {
	add := func(b physics.Body) {
		for i, x := range []float64{b.Mass, b.Momentum().X, b.Momentum().Y, b.AngularMomentum(physics.Vec2{})} {
			sums[i] += x
		}
	}
	for entry := range donburi.NewQuery(filter.And(filter.Contains(components.Mass), filter.Not(filter.Contains(components.Attached)))).Iter(s.World) {
		add(systems.BodyOf(entry))
	}
	for _, cut := range cuts {
		for _, crumb := range cut.Crumbs {
			add(crumb.Body)
		}
	}
	return sums
}

func (s *scene) wantNear(what string, got, want, tolerance float64) {
	s.t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		s.t.Fatalf("%s is %.15g, want %.15g within %g", what, got, want, tolerance)
	}
}

func seeded(seed uint64) (between func(low, high float64) float64) {
	random := rand.New(rand.NewPCG(seed, 0))
	return func(low, high float64) float64 { return low + (high-low)*random.Float64() }
}

// hills returns traced terrain of more than 64 parts, which is 1,200 wide and whose surface is near y = 60.
func hills(t *testing.T) physics.Shape {
	img := image.NewAlpha(image.Rect(0, 0, 1200, 200))
	for x := range 1200 {
		for y := int(60 + 20*math.Sin(float64(x)/50) + 5*math.Sin(float64(x)/7)); y < 200; y++ {
			img.Pix[y*img.Stride+x] = 255
		}
	}
	shapes, err := physics.Trace(img, 0.7)
	if err != nil || len(shapes) != 1 || shapes[0].NumParts() <= 64 {
		t.Fatal(shapes, err)
	}
	return shapes[0]
}
