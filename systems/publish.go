package systems

// Writing the engine's results to the components.

import (
	"math"
	"sync/atomic"

	"github.com/tendon2d/tendon/systems/internal/engine"
	"github.com/tendon2d/tendon/systems/internal/fetch"
)

type publisher struct {
	publishing []*engine.Body
	publishJob func(from, to int)
	overshot   atomic.Bool // some of them are past a limit
}

// publish writes the State of these bodies to their components.
func (s *state) publish(bodies []*engine.Body) {
	if s.publishJob == nil {
		s.publishJob = s.publishSome
	}
	const scattered = 8 // one body in so many has no neighbour in the cache
	if s.publishing = bodies; len(bodies) > 64 && scattered*len(bodies) < s.engine.Counts.Awake {
		s.fetchRows(bodies)
	}
	s.engine.Share(len(bodies), s.publishJob)
	if !s.overshot.Swap(false) {
		return
	}
	for _, b := range bodies {
		if !withinLimits(&b.State) { // it is read again, and sits out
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

func (s *state) publishSome(from, to int) {
	bodies := s.publishing
	for from < to {
		fetch.Ahead(bodies, from, engine.StateLines)
		end := min(from+fetch.Every, to)
		for _, b := range bodies[from:end] {
			if !s.tables[b.Table].put(int(b.Row), &b.State) && !withinLimits(&b.State) {
				s.overshot.Store(true)
			}
		}
		from = end
	}
}

// put publishes a row's State, but for any value that the game has written
// since the last time. It reports whether the State is plainly within the limits.
func (t *table) put(row int, state *engine.State) bool {
	if seen := &t.position.seen[row]; !same(seen, &state.Position) {
		update(t.position.live[row], seen, &state.Position)
	}
	if seen := &t.velocity.seen[row]; !same(seen, &state.Velocity) {
		update(t.velocity.live[row], seen, &state.Velocity)
	}
	if t.spin != nil {
		if seen := &t.rotation.seen[row]; !same(seen, &state.Angle) {
			update(t.rotation.live[row], seen, &state.Angle)
		}
		if seen := &t.spin.seen[row]; !same(seen, &state.Spin) {
			update(t.spin.live[row], seen, &state.Spin)
		}
	}
	const least = MaxAngularVelocity // of the limits
	return state.Position.LengthSquared()+state.Velocity.LengthSquared()+float64(state.Angle*state.Angle)+float64(state.Spin*state.Spin) <= least*least
}

func update[T comparable](live, seen, value *T) {
	if same(live, seen) {
		*live, *seen = *value, *value
	}
}

func withinLimits(s *engine.State) bool {
	return within(s.Position, MaxCoordinate) && within(s.Velocity, MaxSpeed) && math.Abs(s.Spin) <= MaxAngularVelocity && math.Abs(s.Angle) <= MaxAngle
}
