package ldtk_test

import (
	"fmt"
	"log"
	"os"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/archetypes/ldtk"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

func ExampleLoad() {
	world := donburi.NewWorld()
	assets := os.DirFS("testdata") // or an embed.FS

	level, err := ldtk.Load(world, assets, "world.ldtk", ldtk.Options{
		Archetypes: map[string]ldtk.Maker{
			"Player": func(player *ldtk.Object, _ archetypes.Archetype) archetypes.Archetype {
				return archetypes.Player(player.Shape)
			},
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, skipped := range level.Skipped {
		log.Print(skipped)
	}
	hero := level.Entity(level.Find("Player"))

	fmt.Println(*components.Position.Get(world.Entry(hero)), level.Bounds.Size())
	// Output: {24 25} {128 48}
}

func ExampleValue() {
	world, assets := donburi.NewWorld(), os.DirFS("testdata")

	level, err := ldtk.Load(world, assets, "world.ldtk", ldtk.Options{
		Values: map[string]ldtk.Value{
			"mud": {Tile: components.Tile{Form: components.TileLowerHalf}},
			"water": {
				Tile:       components.Tile{Sensor: true},
				Components: []archetypes.Option{archetypes.Set(components.Water, components.WaterData{Density: 5})},
			},
			"Terrain.ladder": {}, // does not collide
		},
	})
	if err != nil {
		log.Fatal(err)
	}

	lake := level.TileMaps(level.Parts[1].Layers[0])[0]
	fmt.Println(components.Water.Get(world.Entry(lake)).Density)
	// Output: 5
}

func ExampleProperties() {
	level, err := ldtk.Load(donburi.NewWorld(), os.DirFS("testdata"), "world.ldtk", ldtk.Options{})
	if err != nil {
		log.Fatal(err)
	}

	lever := level.Find("Lever")
	delay := lever.Properties.Float("delay", 0)
	door := lever.Properties.Object("opens")
	route := door.Properties.Points("route")

	fmt.Println(delay, door.Name, route)
	// Output: 1.5 Door [{120 8}]
}

func ExampleRead() {
	world, assets := donburi.NewWorld(), os.DirFS("testdata")
	project, err := ldtk.Read(assets, "world.ldtk", ldtk.Options{})
	if err != nil {
		log.Fatal(err)
	}

	loaded := map[*ldtk.Map]*ldtk.Level{}
	keepLoaded := func(near physics.Bounds) {
		for _, part := range project.Parts {
			switch wanted := part.Bounds.Overlaps(near); {
			case wanted && loaded[part] == nil:
				if loaded[part], err = part.Spawn(world); err != nil {
					log.Fatal(err)
				}
			case !wanted && loaded[part] != nil:
				loaded[part].Unload()
				delete(loaded, part)
			}
		}
	}

	for _, x := range []float64{20, 64, 110} {
		keepLoaded(physics.BoundsFromCenter(physics.V(x, 24), physics.V(32, 32)))
		fmt.Println(len(loaded), world.Len())
	}
	// Output:
	// 1 3
	// 2 5
	// 1 2
}
