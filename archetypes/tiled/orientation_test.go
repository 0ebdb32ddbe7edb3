package tiled_test

// Maps that are not orthogonal. The expected places agree with Tiled's tmxrasterizer.

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/archetypes/tiled"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// oriented returns a map of 4×3 cells of 32×16, whose tiles are 32×48.
func oriented(t *testing.T, attributes, insideTileset string, parts ...string) loaded {
	t.Helper()
	text := `<map ` + attributes + ` width="4" height="3" tilewidth="32" tileheight="16">
<tileset firstgid="1" name="set" tilewidth="32" tileheight="48" tilecount="4" columns="4"><image source="set.png"/>` + insideTileset + `</tileset>`
	return loadFrom(t, files("m", text+strings.Join(parts, "")+"</map>"), "m", tiled.Options{})
}

const fullLayer = `<layer name="Collision" width="4" height="3"><data encoding="csv">1,1,1,1,1,1,1,1,1,1,1,1</data></layer>`

func TestCellsCollideAndAreDrawnWhereTiledPutsThem(t *testing.T) {
	for attributes, c := range map[string]struct {
		center func(column, row int) (x, y int)
		area   float64
		bounds physics.Bounds
		foot   physics.Vec2 // from a cell's centre to the bottom left corner of its tile
	}{
		`orientation="isometric"`:                                                       {func(c, r int) (int, int) { return 48 + 16*(c-r), 8 + 8*(c+r) }, 256, box(0, 0, 112, 56), point(-16, 8)},
		`orientation="staggered" staggeraxis="y" staggerindex="odd"`:                    {func(c, r int) (int, int) { return 16 + 32*c + 16*(r%2), 8 + 8*r }, 256, box(0, 0, 144, 32), point(-16, 8)},
		`orientation="staggered" staggeraxis="x" staggerindex="even"`:                   {func(c, r int) (int, int) { return 16 + 16*c, 16 + 16*r - 8*(c%2) }, 256, box(0, 0, 80, 56), point(-16, 8)},
		`orientation="hexagonal" hexsidelength="8" staggeraxis="y" staggerindex="even"`: {func(c, r int) (int, int) { return 32 + 32*c - 16*(r%2), 8 + 12*r }, 384, box(0, 0, 144, 40), point(-16, 8)},
		`orientation="hexagonal" hexsidelength="16" staggeraxis="x" staggerindex="odd"`: {func(c, r int) (int, int) { return 16 + 24*c, 8 + 16*r + 8*(c%2) }, 384, box(0, 0, 104, 56), point(-16, 8)},
		`orientation="oblique" skewx="6" skewy="-2"`:                                    {func(c, r int) (int, int) { return 19 + 32*c + 6*r, 7 + 16*r - 2*c }, 524, box(0, -8, 146, 48), point(-13, 9)},
	} {
		level := oriented(t, attributes, "", fullLayer)
		colliders := level.colliders()
		if len(colliders) != 12 || !near(level.Bounds, c.bounds) {
			t.Errorf("%s: %d colliders in %v, want 12 in %v", attributes, len(colliders), level.Bounds, c.bounds)
		}
		all := slices.Collect(level.Sprites(level.Layers[0], everywhere()))
		depth := math.Inf(-1)
		for _, sprite := range all {
			x, y := c.center(sprite.Column, sprite.Row)
			center := point(float64(x), float64(y))
			if got := sprite.Transform.Apply(point(0, 48)); got != center.Add(c.foot) {
				t.Errorf("%s: the tile at %v stands on %v", attributes, center, got)
			}
			if !slices.ContainsFunc(colliders, func(k collider) bool {
				return k.bounds().Center().Distance(center) < 1e-9 && math.Abs(k.shape.Area()-c.area) < 1e-9
			}) {
				t.Errorf("%s: no collider fills the cell at %v", attributes, center)
			}
			if center.Y < depth && !strings.Contains(attributes, "oblique") {
				t.Errorf("%s: the cell at %v is drawn over one in front of it", attributes, center)
			}
			depth = center.Y
		}
		for i := range 200 {
			view := box(0, 0, 9, 5).Offset(point(float64(i%20*9-20), float64(i/20*11-45)))
			want := slices.DeleteFunc(slices.Clone(all), func(s tiled.Sprite) bool {
				return !physics.BoundsFromCorners(s.Transform.Apply(point(0, 0)), s.Transform.Apply(point(32, 48))).Overlaps(view)
			})
			if got := slices.Collect(level.Sprites(level.Layers[0], view)); len(all) != 12 || !slices.Equal(got, want) {
				t.Fatalf("%s: %d of %d sprites are in %v, want %d", attributes, len(got), len(all), view, len(want))
			}
		}
	}
}

