package jointsolver

// The axes of each kind of joint, from where its bodies stand.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// link is a joint at work.
type link struct {
	joint      *Joint
	a, b       int32 // its bodies in the set
	count      int   // of axes
	axes       [3]axis
	armA, armB physics.Vec2 // from each centre of mass to its anchor
	apart      physics.Vec2 // from A's anchor to B's
	travel     float64
	force      physics.Vec2 // the impulse on B so far in this tick
	torque     float64
}

// measure sets the directions, positions and masses of the axes.
func (l *link) measure(at, to *place, a, b *motion) {
	s := &l.joint.Settings
	l.armA, l.armB = at.arm(s.AnchorA), to.arm(s.AnchorB)
	l.apart = to.Center.Sub(at.Center).Add(l.armB.Sub(l.armA))
	l.count = 0
	mass := inverse(a.invMass + b.invMass)
	angle := to.Angle - at.Angle - s.Angle
	inertia := a.invInertia + b.invInertia
	// A rod, weld or gear is rigid until something is set to act on its travel.
	freed := locked
	if s.driven() {
		freed = travel
	}

	switch s.Kind {
	case Hinge, Weld:
		l.pin(locked, mass)
		if l.travel = angle; s.Kind == Weld || freed == travel {
			l.turn(freed, 1, angle, l.inertiaAboutPin(a, b))
		}
	case Slider, Wheel:
		along, reach := at.turn.Apply(s.Axis), l.armA.Add(l.apart)
		l.travel = along.Dot(l.apart)
		l.line(locked, along.Perp(), reach, along.Cross(l.apart), mass)
		if s.Kind == Slider {
			l.turn(locked, 1, angle, inverse(inertia))
		} else {
			l.turn(drive, 1, 0, inverse(inertia))
		}
		if freed == travel {
			l.line(travel, along, reach, l.travel, mass)
		}
	case Distance:
		along, length := direction(l.apart)
		l.travel = length
		switch {
		case freed == travel:
			l.line(travel, along, l.armA, length, mass)
		case s.Length == 0:
			l.pin(locked, mass)
			return
		default:
			l.line(locked, along, l.armA, length-s.Length, mass)
		}
		l.line(sideway, along.Perp(), l.armA, 0, mass)
	case Target:
		l.travel = l.apart.Length()
		l.pin(pull, mass)
	case Gear:
		l.travel = to.Angle - float64(s.Ratio*at.Angle) - s.Angle
		l.turn(freed, s.Ratio, l.travel, inverse(float64(s.Ratio*s.Ratio*a.invInertia)+b.invInertia))
	case Pulley:
		downA, lengthA := direction(at.Center.Sub(s.PulleyA).Add(l.armA))
		downB, lengthB := direction(to.Center.Sub(s.PulleyB).Add(l.armB))
		l.travel = lengthA + float64(s.Ratio*lengthB)
		x := l.add(travel, l.travel, inverse(a.invMass+float64(s.Ratio*s.Ratio*b.invMass)), false)
		x.linearA, x.linearB = downA, downB.Scale(s.Ratio)
		x.angularA, x.angularB = l.armA.Cross(x.linearA), l.armB.Cross(x.linearB)
		x = l.add(stop, lengthA, inverse(a.invMass), false)
		x.linearA, x.angularA, x.linearB, x.angularB = downA, l.armA.Cross(downA), physics.Vec2{}, 0
		x = l.add(stop, lengthB, inverse(b.invMass), false)
		x.linearA, x.angularA, x.linearB, x.angularB = physics.Vec2{}, 0, downB, l.armB.Cross(downB)
	case Ratchet:
		l.travel = angle
		l.turn(travel, 1, angle, inverse(inertia))
	}
}

func (l *link) add(r role, position, mass float64, turning bool) *axis {
	x := &l.axes[l.count]
	l.count++
	if mass == 0 {
		r, x.impulse = unused, 0
	}
	x.role, x.position, x.mass, x.turning = r, position, mass, turning
	return x
}

// line adds an axis along which B's anchor moves against the point armA of A.
func (l *link) line(r role, along, armA physics.Vec2, position, mass float64) {
	x := l.add(r, position, mass, false)
	x.linearA, x.angularA = along.Neg(), -armA.Cross(along)
	x.linearB, x.angularB = along, l.armB.Cross(along)
}

// pin adds the two axes that bring the anchors together.
func (l *link) pin(r role, mass float64) {
	l.line(r, physics.Vec2{X: 1}, l.armA, l.apart.X, mass)
	l.line(r, physics.Vec2{Y: 1}, l.armA, l.apart.Y, mass)
}

// turn adds the axis of B's angle less ratio times A's.
func (l *link) turn(r role, ratio, position, inertia float64) {
	x := l.add(r, position, inertia, true)
	x.linearA, x.angularA = physics.Vec2{}, -ratio
	x.linearB, x.angularB = physics.Vec2{}, 1
}

// inertiaAboutPin returns the inertia that a torque between two pinned bodies
// meets: I + m·r² if one of them is fixed. It is the Schur complement of the
// pin's two axes, multiplied out so that nothing cancels.
func (l *link) inertiaAboutPin(a, b *motion) float64 {
	m, both := a.invMass+b.invMass, float64(a.invInertia*b.invInertia)
	cross := l.armA.Cross(l.armB)
	levers := float64(a.invInertia*l.armA.LengthSquared()) + float64(b.invInertia*l.armB.LengthSquared())
	ease := float64(m * (float64(m*(a.invInertia+b.invInertia)) + float64(both*l.armA.DistanceSquared(l.armB))))
	return float64((float64(m*(m+levers)) + float64(both*cross*cross)) * inverse(ease))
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

// click moves a ratchet's catch to the last tooth that the travel has passed.
func (j *Joint) click(travel float64) {
	// A travel that rounding left just short of a tooth is on it.
	tooth := float64(math.Floor(travel/j.Pitch+1e-9) * j.Pitch)
	behind := (j.Tooth - travel) / j.Pitch
	if !j.Seated || behind < 0 || behind > 1+tuning.RatchetSlip/math.Abs(j.Pitch) {
		j.Tooth, j.Seated = tooth, true
	}
}

// tally adds the axes' impulses to those of the tick.
func (l *link) tally() {
	for i := range l.count {
		if x := &l.axes[i]; x.turning {
			l.torque += x.impulse
		} else {
			l.force = l.force.AddScaled(x.linearB, x.impulse)
		}
	}
}

func direction(v physics.Vec2) (unit physics.Vec2, length float64) {
	if length = v.Length(); length < 1e-100 {
		return physics.Vec2{Y: 1}, length
	}
	return v.Scale(1 / length), length
}

func inverse(x float64) float64 {
	if x == 0 {
		return 0
	}
	return 1 / x
}
