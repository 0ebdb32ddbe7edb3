package jointsolver

// The axes of each kind of joint, from where its bodies stand.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// constraint is a joint as the solver has it during a tick.
type constraint struct {
	joint      *Joint
	a, b       int32 // its bodies in the set
	count      int   // of axes
	axes       [3]axis
	armA, armB physics.Vec2 // from each centre of mass to its anchor
	separation physics.Vec2 // from A's anchor to B's
	travel     float64
	force      physics.Vec2 // the impulse on B so far in this tick
	torque     float64
}

// updateAxes sets the Jacobian, position and effective mass of each axis, and the travel.
func (c *constraint) updateAxes(poseA, poseB *pose, a, b *motion) {
	s := &c.joint.Settings
	c.armA, c.armB = poseA.arm(s.AnchorA), poseB.arm(s.AnchorB)
	c.separation = poseB.Center.Sub(poseA.Center).Add(c.armB.Sub(c.armA))
	c.count = 0
	mass := inverse(a.invMass + b.invMass)
	angle := poseB.Angle - poseA.Angle - s.Angle
	inertia := a.invInertia + b.invInertia
	// A distance, weld or gear joint is rigid unless it has a limit, motor or spring.
	travelRole := locked
	if s.driven() {
		travelRole = travel
	}

	switch s.Kind {
	case Hinge, Weld:
		c.addPoint(locked, mass)
		c.travel = angle
		if s.Kind == Weld || travelRole == travel {
			c.addAngular(travelRole, 1, angle, c.inertiaAboutAnchor(a, b))
		}
	case Slider, Wheel:
		along, reach := poseA.rotation.Apply(s.Axis), c.armA.Add(c.separation)
		c.travel = along.Dot(c.separation)
		c.addLinear(locked, along.Perp(), reach, along.Cross(c.separation), mass)
		if s.Kind == Slider {
			c.addAngular(locked, 1, angle, inverse(inertia))
		} else {
			c.addAngular(wheelMotor, 1, 0, inverse(inertia))
		}
		if travelRole == travel {
			c.addLinear(travel, along, reach, c.travel, mass)
		}
	case Distance:
		along, length := direction(c.separation)
		c.travel = length
		switch {
		case travelRole == travel:
			c.addLinear(travel, along, c.armA, length, mass)
		case s.Length == 0:
			c.addPoint(locked, mass)
			return
		default:
			c.addLinear(locked, along, c.armA, length-s.Length, mass)
		}
		c.addLinear(transverse, along.Perp(), c.armA, 0, mass)
	case Target:
		c.travel = c.separation.Length()
		c.addPoint(target, mass)
	case Gear:
		c.travel = poseB.Angle - float64(s.Ratio*poseA.Angle) - s.Angle
		c.addAngular(travelRole, s.Ratio, c.travel, inverse(float64(s.Ratio*s.Ratio*a.invInertia)+b.invInertia))
	case Pulley:
		downA, lengthA := direction(poseA.Center.Sub(s.PulleyA).Add(c.armA))
		downB, lengthB := direction(poseB.Center.Sub(s.PulleyB).Add(c.armB))
		c.travel = lengthA + float64(s.Ratio*lengthB)
		x := c.addAxis(travel, c.travel, inverse(a.invMass+float64(s.Ratio*s.Ratio*b.invMass)), false)
		x.linearA, x.linearB = downA, downB.Scale(s.Ratio)
		x.angularA, x.angularB = c.armA.Cross(x.linearA), c.armB.Cross(x.linearB)
		x = c.addAxis(pulleyStop, lengthA, inverse(a.invMass), false)
		x.linearA, x.angularA, x.linearB, x.angularB = downA, c.armA.Cross(downA), physics.Vec2{}, 0
		x = c.addAxis(pulleyStop, lengthB, inverse(b.invMass), false)
		x.linearA, x.angularA, x.linearB, x.angularB = physics.Vec2{}, 0, downB, c.armB.Cross(downB)
	case Ratchet:
		c.travel = angle
		c.addAngular(travel, 1, angle, inverse(inertia))
	}
}

// addAxis takes the next axis, for the caller to set its Jacobian. One along which nothing can move is unused.
func (c *constraint) addAxis(r role, position, mass float64, angular bool) *axis {
	x := &c.axes[c.count]
	c.count++
	if mass == 0 {
		r = unused
		x.impulse = 0
	}
	x.role = r
	x.position = position
	x.mass = mass
	x.angular = angular
	return x
}

// addLinear adds an axis along which B's anchor moves relative to the point of A that is at armA.
func (c *constraint) addLinear(r role, along, armA physics.Vec2, position, mass float64) {
	x := c.addAxis(r, position, mass, false)
	x.linearA, x.angularA = along.Neg(), -armA.Cross(along)
	x.linearB, x.angularB = along, c.armB.Cross(along)
}

// addPoint adds the two axes that bring the anchors together.
func (c *constraint) addPoint(r role, mass float64) {
	c.addLinear(r, physics.Vec2{X: 1}, c.armA, c.separation.X, mass)
	c.addLinear(r, physics.Vec2{Y: 1}, c.armA, c.separation.Y, mass)
}

// addAngular adds the axis of B's angle less ratio times A's.
func (c *constraint) addAngular(r role, ratio, position, inertia float64) {
	x := c.addAxis(r, position, inertia, true)
	x.linearA, x.angularA = physics.Vec2{}, -ratio
	x.linearB, x.angularB = physics.Vec2{}, 1
}

// inertiaAboutAnchor returns the effective inertia for a torque between two bodies that share an
// anchor: I + m·r² if one of them is fixed. It is the Schur complement of the anchor's two axes,
// multiplied out so that nothing cancels. With m = mA + mB, all masses and inertias inverse, and arms
// r:
//
//	(m·(m + iA·rA² + iB·rB²) + iA·iB·(rA × rB)²) / (m·(m·(iA + iB) + iA·iB·|rA - rB|²))
func (c *constraint) inertiaAboutAnchor(a, b *motion) float64 {
	m, both := a.invMass+b.invMass, float64(a.invInertia*b.invInertia)
	cross := c.armA.Cross(c.armB)
	levers := float64(a.invInertia*c.armA.LengthSquared()) + float64(b.invInertia*c.armB.LengthSquared())
	determinant := float64(m * (float64(m*(a.invInertia+b.invInertia)) + float64(both*c.armA.DistanceSquared(c.armB))))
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

// accumulate adds the axes' impulses to those of the tick.
func (c *constraint) accumulate() {
	for i := range c.count {
		if x := &c.axes[i]; x.angular {
			c.torque += x.impulse
		} else {
			c.force = c.force.AddScaled(x.linearB, x.impulse)
		}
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
