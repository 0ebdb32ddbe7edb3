package dynamics

// What acts on a connected piece of a soft body as a whole: keeping its area, and bringing it back from being crushed or folded.

import (
	"math"
	"slices"

	"github.com/tendon2d/tendon/physics"
)

// piece is a connected part of a soft body.
type piece struct {
	restArea, restOutline float64
	count                 int // of its triangles
	// The rest is for one step. shear is the sum of each triangle's area times |s|².
	area, outline, shear    float64
	rate, response, impulse float64
	pieceMotion
}

// pieceMotion is what weighPieces finds. fit is the rotation that best takes the piece's shape to its nodes.
type pieceMotion struct {
	Motion
	mass, fastest   float64
	restCenter, fit Vec2
	// misfit is the square of the longest way from a node to that shape, and fitting half the rate at which it falls.
	misfit, fitting float64
}

// skin returns the area that a skin of some thickness round the piece has gained with its outline.
func (p *piece) skin(thickness float64) float64 {
	return min(float64(thickness*(p.outline-p.restOutline)), float64(mostSkin*p.restArea))
}

// holdArea keeps each piece's area, with a pressure on its outline, and notes whether the body is crushed.
// It follows solveElements, which has measured the areas. The pressure is bounded as if shear waves had at least some speed.
func (b *Body) holdArea(h, speed float64) {
	for i := range b.Nodes {
		b.Nodes[i].gradient = Vec2{}
	}
	for _, e := range b.Edges {
		b.pieces[b.Nodes[e.A].piece].outline += b.Nodes[e.A].Position.Distance(b.Nodes[e.B].Position)
	}
	for _, e := range b.Edges {
		from, to := &b.Nodes[e.A], &b.Nodes[e.B]
		line := to.Position.Sub(from.Position)
		half, skin := line.PerpBack().Scale(0.5), Vec2{}
		if p := &b.pieces[from.piece]; p.skin(b.Radius) < mostSkin*p.restArea {
			skin = line.Unit().Scale(b.Radius)
		}
		from.gradient, to.gradient = from.gradient.Add(half.Sub(skin)), to.gradient.Add(half.Add(skin))
	}
	for i := range b.Nodes {
		n := &b.Nodes[i]
		p := &b.pieces[n.piece]
		p.rate += n.gradient.Dot(n.Velocity)
		p.response += float64(n.invMass * n.gradient.LengthSquared())
	}
	most, crushed, recovered := mostPressure*max(b.Material.shearModulus(), speed*speed/b.restArea)*b.Mass*h, false, true
	for i := range b.pieces {
		p := &b.pieces[i]
		excess := p.area - p.restArea + p.skin(b.Radius)
		if p.response > 0 {
			mending := clamp(excess/(areaLead*h), -speed*p.outline, speed*p.outline)
			p.impulse = clamp(-(p.rate+mending)/p.response, -most, most)
		}
		crushed = crushed || math.Abs(excess) > crushedArea*p.restArea || p.shear > crushedShear*p.restArea
		recovered = recovered && math.Abs(excess) < recoveredArea*p.restArea && p.shear < recoveredShear*p.restArea
	}
	b.Crushed = crushed || b.Crushed && !recovered
	for i := range b.Nodes {
		n := &b.Nodes[i]
		n.Velocity = n.Velocity.AddScaled(n.gradient, b.pieces[n.piece].impulse*n.invMass)
	}
}

// recover draws a Folded body toward its shape for a step of h, and limits how fast a Crushed one deforms.
func (b *Body) recover(h float64) {
	if !b.Folded && !b.Crushed {
		return
	}
	b.weighPieces()
	wave := math.Sqrt(b.Material.shearModulus() * b.restArea)
	if b.Folded {
		b.unfold(h, unfoldSpeed*wave)
	}
	if b.Crushed {
		// It holds so much energy that it would otherwise fire itself away, or turn its mesh inside out.
		limit := crushedSpeed * wave
		b.scaleDeforming(func(fastest float64) float64 { return limit / max(fastest, limit) })
	}
}

