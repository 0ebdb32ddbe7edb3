package physics_test

// Runnable examples of cutting and tracing.

import (
	"fmt"
	"image"
	"image/draw"

	"github.com/tendon2d/tendon/physics"
)

func ExampleSubtract() {
	plank := physics.Box(100, 10)
	pieces, err := physics.Subtract(plank, physics.Box(20, 30).Offset(10, 0))
	if err != nil {
		panic(err)
	}
	for _, piece := range pieces {
		fmt.Println(piece.Area(), piece.Centroid())
	}
	// Output:
	// 500 {-25 0}
	// 300 {35 0}
}

func ExampleSlice() {
	halves, err := physics.Slice(physics.Box(40, 40), physics.V(-30, -30), physics.V(30, 30))
	fmt.Printf("%d %.0f %v\n", len(halves), halves[0].Area(), err)
	// Output: 2 800 <nil>
}

func ExampleHull() {
	rock, err := physics.Hull(physics.V(0, 0), physics.V(10, 0), physics.V(2, 2), physics.V(0, 10))
	fmt.Println(rock.NumVertices(), rock.Area(), err)
	// Output: 3 50 <nil>
}

// A picture frame, whose sprite is drawn at twice its size and centred on its entity.
func ExampleTrace() {
	img := image.NewAlpha(image.Rect(0, 0, 32, 32))
	draw.Draw(img, img.Rect, image.Opaque, image.Point{}, draw.Src)
	draw.Draw(img, img.Rect.Inset(4), image.Transparent, image.Point{}, draw.Src)

	shapes, err := physics.Trace(img, 1)
	if err != nil {
		panic(err)
	}
	frame := shapes[0].Offset(-16, -16).Scale(2)
	outer, inner := frame.Outlines()

	fmt.Println(outer, inner)
	// Output: [[{-32 -32} {32 -32} {32 32} {-32 32}]] [[{-24 -24} {-24 24} {24 24} {24 -24}]]
}
