package tiled_test

// Every way of saving a map gives the same world.

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf16"

	"github.com/tendon2d/tendon/archetypes/tiled"
)

func TestEveryFormThatTiledSavesGivesTheSameWorld(t *testing.T) {
	data := os.DirFS("testdata")
	original := loadFrom(t, data, "maps/cave.tmx", tiled.Options{})
	// 32 tiles collide, and the spikes twice; so do 5 shapes, the crate and the coin.
	if count := len(original.colliders()); count != 33+7 || len(original.Skipped) > 0 {
		t.Fatalf("%d colliders; skipped %v", count, original.Skipped)
	}
	forms, _ := fs.Glob(data, "forms/*.tm[xj]")
	if len(forms) != 19 {
		t.Fatalf("found %d forms", len(forms))
	}
	for _, name := range forms {
		t.Run(path.Base(name), func(t *testing.T) {
			expectSame(t, loadFrom(t, data, name, tiled.Options{}).describe(), original.describe())
		})
	}
}

// testFiles returns the test data with each file's name and text rewritten.
func testFiles(t testing.TB, rewrite func(name, text string) (string, string)) fstest.MapFS {
	all := fstest.MapFS{}
	names, _ := fs.Glob(os.DirFS("testdata"), "*/*")
	for _, name := range names {
		if content, err := os.ReadFile("testdata/" + name); err == nil {
			name, text := rewrite(name, string(content))
			all[name] = &fstest.MapFile{Data: []byte(text)}
		} else if !strings.HasPrefix(name, "fuzz/") {
			t.Fatal(err)
		}
	}
	return all
}

