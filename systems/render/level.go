package render

// Drawing the layers of Tiled and LDtk levels.

import (
	"image/color"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes/tiled"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// drawBackgrounds fills the screen with the first level's colour, and then each map's rectangle with its own.
func (r *Renderer) drawBackgrounds() {
	for i, level := range r.Levels {
		if level == nil {
			continue
		}
		if i == 0 {
			r.fill(r.batch.view, level.Background)
		} else {
			r.fill(level.Bounds, level.Background)
		}
		for _, part := range level.Parts {
			r.fill(part.Bounds, part.Background)
		}
	}
}

func (r *Renderer) fill(box physics.Bounds, with color.NRGBA) {
	if with.A == 0 || !box.Overlaps(r.batch.view) {
		return
	}
	r.batch.use(texture{}, tintOfRGBA(with.RGBA()))
	first := r.batch.next()
	for _, corner := range corners(box) {
		r.batch.vertex(corner, physics.Vec2{})
	}
	r.batch.fan(first)
}

// drawLayers draws those that are in front of the sprites, or those that are behind them.
func (r *Renderer) drawLayers(front bool) {
	for _, level := range r.Levels {
		if level == nil {
			continue
		}
		for _, layer := range level.Layers {
			if !layer.Visible || r.inFront(layer) != front {
				continue
			}
			if layer.Blend == tiled.BlendNormal {
				r.drawLayer(level, layer)
			} else {
				r.drawBlended(level, layer)
			}
		}
	}
}

var defaultForeground = []string{"Foreground"}

// inFront reports whether Foreground names a layer or one of its groups.
func (r *Renderer) inFront(layer *tiled.Layer) bool {
	names := r.Foreground
	if names == nil {
		names = defaultForeground
	}
	listed := func(name string) bool {
		return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(name, other) })
	}
	return listed(layer.Name) || slices.ContainsFunc(layer.Groups, listed)
}

func (r *Renderer) drawLayer(level *tiled.Level, layer *tiled.Layer) {
	color := tintOfRGBA(layer.Tint.RGBA()).faded(layer.Opacity)
	clear(r.replaced)
	// The level supplies the entry because it may belong to another world than the one being drawn.
	place := func(entry *donburi.Entry) physics.Pose {
		if entry.HasComponent(Sprite) {
			r.replaced[level.Entity(level.Object(entry.Entity()))] = true
		}
		return r.poseOf(entry)
	}
	for sprite := range level.SpritesAt(layer, r.batch.view, place) {
		if sprite.Object == nil || !r.replaced[level.Entity(sprite.Object)] {
			r.drawTile(&sprite, color.faded(sprite.Opacity))
		}
	}
}

func (r *Renderer) drawTile(sprite *tiled.Sprite, color tint) {
	art, loaded := r.images.tiles[sprite.Tile.Frame(r.Time)]
	if !loaded {
		return
	}
	source := boundsOf(art.source)
	sheet := texture{image: art.image}
	if r.Smooth {
		sheet.filter, sheet.noMipmaps = ebiten.FilterLinear, true
	}
	r.batch.use(sheet, color)
	at := corners(physics.Bounds{Max: source.Size()})
	for i, corner := range at {
		at[i] = sprite.Transform.Apply(corner)
	}
	switch {
	case sprite.Clip != physics.Shape{}:
		r.drawClipped(sprite, source)
	case r.Smooth:
		r.batch.filteredQuad(at, source)
	default:
		r.batch.quad(at, source)
	}
}

// poseOf returns where to draw an entity in this frame.
func (r *Renderer) poseOf(entry *donburi.Entry) physics.Pose {
	return systems.DrawPose(entry, r.fraction)
}
