package jointsolver

// Gauss-Seidel iteration over the joints that are too densely connected to factor, as in a net or a cloth.

import (
	"github.com/tendon2d/tendon/systems/internal/direct"
	"github.com/tendon2d/tendon/systems/internal/kernel"
)

// WarmStart applies the last sub-step's impulses to two of the contact solver's bodies. It follows SetLaws.
func (c *Constraint) WarmStart(a, b *kernel.Body, bodyA, bodyB *Body) {
	first, second := Velocity(a), Velocity(b)
	for k := range c.Used() {
		if row := &c.Rows[k]; c.iterated(k) {
			push(row, &first, &second, bodyA, bodyB, row.Impulse)
		} else {
			row.Impulse = 0
		}
	}
	SetVelocity(a, &first)
	SetVelocity(b, &second)
}

// iterated reports whether iteration solves an axis. Only a direct solve adds mass across a distance joint.
func (c *Constraint) iterated(k int) bool {
	return c.axes[k].role != unused && c.axes[k].role != transverse
}

// Iterate satisfies each axis in turn, whatever that does to other joints. Each is as soft as
// compliance says: it may keep that much speed for each speed that its impulse would give the bare bodies.
func (c *Constraint) Iterate(a, b *kernel.Body, bodyA, bodyB *Body, compliance float64) {
	first, second := Velocity(a), Velocity(b)
	for k := range c.Used() {
		if !c.iterated(k) {
			continue
		}
		row := &c.Rows[k]
		response := row.Response(&bodyA.Inverse, &bodyB.Inverse)
		give := float64(compliance*response) + 1/row.Stiffness
		bare := row.Velocity(&first, &second) - float64(response*row.Impulse) - float64(give*row.Base)
		_, impulse := row.Alone(bare, response+give)
		push(row, &first, &second, bodyA, bodyB, impulse-row.Impulse)
		row.Impulse = impulse
	}
	SetVelocity(a, &first)
	SetVelocity(b, &second)
}

// Strained reports whether a rigid axis is open by more than a share of the joint's size.
func (c *Constraint) Strained(share float64, a, b *Body) bool {
	size := c.Joint.Length * c.Joint.Length / 4
	if a.Inverse[0] != 0 {
		size = max(size, c.ArmA.LengthSquared())
	}
	if b.Inverse[0] != 0 {
		size = max(size, c.ArmB.LengthSquared())
	}
	least, most := c.Joint.bounds()
	for k := range c.Used() {
		x, allowed := &c.axes[k], share*share*size
		gap := x.position
		if x.role == travel {
			gap = max(least-gap, gap-most, 0)
		}
		if c.Rows[k].Angular {
			allowed = share * share
		}
		if (x.role == locked || x.role == travel) && gap*gap > allowed && allowed > 0 {
			return true
		}
	}
	return false
}

// push applies an impulse along a row to the velocities of the bodies a and b.
func push(row *direct.Row, first, second *direct.Vec, a, b *Body, impulse float64) {
	for i := range first {
		first[i] += float64(row.A[i] * a.Inverse[i] * impulse)
		second[i] += float64(row.B[i] * b.Inverse[i] * impulse)
	}
}

// Velocity returns that of one of the contact solver's bodies.
func Velocity(b *kernel.Body) direct.Vec {
	return direct.Vec{float64(b.VX), float64(b.VY), float64(b.W)}
}

// ReadVelocity is Velocity without a copy, which the processor would have to wait for.
func ReadVelocity(v *direct.Vec, b *kernel.Body) {
	v[0], v[1], v[2] = float64(b.VX), float64(b.VY), float64(b.W)
}

// SetVelocity sets it, unless the body is immovable.
func SetVelocity(b *kernel.Body, v *direct.Vec) {
	if b.InvMass != 0 {
		b.VX, b.VY, b.W = float32(v[0]), float32(v[1]), float32(v[2])
	}
}
