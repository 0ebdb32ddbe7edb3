//go:build spec

package kernel

// The kernels of revolute constraints.

// measureRevolutesLane turns the arms rA and rB with their bodies, finds the error, and inverts
//
//	K = m·1 + iA·rA⊥·rA⊥ᵀ + iB·rB⊥·rB⊥ᵀ, with m = mA + mB
//
// Divided by m, its determinant is at least 1.
//
//kernel:wide
func measureRevolutesLane(c *wideRevolute, displacements []displacement, i uint) {
	a, b := &displacements[c.a[i]/bodySize], &displacements[c.b[i]/bodySize]
	m := c.mA[i] + c.mB[i]
	if matters(m != 0) {
		aX, aY := a.turn(c.startAX[i], c.startAY[i])
		bX, bY := b.turn(c.startBX[i], c.startBY[i])
		c.aX[i], c.aY[i], c.bX[i], c.bY[i] = aX, aY, bX, bY
		c.errorX[i] = c.lineX[i] + (bX - aX) + (b.dx - a.dx)
		c.errorY[i] = c.lineY[i] + (bY - aY) + (b.dy - a.dy)

		mass := onlyIf(m != 0, 1/m)
		iA, iB := c.iA[i]*mass, c.iB[i]*mass
		xx := 1 + (iA*aY*aY + iB*bY*bY)
		yy := 1 + (iA*aX*aX + iB*bX*bX)
		xy := iA*aX*aY + iB*bX*bY
		scale := mass / greater(xx*yy-xy*xy, 1)
		c.xx[i], c.xy[i], c.yy[i] = yy*scale, xy*scale, xx*scale
	}
}

func (d *displacement) turn(x, y float32) (turnedX, turnedY float32) {
	return d.cos*x - d.sin*y, d.sin*x + d.cos*y
}

// warmStartRevolutesLane applies the stored impulse.
//
//kernel:wide
func warmStartRevolutesLane(c *wideRevolute, bodies []Body, i uint) {
	c.applyImpulse(i, &bodies[c.a[i]/bodySize], &bodies[c.b[i]/bodySize], c.x[i], c.y[i])
}

// applyImpulse gives b an impulse at its anchor, and a the opposite one.
func (c *wideRevolute) applyImpulse(i uint, a, b *Body, x, y float32) {
	a.VX, a.VY, a.W = a.VX-c.mA[i]*x, a.VY-c.mA[i]*y, a.W-c.iA[i]*(c.aX[i]*y-c.aY[i]*x)
	b.VX, b.VY, b.W = b.VX+c.mB[i]*x, b.VY+c.mB[i]*y, b.W+c.iB[i]*(c.bX[i]*y-c.bY[i]*x)
}

// solveRevolutesLane makes the impulse
//
//	Kept·(impulse - K⁻¹·(v + rate·error))
//
// where v is the anchors' relative velocity, and rate·error is at most Most long.
//
//kernel:wide
func solveRevolutesLane(c *wideRevolute, bodies []Body, p *RevolutePass, i uint) {
	rate := p.Rate
	square := c.errorX[i]*c.errorX[i] + c.errorY[i]*c.errorY[i]
	tooFast := square*(rate*rate) > p.Most*p.Most
	if anyLane(tooFast) {
		if tooFast {
			rate = p.Most / sqrt(square)
		}
	}
	a, b := &bodies[c.a[i]/bodySize], &bodies[c.b[i]/bodySize]
	vx := b.VX - a.VX + (a.W*c.aY[i] - b.W*c.bY[i]) + rate*c.errorX[i]
	vy := b.VY - a.VY + (b.W*c.bX[i] - a.W*c.aX[i]) + rate*c.errorY[i]
	x := p.Kept * (c.x[i] - (c.xx[i]*vx + c.xy[i]*vy))
	y := p.Kept * (c.y[i] - (c.xy[i]*vx + c.yy[i]*vy))
	changeX, changeY := x-c.x[i], y-c.y[i]
	c.x[i], c.y[i] = x, y
	c.totalX[i] += p.Tally * x
	c.totalY[i] += p.Tally * y
	c.applyImpulse(i, a, b, changeX, changeY)
}
