package bridge

// Keeping parts in step with their roots. A change to any member of a family has all its members read again, the root first.

import (
	"cmp"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
)

// families is what a bodySet knows of the parts. All of it follows from the components, so a snapshot needs none of it.
type families struct {
	partTables []*bodyTable
	members    []member         // by entity id
	parts      []donburi.Entity // as the last scan found them
	scans      uint64           // how many there have been
	relatives  []donburi.Entity // kept only to be used again
}

// member is what is known of an entity as a part, and as a root.
type member struct {
	part donburi.Entity // donburi.Null unless it is one
	mount
	pivot physics.Vec2 // the point whose velocity is the part's, in its own frame
	seen  uint64       // the last scan to have found it as a part

	checked, edited uint64 // the last scan to have looked at it as a root, and to have found its family changed
	anchor          anchor
	firstPart, next donburi.Entity // the list of a changed family, in order of creation
}

// anchor is all that parts take from a root which no table watches, as it has neither a shape nor a velocity.
type anchor struct {
	entity    donburi.Entity
	layout    any // donburi's archetype
	position  physics.Vec2
	angle     float64
	breakable components.BreakableData
}

func (s *bodySet) member(entity donburi.Entity) *member { return ByID(&s.members, entity) }

// partOf returns what is known of an entity that the last scan found to be a part, or nil.
func (s *bodySet) partOf(entity donburi.Entity) *member {
	if id := uint64(entity.Id()); id < uint64(len(s.members)) && s.members[id].part == entity && entity != donburi.Null {
		return &s.members[id]
	}
	return nil
}

// addRelatives adds to the changed rows those of their families, and puts each root before its parts.
func (s *bodySet) addRelatives(changed []Row) []Row {
	s.scans++
	for _, row := range changed {
		s.track(row.Entity).changed = true
	}
	s.findEditedFamilies()
	s.parts = s.parts[:0]
	for _, t := range s.partTables {
		s.parts = append(s.parts, t.entities...)
		for row, entity := range t.entities {
			if root := s.member(entity).root; s.member(entity).linkage == endless || root != donburi.Null && s.member(root).edited == s.scans {
				changed = s.addPart(changed, Row{s.world.Entities.Serial(entity), entity, t.archetype, int32(row)})
			}
		}
	}
	for _, root := range s.relatives {
		// Only a dynamic body depends on its parts.
		if r := s.find(root); r != nil && !r.changed && s.world.engine.Bodies.Status[r.value.Body].Kind == body.Dynamic {
			at := s.locations[r.value.Body]
			r.changed = true
			changed = append(changed, Row{s.world.Entities.Serial(root), root, at.archetype, at.row})
		}
	}
	if cap(changed) > cap(s.changed) && len(changed) <= spareRows+len(s.parts) {
		s.changed = changed
	}
	s.orderFamilies(changed)
	return changed
}

// findEditedFamilies brings the mount of each changed part up to date, and lists in s.relatives the roots whose families have changed.
func (s *bodySet) findEditedFamilies() {
	s.relatives = s.relatives[:0]
	for _, t := range s.partTables {
		for _, entity := range t.entities {
			m := s.member(entity)
			if m.part != entity {
				s.editFamily(m.root) // of an earlier part with this id
				m = s.member(entity)
				m.part, m.mount = entity, mount{}
			}
			m.seen = s.scans
			if s.track(entity).changed || m.root == donburi.Null {
				s.remount(entity)
			}
			s.checkRoot(s.member(entity).root)
		}
	}
	for _, entity := range s.parts {
		if m := s.partOf(entity); m != nil && m.seen != s.scans {
			root := m.root
			m.part, m.mount = donburi.Null, mount{}
			s.editFamily(root)
		}
	}
}

// remount follows a part's parents again, and counts both its old family and its new one as changed.
func (s *bodySet) remount(entity donburi.Entity) {
	before, now := s.member(entity).root, s.world.mountOf(s.world.Donburi.Entry(entity))
	s.member(entity).mount = now
	s.editFamily(before)
	s.editFamily(now.root)
}

func (s *bodySet) editFamily(root donburi.Entity) {
	if root == donburi.Null {
		return
	}
	m := s.member(root)
	if m.edited != s.scans {
		m.edited, m.firstPart = s.scans, donburi.Null
	}
	if len(s.relatives) == 0 || s.relatives[len(s.relatives)-1] != root {
		s.relatives = append(s.relatives, root)
	}
}

// checkRoot counts a family as changed if its root is.
func (s *bodySet) checkRoot(root donburi.Entity) {
	if root == donburi.Null {
		return
	}
	m, now := s.member(root), anchor{entity: root}
	if m.checked == s.scans && m.anchor.entity == root {
		return
	}
	r, alive := s.find(root), true
	if r == nil {
		alive = s.world.Entities.Alive(root)
	}
	if r == nil && alive {
		entry := s.world.Donburi.Entry(root)
		now = anchor{root, entry.Archetype(), ValueOf(entry, components.Position), ValueOf(entry, components.Rotation), ValueOf(entry, components.Breakable)}
	}
	if !alive || r != nil && r.changed || now != m.anchor {
		s.editFamily(root)
	}
	m.checked, m.anchor = s.scans, now
}

// addPart has a part of a changed family read.
func (s *bodySet) addPart(changed []Row, row Row) []Row {
	if r := s.track(row.Entity); !r.changed {
		r.changed = true
		s.member(row.Entity).mount = s.world.mountOf(s.world.Donburi.Entry(row.Entity)) // a new root has been marked by the parent that moved
		changed = append(changed, row)
	}
	return changed
}

// orderFamilies sorts the changed rows by creation, except that a part which is older than its root comes just after that.
// It lists the parts of each family.
func (s *bodySet) orderFamilies(changed []Row) {
	slices.SortFunc(changed, func(a, b Row) int { return cmp.Compare(b.Serial, a.Serial) })
	for _, row := range changed {
		if m := s.partOf(row.Entity); m != nil && m.root != donburi.Null {
			root := s.member(m.root)
			m = s.member(row.Entity)
			m.next, root.firstPart = root.firstPart, row.Entity
		}
	}
	rank := func(row Row) (serial uint64, after int) {
		if m := s.partOf(row.Entity); m != nil && m.root != donburi.Null {
			return max(row.Serial, s.world.Entities.Serial(m.root)), 1
		}
		return row.Serial, 0
	}
	slices.SortFunc(changed, func(a, b Row) int {
		first, afterFirst := rank(a)
		second, afterSecond := rank(b)
		return cmp.Or(cmp.Compare(first, second), afterFirst-afterSecond, cmp.Compare(a.Serial, b.Serial), cmp.Compare(a.Entity, b.Entity))
	})
}

// partsToRead returns the parts of a root that is being read, in order of creation. The list is good until the next call.
func (s *bodySet) partsToRead(root donburi.Entity) []donburi.Entity {
	s.relatives = s.relatives[:0]
	if id := uint64(root.Id()); id < uint64(len(s.members)) && s.members[id].edited == s.scans {
		for part := s.members[id].firstPart; part != donburi.Null; part = s.member(part).next {
			s.relatives = append(s.relatives, part)
		}
	}
	return s.relatives
}
