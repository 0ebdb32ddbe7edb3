package dynamics

// Bending a soft body by the pressure of a liquid on its outline.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
)

// Sample notes a pressure that lasts for a share of the tick at a point of the outline, which has this normal, for the nodes within some reach that face the same way.
func (b *Body) Sample(point, normal Vec2, pressure, share, reach float64) {
	for _, e := range b.Edges {
		n := &b.Nodes[e.B]
		nearness := 1 - n.Position.DistanceSquared(point)/(reach*reach)
		if nearness <= 0 {
			continue
		}
		next := n
		if e.Next >= 0 {
			next = &b.Nodes[b.Edges[e.Next].B]
		}
		weight := float64(share * nearness * max(next.Position.Sub(b.Nodes[e.A].Position).PerpBack().Unit().Dot(normal), 0))
		n.sampled += float64(weight * pressure)
		n.samples += weight
	}
}

// Soak takes each node's Pressure toward the mean of its samples, for some seconds in a liquid of this density. The more liquid the body
// must move for its own mass, the more slowly that goes, and the more the liquid damps the body's bending.
// What follows from a node's depth under some gravity comes at once. A spring that came late would make a raft flutter.
func (b *Body) Soak(seconds, density float64, gravity Vec2) {
	const negligible = 1e-6
	moved := 0.0
	for i := range b.pieces {
		moved += density * b.pieces[i].restOutline * b.pieces[i].restOutline / (4 * math.Pi)
	}
	share := seconds / (seconds + max(soakTime, soakTicks*seconds*moved/b.Mass))
	least := negligible * b.Material.shearModulus() * b.Mass
	wet := 0.0
	for i := range b.Nodes {
		n := &b.Nodes[i]
		wet += min(n.samples, 1) / float64(len(b.Edges))
		n.Pressure += float64(share*(n.sampled/max(n.samples, 1)-n.Pressure)) + float64(min(n.samples, 1)*density*gravity.Dot(n.Velocity)*seconds)
		if n.sampled, n.samples = 0, 0; !(n.Pressure > least) {
			n.Pressure = 0
		}
	}
	if wet > 0 {
		b.weighPieces()
		kept := 1 / (1 + float64(soakDrag*wet*moved/b.Mass*seconds))
		b.scaleDeforming(func(float64) float64 { return kept })
	}
}

// Bend adds to the nodes' Acceleration what their pressures do, but for moving and turning the body as a whole. It reports whether there are any.
func (b *Body) Bend() bool {
	var mean, length float64
	for _, e := range b.Edges {
		from, to := &b.Nodes[e.A], &b.Nodes[e.B]
		if pressure := from.Pressure + to.Pressure; pressure > 0 {
			mean += float64(pressure / 2 * from.Position.Distance(to.Position))
		}
	}
	if mean == 0 {
		return false
	}
	for i := range b.pieces {
		length += b.pieces[i].restOutline
	}
	mean /= length // which only squeezes the area

	whole, most := b.Motion(), mostBending*b.Material.shearModulus()*b.Mass
	var net Wrench
	for _, e := range b.Edges {
		inward := b.Nodes[e.B].Position.Sub(b.Nodes[e.A].Position).Perp().Scale(0.5)
		for _, n := range [2]*Node{&b.Nodes[e.A], &b.Nodes[e.B]} {
			force := inward.Scale(clamp(n.Pressure-mean, -most, most))
			n.Acceleration = n.Acceleration.AddScaled(force, 1/n.Mass)
			net = net.AddScaled(Wrench{force, n.Position.Sub(whole.Center).Cross(force)}, 1)
		}
	}
	turning := net.Angular / max(whole.Inertia, b.Mass*b.Radius*b.Radius)
	for i := range b.Nodes {
		n := &b.Nodes[i]
		n.Acceleration = n.Acceleration.AddScaled(net.Linear, -1/b.Mass).Sub(physics.ScalarCross(turning, n.Position.Sub(whole.Center)))
	}
	return true
}
