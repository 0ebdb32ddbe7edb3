package systems

// Optional systems that connect Tendon to donburi's transforms and event queues.

import (
	"github.com/yohamta/donburi/ecs"
	"github.com/yohamta/donburi/features/events"

	"github.com/tendon2d/tendon/systems/internal/bridge"
)

// SyncTransforms copies each entity's Position, and its Rotation if it has one,
// to its transform.Transform. Then transform.WorldPosition and WorldRotation (in
// degrees) return them, whatever the entity's parent. List it after [Resolve]. It
// never copies a transform back, and it does not copy invalid values.
func SyncTransforms(game *ecs.ECS) { bridge.Of(game.World).SyncTransforms() }

// PublishEvents returns a system that sends the tick's [Events] to the subscribers
// of an event type. List it after [Resolve]. It processes the type's queue at once,
// so the queue does not grow, and subscribers may edit the world.
//
// Unlike Events, donburi's queue allocates. Do not share one event type between
// worlds that run on different goroutines.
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
