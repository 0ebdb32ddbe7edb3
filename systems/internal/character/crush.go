package character

// Telling when a character is being crushed.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/event"
	"github.com/tendon2d/tendon/systems/internal/manifold"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// checkCrush sets whether the character is crushed, and announces the start of that.
func (c *controller) checkCrush() {
	crusher := c.findCrusher()
	if crusher != nil && !c.Crushed {
		c.emit(event.Crushed, crusher, c.dt, max(0, c.velocityOf(crusher).Sub(c.Velocity).Dot(crusher.normal)))
	}
	c.Crushed = crusher != nil
}

// findCrusher returns what squeezes the character against something else, or nil.
func (c *controller) findCrusher() *touch {
	l := c.lengths
	if c.packed {
		if !c.nearKinematic(c.Body, tuning.CrushDepth+1) {
			return nil
		}
		for i := range c.touches {
			_, c.touches[i].gap = c.measure(&c.touches[i])
		}
	}
	for i := range c.touches {
		first := &c.touches[i]
		// Once it is deep inside the crusher, the normal says nothing of where that came from, so it stays crushed.
		if c.Crushed && first.gap < -tuning.StillCrushedSlops*l.Slop && c.drivenByKinematic(first) {
			return first
		}
		for k := range c.touches {
			second := &c.touches[k]
			cosine, depth := first.normal.Dot(second.normal), -first.gap-second.gap
			if cosine > tuning.FacingCosine || depth <= l.Flush {
				continue
			}
			if !c.drivenByKinematic(first) {
				break
			}
			if !c.unyielding(second.body, c.Body, second.normal, tuning.CrushDepth, false) {
				continue
			}
			closing := c.velocityOf(first).Sub(c.velocityOf(second)).Dot(first.normal)
			if depth > tuning.CrushedSlops*l.Slop || cosine < tuning.SquarelyCosine && first.fixed && second.fixed && (closing > l.Creep || c.Crushed) {
				if closing > 0 && c.bodies.Status[second.body].Kind == body.Kinematic && c.velocityOf(first).Dot(first.normal) < c.velocityOf(second).Dot(second.normal) {
					return second
				}
				return first
			}
		}
	}
	return nil
}

// drivenByKinematic reports whether t is a kinematic body, or is pressed on to the character by one.
func (c *controller) drivenByKinematic(t *touch) bool {
	return c.unyielding(t.body, c.Body, t.normal, tuning.CrushDepth, true)
}

// unyielding reports whether the body id, which pushes on from along normal, cannot give way: it is
// immovable, or leans on what is through at most depth others. With kinematic, static bodies do not
// count.
func (c *controller) unyielding(id, from body.ID, normal physics.Vec2, depth int, kinematic bool) bool {
	if kind := c.bodies.Status[id].Kind; kind != body.Dynamic || depth == 0 {
		return kind == body.Kinematic || kind == body.Static && !kinematic
	}
	if kinematic && !c.nearKinematic(id, depth) {
		return false
	}
	var m manifold.Manifold
	for at := range c.contacts.OfBody(id) {
		con := &c.contacts.Rows[at]
		if con.Other(id) == from || !con.Touches() || !con.Blocks() {
			continue
		}
		c.contacts.Load(at, &m)
		if con.Bodies[0] == id {
			m.Normal = m.Normal.Neg()
		}
		if m.Normal.Dot(normal) > tuning.LeaningCosine && c.unyielding(con.Other(id), id, normal, depth-1, kinematic) {
			return true
		}
	}
	return false
}

// kinematicReach says how many touching contacts lie between each body and the nearest kinematic one.
// It spares each character of a heap a search through the heap.
type kinematicReach struct {
	known   bool    // for this tick
	steps   []uint8 // by body: that number plus one, or 0 if it is more than tuning.CrushDepth + 1
	reached []body.ID
}

// nearKinematic reports whether at most depth touching contacts lead from a body to a kinematic one.
func (c *controller) nearKinematic(id body.ID, depth int) bool {
	if !c.reach.known {
		c.spreadFromKinematics()
	}
	steps := int(c.reach.steps[id])
	return steps != 0 && steps <= depth+1
}

func (c *controller) spreadFromKinematics() {
	r, status := &c.reach, c.bodies.Status
	r.known = true
	r.steps = table.Resize(r.steps, len(status))
	clear(r.steps)
	r.reached = r.reached[:0]
	table.Reserve(&r.reached, len(status))
	for id := range status {
		if status[id].Kind == body.Kinematic {
			r.steps[id] = 1
			r.reached = append(r.reached, body.ID(id))
		}
	}
	for i := 0; i < len(r.reached) && r.steps[r.reached[i]] <= tuning.CrushDepth+1; i++ {
		from := r.reached[i]
		for at := range c.contacts.OfBody(from) {
			con := &c.contacts.Rows[at]
			if next := con.Other(from); con.Touches() && r.steps[next] == 0 && status[next].Kind == body.Dynamic {
				r.steps[next] = r.steps[from] + 1
				r.reached = append(r.reached, next)
			}
		}
	}
}
