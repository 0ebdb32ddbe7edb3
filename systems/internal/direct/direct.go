// Package direct solves a group of constraints at once, so that they hold at any
// ratio of masses and at any leverage, where iteration would barely converge.
//
// A constraint is a few rows of a Jacobian J, and each row has a law that ties its impulse to its
// velocity. The law is linear within each of its regimes: impulse = f - k·J·v, where k is very large
// for a row that holds its velocity. With the regimes known, the change of the bodies' velocities obeys
//
//	(M + Jᵀ·k·J)·Δv = Jᵀ·(f - k·J·v - the impulses so far)
//
// which is factored as L·D·Lᵀ. The unknowns are the bodies, so a hub with a thousand spokes is as
// sparse as a chain, and redundant constraints do no harm. Rows that the answer puts outside their
// regime move to the next, and the system is solved again until none does: an active-set method.
// The package knows nothing of joints, shapes or time.
package direct

// What the caller gives: bodies, and constraints between them.

import "math"

// Body is a body's velocity and mass.
type Body struct {
	Velocity Vec
	// Mass is what resists a change in each coordinate. It is infinite for one that cannot change.
	Mass Vec
}

// Immovable is the Mass of a body that no constraint moves.
func Immovable() Vec { return Vec{math.Inf(1), math.Inf(1), math.Inf(1)} }

// Movable reports whether constraints move the body.
func (b *Body) Movable() bool { return b.Mass[0] <= math.MaxFloat64 }

// Constraint is a joint or a contact between two bodies.
type Constraint struct {
	A, B  int32 // indices of the bodies
	Count int   // of rows
	// Normals, for a contact, is how many of its first rows are its points. The Motor of each other
	// row is then friction: its Friction times the impulse at those points.
	Normals int
	// Pinned says that its first two rows are locked, and are the x and y of a point of B less those of a point of A.
	Pinned bool
	// Its group sets these: the nodes of its bodies, and the block between them.
	nodeA, nodeB, block int32

	Rows [4]Row
}

// Used returns the rows that are in use.
func (c *Constraint) Used() []Row { return c.Rows[:c.Count] }

// Loaded reports whether any row has an impulse.
func (c *Constraint) Loaded() bool {
	for i := range c.Used() {
		if c.Rows[i].Impulse != 0 {
			return true
		}
	}
	return false
}

// Row is one row of the Jacobian. Its velocity is u = A·vA + B·vB.
type Row struct {
	A, B Vec
	Law
	// Impulse is what the row has applied so far. A solve changes it, and the bodies by as much.
	Impulse float64
	// A row that holds its velocity gives way by (Impulse - Base)/Stiffness. That shares a
	// load between redundant rows, and bounds the forces of rows that contradict each other.
	Base, Stiffness float64
	// Saved is the Impulse at the last [Group.Save].
	Saved       float64
	Friction    float64 // see Constraint.Normals
	Tolerance   Tolerance
	Regime      Regime
	savedRegime Regime
	triedRegime Regime // that of the last trial
	// Lenient says that its motor is a joint's friction. A few of many such rows may be in the wrong regime for one solve.
	Lenient bool
	Angular bool // u depends only on angular velocities

	u             float64 // before the solve
	k, factored   float64 // in the present trial, and when the matrix was factored
	change, added float64 // what that trial adds to u and to Impulse
}

// Tolerance is how far outside its regime a solve may leave a row. It still moves the row to the next regime,
// for the next solve to start from. That saves most trials where many rows are on the point of changing.
type Tolerance struct{ Speed, Impulse float64 }

// Velocity returns u.
func (r *Row) Velocity(a, b *Vec) float64 {
	u := float64(r.A[2]*a[2]) + float64(r.B[2]*b[2])
	if r.Angular {
		return u
	}
	return u + (float64(r.A[0]*a[0]) + float64(r.A[1]*a[1]) + (float64(r.B[0]*b[0]) + float64(r.B[1]*b[1])))
}

// Response returns the velocity that a unit impulse gives the row, for bodies with these inverse masses.
func (r *Row) Response(a, b *Vec) (response float64) {
	for i := range r.A {
		response += float64(r.A[i]*r.A[i]*a[i]) + float64(r.B[i]*r.B[i]*b[i])
	}
	return response
}
