package engine

// A light body that is squeezed under a far heavier one.
//
// Each pass of the solver takes from the heavy body only the momentum that the
// light one can carry, so the heavy one would sink through. For as long as it
// is squeezed, the light body gets more inertia, and no more weight. What it
// passes on to the ground is the same either way.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// lopsided reports whether one of two inverse masses is far larger than the other.
func lopsided(a, b float32) bool {
	return a > tuning.MassRatio*b && b != 0 || b > tuning.MassRatio*a && a != 0
}

// stiffen gives more inertia to the squeezed bodies of these contacts, and to those that they squeeze in turn.
// It leaves those before the slot first, whose other contacts are weighed already.
func (w *World) stiffen(contacts []*contact, first int32) {
	bodies, queue := w.solver.Bodies, w.shoved[:0]
	w.members = w.members[:0]
	raise := func(c *contact, b *Body, invMass float32) {
		if b.kind == Dynamic && b.slot >= first && b.holds > 1 && b.Character == nil && !b.jointed() &&
			bodies[b.slot].InvMass > invMass && c.load()*b.invMass*w.h > w.Lengths.Squeeze {
			if bodies[b.slot].InvMass, queue = invMass, append(queue, b); b.member == 0 {
				w.members = append(w.members, b)
				b.member, b.island.parent = int32(len(w.members)), b
			}
		}
	}
	for _, c := range contacts {
		if !c.fixed() {
			raise(c, c.a, tuning.MassRatio*float32(c.b.invMass))
			raise(c, c.b, tuning.MassRatio*float32(c.a.invMass))
		}
	}
	for i := 0; i < len(queue); i++ {
		b, greatest := queue[i], 0.0
		for c := range b.contacts {
			if w.attend(c); c.placed {
				greatest = max(greatest, c.load())
			}
		}
		for c := range b.contacts {
			if c.placed && c.loaded { // a neighbour that carries far less of the load needs less
				raise(c, c.other(b), bodies[b.slot].InvMass*float32(max(1, greatest/(2*c.load()))))
			}
		}
	}
	w.shoved = queue
	w.sumSqueezes(contacts)
	for _, b := range w.members {
		if sum := &w.squeezes[b.root().member-1]; sum.net.Length() >= 0.9*sum.size {
			bodies[b.slot].InvMass = float32(b.invMass) // it is only being shoved along
			continue
		}
		share := float64(bodies[b.slot].InvMass) / b.invMass
		bodies[b.slot].InvInertia = float32(b.invInertia * share)
		w.solver.Drives[b.slot].Pull(b.pull.X*w.h*share, b.pull.Y*w.h*share, b.pullSpin*w.h*share, true)
	}
	for _, b := range w.members {
		b.member = 0
	}
	w.relieve(contacts, first)
}

// relieve drops the forces of the bodies that are squeezed no more, as those would now fire them away.
func (w *World) relieve(contacts []*contact, first int32) {
	stiff := func(b *Body) bool { return b.slot != 0 && w.solver.Bodies[b.slot].InvMass < float32(b.invMass) }
	for _, c := range contacts {
		if c.a.squeezed && !stiff(c.a) || c.b.squeezed && !stiff(c.b) {
			c.forces = forces{}
			w.changeLane(c)
		}
	}
	for _, b := range w.solved[first:] {
		b.squeezed = stiff(b)
	}
}

// squeeze sums the forces on a group of light bodies from what is heavy or
// immovable. The group is squeezed if they cancel even in part.
type squeeze struct {
	net  physics.Vec2
	size float64
}

// sumSqueezes groups w.members by contact, and fills w.squeezes for each group's root.
func (w *World) sumSqueezes(contacts []*contact) {
	for _, b := range w.members {
		for c := range b.contacts {
			if c.placed && c.loaded && c.other(b).member != 0 {
				c.a.root().island.parent = c.b.root()
			}
		}
	}
	w.squeezes = resized(w.squeezes, len(w.members))
	clear(w.squeezes)
	for _, c := range contacts {
		light, force := c.b, c.normal.Scale(c.load()).AddScaled(c.normal.Perp(), c.drag)
		if light.member == 0 {
			light, force = c.a, force.Neg()
		}
		if other := c.other(light); light.member != 0 && other.member == 0 && tuning.MassRatio*other.invMass < light.invMass {
			sum := &w.squeezes[light.root().member-1]
			sum.net, sum.size = sum.net.Add(force), sum.size+force.Length()
		}
	}
}
