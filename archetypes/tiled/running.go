package tiled

// What has become of a level's entities, for drawing it.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes/internal/setting"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

// running is a level that is being drawn. It is zero for a map that has not been spawned.
type running struct {
	*Level
	pose func(*donburi.Entry) physics.Pose
}

// component returns the value of a component, or nil if the entity is gone or lacks it.
func component[T any](world donburi.World, entity donburi.Entity, kind *donburi.ComponentType[T]) *T {
	if !world.Valid(entity) || !world.Entry(entity).HasComponent(kind) {
		return nil
	}
	return kind.Get(world.Entry(entity))
}

func currentPose(entry *donburi.Entry) physics.Pose {
	pose := physics.Pose{Position: *components.Position.Get(entry)}
	if angle := component(entry.World, entry.Entity(), components.Rotation); angle != nil {
		return pose.Turned(*angle)
	}
	return pose
}

// find returns where an entity is to be drawn, if it is anywhere.
func (r running) find(entity donburi.Entity) (physics.Pose, bool) {
	if component(r.world, entity, components.Position) == nil {
		return physics.Pose{}, false
	}
	return r.pose(r.world.Entry(entity)), true
}

func (r running) poseOf(o *Object) (physics.Pose, bool) {
	if r.Level == nil {
		return physics.Pose{Position: o.Position}.Turned(o.Rotation), true
	}
	return r.find(r.entities[o])
}

// travel returns how far a moving tile layer has gone.
func (r running) travel(l *Layer) physics.Vec2 {
	if r.Level != nil && l.settings.Motion() == setting.Kinematic && len(r.tileMaps[l]) > 0 {
		if pose, ok := r.find(r.tileMaps[l][0]); ok {
			return pose.Position.Sub(l.tileMaps[0].position)
		}
	}
	return physics.Vec2{}
}

// liveGrid is the grid that a tile map has now.
type liveGrid struct {
	*tileMap
	now          *components.TileGrid
	destructible bool
}

// grids appends the grids of a layer's tile maps to dst.
func (r running) grids(l *Layer, dst []liveGrid) []liveGrid {
	if r.Level == nil {
		return dst
	}
	for i, entity := range r.tileMaps[l] {
		if data := component(r.world, entity, components.TileMap); data != nil {
			dst = append(dst, liveGrid{&l.tileMaps[i], data.TileGrid, r.world.Entry(entity).HasComponent(components.Destructible)})
		}
	}
	return dst
}

// emptied reports whether a cell's tile collided when it was spawned, and has since been broken or removed.
func emptied(grids []liveGrid, c cell) bool {
	collided := false
	for _, g := range grids {
		if at, held := g.cellOf(c.column, c.row, c.slot); held {
			if !isEmpty(g.now, at) {
				return false
			}
			collided = true
		}
	}
	return collided
}
