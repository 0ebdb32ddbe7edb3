package character

// Ramps against integration in small steps.

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestRampsEndWhereSmallStepsDo(t *testing.T) {
	const steps = 5000
	r := rand.New(rand.NewPCG(1, 2))
	check := func(name string, got ramp, speed float64, step func(speed float64) float64) {
		t.Helper()
		travel := 0.0
		for range steps {
			speed = step(speed)
			travel += speed / steps
		}
		if !(math.Abs(got.end(1)-speed) < 0.01 && math.Abs(got.travel(1)-travel) < 0.01) {
			t.Fatalf("%s ends at the speed %g after %g, want %g after %g", name, got.end(1), got.travel(1), speed, travel)
		}
	}
	for range 200 {
		start, target, rate, external := r.NormFloat64(), r.NormFloat64(), 4*r.Float64(), 2*r.NormFloat64()
		check("approach", approach(start, target, rate, external, 1), start, func(speed float64) float64 {
			speed += external / steps
			return speed + max(-rate/steps, min(target-speed, rate/steps))
		})
		check("fall", fall(start, external, rate, 1), max(start, -rate), func(speed float64) float64 { return max(speed+external/steps, -rate) })
	}
}
