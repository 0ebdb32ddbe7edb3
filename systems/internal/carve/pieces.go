package carve

// Making entities of a target's pieces. Each keeps the target's frame, so anchors, offsets and textures need no change.

import (
	"reflect"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/catalog"
)

// holder is an entity and the piece that it has.
type holder struct {
	entity donburi.Entity
	shape  physics.Shape
}

// divide gives one piece to the target, and makes entities or crumbs of the others.
func (a *action) divide(t *target) {
	entry := a.world.Entry(t.entity)
	weights := a.weigh(t, entry)
	var pieces []physics.Shape
	for _, piece := range t.pieces {
		if piece.Area() < t.debris.MinArea {
			t.cut.Crumbs = append(t.cut.Crumbs, weights.crumb(t, piece))
		} else {
			pieces = append(pieces, piece)
		}
	}
	kept := a.keptPiece(t, pieces)
	t.cut.Gone = kept < 0 && t.grid == nil
	if t.shattered && bridge.ValueOf(entry, components.Breakable).Broken {
		components.Breakable.Get(entry).Broken = false
	}
	for i, piece := range pieces {
		entity := t.entity
		if i != kept {
			entity = a.spawn(t, piece)
			t.cut.Pieces = append(t.cut.Pieces, entity)
		}
		t.holders = append(t.holders, holder{entity, piece})
	}
	for _, h := range t.holders { // only now, as each copy starts from the target's old values
		if a.bridge.Entities.Alive(h.entity) {
			setIfPresent(a.world.Entry(h.entity), components.Shape, h.shape)
			weights.give(a.world.Entry(h.entity), h.shape)
		}
	}
	if t.isPart() {
		a.reattach(t)
	}
}

// keptPiece returns which piece stays with the target's own entity, or -1 if none does.
func (a *action) keptPiece(t *target, pieces []physics.Shape) int {
	switch {
	case len(pieces) == 0 || t.grid != nil || t.shattered && t.debris.Fall && !t.dynamic() && !t.isPart():
		return -1
	case !t.isPart():
		return 0
	}
	kept, least := 0, 0.0
	for i, piece := range pieces {
		if _, gap := a.nearestParent(t, piece); i == 0 || gap < least-a.lengths.Slop {
			kept, least = i, gap
		}
	}
	return kept
}

// spawn creates the entity for a piece, as a copy of the target.
func (a *action) spawn(t *target, piece physics.Shape) donburi.Entity {
	loose := t.dynamic() || t.debris.Fall
	if t.isPart() {
		_, gap := a.nearestParent(t, piece)
		loose = loose && gap > a.lengths.Slop
	}
	becomesRigid := loose && (t.isPart() || !t.dynamic())
	types := pieceTypes(a.world.Entry(t.entity).Archetype().ComponentTypes(), becomesRigid)
	values := make([]reflect.Value, len(types)) // taken first, as donburi's OnCreate may run the game's code
	for i, component := range types {
		if source := a.world.Entry(t.entity); source.HasComponent(component) && source.Component(component) != nil {
			values[i] = reflect.NewAt(component.Typ(), source.Component(component)).Elem()
		}
	}
	catalog.MendStorage(a.world, types...)
	entity := a.world.Create(types...)
	if !a.bridge.Entities.Alive(entity) {
		return entity
	}
	entry := a.world.Entry(entity)
	for i, component := range types {
		if values[i].IsValid() && entry.HasComponent(component) {
			reflect.NewAt(component.Typ(), entry.Component(component)).Elem().Set(values[i])
		}
	}
	// The game's push stays with the target, so that the sum of the forces is the same.
	setIfPresent(entry, components.Force, physics.Vec2{})
	setIfPresent(entry, components.Torque, 0)
	if becomesRigid {
		setIfPresent(entry, components.Position, t.Position)
		setIfPresent(entry, components.Rotation, t.Angle)
		setIfPresent(entry, components.AngularVelocity, t.motion.AngularVelocity)
	}
	return entity
}

// pieceTypes returns the components of a piece, given those of the entity that it comes from.
func pieceTypes(source []donburi.IComponentType, becomesRigid bool) []donburi.IComponentType {
	// A piece is nobody's character or joint, and must not hang asleep in the air.
	dropped := []donburi.IComponentType{
		components.Character, components.Walker, components.Goal, components.Joint, components.Pin, components.StartAsleep, components.TileMap,
	}
	added := []donburi.IComponentType{components.Shape}
	if becomesRigid {
		dropped = append(dropped, components.Static, components.Attached)
		added = append(added, components.Position, components.Rotation, components.Velocity, components.AngularVelocity, components.Mass)
	}
	types := slices.DeleteFunc(slices.Clone(source), func(c donburi.IComponentType) bool { return slices.Contains(dropped, c) })
	for _, component := range added {
		if !slices.Contains(types, component) {
			types = append(types, component)
		}
	}
	return types
}
