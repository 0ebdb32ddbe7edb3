package moves

// Taking off: the room that a run-up needs, and the states in which a follower may really leave the ground.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/navigate/sideview/space"
)

// Accuracy is how near, in pixels, a follower comes to the place of a take-off from a standstill. Flights allow for several times that.
const Accuracy = 0.1

// Lead returns how far before its take-off a move must have its speed. A jump can begin only as a tick does, so it needs a tick's travel.
func (m *Mover) Lead(move *Move, dt float64) float64 {
	lead := float64(math.Abs(move.Speed) * dt)
	if move.Kind == Fall {
		lead += m.Space.Radius
	}
	return lead
}

// RunUpRoom returns how far before its take-off a move's run-up starts.
func (m *Mover) RunUpRoom(move *Move, dt float64) float64 {
	return move.Speed*move.Speed/(2*move.Grip) + m.Lead(move, dt) + m.pixel
}

// fitRunUp lowers the Speed of a take-off from a floor to what that floor has room for, and reports whether any is left.
func (m *Mover) fitRunUp(from *space.Track, move *Move) bool {
	if move.Speed == 0 {
		return math.Abs(from.Belt) < m.Speed
	}
	way := math.Copysign(1, move.Speed)
	speed := min(math.Abs(move.Speed), m.Speed+float64(way*from.Belt))
	move.Speed = float64(way * speed)
	if speed <= 0 {
		return false
	}
	wanted := m.RunUpRoom(move, m.Tick) + m.Brink()
	start, _ := m.Space.Walk(space.Place{Track: from, At: move.From}, move.From.X-float64(way*wanted))
	move.Grip = min(move.Grip, m.GripOn(start.Track))
	room := math.Abs(start.At.X-move.From.X) - m.Lead(move, m.Tick) - m.pixel - m.Brink() + m.Space.Lengths.Touch
	if room <= 0 || start.Track != from && !m.runsTo(start, move.From) {
		return false
	}
	move.Speed = float64(way * min(speed, math.Sqrt(2*move.Grip*room)))
	return math.Abs(move.Speed) >= min(speed, m.Creep())/2
}

// runsTo reports whether a run from a place comes to a point, and not to a floor just over that.
func (m *Mover) runsTo(start space.Place, point physics.Vec2) bool {
	end, _ := m.Space.Walk(start, point.X)
	return end.At.Distance(point) <= m.Space.Lengths.Slop
}

// starts returns how many states a flight is tried from.
func starts(kind Kind) int {
	if kind == Fall {
		return len(fallStarts)
	}
	return 4
}

// fallStarts are the ways in which a fall may have begun when its follower first sees that: how many ticks ago the
// character passed the ledge, and for how many of those it has fallen. The engine lets go of it up to a tick late.
var fallStarts = [...]struct{ past, fallen float64 }{{0.5, 0.35}, {0, 0}, {1, 1}, {1, 0.7}, {1, 0}}

// bend is the tangent of the angle by which a round shape may turn a character further down before it lets go.
const bend = 0.25

// start returns one of the states in which a follower may begin a flight. The first is the one that is planned, and the others surround it.
func (m *Mover) start(from *space.Track, move *Move, which int) State {
	s := State{At: move.From, Base: from.Belt}
	way, stride := math.Copysign(1, move.Speed), float64(math.Abs(move.Speed)*m.Tick)
	spread := float64(4 * Accuracy * m.pixel)
	switch move.Kind {
	case LetGo:
		s.Velocity.Y = -m.ClimbSpeed
		s.At = s.At.Add([...]physics.Vec2{{}, {X: -spread}, {X: spread}, {Y: -m.pixel - float64(m.ClimbSpeed*m.Tick)}}[which])
	case Leap:
		s.At = s.At.Add([...]physics.Vec2{{}, {X: -spread / 2}, {X: spread / 2}, {Y: -spread / 2}}[which])
	case Fall:
		heading, curved := from.Departure(way)
		if slope := from.Heading(move.From.X - float64(way*m.Space.Radius)).Scale(way); fallStarts[which].fallen == 1 && slope.Y < min(heading.Y, -bend) {
			heading = slope // a round foot may pass over a corner within one tick, and keep the direction of the slope
		}
		seconds := float64(fallStarts[which].fallen * m.Tick)
		s.Velocity = heading.Scale(math.Abs(move.Speed)).Sub(physics.V(0, float64(m.Weight*seconds)))
		s.At = s.At.AddScaled(heading, float64(fallStarts[which].past*stride)+m.Space.Lengths.Flush)
		s.At.Y -= float64(m.Weight * seconds * seconds / 2)
		if curved && seconds > 0 {
			s.Velocity = s.Velocity.AddScaled(s.Velocity.PerpBack(), float64(way*bend*fallStarts[which].fallen))
		}
		if which == len(fallStarts)-1 { // a round foot may also leave the corner from higher up
			s.At = s.At.Add(physics.V(float64(way*spread), float64(0.3*m.Space.Radius)))
		}
	default:
		back := [...]float64{0, stride + spread, -spread, stride / 2}[which]
		place, _ := m.Space.Walk(space.Place{Track: from, At: move.From}, move.From.X-float64(way*back))
		s.At = place.At
		s.Velocity.X = float64(move.Speed * place.Track.Heading(s.At.X).X)
	}
	return s
}

