package jointsolver

// Conditioning light bodies under heavy load, by adding inertia.
//
// A chain link under a tension T vibrates like a plucked string: its rotation has a stiffness of T
// times its arm, which the linearized axes do not see. When that vibration is too fast for the
// sub-step, a chain explodes. So such a body is given just enough inertia to slow it to a radian a
// sub-step: I = T·arm·h², which is impulse·arm·h. This is a diagonal form of the geometric stiffness of
// Tournier and others (2015) and of Andrews and others (2017). It changes no state of rest.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// addedInertia is the inertia that one body is given for one sub-step.
type addedInertia struct {
	inertia float64
	spin    float64 // with which it starts; it shares its angular momentum with the body
	needed  float64 // the body's own and the added together, as last estimated
}

// addedMass is the same across a distance joint, which swings as a whole.
type addedMass struct{ mass, velocity float64 }

// keptShare returns the share of its body's last speed that added inertia starts with, for a body that
// turns by angle in a sub-step. Slow swings keep nearly all, and so are not damped. Fast ones keep
// none, or the inertia would add energy.
func keptShare(angle float64) float64 { return tuning.AddedSpeedKept * predictability(angle) }

// estimateInertia finds the inertia that the trial impulses call for, and reports whether any body had
// less than half of that.
func (s *Set) estimateInertia(g *group) (short bool) {
	for _, n := range g.bodies {
		s.addedInertia[n].needed = 0
	}
	for i := g.first; i < g.end; i++ {
		c, impulses := &s.constraints[i], &s.trialImpulses[i]
		var onA, onB physics.Vec2
		for k := range c.count {
			onA, onB = onA.AddScaled(c.axes[k].linearA, impulses[k]), onB.AddScaled(c.axes[k].linearB, impulses[k])
		}
		armA := c.armA
		if kind := c.joint.Kind; kind == Slider || kind == Wheel {
			armA = armA.Add(c.separation)
		}
		pivots := c.joint.Kind == Hinge || c.joint.Kind == Weld
		s.requireInertia(c.a, onA, armA, pivots)
		s.requireInertia(c.b, onB, c.armB, pivots)

		// A distance joint swings in the same way, with a stiffness of T over its length.
		if x := &c.axes[1]; x.role == transverse {
			length := max(c.travel, tuning.TinyLength*s.meter)
			own := 1 / x.response(x, &s.last[c.a], &s.last[c.b])
			if needed := math.Abs(impulses[0]) * s.h / length; needed > own+x.damping {
				short = short || needed > 2*(own+x.damping)
				last := x.velocity(&s.last[c.a], &s.last[c.b])
				s.addedMass[i] = addedMass{needed - own, float64(last * keptShare(last*s.h/length))}
			}
		}
	}
	for _, n := range g.bodies {
		if b, own := &s.addedInertia[n], s.last[n].invInertia; own > 0 {
			short = short || b.needed > 2*(1/own+b.inertia)
		}
	}
	return short
}

// requireInertia adds to a body's need that of an impulse at the end of arm. pivots says that the
// anchor is a fixed point of both bodies.
func (s *Set) requireInertia(body int32, impulse, arm physics.Vec2, pivots bool) {
	square := arm.LengthSquared()
	needed := float64(s.h * math.Sqrt(impulse.LengthSquared()*square))
	if pivots && s.degree[body] == 1 { // it swings about its one anchor, not about its centre
		needed -= float64(square * inverse(s.last[body].invMass) / 2)
	}
	s.addedInertia[body].needed += needed
}

// addInertia gives the group what estimateInertia asked for.
func (s *Set) addInertia(g *group) {
	for _, n := range g.bodies {
		b, last := &s.addedInertia[n], &s.last[n]
		if b.needed*last.invInertia > 1 {
			b.inertia = max(b.inertia, b.needed-1/last.invInertia)
			b.spin = float64(last.spin * keptShare(last.spin*s.h))
		}
	}
	for i := g.first; i < g.end; i++ {
		if x, added := &s.constraints[i].axes[1], s.addedMass[i]; x.role == transverse && added.mass > x.damping {
			x.damping = added.mass
			x.spring = float64(added.mass * added.velocity)
		}
	}
}

// coupled returns a body's motion once it shares its angular momentum with the added inertia.
func (b *addedInertia) coupled(m motion) motion {
	if b.inertia > 0 {
		own := 1 / (1 + float64(b.inertia*m.invInertia))
		m.spin = b.spin + float64(own*(m.spin-b.spin))
		m.invInertia = float64(m.invInertia * own)
	}
	return m
}
