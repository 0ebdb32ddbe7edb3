// Package gallery holds the demo's small games and toys, one to a file.
package gallery

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/physics"
)

// Scenes lists the gallery in the menu's order.
func Scenes() []scene.Scene {
	return []scene.Scene{
		pinballScene(), castleScene(), bridgeScene(), carScene(), cradleScene(), billiardsScene(), rangeScene(), harborScene(),
		arenaScene(), planetsScene(), artilleryScene(), slicingScene(), millScene(), jellyScene(), craneScene(),
	}
}

func xy(x, y float64) physics.Vec2 { return scene.XY(x, y) }

// heading returns the unit vector at an angle: its cosine and sine.
func heading(angle float64) physics.Vec2 { return xy(1, 0).Rotate(angle) }

func clamp(value, low, high float64) float64 { return min(max(value, low), high) }

func polygon(points ...physics.Vec2) physics.Shape { return scene.Must(physics.Polygon(points...)) }

func material(friction, restitution float64) archetypes.Option {
	return archetypes.Set(components.Material, physics.Material{Friction: friction, Restitution: restitution})
}

func position(body *donburi.Entry) physics.Vec2 { return components.Position.GetValue(body) }

func velocity(body *donburi.Entry) physics.Vec2 { return components.Velocity.GetValue(body) }

// place teleports a body and stops it.
func place(body *donburi.Entry, at physics.Vec2) {
	components.Position.SetValue(body, at)
	components.Velocity.SetValue(body, physics.Vec2{})
	if body.HasComponent(components.AngularVelocity) {
		components.AngularVelocity.SetValue(body, 0)
	}
}

// axis returns -1, 0 or 1 for a pair of opposed buttons.
func axis(s *scene.Stage, less, more scene.Buttons) (value float64) {
	if s.Held(less) {
		value--
	}
	if s.Held(more) {
		value++
	}
	return value
}

// only returns the data of the one entity that has a component.
func only[T any](s *scene.Stage, component *donburi.ComponentType[T]) *T {
	for entry := range s.All(component) {
		return component.Get(entry)
	}
	return nil
}

// leftmost returns the position of the entity with a component that is farthest toward -x.
func leftmost(s *scene.Stage, component donburi.IComponentType) (at physics.Vec2, found bool) {
	for entry := range s.All(component) {
		if !found || position(entry).X < at.X {
			at, found = position(entry), true
		}
	}
	return at, found
}

// when returns buttons if the condition holds, and else none.
func when(condition bool, buttons scene.Buttons) scene.Buttons {
	if condition {
		return buttons
	}
	return 0
}
