package kernel

// Soft contacts give way under a heavy load, so a hard floor bounds how deep a body
// sinks into an immovable one. countSafePlain is the reference for floor_amd64.s.

import "github.com/tendon2d/tendon/systems/internal/tuning"

// Floor says how deep a body may sink into an immovable one.
type Floor struct{ slop, invH, pushOut float32 }

// NewFloor returns the floor for sub-steps that last h.
func NewFloor(h float32, l *tuning.Lengths) Floor {
	return Floor{float32(l.Slop), 1 / h, float32(l.PushOut)}
}

// EnforceFloor stops each body from sinking through the floor in this sub-step,
// whatever presses on it. It reports whether it changed a velocity.
func (b *Batch) EnforceFloor(bodies []Body, f *Floor) (changed bool) {
	for left := b.wides; len(left) > 0; left = left[1:] {
		left = left[countSafe(left, bodies, f):]
		if len(left) == 0 {
			break
		}
		left[0].enforceFloor(bodies, f)
		changed = true
	}
	return changed
}

// countSafePlain returns how many wide constraints come before the first that has a shortfall.
func countSafePlain(wides []wide, bodies []Body, f *Floor) int {
	for k := range wides {
		for i := range min(uint(wides[k].count), Lanes) {
			if wides[k].shortfall(i, bodies, f) > 0 {
				return k
			}
		}
	}
	return len(wides)
}

// shortfall returns how much faster a lane's bodies must part to stay above the floor.
func (c *wide) shortfall(i uint, bodies []Body, f *Floor) float32 {
	a, b := c.ends(i, bodies)
	nx, ny := c.nx[i], c.ny[i]
	apart := float32(nx*(b.DX-a.DX)) + float32(ny*(b.DY-a.DY)) + f.slop
	speed := float32(nx*(b.VX-a.VX)) + float32(ny*(b.VY-a.VY))
	at := func(gap, armA, armB float32) float32 {
		room := gap + apart + float32(armB*b.DA) - float32(armA*a.DA)
		return -greater(float32(room*f.invH), -f.pushOut) - (speed + float32(armB*b.W) - float32(armA*a.W))
	}
	need := at(c.gap1[i], c.a1[i], c.b1[i])
	if c.mass2[i] != 0 {
		need = greater(at(c.gap2[i], c.a2[i], c.b2[i]), need)
	}
	return need
}

// enforceFloor adds each lane's shortfall to the speed of its movable body. It
// changes only the linear velocity, which serves both points at once.
func (c *wide) enforceFloor(bodies []Body, f *Floor) {
	for i := range min(uint(c.count), Lanes) {
		need := c.shortfall(i, bodies, f)
		if !(need > 0) {
			continue
		}
		a, b := c.ends(i, bodies)
		if a.InvMass != 0 {
			a.VX, a.VY = a.VX-float32(need*c.nx[i]), a.VY-float32(need*c.ny[i])
		} else {
			b.VX, b.VY = b.VX+float32(need*c.nx[i]), b.VY+float32(need*c.ny[i])
		}
	}
}
