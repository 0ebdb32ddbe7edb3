package window

// From a session to pixels.

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/gomedium"

	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/demo/internal/play"
	"github.com/tendon2d/tendon/systems/debugdraw"
	"github.com/tendon2d/tendon/systems/render"
)

type painter struct {
	canvas   paint.Canvas
	sprites  render.Renderer
	font     *text.GoTextFaceSource
	white    *ebiten.Image
	vertices []ebiten.Vertex
	indices  []uint32
}

func newPainter() (*painter, error) {
	font, err := text.NewGoTextFaceSource(bytes.NewReader(gomedium.TTF))
	if err != nil {
		return nil, err
	}
	white := ebiten.NewImage(3, 3)
	white.Fill(color.White)
	p := &painter{font: font, white: white.SubImage(image.Rect(1, 1, 2, 2)).(*ebiten.Image)}
	p.canvas.Measure = func(line string, size float64) float64 {
		return text.AdvanceAt(line, len(line), &text.GoTextFace{Source: font, Size: size})
	}
	return p, nil
}

func (p *painter) draw(screen *ebiten.Image, session *play.Session) {
	scale := float64(screen.Bounds().Dx()) / paint.Width
	screen.Fill(paint.Night)
	p.canvas.Reset(scale)
	session.Stage.Draw(&p.canvas)
	if session.Overlay {
		p.canvas.Camera = paint.Screen()
		p.canvas.Rect(p.canvas.Camera.View(), 0, paint.Night.Fade(0.7))
	}
	p.flush(screen)
	drawInspector(screen, session, scale)
	p.canvas.Reset(scale)
	session.DrawCaptions(&p.canvas)
	p.flush(screen)
}

// drawInspector draws between the title and the keys.
func drawInspector(screen *ebiten.Image, session *play.Session, scale float64) {
	const above, below = 40, 54 // points
	area, camera := screen.Bounds(), session.Stage.Camera
	area.Min.Y, area.Max.Y = int(above*scale), area.Max.Y-int(below*scale)
	camera.Center.Y += float64(area.Min.Y) / scale / camera.Zoom // so that it lines up with the whole screen
	session.Inspector.Show = debugdraw.All
	session.Inspector.Draw(screen.SubImage(area).(*ebiten.Image), session.Stage.ECS, camera, session.Stage.Fraction)
}

// flush draws the canvas, with each world's sprites between what lies beneath them and what lies above.
func (p *painter) flush(screen *ebiten.Image) {
	done, labelsDone := 0, 0
	for _, world := range p.canvas.Worlds {
		p.layer(screen, done, world.After, p.canvas.Labels[labelsDone:world.Labels])
		done, labelsDone = world.After, world.Labels
		cmp.Or(world.Renderer, &p.sprites).Draw(screen, world.World, world.Camera, world.Fraction)
	}
	p.layer(screen, done, len(p.canvas.Indices), p.canvas.Labels[labelsDone:])
}

// layer draws the canvas's indices from done to end, with each label between the triangles beneath it and those above.
func (p *painter) layer(screen *ebiten.Image, done, end int, labels []paint.Label) {
	for _, label := range labels {
		p.triangles(screen, p.canvas.Indices[done:label.After])
		done = label.After
		var options text.DrawOptions
		options.PrimaryAlign = [...]text.Align{paint.Left: text.AlignStart, paint.Middle: text.AlignCenter, paint.Right: text.AlignEnd}[label.Align]
		options.SecondaryAlign = text.AlignCenter
		options.GeoM.Translate(math.Round(label.At.X), math.Round(label.At.Y))
		options.ColorScale.ScaleWithColor(label.Color)
		text.Draw(screen, label.Text, &text.GoTextFace{Source: p.font, Size: label.Size}, &options)
	}
	p.triangles(screen, p.canvas.Indices[done:end])
}

func (p *painter) triangles(screen *ebiten.Image, indices []uint32) {
	if len(indices) == 0 {
		return
	}
	first, last := slices.Min(indices), slices.Max(indices)
	p.vertices, p.indices = p.vertices[:0], p.indices[:0]
	for _, v := range p.canvas.Vertices[first : last+1] {
		r, g, b, a := v.Color.Channels()
		p.vertices = append(p.vertices, ebiten.Vertex{DstX: v.X, DstY: v.Y, SrcX: 1.5, SrcY: 1.5, ColorR: r, ColorG: g, ColorB: b, ColorA: a})
	}
	for _, index := range indices {
		p.indices = append(p.indices, index-first)
	}
	screen.DrawTriangles32(p.vertices, p.indices, p.white, nil)
}
