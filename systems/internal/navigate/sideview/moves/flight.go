package moves

// Running a flight's program, tick by tick, to see where it lands.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/character"
	"github.com/tendon2d/tendon/systems/internal/navigate/sideview/space"
)

// Landing is where a flight ends.
type Landing struct {
	// Place has no Track if the flight ends on the ladder of its Catch.
	space.Place
	Speed   float64 // toward +x
	Seconds float64
}

// flyer is a character in a flight that is being tried.
type flyer struct {
	*Mover
	State
	presses int     // so far
	wall    float64 // the side on which it touched a wall in the last tick, or 0
	push    float64 // its acceleration toward +x in this tick
	touched bool    // a wall, as this tick began
	landing Landing
}

// outcome is how a tick of a flight ends.
type outcome uint8

const (
	flying outcome = iota
	landed
	// doubtful is anything that the engine might settle in another way, such as a glancing blow.
	doubtful
)

// Fly runs a flight from a state, and reports whether it is sure to land. It gives up below some height.
func (m *Mover) Fly(move *Move, from State, lowest float64) (Landing, bool) {
	f := flyer{Mover: m, State: from}
	lowest = max(lowest, from.At.Y-float64(deepestFall*m.Space.Side()))
	passing := -1.0
	if move.Kind == Drop {
		passing = character.DropTime(m.Weight, &m.Space.Lengths)
	}
	m.path = m.path[:0]
	for ; f.Clock < longestFlight; f.Clock += m.Tick {
		m.path = append(m.path, f.At)
		b := m.Buttons(move, &f.State, m.Tick)
		if b.Climb > 0 {
			return Landing{Place: space.Place{At: f.At}, Seconds: f.Clock}, true
		}
		if !f.useJump(move, b) {
			break
		}
		switch f.advance(b.Move, f.Clock > passing) {
		case landed:
			f.landing.Seconds = f.Clock + m.Tick
			return f.landing, f.landing.Track != nil
		case doubtful:
			return Landing{}, false
		}
		if f.Velocity.Y < 0 && f.At.Y+float64(float64(move.Presses-f.presses)*m.JumpHeight) < lowest {
			break
		}
	}
	return Landing{}, false
}

// useJump starts a jump, or cuts one short, as the controller does. It reports false if the press might be taken for a wall jump.
func (f *flyer) useJump(move *Move, b Buttons) bool {
	if b.Jump && !f.Held {
		if f.WallJump && f.Clock > 0 && f.nearWall() {
			return false
		}
		if move.Kind == Leap && f.Clock == 0 {
			f.Velocity.X = float64(b.Move * f.Speed)
		}
		f.Velocity.Y = f.jumpSpeed + f.Lift
		f.Rising = true
		f.presses++
	}
	f.Held = b.Jump
	f.Rising = f.Rising && f.Velocity.Y > 0
	if f.Rising && !b.Jump {
		f.Velocity.Y = float64(f.Velocity.Y * f.JumpCut)
		f.Rising = false
	}
	return true
}

// nearWall reports whether the character is at a wall, or was so lately that it could still jump from that.
func (f *flyer) nearWall() bool {
	lately := min(int(f.CoyoteTime/f.Tick)+2, len(f.path))
	for _, at := range f.path[len(f.path)-lately:] {
		for _, side := range [...]float64{-f.pixel, f.pixel} {
			if f.Space.Trace(at, physics.V(side, 0), true).Edge != nil {
				return true
			}
		}
	}
	return false
}

// advance moves the character through one tick.
func (f *flyer) advance(throttle float64, oneWays bool) outcome {
	limit := f.MaxFall
	if f.WallSlideSpeed > 0 && f.wall*throttle > 0 {
		limit = min(limit, f.WallSlideSpeed)
	}
	if f.wall*throttle > 0 && f.mounts() {
		return landed
	}
	f.touched, f.wall = f.wall != 0, 0
	var by physics.Vec2
	rising := f.Velocity.Y
	by.X, f.Velocity.X = character.Run(f.Velocity.X, f.Base+float64(throttle*f.Speed), f.airGrip, f.Tick)
	f.push = 2 * (float64(f.Velocity.X*f.Tick) - by.X) / (f.Tick * f.Tick)
	by.Y, f.Velocity.Y = character.Rise(rising, f.Weight, limit, f.Tick)
	if !(math.Abs(by.X)+math.Abs(by.Y) < widestReach*f.Space.Side()) {
		return doubtful
	}
	if rising <= 0 || f.Velocity.Y >= 0 {
		return f.slide(by, f.Tick, oneWays)
	}
	// A straight line would cut off the top of the arc, which decides whether the highest ledges are reached.
	seconds := rising / f.Weight
	up := physics.V(float64(by.X*(seconds/f.Tick)), float64(rising*seconds/2))
	end := f.Velocity
	if result := f.slide(up, seconds, oneWays); result != flying || f.Velocity.Y != end.Y {
		return result
	}
	if f.wall != 0 {
		by.X = up.X
	}
	return f.slide(by.Sub(up), f.Tick-seconds, oneWays)
}

