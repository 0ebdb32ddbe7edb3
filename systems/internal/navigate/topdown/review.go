package topdown

// Reviewing a route, and noticing when another is needed.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/navigate/roadmap"
)

const (
	// reviewSeconds is the time between two reviews of a route. A long line of sight costs more and changes more slowly, so it adds to that.
	reviewSeconds, longestReview = 0.15, 0.5
	// In a crowd, a walker that is on course and far from its goal leaves out the costly part of one review for each so many walkers.
	crowdPerSkip, mostSkips = 256, 7
	// driftShare is how far a moving goal may get from the end of a route, as a share of the way to go.
	driftShare = 0.2
	// A goal has jumped, and the route is of no use, if it moves by this share of its distance plus this many sizes in one tick.
	jumpShare, jumpSizes = 0.25, 4
	// promptStarts is how many walkers can set out for a new goal in any tick. The rest are spread over startTicks.
	promptStarts, startTicks = 100, 24
	// lookBack and lookAhead are how many points a review tries behind a hidden one, and beyond a visible one.
	lookBack, lookAhead = 3, 3
	// stalledShare is the share of its speed below which a walker is getting nowhere.
	stalledShare = 0.15
)

// observe notes what has changed for a walker, and reviews its route if that is due. index spreads the reviews over the ticks.
func (p *Planner) observe(w *walker, index int) {
	if goal := w.agent.Goal.Point; goal != w.goal || w.footprint != w.on.key {
		moved := goal.Distance(w.goal) - float64(jumpSizes*w.on.size)
		if w.footprint != w.on.key || moved > 0 && moved > jumpShare*goal.Distance(w.position) {
			w.Reset()
			w.goal = goal
			p.start(w, index)
			return
		}
		w.goal, w.moving, w.resting, w.huddled = goal, true, false, false
	}
	w.outdated = w.outdated || p.world.Changed
	if w.wait > 1 {
		w.wait--
	} else {
		p.review(w)
	}
}

// start has a walker look for its goal and ask for a first route. Of a crowd that starts at once, most do so in a later tick.
func (p *Planner) start(w *walker, index int) {
	p.starts++
	if p.starts > promptStarts && !p.loading() && (uint64(index)+p.world.Tick)%startTicks != 0 {
		return
	}
	w.footprint, w.want, w.reviewed = w.on.key, first, w.position
	p.review(w)
	w.stalls, w.wait = 0, 1+uint8(index/startTicks+index)%w.wait
}

// review checks that a walker can see where it is heading, shortens its route, and decides whether it needs another.
func (p *Planner) review(w *walker) {
	// One that found no way at all, as from inside a wall, tries again from wherever it has been moved to.
	w.outdated = w.outdated || w.unreachable && w.count == 0 && w.position != w.reviewed
	onCourse := p.noteProgress(w)
	w.wait = ticksIn(reviewSeconds, p.world)
	moving := w.moving
	w.moving = false
	if w.resting && !w.outdated && w.planned == w.goal {
		return
	}
	distance := w.position.Distance(w.goal)
	if onCourse && !w.straight && (moving || !w.outdated) && distance > w.on.Reach() && int(w.skipped) < min(len(p.walkers)/crowdPerSkip, mostSkips) {
		w.skipped++
	} else if p.lookRound(w) {
		return
	}
	drifted := w.planned != w.goal && (!moving || w.planned.Distance(w.goal) > driftShare*w.wayToGo())
	if drifted || w.outdated || w.partial && w.at >= w.count/2 {
		w.ask(better)
	}
	w.moving = moving && w.want != nothing // the request needs to know
}

// lookRound is the part of a review that needs lines of sight. It reports whether the walker now goes straight to its goal.
func (p *Planner) lookRound(w *walker) bool {
	w.skipped = 0
	place, _ := w.on.Stand(w.position)
	if p.goStraight(w, place, place.Distance(w.goal)) {
		return true
	}
	if w.straight {
		// Where the goal was last seen is the best guess until a route is ready.
		w.points[0], w.count, w.straight = w.planned.Add(w.shift), 1, false
		w.headFor(0)
		w.ask(better)
	}
	if w.at < w.count && !w.shorten(place) {
		w.ask(urgent)
	}
	return false
}

// noteProgress counts the reviews in a row in which a walker has hardly got on. It reports whether it has come about as far as it should.
func (p *Planner) noteProgress(w *walker) (onCourse bool) {
	if w.huddled && w.position.Distance(w.reviewed) <= 2*w.on.size {
		return false
	}
	w.huddled = false
	// One that is slow to speed up is slow at every corner too.
	full := float64(reviewSeconds * w.controls.Speed)
	expected := min(full, float64(2*reviewSeconds*math.Sqrt(w.controls.RunUp*w.on.size)))
	aim := w.goal
	if w.at < w.count {
		aim = w.aim
	}
	// Going round others counts for nothing, or a walker would circle a crowd for ever.
	progress := aim.Distance(w.reviewed) - aim.Distance(w.position)
	if w.resting || progress > stalledShare*expected || !w.straight && w.at == w.count {
		w.stalls = 0
	} else {
		w.stalls = min(w.stalls, math.MaxUint8-1) + 1
	}
	onCourse = progress > expected/2 && w.position.Distance(w.reviewed) < 2*full
	w.reviewed, w.remaining = w.position, max(w.remaining-progress, 0)
	return onCourse
}

// goStraight has a walker head for the goal itself, if nothing is in the way and that crosses no costly area.
func (p *Planner) goStraight(w *walker, place physics.Vec2, distance float64) bool {
	// With many corners to go, the goal is hardly ever in sight, and a new route would show it.
	if int(w.count-w.at) > 2*lookAhead && distance > w.on.Reach() {
		return false
	}
	target, ok := w.on.Stand(w.goal)
	if !ok || !roadmap.NoDearer(w.on.Cost(place, target), place.Distance(target)) {
		return false
	}
	w.request, w.count, w.at, w.remaining = request{}, 0, 0, 0
	w.straight, w.partial, w.outdated, w.unreachable = true, false, false, false
	w.planned, w.shift = w.goal, target.Sub(w.goal)
	w.wait = ticksIn(min(reviewSeconds*(1+distance/(4*w.on.Reach())), longestReview), p.world)
	return true
}

// shorten makes a walker head for the farthest of the next few points that it can see. It reports whether it can see any.
func (w *walker) shorten(place physics.Vec2) bool {
	cost := w.on.Cost(place, w.aim)
	if math.IsInf(cost, 1) && w.stalls == 0 && place.Distance(w.aim) < w.on.Reach() { // it is cutting a corner, and slides round that
		return true
	}
	for back := 1; math.IsInf(cost, 1); back++ {
		if back > min(lookBack, int(w.at)) {
			return false
		}
		if !math.IsInf(w.on.Cost(place, w.points[int(w.at)-back]), 1) {
			w.headFor(w.at - uint8(back))
			w.pressing = 3 * pressGlances // going round another may have led it astray, and would again
			return true
		}
	}
	for range lookAhead {
		if w.at+1 == w.count {
			break
		}
		point, next := w.aim, w.points[w.at+1]
		if place.Distance(point) > w.on.Reach() {
			break
		}
		straight := w.on.Cost(place, next)
		if !roadmap.NoDearer(straight, cost+point.Distance(next)) && (math.IsInf(straight, 1) || !roadmap.NoDearer(straight, cost+w.on.Cost(point, next))) {
			break
		}
		w.headFor(w.at + 1)
		cost = straight
	}
	return true
}
