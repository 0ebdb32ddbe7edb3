// Package plan is what package navigate and its two planners agree on.
//
// A planner's memory is of two sorts. Its state is saved, and decides what is written in which tick. Its caches are not
// saved, and may change only the cost: each must be a pure function of the level and of its key, so that a restored world,
// whose caches are empty or are those of a later tick, writes the same inputs. So a budget is charged the same for a
// result whether or not that was cached, and "is it ready?" is answered by a saved count and never by a cache.
package plan

// The interface of a planner.

import (
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/edit"
	"github.com/tendon2d/tendon/systems/internal/engine"
	"github.com/tendon2d/tendon/systems/internal/navigate/level"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

// Planner plans and follows the routes of one kind of controller.
type Planner interface {
	// NewFollower returns the state of an agent that has no route yet.
	NewFollower() Follower
	// Steer writes each agent's inputs, and its Goal's outputs. The agents are in order of creation.
	// It is called in every tick in which any entity has a Goal, even if the list is empty.
	Steer(world *World, agents []Agent)
	// Find appends a route from one point to another, at once, and reports whether that reaches the second. If not, it leads to
	// the nearest place that can be reached. The agent has no Goal or Follower. Find changes caches alone.
	Find(world *World, agent *Agent, from, to physics.Vec2, dst []Waypoint) (route []Waypoint, reached bool)
	// Invalidate drops what the caches know of a region of the level. It must not change the state.
	Invalidate(region physics.Bounds)
	// State is what the agents share, such as a queue. It is reset when no entity has a Goal.
	State
}

// Follower is the state of one agent.
type Follower interface {
	// Route appends what is left of its route, after the place where it is.
	Route(dst []Waypoint) []Waypoint
	State
}

// State is saved in snapshots and checkpoints, and counts in the hash. It holds no entity and no id of the engine.
type State interface {
	// Reset makes it as good as new, and keeps memory and caches.
	Reset()
	// Append changes nothing.
	Append(dst []byte) []byte
	// Read replaces all that Append writes, and keeps memory and caches. It calls r.Fail on any value that could cause a panic,
	// a hang or an input that is not finite.
	Read(r *wire.Reader)
}

// World is what a planner may read. It is good for one call.
type World struct {
	Level *level.Level
	// Changed says that the level's fingerprint is not that of the last Steer. Unlike the calls of Invalidate, it is the same after a restore.
	Changed bool
	// Tick counts the calls of Steer, and is saved.
	Tick uint64
	// Duration is that of the coming tick, in seconds. It is never 0.
	Duration float64
	// TickRate is that of the Config. Unlike Duration, it does not change with the time scale.
	TickRate float64
	// Gravity is that of the Config.
	Gravity physics.Vec2
	// Engine agrees with the components. It has the Lengths, and each agent's State, colliders and controller.
	Engine *engine.World
}

// Agent is an entity with a valid Goal, and with a Character or a Walker that the engine controls.
type Agent struct {
	edit.Object
	// One of these two is set. They and Goal point at the components themselves.
	Character *components.CharacterData
	Walker    *components.WalkerData
	Goal      *components.GoalData
	// Follower is from the planner's own NewFollower.
	Follower Follower
}

// Action is how an agent gets to a waypoint from the one before.
type Action uint8

// The actions, as package systems documents them.
const (
	Walk Action = iota
	Jump
	Fall
	Climb
)

// Waypoint is a place of an agent's Position. A route is straight between waypoints, so an arc has several.
type Waypoint struct {
	Point  physics.Vec2
	Action Action
}
