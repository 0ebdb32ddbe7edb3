package tiled_test

// Spawning, unloading and drawing.

import (
	"fmt"
	"image"
	"image/color"
	"iter"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/archetypes/tiled"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

func TestTheGameChoosesArchetypesByNameThenClass(t *testing.T) {
	mark := donburi.NewComponentType[string]()
	level := loadFrom(t, files("m.tmx", tmx(objects("o", square(`type="bat"`, ""), square(`name="boss" type="bat" rotation="90"`, ""), square("", "")))),
		"m.tmx", tiled.Options{Archetypes: map[string]tiled.Maker{
			"BAT": func(_ *tiled.Object, standard archetypes.Archetype) archetypes.Archetype {
				return standard.With(archetypes.Set(mark, "bat"))
			},
			"Boss": func(o *tiled.Object, _ archetypes.Archetype) archetypes.Archetype { return archetypes.Body(o.Shape) },
			"":     func(*tiled.Object, archetypes.Archetype) archetypes.Archetype { panic("no name is not a name") },
		}})
	if bat := level.entry(0); valueOf(bat, mark) != "bat" || !bat.HasComponent(components.Sensor) {
		t.Errorf("the bat is %v", bat)
	}
	if boss := level.entry(1); boss.HasComponent(components.Sensor) || !boss.HasComponent(components.Mass) ||
		valueOf(boss, components.Position) != point(-5, 5) || valueOf(boss, components.Rotation) != math.Pi/2 {
		t.Errorf("the boss is %v", boss)
	}
	if level.Find("BOSS") != level.Objects[1] || level.Find("bat") != level.Objects[0] || level.Find("owl") != nil || level.Entity(nil) != donburi.Null {
		t.Error("Find is wrong")
	}
	if level.Object(level.Entities[2]) != level.Objects[2] {
		t.Error("an entity does not lead back to its object")
	}
}

func TestUnloadRemovesOnlyTheLevel(t *testing.T) {
	level := loadFrom(t, os.DirFS("testdata"), "maps/cave.tmx", tiled.Options{})
	if level.world.Len() != len(level.Entities) {
		t.Fatalf("%d entities, of which %d are listed", level.world.Len(), len(level.Entities))
	}
	level.world.Remove(level.Entity(level.Find("coin")))
	own := archetypes.Particle().Spawn(level.world, 0, 0).Entity() // takes the coin's id
	level.Unload()
	level.Unload()
	if level.world.Len() != 1 || !level.world.Valid(own) {
		t.Errorf("%d entities are left; the game's own is valid: %v", level.world.Len(), level.world.Valid(own))
	}
}

func TestSpawningAgainRestoresBrokenTiles(t *testing.T) {
	first := loadFrom(t, os.DirFS("testdata"), "maps/cave.tmx", tiled.Options{})
	want := first.describe()
	if err := valueOf(first.world.Entry(first.Entities[0]), components.TileMap).Set(components.Cell{}, components.Tile{}); err != nil {
		t.Fatal(err)
	}
	first.Unload()
	second, err := first.Spawn(first.world)
	if err != nil {
		t.Fatal(err)
	}
	expectSame(t, loaded{second, first.world}.describe(), want)
}

func corners(sprites iter.Seq[tiled.Sprite]) string {
	var text string
	for sprite := range sprites {
		text += fmt.Sprint(sprite.Transform.Apply(physics.Vec2{}))
	}
	return text
}

func TestAViewGetsExactlyTheSpritesThatTouchIt(t *testing.T) {
	for _, layer := range loadFrom(t, os.DirFS("testdata"), "maps/flips.tmx", tiled.Options{}).Layers {
		for i := range 200 {
			view := box(0, 0, 30, 9).Offset(point(float64(i*37%400)-20.25, float64(i*13%90+i%2*150)-20.25))
			want := slices.DeleteFunc(slices.Collect(layer.Sprites(everywhere())), func(s tiled.Sprite) bool {
				w, h := float64(s.Tile.Source.Dx()), float64(s.Tile.Source.Dy())
				return !box(0, 0, 0, 0).Offset(s.Transform.Apply(point(0, 0))).Union(physics.BoundsFromCorners(s.Transform.Apply(point(w, 0)), s.Transform.Apply(point(0, h)))).
					Union(box(0, 0, 0, 0).Offset(s.Transform.Apply(point(w, h)))).Overlaps(view)
			})
			if got := slices.Collect(layer.Sprites(view)); !slices.Equal(got, want) {
				t.Fatalf("%s in %v: got %d sprites, want %d", layer.Name, view, len(got), len(want))
			}
		}
	}
}

func TestSpritesComeInTiledsOrder(t *testing.T) {
	for order, want := range map[string]string{
		"right-down": "{0 0}{16 0}{0 16}{16 16}", "right-up": "{0 16}{16 16}{0 0}{16 0}",
		"left-down": "{16 0}{0 0}{16 16}{0 16}", "left-up": "{16 16}{0 16}{16 0}{0 0}",
	} {
		text := strings.Replace(tmx(tileset(), `<layer width="2" height="2"><data encoding="csv">1,1,1,1</data></layer>`), "<map", `<map renderorder="`+order+`"`, 1)
		if got := corners(loadFrom(t, files("m", text), "m", tiled.Options{}).Layers[0].Sprites(everywhere())); got != want {
			t.Errorf("%s: got %s, want %s", order, got, want)
		}
	}
	three := `<object gid="1" y="36"/><object gid="1" y="16"/><object gid="1" visible="0"/></objectgroup>`
	layers := load(t, tileset(), `<objectgroup>`+three, `<objectgroup draworder="index">`+three).Layers
	if got := corners(layers[0].Sprites(everywhere())) + corners(layers[1].Sprites(everywhere())); got != "{0 0}{0 20}{0 20}{0 0}" {
		t.Errorf("objects: got %s", got)
	}
}

func TestGroupsParallaxAndRepeatsShapeAnImageLayer(t *testing.T) {
	layer := load(t, `<group name="g" offsetx="5" opacity="0.5" parallaxx="0.5" visible="0" tintcolor="#ff8000">`+properties("depth=2")+
		`<imagelayer offsety="7" opacity="0.5" parallaxx="0.5" repeatx="1" tintcolor="#80ffff"><image source="a.png" trans="ff00ff" width="100" height="50"/></imagelayer></group>`).Layers[0]
	if layer.Visible || layer.Opacity != 0.25 || layer.Tint != (color.NRGBA{R: 128, G: 128, A: 255}) || layer.Groups[0] != "g" || layer.Properties.Int("depth", 0) != 2 {
		t.Errorf("got %+v", layer)
	}
	// The view's middle is at 400, so at a quarter of the speed the layer lags by 300.
	if got := corners(layer.Sprites(box(300, 0, 500, 40))); got != "{205 7}{305 7}{405 7}" {
		t.Errorf("got %s", got)
	}
	if got := corners(layer.Sprites(box(300, 60, 500, 90))); got != "" {
		t.Errorf("below the image: got %s", got)
	}
}

func TestALevelsSpritesFollowItsBodies(t *testing.T) {
	level := load(t, tileset(fullTile), objects("o", `<object gid="1" y="16">`+properties("bodyType=dynamic")+`</object>`), row("lift", properties("bodyType=kinematic"), 1))
	components.Position.SetValue(level.entry(0), point(100, 100))
	components.Rotation.SetValue(level.entry(0), math.Pi/2)
	sprite := slices.Collect(level.Sprites(level.Layers[0], everywhere()))[0]
	if got := sprite.Transform.Apply(physics.Vec2{}); got.Distance(point(108, 92)) > 1e-9 || sprite.Object != level.Objects[0] {
		t.Errorf("the corner is at %v", got)
	}
	level.entry(0).Remove()
	components.Position.SetValue(level.world.Entry(level.TileMaps(level.Layers[1])[0]), point(0, -40))
	if got := corners(level.Sprites(level.Layers[0], everywhere())) + corners(level.Sprites(level.Layers[1], box(0, -40, 9, -30))); got != "{0 -40}" {
		t.Errorf("got %s", got)
	}
}

func TestAnAnimationLoops(t *testing.T) {
	level := loadFrom(t, os.DirFS("testdata"), "maps/cave.tmx", tiled.Options{})
	flower := slices.Collect(level.Layers[1].Sprites(box(40, 70, 41, 71)))[0].Tile
	for milliseconds, want := range map[time.Duration]image.Point{0: {55, 1}, 99: {55, 1}, 100: {55, 19}, 150: {55, 1}, -1: {55, 19}} {
		if got := flower.Frame(milliseconds * time.Millisecond).Source.Min; got != want {
			t.Errorf("at %d ms the source is at %v, want %v", milliseconds, got, want)
		}
	}
}
