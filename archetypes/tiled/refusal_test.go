package tiled_test

// Bad maps are refused with file, place and cause, and spawn nothing.

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes/tiled"
)

func refusal(t *testing.T, files fs.FS, name string, options tiled.Options, want string) error {
	t.Helper()
	world := donburi.NewWorld()
	level, err := tiled.Load(world, files, name, options)
	var fault *tiled.Error
	if !errors.As(err, &fault) || !strings.Contains(err.Error(), want) || level != nil || world.Len() > 0 {
		t.Errorf("spawned %d entities with the error\n     %.300v\nwant %s", world.Len(), err, want)
	}
	return err
}

func deflated(size int) string {
	var packed bytes.Buffer
	writer := zlib.NewWriter(&packed)
	_, _ = writer.Write(make([]byte, size))
	writer.Close()
	return base64.StdEncoding.EncodeToString(packed.Bytes())
}

func TestARefusalNamesFilePlaceAndCause(t *testing.T) {
	// Lines 2 and 3 are sound, and would spawn entities.
	after := func(part string) string {
		return tmx(tileset(fullTile), row("good", "", 1)+objects("good", square("", "")), part)
	}
	data := func(attributes, text string) string {
		return after(`<layer name="a" width="2" height="1"><data ` + attributes + `>` + text + `</data></layer>`)
	}
	object := func(attributes, inside string) string {
		return after(objects("o", `<object id="7" `+attributes+`>`+inside+`</object>`))
	}
	source := func(name string) string { return after(`<tileset firstgid="50" source="` + name + `"/>`) }
	json := func(layers string) string {
		return `{"type":"map","orientation":"orthogonal","tilewidth":16,"tileheight":16,` + "\n" + `"layers":` + layers + `}`
	}
	for want, text := range map[string]string{
		`m:4: cannot read the tileset "lost.tsx"`:                            source("lost.tsx"),
		`m:4: the tileset "../x.tsx" lies outside the file system`:           source("../x.tsx"),
		`m:4: the tileset "C:/art/x.tsx" has an absolute path`:               source(`C:\art\x.tsx`),
		`cut.tsx:2: the file is cut off`:                                     source("cut.tsx"),
		`loop.tx:1: this is a template, and not a Tiled tileset`:             source("loop.tx"),
		`m:4: a tileset's firstgid is "1"`:                                   after(tileset()),
		`m:4: layer "o", object 7: cannot read the template "lost.tx"`:       object(`template="lost.tx"`, ""),
		`loop.tx:1: the template "loop.tx" refers to itself`:                 object(`template="loop.tx"`, ""),
		`blank.tx:1: the template has no object`:                             object(`template="blank.tx"`, ""),
		`m:4: layer "a", column 1, row 0: tile 17 is unknown`:                data(`encoding="csv"`, "1,17"),
		`m:4: layer "o", object 7: tile 99 is unknown`:                       object(`gid="99"`, ""),
		`m:2: layer "a", column 0, row 0: tile 1 is unknown: no tileset`:     tmx(row("a", "", 1)),
		`m:4: layer "a": the data has 1 cells, and its size calls for 2`:     data(`encoding="csv"`, "1"),
		`m:4: layer "a": the data has 3 cells`:                               data("", "<tile/><tile/><tile/>"),
		`m:4: layer "a": cell 2 is "-1"`:                                     data(`encoding="csv"`, "1,-1"),
		`m:4: layer "a": the encoding "hex" is unknown`:                      data(`encoding="hex"`, ""),
		`m:4: layer "a": the compression "lzma" is unknown`:                  data(`encoding="base64" compression="lzma"`, ""),
		`m:4: layer "a": the data is damaged`:                                data(`encoding="base64"`, "!!"),
		`m:4: layer "a": the gzip data is damaged`:                           data(`encoding="base64" compression="gzip"`, deflated(8)),
		`m:4: layer "a": the zstd data is damaged`:                           data(`encoding="base64" compression="zstd"`, deflated(8)),
		`m:4: layer "a": the zlib data is damaged`:                           data(`encoding="base64" compression="zlib"`, deflated(8)[:16]),
		`m:4: layer "a": the data has more than the 2 cells`:                 data(`encoding="base64" compression="zlib"`, deflated(1<<20)),
		`m:4: layer "a", chunk at -2, 0: the data has 0 cells`:               data("", `<chunk x="-2" width="1" height="1"/>`),
		`m:4: layer "a": two chunks hold column 0, row 0`:                    data(`encoding="csv"`, strings.Repeat(`<chunk width="1" height="1">1</chunk>`, 2)),
		`m:4: layer "a": the layer has no data`:                              after(`<layer name="a"/>`),
		`m:4: layer "o", object 7: x is "1,5"`:                               object(`x="1,5"`, ""),
		`m:4: layer "o", object 7: width is "NaN"`:                           object(`width="NaN"`, ""),
		`object 7: gid is "1.5"`:                                             object(`gid="1.5"`, ""),
		`object 7: visible is "often"`:                                       object(`visible="often"`, ""),
		`m:4: layer "": tintcolor is "red"`:                                  after(`<group tintcolor="red"/>`),
		`m:4: layer "": draworder is "up"; it must be one of topdown, index`: after(`<objectgroup draworder="up"/>`),
		`m:1: tileheight is missing`:                                         strings.Replace(after(""), `tileheight="16"`, "", 1),
		`save the file as UTF-8`:                                             `<?xml version="1.0" encoding="runic"?>` + after(""),
		`m:1: this is a file of some other JSON`:                             `{"name":"a"}`,
		`object 7: point 2 of the polygon is "3"`:                            object("", `<polygon points="0,0 3"/>`),
		`object 7: the property Restitution is "2"; it must be a number`:     object("", properties("Restitution=2")),
		`object 7: the property bodyType is "dinamic"; it must be`:           object("", properties("bodyType=dinamic")),
		`object 7: the property sensor is "maybe"`:                           object("", properties("sensor=maybe")),
		`object 7: the int property "n" is "many"`:                           object("", `<properties><property name="n" type="int" value="many"/></properties>`),
		`m:2: tileset "set", tile 0: the property friction is "-1"`:          tmx(tileset(properties("friction=-1")), row("a", "", 1)),
		`m:1: orientation is "spherical"; it must be one of`:                 strings.Replace(after(""), "orthogonal", "spherical", 1),
		`m:1: tilewidth is "0"`:                                              strings.Replace(after(""), `tilewidth="16"`, `tilewidth="0"`, 1),
		`m:4: bad XML`:                                                       after("<a></b>"),
		`m:5: bad XML: <map> follows the end`:                                after("") + after(""),
		`m: the file is empty`:                                               " \n",
		`m: the file is neither XML nor JSON`:                                "return {}",
		`m:2: bad JSON: invalid character`:                                   json(`[,]`),
		`m:2: bad JSON: "{}" follows the end`:                                json(`[]`) + "{}",
		`m:2: bad JSON: invalid UTF-8`:                                       json("[{\"name\":\"caf\xe9\"}]"),
		`m:2: layers is not an array`:                                        json(`3`),
		`m:2: layer "o", object 0: x is "[...]"`:                             json(`[{"type":"objectgroup","name":"o","objects":[{"x":[1]}]}]`),
		`m:2: layer "a", column 0, row 0: tile 5 is unknown`:                 json(`[{"type":"tilelayer","name":"a","width":1,"height":1,"data":[5]}]`),
	} {
		_ = refusal(t, files("m", text, "cut.tsx", "<tileset>\n<tile", "blank.tx", "<template/>",
			"loop.tx", `<template><object template="loop.tx"/></template>`), "m", tiled.Options{}, want)
	}
	if err := refusal(t, files(), "m", tiled.Options{}, "m: cannot read the map"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("%v is not fs.ErrNotExist", err)
	}
	_ = refusal(t, nil, "m", tiled.Options{}, "the file system is nil")
	_ = refusal(t, files("m", object(`type="a"`, ""), "p", `{"propertyTypes":[{"name":"a","type":"class","members":[{"name":"b","type":"class","propertyType":"a","value":{}}]}]}`),
		"m", tiled.Options{Project: "p"}, `the class "a" contains itself`)
}

