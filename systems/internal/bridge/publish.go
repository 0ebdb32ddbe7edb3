package bridge

// Writing the engine's results to the components.

import (
	"math"

	"github.com/tendon2d/tendon/systems/internal/engine"
	"github.com/tendon2d/tendon/systems/internal/fetch"
)

// publish writes the State of these bodies to their components, except for any
// value that the game has written since the last time. The engine's workers call it.
func (s *bodySet) publish(bodies []*engine.Body) {
	if len(bodies) == 0 {
		return
	}
	const scattered = 8 // rows that lie this far apart share no cache line
	span := int(bodies[len(bodies)-1].Row - bodies[0].Row)
	if len(bodies) > 4 && max(span, -span) > scattered*len(bodies) {
		s.prefetch(bodies)
	}
	for len(bodies) > 0 {
		done, size := s.byArchetype[bodies[0].Table].mirror.Put(bodies)
		const least = MaxAngularVelocity // the smallest of the limits
		for i := 0; i < done && !(size <= least*least); i++ {
			if !withinLimits(&bodies[i].State) {
				s.outOfRange.Store(true)
			}
		}
		bodies = bodies[done:]
	}
}

// markOutOfRange marks the rows of the bodies that a stage took past a limit.
// The next scan then reports them and leaves them out.
func (s *bodySet) markOutOfRange() {
	if !s.outOfRange.Swap(false) {
		return
	}
	for _, b := range s.world.engine.Bodies() {
		if b != nil && !withinLimits(&b.State) {
			at := s.locations[idOf(b)]
			s.byArchetype[at.archetype].mark(int(at.row))
		}
	}
}

// prefetch loads the components of scattered bodies into the cache: first their addresses, then the values.
func (s *bodySet) prefetch(bodies []*engine.Body) {
	for _, b := range bodies {
		t := s.byArchetype[b.Table]
		fetch.Pair(&t.position.seen[b.Row], &t.velocity.seen[b.Row], 1)
		fetch.Pair(&t.position.live[b.Row], &t.velocity.live[b.Row], 1)
		if t.spin != nil {
			fetch.Pair(&t.rotation.seen[b.Row], &t.spin.seen[b.Row], 1)
		}
	}
	for _, b := range bodies {
		t := s.byArchetype[b.Table]
		fetch.Pair(t.position.live[b.Row], t.velocity.live[b.Row], 1)
	}
}

// updateMirror points t.mirror at the columns, which a scan may have moved.
func (t *bodyTable) updateMirror() {
	if t.velocity == nil {
		return
	}
	m := &t.mirror
	m.Positions, m.LivePositions = t.position.seen, t.position.live
	m.Velocities, m.LiveVelocities = t.velocity.seen, t.velocity.live
	if t.spin != nil {
		m.Angles, m.LiveAngles = t.rotation.seen, t.rotation.live
		m.Spins, m.LiveSpins = t.spin.seen, t.spin.live
	}
}

// expect makes a restored State the one last seen in a row, so that the next scan
// tells whether the components say otherwise. It fails if that is past a limit.
func (t *bodyTable) expect(row int, motion *engine.State) bool {
	if t.velocity == nil {
		return true
	}
	if row >= len(t.position.seen) || !withinLimits(motion) {
		return false
	}
	t.position.seen[row], t.velocity.seen[row] = motion.Position, motion.Velocity
	if t.spin != nil {
		t.rotation.seen[row], t.spin.seen[row] = motion.Angle, motion.Spin
	}
	return true
}

func withinLimits(s *engine.State) bool {
	return within(s.Position, MaxCoordinate) && within(s.Velocity, MaxSpeed) && math.Abs(s.Spin) <= MaxAngularVelocity && math.Abs(s.Angle) <= MaxAngle
}
