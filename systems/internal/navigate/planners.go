package navigate

// Which planner has which kind of agent.

import (
	"github.com/tendon2d/tendon/systems/internal/navigate/plan"
	"github.com/tendon2d/tendon/systems/internal/navigate/sideview"
	"github.com/tendon2d/tendon/systems/internal/navigate/topdown"
)

func newPlanners() (planners [kindCount]plan.Planner) {
	planners[walkerKind] = topdown.New()
	planners[characterKind] = sideview.New()
	return planners
}
