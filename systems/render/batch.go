package render

// Collecting textured triangles, to draw many in one call.

import (
	"image"
	"image/color"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tendon2d/tendon/physics"
)

// target is the part of ebiten.Image that a batch draws on. Tests supply their own, as they have no display.
type target interface {
	Bounds() image.Rectangle
	DrawTriangles32(vertices []ebiten.Vertex, indices []uint32, source *ebiten.Image, options *ebiten.DrawTrianglesOptions)
}

// texture is what the triangles of one call have in common.
type texture struct {
	image   *ebiten.Image // nil for a plain colour
	filter  ebiten.Filter
	address ebiten.Address
	// noMipmaps is for a sheet of tiles, whose smaller copies would mix neighbours.
	noMipmaps bool
}

// tint multiplies a texture. It is red, green, blue and alpha from 0 to 1, with premultiplied alpha.
type tint [4]float32

// tintOf converts a colour. nil is white, which changes nothing.
func tintOf(c color.Color) tint {
	if c == nil {
		return tint{1, 1, 1, 1}
	}
	return tintOfRGBA(c.RGBA())
}

func tintOfRGBA(r, g, b, a uint32) tint {
	return tint{float32(r) / 0xffff, float32(g) / 0xffff, float32(b) / 0xffff, float32(a) / 0xffff}
}

// faded returns t with its opacity multiplied.
func (t tint) faded(opacity float64) tint {
	for i := range t {
		t[i] *= float32(opacity)
	}
	return t
}

// white is the texture of plain colours. Its middle pixel is used, which no filter mixes with anything else.
var white = sync.OnceValue(func() *ebiten.Image {
	square := ebiten.NewImage(3, 3)
	square.Fill(color.White)
	return square
})

// batch collects triangles, and draws them when the texture changes. To add a mesh, call
// use, then vertex for each of its points, then triangle or fan with what those returned.
type batch struct {
	camera Camera         // converts from the world to the target's pixels
	view   physics.Bounds // the part of the world that the target shows
	tint   tint           // of the vertices that are added next

	target   target
	texture  texture
	vertices []ebiten.Vertex
	indices  []uint32
	options  ebiten.DrawTrianglesOptions // a field, as a variable would be allocated for each call
}

// begin starts a frame.
func (b *batch) begin(screen target, camera Camera) {
	area := boundsOf(screen.Bounds())
	b.target, b.camera = screen, camera.on(area)
	b.view = physics.Bounds{Min: b.camera.ToWorld(area.Min), Max: b.camera.ToWorld(area.Max)}
}

// use starts a mesh. Indices from before the call are no longer valid.
func (b *batch) use(t texture, color tint) {
	if t != b.texture {
		b.flush()
	}
	b.texture, b.tint = t, color
}

// vertex adds a point of the world that shows a point of the texture, and returns its index.
func (b *batch) vertex(at, texel physics.Vec2) uint32 {
	if b.texture.image == nil {
		texel = physics.V(1.5, 1.5)
	}
	pixel := b.camera.ToScreen(at)
	b.vertices = append(b.vertices, ebiten.Vertex{
		DstX: float32(pixel.X), DstY: float32(pixel.Y), SrcX: float32(texel.X), SrcY: float32(texel.Y),
		ColorR: b.tint[0], ColorG: b.tint[1], ColorB: b.tint[2], ColorA: b.tint[3],
	})
	return b.next() - 1
}

// next returns the index that the next vertex will have.
func (b *batch) next() uint32 { return uint32(len(b.vertices)) }

// triangle joins three vertices, in either winding.
func (b *batch) triangle(i, j, k uint32) { b.indices = append(b.indices, i, j, k) }

// fan fills the convex polygon of all the vertices from first on.
func (b *batch) fan(first uint32) {
	for i := first + 2; i < b.next(); i++ {
		b.triangle(first, i-1, i)
	}
}

// flush draws what has been collected.
func (b *batch) flush() {
	if len(b.indices) > 0 {
		source := b.texture.image
		if source == nil {
			source = white()
		}
		b.options = ebiten.DrawTrianglesOptions{
			ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha,
			Filter:         b.texture.filter, Address: b.texture.address, DisableMipmaps: b.texture.noMipmaps,
		}
		b.target.DrawTriangles32(b.vertices, b.indices, source, &b.options)
	}
	b.vertices, b.indices = b.vertices[:0], b.indices[:0]
}

func boundsOf(r image.Rectangle) physics.Bounds {
	return physics.Bounds{Min: physics.V(float64(r.Min.X), float64(r.Min.Y)), Max: physics.V(float64(r.Max.X), float64(r.Max.Y))}
}

// corners returns those of a box, in order round it.
func corners(box physics.Bounds) [4]physics.Vec2 {
	return [4]physics.Vec2{box.Min, {X: box.Max.X, Y: box.Min.Y}, box.Max, {X: box.Min.X, Y: box.Max.Y}}
}
