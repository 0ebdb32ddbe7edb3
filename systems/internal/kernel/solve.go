package kernel

// The contact kernels in plain Go. They are the reference: the assembly does
// the same operations in the same order.

import (
	"math"
	"slices"

	"github.com/tendon2d/tendon/systems/internal/table"
)

// Pass says what kind of pass the solver makes.
type Pass struct {
	invH       float32
	soft       float32 // 1 to resolve overlap through a spring; 0 for a rigid pass
	leastGap   float32 // a deeper overlap counts as this gap, which bounds the speed of recovery
	accumulate float32 // 1 to add the impulses to the tick's total
}

// SoftPass returns a pass that stops closing and resolves overlap through a
// spring. An overlap beyond deepest is resolved no faster than one of that depth.
func SoftPass(h, deepest float32) Pass { return Pass{invH: 1 / h, soft: 1, leastGap: -deepest} }

// RigidPass returns a pass that removes the speed which resolving overlap gave.
// With accumulate, it adds the impulses to the tick's total.
func RigidPass(h float32, accumulate bool) Pass {
	return Pass{invH: 1 / h, accumulate: float32(table.Bit(accumulate))}
}

// Where K₁₂²/K₁₁K₂₂ is above maxCoupling, two points act as one and K is nearly
// singular. Multiplying K₁₂ by couplingScale keeps it invertible.
const maxCoupling, couplingScale = 0.998, 0.999

// effectiveMassesPlain computes each contact's effective masses. A contact whose mass2 is 0 has no second point.
func effectiveMassesPlain(wides []wide, bodies []Body) {
	for k := range wides {
		c := &wides[k]
		c.paired = 0
		for i := range min(uint(c.count), Lanes) {
			a, b := c.ends(i, bodies)
			linear := a.InvMass + b.InvMass
			response := func(a1, a2, b1, b2 float32) float32 {
				return linear + float32(a.InvInertia*a1*a2) + float32(b.InvInertia*b1*b2)
			}
			c.tangentMass[i] = 1 / response(c.sideA[i], c.sideA[i], c.sideB[i], c.sideB[i])
			c.mass1[i] = 1 / response(c.a1[i], c.a1[i], c.b1[i], c.b1[i])
			if c.mass2[i] == 0 {
				continue
			}
			c.mass2[i] = 1 / response(c.a2[i], c.a2[i], c.b2[i], c.b2[i])
			k12 := response(c.a1[i], c.a2[i], c.b1[i], c.b2[i])
			if (k12*c.mass1[i])*(k12*c.mass2[i]) > maxCoupling {
				k12 *= couplingScale
			}
			c.k12[i] = k12
			c.paired |= 1 << i
		}
	}
}

// warmStartPlain applies each contact's stored impulses to its bodies.
func warmStartPlain(wides []wide, bodies []Body) {
	for k := range wides {
		c := &wides[k]
		for i := range min(uint(c.count), Lanes) {
			impulse1, impulse2, tangentImpulse := c.impulse1[i], c.impulse2[i], c.tangentImpulse[i]
			normal := impulse1 + impulse2
			px, py := float32(normal*c.nx[i])-float32(tangentImpulse*c.ny[i]), float32(normal*c.ny[i])+float32(tangentImpulse*c.nx[i])
			a, b := c.ends(i, bodies)
			if a.InvMass != 0 {
				a.VX, a.VY = a.VX-float32(a.InvMass*px), a.VY-float32(a.InvMass*py)
				a.W -= float32(a.InvInertia * (float32(impulse1*c.a1[i]) + float32(impulse2*c.a2[i]) + float32(tangentImpulse*c.sideA[i])))
			}
			if b.InvMass != 0 {
				b.VX, b.VY = b.VX+float32(b.InvMass*px), b.VY+float32(b.InvMass*py)
				b.W += float32(b.InvInertia * (float32(impulse1*c.b1[i]) + float32(impulse2*c.b2[i]) + float32(tangentImpulse*c.sideB[i])))
			}
		}
	}
}

