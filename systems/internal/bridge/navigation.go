package bridge

// What package navigate needs to read agents and to report bad values.

import (
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/edit"
)

// Navigating is the access that package navigate has.
type Navigating struct{ w *World }

// Navigating returns the access that package navigate needs.
func (w *World) Navigating() Navigating { return Navigating{w} }

// ObjectOf returns what an entity is in the engine, which is zero if it is nothing.
func (n Navigating) ObjectOf(entity donburi.Entity) edit.Object { return n.w.objectOf(entity) }

// Note keeps a fault for Report, or else for the tick.
func (n Navigating) Note(fault Fault) { n.w.faults = append(n.w.faults, fault) }

// Report passes the faults to OnError, which may edit the world.
func (n Navigating) Report() { n.w.reportFaults() }

// CheckJourney checks the two points that a public function was given.
func (n Navigating) CheckJourney(function string, from, to physics.Vec2) bool {
	check := n.w.Check(function)
	return check.vector("the start", from, MaxCoordinate) && check.vector("the end", to, MaxCoordinate)
}

// ValidGoal reports whether a Goal keeps the limits.
func ValidGoal(goal *components.GoalData) bool {
	return goal != nil && within(goal.Point, MaxCoordinate) && goal.Radius >= 0 && goal.Radius <= MaxCoordinate
}

// GoalFault describes a Goal that is not valid.
func GoalFault(entity donburi.Entity, goal *components.GoalData) Fault {
	if goal == nil {
		return Fault{entity, "Goal", "nil", "give Set a pointer to a value, or use SetValue"}
	}
	return Fault{entity, "Goal", fmt.Sprintf("{Point:%v Radius:%g}", goal.Point, goal.Radius),
		"for its Point, " + beyond(MaxCoordinate) + ", and " + mustBeFrom("its Radius", 0, MaxCoordinate)}
}

// ValidTravelCost reports whether a TravelCost keeps the limits.
func ValidTravelCost(cost *components.TravelCostData) bool {
	valid := func(factor float64) bool { return factor == 0 || factor >= 1 && factor <= maxFactor }
	if cost == nil {
		return false
	}
	for _, listed := range &cost.Tiles {
		if !valid(listed.Factor) {
			return false
		}
	}
	return valid(cost.Factor)
}

// TravelCostFault describes a TravelCost that is not valid.
func TravelCostFault(entity donburi.Entity, cost *components.TravelCostData) Fault {
	if cost == nil {
		return Fault{entity, "TravelCost", "nil", "give Set a pointer to a value, or use SetValue"}
	}
	return Fault{entity, "TravelCost", fmt.Sprintf("%+v", *cost), mustBeFrom("each Factor", 1, maxFactor) + ", or 0"}
}
