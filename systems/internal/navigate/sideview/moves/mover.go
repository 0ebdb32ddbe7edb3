package moves

// A character's abilities, and how far they can carry it at most.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/character"
	"github.com/tendon2d/tendon/systems/internal/navigate/sideview/space"
)

const (
	// MostAirJumps is how many air jumps one flight may use.
	MostAirJumps = 4
	// longestFlight, in seconds, and deepestFall, in chunks, bound the work of trying one flight.
	longestFlight = 8
	deepestFall   = 16
	// widestReach is how many chunks to a side a track may be and still be aimed at.
	widestReach = 4
	// creepSpeed, in pixels a second, is the slowest at which a character walks off a ledge.
	creepSpeed = 30
	// firmestGrip stands for an acceleration that is instant.
	firmestGrip = 1e24
)

// Mover finds and tries the moves of one kind of character.
type Mover struct {
	Space *space.Space
	// Controls has the tuning, and no inputs.
	character.Controls
	Weight float64
	// Tick is the seconds of the ticks for which flights are planned.
	Tick float64

	airGrip, jumpSpeed float64
	apexTime           float64
	airJumps           int
	pixel              float64

	path   []physics.Vec2 // of the last flight
	search linkSearch
}

// NewMover returns the mover of a character, whose weight must be positive.
func NewMover(s *space.Space, controls character.Controls, weight, tick float64) *Mover {
	m := &Mover{Space: s, Controls: controls, Weight: weight, Tick: tick, pixel: s.Lengths.Pixel}
	m.airGrip = controls.AirGrip()
	m.jumpSpeed = character.JumpSpeed(weight, controls.JumpHeight)
	m.apexTime = m.jumpSpeed / weight
	if controls.JumpHeight > 0 {
		m.airJumps = int(min(controls.AirJumps, MostAirJumps))
	}
	return m
}

// AirGrip returns the character's acceleration in the air.
func (m *Mover) AirGrip() float64 { return m.airGrip }

// GripOn returns the character's acceleration on a floor. It is never 0 or infinite, so that it can be divided by and stored.
func (m *Mover) GripOn(t *space.Track) float64 {
	return max(m.pixel, min(m.Grip(t.Friction), firmestGrip))
}

// Creep returns the slowest speed at which the character walks off a ledge.
func (m *Mover) Creep() float64 { return min(creepSpeed*m.pixel, m.Speed) }

// Brink returns how far from a ledge the character stays when it stands or jumps there. A round foot needs to be off the corner.
func (m *Mover) Brink() float64 { return m.pixel + float64(0.8*m.Space.Radius) }

// ticks rounds some seconds up to whole ticks.
func (m *Mover) ticks(seconds float64) float64 {
	return float64(math.Ceil(seconds/m.Tick-1e-6) * m.Tick)
}

// fullHold returns a Hold that does not cut a jump short.
func (m *Mover) fullHold() float64 { return m.ticks(m.apexTime) }

// longestHang returns the most seconds for which some full jumps keep the character in the air, if it is to come down at a
// height above its start, and the Interval that does so. The height that is left over is shared equally among the falls.
func (m *Mover) longestHang(rise float64, jumps int) (seconds, interval float64, ok bool) {
	spare := float64(float64(jumps)*m.JumpHeight) - rise
	if spare < -m.Space.Lengths.Slop {
		return 0, 0, false
	}
	falls := float64(max(jumps, 1))
	interval = m.fallTime(max(spare, 0) / falls)
	if jumps > 0 {
		interval += m.apexTime
	}
	return float64(falls * interval), interval, true
}

// fallTime returns how long it takes to fall some way from rest.
func (m *Mover) fallTime(depth float64) float64 {
	free := m.MaxFall * m.MaxFall / (2 * m.Weight)
	if depth <= free {
		return math.Sqrt(2 * depth / m.Weight)
	}
	return m.MaxFall/m.Weight + (depth-free)/m.MaxFall
}

// reach returns a bound on how far to a side the character can fly from a track, to come down at a height above its start.
func (m *Mover) reach(from *space.Track, rise float64) (distance float64, ok bool) {
	seconds, _, ok := m.longestHang(rise, 1+m.airJumps)
	return min((m.Speed+math.Abs(from.Belt))*(seconds+m.CoyoteTime+m.Tick), widestReach*m.Space.Side()), ok
}

// Candidates appends the tracks that a flight from one might reach, down to some depth below it.
func (m *Mover) Candidates(from *space.Track, depth float64, dst []*space.Track) []*space.Track {
	widest, _ := m.reach(from, -depth)
	highest := float64(float64(1+m.airJumps)*m.JumpHeight) + m.pixel
	region := physics.Bounds{Min: from.Box.Min.Sub(physics.V(widest, depth)), Max: from.Box.Max.Add(physics.V(widest, highest))}
	m.Space.Chunks(region, func(c *space.Chunk) {
		m.Space.Work += 1 + len(c.Tracks)/4
		for _, t := range c.Tracks {
			if t == from || !t.Box.Overlaps(region) {
				continue
			}
			distance, ok := m.reach(from, t.Box.Min.Y-from.Box.Max.Y)
			if ok && max(t.Box.Min.X-from.Box.Max.X, from.Box.Min.X-t.Box.Max.X) <= distance+t.Grab {
				dst = append(dst, t)
			}
		}
	})
	return dst
}
