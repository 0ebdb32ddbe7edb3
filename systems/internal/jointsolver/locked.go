package jointsolver

// What a simpler solver needs to know of a constraint.

// Locked reports whether an axis is rigid, and has no limit, motor or spring.
func (c *Constraint) Locked(axis int) bool { return c.axes[axis].role == locked }
