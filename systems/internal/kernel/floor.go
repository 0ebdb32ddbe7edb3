package kernel

// Soft contacts give way under a heavy load, so a hard floor bounds how deep a body
// sinks into an immovable one.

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
		left = left[firstSinking(left, bodies, f):]
		if len(left) == 0 {
			break
		}
		left[0].enforceFloor(bodies, f)
		changed = true
	}
	return changed
}

// shortfall returns how much faster a lane's bodies must part at one point to stay above the floor. A kernel uses it too.
func (c *wide) shortfall(i uint, a, b *Body, f *Floor, gap, armA, armB float32) float32 {
	nx, ny := c.nx[i], c.ny[i]
	apart := float32(nx*(b.DX-a.DX)) + float32(ny*(b.DY-a.DY)) + f.slop
	speed := float32(nx*(b.VX-a.VX)) + float32(ny*(b.VY-a.VY))
	room := gap + apart + float32(armB*b.DA) - float32(armA*a.DA)
	return -greater(float32(room*f.invH), -f.pushOut) - (speed + float32(armB*b.W) - float32(armA*a.W))
}

// enforceFloor gives each lane the impulses that make up its shortfalls. It takes a second point twice in turn with the first.
func (c *wide) enforceFloor(bodies []Body, f *Floor) {
	for i := range min(uint(c.count), Lanes) {
		a, b := c.ends(i, bodies)
		push := func(gap, armA, armB, mass float32) {
			if impulse := float32(mass * c.shortfall(i, a, b, f, gap, armA, armB)); impulse > 0 {
				x, y := float32(impulse*c.nx[i]), float32(impulse*c.ny[i])
				if a.InvMass != 0 {
					a.VX, a.VY, a.W = a.VX-float32(a.InvMass*x), a.VY-float32(a.InvMass*y), a.W-float32(a.InvInertia*(impulse*armA))
				} else {
					b.VX, b.VY, b.W = b.VX+float32(b.InvMass*x), b.VY+float32(b.InvMass*y), b.W+float32(b.InvInertia*(impulse*armB))
				}
			}
		}
		push(c.gap1[i], c.a1[i], c.b1[i], c.mass1[i])
		for round := 0; round < 2 && c.mass2[i] != 0; round++ {
			push(c.gap2[i], c.a2[i], c.b2[i], c.mass2[i])
			push(c.gap1[i], c.a1[i], c.b1[i], c.mass1[i])
		}
	}
}
