package level

// What holds for the level as a whole.

import (
	"slices"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/collider"
)

// summary is worked out when it is first needed after a source was added or removed.
type summary struct {
	known      bool
	costly     bool
	bounds     physics.Bounds
	in, ignore uint64  // the layers that any source is in, and that any ignores
	groups     []int64 // sorted
}

func (l *Level) summarize() *summary {
	s := &l.summary
	if s.known {
		return s
	}
	*s = summary{known: true, groups: s.groups[:0]}
	first := true
	for _, e := range l.entries {
		if e == nil || e.Serial == 0 {
			continue
		}
		if first {
			s.bounds, first = e.bounds, false
		}
		s.bounds, s.in, s.ignore = s.bounds.Union(e.bounds), s.in|e.Def.In, s.ignore|e.Def.Ignore
		s.costly = s.costly || e.Cost != components.TravelCostData{}
		if e.Def.Group != 0 {
			s.groups = append(s.groups, e.Def.Group)
		}
	}
	slices.Sort(s.groups)
	return s
}

// Bounds returns a box round the whole level, which is zero if that is empty.
func (l *Level) Bounds() physics.Bounds { return l.summarize().bounds }

// Costly reports whether any source has a travel cost.
func (l *Level) Costly() bool { return l.summarize().costly }

// Relevant returns a filter without what makes no difference in this level, so that agents which meet the same pieces can share a cache.
func (l *Level) Relevant(filter collider.Filter) collider.Filter {
	s := l.summarize()
	filter.In &= s.ignore
	filter.Ignore &= s.in
	if _, shared := slices.BinarySearch(s.groups, filter.Group); !shared {
		filter.Group = 0
	}
	return filter
}
