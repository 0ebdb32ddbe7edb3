package carve

// Carving and filling a tile map, a cell at a time.

import (
	"cmp"
	"math"
	"slices"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/bridge"
)

// admitsTile reports whether a cell holds a tile that a filter admits.
func admitsTile(filter bridge.Filter, tile components.Tile) bool {
	return tile != components.Tile{} && (!tile.Sensor || filter.Sensors) && (!tile.OneWay || !filter.SkipOneWay)
}

// tileEdit is the changes that one action makes to a tile map.
type tileEdit struct {
	*target
	filter  bridge.Filter
	pixel   float64
	changed bool
	err     error // the first

	cutCells []components.Cell                 // those whose solid tiles have lost material
	before   map[components.Cell]physics.Shape // what those held
}

func (a *action) carveTiles(t *target, cut physics.Shape, filter bridge.Filter) {
	e := tileEdit{target: t, filter: filter, pixel: a.lengths.Pixel, err: cut.Err(), before: map[components.Cell]physics.Shape{}}
	if cut.Area() > 0 {
		t.cut.Area = e.subtract(cut)
		t.pieces = e.takeLoose()
	}
	a.planTiles(&e)
}

func (a *action) fillTiles(t *target, shape physics.Shape, filter bridge.Filter) {
	e := tileEdit{target: t, filter: filter, pixel: a.lengths.Pixel}
	size := t.grid.CellSize()
	square := physics.Box(size.X, size.Y)
	for cell := range t.grid.CellsIn(shape.Bounds(physics.Pose{})) {
		tile, old := t.grid.At(cell), t.grid.ShapeAt(cell)
		local := partsNear(shape, square, t.grid.Center(cell))
		if tile != (components.Tile{}) && !admitsTile(filter, tile) || !overlaps(square, local) {
			continue
		}
		pieces, err := physics.Intersect(square, local)
		if err == nil && old.Area() > 0 {
			pieces, err = physics.Union(append(pieces, old)...)
		}
		if err != nil || areaOf(pieces) > old.Area()*(1+1e-9) {
			t.cut.Area += e.set(cell, pieces, err)
		}
	}
	a.planTiles(&e)
}

func (a *action) planTiles(e *tileEdit) {
	if e.changed {
		a.planned = append(a.planned, e.target)
	}
	if e.err != nil {
		a.failures = append(a.failures, failure{e.entity, "tile map", e.err})
	}
}

// partsNear returns the parts of a shape in the map's frame that are near a tile, in the frame of that tile's centre. With none, it is invalid.
func partsNear(shape, tile physics.Shape, center physics.Vec2) physics.Shape {
	var parts []physics.Shape
	shape.PartsIn(tile.Bounds(physics.Pose{Position: center}), func(i int) bool {
		parts = append(parts, shape.Part(i).Offset(-center.X, -center.Y))
		return true
	})
	near, _ := physics.Compound(parts...)
	return near
}

// subtract takes a shape out of the tiles, and returns the area that they lost.
func (e *tileEdit) subtract(cut physics.Shape) (lost float64) {
	for cell := range e.grid.CellsIn(cut.Bounds(physics.Pose{})) {
		if !admitsTile(e.filter, e.grid.At(cell)) {
			continue
		}
		old, pose := e.grid.ShapeAt(cell), physics.Pose{Position: e.grid.Center(cell)}
		if old.Area() == 0 || !physics.Overlap(cut, physics.Pose{}, old, pose) {
			continue
		}
		var pieces []physics.Shape
		var err error
		if !covers(cut, old.Bounds(pose)) {
			local := partsNear(cut, old, pose.Position)
			if !overlaps(old, local) {
				continue
			}
			pieces, err = physics.Subtract(old, local)
		}
		if !e.grid.At(cell).Sensor {
			e.cutCells, e.before[cell] = append(e.cutCells, cell), old
		}
		lost += e.set(cell, pieces, err)
	}
	return lost
}

// covers reports whether one of a shape's polygons holds all of a box.
func covers(shape physics.Shape, box physics.Bounds) (covered bool) {
	center, half := box.Center(), box.Size().Scale(0.5)
	shape.PartsIn(box, func(index int) bool {
		part := shape.Part(index)
		covered = part.NumVertices() > 2
		for i := 0; covered && i < part.NumVertices(); i++ {
			normal := part.Normal(i)
			covered = normal.Dot(center.Sub(part.Vertex(i)))+half.Dot(physics.V(math.Abs(normal.X), math.Abs(normal.Y))) <= 0
		}
		return !covered
	})
	return covered
}

func partsOf(shape physics.Shape) []physics.Shape {
	parts := make([]physics.Shape, shape.NumParts())
	for i := range parts {
		parts[i] = shape.Part(i)
	}
	return parts
}

// set gives a cell's tile the shape of some pieces, unless there is an error, and returns the area that it lost.
func (e *tileEdit) set(cell components.Cell, pieces []physics.Shape, err error) (lost float64) {
	tile, before := e.grid.At(cell), e.grid.ShapeAt(cell).Area()
	if len(pieces) == 0 {
		tile = components.Tile{}
	} else if err == nil {
		tile.Shape, err = tileShape(pieces, e.pixel)
	}
	if err == nil {
		err = e.grid.Set(cell, tile)
	}
	e.changed = e.changed || err == nil
	e.err = cmp.Or(e.err, err)
	return before - e.grid.ShapeAt(cell).Area()
}

// tileShape joins pieces into one shape that a tile can hold. If they have too many parts it
// simplifies their outlines, by more each time, and as a last resort leaves out the smallest parts.
func tileShape(pieces []physics.Shape, pixel float64) (physics.Shape, error) {
	shape, err := physics.Compound(pieces...)
	for pixels := 0.5; pixels <= 4 && shape.NumParts() > components.MaxTileParts; pixels *= 2 {
		if simple := simplified(pieces, pixels*pixel); simple.Err() == nil {
			shape = simple
		}
	}
	if shape.NumParts() <= components.MaxTileParts {
		return shape, err
	}
	parts := partsOf(shape)
	slices.SortStableFunc(parts, func(p, q physics.Shape) int { return cmp.Compare(q.Area(), p.Area()) })
	return physics.Compound(parts[:components.MaxTileParts]...)
}

// simplified returns the pieces as one shape with simpler outlines. A piece whose outline touches itself stays as it is.
func simplified(pieces []physics.Shape, tolerance float64) physics.Shape {
	pieces = slices.Clone(pieces)
	for i, piece := range pieces {
		outer, inner := piece.Outlines()
		outlines := append(outer, inner...)
		for k := range outlines {
			outlines[k], _ = physics.Simplify(outlines[k], tolerance) // OutlineWithHoles refuses what this does
		}
		if len(outer) != 1 {
			continue
		}
		if simple, err := physics.OutlineWithHoles(outlines[0], outlines[1:]...); err == nil {
			pieces[i] = simple
		}
	}
	shape, _ := physics.Compound(pieces...)
	return shape
}
