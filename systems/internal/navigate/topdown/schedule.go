package topdown

// Sharing searches between walkers, and spreading them over ticks.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/navigate/roadmap"
)

const (
	// maxJobs is how many searches may be under way. A request has a bit for each.
	maxJobs = 16
	// The work of one tick, in the units of package roadmap. It grows with the crowd, as the rest of the tick does.
	baseWork, walkerWork = 12000, 6
	// firstBoost multiplies that while a walker stands waiting for its first route.
	firstBoost = 8
	// A search begins again when the level changes. Its budget doubles after this many such changes, so that it ends even if they never do.
	restartsToDouble, mostDoublings = 4, 20
	// maxRounds is how often in a tick the walkers may ask their searches to go farther.
	maxRounds = 8
	// nearestWork is charged for picking the nearest place from a finished search.
	nearestWork = 2000
)

// job is a search that walkers wait for, or that they may use again.
type job struct {
	jobState
	// These hold for one round.
	waiter *walker // any of those that wait for it
	need   float64 // the most that they need
	boost  int
}

// jobState is what is saved of a job. It is zero for a free one.
type jobState struct {
	roadmap.Query
	footprint uint64 // the key of its sheet
	progress  int
	restarts  uint8
	usedIn    uint64 // the last tick in which a walker waited for it
}

// schedule does one tick's work for the walkers that want routes.
func (p *Planner) schedule() {
	for i := range p.jobs {
		j := &p.jobs[i]
		switch {
		case !p.world.Changed:
		case j.usedIn+1 == p.world.Tick && j.footprint != 0:
			j.progress, j.restarts = 0, min(j.restarts, math.MaxUint8-1)+1
		default:
			j.jobState = jobState{}
		}
	}
	if len(p.waiting) == 0 {
		return
	}
	for _, w := range p.waiting {
		p.keepJob(w)
	}
	budget := baseWork + walkerWork*len(p.walkers)
	left := [2]int{budget / 2, budget / 2} // for searching, and for handing out routes
	for range maxRounds {
		p.assign()
		left[0] -= p.search(left[0])
		spent, again := p.serve(left[1])
		if left[1] -= spent; !again || min(left[0], left[1]) <= 0 {
			break
		}
	}
}

// keepJob marks the job that a walker waits for as in use, unless that is no longer the one that it joined.
func (p *Planner) keepJob(w *walker) {
	if w.job == 0 {
		return
	}
	if j := &p.jobs[w.job-1]; j.footprint == w.footprint && (j.Mode == roadmap.Outward) == (w.stage == exploring) {
		j.usedIn = p.world.Tick
	} else {
		w.job = 0
	}
}

// turn returns the index of the waiting walker that is first in this tick. It goes round them all evenly.
func (p *Planner) turn() int {
	const golden = 0x9e3779b9
	return int(uint64(uint32(p.world.Tick*golden)) * uint64(len(p.waiting)) >> 32)
}

// eachWaiting visits the walkers that still want a route, until visit returns false.
func (p *Planner) eachWaiting(visit func(*walker) bool) {
	start := p.turn()
	for _, part := range [2][]*walker{p.waiting[start:], p.waiting[:start]} {
		for _, w := range part {
			if w.want != nothing && !visit(w) {
				return
			}
		}
	}
}

// assign gives a job to each walker that has none, and finds what each job is needed for.
func (p *Planner) assign() {
	for i := range p.jobs {
		p.jobs[i].waiter, p.jobs[i].need, p.jobs[i].boost = nil, 0, 1
	}
	refusals := 0
	p.eachWaiting(func(w *walker) bool {
		// Once the jobs are all taken, only a few more walkers look for one to share.
		if w.job == 0 && (refusals > 4*maxJobs || !p.join(w)) {
			refusals++
			return true
		}
		j := &p.jobs[w.job-1]
		j.waiter, j.need = w, max(j.need, w.need)
		if w.want == first {
			j.boost = firstBoost
		}
		return true
	})
}

// join finds or begins the search for the present stage of a walker's request. It reports false if all the jobs are taken.
func (p *Planner) join(w *walker) bool {
	place, _ := w.on.Stand(w.position)
	if w.stage == toGoal {
		var ok bool
		w.asked = w.goal
		if w.target, ok = w.on.Stand(w.goal); !ok {
			p.giveUp(w)
		}
	}
	query := roadmap.Query{Root: w.target, Aim: place, Mode: roadmap.ForOne}
	if w.stage == exploring {
		query = roadmap.Query{Root: place, Aim: w.goal, Mode: roadmap.Outward}
	}
	index := p.sharedJob(w, query)
	if index < 0 {
		if index = p.idleJob(); index < 0 {
			return false
		}
		p.jobs[index].jobState = jobState{Query: query, footprint: w.footprint}
		w.own = w.own || w.stage == exploring
	}
	j := &p.jobs[index]
	if j.Mode == roadmap.ForOne && j.progress == 0 && j.Aim.Distance(place) > w.on.Reach() {
		j.Mode = roadmap.ForAll
	}
	j.usedIn, w.job, w.need = p.world.Tick, uint8(index+1), math.Inf(1)
	if w.stage != exploring {
		w.need = place.Distance(j.Root)
	}
	return true
}

