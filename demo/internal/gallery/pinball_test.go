package gallery

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func TestTenMinutesOfPinballLoseNoBallThroughAWall(t *testing.T) {
	for seed := range uint64(2) {
		playPinball(t, seed)
	}
}

// playPinball checks the ball against the table's geometry on every tick, without the engine's help.
func playPinball(t *testing.T, seed uint64) {
	p, random := startWith(t, pinballScene(), newPinball), rand.New(rand.NewPCG(seed, 1))
	solids := slices.DeleteFunc(slices.Collect(p.All(components.Shape)), func(entry *donburi.Entry) bool {
		return entry == p.ball || entry.HasComponent(components.Sensor) || entry.HasComponent(components.OneWay)
	})
	var buttons scene.Buttons
	drains, flips, lastDrain := 0, 0, 0
	for tick := range 10 * 60 * 60 {
		for _, key := range []struct {
			button scene.Buttons
			ticks  int
		}{{scene.Left, 14}, {scene.Right, 14}, {scene.Space, 50}} {
			if random.IntN(key.ticks) == 0 {
				buttons ^= key.button
			}
		}
		from := position(p.ball)
		flippers := [2]physics.Pose{systems.PoseOf(p.flippers[0]), systems.PoseOf(p.flippers[1])}
		p.Step(scene.Input{Buttons: buttons})
		to, bounces, drained := position(p.ball), 0, false
		for _, event := range systems.Events(p.World) {
			other, ok := event.Other(p.ball.Entity())
			if ok && event.Kind == systems.ContactBegan {
				bounces++
				if other == p.flippers[0].Entity() || other == p.flippers[1].Entity() {
					flips++
				}
			}
			drained = drained || event.Kind == systems.SensorEntered && event.A == p.drain.Entity()
		}
		if drained {
			if math.Abs(from.X-tableMiddle) > 80 || from.Y < 640 {
				t.Fatalf("seed %d, tick %d: the ball drained from %v", seed, tick, from)
			}
			drains, lastDrain = drains+1, tick
			continue
		}
		if !p.field.Contains(physics.Pose{}, to) || to.X > 387 && to.Y > position(p.plunger).Y {
			t.Fatalf("seed %d, tick %d: the ball went from %v to %v, off the table", seed, tick, from, to)
		}
		for _, solid := range solids {
			shape, pose := components.Shape.GetValue(solid), systems.PoseOf(solid)
			if m, ok := physics.Collide(shape, pose, physics.Circle(pinballRadius), physics.Pose{Position: to}); ok && m.Depth > 2 {
				t.Fatalf("seed %d, tick %d: the ball at %v is %.2f inside a %v", seed, tick, to, m.Depth, shape)
			}
			// With two bounces the ball could rightly get round a corner.
			was := from
			if i := slices.Index(p.flippers[:], solid); i >= 0 {
				was = pose.ToWorld(flippers[i].ToLocal(from))
			} else if scene.Dynamic(solid) {
				continue
			}
			if _, crossed := shape.Raycast(pose, was, to); crossed && bounces < 2 {
				t.Fatalf("seed %d, tick %d: the ball went from %v to %v, through a %v", seed, tick, from, to, shape)
			}
		}
		if tick-lastDrain > 3*60*60 {
			t.Fatalf("seed %d, tick %d: the ball is stuck at %v", seed, tick, to)
		}
	}
	best := pinballGame.Get(p.ball).Best
	t.Logf("seed %d: %d balls, %d flipper hits, best score %d", seed, drains, flips, best)
	if drains < 10 || flips < 50 || best < 1000 {
		t.Errorf("seed %d: that was hardly a game", seed)
	}
}

func TestPlungerFiresHarderTheLongerItIsPulled(t *testing.T) {
	highest := func(pull int) float64 {
		p, top := startWith(t, pinballScene(), newPinball), math.Inf(1)
		hold(p.Stage, scene.Space, pull)
		for range 60 {
			hold(p.Stage, 0, 1)
			top = min(top, position(p.ball).Y)
		}
		return top
	}
	if none, weak, full := highest(0), highest(15), highest(60); none < serveY-1 || weak > serveY-30 || weak < 220 || full > 40 {
		t.Errorf("the ball rose to y = %.0f untouched, %.0f after a short pull and %.0f after a full one", none, weak, full)
	}
}
