package topdown

// What one walker remembers.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/navigate/plan"
)

// maxPoints is how much of its route a walker keeps. It asks for more before it has used that up.
const maxPoints = 48

// want is how badly a walker needs a new route.
type want uint8

const (
	nothing want = iota
	better       // it has a route, but the goal or the level has changed
	urgent       // it has been pushed off its route, or has come to the end
	first        // it has had none to this goal
	wantCount
)

// stage is how far a request for a route has come.
type stage uint8

const (
	toGoal    stage = iota
	exploring       // the goal cannot be reached, so the nearest place is being found
	toNearest
	stageCount
)

// follower is the [plan.Follower] of a walker.
type follower struct {
	memory
	request
	points *[maxPoints]physics.Vec2
	aim    physics.Vec2 // a copy of points[at]
}

// memory is the state of a follower, but for its request and its points.
type memory struct {
	goal      physics.Vec2 // as of the last tick
	planned   physics.Vec2 // the goal that the route was made for
	shift     physics.Vec2 // from the goal to where the walker can stand, while it goes straight there
	reviewed  physics.Vec2 // where it was in the last review
	aside     physics.Vec2 // the Move with which it makes room, while it is yielding
	remaining float64      // about what is left of the cost of its route
	swerve    float64      // the tangent of the angle by which it steers to its right
	braking   float64      // the share of its speed that it gives up for one in front; above 1 it backs away
	inherited float64      // the rank of the one that it gives way to, while it is yielding
	footprint uint64       // the key of its sheet; 0 before its first tick

	count, at uint8 // of points, and the one that it heads for
	wait      uint8 // ticks until its next review
	traffic   uint8 // unless 0, it keeps right and in line for oncoming walkers. It falls with time, and down the line
	yielding  uint8 // for how many more glances it stays out of another's way
	pressing  uint8 // for how many more glances it has the right of way without waiting
	cornered  uint8 // for how many glances in a row it has been unable to give way
	escaping  uint8 // for how many more it outranks the others, to get out of there
	stalls    uint8 // how many reviews in a row have found it no farther on

	skipped uint8 // how many reviews in a row have been left out

	straight    bool // it heads for the goal itself, and has no points
	partial     bool // the route goes on after its points
	moving      bool // the goal has moved since the last review
	outdated    bool // the level has changed since the route was made
	unreachable bool
	resting     bool // it has stopped, as near as it can get
	huddled     bool // and that is beside another with the same goal
}

// request is a walker's place in the queue for routes. It is zero unless it wants one.
type request struct {
	asked  physics.Vec2 // the goal when the request was made
	target physics.Vec2 // where the route is to end
	need   float64      // how far its search must come before it is worth asking
	tried  uint16       // a bit for each job whose nearest place it has been given
	want   want
	stage  stage
	job    uint8 // one more than the index of the job that it waits for, or 0
	exact  bool  // a search for a nearby goal has failed, so it needs one for its own
	own    bool  // the nearest place is from a search that it began itself
}

// Reset implements [plan.State].
func (f *follower) Reset() { f.memory, f.request = memory{}, request{} }

// Route implements [plan.Follower].
func (f *follower) Route(dst []plan.Waypoint) []plan.Waypoint {
	if f.resting {
		return dst
	}
	if f.straight {
		return append(dst, plan.Waypoint{Point: f.goal.Add(f.shift)})
	}
	for _, point := range f.points[f.at:f.count] {
		dst = append(dst, plan.Waypoint{Point: point})
	}
	return dst
}

// headFor chooses one of the points.
func (f *follower) headFor(index uint8) {
	f.at = index
	if index < f.count {
		f.aim = f.points[index]
	}
}

// wayToGo returns about how far the walker has to go.
func (w *walker) wayToGo() float64 { return max(w.remaining, w.position.Distance(w.goal)) }

// ask makes the walker want a route at least this much.
func (f *follower) ask(how want) { f.want = max(f.want, how) }
