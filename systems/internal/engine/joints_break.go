package engine

// Breaking the joints that carried too much.

import (
	"math"

	"github.com/tendon2d/tendon/systems/internal/impact"
)

// strain returns j's load over the load that breaks it.
func (j *Joint) strain() (share float64) {
	if j.breakForce > 0 {
		share = j.Force.Length() / j.breakForce
	}
	if j.breakTorque > 0 {
		share = max(share, math.Abs(j.Torque)/j.breakTorque)
	}
	return share
}

// breakJoints breaks the most strained of each row of overloaded joints. That
// unloads the rest, so a chain parts in one place and does not fall to pieces.
func (w *World) breakJoints() {
	w.strained = w.strained[:0]
	for _, first := range w.loadedJoints {
		if first.gathered || first.strain() <= 1 {
			first.gathered = false
			continue
		}
		worst := first
		for _, b := range first.bodies {
			for j := b.nextStrained(first); j != nil && j != first && !j.gathered; j = b.nextStrained(j) {
				if j.strain() > worst.strain() || j.strain() == worst.strain() && j.Serial < worst.Serial {
					worst = j
				}
				j.gathered, b = true, j.other(b)
			}
		}
		w.strained = append(w.strained, worst)
	}
	for _, j := range w.strained {
		w.Announce(Event{
			Kind: JointBroke, A: j.Owner, Time: w.dt, Key: impact.Key{A: j.Serial},
			Point: w.anchor(j), Normal: j.Force.Unit(), Impulse: float64(j.Force.Length() * w.dt),
		})
		w.RemoveJoint(j)
	}
}

// nextStrained returns the one other overloaded joint of a dynamic body, or nil if there are none or several.
func (b *Body) nextStrained(after *Joint) (next *Joint) {
	if b.kind != Dynamic {
		return nil
	}
	for j := range b.joints {
		if j != after && j.strain() > 1 {
			if next != nil {
				return nil
			}
			next = j
		}
	}
	return next
}
