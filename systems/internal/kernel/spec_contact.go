//go:build spec

package kernel

// The kernels that solve contacts. The normal n points from body a to body b, and the tangent is (-ny, nx).

// effectiveMassesLane finds the response K of a contact's speeds to its impulses.
// A contact whose mass2 is 0 has no second point.
//
//kernel:wide
func effectiveMassesLane(c *wide, bodies []Body, i uint) {
	bodyA, bodyB := c.ends(i, bodies)
	a, b := *bodyA, *bodyB
	used, paired := a.InvMass+b.InvMass != 0, c.mass2[i] != 0
	setBit(&c.paired, i, paired)
	if matters(used) {
		c.tangentMass[i] = onlyIf(used, 1/response(a, b, c.sideA[i], c.sideA[i], c.sideB[i], c.sideB[i]))
		mass1 := onlyIf(used, 1/response(a, b, c.a1[i], c.a1[i], c.b1[i], c.b1[i]))
		c.mass1[i] = mass1
		if anyLane(paired) {
			mass2 := 1 / response(a, b, c.a2[i], c.a2[i], c.b2[i], c.b2[i])
			k12 := response(a, b, c.a1[i], c.a2[i], c.b1[i], c.b2[i])
			if (k12*mass1)*(k12*mass2) > maxCoupling {
				k12 *= couplingScale
			}
			c.mass2[i], c.k12[i] = onlyIf(paired, mass2), onlyIf(paired, k12)
		}
	}
}

// response is the speed at one point for a unit impulse at another, given their arms on each body:
//
//	K = 1/mA + 1/mB + a₁·a₂/IA + b₁·b₂/IB
func response(a, b Body, a1, a2, b1, b2 float32) float32 {
	return a.InvMass + b.InvMass + a.InvInertia*a1*a2 + b.InvInertia*b1*b2
}

func onlyIf(condition bool, x float32) float32 {
	if condition {
		return x
	}
	return 0
}

// warmStartLane applies a contact's stored impulses to its bodies.
//
//kernel:wide
func warmStartLane(c *wide, bodies []Body, i uint) {
	x1, x2, tangent := c.impulse1[i], c.impulse2[i], c.tangentImpulse[i]
	px, py := c.toWorld(i, x1+x2, tangent)
	a, b := c.ends(i, bodies)
	if matters(a.InvMass != 0) {
		turn := x1*c.a1[i] + x2*c.a2[i] + tangent*c.sideA[i]
		a.VX, a.VY, a.W = a.VX-a.InvMass*px, a.VY-a.InvMass*py, a.W-a.InvInertia*turn
	}
	if matters(b.InvMass != 0) {
		turn := x1*c.b1[i] + x2*c.b2[i] + tangent*c.sideB[i]
		b.VX, b.VY, b.W = b.VX+b.InvMass*px, b.VY+b.InvMass*py, b.W+b.InvInertia*turn
	}
}

// toWorld returns the vector with these parts along the normal and the tangent.
func (c *wide) toWorld(i uint, normal, tangent float32) (x, y float32) {
	return normal*c.nx[i] - tangent*c.ny[i], normal*c.ny[i] + tangent*c.nx[i]
}

// gapNow returns a point's gap, from its gap as the tick began and its arms.
func (c *wide) gapNow(i uint, a, b Body, gap, armA, armB float32) float32 {
	moved := c.nx[i]*(b.DX-a.DX) + c.ny[i]*(b.DY-a.DY)
	return gap + moved + (armB*b.DA - armA*a.DA)
}

//kernel:wide
func solveSoftLane(c *wide, bodies []Body, p *Pass, i uint) { c.solve(i, bodies, p, true) }

//kernel:wide
func solveRigidLane(c *wide, bodies []Body, p *Pass, i uint) { c.solve(i, bodies, p, false) }

