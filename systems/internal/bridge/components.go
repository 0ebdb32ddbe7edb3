package bridge

// Reading a single entity's components, outside the scan of the tick.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

// PoseOf returns where an entity's Position and Rotation put its shape.
func PoseOf(entry *donburi.Entry) physics.Pose {
	return physics.Pose{Position: ValueOf(entry, components.Position), Rotation: physics.Turn(ValueOf(entry, components.Rotation))}
}

// BodyOf returns the motion and mass of an entity or, if that is a part, of its root, as the components have them now.
func BodyOf(entry *donburi.Entry) physics.Body {
	entry = ownerEntry(entry)
	if entry != nil && entry.Valid() && entry.HasComponent(components.Attached) { // it has no root
		return physics.Body{Center: PoseOf(entry).Position}
	}
	body, _ := ownBodyOf(entry)
	return body
}

// ownBodyOf is BodyOf as if the entity were attached to nothing. It also returns the centre of mass in the entity's frame.
func ownBodyOf(entry *donburi.Entry) (body physics.Body, center physics.Vec2) {
	pose := PoseOf(entry)
	body.Center = pose.Position
	if LookUp(entry, components.Velocity) == nil || entry.HasComponent(components.Static) {
		return body, center
	}
	body.Velocity = ValueOf(entry, components.Velocity)
	turns := entry.HasComponent(components.Rotation) && LookUp(entry, components.AngularVelocity) != nil
	if entry.HasComponent(components.Mass) && !entry.HasComponent(components.TileMap) {
		own, w := massPartsOf(entry), Find(entry.World)
		var parts []donburi.Entity
		if w != nil && !entry.HasComponent(components.Attached) {
			parts = w.partsThatCount(entry)
		}
		w.weighDeformable(&own, entry.Entity())
		sum, _ := w.weighFamily(&own, parts)
		if (entry.HasComponent(components.Character) || entry.HasComponent(components.Walker)) &&
			(entry.HasComponent(components.Shape) || w.solidOutline(parts, func(physics.Shape, mount) {})) {
			turns = false
		}
		center = sum.center
		body.Center, body.Mass = pose.ToWorld(center), sum.mass
		if turns {
			body.Inertia = sum.inertia
		}
	}
	if turns {
		body.AngularVelocity = ValueOf(entry, components.AngularVelocity)
	}
	return body, center
}

// LookUp returns an entity's component, or nil if there is no such entity, component or data.
func LookUp[T any](entry *donburi.Entry, component *donburi.ComponentType[T]) *T {
	if entry == nil || !entry.Valid() || !entry.HasComponent(component) {
		return nil
	}
	return component.Get(entry)
}

// ValueOf returns an entity's component, or else the zero value.
func ValueOf[T any](entry *donburi.Entry, component *donburi.ComponentType[T]) (value T) {
	if stored := LookUp(entry, component); stored != nil {
		return *stored
	}
	return value
}
