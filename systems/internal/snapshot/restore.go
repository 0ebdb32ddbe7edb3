package snapshot

// Making a world what a snapshot says.

import (
	"fmt"
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

// Restored maps the entities of a snapshot to those that now stand for them.
type Restored struct {
	entities *bridge.Entities
	moved    map[donburi.Entity]donburi.Entity
}

// Entity returns what stands for a saved entity, or donburi.Null.
func (r Restored) Entity(saved donburi.Entity) donburi.Entity {
	if now, ok := r.moved[saved]; ok {
		return now
	}
	if r.entities != nil && r.entities.Alive(saved) {
		return saved
	}
	return donburi.Null
}

// Restore makes a world what a snapshot says. It checks all the data first, so on an error the world is unchanged.
func Restore(world donburi.World, data []byte, kept []Kept) (Restored, error) {
	s, err := betweenTicks(world, kept)
	if err == nil {
		s.restoring = true
		defer s.finishRestoring()
		err = s.read(data)
	}
	if err != nil {
		return Restored{}, fmt.Errorf("tendon: Restore: %w", err)
	}
	s.world.Saved().RestoreSettings(s.settings, s.timeScale)
	s.restoreEntities()
	moved := s.mapOwners()
	s.grids.restore()
	s.restoreValues()
	s.restoreSimulation()
	s.restoreExtensions()
	return Restored{&s.world.Entities, moved}, nil
}

// finishRestoring lets go of the game's data.
func (s *store) finishRestoring() {
	s.restoring = false
	s.reader = wire.Reader{}
	s.values = nil
	s.simulation.forget()
	s.forgetReferences()
}

// mapOwners fills s.owners, and returns the entities that are not what they were.
func (s *store) mapOwners() (moved map[donburi.Entity]donburi.Entity) {
	for i, e := range s.entities {
		s.owners[1+i] = uint64(e.now)
		if e.now != e.saved {
			if moved == nil {
				moved = map[donburi.Entity]donburi.Entity{}
			}
			moved[e.saved] = e.now
		}
		s.world.Entities.SetSerial(e.now, e.serial)
		if s.world.Entities.Latest(e.now) == e.now { // unless a callback has reused its id
			*s.note(e.now) = entityNote{saved: e.now, place: int32(i)}
		}
	}
	for i, x := range s.external {
		s.owners[1+len(s.entities)+i] = uint64(s.resolve(x))
	}
	return moved
}

func (s *store) restoreValues() {
	r := &s.reader
	for i := range s.entities {
		e := &s.entities[i]
		if s.rowsMoved && !s.world.Donburi.Valid(e.now) { // a callback has removed it
			continue
		}
		*r = wire.NewReader(s.values[e.start:])
		for slot := range s.wanted[e.combination].each {
			k := &s.catalogue.slots[slot]
			present := r.Bool()
			var value unsafe.Pointer
			if !s.rowsMoved && present {
				value = k.get(e.archetype, e.row)
			}
			if value == nil {
				value = storage(s.world.Donburi.Entry(e.now), k.component, present)
			}
			if present {
				k.stored.Read(r, value, s)
			}
		}
	}
}

// storage gives a component data or takes that away, and returns it. A callback may have removed the component.
func storage(entry *donburi.Entry, component donburi.IComponentType, present bool) unsafe.Pointer {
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
