package contact

// Putting contacts in order of key.

import (
	"math"
	"math/bits"
	"slices"

	"github.com/tendon2d/tendon/systems/internal/event"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// sorting is memory that is kept only to be used again.
type sorting struct {
	unsorted, sorted []keyedID
	ends             []int32 // of each bucket in sorted
}

type keyedID struct {
	key event.Key
	id  ID
}

func (s *sorting) reserve(count int) {
	table.Reserve(&s.unsorted, count)
	table.Reserve(&s.sorted, count)
	table.Reserve(&s.ends, count)
}

// Sort puts contacts in order of key.
func (s *Store) Sort(ids []ID) {
	if len(ids) <= 8 {
		slices.SortFunc(ids, func(a, b ID) int { return s.Key(a).Compare(s.Key(b)) })
		return
	}
	// Each key is fetched once, as that costs more than all the comparisons.
	memory := &s.sorting
	memory.unsorted = table.Resize(memory.unsorted, len(ids))
	for i, id := range ids {
		memory.unsorted[i] = keyedID{s.Key(id), id}
	}
	for i, item := range memory.sort() {
		ids[i] = item.id
	}
}

// sort deals the unsorted items into buckets by their first serial, and then sorts each bucket. Most have only a few items.
func (s *sorting) sort() []keyedID {
	least, most := uint64(math.MaxUint64), uint64(0)
	for i := range s.unsorted {
		least, most = min(least, s.unsorted[i].key.A), max(most, s.unsorted[i].key.A)
	}
	shift := bits.Len64((most - least) / uint64(len(s.unsorted))) // leaves no more buckets than items
	s.sorted, s.ends = table.Resize(s.sorted, len(s.unsorted)), table.Resize(s.ends, len(s.unsorted))
	ends := s.ends[:(most-least)>>shift+1]
	clear(ends)
	for i := range s.unsorted {
		ends[(s.unsorted[i].key.A-least)>>shift]++
	}
	var start int32
	for bucket, count := range ends {
		ends[bucket] = start
		start += count
	}
	for _, item := range s.unsorted {
		end := &ends[(item.key.A-least)>>shift]
		s.sorted[*end] = item
		*end++
	}
	start = 0
	for _, end := range ends {
		if end-start > 1 {
			slices.SortFunc(s.sorted[start:end], func(a, b keyedID) int { return a.key.Compare(b.key) })
		}
		start = end
	}
	return s.sorted
}
