package engine

// One impact.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// strike applies the impact that was predicted for c at time t.
func (w *World) strike(c *contact, t float64) {
	a, b, l := c.a, c.b, &w.Lengths
	c.version++
	w.work++
	if a.parked || b.parked || w.work > tuning.WorkBase+tuning.WorkPerBody*len(w.awake) {
		w.park(c, t)
		return
	}
	pathA, pathB := w.measureAt(c, t)
	within := l.Touch + max(-c.least, 0) // of the nearest point, any other touches too
	closing := c.closingSpeed(&pathA, &pathB, within)
	if c.ghost || c.least > l.Touch && c.mended {
		if w.doubt(c); c.ghost && c.least <= l.Touch && c.least > -l.Slop/2 && c.emerging() {
			w.predict(c, t, 0)
		}
		return
	}
	if c.least <= l.Touch && closing <= 0 && c.restitution > 0 && !c.held {
		// Only a buried face was closing. The pieces slide on.
		w.doubt(c)
		w.predict(c, t, min(c.least, 0)-float64(l.Slop/2))
		return
	}
	hits := max(w.countHit(a), w.countHit(b))
	if hits > tuning.ParkHits {
		w.park(c, t)
		return
	}
	if c.least > l.Touch { // the search stopped short
		w.predict(c, t, 0)
		return
	}
	if a.asleep || b.asleep {
		w.wake(a)
		w.wake(b)
		w.enlist(t, true)
		pathA, pathB = w.motion(a, t), w.motion(b, t)
	}

	restitution := c.restitution
	// A kinematic body would not wait for one that is parked.
	collapsed := hits > tuning.CollapseHits && (restitution < 1 || a.kind == Kinematic || b.kind == Kinematic)
	if pressing := c.pressing(&pathA, &pathB, w.until == 0); c.least < -l.Slop || c.swamped() || collapsed ||
		restitution*closing < w.restSpeed(pressing) && (pressing > 0 || restitution < 1) {
		restitution = 0
	}
	point := c.middle(spot{pathA.Position, pathA.Angle}, spot{pathB.Position, pathB.Angle}, l.Touch)
	if a.Character != nil {
		w.footfall(c, a, t, &pathA, &pathB, c.normal.Neg(), point, restitution > 0)
	}
	if b.Character != nil {
		w.footfall(c, b, t, &pathB, &pathA, c.normal, point, restitution > 0)
	}
	var impulse float64
	w.members = append(w.members[:0], a, b)
	switch {
	case closing <= 0:
		w.members = w.members[:0]
	case a.supported || b.supported || c.count == 2 && a.invInertia+b.invInertia > 0 && max(c.gap[0], c.gap[1]) <= c.least+within:
		impulse = w.strikeCluster(c, t, restitution, closing)
	default:
		impulse = w.strikePair(c, t, &pathA, &pathB, restitution)
	}
	if closing > 0 {
		w.Counts.Impacts++
	}
	if !c.touching {
		w.begin(c, t, point, max(closing, 0), impulse)
	}
	if restitution > 0 {
		w.end(c, t, point)
		c.due = t
	} else if !c.held {
		w.lean(c, t)
		w.hold(c, t)
	}
	w.reroute(t, w.members...)
}

// hitsOf returns how often b has been hit in this sub-step.
func (w *World) hitsOf(b *Body) int {
	if b.hitStep != w.step {
		return 0
	}
	return int(b.hits)
}

func (w *World) countHit(b *Body) int {
	if b.kind == Dynamic {
		b.hits, b.hitStep = uint16(min(w.hitsOf(b)+1, math.MaxUint16)), w.step
	}
	return w.hitsOf(b)
}

// strikePair is the closed form for two bodies that touch nothing else, at one point.
func (w *World) strikePair(c *contact, t float64, pathA, pathB *physics.Motion, restitution float64) float64 {
	nearest := 0
	if c.count == 2 && c.gap[1] < c.gap[0] {
		nearest = 1
	}
	if c.count == 2 && c.a.invInertia+c.b.invInertia == 0 && float64(c.armA[1]*pathA.AngularVelocity)-float64(c.armB[1]*pathB.AngularVelocity) > float64(c.armA[0]*pathA.AngularVelocity)-float64(c.armB[0]*pathB.AngularVelocity) &&
		c.gap[1] <= c.least+w.Lengths.Touch {
		nearest = 1
	}
	// The point is the origin, so that precision does not depend on where they are.
	tangent := c.normal.Perp()
	mechanics := func(b *Body, m *physics.Motion, side, arm float64) physics.Body {
		body := physics.Body{Center: tangent.Scale(arm).AddScaled(c.normal, -side), Velocity: m.Velocity, AngularVelocity: m.AngularVelocity}
		if b.invMass != 0 {
			body.Mass = 1 / b.invMass
		}
		if b.invInertia != 0 {
			body.Inertia = 1 / b.invInertia
		}
		return body
	}
	a, b := mechanics(c.a, pathA, c.sideA, c.armA[nearest]), mechanics(c.b, pathB, c.sideB, c.armB[nearest])
	belted := a
	belted.Velocity = a.Velocity.AddScaled(tangent, c.belt)
	impulse := physics.Impulse(belted, b, physics.Vec2{}, c.normal, physics.Material{Friction: c.friction, Restitution: restitution})
	a, b = a.AfterImpulse(impulse.Neg(), physics.Vec2{}), b.AfterImpulse(impulse, physics.Vec2{})
	w.setVelocity(c.a, t, pathA, a.Velocity, a.AngularVelocity)
	w.setVelocity(c.b, t, pathB, b.Velocity, b.AngularVelocity)
	return impulse.Dot(c.normal)
}

// setVelocity deflects b, whose path from time t on is path, if it is dynamic.
func (w *World) setVelocity(b *Body, t float64, path *physics.Motion, velocity physics.Vec2, spin float64) {
	if b.kind == Dynamic {
		path.Velocity, path.AngularVelocity = velocity, spin
		w.deflect(b, t, path)
	}
}

// lean takes out of the paths of c's bodies the acceleration that presses them
// together, so that they do not sink before the solver takes over.
func (w *World) lean(c *contact, t float64) {
	a, b := w.motion(c.a, t), w.motion(c.b, t)
	pressing := c.normal.Dot(a.Acceleration.Sub(b.Acceleration))
	if pressing <= 0 {
		return
	}
	giveA, giveB := c.a.invMass, c.b.invMass
	if !c.fixed() && c.a.supported && !c.b.supported {
		giveA = 0
	} else if !c.fixed() && c.b.supported && !c.a.supported {
		giveB = 0
	}
	share := pressing / (giveA + giveB)
	if c.restitution > 0 && w.until == w.dt {
		// No sub-step is left to load it, and unloaded the next tick would let it go.
		c.push = [2]float64{pressing / (c.a.invMass + c.b.invMass), 0}
		if c.count == 2 && c.gap[1] < c.gap[0] {
			c.push[0], c.push[1] = 0, c.push[0]
		}
	}
	a.Acceleration, b.Acceleration = a.Acceleration.AddScaled(c.normal, -share*giveA), b.Acceleration.AddScaled(c.normal, share*giveB)
	if giveA != 0 {
		w.deflect(c.a, t, &a)
	}
	if giveB != 0 {
		w.deflect(c.b, t, &b)
	}
	if len(w.members) == 0 {
		w.members = append(w.members, c.a, c.b)
	}
}
