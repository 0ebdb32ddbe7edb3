package components_test

// Runnable examples.

import (
	"fmt"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

func ExampleParseTileGrid() {
	const spikes = 1
	grid, err := components.ParseTileGrid(16, 16,
		map[rune]components.Tile{'^': {Form: components.TileLowerHalf, Sensor: true, Kind: spikes}},
		"  --    ",
		"    ^ /#",
		"########",
	)
	if err != nil {
		panic(err)
	}
	cell, _ := grid.CellAt(physics.Vec2{X: 70, Y: 20})
	fmt.Println(cell, grid.At(cell).Kind == spikes)
	// Output: {4 1} true
}