// solve finds the normal impulses of a contact's two points together, and then its friction.
func (c *wide) solve(i uint, bodies []Body, p *Pass, soft bool) {
	bodyA, bodyB := c.ends(i, bodies)
	b, a := *bodyB, *bodyA
	across := c.nx[i]*(b.VY-a.VY) - c.ny[i]*(b.VX-a.VX)
	m1, e1 := c.excess(i, a, b, p, soft, c.gap1[i], c.a1[i], c.b1[i], c.mass1[i], c.impulse1[i])
	m2, e2 := float32(0), float32(0)
	if c.paired != 0 {
		m2, e2 = c.excess(i, a, b, p, soft, c.gap2[i], c.a2[i], c.b2[i], c.mass2[i], c.impulse2[i])
	}
	// A contact that has no impulse and needs none stays as it is.
	nextStage(e1 < 0 || e2 < 0 || c.impulse1[i]+c.impulse2[i] > 0 || c.tangentImpulse[i] != 0)

	change, wA, wB := c.solveNormal(i, a, b, m1, e1, m2, e2)
	nextStage(true)

	// Friction removes the slip, with an impulse of at most friction·load.
	load, old := c.impulse1[i]+c.impulse2[i], c.tangentImpulse[i]
	slip := across + (c.sideB[i]*wB - c.sideA[i]*wA) - c.surfaceSpeed[i]
	tangent := within(old-c.tangentMass[i]*slip, c.friction[i]*load)
	tangentChange := tangent - old
	c.tangentImpulse[i] = tangent
	if !soft {
		c.total[i] += load * p.accumulate
	}

	px, py := c.toWorld(i, change, tangentChange)
	if matters(a.InvMass != 0) {
		bodyA.VX, bodyA.VY, bodyA.W = a.VX-a.InvMass*px, a.VY-a.InvMass*py, wA-a.InvInertia*(tangentChange*c.sideA[i])
	}
	if matters(b.InvMass != 0) {
		bodyB.VX, bodyB.VY, bodyB.W = b.VX+b.InvMass*px, b.VY+b.InvMass*py, wB+b.InvInertia*(tangentChange*c.sideB[i])
	}
}

// excess returns by how much a point's impulse x would fall if the point were alone:
//
//	e = m·(speed + bias) + compliance·x, with m = (1 - compliance)/K
//
// The bias is gap/h across a gap, and -rate·d·(1 + hardening·d) at a depth d. A rigid pass has no compliance and no rate.
func (c *wide) excess(i uint, a, b Body, p *Pass, soft bool, gap, armA, armB, mass, x float32) (m, e float32) {
	gap = c.gapNow(i, a, b, gap, armA, armB)
	speed := c.nx[i]*(b.VX-a.VX) + c.ny[i]*(b.VY-a.VY) + (armB*b.W - armA*a.W)
	if !soft {
		return mass, mass * (speed + positive(gap)*p.invH)
	}
	gap = greater(gap, p.leastGap)
	apart := positive(gap)
	overlap := gap - apart
	bias := apart*p.invH + (overlap-overlap*overlap*p.hardening)*c.rate[i]
	m = mass * (1 - c.compliance[i])
	return m, m*(speed+bias) + c.compliance[i]*x
}

// solveNormal stores the new normal impulses. It returns the change in their sum, and the angular velocities that they leave.
//
// A change d in the other point's impulse adds m·K₁₂·d to a point's excess. Solving both equations, clamping
// the first impulse at zero, then the second given the first, and the first again, is exact for two unknowns.
func (c *wide) solveNormal(i uint, a, b Body, m1, e1, m2, e2 float32) (change, wA, wB float32) {
	old1 := c.impulse1[i]
	if c.paired != 0 {
		old2 := c.impulse2[i]
		c1, c2 := c.k12[i]*m1, c.k12[i]*m2
		trial := positive(old1 + (c1*e2-e1)/(1-c1*c2))
		x2 := positive(old2 - e2 - c2*(trial-old1))
		d2 := x2 - old2
		x1 := positive(old1 - e1 - c1*d2)
		d1 := x1 - old1
		c.impulse1[i], c.impulse2[i] = x1, x2
		return d1 + d2, a.W - a.InvInertia*(d1*c.a1[i]+d2*c.a2[i]), b.W + b.InvInertia*(d1*c.b1[i]+d2*c.b2[i])
	}
	x1 := positive(old1 - e1)
	d1 := x1 - old1
	c.impulse1[i] = x1
	return d1, a.W - a.InvInertia*(d1*c.a1[i]), b.W + b.InvInertia*(d1*c.b1[i])
}

// within limits x to the range from -limit to limit.
func within(x, limit float32) float32 { return greater(lesser(x, limit), -limit) }

// firstSinkingLane reports whether a contact would sink through the floor. An unused lane is slop above it.
//
//kernel:wide
func firstSinkingLane(c *wide, bodies []Body, f *Floor, i uint) bool {
	bodyA, bodyB := c.ends(i, bodies)
	a, b := *bodyA, *bodyB
	first := c.shortfall(i, &a, &b, f, c.gap1[i], c.a1[i], c.b1[i]) > 0
	if c.paired != 0 {
		return first || c.mass2[i] != 0 && c.shortfall(i, &a, &b, f, c.gap2[i], c.a2[i], c.b2[i]) > 0
	}
	return first
}
