// Package particle moves small discs among the rigid world's colliders, for liquids.
//
// Particles take many short steps before the engine takes its tick. During those, each body near
// them is stood in for by a [Carrier], which the particles push. The engine then gives the real body
// the same change of velocity. Contacts and joints may make it end elsewhere than its carrier
// did, so one more step after the tick takes the carriers to the real bodies, and the particles with them:
//
//	Begin                                     before Integrate
//	Look, for each group of particles
//	Advance, then Move for each particle      in each sub-step
//	Push
//	Settle, then Move for each particle       after Resolve
package particle

// The order of a tick.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/area"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/engine"
	"github.com/tendon2d/tendon/systems/internal/query"
	"github.com/tendon2d/tendon/systems/internal/spatial"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// Scene is the rigid world as one feature's particles see it. The zero value is ready for Begin.
// It is not for workers: the order of the calls decides the result.
type Scene struct {
	// Carriers and Obstacles are those that Look has found in this tick. The first carrier is the world itself.
	Carriers  []Carrier
	Obstacles []Obstacle
	// Outlines are the soft bodies. The caller sets them before Begin, and brings them up to date before Settle.
	Outlines []Outline
	// Touches are the obstacles that the last Move found within the particle's Reach, where that left it.
	Touches []Touch

	world   *bridge.World
	engine  *engine.World
	gravity physics.Vec2
	seconds float64 // of the tick
	step    float64 // the seconds of the last Advance
	elapsed float64 // the seconds of them all
	settled bool    // the engine has had its tick

	areas   *area.View // nil if there are none
	subject area.Subject

	faces      []face
	outlined   []outlineState // by outline
	carrierOf  []int32        // by body; 0 if it has none
	obstacleOf table.PairMap[int32, int32]
	memory     memory
	// solids and sensors hold the lists of all of this tick's regions.
	solids, sensors []int32

	// The engine's index has the colliders where they stand. fast has those that may go far from there.
	fast    *spatial.Grid
	inFast  []collider.ID
	version uint64 // changes when a Region may lack an obstacle

	boxes    []solidBox
	found    []collider.ID
	filter   query.Filter
	children []collider.Child
}

// Begin begins a tick of some seconds. The engine must agree with the components.
func (s *Scene) Begin(w *bridge.World, gravity physics.Vec2, seconds float64) {
	s.world, s.engine = w, w.Engine()
	s.gravity, s.seconds = gravity, seconds
	s.step, s.elapsed, s.settled = 0, 0, false
	for i := range s.Carriers {
		s.carrierOf[s.Carriers[i].Body] = 0
	}
	table.Extend(&s.carrierOf, s.engine.Bodies.Rows())
	s.Carriers = append(s.Carriers[:0], Carrier{})
	s.Obstacles, s.faces = s.Obstacles[:0], s.faces[:0]
	s.solids, s.sensors = s.solids[:0], s.sensors[:0]
	s.obstacleOf.Clear()
	s.outlined = table.Resize(s.outlined, len(s.Outlines))
	clear(s.outlined)
	s.areas = s.engine.Areas.Ask(seconds)

	s.version++
	s.clearFast()
	for i := range s.engine.Bodies.Status {
		if status := &s.engine.Bodies.Status[i]; status.Kind != body.Static && status.Sleep != body.Asleep {
			s.addIfFast(body.ID(i), s.rangeOf(body.ID(i)))
		}
	}
}

// Advance moves the carriers through a sub-step of some seconds.
func (s *Scene) Advance(seconds float64) {
	s.step = seconds
	for i := 1; i < len(s.Carriers); i++ {
		c := &s.Carriers[i]
		c.advance(seconds)
		if c.travelled > c.limit {
			c.limit = 2 * c.travelled
			s.addIfFast(c.Body, c.limit)
			s.version++
		}
	}
	s.elapsed += seconds
}

// Push comes after the last sub-step. It gives each dynamic body what its carrier has taken, and wakes a sleeper whose load has changed.
func (s *Scene) Push() {
	least := wakingAcceleration * s.engine.Lengths.Meter
	for i := 1; i < len(s.Carriers); i++ {
		c := &s.Carriers[i]
		if !c.Dynamic() {
			continue
		}
		if c.asleep && c.unbalance(s.seconds) > least {
			s.engine.Bodies.Wake(c.Body)
		}
		if effect := c.effect(s.seconds); effect.Afloat {
			s.engine.Areas.Add(c.Body, effect)
		}
	}
}

// Settle comes after Resolve. It begins a last step, of no time, in which the carriers go to where the
// bodies really are. Move then changes no velocity. Settle reports false if nothing moves in that step.
func (s *Scene) Settle() bool {
	s.remember()
	s.step, s.settled = 0, true
	bodies, moves := s.engine.Bodies, false
	s.clearFast()
	// The regions are still good if every body has stayed within the range that they allowed for.
	strayed := false
	for _, id := range bodies.Moving {
		if s.carrierOf[id] == 0 {
			s.addIfFast(id, s.rangeOf(id))
			strayed = strayed || s.rangeOf(id) > s.margin()
		}
	}
	for i := 1; i < len(s.Carriers); i++ {
		c := &s.Carriers[i]
		c.moveTo(bodies.Center(c.Body))
		strayed = strayed || s.rangeOf(c.Body) > c.limit
		c.limit = max(c.travel, s.margin())
		s.addIfFast(c.Body, c.limit)
		moves = moves || c.travel > 0
	}
	s.reshapeOutlines()
	s.version += uint64(table.Bit(strayed || len(s.Outlines) > 0))
	return moves || len(bodies.Moving) > 0
}
