package snapshot

// Listing the entities that a snapshot covers, and writing their components.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/catalog"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

// listing is the entities that a snapshot of the world would hold.
type listing struct {
	archetypes []catalog.Combination // what is saved of each of donburi's
	members    []bridge.Row          // in order of creation
	notes      []entityNote          // by entity id
	distinct   map[catalog.Combination]struct{}
}

// entityNote is what a store remembers about an entity id.
type entityNote struct {
	saved donburi.Entity // the last with this id to have been in a snapshot
	place int32          // in the snapshot at hand; stale if the entity is not there
}

func (l *listing) note(entity donburi.Entity) *entityNote { return bridge.ByID(&l.notes, entity) }

// listEntities fills in the listing.
func (s *store) listEntities() {
	s.archetypes = s.archetypes[:0]
	s.members = s.members[:0]
	for i, archetype := range s.world.Donburi.Archetypes() {
		s.archetypes = append(s.archetypes, catalog.Combination{})
		if archetype.Count() == 0 {
			continue
		}
		c := &s.archetypes[i]
		*c = s.catalog.Combine(archetype.ComponentTypes())
		if s.hashing {
			c.Layer = 0
		}
		if s.hashing && c.OnlyPose() {
			*c = catalog.Combination{}
		}
		if c.Empty() && !s.world.Restoring {
			continue
		}
		for row, entity := range archetype.Entities() {
			// Restore also looks for one that has since lost all that was saved of it.
			if !c.Empty() || s.note(entity).saved == entity || s.world.Entities.Restored(entity) {
				s.members = append(s.members, bridge.Row{Serial: s.world.Entities.Serial(entity), Entity: entity, Archetype: int32(i), Index: int32(row)})
			}
		}
	}
	bridge.SortByCreation(s.members)
	for place, m := range s.members {
		s.note(m.Entity).place = int32(place)
	}
}

// combinations returns how many the members have, or a number within the limit if they are certain to be few.
func (l *listing) combinations() int {
	if len(l.archetypes) <= catalog.MaxCombinations {
		return len(l.archetypes)
	}
	clear(l.distinct)
	if l.distinct == nil {
		l.distinct = map[catalog.Combination]struct{}{}
	}
	for _, m := range l.members {
		l.distinct[l.archetypes[m.Archetype]] = struct{}{}
	}
	return len(l.distinct)
}

func (s *store) appendEntities(dst []byte) []byte {
	dst = wire.AppendCount(dst, len(s.members))
	words := s.catalog.Words()
	for _, m := range s.members {
		c := &s.archetypes[m.Archetype]
		if !s.hashing {
			s.note(m.Entity).saved = m.Entity
			dst = wire.AppendUint64(wire.AppendUint64(dst, uint64(m.Entity)), m.Serial)
		}
		dst = wire.AppendCount(dst, c.Layer)
		for _, word := range c.Slots[:words] {
			dst = wire.AppendUint64(dst, word)
		}
		for slot := range c.Each {
			k := &s.catalog.Slots[slot]
			value := k.Get(m.Archetype, m.Index)
			if value == nil {
				dst = append(dst, 0)
			} else {
				dst = k.Codec.Append(append(dst, 1), value, s)
			}
		}
	}
	return dst
}
