package collider

// The invariants of the store.

import (
	"fmt"

	"github.com/tendon2d/tendon/systems/internal/body"
)

// Check returns the first invariant that does not hold, or nil. It belongs after a stage of the tick.
func (s *Store) Check() error {
	inUse := 0
	for id := range ID(s.Rows()) {
		if s.Identity[id].Serial == 0 {
			if s.Flags[id]&^Reindexed != 0 || s.Of(id).HasShape() {
				return fmt.Errorf("the free collider %d has the flags %#b, or a shape", id, s.Flags[id])
			}
			continue
		}
		inUse++
		owner := s.Body[id]
		switch status := &s.bodies.Status[owner]; {
		case !s.Of(id).HasShape():
			return fmt.Errorf("collider %d has no shape", id)
		case s.Is(id, Static) != (status.Kind == body.Static) || s.Is(id, Dynamic) != (status.Kind == body.Dynamic) || s.Is(id, Moving) != status.Moves():
			return fmt.Errorf("collider %d has the flags %#b, but its body has the status %+v", id, s.Flags[id], status)
		case owner != body.World && !s.listedUnder(owner, id):
			return fmt.Errorf("collider %d is not in the list of its body %d", id, owner)
		case s.Is(id, Teleported) && !s.Is(id, Edited):
			return fmt.Errorf("collider %d is teleported, but not edited", id)
		}
	}
	if inUse != s.ids.InUse() {
		return fmt.Errorf("%d colliders have a serial, but %d ids are in use", inUse, s.ids.InUse())
	}
	return nil
}

func (s *Store) listedUnder(owner body.ID, id ID) bool {
	for other := range s.OfBody(owner) {
		if other == id {
			return true
		}
	}
	return false
}
