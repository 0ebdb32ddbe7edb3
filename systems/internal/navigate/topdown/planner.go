// Package topdown plans and follows the routes of walkers. Each walker keeps the next stretch of its route, follows it (course.go), and
// reviews it every few ticks (review.go). One that needs a new route waits for a search, which all with the same goal
// share (schedule.go). On its way it steers round the others (avoid.go), and gives way in a jam (yield.go).
package topdown

// The planner, and the order of its work in a tick.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/area"
	"github.com/tendon2d/tendon/systems/internal/character"
	"github.com/tendon2d/tendon/systems/internal/navigate/plan"
	"github.com/tendon2d/tendon/systems/internal/navigate/roadmap"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// Planner is the [plan.Planner] of walkers.
type Planner struct {
	// These are the state.
	jobs    [maxJobs]job
	covered int  // the most progress that any has made
	coarse  bool // the walkers have had many footprints, so those are rounded up further

	// The rest are caches and working memory.
	atlas      atlas
	searches   [maxJobs]roadmap.Search // by job
	asked      roadmap.Search          // for Find
	world      *plan.World
	walkers    []walker
	waiting    []*walker
	background uint16 // a bit for each job with walkers that can wait
	starts     int    // how many walkers have had a new goal in this tick
	crowd      crowd
	subject    area.Subject
	unused     []follower
	points     []physics.Vec2
}

// walker is an agent in the present tick.
type walker struct {
	*follower
	agent              *plan.Agent
	controls           *character.Walker
	on                 *sheet
	position, velocity physics.Vec2
	course
	priority priority // if it wants a route
	// fitted is a cache, which holds for whichever walker has this place in the list.
	fitted fitting
}

// New returns a planner with no routes.
func New() *Planner { return &Planner{} }

// NewFollower implements [plan.Planner].
func (p *Planner) NewFollower() plan.Follower {
	// Every tick reads each follower but few of its points, so the followers lie close together.
	const batch = 32
	if len(p.unused) == 0 {
		p.unused = make([]follower, batch)
	}
	f := &p.unused[0]
	f.points, p.unused = new([maxPoints]physics.Vec2), p.unused[1:]
	return f
}

// Invalidate implements [plan.Planner].
func (p *Planner) Invalidate(region physics.Bounds) { p.atlas.invalidate(region) }

// Steer implements [plan.Planner].
func (p *Planner) Steer(world *plan.World, agents []plan.Agent) {
	p.world, p.walkers, p.waiting = world, table.Resize(p.walkers, len(agents)), p.waiting[:0]
	p.starts = 0
	p.ageJobs()
	p.atlas.begin(p.coarse)
	for i := range agents {
		w, agent := &p.walkers[i], &agents[i]
		state := &world.Engine.Bodies.State[agent.Body]
		w.follower, w.agent, w.controls = agent.Follower.(*follower), agent, world.Engine.Characters.Walker(agent.Body)
		w.on, w.position, w.velocity = p.atlas.sheetFor(world, agent, &w.fitted), state.Position, state.Velocity
		p.observe(w, i)
		w.course = p.head(w)
		if w.want != nothing {
			p.enlist(w)
		}
	}
	p.coarse = p.coarse || p.atlas.inUse > manySheets
	p.schedule()
	p.crowd.steer(p.walkers, world)
	p.allowForDrift()
}

// Find implements [plan.Planner].
func (p *Planner) Find(world *plan.World, agent *plan.Agent, from, to physics.Vec2, dst []plan.Waypoint) (route []plan.Waypoint, reached bool) {
	p.atlas.begin(false)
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
		p.asked.Use(on, roadmap.Query{Root: start, Aim: to, Mode: roadmap.Outward}, 0)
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
