package snapshot

// Making a world what a snapshot says.

import (
	"fmt"
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/systems/internal/catalog"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

// Restore makes a world what a snapshot says. It checks all the data first, so on an error the world is unchanged.
func Restore(world donburi.World, data []byte, kept []catalog.Kept) (catalog.Restored, error) {
	s, err := betweenTicks(world, kept)
	if err == nil {
		defer s.finishRestoring()
		err = s.restore(data)
	}
	if err != nil {
		return catalog.Restored{}, fmt.Errorf("tendon: Restore: %w", err)
	}
	return s.restored, nil
}

// RestoreAndMap is Restore for a snapshot without kept components. It fills a map with what now
// stands for each entity that the snapshot names, including those that it only refers to.
func RestoreAndMap(world donburi.World, data []byte, entities map[donburi.Entity]donburi.Entity) error {
	s, err := betweenTicks(world, nil)
	if err != nil {
		return err
	}
	defer s.finishRestoring()
	if err := s.restore(data); err != nil {
		return err
	}
	for i, x := range s.external {
		entities[x.entity] = donburi.Entity(s.owners[1+len(s.matches)+i])
	}
	for _, m := range s.matches {
		entities[m.Saved] = m.Now
	}
	return nil
}

func (s *store) restore(data []byte) error {
	s.world.Restoring = true
	if err := s.read(data); err != nil {
		return err
	}
	s.world.Saved().RestoreSettings(s.settings, s.timeScale)
	for i := range s.matches {
		s.matches[i].Want = &s.wanted[s.entities[i].combination]
	}
	s.rowsMoved = s.catalog.Rebuild(s.surplus, s.matches, &s.restored)
	s.mapOwners()
	s.grids.restore()
	s.restoreValues()
	s.restoreSimulation()
	s.extensions.Restore(s.world, func(index donburi.Entity) donburi.Entity { return donburi.Entity(s.owners[index]) })
	s.world.NoteRestored()
	return nil
}

// finishRestoring lets go of the game's data.
func (s *store) finishRestoring() {
	s.world.Restoring = false
	s.reader = wire.Reader{}
	s.values = nil
	s.simulation.forget()
	s.forgetReferences()
}

// mapOwners fills s.owners.
func (s *store) mapOwners() {
	for i, m := range s.matches {
		s.owners[1+i] = uint64(m.Now)
		if s.world.Entities.Latest(m.Now) == m.Now { // unless a callback has reused its id
			*s.note(m.Now) = entityNote{saved: m.Now, place: int32(i)}
		}
	}
	for i, x := range s.external {
		s.owners[1+len(s.entities)+i] = uint64(s.resolve(x))
	}
}

func (s *store) restoreValues() {
	r, orphans := &s.reader, s.catalog.LacksHierarchy()
	for i := range s.entities {
		e, now := &s.entities[i], s.matches[i].Now
		if s.rowsMoved && !s.world.Donburi.Valid(now) { // a callback has removed it
			continue
		}
		*r = wire.NewReader(s.values[e.start:])
		for slot := range s.wanted[e.combination].Each {
			k := &s.catalog.Slots[slot]
			present := r.Bool()
			var value unsafe.Pointer
			if !s.rowsMoved && present {
				value = k.Get(e.archetype, e.row)
			}
			if value == nil {
				value = catalog.Storage(s.world.Donburi.Entry(now), k.Component, present)
			}
			if present {
				s.catalog.stored[slot].codec.Read(r, value, s)
			}
		}
		if orphans {
			s.catalog.DetachOrphan(s.world.Donburi.Entry(now))
		}
	}
}
