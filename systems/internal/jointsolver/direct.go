package jointsolver

import "github.com/tendon2d/tendon/systems/internal/tuning"

// Solving a group of joints at once.
//
// With every axis in a known regime the impulses obey a linear system,
// (J·M⁻¹·Jᵀ + slack)·added = goal - J·v, which is factored as L·D·Lᵀ in the
// order that layout.go chose. Axes that the answer puts outside their regime
// move to the next one, and the system is solved again until none does.

// startGroup readies a group for the solve before the move. No impulse has been
// applied yet; those of the last sub-step only say how much ballast to try first.
func (s *Set) startGroup(g *group) {
	for _, n := range g.bodies {
		s.ballast[n] = ballast{}
	}
	for i := g.first; i < g.end; i++ {
		s.swing[i] = [2]float64{}
		for k := range s.links[i].axes {
			x := &s.links[i].axes[k]
			s.trial[i][k], x.impulse = x.impulse, 0
		}
	}
	s.weigh(g)
	s.lend(g)
}

// solveGroup applies the impulses that satisfy all of g's axes. With lending it
// adds ballast as they call for it. With factored, the last factors still hold.
func (s *Set) solveGroup(g *group, lending, factored bool) {
	for round := range tuning.MaxRounds {
		s.try(g, factored && round == 0)
		again := s.shift(g, round < tuning.BoldRounds)
		if !again && lending && s.weigh(g) {
			s.lend(g)
			again = true
		}
		if !again {
			s.accept(g)
			g.factored = true
			return
		}
	}
	s.rescue(g)
	g.factored = false
}

// try solves the group in its present regimes. It leaves the added impulses in
// s.trial and the motions that they give in s.tried.
func (s *Set) try(g *group, factored bool) {
	s.load(g)
	if factored {
		for i := g.first; i < g.end; i++ {
			l := &s.links[i]
			s.trial[i], _ = l.equations(&s.tried[l.a], &s.tried[l.b])
		}
	} else {
		s.assemble(g)
		s.factor(g)
	}
	s.substitute(g)
	for i := g.first; i < g.end; i++ {
		l := &s.links[i]
		l.push(&s.tried[l.a], &s.tried[l.b], &s.trial[i])
	}
}

// load starts s.tried from the present motions and their ballast.
func (s *Set) load(g *group) {
	for _, n := range g.fixed {
		s.tried[n] = s.motions[n]
	}
	for _, n := range g.bodies {
		s.tried[n] = s.ballast[n].loaded(s.motions[n])
	}
}

func (l *link) push(a, b *motion, impulses *triple) {
	for k := range l.count {
		l.axes[k].push(a, b, impulses[k])
	}
}

// equations returns a link's right-hand side, and what its laws add to the diagonal.
func (l *link) equations(a, b *motion) (right, floor triple) {
	floor = triple{1, 1, 1}
	for k := range l.count {
		if x := &l.axes[k]; x.role != unused {
			slack, goal := x.equation()
			right[k], floor[k] = goal-x.eased(a, b, 0), slack+x.give
		}
	}
	return right, floor
}

// assemble fills in a link's own block and right-hand side.
func (l *link) assemble(row *row, right *triple, a, b *motion) {
	row.diagonal = block{}
	*right, row.floor = l.equations(a, b)
	for k := range l.count {
		for c := range k + 1 {
			if x, y := &l.axes[k], &l.axes[c]; x.role != unused && y.role != unused {
				row.diagonal[k][c] = x.response(y, a, b)
			}
		}
		row.diagonal[k][k] += row.floor[k]
	}
}

func (s *Set) assemble(g *group) {
	for i := g.first; i < g.end; i++ {
		l := &s.links[i]
		l.assemble(&s.rows[i], &s.trial[i], &s.tried[l.a], &s.tried[l.b])
	}
	clear(s.blocks[s.rows[g.first].first:s.rows[g.end-1].end])
	for _, c := range g.couplings {
		later, earlier, m, into := &s.links[c.later], &s.links[c.earlier], &s.tried[c.body], &s.blocks[c.block]
		for r := range later.count {
			x := &later.axes[r]
			linear, angular := x.linearB, x.angularB
			if later.a == c.body {
				linear, angular = x.linearA, x.angularA
			}
			linear, angular = linear.Scale(m.invMass), angular*m.invInertia
			for k := range earlier.count {
				if y := &earlier.axes[k]; earlier.a == c.body {
					into[r][k] += linear.Dot(y.linearA) + float64(angular*y.angularA)
				} else {
					into[r][k] += linear.Dot(y.linearB) + float64(angular*y.angularB)
				}
			}
		}
	}
}

