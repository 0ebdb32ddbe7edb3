package dynamics

// The triangles of a soft body.
//
// With points as complex numbers, a triangle's deformation is z → p·z + s·z̄. Here p turns and scales it, s shears
// it, and its area grows by J = |p|² - |s|². Its energy for each unit of area is 2μ·|s|² + κ/2·(J - 1)², the stable
// neo-Hookean energy in two dimensions. That is smooth for a flat or inverted triangle too, and s is linear in the nodes.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
)

// Material is what a soft body is made of, as in components.SoftData with the defaults filled in.
type Material struct{ Frequency, DampingRatio, Yield, Tear float64 }

// Element is a triangle.
type Element struct {
	Nodes [3]int32
	// Gradients are those of the barycentric coordinates of its second and third node, at rest. A dent changes them.
	Gradients [2]Vec2
	Area      float64 // at rest
	// Shear and Pressure are the forces on s and J in the last step, for a body of unit mass.
	Shear    Vec2
	Pressure float64

	toRatio  float64 // turns the cross product of two sides into J
	peak     float64 // the largest stretch in this tick, if the body can tear
	peakAxis Vec2    // its direction then, with the angle doubled
}

// times multiplies two complex numbers.
func times(a, b Vec2) Vec2 { return Vec2{X: a.Dot(conjugate(b)), Y: conjugate(b).Cross(a)} }

func conjugate(a Vec2) Vec2 { return Vec2{X: a.X, Y: -a.Y} }

// shear returns s for a triangle with these two sides from its first node, or its rate for their velocities.
func (e *Element) shear(first, second Vec2) Vec2 {
	return times(first, e.Gradients[0]).Add(times(second, e.Gradients[1])).Scale(0.5)
}

// similarity is shear for p.
func (e *Element) similarity(first, second Vec2) Vec2 {
	return times(first, conjugate(e.Gradients[0])).Add(times(second, conjugate(e.Gradients[1]))).Scale(0.5)
}

func (b *Body) corners(e *Element) (n0, n1, n2 *Node) {
	return &b.Nodes[e.Nodes[0]], &b.Nodes[e.Nodes[1]], &b.Nodes[e.Nodes[2]]
}

// shearModulus returns μ for a body of unit mass. Its size cancels out.
func (m *Material) shearModulus() float64 {
	speed := 2 * math.Pi * m.Frequency / discMode
	return speed * speed / math.Pi
}

// pushShear applies an impulse on s.
func (e *Element) pushShear(n0, n1, n2 *Node, impulse Vec2) {
	half := impulse.Scale(0.5)
	pushCorners(n0, n1, n2, times(half, conjugate(e.Gradients[0])), times(half, conjugate(e.Gradients[1])))
}

// pushArea applies an impulse on J, to a triangle with these sides.
func (e *Element) pushArea(n0, n1, n2 *Node, first, second Vec2, impulse float64) {
	pushCorners(n0, n1, n2, second.PerpBack().Scale(impulse*e.toRatio), first.Perp().Scale(impulse*e.toRatio))
}

// pushCorners gives the second and the third node their impulses, and the first the opposite of both.
func pushCorners(n0, n1, n2 *Node, on1, on2 Vec2) {
	n0.Velocity = n0.Velocity.AddScaled(on1.Add(on2), -n0.invMass)
	n1.Velocity = n1.Velocity.AddScaled(on1, n1.invMass)
	n2.Velocity = n2.Velocity.AddScaled(on2, n2.invMass)
}

// warmElements applies the last step's forces for a step of h.
func (b *Body) warmElements(h float64) {
	scale := float64(h * b.Mass)
	for i := range b.Elements {
		e := &b.Elements[i]
		n0, n1, n2 := b.corners(e)
		e.pushShear(n0, n1, n2, e.Shear.Scale(scale))
		e.pushArea(n0, n1, n2, n1.Position.Sub(n0.Position), n2.Position.Sub(n0.Position), e.Pressure*scale)
	}
}

