package snapshot

// Reading and checking a snapshot, which changes nothing in the world.

import (
	"fmt"
	"math"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/catalog"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

// parsed is a snapshot that has been read.
type parsed struct {
	version   uint32 // of the byte form
	reader    wire.Reader
	settings  bridge.Config
	timeScale float64

	entities  []savedEntity
	matches   []catalog.Match // one for each of those
	restored  catalog.Restored
	values    []byte                // the section that holds their components
	wanted    []catalog.Combination // the distinct ones among them
	wantedAt  map[catalog.Combination]int32
	surplus   []donburi.Entity // the world's entities that must be removed
	rowsMoved bool             // entities were removed, changed or made, so rows have moved and the game's callbacks may have run
	owners    []uint64         // by number in the snapshot
}

type savedEntity struct {
	combination    int32
	archetype, row int32 // of the entity that survives
	start          int32 // of its components in values
}

func (s *store) read(data []byte) error {
	version, sections, err := unframe(data)
	if err != nil {
		return err
	}
	s.version = version
	r := &s.reader
	for _, section := range [sectionCount]int{
		settingsSection, componentsSection, externalSection, shapesSection, gridsSection, entitiesSection, simulationSection, inputsSection,
	} {
		*r = wire.NewReader(sections[section])
		switch section {
		case settingsSection:
			err = s.readSettings(r)
		case componentsSection:
			err = s.catalog.read(r, version)
		case externalSection:
			s.readExternal(r)
		case shapesSection:
			s.readShapes(r, sections[section])
		case gridsSection:
			s.grids.read(r)
		case entitiesSection:
			s.values = sections[section]
			s.readEntities(r)
		case simulationSection:
			s.readSimulation(r)
		case inputsSection:
			s.readInputs(r)
			s.readExtensions(r)
		}
		if err != nil {
			return err
		}
		if err := r.Close(); err != nil {
			return fmt.Errorf("the snapshot is damaged, in its %s: %w", sectionName(section), err)
		}
	}
	return nil
}

func (s *store) readSettings(r *wire.Reader) error {
	var n [5]float64
	r.Finite(n[:])
	c := s.world.Config
	c.TickRate = n[1]
	c.Gravity = physics.Vec2{X: n[3], Y: n[4]}
	c.NoSleep = r.Bool()
	s.settings = c
	s.timeScale = n[2]
	if err := bridge.CheckConfig(c); err != nil {
		r.Fail("%w", err)
	} else if !bridge.ValidTimeScale(s.timeScale) {
		r.Fail("the time scale is %g", s.timeScale)
	}
	if r.Err() == nil && n[0] != c.UnitsPerMeter {
		return fmt.Errorf("the snapshot has %g units to a metre, but this world's Config.UnitsPerMeter is %g", n[0], c.UnitsPerMeter)
	}
	return nil
}

// readEntities also pairs them with the world's own, by their place in the order of creation.
func (s *store) readEntities(r *wire.Reader) {
	s.hashing = false
	s.listEntities()
	present := s.members
	s.entities = bridge.Resize(s.entities[:0], r.Count(25))
	s.matches = bridge.Resize(s.matches[:0], len(s.entities))
	s.wanted = s.wanted[:0]
	s.surplus = s.surplus[:0]
	s.owners = bridge.Resize(s.owners[:0], 1+len(s.entities)+len(s.external))
	clear(s.wantedAt)
	if s.wantedAt == nil {
		s.wantedAt = map[catalog.Combination]int32{}
	}
	// The world's entities that come before the snapshot's next one are not in it.
	dropBefore := func(serial uint64) {
		for ; len(present) > 0 && present[0].Serial < serial; present = present[1:] {
			if !s.archetypes[present[0].Archetype].Empty() {
				s.surplus = append(s.surplus, present[0].Entity)
			}
		}
	}
	var before savedEntity
	for i := range s.entities {
		e, m := &s.entities[i], &s.matches[i]
		m.Saved = donburi.Entity(r.Uint64())
		m.Serial = r.Uint64()
		if m.Serial < s.matches[max(i-1, 0)].Serial || m.Serial > math.MaxInt64 || m.Saved == donburi.Null {
			r.Fail("number %d is null or out of order", i)
		}
		e.combination = s.readCombination(r, before.combination)
		if r.Err() != nil {
			return
		}
		s.grids.candidate = nil
		dropBefore(m.Serial)
		if len(present) > 0 && present[0].Serial == m.Serial {
			m.Now, e.archetype, e.row = present[0].Entity, present[0].Archetype, present[0].Index
			m.Fits = s.archetypes[e.archetype].Slots == s.wanted[e.combination].Slots
			present = present[1:]
			if s.archetypes[e.archetype].Has(s.catalog.Slot(components.TileMap)) {
				s.grids.candidate = bridge.ValueOf(s.world.Donburi.Entry(m.Now), components.TileMap).TileGrid
			}
		}
		e.start = int32(len(s.values) - r.Left())
		for slot := range s.wanted[e.combination].Each {
			if r.Bool() {
				s.catalog.stored[slot].codec.Read(r, nil, s)
			}
		}
		before = *e
	}
	s.grids.candidate = nil
	dropBefore(math.MaxUint64)
}

// readCombination returns its place in s.wanted, which is likely to be the last one's.
func (s *store) readCombination(r *wire.Reader, last int32) int32 {
	c := catalog.Combination{Layer: r.Index(catalog.MaxLayer + 1)}
	s.catalog.readSlots(r, &c)
	if len(s.wanted) > 0 && s.wanted[last] == c {
		return last
	}
	if place, known := s.wantedAt[c]; known {
		return place
	}
	for slot := range c.Each {
		if slot >= len(s.catalog.Slots) || s.catalog.Slots[slot].Component == nil {
			r.Fail("one has the unknown component %d", slot)
		} else if k := &s.catalog.Slots[slot]; s.catalog.stored[slot].codec == nil {
			r.Fail("one has a %s with fields that this Tendon lacks, so a newer one may have saved it", k.Component.Name())
		}
	}
	if c.Empty() || len(s.wanted) == catalog.MaxCombinations {
		r.Fail("one has no components, or there are more than %d combinations of them", catalog.MaxCombinations)
	}
	s.wantedAt[c] = int32(len(s.wanted))
	s.wanted = append(s.wanted, c)
	return int32(len(s.wanted) - 1)
}
