package render

// Drawing a rectangle of an image so that none of its neighbours in a sheet shows at its edges.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
)

// texelInset is more than the rounding of a texture coordinate, and too little to see.
const texelInset = 1.0 / 128

// quad draws the rectangle source of the texture. Its corners go to
// the points of the world in at, in the order of [corners].
func (b *batch) quad(at [4]physics.Vec2, source physics.Bounds) {
	first := b.next()
	for i, texel := range corners(source.Inflate(-texelInset)) {
		index := b.vertex(at[i], texel)
		added := &b.vertices[index]
		added.DstX, added.DstY = offCenter(added.DstX), offCenter(added.DstY)
	}
	b.fan(first)
}

// offCenter moves a coordinate away from the middle of a pixel, by at most a sixteenth. An edge
// there would put each pixel on the border between two texels, and rounding would choose at random.
func offCenter(x float32) float32 {
	const gap = 1.0 / 16 // the coarsest grid that a graphics card rounds vertices to
	middle := math.Floor(float64(x)) + 0.5
	if away := float64(x) - middle; math.Abs(away) < gap {
		return float32(middle + math.Copysign(gap, away))
	}
	return x
}

// filteredQuad is quad for a linear filter, which would mix in what lies beyond source. So
// the outer half of each outermost texel is a strip of its own, in that texel's colour.
func (b *batch) filteredQuad(at [4]physics.Vec2, source physics.Bounds) {
	size, inner := source.Size(), source.Inflate(-0.5)
	texelX := [4]float64{inner.Min.X, inner.Min.X, inner.Max.X, inner.Max.X}
	texelY := [4]float64{inner.Min.Y, inner.Min.Y, inner.Max.Y, inner.Max.Y}
	for row, down := range [4]float64{0, 0.5 / size.Y, 1 - 0.5/size.Y, 1} {
		left, right := at[0].Lerp(at[3], down), at[1].Lerp(at[2], down)
		for column, across := range [4]float64{0, 0.5 / size.X, 1 - 0.5/size.X, 1} {
			i := b.vertex(left.Lerp(right, across), physics.V(texelX[column], texelY[row]))
			if row > 0 && column > 0 {
				b.triangle(i, i-1, i-5)
				b.triangle(i, i-5, i-4)
			}
		}
	}
}
