package tiledmap

// Drawing a map with its own images.

import (
	"fmt"
	"io"
	"io/fs"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes/tiled"
	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/systems/render"
)

func rendererOf(level *tiled.Level, files fs.FS) *render.Renderer {
	return &render.Renderer{Levels: []*tiled.Level{level}, Files: files}
}

// hasArt reports whether a level has images, and all of them can be read. Otherwise its colliders are drawn.
func hasArt(level *tiled.Level, files fs.FS, warnings io.Writer) bool {
	if err := rendererOf(level, files).Load(); err != nil {
		fmt.Fprintf(warnings, "warning: the map is drawn without its images: %v\n", err)
		return false
	}
	for tile := range level.Tiles() {
		if tile.Image != "" {
			return true
		}
	}
	return false
}

func showArt(s *scene.Stage, level *tiled.Level, files fs.FS) {
	s.Art = rendererOf(level, files)
	for _, o := range level.Objects {
		if o.IID != "" && (o.Tile == nil || o.Tile.Image == "") { // an LDtk entity that has no art, or only one of the editor's icons
			tint(s, level.Entity(o), paint.Gold.Fade(0.3))
		}
	}
	for _, layer := range level.Layers {
		for sprite := range layer.Sprites(level.Bounds) {
			if sprite.Object == nil {
				return
			}
		}
	}
	// Only objects have images so far, so nothing else would show where the ground is.
	for _, layer := range level.Layers {
		for _, entity := range level.TileMaps(layer) {
			tint(s, entity, paint.Slate)
		}
	}
}

func tint(s *scene.Stage, entity donburi.Entity, color paint.Color) {
	donburi.Add(s.World.Entry(entity), scene.Tint, &color)
}
