package engine

// Writing States to where the caller keeps them.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
)

// Mirror is the caller's copy of the States of one Table's bodies, by Row. For
// each value it has where that lives, and what was last seen there. All of its
// slices have one length, but those for turning may be empty.
type Mirror struct {
	Positions, Velocities         []physics.Vec2
	Angles, Spins                 []float64
	LivePositions, LiveVelocities []*physics.Vec2
	LiveAngles, LiveSpins         []*float64
}

// Put writes each value that has changed, unless the live one is no longer as
// last seen. It takes the first bodies, for as long as they are of one Table.
// It returns how many that is, and the sum of the squares of their values.
func (m *Mirror) Put(bodies []*Body) (done int, size float64) {
	if done, size = put(m, bodies); done == 0 {
		panic("engine: a body's Row is not in its Table")
	}
	return done, size
}

// putPlain is the reference for the assembly, but for the rounding of size.
func putPlain(m *Mirror, bodies []*Body) (done int, size float64) {
	for _, b := range bodies {
		row := uint(b.Row)
		if b.Table != bodies[0].Table || row >= uint(len(m.Positions)) {
			break
		}
		putPoint(m.LivePositions[row], &m.Positions[row], b.Position)
		putPoint(m.LiveVelocities[row], &m.Velocities[row], b.Velocity)
		if len(m.Angles) > 0 {
			putNumber(m.LiveAngles[row], &m.Angles[row], b.Angle)
			putNumber(m.LiveSpins[row], &m.Spins[row], b.Spin)
		}
		done, size = done+1, size+(b.Position.LengthSquared()+b.Velocity.LengthSquared()+(float64(b.Angle*b.Angle)+float64(b.Spin*b.Spin)))
	}
	return done, size
}

func putPoint(live, seen *physics.Vec2, value physics.Vec2) {
	if x, y := math.Float64bits(seen.X), math.Float64bits(seen.Y); x == math.Float64bits(live.X) && y == math.Float64bits(live.Y) {
		*live, *seen = value, value
	}
}

func putNumber(live, seen *float64, value float64) {
	if math.Float64bits(*seen) == math.Float64bits(*live) {
		*live, *seen = value, value
	}
}
