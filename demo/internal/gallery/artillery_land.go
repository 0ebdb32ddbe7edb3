package gallery

// The picture from which the artillery scene's terrain is traced.

import (
	"sync"

	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/physics"
)

const shoreline = 500

// artilleryPictures returns the land and a crate.
var artilleryPictures = sync.OnceValue(func() []picture {
	return []picture{paintPicture(xy(paint.Width, paint.Height), 1, newLand().colorAt), cratePicture(22)}
})

// land is the height of the ground in each column of pixels.
type land [paint.Width]float64

func newLand() *land {
	var l land
	for column := range l {
		x := float64(column)
		hill := func(middle, width, height float64) float64 {
			near := max(0, 1-(x-middle)*(x-middle)/(width*width))
			return height * near * near
		}
		plateau := clamp(430-hill(110, 190, 110), 345, 430) - clamp(hill(810, 190, 170), 0, 90)
		shore := 200 * max(0, 1-min(x, paint.Width-x)/45)
		ripple := heading(x/9).Y * clamp((plateau-345)/20, 0, 2.5)
		l[column] = plateau - hill(470, 150, 205) + shore*shore/200 + ripple
	}
	return &l
}

// colorAt paints hills with two caves, and an island in the sky.
func (l *land) colorAt(at physics.Vec2) paint.Color {
	within := func(x, y, width, height float64) float64 { return xy((at.X-x)/width, (at.Y-y)/height).LengthSquared() }
	depth := at.Y - l[int(at.X)]
	if at.Y >= 170 && within(690, 170, 62, 34) < 1 {
		depth = at.Y - 170
	}
	if depth < 0 || within(470, 372, 66, 44) < 1 || within(770, 430, 56, 20) < 1 {
		return 0
	}
	if depth < 5+3*speckle(int(at.X/3), 0) {
		return paint.Mint.Mix(paint.Night, 0.15+depth/30)
	}
	stratum := int((at.Y + 0.25*depth + 0.06*at.X) / 17)
	soil := paint.Amber.Mix(paint.Coral, 0.5*speckle(stratum, 1)).Mix(paint.Night, 0.42+0.16*speckle(stratum, 2))
	if speckle(int(at.X/3), int(at.Y/3)) > 0.975 {
		return soil.Mix(paint.Cream, 0.2)
	}
	return soil
}