// solvePlain solves each contact's two points together, then its friction.
//
// Alone, a point's impulse x would fall by e = m·(speed + bias) + compliance·x, with
// m = (1 - compliance)/K. The bias is gap/h across a gap, and rate·gap in overlap. The
// other point's change d adds c·d to e, where c = m·K₁₂. Solving both equations,
// clamping the first impulse at zero, then the second given the first, and the
// first again, is exact for two unknowns.
//
// One contact is a longer chain of dependent operations than the processor can look
// past. So the work has three stages, and several wide constraints go through each
// stage before the next begins. They must be of one colour.
func solvePlain(wides []wide, bodies []Body, p *Pass) {
	if len(wides) == 1 { // A small world should not pay for clearing the larger buffer.
		solveInStages(make([]intermediate, Lanes), wides, bodies, p)
	} else {
		solveInStages(make([]intermediate, widesPerStage*Lanes), wides, bodies, p)
	}
}

// widesPerStage is how many wide constraints go through a stage together.
const widesPerStage = 8

func solveInStages(work []intermediate, wides []wide, bodies []Body, p *Pass) {
	for some := range slices.Chunk(wides, widesPerStage) {
		count := 0
		for k := range some {
			count += findErrors(work[count:], &some[k], 0, uint(some[k].count), bodies, p)
		}
		findNormalImpulses(work[:count])
		findFrictionImpulses(work[:count], p.accumulate)
	}
}

// solveInOrder is solvePlain for constraints that may share bodies: it takes one lane at a time.
func solveInOrder(wides []wide, bodies []Body, p *Pass) {
	var work [1]intermediate
	for k := range wides {
		for i := range uint(wides[k].count) {
			count := findErrors(work[:], &wides[k], i, i+1, bodies, p)
			findNormalImpulses(work[:count])
			findFrictionImpulses(work[:count], p.accumulate)
		}
	}
}

// intermediate holds the results that a contact carries from one stage to the next.
type intermediate struct {
	c              *wide
	a, b           *Body
	lane           uint32
	across         float32 // the speed of b's centre past a's
	m1, e1, m2, e2 float32
	second         float32 // the second point's impulse, before it is clamped
	wa, wb, change float32 // the angular velocities after the normal impulses, and the change in those impulses
}

// findErrors is the first stage, for the lanes from one up to another. It fills work with
// those that have an impulse or need one, as the rest would change nothing, and returns their number.
func findErrors(work []intermediate, c *wide, from, to uint, bodies []Body, p *Pass) int {
	rigid := p.soft == 0
	var count uint32
	for i := from; i < to && i < Lanes; i++ {
		s := &work[count]
		a, b := c.ends(i, bodies)
		s.c = c
		s.a, s.b = a, b
		s.lane = uint32(i)
		nx, ny := c.nx[i], c.ny[i]
		vx, vy := b.VX-a.VX, b.VY-a.VY
		s.across = float32(nx*vy) - float32(ny*vx)
		moved := float32(nx*(b.DX-a.DX)) + float32(ny*(b.DY-a.DY))
		speed := float32(nx*vx) + float32(ny*vy)
		point := func(gap, armA, armB, mass, impulse float32) (m, e float32) {
			gap = gap + moved + (float32(armB*b.DA) - float32(armA*a.DA))
			parting := speed + (float32(armB*b.W) - float32(armA*a.W))
			if rigid {
				return mass, float32(mass * (parting + float32(positive(gap)*p.invH)))
			}
			m = mass * (1 - c.compliance[i])
			return m, float32(m*(parting+p.bias(gap, c.rate[i]))) + float32(c.compliance[i]*impulse)
		}
		s.m1, s.e1 = point(c.gap1[i], c.a1[i], c.b1[i], c.mass1[i], c.impulse1[i])
		signs := math.Float32bits(s.e1)
		if c.paired != 0 {
			s.m2, s.e2 = point(c.gap2[i], c.a2[i], c.b2[i], c.mass2[i], c.impulse2[i])
			signs |= math.Float32bits(s.e2)
		}
		impulses := (math.Float32bits(c.impulse1[i]) | math.Float32bits(c.impulse2[i]) | math.Float32bits(c.tangentImpulse[i])) &^ signBit
		// This counts the lane, without a branch, if an error is negative or an impulse is not zero.
		count += (signs | -impulses) / signBit
	}
	return int(count)
}

