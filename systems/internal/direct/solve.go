package direct

// Finding every row's regime, by block pivoting: each trial moves all the rows that it puts outside their
// regime to the next. From the regimes of the last solve that seldom takes more than two trials. But it can
// cycle, and then an interior-point method takes over.

import (
	"math"

	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Solve changes the velocities of the group's bodies, and the impulses of its rows, so that every
// row obeys its law. It starts from the rows' regimes. The world has meter units to a metre.
func (g *Group) Solve(bodies []Body, meter float64) { g.solve(bodies, meter, tuning.FrictionRounds) }

// SolveAgain is Solve after a small change to the velocities alone. The friction of joints starts from the
// regimes of the last trial, and not from those that it called for, so that the factors can be used again.
func (g *Group) SolveAgain(bodies []Body, meter float64) {
	if g.lenient && !g.cycled {
		for _, c := range g.Constraints {
			for i := c.PinRows(); i < c.Count; i++ {
				if r := &c.Rows[i&3]; r.Lenient && r.Low != r.High {
					r.Regime = r.triedRegime
				}
			}
		}
	}
	g.Solve(bodies, meter)
}

// Save notes each row's impulse and regime.
func (g *Group) Save() {
	for _, c := range g.Constraints {
		for i := range c.Used() {
			r := &c.Rows[i]
			r.Saved, r.savedRegime = r.Impulse, r.Regime
		}
	}
}

// Try follows Save. It is Solve with the bounds of friction as they are. After Restore, it has changed only the bodies.
func (g *Group) Try(bodies []Body, meter float64) {
	g.solve(bodies, meter, 0)
}

// Restore gives each row the impulse and regime that it had at the last Save.
func (g *Group) Restore() {
	for _, c := range g.Constraints {
		for i := range c.Used() {
			r := &c.Rows[i]
			r.Impulse, r.Regime = r.Saved, r.savedRegime
		}
	}
}

func (g *Group) solve(bodies []Body, meter float64, frictionRounds int) {
	g.lastTrial = g.Trials + tuning.PivotRounds
	if g.cycled {
		g.lastTrial = g.Trials + tuning.RetryRounds
	}
	found := g.pivot(bodies, meter)
	for round := 0; found && g.rubs && round < frictionRounds && g.Trials < g.lastTrial && g.bindFriction(); round++ {
		found = g.pivot(bodies, meter)
	}
	g.cycled = !found
	if !found {
		g.solveInterior(bodies, meter)
	}
	for _, c := range g.Constraints {
		for i := range c.Used() {
			c.Rows[i].Impulse += c.Rows[i].added
		}
	}
	for i := g.first + 1; i < g.end; i++ {
		n := &g.in.nodes[i]
		v := &bodies[n.body].Velocity
		v[0], v[1], v[2] = v[0]+n.delta[0], v[1]+n.delta[1], v[2]+n.delta[2]
	}
}

// pivot makes trials with the present bounds of friction, and reports whether the last is the answer.
func (g *Group) pivot(bodies []Body, meter float64) (found bool) {
	for round := 0; g.Trials < g.lastTrial && !found; round++ {
		nodes, stale, rubs := g.beginTrial(), false, false
		for _, c := range g.Constraints {
			stale = c.pushRegimes(&bodies[c.A].Velocity, &bodies[c.B].Velocity, &nodes[c.nodeA].delta, &nodes[c.nodeB].delta) || stale
			rubs = rubs || c.Normals > 0 && c.Count > c.Normals
		}
		g.rubs = rubs
		g.solveTrial(bodies, stale)
		found = !g.review(meter, round > 0)
	}
	return found
}

// review completes the trial, moves the rows that it puts outside their regime to the next, and reports whether that calls for another trial.
// With sparingly it lets go only the most overloaded row at each body, as that often unloads the rest.
// The friction of joints is exempt, or a chain would come unstuck by one link in each trial.
func (g *Group) review(meter float64, sparingly bool) (again bool) {
	nodes := g.in.nodes
	g.Scratch.releases = g.Scratch.releases[:0]
	lenient, wrong := 0, 0.0 // how many rows are Lenient, and the sum of their errors
	for _, c := range g.Constraints {
		a, b := &nodes[c.nodeA].delta, &nodes[c.nodeB].delta
		if c.Pinned {
			x, y := c.pinVelocity(a, b)
			c.Rows[0].complete(x)
			c.Rows[1].complete(y)
		}
		for i := c.PinRows(); i < c.Count; i++ {
			r := &c.Rows[i&3]
			r.complete(r.Velocity(a, b))
			if r.Low == r.High {
				continue
			}
			next, excess, matters := r.nextRegime(meter)
			if r.Lenient {
				lenient++
				r.triedRegime = r.Regime
			}
			if matters && r.Lenient && next != AtLow && next != AtHigh && r.Regime != AtLow && r.Regime != AtHigh {
				wrong += r.frictionError()
			} else if matters {
				again = true
			}
			if sparingly && excess > 0 && !r.Lenient {
				g.Scratch.releases = append(g.Scratch.releases, release{r, c.nodeA, c.nodeB, excess, next})
			} else {
				r.Regime = next
			}
		}
	}
	for _, r := range g.Scratch.releases {
		nodes[r.a].excess, nodes[r.b].excess = max(nodes[r.a].excess, r.excess), max(nodes[r.b].excess, r.excess)
	}
	nodes[g.first].excess = 0
	for _, r := range g.Scratch.releases {
		if r.excess >= max(nodes[r.a].excess, nodes[r.b].excess) {
			r.row.Regime = r.next
		}
	}
	for _, r := range g.Scratch.releases {
		nodes[r.a].excess, nodes[r.b].excess = 0, 0
	}
	g.lenient = lenient > 0
	return again || wrong > tuning.WrongFrictionShare*float64(max(lenient-1, 0))
}

// frictionError returns the share of a row's friction that a trial has wrong: the
// excess if it sticks, and all of it twice over if it slides the wrong way.
func (r *Row) frictionError() float64 {
	if r.Regime != AtSpeed {
		return 2
	}
	return math.Abs(r.Impulse+r.added-r.Spring+float64(r.Damping*(r.u+r.change)))/r.Motor - 1
}

// release is a row that holds more than its law allows, between two nodes.
type release struct {
	row    *Row
	a, b   int32
	excess float64
	next   Regime
}

// setEquation says what impulse the row has in the next trial at its present velocity, and how much less for each unit more.
func (r *Row) setEquation(impulse, k float64) { r.added, r.k = impulse-r.Impulse, k }

// beginTrial clears the right-hand sides, and returns the nodes that hold them.
func (g *Group) beginTrial() []node {
	g.Trials++
	own := g.in.nodes[g.first:g.end]
	for i := range own {
		own[i].delta = Vec{}
	}
	return g.in.nodes
}

// solveTrial changes no body, and leaves the changes of velocity in the nodes. With stale, some row has a new stiffness.
func (g *Group) solveTrial(bodies []Body, stale bool) {
	if stale || !g.Factored {
		g.assemble(bodies)
		g.factor(bodies)
		g.Factored = true
	}
	g.substitute()
}

// tryEquations makes a whole trial with the equations that the rows have been given.
func (g *Group) tryEquations(bodies []Body) {
	nodes, stale := g.beginTrial(), false
	for _, c := range g.Constraints {
		for i := range c.Used() {
			stale = c.Rows[i].push(&nodes[c.nodeA].delta, &nodes[c.nodeB].delta) || stale
		}
	}
	g.solveTrial(bodies, stale)
	for _, c := range g.Constraints {
		for i := range c.Used() {
			r := &c.Rows[i]
			r.complete(r.Velocity(&nodes[c.nodeA].delta, &nodes[c.nodeB].delta))
		}
	}
}

// nextRegime returns the regime that the trial calls for and, if that lets the row go, the energy of its
// excess impulse. A change does not matter to this solve if the row is within its Tolerance.
func (r *Row) nextRegime(unit float64) (next Regime, excess float64, matters bool) {
	if r.Angular {
		unit = 1
	}
	u, impulse := r.u+r.change, r.Impulse+r.added
	if !r.Regime.Holds() {
		u += (impulse - r.Base) / r.Stiffness
		next = r.afterSpeed(u, float64(tuning.RegimeMargin*unit))
		return next, 0, next != r.Regime && r.afterSpeed(u, r.Tolerance.Speed) != r.Regime
	}
	net := impulse - r.Spring + float64(r.Damping*u)
	next = r.afterLoad(net, tuning.LoadMargin*unit*r.Stiffness)
	if next == r.Regime {
		return next, 0, false
	}
	if over := math.Abs(net) - r.Motor; !next.Holds() {
		excess = over * over / r.Stiffness
	}
	return next, excess, r.afterLoad(net, r.Tolerance.Impulse) != r.Regime
}

// bindFriction sets the bounds of friction from the loads of the last trial, and reports whether that calls for another.
func (g *Group) bindFriction() (again bool) {
	for _, c := range g.Constraints {
		load := 0.0
		for i := range c.Normals {
			load += max(c.Rows[i].Impulse+c.Rows[i].added, 0)
		}
		for i := c.Normals; i < c.Count && c.Normals > 0; i++ {
			r := &c.Rows[i]
			bound, impulse := float64(r.Friction*load), math.Abs(r.Impulse+r.added)
			spare := float64(bound*tuning.FrictionTolerance) + r.Tolerance.Impulse
			again = again || impulse > bound+spare || !r.Regime.Holds() && impulse < bound-spare
			switch {
			case bound == 0:
				r.Regime = Forward
			case r.Motor == 0: // a contact that has just closed most likely sticks
				r.Regime = AtSpeed
			case r.Regime.Holds() && impulse > bound:
				r.Regime = either(r.Impulse+r.added > 0, Forward, Backward)
			}
			r.Motor = bound
		}
	}
	return again
}
