package group

// Listing the joints that move. The list lasts from tick to tick, with the layout and the
// lanes that follow from it, until a joint or one of its bodies changes. No result depends on that.

import (
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/prefetch"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// listing is what the last list of joints was made from, beside the joints.
type listing struct {
	joints  int // how many it has
	members []basis
	h       float64
}

// basis is all that the list, the layout and the lanes take from a body.
type basis struct {
	id                  body.ID
	kind                body.Kind
	moves               bool
	invMass, invInertia float64
	pivot               physics.Vec2
}

func (p *Phase) basisOf(id body.ID) basis {
	status, own := &p.bodies.Status[id], p.bodies.Of(id)
	return basis{id, status.Kind, status.Kind == body.Dynamic && status.Moves(), own.InvMass, own.InvInertia, own.Pivot}
}

// describes reports whether basisOf would still return b.
func (b *basis) describes(status *body.Status, own *body.Properties) bool {
	return b.kind == status.Kind && b.moves == (status.Kind == body.Dynamic && status.Moves()) &&
		b.invMass == own.InvMass && b.invInertia == own.InvInertia && b.pivot == own.Pivot
}

// keepJoints takes up the last list again if it still holds, now that some bodies have entered the solver. It reports whether it did.
func (p *Phase) keepJoints(entered []body.ID) bool {
	if p.joints.Rearranged || p.listed.h != p.bodies.Clock.H {
		return false
	}
	table.Extend(&p.memberOf, p.bodies.Rows())
	p.ids = table.Resize(p.ids, len(p.listed.members))
	same := true
	for n := range p.listed.members {
		b := &p.listed.members[n]
		p.ids[n], p.memberOf[b.id] = b.id, int32(n+1)
		same = same && b.describes(&p.bodies.Status[b.id], p.bodies.Of(b.id))
	}
	unlisted := func(id body.ID) bool { return p.memberOf[id] == 0 && p.bodies.Status[id].Is(body.Jointed) }
	if !same || slices.ContainsFunc(entered, unlisted) {
		p.releaseMembers()
		return false
	}
	for _, id := range p.ids {
		p.bodies.Include(id, p.lengths)
	}
	p.moving, p.edges = p.moving[:p.listed.joints], p.edges[:p.listed.joints]
	return true
}

func (p *Phase) releaseMembers() {
	for _, id := range p.ids {
		p.memberOf[id] = 0
	}
	p.ids = p.ids[:0]
}

// listJoints lists the joints that have a body to move, and their edges.
func (p *Phase) listJoints() {
	all := p.joints.All()
	p.edges = table.Resize(p.edges, len(all))
	for i, id := range all {
		if len(all) > tuning.CachedJoints && i+jointsAhead < len(all) {
			ahead := &p.joints.Rows[all[i+jointsAhead]]
			prefetch.Starts(&ahead.Reached, &ahead.Limited, &ahead.Credit, &ahead.AnchorB.Y)
		}
		j := &p.joints.Rows[id]
		a, b := &p.bodies.Status[j.Bodies[0]], &p.bodies.Status[j.Bodies[1]]
		movesA, movesB := a.Kind == body.Dynamic, b.Kind == body.Dynamic
		if (!movesA || !a.Moves()) && (!movesB || !b.Moves()) {
			continue
		}
		e := &p.edges[len(p.moving)]
		p.moving = append(p.moving, id)
		e.a, e.b, e.movesA, e.movesB = p.number(j.Bodies[0]), p.number(j.Bodies[1]), movesA, movesB
		e.plain, e.passive, e.pins = j.PlainHinge(), j.PassiveHinge(), j.Pins() && movesA != movesB
		e.converges = e.passive && movesA && movesB && p.converges(&j.Joint, j.Bodies)
		e.strained, e.heaped = j.Strained, j.Heaped
	}
	p.edges = p.edges[:len(p.moving)]
	p.joints.Rearranged = false
	p.listed.joints, p.listed.h = len(p.moving), p.bodies.Clock.H
	p.listed.members = table.Resize(p.listed.members, len(p.ids))
	for n, id := range p.ids {
		p.listed.members[n] = p.basisOf(id)
	}
}

// jointsAhead is how far ahead of a loop its joints are prefetched.
const jointsAhead = 8
