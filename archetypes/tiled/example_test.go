package tiled_test

import (
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"log"
	"math"
	"os"
	"time"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/archetypes/tiled"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

func ExampleLoad() {
	world := donburi.NewWorld()
	assets := os.DirFS("testdata") // or an embed.FS

	level, err := tiled.Load(world, assets, "maps/cave.tmx", tiled.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, skipped := range level.Skipped {
		log.Print(skipped)
	}
	start := level.Find("player").Position
	archetypes.Player(physics.Box(10, 14)).Spawn(world, start.X, start.Y)

	fmt.Println(start, level.Bounds.Size(), world.Len())
	level.Unload()
	fmt.Println(world.Len())
	// Output:
	// {24 64} {192 96} 12
	// 1
}

func ExampleOptions() {
	world, assets := donburi.NewWorld(), os.DirFS("testdata")
	worth := donburi.NewComponentType[int]()

	level, err := tiled.Load(world, assets, "maps/cave.tmx", tiled.Options{
		Archetypes: map[string]tiled.Maker{
			"player": func(*tiled.Object, archetypes.Archetype) archetypes.Archetype {
				return archetypes.Player(physics.Box(10, 14))
			},
			"coin": func(coin *tiled.Object, standard archetypes.Archetype) archetypes.Archetype {
				return standard.With(archetypes.Set(worth, coin.Properties.Int("worth", 1)))
			},
		},
		Solid: map[string]bool{"Upstairs": false},
	})
	if err != nil {
		log.Fatal(err)
	}

	coin := world.Entry(level.Entity(level.Find("coin")))
	fmt.Println(*worth.Get(coin), coin.HasComponent(components.Sensor))
	// Output: 5 true
}

func ExampleError() {
	_, err := tiled.Read(os.DirFS("testdata/maps"), "cave.tmx", tiled.Options{})
	fmt.Println(err)
	// Output: tiled: cave.tmx:8: the tileset "../tiles/cave.tsx" lies outside the file system; pass one whose root holds both it and the map: invalid argument
}

// A small level needs no editor.
func Example_textRows() {
	world := donburi.NewWorld()

	ice := components.Tile{Form: components.TileSolid, HasMaterial: true}
	grid, err := components.ParseTileGrid(16, 16, map[rune]components.Tile{'i': ice},
		`#   ---    #`,
		`#      /#\ #`,
		`###iii######`,
	)
	if err != nil {
		log.Fatal(err)
	}
	archetypes.Tiles(grid).Spawn(world, 0, 0)

	err = grid.Set(components.Cell{Column: 8, Row: 1}, components.Tile{}) // break a block

	fmt.Println(grid.At(components.Cell{Column: 8, Row: 1}).Form == components.TileEmpty, err)
	// Output: true <nil>
}

// This draws a map with the standard library. In Ebitengine, copy each element
// of Transform with GeoM.SetElement, and draw the SubImage of Source.
func ExampleLevel_Sprites() {
	level, err := tiled.Load(donburi.NewWorld(), os.DirFS("testdata"), "maps/cave.tmx", tiled.Options{})
	if err != nil {
		log.Fatal(err)
	}
	screen, view, elapsed := image.NewRGBA(image.Rect(0, 0, 192, 96)), level.Bounds, time.Duration(0)

	for _, layer := range level.Layers {
		if !layer.Visible {
			continue
		}
		for sprite := range level.Sprites(layer, view) {
			sprite.Tile = sprite.Tile.Frame(elapsed)
			drawSprite(screen, sprite)
		}
	}

	for y := 2; y < 96; y += 8 {
		for x := 2; x < 192; x += 4 {
			fmt.Print(map[bool]string{false: ".", true: "#"}[screen.RGBAAt(x, y).A > 0])
		}
		fmt.Println()
	}
	// Output:
	// ####........................................####
	// ####...............................####.....####
	// ####................####...........####.....####
	// ####.....##.........####....................####
	// ####...#..##....############................####
	// ####.......##...............................####
	// ####.................................##.....####
	// ####................................###.....####
	// ####...............######...#...###.####....####
	// ####.....#.......##########.###.#####.......####
	// ################################################
	// ################################################
}

// drawSprite asks, for each pixel near the sprite, which pixel of the tile lands on it.
func drawSprite(screen draw.Image, sprite tiled.Sprite) {
	picture, source := openImage("testdata/"+sprite.Tile.Image), sprite.Tile.Source // a game would keep its images
	if source.Empty() {
		source = picture.Bounds()
	}
	t := sprite.Transform
	corner, right, down := t.Apply(physics.Vec2{}), physics.Vec2{X: t[0][0], Y: t[1][0]}, physics.Vec2{X: t[0][1], Y: t[1][1]}
	reach := int(right.Length()*float64(source.Dx())+down.Length()*float64(source.Dy())) + 1
	for y := int(corner.Y) - reach; y <= int(corner.Y)+reach; y++ {
		for x := int(corner.X) - reach; x <= int(corner.X)+reach; x++ {
			at := physics.Vec2{X: float64(x) + 0.5, Y: float64(y) + 0.5}.Sub(corner).Scale(1 / right.Cross(down))
			if from := source.Min.Add(image.Pt(int(math.Floor(at.Cross(down))), int(math.Floor(right.Cross(at))))); from.In(source) {
				draw.Draw(screen, image.Rect(x, y, x+1, y+1), picture, from, draw.Over)
			}
		}
	}
}

func openImage(name string) image.Image {
	file, err := os.Open(name)
	if err != nil {
		log.Fatal(err)
	}
	defer file.Close()
	picture, err := png.Decode(file)
	if err != nil {
		log.Fatal(err)
	}
	return picture
}

func ExampleRead() {
	world, assets := donburi.NewWorld(), os.DirFS("testdata")

	caves, err := tiled.Read(assets, "maps/caves.world", tiled.Options{})
	if err != nil {
		log.Fatal(err)
	}
	second, err := caves.Parts[1].Spawn(world)
	if err != nil {
		log.Fatal(err)
	}
	defer second.Unload()

	fmt.Println(second.Name, second.Bounds, caves.Bounds)
	// Output: cave {{192 0} {384 96}} {{0 0} {384 96}}
}
