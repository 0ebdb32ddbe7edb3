package solver

// Pins: plain hinges, eight to a bundle, for meshes that are swept a joint at a
// time. The kernels here are the reference for those of pins_amd64.s.

import (
	"math"
	"slices"

	"github.com/tendon2d/tendon/physics"
)

// Pins is the pins of one tick. The zero value is empty.
type Pins struct {
	bundles []pinBundle
	stands  []stand // by body
}

// pinBundle is eight pins, no two of which move the same body. An unused lane is all zero, and does nothing.
type pinBundle struct {
	a, b                       [lanes]uint32 // the bodies, as offsets in bytes
	mA, iA, mB, iB             wide          // their inverse masses and inertias
	ownAX, ownAY, ownBX, ownBY wide          // the arms as the tick began
	lineX, lineY               wide          // between the centres then
	aX, aY, bX, bY             wide          // the arms now
	apartX, apartY             wide          // b's anchor less a's
	xx, xy, yy                 wide          // the mass that an impulse at the anchors meets
	x, y                       wide          // the impulse of a sub-step
	totalX, totalY             wide          // and of the tick
}

// stand is how far a body has moved and turned in this tick. It is as large as a Body, so that one offset finds both.
type stand struct {
	dx, dy, cos, sin float32
	_                [4]float32
}

// Pin is a hinge between two of the solver's bodies, as the tick began.
type Pin struct {
	A, B             int32
	ArmA, ArmB, Line physics.Vec2 // Line is from A's centre to B's
	Impulse          physics.Vec2 // to start from
}

// PinPass says how a pass treats the gap at each pin.
type PinPass struct {
	Rate, Most float32 // the speed asked for each unit of gap, and the most that is asked
	Kept       float32 // the share of the impulse that is not given up
	Tally      float32 // 1 to add the impulses to the tick's total
}

// PinLanes is how many lanes make a bundle. The caller keeps the pins of a body in different ones.
const PinLanes = lanes

// Reset makes so many lanes, all unused.
func (p *Pins) Reset(count int) {
	bundles := (count + lanes - 1) / lanes
	p.bundles = slices.Grow(p.bundles[:0], bundles)[:bundles]
	clear(p.bundles)
}

// Set fills a lane. It takes effect at the next [Pins.Measure].
func (p *Pins) Set(lane int32, pin *Pin, bodies []Body) {
	c, i := &p.bundles[uint32(lane)/lanes], uint32(lane)%lanes
	a, b := &bodies[pin.A], &bodies[pin.B]
	c.a[i], c.b[i] = uint32(pin.A)*bodySize, uint32(pin.B)*bodySize
	c.mA[i], c.iA[i], c.mB[i], c.iB[i] = a.InvMass, a.InvInertia, b.InvMass, b.InvInertia
	c.ownAX[i], c.ownAY[i], c.ownBX[i], c.ownBY[i] = float32(pin.ArmA.X), float32(pin.ArmA.Y), float32(pin.ArmB.X), float32(pin.ArmB.Y)
	c.lineX[i], c.lineY[i], c.x[i], c.y[i] = float32(pin.Line.X), float32(pin.Line.Y), float32(pin.Impulse.X), float32(pin.Impulse.Y)
}

// Result returns a pin's last impulse, and the sum over the tick.
func (p *Pins) Result(lane int32) (last, total physics.Vec2) {
	c, i := &p.bundles[uint32(lane)/lanes], uint32(lane)%lanes
	// Adding 0 turns -0 into 0, which the vector lanes do not tell apart.
	return physics.Vec2{X: float64(c.x[i] + 0), Y: float64(c.y[i] + 0)}, physics.Vec2{X: float64(c.totalX[i] + 0), Y: float64(c.totalY[i] + 0)}
}

// Measure brings the pins to where the bodies are. Those of them that have pins are listed in pinned.
func (p *Pins) Measure(bodies []Body, pinned []int32) {
	if len(p.bundles) == 0 {
		return
	}
	p.stands = slices.Grow(p.stands[:0], len(bodies))[:len(bodies)]
	p.stands[0] = stand{cos: 1}
	for _, index := range pinned {
		b, s := &bodies[index], &p.stands[index]
		s.dx, s.dy = b.DX, b.DY
		if z := float32(b.DA * b.DA); z < 0.04 { // there the series are right to float32
			s.sin, s.cos = b.DA*(1-float32(z*(1./6-float32(z*(1./120))))), 1-float32(z*(0.5-float32(z*(1./24-float32(z*(1./720))))))
		} else {
			heading := physics.Vec2{X: 1}.Rotate(float64(b.DA))
			s.sin, s.cos = float32(heading.Y), float32(heading.X)
		}
	}
	measurePins(p.bundles, p.stands)
}

