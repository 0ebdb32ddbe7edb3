package systems

// Listing the entities that a snapshot covers, and writing their components.

import (
	"cmp"
	"math/bits"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/systems/internal/wire"
)

// A forged snapshot must not have donburi make layouts without end.
const (
	maxCombinations = 1024
	maxLayer        = 1 << 16
)

// combination is what a snapshot knows of a layout.
type combination struct {
	slots [(firstKept + MaxKept) / 64]uint64
	layer int // the render layer plus one
}

func (c *combination) has(slot int) bool { return c.slots[slot/64]>>(slot%64)&1 != 0 }

func (c *combination) empty() bool { return c.slots == combination{}.slots }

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

// census is the entities that a snapshot of the world would hold.
type census struct {
	layouts  []combination
	members  []member // in order of creation
	distinct map[combination]struct{}
}

type member struct {
	birth       uint64
	entity      donburi.Entity
	layout, row int32
}

// count takes the census.
func (s *snapshots) count() {
	s.layouts, s.members = s.layouts[:0], s.members[:0]
	for layout, archetype := range s.world.Archetypes() {
		if s.layouts = append(s.layouts, combination{}); archetype.Count() == 0 {
			continue
		}
		c := &s.layouts[layout]
		for _, component := range archetype.ComponentTypes() {
			if slot := s.slot(component); slot >= 0 {
				c.slots[slot/64] |= 1 << (slot % 64)
			} else if c.layer == 0 && !s.hashing {
				c.layer = layerNumber(component)
			}
		}
		if s.hashing && c.slots[0]&^poseSlots == 0 {
			*c = combination{}
		}
		if c.empty() && !s.busy {
			continue
		}
		for row, entity := range archetype.Entities() {
			// Restore also looks for one that has since lost all that was saved of it.
			if r := s.record(entity); !c.empty() || r.saved {
				s.members = append(s.members, member{r.birth, entity, int32(layout), int32(row)})
			}
		}
	}
	slices.SortFunc(s.members, func(a, b member) int {
		if a.birth != b.birth {
			return cmp.Compare(a.birth, b.birth)
		}
		return cmp.Compare(a.entity, b.entity)
	})
	for place, m := range s.members {
		s.record(m.entity).place = int32(place)
	}
}

// layerNumber returns the render layer whose tag this is, plus one, or else 0.
// donburi gives those tags away only by their names.
func layerNumber(component donburi.IComponentType) int {
	digits, ok := strings.CutPrefix(component.Name(), "Layer")
	if !ok || digits == "" || len(digits) > 5 || strings.Trim(digits, "0123456789") != "" || component.Typ() != reflect.TypeFor[donburi.Tag]() {
		return 0
	}
	if layer, err := strconv.Atoi(digits); err == nil && layer < maxLayer {
		return layer + 1
	}
	return 0
}

// combinations returns how many the census has, or a number within the limit if they are surely few.
func (c *census) combinations() int {
	if len(c.layouts) <= maxCombinations {
		return len(c.layouts)
	}
	if clear(c.distinct); c.distinct == nil {
		c.distinct = map[combination]struct{}{}
	}
	for _, m := range c.members {
		c.distinct[c.layouts[m.layout]] = struct{}{}
	}
	return len(c.distinct)
}

func (s *snapshots) slotWords() int { return (len(s.slots) + 63) / 64 }

func (s *snapshots) appendEntities(dst []byte) []byte {
	dst = wire.AppendCount(dst, len(s.members))
	words := s.slotWords()
	for _, m := range s.members {
		c := &s.layouts[m.layout]
		if !s.hashing {
			s.record(m.entity).saved = true
			dst = wire.AppendUint64(wire.AppendUint64(dst, uint64(m.entity)), m.birth)
		}
		dst = wire.AppendCount(dst, c.layer)
		for _, word := range c.slots[:words] {
			dst = wire.AppendUint64(dst, word)
		}
		for slot := range c.each {
			k := &s.slots[slot]
			if value := k.get(m.layout, m.row); value == nil {
				dst = append(dst, 0)
			} else {
				dst = k.codec.Append(append(dst, 1), value, s)
			}
		}
	}
	return dst
}
