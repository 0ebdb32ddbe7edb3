package particle

// What lasts from tick to tick: how each body near the particles would accelerate without them.
//
// A carrier knows nothing of contacts, joints or a character's controls. It is given the acceleration
// that those made in the last tick, so a stone on the floor or a wheel on its hinge stays in place under a steady load.

import (
	"math"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

type memory struct {
	rows  []remembered
	index map[donburi.Entity]int
}

type remembered struct {
	entity   donburi.Entity
	external motion
	fresh    bool // it has a carrier in this tick
}

func (m *memory) reindex() {
	if m.index == nil {
		m.index = map[donburi.Entity]int{}
	}
	clear(m.index)
	for i := range m.rows {
		m.index[m.rows[i].entity] = i
	}
}

func (s *Scene) entityOf(id body.ID) donburi.Entity {
	return donburi.Entity(s.engine.Bodies.Identity[id].Owner)
}

// externalOf returns the acceleration that a body is expected to have in the coming tick, but for the particles.
func (s *Scene) externalOf(id body.ID) motion {
	status := &s.engine.Bodies.Status[id]
	if status.Kind != body.Dynamic {
		return s.freeAcceleration(id)
	}
	if i, ok := s.memory.index[s.entityOf(id)]; ok {
		known := s.memory.rows[i].external
		if s.engine.Bodies.Of(id).InvInertia == 0 {
			known.angular = 0
		}
		return known
	}
	if status.Sleep != body.Awake || status.Mode == body.Supported {
		return motion{}
	}
	return s.freeAcceleration(id)
}

// remember measures the tick that has just ended. A sleeper keeps what it had, so that a change of its load shows however slowly that comes.
func (s *Scene) remember() {
	m := &s.memory
	for i := 1; i < len(s.Carriers); i++ {
		c := &s.Carriers[i]
		if !c.dynamic || !s.engine.Bodies.Status[c.Body].Moves() {
			continue
		}
		row := remembered{s.entityOf(c.Body), s.measure(c), true}
		if at, ok := m.index[row.entity]; ok {
			m.rows[at] = row
		} else {
			m.rows = append(m.rows, row)
		}
	}
	s.Forget(s.world)
}

// Forget drops what is known of the bodies that are awake and were near no particle. Settle
// does that, so it is for a tick in which the scene is not used.
func (s *Scene) Forget(w *bridge.World) {
	m := &s.memory
	m.rows = slices.DeleteFunc(m.rows, func(r remembered) bool { return !r.fresh && !w.Asleep(r.entity) })
	for i := range m.rows {
		m.rows[i].fresh = false
	}
	m.reindex()
}

// measure returns the acceleration that a body has had, but for the particles.
func (s *Scene) measure(c *Carrier) motion {
	bodies := s.engine.Bodies
	path, state, ours := &bodies.Motion[c.Body], &bodies.State[c.Body], c.effect(s.seconds)
	own := motion{path.Acceleration.Sub(ours.Linear), path.AngularAcceleration - ours.Angular}
	if s.isOutlined(c) { // Its path has been steered to where its contacts take it, which are none of the engine's.
		own = s.freeAcceleration(c.Body)
	} else if bodies.Status[c.Body].Mode != body.Supported {
		return own
	}
	// A support cancels forces. Any more than that was an impact, which will not come again.
	reaction := state.Velocity.Sub(c.start.linear).Scale(1 / s.seconds).Sub(own.linear.Add(ours.Linear))
	most := own.linear.Length() + ours.Linear.Length()
	if size := reaction.Length(); size > most {
		reaction = reaction.Scale(most / size)
	}
	p := bodies.Of(c.Body)
	mostTurning := math.Abs(own.angular) + math.Abs(ours.Angular) + float64(most*p.Mass*p.Radius*p.InvInertia)
	turning := (state.Spin-c.start.angular)/s.seconds - (own.angular + ours.Angular)
	return motion{own.linear.Add(reaction), own.angular + min(max(turning, -mostTurning), mostTurning)}
}

// Empty reports whether Save has nothing to say.
func (s *Scene) Empty() bool { return len(s.memory.rows) == 0 }

// Save appends what lasts to state's Data and Entities.
func (s *Scene) Save(state *bridge.ExtensionState) {
	state.Data = wire.AppendCount(state.Data, len(s.memory.rows))
	for _, row := range s.memory.rows {
		state.Data = wire.AppendCount(state.Data, len(state.Entities))
		state.Data = wire.AppendFloats(state.Data, row.external.linear.X, row.external.linear.Y, row.external.angular)
		state.Entities = append(state.Entities, row.entity)
	}
}

// Restore reads what Save wrote, and leaves any fault in r.
func (s *Scene) Restore(r *wire.Reader, entities []donburi.Entity) {
	s.Reset()
	var numbers [3]float64
	for range r.Count(1 + 8*len(numbers)) {
		at := r.Index(len(entities))
		r.Finite(numbers[:])
		if size := max(math.Abs(numbers[0]), math.Abs(numbers[1]), math.Abs(numbers[2])); size > mostRemembered {
			r.Fail("a body near particles has an acceleration of %g", size)
		}
		if r.Err() == nil {
			s.memory.rows = append(s.memory.rows, remembered{entity: entities[at], external: motion{physics.Vec2{X: numbers[0], Y: numbers[1]}, numbers[2]}})
		}
	}
	s.memory.reindex()
}

// Reset makes the scene as good as new.
func (s *Scene) Reset() {
	s.memory.rows = s.memory.rows[:0]
	clear(s.memory.index)
}
