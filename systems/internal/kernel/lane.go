package kernel

// Writing a manifold to a lane, and reading it back.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/manifold"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Softness is an implicit step of a damped spring.
type Softness struct {
	Rate       float32 // the speed asked for each unit of overlap
	Compliance float32 // the share of a rigid contact's impulse that is given up
}

// Soften returns the step of length h for a spring with a frequency and a damping ratio.
func Soften(hertz, damping, h float64) Softness {
	omega := 2 * math.Pi * hertz
	lag := float64(2*damping) + float64(h*omega)
	return Softness{Rate: float32(omega / lag), Compliance: float32(1 / (1 + float64(h*omega*lag)))}
}

// Terms is what a constraint needs beside its manifold. All of it follows from the contact and its bodies.
type Terms struct {
	// Gaps are those with the bodies where the tick began, plus any overlap that is to give no force.
	Gaps                            [2]float64
	Friction, SurfaceSpeed, Rolling float32

	// RadiusA and RadiusB, if set, have the review build the manifold of two circles in each tick.
	RadiusA, RadiusB float32
	// Slide and the turns are how far the bodies may move before the manifold is
	// out of date, with a load and without. At 0 it lasts one tick.
	Slide, TurnLoaded, TurnUnloaded float32
	Thickness                       float32 // of the thinner body
	// Bounce is the restitution. If there is any, the contact rests only while
	// the square of its rebound is less than Rest times its impulse.
	Bounce, Rest float32

	Touching, Unequal bool
}

// Far is a gap that never closes.
const Far = 1e9

// Write sets a constraint, for sub-steps that last h.
func (b *Batch) Write(index int, m *manifold.Manifold, t *Terms, h float64) {
	c, l, marks, i := b.lane(index)
	c.nx[i], c.ny[i] = float32(m.Normal.X), float32(m.Normal.Y)
	c.sideA[i], c.sideB[i] = float32(m.SideA), float32(m.SideB)
	c.a1[i], c.b1[i] = float32(m.ArmA[0]), float32(m.ArmB[0])
	c.a2[i], c.b2[i] = float32(m.ArmA[1]), float32(m.ArmB[1])
	c.friction[i] = t.Friction
	c.surfaceSpeed[i] = t.SurfaceSpeed
	c.tangentImpulse[i] = float32(m.FrictionForce * h)
	c.gap1[i] = float32(t.Gaps[0])
	if m.Count == 2 && m.Turns() {
		c.gap2[i] = float32(t.Gaps[1])
		c.impulse1[i], c.impulse2[i] = float32(m.NormalForce[0]*h), float32(m.NormalForce[1]*h)
		c.mass2[i] = 1 // anything but 0 has UpdateMasses fill it in
	} else {
		c.gap2[i] = Far
		c.impulse1[i], c.impulse2[i] = float32(m.Load()*h), 0
		c.mass2[i], c.k12[i] = 0, 0
	}

	l.setReference(i, m.Line.X, m.Line.Y, -m.AngleA, m.AngleB)
	l.gap1[i], l.gap2[i] = float32(m.Gaps[0]), Far
	if m.Count == 2 {
		l.gap2[i] = float32(m.Gaps[1])
	}
	l.gap[i], l.distance[i] = float32(m.Gap), float32(m.Distance)
	l.turnRadiusA[i], l.turnRadiusB[i] = m.TurnRadiusA, m.TurnRadiusB
	l.closing[i] = float32(m.Closing)
	l.slide[i] = t.Slide * t.Slide
	l.turnLoaded[i], l.turnUnloaded[i] = t.TurnLoaded, t.TurnUnloaded
	l.thickness[i] = t.Thickness
	l.turnInCrowd[i] = 0
	if t.TurnLoaded > 0 && m.Turns() {
		l.turnInCrowd[i] = tuning.CrowdSlide * t.Thickness / max(m.TurnRadiusA, m.TurnRadiusB)
	}
	l.bounce[i], l.rest[i] = t.Bounce, t.Rest
	l.rolling[i], l.rollingImpulse[i] = t.Rolling, float32(m.RollingTorque*h)
	l.radius[i] = t.RadiusA
	if t.RadiusA != 0 { // the review then finds the gap as the distance between the centres, plus gap1
		l.setReference(i, 0, 0, 0, 0)
		l.gap1[i] = -t.RadiusA - t.RadiusB
		l.slide[i] = Far
	}

	laneBit := uint8(1) << i
	table.SetBits(&marks.Touching, laneBit, t.Touching)
	table.SetBits(&marks.Loaded, laneBit, c.impulse1[i]+c.impulse2[i] > 0)
	table.SetBits(&marks.Firm, laneBit, !m.Speculative)
	table.SetBits(&marks.Rolling, laneBit, t.Rolling > 0)
	table.SetBits(&marks.Unequal, laneBit, t.Unequal)
	table.SetBits(&marks.twoPoints, laneBit, m.Count == 2)
	marks.staleMasses = true
}

