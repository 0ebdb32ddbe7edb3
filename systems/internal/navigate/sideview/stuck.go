package sideview

// Dealing with what the level does not hold: crates and other characters in the way, and platforms that move.

import (
	"math"
	"slices"

	"github.com/tendon2d/tendon/systems/internal/navigate/sideview/moves"
)

const (
	// patience is the seconds for which a character pushes in vain before it tries something else. One that heads toward -x waits
	// twice as long, so that of two that meet head on, only one jumps.
	patience = 0.3
	// crowdWidths is how many of its widths from the end of its route a character may be stopped by others, and have arrived.
	crowdWidths = 2
	// hopWidths is how many of its widths a character tries to jump over what is in its way.
	hopWidths = 4
	// rideTicks is how often a character on a moving platform looks for a jump off it.
	rideTicks = 4
)

// stuck reports whether the character has made no headway for too long.
func (p *pilot) stuck() bool {
	headway := float64(p.size().X / 4)
	if p.atEnd || p.searching || len(p.remaining()) == 0 || p.at.Distance(p.anchor) > headway {
		p.anchor, p.stalled = p.at, 0
		return false
	}
	p.stalled += p.dt
	move := &p.remaining()[0]
	slowest := p.graph.Creep()
	if p.memory.Climbing {
		slowest = min(slowest, p.graph.ClimbSpeed)
	}
	// A character that turns round covers that distance twice, at its slowest.
	allowed := patience + 2*headway/slowest + float64(3*math.Sqrt(2*headway/max(move.Grip, p.graph.Space.Lengths.Pixel))) + float64(4*p.dt)
	if move.To.X < p.at.X {
		allowed += patience
	}
	return p.stalled > allowed
}

// getUnstuck settles for a place near the goal, or jumps over what is in the way, or else asks for another route. b is what it was pressing.
func (p *pilot) getUnstuck(b moves.Buttons) moves.Buttons {
	p.stalled = 0
	if len(p.remaining()) == 1 && p.grounded() && p.nearEnd() {
		return p.settle()
	}
	left := p.remaining()
	next := slices.IndexFunc(left, func(m moves.Move) bool { return m.Kind.Flies() })
	if next >= 0 && b.Move*left[next].Speed < 0 && math.Abs(left[next].From.X-p.at.X) < p.graph.RunUpRoom(&left[next], p.dt) {
		p.shunned.Add(&left[next]) // what is in the way leaves no room for the run-up
		p.abandon()
		return moves.Buttons{}
	}
	if p.grounded() && b.Move != 0 && !p.memory.JumpHeld {
		way := math.Copysign(1, b.Move)
		for widths := hopWidths; widths > 0; widths /= 2 {
			hop, lands := p.graph.Hop(p.state(), p.at.X+float64(way*float64(widths)*p.size().X))
			if lands && (hop.To.X-p.at.X)*way > p.size().X/2 {
				return p.startFlight(&hop, true)
			}
		}
	}
	if next >= 0 {
		p.fail(&left[next])
	} else {
		p.abandon()
	}
	return moves.Buttons{}
}

// settle ends a journey that something has stopped just short. Unless that is another character, it first tries one jump onto or over it.
func (p *pilot) settle() moves.Buttons {
	end := p.remaining()[0].To
	if p.failed != end && !p.memory.JumpHeld && !p.inLine(end.X-p.at.X) {
		p.failed = end
		hop, lands := p.graph.Hop(p.state(), end.X)
		if lands {
			return p.startFlight(&hop, true)
		}
	}
	p.atEnd = true
	return p.halt()
}

// nearEnd reports whether the character is as near to the end of its route as it needs to come in a crowd.
func (p *pilot) nearEnd() bool {
	left := p.remaining()
	return len(left) > 0 && left[len(left)-1].To.Distance(p.at) <= crowdWidths*p.size().X
}

// inLine reports whether another character stands close by on one side of this one, and has the same goal and is nearer to that or has stopped.
func (p *pilot) inLine(side float64) bool {
	for i := range p.planner.pilots {
		other := &p.planner.pilots[i]
		if !other.planned || other.goal.Distance(p.goal) > crowdWidths*p.size().X {
			continue
		}
		if !other.atEnd && other.last.Distance(p.goal) >= p.last.Distance(p.goal) {
			continue
		}
		off, apart := p.axes.ToLocal(other.last).Sub(p.at), p.size().Add(other.size())
		if off.X*side > 0 && math.Abs(off.X) < apart.X && math.Abs(off.Y) < apart.Y/2 {
			return true
		}
	}
	return false
}

// ride keeps a character on a moving platform, until it can jump to a floor that is nearer to its goal.
func (p *pilot) ride() moves.Buttons {
	p.abandon()
	if p.world.Tick%rideTicks != 0 || p.memory.JumpHeld || p.withinRadius() {
		return moves.Buttons{}
	}
	goal := p.graph.Space.ToLocal(p.agent.Goal.Point)
	state := p.state()
	state.Lift = max(p.memory.GroundVelocity.Dot(p.graph.Space.Up), 0)
	hop, lands := p.graph.Hop(state, goal.X)
	if !lands || hop.To.Distance(goal) > p.at.Distance(goal)-p.size().X {
		return moves.Buttons{}
	}
	return p.startFlight(&hop, true)
}
