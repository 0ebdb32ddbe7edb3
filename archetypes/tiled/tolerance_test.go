package tiled_test

// Maps as games really make them: their own properties, stale tilesets and newer attributes.

import (
	"bytes"
	"image"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes/tiled"
	"github.com/tendon2d/tendon/components"
)

func TestAPropertyOfTheGamesOwnClassIsLeftToTheGame(t *testing.T) {
	level := load(t, strings.Replace(tileset(properties("density=high")+fullTile), `<tile id="0"`, `<tile id="0" type="fog"`, 1), row("a", "", 1), objects("o",
		square(`class="troll"`, properties("mass=heavy", "bodyType=large")),
		square(`class="crate"`, properties("mass=heavy", "bodyType=dynamic")),
		square("", properties("water=deep", "ladder=3", "breakable=true"))))
	if got := roles(level); got != "#?##" || level.Objects[0].Properties.Text("mass", "") != "heavy" || level.entry(2).HasComponent(components.Breakable) {
		t.Errorf("got %q", got)
	}
	// Only on a solid body may it be a mistake.
	if !level.reports(`the property mass is "heavy"`) || level.reports("bodyType") {
		t.Errorf("skipped %v", level.Skipped)
	}
}

func TestAMapOfSensorsAloneIsReported(t *testing.T) {
	const warning = "nothing is solid"
	coin := objects("o", square(`class="coin"`, ""))
	if !load(t, coin).reports(warning) || !load(t, tileset(), row("a", properties("sensor=true"), 1)).reports(warning) {
		t.Error("there is no warning")
	}
	if load(t, coin, objects("o", square("", ""))).reports(warning) {
		t.Error("there is a warning for a map with a wall")
	}
}

func TestATilesetHoldsAsManyTilesAsItsImage(t *testing.T) {
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 48, 32))); err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct{ attributes, size, file string }{
		"a low count":             {`tilecount="2" columns="3"`, `width="48" height="32"`, ""},
		"an image that has grown": {`tilecount="2" columns="2"`, `width="32" height="16"`, picture.String()},
		"no size at all":          {"", "", picture.String()},
	} {
		set := `<tileset firstgid="1" tilewidth="16" tileheight="16" ` + c.attributes + `><image source="a.png" ` + c.size + `/></tileset>`
		level := loadFrom(t, files("m", tmx(set, row("a", "", 3, 6)), "a.png", c.file), "m", tiled.Options{})
		if tiles := slices.Collect(level.Tiles()); tiles[0].Source != image.Rect(32, 0, 48, 16) || tiles[1].Source != image.Rect(32, 16, 48, 32) {
			t.Errorf("%s: the tiles are %v and %v", name, tiles[0].Source, tiles[1].Source)
		}
		_ = refusal(t, files("m", tmx(set, row("a", "", 7)), "a.png", c.file), "m", tiled.Options{}, "tile 7 is unknown")
	}
}

func TestBlendModesAndTheOpacityOfObjectsAreRead(t *testing.T) {
	level := load(t, tileset(), `<group mode="add"><objectgroup><object gid="1" opacity="0.25"/></objectgroup><objectgroup mode="color-burn"/></group><objectgroup mode="glow"/>`)
	for i, want := range []tiled.Blend{tiled.BlendAdd, tiled.BlendColorBurn, tiled.BlendNormal} {
		if got := level.Layers[i].Blend; got != want {
			t.Errorf("layer %d has the mode %d, want %d", i, got, want)
		}
	}
	if sprites := slices.Collect(level.Sprites(level.Layers[0], everywhere())); sprites[0].Opacity != 0.25 || !level.reports(`the blend mode "glow" is unknown`) {
		t.Errorf("the opacity is %g; skipped %v", sprites[0].Opacity, level.Skipped)
	}
}

