package moves

// The unlikely flights: round an overhang, through a gap, or off a ledge at the last moment.

import (
	"math"
	"math/rand/v2"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/navigate/sideview/space"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// roundFlights is how many flights one round of Explore tries.
const roundFlights = 24

// Rounds returns how many rounds of Explore a pair of tracks is worth. Air jumps allow many more flights.
func (m *Mover) Rounds() int { return 12 * (1 + min(m.airJumps, 1)) }

// Explore tries a round of flights from one track to another, and returns the first that lands there. The flights
// are drawn from all that a Move can describe, by a generator that starts from the round's number.
func (m *Mover) Explore(from, target *space.Track, round int) (Link, bool) {
	s := &m.search
	s.from = from
	for i, way := range ways {
		s.endings[i] = space.Blocked
		if !from.Ladder {
			_, s.endings[i] = m.Space.Next(from, way)
		}
	}
	d := dice{*rand.NewPCG(uint64(round), uint64(round)+1)}
	for range roundFlights {
		move, ok := m.drawFlight(&d, target)
		if !ok {
			continue
		}
		if _, ok := m.try(from, &move, target, func(t *space.Track) bool { return t == target }); ok {
			return Link{move, target}, true
		}
	}
	return Link{}, false
}

// Correct changes the steering of a flight that would miss from where the character really is, and reports whether it found any that lands.
func (m *Mover) Correct(move *Move, from State) bool {
	d := dice{*rand.NewPCG(0, 1)}
	left, width := max(move.Seconds-from.Clock, m.apexTime), m.Space.Box.Size().X
	for range 2 * roundFlights {
		changed := *move
		if d.chance(0.6) {
			changed.Turn = m.ticks(from.Clock + d.between(0, left))
			reach := float64((changed.Turn - from.Clock) * m.Speed)
			changed.Via = from.At.X + d.between(-reach, reach)
		}
		if !move.Catches() && d.chance(0.6) {
			changed.Aim = move.To.X + d.between(-width, width)
		}
		if move.Presses > 0 && from.Clock == 0 && d.chance(0.3) {
			changed.Hold = max(m.ticks(d.between(0, m.apexTime)), m.Tick)
		}
		if m.Lands(&changed, from) {
			*move = changed
			return true
		}
	}
	return false
}

type dice struct{ source rand.PCG }

// between returns a number in a range.
func (d *dice) between(low, high float64) float64 {
	share := float64(float64(d.source.Uint64()>>11) / (1 << 53))
	return low + float64(share*(high-low))
}

func (d *dice) chance(probability float64) bool { return d.between(0, 1) < probability }

// drawFlight returns a flight toward a target, or false if the take-off that it drew is not possible.
func (m *Mover) drawFlight(d *dice, target *space.Track) (Move, bool) {
	from := m.search.from
	seconds, _, _ := m.longestHang(target.Box.Min.Y-from.Box.Max.Y, 1+m.airJumps)
	seconds = min(seconds, longestFlight)
	move, ok := m.drawTakeOff(d, target, float64(seconds*m.Speed))
	if !ok {
		return move, false
	}

	aim, catch := m.aimPoint(target, move.From)
	move.Aim, move.Catch = aim.X, catch
	switch {
	case target.Ladder:
	case d.chance(0.25):
		move.Aim = d.between(target.Box.Min.X, target.Box.Max.X)
	case d.chance(0.3):
		move.Aim += math.Copysign(m.far(), aim.X-move.From.X)
	}
	if d.chance(0.55) {
		move.Turn = m.ticks(d.between(0, seconds))
		move.Via = m.drawVia(d, &move, target, float64(move.Turn*m.Speed))
	}
	m.drawPresses(d, &move, seconds)
	return move, true
}

// drawTakeOff returns a flight of which only the start is set. reach is the farthest that one can go.
func (m *Mover) drawTakeOff(d *dice, target *space.Track, reach float64) (Move, bool) {
	s := &m.search
	from := s.from
	if from.Ladder {
		height := d.between(max(from.Box.Min.Y, target.Box.Min.Y-m.JumpHeight), from.Box.Max.Y+float64(m.JumpHeight/2))
		return m.jump(physics.V(0, height), 0, 0), m.JumpHeight > 0
	}
	rightward := 0.5
	if target.Box.Min.X > from.Box.Max.X {
		rightward = 0.85
	} else if target.Box.Max.X < from.Box.Min.X {
		rightward = 0.15
	}
	side := table.Bit(d.chance(rightward))
	way, speed := ways[side], m.Speed
	if d.chance(0.35) {
		speed = d.between(m.Creep(), m.Speed)
	}
	x := d.between(max(from.Box.Min.X, target.Box.Min.X-reach), min(from.Box.Max.X, target.Box.Max.X+reach))
	lower := target.Box.Min.Y < from.Box.Max.Y
	switch ledge := s.endings[side] == space.Ledge; {
	case ledge && (d.chance(0.25) || lower && d.chance(0.4) || m.JumpHeight == 0):
		if lower && d.chance(0.3) {
			speed = m.Creep()
		}
		return m.fall(way, speed, 0), true
	case from.OneWay && lower && d.chance(0.4):
		return m.drop(x, 0), true
	case d.chance(0.35):
		x = from.End(way).X
	case d.chance(0.3):
		x = target.End(-way).X - float64(way*d.between(0, m.Space.Box.Size().X))
	}
	if d.chance(0.3) {
		speed = 0
	}
	return m.jump(physics.V(x, 0), float64(way*speed), 0), m.JumpHeight > 0
}

// drawVia returns an x to steer toward first: that of the take-off, one just past an end of the target, or any within reach.
func (m *Mover) drawVia(d *dice, move *Move, target *space.Track, reach float64) float64 {
	past := d.between(m.Brink(), m.Brink()+m.Space.Box.Size().X)
	switch {
	case d.chance(0.25):
		return move.From.X + math.Copysign(past, move.Speed)
	case d.chance(0.3):
		return target.Box.Min.X - past
	case d.chance(0.4):
		return target.Box.Max.X + past
	}
	return move.From.X + d.between(-reach, reach)
}

// drawPresses sets a flight's use of the Jump button, within the jumps that the character has.
func (m *Mover) drawPresses(d *dice, move *Move, seconds float64) {
	if m.JumpHeight == 0 {
		return
	}
	move.Hold = m.fullHold()
	if d.chance(0.35) {
		move.Hold = max(m.ticks(d.between(-m.apexTime/4, m.apexTime)), m.Tick)
	}
	move.Interval = max(m.ticks(d.between(0.5, 2.4)*m.apexTime), 2*m.Tick)
	airJumps := min(int(d.between(0, float64(m.airJumps)+2)), m.airJumps)
	// The follower sees that the character has left a ledge only as a tick ends, which is when its coyote time starts.
	lastMoment := m.ticks(m.CoyoteTime) - m.Tick
	switch {
	case move.Presses > 0:
		move.Presses += airJumps
	case move.Kind == Fall && lastMoment >= 0 && d.chance(0.55):
		move.Presses = 1 + airJumps
		move.Delay = min(m.ticks(d.between(-m.Tick, 2*m.CoyoteTime)), lastMoment)
	default:
		move.Presses = airJumps
		move.Delay = max(m.ticks(d.between(0, seconds)), 2*m.Tick)
	}
}
