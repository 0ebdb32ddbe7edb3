package jointsolver

// Solving a group of joints at once, by an active-set method.
//
// With every axis in a known regime the impulses obey a linear system,
//
//	(J·M⁻¹·Jᵀ + softness)·added = goal - J·v
//
// which is factored as L·D·Lᵀ in the order that layout.go chose. Axes that the answer puts outside
// their regime move to the next one, and the system is solved again until none does.

import "github.com/tendon2d/tendon/systems/internal/tuning"

// startGroup prepares a group for the solve before the bodies move. A group is not warm started: the
// last sub-step's impulses only give the first estimate of the inertia to add.
func (s *Set) startGroup(g *group) {
	for _, n := range g.bodies {
		s.addedInertia[n] = addedInertia{}
	}
	for i := g.first; i < g.end; i++ {
		s.addedMass[i] = addedMass{}
		for k := range s.constraints[i].axes {
			x := &s.constraints[i].axes[k]
			s.trialImpulses[i][k] = x.impulse
			x.impulse = 0
		}
	}
	s.estimateInertia(g)
	s.addInertia(g)
}

// solveGroup applies the impulses that satisfy all of g's axes. With conditioning, it adds inertia
// where they call for it. With factored, the first trial uses the factors of the last solve.
func (s *Set) solveGroup(g *group, conditioning, factored bool) {
	for round := range tuning.MaxRounds {
		s.solveTrial(g, factored && round == 0)
		again := s.updateRegimes(g, round < tuning.BlockPivotRounds)
		if !again && conditioning && s.estimateInertia(g) {
			s.addInertia(g)
			again = true
		}
		if !again {
			s.acceptTrial(g)
			g.factored = true
			return
		}
	}
	s.iterateGroup(g)
	g.factored = false
}

// solveTrial solves the group in its present regimes, without changing the bodies. It leaves the added
// impulses in s.trialImpulses and the motions that they give in s.trialMotions.
func (s *Set) solveTrial(g *group, factored bool) {
	s.startTrial(g)
	if factored {
		for i := g.first; i < g.end; i++ {
			c := &s.constraints[i]
			s.trialImpulses[i], _ = c.equations(&s.trialMotions[c.a], &s.trialMotions[c.b])
		}
	} else {
		s.assemble(g)
		s.factor(g)
	}
	s.substitute(g)
	for i := g.first; i < g.end; i++ {
		c := &s.constraints[i]
		c.applyImpulses(&s.trialMotions[c.a], &s.trialMotions[c.b], &s.trialImpulses[i])
	}
}

// startTrial sets s.trialMotions to the present motions, with their added inertia.
func (s *Set) startTrial(g *group) {
	for _, n := range g.fixed {
		s.trialMotions[n] = s.motions[n]
	}
	for _, n := range g.bodies {
		s.trialMotions[n] = s.addedInertia[n].coupled(s.motions[n])
	}
}

func (c *constraint) applyImpulses(a, b *motion, impulses *vec3) {
	for k := range c.count {
		c.axes[k].applyImpulse(a, b, impulses[k])
	}
}

// equations returns a constraint's right-hand side, and what its laws add to the diagonal. An unused
// axis gets a row of the identity, so that every block is 3×3.
func (c *constraint) equations(a, b *motion) (right, floor vec3) {
	floor = vec3{1, 1, 1}
	for k := range c.count {
		if x := &c.axes[k]; x.role != unused {
			softness, goal := x.equation()
			right[k] = goal - x.softVelocity(a, b, 0)
			floor[k] = softness + x.compliance
		}
	}
	return right, floor
}

// assemble fills in a constraint's diagonal block and right-hand side.
func (c *constraint) assemble(row *row, right *vec3, a, b *motion) {
	row.diagonal = mat3{}
	*right, row.floor = c.equations(a, b)
	for k := range c.count {
		for col := range k + 1 {
			if x, y := &c.axes[k], &c.axes[col]; x.role != unused && y.role != unused {
				row.diagonal[k][col] = x.response(y, a, b)
			}
		}
		row.diagonal[k][k] += row.floor[k]
	}
}

