package dynamics

// Rolling resistance and damping between a soft body and what it rests on, or what rests on it.
//
// Anything that is soft enough to squash buckles under its own weight when it is stacked a few high, and the damping in its
// triangles hardly slows the sway of a whole stack. So two bodies that are pressed together also resist
// turning and closing as wholes. Both keep the momentum and add no energy. They converge well, as they act on all of the mass.

import (
	"math"
	"slices"

	"github.com/tendon2d/tendon/physics"
)

// Bearing is all the contacts between a soft body and one other body. Of two soft bodies, the older has it.
type Bearing struct {
	// Other is a Serial, or staticSerial. Torque is that on the body in the last step.
	Other  uint64
	Torque float64

	// The rest is for one step.
	rigid *Rigid
	// These are sums over the contacts, weighted by their forces. Places are from the body's first node.
	load           float64
	force, place   Vec2
	spread         symmetric
	most, mostDrag float64 // torque, and impulse along the normal
	drag, dragged  float64 // the impulse for each unit of speed, and that so far
	normal         Vec2
	ownArm, farArm Vec2
	soft           *Body // in place of a rigid one
}

// staticSerial stands for all the static shapes together.
const staticSerial = math.MaxUint64

// solveBearings applies the bearings for a step of h. It follows warmStart.
func (s *Solver) solveBearings(h float64) {
	s.gatherBearings()
	s.bearers = s.bearers[:0]
	for _, b := range s.awake {
		for i := range b.Bearings {
			s.prepareBearing(b, &b.Bearings[i], h)
		}
		b.Bearings = slices.DeleteFunc(b.Bearings, func(g Bearing) bool { return !(g.mostDrag > 0) })
	}
	for range bearingRounds {
		for _, b := range s.bearers {
			for i := range b.Bearings {
				b.Bearings[i].solve(&b.whole, h)
			}
		}
	}
	for _, b := range s.bearers {
		w := &b.whole
		velocity, spin := w.Taken.Linear.Scale(w.InvMass), float64(w.Taken.Angular*w.InvInertia)
		for i := range b.Nodes {
			n := &b.Nodes[i]
			n.Velocity = n.Velocity.Add(velocity).Add(physics.ScalarCross(spin, n.Position.Sub(w.Center)))
		}
		b.Free, w.InvMass = false, 0
	}
}

// gatherBearings sums the contacts' forces of the last step.
func (s *Solver) gatherBearings() {
	for _, b := range s.awake {
		for i := range b.Bearings {
			b.Bearings[i] = Bearing{Other: b.Bearings[i].Other, Torque: b.Bearings[i].Torque}
		}
	}
	for _, b := range s.awake {
		for i := 0; i < len(b.contacts) && b.bears(); i++ {
			c := &b.contacts[i]
			if c.Normal == 0 || c.other != nil && !c.other.bears() {
				continue
			}
			owner, other, serial, force := b, c.other, c.Other, c.normal.Scale(c.Normal)
			var rigid *Rigid
			switch {
			case other == nil && c.obstacle.Rigid.Static:
				rigid, serial = c.obstacle.Rigid, staticSerial
			case other == nil:
				rigid = c.obstacle.Rigid
			case other.Serial < b.Serial:
				owner, other, serial, force = other, b, b.Serial, force.Neg()
			}
			g, place := owner.bearingOn(serial), c.a.Position.Lerp(c.b.Position, c.share).Sub(owner.Nodes[0].Position)
			g.rigid, g.soft = rigid, other
			g.load += c.Normal
			g.force, g.place = g.force.Add(force), g.place.AddScaled(place, c.Normal)
			g.spread.addOuter(place, c.Normal)
		}
	}
}

// bears reports whether the body is a soft one that moves as a whole.
func (b *Body) bears() bool { return len(b.pieces) == 1 && !b.IsCord() }

func (b *Body) bearingOn(other uint64) *Bearing {
	for i := range b.Bearings {
		if b.Bearings[i].Other == other {
			return &b.Bearings[i]
		}
	}
	b.Bearings = append(b.Bearings, Bearing{Other: other})
	return &b.Bearings[len(b.Bearings)-1]
}

