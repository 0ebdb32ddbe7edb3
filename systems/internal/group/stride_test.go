package group_test

// Calm mechanisms, which take several sub-steps as one.

import (
	"math"
	"testing"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	rig "github.com/tendon2d/tendon/systems/internal/enginetest"
	"github.com/tendon2d/tendon/systems/internal/jointsolver"
)

// lamp hangs a ball of mass 2 that never sleeps on a hinge 300 above it.
func lamp(m *rig.Mechanism, x float64) body.ID {
	def := rig.Dynamic(physics.Circle(10))
	def.Mass, def.NeverSleeps = 2, true
	ball := m.Spawn(def, rig.At(x, 300)).Body
	m.Join(jointsolver.Hinge, body.World, ball, vec{X: x}, vec{X: x})
	return ball
}

// shoot fires a ball of mass 1 that feels no gravity, and reaches a lamp at x after some ticks.
func shoot(m *rig.Mechanism, x, ticks float64) {
	def := rig.Dynamic(physics.Circle(2))
	def.Mass, def.GravityScale = 1, 0
	m.Spawn(def, body.State{Position: vec{X: x - 12 - 10*ticks, Y: 300}, Velocity: vec{X: 600}})
}

func TestASlowSwingKeepsItsPeriodAndItsEnergy(t *testing.T) {
	m := rig.NewMechanism(t)
	const length, amplitude = 300, 0.05
	bob := m.Part(vec{Y: length}.Rotate(amplitude), 1, 0)
	m.Join(jointsolver.Distance, body.World, bob, vec{}, m.Bodies.State[bob].Position)
	start, omega, seconds := m.Bodies.State[bob].Position.X, math.Sqrt(rig.Gravity/length)*(1-amplitude*amplitude/16), 0.0
	m.RunFor(20, func() {
		seconds += m.Settings.Duration
		rig.Near(t, "its place", m.Bodies.State[bob].Position.X, start*math.Cos(omega*seconds), 0.01*math.Abs(start))
	})
}

func TestAStrideThatIsCutShortStillCarriesTheWeight(t *testing.T) {
	for _, arrival := range []float64{0.1, 0.35, 0.6, 0.85} {
		m := rig.NewMechanism(t)
		m.Settings.NoSleep = false
		calm := lamp(m, 0)
		sleeper := m.Spawn(rig.Dynamic(physics.Circle(10)), rig.At(1000, 300)).Body
		m.Join(jointsolver.Hinge, body.World, sleeper, vec{X: 1000}, vec{X: 1000})
		m.Run(90)
		if m.Bodies.Status[sleeper].Sleep != body.Asleep {
			t.Fatal("the second lamp is awake")
		}
		shoot(m, 1000, 1+arrival) // waking it has all joints listed again in the middle of a tick
		for range 4 {
			m.Run(1)
			rig.Near(t, "the hinge's force, in weights", m.Joints.Rows[m.Links[0]].Force.Y/(2*rig.Gravity), -1, 1e-3)
			rig.Near(t, "the lamp's speed", m.Bodies.State[calm].Velocity.Length(), 0, 1e-3)
		}
	}
}

func TestABlowInTheMiddleOfAStrideKeepsAngularMomentum(t *testing.T) {
	for _, arrival := range []float64{0.2, 0.35, 0.6, 0.85} {
		m := rig.NewMechanism(t)
		m.Settings.Gravity = vec{}
		ball := lamp(m, 0)
		// The shot bounces off a wall first, so nothing foresees that it reaches the lamp.
		wall, shot := rig.Static(physics.Box(2, 40)), rig.Dynamic(physics.Circle(2))
		wall.Material.Restitution, shot.Material.Restitution, shot.Mass = 1, 1, 2
		m.Spawn(wall, rig.At(-35, 300))
		m.Run(2)
		speed := 20 * 60 / (arrival - 0.05)
		fired := m.Spawn(shot, body.State{Position: vec{X: -32 + speed*0.05/60, Y: 300}, Velocity: vec{X: -speed}}).Body
		m.Run(1)
		about := func(id body.ID) float64 {
			state, own := &m.Bodies.State[id], m.Bodies.Of(id)
			return own.Mass*state.Position.Cross(state.Velocity) + state.Spin/own.InvInertia
		}
		if m.Bodies.State[ball].Velocity.X < speed/2 {
			t.Errorf("at %g of the tick, the lamp leaves at %v", arrival, m.Bodies.State[ball].Velocity)
		}
		rig.Near(t, "the angular momentum about the hinge, as a share", (about(ball)+about(fired))/(-600*speed), 1, 2e-3)
		// For what is left of a sub-step, the lamp goes along the tangent.
		if widest, _ := m.Gaps(); widest > (speed/240)*(speed/240)/(2*300) {
			t.Errorf("the hinge is open by %g", widest)
		}
	}
}
