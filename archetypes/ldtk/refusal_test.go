package ldtk_test

// Bad input gets an error that names its cause, and spawns nothing.

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes/ldtk"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

func refusal(t *testing.T, files fs.FS, options ldtk.Options, want string) {
	t.Helper()
	world := donburi.NewWorld()
	level, err := ldtk.Load(world, files, "p.ldtk", options)
	var fault *ldtk.Error
	if !errors.As(err, &fault) || !strings.HasPrefix(err.Error(), "ldtk: ") || !strings.Contains(err.Error(), want) || level != nil || world.Len() > 0 {
		t.Errorf("spawned %d entities with the error\n     %.300v\nwant %s", world.Len(), err, want)
	}
}

func withText(text string) fs.FS { return fstest.MapFS{"p.ldtk": {Data: []byte(text)}} }

func TestARefusalNamesFilePlaceAndCause(t *testing.T) {
	second := func(more members, layers ...members) members {
		return project(nil, nil, level("good", nil, row(1)), level("b", more, layers...))
	}
	for want, p := range map[string]members{
		`p.ldtk: the project is from LDtk 0.9.3, and must be from 1.0`: {"jsonVersion": "0.9.3", "levels": 3},
		`this is not an LDtk project`:                                  {"type": "map"},
		`the world "World" has no levels`:                              project(nil, nil),
		`worldLayout is "Spiral"`:                                      with(second(nil), members{"worldLayout": "Spiral"}),
		`levels.pxWid cannot be the JSON string`:                       second(members{"pxWid": "wide"}),
		`level "b": its size is 0×32`:                                  second(members{"pxWid": 0}),
		`level "b": its place and size must be within`:                 second(members{"worldX": 1e30}),
		`level "b": it has neither layerInstances nor`:                 second(members{"layerInstances": nil}),
		`level "b": the background colour is "red"`:                    second(members{"__bgColor": "red"}),
		`the level "../b.ldtkl" lies outside the file system`:          second(members{"layerInstances": nil, "externalRelPath": "../b.ldtkl"}),
		`layer "Layer": its definition, 9, is unknown`:                 second(nil, with(row(1), members{"layerDefUid": 9})),
		`layer "Layer": intGridCsv has 1 cells, and its size calls`:    second(nil, with(row(1), members{"__cHei": 1 << 30})),
		`layer "Layer": it has 1×1 cells of 0 pixels`:                  second(nil, with(row(1), members{"__gridSize": 0})),
		`layer "Layer", column 1, row 0: the value is -4`:              second(nil, row(1, -4)),
		`layer "Layer": its tileset, 9, is unknown`:                    second(nil, layer("Tiles", members{"__tilesetDefUid": 9, "gridTiles": []members{{}}})),
		`entity "Thing": its size is -1×16`:                            second(nil, entities(members{"width": -1})),
		`entity "Thing": the Int field "n" is "many"`:                  second(nil, entities(members{"fieldInstances": []members{field("n", "Int", "many")}})),
		`its parallax factors and tile pivot must be within`:           project(members{"parallaxFactorY": 7}, nil, level("a", nil)),
	} {
		refusal(t, filesOf(p), ldtk.Options{}, want)
	}
	text := string(sample(t))
	line := 1 + strings.Count(text[:strings.Index(text, `"iid": "lever"`)], "\n")
	for want, text := range map[string]string{
		fmt.Sprintf(`p.ldtk:%d: level "Entrance", layer "Entities", entity "Lever": its definition`, line): strings.Replace(text, `"defUid": 5`, `"defUid": 50`, 1),
		fmt.Sprintf(`p.ldtk:%d: bad JSON: invalid UTF-8`, line):                                            strings.Replace(text, `"iid": "lever"`, "\"iid\": \"lev\xe9r\"", 1),
		`p.ldtk: the file is empty`: " ", `p.ldtk:2: bad JSON`: "\n<map/>", `holds a JSON array`: "[]",
	} {
		refusal(t, withText(text), ldtk.Options{}, want)
	}
	refusal(t, nil, ldtk.Options{}, "the file system is nil")
	refusal(t, withText(text), ldtk.Options{Offset: physics.V(0, math.Inf(1))}, "the option Offset is")
	refusal(t, withText(text), ldtk.Options{Values: map[string]ldtk.Value{"rock": {Tile: components.Tile{BreakImpulse: -1}}}}, "the value 1: ")
	if _, err := ldtk.Read(fstest.MapFS{}, "p.ldtk", ldtk.Options{}); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("%v is not fs.ErrNotExist", err)
	}
}

