package engine

// Predicting when a contact next closes.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/impact"
	"github.com/tendon2d/tendon/systems/internal/solver"
)

// nearby is a watched contact of a body in the solver. As such a body's path
// changes in every sub-step, it carries what is needed to rule out an impact quickly.
type nearby struct {
	contact *contact
	a, b    int32 // in the solver; a is -1 if either body moves outside it
	gauge
}

// gauge is a gap that a contact surely has, and how that follows its bodies.
type gauge struct {
	nx, ny         float32
	clearance      float32 // with the bodies where the tick began
	whirlA, whirlB float32
}

func (c *contact) gauge(clearance float64) gauge {
	return gauge{float32(c.normal.X), float32(c.normal.Y), float32(clearance), float32(c.a.whirl), float32(c.b.whirl)}
}

// staysClear reports whether g stays above least through the sub-step that the solver has just made, for its bodies a and b.
func (w *World) staysClear(a, b int32, g *gauge, least float32) bool {
	a0, a1, b0, b1 := &w.solver.Before[a], &w.solver.Bodies[a], &w.solver.Before[b], &w.solver.Bodies[b]
	start := float32(g.nx*(b0.DX-a0.DX)) + float32(g.ny*(b0.DY-a0.DY))
	end := float32(g.nx*(b1.DX-a1.DX)) + float32(g.ny*(b1.DY-a1.DY))
	room := g.clearance - least
	if g.whirlA+g.whirlB != 0 {
		room -= float32(g.whirlA*solver.Larger(a0.DA, a1.DA)) + float32(g.whirlB*solver.Larger(b0.DA, b1.DA))
	}
	return room+start > 0 && room+end > 0
}

// watch starts to watch c, which has just been judged at time t, and returns its next impact.
func (w *World) watch(c *contact, t float64) (when float64, hit bool) {
	if c.sensor || c.held || c.off {
		return 0, false
	}
	if c.a.slot != 0 && c.a.kind == Dynamic || c.b.slot != 0 && c.b.kind == Dynamic {
		w.addNearby(c)
	}
	if c.ghost && c.least <= w.Lengths.Touch {
		if w.doubt(c); !c.emerging() {
			return 0, false
		}
		return w.predict(c, t, 0)
	}
	if w.until == t && !c.ghost && c.least <= w.Lengths.Touch && c.closing > w.Lengths.Creep {
		// It strikes before the solver can feel it.
		w.expect(c, t)
		return t, true
	}
	if w.until == t && (c.a.supported || c.b.supported) && c.least > w.Lengths.Touch {
		return 0, false // the next sub-step predicts it
	}
	return w.predict(c, t, 0)
}

func (w *World) addNearby(c *contact) {
	if c.nearby {
		return
	}
	c.nearby = true
	c.version++
	a, b := c.a, c.b
	n := nearby{contact: c, a: a.slot, b: b.slot}
	if a.slot == 0 && a.awake || b.slot == 0 && b.awake || a.asleep || b.asleep {
		n.a = -1
	} else {
		bend := float64(float64(w.solver.Drives[a.slot].Curve[0]+w.solver.Drives[b.slot].Curve[0]) * w.h)
		n.gauge = c.gauge(c.clearance(a.origin, b.origin) - bend - w.Lengths.Touch)
	}
	w.nearby = append(w.nearby, n)
}

// predictNearby predicts, for the sub-step that the solver has just made, the contacts of its bodies.
func (w *World) predictNearby() {
	w.nearIdle()
	for i := range w.nearby {
		n := &w.nearby[i]
		if c := n.contact; (n.a < 0 || !w.staysClear(n.a, n.b, &n.gauge, 0)) && !c.held && (!c.unsure || c.ghost && c.emerging()) {
			w.predict(c, w.from, 0)
		}
	}
	for _, c := range w.restless {
		if c.blocks() {
			w.predict(c, w.from, 0)
		}
	}
}

