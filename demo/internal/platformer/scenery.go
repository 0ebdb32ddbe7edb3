package platformer

// Drawing the sky and the tiles.

import (
	"math"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/physics"
)

const (
	horizon paint.Color = 0x8a4f7dff
	midSky  paint.Color = 0x38315fff
	soil    paint.Color = 0x1b1f38ff
)

// noise returns a number from 0 to 1 that depends only on its arguments.
func noise(a, b int) float64 {
	h := uint32(a)*0x9e3779b1 + uint32(b)*0x85ebca77 + 1
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>13) * 0x297a2d39
	return float64(h>>8) / (1 << 24)
}

func drawSky(c *paint.Canvas) {
	camera := c.Camera
	defer func() { c.Camera = camera }()
	scrolled := camera.View().Min.X
	c.Camera = paint.Screen()
	c.Gradient(scene.Area(0, 0, paint.Width, 190), paint.Night, midSky)
	c.Gradient(scene.Area(0, 190, paint.Width, 380), midSky, horizon)
	for i := range 60 {
		height := noise(i, 2)
		c.Circle(scene.XY(paint.Width*noise(i, 1), 44+190*height), 0.2+0.7*noise(i, 3), paint.Cream.Fade(0.75-0.6*height))
	}
	moon := scene.XY(150, 130)
	c.Circle(moon, 44, paint.Cream.Fade(0.04))
	c.Circle(moon, 34, paint.Cream.Fade(0.06))
	c.Circle(moon, 25, paint.Cream)
	for i, crater := range [...]physics.Vec2{{X: -8, Y: -7}, {X: 10, Y: 4}, {X: -4, Y: 12}} {
		c.Circle(moon.Add(crater), float64(5-i), paint.Cream.Mix(horizon, 0.16))
	}
	drawRidge(c, 0.12*scrolled, 95, 235, 95, 0x574177ff)
	drawRidge(c, 0.25*scrolled, 70, 305, 70, 0x41376aff)
	drawRidge(c, 0.45*scrolled, 55, 365, 40, 0x312e59ff)
}

// drawRidge paints mountains whose peaks and passes are pitch apart, between top and top+depth.
func drawRidge(c *paint.Canvas, scrolled, pitch, top, depth float64, color paint.Color) {
	corner := func(i int) physics.Vec2 {
		return scene.XY((float64(i)+0.5*noise(i, 7))*pitch-scrolled, top+depth*(float64(i&1)*0.45+0.55*noise(i, int(pitch))))
	}
	for i := int(math.Floor(scrolled/pitch)) - 1; corner(i).X < paint.Width; i++ {
		left, right := corner(i), corner(i+1)
		c.Polygon(color, left, right, scene.XY(right.X, 450), scene.XY(left.X, 450))
	}
}

// drawTiles paints the tiles in view, in some layers.
func drawTiles(c *paint.Canvas, grid *components.TileGrid, layers ...func(*paint.Canvas, *components.TileGrid, components.Cell)) {
	view := c.Camera.View().Inflate(cell)
	for _, draw := range layers {
		for at := range grid.CellsIn(view) {
			draw(c, grid, at)
		}
	}
}

func drawTile(c *paint.Canvas, grid *components.TileGrid, at components.Cell) {
	pose := physics.Pose{Position: grid.Center(at)}
	x, y := pose.Position.X, pose.Position.Y
	switch tile := grid.At(at); {
	case tile.Kind == spikes:
		for _, tip := range [...]float64{x - 8, x + 8} {
			c.Polygon(paint.Mist, scene.XY(tip-7, y+16), scene.XY(tip, y-2), scene.XY(tip+7, y+16))
			c.Polygon(paint.Steel, scene.XY(tip+1, y+16), scene.XY(tip, y), scene.XY(tip+7, y+16))
		}
	case tile.Kind == water:
	case tile.OneWay:
		c.Rect(scene.Area(x-14, y-12, x+14, y-8), 1, paint.Mint.Mix(soil, 0.55))
		c.Rect(scene.Area(x-16, y-16, x+16, y-13), 0, paint.Mint)
	default:
		c.Shape(grid.ShapeAt(at), pose, soil)
		if tile.Form == components.TileSolid && noise(at.Column, at.Row) < 0.3 {
			stone := scene.XY(x-8+16*noise(at.Row, at.Column), y+10*noise(at.Column, -at.Row))
			c.Rect(physics.BoundsFromCenter(stone, scene.XY(10, 5)), 2, paint.Dusk)
		}
	}
}

func drawWater(c *paint.Canvas, grid *components.TileGrid, at components.Cell) {
	if grid.At(at).Kind != water {
		return
	}
	box := physics.BoundsFromCenter(grid.Center(at), grid.CellSize())
	c.Gradient(box, paint.Sky.Fade(0.45), paint.Sky.Fade(0.45)) // a Rect has soft edges, which would show as a grid
	if grid.At(components.Cell{Column: at.Column, Row: at.Row - 1}).Kind != water {
		c.Rect(scene.Area(box.Min.X, box.Min.Y, box.Max.X, box.Min.Y+2), 0, paint.Sky)
	}
}

// drawTurf paints grass on a tile whose top is open to the sky.
func drawTurf(c *paint.Canvas, grid *components.TileGrid, at components.Cell) {
	tile, middle := grid.At(at), grid.Center(at)
	above := grid.At(components.Cell{Column: at.Column, Row: at.Row - 1})
	left, right := middle.Add(scene.XY(-cell/2, -cell/2)), middle.Add(scene.XY(cell/2, -cell/2))
	switch {
	case tile.Form == components.TileSlopeUp:
		left.Y += cell
	case tile.Form == components.TileSlopeDown:
		right.Y += cell
	case tile.Form != components.TileSolid || tile.Sensor || above.Form != components.TileEmpty || at.Row > groundRow:
		return
	case noise(at.Column, 11) < 0.45:
		root := left.Lerp(right, 0.2+0.6*noise(at.Column, 12))
		for _, blade := range [...]physics.Vec2{{X: -4, Y: -5}, {Y: -8}, {X: 4, Y: -6}} {
			c.Line(root.Add(scene.XY(blade.X/2, 1)), root.Add(blade), 1.6, paint.Mint.Mix(soil, 0.3))
		}
	}
	band := func(top, bottom float64, color paint.Color) {
		c.Polygon(color, left.Add(scene.XY(0, top)), right.Add(scene.XY(0, top)), right.Add(scene.XY(0, bottom)), left.Add(scene.XY(0, bottom)))
	}
	band(5, 10, paint.Mint.Mix(soil, 0.72))
	band(0, 4, paint.Mint)
}
