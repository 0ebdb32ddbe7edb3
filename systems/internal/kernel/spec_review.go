//go:build spec

package kernel

// The kernels that begin and end a tick.

// reviewLane brings a contact to where its bodies stand. It keeps the contact if its
// manifold is fresh, its bodies are steady, and it either rests or may close in this tick.
//
//kernel:wide
func reviewLane(c *wide, l *cache, m *Marks, stances []Stance, t *Limits, i uint) {
	stanceA, stanceB := &stances[l.a[i]], &stances[l.b[i]]
	b, a := *stanceB, *stanceA

	// This is how the bodies have moved since the manifold was built.
	x, y := float32(b.X-a.X-l.lineX[i]), float32(b.Y-a.Y-l.lineY[i])
	backA, turnB := float32(-a.Angle-l.backA[i]), float32(b.Angle-l.angleB[i])
	nx, ny, sideA, sideB := c.nx[i], c.ny[i], float32(0), float32(0)
	square, moved := x*x+y*y, nx*x+ny*y

	// For two circles, x and y are the whole line between the centres, which gives a new manifold.
	circles := l.radius[i] != 0
	if anyLane(circles) {
		m.staleMasses = true
		distance := sqrt(square)
		sideA = l.radius[i] + 0.5*(l.gap1[i]+distance)
		sideB = sideA - distance
		if circles {
			nx, ny, moved = x/distance, y/distance, distance
		}
	}
	gap1 := l.gap1[i] + moved + (c.b1[i]*turnB + c.a1[i]*backA)
	gap2 := l.gap2[i] + moved + (c.b2[i]*turnB + c.a2[i]*backA)

	load := c.impulse1[i] + c.impulse2[i]
	loaded := load > 0
	turn := l.turnUnloaded[i]
	if loaded {
		turn = l.turnLoaded[i]
	}
	// In a crowd nothing balances on one manifold, nothing bounces, and no speed is too high.
	slide, bounce, thickness := l.slide[i], l.bounce[i], l.thickness[i]
	crowd := t.InCrowd(a.Crowding, b.Crowding, bounce)
	if crowd {
		least := onlyIf(slide > 0, t.crowdSlide*thickness)
		slide = greater(greater(slide, least*least), lesser(t.crowdReuse*t.crowdReuse*slide, 0.25*thickness*thickness))
		turn = t.turnInCrowd(turn, l.turnInCrowd[i])
		bounce = 0
	}
	fresh := square < slide && abs(backA) < turn && abs(turnB) < turn // never in an unused lane

	// The worst is assumed of whatever a lane does not know. The caller then looks closer.
	vx, vy := a.VX-b.VX, a.VY-b.VY
	across := abs(nx*vy - ny*vx)
	steady := t.Steady(Movement{
		Slip: across, Across: across, Swing: a.Swing + b.Swing,
		Spin:         greater(abs(a.Spin), abs(b.Spin)),
		Tip:          greater(a.Swing, b.Swing),
		SpeedSquared: greater(a.VX*a.VX+a.VY*a.VY, b.VX*b.VX+b.VY*b.VY),
	}, l.thickness[i])

	// The closing speed is that of the nearer point or, if they are within slop of each other, of the faster.
	along := nx*vx + ny*vy
	closing := along + (c.a1[i]*a.Spin - c.b1[i]*b.Spin)
	second := along + (c.a2[i]*a.Spin - c.b2[i]*b.Spin)
	if gap1 > gap2+t.slop || gap2 <= gap1+t.slop && second > closing {
		closing = second
	}
	gap := lesser(gap1, gap2)
	firm := t.rests(false, true, loaded, gap, closing, bounce, l.rest[i]*load)
	kept := fresh && (steady || crowd) && (firm || bounce == 0 && !loaded && t.MayClose(gap, closing, thickness, crowd))

	used := hasBit(m.Used, i)
	setBit(&m.Firm, i, kept && firm)
	setBit(&m.Flagged, i, used && !kept)
	setBit(&m.Outdated, i, used && !fresh)
	c.total[i] = 0
	if kept {
		c.gap1[i], c.gap2[i], l.closing[i] = gap1, gap2, closing
	}
	rebuilt := kept && circles
	if anyLane(rebuilt) {
		if rebuilt {
			c.nx[i], c.ny[i], c.sideA[i], c.sideB[i] = nx, ny, sideA, sideB
		}
	}
}

// concludeLane marks a contact that carries a load, and flags one that may have begun or ceased to touch.
//
//kernel:wide
func concludeLane(c *wide, m *Marks, bodies []Body, t *Limits, i uint) {
	used, touching := hasBit(m.Used, i), hasBit(m.Touching, i)
	loaded := c.impulse1[i]+c.impulse2[i] > 0
	changed := loaded && !touching
	if anyLane(used && !loaded) {
		bodyA, bodyB := c.ends(i, bodies)
		a, b := *bodyA, *bodyB
		gap := c.gapNow(i, a, b, c.gap1[i], c.a1[i], c.b1[i])
		if c.mass2[i] != 0 {
			gap = lesser(c.gapNow(i, a, b, c.gap2[i], c.a2[i], c.b2[i]), gap)
		}
		begins := !touching && (gap <= t.touch || c.total[i] > 0)
		ends := touching && !loaded && gap > t.slop
		changed = changed || used && (begins || ends)
	}
	setBit(&m.Loaded, i, loaded)
	setBit(&m.Flagged, i, changed)
}
