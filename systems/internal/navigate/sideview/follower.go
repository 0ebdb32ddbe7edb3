package sideview

// What one character remembers of its journey.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/navigate/plan"
	"github.com/tendon2d/tendon/systems/internal/navigate/sideview/graph"
	"github.com/tendon2d/tendon/systems/internal/navigate/sideview/moves"
	"github.com/tendon2d/tendon/systems/internal/navigate/sideview/space"
)

// follower implements [plan.Follower]. All of it is saved, but for the moves that are done.
type follower struct {
	route graph.Route
	next  int // the first of the route's moves that is not done

	// What the route was planned for.
	planned     bool
	goal        physics.Vec2 // in the world
	radius      float64
	axes        space.Axes
	profile     uint64
	fingerprint uint64 // of the whole level
	doubtful    bool   // the level has changed since that was compared
	outdated    bool   // it has been found to differ

	wantsRoute, searching bool
	turns                 int     // that its present search has had, without coming to an end
	rest                  float64 // the seconds until it may search again

	flight    moves.Move
	flying    bool
	detour    bool    // the flight is no move of the route
	astray    bool    // it is no longer sure to land, or there may be a better one
	clock     float64 // of the flight
	committed bool    // it is too near a take-off to stop

	// Something that the level does not hold, such as wind or a crate, can spoil a flight every time.
	failed  physics.Vec2 // the From of the flight that failed last
	shunned graph.Shunned

	displaced    bool         // it has left the ground, or been moved, since it was last found to be on its route
	last         physics.Vec2 // its Position in the last tick, in the world
	lastVelocity physics.Vec2 // its velocity then, in its own axes
	anchor       physics.Vec2 // where it last made headway
	stalled      float64      // the seconds since then
	atEnd        bool         // it has stopped at the end of its route
}

// Reset implements [plan.State].
func (f *follower) Reset() { *f = follower{route: graph.Route{Moves: f.route.Moves[:0]}} }

// remaining returns the moves that are not done.
func (f *follower) remaining() []moves.Move { return f.route.Moves[f.next:] }

// abandon drops the route, which the character is no longer on, and asks for another.
func (f *follower) abandon() {
	f.route.Moves, f.next = f.route.Moves[:0], 0
	f.wantsRoute = true
	f.searching, f.flying, f.committed, f.atEnd = false, false, false, false
	f.stalled = 0
}

// noteFailure reports whether a flight has now failed twice running. The next route then does without it.
func (f *follower) noteFailure(flight *moves.Move) (twice bool) {
	twice = f.failed == flight.From
	if twice {
		f.shunned.Add(flight)
	}
	f.failed = flight.From
	return twice
}

// fail abandons the route because of one of its flights.
func (f *follower) fail(flight *moves.Move) {
	f.noteFailure(flight)
	f.abandon()
}

// Route implements [plan.Follower].
func (f *follower) Route(dst []plan.Waypoint) []plan.Waypoint {
	left := f.remaining()
	if f.atEnd {
		return dst
	}
	if f.flying {
		dst = appendFlight(dst, &f.axes, &f.flight, f.clock)
		if !f.detour && len(left) > 0 {
			left = left[1:]
		}
	}
	return appendWaypoints(dst, &f.axes, left)
}

func appendWaypoints(dst []plan.Waypoint, axes *space.Axes, route []moves.Move) []plan.Waypoint {
	for i := range route {
		switch move := &route[i]; move.Kind {
		case moves.Walk:
			dst = append(dst, plan.Waypoint{Point: axes.ToWorld(move.To), Action: plan.Walk})
		case moves.Climb:
			dst = append(dst, plan.Waypoint{Point: axes.ToWorld(move.To), Action: plan.Climb})
		default:
			dst = appendFlight(dst, axes, move, 0)
		}
	}
	return dst
}

// appendFlight appends what is left of a flight's arc after some seconds.
func appendFlight(dst []plan.Waypoint, axes *space.Axes, move *moves.Move, clock float64) []plan.Waypoint {
	action := plan.Fall
	if move.Presses > 0 {
		action = plan.Jump
	}
	for i := range move.Arc {
		if move.Seconds*float64(i+1) >= clock*(moves.ArcPoints+1) {
			dst = append(dst, plan.Waypoint{Point: axes.ToWorld(move.ArcPoint(i)), Action: action})
		}
	}
	return append(dst, plan.Waypoint{Point: axes.ToWorld(move.To), Action: action})
}
