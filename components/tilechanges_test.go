package components_test

import (
	"slices"
	"testing"

	"github.com/tendon2d/tendon/components"
)

func TestAGridListsItsLatestChangesOrSaysThatItCannot(t *testing.T) {
	grid, err := components.ParseTileGrid(16, 16, nil, "#..", "...")
	if err != nil {
		t.Fatal(err)
	}
	solid, empty, target := components.Cell{}, components.Cell{Column: 1}, components.Cell{Column: 2, Row: 1}
	expect := func(since uint64, wantKnown bool, want ...components.Cell) {
		t.Helper()
		if got, known := grid.ChangedSince(since, nil); known != wantKnown || !slices.Equal(got, want) {
			t.Errorf("since %d: got %v, %t; want %v, %t", since, got, known, want, wantKnown)
		}
	}
	start := grid.Revision()
	grid.Copy(solid, target)
	grid.Copy(solid, target)
	grid.Copy(solid, components.Cell{Column: 3})
	grid.Copy(components.Cell{Row: -1}, solid)
	if grid.At(target) != grid.At(solid) || grid.At(solid).Form != components.TileSolid {
		t.Errorf("the copy is %+v", grid.At(target))
	}
	expect(start, true, target)
	expect(grid.Revision()+1, false)

	for range components.MaxTileChanges / 2 {
		grid.Copy(empty, target)
		grid.Copy(solid, target)
	}
	expect(start, false)
	expect(start+1, true, slices.Repeat([]components.Cell{target}, components.MaxTileChanges)...)

	start = grid.Revision()
	data, _ := grid.MarshalBinary()
	if err := grid.UnmarshalBinary(data); err != nil {
		t.Fatal(err)
	}
	expect(start, false)
	expect(grid.Revision(), true)
}
