package gallery

import (
	"math"
	"testing"

	"github.com/tendon2d/tendon/demo/internal/scene"
)

func TestCradleSendsOutAsManyBallsAsCameIn(t *testing.T) {
	// The period of a pendulum, to the fourth power of its amplitude.
	const square = cradleLift * cradleLift
	period := 2 * math.Pi * math.Sqrt(cradleLength/1800.0) * (1 + square/16 + 11*square*square/3072)
	for i, key := range []scene.Buttons{scene.One, scene.Two, scene.Three, scene.Four} {
		k, lifted := startWith(t, cradleScene(), newCradle), i+1
		hold(k.Stage, 0, 50) // lifting must work in mid-swing too
		from := k.Time
		hold(k.Stage, key, 1)
		for swing := 1; swing <= 8; swing++ {
			var reach [5]float64 // each ball's widest angle in the middle of this swing
			for k.Time-from < (float64(swing)/2+0.15)*period {
				hold(k.Stage, 0, 1)
				for n, ball := range k.balls {
					if angle := position(ball).Sub(cradlePivot(n)).AngleTo(xy(0, 1)); k.Time-from > (float64(swing)/2-0.15)*period && math.Abs(angle) > math.Abs(reach[n]) {
						reach[n] = angle
					}
				}
			}
			for n, got := range reach {
				want, within := 0.0, 0.01
				if swing%2 == 1 && n >= 5-lifted {
					want, within = cradleLift, 0.01*cradleLift*float64(swing)
				} else if swing%2 == 0 && n < lifted {
					want, within = -cradleLift, 0.01*cradleLift*float64(swing)
				}
				if math.Abs(got-want) > within {
					t.Fatalf("%d lifted, swing %d: the balls reach %.4f, and ball %d should reach %g", lifted, swing, reach, n, want)
				}
			}
		}
	}
}
