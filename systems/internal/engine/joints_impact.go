package engine

// The joints that an impact passes through.

import (
	"github.com/tendon2d/tendon/systems/internal/impact"
	"github.com/tendon2d/tendon/systems/internal/joint"
)

// braces is the joints of a cluster.
type braces []brace

type brace struct {
	joint.Brace
	joint *Joint
	a, b  int // in the cluster
}

// Pass implements impact.Joints.
func (all *braces) Pass(bodies []impact.Body) (change float64) {
	for i := range *all {
		r := &(*all)[i]
		change = max(change, r.Pass(&bodies[r.a], &bodies[r.b]))
	}
	return change
}

// gatherJoints adds to the cluster those joints of its member b that hold at
// time t, with up to room more dynamic bodies. It returns how many it added.
func (w *World) gatherJoints(b *Body, t float64, room int) (added int) {
	for j := range b.joints {
		w.work++
		other := j.other(b)
		newcomer := other.kind == Dynamic && other.member == 0
		if j.gathered || other.parked || newcomer && added >= room {
			continue
		}
		r := brace{joint: j}
		first, second := w.instant(j.bodies[0], t), w.instant(j.bodies[1], t)
		if !r.Set(&j.Joint, &first, &second, j.bodies[0].path.Pivot, j.bodies[1].path.Pivot, w.Lengths.Pixel*100) {
			continue
		}
		if newcomer {
			added++
		}
		r.a, r.b = w.memberOf(j.bodies[0], t), w.memberOf(j.bodies[1], t)
		j.gathered, w.braces, w.cluster.Joints = true, append(w.braces, r), &w.braces
	}
	return added
}

func (w *World) instant(b *Body, t float64) impact.Body {
	m := w.motion(b, t)
	return impact.Body{Center: m.Position, Velocity: m.Velocity, Angle: m.Angle, Spin: m.AngularVelocity, InvMass: b.invMass, InvInertia: b.invInertia}
}

// releaseJoints adds what the cluster's joints carried to their loads.
func (w *World) releaseJoints() {
	for i := range w.braces {
		r := &w.braces[i]
		j := r.joint
		w.load(j)
		linear, angular := r.Impulse()
		j.Force, j.Torque, j.gathered = j.Force.AddScaled(linear, 1/w.dt), j.Torque+angular/w.dt, false
	}
	w.braces, w.cluster.Joints = w.braces[:0], nil
}
