package broad

// The invariants of the broadphase.

import (
	"fmt"
	"math"
	"slices"

	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// Check returns the first invariant that does not hold, or nil. It belongs after a stage from Run on.
func (p *Phase) Check() error {
	colliders := p.colliders
	var listed table.PairMap[collider.ID, int32]
	listed.Reserve(p.Pairs.Len())
	for i := range p.Pairs.Len() {
		a, b := p.Pairs.IDs(int32(i))
		if a == b || listed.Get(a, b) != 0 {
			return fmt.Errorf("the pair of %d and %d is listed twice", a, b)
		}
		listed.Set(a, b, 1)
		if i < p.dormant && (colliders.Is(a, collider.Busy) || colliders.Is(b, collider.Busy)) {
			return fmt.Errorf("the pair of %d and %d is busy, but not scanned", a, b)
		}
	}
	var found []collider.ID
	for id := range collider.ID(colliders.Rows()) {
		box := colliders.Bounds[id]
		if !colliders.Is(id, collider.Busy) || !(box.Size().LengthSquared() <= math.MaxFloat64) {
			continue
		}
		found = p.Search(box, found[:0])
		if !p.Enlarged(id).ContainsBounds(box) || !slices.Contains(found, id) {
			return fmt.Errorf("collider %d has the bounds %v, but the index has %v", id, box, p.Enlarged(id))
		}
		for _, other := range found {
			pending := colliders.Is(id, collider.Reindexed) || colliders.Is(other, collider.Reindexed)
			if !pending && box.Overlaps(colliders.Bounds[other]) && colliders.CanCollide(id, other) && listed.Get(id, other) == 0 {
				return fmt.Errorf("the bounds of %d and %d overlap, but they are no pair", id, other)
			}
		}
	}
	return nil
}
