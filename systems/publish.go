package systems

// Writing the engine's results to the components.

import (
	"math"
	"sync/atomic"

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
		done, size := s.tables[bodies[0].Table].mirror.Put(bodies)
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

// aim brings t.mirror up to date with a scan.
func (t *table) aim() {
	if t.velocity == nil {
		return
	}
	m := &t.mirror
	m.Positions, m.Velocities, m.LivePositions, m.LiveVelocities = t.position.seen, t.velocity.seen, t.position.live, t.velocity.live
	if t.spin != nil {
		m.Angles, m.Spins, m.LiveAngles, m.LiveSpins = t.rotation.seen, t.spin.seen, t.rotation.live, t.spin.live
	}
}

func withinLimits(s *engine.State) bool {
	return within(s.Position, MaxCoordinate) && within(s.Velocity, MaxSpeed) && math.Abs(s.Spin) <= MaxAngularVelocity && math.Abs(s.Angle) <= MaxAngle
}
