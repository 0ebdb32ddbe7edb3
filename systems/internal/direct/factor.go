package direct

// Factoring a group's matrix, and solving with the factors.

// assemble fills in M + Jᵀ·k·J.
func (g *Group) assemble(bodies []Body) {
	nodes, blocks := g.in.nodes, g.in.blocks
	own := nodes[g.first+1 : g.end]
	for i := range own {
		mass, d := &bodies[own[i].body].Mass, &own[i].diagonal
		d.xx, d.yx, d.yy, d.ax, d.ay, d.aa = mass[0], 0, mass[1], 0, 0, mass[2]
	}
	clear(blocks[nodes[g.first].first:nodes[g.end-1].end])
	for _, c := range g.Constraints {
		c.assemble(&nodes[c.nodeA].diagonal, &nodes[c.nodeB].diagonal, &blocks[c.block])
	}
}

// factor eliminates the nodes in order, and leaves each block under a pivot multiplied by its L⁻ᵀ·D⁻¹.
func (g *Group) factor(bodies []Body) {
	nodes, blocks, below := g.in.nodes, g.in.blocks, g.in.below
	own := nodes[g.first+1 : g.end]
	for i := range own {
		n := &own[i]
		p := &n.pivot
		p.factor(&n.diagonal, &bodies[n.body].Mass)
		for e := n.first; e < n.end; e++ {
			w := &blocks[e]
			p.forward(&w[0])
			p.forward(&w[1])
			p.forward(&w[2])
		}
		for e := n.first; e < n.end; e++ {
			w, other := &blocks[e], &nodes[below[e]]
			// Each row is scaled once the products that need it as it was have been taken.
			d := &other.diagonal
			x, y, a := p.divide(&w[0])
			d.xx -= w[0].dot(x, y, a)
			d.yx -= w[1].dot(x, y, a)
			d.ax -= w[2].dot(x, y, a)
			w[0][0], w[0][1], w[0][2] = x, y, a
			x, y, a = p.divide(&w[1])
			d.yy -= w[1].dot(x, y, a)
			d.ay -= w[2].dot(x, y, a)
			w[1][0], w[1][1], w[1][2] = x, y, a
			x, y, a = p.divide(&w[2])
			d.aa -= w[2].dot(x, y, a)
			w[2][0], w[2][1], w[2][2] = x, y, a

			at := other.first
			for f := e + 1; f < n.end; f++ {
				for below[at] != below[f] {
					at++
				}
				for r := range blocks[f] {
					from, into := &blocks[f][r], &blocks[at][r]
					x, y, a := from[0], from[1], from[2]
					into[0] -= w[0].dot(x, y, a)
					into[1] -= w[1].dot(x, y, a)
					into[2] -= w[2].dot(x, y, a)
				}
			}
		}
	}
}

// substitute turns the right-hand sides into the changes of velocity, by forward and back substitution.
func (g *Group) substitute() {
	nodes, blocks, below := g.in.nodes, g.in.blocks, g.in.below
	nodes[g.first].delta = Vec{}
	own := nodes[g.first+1 : g.end]
	for i := range own {
		n := &own[i]
		n.pivot.forward(&n.delta)
		x, y, a := n.delta[0], n.delta[1], n.delta[2]
		for e := n.first; e < n.end; e++ {
			w, into := &blocks[e], &nodes[below[e]].delta
			into[0] -= w[0].dot(x, y, a)
			into[1] -= w[1].dot(x, y, a)
			into[2] -= w[2].dot(x, y, a)
		}
	}
	for i := len(own) - 1; i >= 0; i-- {
		n := &own[i]
		x, y, a := n.pivot.divide(&n.delta)
		for e := n.first; e < n.end; e++ {
			w, known := &blocks[e], &nodes[below[e]].delta
			x -= known.dot(w[0][0], w[1][0], w[2][0])
			y -= known.dot(w[0][1], w[1][1], w[2][1])
			a -= known.dot(w[0][2], w[1][2], w[2][2])
		}
		n.delta[0], n.delta[1], n.delta[2] = n.pivot.backward(x, y, a)
	}
}
