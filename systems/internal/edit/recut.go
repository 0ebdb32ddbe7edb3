package edit

// Giving static terrain the shape that a cut has left. The contacts go on with the new
// parts, and only the sleepers at the material that has come or gone are woken.

import (
	"slices"
	"sort"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/surface"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// CanRecut reports whether Recut can give an object a shape: it is static and solid, has another
// shape now, and has no edit waiting, so that its contacts are those of that shape.
func (e *Editor) CanRecut(o Object, shape physics.Shape) bool {
	def := e.Colliders.Of(o.Collider)
	return def.Shape != shape && def.Shape.Err() == nil && shape.Err() == nil &&
		e.Colliders.Is(o.Collider, collider.Static) && !def.Sensor && e.Colliders.Pending(o.Collider) == 0
}

// recut is one call of Recut.
type recut struct {
	*Editor
	lengths        *tuning.Lengths
	terrain        collider.ID
	frame          physics.Pose
	before, after  physics.Shape
	removed, added []int // as physics.ChangedParts gives them
}

// Recut changes the shape of a static object. Beside a pass over the object's contacts, its cost depends on the parts that differ.
func (e *Editor) Recut(o Object, shape physics.Shape, lengths *tuning.Lengths) {
	def, state, bounds := e.DefOf(o), e.StateOf(o), e.Colliders.Bounds[o.Collider]
	r := recut{Editor: e, lengths: lengths, terrain: o.Collider, frame: e.Colliders.Frame(o.Collider), before: def.Shape, after: shape}
	r.removed, r.added = physics.ChangedParts(def.Shape, shape)

	def.Shape = shape
	if b := e.bodyOf(o); b != body.World {
		e.defineBody(b, &def, state, false)
	}
	e.Colliders.Define(o.Collider, &def.ColliderDef, &state)
	e.Colliders.Enclose(o.Collider)
	if e.Colliders.Bounds[o.Collider] != bounds {
		e.Pairs.Put(o.Collider)
	}
	if min(r.before.NumParts(), shape.NumParts()) <= tuning.FewChildPairs { // whether its pairs need a search for children may have changed
		e.Pairs.Reindex(o.Collider)
	}

	near := r.collidersNear()
	r.wakeSleepers(near)
	orphans := r.renumber()
	for _, id := range orphans {
		c := &e.Contacts.Rows[id]
		near = append(near, c.Colliders[1-c.Side(r.terrain)])
	}
	slices.Sort(near)
	near = slices.Compact(near)
	for _, other := range near {
		r.reopen(other)
	}
	r.rehouse(orphans)
	for _, other := range near {
		e.Contacts.SortPair(r.terrain, other)
	}
	e.Islands.Wake()
}

// collidersNear returns those that may feel the parts which have changed.
func (r *recut) collidersNear() (near []collider.ID) {
	var boxes []physics.Bounds
	for _, i := range r.removed {
		boxes = append(boxes, r.before.Part(i).Bounds(r.frame))
	}
	for _, i := range r.added {
		boxes = append(boxes, r.after.Part(i).Bounds(r.frame))
	}
	box := boxes[0]
	for _, next := range boxes[1:] {
		box = box.Union(next)
	}
	box = box.Inflate(r.lengths.Margin)
	r.found = r.Pairs.Search(box, r.found[:0])
	for _, other := range r.found {
		if !r.Colliders.CanCollide(r.terrain, other) {
			continue
		}
		// The search goes by enlarged bounds, on which no result may depend. A pair that had no part in those must be looked at again.
		r.Pairs.Reindex(other)
		if r.Colliders.Of(other).Bounds(r.Colliders.Frame(other)).Overlaps(box) {
			near = append(near, other)
		}
	}
	return near
}

// wakeSleepers wakes those of some colliders that touch the material which has come or gone.
func (r *recut) wakeSleepers(colliders []collider.ID) {
	var region []physics.Shape
	compared := false
	for _, other := range colliders {
		def, of := r.Colliders.Of(other), r.Colliders.Carrier(other)
		if r.Bodies.Status[of].Sleep != body.Asleep || def.Tiles != nil {
			continue
		}
		if !compared {
			region, compared = physics.ChangedRegion(r.before, r.after), true
		}
		frame, reach := r.Colliders.Frame(other), 2*r.lengths.Slop
		box := def.Bounds(frame).Inflate(reach)
		touches := func(part physics.Shape) bool {
			return part.Bounds(r.frame).Overlaps(box) && physics.Distance(part, r.frame, def.Shape, frame) <= reach
		}
		if slices.ContainsFunc(region, touches) {
			r.Bodies.Wake(of)
		}
	}
}

// orphanNumber is added to the Number of a part that has gone, so that it is not taken for a part of the new shape.
const orphanNumber = 1 << 31

// renumber gives the contacts the new Numbers of their parts, and returns in order of key those whose part has gone.
func (r *recut) renumber() (orphans []contact.ID) {
	for id := range r.Contacts.OfCollider(r.terrain) {
		side := r.Contacts.Rows[id].Side(r.terrain)
		number := int(r.Contacts.Rows[id].Child(side))
		goneBefore, gone := slices.BinarySearch(r.removed, number)
		if gone {
			r.Contacts.Renumber(id, side, uint32(number)|orphanNumber)
			orphans = append(orphans, id)
			continue
		}
		rank := number - goneBefore // among the parts that both shapes have
		newBefore := sort.Search(len(r.added), func(k int) bool { return r.added[k]-k > rank })
		r.Contacts.Renumber(id, side, uint32(rank+newBefore))
	}
	r.Contacts.Sort(orphans)
	return orphans
}

// reopen has the next tick look again at how a collider meets the static world, as a new part bears on the seams of its neighbours.
func (r *recut) reopen(other collider.ID) {
	r.Pairs.Reindex(other)
	terrain, def := r.Colliders.Of(r.terrain), r.Colliders.Of(other)
	status := &r.Bodies.Status[r.Colliders.Carrier(other)]
	// The narrowphase looks for the parts near a dynamic body whenever that moves, unless the two are small and of a size.
	small := terrain.Shape.NumParts()*def.Shape.NumParts() <= tuning.FewChildPairs && max(terrain.Radius, def.Radius) <= tuning.SimilarSize*min(terrain.Radius, def.Radius)
	edited := small || status.Kind != body.Dynamic
	for id := range r.Contacts.OfCollider(other) {
		if edited || status.Sleep != body.Asleep && r.Contacts.Rows[id].Fixed {
			r.Contacts.Reopen(id)
		}
	}
	if edited {
		r.Colliders.MarkEdited(other, 0)
	}
}

// rehouse moves each orphan that touches to a new part in the same place, and destroys the others.
// Those go last, so that a touch which goes on gives no event.
func (r *recut) rehouse(orphans []contact.ID) {
	orphans = slices.DeleteFunc(orphans, r.transfer)
	for _, id := range orphans {
		r.Contacts.Drop(id)
	}
}

// transfer reports whether it has found a new part for a contact.
func (r *recut) transfer(id contact.ID) bool {
	contacts := r.Contacts
	c := &contacts.Rows[id]
	side := c.Side(r.terrain)
	other, child := c.Colliders[1-side], c.Child(1-side)
	def := r.Colliders.Of(other)
	if !c.Touches() && !c.Rests() && !c.Skipped() || int(child) >= def.Shape.NumParts() || def.Shape.Part(int(child)) != contacts.Shapes[id][1-side] {
		return false
	}
	visitor := surface.Part{Shape: contacts.Shapes[id][1-side], Pose: r.Colliders.Frame(other)}
	best, least := -1, 2*r.lengths.Slop
	r.after.PartsIn(visitor.Shape.Bounds(visitor.Pose).Inflate(least).ToLocal(r.frame), func(i int) bool {
		if _, isNew := slices.BinarySearch(r.added, i); isNew && !r.paired(uint32(i), other, child) {
			if gap := -physics.Nearest(r.after.Part(i), r.frame, visitor.Shape, visitor.Pose, 0).Depth; gap < least {
				best, least = i, gap
			}
		}
		return true
	})
	if best < 0 {
		return false
	}
	var match contact.Match
	ground, guest := r.Colliders.Of(r.terrain).Part(best), def.Part(int(child))
	match[side], match[1-side] = &ground, &guest
	contacts.Transfer(id, &match)
	return true
}

// paired reports whether a part of the terrain has a contact with a child of another collider. The pair's contacts need not be in order.
func (r *recut) paired(part uint32, other collider.ID, child uint32) bool {
	for id := range r.Contacts.OfPair(r.terrain, other) {
		c := &r.Contacts.Rows[id]
		if side := c.Side(r.terrain); c.Child(side) == part && c.Child(1-side) == child {
			return true
		}
	}
	return false
}
