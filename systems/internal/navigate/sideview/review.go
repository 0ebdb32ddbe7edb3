package sideview

// Finding out, as a tick begins, whether a character is still on its route and that is still good.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/character"
	"github.com/tendon2d/tendon/systems/internal/navigate/plan"
	"github.com/tendon2d/tendon/systems/internal/navigate/sideview/graph"
	"github.com/tendon2d/tendon/systems/internal/navigate/sideview/moves"
)

const (
	// restTime is the least seconds between two searches of one character, unless its goal has jumped by farGoal times its height.
	restTime = 0.25
	farGoal  = 4
	// checkTicks spreads the comparing of routes with a changed level over this many ticks.
	checkTicks = 12
	// lateLanding is how many seconds longer than planned a flight may last.
	lateLanding = 2
	// cratesHigh is how many times its height a character may be above a floor, on something loose, and still count as on that.
	cratesHigh = 4
)

// pilot is one character in one tick.
type pilot struct {
	*follower
	planner *Planner
	graph   *graph.Graph // nil if it has no weight
	world   *plan.World
	agent   *plan.Agent
	memory  *character.Memory
	pressed *character.Controls // in the last tick
	dt      float64

	// These are in its own axes. base is the speed toward +x of the ground, or what it has kept of that in the air.
	at, velocity physics.Vec2
	base         float64
	offCourse    bool // its flight has just stopped being sure to land
	blocked      bool // it tried to walk in the last tick, and did not move
}

func newPilot(planner *Planner, world *plan.World, agent *plan.Agent) pilot {
	g := planner.graphs.of(world, agent)
	p := pilot{follower: agent.Follower.(*follower), planner: planner, graph: g, world: world, agent: agent, dt: world.Duration}
	controller := world.Engine.Characters.Of(agent.Body)
	p.memory, p.pressed = &controller.Memory, &controller.Controls
	if g != nil {
		state := &world.Engine.Bodies.State[agent.Body]
		p.at, p.velocity = g.Space.ToLocal(state.Position), g.Space.ToLocal(state.Velocity)
		p.base = p.memory.GroundVelocity.Dot(g.Space.Right)
	}
	return p
}

func (p *pilot) grounded() bool { return p.memory.Ground != 0 }

// supported reports whether the character stands, climbs or swims.
func (p *pilot) supported() bool { return p.grounded() || p.memory.Climbing || p.memory.Swimming }

func (p *pilot) size() physics.Vec2 { return p.graph.Space.Box.Size() }

// review brings the follower up to date with the last tick. index is the pilot's place among the agents.
func (p *pilot) review(index int) {
	if p.graph == nil {
		p.Reset()
		return
	}
	p.rest = max(p.rest-p.dt, 0)
	p.reviewGoal()
	if p.planned && p.axes != p.graph.Space.Axes {
		p.abandon()
	}
	p.doubtful = p.planned && (p.doubtful || p.world.Changed)
	if p.doubtful && (p.world.Tick+uint64(index))%checkTicks == 0 {
		p.doubtful = false
		p.outdated = p.outdated || p.levelDiffers()
		p.wantsRoute = p.wantsRoute || p.outdated
	}

	position := p.world.Engine.Bodies.State[p.agent.Body].Position
	teleported := position.Distance(p.last) > p.size().Y+float64(2*(p.velocity.Length()+p.graph.Speed)*p.graph.Tick) && position != p.memory.LastPosition
	p.blocked = p.grounded() && p.pressed.Move != 0 && position.Distance(p.last) < p.graph.Space.Lengths.Touch/100
	p.last = position
	switch {
	case teleported:
		p.abandon()
	case p.flying:
		p.reviewFlight()
	case !p.supported():
		p.displaced = true
		p.committed = p.committed && !p.shoved()
	case p.displaced || position != p.memory.LastPosition:
		p.displaced, p.committed = false, false
		if len(p.remaining()) > 0 && !p.onRoute() && !p.rejoins() {
			p.leaveRoute()
		}
	}
	p.lastVelocity = p.velocity
}

// reviewGoal asks for a route if the one that there is was planned for something else.
func (p *pilot) reviewGoal() {
	goal := p.agent.Goal
	moved := goal.Point.Distance(p.goal)
	if p.planned && moved > farGoal*p.size().Y || p.atEnd && moved > p.size().X {
		p.rest, p.shunned = 0, graph.Shunned{}
	}
	obsolete := !p.planned || p.goalMoved() || goal.Radius != p.radius || p.profile != p.graph.Profile
	p.wantsRoute = p.wantsRoute || obsolete && !p.searching
}

func (p *pilot) goalMoved() bool {
	return p.agent.Goal.Point.Distance(p.goal) > p.graph.Space.Lengths.Pixel
}

// levelDiffers reports whether the level has changed along the rest of the route. If the goal cannot be reached, any change counts.
func (p *pilot) levelDiffers() bool {
	if p.world.Level.Fingerprint() == p.fingerprint {
		return false
	}
	left := p.remaining()
	for i := range left {
		if p.surroundings(&left[i]) != left[i].Surroundings {
			return true
		}
	}
	return !p.route.Reached
}

