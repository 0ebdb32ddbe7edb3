package narrow

// Creating contacts in mid-tick, for a body that has left the path along which the broadphase searched.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/spatial"
)

// SearchAlongPath widens the bounds of a body's colliders to hold its path from time t on,
// and creates the contacts that this finds. Unless always is set, it does nothing while the
// path stays within what has been searched. The new contacts wait for [Phase.ClassifyNew].
func (p *Phase) SearchAlongPath(of body.ID, t float64, always bool) {
	colliders, status := p.in.Colliders, &p.in.Bodies.Status[of]
	// A body in the solver has a contact with whatever its bounds have overlapped so far.
	p.searched = p.searched[:0]
	if status.Is(body.InSolver) && !status.Is(body.Bypassed) {
		for id := range colliders.OfBody(of) {
			p.searched = append(p.searched, colliders.Bounds[id])
		}
	}
	if !p.in.Pairs.Extend(of, t, always) {
		return
	}
	p.followNear(of)
	searched := p.searched
	for id := range colliders.OfBody(of) {
		if len(searched) == 0 {
			p.matchNear(id, nil, t)
		} else {
			p.matchNear(id, &searched[0], t)
			searched = searched[1:]
		}
	}
}

// matchNear creates a collider's contacts with what its bounds overlap at time t. It need not look for colliders in searched, if that is set.
func (p *Phase) matchNear(id collider.ID, searched *physics.Bounds, t float64) {
	colliders := p.in.Colliders
	p.found = p.in.Pairs.SearchFor(id, p.found[:0])
	for _, other := range p.found {
		box := &colliders.Bounds[other]
		if other == id || !spatial.Overlap(&colliders.Bounds[id], box) {
			continue
		}
		children := (colliders.Flags[id]|colliders.Flags[other])&collider.Composite != 0 && p.needsChildSearch(id, other)
		if !children && searched != nil && spatial.Overlap(searched, box) {
			continue
		}
		exists := p.in.Contacts.Pairs.Get(id, other) != 0
		if exists && children || !exists && colliders.CanCollide(id, other) && !p.bypass(id, other, t) && !p.leftOut(id, other) {
			p.match(id, other, false)
			if children && !exists && len(p.matches) > 0 { // their pair may be Unmatched
				p.in.Pairs.Reindex(id)
			}
		}
	}
}