// clearsLedge reports whether a fall surely begins. A character that meets a wall, or a floor that it can be snapped down to, within a tick does not fall.
func (m *Mover) clearsLedge(from *space.Track, move *Move) bool {
	l := &m.Space.Lengths
	way := math.Copysign(1, move.Speed)
	heading, _ := from.Departure(way)
	stride := heading.Scale(float64(math.Abs(move.Speed)*m.Tick) + float64(m.pixel/2))
	start := move.From.Add(physics.V(0, l.Touch))
	if m.Space.Trace(start, stride, true).Edge != nil {
		return false
	}
	depth := m.Snap + l.Slop + float64(math.Abs(stride.X)*m.Space.Steepness())
	// A round foot may follow the corner some way out and down before it is snapped.
	round := physics.V(float64(way*m.Space.Radius/2), float64(-m.Space.Radius/2))
	for _, from := range [...]physics.Vec2{start.AddScaled(stride, 0.2), start.Add(stride), start.Add(stride).Add(round)} {
		hit := m.Space.Trace(from, physics.V(0, -depth), true)
		if e := hit.Edge; e != nil && e.Kind == space.Floor && !m.Space.Leads(space.Place{Track: e.Track, At: e.Track.At(start.X)}, move.To) {
			return false
		}
	}
	return true
}

// try runs a flight from each state in which a follower may begin it. If all of them land together, where the character can stop,
// it completes the move and returns the landing. A flight that ends on a ladder must have that as its target.
// wanted says whether a landing on a track is of any use.
func (m *Mover) try(from *space.Track, move *Move, target *space.Track, wanted func(*space.Track) bool) (space.Place, bool) {
	move.Grip = m.GripOn(from)
	if !move.Kind.FromLadder() && !m.fitRunUp(from, move) {
		return space.Place{}, false
	}
	lowest := math.Inf(-1)
	if target != nil {
		lowest = target.Box.Min.Y - m.pixel
	}
	first, ok := m.Fly(move, m.start(from, move, 0), lowest)
	if ok && first.Track == nil {
		first.Place = space.Place{Track: target, At: target.Toward(first.At)}
	}
	if !ok || first.Track == from || !wanted(first.Track) {
		return space.Place{}, false
	}
	move.To, move.Seconds = first.At, first.Seconds
	if !first.Track.Ladder {
		move.Catch = physics.Bounds{}
		if !m.canStop(first) {
			return space.Place{}, false
		}
	}
	if move.Kind == Fall && !m.clearsLedge(from, move) {
		return space.Place{}, false
	}
	m.keepArc(move)
	for which := 1; which < starts(move.Kind); which++ {
		if !m.Lands(move, m.start(from, move, which)) {
			return space.Place{}, false
		}
	}
	return first.Place, true
}

// Lands reports whether a flight from some state ends on its ladder, or else where the character can stop and then walk to its To.
func (m *Mover) Lands(move *Move, from State) bool {
	landing, ok := m.Fly(move, from, move.To.Y-m.Space.Side())
	if !ok || move.Catches() {
		return ok && landing.Track == nil
	}
	return m.canStop(landing) && m.Space.Leads(landing.Place, move.To)
}

// StillLands reports whether a flight that was planned on another version of the level would land on this one.
func (m *Mover) StillLands(move *Move) bool {
	if move.Kind.FromLadder() {
		return m.Lands(move, m.start(&space.Track{}, move, 0))
	}
	from, found := m.Space.Below(move.From, m.Space.Lengths.Margin)
	return found && m.Lands(move, m.start(from.Track, move, 0))
}

// canStop reports whether a landing is clear of any ledge, and the character can brake before it comes to one.
// The engine lets corners that barely overlap slide past each other.
func (m *Mover) canStop(l Landing) bool {
	speed, way := math.Abs(l.Speed), math.Copysign(1, l.Speed)
	clearance := float64(3 * m.Space.Lengths.Slop)
	braking := speed*speed/(2*m.GripOn(l.Track)) + float64(speed*m.Tick)
	for _, side := range ways {
		// It would slip off the very edge of a step, and a steep slope that it brushes on the way down would throw it aside.
		if _, ending := m.Space.Stroll(l.Place, l.At.X+float64(side*clearance/2)); ending == space.Ledge {
			return false
		}
		e := m.Space.Trace(l.At.Add(physics.V(0, m.Space.Lengths.Touch)), physics.V(float64(side*clearance/2), 0), false).Edge
		if e != nil && e.Kind == space.Slant && e.Normal.Y > 0 {
			return false
		}
	}
	front, ahead := m.Space.Walk(l.Place, l.At.X+float64(way*(braking+clearance)))
	back, behind := m.Space.Walk(l.Place, l.At.X-float64(way*clearance))
	return ahead != space.Ledge && behind != space.Ledge && math.Abs(front.At.X-back.At.X) >= clearance
}

// keepArc copies some points of the last flight's path to its move.
func (m *Mover) keepArc(move *Move) {
	for i := range move.Arc {
		offset := m.path[(i+1)*len(m.path)/(ArcPoints+1)].Sub(move.From)
		move.Arc[i] = [2]float32{float32(offset.X), float32(offset.Y)}
	}
}

// Hop returns a full jump from some state toward an x, and where that lands, if it surely does.
func (m *Mover) Hop(from State, x float64) (Move, bool) {
	move := Move{Kind: Jump, From: from.At, Flight: Flight{Aim: x, Presses: 1, Hold: m.fullHold() + from.Lift/m.Weight}}
	landing, ok := m.Fly(&move, from, from.At.Y-m.Space.Side())
	if !ok || m.JumpHeight == 0 {
		return move, false
	}
	m.complete(&move, landing)
	return move, m.canStop(landing)
}

// complete gives the move that was flown last its landing.
func (m *Mover) complete(move *Move, landing Landing) {
	move.To, move.Seconds, move.Grip = landing.At, landing.Seconds, m.GripOn(landing.Track)
	m.keepArc(move)
}
