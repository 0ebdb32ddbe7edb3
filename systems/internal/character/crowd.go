package character

// A character in the thick of a crowd. Where there are many, one that leans on other characters and is near
// nothing else that moves does not search for them or cast against them. It takes those that it touches from its
// contacts, and so never steps up or is snapped down on to one. Its hits on them are left to the solver, as those of any crowd are.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/area"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/manifold"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// crowd is the neighbours of the one character that is being worked on.
type crowd struct {
	populous   bool // the world has enough characters to make a crowd
	nearStatic bool // it has a contact with a static collider
	leaning    []neighbour
	others     []obstacle // one for each of those
}

// neighbour is a contact in which the character touches another.
type neighbour struct {
	contact contact.ID
	side    int32  // the other's
	serial  uint64 // of the other's collider
}

// findCrowd reports whether the character is in the thick of a crowd, and then lists its neighbours in order of creation.
func (c *controller) findCrowd() bool {
	if !c.populous || c.bodies.Status[c.Body].Resting < tuning.CrowdContacts {
		return false
	}
	c.leaning, c.nearStatic = c.leaning[:0], false
	resting := 0
	for id := range c.contacts.OfBody(c.Body) {
		con := &c.contacts.Rows[id]
		side := table.Bit(con.Bodies[0] == c.Body)
		other, status := con.Colliders[side], &c.bodies.Status[con.Bodies[side]]
		switch {
		case con.Sensor():
			if c.ladderOf(other) != (area.Ladder{}) {
				return false
			}
		case status.Kind == body.Static:
			c.nearStatic = true
		case status.Traits&body.Exact == 0 || con.OneWay || (c.colliders.Pending(con.Colliders[0])|c.colliders.Pending(con.Colliders[1]))&collider.Teleported != 0:
			return false
		case con.Rests() && con.Blocks():
			resting++
			if con.Touches() {
				c.addNeighbour(neighbour{id, int32(side), c.colliders.Identity[other].Serial})
			}
		}
	}
	return resting >= tuning.CrowdContacts
}

// addNeighbour puts a neighbour in its place in the list.
func (c *controller) addNeighbour(next neighbour) {
	list, at := append(c.leaning, next), len(c.leaning)
	for ; at > 0; at-- {
		before := &list[at-1]
		if before.serial < next.serial || before.serial == next.serial && c.contacts.Key(before.contact).Compare(c.contacts.Key(next.contact)) < 0 {
			break
		}
		list[at] = *before
	}
	list[at] = next
	c.leaning = list
}

// touchCrowd appends a touch for each neighbour that findCrowd has listed. It has no gap and no point, as few need those: see measure.
func (c *controller) touchCrowd() {
	c.others = table.Resize(c.others, len(c.leaning))
	for i, next := range c.leaning {
		con, o := &c.contacts.Rows[next.contact], &c.others[i]
		o.collider, o.body, o.contact = con.Colliders[next.side], con.Bodies[next.side], next.contact
		o.Identity, o.friction = c.colliders.Identity[o.collider], c.colliders.Of(o.collider).Material.Friction
		c.touches = append(c.touches, touch{obstacle: o, normal: c.contacts.Normal(next.contact).Scale(float64(1 - 2*next.side))})
	}
}

// measure returns the point and the gap of any touch, even one from touchCrowd.
func (c *controller) measure(t *touch) (point physics.Vec2, gap float64) {
	if t.contact == 0 {
		return t.point, t.gap
	}
	var m manifold.Manifold
	at := c.contacts.Centers(t.contact)
	c.contacts.LoadAt(t.contact, at, &m)
	return c.contacts.Middle(t.contact, &m, at, c.lengths.Touch), m.GapAt(at[0], at[1])
}
