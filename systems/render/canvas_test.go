package render

// A stand-in for the screen, which tells what was drawn at a pixel with no display.

import (
	"image"
	"math"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// canvas records triangles.
type canvas struct {
	area      image.Rectangle
	calls     int
	triangles []drawnTriangle
}

type drawnTriangle struct {
	corners [3]ebiten.Vertex
	image   *ebiten.Image
}

func (c *canvas) Bounds() image.Rectangle { return c.area }

func (c *canvas) DrawTriangles32(vertices []ebiten.Vertex, indices []uint32, source *ebiten.Image, _ *ebiten.DrawTrianglesOptions) {
	c.calls++
	for i := 0; i < len(indices); i += 3 {
		c.triangles = append(c.triangles, drawnTriangle{[3]ebiten.Vertex{vertices[indices[i]], vertices[indices[i+1]], vertices[indices[i+2]]}, source})
	}
}

// sample is what a pixel shows. It is zero if nothing was drawn there.
type sample struct {
	image *ebiten.Image // white() for a plain colour
	texel physics.Vec2
	color tint
}

func (d *drawnTriangle) points() (a, b, c physics.Vec2) {
	point := func(v ebiten.Vertex) physics.Vec2 { return physics.V(float64(v.DstX), float64(v.DstY)) }
	return point(d.corners[0]), point(d.corners[1]), point(d.corners[2])
}

// at returns what the last triangle to cover a pixel shows there.
func (c *canvas) at(x, y float64) (top sample) {
	p := physics.V(x, y)
	for _, d := range c.triangles {
		q, r, s := d.points()
		area := r.Sub(q).Cross(s.Sub(q))
		weights := [3]float64{r.Sub(p).Cross(s.Sub(p)) / area, s.Sub(p).Cross(q.Sub(p)) / area, q.Sub(p).Cross(r.Sub(p)) / area}
		if !(min(weights[0], weights[1], weights[2]) >= 0) || area == 0 {
			continue
		}
		first := d.corners[0]
		top = sample{image: d.image, color: tint{first.ColorR, first.ColorG, first.ColorB, first.ColorA}}
		for i, v := range d.corners {
			top.texel = top.texel.AddScaled(physics.V(float64(v.SrcX), float64(v.SrcY)), weights[i])
		}
	}
	return top
}

// covered returns the summed area of the triangles, in pixels.
func (c *canvas) covered() (area float64) {
	for _, d := range c.triangles {
		q, r, s := d.points()
		area += math.Abs(r.Sub(q).Cross(s.Sub(q))) / 2
	}
	return area
}

// shows fails the test unless a pixel shows a point of an image.
func (c *canvas) shows(t *testing.T, x, y float64, want *ebiten.Image, texel physics.Vec2) {
	t.Helper()
	if got := c.at(x, y); got.image != want || !(got.texel.Distance(texel) < 0.02) {
		t.Errorf("pixel (%g, %g) shows %v of image %p, want %v of %p", x, y, got.texel, got.image, texel, want)
	}
}

// drawOn640 draws a world on a canvas of 640 by 480.
func drawOn640(r *Renderer, world donburi.World, camera Camera, fraction float64) *canvas {
	c := &canvas{area: image.Rect(0, 0, 640, 480)}
	r.draw(c, world, camera, fraction)
	return c
}

func installed(cfg systems.Config) *ecs.ECS {
	game := ecs.NewECS(donburi.NewWorld())
	systems.Install(game, cfg)
	return game
}
