package tiled_test

// No input makes the reader panic, or spawn something unsound.

import (
	"bytes"
	"errors"
	"maps"
	"math"
	"testing"
	"testing/fstest"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes/tiled"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

func FuzzLoad(f *testing.F) {
	others := testFiles(f, func(name, text string) (string, string) { return name, text })
	others["p"] = &fstest.MapFile{Data: []byte(`{"propertyTypes":[{"name":"coin","type":"class","members":[{"name":"mass","type":"int","value":1}]}]}`)}
	// The input takes the place of a map, a tileset, a template or the project.
	roles := []string{"maps/cave.tmx", "tiles/cave.tsx", "templates/crate.tx", "p"}
	for role, name := range roles {
		f.Add(uint8(role), others[name].Data)
	}
	f.Add(uint8(1), others["forms/cave.json"].Data)
	for _, name := range []string{"embedded.tmx", "embedded.tmj", "infinite-zstd.tmx", "infinite-csv.tmj", "gzip.tmj"} {
		f.Add(uint8(0), others["forms/"+name].Data)
	}
	f.Add(uint8(0), []byte(`{"maps":[{"fileName":"../forms/csv.tmx","x":8}],"patterns":[{"regexp":"(1)(2)"}]}`))
	for _, orientation := range []string{`isometric"`, `hexagonal" hexsidelength="4" staggeraxis="x"`, `oblique" skewx="3" skewy="2"`} {
		f.Add(uint8(0), bytes.Replace(others[roles[0]].Data, []byte(`orthogonal"`), []byte(orientation), 1))
	}
	f.Fuzz(func(t *testing.T, role uint8, content []byte) {
		all, world := maps.Clone(others), donburi.NewWorld()
		all[roles[int(role)%len(roles)]] = &fstest.MapFile{Data: content}
		m, err := tiled.Read(all, roles[0], tiled.Options{Project: "p"})
		if fault := (*tiled.Error)(nil); err != nil {
			if !errors.As(err, &fault) || fault.File == "" || fault.Err == nil {
				t.Fatalf("a poor refusal: %v", err)
			}
			return
		}
		level, err := m.Spawn(world)
		if err != nil {
			t.Fatalf("a map that was read cannot be spawned: %v", err)
		}
		finite := func(v physics.Vec2) bool { return math.Abs(v.X)+math.Abs(v.Y) <= math.MaxFloat64 }
		for _, entity := range level.Entities {
			e := world.Entry(entity)
			if !finite(valueOf(e, components.Position)) || e.HasComponent(components.Shape) && components.Shape.Get(e).Err() != nil {
				t.Fatalf("an unsound entity: %v", e)
			}
		}
		for _, layer := range level.Layers {
			for sprite := range level.Sprites(layer, box(0, 0, 200, 100)) {
				if !finite(sprite.Transform.Apply(point(1, 1))) || sprite.Tile.Frame(12345) == nil {
					t.Fatalf("an unsound sprite: %+v", sprite)
				}
			}
		}
		if level.Unload(); world.Len() > 0 {
			t.Fatalf("%d entities are left", world.Len())
		}
	})
}
