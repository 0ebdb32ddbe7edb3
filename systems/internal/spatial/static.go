package spatial

// The boxes that seldom move.

import "github.com/tendon2d/tendon/physics"

// StaticIndex keeps small boxes, such as a level's tiles, in a grid, where a search
// among any number of them waits on memory only once. The others are in a tree.
type StaticIndex struct {
	small *Grid
	large Tree
}

// NewStaticIndex returns an empty set, in which a box up to the size of cell is small.
func NewStaticIndex(cell float64) *StaticIndex { return &StaticIndex{small: NewGrid(cell)} }

// Put adds the box of id, or moves it.
func (f *StaticIndex) Put(id int32, box physics.Bounds) {
	if size := box.Size(); size.X <= f.small.cell && size.Y <= f.small.cell {
		f.large.Remove(id)
		f.small.Put(id, box)
	} else {
		f.small.Remove(id)
		f.large.Put(id, box)
	}
}

// Remove takes out the box of id, if it is there.
func (f *StaticIndex) Remove(id int32) {
	f.small.Remove(id)
	f.large.Remove(id)
}

// Prepare finishes what Put has left, so that until the next, several goroutines may Query at once.
func (f *StaticIndex) Prepare() { f.large.prepare() }

// Query is as [Grid.Query].
func (f *StaticIndex) Query(box physics.Bounds, dst []int32) []int32 {
	return f.large.Query(box, f.small.Query(box, dst))
}
