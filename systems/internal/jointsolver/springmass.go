package jointsolver

// The mass that a spring's frequency refers to.

// SpringMass returns the mass or inertia on which a joint's Frequency acts between two bodies, or 0 if it moves nothing.
func (s *Settings) SpringMass(a, b *Body) float64 {
	c := Constraint{Joint: &Joint{Settings: *s}}
	c.Update(a, b)
	for i, x := range c.axes[:c.Count] {
		if x.role == travel || x.role == pull && (s.Kind == Target || c.Rows[i].Angular) {
			return x.mass
		}
	}
	return 0
}
