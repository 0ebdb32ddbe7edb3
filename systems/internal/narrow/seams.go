package narrow

// Finding the shapes that make one surface with a contact's own, for the rule on seams.

import (
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/surface"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// seamSearch is a worker's memory for sameSurface.
type seamSearch struct {
	neighbours []surface.Part
	near       []contact.ID
	colliders  []collider.ID
	children   []collider.Child
	looked     int // how many contacts and shapes it has ever looked at
}

// SeamWork returns how many contacts and shapes have been looked at in search of seams.
func (p *Phase) SeamWork() (count int) {
	for i := range p.workers {
		count += p.workers[i].looked
	}
	return count
}

// sameSurface returns the other shapes that make one surface with ground, which is one side of a
// contact and whose carrier is at a pose: its collider's own, and if that is static, those of all
// static colliders. Only those that the other side could hit count. It may leave out any far from ground.
func (p *Phase) sameSurface(w *worker, id contact.ID, side int, ground *surface.Part, at body.Pose) []surface.Part {
	contacts := p.in.Contacts
	c := &contacts.Rows[id]
	visitor, child := c.Colliders[1-side], c.Child(1-side)
	w.neighbours, w.near = w.neighbours[:0], w.near[:0]
	table.Reserve(&w.neighbours, p.in.Colliders.Spare(8))
	table.Reserve(&w.near, p.in.Colliders.Spare(tuning.SeamWalk))
	if own := c.Colliders[side]; p.alone(own) && !contacts.AnyDisabled() && !c.OneWay && !p.in.Colliders.Of(own).OneSided && !p.needsChildSearch(own, visitor) {
		shape := p.in.Colliders.Of(own).Shape
		for i := range shape.NumParts() {
			if uint32(i) != c.Child(side) {
				w.neighbours = append(w.neighbours, surface.Part{Shape: shape.Part(i), Pose: ground.Pose})
			}
		}
		return w.neighbours
	}
	if !p.walkToNeighbours(w, c.Bodies[side], visitor) {
		w.near = w.near[:0]
		p.searchForNeighbours(w, c, side, ground, at)
	}
	w.looked += len(w.near)
	for _, nextID := range w.near {
		next := &contacts.Rows[nextID]
		nextSide := 1 - next.Side(visitor)
		if nextID == id || next.Sensor() || next.Disabled || next.Child(1-nextSide) != child || next.Bodies[nextSide] != c.Bodies[side] {
			continue
		}
		if contacts.OneWay(nextID, nextSide) && (!next.Touches() || p.passes(c.Bodies[1-side])) && !contacts.OneWay(id, side) {
			continue
		}
		w.neighbours = append(w.neighbours, surface.Part{})
		contacts.SetPart(&w.neighbours[len(w.neighbours)-1], nextID, nextSide, at)
	}
	return w.neighbours
}

// alone reports whether a collider is the only one of a body.
func (p *Phase) alone(id collider.ID) bool {
	colliders := p.in.Colliders
	return !colliders.Is(id, collider.Static) && colliders.First(colliders.Body[id]) == id && colliders.Next(id) == 0
}

// walkToNeighbours puts in w.near every contact between a visitor and the seamed
// colliders of a carrier, and perhaps others. It gives up, and reports false, if there are many.
func (p *Phase) walkToNeighbours(w *worker, carrier body.ID, visitor collider.ID) bool {
	contacts, colliders := p.in.Contacts, p.in.Colliders
	add := func(id contact.ID) bool {
		w.near = append(w.near, id)
		return len(w.near) < tuning.SeamWalk
	}
	if carrier != body.World {
		for own := range colliders.OfBody(carrier) {
			for id := range contacts.OfPair(own, visitor) {
				if !add(id) {
					return false
				}
			}
		}
		return true
	}
	for id := range contacts.OfCollider(visitor) {
		if c := &contacts.Rows[id]; colliders.Is(c.Colliders[1-c.Side(visitor)], collider.Dynamic) {
			break
		}
		if !add(id) {
			return false
		}
	}
	return true
}

// searchForNeighbours puts in w.near the visitor's contacts with the shapes that lie next to ground.
func (p *Phase) searchForNeighbours(w *worker, c *contact.Contact, side int, ground *surface.Part, at body.Pose) {
	colliders, box := p.in.Colliders, ground.Shape.Bounds(ground.Pose).Inflate(p.in.Rules.SeamReach())
	w.colliders = w.colliders[:0]
	if c.Bodies[side] == body.World {
		w.colliders = p.in.Pairs.SearchStatic(box, w.colliders)
	} else {
		for own := range colliders.OfBody(c.Bodies[side]) {
			w.colliders = append(w.colliders, own)
		}
	}
	for _, owner := range w.colliders {
		w.children = colliders.Of(owner).Children(box.ToLocal(colliders.FrameAt(owner, at)), w.children[:0])
		w.looked += len(w.children)
		for i := range w.children {
			if id := p.in.Contacts.Find(owner, w.children[i].Number, c.Colliders[1-side], c.Child(1-side)); id != 0 {
				w.near = append(w.near, id)
			}
		}
	}
}
