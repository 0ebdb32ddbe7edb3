package kernel

// Reading a constraint's normal alone, which touches a tenth of the memory that Read does.

import "github.com/tendon2d/tendon/physics"

// Normal returns the normal that [Batch.Read] would give.
func (b *Batch) Normal(index int) physics.Vec2 {
	c, i := &b.wides[uint(index)/Lanes], uint(index)%Lanes
	return physics.Vec2{X: float64(c.nx[i]), Y: float64(c.ny[i])}
}
