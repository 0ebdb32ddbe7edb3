package render

// Drawing a level, and the errors of its images.

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes/tiled"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func pngFile(t *testing.T, width, height int) *fstest.MapFile {
	t.Helper()
	var data bytes.Buffer
	if err := png.Encode(&data, image.NewNRGBA(image.Rect(0, 0, width, height))); err != nil {
		t.Fatal(err)
	}
	return &fstest.MapFile{Data: data.Bytes()}
}

// loadLevel returns a renderer for a map of 100 by 1 cells of 10 pixels. Its sheet has four tiles in a row, and the last is animated.
func loadLevel(t *testing.T, world donburi.World, layers string) *Renderer {
	t.Helper()
	files := fstest.MapFS{"art/sheet.png": pngFile(t, 40, 10), "maps/level.tmx": {Data: []byte(`
		<map version="1.8" orientation="orthogonal" width="100" height="1" tilewidth="10" tileheight="10">
		<tileset firstgid="1" name="cave" tilewidth="10" tileheight="10" tilecount="4" columns="4">
		<image source="../art/sheet.png" width="40" height="10"/>
		<tile id="3"><animation><frame tileid="0" duration="100"/><frame tileid="2" duration="100"/></animation></tile>
		</tileset>` + layers + `</map>`)}}
	level, err := tiled.Load(world, files, "maps/level.tmx", tiled.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return &Renderer{Levels: []*tiled.Level{level}, Files: files}
}

// fullLayer has the same tile in every cell.
func fullLayer(attributes, id string) string {
	return `<layer width="100" height="1" ` + attributes + `><data encoding="csv">` + strings.Repeat(id+",", 99) + id + `</data></layer>`
}

func sheetOf(r *Renderer) *ebiten.Image { return r.images.files[imageKey{file: "art/sheet.png"}] }

func TestALevelIsCulledAndDrawnInOneCall(t *testing.T) {
	world := donburi.NewWorld()
	r := loadLevel(t, world, fullLayer(``, "1")+fullLayer(``, "2")+fullLayer(`visible="0"`, "3"))
	drawn := drawOn640(r, world, Camera{Center: physics.V(5, 0)}, 1)
	drawn.shows(t, 18, 4, sheetOf(r), physics.V(13, 4))
	if len(drawn.triangles) != 2*2*65 || drawn.calls != 1 {
		t.Errorf("%d triangles in %d calls, want 260 in 1", len(drawn.triangles), drawn.calls)
	}
	if got := testing.AllocsPerRun(5, func() {
		drawn.triangles = drawn.triangles[:0]
		r.draw(drawn, world, Camera{}, 1)
	}); got > 0 {
		t.Errorf("a frame allocates %g times", got)
	}
}

func TestATileNeverShowsItsNeighboursInTheSheet(t *testing.T) {
	world := donburi.NewWorld()
	r := loadLevel(t, world, fullLayer(``, "2")) // which is from 10 to 20 in the sheet
	for _, camera := range []Camera{{Center: physics.V(0.5, 0)}, {Center: physics.V(0.25, 0), Zoom: 2}, {Zoom: 1.35}} {
		for _, r.Smooth = range []bool{false, true} {
			margin := map[bool]float64{false: 0.005, true: 0.499}[r.Smooth]
			drawn := drawOn640(r, world, camera, 1)
			for x := 0.5; x < 60; x++ {
				if got := drawn.at(x, 4.5).texel.X; got < 10+margin || got > 20-margin {
					t.Fatalf("with %+v and Smooth %v, pixel %g shows %g", camera, r.Smooth, x, got)
				}
			}
		}
	}
	drawOn640(r, world, Camera{}, 1).shows(t, 1.5, 8.5, sheetOf(r), physics.V(11.5, 8.5)) // and it is not stretched
}

func TestALayerHasItsAnimationTintOpacityAndParallax(t *testing.T) {
	world := donburi.NewWorld()
	r := loadLevel(t, world, fullLayer(`opacity="0.5" tintcolor="#ff0033" parallaxx="0.5"`, "4"))
	camera := Camera{Center: physics.V(406, 240), Screen: physics.V(640, 480)} // so the middle of the screen shows x = 203 of the layer
	for elapsed, left := range map[time.Duration]float64{50: 0, 150: 20, 250: 0} {
		r.Time = elapsed * time.Millisecond
		drawn := drawOn640(r, world, camera, 1)
		drawn.shows(t, 320, 4, sheetOf(r), physics.V(left+3, 4))
		if got, want := drawn.at(320, 4).color, (tint{0.5, 0, 0.1, 0.5}); got != want {
			t.Errorf("the colour is %v, want %v", got, want)
		}
	}
}

func TestSpritesAreInFrontOfEveryLayerButTheForeground(t *testing.T) {
	for _, c := range []struct {
		layers     string
		foreground []string
		covered    bool
	}{
		{fullLayer(`name="Roof"`, "1"), nil, false},
		{fullLayer(`name="foreground"`, "1"), nil, true},
		{fullLayer(`name="foreground"`, "1"), []string{}, false},
		{`<group name="Roof">` + fullLayer(``, "1") + `</group>`, []string{"roof"}, true},
	} {
		world := donburi.NewWorld()
		r := loadLevel(t, world, c.layers)
		r.Foreground = c.foreground
		spawnSprite(world, 50, 5, SpriteData{Size: physics.V(8, 8)})
		if got := drawOn640(r, world, Camera{}, 1).at(51, 5).image == sheetOf(r); got != c.covered {
			t.Errorf("with Foreground %q, %.50s covers the sprite: %v", c.foreground, c.layers, got)
		}
	}
}

func TestAnObjectsTileFollowsItsBodyUntilASpriteReplacesIt(t *testing.T) {
	game := installed(systems.Config{})
	r := loadLevel(t, game.World, `<objectgroup><object id="1" name="lift" gid="2" x="100" y="110" width="10" height="10"><properties>
		<property name="bodyType" value="kinematic"/><property name="velocityX" value="6000"/></properties></object></objectgroup>`)
	game.Update()
	drawOn640(r, game.World, Camera{}, 0.5).shows(t, 153, 104, sheetOf(r), physics.V(13, 4))
	drawOn640(r, donburi.NewWorld(), Camera{}, 0.5).shows(t, 153, 104, sheetOf(r), physics.V(13, 4)) // as behind a menu

	level := r.Levels[0]
	donburi.Add(game.World.Entry(level.Entity(level.Find("lift"))), Sprite, &SpriteData{Hidden: true})
	if got := drawOn640(r, game.World, Camera{}, 0.5).covered(); got != 0 {
		t.Errorf("it still covers %g", got)
	}
}

// claiming returns a PNG whose header gives another size.
func claiming(file *fstest.MapFile, width, height uint32) *fstest.MapFile {
	header := file.Data[12:33]
	binary.BigEndian.PutUint32(header[4:], width)
	binary.BigEndian.PutUint32(header[8:], height)
	binary.BigEndian.PutUint32(header[17:], crc32.ChecksumIEEE(header[:17]))
	return file
}

func TestABadImageIsOneErrorThatNamesTheFileAndTheTileset(t *testing.T) {
	for cause, file := range map[string]*fstest.MapFile{
		"does not exist":     nil,
		"save it as a PNG":   {Data: []byte("version https://git-lfs.github.com/spec/v1")},
		"png: invalid":       {Data: pngFile(t, 40, 10).Data[:50]},
		"lies outside":       pngFile(t, 10, 10),
		"20000 by 10 pixels": claiming(pngFile(t, 1, 1), 20000, 10),
		"9000 by 9000":       claiming(pngFile(t, 1, 1), 9000, 9000),
	} {
		world := donburi.NewWorld()
		r := loadLevel(t, world, fullLayer(``, "2")+fullLayer(``, "3"))
		files := r.Files.(fstest.MapFS)
		files["art/sheet.png"] = file
		if file == nil {
			delete(files, "art/sheet.png")
		}
		err := r.Load()
		var fault *ImageError
		if !errors.As(err, &fault) || errors.Is(err, fs.ErrNotExist) != (file == nil) {
			t.Fatalf("%s: the error is %v", cause, err)
		}
		if said := err.Error(); !strings.Contains(said, `"art/sheet.png" of the tileset "cave"`) || !strings.Contains(said, cause) || strings.Contains(said, "\n") {
			t.Errorf("%s: the error is %q", cause, said)
		}
		if got := drawOn640(r, world, Camera{}, 1).covered(); got != 0 {
			t.Errorf("%s: the tiles cover %g", cause, got)
		}
	}
}

func TestLevelsShareAnImageForAsLongAsOneUsesIt(t *testing.T) {
	world := donburi.NewWorld()
	r, next := loadLevel(t, world, fullLayer(``, "1")), loadLevel(t, world, fullLayer(``, "2"))
	if err := r.Load(); err != nil {
		t.Fatal(err)
	}
	sheet := sheetOf(r)
	r.Levels, r.Files = next.Levels, nil
	drawOn640(r, world, Camera{}, 1).shows(t, 3, 4, sheet, physics.V(13, 4))
	r.Levels = []*tiled.Level{nil}
	if err := r.Load(); err == nil || sheetOf(r) != nil || drawOn640(r, world, Camera{}, 1).calls > 0 {
		t.Errorf("with a nil level, the error is %v and the sheet %p", err, sheetOf(r))
	}
}

func TestATilesetsTransparentColourIsTakenOut(t *testing.T) {
	key, other := color.NRGBA{R: 255, B: 255, A: 255}, color.NRGBA{R: 255, B: 254, A: 255}
	original := image.NewPaletted(image.Rect(0, 0, 2, 1), color.Palette{key, other})
	original.SetColorIndex(1, 0, 1)
	if keyed := withoutColor(original, key); keyed.At(0, 0) != (color.NRGBA{}) || keyed.At(1, 0) != other {
		t.Errorf("the pixels are %v and %v", keyed.At(0, 0), keyed.At(1, 0))
	}
}
