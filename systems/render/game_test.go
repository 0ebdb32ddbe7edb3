package render

// A game's ticks and frames, short of opening a window.

import (
	"errors"
	"math"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func TestAGameRunsItsTickRateInASecondOfUpdates(t *testing.T) {
	for _, rate := range []float64{1, 30, 59.5, 60, 240, 2500} {
		g := &Game{ECS: installed(systems.Config{TickRate: rate})}
		for range 2 * g.updateRate() {
			if err := g.update(0); err != nil {
				t.Fatal(err)
			}
		}
		if got := systems.Stats(g.ECS.World).Tick; float64(got) != 2*rate || (g.Renderer.Time-2*time.Second).Abs() > time.Millisecond {
			t.Errorf("at %g a second, two seconds ran %d ticks and %v of animation", rate, got, g.Renderer.Time)
		}
	}
}

// Ebitengine runs a tick when it is at least half due.
func TestTheCameraMovesEvenlyWhenFramesAndTicksDiffer(t *testing.T) {
	for _, frameRate := range []float64{50, 60, 75, 144} {
		g := &Game{ECS: installed(systems.Config{})}
		g.Camera.Target = spawnSprite(g.ECS.World, 0, 0, SpriteData{}, archetypes.Set(components.Velocity, physics.V(600, 0))).Entity()
		ticks := 0.0
		for frame := 1.0; frame < 200; frame++ {
			for ; ticks < math.Round(frame*60/frameRate); ticks++ {
				g.advance(1.0 / 60)
			}
			before := g.Camera.Center.X
			g.beginFrame(1 / frameRate)
			if step := g.Camera.Center.X - before; frame > 30 && math.Abs(step-600/frameRate) > 1e-6 {
				t.Fatalf("at %g frames a second, frame %g moved %g, want %g", frameRate, frame, step, 600/frameRate)
			}
		}
	}
}

func TestAGameStartsWithTheOriginAtTheTopLeftOrOnItsTarget(t *testing.T) {
	g := &Game{ECS: installed(systems.Config{}), Camera: Camera{Zoom: 2}}
	g.start()
	expectPoint(t, "the origin", g.Camera.ToScreen(physics.Vec2{}), physics.Vec2{})

	g.ECS = installed(systems.Config{})
	g.Camera = Camera{Target: spawnSprite(g.ECS.World, 5000, 70, SpriteData{}).Entity(), Lag: 10}
	g.beginFrame(0.01)
	expectPoint(t, "the next level's hero", g.Camera.ToScreen(physics.V(5000, 70)), physics.V(480, 270))
}

func TestAGameEndsWithTheErrorThatStoppedIt(t *testing.T) {
	lost := errors.New("lost")
	for want, system := range map[error]func(*Game){
		lost:               func(g *Game) { g.Stop(lost) },
		ebiten.Termination: func(g *Game) { g.Stop(nil) },
		errNoECS:           func(g *Game) { g.ECS = nil },
	} {
		g := &Game{ECS: installed(systems.Config{})}
		g.ECS.AddSystem(func(*ecs.ECS) { system(g) })
		if got := g.update(0); !errors.Is(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	if Run(nil) == nil || Run(&Game{}) == nil || Run(&Game{ECS: installed(systems.Config{}), Window: Window{Width: -1}}) == nil {
		t.Error("a game that cannot run gave no error")
	}
}

func TestSteeringSetsACharactersOrAWalkersInput(t *testing.T) {
	world := installed(systems.Config{}).World
	hero, walker := archetypes.Player(physics.Box(8, 8)).Spawn(world, 0, 0), archetypes.Walker(physics.Circle(4)).Spawn(world, 50, 0)
	for c, want := range map[controls]components.CharacterData{
		{physics.V(1, 0.3), true}: {Move: 1, Jump: true},
		{physics.V(0, -1), false}: {Climb: 1},
		{physics.V(-1, 1), false}: {Move: -1, Climb: -1, Drop: true},
	} {
		c.apply(hero)
		c.apply(walker)
		if got := components.Character.GetValue(hero); got != want || components.Walker.Get(walker).Move != c.move {
			t.Errorf("%+v gives %+v", c, got)
		}
	}
}
