package snapshot

// Listing the entities that a snapshot covers, and writing their components.

import (
	"math/bits"
	"reflect"
	"strconv"
	"strings"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

// A forged snapshot must not have donburi make archetypes without end.
const (
	maxCombinations = 1024
	maxLayer        = 1 << 16
)

// combination is what a snapshot knows of an archetype.
type combination struct {
	slots [(firstKept + MaxKept + 63) / 64]uint64
	layer int // the render layer plus one
}

func (c *combination) has(slot int) bool { return c.slots[slot/64]>>(slot%64)&1 != 0 }

func (c *combination) empty() bool { return c.slots == combination{}.slots }

// onlyPose reports whether there is nothing but a Position and a Rotation.
func (c *combination) onlyPose() bool {
	rest := *c
	rest.slots[0] &^= poseSlots
	return rest.empty()
}

// each yields the slots in order.
func (c *combination) each(yield func(slot int) bool) {
	for i, word := range &c.slots {
		for ; word != 0; word &= word - 1 {
			if !yield(64*i + bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}

// listing is the entities that a snapshot of the world would hold.
type listing struct {
	archetypes []combination // what is saved of each of donburi's
	members    []bridge.Row  // in order of creation
	notes      []entityNote  // by entity id
	distinct   map[combination]struct{}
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
		s.archetypes = append(s.archetypes, combination{})
		if archetype.Count() == 0 {
			continue
		}
		c := &s.archetypes[i]
		for _, component := range archetype.ComponentTypes() {
			slot := s.catalogue.slot(component)
			if slot >= 0 {
				c.slots[slot/64] |= 1 << (slot % 64)
			} else if c.layer == 0 && !s.hashing {
				c.layer = layerNumber(component)
			}
		}
		if s.hashing && c.onlyPose() {
			*c = combination{}
		}
		if c.empty() && !s.restoring {
			continue
		}
		for row, entity := range archetype.Entities() {
			// Restore also looks for one that has since lost all that was saved of it.
			if !c.empty() || s.note(entity).saved == entity {
				s.members = append(s.members, bridge.Row{Serial: s.world.Entities.Serial(entity), Entity: entity, Archetype: int32(i), Index: int32(row)})
			}
		}
	}
	bridge.SortByCreation(s.members)
	for place, m := range s.members {
		s.note(m.Entity).place = int32(place)
	}
}

// layerNumber returns the render layer whose tag this is, plus one, or else 0.
// donburi gives those tags away only by their names.
func layerNumber(component donburi.IComponentType) int {
	digits, ok := strings.CutPrefix(component.Name(), "Layer")
	if !ok || digits == "" || len(digits) > 5 || strings.Trim(digits, "0123456789") != "" || component.Typ() != reflect.TypeFor[donburi.Tag]() {
		return 0
	}
	layer, err := strconv.Atoi(digits)
	if err == nil && layer < maxLayer {
		return layer + 1
	}
	return 0
}

// combinations returns how many the members have, or a number within the limit if they are certain to be few.
func (l *listing) combinations() int {
	if len(l.archetypes) <= maxCombinations {
		return len(l.archetypes)
	}
	clear(l.distinct)
	if l.distinct == nil {
		l.distinct = map[combination]struct{}{}
	}
	for _, m := range l.members {
		l.distinct[l.archetypes[m.Archetype]] = struct{}{}
	}
	return len(l.distinct)
}

func (s *store) appendEntities(dst []byte) []byte {
	dst = wire.AppendCount(dst, len(s.members))
	words := s.catalogue.slotWords()
	for _, m := range s.members {
		c := &s.archetypes[m.Archetype]
		if !s.hashing {
			s.note(m.Entity).saved = m.Entity
			dst = wire.AppendUint64(wire.AppendUint64(dst, uint64(m.Entity)), m.Serial)
		}
		dst = wire.AppendCount(dst, c.layer)
		for _, word := range c.slots[:words] {
			dst = wire.AppendUint64(dst, word)
		}
		for slot := range c.each {
			k := &s.catalogue.slots[slot]
			value := k.get(m.Archetype, m.Index)
			if value == nil {
				dst = append(dst, 0)
			} else {
				dst = k.codec.Append(append(dst, 1), value, s)
			}
		}
	}
	return dst
}
