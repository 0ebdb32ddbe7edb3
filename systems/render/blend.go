package render

// Layers with a blend mode.

import (
	_ "embed"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon2d/tendon/archetypes/tiled"
)

//go:embed blend.kage
var blendSource []byte

// blendShader is compiled only for a game that has such a layer.
var blendShader = sync.OnceValue(func() *ebiten.Shader {
	shader, err := ebiten.NewShader(blendSource)
	if err != nil {
		panic("render: blend.kage does not compile: " + err.Error())
	}
	return shader
})

// blendImages have the bounds of the screen. A shader cannot read the image that it draws on, so that is copied.
type blendImages struct{ layer, backdrop *ebiten.Image }

// drawBlended draws a layer by itself, and then combines it with what is on the screen.
func (r *Renderer) drawBlended(level *tiled.Level, layer *tiled.Layer) {
	r.batch.flush()
	screen := r.batch.target
	area := screen.Bounds()
	if area.Empty() {
		return
	}
	if r.blending.layer == nil || r.blending.layer.Bounds() != area {
		r.blending = blendImages{ebiten.NewImageWithOptions(area, nil), ebiten.NewImageWithOptions(area, nil)}
	}
	r.blending.layer.Clear()
	r.batch.target = r.blending.layer
	r.drawLayer(level, layer)
	r.batch.flush()
	r.batch.target = screen
	if image, ok := screen.(*ebiten.Image); ok {
		r.blending.combine(image, layer.Blend)
	}
}

func (b blendImages) combine(screen *ebiten.Image, mode tiled.Blend) {
	area := screen.Bounds()
	var corner ebiten.GeoM
	corner.Translate(float64(area.Min.X), float64(area.Min.Y))
	b.backdrop.DrawImage(screen, &ebiten.DrawImageOptions{GeoM: corner, Blend: ebiten.BlendCopy})
	screen.DrawRectShader(area.Dx(), area.Dy(), blendShader(), &ebiten.DrawRectShaderOptions{
		GeoM: corner, Blend: ebiten.BlendCopy,
		Images:   [4]*ebiten.Image{b.layer, b.backdrop},
		Uniforms: map[string]any{"Mode": int(mode)},
	})
}
