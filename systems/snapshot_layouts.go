package systems

// Removing, changing and creating entities for Restore, round two faults in donburi v1.15.7.

import (
	"slices"

	"github.com/yohamta/donburi"
)

// restoreEntities leaves the world with the snapshot's entities, each with its saved components.
func (s *snapshots) restoreEntities() {
	s.upset = len(s.doomed) > 0
	for _, entity := range s.doomed {
		s.world.Remove(entity)
	}
	removed := s.upset
	for i := range s.entities {
		e := &s.entities[i]
		if removed && !s.world.Valid(e.now) {
			e.now = donburi.Null
		}
		if want := &s.wanted[e.combination]; e.now != donburi.Null && (removed || want.slots != s.layouts[e.layout].slots) {
			s.reshape(s.world.Entry(e.now), want)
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
			mendCounters(s.world)
		}
		if e.combination != last {
			types, last = s.typesOf(&s.wanted[e.combination], types[:0]), e.combination
			makeRoom(s.world, types...)
		}
		e.now, s.upset = s.world.Create(types...), true
	}
}

// reshape adds before it removes, as an entity must keep one component.
func (s *snapshots) reshape(entry *donburi.Entry, want *combination) {
	before := entry.Archetype()
	for slot := range want.each {
		if component := s.slots[slot].component; !entry.HasComponent(component) {
			makeRoom(s.world, component)
			makeRoom(s.world, entry.Archetype().ComponentTypes()...)
			entry.AddComponent(component)
		}
	}
	for _, component := range entry.Archetype().ComponentTypes() {
		if slot := s.slot(component); slot >= 0 && !want.has(slot) {
			makeRoom(s.world, entry.Archetype().ComponentTypes()...)
			entry.RemoveComponent(component)
		}
	}
	if entry.Archetype() != before {
		s.upset = true
		mendCounters(s.world)
	}
}

func (s *snapshots) typesOf(c *combination, types []donburi.IComponentType) []donburi.IComponentType {
	for slot := range c.each {
		types = append(types, s.slots[slot].component)
	}
	if c.layer == 0 {
		return types
	}
	isTag := func(component donburi.IComponentType) bool {
		return s.slot(component) < 0 && layerNumber(component) == c.layer
	}
	for _, archetype := range s.world.Archetypes() {
		if i := slices.IndexFunc(archetype.ComponentTypes(), isTag); i >= 0 {
			return append(types, archetype.ComponentTypes()[i])
		}
	}
	if all := donburi.AllComponentTypes(); slices.ContainsFunc(all, isTag) {
		types = append(types, all[slices.IndexFunc(all, isTag)])
	}
	return types
}

// mendCounters corrects donburi's index of each layout's last row. It is one
// too high where an entity first reached the layout by gaining or losing a
// component, and the next World.Create there panics. Package archetypes does
// the same, but neither may import the other.
func mendCounters(world donburi.World) {
	storage := world.StorageAccessor()
	for layout, archetype := range storage.Archetypes {
		mendCounter(storage.Components.PushComponents, storage.Components.Move, layout, archetype.Count())
	}
}

func mendCounter[Layout, Row ~int](push func([]donburi.IComponentType, Layout) Row, move func(from, to Layout), layout, rows int) {
	const nowhere = -1
	// Pushing no components only raises the index and returns it; a move lowers it.
	for last := int(push(nil, Layout(layout))); last >= rows; last-- {
		move(Layout(layout), nowhere)
	}
}

// makeRoom lets these components be stored in the next layout that is made.
// donburi has room for 256 layouts of a component, and doubles that only once
// when it meets a later one, however much later.
func makeRoom(world donburi.World, types ...donburi.IComponentType) {
	storage := world.StorageAccessor()
	for layout := 256; 2*layout <= len(storage.Archetypes); layout *= 2 {
		for _, component := range types {
			if !storage.Archetypes[layout].Layout().HasComponent(component) {
				store := storage.Components.Storage(component)
				at, row := firstRow(store.Component, layout)
				store.PushComponent(component, at)
				store.SwapRemove(at, row)
			}
		}
	}
}
