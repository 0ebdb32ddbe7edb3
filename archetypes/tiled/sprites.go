package tiled

// What a game needs to draw a map.

import (
	"iter"
	"math"
	"slices"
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
	Opacity   float64 // 0 to 1; multiply it by that of the layer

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
	return func(yield func(Sprite) bool) { l.sprites(view, running{}, yield) }
}

// Sprites is like [Layer.Sprites], but for a running game. Objects and moving
// layers appear where their entities are now, and an object is left out if its
// entity has been removed.
func (l *Level) Sprites(layer *Layer, view physics.Bounds) iter.Seq[Sprite] {
	return l.SpritesAt(layer, view, poseOf)
}

// SpritesAt is like [Level.Sprites], but it asks pose where to draw each entity. Use
// it to draw between two ticks.
func (l *Level) SpritesAt(layer *Layer, view physics.Bounds, pose func(*donburi.Entry) physics.Pose) iter.Seq[Sprite] {
	return func(yield func(Sprite) bool) { layer.sprites(view, running{l, pose}, yield) }
}

// running is a level that is being drawn. It is zero for a map that has not been spawned.
type running struct {
	*Level
	pose func(*donburi.Entry) physics.Pose
}

// find returns where an entity is to be drawn, if it is anywhere.
func (r running) find(entity donburi.Entity) (physics.Pose, bool) {
	if !r.world.Valid(entity) {
		return physics.Pose{}, false
	}
	entry := r.world.Entry(entity)
	if !entry.HasComponent(components.Position) || components.Position.Get(entry) == nil {
		return physics.Pose{}, false
	}
	return r.pose(entry), true
}

func poseOf(entry *donburi.Entry) physics.Pose {
	pose := physics.Pose{Position: *components.Position.Get(entry)}
	if entry.HasComponent(components.Rotation) && components.Rotation.Get(entry) != nil {
		return pose.Turned(*components.Rotation.Get(entry))
	}
	return pose
}

// Tiles yields each tile that the map may draw, once, with the frames of animations.
// Use it to load the images before the first frame.
func (m *Map) Tiles() iter.Seq[*Tile] {
	var all []*Tile
	seen := map[*Tile]bool{nil: true}
	add := func(tile *Tile) {
		if !seen[tile] {
			seen[tile] = true
			all = append(all, tile)
		}
	}
	for _, l := range m.Layers {
		add(l.image)
		for _, id := range l.ids {
			add(l.looks[id].tile)
		}
		for _, o := range l.Objects {
			add(o.Tile)
		}
	}
	for _, tile := range all {
		for _, frame := range tile.frames {
			add(frame.tile)
		}
	}
	return slices.Values(all)
}

func (l *Layer) sprites(view physics.Bounds, level running, yield func(Sprite) bool) {
	var shift physics.Vec2
	if still := (physics.Vec2{X: 1, Y: 1}); l.Parallax != still {
		shift = times(view.Center().Sub(l.owner.parallaxOrigin), still.Sub(l.Parallax))
	}
	switch {
	case l.image != nil:
		l.imageSprites(view, shift, yield)
	case len(l.runs) > 0:
		l.cellSprites(view, shift, level, yield)
	default:
		l.objectSprites(view, shift, level, yield)
	}
}

func (l *Layer) objectSprites(view physics.Bounds, shift physics.Vec2, level running, yield func(Sprite) bool) {
	for _, o := range l.Objects {
		pose, shown := physics.Pose{Position: o.Position}.Turned(o.Rotation), o.Tile != nil && o.Visible
		if shown && level.Level != nil {
			pose, shown = level.find(level.entities[o])
		}
		if !shown {
			continue
		}
		heading := physics.Pose{Rotation: pose.Rotation}.ToWorld(physics.Vec2{X: 1})
		transform := o.look.transform.then(axes(heading, heading.Perp(), pose.Position.Add(shift)))
		if transform.bounds(o.Tile.size).Overlaps(view) && !yield(Sprite{Tile: o.Tile, Transform: transform, Flip: o.look.flip, Opacity: o.Opacity, Object: o}) {
			return
		}
	}
}

func (l *Layer) cellSprites(view physics.Bounds, shift physics.Vec2, level running, yield func(Sprite) bool) {
	if level.Level != nil && l.settings.motion() == kinematic && len(level.tileMaps[l]) > 0 {
		if pose, ok := level.find(level.tileMaps[l][0]); ok {
			shift = shift.Add(pose.Position.Sub(l.origin()))
		}
	}
	// A cell can show only if its corner lies in this box.
	box := physics.Bounds{Min: view.Min.Sub(l.reach.Max), Max: view.Max.Sub(l.reach.Min)}.Offset(shift.Neg())
	x := func(column int) float64 { return l.corner(column, 0).X }
	first, end := between(len(l.runs), func(i int) float64 { return l.corner(0, l.runs[i].row).Y }, box.Min.Y, box.Max.Y)
	for rows := l.runs[first:end]; len(rows) > 0; {
		var row []run
		row, rows = splitRow(rows, l.owner.rises)
		row = row[sort.Search(len(row), func(i int) bool { return x(row[i].end()-1) >= box.Min.X }):]
		row = row[:sort.Search(len(row), func(i int) bool { return x(row[i].column) > box.Max.X })]
		for k := range row {
			r := row[l.inDrawingOrder(k, len(row))]
			from, to := between(len(r.slots), func(i int) float64 { return x(r.column + i) }, box.Min.X, box.Max.X)
			for n := range to - from {
				i := from + l.inDrawingOrder(n, to-from)
				if r.slots[i] == 0 {
					continue
				}
				shown := l.looks[l.ids[r.slots[i]]]
				transform := shown.transform.moved(l.corner(r.column+i, r.row).Add(shift))
				if transform.bounds(shown.tile.size).Overlaps(view) &&
					!yield(Sprite{Tile: shown.tile, Transform: transform, Flip: shown.flip, Opacity: 1, Column: r.column + i, Row: r.row}) {
					return
				}
			}
		}
	}
}

// inDrawingOrder returns which of count things in a row, from the left, is the i-th to be drawn.
func (l *Layer) inDrawingOrder(i, count int) int {
	if l.owner.leftward {
		return count - 1 - i
	}
	return i
}

// between returns the indices below count whose key, which never falls, is from low to high.
func between(count int, key func(int) float64, low, high float64) (first, end int) {
	first = sort.Search(count, func(i int) bool { return key(i) >= low })
	return first, max(first, sort.Search(count, func(i int) bool { return key(i) > high }))
}

// splitRow takes the first or the last row off runs.
func splitRow(runs []run, last bool) (row, rest []run) {
	if last {
		cut := sort.Search(len(runs), func(i int) bool { return runs[i].row == runs[len(runs)-1].row })
		return runs[cut:], runs[:cut]
	}
	cut := sort.Search(len(runs), func(i int) bool { return runs[i].row > runs[0].row })
	return runs[:cut], runs[cut:]
}

func (l *Layer) imageSprites(view physics.Bounds, shift physics.Vec2, yield func(Sprite) bool) {
	size, corner := l.image.size, l.Offset.Add(shift)
	left, columns := repeats(l.repeatX, corner.X, size.X, view.Min.X, view.Max.X)
	top, rows := repeats(l.repeatY, corner.Y, size.Y, view.Min.Y, view.Max.Y)
	for i := range columns * rows {
		at := physics.Vec2{X: left, Y: top}.Add(times(size, physics.Vec2{X: float64(i % columns), Y: float64(i / columns)}))
		if !yield(Sprite{Tile: l.image, Transform: translation(at), Opacity: 1}) {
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