func expectComponent[T comparable](t *testing.T, entry *donburi.Entry, component *donburi.ComponentType[T], want T) {
	t.Helper()
	if got := valueOf(entry, component); !entry.HasComponent(component) || got != want {
		t.Errorf("%s is %+v, want %+v", component.Name(), got, want)
	}
}

func TestPropertiesMakeAreasAndTuneBodies(t *testing.T) {
	level := load(t, objects("o",
		square("", properties("water=true", "waterDensity=3", "waterDrag=4", "flowX=5")),
		square("", properties("fieldY=-6", "replaceGravity=true")),
		square("", properties("attractor=7", "replaceGravity=true")),
		square("", properties("ladder=true", "floorVelocityX=8", "seesSensors=true")),
		square(`name="glass"`, properties("breakImpulse=9", "oneSided=true", "destructible=true", "startDisabled=true")),
		square("", properties("bodyType=dynamic", "density=2", "inertia=10", "centerOfMassY=1", "lockX=true", "speedLimit=11",
			"floorFriction=12", "sideFriction=13", "startAsleep=true", "neverSleep=true", "breakable=14"))))
	if got := roles(level); got != "????##" || level.entry(2).HasComponent(components.Field) {
		t.Errorf("got %q", got)
	}
	expectComponent(t, level.entry(0), components.Water, components.WaterData{Density: 3, Drag: 4, Flow: point(5, 0)})
	expectComponent(t, level.entry(1), components.Field, components.FieldData{Acceleration: point(0, -6), ReplaceGravity: true})
	expectComponent(t, level.entry(2), components.Attractor, components.AttractorData{Strength: 7, ReplaceGravity: true})
	expectComponent(t, level.entry(3), components.MovingFloor, components.MovingFloorData{Velocity: point(8, 0)})
	expectComponent(t, level.entry(4), components.Breakable, components.BreakableData{Impulse: 9})
	body := level.entry(5)
	expectComponent(t, body, components.Breakable, components.BreakableData{Impulse: 14})
	expectComponent(t, body, components.CenterOfMass, point(0, 1))
	expectComponent(t, body, components.Lock, components.LockData{X: true})
	for component, want := range map[*donburi.ComponentType[float64]]float64{
		components.Mass: 200, components.Density: 2, components.Inertia: 10, components.SpeedLimit: 11, components.FloorFriction: 12, components.SideFriction: 13,
	} {
		expectComponent(t, body, component, want)
	}
	for tag, object := range map[donburi.IComponentType]int{
		components.Ladder: 3, components.SeesSensors: 3, components.OneSided: 4, components.Destructible: 4, components.Disabled: 4, components.StartAsleep: 5, components.NeverSleep: 5,
	} {
		if !level.entry(object).HasComponent(tag) {
			t.Errorf("object %d lacks %s", object, tag.Name())
		}
	}
}

func TestWaterTilesGetATileMapApartFromOtherSensors(t *testing.T) {
	level := load(t, tileset(properties("water=true"), properties("sensor=true", "eventsPerCell=true"), properties("breakImpulse=5")+fullTile), row("a", "", 1, 2, 3))
	water, rest := level.world.Entry(level.Entities[0]), level.world.Entry(level.Entities[1])
	if tiles := level.colliders(); !water.HasComponent(components.Water) || rest.HasComponent(components.Water) || !tiles[1].tile.EventsPerCell || tiles[2].tile.BreakImpulse != 5 {
		t.Errorf("the maps are %v and %v", water, rest)
	}
}

func TestATileThatIsBrokenIsNoLongerDrawn(t *testing.T) {
	level := load(t, tileset(fullTile), row("a", "", 1, 1, 2))
	if err := components.TileMap.Get(level.world.Entry(level.Entities[0])).Set(components.Cell{Column: 1}, components.Tile{}); err != nil {
		t.Fatal(err)
	}
	if got := slices.Collect(level.Sprites(level.Layers[0], everywhere())); len(got) != 2 || got[0].Column != 0 || got[1].Column != 2 {
		t.Errorf("got %+v, want columns 0 and 2", got)
	}
}
