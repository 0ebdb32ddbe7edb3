package checkpoint

// Pairing a checkpoint's entities with the world's. Only the rows that no longer hold the same entity need any work.

import (
	"cmp"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/catalog"
)

type matcher struct {
	matches []catalog.Match
	present []candidate
	surplus []donburi.Entity
}

// candidate is a living entity that is not where it was saved, if it was saved at all.
type candidate struct {
	entity donburi.Entity
	serial uint64
	has    catalog.Combination
}

// match returns the world's entities that the copy lacks, and those of the copy that are not in their rows. Both are in order of creation.
func (m *matcher) match(c *catalog.Catalog, saved *catalog.Copy) (surplus []donburi.Entity, matches []catalog.Match) {
	m.matches, m.present, m.surplus = m.matches[:0], m.present[:0], m.surplus[:0]
	archetypes := c.World.Donburi.Archetypes()
	for i, archetype := range archetypes {
		table := &catalog.Table{}
		if i < len(saved.Tables) {
			table = &saved.Tables[i]
		}
		now := archetype.Entities()
		if bridge.SameEntities(table.Entities, now) {
			continue
		}
		if has := c.Combine(archetype.ComponentTypes()); !has.Empty() {
			m.addPresent(c, has, table.Entities, now)
		}
		if i < len(saved.Tables) {
			m.addSaved(&saved.Tables[i], now)
		}
	}
	slices.SortFunc(m.matches, func(a, b catalog.Match) int { return cmp.Compare(a.Serial, b.Serial) })
	if !m.pair() {
		m.addStripped(c)
		m.pair()
	}
	return m.surplus, m.matches
}

func (m *matcher) addPresent(c *catalog.Catalog, has catalog.Combination, saved, now []donburi.Entity) {
	for row, entity := range now {
		if row >= len(saved) || saved[row] != entity {
			m.present = append(m.present, candidate{entity, c.World.Entities.Serial(entity), has})
		}
	}
}

func (m *matcher) addSaved(table *catalog.Table, now []donburi.Entity) {
	for row, entity := range table.Entities {
		if row >= len(now) || now[row] != entity {
			m.matches = append(m.matches, catalog.Match{Saved: entity, Serial: table.Serials[row], Want: &table.Combination})
		}
	}
}

// addStripped adds the saved entities that have since lost all their saved components.
func (m *matcher) addStripped(c *catalog.Catalog) {
	entities := &c.World.Entities
	for _, archetype := range c.World.Donburi.Archetypes() {
		if has := c.Combine(archetype.ComponentTypes()); !has.Empty() {
			continue
		}
		for _, entity := range archetype.Entities() {
			serial := entities.Serial(entity)
			at, found := slices.BinarySearchFunc(m.matches, serial, func(a catalog.Match, serial uint64) int { return cmp.Compare(a.Serial, serial) })
			if found && (m.matches[at].Saved == entity || entities.Restored(entity)) {
				m.present = append(m.present, candidate{entity: entity, serial: serial})
			}
		}
	}
}

// pair gives each match the candidate with its serial, lists the other candidates as surplus, and reports whether every match has one.
func (m *matcher) pair() (complete bool) {
	slices.SortFunc(m.present, func(a, b candidate) int { return cmp.Compare(a.serial, b.serial) })
	m.surplus = m.surplus[:0]
	next, paired := 0, 0
	for i := range m.present {
		p := &m.present[i]
		for next < len(m.matches) && m.matches[next].Serial < p.serial {
			next++
		}
		if next < len(m.matches) && m.matches[next].Serial == p.serial {
			m.matches[next].Now, m.matches[next].Fits = p.entity, p.has.Slots == m.matches[next].Want.Slots
			next++
			paired++
		} else if !p.has.Empty() {
			m.surplus = append(m.surplus, p.entity)
		}
	}
	return paired == len(m.matches)
}
