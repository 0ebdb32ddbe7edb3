// Package navigate steers the entities that have a Goal. It keeps a copy of the level (package level), lists the agents in
// order of creation, and hands them to a planner (package plan): topdown for walkers, and sideview for characters.
package navigate

// One tick of navigation.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/navigate/plan"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

func init() {
	bridge.Register(bridge.Navigation, bridge.FeatureDef{
		Components: []donburi.IComponentType{components.Goal, components.TravelCost},
		New:        func(w *bridge.World) bridge.Extension { return newNavigator(w) },
	})
}

// kind is the controller that an agent has. Its value is part of the stored form.
type kind uint8

const (
	walkerKind kind = iota
	characterKind
	kindCount
)

// navigator is the navigation of one world.
type navigator struct {
	world    *bridge.World
	planners [kindCount]plan.Planner
	roster   roster
	survey   survey

	// These are saved. Both are 0 while no entity has a Goal.
	ticks       uint64
	fingerprint uint64 // of the level in the last tick

	// These are kept so that repeated calls allocate nothing.
	view   plan.World
	agents [kindCount][]plan.Agent
	asking plan.Agent
	route  []plan.Waypoint
	trial  *trial
	reader wire.Reader
}

func newNavigator(w *bridge.World) *navigator {
	n := &navigator{world: w, planners: newPlanners()}
	n.roster.init(w, &n.planners)
	n.survey.init(w)
	n.survey.level.OnChange = n.invalidate
	return n
}

func navigatorOf(w *bridge.World) *navigator { return w.Extension(bridge.Navigation).(*navigator) }

func (n *navigator) invalidate(region physics.Bounds) {
	for _, planner := range n.planners {
		planner.Invalidate(region)
	}
}

// Step writes the inputs of every agent for the coming tick.
func Step(w *bridge.World) {
	if w.TickDuration() == 0 {
		return
	}
	n := navigatorOf(w)
	if n.roster.goals.any() {
		w.Refresh() // first, as it may run OnError, which may edit the world
	}
	n.roster.update()
	if len(n.roster.members) == 0 {
		n.reset()
		return
	}
	view := n.look()
	view.Changed = view.Level.Fingerprint() != n.fingerprint
	n.fingerprint = view.Level.Fingerprint()
	n.ticks++
	view.Tick = n.ticks
	n.roster.listAgents(&n.agents)
	for k, planner := range n.planners {
		planner.Steer(view, n.agents[k])
	}
	w.Navigating().Report()
}

// look brings the level up to date, and returns what the planners may read.
func (n *navigator) look() *plan.World {
	n.survey.update()
	duration := n.world.TickDuration()
	if duration == 0 {
		duration = 1 / n.world.Config.TickRate
	}
	n.view = plan.World{
		Level: &n.survey.level, Engine: n.world.Engine(), Tick: n.ticks,
		Duration: duration, TickRate: n.world.Config.TickRate, Gravity: n.world.Config.Gravity,
	}
	return &n.view
}

// reset forgets the state that the agents share.
func (n *navigator) reset() {
	if n.ticks == 0 {
		return
	}
	n.ticks, n.fingerprint = 0, 0
	for _, planner := range n.planners {
		planner.Reset()
	}
}
