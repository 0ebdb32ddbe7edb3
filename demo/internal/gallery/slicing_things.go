package gallery

// The pictures of what falls in the slicing scene.

import (
	"math"
	"sync"

	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/physics"
)

var slicingPictures = sync.OnceValue(func() []picture {
	return []picture{roundPicture(48, melon), roundPicture(42, doughnut), cratePicture(68), roundPicture(36, orange), roundPicture(52, starfruit)}
})

// roundPicture asks for colours by their distance from the middle, where 1 is the radius, and by their share of a turn.
func roundPicture(radius float64, colorAt func(out, round float64) paint.Color) picture {
	return paintPicture(xy(2*radius, 2*radius), 2, func(at physics.Vec2) paint.Color {
		arm := at.Sub(xy(radius, radius))
		if arm.Length() > radius {
			return 0
		}
		return colorAt(arm.Length()/radius, 0.5+arm.Angle()/(2*math.Pi))
	})
}

// spoke returns how near a share of a turn is to one of count spokes: 0 on one, and 1 midway between two.
func spoke(round, count float64) float64 { return 2 * math.Abs(round*count-math.Round(round*count)) }

func melon(out, round float64) paint.Color {
	switch {
	case out > 0.89:
		return paint.Mint.Mix(paint.Night, 0.35)
	case out > 0.82:
		return paint.Cream
	case xy(spoke(round, 9)/0.2, (out-0.5)/0.08).Length() < 1:
		return paint.Night
	}
	return paint.Coral
}

func doughnut(out, round float64) paint.Color {
	switch {
	case out < 0.36:
		return 0
	case out < 0.44 || out > 0.82+0.08*spoke(round, 8):
		return paint.Amber
	case speckle(int(out*14), int(round*56)) > 0.88:
		return paint.Bright(int(round * 56))
	}
	return paint.Violet
}

func orange(out, round float64) paint.Color {
	switch {
	case out > 0.9:
		return paint.Amber.Mix(paint.Coral, 0.4)
	case out > 0.82 || out < 0.1 || spoke(round, 8)*out < 0.06:
		return paint.Cream
	}
	return paint.Amber
}

func starfruit(out, round float64) paint.Color {
	// Each side is a straight line, whose nearest point is a third of the radius from the middle.
	inward := out * heading(1.2-spoke(round, 5)*math.Pi/5).X
	switch {
	case inward > 0.36:
		return 0
	case inward > 0.29:
		return paint.Gold.Mix(paint.Coral, 0.35)
	}
	return paint.Gold
}