// surroundings returns the fingerprint of the level round a move.
func (p *pilot) surroundings(move *moves.Move) uint64 {
	own, box := p.graph.Space.Box, move.Box()
	box = physics.Bounds{Min: box.Min.Add(own.Min), Max: box.Max.Add(own.Max)}
	return p.world.Level.FingerprintIn(p.axes.BoundsToWorld(box.Inflate(own.Size().X)))
}

// reviewFlight ends a flight that has landed.
func (p *pilot) reviewFlight() {
	if !p.supported() {
		if p.clock > p.flight.Seconds+lateLanding {
			p.abandon()
		} else if p.shoved() && (p.detour || p.wantsRoute || !p.route.Reached) { // the throw may take it where its route does not
			p.astray = true
		} else if !p.astray && p.deflected() && !p.graph.Lands(&p.flight, p.stateInFlight()) {
			// What the level has done to it may be only more than Lands can foresee, so its flight is kept unless a better one is found.
			p.astray, p.offCourse = p.shoved() || p.nearLooseBody(), true
		}
		return
	}
	p.flying = false
	nearStart := p.at.Distance(p.flight.From) < min(p.graph.Space.Radius, p.at.Distance(p.flight.To))
	if p.flight.Kind == moves.Fall && !p.detour && p.grounded() && nearStart {
		return // a round foot has only skipped on the corner
	}
	p.committed, p.displaced = false, false
	p.anchor, p.stalled = p.at, 0
	if !p.detour && p.next < len(p.route.Moves) {
		p.next++
	}
	switch {
	case len(p.remaining()) == 0:
		p.abandon()
	case p.detour && !p.onRoute():
		p.leaveRoute()
	case !p.detour && !p.onRoute() && !p.canWalkTo(p.flight.To):
		p.fail(&p.flight)
	}
}

// leaveRoute gives up a route that the character has fallen from. If it had only just landed, that counts
// against the flight, or else one that skids off its landing would be tried for ever.
func (p *pilot) leaveRoute() {
	if p.next > 0 && p.route.Moves[p.next-1].Kind.Flies() {
		p.fail(&p.route.Moves[p.next-1])
	} else {
		p.abandon()
	}
}

// onRoute reports whether the character can begin its next move from where it is.
func (p *pilot) onRoute() bool {
	move := &p.remaining()[0]
	if p.memory.Swimming {
		return p.route.Start.Distance(p.at) < p.graph.Space.Side()
	}
	if p.memory.Climbing {
		return move.Kind == moves.Climb || move.Kind.FromLadder() || math.Abs(move.To.Y-p.at.Y) < p.size().Y
	}
	if move.Kind == moves.Climb {
		return math.Abs(move.To.X-p.at.X) < p.size().X && p.at.Y > min(move.From.Y, move.To.Y)-float64(p.size().Y/2)
	}
	if move.Kind.Flies() {
		return p.canWalkTo(move.From)
	}
	return p.canWalkTo(move.To)
}

// rejoins reports whether the character is on its route once that has lost the walks which it passed in the air.
func (p *pilot) rejoins() bool {
	p.skipDone()
	return p.onRoute()
}

// canWalkTo reports whether the floor under the character leads to a point.
func (p *pilot) canWalkTo(point physics.Vec2) bool {
	floor, found := p.graph.Space.Below(p.at, cratesHigh*p.size().Y)
	return found && p.graph.Space.Leads(floor, point)
}

// readyToSearch reports whether the character needs a route, and is somewhere that one can start from.
func (p *pilot) readyToSearch() bool {
	return p.wantsRoute && p.rest == 0 && p.supported() && !p.flying && !p.committed && !p.riding()
}

// riding reports whether the character stands on something that moves, with no floor near.
func (p *pilot) riding() bool {
	if !p.grounded() || p.memory.GroundVelocity == (physics.Vec2{}) {
		return false
	}
	_, found := p.graph.Space.Below(p.at, 2*p.size().Y)
	return !found
}

func (p *pilot) request() graph.Request {
	goal := p.agent.Goal
	return graph.Request{From: p.at, To: p.graph.Space.ToLocal(goal.Point), Radius: goal.Radius, Climbing: p.memory.Climbing, Shunned: p.shunned}
}

// adopt takes the route of a search that is done, whose goal was a point of the world.
func (p *pilot) adopt(search *graph.Search, goal physics.Vec2) {
	search.Route(&p.route)
	p.next = 0
	if !p.route.Reached && p.shunned != (graph.Shunned{}) { // a flight that may fail is better than none
		p.shunned, p.failed = graph.Shunned{}, physics.Vec2{}
		p.abandon()
		return
	}
	p.planned, p.searching, p.wantsRoute, p.doubtful, p.outdated = true, false, false, false, false
	p.goal, p.radius = goal, search.Radius
	p.axes, p.profile = p.graph.Space.Axes, p.graph.Profile
	p.fingerprint = p.world.Level.Fingerprint()
	for i := range p.route.Moves {
		p.route.Moves[i].Surroundings = p.surroundings(&p.route.Moves[i])
	}
	p.turns, p.rest = 0, restTime
	p.atEnd = p.atEnd && len(p.route.Moves) == 1 && p.route.Moves[0].To.Distance(p.at) <= p.graph.Space.Lengths.Pixel
	// It may have walked on during a long search.
	p.displaced = p.displaced || search.From.Distance(p.at) > p.size().X
}
