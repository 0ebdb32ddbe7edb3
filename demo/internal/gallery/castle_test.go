package gallery

import (
	"slices"
	"testing"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func TestCastleStandsDeadStill(t *testing.T) {
	for _, noSleep := range []bool{false, true} {
		sc := castleScene()
		sc.Config.NoSleep = noSleep
		s := start(t, sc)
		blocks := slices.Collect(s.All(components.Breakable))
		// farthest runs the scene, and returns the most that any block strays meanwhile.
		farthest := func(ticks int) (most float64) {
			var from []physics.Vec2
			for _, entry := range blocks {
				from = append(from, position(entry))
			}
			for range ticks {
				if hold(s, 0, 1); count(s, components.Breakable) != len(blocks) {
					t.Fatalf("a block broke by itself on tick %d", s.Ticks)
				}
				for i, entry := range blocks {
					most = max(most, position(entry).Distance(from[i]))
				}
			}
			return most
		}
		settling, later := farthest(120), farthest(1200)
		if settling > 1 || later > 0.05 || !noSleep && later != 0 {
			t.Errorf("NoSleep %v: a block moved %g in settling, and %g afterwards", noSleep, settling, later)
		}
	}
}

func TestBoulderFliesThePredictedArcAndBreaksBlocks(t *testing.T) {
	s := start(t, castleScene())
	blocks := count(s, components.Breakable)
	s.Input.Pointer = xy(slingX-88, slingY+22)
	hold(s, scene.Click, 120)
	arc := systems.Predict(s.World, only(s, sling).launch(), 3)
	if !s.Has(arc.Hit.Entity, components.Breakable) {
		t.Fatalf("the arc ends at %v, not on the castle", arc.At(arc.Duration))
	}
	for tick := 1.0; tick/60 < arc.Duration; tick++ {
		hold(s, 0, 1)
		if at := position(slices.Collect(s.All(litter))[0]); at.Distance(arc.At(tick/60)) > 1e-6 {
			t.Fatalf("tick %g: the boulder is at %v, and the arc at %v", tick, at, arc.At(tick/60))
		}
	}
	if count(s, components.Breakable) != blocks {
		t.Fatal("a block broke before the boulder came")
	}
	hold(s, 0, 60)
	if count(s, components.Breakable) == blocks || count(s, litter) < 4 {
		t.Errorf("the shot left %d of %d blocks, and %d pieces of litter", count(s, components.Breakable), blocks, count(s, litter))
	}
	hold(s, 0, 900)
	if count(s, litter) != 0 {
		t.Errorf("%d pieces of litter stay", count(s, litter))
	}
}

func TestBlockBreaksOnlyPastItsStrength(t *testing.T) {
	// A dead impact of equal masses m at the speed v has the impulse mv/2.
	const mass, strength = 1000, 2e5
	for speed, breaks := range map[float64]bool{390: false, 410: true} {
		s := start(t, castleScene())
		body := archetypes.Rigid(physics.Box(20, 20), archetypes.Set(components.Mass, mass), scene.Colored(paint.Amber))
		target := body.With(archetypes.Set(components.Breakable, components.BreakableData{Impulse: strength})).Spawn(s.World, 300, 0).Entity()
		body.With(archetypes.Set(components.Velocity, xy(speed, 0))).Spawn(s.World, 250, 0)
		if hold(s, 0, 15); s.World.Valid(target) == breaks {
			t.Errorf("at %g: broken is %v, want %v", speed, !breaks, breaks)
		}
	}
}

func TestCastleCanBeWon(t *testing.T) {
	s := start(t, castleScene())
	for count(s, crown) > 0 {
		if s.Step(s.Autoplay()); s.Time > 50 {
			t.Fatalf("%d crowns outlasted %d aimed shots", count(s, crown), only(s, sling).Shots)
		}
	}
	t.Logf("won in %d shots", only(s, sling).Shots)
}