func TestAFileCutOffAnywhereIsRefused(t *testing.T) {
	for _, name := range []string{"forms/gzip.tmx", "forms/csv.tmj"} {
		whole, err := os.ReadFile("testdata/" + name)
		if err != nil {
			t.Fatal(err)
		}
		for size := 1; size < len(bytes.TrimSpace(whole)); size += 3 {
			_ = refusal(t, files("m", string(whole[:size])), "m", tiled.Options{}, "the file is cut off")
		}
	}
}

func TestAMapPastALimitIsRefused(t *testing.T) {
	var manyProperties []string
	for i := range 3000 {
		manyProperties = append(manyProperties, fmt.Sprint("p", i, "=1"))
	}
	chunks := func(x int) string {
		return fmt.Sprintf(`<layer><data encoding="csv"><chunk width="1" height="1">1</chunk><chunk x="%d" y="%d" width="1" height="1">1</chunk></data></layer>`, x, x)
	}
	for _, c := range [][2]string{
		{"larger than the limit of 64 MiB", strings.Repeat(" ", 64<<20+1)},
		{"nested deeper than the limit of 100", tmx(strings.Repeat("<group>", 100))},
		{"nested deeper than the limit of 100", `{"layers":` + strings.Repeat("[", 100) + strings.Repeat("]", 100) + "}"},
		{"limit of 4096 layers", tmx(strings.Repeat("<group/>", 4097))},
		{"limit of 131072 objects", tmx(objects("o", strings.Repeat("<object/>", 1<<17+1)))},
		{"limit of 16777216 cells", tmx(`<layer width="9999999" height="9999999"><data/></layer>`)},
		{"a tile grid of 5001×5001 cells", tmx(tileset(fullTile), chunks(5000))},
		{"limit of 33554432 cells in its tile maps", tmx(tileset(fullTile), chunks(9000000))},
		{"limit of 4194304 points", tmx(objects("o", square("", `<polygon points="`+strings.Repeat("0,0 ", 40000)+`"/>`)))},
		{"limit of 2097152 properties", tmx(tileset(properties(manyProperties...)), objects("o", strings.Repeat(`<object gid="1"/>`, 1000)))},
		{"it must be a number within ±10000000", tmx(objects("o", square(`x="1e300"`, "")))},
	} {
		_ = refusal(t, files("m", c[1]), "m", tiled.Options{}, c[0])
	}
}
