package dynamics

// Points of bodies, and the pins that hold two together.

// Point is a point of a stand-in, or else of a soft body.
type Point struct {
	Rigid *Rigid
	// Local is where it is in the frame about the stand-in's centre.
	Local Vec2
	// Nodes and Weights make it a weighted sum of three nodes.
	Nodes   [3]*Node
	Weights [3]float64
}

// Position returns where it is in the world.
func (p *Point) Position() Vec2 {
	if p.Rigid != nil {
		return p.Rigid.Center.Add(p.arm())
	}
	return p.blend(func(n *Node) Vec2 { return n.Position })
}

// Rest returns where a point of a soft body is in its shape.
func (p *Point) Rest() Vec2 { return p.blend(func(n *Node) Vec2 { return n.Rest }) }

func (p *Point) velocity() Vec2 {
	if p.Rigid != nil {
		return p.Rigid.velocityAt(p.arm())
	}
	return p.blend(func(n *Node) Vec2 { return n.Velocity })
}

func (p *Point) blend(of func(*Node) Vec2) (sum Vec2) {
	for i, n := range p.Nodes {
		sum = sum.AddScaled(of(n), p.Weights[i])
	}
	return sum
}

func (p *Point) arm() Vec2 { return p.Rigid.Rotation.Apply(p.Local) }

func (p *Point) response(direction Vec2) (sum float64) {
	if p.Rigid != nil {
		return p.Rigid.response(p.arm(), direction)
	}
	for i, n := range p.Nodes {
		sum += float64(n.invMass * p.Weights[i] * p.Weights[i])
	}
	return sum
}

func (p *Point) push(impulse Vec2) {
	if p.Rigid != nil {
		p.Rigid.take(p.arm(), impulse)
		return
	}
	for i, n := range p.Nodes {
		n.Velocity = n.Velocity.AddScaled(impulse, p.Weights[i]*n.invMass)
	}
}

// limit shortens an impulse that would give a point of a soft body more than a speed.
func (p *Point) limit(impulse Vec2, speed float64) Vec2 {
	if p.Rigid != nil {
		return impulse
	}
	return impulse.Scale(speed / max(impulse.Length()*p.response(Vec2{X: 1}), speed))
}

// Pin holds a point of a soft body to another point.
type Pin struct {
	Soft, To Point
	// Force is that on To in the last step, and Impulse the sum over this tick.
	Force, Impulse Vec2
}

func (p *Pin) push(impulse Vec2) {
	p.To.push(impulse)
	p.Soft.push(impulse.Neg())
}

// solve corrects the force once. Points that have come apart close at no more than a speed.
func (p *Pin) solve(h, speed float64) {
	toward, distance := direction(p.Soft.Position().Sub(p.To.Position()))
	// One pass leaves a gap that grows with the force, like that of a spring. Closing that too would add energy.
	sag := float64(sagSteps * p.Force.Length() * h * h * (p.Soft.response(toward) + p.To.response(toward)))
	wanted := toward.Scale(clamp(recovery*(distance-sag)/h, 0, speed))
	for _, axis := range [2]Vec2{{X: 1}, {Y: 1}} {
		lacking := wanted.Add(p.Soft.velocity()).Sub(p.To.velocity()).Dot(axis)
		impulse := axis.Scale(lacking / (p.Soft.response(axis) + p.To.response(axis)))
		p.push(impulse)
		p.Force = p.Force.AddScaled(impulse, 1/h)
	}
}
