package solver

// The contact kernels in plain Go. They are the reference: the assembly does
// the same operations in the same order.

import (
	"math"
	"slices"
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
// the work is done for a batch of bundles, which must be of one colour, before the next.
func solvePlain(bundles []bundle, bodies []Body, p *pass) {
	if len(bundles) == 1 { // a small world should not pay to clear room for more
		solveBatches(make([]solving, lanes), bundles, bodies, p)
	} else {
		solveBatches(make([]solving, batch*lanes), bundles, bodies, p)
	}
}

func solveBatches(work []solving, bundles []bundle, bodies []Body, p *pass) {
	for some := range slices.Chunk(bundles, batch) {
		busy := findErrors(work, some, bodies, p)
		findPushes(busy)
		findDrags(busy, p.tally)
	}
}

// batch is how many bundles a solve takes at a time.
const batch = 8

// solving is what a contact hands from one third of the work to the next.
type solving struct {
	c              *bundle
	a, b           *Body
	lane           uint32
	across         float32 // the speed of b's centre past a's
	m1, e1, m2, e2 float32
	second         float32 // the second point's impulse, before it is clamped
	wa, wb, change float32 // the spins after the pushes, and how much those have changed
}

// findErrors returns the contacts that have an impulse or need one. The rest would change nothing.
func findErrors(work []solving, bundles []bundle, bodies []Body, p *pass) (busy []solving) {
	word, count, rigid := math.Float32bits, uint32(0), p.soft == 0
	for k := range bundles {
		c := &bundles[k]
		for i := range min(uint(c.count), lanes) {
			s := &work[count]
			a, b := c.ends(i, bodies)
			s.c, s.a, s.b, s.lane = c, a, b, uint32(i)
			nx, ny, vx, vy := c.nx[i], c.ny[i], b.VX-a.VX, b.VY-a.VY
			s.across = float32(nx*vy) - float32(ny*vx)
			moved, speed := float32(nx*(b.DX-a.DX))+float32(ny*(b.DY-a.DY)), float32(nx*vx)+float32(ny*vy)
			point := func(gap, armA, armB, mass, push float32) (m, e float32) {
				gap = gap + moved + (float32(armB*b.DA) - float32(armA*a.DA))
				parting := speed + (float32(armB*b.W) - float32(armA*a.W))
				if rigid {
					return mass, float32(mass * (parting + float32(positive(gap)*p.invH)))
				}
				m = mass * (1 - c.give[i])
				return m, float32(m*(parting+p.bias(gap, c.rate[i]))) + float32(c.give[i]*push)
			}
			s.m1, s.e1 = point(c.gap1[i], c.a1[i], c.b1[i], c.mass1[i], c.push1[i])
			signs := word(s.e1)
			if c.paired != 0 {
				s.m2, s.e2 = point(c.gap2[i], c.a2[i], c.b2[i], c.mass2[i], c.push2[i])
				signs |= word(s.e2)
			}
			impulses := (word(c.push1[i]) | word(c.push2[i]) | word(c.drag[i])) &^ signBit
			count += (signs | -impulses) / signBit
		}
	}
	return work[:count]
}

func findPushes(work []solving) {
	for k := range work {
		s := &work[k]
		c, i := s.c, s.lane%lanes
		if old1 := c.push1[i]; c.paired != 0 {
			c1, c2, old2 := c.k12[i]*s.m1, c.k12[i]*s.m2, c.push2[i]
			push1 := positive(old1 + (float32(c1*s.e2)-s.e1)/(1-float32(c1*c2)))
			s.second = old2 - s.e2 - float32(c2*(push1-old1))
		}
	}
	for k := range work {
		s := &work[k]
		c, i := s.c, s.lane%lanes
		var turnA, turnB float32
		if old1 := c.push1[i]; c.paired == 0 {
			c.push1[i] = positive(old1 - s.e1)
			s.change = c.push1[i] - old1
			turnA, turnB = float32(s.change*c.a1[i]), float32(s.change*c.b1[i])
		} else {
			push2 := positive(s.second)
			d2 := push2 - c.push2[i]
			push1 := positive(old1 - s.e1 - float32(c.k12[i]*s.m1*d2))
			d1 := push1 - old1
			c.push1[i], c.push2[i], s.change = push1, push2, d1+d2
			turnA, turnB = float32(d1*c.a1[i])+float32(d2*c.a2[i]), float32(d1*c.b1[i])+float32(d2*c.b2[i])
		}
		s.wa, s.wb = s.a.W-float32(s.a.InvInertia*turnA), s.b.W+float32(s.b.InvInertia*turnB)
	}
}

func findDrags(work []solving, tally float32) {
	for k := range work {
		s := &work[k]
		c, i := s.c, s.lane%lanes
		at, bt, load := c.at[i], c.bt[i], c.push1[i]+c.push2[i]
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

func (p *pass) bias(gap, rate float32) float32 {
	if gap < p.floor {
		gap = p.floor
	}
	apart := positive(gap)
	return float32(apart*p.invH) + float32((gap-apart)*rate)
}
