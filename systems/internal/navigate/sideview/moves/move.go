// Package moves finds the moves by which a character gets from one track to another: steps, climbs, jumps and falls.
//
// A move through the air is a small program for the buttons. It is tried by running that program, tick by tick, with the
// controller's own arithmetic, and a follower later runs the same program on the real character. A move is kept only if it
// lands from every state in which a follower may take off.
package moves

// A move, and the buttons that it presses.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
)

// Kind is how a move begins. Its value is part of the stored form.
type Kind uint8

// The kinds. Those from Jump on are flights.
const (
	Walk  Kind = iota
	Climb      // along a ladder
	Jump       // from a floor
	Fall       // off a ledge
	Drop       // through a one-way floor
	Leap       // a jump from a ladder
	LetGo      // off the bottom of a ladder
	KindCount
)

// Flies reports whether the move goes through the air.
func (k Kind) Flies() bool { return k >= Jump }

// FromLadder reports whether a flight begins on a ladder.
func (k Kind) FromLadder() bool { return k >= Leap }

// ArcPoints is how many points of its arc a flight keeps, for drawing.
const ArcPoints = 19

// Move is one leg of a route, in the character's own axes.
type Move struct {
	Kind     Kind
	From, To physics.Vec2
	// Speed is, for a flight, that along the ground as it takes off, toward +x. For a Walk it is
	// 1 or -1 if the route goes on in that direction, and 0 if the character must stop at To.
	Speed float64
	// Grip is the character's acceleration on the floor where it stops or takes off.
	Grip float64
	// Surroundings is, in a route that is being followed, the fingerprint of the level round the move when that was planned.
	Surroundings uint64

	Flight
}

// Flight is the part of a Move that is for the air. Its times are seconds since the take-off.
type Flight struct {
	// It steers toward the x of Via until Turn, and then toward that of Aim.
	Via, Turn, Aim float64
	// Jump is pressed Presses times: at Delay, and then after each Interval. Each press lasts for Hold.
	Presses               int
	Delay, Interval, Hold float64
	// Catch, unless it is zero, is where the character takes hold of a ladder.
	Catch physics.Bounds

	Seconds float64
	Arc     [ArcPoints][2]float32 // relative to From
}

// State is a character in flight, as a tick begins.
type State struct {
	At, Velocity physics.Vec2
	// Base is the speed toward +x that it has kept from the ground, and Lift the upward speed that the ground adds to a jump.
	Base, Lift float64
	Clock      float64
	Held       bool // the Jump button, in the last tick
	Rising     bool // in a jump that letting go of the button would cut short
}

// Buttons are a character's inputs.
type Buttons struct {
	Move, Climb float64
	Jump, Drop  bool
}

// Buttons returns the inputs of a flight for a tick of some length.
func (m *Mover) Buttons(move *Move, s *State, dt float64) (b Buttons) {
	now := s.Clock + float64(dt/2) // the times are whole ticks, so rounding cannot matter halfway between them
	target := move.Aim
	if now < move.Turn {
		target = move.Via
	}
	distance, top := target-s.At.X, max(math.Abs(s.Velocity.X), m.Speed+math.Abs(s.Base))
	if (math.Abs(distance)-float64(top*dt))*m.airGrip > top*top { // too far to think of braking, as in most ticks
		b.Move = math.Copysign(1, distance)
	} else {
		b.Move = m.Throttle(StoppingSpeed(distance, s.Velocity.X, m.airGrip, dt), s.Base)
	}
	b.Drop = move.Kind == Drop && s.Clock == 0

	if since := now - move.Delay; since > 0 && move.Presses > 0 {
		hold := move.Hold
		for press := 1; press < move.Presses; press++ {
			if since < move.Interval {
				hold = min(hold, move.Interval-m.Tick) // the next press needs a release before it
				break
			}
			since -= move.Interval
		}
		b.Jump = since < max(hold, dt)
	}
	if move.Catches() && move.Catch.Contains(s.At) && !b.Jump && (!s.Rising || s.Velocity.Y <= m.ClimbSpeed) {
		b.Move, b.Climb = 0, Cling
	}
	return b
}

// Catches reports whether the flight ends on a ladder.
func (f *Flight) Catches() bool { return f.Catch != physics.Bounds{} }

// Cling is a Climb input that takes hold of a ladder and hardly moves along it.
const Cling = 0.01

// Throttle returns the Move input that asks for a speed, on ground that has a speed of its own.
func (m *Mover) Throttle(speed, base float64) float64 { return max(-1, min((speed-base)/m.Speed, 1)) }

// StoppingSpeed returns the speed to ask for in this tick, so as to stop after some distance and not to pass that.
// Such a speed u covers u·dt in the tick and u²/2·grip afterwards, and more if the character must first slow down to it.
func StoppingSpeed(distance, speed, grip, dt float64) float64 {
	if grip == 0 {
		return 0
	}
	fastest := func(room float64) float64 { return 2 * room / (dt + math.Sqrt(float64(dt*dt)+2*room/grip)) }
	way, room := math.Copysign(1, distance), math.Abs(distance)
	best := fastest(room)
	if excess := float64(speed*way) - best; excess > 0 {
		best = fastest(max(room-excess*excess/grip, 0))
	}
	return float64(way * best)
}

// Box returns a box that holds a move's ends and the points of its arc.
func (m *Move) Box() physics.Bounds {
	box := physics.BoundsFromCorners(m.From, m.To)
	for i := 0; i < len(m.Arc) && m.Kind.Flies(); i++ {
		point := m.ArcPoint(i)
		box = box.Union(physics.Bounds{Min: point, Max: point})
	}
	return box
}

// ArcPoint returns one of the points of a flight's arc.
func (m *Move) ArcPoint(i int) physics.Vec2 {
	return m.From.Add(physics.V(float64(m.Arc[i][0]), float64(m.Arc[i][1])))
}
