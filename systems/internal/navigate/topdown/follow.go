package topdown

// Following a route, and noticing when another is needed.

import (
	"cmp"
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
	// lookBack and lookAhead are how many points a review tries behind a hidden one, and beyond a visible one.
	lookBack, lookAhead = 3, 3
	// stalledShare is the share of its speed below which a walker is getting nowhere.
	stalledShare = 0.15
	// arrivalShare is how near to its goal a walker stops, as a share of its size.
	arrivalShare = 0.1
)

// observe notes what has changed for a walker, and reviews its route if that is due. index spreads the reviews over the ticks.
func (p *Planner) observe(w *walker, index int) {
	if goal := w.agent.Goal.Point; goal != w.goal || w.footprint != w.on.key {
		moved := goal.Distance(w.goal) - float64(jumpSizes*w.on.size)
		if w.footprint != w.on.key || moved > 0 && moved > jumpShare*goal.Distance(w.position) {
			w.Reset()
			w.goal, w.footprint, w.want, w.reviewed = goal, w.on.key, first, w.position
			p.review(w)
			w.stalls, w.wait = 0, 1+uint8(index%int(w.wait))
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

// review checks that a walker can see where it is heading, shortens its route, and decides whether it needs another.
func (p *Planner) review(w *walker) {
	onCourse := p.noteProgress(w)
	w.wait = ticksIn(reviewSeconds, p.world)
	moving := w.moving
	w.moving = false
	if w.resting && !w.outdated && w.planned == w.goal {
		return
	}
	distance := w.position.Distance(w.goal)
	if onCourse && !w.straight && !w.outdated && distance > w.on.Reach() && int(w.skipped) < min(len(p.walkers)/crowdPerSkip, mostSkips) {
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
	expected := float64(reviewSeconds * w.controls.Speed)
	aim := w.goal
	if w.at < w.count {
		aim = w.aim
	}
	// Going round others counts for nothing, or a walker would circle a crowd for ever.
	progress := w.position.Sub(w.reviewed).Dot(aim.Sub(w.position).Unit())
	if w.resting || progress > stalledShare*expected || !w.straight && w.at == w.count {
		w.stalls = 0
	} else {
		w.stalls = min(w.stalls, math.MaxUint8-1) + 1
	}
	onCourse = progress > expected/2 && w.position.Distance(w.reviewed) < 2*expected
	w.reviewed, w.remaining = w.position, max(w.remaining-progress, 0)
	return onCourse
}

// goStraight has a walker head for the goal itself, if nothing is in the way and that crosses no costly area.
func (p *Planner) goStraight(w *walker, place physics.Vec2, distance float64) bool {
	// With many corners to go, the goal is hardly ever in sight, and a new route would show it.
	if int(w.count-w.at) > 2*lookAhead && distance > w.on.Reach() && !w.outdated {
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
	for back := 1; math.IsInf(cost, 1); back++ {
		if back > min(lookBack, int(w.at)) {
			return false
		}
		if !math.IsInf(w.on.Cost(place, w.points[int(w.at)-back]), 1) {
			w.headFor(w.at - uint8(back))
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

// course is where a walker wants to go in this tick, before it avoids the others.
type course struct {
	direction physics.Vec2 // a unit vector, or zero
	throttle  float64      // the share of its speed
	distance  float64      // to the end of its route, if that is the next point; otherwise infinite
}

// head returns a walker's course, and writes the outputs of its Goal.
func (p *Planner) head(w *walker) course {
	goal := w.agent.Goal
	c := course{distance: math.Inf(1)}
	switch {
	case goal.Radius > 0 && w.position.DistanceSquared(w.goal) <= goal.Radius*goal.Radius:
		goal.Arrived, goal.Unreachable, w.resting = true, false, true
		return c
	case w.huddled, w.yielding > 0 && w.resting:
	case w.straight:
		c = p.closeIn(w, w.goal.Add(w.shift))
	case w.at < w.count:
		c = p.followPoints(w)
	default:
		w.resting = w.unreachable
	}
	goal.Arrived, goal.Unreachable = w.resting && !w.unreachable, w.unreachable
	return c
}

// followPoints returns the course to the next point that the walker has not passed.
func (p *Planner) followPoints(w *walker) course {
	step := float64(w.controls.Speed * p.world.Duration)
	// It turns early by part of its rounding, and slides round the corner. A box would catch there.
	early, near := max(w.on.footprint.Radius*0.7, step/2), w.on.size+step
	for ; w.at+1 < w.count; w.headFor(w.at + 1) {
		offset := w.aim.Sub(w.position)
		squared := offset.LengthSquared()
		passed := squared < near*near && offset.Dot(w.points[w.at+1].Sub(w.aim)) < 0
		if !passed && squared > early*early {
			w.resting = false
			return course{offset.Scale(1 / math.Sqrt(squared)), 1, math.Inf(1)}
		}
	}
	c := p.closeIn(w, w.aim)
	if w.partial || w.planned != w.goal && !w.unreachable {
		if w.resting {
			w.ask(urgent)
		}
		w.resting = false
	}
	return c
}

// closeIn returns the course to the end of a route, where the walker must come to a stop.
func (p *Planner) closeIn(w *walker, end physics.Vec2) course {
	offset := end.Sub(w.position)
	distance, radius := offset.Length(), w.agent.Goal.Radius
	switch {
	case distance <= min(arrivalShare*w.on.size, cmp.Or(radius, math.Inf(1))):
		w.resting = true
	case w.resting && radius == 0 && distance <= w.on.size: // it lets others nudge it
	default:
		w.resting = false
	}
	if w.resting {
		return course{distance: distance}
	}
	// It can stop from this speed in the distance that is left, with some to spare.
	speed := min(distance/(2*p.world.Duration), math.Sqrt(w.controls.RunUp*distance))
	return course{offset.Scale(1 / distance), min(speed/w.controls.Speed, 1), distance}
}
