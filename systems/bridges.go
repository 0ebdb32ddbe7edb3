package systems

// Systems that feed donburi's own features.

import (
	"math"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	"github.com/yohamta/donburi/features/events"
	"github.com/yohamta/donburi/features/transform"
	"github.com/yohamta/donburi/filter"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

const degreesPerRadian = 180 / math.Pi

// SyncTransforms copies each entity's Position, and its Rotation if it has
// one, to its transform.Transform, so that transform.WorldPosition and
// WorldRotation (in degrees) give them under any parent. List it after
// [Resolve]. It copies one way only, and copies no bad value.
func SyncTransforms(game *ecs.ECS) {
	s := stateOf(game.World)
	if s.transforms == nil {
		s.transforms = donburi.NewQuery(filter.Contains(components.Position, transform.Transform))
	}
	s.transforms.Each(game.World, syncTransform)
}

// syncTransform syncs an entity's ancestors first, as its transform is relative to theirs.
func syncTransform(entry *donburi.Entry) {
	if local := lookUp(entry, transform.Transform); local != nil {
		syncChain(entry, local)
	}
}

// syncChain returns the world position and degrees that an entity's transform gives once it is synced.
func syncChain(entry *donburi.Entry, local *transform.TransformData) (position physics.Vec2, degrees float64) {
	if parent, ok := transform.GetParent(entry); ok {
		if above := lookUp(parent, transform.Transform); above != nil {
			position, degrees = syncChain(parent, above)
		}
	}
	if own := lookUp(entry, components.Position); own != nil {
		if within(*own, MaxCoordinate) {
			local.LocalPosition.X, local.LocalPosition.Y = own.X-position.X, own.Y-position.Y
		}
		if angle := lookUp(entry, components.Rotation); angle != nil && math.Abs(*angle) <= MaxAngle {
			local.LocalRotation = float64(*angle*degreesPerRadian) - degrees
		}
	}
	return position.Add(physics.Vec2(local.LocalPosition)), degrees + local.LocalRotation
}

// PublishEvents returns a system that hands the tick's [Events] to the
// subscribers of an event type. List it after [Resolve]. It processes the type's
// queue at once, so that never grows, and subscribers may edit the world.
//
// Unlike Events, donburi's queue allocates, and one event type must not serve worlds on several goroutines.
func PublishEvents(eventType *events.EventType[Event]) ecs.System {
	if eventType == nil {
		panic("systems: PublishEvents was given nil; make an event type with events.NewEventType[systems.Event]()")
	}
	return func(game *ecs.ECS) {
		happened := Events(game.World)
		for _, event := range happened {
			eventType.Publish(game.World, event)
		}
		if len(happened) > 0 {
			eventType.ProcessEvents(game.World)
		}
	}
}
