package direct

// SolveByInteriorPoint is Solve for a group that has just been made, as if pivoting had failed.
// It is the only place where the tests reach inside the package.
func (g *Group) SolveByInteriorPoint(bodies []Body, meter float64) {
	for _, c := range g.Constraints {
		for i := range c.Used() {
			c.Rows[i].u = c.Rows[i].Velocity(&bodies[c.A].Velocity, &bodies[c.B].Velocity)
		}
	}
	g.solveInterior(bodies, meter)
	for i := range g.Size() {
		bodies[g.Body(i)].Velocity.AddScaled(&g.in.nodes[int(g.first)+1+i].delta, 1)
	}
}
