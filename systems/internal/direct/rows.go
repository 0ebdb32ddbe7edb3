package direct

// Products with a constraint's Jacobian. Most of the entries of a pin's rows and of an angular row are 0 or 1, and are skipped.

// PinRows returns how many of the first rows are those of a pin.
func (c *Constraint) PinRows() int {
	if c.Pinned {
		return 2
	}
	return 0
}

// pinVelocity returns the velocities of a pin's two rows.
func (c *Constraint) pinVelocity(a, b *Vec) (x, y float64) {
	first, second := &c.Rows[0], &c.Rows[1]
	return b[0] - a[0] + (float64(first.A[2]*a[2]) + float64(first.B[2]*b[2])), b[1] - a[1] + (float64(second.A[2]*a[2]) + float64(second.B[2]*b[2]))
}

// pushRegimes gives each row its u, for bodies with two velocities, and the equation of its regime. It then
// does what [Row.push] does for each. One pass does all this, as most of a trial's time goes on reaching the rows.
func (c *Constraint) pushRegimes(velocityA, velocityB, a, b *Vec) (stale bool) {
	if c.Pinned {
		first, second := &c.Rows[0], &c.Rows[1]
		first.u, second.u = c.pinVelocity(velocityA, velocityB)
		first.setEquation(first.holding(first.Low, first.u))
		second.setEquation(second.holding(second.Low, second.u))
		x, y := first.added, second.added
		a[0], a[1], a[2] = a[0]-x, a[1]-y, a[2]+(float64(first.A[2]*x)+float64(second.A[2]*y))
		b[0], b[1], b[2] = b[0]+x, b[1]+y, b[2]+(float64(first.B[2]*x)+float64(second.B[2]*y))
		stale = first.k != first.factored || second.k != second.factored
	}
	for i := c.PinRows(); i < c.Count; i++ {
		r := &c.Rows[i&3]
		r.u = r.Velocity(velocityA, velocityB)
		r.setEquation(r.linear(r.u))
		stale = r.push(a, b) || stale
	}
	return stale
}

// push adds the row's impulse of a trial to the right-hand sides of two nodes. It reports whether the matrix has another stiffness than the row.
func (r *Row) push(a, b *Vec) (stale bool) {
	a[2] += float64(r.A[2] * r.added)
	b[2] += float64(r.B[2] * r.added)
	if !r.Angular {
		a[0], a[1] = a[0]+float64(r.A[0]*r.added), a[1]+float64(r.A[1]*r.added)
		b[0], b[1] = b[0]+float64(r.B[0]*r.added), b[1]+float64(r.B[1]*r.added)
	}
	return r.k != r.factored
}

// complete works out what a trial adds to the row's impulse, given what it adds to its velocity.
func (r *Row) complete(change float64) { r.change, r.added = change, r.added-float64(r.k*change) }

// assemble adds Jᵀ·k·J to the diagonal blocks of two nodes and to the block between them, whose rows are those of the later node.
func (c *Constraint) assemble(a, b *symmetric, between *matrix) {
	if c.Pinned {
		first, second := &c.Rows[0], &c.Rows[1]
		kx, ky := first.k, second.k
		first.factored, second.factored = kx, ky
		ax, ay := float64(kx*first.A[2]), float64(ky*second.A[2])
		bx, by := float64(kx*first.B[2]), float64(ky*second.B[2])
		a.xx, a.yy, a.ax, a.ay = a.xx+kx, a.yy+ky, a.ax-ax, a.ay-ay
		a.aa += float64(ax*first.A[2]) + float64(ay*second.A[2])
		b.xx, b.yy, b.ax, b.ay = b.xx+kx, b.yy+ky, b.ax+bx, b.ay+by
		b.aa += float64(bx*first.B[2]) + float64(by*second.B[2])
		between[0][0] -= kx
		between[1][1] -= ky
		between[2][2] += float64(ax*first.B[2]) + float64(ay*second.B[2])
		if c.nodeA < c.nodeB {
			between[0][2], between[1][2], between[2][0], between[2][1] = between[0][2]+ax, between[1][2]+ay, between[2][0]-bx, between[2][1]-by
		} else {
			between[0][2], between[1][2], between[2][0], between[2][1] = between[0][2]-bx, between[1][2]-by, between[2][0]+ax, between[2][1]+ay
		}
	}
	for i := c.PinRows(); i < c.Count; i++ {
		r := &c.Rows[i&3]
		r.factored = r.k
		switch {
		case r.k == 0:
		case r.Angular:
			onA := float64(r.A[2] * r.k)
			a.aa += float64(onA * r.A[2])
			b.aa += float64(r.B[2] * r.k * r.B[2])
			between[2][2] += float64(onA * r.B[2])
		default:
			a.addSquare(&r.A, r.k)
			b.addSquare(&r.B, r.k)
			earlier, later := &r.A, &r.B
			if c.nodeA > c.nodeB {
				earlier, later = later, earlier
			}
			between[0].AddScaled(earlier, later[0]*r.k)
			between[1].AddScaled(earlier, later[1]*r.k)
			between[2].AddScaled(earlier, later[2]*r.k)
		}
	}
}
