package jointsolver

// A passive hinge as the vector kernels take it.

import (
	"math"

	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// SetAngular sets to to the limit, friction, spring and damper of a passive hinge.
func (j *Joint) SetAngular(to *kernel.Angular, t *Step, hinge *kernel.Revolute) {
	to.Least, to.Most = j.bounds()
	to.Friction, to.Impulse = j.MaxForce*t.H, j.Load[2]*t.H
	s := newSpring(1, j.Frequency, j.DampingRatio, t.H)
	to.Rest = j.Rest
	to.PerStretch, to.PerSpin = s.first(t, 1, 0)
	to.PerLast, _ = s.first(t, 0, 1)
	// The damper is that of chooseDamper.
	to.SettlingArm = tuning.SettlingTime * math.Sqrt(min(hinge.ArmA.LengthSquared(), hinge.ArmB.LengthSquared()))
	to.SettlingSpring = tuning.SettlingTime * s.k * t.PerH
}

// WouldStrain reports whether a hinge is open by more than a share of its size, or has a load that would open it that far if it were iterated.
func (c *Constraint) WouldStrain(share float64, a, b *Body) bool {
	const omega = 2 * math.Pi * tuning.MeshHertz
	give := (a.Inverse[0] + b.Inverse[0]) / (omega * omega)
	size := max(c.ArmA.LengthSquared(), c.ArmB.LengthSquared())
	return c.Joint.Force.LengthSquared()*give*give > share*share*size || c.Strained(share, a, b)
}
