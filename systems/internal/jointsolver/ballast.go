package jointsolver

// Keeping light bodies steady under heavy load.
//
// A link under a tension T shivers like a plucked string: its turning has a
// stiffness of T times its arm, which the axes, being straight, do not see.
// When that shiver is too quick for the sub-step, a chain explodes. So such a
// link borrows just enough inertia to slow the shiver to a radian a sub-step.
// This is a diagonal form of the geometric stiffness of Tournier and others
// (2015) and of Andrews and others (2017). It changes no state of rest.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// ballast is the inertia lent to one body for one sub-step, as a flywheel on its axle.
type ballast struct {
	inertia float64
	spin    float64 // the flywheel's own
	needed  float64
}

// carried returns the share of its body's last speed that ballast starts with,
// for a body that turns by angle in a sub-step. Slow swings keep nearly all, and
// so are not damped; a whipping link keeps none, or ballast would add energy.
func carried(angle float64) float64 { return tuning.FlywheelKept * steadiness(angle) }

// weigh finds the ballast that the trial impulses call for, and reports whether a body
// had less than half of the inertia that it needs.
func (s *Set) weigh(g *group) (short bool) {
	for _, n := range g.bodies {
		s.ballast[n].needed = 0
	}
	for i := g.first; i < g.end; i++ {
		l, impulses := &s.links[i], &s.trial[i]
		var onA, onB physics.Vec2
		for k := range l.count {
			onA, onB = onA.AddScaled(l.axes[k].linearA, impulses[k]), onB.AddScaled(l.axes[k].linearB, impulses[k])
		}
		armA := l.armA
		if kind := l.joint.Kind; kind == Slider || kind == Wheel {
			armA = armA.Add(l.apart)
		}
		pinned := l.joint.Kind == Hinge || l.joint.Kind == Weld
		s.need(l.a, onA, armA, pinned)
		s.need(l.b, onB, l.armB, pinned)

		// A distance joint swings in the same way, with a stiffness of T over its length.
		if x := &l.axes[1]; x.role == sideway {
			length := max(l.travel, tuning.TinyLength*s.meter)
			own := 1 / x.response(x, &s.last[l.a], &s.last[l.b])
			if needed := math.Abs(impulses[0]) * s.h / length; needed > own+x.drag {
				short = short || needed > 2*(own+x.drag)
				last := x.rate(&s.last[l.a], &s.last[l.b])
				s.swing[i] = [2]float64{needed - own, float64(last * carried(last*s.h/length))}
			}
		}
	}
	for _, n := range g.bodies {
		if b, own := &s.ballast[n], s.last[n].invInertia; own > 0 {
			short = short || b.needed > 2*(1/own+b.inertia)
		}
	}
	return short
}

// need notes that an impulse acts on a body at the end of arm.
func (s *Set) need(body int32, impulse, arm physics.Vec2, pinned bool) {
	square := arm.LengthSquared()
	needed := float64(s.h * math.Sqrt(impulse.LengthSquared()*square))
	if pinned && s.degree[body] == 1 { // it swings about its one anchor, not about its centre
		needed -= float64(square * inverse(s.last[body].invMass) / 2)
	}
	s.ballast[body].needed += needed
}

// lend gives the group the ballast that weigh asked for.
func (s *Set) lend(g *group) {
	for _, n := range g.bodies {
		b, last := &s.ballast[n], &s.last[n]
		if b.needed*last.invInertia > 1 {
			b.inertia = max(b.inertia, b.needed-1/last.invInertia)
			b.spin = float64(last.spin * carried(last.spin*s.h))
		}
	}
	for i := g.first; i < g.end; i++ {
		if x, swing := &s.links[i].axes[1], s.swing[i]; x.role == sideway && swing[0] > x.drag {
			x.drag, x.spring = swing[0], float64(swing[0]*swing[1])
		}
	}
}

// loaded returns a body's motion once it is coupled to its ballast.
func (b *ballast) loaded(m motion) motion {
	if b.inertia > 0 {
		own := 1 / (1 + float64(b.inertia*m.invInertia))
		m.spin = b.spin + float64(own*(m.spin-b.spin))
		m.invInertia = float64(m.invInertia * own)
	}
	return m
}
