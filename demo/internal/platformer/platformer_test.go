package platformer

// The level, played through its buttons.

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func newGame() (g *game) {
	level := Scene()
	level.Build = func(s *scene.Stage) { g = start(s) }
	level.Start()
	return g
}

func (g *game) hold(buttons scene.Buttons, seconds float64) {
	for end := g.Time + seconds; g.Time < end; {
		g.Step(scene.Input{Buttons: buttons})
	}
}

func (g *game) tap(buttons ...scene.Buttons) {
	for _, button := range buttons {
		g.Step(scene.Input{Buttons: button})
		g.Step(scene.Input{})
	}
}

func (g *game) putHero(column, row float64) {
	components.Position.SetValue(g.heroEntry(), scene.XY(column*cell, row*cell))
	components.Velocity.SetValue(g.heroEntry(), physics.Vec2{})
}

func (g *game) count(kind roleKind) (n int) {
	for entry := range g.All(role) {
		if role.GetValue(entry) == kind {
			n++
		}
	}
	return n
}

func TestAutoplayReachesTheGoalUnhurt(t *testing.T) {
	for rate, taps := range map[float64][]scene.Buttons{30: {scene.Three}, 60: nil, 120: {scene.Four}} {
		g := newGame()
		g.tap(taps...)
		g.Automatic = true
		for g.Time < 60 && g.progress().Finished == 0 && g.progress().Falls == 0 {
			g.Step(scene.Input{})
		}
		p := g.progress()
		if p.Finished == 0 || p.Coins < g.coins/2 || p.Coins+g.count(coin) != g.coins || systems.Settings(g.World).TickRate != rate {
			t.Errorf("at %g ticks a second it ends at %v after %.2f s, with %+v", rate, g.positionOf(g.hero), g.Time, *p)
		}
	}
}

func TestAClickSendsTheCompanionAnywhere(t *testing.T) {
	g := newGame()
	entry := g.companion.Entry()
	// Each click is in a column and a row, and the floor that it stands for is in another row.
	for _, c := range [][3]float64{{17.5, 1.5, 7}, {29.5, 7.1, 7}, {58.5, 12.5, 13}, {79.5, 13.5, 14}, {83.5, 5.5, 6}, {104.5, 4, 11}, {93.5, 8.2, 9}, {0.5, 12.5, 13}} {
		g.Step(scene.Input{Buttons: scene.Click, Pointer: scene.XY(c[0]*cell, c[1]*cell)})
		for end := g.Time + 30; g.Time < end && !components.Goal.Get(entry).Arrived; {
			g.Step(scene.Input{})
		}
		g.Step(scene.Input{})
		if at := g.positionOf(entry.Entity()); at.Distance(scene.XY(c[0]*cell, c[2]*cell-9)) > 1 {
			t.Errorf("after a click at %v it is at %.1f, with %+v", c, at.Scale(1.0/cell), *components.Goal.Get(entry))
		}
	}
	if p := g.progress(); p.Coins != 0 || p.Finished != 0 {
		t.Errorf("the companion has played for the hero: %+v", *p)
	}
}

func TestAJumpFollowsItsPredictedArcAtAnyTickRateAndHeight(t *testing.T) {
	for _, c := range []struct {
		taps   []scene.Buttons
		height float64
	}{
		{nil, 112},
		{[]scene.Buttons{scene.Three, scene.Three, scene.Three}, 112},
		{[]scene.Buttons{scene.Four, scene.Four, scene.One}, 96},
		{[]scene.Buttons{scene.Two, scene.Two}, 144},
	} {
		g := newGame()
		g.tap(c.taps...)
		g.hold(0, 0.5)
		arc, began, floor := predict(g.World, g.heroEntry()), g.Time, g.positionOf(g.hero).Y
		speed := math.Sqrt(2 * 1800 * c.height)
		if math.Abs(arc.Duration-2*speed/1800) > 1e-3 {
			t.Fatalf("taps %v: the arc lasts %g s, want %g", c.taps, arc.Duration, 2*speed/1800)
		}
		for g.Step(scene.Input{Buttons: scene.Space}); g.Time-began < arc.Duration; g.Step(scene.Input{Buttons: scene.Space}) {
			time, at := g.Time-began, g.positionOf(g.hero)
			if want := floor - speed*time + 900*time*time; math.Abs(at.Y-want) > 0.02 || at.Distance(arc.At(time)) > 0.02 {
				t.Fatalf("taps %v: after %g s it is at %v, predicted at %v, want y = %g", c.taps, time, at, arc.At(time), want)
			}
		}
	}
}

func TestHazardsSendTheHeroToTheLastCheckpoint(t *testing.T) {
	for hazard, at := range map[string]physics.Vec2{"spikes": {X: 44, Y: 12}, "crusher": {X: 69.5, Y: 12.5}, "enemy": {X: 23.5, Y: 12.5}} {
		g := newGame()
		g.putHero(51.5, 9.5)
		g.hold(0, 1.3) // the crusher has risen
		g.putHero(at.X, at.Y)
		g.hold(0, 5)
		if now := g.positionOf(g.hero); g.progress().Falls != 1 || now.Distance(scene.XY(51.5*cell, 10*cell-HeroHeight/2)) > 0.1 {
			t.Errorf("%s: at %v after %d falls", hazard, now, g.progress().Falls)
		}
	}
}

func TestLandingOnTheEnemyBeatsIt(t *testing.T) {
	g := newGame()
	g.putHero(22.2, 10)
	g.hold(0, 1.5)
	if g.count(enemy) != 0 || g.count(spark) != 0 || g.progress().Falls != 0 {
		t.Errorf("%d enemies, %d sparks and %d falls", g.count(enemy), g.count(spark), g.progress().Falls)
	}
}

func TestTheConveyorCarriesAnIdleHero(t *testing.T) {
	g := newGame()
	g.putHero(64, 12.5)
	g.hold(0, 0.4)
	if speed := components.Velocity.Get(g.heroEntry()).X; math.Abs(speed+120) > 0.5 {
		t.Errorf("it moves at %g, want -120", speed)
	}
}

func TestRandomPlayNeverLeavesTheLevel(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, column := range []float64{1.5, 28, 51.5, 66, 83.5, 103} {
		g := newGame()
		g.putHero(column, 3)
		for range 100 {
			g.hold(scene.Buttons(random.IntN(int(scene.Space)*2)), 0.4*random.Float64())
			at := g.positionOf(g.hero)
			inside, _ := g.grid.CellAt(at)
			if at.X < 0 || at.X > g.bounds.Max.X || at.Y > g.bounds.Max.Y || g.grid.At(inside) == (components.Tile{Form: components.TileSolid}) {
				t.Fatalf("from column %g, it is at %v after %g s", column, at, g.Time)
			}
		}
	}
}

func TestTheHeroSwimsToTheLadderAndClimbsOut(t *testing.T) {
	g := newGame()
	g.putHero(91, 10)
	g.hold(0, 2)
	character := components.Character.Get(g.heroEntry())
	if !character.Swimming {
		t.Fatalf("at %v it is not swimming", g.positionOf(g.hero))
	}
	g.hold(scene.Left, 2)
	g.hold(scene.Up, 3)
	if at := g.positionOf(g.hero); !character.Grounded || math.Abs(at.Y-(6*cell-HeroHeight/2)) > 0.1 || g.progress().Falls != 0 {
		t.Errorf("it ends at %v, with %+v", at, *g.progress())
	}
}
