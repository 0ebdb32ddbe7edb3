package jointsolver

// The axes of each kind of joint, from where its bodies stand.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/direct"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Update sets the Jacobian, position and effective mass of each axis, and the travel.
func (c *Constraint) Update(a, b *Body) {
	s := &c.Joint.Settings
	c.ArmA, c.ArmB = a.arm(s.AnchorA), b.arm(s.AnchorB)
	c.separation = b.Center.Sub(a.Center).Add(c.ArmB.Sub(c.ArmA))
	c.Count, c.Pinned = 0, false
	mass := inverse(a.Inverse[0] + b.Inverse[0])
	angle := b.Angle - a.Angle - s.Angle
	invInertia := a.Inverse[2] + b.Inverse[2]
	// A distance, weld or gear joint is rigid unless it has a limit, motor or spring.
	travelRole := locked
	if s.driven() {
		travelRole = travel
	}

	switch s.Kind {
	case Hinge, Weld:
		c.travel = angle
		if s.LinearFrequency > 0 {
			c.addLoosePoint(a, b, b.Inverse[0] == 0 || a.Inverse[0] != 0 && b.Inverse[2] < a.Inverse[2], mass)
		} else {
			c.addPoint(locked, mass)
			c.Pinned = mass != 0
		}
		if travelRole == travel && s.Frequency > 0 {
			c.addAngular(travel, 1, angle, c.inertiaAboutAnchor(a, b))
		} else if s.Kind == Weld || travelRole == travel {
			c.addAngular(travelRole, 1, angle, inverse(invInertia))
		}
	case Slider, Wheel:
		along, reach := a.Rotation.Apply(s.Axis), c.ArmA.Add(c.separation)
		c.travel = along.Dot(c.separation)
		c.addLinear(locked, along.Perp(), reach, along.Cross(c.separation), mass)
		if s.Kind == Slider {
			c.addAngular(locked, 1, angle, inverse(invInertia))
		} else {
			c.addAngular(wheelMotor, 1, 0, inverse(invInertia))
		}
		if travelRole == travel {
			c.addLinear(travel, along, reach, c.travel, mass)
		}
	case Distance:
		along, length := direction(c.separation)
		c.travel = length
		switch {
		case travelRole == travel:
			c.addLinear(travel, along, c.ArmA, length, mass)
		case s.Length == 0:
			c.addPoint(locked, mass)
			return
		default:
			c.addLinear(locked, along, c.ArmA, length-s.Length, mass)
		}
		c.addLinear(transverse, along.Perp(), c.ArmA, 0, mass)
	case Target:
		c.travel = c.separation.Length()
		c.addPoint(pull, mass)
	case Motor:
		c.travel = angle
		c.addLoosePoint(a, b, b.Inverse[0] == 0, mass)
		c.addAngular(pull, 1, angle-s.Rest, c.inertiaAboutAnchor(a, b))
	case Gear:
		c.travel = b.Angle - float64(s.Ratio*a.Angle) - s.Angle
		c.addAngular(travelRole, s.Ratio, c.travel, inverse(float64(s.Ratio*s.Ratio*a.Inverse[2])+b.Inverse[2]))
	case Pulley:
		downA, lengthA := direction(a.Center.Sub(s.PulleyA).Add(c.ArmA))
		downB, lengthB := direction(b.Center.Sub(s.PulleyB).Add(c.ArmB))
		c.travel = lengthA + float64(s.Ratio*lengthB)
		row := c.addAxis(travel, c.travel, inverse(a.Inverse[0]+float64(s.Ratio*s.Ratio*b.Inverse[0])), false)
		row.A, row.B = at(c.ArmA, downA), at(c.ArmB, downB.Scale(s.Ratio))
		row = c.addAxis(pulleyStop, lengthA, inverse(a.Inverse[0]), false)
		row.A, row.B = at(c.ArmA, downA), direct.Vec{}
		row = c.addAxis(pulleyStop, lengthB, inverse(b.Inverse[0]), false)
		row.A, row.B = direct.Vec{}, at(c.ArmB, downB)
	case Ratchet:
		c.travel = angle
		c.addAngular(travel, 1, angle, inverse(invInertia))
	}
}

// at returns one body's part of a row for the motion, along a direction, of the point at the end of an arm.
func at(arm, along physics.Vec2) direct.Vec { return direct.Vec{along.X, along.Y, arm.Cross(along)} }

// addAxis takes the next axis, for the caller to set its Jacobian. One along which nothing can move is unused.
func (c *Constraint) addAxis(r role, position, mass float64, angular bool) *direct.Row {
	x, row := &c.axes[c.Count], &c.Rows[c.Count]
	c.Count++
	if mass == 0 {
		r = unused
	}
	x.role, x.position, x.mass = r, position, mass
	row.Angular = angular
	return row
}

