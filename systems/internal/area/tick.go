package area

// The areas' part in a tick.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/force"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// BeginTick comes once the tick's bodies have been woken, and before any is steered or launched.
// Afterwards the forces include what the areas do to each awake body.
func (s *Store) BeginTick() {
	s.forces.Areas = nil
	if len(s.rows)+len(s.added) == 0 {
		return
	}
	s.forces.Areas = s
	s.ticks++
	s.look(&s.inTick, s.bodies.Clock.Duration)
	table.Extend(&s.effects, s.bodies.Rows())
	for id := range s.bodies.Status {
		if status := &s.bodies.Status[id]; status.Kind == body.Dynamic && status.Sleep == body.Awake {
			s.Ambient(body.ID(id))
		}
	}
	for i := range s.added {
		more, sum := &s.added[i], s.Ambient(s.added[i].body)
		sum.Linear = sum.Linear.Add(more.Linear)
		sum.Angular += more.Angular
		sum.Afloat = sum.Afloat || more.Afloat
		if more.Submerged > sum.Submerged {
			sum.Submerged, sum.Flow = more.Submerged, more.Flow
		}
	}
	s.added = s.added[:0]
}

// addition is an effect on a body that comes from no area.
type addition struct {
	force.Ambient
	body body.ID
}

// Add lets something outside the engine act on a dynamic body in the coming tick, as an area
// would. It uses Linear, Angular, Afloat, Submerged and Flow, and does not wake the body.
func (s *Store) Add(id body.ID, effect force.Ambient) {
	s.added = append(s.added, addition{effect, id})
}

// Ambient implements [force.Surroundings]. It works out the effect on a body that has been woken in mid-tick when it is first asked.
func (s *Store) Ambient(id body.ID) *force.Ambient {
	e := &s.effects[id]
	if e.tick != s.ticks {
		*e = effect{tick: s.ticks}
		if s.bodies.Status[id].Kind == body.Dynamic && s.describe(id) {
			e.Ambient = s.inTick.Effect(&s.subject)
		}
	}
	return &e.Ambient
}

// describe makes s.subject a dynamic body as its State has it. It reports false if the body is near no area.
func (s *Store) describe(id body.ID) bool {
	own, p, state, status := s.bodies.Settings(id), s.bodies.Of(id), &s.bodies.State[id], &s.bodies.Status[id]
	center := own.Center
	if !own.Balanced {
		center = s.colliders.Of(s.colliders.Own(id)).Shape.Centroid()
	}
	b := &s.subject
	b.Path = physics.Motion{Position: state.Position, Velocity: own.Allowed(state.Velocity), Angle: state.Angle, AngularVelocity: state.Spin, Pivot: center}
	b.Radius = p.Radius
	if center != (physics.Vec2{}) {
		b.Path.Position = s.bodies.Frame(id).ToWorld(center)
		b.Radius += center.Distance(p.Pivot)
	}
	if !s.inTick.Near(b) {
		return false
	}
	b.Path.Acceleration, b.Path.AngularAcceleration = s.forces.Applied(own, id)
	b.Body, b.Mass, b.InvInertia = id, p.Mass, p.InvInertia
	b.Gravity, b.GravityScale = s.forces.Gravity, own.GravityScale
	b.Held = status.Resting > 0 || status.Is(body.Jointed) || status.Traits&body.Exact != 0
	b.Pieces = b.Pieces[:0]
	for c := range s.colliders.OfBody(id) {
		if def := s.colliders.Of(c); !def.Sensor || !s.colliders.IsPart(c) {
			b.Pieces = append(b.Pieces, Piece{def.Shape, *s.colliders.Placement(c), def.Filter})
		}
	}
	return true
}

// Ask returns the areas as they are now, for ticks of some length, or nil if there are none. It is good until the next call or edit.
func (s *Store) Ask(seconds float64) *View {
	if len(s.rows) == 0 {
		return nil
	}
	s.look(&s.asked, seconds)
	return s.asked
}
