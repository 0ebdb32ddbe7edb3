package ldtk_test

// Where tiles, entities and backgrounds are drawn.

import (
	"image"
	"slices"
	"testing"

	"github.com/tendon2d/tendon/archetypes/tiled"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

func TestTilesKeepTheirOrderFlipsAndOpacity(t *testing.T) {
	tiles := []members{{"px": []int{16, 0}, "src": []int{16, 0}, "t": 1, "f": 1, "a": 0.5}, {"px": []int{19, -2}, "f": 2}}
	l := load(t, project(nil, nil, level("a", members{"worldX": 100},
		layer("Tiles", members{"__identifier": "Front", "visible": false, "__opacity": 0.25}), layer("AutoLayer", members{"autoLayerTiles": tiles}))))
	s := l.sprites(0)
	if s[0].Transform != (tiled.Transform{{-1, 0, 132}, {0, 1, 0}}) || s[0].Opacity != 0.5 || s[0].Tile.Source != image.Rect(16, 0, 32, 16) || !s[0].Tile.Properties.Bool("moss", false) {
		t.Errorf("the first is %+v of %+v", s[0], s[0].Tile)
	}
	if s[1].Transform != (tiled.Transform{{1, 0, 119}, {0, -1, 14}}) || s[1].Opacity != 1 || s[1].Tile.Image != "art/set.png" {
		t.Errorf("the second is %+v of %+v", s[1], s[1].Tile)
	}
	if front := l.Layers[1]; front.Name != "Front" || front.Visible || front.Opacity != 0.25 || len(slices.Collect(l.Tiles())) != 2 {
		t.Errorf("the front layer is %+v", front)
	}
}

func TestOnlyTilesInViewAndUnbrokenAreDrawn(t *testing.T) {
	var tiles []members
	for i := range 300 {
		tiles = append(tiles, members{"px": []int{i % 20 * 16, i * 7 % 15 * 16}})
	}
	grid := with(row(slices.Repeat([]int{1}, 20)...), members{"autoLayerTiles": tiles})
	l := load(t, project(nil, nil, level("a", nil, grid)))
	all, view := l.sprites(0), box(40, 50, 130, 120)
	want := slices.DeleteFunc(slices.Clone(all), func(s tiled.Sprite) bool { return !drawnOn(s).Overlaps(view) })
	if got := slices.Collect(l.Sprites(l.Layers[0], view)); len(want) == 0 || !slices.Equal(got, want) {
		t.Errorf("%d sprites are in view, want %d", len(got), len(want))
	}
	if err := components.TileMap.Get(l.world.Entry(l.Entities[0])).Set(components.Cell{}, components.Tile{}); err != nil {
		t.Fatal(err)
	}
	again, err := l.Spawn(l.world)
	if err != nil {
		t.Fatal(err)
	}
	// Every 60th tile is on cell 0, 0.
	if left, fresh := len(l.sprites(0)), len(loaded{again, l.world}.sprites(0)); left != 295 || fresh != 300 {
		t.Errorf("%d sprites are left, and a new spawn has %d", left, fresh)
	}
}

func TestParallaxIsAsInTheEditor(t *testing.T) {
	// The view's centre is 40 from the level's corner and 8 from its centre.
	for scaling, want := range map[bool]physics.Bounds{true: box(122, 0, 134, 12), false: box(118, 0, 134, 16)} {
		def := members{"parallaxFactorX": 0.25, "parallaxScaling": scaling}
		l := load(t, project(def, nil, level("a", members{"worldX": 100}, layer("Tiles", members{"gridTiles": []members{{"px": []int{16, 0}}}}))))
		if got := drawnOn(slices.Collect(l.Sprites(l.Layers[0], box(40, -50, 240, 50)))[0]); got != want {
			t.Errorf("with scaling %t the tile is on %v, want %v", scaling, got, want)
		}
	}
}

// cover returns the box round the sprites, the box round their sources, and the sum of their areas.
func cover(sprites []tiled.Sprite) (drawn physics.Bounds, source image.Rectangle, area float64) {
	drawn = drawnOn(sprites[0])
	for _, s := range sprites {
		drawn, source = drawn.Union(drawnOn(s)), source.Union(s.Tile.Source)
		area += drawnOn(s).Size().X * drawnOn(s).Size().Y
	}
	return drawn, source, area
}

func TestAnEntitysTileFillsItsBoxInEachMode(t *testing.T) {
	whole := image.Rect(16, 0, 32, 16)
	for mode, want := range map[string]struct {
		count  int
		drawn  physics.Bounds
		source image.Rectangle
	}{
		"Stretch":           {1, box(0, 0, 32, 8), whole},
		"FitInside":         {1, box(12, 0, 20, 8), whole},
		"Cover":             {1, box(0, 0, 32, 8), image.Rect(16, 12, 32, 16)},
		"FullSizeCropped":   {1, box(8, 0, 24, 8), image.Rect(16, 8, 32, 16)},
		"FullSizeUncropped": {1, box(8, -8, 24, 8), whole},
		"Repeat":            {2, box(0, 0, 32, 8), image.Rect(16, 0, 32, 8)},
		"NineSlice":         {5 * 3, box(0, 0, 32, 8), whole},
	} {
		entity := members{"px": []int{16, 8}, "__pivot": []float64{0.5, 1}, "width": 32, "height": 8, "__tile": members{"tilesetUid": 3, "x": 16, "w": 16, "h": 16}}
		l := load(t, project(nil, members{"tileRenderMode": mode, "nineSliceBorders": []int{2, 3, 2, 3}}, level("a", nil, entities(entity))))
		components.Position.Get(l.world.Entry(l.Entities[0])).X += 100
		drawn, source, area := cover(l.sprites(0))
		if len(l.sprites(0)) != want.count || drawn != want.drawn.Offset(physics.V(100, 0)) || source != want.source || area != drawn.Size().X*drawn.Size().Y {
			t.Errorf("%s: %d sprites from %v cover %g of %v", mode, len(l.sprites(0)), source, area, drawn)
		}
	}
}

func TestABackgroundImageIsScaledOrRepeated(t *testing.T) {
	background := func(mode string, crop []int, scale int) []tiled.Sprite {
		place := members{"cropRect": crop, "scale": []int{scale, scale}, "topLeftPx": []int{0, 0}}
		return load(t, project(nil, nil, level("a", members{"worldY": 10, "bgRelPath": "sky.png", "bgPos": mode, "bgPivotX": 1, "__bgPos": place}))).sprites(0)
	}
	if drawn, source, _ := cover(background("Cover", []int{0, 4, 32, 16}, 2)); drawn != box(0, 10, 64, 42) || source != image.Rect(0, 4, 32, 20) {
		t.Errorf("%v is drawn on %v", source, drawn)
	}
	// The last copy ends at the right edge, so the first has only its last 4 pixels.
	repeated := background("Repeat", []int{0, 0, 20, 20}, 1)
	if drawn, _, area := cover(repeated); drawn != box(0, 10, 64, 42) || area != 64*32 || repeated[0].Tile.Source != image.Rect(16, 0, 20, 20) {
		t.Errorf("it covers %g of %v, and starts with %v", area, drawn, repeated[0].Tile.Source)
	}
}
