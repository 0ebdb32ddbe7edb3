package carve

// Finding the entities that an action may cut, from their components as they are now.

import (
	"cmp"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/bridge"
)

// target is an entity as it was before the action, and what is to become of it.
type target struct {
	bridge.Place
	entity donburi.Entity
	pose   physics.Pose
	shape  physics.Shape
	grid   *components.TileGrid // in place of shape
	debris components.DebrisData
	motion physics.Body // of its root

	lossless  bool // the action removes no material
	shattered bool
	pieces    []physics.Shape // the largest first; of a tile map, only those that leave it
	holders   []holder        // the entities that have its pieces, once they are made
	cut       Cut
}

func (t *target) dynamic() bool { return t.motion.Mass != 0 }

func (t *target) isPart() bool { return t.Root != t.entity }

// touches reports whether a shape in t's frame touches its material.
func (t *target) touches(local physics.Shape, filter bridge.Filter) bool {
	if t.grid == nil {
		return physics.Overlap(t.shape, physics.Pose{}, local, physics.Pose{})
	}
	for cell := range t.grid.CellsIn(local.Bounds(physics.Pose{})) {
		if admitsTile(filter, t.grid.At(cell)) && physics.Overlap(t.grid.ShapeAt(cell), physics.Pose{Position: t.grid.Center(cell)}, local, physics.Pose{}) {
			return true
		}
	}
	return false
}

// targetOf returns a living entity as a target, or nil if it is not destructible, or is not in the simulation.
func (a *action) targetOf(entity donburi.Entity) *target {
	entry := a.world.Entry(entity)
	place, present := a.access.PlaceOf(entry)
	if !present || !entry.HasComponent(components.Destructible) {
		return nil
	}
	t := &target{
		Place: place, entity: entity, pose: physics.Pose{Position: place.Position}.Turned(place.Angle),
		debris: bridge.ValueOf(entry, components.Debris), motion: bridge.BodyOf(entry), cut: Cut{Entity: entity},
	}
	if entry.HasComponent(components.TileMap) {
		t.grid = bridge.ValueOf(entry, components.TileMap).TileGrid
	} else {
		t.shape = bridge.ValueOf(entry, components.Shape)
	}
	side := crumbPixels * a.lengths.Pixel
	t.debris.MinArea = cmp.Or(t.debris.MinArea, side*side)
	if t.grid.CellSize() == (physics.Vec2{}) && t.shape.Err() != nil || !isFinite(&t.motion) {
		return nil // the tick reports it
	}
	return t
}

func isFinite(b *physics.Body) bool {
	return b.Center.LengthSquared()+b.Velocity.LengthSquared()+float64(b.AngularVelocity*b.AngularVelocity)+b.Mass+b.Inertia < 1e100 && b.Mass >= 0
}

// targetsIn returns, in order of creation, the targets that a filter admits and that may reach into a box.
func (a *action) targetsIn(box physics.Bounds, filter bridge.Filter) (targets []*target) {
	var found []donburi.Entity
	shapeAt, positionAt, rotationAt := a.getters()
	for index, archetype := range a.world.Archetypes() {
		has := archetype.Layout().HasComponent
		if archetype.Count() == 0 || !has(components.Destructible) || has(components.Sensor) && !filter.Sensors || has(components.OneWay) && filter.SkipOneWay {
			continue
		}
		if has(components.TileMap) || has(components.Attached) || !has(components.Shape) || !has(components.Position) {
			found = append(found, archetype.Entities()...)
			continue
		}
		turns := has(components.Rotation)
		for row, entity := range archetype.Entities() {
			shape, position := (*physics.Shape)(shapeAt(int32(index), int32(row))), (*physics.Vec2)(positionAt(int32(index), int32(row)))
			if shape == nil || position == nil {
				continue
			}
			pose := physics.Pose{Position: *position}
			if turns {
				if angle := (*float64)(rotationAt(int32(index), int32(row))); angle != nil {
					pose = pose.Turned(*angle)
				}
			}
			if shape.Bounds(physics.Pose{}).ToWorld(pose).Overlaps(box) {
				found = append(found, entity)
			}
		}
	}
	a.sortByCreation(found)
	for _, entity := range found {
		if t := a.targetOf(entity); t != nil && !t.Broken && a.admits(filter, entity) && t.bounds().ToWorld(t.pose).Overlaps(box) {
			targets = append(targets, t)
		}
	}
	return targets
}

func (a *action) getters() (shape, position, rotation bridge.Getter) {
	return bridge.NewGetter(a.world, components.Shape), bridge.NewGetter(a.world, components.Position), bridge.NewGetter(a.world, components.Rotation)
}

// bounds returns a box round t's material, in its own frame.
func (t *target) bounds() physics.Bounds {
	if t.grid != nil {
		return bridge.TileSource{Grid: t.grid}.Bounds()
	}
	return t.shape.Bounds(physics.Pose{})
}

func (a *action) admits(filter bridge.Filter, entity donburi.Entity) bool {
	layers := bridge.ValueOf(a.world.Entry(entity), components.Layers)
	return max(layers.In, 1)&filter.Ignore == 0 && (filter.Group == 0 || filter.Group != layers.Group) && !a.access.Within(entity, filter.Skip)
}

func (a *action) sortByCreation(entities []donburi.Entity) {
	serials := &a.bridge.Entities
	slices.SortFunc(entities, func(p, q donburi.Entity) int { return cmp.Compare(serials.Serial(p), serials.Serial(q)) })
}
