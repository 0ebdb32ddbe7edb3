package bridge

// Reading a part for the engine, and writing where it is.

import (
	"fmt"
	"math"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/edit"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// readPart reads the row of a part, whose root has been read, and reports whether it is in the simulation.
// On a body that can move, it is placed in the frame of that. On any other it is a static shape of its own.
func (s *bodySet) readPart(in *reader, t *bodyTable, entity donburi.Entity, def *edit.Def, place *body.State) (present bool) {
	m := s.member(entity)
	in.checkLink(t, m)
	in.readShape(t, def)
	if def.HasShape() {
		in.readSurface(t, def)
	}
	own := in.readMass(t, def.Shape)
	in.readLoading(t)
	in.checkOutputs(t)
	m.pivot = physics.Vec2{}
	if t.mass != nil {
		m.pivot = own.weight().center
	}
	if in.bad != "" || !s.mounted(m) {
		return false
	}
	def.Carrier = s.world.objectOf(m.root).Body
	*place = body.State{Position: m.offset, Angle: m.angle}
	state := s.stateOf(m)
	switch {
	case LookUp(s.world.Donburi.Entry(m.root), components.Position) == nil:
		in.badLink(t, "it must lead to an entity with a Position")
	case !within(m.offset, MaxCoordinate) || !within(state.Position, MaxCoordinate) || !(math.Abs(state.Angle) <= MaxAngle):
		in.badLink(t, "with the poses of its parents, it puts the part beyond the limits on Position or Rotation")
	case def.Carrier == body.World:
		*place = state
	case s.world.engine.Characters.Of(def.Carrier) != nil || s.world.engine.Characters.Walker(def.Carrier) != nil:
		def.Material.Friction = 0 // it would hold the character back, as its own would
	}
	in.checkStrength(m.Strength)
	if in.bad == "" {
		t.overwrite(in.row, &state)
	}
	return m.give(def)
}

func (r *reader) checkLink(t *bodyTable, m *member) {
	switch link := value(r, t.attached, components.AttachedData{}); {
	case link.To == donburi.Null:
		r.badLink(t, "its To is donburi.Null; to let go of a part, remove the component")
	case !validLink(&link):
		r.badLink(t, fmt.Sprintf("its Offset must be within ±%g, and its Angle within ±%g", MaxCoordinate, MaxAngle))
	case m.linkage == endless:
		r.badLink(t, endlessReason)
	}
}

var endlessReason = fmt.Sprintf("its parents form a cycle, or are more than %d", tuning.PartDepth)

func (r *reader) badLink(t *bodyTable, reason string) {
	if r.fails("Attached") {
		r.explain(fmt.Sprintf("%+v", t.attached.seen[r.row]), reason)
	}
}

// checkOutputs checks that the components which the tick writes for a part have data.
func (r *reader) checkOutputs(t *bodyTable) {
	value(r, t.position, physics.Vec2{})
	value(r, t.velocity, physics.Vec2{})
	value(r, t.rotation, 0)
	value(r, t.spin, 0)
}

// mounted reports whether a part has a root that is in the simulation, and is not disabled itself.
func (s *bodySet) mounted(m *member) bool {
	r := s.find(m.root)
	return m.root != donburi.Null && !m.disabled && (r == nil || r.value != edit.Object{})
}

// stateOf returns how a mounted part stands and moves in the world.
func (s *bodySet) stateOf(m *member) (state body.State) {
	sim, root := s.world.engine, s.world.objectOf(m.root)
	var carrier body.State
	if root == (edit.Object{}) {
		anchor := &s.members[m.root.Id()].anchor
		carrier = body.State{Position: anchor.position, Angle: anchor.angle}
	} else {
		carrier = sim.StateOf(root)
	}
	rotation := physics.Turn(carrier.Angle)
	state = body.State{Position: carrier.Position.Add(rotation.Apply(m.offset)), Angle: carrier.Angle + m.angle, Velocity: carrier.Velocity, Spin: carrier.Spin}
	if carrier.Spin != 0 {
		arm := m.offset.Add(m.pivot.Rotate(m.angle)).Sub(sim.Bodies.Of(root.Body).Pivot)
		state.Velocity = state.Velocity.Add(physics.ScalarCross(carrier.Spin, rotation.Apply(arm)))
	}
	return state
}

// overwrite sets the components of a row that is being read, whatever the game has written there.
func (t *bodyTable) overwrite(row int, state *body.State) {
	t.position.set(row, state.Position)
	t.velocity.set(row, state.Velocity)
	t.rotation.set(row, state.Angle)
	t.spin.set(row, state.Spin)
}

// publishParts writes the pose and the velocities of each part whose body moves in this tick.
func (s *bodySet) publishParts() {
	status := s.world.engine.Bodies.Status
	for _, t := range s.partTables {
		for row, entity := range t.entities {
			m := s.member(entity)
			if t.marked[row] || m.disabled || !status[s.world.objectOf(m.root).Body].Moves() { // a row that is marked has a bad value
				continue
			}
			state := s.stateOf(m)
			if t.position != nil {
				putPoint(t.position.live[row], &t.position.seen[row], state.Position)
			}
			if t.velocity != nil {
				putPoint(t.velocity.live[row], &t.velocity.seen[row], state.Velocity)
			}
			if t.rotation != nil {
				putNumber(t.rotation.live[row], &t.rotation.seen[row], state.Angle)
			}
			if t.spin != nil {
				putNumber(t.spin.live[row], &t.spin.seen[row], state.Spin)
			}
		}
	}
}
