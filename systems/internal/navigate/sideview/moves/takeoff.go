package moves

// Taking off: the room that a run-up needs, and the states in which a follower may really leave the ground.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/navigate/sideview/space"
)

// Accuracy, in pixels, is how near a follower comes to the place of a take-off from a standstill. Flights allow for several times that.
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
	if room <= 0 {
		return false
	}
	move.Speed = float64(way * min(speed, math.Sqrt(2*move.Grip*room)))
	return math.Abs(move.Speed) >= min(speed, m.Creep())/2
}

// starts is how many states a flight is tried from.
const starts = 4

// start returns one of the states in which a follower may begin a flight. The first is the one that is planned, and the others surround it.
func (m *Mover) start(from *space.Track, move *Move, which int) State {
	s := State{At: move.From, Base: from.Belt}
	way, stride := math.Copysign(1, move.Speed), float64(math.Abs(move.Speed)*m.Tick)
	spread := float64(4 * Accuracy * m.pixel)
	switch {
	case move.Kind == LetGo:
		s.Velocity.Y = -m.ClimbSpeed
		s.At = s.At.Add([starts]physics.Vec2{{}, {X: -spread}, {X: spread}, {Y: -m.pixel - float64(m.ClimbSpeed*m.Tick)}}[which])
	case move.Kind == Leap:
		s.At = s.At.Add([starts]physics.Vec2{{}, {X: -spread / 2}, {X: spread / 2}, {Y: -spread / 2}}[which])
	case move.Kind == Fall:
		// It starts to fall at the ledge or up to a tick later, and its follower may take a tick to notice.
		heading := from.Departure(way)
		s.Velocity = heading.Scale(math.Abs(move.Speed))
		s.At.X += float64(way * m.Space.Lengths.Flush)
		switch which {
		case 1:
			s.At = s.At.AddScaled(heading, stride).Add(physics.V(0, float64(0.3*m.Space.Radius)))
		case 2:
			s.At = s.At.AddScaled(heading, stride).Add(physics.V(0, -m.Weight*m.Tick*m.Tick/2))
			s.Velocity.Y -= float64(m.Weight * m.Tick)
		case 3:
			s.At = s.At.AddScaled(heading, stride+spread)
		}
		if m.Space.Trace(move.From.Add(physics.V(0, m.Space.Lengths.Touch)), physics.V(s.At.X-move.From.X, 0), true).Edge != nil {
			s.At.X = math.NaN() // it would meet a wall before it falls
		}
	default:
		back := [starts]float64{0, stride + spread, -spread, stride / 2}[which]
		place, _ := m.Space.Walk(space.Place{Track: from, At: move.From}, move.From.X-float64(way*back))
		s.At = place.At
		s.Velocity.X = float64(move.Speed * place.Track.Heading(s.At.X).X)
	}
	return s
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
	m.keepArc(move)
	for which := 1; which < starts; which++ {
		if !m.Lands(move, m.start(from, move, which)) {
			return space.Place{}, false
		}
	}
	return first.Place, true
}

// Lands reports whether a flight from some state ends on its ladder, or else where the character can stop and then walk to its To.
func (m *Mover) Lands(move *Move, from State) bool {
	if math.IsNaN(from.At.X) {
		return false
	}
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

// canStop reports whether the character can brake after a landing, before it comes to a ledge.
func (m *Mover) canStop(l Landing) bool {
	speed := math.Abs(l.Speed)
	braking := speed*speed/(2*m.GripOn(l.Track)) + float64(speed*m.Tick)
	_, ending := m.Space.Walk(l.Place, l.At.X+math.Copysign(braking, l.Speed))
	return ending != space.Ledge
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
	move := Move{Kind: Jump, Flight: Flight{From: from.At, Aim: x, Presses: 1, Hold: m.fullHold() + from.Lift/m.Weight}}
	landing, ok := m.Fly(&move, from, from.At.Y-m.Space.Side())
	if !ok || m.JumpHeight == 0 {
		return move, false
	}
	move.To, move.Seconds, move.Grip = landing.At, landing.Seconds, m.GripOn(landing.Track)
	m.keepArc(&move)
	return move, m.canStop(landing)
}
