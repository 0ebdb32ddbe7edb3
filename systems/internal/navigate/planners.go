package navigate

// Which planner has which kind of agent.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/navigate/plan"
	"github.com/tendon2d/tendon/systems/internal/navigate/topdown"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

func newPlanners() (planners [kindCount]plan.Planner) {
	planners[walkerKind] = topdown.New()

	planners[characterKind] = routeless{}
	return planners
}

// routeless is a planner that knows no route.
type routeless struct{}

func (routeless) NewFollower() plan.Follower                { return routeless{} }
func (routeless) Invalidate(physics.Bounds)                 {}
func (routeless) Route(dst []plan.Waypoint) []plan.Waypoint { return dst }
func (routeless) Reset()                                    {}
func (routeless) Append(dst []byte) []byte                  { return dst }
func (routeless) Read(*wire.Reader)                         {}

func (routeless) Steer(_ *plan.World, agents []plan.Agent) {
	for _, agent := range agents {
		agent.Goal.Unreachable = true
	}
}

func (routeless) Find(_ *plan.World, _ *plan.Agent, _, _ physics.Vec2, dst []plan.Waypoint) ([]plan.Waypoint, bool) {
	return dst, false
}
