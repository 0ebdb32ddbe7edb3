package sideview

// Steering a character that is in the air against its plan.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/navigate/sideview/moves"
)

const (
	// glideTicks is how often such a character looks for a landing, and glideWork how much of that all of them may do in a tick.
	glideTicks = 3
	glideWork  = leastTickWork / 2
	// glideMoves is how many of its route's next moves it aims at the ends of.
	glideMoves = 4
)

// deflected reports whether a character in flight has had a sudden change of velocity, after its take-off.
func (p *pilot) deflected() bool {
	change, creep := p.velocity.Sub(p.lastVelocity), p.graph.Space.Lengths.Creep
	swerved := math.Abs(change.X) > float64(p.graph.AirGrip()*p.dt)+creep || math.Abs(change.Y) > float64(p.graph.Weight*p.dt)+creep
	return p.shoved() || swerved && p.clock > p.dt
}

// correct changes the steering of a flight that is off course, if any other lands. It returns the work that took.
func (p *pilot) correct() int {
	p.graph.Space.Work = 0
	if p.graph.Correct(&p.flight, p.stateInFlight()) {
		p.astray = false
	}
	return p.graph.Space.Work
}

func (p *pilot) nearLooseBody() bool {
	contacts := p.world.Engine.Contacts
	for id := range contacts.OfBody(p.agent.Body) {
		if row := &contacts.Rows[id]; !row.Fixed && !row.Sensor() {
			return true
		}
	}
	return false
}

// shoved reports whether the game has changed the character's Velocity since the last tick.
func (p *pilot) shoved() bool {
	return p.world.Engine.Bodies.State[p.agent.Body].Velocity != p.memory.LastVelocity
}

// adrift reports whether the character is in the air with no flight that is known to be good, and not just skipping over the ground.
func (p *pilot) adrift() bool {
	if p.flying || p.supported() {
		return p.flying && p.astray
	}
	s, left := p.graph.Space, p.remaining()
	atLadder := len(left) > 0 && (left[0].Kind == moves.Climb || left[0].Kind.FromLadder()) && math.Abs(left[0].From.X-p.at.X) < p.size().X
	if p.committed || atLadder && p.velocity.Length() <= 2*p.graph.Speed || p.at.Y < s.BoundsToLocal(p.world.Level.Bounds()).Min.Y {
		return false
	}
	_, nearFloor := s.Below(p.at, p.size().Y)
	return !nearFloor || p.velocity.Y*p.velocity.Y > 2*p.graph.Weight*p.size().Y && p.velocity.Y > 0
}

// findLanding starts a flight to the goal's floor, or else back to the route, or else to any floor. It returns the work that took.
func (p *pilot) findLanding() int {
	s := p.graph.Space
	s.Work = 0
	state, airJumps := p.state(), int(max(p.graph.AirJumps-p.memory.AirJumps, 0))
	var flight moves.Move
	goal, found := s.Below(s.ToLocal(p.agent.Goal.Point), p.size().Y+p.graph.JumpHeight)
	if found {
		flight, found = p.graph.Glide(state, airJumps, p.graph.Footing(goal, p.size().X), true)
	}
	left := p.remaining()
	best := found
	for i := min(len(left), glideMoves) - 1; i >= 0 && !found; i-- {
		flight, found = p.graph.Glide(state, airJumps, left[i].To, true)
	}
	makeshift := !found
	if !found {
		flight, found = p.graph.Glide(state, 0, p.at.Sub(physics.V(0, 2*s.Side())), false)
	}
	if !found {
		flight, found = p.graph.Refuge(state, airJumps)
	}
	if found {
		if p.flying && !p.detour && makeshift {
			p.fail(&p.flight)
		}
		p.beginFlight(&flight, true)
		p.astray = !best && p.velocity.Y > 0 // a better landing may come within reach as it rises
	}
	return s.Work
}