// factor eliminates the joints in order, leaving each block below a pivot multiplied by its L⁻ᵀ.
func (s *Set) factor(g *group) {
	for i := g.first; i < g.end; i++ {
		row := &s.rows[i]
		row.pivot.factor(&row.diagonal, &row.floor)
		for e := row.first; e < row.end; e++ {
			for r := range s.links[s.below[e]].count {
				row.pivot.forward(&s.blocks[e][r])
			}
		}
		for e := row.first; e < row.end; e++ {
			w, other := &s.blocks[e], &s.rows[s.below[e]]
			scaled := block{row.pivot.divided(&w[0]), row.pivot.divided(&w[1]), row.pivot.divided(&w[2])}
			for r := range s.links[s.below[e]].count {
				for c := range r + 1 {
					other.diagonal[r][c] -= w[r].dot(&scaled[c])
				}
			}
			at := other.first
			for f := e + 1; f < row.end; f++ {
				for s.below[at] != s.below[f] {
					at++
				}
				for r := range s.links[s.below[f]].count {
					from, into := &s.blocks[f][r], &s.blocks[at][r]
					into[0] -= from.dot(&scaled[0])
					into[1] -= from.dot(&scaled[1])
					into[2] -= from.dot(&scaled[2])
				}
			}
		}
	}
}

// substitute turns the right-hand sides in s.trial into the solution.
func (s *Set) substitute(g *group) {
	for i := g.first; i < g.end; i++ {
		row, t := &s.rows[i], &s.trial[i]
		row.pivot.forward(t)
		scaled := row.pivot.divided(t)
		for e := row.first; e < row.end; e++ {
			w, into := &s.blocks[e], &s.trial[s.below[e]]
			into[0] -= w[0].dot(&scaled)
			into[1] -= w[1].dot(&scaled)
			into[2] -= w[2].dot(&scaled)
		}
	}
	for i := g.end - 1; i >= g.first; i-- {
		row, t := &s.rows[i], &s.trial[i]
		for e := row.first; e < row.end; e++ {
			w, known := &s.blocks[e], &s.trial[s.below[e]]
			for c := range t {
				t[c] -= float64(w[0][c]*known[0]) + float64(w[1][c]*known[1]) + float64(w[2][c]*known[2])
			}
		}
		row.pivot.backward(t)
	}
}

// shift moves on the first link that the trial has put outside a regime, or all of them.
func (s *Set) shift(g *group, all bool) (moved bool) {
	for i := g.first; i < g.end && (all || !moved); i++ {
		l := &s.links[i]
		moved = l.shift(&s.tried[l.a], &s.tried[l.b], &s.trial[i], s.meter) || moved
	}
	return moved
}

// shift moves on the first axis that the added impulses have put outside its regime.
func (l *link) shift(a, b *motion, added *triple, meter float64) (moved bool) {
	for k := range l.count {
		x, margin := &l.axes[k], float64(tuning.RegimeMargin*meter)
		if x.role == unused || x.role == locked || x.role == sideway {
			continue
		}
		if x.turning {
			margin = tuning.RegimeMargin
		}
		if x.shift(x.eased(a, b, added[k]), x.impulse+added[k], margin) {
			return true
		}
	}
	return false
}

// accept makes the trial real.
func (s *Set) accept(g *group) {
	for i := g.first; i < g.end; i++ {
		l := &s.links[i]
		for k := range l.count {
			x := &l.axes[k]
			if x.impulse += s.trial[i][k]; x.drag > 0 {
				x.reached = x.eased(&s.tried[l.a], &s.tried[l.b], 0)
			}
		}
	}
	for _, n := range g.bodies {
		s.motions[n].velocity, s.motions[n].spin = s.tried[n].velocity, s.tried[n].spin
		s.ballast[n].spin = s.tried[n].spin
	}
}

// rescue sweeps a group whose regimes did not settle. That is less exact, but
// every impulse obeys its bounds.
func (s *Set) rescue(g *group) {
	s.load(g)
	clear(s.trial[g.first:g.end])
	for range tuning.RescueSweeps {
		for i := g.first; i < g.end; i++ {
			l := &s.links[i]
			for k := range l.count {
				if x := &l.axes[k]; x.role != unused {
					x.sweep(&s.tried[l.a], &s.tried[l.b])
				}
			}
		}
	}
	s.accept(g)
}
