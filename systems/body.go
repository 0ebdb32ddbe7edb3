package systems

// An entity's components, as package physics takes them.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

// PoseOf returns where an entity's Position and Rotation put its shape.
func PoseOf(entry *donburi.Entry) physics.Pose {
	return physics.Pose{Position: valueOr(entry, components.Position), Rotation: physics.Turn(valueOr(entry, components.Rotation))}
}

// BodyOf returns an entity's centre of mass, motion, mass and inertia, as its
// components have them now. Mass is 0 unless it is dynamic, and Inertia unless
// it can also turn.
func BodyOf(entry *donburi.Entry) physics.Body {
	pose := PoseOf(entry)
	body := physics.Body{Center: pose.Position}
	if lookUp(entry, components.Velocity) == nil || entry.HasComponent(components.Static) {
		return body
	}
	body.Velocity = valueOr(entry, components.Velocity)
	steered := entry.HasComponent(components.Character) && entry.HasComponent(components.Mass) && entry.HasComponent(components.Shape)
	turns := entry.HasComponent(components.Rotation) && lookUp(entry, components.AngularVelocity) != nil && !steered
	if turns {
		body.AngularVelocity = valueOr(entry, components.AngularVelocity)
	}
	if entry.HasComponent(components.Mass) && !entry.HasComponent(components.TileMap) {
		shape := valueOr(entry, components.Shape)
		body.Center, body.Mass = pose.ToWorld(shape.Centroid()), massOf(valueOr(entry, components.Mass), shape)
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

// valueOr returns an entity's component, or else the zero value.
func valueOr[T any](entry *donburi.Entry, component *donburi.ComponentType[T]) (value T) {
	if stored := lookUp(entry, component); stored != nil {
		return *stored
	}
	return value
}