// slide moves the character along a straight line that takes some seconds, and along the walls and ceilings that it meets.
func (f *flyer) slide(by physics.Vec2, seconds float64, oneWays bool) outcome {
	l := &f.Space.Lengths
	for range 3 { // a wall, a ceiling and a floor
		hit := f.Space.Trace(f.At, by, oneWays)
		e := hit.Edge
		if hit.NearLadder && oneWays && by.Y < 0 && (e == nil || e.Kind != space.Floor) && f.clipsLadder(by, hit.Share) {
			return doubtful
		}
		if e == nil {
			f.At = f.At.Add(by)
			return flying
		}
		if e.OneWay && hit.Depth > l.Slop {
			return doubtful
		}
		f.At = f.At.AddScaled(by, hit.Share).AddScaled(e.Normal, hit.Depth+float64(l.Touch/10))
		by, seconds = by.Scale(1-hit.Share), float64(seconds*(1-hit.Share))
		switch e.Kind {
		case space.Floor:
			f.landing = Landing{Place: space.Place{Track: e.Track, At: e.Track.At(f.At.X)}, Speed: f.Velocity.X}
			return landed
		case space.Wall:
			below := max(e.From.Y, e.To.Y) - f.At.Y
			fallsShort := f.Velocity.Y > 0 && f.Velocity.Y*f.Velocity.Y < 2*f.Weight*(below-l.Flush)
			if (!f.touched || fallsShort) && below < 2*l.Slop && f.nearTop(e) {
				return doubtful
			}
			f.wall = -e.Normal.X
			by.X, f.Velocity.X = 0, 0
			if f.Base*f.wall > 0 {
				f.Base = 0
			}
			if f.push*e.Normal.X > l.Creep { // it was braking, and goes on doing so
				f.wall = 0
				f.Velocity.X = float64(f.push * seconds)
				by.X = f.Velocity.X * seconds / 2
			}
		case space.Ceiling:
			if f.nearCorner() {
				return doubtful
			}
			by.Y, f.Velocity.Y = character.Rise(0, f.Weight, f.MaxFall, seconds)
		default:
			return doubtful
		}
	}
	return doubtful
}

// clipsLadder reports whether the controller may put a falling character on a ladder's top that its path misses. The
// controller looks only straight down, at the x where a tick ends. The character gets a share of the way in x.
func (f *flyer) clipsLadder(by physics.Vec2, share float64) bool {
	aside := float64(by.X*share) + math.Copysign(f.Space.Lengths.Slop, by.X)
	e := f.Space.Trace(f.At.Add(physics.V(aside, 0)), physics.V(0, by.Y), true).Edge
	return e != nil && e.Ladder
}

// nearTop reports whether a wall that the character has flown into ends just above its feet. The engine may let it slide over.
func (f *flyer) nearTop(wall *space.Edge) bool {
	above := f.Space.Trace(f.At.Add(physics.V(0, 2*f.Space.Lengths.Slop)), wall.Normal.Scale(-f.pixel), true).Edge
	return above == nil || above.Kind != space.Wall
}

// mounts reports whether the controller puts a character that pushes against a wall onto that, and sets the landing.
func (f *flyer) mounts() bool {
	l, speed := &f.Space.Lengths, f.Velocity.Y
	if !f.Rising || !character.TopsOut(speed, f.Weight, f.Tick, l) {
		return false
	}
	lift := speed*speed/(2*f.Weight) + l.Touch
	top, ahead := f.At.Add(physics.V(0, lift)), physics.V(float64(f.wall*f.pixel), 0)
	if f.Space.Trace(f.At, physics.V(0, lift+l.Slop), false).Edge != nil || f.Space.Trace(top, ahead, true).Edge != nil {
		return false
	}
	place, found := f.Space.Below(top.Add(ahead), lift)
	f.landing = Landing{Place: place}
	return found && place.At.Y <= top.Y
}

// nearCorner reports whether a head that has hit a ceiling is so near its end that the controller might slip it past.
func (f *flyer) nearCorner() bool {
	width := f.Corner + f.pixel
	for _, side := range [...]float64{-width, width} {
		free := f.Space.Trace(f.At, physics.V(side, 0), false).Share
		aside := f.At.Add(physics.V(float64(side*free*0.99), 0))
		if above := f.Space.Trace(aside, physics.V(0, f.Space.Lengths.Slop), false).Edge; above == nil || above.Kind != space.Ceiling {
			return true
		}
	}
	return false
}
