package solver

// The contact kernels in plain Go. They are the reference: the assembly does
// the same operations in the same order.

import (
	"math"
	"math/bits"
)

// pass says what kind of pass the kernel makes.
type pass struct {
	invH  float32
	soft  float32 // 1 to push overlap out through a spring; 0 for a rigid pass
	floor float32 // overlap beyond this gap pushes no harder
	tally float32 // 1 to add the impulses to the tick's total
}

// Two points whose K₁₂²/K₁₁K₂₂ is above alikePoints act as one, and K has no
// inverse until K₁₂ is multiplied by alikeNudge.
const alikePoints, alikeNudge = 0.998, 0.999

// weighPlain works out each contact's masses. One whose mass2 is 0 has no second point.
func weighPlain(bundles []bundle, bodies []Body) {
	for k := range bundles {
		c := &bundles[k]
		c.paired = 0
		for i := range min(uint(c.count), lanes) {
			a, b := c.ends(i, bodies)
			linear := a.InvMass + b.InvMass
			response := func(a1, a2, b1, b2 float32) float32 {
				return linear + float32(a.InvInertia*a1*a2) + float32(b.InvInertia*b1*b2)
			}
			c.massT[i] = 1 / response(c.at[i], c.at[i], c.bt[i], c.bt[i])
			if c.mass1[i] = 1 / response(c.a1[i], c.a1[i], c.b1[i], c.b1[i]); c.mass2[i] == 0 {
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

func warmStartPlain(bundles []bundle, bodies []Body) {
	for k := range bundles {
		c := &bundles[k]
		for i := range min(uint(c.count), lanes) {
			push1, push2, drag := c.push1[i], c.push2[i], c.drag[i]
			push := push1 + push2
			px, py := float32(push*c.nx[i])-float32(drag*c.ny[i]), float32(push*c.ny[i])+float32(drag*c.nx[i])
			a, b := c.ends(i, bodies)
			if a.InvMass != 0 {
				a.VX, a.VY = a.VX-float32(a.InvMass*px), a.VY-float32(a.InvMass*py)
				a.W -= float32(a.InvInertia * (float32(push1*c.a1[i]) + float32(push2*c.a2[i]) + float32(drag*c.at[i])))
			}
			if b.InvMass != 0 {
				b.VX, b.VY = b.VX+float32(b.InvMass*px), b.VY+float32(b.InvMass*py)
				b.W += float32(b.InvInertia * (float32(push1*c.b1[i]) + float32(push2*c.b2[i]) + float32(drag*c.bt[i])))
			}
		}
	}
}

// solvePlain solves each contact's two points together, then its friction.
//
// Alone, a point's impulse x would fall by e = m·(speed + bias) + give·x, with
// m = (1 - give)/K. The bias is gap/h across a gap, and rate·gap in overlap. The
// other point's change d adds c·d to e, where c = m·K₁₂. Solving both equations,
// clamping the first impulse at zero, then the second given the first, and the
// first again, is exact for two unknowns.
//
// One contact is a longer chain than a processor looks ahead, so each third of
// the work is done for a whole bundle before the next.
func solvePlain(bundles []bundle, bodies []Body, p *pass) {
	var work [lanes]solving
	for k := range bundles {
		c := &bundles[k]
		some := work[:min(c.count, lanes)]
		c.findErrors(some, bodies, p)
		c.findPushes(some)
		c.findDrags(some, p.tally)
	}
}

// solving is what a contact hands from one third of the work to the next.
type solving struct {
	a, b           *Body
	across         float32 // the speed of b's centre past a's
	m1, e1, m2, e2 float32
	guess          float32 // what the first point's change adds to e2
	wa, wb, change float32 // the spins after the pushes, and how much those have changed
}

func (c *bundle) findErrors(work []solving, bodies []Body, p *pass) {
	for i := range min(uint(len(work)), lanes) {
		s := &work[i]
		a, b := c.ends(i, bodies)
		nx, ny, vx, vy := c.nx[i], c.ny[i], b.VX-a.VX, b.VY-a.VY
		s.a, s.b, s.across = a, b, float32(nx*vy)-float32(ny*vx)
		moved, speed := float32(nx*(b.DX-a.DX))+float32(ny*(b.DY-a.DY)), float32(nx*vx)+float32(ny*vy)
		rate, give := c.rate[i]*p.soft, float32(c.give[i]*p.soft)

		gap := c.gap1[i] + moved + (float32(c.b1[i]*b.DA) - float32(c.a1[i]*a.DA))
		s.m1 = c.mass1[i] * (1 - give)
		s.e1 = float32(s.m1*(speed+(float32(c.b1[i]*b.W)-float32(c.a1[i]*a.W))+p.bias(gap, rate))) + float32(give*c.push1[i])
		if c.paired>>i&1 != 0 {
			gap = c.gap2[i] + moved + (float32(c.b2[i]*b.DA) - float32(c.a2[i]*a.DA))
			s.m2 = c.mass2[i] * (1 - give)
			s.e2 = float32(s.m2*(speed+(float32(c.b2[i]*b.W)-float32(c.a2[i]*a.W))+p.bias(gap, rate))) + float32(give*c.push2[i])
		}
	}
}

func (c *bundle) findPushes(work []solving) {
	for left := c.paired; left != 0; left &= left - 1 {
		i := bits.TrailingZeros32(left) % lanes
		s, old1 := &work[i], c.push1[i]
		c1, c2 := c.k12[i]*s.m1, c.k12[i]*s.m2
		s.guess = c2 * (positive(old1+(float32(c1*s.e2)-s.e1)/(1-float32(c1*c2))) - old1)
	}
	for i := range min(uint(len(work)), lanes) {
		s, old1 := &work[i], c.push1[i]
		var turnA, turnB float32
		if c.paired>>i&1 == 0 {
			c.push1[i] = positive(old1 - s.e1)
			s.change = c.push1[i] - old1
			turnA, turnB = float32(s.change*c.a1[i]), float32(s.change*c.b1[i])
		} else {
			old2 := c.push2[i]
			push2 := positive(old2 - s.e2 - s.guess)
			d2 := push2 - old2
			push1 := positive(old1 - s.e1 - float32(c.k12[i]*s.m1*d2))
			d1 := push1 - old1
			c.push1[i], c.push2[i], s.change = push1, push2, d1+d2
			turnA, turnB = float32(d1*c.a1[i])+float32(d2*c.a2[i]), float32(d1*c.b1[i])+float32(d2*c.b2[i])
		}
		s.wa, s.wb = s.a.W-float32(s.a.InvInertia*turnA), s.b.W+float32(s.b.InvInertia*turnB)
	}
}

func (c *bundle) findDrags(work []solving, tally float32) {
	for i := range min(uint(len(work)), lanes) {
		s, at, bt, load := &work[i], c.at[i], c.bt[i], c.push1[i]+c.push2[i]
		slip := s.across + (float32(bt*s.wb) - float32(at*s.wa)) - c.belt[i]
		drag := clamp(c.drag[i]-float32(c.massT[i]*slip), c.friction[i]*load)
		dt := drag - c.drag[i]
		c.drag[i] = drag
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

// positive is max(x, 0), with no branch.
func positive(x float32) float32 {
	word := math.Float32bits(x)
	return math.Float32frombits(word &^ uint32(int32(word)>>31))
}

func (p *pass) bias(gap, rate float32) float32 {
	if gap < p.floor {
		gap = p.floor
	}
	apart := positive(gap)
	return float32(apart*p.invH) + float32((gap-apart)*rate)
}
