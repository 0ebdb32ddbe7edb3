package navigate

// Routes that a game asks for.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/navigate/plan"
)

// Find plans a route for an entity at once. The route is good until the next call. function names the public function, for OnError.
func Find(function string, entry *donburi.Entry, from, to physics.Vec2) (route []plan.Waypoint, reached bool) {
	if entry == nil {
		return nil, false
	}
	w := bridge.Of(entry.World)
	access := w.Navigating()
	if !access.CheckJourney(function, from, to) {
		return nil, false
	}
	w.Refresh()
	n := navigatorOf(w)
	n.asking = plan.Agent{}
	if entry.Valid() {
		n.asking = plan.Agent{Object: access.ObjectOf(entry.Entity()), Walker: bridge.LookUp(entry, components.Walker), Character: bridge.LookUp(entry, components.Character)}
	}
	if !controlled(w, &n.asking) {
		access.Note(bridge.Fault{Entity: entry.Entity(), Component: function, Value: "an entity without a controller", Reason: needsController})
		access.Report()
		return nil, false
	}
	k := characterKind
	if n.asking.Walker != nil {
		k = walkerKind
	}
	n.route, reached = n.planners[k].Find(n.look(), &n.asking, from, to, n.route[:0])
	return n.route, reached
}

// RouteOf returns what is left of the route that an entity follows, from where it is. That is good until the next call.
func RouteOf(entry *donburi.Entry) []plan.Waypoint {
	if entry == nil || !entry.Valid() || !entry.HasComponent(components.Goal) {
		return nil
	}
	n := navigatorOf(bridge.Of(entry.World))
	m := n.roster.find(entry.Entity())
	if m == nil || m.follower == nil {
		return nil
	}
	n.route = m.follower.Route(append(n.route[:0], plan.Waypoint{Point: bridge.ValueOf(entry, components.Position)}))
	if len(n.route) == 1 {
		return nil
	}
	return n.route
}
