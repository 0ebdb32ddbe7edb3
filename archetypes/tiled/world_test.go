package tiled_test

// Worlds, and maps at an offset.

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/tendon2d/tendon/archetypes/tiled"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

func floorMap(parts ...string) string {
	return tmx(append([]string{tileset(fullTile), row("a", "", 1, 1, 1, 1)}, parts...)...)
}

func TestAWorldPutsListedAndMatchedMapsAtTheirPlaces(t *testing.T) {
	floor := floorMap()
	level := loadFrom(t, files(
		"w/all.world", `{"maps":[{"fileName":"../start.tmx","x":-64,"y":5},{"fileName":"m_0_0.tmx","y":5}],
			"patterns":[{"regexp":"m_(-?\\d+)_(\\d+)","multiplierX":64,"multiplierY":100,"offsetY":5}],"type":"world"}`,
		"start.tmx", floor, "w/m_0_0.tmx", floor, "w/m_-3_02.tmx", floor, "w/m_1_1.png", "", "w/m_1_1.tmx~", "",
	), "w/all.world", tiled.Options{Offset: point(1000, 0)})
	want := []physics.Vec2{point(936, 5), point(1000, 5), point(808, 205)}
	if len(level.Parts) != 3 || len(level.Entities) != 3 || !near(level.Bounds, box(808, 5, 1064, 269)) || len(level.Skipped) > 0 {
		t.Fatalf("%d parts and %d entities in %v; skipped %v", len(level.Parts), len(level.Entities), level.Bounds, level.Skipped)
	}
	for i, part := range level.Parts {
		alone, err := part.Spawn(level.world)
		if err != nil {
			t.Fatal(err)
		}
		sprites := slices.Collect(alone.Sprites(part.Layers[0], everywhere()))
		position := valueOf(level.world.Entry(alone.Entities[0]), components.Position)
		if position != want[i] || part.Bounds.Min != want[i] || sprites[0].Transform.Apply(point(0, 0)) != want[i] {
			t.Errorf("%s is at %v, want %v", part.Name, position, want[i])
		}
		alone.Unload()
	}
	if level.world.Len() != 3 {
		t.Errorf("%d entities are left, want the world's 3", level.world.Len())
	}
}

func TestAnOffsetMovesAllThatAMapHolds(t *testing.T) {
	by := point(-320, 48)
	all := files("m", floorMap(objects("o", square(`x="3"`, `<polygon points="0,0 8,0 0,8"/>`)),
		`<imagelayer parallaxx="0.5"><image source="a.png" width="8" height="8"/></imagelayer>`))
	plain, moved := loadFrom(t, all, "m", tiled.Options{}), loadFrom(t, all, "m", tiled.Options{Offset: by})
	for i, c := range moved.colliders() {
		if want := plain.colliders()[i].bounds().Offset(by); !near(c.bounds(), want) {
			t.Errorf("collider %d fills %v, want %v", i, c.bounds(), want)
		}
	}
	view := box(-50, -50, 150, 50)
	before, after := slices.Collect(plain.Sprites(plain.Layers[2], view)), slices.Collect(moved.Sprites(moved.Layers[2], view.Offset(by)))
	if after[0].Transform.Apply(by.Neg()) != before[0].Transform.Apply(point(0, 0)) || moved.Objects[0].Points[0] != point(-317, 48) {
		t.Errorf("the parallax layer is at %v, and the polygon at %v", after[0].Transform, moved.Objects[0].Points)
	}
	_ = refusal(t, all, "m", tiled.Options{Offset: point(math.NaN(), 0)}, "the option Offset is")
}

func TestThereIsNoSeamBetweenTheMapsOfAWorld(t *testing.T) {
	all := files("w", `{"patterns":[{"regexp":"(\\d)_(\\d)","multiplierX":64}]}`)
	for i := range 6 { // drawn by hand, so that the floors of neighbours differ by half a pixel
		top := 7.3 + 0.5*float64(i%2)
		tile := polygonTile(fmt.Sprintf("0,%g 16,%[1]g 16,16 0,16", top))
		all[fmt.Sprint(i, "_0.tmx")] = &fstest.MapFile{Data: []byte(tmx(tileset(tile), row("a", "", 1, 1, 1, 1)))}
	}
	level := loadFrom(t, all, "w", tiled.Options{})
	if change := slide(level.world, point(10, 7.55), point(1, 0)); change > 0.5 {
		t.Errorf("a sliding box's velocity changed by %g", change)
	}
}

func TestABadWorldIsRefused(t *testing.T) {
	for want, text := range map[string]string{
		`w:2: cannot read the map "lost.tmx"`:  "{\"maps\":[{\"fileName\":\"m\"},\n{\"fileName\":\"lost.tmx\"}]}",
		`this is a world, and not a Tiled map`: `{"maps":[{"fileName":"w"}]}`,
		`w:1: fileName is missing`:             `{"maps":[{}]}`,
		`w:1: x is "1e99"`:                     `{"maps":[{"fileName":"m","x":1e99}]}`,
		`the pattern "(" is invalid`:           `{"patterns":[{"regexp":"("}]}`,
		`must capture two numbers`:             `{"patterns":[{"regexp":"m"}]}`,
		`the world has no maps`:                `{"type":"world"}`,
		`for package ldtk`:                     `{"jsonVersion":"1.5.3"}`,
	} {
		_ = refusal(t, files("w", text, "m", floorMap()), "w", tiled.Options{}, want)
	}
}

func TestAReferenceFindsTheObjectInItsOwnMap(t *testing.T) {
	door := `<object id="1" name="switch"><properties><property name="opens" type="object" value="2"/><property name="none" type="object" value="0"/></properties></object><object id="2"/>`
	level := loadFrom(t, files("w", `{"maps":[{"fileName":"m"},{"fileName":"m","x":64}]}`, "m", floorMap(objects("o", door))), "w", tiled.Options{})
	for _, part := range level.Parts {
		if list := part.Find("switch").Properties; list.Object("opens") != part.Objects[1] || list.Object("none") != nil {
			t.Errorf("the switch at %v opens %+v", part.Bounds.Min, list.Object("opens"))
		}
	}
}
