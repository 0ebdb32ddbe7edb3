package snapshot

// Removing, changing and creating entities for Restore, working round two faults in donburi v1.15.7.

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/internal/ecsstore"
	"github.com/tendon2d/tendon/systems/internal/bridge"
)

// restoreEntities leaves the world with the snapshot's entities, each with its saved components.
func (s *store) restoreEntities() {
	removed := len(s.surplus) > 0
	s.rowsMoved = removed
	for _, entity := range s.surplus {
		s.world.Donburi.Remove(entity)
	}
	for i := range s.entities {
		e := &s.entities[i]
		if removed && !s.world.Donburi.Valid(e.now) {
			e.now = donburi.Null
		}
		want := &s.wanted[e.combination]
		if e.now != donburi.Null && (removed || want.slots != s.archetypes[e.archetype].slots) {
			s.setComponents(s.world.Donburi.Entry(e.now), want)
		}
	}
	var types []donburi.IComponentType
	last := int32(-1)
	for i := range s.entities {
		e := &s.entities[i]
		if e.now != donburi.Null {
			continue
		}
		if last < 0 {
			fixCounters(s.world.Donburi)
		}
		if e.combination != last {
			types = s.typesOf(&s.wanted[e.combination], types[:0])
			last = e.combination
			makeRoom(s.world.Donburi, types...)
		}
		e.now = s.world.Donburi.Create(types...)
		s.rowsMoved = true
	}
}

// setComponents gives an entity the wanted components. It adds before it removes, because an entity must keep one.
func (s *store) setComponents(entry *donburi.Entry, want *combination) {
	before := entry.Archetype()
	for slot := range want.each {
		component := s.catalogue.slots[slot].component
		if !entry.HasComponent(component) {
			makeRoom(s.world.Donburi, component)
			makeRoom(s.world.Donburi, entry.Archetype().ComponentTypes()...)
			entry.AddComponent(component)
		}
	}
	for _, component := range entry.Archetype().ComponentTypes() {
		slot := s.catalogue.slot(component)
		if slot >= 0 && !want.has(slot) {
			makeRoom(s.world.Donburi, entry.Archetype().ComponentTypes()...)
			entry.RemoveComponent(component)
		}
	}
	if entry.Archetype() != before {
		s.rowsMoved = true
		fixCounters(s.world.Donburi)
	}
}

func (s *store) typesOf(c *combination, types []donburi.IComponentType) []donburi.IComponentType {
	for slot := range c.each {
		types = append(types, s.catalogue.slots[slot].component)
	}
	if c.layer == 0 {
		return types
	}
	isTag := func(component donburi.IComponentType) bool {
		return s.catalogue.slot(component) < 0 && layerNumber(component) == c.layer
	}
	for _, archetype := range s.world.Donburi.Archetypes() {
		i := slices.IndexFunc(archetype.ComponentTypes(), isTag)
		if i >= 0 {
			return append(types, archetype.ComponentTypes()[i])
		}
	}
	all := donburi.AllComponentTypes()
	if slices.ContainsFunc(all, isTag) {
		types = append(types, all[slices.IndexFunc(all, isTag)])
	}
	return types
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
