package navigate

// Finding the entities that have a component, without a query.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/systems/internal/bridge"
)

// holders knows the archetypes that have one component.
type holders[T any] struct {
	world      donburi.World
	component  *donburi.ComponentType[T]
	getter     bridge.Getter
	archetypes []int32
	searched   int // how many of the world's archetypes have been looked at
}

func newHolders[T any](world donburi.World, component *donburi.ComponentType[T]) holders[T] {
	return holders[T]{world: world, component: component, getter: bridge.NewGetter(world, component)}
}

// all returns the archetypes.
func (h *holders[T]) all() []int32 {
	for archetypes := h.world.Archetypes(); h.searched < len(archetypes); h.searched++ {
		if archetypes[h.searched].Layout().HasComponent(h.component) {
			h.archetypes = append(h.archetypes, int32(h.searched))
		}
	}
	return h.archetypes
}

// any reports whether some entity has the component.
func (h *holders[T]) any() bool {
	for _, archetype := range h.all() {
		if len(h.entities(archetype)) > 0 {
			return true
		}
	}
	return false
}

// has reports whether an archetype has the component.
func (h *holders[T]) has(archetype int32) bool {
	return h.world.Archetypes()[archetype].Layout().HasComponent(h.component)
}

func (h *holders[T]) entities(archetype int32) []donburi.Entity {
	return h.world.Archetypes()[archetype].Entities()
}

// get returns the data in a row of an archetype that has the component. It may be nil.
func (h *holders[T]) get(archetype, row int32) *T { return (*T)(h.getter(archetype, row)) }
