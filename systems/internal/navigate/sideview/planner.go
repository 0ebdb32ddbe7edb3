// Package sideview plans and follows the routes of platformer characters. Package space has the level as a character meets it,
// package moves the jumps that land there, and package graph the search. This package shares out the searching, and presses the buttons.
//
// One search is under way at a time, and each tick pays for a fixed amount of its work. What is saved of it is its request and its number
// of steps. After a restore, or a change to the level, it starts again and repeats those steps free of charge, as far as the ledger has them.
package sideview

// Sharing out the work of searching.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/navigate/plan"
	"github.com/tendon2d/tendon/systems/internal/navigate/sideview/graph"
)

const (
	// A tick pays for mostTickWork, in the units of space.Space.Work. Moving and steering a character takes about
	// characterWork of that, and less while it stands and waits for its first route. Searches get what is left, but never less than leastTickWork.
	mostTickWork  = 12000
	characterWork = 100
	waitingWork   = 70
	leastTickWork = 2400
	// moveWork is that of each move of a route that is found.
	moveWork = 3
	// turnTicks is how long a search may keep others waiting. That grows by as much each time that it has to give way, up to mostTurns.
	turnTicks = 16
	mostTurns = 1 << 10
	// Searches start in order of rank, except in one of every fairTicks ticks. graceTurns is how many a character with no route has at the best rank.
	fairTicks  = 8
	graceTurns = 2
)

// Planner implements [plan.Planner] for characters.
type Planner struct {
	// These are saved.
	ledger graph.Ledger
	debt   int // work that was done and is not yet paid for
	turn   int // the place among the agents at which the wait for a search starts
	job    job

	graphs graphs
	search graph.Search
	pilots []pilot
	found  graph.Route
}

// job is the search that is under way, for the follower that is searching.
type job struct {
	request      graph.Request
	goal         physics.Vec2 // the request's To, in the world
	steps, ticks int
}

// New returns a planner.
func New() *Planner { return &Planner{} }

// NewFollower implements [plan.Planner].
func (*Planner) NewFollower() plan.Follower { return &follower{} }

// Invalidate implements [plan.Planner].
func (p *Planner) Invalidate(region physics.Bounds) { p.graphs.invalidate(region) }

// Steer implements [plan.Planner].
func (p *Planner) Steer(world *plan.World, agents []plan.Agent) {
	p.pilots = p.pilots[:0]
	for i := range agents {
		p.pilots = append(p.pilots, newPilot(p, world, &agents[i]))
		p.pilots[i].review(i)
	}
	p.plan()
	spent := 0
	for i := range p.pilots {
		next := &p.pilots[i]
		if next.offCourse && spent < glideWork {
			spent += next.correct()
		}
		if next.graph != nil && spent < glideWork && (world.Tick+uint64(i))%glideTicks == 0 && next.adrift() {
			spent += next.findLanding()
		}
		next.steer()
	}
	p.graphs.sweep(len(agents), p.job.steps > 0)
}

// tickWork returns the work of searching that this tick pays for.
func (p *Planner) tickWork() int {
	work := mostTickWork
	for i := range p.pilots {
		if p.pilots[i].planned {
			work -= characterWork
		} else {
			work -= waitingWork
		}
	}
	return max(work, leastTickWork)
}

// plan spends this tick's budget on searches.
func (p *Planner) plan() {
	budget := p.tickWork()
	p.debt = max(p.debt-budget, 0)
	searcher := p.searcher()
	for p.debt < budget {
		if searcher == nil {
			searcher = p.startSearch()
		}
		if searcher == nil || !p.advance(searcher, budget) {
			return
		}
		searcher.adopt(&p.search, p.job.goal)
		p.debt += moveWork * len(searcher.route.Moves)
		searcher, p.job = nil, job{}
	}
}

// searcher returns the pilot whose search is under way, or nil. One that has had its turn gives way to any that waits.
func (p *Planner) searcher() (found *pilot) {
	waiting := false
	for i := range p.pilots {
		candidate := &p.pilots[i]
		if candidate.searching && found == nil {
			found = candidate
		} else {
			candidate.searching = false
			waiting = waiting || candidate.readyToSearch()
		}
	}
	p.job.ticks++
	if found != nil && waiting && p.job.ticks > turnTicks*(1+found.turns) {
		found.searching, found.wantsRoute = false, true
		found.turns = min(found.turns+1, mostTurns)
		found = nil
	}
	if found == nil {
		p.job = job{}
	}
	return found
}

// startSearch starts the search of the next pilot that waits for one, and returns that, or nil.
func (p *Planner) startSearch() *pilot {
	var next *pilot
	first := p.turn
	for i := range p.pilots {
		at := (first + i) % len(p.pilots)
		candidate := &p.pilots[at]
		if !candidate.readyToSearch() || next != nil && candidate.rank() >= next.rank() {
			continue
		}
		next, p.turn = candidate, at+1
		if candidate.rank() == 0 || candidate.world.Tick%fairTicks == 0 {
			break
		}
	}
	if next != nil {
		next.searching, next.wantsRoute = true, false
		p.job = job{request: next.request(), goal: next.agent.Goal.Point}
		p.ledger.Trim()
		p.search.Forget()
	}
	return next
}

// rank is least for the character that should search first: one that has no route, and whose search is not known to be long.
func (p *pilot) rank() int {
	if len(p.remaining()) == 0 {
		return max(p.turns-graceTurns, 0)
	}
	return 1 + p.turns
}

// advance takes the search on as far as the budget allows, and reports whether it is done.
func (p *Planner) advance(searcher *pilot, budget int) bool {
	s := &p.search
	repeat := 0
	if !s.Resumes(searcher.graph, &p.ledger, p.job.request) || s.Steps != p.job.steps {
		s.Begin(searcher.graph, &p.ledger, p.job.request)
		repeat = p.job.steps
	}
	for !s.Done() && p.debt < budget {
		if bill := s.Step(); bill.Fresh || s.Steps > repeat {
			p.debt += bill.Work
			repeat = 0
		}
	}
	p.job.steps = s.Steps
	return s.Done()
}

// Find implements [plan.Planner].
func (p *Planner) Find(world *plan.World, agent *plan.Agent, from, to physics.Vec2, dst []plan.Waypoint) ([]plan.Waypoint, bool) {
	g := p.graphs.of(world, agent)
	dst = append(dst, plan.Waypoint{Point: from})
	if g == nil {
		return dst, false
	}
	axes := &g.Space.Axes
	p.search.Begin(g, nil, graph.Request{From: axes.ToLocal(from), To: axes.ToLocal(to)})
	for !p.search.Done() {
		p.search.Step()
	}
	p.search.Route(&p.found)
	if start := axes.ToWorld(p.found.Start); start.Distance(from) > g.Space.Lengths.Margin {
		dst = append(dst, plan.Waypoint{Point: start, Action: plan.Fall})
	}
	p.graphs.sweep(len(p.pilots), p.job.steps > 0)
	return appendWaypoints(dst, axes, p.found.Moves), p.found.Reached
}
