package joint

// Sweeping the joints of a mesh that is too dense to factor, such as a net or a cloth.

import (
	"math"
	"math/bits"
	"slices"

	"github.com/tendon2d/tendon/physics"
)

// color orders the mesh so that joints which follow each other share no body,
// and the processor need not wait for one before it starts the next.
func (y *layout) color(bodies int) {
	y.colors, y.sorted, y.pins = resize(y.colors, bodies), y.sorted[:0], y.pins[:0]
	clear(y.colors)
	slices.Sort(y.mesh)
	for _, j := range y.mesh {
		e := y.shape[j]
		color := bits.TrailingZeros64(^(y.colors[e.a] | y.colors[e.b]))
		if e.movesA {
			y.colors[e.a] |= 1 << color
		}
		if e.movesB {
			y.colors[e.b] |= 1 << color
		}
		y.sorted = append(y.sorted, uint64(color)<<32|uint64(j))
	}
	slices.Sort(y.sorted)
	for _, key := range y.sorted {
		if j := int32(key & math.MaxInt32); y.shape[j].plain {
			y.pins = append(y.pins, j)
		} else {
			y.order = append(y.order, j)
		}
	}
}

// pin is a plain hinge of a mesh, with no more than it needs.
type pin struct {
	a, b       int32
	armA, armB physics.Vec2
	xx, xy, yy float64 // the mass that an impulse at the anchors meets
	apart      physics.Vec2
	impulse    physics.Vec2

	ownA, ownB physics.Vec2 // the arms in the bodies' frames
	force      physics.Vec2 // the impulse so far in this tick
}

func (p *pin) measure(at, to *place, a, b *motion) {
	armA, armB := at.turn.Apply(p.ownA), to.turn.Apply(p.ownB)
	p.armA, p.armB, p.apart = armA, armB, to.Center.Sub(at.Center).Add(armB.Sub(armA))
	m, leverA, leverB := a.invMass+b.invMass, armA.Scale(a.invInertia), armB.Scale(b.invInertia)
	xx := m + float64(leverA.Y*armA.Y) + float64(leverB.Y*armB.Y)
	yy := m + float64(leverA.X*armA.X) + float64(leverB.X*armB.X)
	xy := float64(leverA.X*armA.Y) + float64(leverB.X*armB.Y)
	scale := 1 / max(float64(xx*yy)-float64(xy*xy), m*m)
	p.xx, p.xy, p.yy = yy*scale, xy*scale, xx*scale
}

// parting returns the velocity of B's anchor less that of A's.
func (p *pin) parting(a, b *motion) physics.Vec2 {
	return physics.Vec2{
		X: b.velocity.X - a.velocity.X + (float64(a.spin*p.armA.Y) - float64(b.spin*p.armB.Y)),
		Y: b.velocity.Y - a.velocity.Y + (float64(b.spin*p.armB.X) - float64(a.spin*p.armA.X)),
	}
}

// stopping returns the impulse that cancels a parting velocity.
func (p *pin) stopping(v physics.Vec2) physics.Vec2 {
	return physics.Vec2{X: -float64(p.xx*v.X) - float64(p.xy*v.Y), Y: -float64(p.xy*v.X) - float64(p.yy*v.Y)}
}

func (m *motion) gain(impulse, arm physics.Vec2) {
	m.velocity.X += float64(impulse.X * m.invMass)
	m.velocity.Y += float64(impulse.Y * m.invMass)
	m.spin += float64(m.invInertia * (float64(arm.X*impulse.Y) - float64(arm.Y*impulse.X)))
}

func (m *motion) lose(impulse, arm physics.Vec2) {
	m.velocity.X -= float64(impulse.X * m.invMass)
	m.velocity.Y -= float64(impulse.Y * m.invMass)
	m.spin -= float64(m.invInertia * (float64(arm.X*impulse.Y) - float64(arm.Y*impulse.X)))
}

// warmMesh applies the last sub-step's impulses again.
func (s *Set) warmMesh() {
	motions, pins := s.motions, s.hinges
	for i := range pins {
		p := &pins[i]
		motions[p.a].lose(p.impulse, p.armA)
		motions[p.b].gain(p.impulse, p.armB)
	}
	for i := s.grouped; i < len(s.links); i++ {
		l := &s.links[i]
		for k := range l.count {
			if x := &l.axes[k]; x.swept() {
				x.push(&motions[l.a], &motions[l.b], x.impulse)
			} else {
				x.impulse = 0
			}
		}
	}
}

func (x *axis) swept() bool { return x.role != unused && x.role != sideway }

func (s *Set) solveMesh() {
	const kept = 1 / (1 + meshGive)
	motions, pins := s.motions, s.hinges
	rate, most := meshRecovery*s.perH, closingSpeed*s.meter
	widest := most * most / (rate * rate)
	for i := range pins {
		p := &pins[i]
		a, b, closing := &motions[p.a], &motions[p.b], rate
		if gap := p.apart.LengthSquared(); gap > widest {
			closing = most / math.Sqrt(gap)
		}
		total := p.impulse.Add(p.stopping(p.parting(a, b).AddScaled(p.apart, closing))).Scale(kept)
		added := total.Sub(p.impulse)
		p.impulse = total
		a.lose(added, p.armA)
		b.gain(added, p.armB)
	}
	for i := s.grouped; i < len(s.links); i++ {
		l := &s.links[i]
		a, b := &motions[l.a], &motions[l.b]
		for k := range l.count {
			if x := &l.axes[k]; x.swept() {
				x.give += float64(meshGive * x.response(x, a, b))
				x.sweep(a, b)
			}
		}
	}
}

func (s *Set) relaxMesh() {
	motions, places, pins := s.motions, s.places, s.hinges
	for i := range pins {
		p := &pins[i]
		a, b := &motions[p.a], &motions[p.b]
		p.measure(&places[p.a], &places[p.b], a, b)
	}
	for i := range pins {
		p := &pins[i]
		a, b := &motions[p.a], &motions[p.b]
		added := p.stopping(p.parting(a, b))
		p.impulse = p.impulse.Add(added)
		p.force = p.force.Add(p.impulse)
		a.lose(added, p.armA)
		b.gain(added, p.armB)
	}
	for i := s.grouped; i < len(s.links); i++ {
		l := &s.links[i]
		for k := range l.count {
			if x := &l.axes[k]; x.swept() {
				x.sweep(&motions[l.a], &motions[l.b])
			}
		}
	}
}
