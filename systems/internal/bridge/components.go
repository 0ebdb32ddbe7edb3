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

// BodyOf returns an entity's motion and mass, as its components have them now.
func BodyOf(entry *donburi.Entry) physics.Body {
	pose := PoseOf(entry)
	body := physics.Body{Center: pose.Position}
	if lookUp(entry, components.Velocity) == nil || entry.HasComponent(components.Static) {
		return body
	}
	body.Velocity = ValueOf(entry, components.Velocity)
	controlled := entry.HasComponent(components.Character) && entry.HasComponent(components.Mass) && entry.HasComponent(components.Shape)
	turns := entry.HasComponent(components.Rotation) && lookUp(entry, components.AngularVelocity) != nil && !controlled
	if turns {
		body.AngularVelocity = ValueOf(entry, components.AngularVelocity)
	}
	if entry.HasComponent(components.Mass) && !entry.HasComponent(components.TileMap) {
		shape := ValueOf(entry, components.Shape)
		body.Center = pose.ToWorld(shape.Centroid())
		body.Mass = massOf(ValueOf(entry, components.Mass), shape)
		if turns {
			body.Inertia = shape.Inertia(body.Mass)
		}
	}
	return body
}

// lookUp returns an entity's component, or nil if there is no such entity, component or data.
func lookUp[T any](entry *donburi.Entry, component *donburi.ComponentType[T]) *T {
	if entry == nil || !entry.Valid() || !entry.HasComponent(component) {
		return nil
	}
	return component.Get(entry)
}

// ValueOf returns an entity's component, or else the zero value.
func ValueOf[T any](entry *donburi.Entry, component *donburi.ComponentType[T]) (value T) {
	if stored := lookUp(entry, component); stored != nil {
		return *stored
	}
	return value
}
