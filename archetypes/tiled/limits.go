package tiled

// The limits that keep a damaged map from using up memory or time.

const (
	maxBytes      = 64 << 20 // of a map and the files that it names, together
	maxCoordinate = 1e7      // the size of any number
	maxLayers     = 1 << 12  // with groups
	maxObjects    = 1 << 17  // with the collision shapes of tiles
	maxCells      = 1 << 24  // in the data of all layers
	maxGridCells  = 1 << 25  // in all the tile maps that are made
	maxTiles      = 1 << 18  // different ones in each layer, added up
	maxPoints     = 1 << 22  // in all shapes; one of n points counts n + n²/256
	maxProperties = 1 << 21  // counting each inherited copy
	maxLookups    = 1 << 26  // of a property, each time that it bears on a shape
)

// budget is how much of something a map has used.
type budget struct {
	used, limit int64
	what        string
}

type budgets struct{ layers, objects, cells, gridCells, tiles, points, properties, lookups budget }

func newBudgets() budgets {
	return budgets{
		layers:     budget{limit: maxLayers, what: "layers"},
		objects:    budget{limit: maxObjects, what: "objects"},
		cells:      budget{limit: maxCells, what: "cells"},
		gridCells:  budget{limit: maxGridCells, what: "cells in its tile maps"},
		tiles:      budget{limit: maxTiles, what: "different tiles"},
		points:     budget{limit: maxPoints, what: "points in its shapes"},
		properties: budget{limit: maxProperties, what: "properties"},
		lookups:    budget{limit: maxLookups, what: "properties on its shapes"},
	}
}

// spend reports whether reading may go on.
func (r *reader) spend(b *budget, amount int64, at Error) bool {
	if b.used += amount; b.used > b.limit {
		r.refuse(at, "the map has more than the limit of %d %s", b.limit, b.what)
	}
	return r.err == nil
}

// spendPoints charges for a shape. Splitting a polygon takes the square of its points.
func (r *reader) spendPoints(count int, open bool, at Error) bool {
	n := int64(count)
	if !open {
		n += n * n / 256
	}
	return r.spend(&r.points, n, at)
}
