package engine

// A light body that is squeezed under a far heavier one.
//
// Each pass of the solver takes from the heavy body only the momentum that the
// light one can carry, so the heavy one would sink through. For as long as it
// is squeezed, the light body gets more inertia, and no more weight. What it
// passes on to the ground is the same either way.

import "github.com/tendon2d/tendon/systems/internal/tuning"

// lopsided reports whether one of two inverse masses is far larger than the other.
func lopsided(a, b float32) bool {
	return a > tuning.MassRatio*b && b != 0 || b > tuning.MassRatio*a && a != 0
}

// stiffen gives more inertia to the squeezed bodies of these contacts, and to those that they squeeze in turn.
func (w *World) stiffen(contacts []*contact) {
	bodies, queue := w.solver.Bodies, w.shoved[:0]
	raise := func(c *contact, b *Body, invMass float32) {
		if b.kind == Dynamic && b.slot != 0 && b.holds > 1 && b.Character == nil && !b.jointed() &&
			bodies[b.slot].InvMass > invMass && c.load()*b.invMass*w.h > w.Lengths.Squeeze {
			bodies[b.slot].InvMass, queue = invMass, append(queue, b)
		}
	}
	for _, c := range contacts {
		if !c.fixed() {
			raise(c, c.a, tuning.MassRatio*float32(c.b.invMass))
			raise(c, c.b, tuning.MassRatio*float32(c.a.invMass))
		}
	}
	for i := 0; i < len(queue); i++ {
		b := queue[i]
		for c := range b.contacts {
			// A neighbour that carries less of the load needs less.
			if c.placed {
				raise(c, c.other(b), max(bodies[b.slot].InvMass, float32(w.Lengths.Squeeze/(tuning.MassRatio*c.load()*w.h))))
			}
		}
	}
	for _, b := range queue {
		share := float64(bodies[b.slot].InvMass) / b.invMass
		bodies[b.slot].InvInertia = float32(b.invInertia * share)
		w.solver.Drives[b.slot].Pull(b.pull.X*w.h*share, b.pull.Y*w.h*share, b.pullSpin*w.h*share, true)
	}
	w.shoved = queue
}
