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
	invH  float32
	soft  float32 // 1 to push overlap out through a spring; 0 for a rigid pass
	floor float32 // overlap beyond this gap pushes no harder
	tally float32 // 1 to add the impulses to the tick's total
}

// SoftPass returns a pass that stops closing and pushes overlap out through a
// spring. Overlap beyond deepest pushes no harder.
func SoftPass(h, deepest float32) Pass { return Pass{invH: 1 / h, soft: 1, floor: -deepest} }

// RigidPass returns a pass that takes back the speed which pushing out gave.
// With tally, it adds the impulses to the tick's total.
func RigidPass(h float32, tally bool) Pass {
	return Pass{invH: 1 / h, tally: float32(table.Bit(tally))}
}

// Two points whose K₁₂²/K₁₁K₂₂ is above alikePoints act as one, and K has no
// inverse until K₁₂ is multiplied by alikeNudge.
const alikePoints, alikeNudge = 0.998, 0.999

// weighPlain works out each contact's masses. One whose mass2 is 0 has no second point.
func weighPlain(wides []wide, bodies []Body) {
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
			if (k12*c.mass1[i])*(k12*c.mass2[i]) > alikePoints {
				k12 *= alikeNudge
			}
			c.k12[i], c.paired = k12, c.paired|1<<i
		}
	}
}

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
// One contact is a longer chain than a processor looks ahead, so each third of
// the work is done for several wide constraints, which must be of one colour, before the next.
func solvePlain(wides []wide, bodies []Body, p *Pass) {
	if len(wides) == 1 { // a small world should not pay to clear room for more
		solveInStages(make([]solving, Lanes), wides, bodies, p)
	} else {
		solveInStages(make([]solving, stage*Lanes), wides, bodies, p)
	}
}

// stage is how many wide constraints go through one third of the work together.
const stage = 8

func solveInStages(work []solving, wides []wide, bodies []Body, p *Pass) {
	for some := range slices.Chunk(wides, stage) {
		count := 0
		for k := range some {
			count += findErrors(work[count:], &some[k], 0, uint(some[k].count), bodies, p)
		}
		findNormalImpulses(work[:count])
		findFrictionImpulses(work[:count], p.tally)
	}
}

// solveInOrder is solvePlain for constraints that may share bodies: it takes one lane at a time.
func solveInOrder(wides []wide, bodies []Body, p *Pass) {
	var work [1]solving
	for k := range wides {
		for i := range uint(wides[k].count) {
			count := findErrors(work[:], &wides[k], i, i+1, bodies, p)
			findNormalImpulses(work[:count])
			findFrictionImpulses(work[:count], p.tally)
		}
	}
}

// solving is what a contact hands from one third of the work to the next.
type solving struct {
	c              *wide
	a, b           *Body
	lane           uint32
	across         float32 // the speed of b's centre past a's
	m1, e1, m2, e2 float32
	second         float32 // the second point's impulse, before it is clamped
	wa, wb, change float32 // the spins after the normal impulses, and how much those have changed
}

// findErrors fills work with those of some lanes that have an impulse or need
// one, and returns how many they are. The rest would change nothing.
func findErrors(work []solving, c *wide, from, to uint, bodies []Body, p *Pass) int {
	word, count, rigid := math.Float32bits, uint32(0), p.soft == 0
	for i := from; i < to && i < Lanes; i++ {
		s := &work[count]
		a, b := c.ends(i, bodies)
		s.c, s.a, s.b, s.lane = c, a, b, uint32(i)
		nx, ny, vx, vy := c.nx[i], c.ny[i], b.VX-a.VX, b.VY-a.VY
		s.across = float32(nx*vy) - float32(ny*vx)
		moved, speed := float32(nx*(b.DX-a.DX))+float32(ny*(b.DY-a.DY)), float32(nx*vx)+float32(ny*vy)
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
		signs := word(s.e1)
		if c.paired != 0 {
			s.m2, s.e2 = point(c.gap2[i], c.a2[i], c.b2[i], c.mass2[i], c.impulse2[i])
			signs |= word(s.e2)
		}
		impulses := (word(c.impulse1[i]) | word(c.impulse2[i]) | word(c.tangentImpulse[i])) &^ signBit
		count += (signs | -impulses) / signBit
	}
	return int(count)
}

func findNormalImpulses(work []solving) {
	for k := range work {
		s := &work[k]
		c, i := s.c, s.lane%Lanes
		if old1 := c.impulse1[i]; c.paired != 0 {
			c1, c2, old2 := c.k12[i]*s.m1, c.k12[i]*s.m2, c.impulse2[i]
			impulse1 := positive(old1 + (float32(c1*s.e2)-s.e1)/(1-float32(c1*c2)))
			s.second = old2 - s.e2 - float32(c2*(impulse1-old1))
		}
	}
	for k := range work {
		s := &work[k]
		c, i := s.c, s.lane%Lanes
		var turnA, turnB float32
		if old1 := c.impulse1[i]; c.paired == 0 {
			c.impulse1[i] = positive(old1 - s.e1)
			s.change = c.impulse1[i] - old1
			turnA, turnB = float32(s.change*c.a1[i]), float32(s.change*c.b1[i])
		} else {
			impulse2 := positive(s.second)
			d2 := impulse2 - c.impulse2[i]
			impulse1 := positive(old1 - s.e1 - float32(c.k12[i]*s.m1*d2))
			d1 := impulse1 - old1
			c.impulse1[i], c.impulse2[i], s.change = impulse1, impulse2, d1+d2
			turnA, turnB = float32(d1*c.a1[i])+float32(d2*c.a2[i]), float32(d1*c.b1[i])+float32(d2*c.b2[i])
		}
		s.wa, s.wb = s.a.W-float32(s.a.InvInertia*turnA), s.b.W+float32(s.b.InvInertia*turnB)
	}
}

func findFrictionImpulses(work []solving, tally float32) {
	for k := range work {
		s := &work[k]
		c, i := s.c, s.lane%Lanes
		at, bt, load := c.sideA[i], c.sideB[i], c.impulse1[i]+c.impulse2[i]
		slip := s.across + (float32(bt*s.wb) - float32(at*s.wa)) - c.surfaceSpeed[i]
		tangentImpulse := clamp(c.tangentImpulse[i]-float32(c.tangentMass[i]*slip), c.friction[i]*load)
		dt := tangentImpulse - c.tangentImpulse[i]
		c.tangentImpulse[i] = tangentImpulse
		c.total[i] += float32(load * tally)

		px, py := float32(s.change*c.nx[i])-float32(dt*c.ny[i]), float32(s.change*c.ny[i])+float32(dt*c.nx[i])
		if a := s.a; a.InvMass != 0 {
			a.VX, a.VY, a.W = a.VX-float32(a.InvMass*px), a.VY-float32(a.InvMass*py), s.wa-float32(a.InvInertia*(dt*at))
		}
		if b := s.b; b.InvMass != 0 {
			b.VX, b.VY, b.W = b.VX+float32(b.InvMass*px), b.VY+float32(b.InvMass*py), s.wb+float32(b.InvInertia*(dt*bt))
		}
	}
}

func (p *Pass) bias(gap, rate float32) float32 {
	if gap < p.floor {
		gap = p.floor
	}
	apart := positive(gap)
	return float32(apart*p.invH) + float32((gap-apart)*rate)
}
