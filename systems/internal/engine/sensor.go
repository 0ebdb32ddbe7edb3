package engine

// Sensors, tested along each stretch of the true path.

import "github.com/tendon2d/tendon/physics"

// startSensing begins to follow c at time t. A body that was put there has entered.
func (w *World) startSensing(c *contact, t float64) {
	c.due, c.sensing, w.sensors = t, true, append(w.sensors, c)
	switch m, inside := w.senseAt(c, t); {
	case inside && !c.touching:
		w.begin(c, t, m.Points[0].Position, 0, 0)
	case !inside && c.touching:
		w.end(c, t, m.Points[0].Position)
	}
}

// senseAt reports whether c's pieces overlap at time t. One that is inside stays so until it is clearly out.
func (w *World) senseAt(c *contact, t float64) (m physics.Manifold, inside bool) {
	a, b := c.parts(w.spotAt(c.a, t), w.spotAt(c.b, t))
	m = physics.Nearest(a.Shape, a.Pose, b.Shape, b.Pose, 0)
	c.normal = m.Normal
	return m, !c.off && (m.Depth >= 0 || c.touching && -m.Depth <= w.Lengths.Touch)
}

// sense follows c up to time until. Neither body's path may have changed since it was last followed.
func (w *World) sense(c *contact, until float64) {
	from := c.due
	if until <= from {
		return
	}
	c.due = until
	if !c.touching {
		a, b := w.motion(c.a, from), w.motion(c.b, from)
		entry, hit := physics.TimeOfImpact(c.shapeA, c.pieceMotion(&a), c.shapeB, b, until-from)
		if !hit || c.off {
			return
		}
		a, b, from, c.normal = a.After(entry.Time), b.After(entry.Time), from+entry.Time, entry.Normal
		w.begin(c, from, entry.Point, a.VelocityAt(entry.Point).Sub(b.VelocityAt(entry.Point)).Dot(entry.Normal), 0)
	}
	m, inside := w.senseAt(c, until)
	if inside {
		return
	}
	// The exit is the first touch when time runs backward.
	a, b := w.motion(c.a, until), w.motion(c.b, until)
	a.Velocity, a.AngularVelocity, b.Velocity, b.AngularVelocity = a.Velocity.Neg(), -a.AngularVelocity, b.Velocity.Neg(), -b.AngularVelocity
	if exit, hit := physics.TimeOfImpact(c.shapeA, c.pieceMotion(&a), c.shapeB, b, until-from); hit {
		c.normal = exit.Normal
		w.end(c, max(until-exit.Time, from), exit.Point)
	} else {
		w.end(c, from, m.Points[0].Position)
	}
}