// SetSoftness says how a constraint pushes overlap out.
func (b *Batch) SetSoftness(index int, soft Softness) {
	c, _, _, i := b.lane(index)
	c.rate[i], c.compliance[i] = soft.Rate, soft.Compliance
}

// Read is the reverse of Write. It reports whether the review builds the manifold,
// which is then for the bodies as the tick began, and whose Line the caller must set.
func (b *Batch) Read(index int, m *manifold.Manifold, h float64) (circles bool) {
	c, l, marks, i := b.lane(index)
	m.Normal = physics.Vec2{X: float64(c.nx[i]), Y: float64(c.ny[i])}
	m.Line = physics.Vec2{X: l.lineX[i], Y: l.lineY[i]}
	m.AngleA, m.AngleB = -l.backA[i], l.angleB[i]
	m.TurnRadiusA, m.TurnRadiusB = l.turnRadiusA[i], l.turnRadiusB[i]
	m.SideA, m.SideB = float64(c.sideA[i]), float64(c.sideB[i])
	m.ArmA[0], m.ArmA[1] = float64(c.a1[i]), float64(c.a2[i])
	m.ArmB[0], m.ArmB[1] = float64(c.b1[i]), float64(c.b2[i])
	m.Gaps[0], m.Gaps[1] = float64(l.gap1[i]), 0
	m.Count = 1 + marks.twoPoints>>i&1
	if m.Count == 2 {
		m.Gaps[1] = float64(l.gap2[i])
	}
	m.Gap, m.Distance = float64(l.gap[i]), float64(l.distance[i])
	m.Closing = float64(l.closing[i])
	m.Speculative = marks.Firm>>i&1 == 0

	// Adding 0 turns -0 into 0, which the vector lanes do not tell apart.
	perSecond := 1 / h
	m.NormalForce[0], m.NormalForce[1] = float64(c.impulse1[i]+0)*perSecond, float64(c.impulse2[i]+0)*perSecond
	m.FrictionForce = float64(c.tangentImpulse[i]+0) * perSecond
	m.RollingTorque = float64(l.rollingImpulse[i]+0) * perSecond
	if l.radius[i] != 0 {
		m.Gap = float64(c.gap1[i])
		m.Gaps[0], m.Distance = m.Gap, m.Gap
	}
	return l.radius[i] != 0
}

// Impulse returns a constraint's normal impulse in the last sub-step.
func (b *Batch) Impulse(index int) float64 {
	c, i := &b.wides[uint(index)/Lanes], uint(index)%Lanes
	return float64(c.impulse1[i]) + float64(c.impulse2[i])
}

// Total returns the sum of a constraint's normal impulses in this tick.
func (b *Batch) Total(index int) float64 { return float64(b.wides[index/Lanes].total[index%Lanes] + 0) }
