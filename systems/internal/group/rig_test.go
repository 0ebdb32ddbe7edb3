package group_test

// Chains and nets for the tests.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	rig "github.com/tendon2d/tendon/systems/internal/enginetest"
	"github.com/tendon2d/tendon/systems/internal/jointsolver"
)

type (
	vec      = physics.Vec2
	settings = jointsolver.Settings
)

var styles = []string{"hinges", "rods", "ropes"}

// chain hangs links 16 long from the origin along a direction, and returns the last. They are hinged
// bars, or points on rods or ropes. The tenth has a mass of its own, and the others 1.
func chain(m *rig.Mechanism, style string, links int, along vec, tenth float64) (last body.ID) {
	for i := range links {
		from, to, mass := along.Scale(16*float64(i)), along.Scale(16*float64(i+1)), 1.0
		if i == 9 {
			mass = tenth
		}
		var next body.ID
		if style == "hinges" {
			next = m.Part(from.Lerp(to, 0.5), mass, (16*16+4*4)/12.)
			m.Join(jointsolver.Hinge, last, next, from, from)
		} else {
			next = m.Part(to, mass, 0)
			m.Join(jointsolver.Distance, last, next, from, to, func(s *settings) { s.Limited, s.Max = style == "ropes", 16 })
		}
		last = next
	}
	return last
}

func hang(m *rig.Mechanism, last body.ID, at vec, mass float64) {
	m.Join(jointsolver.Hinge, last, m.Part(at, mass, 50*mass), at, at)
}

// net is a square of discs 16 apart, hung by the middle of its top row.
func net(m *rig.Mechanism, kind jointsolver.Kind, size int) {
	ids := make([]body.ID, size*size)
	for n := range ids {
		i, j := n%size, n/size
		at := vec{X: 16 * float64(i), Y: 16 * float64(j)}
		if j > 0 || i < size/2-3 || i > size/2+2 {
			ids[n] = m.Part(at, 113, 113*18)
		}
		tie := func(other body.ID, to vec) {
			switch {
			case other == body.World && ids[n] == body.World:
			case kind == jointsolver.Distance:
				m.Join(kind, other, ids[n], to, at)
			default:
				m.Join(kind, other, ids[n], at.Lerp(to, 0.5), at.Lerp(to, 0.5))
			}
		}
		if i > 0 {
			tie(ids[n-1], at.Sub(vec{X: 16}))
		}
		if j > 0 {
			tie(ids[n-size], at.Sub(vec{Y: 16}))
		}
	}
}

// netWithChain hangs ten limited hinges with friction from the corner of a net.
func netWithChain(m *rig.Mechanism) *rig.Mechanism {
	net(m, jointsolver.Hinge, 14)
	last := m.Parts[len(m.Parts)-1]
	for i := range 10 {
		at := vec{X: 16 * 13, Y: 16*13 + 8 + 16*float64(i)}
		next := m.Part(at.Add(vec{Y: 8}), 50, 1000)
		m.Join(jointsolver.Hinge, last, next, at, at, func(s *settings) { s.Limited, s.Min, s.Max, s.MaxForce = true, -0.1, 0.1, 1e4 })
		last = next
	}
	return m
}
