package jointsolver

// The pin of a hinge or weld: the two locked axes that keep its anchors together. Most
// joints have one, and little of it changes within a tick, so it has short forms of the general rules.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/direct"
)

// pin is what stays the same for a tick.
type pin struct {
	anchorA, anchorB physics.Vec2 // from each centre of mass, in the body's own frame
	lengthA, lengthB float64      // of those
	shorter          float64      // of the two
	// swingA and swingB are half of the inertia that each body gains by swinging about its anchor.
	swingA, swingB float64
}

func (c *Constraint) startPin(a, b *Body) {
	p := &c.pin
	p.anchorA, p.anchorB = c.Joint.AnchorA.Sub(a.Centroid), c.Joint.AnchorB.Sub(b.Centroid)
	squareA, squareB := p.anchorA.LengthSquared(), p.anchorB.LengthSquared()
	p.lengthA, p.lengthB = math.Sqrt(squareA), math.Sqrt(squareB)
	p.shorter = min(p.lengthA, p.lengthB)
	p.swingA, p.swingB = float64(squareA*inverse(a.Inverse[0])/2), float64(squareB*inverse(b.Inverse[0])/2)
	c.Rows[0].Clear()
	c.Rows[1].Clear()
}

// followPin is Update for a hinge or weld that has a pin. A spring keeps the effective mass with which it began the tick.
func (c *Constraint) followPin(a, b *Body) {
	armA, armB := a.Rotation.Apply(c.pin.anchorA), b.Rotation.Apply(c.pin.anchorB)
	c.ArmA, c.ArmB = armA, armB
	c.separation = b.Center.Sub(a.Center).Add(armB.Sub(armA))
	c.travel = b.Angle - a.Angle - c.Joint.Angle
	x, y := &c.Rows[0], &c.Rows[1]
	x.A[2], x.B[2], y.A[2], y.B[2] = armA.Y, -armB.Y, -armA.X, armB.X
	c.axes[0].position, c.axes[1].position, c.axes[2].position = c.separation.X, c.separation.Y, c.travel
}

// setPinLaws is SetLaws for a pin, with the curvatureBias of both axes.
func (c *Constraint) setPinLaws(t *Step, a, b *Body) {
	squareA, squareB := float64(a.Last[2]*a.Last[2]), float64(b.Last[2]*b.Last[2])
	fastest := squareA
	if squareB > fastest {
		fastest = squareB
	}
	bias := c.ArmB.Scale(squareB).AddScaled(c.ArmA, -squareA).Scale(t.H / 2 * predictability(fastest*t.H*t.H))
	x, y := &c.Rows[0], &c.Rows[1]
	stiffness := t.Rigidity.Of(x, c.axes[0].mass)
	x.Low, x.High, x.Base, x.Stiffness, x.Regime = bias.X, bias.X, 0, stiffness, direct.AtLow
	y.Low, y.High, y.Base, y.Stiffness, y.Regime = bias.Y, bias.Y, 0, stiffness, direct.AtLow
}

// relaxPin sets its laws for the second solve.
func (c *Constraint) relaxPin(perKick float64) {
	x, y := &c.Rows[0], &c.Rows[1]
	x.Low, x.High, x.Base = 0, 0, x.Impulse*perKick
	y.Low, y.High, y.Base = 0, 0, y.Impulse*perKick
}

// pinLoad returns the size of its impulse.
func (c *Constraint) pinLoad() float64 {
	return physics.Vec2{X: c.Rows[0].Impulse, Y: c.Rows[1].Impulse}.Length()
}