// predict queues c's next impact after time t, in place of any earlier
// prediction. A watched contact strikes when its gap falls to target. A held
// one strikes when it has sunk further than the solver should be left to mend.
func (w *World) predict(c *contact, t, target float64) (when float64, hit bool) {
	c.version++
	if c.off || c.allowance > 0 || c.held && !c.fixed() && c.swamped() && math.Abs(c.closing)*w.h < c.thickness {
		return 0, false
	}
	l, until := &w.Lengths, w.dt
	if c.a.supported || c.b.supported {
		until = w.until
	}
	var a, b physics.Motion
	w.setMotion(&a, c.a, t)
	w.setMotion(&b, c.b, t)
	if c.ghost && c.unsure {
		if w.measure(c, &a, &b); c.ghost && c.least <= l.Touch {
			if !c.emerging() {
				return 0, false
			}
			target = min(c.least, 0) - l.Slop
		}
	}
	if c.held && !c.ghost {
		w.unsettle(c, &a, &b)
		gap := c.gapAt(spot{a.Position, a.Angle}, spot{b.Position, b.Angle})
		if c.restitution > 0 && gap <= l.Touch && gap >= -l.Slop &&
			c.closingSpeed(&a, &b, l.Touch+max(-gap, 0))*c.restitution > w.restSpeed(c.pressing(&a, &b, false)) {
			w.expect(c, t)
			return t, true
		}
		// Half way through each other, thin pieces would find the far side nearer.
		slop := max(min(l.Slop, float64((c.a.thickness+c.b.thickness)/2)), l.Touch)
		depth := slop
		if c.crowded() {
			depth = max(depth, c.thickness/2)
		}
		// Each further hit allows less, so that a jam ends in parking and not in overlap.
		hits := float64(1 + max(w.hitsOf(c.a), w.hitsOf(c.b)))
		target = min(gap-slop/(2*hits*hits), -depth)
	} else if target == 0 && c.restitution == 0 && c.fixed() && (c.a.supported || c.b.supported) {
		target = l.Touch / 4 // a body that slides a hair above the ground must still find the next tile
	}
	span, hit := w.timeToGap(c, &a, &b, target, until-t)
	if when = min(t+span, until); hit {
		w.expect(c, when)
	}
	return when, hit
}

func (w *World) expect(c *contact, t float64) {
	w.queue.Push(impact.Entry[*contact]{Time: t, Key: &c.key, Pair: c, Version: c.version})
}

// timeToGap returns how long the pieces of c take to come within gap, on the paths a and b.
func (w *World) timeToGap(c *contact, a, b *physics.Motion, gap, within float64) (float64, bool) {
	if c.circles && a.Acceleration == b.Acceleration {
		t, hit := physics.SweepCircles(b.Position.Sub(a.Position), b.Velocity.Sub(a.Velocity), c.a.reach+gap, c.b.reach)
		return t, hit && t <= within
	}
	speed, pull := c.normal.Dot(a.Velocity.Sub(b.Velocity)), c.normal.Dot(a.Acceleration.Sub(b.Acceleration))
	speed = max(speed+float64(max(pull, 0)*within/2), 0) +
		float64(c.a.whirl*(math.Abs(a.AngularVelocity)+float64(math.Abs(a.AngularAcceleration)*within))) + float64(c.b.whirl*(math.Abs(b.AngularVelocity)+float64(math.Abs(b.AngularAcceleration)*within)))
	if c.clearance(spot{a.Position, a.Angle}, spot{b.Position, b.Angle})-float64(speed*within) > gap+w.Lengths.Touch {
		return 0, false
	}
	found, hit := physics.TimeToGap(c.shapeA, c.pieceMotion(a), c.shapeB, *b, gap, within)
	return found.Time, hit
}

// pieceMotion returns the path of a's piece, given a's own.
func (c *contact) pieceMotion(a *physics.Motion) physics.Motion {
	m := *a
	if m.AngularVelocity == 0 && m.AngularAcceleration == 0 && c.offset != (physics.Vec2{}) {
		m.Position = m.Position.Add(c.a.turn(m.Angle).Apply(c.offset))
	} else {
		m.Pivot = m.Pivot.Sub(c.offset)
	}
	return m
}

// emerging reports whether the ghost c has a piece of a turning dynamic body.
// Hidden behind its neighbour at one corner, that may swing in with another.
func (c *contact) emerging() bool {
	turns := func(b *Body) bool { return b.pieced && b.kind == Dynamic && b.whirl != 0 }
	return (turns(c.a) || turns(c.b)) && !c.oneWay(c.a) && !c.oneWay(c.b)
}

// stopped returns a path that stays where m starts.
func stopped(m *physics.Motion) physics.Motion {
	return physics.Motion{Position: m.Position, Angle: m.Angle, Pivot: m.Pivot}
}

// doubt has c judged again when the sub-step ends.
func (w *World) doubt(c *contact) {
	if !c.unsure {
		c.unsure, w.unsure = true, append(w.unsure, c)
	}
}
