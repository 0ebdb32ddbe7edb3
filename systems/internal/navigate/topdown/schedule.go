package topdown

// Sharing searches between walkers, and spreading them over ticks.

import (
	"math"
	"math/bits"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/navigate/roadmap"
)

const (
	// maxJobs is how many searches may be under way. A request has a bit for each.
	maxJobs = 16
	// maxBackground is how many of those may be for walkers that can wait. More would only make each of them slower.
	maxBackground = 3
	// The work of one tick in handing out routes, in the units of package roadmap. It grows with the crowd.
	serveWork, walkerWork = 6000, 1
	// The budgets are multiplied by this for a walker that stands waiting for its first route. It is less for the search
	// of a crowd once that goes farther than any before it, as the map must then be built, which is many times slower.
	firstBoost, crowdBoost = 8, 3
	// Before a world's first tick, which loads the level, it is so large that all set out at once.
	loadingBoost = 1024
	// An idle job is kept for about as long as it took, at this many nodes in a tick.
	nodesPerTick = 64
	// A search begins again when the level changes, which keeps to the budget. After this many times it is repaired, so that it ends.
	mostRestarts = 3
	// maxRounds is how often in a tick the walkers may ask their searches to go farther.
	maxRounds = 8
	// nearestWork is charged for picking the nearest place from a finished search.
	nearestWork = 2000
	// rejoinWork is charged for looking up one node and copying its route.
	rejoinWork = 100
)

// priority is which budget a search is paid from.
type priority uint8

const (
	forPatient priority = iota // all its walkers are on their way to a moving goal, and have far to go
	forOthers
	forFirst // one stands waiting for its first route
)

// searchWork is the budget of each priority in one tick.
var searchWork = [...]int{forPatient: 2500, forOthers: 5000, forFirst: 6000}

// job is a search that walkers wait for, or that they may use again.
type job struct {
	jobState
	// These hold for one round.
	waiter   *walker // any of those that wait for it
	need     float64 // the most that they need
	boost    int
	priority priority
}

// jobState is what is saved of a job. It is zero for a free one.
type jobState struct {
	roadmap.Query
	footprint uint64 // the key of its sheet
	progress  int
	restarts  uint8
	usedIn    uint64 // the last tick in which a walker waited for it
}

// ageJobs begins a tick. If the level has changed, it drops the jobs that nobody waits for.
func (p *Planner) ageJobs() {
	p.background = 0
	for i := range p.jobs {
		j := &p.jobs[i]
		switch {
		case !p.world.Changed:
		case j.usedIn+1 != p.world.Tick || j.footprint == 0:
			j.jobState = jobState{}
		case j.restarts < mostRestarts:
			j.progress, j.restarts = 0, j.restarts+1
		}
	}
}