func TestAFileCutOffAnywhereIsRefused(t *testing.T) {
	text := strings.TrimSpace(string(sample(t)))
	for size := 1; size < len(text); size += 23 {
		refusal(t, withText(text[:size]), ldtk.Options{}, "the file is cut off")
	}
}

func TestAProjectPastALimitIsRefused(t *testing.T) {
	refusal(t, withText(`{"levels":[`+strings.Repeat("0,", 1<<20)+"0]}"), ldtk.Options{}, "limit of 1048576 tiles, entities")
	refusal(t, withText(strings.Repeat("[", 101)), ldtk.Options{}, "nested deeper than the limit of 100")
	wallpaper := members{"width": 4000, "height": 4000, "__tile": members{"tilesetUid": 3, "w": 1, "h": 1}}
	refusal(t, filesOf(project(nil, members{"tileRenderMode": "Repeat"}, level("a", nil, entities(wallpaper)))), ldtk.Options{}, "limit of 1048576 sprites")
	huge := layer("Tiles", members{"__cWid": 1e6, "__cHei": 1e6, "gridTiles": []members{{}}})
	refusal(t, filesOf(project(members{"identifier": "Solid"}, nil, level("a", nil, huge))), ldtk.Options{}, "cells in its tile maps")
}

func FuzzLoad(f *testing.F) {
	f.Add(sample(f))
	art := members{"__tile": members{"tilesetUid": 3, "w": 9, "h": 9}, "fieldInstances": []members{field("mass", "Float", 1)}}
	place := members{"cropRect": []int{0, 0, 9, 9}, "scale": []int{1, 1}}
	small, _ := json.Marshal(project(members{"parallaxScaling": true}, members{"tileRenderMode": "NineSlice", "nineSliceBorders": []int{1, 2, 3, 4}},
		level("a", members{"bgRelPath": "a", "bgPos": "Repeat", "__bgPos": place}, entities(art), with(row(1, 2), members{"autoLayerTiles": []members{{"px": []int{1, 2}}}}))))
	f.Add(small)
	f.Fuzz(func(t *testing.T, content []byte) {
		m, err := ldtk.Read(withText(string(content)), "p.ldtk", ldtk.Options{})
		if fault := (*ldtk.Error)(nil); err != nil {
			if !errors.As(err, &fault) || fault.File == "" || fault.Err == nil {
				t.Fatalf("a poor refusal: %v", err)
			}
			return
		}
		world := donburi.NewWorld()
		level, err := m.Spawn(world)
		if err != nil {
			t.Fatalf("a project that was read cannot be spawned: %v", err)
		}
		finite := func(v physics.Vec2) bool { return math.Abs(v.X)+math.Abs(v.Y) <= math.MaxFloat64 }
		for _, entity := range level.Entities {
			if e := world.Entry(entity); !finite(*components.Position.Get(e)) || e.HasComponent(components.Shape) && components.Shape.Get(e).Err() != nil {
				t.Fatalf("an unsound entity: %v", e)
			}
		}
		for _, layer := range level.Layers {
			for sprite := range level.Sprites(layer, box(0, 0, 200, 100)) {
				if !finite(sprite.Transform.Apply(physics.V(1, 1))) || sprite.Tile.Source.Empty() {
					t.Fatalf("an unsound sprite: %+v", sprite)
				}
			}
		}
		if level.Unload(); world.Len() > 0 {
			t.Fatalf("%d entities are left", world.Len())
		}
	})
}
