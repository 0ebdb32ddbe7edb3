package topdown

// Breaking deadlocks. A walker that is held up has those of a lower rank get out of its way. They inherit its rank, and so can have
// those behind them move too. So the highest in any jam gets through, even where the others must back out of a passage.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
)

const (
	// pressStalls is the number of reviews without progress after which a walker claims the right of way from one that is moving.
	pressStalls = 6
	// pressGlances is for how long it keeps that claim after it last needed it.
	pressGlances = 8
	// pressWidths is how near ahead the other must be, as a multiple of the distance at which they would touch.
	pressWidths = 1.5
	// A walker gives way with asideShare of its speed. One that has arrived then waits for yieldGlances before it returns.
	asideShare, yieldGlances = 0.6, 8
	// One that walls have kept from giving way for corneredGlances is in a dead end. It outranks all others for escapeGlances.
	corneredGlances, escapeGlances = 10, 45
	// escapeRank is more than the ranks of any two goals differ by.
	escapeRank = 1e10
	// retreatWorth is what a step back is worth beside a step out of the way, and leftWorth what it is worth to let the other keep right.
	retreatWorth, leftWorth = 0.4, 0.2
)

// rank orders walkers by their goals, which gives all of one stream the same side in a dispute, and stays the same round a bend.
func (w *walker) rank() float64 {
	switch {
	case w.yielding > 0:
		return w.inherited
	case w.resting:
		return math.Inf(-1)
	}
	rank := w.goal.Dot(physics.Vec2{X: 1, Y: 0.382}) // slanted, so that goals in a row or a column differ
	if w.escaping > 0 {
		rank += escapeRank
	}
	return rank
}

// claimWay has those who hold a walker up give way to it.
func (w *walker) claimWay(seen []sighting) {
	insists := w.pressing > 0 || w.stalls >= pressStalls
	for i := range seen {
		s := &seen[i]
		switch {
		case s.goal == w.goal && s.yielding == 0 || s.rank() >= w.rank() || w.isAfter(s):
		case !s.inTheWay() || s.ahead >= s.touch+min(s.touch, w.distance):
			if s.resting && s.yielding > 0 { // it stays where it is until this one has passed
				s.yielding = max(s.yielding, yieldGlances-2)
			}
		case s.resting:
			if insists || w.stalls > 0 || s.yielding > 0 {
				s.yieldTo(w)
			}
		case insists && w.isBarredBy(s):
			s.yieldTo(w)
			w.pressing = pressGlances
		}
	}
}

// isBarredBy reports whether another walker is right in front of this one, and is not just going the same way.
func (w *walker) isBarredBy(s *sighting) bool {
	return math.Abs(s.right) < s.touch && s.ahead < pressWidths*s.touch && (s.yielding > 0 || w.direction.Dot(s.direction) < sameWayCosine)
}

// isAfter reports whether a walker is chasing another, or has all but the same goal. It would drive that before it for ever.
func (w *walker) isAfter(s *sighting) bool {
	return w.goal.Distance(s.position) < s.on.size/4 || s.goal != w.goal && w.goal.Distance(s.goal) < s.touch/2
}

// giveWay is the glance of a walker that is yielding, which sees those that are in the way of its step aside.
func (w *walker) giveWay(seen []sighting) {
	w.pressing, w.stalls = 0, 0
	if !w.resting {
		w.traffic = trafficNews
	}
	switch {
	case w.yielding == yieldGlances: // it has been pressed since its last glance
		w.yielding--
		w.passOn(seen)
	case w.resting:
		w.yielding, w.aside = w.yielding-1, physics.Vec2{}
	default:
		w.yielding, w.aside = 0, physics.Vec2{}
	}
}

// passOn has those who keep a walker from giving way do so too. If only walls do, it turns on the one that presses it.
func (w *walker) passOn(seen []sighting) {
	w.cornered++
	if w.velocity.Length() > stalledShare*asideShare*min(w.controls.Speed, w.controls.RunUp*glanceSeconds) {
		w.cornered = 0
	}
	for i := range seen {
		if s := &seen[i]; s.blocks() && s.rank() < w.rank() {
			s.yieldTo(w)
			w.cornered = 0
		}
	}
	if w.cornered >= corneredGlances {
		w.cornered, w.yielding, w.resting = 0, 0, false
		w.escaping, w.pressing = escapeGlances, pressGlances
	}
}

// yieldTo sends a walker to the side of another's course if there is room, and otherwise back along it.
func (s *sighting) yieldTo(w *walker) {
	// A rank falls with each walker that passes it on, so that they cannot keep each other yielding.
	s.yielding, s.inherited = yieldGlances, math.Nextafter(w.rank(), -math.MaxFloat64)
	course := w.courseBeyond(s.touch)
	s.aside = course.Scale(asideShare)
	// Stand slides a point along a wall only if that is less than half the walker's width deep.
	footprint, offset := &s.on.footprint, course.Cross(s.position.Sub(w.position))
	probe := float64(0.75 * (footprint.Radius + min(footprint.Half.X, footprint.Half.Y)))
	const half = math.Sqrt2 / 2
	best := math.Inf(-1)
	for _, turn := range [...]physics.Vec2{{Y: -1}, {X: half, Y: -half}, {X: 1}, {X: half, Y: half}, {Y: 1}} {
		place, ok := s.on.Stand(s.position.AddScaled(course.Scale(turn.X).AddScaled(course.Perp(), turn.Y), probe))
		step := place.Sub(s.position)
		ahead, right := course.Dot(step), course.Cross(step)
		worth := math.Abs(offset+right) - math.Abs(offset) + float64(retreatWorth*ahead) - float64(leftWorth*right)
		// A step that a wall cuts short or turns back would leave it cornered.
		if ok && worth > best && step.Length() > probe/3 && ahead > -probe/16 {
			best, s.aside = worth, step.Unit().Scale(asideShare)
		}
	}
}

// courseBeyond returns the direction in which a walker's route leads past its points within some distance, as round a corner.
func (w *walker) courseBeyond(distance float64) physics.Vec2 {
	if w.yielding > 0 {
		return w.direction
	}
	for _, point := range w.points[w.at:w.count] {
		if offset := point.Sub(w.position); offset.Length() > distance {
			return offset.Unit()
		}
	}
	return w.direction
}
