// Package broad is the broadphase: it finds the pairs of colliders whose bounds
// overlap. Each collider is indexed by enlarged bounds, which have room for
// where it is heading, so its pairs last until it has moved some way. A tick
// then only scans the list of pairs. No result depends on the enlarged bounds.
package broad

// The index of enlarged bounds.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/parallel"
	"github.com/tendon2d/tendon/systems/internal/spatial"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Phase is the broadphase of one world. It reads bodies' paths, and writes their travel and the colliders' bounds.
type Phase struct {
	bodies    *body.Store
	colliders *collider.Store
	lengths   *tuning.Lengths
	workers   *parallel.Pool

	moving    *spatial.Grid
	layers    []collider.Filter // of each partition of moving but the first
	static    *spatial.StaticIndex
	escaped   []byte        // by collider: 1 if the grid is yet to be told of its new enlarged bounds
	reindexed []collider.ID // those with that flag
	pairList

	renewJob parallel.Job
}

// New returns an empty broadphase.
func New(bodies *body.Store, colliders *collider.Store, l *tuning.Lengths, workers *parallel.Pool) *Phase {
	p := &Phase{bodies: bodies, colliders: colliders, lengths: l, workers: workers, moving: spatial.NewGrid(l.Cell), static: spatial.NewStaticIndex(l.Cell)}
	p.renewJob = p.renewPairs
	return p
}

// Search appends each collider that may overlap a box, in no fixed order.
func (p *Phase) Search(box physics.Bounds, dst []collider.ID) []collider.ID {
	return p.static.Query(box, p.moving.Query(box, dst))
}

// SearchStatic is Search for the static colliders alone. From Run to the end of the tick, workers may call it at once.
func (p *Phase) SearchStatic(box physics.Bounds, dst []collider.ID) []collider.ID {
	return p.static.Query(box, dst)
}

// Enlarged returns a collider's box in the index, which holds its Bounds.
func (p *Phase) Enlarged(id collider.ID) *physics.Bounds {
	if p.colliders.Is(id, collider.Static) {
		return &p.colliders.Bounds[id]
	}
	return p.moving.Box(id)
}

// Put adds a collider to the index, or gives it new enlarged bounds there.
func (p *Phase) Put(id collider.ID) {
	table.Extend(&p.escaped, p.colliders.Rows())
	p.Reindex(id)
	if p.colliders.Is(id, collider.Static) {
		p.moving.Remove(id)
		p.static.Put(id, p.colliders.Bounds[id])
	} else {
		p.static.Remove(id)
		p.moving.PutIn(p.partitionFor(id), id, p.enlarge(id))
	}
}

// Update is Put, unless the enlarged bounds of a collider that moves still hold its Bounds.
func (p *Phase) Update(id collider.ID) {
	if p.colliders.Is(id, collider.Static) || !p.moving.Box(id).ContainsBounds(p.colliders.Bounds[id]) {
		p.Put(id)
	}
}

// Remove takes a collider out of the index.
func (p *Phase) Remove(id collider.ID) {
	p.moving.Remove(id)
	p.static.Remove(id)
	p.Reindex(id)
}

// Reindex has the next tick find a collider's pairs again.
func (p *Phase) Reindex(id collider.ID) {
	flags := &p.colliders.Flags[id]
	if *flags&collider.Moving == 0 {
		p.dormant = 0
	}
	if *flags&collider.Reindexed == 0 {
		*flags |= collider.Reindexed
		p.reindexed = append(p.reindexed, id)
	}
}

// SetMoving tells the broadphase that a body has started or stopped.
func (p *Phase) SetMoving(of body.ID, moving bool) {
	for id := range p.colliders.OfBody(of) {
		table.SetBits(&p.colliders.Flags[id], collider.Moving, moving)
		if moving {
			p.dormant = 0
		} else {
			p.colliders.Enclose(id)
			p.Update(id)
		}
	}
}

// enlarge returns the bounds of a collider that moves, with room for where it is heading.
func (p *Phase) enlarge(id collider.ID) physics.Bounds {
	lead := p.bodies.Motion[p.colliders.Body[id]].Path.Velocity.Scale(tuning.LeadTicks * p.bodies.Clock.Duration)
	switch longest, most := max(math.Abs(lead.X), math.Abs(lead.Y)), p.longestLead(id); {
	case longest > tuning.LeadTicks*most/2: // it would leave them within two ticks anyway
		lead = physics.Vec2{}
	case longest > most:
		lead = lead.Scale(most / longest)
	}
	box, room := p.colliders.Bounds[id].Inflate(p.lengths.Pad), span(lead)
	return physics.Bounds{Min: box.Min.Add(room.Min), Max: box.Max.Add(room.Max)}
}

// span returns the least box that holds v and the zero vector, without a branch.
func span(v physics.Vec2) physics.Bounds {
	x, y := float64((v.X+math.Abs(v.X))/2), float64((v.Y+math.Abs(v.Y))/2)
	return physics.Bounds{Min: physics.Vec2{X: v.X - x, Y: v.Y - y}, Max: physics.Vec2{X: x, Y: y}}
}

func (p *Phase) longestLead(id collider.ID) float64 {
	radii := float64(tuning.LeadRadii)
	if p.bodies.Status[p.colliders.Body[id]].Is(body.InCrowd) {
		radii = tuning.CrowdLeadRadii
	}
	return float64(radii*p.colliders.Of(id).Radius) + float64(2*p.lengths.Pad)
}

// oversized reports whether a collider's enlarged bounds are far larger than its present speed needs.
func (p *Phase) oversized(id collider.ID, velocity physics.Vec2) bool {
	spare := p.moving.Box(id).Size().Sub(p.colliders.Bounds[id].Size())
	lead := float64(tuning.LeadTicks * (math.Abs(velocity.X) + math.Abs(velocity.Y)) * p.bodies.Clock.Duration)
	return spare.X+spare.Y-float64(8*p.lengths.Pad) > 2*min(lead, p.longestLead(id))
}
