package solver

// A hard floor under the soft contacts with immovable bodies.

// floor is the limits of the guard.
type floor struct{ slop, invH, pushOut float32 }

// guard stops any body from sinking further than slop into a static or
// kinematic one, whatever presses on it. Where the two disagree, the static one wins.
func (s *Solver) guard() {
	const rounds = 4
	f := floor{s.slop, s.pass.invH, s.pushOut}
	for range rounds {
		moved := false
		for _, stage := range [2]int{stageKinematic, stageStatic} {
			for _, color := range s.placed[max(s.firstFixed-1, 0):] {
				if color.stage != stage {
					continue
				}
				for left := s.bundles[color.from:color.to]; len(left) > 0; left = left[1:] {
					if left = left[safeBundles(left, s.Bodies, &f):]; len(left) == 0 {
						break
					}
					left[0].lift(s.Bodies, &f)
					moved = true
				}
			}
		}
		if !moved {
			return
		}
	}
}

// safeBundlesPlain returns how many of the first bundles have no lane with a shortfall.
func safeBundlesPlain(bundles []bundle, bodies []Body, f *floor) int {
	for k := range bundles {
		for i := range min(uint(bundles[k].count), lanes) {
			if bundles[k].shortfall(i, bodies, f) > 0 {
				return k
			}
		}
	}
	return len(bundles)
}

// shortfall returns how much faster a lane's bodies must part to stay above the floor.
func (c *bundle) shortfall(i uint, bodies []Body, f *floor) float32 {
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

// lift makes up each shortfall. Shifting the whole body frees both points at once.
func (c *bundle) lift(bodies []Body, f *floor) {
	for i := range min(uint(c.count), lanes) {
		need := c.shortfall(i, bodies, f)
		if !(need > 0) {
			continue
		}
		if a, b := c.ends(i, bodies); a.InvMass != 0 {
			a.VX, a.VY = a.VX-float32(need*c.nx[i]), a.VY-float32(need*c.ny[i])
		} else {
			b.VX, b.VY = b.VX+float32(need*c.nx[i]), b.VY+float32(need*c.ny[i])
		}
	}
}
