package engine

// A hard floor under the soft contacts of jointed bodies.
//
// A contact pushes as if a plank were as light as it is alone, so a heavy or
// fast body would sink through one that its joints hold firm. When that
// threatens, a trial impulse shows how much really stands behind the plank.

import "github.com/tendon2d/tendon/systems/internal/solver"

const (
	// guardRounds bounds the passes over the contacts, and guardTries the impulses on one point.
	guardRounds, guardTries = 3, 4
	// guardRecovery is the share of any depth beyond the floor that a sub-step takes back.
	guardRecovery = 0.2
)

// guardJointed stops the contacts between a jointed body and another dynamic one from sinking too far in this sub-step.
func (w *World) guardJointed() {
	for range guardRounds {
		pushed := false
		for _, c := range w.jointContacts {
			if !c.blocks() {
				continue
			}
			var gaps [2]float64
			gaps[0], gaps[1] = c.gapsAt(w.solvedSpot(c.a), w.solvedSpot(c.b))
			floor := min(max(c.thickness/2, w.Lengths.Slop), w.Lengths.Margin) + c.allowance
			for i := range int(c.count) {
				least := -(gaps[i] + floor) / w.h
				pushed = w.guardPoint(c, i, min(least, guardRecovery*least, w.Lengths.PushOut)) || pushed
			}
		}
		if !pushed {
			return
		}
	}
}

func (w *World) solvedSpot(b *Body) spot {
	s := &w.solver.Bodies[b.slot]
	return spot{b.origin.center.Add(vector(s.DX, s.DY)), b.origin.angle + float64(s.DA)}
}

// guardPoint makes a point of c part at no less than the speed least, by the
// secant method. It reports whether that took an impulse.
func (w *World) guardPoint(c *contact, i int, least float64) bool {
	a, b := &w.solver.Bodies[c.a.slot], &w.solver.Bodies[c.b.slot]
	shortfall := func() float64 {
		parting := c.normal.Dot(vector(b.VX, b.VY).Sub(vector(a.VX, a.VY)))
		return least - (parting + float64(c.armB[i]*float64(b.W)) - float64(c.armA[i]*float64(a.W)))
	}
	push := func(s *solver.Body, arm, impulse float64) {
		change := c.normal.Scale(impulse * float64(s.InvMass))
		s.VX, s.VY, s.W = s.VX+float32(change.X), s.VY+float32(change.Y), s.W+float32(impulse*arm*float64(s.InvInertia))
	}
	need := shortfall()
	if need <= w.Lengths.Creep {
		return false
	}
	bare := c.a.invMass + c.b.invMass + float64(c.a.invInertia*c.armA[i]*c.armA[i]) + float64(c.b.invInertia*c.armB[i]*c.armB[i])
	// Bodies that are both held firm would ask for any impulse, and get that of the heavier alone.
	response, slightest, total := bare, min(c.a.invMass, c.b.invMass), 0.0
	for range guardTries {
		impulse := max(need/response, -total)
		push(a, c.armA[i], -impulse)
		push(b, c.armB[i], impulse)
		w.jointSet.Tighten(w.solver.Bodies)
		left := shortfall()
		if max(left, -left) <= w.Lengths.Creep || impulse == 0 {
			break
		}
		response, need, total = min(max((need-left)/impulse, slightest), bare), left, total+impulse
	}
	return true
}
