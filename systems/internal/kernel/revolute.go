package kernel

// Revolute constraints with no limit, motor or spring, eight at a time. They serve meshes too
// dense for a direct solve. Their kernels are in spec_revolute.go.

import (
	"slices"

	"github.com/tendon2d/tendon/physics"
)

// Revolutes holds the revolute constraints of one tick. The zero value is empty.
type Revolutes struct {
	wides         []wideRevolute
	displacements []displacement // by body
}

// wideRevolute is eight revolutes, no two of which move the same body. An unused lane is all zero, and does nothing.
type wideRevolute struct {
	a, b                               [Lanes]uint32 // the bodies, as offsets in bytes
	mA, iA, mB, iB                     vector        // their inverse masses and inertias
	startAX, startAY, startBX, startBY vector        // the arms as the tick began
	lineX, lineY                       vector        // between the centres then
	aX, aY, bX, bY                     vector        // the arms now
	errorX, errorY                     vector        // b's anchor less a's
	xx, xy, yy                         vector        // the effective mass, K⁻¹
	x, y                               vector        // the impulse of a sub-step
	totalX, totalY                     vector        // the sum of those over the tick
}

// displacement is how far a body has moved and turned in this tick. It is as large as a Body, so that one offset finds both.
type displacement struct {
	dx, dy, cos, sin float32
	_                [4]float32
}

// Revolute is a hinge between two of the solver's bodies, as the tick began.
type Revolute struct {
	A, B             int32
	ArmA, ArmB, Line physics.Vec2 // Line is from A's centre to B's
	Impulse          physics.Vec2 // to start from
}

// RevolutePass says how a pass treats the gap at each revolute.
type RevolutePass struct {
	Rate, Most float32 // the speed of recovery for each unit of gap, and its upper limit
	Kept       float32 // scales the impulse; less than 1 makes the constraint soft
	Tally      float32 // 1 to add the impulses to the tick's total
}

// Reset makes count lanes, all unused. The caller must keep the constraints of one body in different groups of [Lanes].
func (p *Revolutes) Reset(count int) {
	wides := (count + Lanes - 1) / Lanes
	p.wides = slices.Grow(p.wides[:0], wides)[:wides]
	clear(p.wides)
}

// Set fills a lane. It takes effect at the next [Revolutes.Measure].
func (p *Revolutes) Set(lane int32, revolute *Revolute, bodies []Body) {
	c, i := &p.wides[uint32(lane)/Lanes], uint32(lane)%Lanes
	a, b := &bodies[revolute.A], &bodies[revolute.B]
	c.a[i], c.b[i] = uint32(revolute.A)*bodySize, uint32(revolute.B)*bodySize
	c.mA[i], c.mB[i] = a.InvMass, b.InvMass
	c.iA[i], c.iB[i] = a.InvInertia, b.InvInertia
	c.startAX[i], c.startAY[i] = float32(revolute.ArmA.X), float32(revolute.ArmA.Y)
	c.startBX[i], c.startBY[i] = float32(revolute.ArmB.X), float32(revolute.ArmB.Y)
	c.lineX[i], c.lineY[i] = float32(revolute.Line.X), float32(revolute.Line.Y)
	c.x[i], c.y[i] = float32(revolute.Impulse.X), float32(revolute.Impulse.Y)
}

// Strained reports whether a revolute's gap is more than a share of its longer arm.
func (p *Revolutes) Strained(lane int32, share float32) bool {
	c, i := &p.wides[uint32(lane)/Lanes], uint32(lane)%Lanes
	square := func(x, y float32) float32 { return float32(x*x) + float32(y*y) }
	arm := Larger(square(c.aX[i], c.aY[i]), square(c.bX[i], c.bY[i]))
	return square(c.errorX[i], c.errorY[i]) > share*share*arm && arm > 0
}

// Result returns a revolute's last impulse, and the sum over the tick.
func (p *Revolutes) Result(lane int32) (last, total physics.Vec2) {
	c, i := &p.wides[uint32(lane)/Lanes], uint32(lane)%Lanes
	// Adding 0 turns -0 into 0, which the vector lanes do not tell apart.
	return physics.Vec2{X: float64(c.x[i] + 0), Y: float64(c.y[i] + 0)}, physics.Vec2{X: float64(c.totalX[i] + 0), Y: float64(c.totalY[i] + 0)}
}

// Measure updates the arms, errors and effective masses for where the bodies are
// now. jointed must list every body that has a revolute constraint.
func (p *Revolutes) Measure(bodies []Body, jointed []int32) {
	if len(p.wides) == 0 {
		return
	}
	p.displacements = slices.Grow(p.displacements[:0], len(bodies))[:len(bodies)]
	p.displacements[0] = displacement{cos: 1}
	for _, index := range jointed {
		b, s := &bodies[index], &p.displacements[index]
		s.dx, s.dy = b.DX, b.DY
		z := float32(b.DA * b.DA)
		if z < 0.04 { // At such angles these series are exact in float32.
			s.sin = b.DA * (1 - float32(z*(1./6-float32(z*(1./120)))))
			s.cos = 1 - float32(z*(0.5-float32(z*(1./24-float32(z*(1./720))))))
		} else {
			heading := physics.Vec2{X: 1}.Rotate(float64(b.DA))
			s.sin, s.cos = float32(heading.Y), float32(heading.X)
		}
	}
	measureRevolutes(p.wides, p.displacements)
}

// WarmStart applies the last sub-step's impulses again.
func (p *Revolutes) WarmStart(bodies []Body) {
	warmStartRevolutes(p.wides, bodies)
	bodies[0] = Body{} // Otherwise an overflow in one mesh would spread through the world's body to all others.
}

// Solve makes one pass.
func (p *Revolutes) Solve(bodies []Body, pass *RevolutePass) {
	solveRevolutes(p.wides, bodies, pass)
	bodies[0] = Body{}
}