// WarmStart applies the last sub-step's impulses again.
func (p *Pins) WarmStart(bodies []Body) {
	warmPins(p.bundles, bodies)
	bodies[0] = Body{} // or an overflow in one mesh would reach all that stands on the ground
}

// Solve makes one pass.
func (p *Pins) Solve(bodies []Body, pass *PinPass) {
	solvePins(p.bundles, bodies, pass)
	bodies[0] = Body{}
}

// measurePinsPlain inverts K = m·1 + iA·rA⊥·rA⊥ᵀ + iB·rB⊥·rB⊥ᵀ. Divided by m, its determinant is at least 1.
func measurePinsPlain(bundles []pinBundle, stands []stand) {
	for k := range bundles {
		c := &bundles[k]
		for i := range lanes {
			m := c.mA[i] + c.mB[i]
			if m == 0 {
				continue
			}
			a, b := &stands[c.a[i]/bodySize], &stands[c.b[i]/bodySize]
			aX, aY := float32(a.cos*c.ownAX[i])-float32(a.sin*c.ownAY[i]), float32(a.sin*c.ownAX[i])+float32(a.cos*c.ownAY[i])
			bX, bY := float32(b.cos*c.ownBX[i])-float32(b.sin*c.ownBY[i]), float32(b.sin*c.ownBX[i])+float32(b.cos*c.ownBY[i])
			c.aX[i], c.aY[i], c.bX[i], c.bY[i] = aX, aY, bX, bY
			c.apartX[i], c.apartY[i] = c.lineX[i]+(bX-aX)+(b.dx-a.dx), c.lineY[i]+(bY-aY)+(b.dy-a.dy)

			mass := 1 / m
			iA, iB := c.iA[i]*mass, c.iB[i]*mass
			xx := 1 + (float32(iA*aY*aY) + float32(iB*bY*bY))
			yy := 1 + (float32(iA*aX*aX) + float32(iB*bX*bX))
			xy := float32(iA*aX*aY) + float32(iB*bX*bY)
			scale := mass / greater(float32(xx*yy)-float32(xy*xy), 1)
			c.xx[i], c.xy[i], c.yy[i] = yy*scale, xy*scale, xx*scale
		}
	}
}

// push applies an impulse to b, and the opposite to a.
func (c *pinBundle) push(i int, a, b *Body, x, y float32) {
	a.VX, a.VY = a.VX-float32(c.mA[i]*x), a.VY-float32(c.mA[i]*y)
	a.W -= float32(c.iA[i] * (float32(c.aX[i]*y) - float32(c.aY[i]*x)))
	b.VX, b.VY = b.VX+float32(c.mB[i]*x), b.VY+float32(c.mB[i]*y)
	b.W += float32(c.iB[i] * (float32(c.bX[i]*y) - float32(c.bY[i]*x)))
}

func warmPinsPlain(bundles []pinBundle, bodies []Body) {
	for k := range bundles {
		c := &bundles[k]
		for i := range lanes {
			c.push(i, &bodies[c.a[i]/bodySize], &bodies[c.b[i]/bodySize], c.x[i], c.y[i])
		}
	}
}

// solvePinsPlain makes each impulse Kept·(impulse - K⁻¹·(v + rate·apart)), where v is the anchors' velocity of parting.
func solvePinsPlain(bundles []pinBundle, bodies []Body, p *PinPass) {
	for k := range bundles {
		c := &bundles[k]
		for i := range lanes {
			a, b, rate := &bodies[c.a[i]/bodySize], &bodies[c.b[i]/bodySize], p.Rate
			if square := float32(c.apartX[i]*c.apartX[i]) + float32(c.apartY[i]*c.apartY[i]); square*(rate*rate) > p.Most*p.Most {
				rate = p.Most / float32(math.Sqrt(float64(square)))
			}
			vx := b.VX - a.VX + (float32(a.W*c.aY[i]) - float32(b.W*c.bY[i])) + float32(rate*c.apartX[i])
			vy := b.VY - a.VY + (float32(b.W*c.bX[i]) - float32(a.W*c.aX[i])) + float32(rate*c.apartY[i])
			x := float32(p.Kept * (c.x[i] - (float32(c.xx[i]*vx) + float32(c.xy[i]*vy))))
			y := float32(p.Kept * (c.y[i] - (float32(c.xy[i]*vx) + float32(c.yy[i]*vy))))
			c.push(i, a, b, x-c.x[i], y-c.y[i])
			c.x[i], c.y[i], c.totalX[i], c.totalY[i] = x, y, c.totalX[i]+float32(p.Tally*x), c.totalY[i]+float32(p.Tally*y)
		}
	}
}
