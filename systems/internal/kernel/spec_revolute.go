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
		aX, aY := a.turn(c.localAX[i], c.localAY[i])
		bX, bY := b.turn(c.localBX[i], c.localBY[i])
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

//kernel:wide
func solveRevolutesLane(c *wideRevolute, bodies []Body, p *RevolutePass, i uint) {
	a, b := &bodies[c.a[i]/bodySize], &bodies[c.b[i]/bodySize]
	x, y := c.pinningImpulse(i, a, b, p)
	changeX, changeY := c.keep(i, p, x, y)
	c.applyImpulse(i, a, b, changeX, changeY)
}

// pinningImpulse returns the impulse
//
//	Kept·(impulse - K⁻¹·(v + rate·error))
//
// where v is the anchors' relative velocity, and rate·error is at most Most long.
func (c *wideRevolute) pinningImpulse(i uint, a, b *Body, p *RevolutePass) (x, y float32) {
	rate := p.Rate
	square := c.errorX[i]*c.errorX[i] + c.errorY[i]*c.errorY[i]
	tooFast := square*(rate*rate) > p.Most*p.Most
	if anyLane(tooFast) {
		if tooFast {
			rate = p.Most / sqrt(square)
		}
	}
	vx := b.VX - a.VX + (a.W*c.aY[i] - b.W*c.bY[i]) + rate*c.errorX[i]
	vy := b.VY - a.VY + (b.W*c.bX[i] - a.W*c.aX[i]) + rate*c.errorY[i]
	return p.Kept * (c.x[i] - (c.xx[i]*vx + c.xy[i]*vy)), p.Kept * (c.y[i] - (c.xy[i]*vx + c.yy[i]*vy))
}

// keep stores an impulse, and returns by how much it has changed.
func (c *wideRevolute) keep(i uint, p *RevolutePass, x, y float32) (changeX, changeY float32) {
	changeX, changeY = x-c.x[i], y-c.y[i]
	c.x[i], c.y[i] = x, y
	c.totalX[i] += p.Tally * x
	c.totalY[i] += p.Tally * y
	return changeX, changeY
}

// measureAnglesLane follows measureRevolutesLane. A unit torque parts the anchors at a velocity v, which takes an impulse
// K⁻¹·v to undo. The response that is left, iA + iB - v·K⁻¹·v, is multiplied out so that nothing cancels.
//
//kernel:wide
func measureAnglesLane(c *wideRevolute, w *wideAngle, displacements []displacement, i uint) {
	a, b := &displacements[c.a[i]/bodySize], &displacements[c.b[i]/bodySize]
	w.turned[i] = b.da - a.da
	vx, vy := -(c.iA[i]*c.aY[i] + c.iB[i]*c.bY[i]), c.iA[i]*c.aX[i]+c.iB[i]*c.bX[i]
	w.undoX[i], w.undoY[i] = c.xx[i]*vx+c.xy[i]*vy, c.xy[i]*vx+c.yy[i]*vy
	w.partX[i], w.partY[i] = vx, vy

	m := c.mA[i] + c.mB[i]
	mass := onlyIf(m != 0, 1/m)
	iA, iB := c.iA[i]*mass, c.iB[i]*mass
	lineX, lineY, cross := c.aX[i]-c.bX[i], c.aY[i]-c.bY[i], c.aX[i]*c.bY[i]-c.aY[i]*c.bX[i]
	levers := iA*(c.aX[i]*c.aX[i]+c.aY[i]*c.aY[i]) + iB*(c.bX[i]*c.bX[i]+c.bY[i]*c.bY[i])
	w.response[i] = m * (iA + iB + iA*(iB*(lineX*lineX+lineY*lineY))) / (1 + levers + (iA*cross)*(iB*cross))
}

// warmStartAnglesLane sets the spring and the damper for a sub-step, and applies the stored impulses.
//
//kernel:wide
func warmStartAnglesLane(c *wideRevolute, w *wideAngle, bodies, before []Body, p *RevolutePass, i uint) {
	last := before[c.b[i]/bodySize].W - before[c.a[i]/bodySize].W
	inertia, pace := onlyIf(w.response[i] != 0, 1/w.response[i]), last*p.PerSettlingSpin
	damper := w.settles[i] * (w.settlingArm[i]*sqrt(c.x[i]*c.x[i]+c.y[i]*c.y[i]) + w.settlingSpring[i]*inertia) / (1 + pace*pace)
	w.spring[i] = inertia * (w.perStretch[i]*(w.start[i]-w.rest[i]+w.turned[i]) + w.perLast[i]*last)
	w.damping[i] = inertia*w.perSpin[i] + damper
	c.applyWithTorque(i, &bodies[c.a[i]/bodySize], &bodies[c.b[i]/bodySize], c.x[i], c.y[i], w.torque[i])
}

// applyWithTorque is applyImpulse with an angular impulse too.
func (c *wideRevolute) applyWithTorque(i uint, a, b *Body, x, y, torque float32) {
	if matters(c.mA[i] != 0) {
		a.VX, a.VY, a.W = a.VX-c.mA[i]*x, a.VY-c.mA[i]*y, a.W-c.iA[i]*(c.aX[i]*y-c.aY[i]*x+torque)
	}
	if matters(c.mB[i] != 0) {
		b.VX, b.VY, b.W = b.VX+c.mB[i]*x, b.VY+c.mB[i]*y, b.W+c.iB[i]*(c.bX[i]*y-c.bY[i]*x+torque)
	}
}

// solveAnglesLane finds the impulse at the anchors and the angular one together, which is exact for a hinge alone.
// The angular velocity is the one nearest to 0 that the spring and friction allow, brought within the limits.
//
//kernel:wide
func solveAnglesLane(c *wideRevolute, w *wideAngle, bodies []Body, p *RevolutePass, i uint) {
	a, b := &bodies[c.a[i]/bodySize], &bodies[c.b[i]/bodySize]
	x, y := c.pinningImpulse(i, a, b, p)
	response := p.Kept*w.response[i] + (1-p.Kept)*(c.iA[i]+c.iB[i])
	spin := b.W - a.W + (w.partX[i]*(x-c.x[i]) + w.partY[i]*(y-c.y[i]))
	sprung := spin + response*(w.spring[i]-w.torque[i])
	friction, resistance := response*w.friction[i], 1+response*w.damping[i]
	free := (sprung - within(sprung, friction)) / resistance
	low, high := -p.allowedSpin(w.start[i]-w.least[i]+w.turned[i]), p.allowedSpin(w.most[i]-w.start[i]-w.turned[i])
	allowed := lesser(greater(free, low), high)
	// A soft limit must overcome friction and damping too. If it were rigid against them, a chain at its limits would flutter.
	held, give := free, 1-p.Kept
	if allowed != free {
		pushed := give*sprung + p.Kept*allowed
		held = (pushed - within(pushed, give*friction)) / (give*resistance + p.Kept)
	}

	change := (held - spin) * onlyIf(response != 0, 1/response)
	torque := w.torque[i] + change
	w.torque[i] = torque
	w.totalTorque[i] += p.Tally * torque
	changeX, changeY := c.keep(i, p, x-p.Kept*w.undoX[i]*change, y-p.Kept*w.undoY[i]*change)
	c.applyWithTorque(i, a, b, changeX, changeY, change)
}

// allowedSpin returns how fast a hinge may turn toward a limit that is some angle away. Past the limit, that is negative.
func (p *RevolutePass) allowedSpin(room float32) float32 {
	return positive(room)*p.PerH - lesser(positive(-room)*p.LimitRate, p.MostSpin)
}
