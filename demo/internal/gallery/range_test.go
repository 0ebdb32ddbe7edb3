package gallery

import (
	"math"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/systems"
)

func TestLaserPassesOnlyItsOwnScreenAndTurnsAtMirrors(t *testing.T) {
	r := shootingRange{start(t, rangeScene())}
	r.Input.Pointer = xy(500, gunY)
	hold(r.Stage, scene.Two, 1)
	if _, hit := r.beam(); hit.Point.Distance(xy(396, gunY)) > 1e-6 {
		t.Errorf("a blue beam ends at %v, not on the red screen", hit.Point)
	}
	hold(r.Stage, scene.One, 1)
	if _, hit := r.beam(); !r.Has(hit.Entity, components.Mass) {
		t.Errorf("a red beam ends at %v, not on a crate", hit.Point)
	}
	r.Input.Pointer = xy(590, 74)
	hold(r.Stage, 0, 1)
	for _, entry := range slices.Collect(r.All(balloon)) {
		entry.Remove()
	}
	systems.Refresh(r.World)
	path, _ := r.beam()
	if len(path) < 3 || path[2].Sub(path[1]).Unit().Distance(xy(590-gunX, gunY-74).Unit()) > 1e-9 {
		t.Errorf("a beam at the level mirror runs %v", path)
	}
}

func TestShellsEndWhereTheirArcSays(t *testing.T) {
	for key, wantX := range map[scene.Buttons]float64{scene.One: 460, scene.Two: 396} {
		r := shootingRange{start(t, rangeScene())}
		r.Input.Pointer = xy(460, rangeFloor-shellRadius)
		hold(r.Stage, key, 1)
		arc := systems.Predict(r.World, only(r.Stage, gun).launch(r.World), 4)
		hold(r.Stage, scene.Click, 1)
		hold(r.Stage, 0, int(arc.Duration*60))
		blast := only(r.Stage, burst)
		if blast == nil || count(r.Stage, shell) != 0 || blast.At.Distance(arc.Hit.Point) > 1e-3 || math.Abs(blast.At.X-wantX) > 1e-3 {
			t.Errorf("the arc ends at %v, want x = %g; the blast is %+v", arc.Hit.Point, wantX, blast)
		}
	}
}

func TestBalloonsPopByLaserAndByShell(t *testing.T) {
	for _, weapon := range []scene.Buttons{scene.Space, scene.Click} {
		r := shootingRange{start(t, rangeScene())}
		target := slices.Collect(r.All(balloon))[0]
		place(target, balloon.GetValue(target))
		r.Input.Pointer = position(target)
		entity := target.Entity()
		hold(r.Stage, 0, 60)
		if popped := only(r.Stage, gun).Popped; popped != 0 {
			t.Fatalf("%d balloons popped by themselves", popped)
		}
		if hold(r.Stage, weapon, 90); r.World.Valid(entity) || only(r.Stage, gun).Popped == 0 {
			t.Errorf("button %d left the balloon whole", weapon)
		}
	}
}

func TestEveryBalloonCanBeShot(t *testing.T) {
	r := shootingRange{start(t, rangeScene())}
	hold(r.Stage, 0, 1)
	g, aims := only(r.Stage, gun), map[donburi.Entity]int{}
	for i := range 48 * 24 * 2 {
		g.Passes, g.Target = redScreen<<(i%2), xy(float64(20*(i/2%48)), float64(20*(i/96)))
		launch := g.launch(r.World)
		launch.Filter.Sensors = true
		_, hit := r.beam()
		aims[hit.Entity]++
		aims[systems.Predict(r.World, launch, 4).Hit.Entity]++
	}
	for entry := range r.All(balloon) {
		if aims[entry.Entity()] < 5 {
			t.Errorf("only %d aims reach the balloon at %v", aims[entry.Entity()], balloon.GetValue(entry))
		}
	}
}
