package ldtk_test

// Building small projects, and looking at what they spawn.

import (
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes/ldtk"
	"github.com/tendon2d/tendon/archetypes/tiled"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

// members is a JSON object.
type members = map[string]any

func with(base, more members) members {
	maps.Copy(base, more)
	return base
}

func encode(value members) []byte {
	text, err := json.MarshalIndent(value, "", " ")
	if err != nil {
		panic(err)
	}
	return text
}

// project has the layer definition 1, the entity definition 2 and the tileset 3.
func project(layerDef, entityDef members, levels ...members) members {
	return members{"jsonVersion": "1.5.3", "worldLayout": "Free", "levels": levels, "defs": members{
		"layers":   []members{with(members{"uid": 1, "identifier": "Layer"}, layerDef)},
		"entities": []members{with(members{"uid": 2}, entityDef)},
		"tilesets": []members{{"uid": 3, "identifier": "Set", "relPath": `art\set.png`, "tileGridSize": 16, "enumTags": []members{{"enumValueId": "Moss", "tileIds": []int{1}}}}},
	}}
}

// level is 64×32.
func level(name string, more members, layers ...members) members {
	return with(members{"identifier": name, "iid": "iid-" + name, "pxWid": 64, "pxHei": 32, "layerInstances": append([]members{}, layers...)}, more)
}

func layer(kind string, more members) members {
	return with(members{"__identifier": "Layer", "__type": kind, "layerDefUid": 1, "__gridSize": 16, "__cWid": 4, "__cHei": 2, "__tilesetDefUid": 3}, more)
}

// row returns an IntGrid layer of one row.
func row(values ...int) members {
	return layer("IntGrid", members{"intGridCsv": values, "__cWid": len(values), "__cHei": 1})
}

// entities returns a layer of entities that are 16×16, with their pivot at the top left.
func entities(list ...members) members {
	for i, entity := range list {
		list[i] = with(members{"__identifier": "Thing", "defUid": 2, "width": 16, "height": 16}, entity)
	}
	return layer("Entities", members{"entityInstances": list})
}

func field(name, kind string, value any) members {
	return members{"__identifier": name, "__type": kind, "__value": value}
}

func filesOf(project members) fstest.MapFS { return fstest.MapFS{"p.ldtk": {Data: encode(project)}} }

type loaded struct {
	*ldtk.Level
	world donburi.World
}

func loadFrom(t *testing.T, files fs.FS, options ldtk.Options) loaded {
	t.Helper()
	world := donburi.NewWorld()
	level, err := ldtk.Load(world, files, "p.ldtk", options)
	if err != nil {
		t.Fatal(err)
	}
	return loaded{level, world}
}

func load(t *testing.T, project members) loaded {
	t.Helper()
	return loadFrom(t, filesOf(project), ldtk.Options{})
}

func (l loaded) reports(words string) bool {
	return slices.ContainsFunc(l.Skipped, func(e *ldtk.Error) bool { return strings.Contains(e.Error(), words) })
}

func (l loaded) sprites(layer int) []tiled.Sprite {
	return slices.Collect(l.Sprites(l.Layers[layer], box(-1e6, -1e6, 1e6, 1e6)))
}

func box(left, top, right, bottom float64) physics.Bounds {
	return physics.Bounds{Min: physics.V(left, top), Max: physics.V(right, bottom)}
}

func drawnOn(s tiled.Sprite) physics.Bounds {
	size := s.Tile.Source.Size()
	return physics.BoundsFromCorners(s.Transform.Apply(physics.Vec2{}), s.Transform.Apply(physics.V(float64(size.X), float64(size.Y))))
}

// role says what the first entity, or the first cell of the first tile map, is.
func (l loaded) role() string {
	if len(l.Entities) == 0 {
		return "nothing"
	}
	e := l.world.Entry(l.Entities[0])
	tile := components.Tile{Sensor: e.HasComponent(components.Sensor), OneWay: e.HasComponent(components.OneWay)}
	switch {
	case e.HasComponent(components.TileMap):
		tile = components.TileMap.Get(e).At(components.Cell{})
	case !e.HasComponent(components.Shape):
		return "nothing"
	}
	switch {
	case tile.Sensor && e.HasComponent(components.Ladder):
		return "ladder"
	case tile.Sensor && e.HasComponent(components.Water):
		return "water"
	case tile.Sensor:
		return "sensor"
	case tile.OneWay:
		return "one-way"
	case tile.HasMaterial:
		return "ice"
	case e.HasComponent(components.Mass):
		return "dynamic"
	}
	return "solid"
}

func sample(t testing.TB) []byte {
	text, err := os.ReadFile("testdata/world.ldtk")
	if err != nil {
		t.Fatal(err)
	}
	return text
}
