package joint

// The invariants of the store.

import (
	"fmt"

	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// Check returns the first invariant that does not hold, or nil. It belongs after a stage of the tick.
func (s *Store) Check() error {
	inLists := make([]int, len(s.Rows))
	for of := range body.ID(s.bodies.Rows()) {
		for id := range s.OfBody(of) {
			inLists[id]++
		}
		if status := &s.bodies.Status[of]; status.Is(body.Jointed) != (status.Kind == body.Dynamic && s.firstOf(of) != 0) {
			return fmt.Errorf("body %d has the wrong flag for its joints", of)
		}
	}
	var exempt table.PairMap[body.ID, int32]
	for id := range s.Rows {
		j := &s.Rows[id]
		attached := j.Life == Attached
		if inLists[id] != 2*int(table.Bit(attached)) || attached && (!j.listed || j.Reached) {
			return fmt.Errorf("joint %d is in %d lists of bodies, and is %+v", id, inLists[id], *j)
		}
		if a, b := j.Bodies[0], j.Bodies[1]; attached && !j.Collide && a != body.World && b != body.World {
			exempt.Set(a, b, 1)
			if s.colliders.Exempt.Get(a, b) <= 0 {
				return fmt.Errorf("joint %d does not keep its bodies from colliding", id)
			}
		}
	}
	if exempt.Len() != s.colliders.Exempt.Len() {
		return fmt.Errorf("%d pairs of bodies are kept from colliding, but joints ask for %d", s.colliders.Exempt.Len(), exempt.Len())
	}
	return nil
}
