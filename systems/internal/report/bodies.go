package report

// Sums over the bodies, and their poses between two ticks.

import (
	"cmp"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
)

// Totals are sums over the dynamic bodies.
type Totals struct {
	KineticEnergy, PotentialEnergy float64 // the latter is zero at the origin
	Momentum                       physics.Vec2
	AngularMomentum                float64 // about the origin
}

// Totals returns the sums, with the potential energy in some gravity.
func (r *Reporter) Totals(gravity physics.Vec2) (sum Totals) {
	bodies := r.bodies
	r.ids = r.ids[:0]
	for id := range body.ID(bodies.Rows()) {
		if bodies.Status[id].Kind == body.Dynamic {
			r.ids = append(r.ids, id)
		}
	}
	// The order decides the rounding, and ids differ in a restored world.
	slices.SortFunc(r.ids, func(a, b body.ID) int { return cmp.Compare(bodies.Identity[a].Serial, bodies.Identity[b].Serial) })
	for _, id := range r.ids {
		def, state, centroid := bodies.Of(id), &bodies.State[id], bodies.Settings(id).Center
		if !bodies.Settings(id).Balanced {
			centroid = r.colliders.Of(r.colliders.Own(id)).Shape.Centroid()
		}
		b := physics.Body{Center: bodies.Frame(id).ToWorld(centroid), Velocity: state.Velocity, AngularVelocity: state.Spin, Mass: def.Mass}
		if def.InvInertia != 0 {
			b.Inertia = 1 / def.InvInertia
		}
		sum.KineticEnergy += b.KineticEnergy()
		sum.PotentialEnergy -= float64(b.Mass * bodies.Settings(id).GravityScale * gravity.Dot(b.Center))
		sum.Momentum = sum.Momentum.Add(b.Momentum())
		sum.AngularMomentum += b.AngularMomentum(physics.Vec2{})
	}
	return sum
}

// Between returns a body's frame a fraction of the way from where it began the
// last tick to its State. shift is how far it was moved just before that tick.
func (r *Reporter) Between(id body.ID, shift physics.Vec2, fraction float64) physics.Pose {
	from, to := r.bodies.Motion[id].Origin, r.bodies.Center(id)
	from.Center = from.Center.Sub(shift)
	return r.bodies.FrameAt(id, body.Pose{
		Center: from.Center.AddScaled(to.Center.Sub(from.Center), fraction), Angle: from.Angle + float64((to.Angle-from.Angle)*fraction),
	})
}
