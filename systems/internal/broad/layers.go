package broad

// Keeping the layers that ignore themselves apart in the index. Thousands of shards or
// bullets may lie on one spot, and a search for one of them must not visit the rest.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/spatial"
)

// partitionFor returns the partition of the grid for a collider that moves. Partition 0 takes
// any filter. Each other holds one filter at a time, and when all are taken a new one goes in 0.
func (p *Phase) partitionFor(id collider.ID) int {
	def := p.colliders.Of(id)
	if def.In&def.Ignore == 0 {
		return 0
	}
	layers, unused := collider.Filter{In: def.In, Ignore: def.Ignore}, 0
	for i, held := range p.layers {
		if held == layers {
			return i + 1
		}
		if unused == 0 && p.moving.Empty(i+1) {
			unused = i + 1
		}
	}
	if unused == 0 && len(p.layers)+1 < spatial.MaxPartitions {
		p.layers = append(p.layers, layers)
		return len(p.layers)
	}
	if unused != 0 {
		p.layers[unused-1] = layers
	}
	return unused
}

// SearchFor appends each collider that may overlap a collider's Bounds, in no fixed order.
// It may leave out any that its filter does not let it touch.
func (p *Phase) SearchFor(id collider.ID, dst []collider.ID) []collider.ID {
	return p.static.Query(p.colliders.Bounds[id], p.searchMoving(id, &p.colliders.Bounds[id], dst))
}

func (p *Phase) searchMoving(id collider.ID, box *physics.Bounds, dst []collider.ID) []collider.ID {
	dst = p.moving.QueryIn(0, box, dst)
	for i := range p.layers {
		if p.layers[i].Meets(&p.colliders.Of(id).Filter) {
			dst = p.moving.QueryIn(i+1, box, dst)
		}
	}
	return dst
}
