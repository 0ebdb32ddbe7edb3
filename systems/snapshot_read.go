package systems

// Reading and checking a snapshot, which changes nothing in the world.

import (
	"fmt"
	"math"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/engine"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

// restoring is a snapshot that has been read.
type restoring struct {
	reader   wire.Reader
	settings Config
	scale    float64

	entities []savedEntity
	values   []byte // the section that holds their components
	wanted   []combination
	wantedAt map[combination]int32
	doomed   []donburi.Entity
	upset    bool     // entities were removed, changed or made, so rows have moved and the game's callbacks may have run
	owners   []uint64 // by number in the snapshot

	retiled     []bool // for each body with tiles
	savedJoints []savedJoint
	savedPushes []push
	savedEvents []engine.Event
}

type savedEntity struct {
	saved, now  donburi.Entity
	birth       uint64
	combination int32
	layout, row int32 // of the entity that survives
	start       int32 // of its components in values
}

func (s *snapshots) read(data []byte) error {
	sections, err := unframe(data)
	if err != nil {
		return err
	}
	r := &s.reader
	for _, section := range [sectionCount]int{
		settingsSection, catalogueSection, strangersSection, shapesSection, gridsSection, entitiesSection, engineSection, inputsSection,
	} {
		switch *r = wire.NewReader(sections[section]); section {
		case settingsSection:
			err = s.readSettings(r)
		case catalogueSection:
			err = s.readCatalogue(r)
		case strangersSection:
			s.readStrangers(r)
		case shapesSection:
			s.readShapes(r, sections[section])
		case gridsSection:
			s.readGrids(r)
		case entitiesSection:
			s.values = sections[section]
			s.readEntities(r)
		case engineSection:
			s.image.Read(r, s, MaxCoordinate)
		case inputsSection:
			s.readInputs(r)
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

func (s *snapshots) readSettings(r *wire.Reader) error {
	var n [5]float64
	r.Finite(n[:])
	c := s.config
	c.TickRate, s.scale, c.Gravity, c.NoSleep = n[1], n[2], physics.Vec2{X: n[3], Y: n[4]}, r.Bool()
	if fault := c.fault(); fault != "" {
		r.Fail("%s", fault)
	} else if !validTimeScale(s.scale) {
		r.Fail("the time scale is %g", s.scale)
	}
	if s.settings = c; r.Err() == nil && n[0] != c.UnitsPerMeter {
		return fmt.Errorf("the snapshot has %g units to a metre, but this world's Config.UnitsPerMeter is %g", n[0], c.UnitsPerMeter)
	}
	return nil
}

// readEntities also pairs them with the world's own, by their place in the order of creation.
func (s *snapshots) readEntities(r *wire.Reader) {
	s.hashing = false
	s.count()
	present := s.members
	s.entities, s.wanted, s.doomed = resize(s.entities[:0], r.Count(25)), s.wanted[:0], s.doomed[:0]
	s.owners = resize(s.owners[:0], 1+len(s.entities)+len(s.strangers))
	if clear(s.wantedAt); s.wantedAt == nil {
		s.wantedAt = map[combination]int32{}
	}
	pass := func(birth uint64) {
		for ; len(present) > 0 && present[0].birth < birth; present = present[1:] {
			if m := present[0]; !s.layouts[m.layout].empty() {
				s.doomed = append(s.doomed, m.entity)
			}
		}
	}
	var before savedEntity
	for i := range s.entities {
		e := &s.entities[i]
		e.saved, e.birth = donburi.Entity(r.Uint64()), r.Uint64()
		if e.birth < before.birth || e.birth > math.MaxInt64 || e.saved == donburi.Null {
			r.Fail("number %d is null or out of order", i)
		}
		if e.combination = s.readCombination(r, before.combination); r.Err() != nil {
			return
		}
		s.candidate = nil
		if pass(e.birth); len(present) > 0 && present[0].birth == e.birth {
			e.now, e.layout, e.row, present = present[0].entity, present[0].layout, present[0].row, present[1:]
			if s.layouts[e.layout].has(s.slot(components.TileMap)) {
				s.candidate = valueOr(s.world.Entry(e.now), components.TileMap).TileGrid
			}
		}
		e.start = int32(len(s.values) - r.Left())
		for slot := range s.wanted[e.combination].each {
			if r.Bool() {
				s.slots[slot].codec.Read(r, nil, s)
			}
		}
		before = *e
	}
	s.candidate = nil
	pass(math.MaxUint64)
}

// readCombination returns its place in s.wanted, which is likely to be the last one's.
func (s *snapshots) readCombination(r *wire.Reader, last int32) int32 {
	c := combination{layer: r.Index(maxLayer + 1)}
	for i := range s.slotWords() {
		c.slots[i] = r.Uint64()
	}
	if len(s.wanted) > 0 && s.wanted[last] == c {
		return last
	}
	if place, known := s.wantedAt[c]; known {
		return place
	}
	for slot := range c.each {
		if slot >= len(s.slots) || s.slots[slot].component == nil {
			r.Fail("one has the unknown component %d", slot)
		}
	}
	if c.empty() || len(s.wanted) == maxCombinations {
		r.Fail("one has no components, or there are more than %d combinations of them", maxCombinations)
	}
	s.wantedAt[c], s.wanted = int32(len(s.wanted)), append(s.wanted, c)
	return int32(len(s.wanted) - 1)
}

func (s *snapshots) readInputs(r *wire.Reader) {
	s.retiled, s.savedPushes = s.retiled[:0], s.savedPushes[:0]
	for range s.image.TileMaps() {
		s.retiled = append(s.retiled, r.Bool())
	}
	s.readJointBodies(r)
	for range r.Count(25) {
		var n [3]float64
		owner := s.ReadOwner(r)
		r.Finite(n[:])
		s.savedPushes = append(s.savedPushes, push{donburi.Entity(owner), physics.Vec2{X: n[0], Y: n[1]}, n[2]})
	}
	s.savedEvents = engine.ReadEvents(r, s.savedEvents[:0], s)
}
