package render

// Lines of text in a corner of the screen.

import (
	"image"
	"image/color"
	"strings"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
)

// Sizes in pixels. The letters are those of ebitenutil's font, which adds little to a game's download.
const (
	panelMargin  = 4
	letterWidth  = 6
	letterHeight = 16
)

// corner is a corner of the screen: 0 for the left or top, and 1 for the right or bottom.
type corner image.Point

var (
	bottomLeft = corner{0, 1}
	topRight   = corner{1, 0}
)

// panel keeps the image that text is written on before it is enlarged.
type panel struct{ sheet *ebiten.Image }

// draw writes lines on a dark ground, enlarged by zoom.
func (p *panel) draw(screen *ebiten.Image, lines []string, zoom int, at corner) {
	letters := 0
	for _, line := range lines {
		letters = max(letters, utf8.RuneCountInString(line))
	}
	box := image.Rect(0, 0, letters*letterWidth+2*panelMargin, len(lines)*letterHeight+2*panelMargin)
	if p.sheet == nil {
		p.sheet = ebiten.NewImage(box.Dx(), box.Dy())
	} else if !box.In(p.sheet.Bounds()) {
		p.sheet = ebiten.NewImageWithOptions(box.Union(p.sheet.Bounds()), nil)
	}
	p.sheet.Fill(color.NRGBA{A: 200})
	ebitenutil.DebugPrintAt(p.sheet, strings.Join(lines, "\n"), panelMargin, panelMargin)

	area := screen.Bounds()
	spare := area.Size().Sub(box.Size().Mul(zoom))
	var options ebiten.DrawImageOptions
	options.GeoM.Scale(float64(zoom), float64(zoom))
	options.GeoM.Translate(float64(area.Min.X+at.X*spare.X), float64(area.Min.Y+at.Y*spare.Y))
	screen.DrawImage(p.sheet.SubImage(box).(*ebiten.Image), &options)
}

// shorten cuts text down to a number of letters.
func shorten(text string, letters int) string {
	if runes := []rune(text); len(runes) > letters {
		return string(runes[:letters-3]) + "..."
	}
	return text
}
