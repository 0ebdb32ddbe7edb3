package catalog

// Removing, changing and creating entities to match what was saved, working round two faults in donburi v1.15.7.

import (
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/internal/ecsstore"
	"github.com/tendon2d/tendon/systems/internal/bridge"
)

// Match is a saved entity, and the one that stands for it in the world.
type Match struct {
	Saved, Now donburi.Entity // Now is donburi.Null until there is one
	Serial     uint64
	Want       *Combination
	// Fits says that Now has the wanted components already.
	Fits bool
}

// Rebuild removes the surplus entities, and leaves each match with an entity that has its components and its serial. The matches must be
// in order of creation. It reports whether rows have moved, in which case the game's callbacks may have run too, and may have removed any entity.
func (c *Catalog) Rebuild(surplus []donburi.Entity, matches []Match, result *Restored) (rowsMoved bool) {
	world, removed := c.World.Donburi, len(surplus) > 0
	*result = Restored{entities: &c.World.Entities, Created: result.Created[:0], Removed: append(result.Removed[:0], surplus...)}
	rowsMoved = removed
	for _, entity := range surplus {
		world.Remove(entity)
	}
	for i := range matches {
		m := &matches[i]
		if removed && !world.Valid(m.Now) {
			m.Now = donburi.Null
		}
		if m.Now != donburi.Null && (removed || !m.Fits) {
			rowsMoved = c.SetComponents(world.Entry(m.Now), m.Want) || rowsMoved
		}
	}
	var types []donburi.IComponentType
	var last *Combination
	for i := range matches {
		m := &matches[i]
		if m.Now != donburi.Null {
			continue
		}
		if m.Want != last {
			types, last = c.Prepare(m.Want, types[:0]), m.Want
		}
		m.Now = world.Create(types...)
		result.Created = append(result.Created, Recreated{m.Saved, m.Now})
		rowsMoved = true
	}
	for _, m := range matches {
		result.note(m.Saved, m.Now)
		c.World.Entities.SetSerial(m.Now, m.Serial)
	}
	return rowsMoved
}

// SetComponents gives an entity the wanted components, and reports whether that changed it. It adds before it removes, because an entity must keep one.
func (c *Catalog) SetComponents(entry *donburi.Entry, want *Combination) (changed bool) {
	world, before := c.World.Donburi, entry.Archetype()
	for slot := range want.Each {
		c.AddComponent(entry, c.Slots[slot].Component)
	}
	for _, component := range entry.Archetype().ComponentTypes() {
		slot := c.Slot(component)
		if slot >= 0 && !want.Has(slot) {
			makeRoom(world, entry.Archetype().ComponentTypes()...)
			entry.RemoveComponent(component)
		}
	}
	if entry.Archetype() == before {
		return false
	}
	fixCounters(world)
	return true
}

// AddComponent gives an entity a component, unless it has that.
func (c *Catalog) AddComponent(entry *donburi.Entry, component donburi.IComponentType) {
	if !entry.HasComponent(component) {
		makeRoom(c.World.Donburi, component)
		makeRoom(c.World.Donburi, entry.Archetype().ComponentTypes()...)
		entry.AddComponent(component)
	}
}

// Prepare appends the components of a combination, and makes it safe to create entities with all that are then in the list.
func (c *Catalog) Prepare(want *Combination, types []donburi.IComponentType) []donburi.IComponentType {
	for slot := range want.Each {
		types = append(types, c.Slots[slot].Component)
	}
	if want.Layer != 0 && c.usedLayerTag(want.Layer) != nil {
		types = append(types, c.layerTag(want.Layer))
	}
	MendStorage(c.World.Donburi, types...)
	return types
}

// Storage gives a component data or takes that away, and returns it. It returns nil if the entity lacks the component, which a callback may have removed.
func Storage(entry *donburi.Entry, component donburi.IComponentType, present bool) unsafe.Pointer {
	switch {
	case !entry.HasComponent(component):
		return nil
	case !present:
		entry.SetComponent(component, nil)
	case entry.Component(component) == nil:
		entry.SetComponent(component, component.New())
	}
	return entry.Component(component)
}

// fixCounters lets World.Create work in every archetype.
func fixCounters(world donburi.World) {
	storage := world.StorageAccessor()
	for i := range storage.Archetypes {
		ecsstore.MendCounter(storage, i)
	}
}

// makeRoom lets these components be stored in the next archetype that is made.
// donburi has room for 256 archetypes of a component, and doubles that only once
// when it meets a later one, however much later.
func makeRoom(world donburi.World, types ...donburi.IComponentType) {
	storage := world.StorageAccessor()
	for archetype := 256; 2*archetype <= len(storage.Archetypes); archetype *= 2 {
		for _, component := range types {
			if !storage.Archetypes[archetype].Layout().HasComponent(component) {
				store := storage.Components.Storage(component)
				at, row := bridge.FirstRow(store.Component, archetype)
				store.PushComponent(component, at)
				store.SwapRemove(at, row)
			}
		}
	}
}

// MendStorage works round both faults, so that an entity with these components can be created or can move.
func MendStorage(world donburi.World, types ...donburi.IComponentType) {
	makeRoom(world, types...)
	fixCounters(world)
}
