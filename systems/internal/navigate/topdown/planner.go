// Package topdown plans and follows the routes of walkers. Each walker keeps the next stretch of its route, and reviews that
// every few ticks (follow.go). One that needs a new route waits for a search, which all with the same goal share (schedule.go).
// On its way it steers round the others (avoid.go).
package topdown

// The planner, and the order of its work in a tick.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/character"
	"github.com/tendon2d/tendon/systems/internal/navigate/plan"
	"github.com/tendon2d/tendon/systems/internal/navigate/roadmap"
)

// Planner is the [plan.Planner] of walkers.
type Planner struct {
	jobs [maxJobs]job // the state

	// The rest are caches and working memory.
	atlas    atlas
	searches [maxJobs]roadmap.Search // by job
	asked    roadmap.Search          // for Find
	world    *plan.World
	walkers  []walker
	waiting  []*walker
	crowd    crowd
	points   []physics.Vec2
}

// walker is an agent in the present tick.
type walker struct {
	*follower
	agent    *plan.Agent
	controls *character.Walker
	on       *sheet
	position physics.Vec2
}

// New returns a planner with no routes.
func New() *Planner { return &Planner{} }

// NewFollower implements [plan.Planner].
func (p *Planner) NewFollower() plan.Follower { return &follower{} }

// Invalidate implements [plan.Planner].
func (p *Planner) Invalidate(region physics.Bounds) { p.atlas.invalidate(region) }

// Steer implements [plan.Planner].
func (p *Planner) Steer(world *plan.World, agents []plan.Agent) {
	p.world, p.walkers, p.waiting = world, p.walkers[:0], p.waiting[:0]
	p.atlas.begin()
	for i := range agents {
		agent := &agents[i]
		f := agent.Follower.(*follower)
		p.walkers = append(p.walkers, walker{
			follower: f, agent: agent, controls: world.Engine.Characters.Walker(agent.Body),
			on: p.atlas.sheetFor(world, agent, &f.fitted), position: world.Engine.Bodies.State[agent.Body].Position,
		})
	}
	for i := range p.walkers {
		w := &p.walkers[i]
		p.observe(w, i)
		if w.want != nothing {
			p.waiting = append(p.waiting, w)
		}
	}
	p.schedule()
	p.crowd.begin()
	for i := range p.walkers {
		p.crowd.add(&p.walkers[i], p.head(&p.walkers[i]))
	}
	p.crowd.steer(p.walkers, world)
}

// Find implements [plan.Planner].
func (p *Planner) Find(world *plan.World, agent *plan.Agent, from, to physics.Vec2, dst []plan.Waypoint) (route []plan.Waypoint, reached bool) {
	p.atlas.begin()
	on := p.atlas.sheetFor(world, agent, &fitting{}).Map
	start, ok := on.Stand(from)
	dst = append(dst, plan.Waypoint{Point: from})
	if !ok {
		return dst, false
	}
	p.points = p.points[:0]
	if end, ok := on.Stand(to); ok {
		p.points = p.asked.Shortest(on, start, end, p.points)
	}
	reached = len(p.points) > 0
	if !reached {
		p.asked.Use(on, roadmap.Query{Root: start, Aim: to, Mode: roadmap.Outward})
		p.points = p.asked.Shortest(on, start, p.asked.Nearest(), p.points)
	}
	for _, point := range p.points {
		if point != dst[len(dst)-1].Point {
			dst = append(dst, plan.Waypoint{Point: point})
		}
	}
	return dst, reached
}

// ticksIn returns the number of ticks in some seconds, from 1 to 255.
func ticksIn(seconds float64, world *plan.World) uint8 {
	return uint8(max(1, min(math.Round(seconds*world.TickRate), math.MaxUint8)))
}