// findNormalImpulses is the second stage. The division has a loop of its own, so that those of many contacts overlap.
func findNormalImpulses(work []intermediate) {
	for k := range work {
		s := &work[k]
		c, i := s.c, s.lane%Lanes
		if c.paired != 0 {
			old1, old2 := c.impulse1[i], c.impulse2[i]
			c1, c2 := c.k12[i]*s.m1, c.k12[i]*s.m2
			impulse1 := positive(old1 + (float32(c1*s.e2)-s.e1)/(1-float32(c1*c2)))
			s.second = old2 - s.e2 - float32(c2*(impulse1-old1))
		}
	}
	for k := range work {
		s := &work[k]
		c, i := s.c, s.lane%Lanes
		var turnA, turnB float32
		old1 := c.impulse1[i]
		if c.paired == 0 {
			c.impulse1[i] = positive(old1 - s.e1)
			s.change = c.impulse1[i] - old1
			turnA, turnB = float32(s.change*c.a1[i]), float32(s.change*c.b1[i])
		} else {
			impulse2 := positive(s.second)
			d2 := impulse2 - c.impulse2[i]
			impulse1 := positive(old1 - s.e1 - float32(c.k12[i]*s.m1*d2))
			d1 := impulse1 - old1
			c.impulse1[i], c.impulse2[i] = impulse1, impulse2
			s.change = d1 + d2
			turnA, turnB = float32(d1*c.a1[i])+float32(d2*c.a2[i]), float32(d1*c.b1[i])+float32(d2*c.b2[i])
		}
		s.wa, s.wb = s.a.W-float32(s.a.InvInertia*turnA), s.b.W+float32(s.b.InvInertia*turnB)
	}
}

// findFrictionImpulses is the third stage, which also writes the bodies' velocities.
func findFrictionImpulses(work []intermediate, accumulate float32) {
	for k := range work {
		s := &work[k]
		c, i := s.c, s.lane%Lanes
		a, b := s.a, s.b
		sideA, sideB := c.sideA[i], c.sideB[i]
		load := c.impulse1[i] + c.impulse2[i]
		slip := s.across + (float32(sideB*s.wb) - float32(sideA*s.wa)) - c.surfaceSpeed[i]
		tangentImpulse := clamp(c.tangentImpulse[i]-float32(c.tangentMass[i]*slip), c.friction[i]*load)
		tangentChange := tangentImpulse - c.tangentImpulse[i]
		c.tangentImpulse[i] = tangentImpulse
		c.total[i] += float32(load * accumulate)

		px, py := float32(s.change*c.nx[i])-float32(tangentChange*c.ny[i]), float32(s.change*c.ny[i])+float32(tangentChange*c.nx[i])
		if a.InvMass != 0 {
			a.VX, a.VY = a.VX-float32(a.InvMass*px), a.VY-float32(a.InvMass*py)
			a.W = s.wa - float32(a.InvInertia*(tangentChange*sideA))
		}
		if b.InvMass != 0 {
			b.VX, b.VY = b.VX+float32(b.InvMass*px), b.VY+float32(b.InvMass*py)
			b.W = s.wb + float32(b.InvInertia*(tangentChange*sideB))
		}
	}
}

// bias returns the speed at which a soft pass lets a gap close. It is negative in overlap.
func (p *Pass) bias(gap, rate float32) float32 {
	if gap < p.leastGap {
		gap = p.leastGap
	}
	apart := positive(gap)
	return float32(apart*p.invH) + float32((gap-apart)*rate)
}
