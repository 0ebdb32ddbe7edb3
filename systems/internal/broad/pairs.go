package broad

// The list of pairs whose enlarged bounds overlap.

import (
	"math"
	"slices"

	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/spatial"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

type pairList struct {
	// Pairs has each pair of colliders whose enlarged bounds overlap and whose filters meet, in no fixed order.
	Pairs []spatial.Pair
	// Candidates are the indices of those whose Bounds overlap, that can collide,
	// and that may lack a contact. The narrowphase sets their states, and overwrites the list.
	Candidates []int32
	// Count is how many pairs have overlapping Bounds and a busy collider, and can collide.
	Count int

	dormant int // Pairs[:dormant] have no busy collider, and are not scanned
	scan    spatial.Scan
	finders [6]finder
	degrees []uint32 // by collider, if there may be a crowd: how many Bounds its own overlap
}

// finder is where a worker puts the new pairs of some of the reindexed colliders.
type finder struct {
	found []spatial.Pair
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
	p.countNeighbours()

	p.Candidates = p.scan.Picked[:0]
	for _, index := range p.scan.Picked {
		pair := &p.Pairs[index]
		if pair.State() == spatial.Near && !p.colliders.CanCollide(pair.IDs()) {
			pair.Set(spatial.Filtered)
		} else {
			p.Candidates = append(p.Candidates, index)
		}
	}
	p.Count = p.scan.Settled + len(p.Candidates)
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
	p.scan = spatial.Scan{
		Boxes: p.colliders.Bounds, Flags: p.colliders.Flags, Picked: p.scan.Picked[:0],
		Stale: uint32(collider.Reindexed), Busy: uint32(collider.Busy), Changed: uint32(collider.Edited),
	}
	p.static.Prepare()
	p.workers.Run(1+len(p.finders), 1, p.renewJob)
	for _, id := range p.reindexed {
		p.colliders.Flags[id] &^= collider.Reindexed
	}
	p.reindexed = p.reindexed[:0]
	old, room := len(p.Pairs), cap(p.Pairs)
	for i := range p.finders {
		f := &p.finders[i]
		p.Pairs = table.Resize(p.Pairs, len(p.Pairs)+len(f.found))
		copy(p.Pairs[len(p.Pairs)-len(f.found):], f.found)
		f.found = f.found[:0]
		if cap(p.Pairs) > 2*room && cap(f.found) > 1024 { // many colliders have just been added, which no ordinary tick needs room for
			f.found = table.WithRoom(f.found, cap(f.found)/4)
		}
	}
	p.scanFrom(old)
}

// scanFrom scans the pairs from an index on. It takes a few at a time, as a scan needs room to pick them all.
func (p *Phase) scanFrom(first int) {
	const most = 512
	kept := first
	for part := range slices.Chunk(p.Pairs[first:], most) {
		picked := len(p.scan.Picked)
		table.Reserve(&p.scan.Picked, picked+len(part))
		part = p.scan.Run(part, 0)
		for i := picked; i < len(p.scan.Picked); i++ {
			p.scan.Picked[i] += int32(kept)
		}
		kept += copy(p.Pairs[kept:], part)
	}
	p.Pairs = p.Pairs[:kept]
}

// renewPairs has the scan of the old pairs as its first item, and then one for each finder.
func (p *Phase) renewPairs(from, to int) {
	if from == 0 {
		p.scanFrom(p.dormant)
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
				found = append(found, spatial.NewPair(id, other))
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
	for i := p.dormant; i < len(p.Pairs); i++ {
		pair := p.Pairs[i]
		if a, b := pair.IDs(); (p.colliders.Flags[a]|p.colliders.Flags[b])&(collider.Busy|collider.Reindexed) == 0 {
			pair.Set(spatial.Apart)
			p.Pairs[i] = p.Pairs[p.dormant]
			p.Pairs[p.dormant] = pair
			p.dormant++
		}
	}
}

// Unsettle makes every overlapping pair a candidate in the next tick, as the contacts have been replaced.
func (p *Phase) Unsettle() {
	p.dormant = 0
	for i := range p.Pairs {
		p.Pairs[i].Set(spatial.Apart)
	}
}

// countNeighbours fills p.degrees, if so many pairs overlap that there may be a crowd on one spot.
func (p *Phase) countNeighbours() {
	p.degrees = p.degrees[:0]
	if p.scan.Overlaps <= tuning.CrowdNeighbours*tuning.CrowdNeighbours/2+tuning.PackedPairs*len(p.bodies.Moving) {
		return
	}
	table.Extend(&p.degrees, p.colliders.Rows())
	for _, pair := range p.Pairs {
		if a, b := pair.IDs(); pair.State() != spatial.Apart {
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
