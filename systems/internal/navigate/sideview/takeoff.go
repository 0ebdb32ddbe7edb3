package sideview

// Getting a character to the place and the speed of a take-off, and flying.

import (
	"math"

	"github.com/tendon2d/tendon/systems/internal/navigate/sideview/moves"
	"github.com/tendon2d/tendon/systems/internal/navigate/sideview/space"
)

const (
	// speedShare is the share by which the speed of a take-off may be off.
	speedShare = 0.005
	// curveShare is the share that a character may lose on curved ground, and go on with its run-up.
	curveShare = 0.1
)

// approach heads for the take-off of one of the route's flights from a floor, and starts that when it can.
func (p *pilot) approach(index int) moves.Buttons {
	move := &p.route.Moves[index]
	if move.Speed != 0 {
		return p.runUp(index)
	}
	off := move.From.X - p.at.X
	if p.standsAt(move.From.X) && !p.searching && !p.memory.JumpHeld && p.commit(index) {
		return p.takeOff(index)
	}
	return p.runAt(p.stoppingSpeed(off, move.Grip))
}

// runUp is approach for a flight that takes off at a run. A character that is too near to get up to speed first backs away.
func (p *pilot) runUp(index int) moves.Buttons {
	move := &p.route.Moves[index]
	l := &p.graph.Space.Lengths
	way, wanted := math.Copysign(1, move.Speed), math.Abs(move.Speed)
	distance, speed := float64((move.From.X-p.at.X)*way), float64(p.speed()*way)
	lead := p.graph.Lead(move, p.dt)
	if p.committed && move.Kind == moves.Fall && p.steppedDown(move) {
		p.next, p.committed = min(index+1, len(p.route.Moves)-1), false
		return p.runAt(p.speed())
	}
	if p.committed && move.Kind == moves.Fall && (!p.grounded() && distance < lead || distance < -lead-l.Pixel) {
		return p.takeOff(index) // if it is still on the ground, that was only a step down
	}

	atSpeed := math.Abs(speed-wanted) <= speedShare*wanted
	room := lead + max(float64(wanted*wanted)-float64(speed*speed), 0)/(2*move.Grip)
	if speed < 0 {
		room = lead + (float64(wanted*wanted)-float64(speed*speed))/(2*move.Grip)
	}
	if p.committed && move.Kind == moves.Fall {
		room = math.Inf(-1)
	} else if speed >= wanted*(1-speedShare) || p.committed && speed >= wanted*(1-curveShare) {
		room = -l.Touch
	}
	if distance < min(room, 0) && p.committed && p.noteFailure(move) { // it keeps missing the take-off
		p.abandon()
		return p.halt()
	}
	if distance < room || p.searching {
		return p.backAway(move)
	}

	fastest := max(speed, wanted)
	braking := fastest*fastest/(2*move.Grip) + float64(2*fastest*p.dt) + lead
	if distance <= braking && p.grounded() && !p.commit(index) {
		return p.halt()
	}
	if move.Kind == moves.Jump && p.grounded() && distance < p.velocity.X*way*p.dt {
		if !p.memory.JumpHeld && (p.graph.Lands(move, p.state()) || atSpeed && p.graph.Correct(move, p.state())) {
			return p.takeOff(index)
		}
		if atSpeed && !p.memory.JumpHeld && !p.canStopAhead(move, speed) {
			return p.takeOff(index) // a doubtful jump is better than a sure fall
		}
		if atSpeed && !p.memory.JumpHeld && p.noteFailure(move) {
			p.abandon()
			return p.halt()
		}
		return p.backAway(move) // the next tick would be too late
	}
	// It runs at full speed until it must slow down to that of the take-off.
	slowing := p.stoppingSpeed(float64(way*max(distance-2*lead+wanted*wanted/(2*move.Grip), 0)), move.Grip)
	return p.runAt(float64(way * max(wanted, float64(slowing*way))))
}