// sharedJob returns the index of the job that is nearest to answering a query, or -1 if none is near enough.
// A walker settles for a goal near its own if that is moving anyway, or until it has a better route.
func (p *Planner) sharedJob(w *walker, query roadmap.Query) int {
	best, least := -1, 0.0
	if (w.moving || w.want == first) && w.stage != toNearest {
		least = driftShare * driftShare / 4 * w.position.DistanceSquared(w.goal)
	}
	for i := range p.jobs {
		j := &p.jobs[i]
		if j.footprint != w.footprint || (j.Mode == roadmap.Outward) != (w.stage == exploring) {
			continue
		}
		miss := j.Root.DistanceSquared(query.Root)
		if w.stage == exploring {
			miss = j.Aim.DistanceSquared(query.Aim)
		}
		if miss <= least && (w.stage != exploring || w.tried&(1<<i) == 0) {
			best, least = i, miss
		}
	}
	return best
}

// idleJob returns the index of the job that has gone unused for longest, or -1 if walkers wait for them all.
func (p *Planner) idleJob() int {
	best, oldest := -1, p.world.Tick
	for i := range p.jobs {
		if p.jobs[i].usedIn < oldest {
			best, oldest = i, p.jobs[i].usedIn
		}
	}
	return best
}

// search shares a budget among the jobs, and returns what they have spent of it.
func (p *Planner) search(budget int) (spent int) {
	count := 0
	for i := range p.jobs {
		if j := &p.jobs[i]; j.waiter != nil {
			p.searches[i].Use(j.waiter.on.Map, j.Query)
			if frontier := p.searches[i].Frontier(j.progress); frontier <= j.need && !math.IsInf(frontier, 1) {
				count++
			} else {
				j.waiter = nil
			}
		}
	}
	for i := range p.jobs {
		j := &p.jobs[i]
		if j.waiter == nil {
			continue
		}
		boost := j.boost << min(j.restarts/restartsToDouble, mostDoublings)
		share := int(min(int64(max(budget-spent, 0)/count)*int64(boost), math.MaxInt32/2))
		var work int
		j.progress, work = p.searches[i].Advance(j.progress, j.need, share)
		spent += work / boost
		count--
	}
	return spent
}

// serve hands out the routes that are ready, the most wanted first. It reports whether any walker now waits for something else.
func (p *Planner) serve(budget int) (spent int, again bool) {
	var frontiers [maxJobs]float64
	for i := range p.jobs {
		frontiers[i] = math.NaN()
	}
	offer := func(w *walker) bool {
		if w.job == 0 {
			return true
		}
		i := w.job - 1
		if math.IsNaN(frontiers[i]) {
			frontiers[i] = p.searches[i].Frontier(p.jobs[i].progress)
		}
		if w.need <= frontiers[i] {
			boost := 1
			if w.want == first {
				boost = firstBoost
			}
			spent += p.answer(w, &p.jobs[i], &p.searches[i]) / boost
			again = again || w.want != nothing
		}
		return spent < budget
	}
	// In one tick of four no walker comes first, so that none waits for ever.
	if p.world.Tick%4 != 0 {
		p.eachWaiting(func(w *walker) bool { return w.want < urgent || offer(w) })
	}
	if spent < budget {
		p.eachWaiting(offer)
	}
	return spent, again
}

// answer gives a walker what its search has found, or has it wait for more. It returns the work done.
func (p *Planner) answer(w *walker, j *job, search *roadmap.Search) (work int) {
	if w.stage == exploring {
		w.tried |= 1 << (w.job - 1)
		w.target, w.stage, w.job = search.Nearest(), toNearest, 0
		return nearestWork
	}
	place, ok := w.on.Stand(w.position)
	entry := roadmap.Entry{Cost: math.Inf(1)}
	if ok {
		entry, work = search.Enter(place, j.progress)
	}
	switch {
	case ok && search.Need(place, entry.Cost) > search.Frontier(j.progress):
		w.need = search.Retry(place, entry, j.progress)
	case !math.IsInf(entry.Cost, 1):
		points, whole := search.Route(entry, maxPoints, w.points[:0])
		p.accept(w, len(points), whole, j.Root)
		w.shorten(place)
	case w.stage == toGoal && j.Root != w.target: // that says nothing of its own goal
		w.job, w.moving, w.want = 0, false, min(w.want, urgent)
	case w.own || !ok:
		w.outdated = w.outdated && w.stage != toGoal
		w.stage, w.target = toNearest, w.position
		p.accept(w, 0, true, w.target)
	default:
		p.giveUp(w)
	}
	return work
}

// giveUp turns a walker's request from its goal to the nearest place that it can reach.
func (p *Planner) giveUp(w *walker) {
	w.outdated = w.outdated && w.stage != toGoal // a change from now on may open a way
	w.stage, w.job = exploring, 0
	// With a Radius, the nearest place may yet be near enough.
	w.unreachable = w.unreachable || w.agent.Goal.Radius == 0
}

// accept ends a request with a route to a place, whose points the walker holds already.
func (p *Planner) accept(w *walker, count int, whole bool, end physics.Vec2) {
	w.count, w.at, w.partial, w.straight = uint8(count), 0, !whole, false
	w.outdated = w.outdated && w.stage != toGoal
	w.unreachable = w.stage == toNearest && end.Distance(w.goal) > w.agent.Goal.Radius
	w.planned = w.asked
	if w.stage == toGoal && end != w.target {
		w.planned = end
	}
	w.request = request{}
}
