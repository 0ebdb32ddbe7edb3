package gallery

import (
	"math"
	"testing"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/demo/internal/scene"
)

func TestCarRestsOnItsSpringsAndDrivesBothWays(t *testing.T) {
	k := startWith(t, carScene(), newCar)
	hold(k.Stage, 0, 180)
	for _, axle := range k.axles {
		if travel := components.Joint.Get(axle).Travel; travel > -1 || travel < -13 {
			t.Errorf("at rest a spring is pressed by %.2f, want it clear of both ends", -travel)
		}
	}
	if x := position(k.chassis).X; math.Abs(x) > 1 {
		t.Errorf("left alone, the car rolled to %g", x)
	}
	hold(k.Stage, scene.Left, 45)
	spin := components.AngularVelocity.GetValue(k.wheels[1]) // the trailing wheel, which takes the weight and grips
	if speed := velocity(k.wheels[1]).X; speed > -200 || math.Abs(spin*wheelRadius/speed-1) > 0.05 {
		t.Errorf("in reverse a wheel moves at %.0f and its rim at %.0f", speed, spin*wheelRadius)
	}
	hold(k.Stage, scene.Right, 120)
	if speed := velocity(k.chassis).X; speed < 200 {
		t.Errorf("forward, the car moves at %.0f", speed)
	}
}

func TestCarReachesTheFlagWithoutSinkingIntoTheRoad(t *testing.T) {
	k := startWith(t, carScene(), newCar)
	for !only(k.Stage, race).Finished {
		if k.Time > 60 {
			t.Fatalf("after a minute the car is at %v", position(k.chassis))
		}
		k.Step(k.autoplay())
		for _, wheel := range k.wheels {
			if at := position(wheel); road(at.X).Y-at.Y < wheelRadius-2 {
				t.Fatalf("tick %d: a wheel at %v, where the road is at %v", k.Ticks, at, road(at.X))
			}
		}
	}
	r := only(k.Stage, race)
	t.Logf("%.1f s, %d coins", r.Seconds, r.Coins)
	if r.Coins < 10 {
		t.Errorf("the car picked up %d coins", r.Coins)
	}
}