func TestHowAFileIsSpeltMakesNoDifference(t *testing.T) {
	want := loadFrom(t, os.DirFS("testdata"), "maps/cave.tmx", tiled.Options{}).describe()
	for change, rewrite := range map[string]func(name, text string) (string, string){
		"byte order mark": func(name, text string) (string, string) { return name, "\ufeff" + text },
		"CRLF":            func(name, text string) (string, string) { return name, strings.ReplaceAll(text, "\n", "\r\n") },
		"backslashes": func(name, text string) (string, string) {
			return name, strings.NewReplacer(`../tiles/`, `..\tiles\`, `../templates/`, `..\templates\`, `\/`, `\\`).Replace(text)
		},
		"spaces and accents": func(name, text string) (string, string) {
			return strings.Replace(name, "templates", "mes modèles", 1), strings.ReplaceAll(text, "templates", "mes modèles")
		},
		"class for type": func(name, text string) (string, string) {
			for _, class := range []string{"player", "coin", "crate"} {
				text = strings.NewReplacer(`type="`+class, `class="`+class, `"type":"`+class, `"class":"`+class).Replace(text)
			}
			return name, text
		},
		"UTF-16": func(name, text string) (string, string) {
			content := []byte{0xff, 0xfe}
			for _, unit := range utf16.Encode([]rune(strings.Replace(text, "UTF-8", "UTF-16", 1))) {
				content = append(content, byte(unit), byte(unit>>8))
			}
			return name, string(content)
		},
	} {
		t.Run(change, func(t *testing.T) {
			all := testFiles(t, rewrite)
			for _, name := range []string{`.\maps\cave.tmx`, "forms/gzip.tmx", "forms/json-tileset.tmj"} {
				expectSame(t, loadFrom(t, all, name, tiled.Options{}).describe(), want)
			}
		})
	}
}

func TestEachFileIsListedOnce(t *testing.T) {
	got := loadFrom(t, os.DirFS("testdata"), "maps/cave.tmx", tiled.Options{}).Files
	if want := []string{"maps/cave.tmx", "tiles/cave.tsx", "tiles/props.tsx", "templates/crate.tx"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestChunksMayLieAtNegativeCoordinates(t *testing.T) {
	text := strings.Replace(tmx(tileset(fullTile), `<layer name="a" width="4" height="4" offsetx="0.5"><data encoding="csv">
		<chunk x="4" y="0" width="2" height="2">0,0,0,1</chunk><chunk x="-6" y="-2" width="2" height="2">0,1,0,0</chunk></data></layer>`),
		"<map", `<map infinite="1"`, 1)
	level := loadFrom(t, files("m.tmx", text), "m.tmx", tiled.Options{})
	all := level.colliders()
	if len(all) != 2 || all[0].bounds() != box(-79.5, -32, -63.5, -16) || all[1].bounds() != box(80.5, 16, 96.5, 32) {
		t.Errorf("got %v", all)
	}
	if level.Bounds != box(-79.5, -32, 96.5, 32) {
		t.Errorf("Bounds is %v", level.Bounds)
	}
}

func TestAnInfiniteMapWithoutTilesIsBoundedByItsObjects(t *testing.T) {
	text := strings.Replace(tmx(objects("o", square(`x="-50" y="20"`, ""), `<object x="7" y="90" width="30"/>`)), "<map", `<map infinite="1"`, 1)
	level := loadFrom(t, files("m.tmx", text), "m.tmx", tiled.Options{})
	if level.Bounds != box(-50, 20, 37, 90) || level.colliders()[1].bounds() != box(7, 90, 37, 90) {
		t.Errorf("Bounds is %v around %v", level.Bounds, level.colliders())
	}
}

func TestJSONFromOldVersionsIsRead(t *testing.T) {
	level := loadFrom(t, files("m.json", `{"orientation":"orthogonal","width":2,"height":1,"tilewidth":16,"tileheight":16,
		"properties":{"data":3},"propertytypes":{"data":"int"},
		"tilesets":[{"firstgid":1,"image":"a.png","imagewidth":32,"imageheight":32,"tilewidth":16,"tileheight":16,
			"tileproperties":{"3":{"friction":0.25}},"tiles":{"3":{"objectgroup":{"objects":[{"width":16,"height":8}]}}}}],
		"layers":[{"type":"tilelayer","width":2,"height":1,"data":[1,4.0]}]}`), "m.json", tiled.Options{})
	all := level.colliders()
	if len(all) != 1 || all[0].bounds() != box(16, 0, 32, 8) || all[0].tile.Material.Friction != 0.25 {
		t.Errorf("got %v", all)
	}
	if got := describeProperties(level.Properties); got != `int data="3"{} ` {
		t.Errorf("got %s", got)
	}
}

func TestAnInstanceOverridesItsTemplate(t *testing.T) {
	level := loadFrom(t, files(
		"m.tmx", tmx(tileset("", fullTile), objects("o",
			`<object template="t/a.tj" x="100" y="50"/>`,
			`<object template="t/a.tj" name="b" gid="2" width="8" height="4" rotation="0" visible="1">`+properties("Speed=2")+`</object>`,
			`<object template="t/line.tx"><polyline points="0,0 7,0"/></object>`)),
		"t/a.tj", `{"type":"template","tileset":{"firstgid":5,"source":"s.tsj"},"object":{"name":"a","type":"bat","gid":6,"width":20,"height":10,
			"rotation":90,"visible":false,"properties":[{"name":"speed","type":"int","value":1},{"name":"cry","type":"file","value":"cry.ogg"}]}}`,
		"t/s.tsj", `{"type":"tileset","name":"other","tilewidth":16,"tileheight":16,"tilecount":2,"columns":2,"image":"s.png"}`,
		"t/line.tx", `<template><object><polyline points="0,0 3,3"/></object></template>`,
	), "m.tmx", tiled.Options{})
	a, b, line := level.Objects[0], level.Objects[1], level.Objects[2]
	if a.Name != "a" || a.Visible || a.Tile.Image != "t/s.png" || a.Tile.ID != 1 || !near(a.Bounds(), box(100, 50, 110, 70)) {
		t.Errorf("got %+v", a)
	}
	if b.Name != "b" || b.Class != "bat" || !b.Visible || b.Tile.Tileset != "set" || b.Bounds() != box(0, -4, 8, 0) ||
		b.Properties.Int("speed", 0) != 2 || b.Properties.Text("cry", "") != "t/cry.ogg" || len(b.Properties) != 2 {
		t.Errorf("got %+v", b)
	}
	if line.Bounds() != box(0, 0, 7, 0) {
		t.Errorf("got %+v", line)
	}
}

func TestXMLIsReadInTheCharacterSetThatItDeclares(t *testing.T) {
	for _, c := range []struct{ mark, label, saved, want string }{
		{"", "us-ascii", "caf&#233;", "café"},
		{"", "utf8", "café", "café"},
		{"", "windows-1252", "caf\xe9 \x80", "café €"},
		{"", "ISO-8859-1", "caf\xe9", "café"},
		{"", "Shift_JIS", "\x95\xc7", "壁"},
		{"\ufeff", "windows-1252", "café", "café"}, // saved again by a text editor
		{"", "utf-16", "café", "café"},
	} {
		text := c.mark + `<?xml version="1.0" encoding="` + c.label + `"?>` + tmx(tileset(fullTile), row("a", "", 1), `<objectgroup name="`+c.saved+`"/>`)
		level := loadFrom(t, files("m", text), "m", tiled.Options{})
		if got := level.Layers[1].Name; got != c.want || len(level.colliders()) != 1 {
			t.Errorf("%s: the name is %q, with %d colliders", c.label, got, len(level.colliders()))
		}
	}
}

func TestLinesAreCountedThroughLongLayerData(t *testing.T) {
	cells := strings.Repeat("0,\n", 199) + "0"
	_ = refusal(t, files("m", tmx(`<layer width="200" height="1"><data encoding="csv">`+cells+`</data></layer>`, `<group visible="x"/>`)), "m", tiled.Options{}, "m:202:")
	json := `{"type":"map","tilewidth":16,"tileheight":16,"properties":{"data":[` + cells + `]},"layers":[
		{"type":"tilelayer","width":200,"height":1,"data":[` + cells + "]}\n%s]}"
	_ = refusal(t, files("m", strings.Replace(json, "%s", `,{"type":"group","visible":"x"}`, 1)), "m", tiled.Options{}, "m:401:")
	_ = refusal(t, files("m", json), "m", tiled.Options{}, "m:401: bad JSON")
	level := loadFrom(t, files("m", strings.Replace(json, "%s", "", 1)), "m", tiled.Options{})
	if list, _ := level.Properties.Get("data"); len(list.Members) != 200 {
		t.Errorf("a property called data has %d items, want 200", len(list.Members))
	}
}
