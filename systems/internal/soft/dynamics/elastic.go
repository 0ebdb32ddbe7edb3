package dynamics

// The triangles of a soft body.
//
// With points as complex numbers, a triangle's deformation is z → p·z + s·z̄. Here p turns and scales it, s shears
// it, and its area grows by J = |p|² - |s|². Its energy for each unit of area is 2μ·|s|² + κ/2·(J - 1)², the stable
// neo-Hookean energy in two dimensions. That is smooth for a flat or inverted triangle too, and s is linear in the nodes.

import (
	"math"
	"slices"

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

// piece is a connected part of a soft body.
type piece struct {
	restArea float64
	// The rest is for one step.
	area, rate, response, impulse float64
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

func (b *Body) restArea() (sum float64) {
	for i := range b.Elements {
		sum += b.Elements[i].Area
	}
	return sum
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
// Such damping hardly affects a slow motion, so a stack would sway for ever. While the body leans on something, it
// therefore also loses a share of its stress at any rate, as rubber does.
func (b *Body) solveElements(h float64) {
	m := &b.Material
	modulus, scale := m.shearModulus(), float64(h*b.Mass)
	lead := max(m.DampingRatio/(math.Pi*m.Frequency), h/2)
	slowest := creepPeriods / m.Frequency
	for i := range b.pieces {
		b.pieces[i].area = 0
	}
	for i := range b.Elements {
		e := &b.Elements[i]
		n0, n1, n2 := b.corners(e)
		first, second := n1.Position.Sub(n0.Position), n2.Position.Sub(n0.Position)
		v1, v2 := n1.Velocity.Sub(n0.Velocity), n2.Velocity.Sub(n0.Velocity)

		g1, g2 := e.Gradients[0], e.Gradients[1]
		s, sRate := e.shear(first, second), e.shear(v1, v2)
		k, response := float64(4*modulus*e.Area), float64(weighted(n0, n1, n2, g1.Add(g2), g1, g2)*scale/4)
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

// holdArea keeps each piece's area, with a pressure on its outline. It follows solveElements, which has measured the areas.
func (b *Body) holdArea(h float64) {
	for i := range b.Nodes {
		b.Nodes[i].gradient = Vec2{}
	}
	for _, e := range b.Edges {
		from, to := &b.Nodes[e.A], &b.Nodes[e.B]
		half := to.Position.Sub(from.Position).PerpBack().Scale(0.5)
		from.gradient, to.gradient = from.gradient.Add(half), to.gradient.Add(half)
	}
	for i := range b.pieces {
		b.pieces[i].rate, b.pieces[i].response = 0, 0
	}
	for i := range b.Nodes {
		n := &b.Nodes[i]
		p := &b.pieces[n.piece]
		p.rate += n.gradient.Dot(n.Velocity)
		p.response += float64(n.invMass * n.gradient.LengthSquared())
	}
	most := mostPressure * b.Material.shearModulus() * b.Mass * h
	for i := range b.pieces {
		p := &b.pieces[i]
		p.impulse = 0
		if p.response > 0 {
			p.impulse = clamp(-(p.rate+(p.area-p.restArea)/(cordLead*h))/p.response, -most, most)
		}
		if b.Folded {
			b.unfold(int32(i), h)
		}
	}
	for i := range b.Nodes {
		n := &b.Nodes[i]
		n.Velocity = n.Velocity.AddScaled(n.gradient, b.pieces[n.piece].impulse*n.invMass)
	}
}

// unfold draws a piece toward its shape, turned to fit. The triangles alone can rest in a folded state, but this has only one minimum.
func (b *Body) unfold(index int32, h float64) {
	mass := b.Mass * b.pieces[index].restArea / b.restArea()
	var center, restCenter, fit Vec2
	for i := range b.Nodes {
		if n := &b.Nodes[i]; n.piece == index {
			center = center.AddScaled(n.Position, n.Mass/mass)
			restCenter = restCenter.AddScaled(n.Rest, n.Mass/mass)
		}
	}
	for i := range b.Nodes {
		if n := &b.Nodes[i]; n.piece == index {
			fit = fit.AddScaled(times(n.Position.Sub(center), conjugate(n.Rest.Sub(restCenter))), n.Mass)
		}
	}
	rotation, rate := physics.Turn(fit.Angle()), unfoldRate*2*math.Pi*b.Material.Frequency
	pull := min(rate*rate*h, recovery/h)
	for i := range b.Nodes {
		if n := &b.Nodes[i]; n.piece == index {
			n.Velocity = n.Velocity.AddScaled(rotation.Apply(n.Rest.Sub(restCenter)).Sub(n.Position.Sub(center)), pull)
		}
	}
}

// isFolded reports whether any triangle is inverted, or those round a node wind more than once.
func (b *Body) isFolded() bool {
	for i := range b.Nodes {
		b.Nodes[i].winding = 0
	}
	for i := range b.Elements {
		for k, node := range b.Elements[i].Nodes {
			n, next, last := &b.Nodes[node], &b.Nodes[b.Elements[i].Nodes[(k+1)%3]], &b.Nodes[b.Elements[i].Nodes[(k+2)%3]]
			angle := next.Position.Sub(n.Position).AngleTo(last.Position.Sub(n.Position))
			if angle <= 0 {
				return true
			}
			n.winding += angle
		}
	}
	const rounding = 0.01
	return slices.ContainsFunc(b.Nodes, func(n Node) bool { return n.winding > 2*math.Pi+rounding })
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
