package solver

// The invariants of the batches.

import (
	"fmt"
	"slices"

	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/kernel"
)

// Check returns the first invariant that does not hold, or nil.
func (s *Solver) Check() error {
	masks, count := make([][classes]uint16, len(s.masks)), 0
	for batch, index := range s.Each(func(m *kernel.Marks) uint8 { return m.Used }) {
		count++
		contact := batch.Contact(index)
		if home, at := s.find(contact); home != batch || at != index || index >= batch.Len() {
			return fmt.Errorf("contact %d is not in the lane that is recorded for it", contact)
		}
		a, b := batch.Bodies(index)
		c, color := s.classAt(contact), s.Color(contact)
		if c != s.classOf(a, b) {
			return fmt.Errorf("contact %d is in class %d, but its bodies belong in %d", contact, c, s.classOf(a, b))
		}
		for _, id := range [2]body.ID{a, b} {
			if s.bodies.Status[id].Kind != body.Dynamic {
				continue
			}
			if masks[id][c]&(1<<color) != 0 {
				return fmt.Errorf("body %d has two constraints of class %d and colour %d", id, c, color)
			}
			masks[id][c] |= 1 << color
		}
		if group := int(s.lanes[contact].batch-1)/groupSize - classes; group >= 0 {
			if p := s.partitions[group]; min(a, b) < p.low || max(a, b) > p.high {
				return fmt.Errorf("contact %d has a body outside its partition", contact)
			}
		}
	}
	if count != s.count || !slices.Equal(masks, s.masks) {
		return fmt.Errorf("the count of constraints is %d for %d, or a body's colour mask is wrong", s.count, count)
	}
	return nil
}
