package solver

// The contact kernels in plain Go. They are the reference: the assembly does
// the same operations in the same order.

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
func solvePlain(bundles []bundle, bodies []Body, p *pass) {
	for k := range bundles {
		c := &bundles[k]
		for i := range min(uint(c.count), lanes) {
			a, b := c.ends(i, bodies)
			nx, ny, wa, wb := c.nx[i], c.ny[i], a.W, b.W
			vx, vy := b.VX-a.VX, b.VY-a.VY
			moved := float32(nx*(b.DX-a.DX)) + float32(ny*(b.DY-a.DY))
			speed := float32(nx*vx) + float32(ny*vy)
			rate, give := c.rate[i]*p.soft, float32(c.give[i]*p.soft)

			a1, b1, old1 := c.a1[i], c.b1[i], c.push1[i]
			gap := c.gap1[i] + moved + (float32(b1*b.DA) - float32(a1*a.DA))
			m1 := c.mass1[i] * (1 - give)
			e1 := float32(m1*(speed+(float32(b1*wb)-float32(a1*wa))+p.bias(gap, rate))) + float32(give*old1)

			var push1, push2, d1, d2, turnA, turnB float32
			if c.mass2[i] == 0 {
				push1 = max(old1-e1, 0)
				d1 = push1 - old1
				turnA, turnB = float32(d1*a1), float32(d1*b1)
			} else {
				a2, b2, old2 := c.a2[i], c.b2[i], c.push2[i]
				gap = c.gap2[i] + moved + (float32(b2*b.DA) - float32(a2*a.DA))
				m2 := c.mass2[i] * (1 - give)
				e2 := float32(m2*(speed+(float32(b2*wb)-float32(a2*wa))+p.bias(gap, rate))) + float32(give*old2)

				c1, c2 := c.k12[i]*m1, c.k12[i]*m2
				push1 = max(old1+(float32(c1*e2)-e1)/(1-float32(c1*c2)), 0)
				push2 = max(old2-e2-float32(c2*(push1-old1)), 0)
				d2 = push2 - old2
				push1 = max(old1-e1-float32(c1*d2), 0)
				d1 = push1 - old1
				turnA, turnB = float32(d1*a1)+float32(d2*a2), float32(d1*b1)+float32(d2*b2)
			}
			wa, wb = wa-float32(a.InvInertia*turnA), wb+float32(b.InvInertia*turnB)

			at, bt, load := c.at[i], c.bt[i], push1+push2
			slip := float32(nx*vy) - float32(ny*vx) + (float32(bt*wb) - float32(at*wa)) - c.belt[i]
			limit := c.friction[i] * load
			drag := clamp(c.drag[i]-float32(c.massT[i]*slip), limit)
			d, dt := d1+d2, drag-c.drag[i]
			c.push1[i], c.push2[i], c.drag[i] = push1, push2, drag
			c.total[i] += float32(load * p.tally)

			px, py := float32(d*nx)-float32(dt*ny), float32(d*ny)+float32(dt*nx)
			if a.InvMass != 0 {
				a.VX, a.VY, a.W = a.VX-float32(a.InvMass*px), a.VY-float32(a.InvMass*py), wa-float32(a.InvInertia*(dt*at))
			}
			if b.InvMass != 0 {
				b.VX, b.VY, b.W = b.VX+float32(b.InvMass*px), b.VY+float32(b.InvMass*py), wb+float32(b.InvInertia*(dt*bt))
			}
		}
	}
}

func (p *pass) bias(gap, rate float32) float32 {
	if gap > 0 {
		return float32(gap * p.invH)
	}
	if gap < p.floor {
		gap = p.floor
	}
	return float32(gap * rate)
}
