package tiled

// What a game needs to draw a map.

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/yohamta/donburi"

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

	// Clip is set for a tile or object that systems.Carve or its like has cut, and for the pieces that
	// have come loose. Draw only the part of the image that lies within Clip, placed in the map at ClipPose.
	Clip     physics.Shape
	ClipPose physics.Pose
}

func (s *Sprite) bounds() physics.Bounds {
	return s.Transform.bounds(cmp.Or(s.Tile.size, toVector(s.Tile.Source.Size())))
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
// layers appear where their entities are now, an object is left out if its entity
// has been removed, and so is a tile whose cell in the tile map has been emptied.
// What has been cut has a Clip, and its loose pieces come after the layer's other sprites.
func (l *Level) Sprites(layer *Layer, view physics.Bounds) iter.Seq[Sprite] {
	return l.SpritesAt(layer, view, currentPose)
}

// SpritesAt is like [Level.Sprites], but it asks pose where to draw each entity. Use
// it to draw between two ticks.
func (l *Level) SpritesAt(layer *Layer, view physics.Bounds, pose func(*donburi.Entry) physics.Pose) iter.Seq[Sprite] {
	return func(yield func(Sprite) bool) { layer.sprites(view, running{l, pose}, yield) }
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
	addAll := func(sprites []Sprite) {
		for _, sprite := range sprites {
			add(sprite.Tile)
		}
	}
	for _, l := range m.Layers {
		add(l.image)
		for _, shown := range l.looks {
			add(shown.tile)
		}
		if l.placed != nil {
			addAll(l.placed.sprites)
		}
		for _, o := range l.Objects {
			add(o.Tile)
			addAll(o.sprites)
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
		shift = times(view.Center().Sub(l.parallaxOrigin), still.Sub(l.Parallax))
	}
	more := true
	follow := func(sprite Sprite) bool {
		more = yield(sprite)
		return more
	}
	switch {
	case l.image != nil:
		l.imageSprites(view, shift, follow)
	case len(l.runs) > 0 || l.placed != nil:
		l.tileSprites(view, shift, level, follow)
	default:
		l.objectSprites(view, shift, level, follow)
	}
	if more && level.Level != nil && level.world != nil {
		l.pieceSprites(view, shift, level, yield)
	}
}

func (l *Layer) tileSprites(view physics.Bounds, shift physics.Vec2, level running, yield func(Sprite) bool) {
	if len(l.runs) > 0 {
		l.cellSprites(view, shift.Add(level.travel(l)), level, yield)
	} else if l.placed != nil {
		l.placedSprites(view, shift, level, yield)
	}
}

func (l *Layer) objectSprites(view physics.Bounds, shift physics.Vec2, level running, yield func(Sprite) bool) {
	for _, o := range l.Objects {
		if len(o.sprites) == 0 || !o.Visible {
			continue
		}
		pose, shown := level.poseOf(o)
		if shown && !o.yieldSprites(pose, level.clipOf(o), view, shift, yield) {
			return
		}
	}
}

// yieldSprites yields those of an object's sprites that are in view, and reports whether to go on.
func (o *Object) yieldSprites(pose physics.Pose, clip physics.Shape, view physics.Bounds, shift physics.Vec2, yield func(Sprite) bool) bool {
	pose.Position = pose.Position.Add(shift)
	toMap := transformOf(pose)
	for _, sprite := range o.sprites {
		sprite.Tile, sprite.Object = cmp.Or(sprite.Tile, o.Tile), o
		sprite.Transform = sprite.Transform.then(toMap)
		sprite.Opacity *= o.Opacity
		if clip != (physics.Shape{}) {
			sprite.Clip, sprite.ClipPose = clip, pose
		}
		if o.Visible && sprite.Tile != nil && sprite.bounds().Overlaps(view) && !yield(sprite) {
			return false
		}
	}
	return true
}

func (l *Layer) placedSprites(view physics.Bounds, shift physics.Vec2, level running, yield func(Sprite) bool) {
	var room [4]liveGrid
	grids := level.grids(l, room[:0])
	l.placed.search(view.Offset(shift.Neg()), func(placed *Sprite) bool {
		sprite := *placed
		sprite.Transform = sprite.Transform.moved(shift)
		return yieldCell(grids, cell{column: sprite.Column, row: sprite.Row}, shift, &sprite, yield)
	})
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
