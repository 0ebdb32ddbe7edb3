package systems

// Writing the engine's results to the components.

import (
	"math"
	"sync/atomic"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/engine"
	"github.com/tendon2d/tendon/systems/internal/fetch"
)

type publisher struct {
	overshot atomic.Bool // some body is past a limit
}

// publish writes the State of these bodies to their components, but for any
// value that the game has written since the last time. The engine's workers call it.
func (s *state) publish(bodies []*engine.Body) {
	if len(bodies) == 0 {
		return
	}
	const scattered = 8 // one body in so many has no neighbour in the cache
	if span := int(bodies[len(bodies)-1].Row - bodies[0].Row); len(bodies) > 4 && max(span, -span) > scattered*len(bodies) {
		s.fetchRows(bodies)
	}
	for len(bodies) > 0 {
		done, size := s.tables[bodies[0].Table].put(bodies)
		const least = MaxAngularVelocity // of the limits
		for i := 0; i < done && !(size <= least*least); i++ {
			if !withinLimits(&bodies[i].State) {
				s.overshot.Store(true)
			}
		}
		bodies = bodies[done:]
	}
}

// catchOvershoots has the bodies that a stage took past a limit read again, so that they sit out.
func (s *state) catchOvershoots() {
	if !s.overshot.Swap(false) {
		return
	}
	for _, b := range s.engine.Bodies() {
		if b != nil && !withinLimits(&b.State) {
			s.tables[b.Table].mark(int(b.Row))
		}
	}
}

// fetchRows fetches the components of a few bodies among many: first where they are, then the values.
func (s *state) fetchRows(bodies []*engine.Body) {
	for _, b := range bodies {
		t := s.tables[b.Table]
		fetch.Pair(&t.position.seen[b.Row], &t.velocity.seen[b.Row], 1)
		fetch.Pair(&t.position.live[b.Row], &t.velocity.live[b.Row], 1)
		if t.spin != nil {
			fetch.Pair(&t.rotation.seen[b.Row], &t.spin.seen[b.Row], 1)
		}
	}
	for _, b := range bodies {
		t := s.tables[b.Table]
		fetch.Pair(t.position.live[b.Row], t.velocity.live[b.Row], 1)
	}
}

// put publishes the first bodies, for as long as they are t's. It returns how
// many that is, and the sum of the squares of all that they have in their States.
func (t *table) put(bodies []*engine.Body) (done int, size float64) {
	layout, positions := int32(t.layout), t.position.seen
	velocities, livePositions, liveVelocities := t.velocity.seen[:len(positions)], t.position.live[:len(positions)], t.velocity.live[:len(positions)]
	for ; done < len(bodies) && bodies[done].Table == layout; done++ {
		state, row := &bodies[done].State, bodies[done].Row
		updatePoint(&livePositions[row], &positions[row], &state.Position)
		updatePoint(&liveVelocities[row], &velocities[row], &state.Velocity)
		size += state.Position.LengthSquared() + state.Velocity.LengthSquared() + (float64(state.Angle*state.Angle) + float64(state.Spin*state.Spin))
	}
	if t.spin != nil {
		angles := t.rotation.seen
		spins, liveAngles, liveSpins := t.spin.seen[:len(angles)], t.rotation.live[:len(angles)], t.spin.live[:len(angles)]
		for _, b := range bodies[:done] {
			updateNumber(&liveAngles[b.Row], &angles[b.Row], &b.Angle)
			updateNumber(&liveSpins[b.Row], &spins[b.Row], &b.Spin)
		}
	}
	return done, size
}

func withinLimits(s *engine.State) bool {
	return within(s.Position, MaxCoordinate) && within(s.Velocity, MaxSpeed) && math.Abs(s.Spin) <= MaxAngularVelocity && math.Abs(s.Angle) <= MaxAngle
}

// updatePoint and updateNumber write a value that has changed, unless the game has changed it too.
func updatePoint(live **physics.Vec2, seen, value *physics.Vec2) {
	if !samePoint(seen, value) && samePoint(*live, seen) {
		**live, *seen = *value, *value
	}
}

func updateNumber(live **float64, seen, value *float64) {
	if bits := math.Float64bits(*seen); bits != math.Float64bits(*value) && bits == math.Float64bits(**live) {
		**live, *seen = *value, *value
	}
}

func samePoint(a, b *physics.Vec2) bool {
	return math.Float64bits(a.X) == math.Float64bits(b.X) && math.Float64bits(a.Y) == math.Float64bits(b.Y)
}
