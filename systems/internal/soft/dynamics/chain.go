package dynamics

// A linear system for the velocities of a chain of nodes, in which each is coupled only to the next.

// chain is the system. Its matrix is symmetric and positive definite.
type chain []chainRow

// chainRow is one node's.
type chainRow struct {
	own, next symmetric // its block on the diagonal, and that which couples it to the next node
	velocity  Vec2      // the right-hand side until solve, and then the solution
}

// symmetric is a symmetric 2×2 matrix.
type symmetric struct{ xx, xy, yy float64 }

func (m symmetric) apply(v Vec2) Vec2 {
	return Vec2{X: v.Dot(Vec2{X: m.xx, Y: m.xy}), Y: v.Dot(Vec2{X: m.xy, Y: m.yy})}
}

// addOuter adds weight·d·dᵀ.
func (m *symmetric) addOuter(d Vec2, weight float64) {
	w := d.Scale(weight)
	m.xx += float64(w.X * d.X)
	m.xy += float64(w.X * d.Y)
	m.yy += float64(w.Y * d.Y)
}

func (m symmetric) inverse() symmetric {
	scale := 1 / (float64(m.xx*m.yy) - float64(m.xy*m.xy))
	return symmetric{m.yy * scale, -m.xy * scale, m.xx * scale}
}

// add adds a spring that acts along a direction, at the point that has these weights of a node and of the next.
func (c chain) add(node int, first, second float64, direction Vec2, s spring) {
	a, b := &c[node], &c[node+1]
	a.own.addOuter(direction, s.stiffness*first*first)
	a.next.addOuter(direction, s.stiffness*first*second)
	b.own.addOuter(direction, s.stiffness*second*second)
	a.velocity = a.velocity.AddScaled(direction, s.base*first)
	b.velocity = b.velocity.AddScaled(direction, s.base*second)
}

// solve is Thomas's algorithm, by blocks. It leaves the inverse of each pivot in own.
func (c chain) solve() {
	for i := range c {
		row := &c[i]
		if i > 0 {
			before := &c[i-1]
			x, y := Vec2{X: before.next.xx, Y: before.next.xy}, Vec2{X: before.next.xy, Y: before.next.yy}
			overX, overY := before.own.apply(x), before.own.apply(y)
			row.own = symmetric{row.own.xx - x.Dot(overX), row.own.xy - x.Dot(overY), row.own.yy - y.Dot(overY)}
			row.velocity = row.velocity.Sub(Vec2{X: overX.Dot(before.velocity), Y: overY.Dot(before.velocity)})
		}
		row.own = row.own.inverse()
	}
	var later Vec2
	for i := len(c) - 1; i >= 0; i-- {
		row := &c[i]
		row.velocity = row.own.apply(row.velocity.Sub(row.next.apply(later)))
		later = row.velocity
	}
}
