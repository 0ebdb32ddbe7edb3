package enginetest

// Worlds of joints between bodies that collide with nothing.

import (
	"math"
	"testing"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/joint"
	"github.com/tendon2d/tendon/systems/internal/jointsolver"
)

// Mechanism is a World without sleep, whose bodies collide with nothing.
type Mechanism struct {
	*World
	Parts []body.ID
	Links []joint.ID
}

// NewMechanism returns an empty one, with gravity.
func NewMechanism(t testing.TB) *Mechanism {
	m := &Mechanism{World: New(t)}
	m.Settings.NoSleep = true
	return m
}

// Part adds a disc with a mass and an inertia. With an inertia of 0 it never turns.
func (m *Mechanism) Part(at physics.Vec2, mass, inertia float64) body.ID {
	radius := 1.0
	if inertia > 0 {
		radius = math.Sqrt(2 * inertia / mass)
	}
	def := Dynamic(physics.Circle(radius))
	def.Mass, def.Turns = mass, inertia > 0
	def.Ignore = def.In
	id := m.Spawn(def, body.State{Position: at}).Body
	m.Parts = append(m.Parts, id)
	return id
}

// Join adds a joint whose anchors are given in the world, with their distance for its length
// and with an axis along X. Any changes are made to its settings first.
func (m *Mechanism) Join(kind jointsolver.Kind, a, b body.ID, onA, onB physics.Vec2, changes ...func(*jointsolver.Settings)) joint.ID {
	def := joint.Def{Settings: jointsolver.Settings{
		Kind: kind, AnchorA: m.Bodies.Frame(a).ToLocal(onA), AnchorB: m.Bodies.Frame(b).ToLocal(onB),
		Axis: physics.Vec2{X: 1}, Ratio: 1, Length: onA.Distance(onB),
	}}
	for _, change := range changes {
		change(&def.Settings)
	}
	id := m.SetJoint(0, m.LastSerial+1, [2]body.ID{a, b}, &def)
	m.Links = append(m.Links, id)
	return id
}

// RunFor runs for some seconds, and makes any checks after each tick. It checks the
// invariants only in the last tick, as they would take most of the time of a long run.
func (m *Mechanism) RunFor(seconds float64, checks ...func()) {
	onFault := m.OnFault
	m.OnFault = nil
	for left := int(math.Round(seconds / m.Settings.Duration)); left > 0; left-- {
		if left == 1 {
			m.OnFault = onFault
		}
		m.Run(1)
		for _, check := range checks {
			check()
		}
	}
	m.OnFault = onFault
}

// Gaps returns the widest and the summed error of its joints, which must be hinges, welds, rods or ropes.
func (m *Mechanism) Gaps() (widest, total float64) {
	for _, id := range m.Links {
		j := &m.Joints.Rows[id]
		a, b := m.Bodies.Frame(j.Bodies[0]).ToWorld(j.AnchorA), m.Bodies.Frame(j.Bodies[1]).ToWorld(j.AnchorB)
		gap := max(0, a.Distance(b)-j.Length)
		widest = max(widest, gap)
		total += gap
	}
	return widest, total
}

// Energy returns the kinetic energy, and that plus the energy of height.
func (m *Mechanism) Energy() (kinetic, total float64) {
	for _, id := range m.Parts {
		own, state := m.Bodies.Of(id), &m.Bodies.State[id]
		kinetic += float64(own.Mass * state.Velocity.LengthSquared() / 2)
		if own.InvInertia > 0 {
			kinetic += float64(state.Spin * state.Spin / own.InvInertia / 2)
		}
		total -= float64(own.Mass * m.Settings.Gravity.Dot(state.Position))
	}
	return kinetic, kinetic + total
}