// canStopAhead reports whether the character has floor enough to stop on, from some speed toward a take-off.
func (p *pilot) canStopAhead(move *moves.Move, speed float64) bool {
	return p.hasFloorTo(p.at.X + math.Copysign(speed*speed/(2*move.Grip)+p.graph.Space.Lengths.Pixel, move.Speed))
}

// backAway heads for the start of a flight's run-up.
func (p *pilot) backAway(move *moves.Move) moves.Buttons {
	p.committed = false
	way := math.Copysign(1, move.Speed)
	start := move.From.X - float64(way*p.graph.RunUpRoom(move, p.dt))
	if (p.at.X-start)*way > 0 && (move.From.X-p.at.X)*way > 0 && !p.hasFloorTo(start-float64(way*p.graph.Brink()/2)) {
		// It has come up from under the floor of the run-up, and must first get onto that.
		return p.runAt(float64(p.stoppingSpeed(move.From.X-p.at.X, move.Grip) / 2))
	}
	return p.runAt(p.stoppingSpeed(start-p.at.X, move.Grip))
}

// hasFloorTo reports whether the character could walk to some x without coming to a ledge. In the air it is taken to.
func (p *pilot) hasFloorTo(x float64) bool {
	floor, found := p.graph.Space.Below(p.at, p.graph.Space.Lengths.Margin)
	if !found {
		return true
	}
	_, ending := p.graph.Space.Walk(floor, x)
	return ending != space.Ledge
}

// commit checks, while the character can still stop, that it is on the floor of a flight and that this would still land. If not, it drops the route.
func (p *pilot) commit(index int) bool {
	if p.committed {
		return true
	}
	move := &p.route.Moves[index]
	p.committed = (move.Kind.FromLadder() || p.canWalkTo(move.From)) && p.graph.StillLands(move)
	if !p.committed {
		p.fail(move)
	}
	return p.committed
}

// leaveLadder starts a flight from a ladder, at whose From the character is.
func (p *pilot) leaveLadder(move *moves.Move) moves.Buttons {
	switch {
	case move.Kind == moves.LetGo && p.committed && !p.memory.Climbing:
		return p.takeOff(p.next)
	case !p.memory.Climbing:
		return moves.Buttons{Climb: moves.Cling}
	case p.memory.JumpHeld || !p.commit(p.next):
		return moves.Buttons{}
	case move.Kind == moves.LetGo:
		return moves.Buttons{Climb: -1}
	}
	return p.takeOff(p.next)
}

// takeOff starts one of the route's flights.
func (p *pilot) takeOff(index int) moves.Buttons {
	p.next = index
	return p.startFlight(&p.route.Moves[index], false)
}

func (p *pilot) startFlight(move *moves.Move, detour bool) moves.Buttons {
	p.beginFlight(move, detour)
	return p.fly()
}

func (p *pilot) beginFlight(move *moves.Move, detour bool) {
	if p.axes != p.graph.Space.Axes { // it has no route yet
		p.abandon()
		p.axes = p.graph.Space.Axes
	}
	p.flight, p.flying, p.detour, p.astray = *move, true, detour, false
	p.clock, p.atEnd = 0, false
	p.searching, p.wantsRoute = false, p.wantsRoute || p.searching
}

func (p *pilot) state() moves.State {
	return moves.State{At: p.at, Velocity: p.velocity, Base: p.base, Held: p.memory.JumpHeld, Rising: p.memory.Rising}
}

func (p *pilot) stateInFlight() moves.State {
	state := p.state()
	state.Clock = p.clock
	return state
}

// fly runs the flight's program for one tick.
func (p *pilot) fly() moves.Buttons {
	state := p.stateInFlight()
	if p.clock == 0 && !p.detour && !p.graph.Lands(&p.flight, state) {
		p.graph.Correct(&p.flight, state)
	}
	p.clock += p.dt
	return p.graph.Buttons(&p.flight, &state, p.dt)
}
