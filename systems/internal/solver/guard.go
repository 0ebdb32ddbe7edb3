package solver

// A hard floor under the soft contacts with immovable bodies.

// guard stops any body from sinking further than slop into a static or
// kinematic one, whatever presses on it. Where the two disagree, the static one wins.
func (s *Solver) guard() {
	const rounds = 4
	for range rounds {
		moved := false
		for _, lanes := range &s.guarded {
			for _, lane := range lanes {
				moved = s.guardLane(s.lane(lane)) || moved
			}
		}
		if !moved {
			return
		}
	}
}

func (s *Solver) guardLane(c *bundle, i uint) (moved bool) {
	a, b := c.ends(i, s.Bodies)
	nx, ny := c.nx[i], c.ny[i]
	apart := float32(nx*(b.DX-a.DX)) + float32(ny*(b.DY-a.DY)) + s.slop
	speed := float32(nx*(b.VX-a.VX)) + float32(ny*(b.VY-a.VY))
	shortfall := func(gap, armA, armB float32) float32 {
		room := gap + apart + float32(armB*b.DA) - float32(armA*a.DA)
		least := float32(-room * s.pass.invH)
		if least > s.pushOut {
			least = s.pushOut
		}
		return least - (speed + float32(armB*b.W) - float32(armA*a.W))
	}
	need := shortfall(c.gap1[i], c.a1[i], c.b1[i])
	if c.mass2[i] != 0 {
		need = max(need, shortfall(c.gap2[i], c.a2[i], c.b2[i]))
	}
	if need <= 0 {
		return false
	}
	// Shifting the whole body frees both points at once.
	if a.InvMass != 0 {
		a.VX, a.VY = a.VX-float32(need*nx), a.VY-float32(need*ny)
	} else {
		b.VX, b.VY = b.VX+float32(need*nx), b.VY+float32(need*ny)
	}
	return true
}
