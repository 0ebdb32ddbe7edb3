package debugdraw

// The routes of the entities that have a Goal.

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

const (
	walkInk        ink = 0xffffff90
	jumpInk        ink = 0xffd43bff
	fallInk        ink = 0xff922bff
	climbInk       ink = 0x69db7cff
	goalInk        ink = 0xffffffff
	unreachableInk ink = 0xff4040ff

	crossArm = 4 // pixels
)

// routes is what drawing them keeps between frames.
type routes struct {
	world     donburi.World
	agents    *donburi.Query // of world
	waypoints []systems.Waypoint
}

func (d *routes) draw(r *Renderer) {
	if r.Show != 0 && !r.shows(Routes) {
		return
	}
	if d.world != r.world {
		d.world, d.agents = r.world, donburi.NewQuery(filter.Contains(components.Goal, components.Position))
	}
	d.agents.Each(r.world, r.route)
}

// route draws a line along an entity's route, and a cross at its goal.
func (r *Renderer) route(entry *donburi.Entry) {
	goal := components.Goal.Get(entry)
	if goal == nil || goal.Arrived || components.Position.Get(entry) == nil {
		return
	}
	r.routes.waypoints = systems.RouteOf(entry, r.routes.waypoints[:0])
	from := r.Camera.ToScreen(r.pose(entry).Position)
	for _, waypoint := range r.routes.waypoints[min(1, len(r.routes.waypoints)):] {
		to := r.Camera.ToScreen(waypoint.Point)
		r.mesh.line(from, to, 1.5, inkOfAction(waypoint.Action))
		from = to
	}
	at, color := r.Camera.ToScreen(goal.Point), goalInk
	if goal.Unreachable {
		color = unreachableInk
	}
	for _, arm := range [2]physics.Vec2{{X: crossArm, Y: crossArm}, {X: crossArm, Y: -crossArm}} {
		r.mesh.line(at.Sub(arm), at.Add(arm), 1.5, color)
	}
}

func inkOfAction(action systems.RouteAction) ink {
	switch action {
	case systems.RouteJump:
		return jumpInk
	case systems.RouteFall:
		return fallInk
	case systems.RouteClimb:
		return climbInk
	default:
		return walkInk
	}
}
