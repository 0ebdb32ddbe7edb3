package character

// Telling when a character is being crushed.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/event"
	"github.com/tendon2d/tendon/systems/internal/manifold"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// checkCrush sets whether the character is crushed, and announces the start of that.
func (a *agent) checkCrush() {
	press := a.press()
	if press != nil && !a.Crushed {
		a.announce(event.Crushed, press, a.dt, max(0, a.velocityOf(press).Sub(a.Velocity).Dot(press.normal)))
	}
	a.Crushed = press != nil
}

// press returns what squeezes the character against something else, or nil.
func (a *agent) press() *touch {
	l := a.lengths
	for i := range a.touches {
		first := &a.touches[i]
		// Deep in a press, the nearest way out says nothing of where it came from.
		if a.Crushed && first.gap < -2*l.Slop && a.driven(first) {
			return first
		}
		for k := range a.touches {
			second := &a.touches[k]
			cosine, depth := first.normal.Dot(second.normal), -first.gap-second.gap
			if cosine > tuning.FacingCosine || depth <= l.Flush || !a.driven(first) || !a.backed(second.body, a.Body, second.normal, tuning.CrushDepth, false) {
				continue
			}
			closing := a.velocityOf(first).Sub(a.velocityOf(second)).Dot(first.normal)
			if depth > 4*l.Slop || cosine < tuning.SquarelyCosine && first.fixed && second.fixed && (closing > l.Creep || a.Crushed) {
				if closing > 0 && a.bodies.Status[second.body].Kind == body.Kinematic && a.velocityOf(first).Dot(first.normal) < a.velocityOf(second).Dot(second.normal) {
					return second
				}
				return first
			}
		}
	}
	return nil
}

// driven reports whether t is a kinematic body, or is pressed on to the character by one.
func (a *agent) driven(t *touch) bool {
	return a.backed(t.body, a.Body, t.normal, tuning.CrushDepth, true)
}

// backed reports whether a body, which pushes from along normal, cannot give way:
// it is immovable, or leans on what is. With kinematic, static bodies do not count.
func (a *agent) backed(id, from body.ID, normal physics.Vec2, depth int, kinematic bool) bool {
	if kind := a.bodies.Status[id].Kind; kind != body.Dynamic || depth == 0 {
		return kind == body.Kinematic || kind == body.Static && !kinematic
	}
	var m manifold.Manifold
	for at := range a.contacts.OfBody(id) {
		c := &a.contacts.Rows[at]
		if c.Other(id) == from || !c.Touches() || !c.Blocks() {
			continue
		}
		a.contacts.Load(at, &m)
		if c.Bodies[0] == id {
			m.Normal = m.Normal.Neg()
		}
		if m.Normal.Dot(normal) > tuning.BackingCosine && a.backed(c.Other(id), id, normal, depth-1, kinematic) {
			return true
		}
	}
	return false
}