func TestIsometricObjectsAreProjectedButTileObjectsStandUpright(t *testing.T) {
	level := oriented(t, `orientation="isometric"`, "", objects("o",
		`<object x="16" y="0" width="16" height="16"/>`, `<object x="16" y="16" gid="1"/>`,
		`<object x="16" y="16"><polyline points="0,0 16,0"/></object>`, `<object x="16" y="16" rotation="90"><polyline points="0,0 16,0"/></object>`))
	if diamond := level.colliders()[0]; !near(diamond.bounds(), box(48, 8, 80, 24)) || diamond.shape.Area() != 256 {
		t.Errorf("the square on cell 1, 0 fills %v with the area %g", diamond.bounds(), diamond.shape.Area())
	}
	if got := level.Objects[1].Bounds(); !near(got, box(32, -32, 64, 16)) {
		t.Errorf("the tile object fills %v", got)
	}
	if along, turned := level.Objects[2].Points[1], level.Objects[3].Points[1]; along != point(64, 24) || turned != point(40, 32) {
		t.Errorf("the lines end at %v and %v", along, turned)
	}
}

func TestShapesOnAnIsometricGridLieOnTheBaseOfTheirTile(t *testing.T) {
	const grid = `<grid orientation="isometric" width="32" height="16"/><tile id="0">` + fullTile + `</tile>`
	const json = `{"type":"map","orientation":"isometric","width":4,"height":3,"tilewidth":32,"tileheight":16,
		"tilesets":[{"firstgid":1,"tilewidth":32,"tileheight":48,"tilecount":1,"columns":1,"image":"a.png",
		"grid":{"orientation":"isometric","width":32,"height":16},"tiles":[{"id":0,"objectgroup":{"objects":[{"width":16,"height":16}]}}]}],
		"layers":[{"type":"tilelayer","width":1,"height":1,"data":[1]}]}`
	for _, level := range []loaded{oriented(t, `orientation="isometric"`, grid, row("a", "", 1)), loadFrom(t, files("m", json), "m", tiled.Options{})} {
		if got := level.colliders()[0]; !near(got.bounds(), box(32, 0, 64, 16)) || got.shape.Area() != 256 {
			t.Errorf("the shape fills %v with the area %g", got.bounds(), got.shape.Area())
		}
	}
}

func TestHexagonalTilesTurnInStepsOf60Degrees(t *testing.T) {
	level := oriented(t, `orientation="hexagonal" hexsidelength="8"`, "", row("a", "", 1, 0x20000001, 0x10000001, 0x30000001))
	for sprite := range level.Sprites(level.Layers[0], everywhere()) {
		if got := math.Atan2(sprite.Transform[1][0], sprite.Transform[0][0]) * 180 / math.Pi; math.Abs(got-60*float64(sprite.Column)) > 1e-9 {
			t.Errorf("column %d is turned by %g°", sprite.Column, got)
		}
	}
}

// slide sends a frictionless box along a surface at 300 for a second, and returns the most that its velocity changes.
func slide(world donburi.World, start, along physics.Vec2) (worst float64) {
	game := ecs.NewECS(world)
	systems.Install(game, systems.Config{Gravity: along.Perp().Scale(900), Workers: 1})
	body := archetypes.Body(physics.Box(8, 8), archetypes.Set(components.Material, physics.Material{}),
		archetypes.Set(components.Rotation, along.Angle()), archetypes.Set(components.Velocity, along.Scale(300)))
	at := start.AddScaled(along.Perp(), -4)
	entry := body.Spawn(world, at.X, at.Y)
	for range 60 {
		game.Update()
		worst = max(worst, components.Velocity.Get(entry).Distance(along.Scale(300)))
	}
	return worst
}

func TestABoxSlidesAlongAnIsometricWallWithoutCatching(t *testing.T) {
	level := oriented(t, `orientation="isometric"`, "", row("Collision", "", slices.Repeat([]uint32{1}, 20)...))
	if change := slide(level.world, point(56, 4), point(2, 1).Unit()); change > 0.5 {
		t.Errorf("its velocity changed by %g", change)
	}
}

func TestDrawingAFrameAllocatesLittleWhateverItShows(t *testing.T) {
	for _, attributes := range []string{`orientation="orthogonal"`, `orientation="isometric"`} {
		level := oriented(t, attributes, "", row("Collision", "", slices.Repeat([]uint32{1}, 500)...))
		count := 0
		draw := func() {
			for range level.Sprites(level.Layers[0], everywhere()) {
				count++
			}
		}
		// The race detector makes a pool drop a quarter of what it is given.
		if allocations := testing.AllocsPerRun(40, draw); allocations > 8 || count != 41*500 {
			t.Errorf("%s: %g allocations for each frame, and %d sprites", attributes, allocations, count)
		}
	}
}
