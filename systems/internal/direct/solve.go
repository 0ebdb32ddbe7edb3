package direct

// Finding every row's regime, by block pivoting: each trial moves all the rows that it puts outside their
// regime to the next. From the regimes of the last solve that seldom takes more than two trials. But it can
// cycle, and then an interior-point method takes over.

import (
	"math"

	"github.com/tendon2d/tendon/systems/internal/tuning"
)

var Stat struct{ Solves, Rounds, Factors, Searches, Capped, Outer, Unconv int }

// Solve changes the velocities of the group's bodies, and the impulses of its rows, so that every
// row obeys its law. It starts from the rows' regimes. The world has meter units to a metre.
func (g *Group) Solve(bodies []Body, meter float64) {
	Stat.Solves++
	friction := false
	for _, c := range g.Constraints {
		a, b := &bodies[c.A].Velocity, &bodies[c.B].Velocity
		friction = friction || c.Normals > 0 && c.Count > c.Normals
		for i := range c.Used() {
			c.Rows[i].u = c.Rows[i].Velocity(a, b)
		}
	}
	found := g.pivot(bodies, meter)
	for round := 0; found && friction && round < tuning.FrictionRounds && g.bindFriction(); round++ {
		Stat.Outer++
		found = g.pivot(bodies, meter)
	}
	if !found {
		Stat.Capped++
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
	for range tuning.PivotRounds {
		for _, c := range g.Constraints {
			for i := range c.Used() {
				r := &c.Rows[i]
				r.setEquation(r.linear(r.u))
			}
		}
		g.solveLinear(bodies)
		g.complete()
		found = true
		for _, c := range g.Constraints {
			for i := range c.Used() {
				if r := &c.Rows[i]; r.Low != r.High && r.updateRegime(meter) {
					found = false
				}
			}
		}
		if found {
			break
		}
	}
	return found
}

// setEquation says what impulse the row has in the next trial at its present velocity, and how much less for each unit more.
func (r *Row) setEquation(impulse, k float64) { r.added, r.k = impulse-r.Impulse, k }

// solveLinear makes a trial, and changes no body. It leaves the changes of velocity in the nodes.
func (g *Group) solveLinear(bodies []Body) {
	Stat.Rounds++
	nodes := g.in.nodes
	for i := g.first; i < g.end; i++ {
		nodes[i].delta = Vec{}
	}
	for _, c := range g.Constraints {
		a, b := g.ends(c)
		first, second := &nodes[a].delta, &nodes[b].delta
		for i := range c.Used() {
			r := &c.Rows[i]
			if r.k != r.factored {
				r.factored = r.k
				g.Factored = false
			}
			first.AddScaled(&r.A, r.added)
			second.AddScaled(&r.B, r.added)
		}
	}
	if !g.Factored {
		Stat.Factors++
		g.assemble(bodies)
		g.factor(bodies)
		g.Factored = true
	}
	g.substitute()
}

// complete works out what the trial adds to each row.
func (g *Group) complete() {
	nodes := g.in.nodes
	for _, c := range g.Constraints {
		a, b := g.ends(c)
		first, second := &nodes[a].delta, &nodes[b].delta
		for i := range c.Used() {
			r := &c.Rows[i]
			r.change = r.Velocity(first, second)
			r.added -= float64(r.k * r.change)
		}
	}
}

// updateRegime moves the row to the next regime if its trial has left its own, and reports whether it did.
func (r *Row) updateRegime(unit float64) bool {
	if r.Angular {
		unit = 1
	}
	was, u, impulse := r.Regime, r.u+r.change, r.Impulse+r.added
	if was.Holds() {
		r.Regime = r.afterLoad(impulse-r.Spring+float64(r.Damping*u), tuning.LoadMargin*unit*r.Stiffness)
	} else {
		r.Regime = r.afterSpeed(u+(impulse-r.Base)/r.Stiffness, tuning.RegimeMargin*unit)
	}
	return r.Regime != was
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
			again = again || impulse > bound*(1+tuning.FrictionTolerance) || !r.Regime.Holds() && impulse < bound*(1-tuning.FrictionTolerance)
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
