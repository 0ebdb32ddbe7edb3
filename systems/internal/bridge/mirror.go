package bridge

// Copying the States of bodies to their components.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
)

// mirror is the components that hold the States of one table's bodies, by row. For
// each value it has where that lives, and what was last seen there. All of its
// slices have one length, but those for turning may be empty.
type mirror struct {
	positions, velocities         []physics.Vec2
	angles, spins                 []float64
	livePositions, liveVelocities []*physics.Vec2
	liveAngles, liveSpins         []*float64
}

// put writes each value unless the live one is no longer as last seen. It takes the first
// bodies, for as long as they are of one table, and returns how many that is and the sum of
// the squares of their values.
func put(m *mirror, ids []body.ID, states []body.State, locations []location) (done int, size float64) {
	for _, id := range ids {
		s, row := &states[id], uint(locations[id].row)
		if locations[id].archetype != locations[ids[0]].archetype || row >= uint(len(m.positions)) {
			break
		}
		putPoint(m.livePositions[row], &m.positions[row], s.Position)
		putPoint(m.liveVelocities[row], &m.velocities[row], s.Velocity)
		if len(m.angles) > 0 {
			putNumber(m.liveAngles[row], &m.angles[row], s.Angle)
			putNumber(m.liveSpins[row], &m.spins[row], s.Spin)
		}
		size += s.Position.LengthSquared() + s.Velocity.LengthSquared() + (float64(s.Angle*s.Angle) + float64(s.Spin*s.Spin))
		done++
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