// assemble fills in a group's matrix and right-hand sides. Two constraints that share a body have the
// block J₁·M⁻¹·J₂ᵀ of that body between them.
func (s *Set) assemble(g *group) {
	for i := g.first; i < g.end; i++ {
		c := &s.constraints[i]
		c.assemble(&s.rows[i], &s.trialImpulses[i], &s.trialMotions[c.a], &s.trialMotions[c.b])
	}
	clear(s.blocks[s.rows[g.first].first:s.rows[g.end-1].end])
	for _, col := range g.couplings {
		later, earlier, m, into := &s.constraints[col.later], &s.constraints[col.earlier], &s.trialMotions[col.body], &s.blocks[col.block]
		for r := range later.count {
			x := &later.axes[r]
			linear, angular := x.linearB, x.angularB
			if later.a == col.body {
				linear, angular = x.linearA, x.angularA
			}
			linear, angular = linear.Scale(m.invMass), angular*m.invInertia
			for k := range earlier.count {
				if y := &earlier.axes[k]; earlier.a == col.body {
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
			for r := range s.constraints[s.below[e]].count {
				row.pivot.forward(&s.blocks[e][r])
			}
		}
		for e := row.first; e < row.end; e++ {
			w, other := &s.blocks[e], &s.rows[s.below[e]]
			scaled := mat3{row.pivot.divided(&w[0]), row.pivot.divided(&w[1]), row.pivot.divided(&w[2])}
			for r := range s.constraints[s.below[e]].count {
				for col := range r + 1 {
					other.diagonal[r][col] -= w[r].dot(&scaled[col])
				}
			}
			at := other.first
			for f := e + 1; f < row.end; f++ {
				for s.below[at] != s.below[f] {
					at++
				}
				for r := range s.constraints[s.below[f]].count {
					from, into := &s.blocks[f][r], &s.blocks[at][r]
					into[0] -= from.dot(&scaled[0])
					into[1] -= from.dot(&scaled[1])
					into[2] -= from.dot(&scaled[2])
				}
			}
		}
	}
}

// substitute turns the right-hand sides in s.trialImpulses into the solution, by forward and back substitution.
func (s *Set) substitute(g *group) {
	for i := g.first; i < g.end; i++ {
		row, t := &s.rows[i], &s.trialImpulses[i]
		row.pivot.forward(t)
		scaled := row.pivot.divided(t)
		for e := row.first; e < row.end; e++ {
			w, into := &s.blocks[e], &s.trialImpulses[s.below[e]]
			into[0] -= w[0].dot(&scaled)
			into[1] -= w[1].dot(&scaled)
			into[2] -= w[2].dot(&scaled)
		}
	}
	for i := g.end - 1; i >= g.first; i-- {
		row, t := &s.rows[i], &s.trialImpulses[i]
		for e := row.first; e < row.end; e++ {
			w, known := &s.blocks[e], &s.trialImpulses[s.below[e]]
			for c := range t {
				t[c] -= float64(w[0][c]*known[0]) + float64(w[1][c]*known[1]) + float64(w[2][c]*known[2])
			}
		}
		row.pivot.backward(t)
	}
}

// updateRegimes updates the first constraint that the trial has put outside a regime, or all of them.
func (s *Set) updateRegimes(g *group, all bool) (moved bool) {
	for i := g.first; i < g.end && (all || !moved); i++ {
		c := &s.constraints[i]
		moved = c.updateRegime(&s.trialMotions[c.a], &s.trialMotions[c.b], &s.trialImpulses[i], s.meter) || moved
	}
	return moved
}

// updateRegime updates the first axis that the added impulses have put outside its regime.
func (c *constraint) updateRegime(a, b *motion, added *vec3, meter float64) (moved bool) {
	for k := range c.count {
		x, margin := &c.axes[k], float64(tuning.RegimeMargin*meter)
		if x.role == unused || x.role == locked || x.role == transverse {
			continue
		}
		if x.angular {
			margin = tuning.RegimeMargin
		}
		if x.updateRegime(x.softVelocity(a, b, added[k]), x.impulse+added[k], margin) {
			return true
		}
	}
	return false
}

// acceptTrial gives the axes the trial's impulses, and the bodies its velocities.
func (s *Set) acceptTrial(g *group) {
	for i := g.first; i < g.end; i++ {
		c := &s.constraints[i]
		for k := range c.count {
			x := &c.axes[k]
			x.impulse += s.trialImpulses[i][k]
			if x.damping > 0 {
				x.solvedVelocity = x.softVelocity(&s.trialMotions[c.a], &s.trialMotions[c.b], 0)
			}
		}
	}
	for _, n := range g.bodies {
		s.motions[n].velocity, s.motions[n].spin = s.trialMotions[n].velocity, s.trialMotions[n].spin
		s.addedInertia[n].spin = s.trialMotions[n].spin
	}
}

// iterateGroup is the fallback for a group whose regimes did not converge. Iteration is less exact,
// but every impulse obeys its bounds.
func (s *Set) iterateGroup(g *group) {
	s.startTrial(g)
	clear(s.trialImpulses[g.first:g.end])
	for range tuning.FallbackPasses {
		for i := g.first; i < g.end; i++ {
			c := &s.constraints[i]
			for k := range c.count {
				if x := &c.axes[k]; x.role != unused {
					x.solveAlone(&s.trialMotions[c.a], &s.trialMotions[c.b])
				}
			}
		}
	}
	s.acceptTrial(g)
}
