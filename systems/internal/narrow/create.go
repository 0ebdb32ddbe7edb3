package narrow

// Choosing the pairs of child shapes that get a contact.

import (
	"math"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/broad"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/event"
	"github.com/tendon2d/tendon/systems/internal/prefetch"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// creator is memory that is kept only to be used again.
type creator struct {
	children [2][]collider.Child
	matches  []contact.Match
	found    []collider.ID
	searched []physics.Bounds // of a body's colliders, before SearchAlongPath widens them
	compound collider.ID      // the one that partsNear looked at last
	sweep    collider.Sweep   // its own
}

// createContacts brings the contacts of the broadphase's candidates up to date. Most need none, so it first sorts those out.
func (p *Phase) createContacts() {
	const ahead = 2 * contact.Ahead
	pairs, colliders := p.in.Pairs, p.in.Colliders
	table.Reserve(&p.matches, colliders.Spare(16))
	table.Reserve(&p.found, min(colliders.Rows(), 256))
	p.compound = 0
	wanted := pairs.Candidates[:0]
	for k, index := range pairs.Candidates {
		if prefetch.Available && k+ahead < len(pairs.Candidates) && pairs.Pairs.State(pairs.Candidates[k+ahead]) == broad.Near {
			a, b := pairs.Pairs.IDs(pairs.Candidates[k+ahead])
			p.in.Contacts.Pairs.Prefetch(a, b)
			first, second := colliders.Body[a], colliders.Body[b]
			prefetch.Starts(&p.in.Bodies.Motion[first], &p.in.Bodies.Motion[second], &p.in.Bodies.Status[first], &p.in.Bodies.Status[second])
			prefetch.Starts(colliders.Of(a), colliders.Of(b), &colliders.Flags[a], &colliders.Flags[b])
		}
		if p.needsMatching(index) {
			wanted = append(wanted, index)
		}
	}
	for k, index := range wanted {
		if k+contact.Ahead < len(wanted) {
			next := wanted[k+contact.Ahead]
			a, b := pairs.Pairs.IDs(next)
			p.in.Contacts.PrefetchPair(a, b, pairs.Pairs.State(next) == broad.Settled)
		}
		a, b := pairs.Pairs.IDs(index)
		p.match(a, b, true)
		if len(p.matches) == 0 && pairs.Pairs.State(index) == broad.Composite {
			pairs.Pairs.Set(index, broad.Unmatched)
		}
	}
}

// needsMatching reports whether a candidate's contacts must be created or brought up to date, and sets its state for the next tick.
func (p *Phase) needsMatching(index int32) bool {
	pairs := &p.in.Pairs.Pairs
	a, b := pairs.IDs(index)
	switch state := pairs.State(index); {
	case state == broad.Unmatched && !p.partsNear(a, b):
		return false
	case state == broad.Unmatched || state == broad.Composite:
		pairs.Set(index, broad.Composite)
		return true
	}
	either := p.in.Colliders.Flags[a] | p.in.Colliders.Flags[b]
	if p.needsChildSearch(a, b) {
		if p.inTheOpen(a, b) {
			pairs.Set(index, broad.Settled)
			return false
		}
		pairs.Set(index, broad.Composite)
		return true
	}
	exists := p.in.Contacts.Pairs.Get(a, b) != 0
	if !exists && (p.bypass(a, b, 0) || p.leftOut(a, b)) {
		return false
	}
	pairs.Set(index, broad.Settled)
	return !exists || either&collider.Edited != 0
}

// needsChildSearch reports whether the children of two colliders that get a contact depend on where they are. Small
// compounds of similar size have one for every two children, as keeping those apart costs less than the search.
func (p *Phase) needsChildSearch(a, b collider.ID) bool {
	colliders := p.in.Colliders
	if (colliders.Flags[a]|colliders.Flags[b])&collider.Composite == 0 {
		return false
	}
	first, second := colliders.Of(a), colliders.Of(b)
	return first.Tiles != nil || second.Tiles != nil || first.Shape.NumParts()*second.Shape.NumParts() > tuning.FewChildPairs ||
		max(first.Radius, second.Radius) > tuning.SimilarSize*min(first.Radius, second.Radius)
}

// inTheOpen reports whether one collider is a static compound with no part in the other's enlarged
// bounds. They then need no contact until those change, which gives them a new pair.
func (p *Phase) inTheOpen(a, b collider.ID) bool {
	colliders := p.in.Colliders
	if colliders.Is(b, collider.Static) {
		a, b = b, a
	}
	if !colliders.Is(a, collider.Static) || !colliders.Is(a, collider.Composite) || colliders.Of(a).Tiles != nil || p.in.Contacts.Pairs.Get(a, b) != 0 {
		return false
	}
	p.children[0] = colliders.ChildrenNear(a, *p.in.Pairs.Enlarged(b), p.children[0][:0])
	return len(p.children[0]) == 0
}

// partsNear reports false if one collider is a compound, the other is convex, and no part can meet it in this tick.
// A drum or a ship has all that is inside it for pairs, and most of those are far from its walls.
func (p *Phase) partsNear(a, b collider.ID) (near bool) {
	colliders := p.in.Colliders
	if colliders.Is(b, collider.Composite) {
		a, b = b, a
	}
	def := colliders.Of(a)
	if def.Tiles != nil || colliders.Is(b, collider.Composite) {
		return true
	}
	if p.compound != a {
		p.compound, p.sweep = a, colliders.SweepOf(a)
	}
	def.Shape.PartsIn(p.sweep.Local(&colliders.Bounds[b]), func(int) bool {
		near = true
		return false
	})
	return near
}

// free reports whether a collider is one convex shape of a dynamic body whose path nothing but an impact will change.
func (p *Phase) free(id collider.ID) bool {
	status := &p.in.Bodies.Status[p.in.Colliders.Body[id]]
	return p.plain(id) && status.Mode == body.Flying && status.Traits&body.Exact == 0
}

// plain reports whether a collider is one convex shape of a dynamic body that moves.
func (p *Phase) plain(id collider.ID) bool {
	const flags = collider.Dynamic | collider.Moving
	return p.in.Colliders.Flags[id]&(flags|collider.Composite) == flags
}

// bypass reports whether two colliders in free flight are a margin apart at time t, and do not
// touch in the rest of the tick. They then go without a contact, unless one of them leaves its path.
func (p *Phase) bypass(a, b collider.ID, t float64) bool {
	bodies, colliders, l := p.in.Bodies, p.in.Colliders, p.in.Lengths
	first, second := &bodies.Status[colliders.Body[a]], &bodies.Status[colliders.Body[b]]
	motionA, motionB := &bodies.Motion[colliders.Body[a]], &bodies.Motion[colliders.Body[b]]
	if !p.free(a) || !p.free(b) || first.Is(body.WasSupported) || second.Is(body.WasSupported) || motionA.Path.Acceleration != motionB.Path.Acceleration {
		return false
	}
	line, velocity := motionB.Path.Position.Sub(motionA.Path.Position), motionB.Path.Velocity.Sub(motionA.Path.Velocity)
	if t > 0 {
		positionA, velocityA := motionA.CenterAt(t)
		positionB, velocityB := motionB.CenterAt(t)
		line, velocity = positionB.Sub(positionA), velocityB.Sub(velocityA)
	}
	reach := colliders.Of(a).Radius + colliders.Of(b).Radius
	seconds, hit := physics.SweepCircles(line, velocity, reach, l.Slop)
	if hit && seconds <= bodies.Clock.Duration-t || !(line.LengthSquared() > (reach+l.Margin)*(reach+l.Margin)) {
		return false
	}
	first.Flags |= body.Bypassed
	second.Flags |= body.Bypassed
	return true
}

// leftOut reports whether two colliders may go without a contact for now. In a
// crowd born on one spot every body overlaps every other, and a sample of those pairs is enough to part them.
func (p *Phase) leftOut(a, b collider.ID) bool {
	colliders, neighbours := p.in.Colliders, p.in.Pairs.Neighbours(a, b)
	if neighbours < tuning.CrowdNeighbours || !p.plain(a) || !p.plain(b) || colliders.Of(a).Sensor || colliders.Of(b).Sensor {
		return false
	}
	a, b = colliders.Ordered(a, b)
	if (event.Key{A: colliders.Identity[a].Serial, B: colliders.Identity[b].Serial}).Hash()%neighbours < tuning.CrowdSample {
		return false
	}
	return physics.Nearest(colliders.Of(a).Shape, colliders.StartFrame(a), colliders.Of(b).Shape, colliders.StartFrame(b), 0).Depth > p.in.Lengths.Slop
}

// match gives two colliders a contact for each pair of children that may meet in
// this tick, and adds the new ones to p.fresh. With prune it destroys the others.
func (p *Phase) match(a, b collider.ID, prune bool) {
	colliders := p.in.Colliders
	a, b = colliders.Ordered(a, b)
	pushes := colliders.Is(a, collider.Dynamic) || colliders.Is(b, collider.Dynamic)
	p.matches, p.children[1] = p.matches[:0], p.children[1][:0]
	search := p.needsChildSearch(a, b)
	if search {
		p.children[0] = p.childrenNear(a, b, colliders.Bounds[b], p.children[0][:0])
	} else {
		p.children[0] = colliders.Of(a).AllParts(p.children[0][:0])
		p.children[1] = colliders.Of(b).AllParts(p.children[1])
	}
	for i := range p.children[0] {
		first, from := &p.children[0][i], 0
		if search {
			box := colliders.Bounds[a]
			if colliders.Is(a, collider.Composite) && colliders.Is(b, collider.Composite) {
				box = colliders.ChildBounds(a, first)
			}
			from = len(p.children[1])
			p.children[1] = p.childrenNear(b, a, box, p.children[1])
		}
		for k := from; k < len(p.children[1]); k++ {
			if second := &p.children[1][k]; first.Sensor != second.Sensor || !first.Sensor && pushes || first.SeesSensors || second.SeesSensors {
				p.matches = append(p.matches, contact.Match{first, second})
			}
		}
	}
	p.fresh = p.in.Contacts.Update(a, b, p.matches, prune, p.fresh)
}

// childrenNear appends the children of a collider that may meet a box of another. Of a still
// collider it leaves out those that a bullet passes far from, as the box round a slanting path may hold a whole level.
func (p *Phase) childrenNear(id, other collider.ID, box physics.Bounds, dst []collider.Child) []collider.Child {
	colliders := p.in.Colliders
	from := len(dst)
	dst = colliders.ChildrenNear(id, box, dst)
	if len(dst)-from < tuning.ManyChildren || colliders.Is(id, collider.Moving) || !p.free(other) {
		return dst
	}
	m := &p.in.Bodies.Motion[colliders.Body[other]]
	across, left := m.Path.Velocity.Unit().Perp(), p.in.Bodies.Clock.Duration-m.Since
	if across == (physics.Vec2{}) {
		return dst
	}
	p.in.Bodies.Status[colliders.Body[other]].Flags |= body.Bypassed
	reach := colliders.Of(other).Radius + p.in.Lengths.Margin + float64(math.Abs(across.Dot(m.Path.Acceleration))*left*left/2)
	frame := colliders.StartFrame(id)
	kept := slices.DeleteFunc(dst[from:], func(child collider.Child) bool {
		box := child.Shape.Bounds(physics.Pose{Position: child.Offset})
		return math.Abs(across.Dot(frame.ToWorld(box.Center()).Sub(m.Path.Position))) > reach+float64(box.Size().Length()/2)
	})
	return dst[:from+len(kept)]
}