// solveElements corrects each triangle's forces once. A force is -k·(C + lead·Ċ), with the rate Ċ that it leads to.
// The lead is the damping. It is at least half a step, which keeps any stiffness stable.
//
// Such damping hardly affects a slow motion. While the body leans on something, it therefore also loses a share of its stress at any rate, as rubber does.
func (b *Body) solveElements(h float64) {
	m := &b.Material
	modulus, scale := m.shearModulus(), float64(h*b.Mass)
	lead := max(m.DampingRatio/(math.Pi*m.Frequency), h/2)
	slowest := creepPeriods / m.Frequency
	for i := range b.pieces {
		p := &b.pieces[i]
		*p = piece{restArea: p.restArea, restOutline: p.restOutline, count: p.count}
	}
	for i := range b.Elements {
		e := &b.Elements[i]
		n0, n1, n2 := b.corners(e)
		first, second := n1.Position.Sub(n0.Position), n2.Position.Sub(n0.Position)
		v1, v2 := n1.Velocity.Sub(n0.Velocity), n2.Velocity.Sub(n0.Velocity)

		g1, g2 := e.Gradients[0], e.Gradients[1]
		s, sRate := e.shear(first, second), e.shear(v1, v2)
		k, response := float64(4*modulus*e.Area), float64(weighted(n0, n1, n2, g1.Add(g2), g1, g2)*scale/4)
		k = min(k, stiffest/(response*h))
		shearLead := stableLead(lead, h, k*response)
		if loss, square := m.DampingRatio*m.DampingRatio*s.LengthSquared(), sRate.LengthSquared(); b.leaning && loss > shearLead*shearLead*square {
			shearLead = max(shearLead, min(math.Sqrt(loss/square), slowest))
		}
		shear := s.AddScaled(sRate, shearLead).Scale(-k).Sub(e.Shear).Scale(1 / (1 + float64(k*shearLead*response)))
		e.Shear = e.Shear.Add(shear)
		e.pushShear(n0, n1, n2, shear.Scale(scale))

		v1, v2 = n1.Velocity.Sub(n0.Velocity), n2.Velocity.Sub(n0.Velocity)
		ratio, rate := float64(first.Cross(second)*e.toRatio), float64((v1.Cross(second)+first.Cross(v2))*e.toRatio)
		k, response = float64(bulkRatio*modulus*e.Area), float64(weighted(n0, n1, n2, second.Sub(first), second, first)*e.toRatio*e.toRatio*scale)
		k = min(k, stiffest/(response*h))
		bulkLead := stableLead(lead, h, k*response)
		if loss := m.DampingRatio * math.Abs(ratio-1); b.leaning && loss > bulkLead*math.Abs(rate) {
			bulkLead = max(bulkLead, min(loss/math.Abs(rate), slowest))
		}
		pressure := (float64(-k*(ratio-1+float64(bulkLead*rate))) - e.Pressure) / (1 + float64(k*bulkLead*response))
		e.Pressure += pressure
		if closing := float64((-rate-float64(pressure*response))*h) - max(ratio-leastArea, 0); closing > 0 && response > 0 {
			pressure += closing / (response * h)
		}
		e.pushArea(n0, n1, n2, first, second, float64(pressure*scale))

		b.pieces[n0.piece].area += float64(ratio * e.Area)
		b.pieces[n0.piece].shear += float64(s.LengthSquared() * e.Area)
		b.Folded = b.Folded || ratio <= 0
	}
}

// stableLead returns the lead for a constraint whose stiffness times its response to a force in one step is given.
// One pass does not converge for a stiff one, which would then overshoot unless it looked further ahead.
func stableLead(lead, h, stiffness float64) float64 {
	return max(lead, float64(h*min(float64(8*h*stiffness), 4)))
}

// weighted returns the sum of the squares of three gradients, each times its node's inverse mass.
func weighted(n0, n1, n2 *Node, g0, g1, g2 Vec2) float64 {
	return float64(n0.invMass*g0.LengthSquared()) + float64(n1.invMass*g1.LengthSquared()) + float64(n2.invMass*g2.LengthSquared())
}

// followAngle brings Angle up to date. The body is expected to have turned by about this much.
func (b *Body) followAngle(expected float64) {
	var fit Vec2
	center := b.Motion().Center
	for i := range b.Nodes {
		n := &b.Nodes[i]
		fit = fit.AddScaled(times(n.Position.Sub(center), conjugate(n.Rest)), n.Mass)
	}
	b.Angle += expected
	b.Angle += physics.Turn(b.Angle).Undo(fit).Angle()
}