// schedule does one tick's work for the walkers that want routes.
func (p *Planner) schedule() {
	if len(p.waiting) == 0 {
		return
	}
	searching, serving := searchWork, serveWork+walkerWork*len(p.walkers)
	for range maxRounds {
		p.assign()
		for i := range searching {
			searching[i] -= p.search(searching[i], priority(i))
		}
		spent, again := p.serve(serving)
		serving -= spent
		if !again || min(slices.Min(searching[:]), serving) <= 0 {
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
		return
	}
	if w.priority == forPatient {
		p.background |= 1 << (w.job - 1)
	}
}

// enlist adds a walker that wants a route to those that wait in this tick.
func (p *Planner) enlist(w *walker) {
	switch {
	case w.want == first:
		w.priority = forFirst
	case w.moving && w.wayToGo() > 3*w.on.Reach():
		w.priority = forPatient
	default:
		w.priority = forOthers
	}
	p.keepJob(w)
	// One that is on its way to a moving goal looks for a search once in each review.
	if w.job != 0 || w.wait <= 1 || w.want != better || !w.moving {
		p.waiting = append(p.waiting, w)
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

func (p *Planner) loading() bool { return p.world.Engine.Bodies.Clock.Tick == 0 }

// boost returns by how much the budget is multiplied for a walker that has a job.
func (p *Planner) boost(w *walker) int {
	switch {
	case w.want != first:
		return 1
	case p.loading():
		return loadingBoost
	case p.jobs[w.job-1].Mode == roadmap.ForOne || p.jobs[w.job-1].progress < p.covered:
		return firstBoost
	}
	return crowdBoost
}

// assign gives a job to each walker that has none, and finds what each job is needed for.
func (p *Planner) assign() {
	for i := range p.jobs {
		p.jobs[i] = job{jobState: p.jobs[i].jobState, boost: 1}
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
		j.boost, j.priority = max(j.boost, p.boost(w)), max(j.priority, w.priority)
		return true
	})
}

// join finds or begins the search for the present stage of a walker's request. It reports false if all the jobs are taken.
func (p *Planner) join(w *walker) bool {
	place, _ := w.on.Stand(w.position)
	if w.stage == toGoal {
		var ok bool
		w.asked = w.goal
		w.target, ok = w.on.Stand(w.goal)
		if !ok {
			p.giveUp(w)
		}
	}
	query := roadmap.Query{Root: w.target, Aim: place, Mode: roadmap.ForOne}
	if w.stage == exploring {
		query = roadmap.Query{Root: place, Aim: w.goal, Mode: roadmap.Outward}
	}
	index := p.sharedJob(w, query)
	if w.priority == forPatient && bits.OnesCount16(p.background) >= maxBackground && (index < 0 || p.background&(1<<index) == 0) {
		return false
	}
	if index < 0 {
		index = p.idleJob()
		if index < 0 {
			return false
		}
		if query.Mode == roadmap.ForOne && p.goalIsShared(w) {
			query.Mode = roadmap.ForAll
		}
		p.jobs[index].jobState = jobState{Query: query, footprint: w.footprint}
		w.own = w.own || w.stage == exploring
	}
	j := &p.jobs[index]
	j.usedIn, w.job, w.need = p.world.Tick, uint8(index+1), math.Inf(1)
	if w.priority == forPatient {
		p.background |= 1 << index
	}
	if w.stage != exploring {
		w.need = max(place.Distance(j.Root), w.remaining-w.planned.Distance(j.Root)-w.on.Reach())
	}
	return true
}

// goalIsShared reports whether a search all round a walker's goal is worth its cost, which is that of many aimed ones.
// It is if a walker that is not near this one has the same goal, or if many have nearly that.
func (p *Planner) goalIsShared(w *walker) bool {
	tolerance, count := w.tolerance(), 0
	for i := range p.walkers {
		other := &p.walkers[i]
		if other.on != w.on || other.goal.DistanceSquared(w.goal) > tolerance*tolerance || other.position.Distance(w.position) <= w.on.Reach() {
			continue
		}
		count++
		if other.goal == w.goal || count >= max(maxJobs, len(p.walkers)/8) {
			return true
		}
	}
	return false
}

// sharedJob returns the index of the job that has come farthest of those that answer a query well enough, or -1.
func (p *Planner) sharedJob(w *walker, query roadmap.Query) int {
	best, tolerance := -1, w.tolerance()
	for i := range p.jobs {
		j := &p.jobs[i]
		if j.footprint != w.footprint || (j.Mode == roadmap.Outward) != (w.stage == exploring) {
			continue
		}
		suits := j.Root.DistanceSquared(query.Root) <= tolerance*tolerance
		if j.Mode != roadmap.ForAll && j.Root != query.Root { // it would have to go far out of its way for any but a neighbour
			suits = suits && j.Aim.Distance(query.Aim) <= w.on.Reach()
		}
		if w.stage == exploring {
			suits = j.Aim.DistanceSquared(query.Aim) <= tolerance*tolerance && w.tried&(1<<i) == 0
		}
		if suits && (best < 0 || j.progress > p.jobs[best].progress) {
			best = i
		}
	}
	return best
}

// tolerance returns how far from a walker's goal a search may end, and still be of use. A moving goal will be elsewhere by the time
// that a long search is over, so the walkers that chase it need only a few searches: recent ones if they are near, and old ones if they are far.
func (w *walker) tolerance() float64 {
	switch {
	case w.stage == toNearest || w.exact:
		return 0
	case w.want == first: // it will ask again if the goal stays where it is
		return driftShare * w.wayToGo()
	case !w.moving:
		return 0
	case w.want == better && !w.outdated && !w.partial:
		return min(3*driftShare*w.wayToGo(), 0.6*w.planned.Distance(w.goal))
	}
	return 3 * driftShare * w.wayToGo()
}

// idleJob returns the index of the job that is least worth keeping, or -1 if walkers wait for them all.
func (p *Planner) idleJob() int {
	best, least := -1, uint64(math.MaxUint64)
	for i := range p.jobs {
		j := &p.jobs[i]
		if worth := j.usedIn + uint64(j.progress/nodesPerTick); j.usedIn != p.world.Tick && worth < least {
			best, least = i, worth
		}
	}
	return best
}

// search shares a budget among the jobs of one priority, and returns what they have spent of it.
func (p *Planner) search(budget int, which priority) (spent int) {
	var due uint16
	for i := range p.jobs {
		if j := &p.jobs[i]; j.waiter != nil && j.priority == which {
			p.searches[i].Use(j.waiter.on.Map, j.Query, j.progress)
			if frontier := p.searches[i].Frontier(j.progress); frontier <= j.need && !math.IsInf(frontier, 1) {
				due |= 1 << i
			}
		}
	}
	for ; due != 0; due &= due - 1 {
		i, count := bits.TrailingZeros16(due), bits.OnesCount16(due)
		j := &p.jobs[i]
		var work int
		j.progress, work = p.searches[i].Advance(j.progress, j.need, max(budget-spent, 0)/count*j.boost)
		spent += work / j.boost
		p.covered = max(p.covered, j.progress)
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
			boost := p.boost(w)
			spent += p.answer(w, &p.jobs[i], &p.searches[i]) / boost
			w.course = p.head(w)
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
	if p.rejoin(w, j, search) {
		return rejoinWork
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
		p.takeRoute(w, j, search, entry)
		w.shorten(place)
	case w.stage == toGoal && j.Root != w.target: // that says nothing of its own goal
		w.job, w.exact = 0, true
	case w.own || !ok:
		w.outdated = w.outdated && w.stage != toGoal
		w.stage, w.target = toNearest, w.position
		p.accept(w, 0, true, w.target)
	default:
		p.giveUp(w)
	}
	return work
}

// rejoin is the quick answer for a walker that is still on its way to a moving goal: a route from the point that it is heading for.
// It reports whether it has dealt with the walker.
func (p *Planner) rejoin(w *walker, j *job, search *roadmap.Search) bool {
	if w.want != better || !w.moving || w.at == w.count || len(p.walkers) < crowdPerSkip {
		return false
	}
	entry, isNode := search.EnterAt(w.aim, j.progress)
	switch {
	case isNode && !math.IsInf(entry.Cost, 1):
		p.takeRoute(w, j, search, entry)
		w.skipped = mostSkips // the next review may find that it can leave that point out
	case isNode && !math.IsInf(search.Frontier(j.progress), 1):
		w.need = search.Retry(w.aim, entry, j.progress)
	default:
		return false
	}
	return true
}

func (p *Planner) takeRoute(w *walker, j *job, search *roadmap.Search, entry roadmap.Entry) {
	points, whole := search.Route(entry, maxPoints, w.points[:0])
	p.accept(w, len(points), whole, j.Root)
	w.remaining = entry.Cost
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
	w.resting = w.resting && (w.straight || w.count > 0) // with no route, it was only waiting
	w.count, w.partial, w.straight = uint8(count), !whole, false
	w.headFor(0)
	w.outdated = w.outdated && w.stage != toGoal
	w.unreachable = w.stage == toNearest && end.Distance(w.goal) > w.agent.Goal.Radius
	w.planned = w.asked
	if w.stage == toGoal && end != w.target {
		w.planned = end
	}
	w.request = request{}
}
