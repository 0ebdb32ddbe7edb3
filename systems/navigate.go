package systems

// Finding and following routes.

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/navigate"
	"github.com/tendon2d/tendon/systems/internal/navigate/plan"
)

// Navigate steers each Character and Walker that has a Goal. It writes only their inputs, as a player
// would, and the Goal's outputs. List it before [Install], and after the systems that set goals:
//
//	game.AddSystem(systems.Navigate)
//	systems.Install(game, systems.Config{})
//
// Routes go round static colliders, and round kinematic ones that stand still. Planning
// is spread over ticks by counts, so it gives the same results everywhere and after a [Restore].
// In the tick after an entity loses its Goal, Navigate sets its inputs to zero once.
func Navigate(game *ecs.ECS) {
	if w := bridge.Of(game.World); !game.IsPaused() {
		navigate.Step(w)
	}
}

// RouteAction says how a [Waypoint] is reached from the one before it.
type RouteAction uint8

// The ways to reach a waypoint. A Walker only walks.
const (
	RouteWalk  = RouteAction(plan.Walk)  // along the ground
	RouteJump  = RouteAction(plan.Jump)  // through the air, after a jump
	RouteFall  = RouteAction(plan.Fall)  // through the air, off a ledge or down through a one-way surface
	RouteClimb = RouteAction(plan.Climb) // on a ladder
)

// Waypoint is a point of a route. A route is straight between its waypoints, so the arc of a jump has several.
type Waypoint struct {
	Point  physics.Vec2 // where the entity's Position will be
	Action RouteAction
}

// FindRoute appends the route that a Character or a Walker would take from one point to another, and reports
// whether that gets there. If not, the route leads to the nearest place that can be reached. The entity gives the
// shape, tuning and layers. It needs no Goal, may be anywhere, and is not moved.
//
// FindRoute does the whole search at once, and does not need [Navigate]. It calls [Refresh], so it sees a level that was just spawned.
func FindRoute(entry *donburi.Entry, from, to physics.Vec2, dst []Waypoint) (route []Waypoint, reached bool) {
	found, reached := navigate.Find("FindRoute", entry, from, to)
	return appendWaypoints(dst, found), reached
}

// CanReach reports whether a Character or a Walker can get from one point to another. See [FindRoute].
func CanReach(entry *donburi.Entry, from, to physics.Vec2) bool {
	_, reached := navigate.Find("CanReach", entry, from, to)
	return reached
}

// RouteOf appends what is left of the route that an entity with a Goal is following, starting at its Position.
// It appends nothing if the entity has arrived or has no route yet.
func RouteOf(entry *donburi.Entry, dst []Waypoint) []Waypoint {
	return appendWaypoints(dst, navigate.RouteOf(entry))
}

func appendWaypoints(dst []Waypoint, route []plan.Waypoint) []Waypoint {
	for _, waypoint := range route {
		dst = append(dst, Waypoint{waypoint.Point, RouteAction(waypoint.Action)})
	}
	return dst
}
