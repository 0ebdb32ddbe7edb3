package contact

// The swept and the separated contacts in vector lanes, where most are shown to stay apart with no look at their rows.

import (
	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// appendGap follows the adding of a contact to its list.
func (s *Store) appendGap(c *Contact) {
	if list := c.listIndex(); list <= Separated {
		table.Extend(&s.Gaps[list], int(s.places[c.slot])/kernel.Lanes+1)
		s.writeGap(c)
	}
}

// writeGap brings the lane of a contact in a list up to date with its manifold, if it has one.
func (s *Store) writeGap(c *Contact) {
	if list := c.listIndex(); list <= Separated {
		m, index, motions := &s.slots[c.slot], int(s.places[c.slot]), s.bodies.Motion
		clearance := m.Clearance(motions[c.Bodies[0]].Origin, motions[c.Bodies[1]].Origin)
		s.Gaps[list][index/kernel.Lanes].Write(index, c.Bodies[0], c.Bodies[1], m, clearance)
	}
}

// removeGap follows the filling of an index in a list with its last entry.
func (s *Store) removeGap(list Set, index int32) {
	if list > Separated {
		return
	}
	gaps, last := s.Gaps[list], len(s.Lists[list])
	gaps[index/kernel.Lanes].Take(int(index), &gaps[last/kernel.Lanes], last)
	s.Gaps[list] = gaps[:kernel.Blocks(last)]
}
