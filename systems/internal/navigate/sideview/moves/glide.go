package moves

// Flights from the middle of the air, for a character that has been thrown or has lost its floor.

import (
	"cmp"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/navigate/sideview/space"
)

// mostRefuges is how many floors Refuge aims at.
const mostRefuges = 8

// Glide returns a flight from some state toward a point that surely lands, and where. It spends
// the air jumps that are left only if it must. With exact, the floor that it lands on must lead to the point.
func (m *Mover) Glide(from State, airJumps int, to physics.Vec2, exact bool) (Move, bool) {
	rising := max(from.Velocity.Y, 0)
	topsOut := max(m.ticks(rising/m.Weight), m.Tick)
	for jumps := range 1 + min(airJumps, m.airJumps) {
		if from.At.Y+rising*rising/(2*m.Weight)+float64(float64(jumps)*m.JumpHeight) < to.Y {
			continue
		}
		move := Move{Kind: Fall, From: from.At, Flight: Flight{Aim: to.X, Presses: jumps, Hold: m.fullHold(), Interval: m.fullHold() + m.Tick}}
		if from.Rising && from.Held { // the jump that it is in counts as the first press
			move.Presses++
		} else {
			move.Delay = topsOut
		}
		landing, ok := m.Fly(&move, from, to.Y-m.Space.Box.Size().Y)
		if ok && m.canStop(landing) && (!exact || m.Space.Leads(landing.Place, to)) {
			m.complete(&move, landing)
			return move, true
		}
	}
	return Move{}, false
}

// Refuge returns a flight from some state to any floor. It tries those that are nearest to where the character would come to a stop.
func (m *Mover) Refuge(from State, airJumps int) (Move, bool) {
	stop := from.At
	stop.X += from.Velocity.X * max(from.Velocity.X, -from.Velocity.X) / (2 * max(m.airGrip, m.Weight/2))
	floors := m.search.candidates[:0]
	m.Space.Chunks(physics.Bounds{Min: from.At, Max: from.At}.Inflate(m.Space.Side()), func(c *space.Chunk) {
		m.Space.Work += len(c.Tracks)
		for _, t := range c.Tracks {
			if !t.Ladder && t.Box.Min.Y < from.At.Y+float64(float64(airJumps)*m.JumpHeight) {
				floors = append(floors, t)
			}
		}
	})
	slices.SortStableFunc(floors, func(a, b *space.Track) int {
		return cmp.Compare(a.Toward(stop).Distance(stop), b.Toward(stop).Distance(stop))
	})
	m.search.candidates = floors
	for _, t := range floors[:min(len(floors), mostRefuges)] {
		aim, _ := m.aimPoint(t, stop)
		if move, ok := m.Glide(from, airJumps, aim, false); ok {
			return move, true
		}
	}
	return Move{}, false
}
