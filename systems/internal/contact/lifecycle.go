package contact

// Creating and destroying contacts.

import (
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/manifold"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// Update gives two colliders, which are in order, a contact for each match, and
// appends the new ones to created. The matches are in order of their children.
// With prune it also destroys the pair's other contacts, and takes in edits.
func (s *Store) Update(a, b collider.ID, matches []Match, prune bool, created []ID) []ID {
	edited := (s.colliders.Flags[a]|s.colliders.Flags[b])&collider.Edited != 0
	isMap := s.colliders.Is(a, collider.Composite) && s.colliders.Of(a).Tiles != nil
	var previous ID
	id := s.Pairs.Get(a, b)
	// pass goes on to the next contact of the pair, and may destroy the present one.
	pass := func(destroy bool) {
		next := s.Rows[id].sibling
		if destroy {
			s.destroyAfter(previous, id)
		} else {
			previous = id
		}
		id = next
	}
	for i := range matches {
		match := &matches[i]
		for id != 0 && s.Rows[id].Children < match.children() {
			pass(prune)
		}
		if id != 0 && s.Rows[id].Children == match.children() {
			retake := prune && (edited || isMap && s.retiled(id, match))
			replaced := retake && (s.Rows[id].Sensing != match.sensing() || s.cells.Get(id).Tile != match[0].Tile)
			if retake && !edited { // an edit has reopened it already
				s.Reopen(id)
			}
			if retake && !replaced && s.setSurface(id, match) {
				s.Disturb(id)
			}
			pass(replaced)
			if !replaced {
				continue
			}
		}
		previous = s.Create(a, b, match, previous)
		created = append(created, previous)
	}
	for id != 0 && prune {
		pass(true)
	}
	return created
}

// retiled reports whether a contact's tile is no longer the one that it was made for.
// A change to a few tiles marks only the shapes near them as edited, and a fast body has contacts far ahead.
func (s *Store) retiled(id ID, match *Match) bool {
	c, material := &s.Rows[id], match[0].Material.Mix(match[1].Material)
	return s.Shapes[id][0] != match[0].Shape || *s.cells.Get(id) != match[0].Cell || c.Sensing != match.sensing() ||
		s.Material(id) != material
}

// Create makes a swept contact with no manifold, for two colliders that are in
// order. It follows the pair's contact previous, or comes first if that is 0.
func (s *Store) Create(a, b collider.ID, match *Match, previous ID) ID {
	id := s.ids.Take()
	table.Extend(&s.Rows, s.ids.Rows())
	table.Extend(&s.Shapes, s.ids.Rows())
	table.Extend(&s.ends, s.colliders.Rows())
	s.cells.Extend(s.ids.Rows())
	c := &s.Rows[id]
	c.Colliders = [2]collider.ID{a, b}
	c.Bodies = [2]body.ID{s.colliders.Carrier(a), s.colliders.Carrier(b)}
	c.Children = match.children()
	c.Sensing = match.sensing()
	c.Disabled = s.disabled.Get(a, b) != 0
	if previous == 0 {
		c.sibling = s.Pairs.Get(a, b)
	} else {
		c.sibling = s.Rows[previous].sibling
	}
	s.setSibling(c, previous, id)
	s.byChildren.add(id, c)
	s.link(id, 0)
	s.link(id, 1)
	s.setSurface(id, match)
	*s.takeSlot(c) = manifold.Manifold{}
	s.list(id)
	if len(s.breaks) > 0 && s.Broken(id) {
		s.Skip(id)
	}
	return id
}

// setSibling makes id the contact that follows previous in c's pair.
func (s *Store) setSibling(c *Contact, previous, id ID) {
	if previous == 0 {
		s.Pairs.Set(c.Colliders[0], c.Colliders[1], id)
	} else {
		s.Rows[previous].sibling = id
	}
}

// setSurface gives a contact what follows from its child shapes, and reports
// whether that changed A's shape, its solid side or the friction.
func (s *Store) setSurface(id ID, match *Match) (changed bool) {
	c, shapes := &s.Rows[id], Shapes{match[0].Shape, match[1].Shape}
	first, second := s.colliders.Of(c.Colliders[0]), s.colliders.Of(c.Colliders[1])
	material := match[0].Material.Mix(match[1].Material)
	changed = s.Shapes[id][0] != shapes[0] || s.Material(id).Friction != material.Friction
	if s.Shapes[id] != shapes {
		s.Shapes[id] = shapes
		c.Measured = false
		if c.slot != 0 && c.listIndex() == SweptSensors { // a new contact has no slot yet
			*s.Leeway(id) = Leeway{}
		}
	}
	table.SetBits(&c.marks, tiled, first.Tiles != nil)
	if first.Tiles != nil {
		cell := match[0].Cell
		table.DropZeroSigns(&cell.Side.X, &cell.Side.Y)
		changed = changed || s.cells.Get(id).Side != cell.Side || s.cells.Get(id).Strength != cell.Strength
		s.cells.Set(id, cell)
	}
	rocks := false
	if !first.Round || !second.Round {
		_, rocks = s.rockingSide(id)
	}
	table.SetBits(&c.marks, special, rocks || first.SurfaceSpeed != 0 || second.SurfaceSpeed != 0 || first.RollingResistance > 0 || second.RollingResistance > 0)
	c.Surface = Surface{
		Friction: material.Friction, Restitution: material.Restitution,
		Curved: first.Round || second.Round || shapes[0].Radius() > 0 || shapes[1].Radius() > 0, OneWay: match[0].OneWay() || match[1].OneWay(), Thickness: physics.MaxSize,
	}
	for _, of := range c.Bodies {
		p := s.bodies.Of(of)
		if p.InvMass != 0 {
			c.Thickness = min(c.Thickness, float32(p.Thickness))
		} else {
			c.Fixed = true
		}
	}
	c.Circles = first.Round && second.Round && !c.Fixed && !c.OneWay
	if c.is(decided) {
		s.choices[id].Material = material
		s.applyDecision(id)
	}
	if breakable := first.Breakable || second.Breakable || match[0].Strength != 0; breakable || first.Tallied || second.Tallied || c.is(watched) {
		s.setWatched(id, false)
		table.SetBits(&c.marks, fragile, breakable && !c.Sensor())
		s.setWatched(id, (breakable || first.Tallied || second.Tallied) && !c.Sensor())
	}
	return changed
}

// Disturb wakes the bodies of a contact if they lean on each other.
func (s *Store) Disturb(id ID) {
	if c := &s.Rows[id]; !c.Sensor() && (c.Rests() || c.Touches()) {
		s.bodies.Wake(c.Bodies[0])
		s.bodies.Wake(c.Bodies[1])
	}
}

// Destroy ends all contacts of two colliders, with an event if they touched. What
// leaned on one wakes. They go in order of key, as the event names the tile of the last.
func (s *Store) Destroy(a, b collider.ID) {
	for id := range s.OfPair(a, b) {
		s.destroyAfter(0, id)
	}
}

func (s *Store) destroyAfter(previous, id ID) {
	c := &s.Rows[id]
	s.Disturb(id)
	s.announce(&change{contact: id})
	s.setWatched(id, false)
	s.skips -= int(table.Bit(c.Skipped()))
	s.setSibling(c, previous, c.sibling)
	s.byChildren.remove(id, c)
	s.unlink(id, 0)
	s.unlink(id, 1)
	if c.Constraint() {
		s.solver.Remove(id)
	} else {
		s.releaseSlot(c)
	}
	if c.Set == Resting {
		s.countResting(c, -1)
	}
	*c = Contact{}
	s.Shapes[id] = Shapes{}
	s.cells.Clear(id)
	s.ids.Release(id)
}

// Refilter follows a change to a collider's kind, outline or filter, for which
// its contacts have been reopened. It destroys those that may no longer exist, or all.
func (s *Store) Refilter(of collider.ID, all bool) {
	s.scratch = slices.AppendSeq(s.scratch[:0], s.OfCollider(of))
	for _, id := range s.scratch {
		c := &s.Rows[id]
		if all || !s.colliders.CanCollide(c.Colliders[0], c.Colliders[1]) { // or its row is free, as its pair has gone
			s.Destroy(c.Colliders[0], c.Colliders[1])
			continue
		}
		side := c.Side(of)
		s.unlink(id, 1-side) // it may have become immovable, or ceased to be
		s.link(id, 1-side)
		if carrier := s.colliders.Carrier(of); carrier != c.Bodies[side] {
			s.Move(id, Swept)
			c.Bodies[side] = carrier
			c.Measured = false
			s.entry(c).Bodies = c.Bodies
			s.writeGap(c)
		}
	}
}

// Clear removes every contact, with no event and without waking anything.
func (s *Store) Clear() {
	s.enableAll()
	for id := range ID(len(s.Shapes)) {
		s.cells.Clear(id)
	}
	for id := range s.bodies.Status {
		s.bodies.Status[id].Resting = 0
	}
	for set := range s.Lists {
		s.Lists[set] = s.Lists[set][:0]
	}
	for set := range s.Gaps {
		s.Gaps[set] = s.Gaps[set][:0]
	}
	clear(s.Shapes)
	clear(s.ends)
	s.Rows, s.Shapes = s.Rows[:1], s.Shapes[:0]
	s.changes, s.Leeways = s.changes[:0], s.Leeways[:0]
	s.forgetBreaks()
	s.Watched, s.skips, s.fragiles = s.Watched[:0], 0, 0
	s.Pairs.Clear()
	s.byChildren.clear()
	s.ids.Reset()
	s.freeSlots.Reset()
	s.solver.Clear()
}
