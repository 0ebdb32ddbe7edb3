package tiled

// What a game needs to draw a map.

import (
	"iter"
	"math"
	"sort"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

// Sprite is one image to draw: a cell of a tile layer, a tile object or an image layer.
type Sprite struct {
	Tile *Tile // has the Image and its Source rectangle
	// Transform maps a pixel, measured from the top left corner of Source, to its
	// position in the map. It includes Flip and all scaling, rotation, offsets and
	// parallax.
	Transform Transform
	Flip      Flip

	Column, Row int     // set for a cell, numbered as in Tiled
	Object      *Object // set for a tile object
}

// maxRepeats bounds how often an image layer repeats along each axis of a view.
const maxRepeats = 256

// Sprites yields the layer's sprites that are inside view, from back to front, as
// Tiled would draw them. The view is in the map's coordinates, and parallax is
// relative to its centre. Hidden objects are left out. A hidden layer still yields
// its sprites, so check Visible yourself.
func (l *Layer) Sprites(view physics.Bounds) iter.Seq[Sprite] {
	return func(yield func(Sprite) bool) { l.sprites(view, nil, yield) }
}

// Sprites is like [Layer.Sprites], but for a running game. Objects and moving
// layers appear where their entities are now, and an object is left out if its
// entity has been removed.
func (l *Level) Sprites(layer *Layer, view physics.Bounds) iter.Seq[Sprite] {
	return func(yield func(Sprite) bool) { layer.sprites(view, l, yield) }
}

// pose returns where an entity is now, if it is anywhere.
func (l *Level) pose(entity donburi.Entity) (position physics.Vec2, angle float64, ok bool) {
	if !l.world.Valid(entity) {
		return position, 0, false
	}
	entry := l.world.Entry(entity)
	if !entry.HasComponent(components.Position) || components.Position.Get(entry) == nil {
		return position, 0, false
	}
	if entry.HasComponent(components.Rotation) && components.Rotation.Get(entry) != nil {
		angle = *components.Rotation.Get(entry)
	}
	return *components.Position.Get(entry), angle, true
}

func (l *Layer) sprites(view physics.Bounds, level *Level, yield func(Sprite) bool) {
	var shift physics.Vec2
	if still := (physics.Vec2{X: 1, Y: 1}); l.Parallax != still {
		shift = times(view.Center().Sub(l.owner.parallaxOrigin), still.Sub(l.Parallax))
	}
	switch {
	case l.image != nil:
		l.imageSprites(view, shift, yield)
	case len(l.cells) > 0:
		l.cellSprites(view, shift, level, yield)
	default:
		l.objectSprites(view, shift, level, yield)
	}
}

func (l *Layer) objectSprites(view physics.Bounds, shift physics.Vec2, level *Level, yield func(Sprite) bool) {
	for _, o := range l.Objects {
		position, angle, shown := o.Position, o.Rotation, o.Tile != nil && o.Visible
		if shown && level != nil {
			position, angle, shown = level.pose(level.entities[o])
		}
		if !shown {
			continue
		}
		heading := physics.Vec2{X: 1}.Rotate(angle)
		transform := o.look.transform.then(axes(heading, heading.Perp(), position.Add(shift)))
		if transform.bounds(o.Tile.size).Overlaps(view) && !yield(Sprite{Tile: o.Tile, Transform: transform, Flip: o.look.flip, Object: o}) {
			return
		}
	}
}

func (l *Layer) cellSprites(view physics.Bounds, shift physics.Vec2, level *Level, yield func(Sprite) bool) {
	if level != nil && l.settings.motion() == kinematic && len(level.tileMaps[l]) > 0 {
		if position, _, ok := level.pose(level.tileMaps[l][0]); ok {
			shift = shift.Add(position.Sub(l.origin()))
		}
	}
	// A cell can show only if its corner lies in this box.
	box := physics.Bounds{Min: view.Min.Sub(l.reach.Max), Max: view.Max.Sub(l.reach.Min)}.Offset(shift.Neg())
	cornerOf := func(c cell) physics.Vec2 { return l.corner(int(c.column), int(c.row)) }
	rows := between(l.cells, func(c cell) float64 { return cornerOf(c).Y }, box.Min.Y, box.Max.Y)
	for len(rows) > 0 {
		var row []cell
		row, rows = splitRow(rows, l.owner.rises)
		row = between(row, func(c cell) float64 { return cornerOf(c).X }, box.Min.X, box.Max.X)
		for i, c := range row {
			if l.owner.leftward {
				c = row[len(row)-1-i]
			}
			shown := l.looks[c.id]
			transform := shown.transform.moved(cornerOf(c).Add(shift))
			if transform.bounds(shown.tile.size).Overlaps(view) &&
				!yield(Sprite{Tile: shown.tile, Transform: transform, Flip: shown.flip, Column: int(c.column), Row: int(c.row)}) {
				return
			}
		}
	}
}

// between returns the cells whose key, which never falls along the list, is from low to high.
func between(cells []cell, key func(cell) float64, low, high float64) []cell {
	cells = cells[sort.Search(len(cells), func(i int) bool { return key(cells[i]) >= low }):]
	return cells[:sort.Search(len(cells), func(i int) bool { return key(cells[i]) > high })]
}

// splitRow takes the first or the last row off cells.
func splitRow(cells []cell, last bool) (row, rest []cell) {
	if last {
		cut := sort.Search(len(cells), func(i int) bool { return cells[i].row == cells[len(cells)-1].row })
		return cells[cut:], cells[:cut]
	}
	cut := sort.Search(len(cells), func(i int) bool { return cells[i].row > cells[0].row })
	return cells[:cut], cells[cut:]
}

func (l *Layer) imageSprites(view physics.Bounds, shift physics.Vec2, yield func(Sprite) bool) {
	size, corner := l.image.size, l.Offset.Add(shift)
	left, columns := repeats(l.repeatX, corner.X, size.X, view.Min.X, view.Max.X)
	top, rows := repeats(l.repeatY, corner.Y, size.Y, view.Min.Y, view.Max.Y)
	for i := range columns * rows {
		at := physics.Vec2{X: left, Y: top}.Add(times(size, physics.Vec2{X: float64(i % columns), Y: float64(i / columns)}))
		if !yield(Sprite{Tile: l.image, Transform: translation(at)}) {
			return
		}
	}
}

// repeats returns where the first copy of an image starts along an axis, and
// how many reach into the view. An image of unknown size is drawn once.
func repeats(repeat bool, start, size, low, high float64) (first float64, count int) {
	switch {
	case size == 0, !repeat && start <= high && start+size >= low:
		return start, 1
	case !repeat:
		return start, 0
	}
	first = start + float64(math.Floor((low-start)/size)*size)
	if needed := math.Ceil((high - first) / size); needed > 0 {
		count = int(min(needed, maxRepeats))
	}
	return first, count
}
