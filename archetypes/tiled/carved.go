package tiled

// Following a level's entities through cuts, so that what is left of them keeps its art.

import (
	"iter"
	"math"
	"slices"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

// origin is on each entity of a level. A piece that comes loose gets a copy, which leads back to the entity that was cut.
var origin = donburi.NewComponentType[originData]().SetName("LevelOrigin")

// originData describes an entity as it was spawned.
type originData struct {
	Entity donburi.Entity
	Shape  physics.Shape
}

func noteOrigin(entry *donburi.Entry) {
	data := originData{Entity: entry.Entity()}
	if entry.HasComponent(components.Shape) {
		data.Shape = components.Shape.GetValue(entry)
	}
	origin.SetValue(entry, data)
}

func newPieceQuery() *donburi.Query {
	return donburi.NewQuery(filter.Contains(origin, components.Destructible, components.Shape, components.Position))
}

// originOf returns the entity that was spawned, given that one or a piece of it.
func (l *Level) originOf(entity donburi.Entity) donburi.Entity {
	if l.objects[entity] != nil || l.world == nil {
		return entity
	}
	if spawned := component(l.world, entity, origin); spawned != nil {
		return spawned.Entity
	}
	return entity
}

// pieces yields the entities that have come loose from those of any level in l's world.
func (l *Level) pieces() iter.Seq[*donburi.Entry] {
	return func(yield func(*donburi.Entry) bool) {
		for entry := range l.pieceQuery.Iter(l.world) {
			if origin.Get(entry).Entity != entry.Entity() && !yield(entry) {
				return
			}
		}
	}
}

// withPieces returns the level's entities, and then the pieces that have come loose from them.
func (l *Level) withPieces() []donburi.Entity {
	if len(l.Entities) == 0 {
		return nil
	}
	own := map[donburi.Entity]bool{}
	for _, entity := range l.Entities {
		own[entity] = true
	}
	all := slices.Clone(l.Entities)
	for entry := range l.pieces() {
		if own[origin.Get(entry).Entity] {
			all = append(all, entry.Entity())
		}
	}
	return all
}

// clipOf returns the shape of an object that has been cut, and otherwise the zero Shape.
func (r running) clipOf(o *Object) physics.Shape {
	if r.Level == nil {
		return physics.Shape{}
	}
	entity := r.entities[o]
	shape, spawned := component(r.world, entity, components.Shape), component(r.world, entity, origin)
	if shape == nil || spawned == nil || *shape == spawned.Shape || !r.world.Entry(entity).HasComponent(components.Destructible) {
		return physics.Shape{}
	}
	return *shape
}

// isCarved reports whether a cell of a destructible tile map has lost or gained some of its area.
func (g *liveGrid) isCarved(c cell) bool {
	if !g.destructible {
		return false
	}
	at, held := g.cellOf(c.column, c.row, c.slot)
	now := g.now.At(at).Shape
	// Areas are compared because an oblique map shifts its tiles' shapes. A solid tile has no Shape until it is cut.
	return held && now != physics.Shape{} && math.Abs(now.Area()-g.shapeOf(at, c.slot).Area()) > 1e-9*now.Area()
}

// yieldCell yields what is left of a cell's sprite: all of it, nothing, or its part in each grid.
func yieldCell(grids []liveGrid, c cell, shift physics.Vec2, sprite *Sprite, yield func(Sprite) bool) bool {
	carved := false
	for i := range grids {
		carved = carved || grids[i].isCarved(c)
	}
	if !carved {
		return emptied(grids, c) || yield(*sprite)
	}
	for _, g := range grids {
		at, held := g.cellOf(c.column, c.row, c.slot)
		sprite.Clip, sprite.ClipPose = g.now.ShapeAt(at), physics.Pose{Position: g.position.Add(g.now.Center(at)).Add(shift)}
		if held && !isEmpty(g.now, at) && !yield(*sprite) {
			return false
		}
	}
	return true
}

// pieceSprites yields the art of the pieces that have come loose from a layer's objects and tile maps.
func (l *Layer) pieceSprites(view physics.Bounds, shift physics.Vec2, level running, yield func(Sprite) bool) {
	for entry := range level.pieces() {
		source, shape := origin.Get(entry).Entity, components.Shape.GetValue(entry)
		if o := level.objects[source]; o != nil && o.Layer == l && !o.yieldSprites(level.pose(entry), shape, view, shift, yield) {
			return
		}
		for i, entity := range level.tileMaps[l] {
			if entity == source && !l.loosePieceSprites(l.tileMaps[i].position, shape, level.pose(entry), view, shift, yield) {
				return
			}
		}
	}
}

// loosePieceSprites yields the tiles under a piece of a tile map that was spawned at corner, moved to where the piece is now.
func (l *Layer) loosePieceSprites(corner physics.Vec2, shape physics.Shape, pose physics.Pose, view physics.Bounds, shift physics.Vec2, yield func(Sprite) bool) bool {
	pose.Position = pose.Position.Add(shift)
	if !shape.Bounds(pose).Overlaps(view) {
		return true
	}
	toMap, more := translation(corner.Neg()).then(transformOf(pose)), true
	l.tileSprites(shape.Bounds(physics.Pose{Position: corner}), physics.Vec2{}, running{}, func(sprite Sprite) bool {
		sprite.Transform, sprite.Clip, sprite.ClipPose = sprite.Transform.then(toMap), shape, pose
		more = yield(sprite)
		return more
	})
	return more
}
