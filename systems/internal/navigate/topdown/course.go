package topdown

// Which way a walker goes along its route in one tick, and how fast.

import (
	"cmp"
	"math"

	"github.com/tendon2d/tendon/physics"
)

const (
	// arrivalShare is how near to its goal a walker stops, as a share of its size.
	arrivalShare = 0.1
	// displacedSizes is how far it may go to make room for others, and still count as arrived.
	displacedSizes = 3
	// earlyShare is how near to a point it turns to the next, as a share of its footprint's radius.
	earlyShare = 0.3
	// It slows down for the next cornerLegs legs, so as to overshoot each by at most swingShare of its size.
	cornerLegs, swingShare = 4, 0.04
)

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
	displaced := w.yielding > 0 && !w.huddled && w.position.Distance(w.goal) > displacedSizes*w.on.size
	goal.Arrived, goal.Unreachable = w.resting && !w.unreachable && !displaced, w.unreachable
	return c
}

// followPoints returns the course to the next point that the walker has not passed.
func (p *Planner) followPoints(w *walker) course {
	speed := w.controls.Speed
	step := float64(speed * p.world.Duration)
	stopping := speed*speed/(2*w.controls.RunUp) + step
	// It turns early by part of its rounding, and slides round the corner. A box would catch there.
	early, near := max(earlyShare*w.on.footprint.Radius, step/2), w.on.size+stopping
	for ; w.at+1 < w.count; w.headFor(w.at + 1) {
		offset := w.aim.Sub(w.position)
		distance := offset.Length()
		if distance <= early || distance < near && offset.Dot(w.points[w.at+1].Sub(w.aim)) < 0 {
			continue
		}
		c := course{offset.Scale(1 / distance), 1, math.Inf(1)}
		if w.at > 0 && p.world.Level.Costly() {
			c.direction = w.backToLeg(offset, step)
		}
		if distance < stopping {
			c.throttle = min(w.cornerSpeed(c.direction, step)/speed, 1)
		}
		w.resting = false
		return c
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

// backToLeg returns the direction that brings a walker that has swung wide back to its leg, given the offset to the end of that.
// Heading for the end would keep it inside a costly area along the whole of an edge.
func (w *walker) backToLeg(offset physics.Vec2, step float64) physics.Vec2 {
	along := w.aim.Sub(w.points[w.at-1]).Unit()
	ahead := w.on.footprint.Radius + float64(2*step)
	if left := offset.Dot(along); left > ahead && math.Abs(offset.Cross(along)) < w.on.size/2 {
		offset = offset.AddScaled(along, ahead-left)
	}
	return offset.Unit()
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

// cornerSpeed returns the speed from which a walker can turn onto each of its next few legs, and swing only a little wide.
func (w *walker) cornerSpeed(direction physics.Vec2, step float64) float64 {
	speed, from := math.Inf(1), w.aim
	for _, to := range w.points[w.at+1 : min(w.at+1+cornerLegs, w.count)] {
		normal := to.Sub(from).Perp().Unit()
		if gap, closing := from.Sub(w.position).Dot(normal), direction.Dot(normal); gap*closing > 0 {
			room := max(math.Abs(gap)-float64(step*math.Abs(closing)), 0) + float64(swingShare*w.on.size)
			speed = min(speed, math.Sqrt(2*w.controls.RunUp*room)/math.Abs(closing))
		}
		from = to
	}
	return speed
}
