package broad

// The list of pairs whose enlarged bounds overlap.

import (
	"math"

	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

type pairList struct {
	// Pairs has each pair of colliders whose enlarged bounds overlap and whose filters meet.
	Pairs List
	// Candidates are the indices of those whose Bounds overlap, that can collide,
	// and that may lack a contact. The narrowphase sets their states, and overwrites the list.
	Candidates []int32
	// Count is how many pairs have overlapping Bounds and a busy collider, and can collide.
	Count int

	dormant int // so many of the first pairs have no busy collider, and are not scanned
	finders [6]finder
	degrees []uint32 // by collider, if there may be a crowd: how many Bounds its own overlap
}

// finder is where a worker puts the new pairs of some of the reindexed colliders.
type finder struct {
	found [][2]collider.ID
	ids   []collider.ID
}

// Run is the broadphase of a tick. Afterwards the index holds each
// collider's Bounds, and Candidates has the pairs that the narrowphase must look at.
func (p *Phase) Run() {
	p.putEscaped()
	if len(p.colliders.Edited) > 0 {
		p.wakeEditedPairs()
	}
	if p.bodies.Clock.Tick%tuning.SetAsideEvery == 0 && len(p.bodies.Moving) < p.bodies.Rows()-1 {
		p.setAside()
	}
	p.findPairs()
	table.Reserve(&p.Candidates, min(p.Pairs.Len(), 512+p.Pairs.Len()/8))
	picked, overlaps, settled := p.Pairs.pick(p.dormant, p.Candidates[:0])
	p.countNeighbours(overlaps)

	p.Candidates = picked[:0]
	for _, index := range picked {
		if p.Pairs.State(index) == Near && !p.colliders.CanCollide(p.Pairs.IDs(index)) {
			p.Pairs.Set(index, Filtered)
		} else {
			p.Candidates = append(p.Candidates, index)
		}
	}
	p.Count = settled + len(p.Candidates)
}

// wakeEditedPairs scans the dormant pairs again if one of their colliders may have become busy by an edit.
func (p *Phase) wakeEditedPairs() {
	for _, id := range p.colliders.Edited {
		if !p.colliders.Is(id, collider.Moving) {
			p.dormant = 0
		}
	}
}

// findPairs replaces the pairs of the reindexed colliders, and scans all pairs.
func (p *Phase) findPairs() {
	p.static.Prepare()
	p.workers.Run(1+len(p.finders), 1, p.renewJob)
	for _, id := range p.reindexed {
		p.colliders.Flags[id] &^= collider.Reindexed
	}
	p.reindexed = p.reindexed[:0]
	old, found := p.Pairs.Len(), 0
	for i := range p.finders {
		found += len(p.finders[i].found)
	}
	p.Pairs.reserve(found)
	for i := range p.finders {
		f := &p.finders[i]
		for _, pair := range f.found {
			p.Pairs.Append(pair[0], pair[1])
		}
		f.found = f.found[:0]
		if found > 2*old+1024 && cap(f.found) > 1024 { // many colliders have just been added, which no ordinary tick needs room for
			f.found = table.WithRoom(f.found, cap(f.found)/4)
		}
	}
	if found > 0 {
		p.Pairs.scan(old, p.colliders.Bounds, p.colliders.Flags, 0)
	}
}

// renewPairs has the scan of the old pairs as its first item, and then one for each finder.
func (p *Phase) renewPairs(from, to int) {
	if from == 0 {
		p.Pairs.scan(p.dormant, p.colliders.Bounds, p.colliders.Flags, collider.Reindexed)
		from = 1
	}
	if from == to {
		return
	}
	f, shares, flags := &p.finders[from-1], len(p.finders), p.colliders.Flags
	found, ids := f.found, f.ids // workers must not write to the same cache line
	table.Reserve(&ids, min(len(flags), 256))
	table.Reserve(&found, p.colliders.Spare(16))
	for _, id := range p.reindexed[len(p.reindexed)*(from-1)/shares : len(p.reindexed)*(to-1)/shares] {
		if flags[id]&collider.Unfiltered == 0 && p.meetsNothing(id) {
			continue
		}
		box := *p.Enlarged(id)
		ids = p.searchMoving(id, &box, ids[:0])
		if flags[id]&collider.Static == 0 {
			ids = p.static.Query(box, ids)
		}
		for _, other := range ids {
			if flags[other]&collider.Reindexed != 0 && other >= id { // of two reindexed colliders, one finds the pair
				continue
			}
			// A new filter has its collider reindexed, so a pair that the filters rule out need not be kept.
			if flags[id]&flags[other]&collider.Unfiltered != 0 || p.colliders.Of(id).Meets(&p.colliders.Of(other).Filter) {
				found = append(found, [2]collider.ID{id, other})
			}
		}
	}
	f.found, f.ids = found, ids
}

func (p *Phase) meetsNothing(id collider.ID) bool {
	def := p.colliders.Of(id)
	return !def.HasShape() || def.Ignore == math.MaxUint64
}

// setAside moves the pairs that have no busy collider to the front.
func (p *Phase) setAside() {
	for i := int32(p.dormant); int(i) < p.Pairs.Len(); i++ {
		if a, b := p.Pairs.IDs(i); (p.colliders.Flags[a]|p.colliders.Flags[b])&(collider.Busy|collider.Reindexed) == 0 {
			p.Pairs.Set(i, Apart)
			p.Pairs.swap(i, int32(p.dormant))
			p.dormant++
		}
	}
}

// Unsettle makes every overlapping pair a candidate in the next tick, as the contacts have been replaced.
func (p *Phase) Unsettle() {
	p.dormant = 0
	clear(p.Pairs.states)
}

// countNeighbours fills p.degrees, if so many pairs overlap that there may be a crowd on one spot.
func (p *Phase) countNeighbours(overlaps int) {
	p.degrees = p.degrees[:0]
	if overlaps <= tuning.CrowdNeighbours*tuning.CrowdNeighbours/2+tuning.PackedPairs*len(p.bodies.Moving) {
		return
	}
	table.Extend(&p.degrees, p.colliders.Rows())
	for i := range int32(p.Pairs.Len()) {
		if a, b := p.Pairs.IDs(i); p.Pairs.State(i) != Apart {
			p.degrees[a]++
			p.degrees[b]++
		}
	}
}

// Neighbours returns how many colliders' Bounds the less crowded of two overlaps, or 0 if there is no crowd anywhere.
func (p *Phase) Neighbours(a, b collider.ID) uint32 {
	if len(p.degrees) == 0 {
		return 0
	}
	return min(p.degrees[a], p.degrees[b])
}
