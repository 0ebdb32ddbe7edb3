package direct

// Factoring a group's matrix, and solving with the factors.

// ends returns the nodes of a constraint's bodies.
func (g *Group) ends(c *Constraint) (a, b int32) {
	return max(g.in.nodeOf[c.A], g.first), max(g.in.nodeOf[c.B], g.first)
}

// assemble fills in M + Jᵀ·k·J.
func (g *Group) assemble(bodies []Body) {
	m := g.in
	for i := g.first + 1; i < g.end; i++ {
		n := &m.nodes[i]
		mass := &bodies[n.body].Mass
		n.diagonal = symmetric{xx: mass[0], yy: mass[1], aa: mass[2]}
		clear(m.blocks[n.first:n.end])
	}
	for _, c := range g.Constraints {
		a, b := g.ends(c)
		var block *matrix
		if min(a, b) != g.first {
			at := m.nodes[min(a, b)].first
			for m.below[at] != max(a, b) {
				at++
			}
			block = &m.blocks[at]
		}
		first, second := &m.nodes[a].diagonal, &m.nodes[b].diagonal
		for i := range c.Used() {
			r := &c.Rows[i]
			if r.k == 0 {
				continue
			}
			first.addSquare(&r.A, r.k)
			second.addSquare(&r.B, r.k)
			if block == nil {
				continue
			}
			earlier, later := &r.A, &r.B
			if a > b {
				earlier, later = later, earlier
			}
			block[0].AddScaled(earlier, later[0]*r.k)
			block[1].AddScaled(earlier, later[1]*r.k)
			block[2].AddScaled(earlier, later[2]*r.k)
		}
	}
}

// factor eliminates the nodes in order, and leaves each block under a pivot multiplied by its L⁻ᵀ.
func (g *Group) factor(bodies []Body) {
	nodes, blocks, below := g.in.nodes, g.in.blocks, g.in.below
	for i := g.first + 1; i < g.end; i++ {
		n := &nodes[i]
		n.pivot.factor(&n.diagonal, &bodies[n.body].Mass)
		for e := n.first; e < n.end; e++ {
			w := &blocks[e]
			n.pivot.forward(&w[0])
			n.pivot.forward(&w[1])
			n.pivot.forward(&w[2])
		}
		for e := n.first; e < n.end; e++ {
			var scaled matrix
			w, other := &blocks[e], &nodes[below[e]]
			n.pivot.divide(&scaled[0], &w[0])
			n.pivot.divide(&scaled[1], &w[1])
			n.pivot.divide(&scaled[2], &w[2])
			d := &other.diagonal
			d.xx -= w[0].Dot(&scaled[0])
			d.yx -= w[1].Dot(&scaled[0])
			d.yy -= w[1].Dot(&scaled[1])
			d.ax -= w[2].Dot(&scaled[0])
			d.ay -= w[2].Dot(&scaled[1])
			d.aa -= w[2].Dot(&scaled[2])
			at := other.first
			for f := e + 1; f < n.end; f++ {
				for below[at] != below[f] {
					at++
				}
				for r := range blocks[f] {
					from, into := &blocks[f][r], &blocks[at][r]
					into[0] -= from.Dot(&scaled[0])
					into[1] -= from.Dot(&scaled[1])
					into[2] -= from.Dot(&scaled[2])
				}
			}
		}
	}
}

// substitute turns the right-hand sides into the changes of velocity, by forward and back substitution.
func (g *Group) substitute() {
	nodes, blocks, below := g.in.nodes, g.in.blocks, g.in.below
	nodes[g.first].delta = Vec{}
	for i := g.first + 1; i < g.end; i++ {
		var scaled Vec
		n := &nodes[i]
		n.pivot.forward(&n.delta)
		n.pivot.divide(&scaled, &n.delta)
		for e := n.first; e < n.end; e++ {
			w, into := &blocks[e], &nodes[below[e]].delta
			into[0] -= w[0].Dot(&scaled)
			into[1] -= w[1].Dot(&scaled)
			into[2] -= w[2].Dot(&scaled)
		}
	}
	for i := g.end - 1; i > g.first; i-- {
		n := &nodes[i]
		for e := n.first; e < n.end; e++ {
			w, known := &blocks[e], &nodes[below[e]].delta
			n.delta[0] -= float64(w[0][0]*known[0]) + float64(w[1][0]*known[1]) + float64(w[2][0]*known[2])
			n.delta[1] -= float64(w[0][1]*known[0]) + float64(w[1][1]*known[1]) + float64(w[2][1]*known[2])
			n.delta[2] -= float64(w[0][2]*known[0]) + float64(w[1][2]*known[1]) + float64(w[2][2]*known[2])
		}
		n.pivot.backward(&n.delta)
	}
}
