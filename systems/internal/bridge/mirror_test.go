package bridge

// Writing the components.

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
)

func TestAMirrorTakesEachValueThatTheGameHasNotChanged(t *testing.T) {
	const rows = 60
	for _, turns := range []bool{false, true} {
		// With values of 0 and 1, every way of being equal occurs, and the sum is exact.
		r := rand.New(rand.NewPCG(1, 2))
		bit := func() float64 { return float64(r.IntN(2)) }
		random := func() body.State {
			return body.State{Position: physics.Vec2{X: bit(), Y: bit()}, Velocity: physics.Vec2{X: bit(), Y: bit()}, Angle: bit(), Spin: bit()}
		}
		var m mirror
		var ids []body.ID
		var live, want, wantSeen [rows]body.State
		var wantSize float64
		// The last two bodies are of another table, and past the end of this one.
		states, locations := make([]body.State, rows+2), make([]location, rows+2)
		locations[rows] = location{archetype: 4}
		locations[rows+1] = location{archetype: 3, row: rows}
		for row, id := range r.Perm(rows) {
			state, seen, l := random(), random(), &live[row]
			*l = random()
			ids = append(ids, body.ID(id))
			states[id] = state
			locations[id] = location{archetype: 3, row: int32(row)}
			m.positions, m.livePositions = append(m.positions, seen.Position), append(m.livePositions, &l.Position)
			m.velocities, m.liveVelocities = append(m.velocities, seen.Velocity), append(m.liveVelocities, &l.Velocity)
			w, s := &want[row], &wantSeen[row]
			*w = *l
			w.Position, s.Position = unlessChanged(l.Position, seen.Position, state.Position)
			w.Velocity, s.Velocity = unlessChanged(l.Velocity, seen.Velocity, state.Velocity)
			if turns {
				m.angles, m.liveAngles = append(m.angles, seen.Angle), append(m.liveAngles, &l.Angle)
				m.spins, m.liveSpins = append(m.spins, seen.Spin), append(m.liveSpins, &l.Spin)
				w.Angle, s.Angle = unlessChanged(l.Angle, seen.Angle, state.Angle)
				w.Spin, s.Spin = unlessChanged(l.Spin, seen.Spin, state.Spin)
			}
			wantSize += state.Position.LengthSquared() + state.Velocity.LengthSquared() + state.Angle + state.Spin
		}

		done, size := put(&m, append(ids, rows, ids[0]), states, locations)
		if done != rows || size != wantSize || live != want {
			t.Errorf("turning %v: %d bodies of size %g left %v; want %d of %g and %v", turns, done, size, live, rows, wantSize, want)
		}
		for row, s := range wantSeen {
			if m.positions[row] != s.Position || m.velocities[row] != s.Velocity || turns && (m.angles[row] != s.Angle || m.spins[row] != s.Spin) {
				t.Errorf("turning %v: row %d was not last seen as %v", turns, row, s)
			}
		}
		for _, none := range [][]body.ID{nil, {rows + 1}} {
			if done, _ := put(&m, none, states, locations); done != 0 {
				t.Errorf("it wrote %d of the bodies %v", done, none)
			}
		}
		states[ids[0]].Spin = math.NaN()
		if _, size := put(&m, ids, states, locations); !math.IsNaN(size) {
			t.Errorf("it gave the size %g to a NaN", size)
		}
	}
}

// unlessChanged returns the live and the last seen value after a write.
func unlessChanged[T comparable](live, seen, value T) (T, T) {
	if live == seen {
		return value, value
	}
	return live, seen
}