// addLinear adds an axis along which B's anchor moves relative to the point of A that is at armA.
func (c *Constraint) addLinear(r role, along, armA physics.Vec2, position, mass float64) {
	row := c.addAxis(r, position, mass, false)
	row.A[0], row.A[1], row.A[2] = -along.X, -along.Y, -armA.Cross(along)
	row.B[0], row.B[1], row.B[2] = along.X, along.Y, c.ArmB.Cross(along)
}

// addPoint adds the two axes that bring the anchors together.
func (c *Constraint) addPoint(r role, mass float64) {
	c.addLinear(r, physics.Vec2{X: 1}, c.ArmA, c.separation.X, mass)
	c.addLinear(r, physics.Vec2{Y: 1}, c.ArmA, c.separation.Y, mass)
}

// addLoosePoint is addPoint for anchors that may be far apart. The axes are fixed to one body, which is B if onB is
// set, and both bodies are pushed at the other's anchor. So a damper or friction keeps their angular momentum.
func (c *Constraint) addLoosePoint(a, b *Body, onB bool, mass float64) {
	rotation, armA, armB := a.Rotation, c.ArmA.Add(c.separation), c.ArmB
	if onB {
		rotation, armA, armB = b.Rotation, c.ArmA, c.ArmB.Sub(c.separation)
	}
	x := rotation.Apply(physics.Vec2{X: 1})
	for _, along := range [2]physics.Vec2{x, x.Perp()} {
		row := c.addAxis(pull, along.Dot(c.separation), mass, false)
		row.A, row.B = at(armA, along.Neg()), at(armB, along)
	}
}

// addAngular adds the axis of B's angle less ratio times A's.
func (c *Constraint) addAngular(r role, ratio, position, inertia float64) {
	row := c.addAxis(r, position, inertia, true)
	row.A[0], row.A[1], row.A[2] = 0, 0, -ratio
	row.B[0], row.B[1], row.B[2] = 0, 0, 1
}

// inertiaAboutAnchor returns the effective inertia for a torque between two bodies that share an
// anchor: I + m·r² if one of them is fixed. It is the Schur complement of the anchor's two axes,
// multiplied out so that nothing cancels. With m = mA + mB, all masses and inertias inverse, and arms
// r:
//
//	(m·(m + iA·rA² + iB·rB²) + iA·iB·(rA × rB)²) / (m·(m·(iA + iB) + iA·iB·|rA - rB|²))
func (c *Constraint) inertiaAboutAnchor(a, b *Body) float64 {
	first, second := a.Inverse[2], b.Inverse[2]
	m, both := a.Inverse[0]+b.Inverse[0], float64(first*second)
	cross := c.ArmA.Cross(c.ArmB)
	levers := float64(first*c.ArmA.LengthSquared()) + float64(second*c.ArmB.LengthSquared())
	determinant := float64(m * (float64(m*(first+second)) + float64(both*c.ArmA.DistanceSquared(c.ArmB))))
	return float64((float64(m*(m+levers)) + float64(both*cross*cross)) * inverse(determinant))
}

// bounds returns the least and the most travel allowed.
func (j *Joint) bounds() (least, most float64) {
	least, most = math.Inf(-1), math.Inf(1)
	if j.Limited {
		least, most = j.Min, j.Max
	}
	switch {
	case j.Kind == Distance && least <= 0: // the anchors may pass through each other
		least = math.Inf(-1)
	case j.Kind == Pulley:
		most = min(most, j.Length)
	case j.Kind == Ratchet && j.Seated && j.Pitch > 0:
		least = max(least, j.Tooth)
	case j.Kind == Ratchet && j.Seated:
		most = min(most, j.Tooth)
	}
	return least, most
}

// advanceRatchet seats a ratchet on the last tooth that the travel has passed.
func (j *Joint) advanceRatchet(travel float64) {
	tooth := float64(math.Floor(travel/j.Pitch+tuning.ToothMargin) * j.Pitch)
	behind := (j.Tooth - travel) / j.Pitch
	if !j.Seated || behind < 0 || behind > 1+tuning.RatchetSlip/math.Abs(j.Pitch) {
		j.Tooth = tooth
		j.Seated = true
	}
}

// direction returns v's direction and length. A vector too short to divide by points along Y.
func direction(v physics.Vec2) (unit physics.Vec2, length float64) {
	length = v.Length()
	if length < tuning.LeastDivisor {
		return physics.Vec2{Y: 1}, length
	}
	return v.Scale(1 / length), length
}

// inverse returns 1/x, or 0 for 0, which stands for an infinite mass.
func inverse(x float64) float64 {
	if x == 0 {
		return 0
	}
	return 1 / x
}
