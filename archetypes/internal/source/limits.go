package source

// The limits that keep a damaged level from using up memory or time.

import (
	"fmt"
	"math"

	"github.com/tendon2d/tendon/physics"
)

// Limits on all that one call reads.
const (
	MaxBytes      = 64 << 20 // of all files together
	MaxDepth      = 100      // of nested elements, objects and arrays
	MaxCoordinate = 1e7      // the size of any number
)

// ErrTooDeep is the error for a file that passes [MaxDepth].
var ErrTooDeep = fmt.Errorf("the file is nested deeper than the limit of %d", MaxDepth)

// InRange reports whether every number is within ±[MaxCoordinate]. NaN is not.
func InRange(numbers ...float64) bool {
	for _, x := range numbers {
		if !(math.Abs(x) <= MaxCoordinate) {
			return false
		}
	}
	return true
}

// CheckOffset returns an error for an Options.Offset that is out of range.
func CheckOffset(offset physics.Vec2) error {
	if !InRange(offset.X, offset.Y) {
		return fmt.Errorf("the option Offset is %v; it must be within ±%.0f", offset, MaxCoordinate)
	}
	return nil
}

// Budget is how much of something a level has used.
type Budget struct {
	used, limit int64
	what        string
}

// Spend adds to the amount, and returns an error if that passes the limit.
func (b *Budget) Spend(amount int64) error {
	b.used += amount
	if b.used > b.limit {
		return fmt.Errorf("the map has more than the limit of %d %s", b.limit, b.what)
	}
	return nil
}

// Budgets has a budget for each thing that is limited.
type Budgets struct {
	Layers      Budget // of one map, with its groups and extra tile maps
	WorldLayers Budget // of all maps
	Maps        Budget
	Objects     Budget // with the collision shapes of tiles
	Cells       Budget // in the data of all layers
	GridCells   Budget // in all the tile maps that are made
	Tiles       Budget // different ones in each layer, added up
	Sprites     Budget // that are placed freely, and not one in each cell
	Points      Budget // in all shapes; one of n points counts n + n²/256
	Properties  Budget // counting each inherited copy
	Lookups     Budget // of a property, each time that it bears on a shape
}

// NewBudgets returns budgets of which nothing is used.
func NewBudgets() Budgets {
	return Budgets{
		Layers:      Budget{limit: 1 << 12, what: "layers"},
		WorldLayers: Budget{limit: 1 << 16, what: "layers in its world"},
		Maps:        Budget{limit: 1 << 14, what: "maps in its world"},
		Objects:     Budget{limit: 1 << 17, what: "objects"},
		Cells:       Budget{limit: 1 << 24, what: "cells"},
		GridCells:   Budget{limit: 1 << 25, what: "cells in its tile maps"},
		Tiles:       Budget{limit: 1 << 18, what: "different tiles"},
		Sprites:     Budget{limit: 1 << 20, what: "sprites"},
		Points:      Budget{limit: 1 << 22, what: "points in its shapes"},
		Properties:  Budget{limit: 1 << 21, what: "properties"},
		Lookups:     Budget{limit: 1 << 26, what: "properties on its shapes"},
	}
}
