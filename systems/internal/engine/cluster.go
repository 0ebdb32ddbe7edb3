package engine

// Gathering the bodies that an impact reaches.

import (
	"slices"

	"github.com/tendon2d/tendon/systems/internal/impact"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// strikeCluster solves the impact of c over what its bodies lean on, through
// dead contacts. It leaves the bodies in w.members, and returns the impulse.
func (w *World) strikeCluster(struck *contact, t, restitution, closing float64) float64 {
	limit, passes, tolerance := tuning.DeadBodies, tuning.DeadPasses, 1e-3*closing
	if restitution > 0 {
		limit, passes, tolerance = tuning.BouncyBodies, tuning.BouncyPasses, 1e-9*closing
	}
	s := &w.cluster
	s.Bodies, s.Contacts, w.members, w.candidates = s.Bodies[:0], s.Contacts[:0], w.members[:0], w.candidates[:0]
	w.gather(struck, t)
	struck.gathered, w.candidates = true, append(w.candidates, struck)
	movable := 1
	if !struck.fixed() {
		movable = 2
	}
	for i := 0; i < len(w.members); i++ {
		b := w.members[i]
		if b.kind != Dynamic {
			continue
		}
		movable += w.gatherJoints(b, t, limit-movable)
		first := len(w.candidates)
		for c := range b.contacts {
			w.attend(c)
			if w.work++; !c.gathered && c.listed && w.transmits(c, t) {
				c.gathered, w.candidates = true, append(w.candidates, c)
			}
		}
		slices.SortFunc(w.candidates[first:], byKey)
		for _, c := range w.candidates[first:] {
			if other := c.other(b); other.kind == Dynamic && other.member == 0 {
				if movable >= limit {
					continue
				}
				movable++
			}
			w.gather(c, t)
		}
	}

	impulse := s.Solve(restitution, tolerance, min(passes, 1+tuning.ImpactWork/len(s.Contacts)))
	w.work += s.Work
	w.releaseJoints()
	for _, c := range w.candidates {
		c.gathered = false
	}
	for i, b := range w.members {
		b.member = 0
		path := w.motion(b, t)
		w.setVelocity(b, t, &path, s.Bodies[i].Velocity, s.Bodies[i].Spin)
	}
	return impulse
}

// transmits reports whether an impact at time t passes through c.
func (w *World) transmits(c *contact, t float64) bool {
	if !c.blocks() || !c.fixed() && c.swamped() || c.restitution > 0 && c.allowance == 0 || c.a.parked || c.b.parked || !c.held && !c.fixed() {
		return false
	}
	a, b := w.spotAt(c.a, t), w.spotAt(c.b, t)
	if c.held {
		return c.gapAt(a, b) <= 2*w.Lengths.Touch
	}
	if c.clearance(a, b) > w.Lengths.Touch {
		return false
	}
	w.measureAt(c, t)
	return !c.ghost && c.least <= w.Lengths.Touch
}

// gather adds c to the cluster, with the points at which it touches, and its bodies.
func (w *World) gather(c *contact, t float64) {
	row := impact.Contact{
		A: w.memberOf(c.a, t), B: w.memberOf(c.b, t), Normal: c.normal,
		SideA: c.sideA, SideB: c.sideB, Friction: c.friction, Belt: c.belt,
	}
	a, b := &w.cluster.Bodies[row.A], &w.cluster.Bodies[row.B]
	var gaps [2]float64
	gaps[0], gaps[1] = c.gapsAt(spot{a.Center, a.Angle}, spot{b.Center, b.Angle})
	for i := range c.count {
		if gaps[i] <= max(min(gaps[0], gaps[1]), 0)+w.Lengths.Touch {
			row.ArmA[row.Count], row.ArmB[row.Count] = c.armA[i], c.armB[i]
			row.Count++
		}
	}
	if c.a.whirl == 0 && c.b.whirl == 0 {
		row.Count = 1
	}
	w.cluster.Contacts = append(w.cluster.Contacts, row)
}

// memberOf returns b's index in the cluster, which it joins now if need be.
func (w *World) memberOf(b *Body, t float64) int {
	if b.member == 0 {
		m := w.motion(b, t)
		w.cluster.Bodies = append(w.cluster.Bodies, impact.Body{
			Center: m.Position, Velocity: m.Velocity, Angle: m.Angle, Spin: m.AngularVelocity, InvMass: b.invMass, InvInertia: b.invInertia,
		})
		w.members = append(w.members, b)
		b.member = int32(len(w.members))
	}
	return int(b.member - 1)
}
