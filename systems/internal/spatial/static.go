package spatial

// The boxes that seldom move.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// StaticIndex keeps small boxes, such as a level's tiles, in a grid, where a search
// among any number of them has only one cache miss. The others are in a tree.
type StaticIndex struct {
	small *Grid
	large Tree

	revision table.Revision
}

// NewStaticIndex returns an empty index, in which a box up to the size of cell is small.
func NewStaticIndex(cell float64) *StaticIndex { return &StaticIndex{small: NewGrid(cell)} }

// Put adds the box of id, or moves it.
func (s *StaticIndex) Put(id int32, box physics.Bounds) {
	s.revision.Change()
	size := box.Size()
	if size.X <= s.small.cell && size.Y <= s.small.cell {
		s.large.Remove(id)
		s.small.Put(id, box)
	} else {
		s.small.Remove(id)
		s.large.Put(id, box)
	}
}

// Remove takes out the box of id, if it is there.
func (s *StaticIndex) Remove(id int32) {
	if s.small.Has(id) || int(id) < len(s.large.leafOf) && s.large.leafOf[id] != 0 {
		s.revision.Change()
	}
	s.small.Remove(id)
	s.large.Remove(id)
}

// Prepare does the work that Put has deferred. Until the next Put, several goroutines may then Query at once.
func (s *StaticIndex) Prepare() { s.large.prepare() }

// Query is as [Grid.Query].
func (s *StaticIndex) Query(box physics.Bounds, dst []int32) []int32 {
	return s.large.Query(box, s.small.Query(box, dst))
}
