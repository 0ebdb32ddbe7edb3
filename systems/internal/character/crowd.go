package character

// A character in the thick of a crowd. Where there are many, one that is among other characters and near
// nothing else does not search or cast. It takes what it touches from its contacts, and so climbs no step,
// slips past no corner and is not snapped down. Its hits are left to the solver, as those of any crowd are.

import (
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
	populous bool // the world has enough characters to make a crowd
	leaning  []contact.ID
	others   []obstacle // one for each of those
}

// findCrowd reports whether the character is in the thick of a crowd, and then lists its resting contacts in order of key.
func (c *controller) findCrowd() bool {
	if !c.populous || c.bodies.Status[c.Body].Resting < tuning.CrowdContacts {
		return false
	}
	c.leaning = c.leaning[:0]
	for id := range c.contacts.OfBody(c.Body) {
		con := &c.contacts.Rows[id]
		if con.Sensor() {
			if c.ladderOf(con.Colliders[c.otherSide(con)]) != (area.Ladder{}) {
				return false
			}
			continue
		}
		moved := (c.colliders.Pending(con.Colliders[0])|c.colliders.Pending(con.Colliders[1]))&collider.Teleported != 0
		if c.bodies.Status[con.Other(c.Body)].Traits&body.Exact == 0 || con.OneWay || moved {
			return false
		}
		if con.Rests() && con.Blocks() {
			c.leaning = append(c.leaning, id)
		}
	}
	c.contacts.Sort(c.leaning)
	return true
}

// otherSide returns the side of one of the character's contacts that is not its own.
func (c *controller) otherSide(con *contact.Contact) int {
	return int(table.Bit(con.Bodies[0] == c.Body))
}

// touchCrowd appends the touches of the contacts that findCrowd has listed.
func (c *controller) touchCrowd() {
	var m manifold.Manifold
	c.others = table.Resize(c.others, len(c.leaning))
	for i, id := range c.leaning {
		con, at := &c.contacts.Rows[id], c.contacts.Centers(id)
		c.contacts.LoadAt(id, at, &m)
		gap, side := m.GapAt(at[0], at[1]), c.otherSide(con)
		if gap > c.lengths.Slop {
			continue
		}
		o, other := &c.others[i], con.Colliders[side]
		o.Identity, o.collider, o.body = c.colliders.Identity[other], other, con.Bodies[side]
		o.friction = c.colliders.Of(other).Material.Friction
		normal := m.Normal.Scale(float64(1 - 2*side))
		c.touches = append(c.touches, touch{obstacle: o, normal: normal, point: c.contacts.Middle(id, &m, at, c.lengths.Touch), gap: gap})
	}
}
