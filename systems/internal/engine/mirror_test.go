package engine

import (
	"math/rand/v2"
	"testing"

	"github.com/tendon2d/tendon/physics"
)

func TestAMirrorTakesEachValueThatTheCallerHasNotChanged(t *testing.T) {
	const rows = 60
	for name, kernel := range map[string]func(*Mirror, []*Body) (int, float64){"chosen": put, "plain": putPlain} {
		for _, turns := range []bool{false, true} {
			r := rand.New(rand.NewPCG(1, 2))
			random := func() State {
				bit := func() float64 { return float64(r.IntN(2)) }
				return State{physics.Vec2{X: bit(), Y: bit()}, physics.Vec2{X: bit(), Y: bit()}, bit(), bit()}
			}
			var m Mirror
			var bodies []*Body
			var live, want [rows]State
			var wantSize float64
			for row := range rows {
				b, seen, l := &Body{State: random(), Table: 3, Row: int32(row)}, random(), &live[row]
				*l, bodies = random(), append(bodies, b)
				m.Positions, m.LivePositions = append(m.Positions, seen.Position), append(m.LivePositions, &l.Position)
				m.Velocities, m.LiveVelocities = append(m.Velocities, seen.Velocity), append(m.LiveVelocities, &l.Velocity)
				if turns {
					m.Angles, m.LiveAngles = append(m.Angles, seen.Angle), append(m.LiveAngles, &l.Angle)
					m.Spins, m.LiveSpins = append(m.Spins, seen.Spin), append(m.LiveSpins, &l.Spin)
				}
				want[row] = State{
					unlessChanged(l.Position, seen.Position, b.Position, true), unlessChanged(l.Velocity, seen.Velocity, b.Velocity, true),
					unlessChanged(l.Angle, seen.Angle, b.Angle, turns), unlessChanged(l.Spin, seen.Spin, b.Spin, turns),
				}
				wantSize += b.Position.LengthSquared() + b.Velocity.LengthSquared() + b.Angle + b.Spin
			}
			done, size := kernel(&m, append(bodies, &Body{Table: 4}, bodies[0]))
			if done != rows || size != wantSize || live != want {
				t.Errorf("%s, turning %v: %d bodies of size %g left %v; want %d of %g and %v", name, turns, done, size, live, rows, wantSize, want)
			}
			if done, _ := kernel(&m, []*Body{{Row: rows}}); done != 0 {
				t.Errorf("%s wrote past the last row", name)
			}
		}
	}
}

func unlessChanged[T comparable](live, seen, value T, mirrored bool) T {
	if mirrored && live == seen {
		return value
	}
	return live
}
