package direct

// How stiff a row must be to count as rigid.

import "github.com/tendon2d/tendon/systems/internal/tuning"

// Rigidity is the Stiffness at which a row holds everything in its group.
type Rigidity struct{ Linear, Angular float64 }

// RigidityOf returns that of a group with this mass in all, and this inertia about any of its anchors.
func RigidityOf(mass, inertia float64) Rigidity {
	return Rigidity{tuning.Rigidity * mass, tuning.Rigidity * inertia}
}

// Of returns the Stiffness of a row whose own effective mass is about mass. It is limited,
// so that rounding does not lose the mass of a very light body.
func (r Rigidity) Of(row *Row, mass float64) float64 {
	stiffness := r.Linear
	if row.Angular {
		stiffness = r.Angular
	}
	if most := tuning.MaxRigidity * mass; stiffness > most {
		return most
	}
	return stiffness
}
