package tiled

// Where a tile's pixels go: flips, scale and offset.

import (
	"github.com/tendon2d/tendon/archetypes/internal/outline"
	"github.com/tendon2d/tendon/physics"
)

// Transform is an affine transform with the same layout as Ebitengine's GeoM. Copy
// element [i][j] with GeoM.SetElement(i, j, value).
type Transform [2][3]float64

// Apply returns the point p transformed by t.
func (t Transform) Apply(p physics.Vec2) physics.Vec2 {
	return t.direction(p).Add(physics.Vec2{X: t[0][2], Y: t[1][2]})
}

func (t Transform) direction(v physics.Vec2) physics.Vec2 {
	return physics.Vec2{X: v.Dot(physics.Vec2{X: t[0][0], Y: t[0][1]}), Y: v.Dot(physics.Vec2{X: t[1][0], Y: t[1][1]})}
}

// axes returns the map that takes the unit vectors to x and y, and the origin to origin.
func axes(x, y, origin physics.Vec2) Transform {
	return Transform{{x.X, y.X, origin.X}, {x.Y, y.Y, origin.Y}}
}

func translation(by physics.Vec2) Transform {
	return axes(physics.Vec2{X: 1}, physics.Vec2{Y: 1}, by)
}

// placement turns by degrees about the origin, then moves the origin to position.
func placement(position physics.Vec2, degrees float64) Transform {
	heading := outline.Heading(degrees)
	return axes(heading, heading.Perp(), position)
}

func transformOf(pose physics.Pose) Transform {
	heading := pose.Rotation.Apply(physics.Vec2{X: 1})
	return axes(heading, heading.Perp(), pose.Position)
}

// then returns t followed by u.
func (t Transform) then(u Transform) Transform {
	column := func(j int) physics.Vec2 { return physics.Vec2{X: t[0][j], Y: t[1][j]} }
	return axes(u.direction(column(0)), u.direction(column(1)), u.Apply(column(2)))
}

// linear returns t without its translation.
func (t Transform) linear() Transform {
	t[0][2], t[1][2] = 0, 0
	return t
}

// inverse returns the inverse of a linear t.
func (t Transform) inverse() Transform {
	determinant := float64(t[0][0]*t[1][1]) - float64(t[0][1]*t[1][0])
	return Transform{{t[1][1] / determinant, -t[0][1] / determinant}, {-t[1][0] / determinant, t[0][0] / determinant}}
}

func (t Transform) moved(by physics.Vec2) Transform {
	t[0][2] += by.X
	t[1][2] += by.Y
	return t
}

// bounds returns the box around the image of the rectangle from the origin to size.
func (t Transform) bounds(size physics.Vec2) physics.Bounds {
	return physics.BoundsFromCorners(t.Apply(physics.Vec2{}), t.Apply(size)).
		Union(physics.BoundsFromCorners(t.Apply(physics.Vec2{X: size.X}), t.Apply(physics.Vec2{Y: size.Y})))
}

// times multiplies axis by axis.
func times(a, b physics.Vec2) physics.Vec2 {
	return physics.Vec2{X: float64(a.X * b.X), Y: float64(a.Y * b.Y)}
}

// Flip describes how a tile is mirrored. Diagonal swaps x and y, and is applied first.
type Flip struct{ Horizontal, Vertical, Diagonal bool }

func flipOf(id uint32) Flip {
	return Flip{id&flagHorizontal != 0, id&flagVertical != 0, id&flagDiagonal != 0}
}

func (f Flip) apply(v physics.Vec2) physics.Vec2 {
	if f.Diagonal {
		v.X, v.Y = v.Y, v.X
	}
	if f.Horizontal {
		v.X = 0 - v.X
	}
	if f.Vertical {
		v.Y = 0 - v.Y
	}
	return v
}

// look is a tile as it is shown.
type look struct {
	tile      *Tile
	flip      Flip
	transform Transform // from the tile's pixels
}

// show fits a tile, with the flips in id, into a box of the given size whose bottom left corner
// is at corner. A diagonal flip swaps the box's sides, and keeps that corner.
func (l *layout) show(tile *Tile, id uint32, size, corner physics.Vec2) look {
	flip, degrees := flipOf(id), 0.0
	if l.orientation == hexagonal { // where two of the flags turn the tile, after it is mirrored
		if flip.Diagonal {
			flip.Diagonal, degrees = false, 60
		}
		if id&flagHexagonal != 0 {
			degrees += 120
		}
	}
	scale := physics.Vec2{X: size.X / tile.size.X, Y: size.Y / tile.size.Y}
	if tile.set.keepsRatio {
		scale.X = min(scale.X, scale.Y)
		scale.Y = scale.X
	}
	if flip.Diagonal {
		size.X, size.Y = size.Y, size.X
	}
	center := corner.Add(times(size, physics.Vec2{X: 0.5, Y: -0.5})).Add(times(tile.set.offset, scale))
	mirrored := axes(flip.apply(physics.Vec2{X: scale.X}), flip.apply(physics.Vec2{Y: scale.Y}), physics.Vec2{})
	return look{tile, flip, translation(tile.size.Scale(-0.5)).then(mirrored).then(placement(center, degrees))}
}