// prepareBearing finds a bearing's limits for a step of h, and applies its last torque.
func (s *Solver) prepareBearing(b *Body, g *Bearing, h float64) {
	gravity, lighter, material := b.Gravity, b.Mass, b.Material
	if other := g.soft; other != nil {
		lighter, material = min(lighter, other.Mass), other.Material
		material.Frequency, material.DampingRatio = min(material.Frequency, b.Material.Frequency), max(material.DampingRatio, b.Material.DampingRatio)
	} else if g.rigid != nil && g.rigid.InvMass*lighter > 1 {
		lighter = 1 / g.rigid.InvMass
	}
	normal, force := direction(g.force)
	share := min(bearingShare*material.DampingRatio, mostBearingShare)
	if force == 0 || gravity == 0 || share == 0 {
		return
	}
	own := s.wholeOf(b)
	if g.soft != nil {
		g.rigid = s.wholeOf(g.soft)
	}
	place, along := g.place.Scale(1/g.load), normal.Perp()
	variance := g.spread.apply(along).Dot(along)/g.load - float64(place.Dot(along)*place.Dot(along))
	place = place.Add(b.Nodes[0].Position)
	g.normal, g.ownArm, g.farArm = normal, place.Sub(own.Center), place.Sub(g.rigid.Center)

	// One body's weight resists mostly turning that is under way, so that a lone body comes to rest upright.
	alone := min(force, lighter*gravity)
	resisting := force - alone + float64(alone*clamp(math.Abs(own.Spin-g.rigid.Spin)/loneSpin, leastLoneShare, mostLoneShare))
	// A blow is left alone, so that a body bounces as its material says.
	closing := g.speed(own) / (bearingSpeed * s.Meter)
	share /= 1 + float64(closing*closing)
	g.most, g.mostDrag = float64(share*resisting*math.Sqrt(3*max(variance, 0))), float64(share*force*h)
	g.drag = g.mostDrag / gravity * bearingDrag * material.Frequency
	g.Torque = clamp(g.Torque, -g.most, g.most)
	g.turn(own, g.Torque*h)
}

// wholeOf returns a rigid body with the momenta that a soft one has in this step. What that takes goes to the nodes afterwards.
func (s *Solver) wholeOf(b *Body) *Rigid {
	if b.whole.InvMass == 0 {
		m := b.Motion()
		b.whole = Rigid{Center: m.Center, Velocity: m.Velocity, Spin: m.Spin, InvMass: 1 / b.Mass, InvInertia: 1 / max(m.Inertia, b.Mass*b.Radius*b.Radius)}
		s.bearers = append(s.bearers, b)
	}
	return &b.whole
}

// speed returns that at which the two part.
func (g *Bearing) speed(own *Rigid) float64 {
	return own.velocityAt(g.ownArm).Sub(g.rigid.velocityAt(g.farArm)).Dot(g.normal)
}

func (g *Bearing) turn(own *Rigid, impulse float64) {
	own.absorb(Wrench{Angular: impulse})
	g.rigid.absorb(Wrench{Angular: -impulse})
}

// solve corrects the torque and the drag once.
func (g *Bearing) solve(own *Rigid, h float64) {
	torque := clamp(g.Torque-(own.Spin-g.rigid.Spin)/((own.InvInertia+g.rigid.InvInertia)*h), -g.most, g.most)
	g.turn(own, (torque-g.Torque)*h)
	g.Torque = torque

	response := own.response(g.ownArm, g.normal) + g.rigid.response(g.farArm, g.normal)
	dragged := clamp(g.dragged-(float64(g.drag*g.speed(own))+g.dragged)/(1+float64(g.drag*response)), -g.mostDrag, g.mostDrag)
	impulse := g.normal.Scale(dragged - g.dragged)
	own.take(g.ownArm, impulse)
	g.rigid.take(g.farArm, impulse.Neg())
	g.dragged = dragged
}
