package components_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

func variedGrid(t testing.TB) (*components.TileGrid, []byte) {
	grid, err := components.ParseTileGrid(16, 8, map[rune]components.Tile{
		'o': {Shape: physics.Circle(12), Sensor: true, Kind: -3},
		'i': {Form: components.TileSolid, HasMaterial: true, Material: physics.Material{Restitution: 0.5}, OneWay: true, Side: physics.Vec2{X: 1}},
	}, "o  /#", string(bytes.Repeat([]byte("#"), 300))+"i-o")
	if err != nil {
		t.Fatal(err)
	}
	data, err := grid.MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	return grid, data
}

func TestAGridComesBackFromItsBytes(t *testing.T) {
	want, data := variedGrid(t)
	var got components.TileGrid
	if err := got.UnmarshalBinary(data); err != nil {
		t.Fatal(err)
	}
	if columns, rows := got.Size(); columns != 303 || rows != 2 || got.CellSize() != want.CellSize() || got.Overhang() != 8 || got.Revision() != 1 {
		t.Fatalf("it is %d×%d of %v, with the overhang %g and revision %d", columns, rows, got.CellSize(), got.Overhang(), got.Revision())
	}
	for i := range 2 * 303 {
		if cell := (components.Cell{Column: i / 2, Row: i % 2}); got.At(cell) != want.At(cell) || got.ShapeAt(cell) != want.ShapeAt(cell) {
			t.Errorf("%v holds %+v, want %+v", cell, got.At(cell), want.At(cell))
		}
	}
}

func TestAGridsBytesDoNotDependOnWhatItHeldBefore(t *testing.T) {
	grid, want := variedGrid(t)
	cell := components.Cell{Column: 1}
	for kind := range int32(2000) {
		_ = grid.Set(cell, components.Tile{Form: components.TileSolid, Kind: kind})
	}
	_ = grid.Set(cell, components.Tile{})
	if got, _ := grid.MarshalBinary(); !bytes.Equal(got, want) {
		t.Error("they differ")
	}
}

func TestBadBytesLeaveAGridAsItWas(t *testing.T) {
	grid, data := variedGrid(t)
	bad := [][]byte{append(slices.Clone(data), 0), slices.Concat([]byte{0, 16, 0, 0, 0, 16, 0, 0}, data[8:]), slices.Concat(data[:24], make([]byte, 8), data[32:])}
	for length := range data {
		bad = append(bad, data[:length])
	}
	for _, b := range bad {
		if grid.UnmarshalBinary(b) == nil {
			t.Errorf("% x was accepted", b)
		}
	}
	if now, _ := grid.MarshalBinary(); !bytes.Equal(now, data) {
		t.Error("the grid has changed")
	}
	var none *components.TileGrid
	if _, err := none.MarshalBinary(); err == nil || none.UnmarshalBinary(data) == nil {
		t.Error("a nil grid has a byte form")
	}
}
