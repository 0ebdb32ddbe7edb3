package gallery

import (
	"math"
	"slices"
	"testing"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
	"github.com/tendon2d/tendon/systems/render"
)

func TestAShellFliesThePredictedArcThroughTheWindAndLeavesACrater(t *testing.T) {
	a := startWith(t, artilleryScene(), buildArtillery)
	hold(a.Stage, 0, 120)
	arc, wind := systems.Predict(a.World, a.launch(), 5), tank.Get(a.tank).Wind
	under := arc.Hit.Point.Add(xy(0, craterRadius-3))
	solid := func() bool { return len(systems.OverlapPoint(a.World, under, systems.Filter{}, nil)) > 0 }
	if !a.Has(arc.Hit.Entity, components.Destructible) || !solid() || wind == 0 || a.targets() != 4 {
		t.Fatalf("the arc ends at %v in a wind of %g, and there are %d targets", arc.Hit.Point, wind, a.targets())
	}
	for tick := 1.0; tick/60 < arc.Duration; tick++ {
		hold(a.Stage, scene.Space, 1)
		if at, _ := leftmost(a.Stage, mortar); at.Distance(arc.At(tick/60)) > 1e-6 {
			t.Fatalf("tick %g: the shell is at %v, and the arc at %v", tick, at, arc.At(tick/60))
		}
	}
	if hold(a.Stage, 0, 1); solid() || tank.Get(a.tank).Wind == wind {
		t.Error("there is no crater, or the wind has not changed")
	}
}

func TestArtilleryCanBeWon(t *testing.T) {
	a := startWith(t, artilleryScene(), buildArtillery)
	for a.targets() > 0 {
		if a.Step(a.Autoplay()); a.Time > 120 {
			t.Fatalf("%d targets outlasted %d aimed shots", a.targets(), tank.Get(a.tank).Shots)
		}
	}
}

func TestASlowStrokeCutsAThingOnceAndARewindKeepsItsPicture(t *testing.T) {
	s := start(t, slicingScene())
	hold(s, 0, 100)
	thing, before := slicing{s}.largest(), count(s, components.Destructible)
	whole := systems.BodyOf(thing)
	for x := -70.0; x <= 70; x += 20 {
		s.Input.Pointer = systems.BodyOf(thing).Center.Add(physics.V(x, 0))
		hold(s, scene.Click, 1)
	}
	hold(s, 0, 1)
	if share := systems.BodyOf(thing).Mass / whole.Mass; only(s, blade).Cut != 1 || count(s, components.Destructible) <= before || math.Abs(share-0.5) > 0.25 {
		t.Fatalf("%d cuts have left %g of it", only(s, blade).Cut, share)
	}
	var history scene.History
	if err := history.Record(s); err != nil {
		t.Fatal(err)
	}
	things := count(s, components.Destructible)
	hold(s, 0, 400)
	if err := history.Rewind(s, 0); err != nil {
		t.Fatal(err)
	}
	shown := slices.Collect(s.All(render.Sprite))
	if len(shown) != things || render.Sprite.Get(shown[0]).Image == nil {
		t.Errorf("%d of %d things have their picture", len(shown), things)
	}
}
