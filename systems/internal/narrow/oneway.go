package narrow

// Contacts with a shape that is solid from one side only.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/surface"
)

// stops reports whether the one-way shapes of a contact are solid for a manifold.
func (p *Phase) stops(id contact.ID, found *physics.Manifold, parts *[2]surface.Part, paths *contact.Paths, standing bool) bool {
	contacts, l := p.in.Contacts, p.in.Lengths
	c, point := &contacts.Rows[id], found.Points[0].Position
	// What is still on its way out of a one-way surface has not landed on it.
	leaving := !(paths[1].VelocityAt(point).Sub(paths[0].VelocityAt(point)).Dot(found.Normal) <= l.Creep)
	standing = standing || p.onChain(c) || (!leaving || p.teleported(c)) && p.inFrontOfChain(id, parts)
	if !standing && found.Depth > l.Touch && leaving {
		return false
	}
	m := *found
	velocity := paths[1].Velocity.Sub(paths[0].Velocity).Add(p.swing(c.Bodies[1], &paths[1], point)).Sub(p.swing(c.Bodies[0], &paths[0], point))
	for side := range parts {
		if contacts.OneWay(id, side) {
			way := p.in.Colliders.Of(c.Colliders[side]).OneWayOf(c.Child(side), contacts.Cell(id, side).Side)
			ground := parts[side]
			if of := c.Bodies[side]; of != body.World && p.in.Colliders.Of(c.Colliders[side]).Round { // a circle's frame leaves out its angle, but its solid side turns
				ground.Pose.Rotation = p.in.Bodies.Turn(of, paths[side].Angle)
			}
			visit := surface.Visit{Ground: &ground, Body: &parts[1-side], Velocity: velocity, Standing: standing}
			if p.passes(c.Bodies[1-side]) || !p.in.Rules.Blocks(&way, &m, &visit) {
				return false
			}
		}
		surface.Flip(&m)
		velocity = velocity.Neg()
	}
	return true
}

// onChain reports whether a contact is with a one-sided chain that holds the body at some segment. The body is
// then in front of the chain, however far it has sunk into this segment while another one hid it.
func (p *Phase) onChain(c *contact.Contact) bool {
	if !p.in.Colliders.Of(c.Colliders[0]).OneSided && !p.in.Colliders.Of(c.Colliders[1]).OneSided || p.teleported(c) {
		return false
	}
	for id := range p.in.Contacts.OfPair(c.Colliders[0], c.Colliders[1]) {
		if next := &p.in.Contacts.Rows[id]; next.Touches() && !next.Sensor() {
			return true
		}
	}
	return false
}

// inFrontOfChain reports whether a contact is with a segment of a one-sided chain, and the body's centre is
// on the solid side. However it came to overlap that segment, it may not sink any further.
func (p *Phase) inFrontOfChain(id contact.ID, parts *[2]surface.Part) bool {
	c := &p.in.Contacts.Rows[id]
	for side, ground := range parts {
		if of := p.in.Colliders.Of(c.Colliders[side]); of.OneSided && p.in.Contacts.OneWay(id, side) && ground.Shape.NumVertices() == 2 {
			center := parts[1-side].Pose.ToWorld(parts[1-side].Shape.Centroid())
			way := of.OneWayOf(c.Child(side), p.in.Contacts.Cell(id, side).Side)
			return ground.Reach(center, ground.Pose.Rotation.Apply(way.Side)) < 0
		}
	}
	return false
}

func (p *Phase) passes(id body.ID) bool { return p.in.Bodies.Status[id].Traits&body.PassesOneWay != 0 }
