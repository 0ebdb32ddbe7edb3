package topdown

// Steering round other walkers. Those that meet head on keep to their right and fall into line, which forms lanes.

import (
	"math"

	"github.com/tendon2d/tendon/systems/internal/navigate/plan"
)

const (
	// glanceSeconds is the time between two looks at the walkers ahead.
	glanceSeconds = 0.07
	// In a largeCrowd, a walker that has had nobody in its way takes only one of so many glances.
	largeCrowd, calmGlances = 512, 3
	// berth is how wide a walker passes another, as a multiple of the distance at which they would touch.
	berth = 1.15
	// These tell a walker that is going the same way, and one that is coming the other way.
	sameWayCosine, oncomingCosine = 0.6, -0.5
	// passedShare is the share of its own speed below which a walker passes one that is going the same way, unless others are coming.
	passedShare = 0.8
	// mostSwerve is the tangent of the sharpest turn aside, and laneSwerve that of the drift to the right in traffic.
	mostSwerve, laneSwerve = 1.5, 0.3

	// The news of oncoming walkers starts at trafficNews. It falls by trafficFading with each glance and each place down a line,
	// but only by 1 where the line is held up, so that those behind do not crowd in beside it.
	trafficNews, trafficFading = 60, 5
	// fileWidths is how far to the side another may be, as with laneWidths, and still count as the one in front.
	fileWidths = 1.4
	// In traffic a walker closes the gap to the one in front in followSeconds. It backs away with up to reverseShare of its speed.
	followSeconds, reverseShare = 0.2, 0.5

	// huddleStalls is the least number of reviews without progress after which a walker stops in a crowd round its goal.
	huddleStalls, mostPatience = 2, 20
	// sidestepStalls is the number after which it tries to step round whatever holds it up.
	sidestepStalls = 3
)

// steer writes each walker's Move.
func (c *crowd) steer(walkers []walker, world *plan.World) {
	c.index(walkers)
	period := int(ticksIn(glanceSeconds, world))
	due, round := int(world.Tick%uint64(period)), world.Tick/uint64(period)
	for i := range walkers {
		w := &walkers[i]
		if i == due {
			due += period
			round++
			if len(walkers) < largeCrowd || round%calmGlances == 0 || !w.isCalm() {
				c.glance(walkers, i)
			}
		}
		move := w.direction
		if w.swerve != 0 || w.braking != 0 {
			move = move.Scale(1-w.braking).AddScaled(move.Perp(), w.swerve)
			move = move.Scale(1 / max(move.Length(), 1))
		}
		w.agent.Walker.Move = move.Scale(w.throttle)
		if w.yielding > 0 {
			w.agent.Walker.Move = w.aside
		}
	}
}

// isCalm reports whether nobody has been in a walker's way lately.
func (w *walker) isCalm() bool {
	return w.swerve == 0 && w.traffic == 0 && w.yielding == 0 && w.pressing == 0
}

func (c *crowd) glance(walkers []walker, index int) {
	w := &walkers[index]
	own := w.direction
	if w.yielding > 0 { // it looks where it steps, while the others still see where it wants to go
		w.direction = w.aside.Unit()
	}
	w.glance(c.around(walkers, index))
	w.direction = own
}

// glance decides how a walker moves on account of those that it sees, until its next glance.
func (w *walker) glance(seen []sighting) {
	w.swerve, w.braking, w.escaping = 0, 0, countDown(w.escaping)
	switch {
	case w.yielding > 0:
		w.giveWay(seen)
		return
	case w.throttle == 0:
		w.traffic, w.pressing = 0, 0
		return
	}
	w.traffic, w.pressing = faded(w.traffic), countDown(w.pressing)
	w.claimWay(seen)
	pace := 1.0
	for i := range seen {
		pace = min(pace, w.meet(&seen[i]))
	}
	queued := w.passNearest(seen)
	switch {
	case w.traffic > 0:
		w.braking = 1 - max(pace, -reverseShare)
		if w.swerve >= 0 {
			w.swerve = max(w.swerve, laneSwerve)
		}
	case w.swerve == 0 && !queued && w.stalls >= sidestepStalls:
		// It tries each side in turn, for longer each time.
		attempt := int(math.Sqrt(float64(w.stalls - sidestepStalls)))
		w.swerve = float64(mostSwerve * float64(1-attempt%2*2))
	}
}

func countDown(count uint8) uint8 { return max(count, 1) - 1 }

func faded(traffic uint8) uint8 { return max(traffic, trafficFading) - trafficFading }

// width returns how far to the side of the other a walker passes.
func (s *sighting) width() float64 { return float64(berth * s.touch) }

func (s *sighting) inTheWay() bool { return s.ahead > 0 && math.Abs(s.right) < s.width() }

func (s *sighting) blocks() bool { return s.inTheWay() && s.ahead < s.width() }

// faces reports whether another walker is coming the other way. Those that close in on one goal are not, and nor is one that is chased.
func (w *walker) faces(s *sighting) bool {
	return w.direction.Dot(s.direction) < oncomingCosine && s.goal != w.goal && !w.isAfter(s)
}

// meet notes what another walker means for this one, and returns the share of its speed at which it could follow that.
func (w *walker) meet(s *sighting) (pace float64) {
	switch {
	case s.goal == w.goal && (s.resting || w.distance < s.width()):
		// It can get no nearer to a goal that others stand on or press round.
		patience := huddleStalls + w.position.Distance(w.goal)/s.touch // so that the crowd is round, and no long queue
		if s.blocks() && float64(w.stalls) >= min(patience, mostPatience) && w.agent.Goal.Radius == 0 {
			w.resting, w.huddled = true, true
		}
	case s.resting:
	case w.faces(s):
		if s.ahead > 0 && s.ahead < w.distance && s.right < s.touch/2 {
			w.traffic = trafficNews
		}
	case w.direction.Dot(s.direction) > sameWayCosine && s.ahead+s.ahead > -s.right && math.Abs(s.right) < fileWidths*s.touch:
		// That one is in front. Of two that are abreast, the one on the right goes first.
		speed := s.velocity.Dot(w.direction)
		news := countDown(s.traffic)
		if speed > s.controls.Speed/2 {
			news = faded(s.traffic)
		}
		w.traffic = max(w.traffic, news)
		return (speed + (s.ahead-s.width())/followSeconds) / w.controls.Speed
	}
	return 1
}

// passNearest sets the swerve that takes a walker past the nearest in its way. It reports whether it is close behind one that it only follows.
func (w *walker) passNearest(seen []sighting) (queued bool) {
	nearest := w.distance
	for i := range seen {
		switch s := &seen[i]; {
		case !s.inTheWay():
		case w.direction.Dot(s.direction) > sameWayCosine && (w.traffic > 0 || s.controls.Speed >= passedShare*w.controls.Speed):
			queued = queued || s.blocks()
		case s.ahead >= nearest:
		case s.right <= 0 || w.faces(s) && s.right < s.width()/2:
			nearest, w.swerve = s.ahead, min((s.right+s.width())/s.ahead, mostSwerve)
		default:
			nearest, w.swerve = s.ahead, max((s.right-s.width())/s.ahead, -mostSwerve)
		}
	}
	return queued
}