// weighPieces finds each piece's Motion, and how its shape at rest lies.
func (b *Body) weighPieces() {
	origin := b.Nodes[0].Position // keeps the sums precise far from the world's
	for i := range b.pieces {
		b.pieces[i].pieceMotion = pieceMotion{}
	}
	for i := range b.Nodes {
		n := &b.Nodes[i]
		p := &b.pieces[n.piece]
		p.mass += n.Mass
		p.Center, p.restCenter = p.Center.AddScaled(n.Position.Sub(origin), n.Mass), p.restCenter.AddScaled(n.Rest, n.Mass)
		p.Velocity = p.Velocity.AddScaled(n.Velocity, n.Mass)
	}
	for i := range b.pieces {
		p := &b.pieces[i]
		p.Center, p.restCenter, p.Velocity = origin.AddScaled(p.Center, 1/p.mass), p.restCenter.Scale(1/p.mass), p.Velocity.Scale(1/p.mass)
	}
	for i := range b.Nodes {
		n := &b.Nodes[i]
		p := &b.pieces[n.piece]
		arm := n.Position.Sub(p.Center)
		p.Spin += float64(n.Mass * arm.Cross(n.Velocity.Sub(p.Velocity)))
		p.Inertia += float64(n.Mass * arm.LengthSquared())
		p.fit = p.fit.AddScaled(times(arm, conjugate(n.Rest.Sub(p.restCenter))), n.Mass)
	}
	for i := range b.pieces {
		p := &b.pieces[i]
		p.Spin /= max(p.Inertia, p.mass*b.Radius*b.Radius)
		if p.fit = p.fit.Unit(); p.fit == (Vec2{}) {
			p.fit.X = 1
		}
	}
}

// unfold draws each piece toward its shape, turned to fit. The triangles alone can rest in a folded state, but this has only one minimum.
// It draws only up to some speed. A full spring that came and went with the folds would pump energy into a load that hangs from the body.
func (b *Body) unfold(h, speed float64) {
	way := func(n *Node) Vec2 {
		p := &b.pieces[n.piece]
		return times(p.fit, n.Rest.Sub(p.restCenter)).Sub(n.Position.Sub(p.Center))
	}
	for i := range b.Nodes {
		n := &b.Nodes[i]
		if p, w := &b.pieces[n.piece], way(n); w.LengthSquared() > p.misfit {
			p.misfit, p.fitting = w.LengthSquared(), w.Dot(n.Velocity.Sub(p.Velocity))
		}
	}
	rate := unfoldRate * 2 * math.Pi * b.Material.Frequency
	for i := range b.Nodes {
		n := &b.Nodes[i]
		if p := &b.pieces[n.piece]; p.misfit > 0 {
			lacking := (float64(speed*math.Sqrt(p.misfit)) - p.fitting) / p.misfit
			n.Velocity = n.Velocity.AddScaled(way(n), clamp(lacking, 0, min(rate*rate*h, recovery/h)))
		}
	}
}

// calm follows a tick of some seconds. It damps each piece that deforms at less than a speed, whatever the frequency of that.
// One pass over the triangles cannot damp every small wobble, and any would keep the body awake.
func (b *Body) calm(seconds, speed float64) {
	b.weighPieces()
	kept := 1 / (1 + float64(4*math.Pi*b.Material.DampingRatio*b.Material.Frequency*seconds))
	b.scaleDeforming(func(fastest float64) float64 { return kept + float64((1-kept)*clamp(fastest/speed, 0, 1)) })
}

// scaleDeforming multiplies the velocity of each node relative to its piece, which keeps the momenta. The
// factor is a function of the piece's highest such speed. It follows weighPieces.
func (b *Body) scaleDeforming(factor func(fastest float64) float64) {
	deforming := func(n *Node) Vec2 {
		p := &b.pieces[n.piece]
		return n.Velocity.Sub(p.Velocity).Sub(physics.ScalarCross(p.Spin, n.Position.Sub(p.Center)))
	}
	for i := range b.Nodes {
		n := &b.Nodes[i]
		p := &b.pieces[n.piece]
		p.fastest = max(p.fastest, deforming(n).Length())
	}
	for i := range b.Nodes {
		n := &b.Nodes[i]
		n.Velocity = n.Velocity.AddScaled(deforming(n), factor(b.pieces[n.piece].fastest)-1)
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
