package bridge

// Writing the engine's results to the components.

import (
	"math"

	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/prefetch"
)

// publish writes the State of these bodies to their components, except for any
// value that the game has written since the last time. The engine's workers call it.
func (s *bodySet) publish(ids []body.ID) {
	if len(ids) == 0 {
		return
	}
	const scattered = 8 // rows that lie this far apart share no cache line
	span := int(s.locations[ids[len(ids)-1]].row - s.locations[ids[0]].row)
	if len(ids) > 4 && max(span, -span) > scattered*len(ids) {
		s.prefetch(ids)
	}
	states := s.world.engine.Bodies.State
	for len(ids) > 0 {
		done, size := put(&s.byArchetype[s.locations[ids[0]].archetype].mirror, ids, states, s.locations)
		if done == 0 {
			panic("bridge: a body's row is not in its table")
		}
		const least = MaxAngularVelocity // the smallest of the limits
		for i := 0; i < done && !(size <= least*least); i++ {
			if !withinLimits(&states[ids[i]]) {
				s.outOfRange.Store(true)
			}
		}
		ids = ids[done:]
	}
}

// markOutOfRange marks the rows of the bodies that a stage took past a limit.
// The next scan then reports them and leaves them out.
func (s *bodySet) markOutOfRange() {
	if !s.outOfRange.Swap(false) {
		return
	}
	bodies := s.world.engine.Bodies
	for _, id := range bodies.Moving {
		if at := s.locations[id]; !withinLimits(&bodies.State[id]) {
			s.byArchetype[at.archetype].mark(int(at.row))
		}
	}
}

// prefetch loads the components of scattered bodies into the cache: first their addresses, then the values.
func (s *bodySet) prefetch(ids []body.ID) {
	for _, id := range ids {
		at := s.locations[id]
		m := &s.byArchetype[at.archetype].mirror
		prefetch.Item(&m.positions[at.row])
		prefetch.Item(&m.velocities[at.row])
		prefetch.Item(&m.livePositions[at.row])
		prefetch.Item(&m.liveVelocities[at.row])
	}
	for _, id := range ids {
		at := s.locations[id]
		prefetch.Item(s.byArchetype[at.archetype].mirror.livePositions[at.row])
	}
}

// locateOutputs notes where the components are that this tick writes. With copied,
// that stays right even if the game moves entities between archetypes before the tick ends.
func (w *World) locateOutputs(copied bool) {
	for _, table := range w.joints.tables {
		w.joints.byArchetype[table.archetype].locate(copied)
	}
	for _, table := range w.bodies.tables {
		t := w.bodies.byArchetype[table.archetype]
		if t.character != nil {
			t.character.locate(copied)
			t.rotation.locate(copied)
		}
		if t.attached != nil {
			t.position.locate(copied)
			t.velocity.locate(copied)
			t.rotation.locate(copied)
			t.spin.locate(copied)
			continue
		}
		m := &t.mirror
		if t.velocity != nil {
			m.positions, m.livePositions = t.position.seen, t.position.locate(copied)
			m.velocities, m.liveVelocities = t.velocity.seen, t.velocity.locate(copied)
		}
		if t.spin != nil {
			m.angles, m.liveAngles = t.rotation.seen, t.rotation.locate(copied)
			m.spins, m.liveSpins = t.spin.seen, t.spin.locate(copied)
		}
	}
}

// expect makes a restored State the one last seen in a row, so that the next scan
// tells whether the components say otherwise. It fails if that is past a limit.
func (t *bodyTable) expect(row int, motion *body.State) bool {
	if t.attached != nil {
		return false // a part is always read again
	}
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

func withinLimits(s *body.State) bool {
	return within(s.Position, MaxCoordinate) && within(s.Velocity, MaxSpeed) && math.Abs(s.Spin) <= MaxAngularVelocity && math.Abs(s.Angle) <= MaxAngle
}
