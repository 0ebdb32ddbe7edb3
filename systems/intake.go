package systems

// Keeping the engine's bodies and the world's entities in step.

import (
	"cmp"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/systems/internal/engine"
)

type intake struct {
	tables  []*table // by layout; nil for those without bodies
	records []record // by entity id
	births  uint64
	scans   uint64

	left     []donburi.Entity
	rows     []int
	arrivals []arrival
	faults   []*BadValue
	orphans  []*engine.Body // see releaseOrphans
}

// record is what is known of the entity that has an id.
type record struct {
	entity   donburi.Entity
	body     *engine.Body // nil if it sits out
	birth    uint64       // its place in the order of creation
	scan     uint64       // the last to find it in a changed row
	revision uint64       // of its tile grid
	fault    string       // the component for which it was reported

	latest donburi.Entity // the last to be given the id, which birth and these describe
	place  int32          // in the snapshot at hand, if it is there
	saved  bool           // it has been in a snapshot
	unread bool           // Restore has changed its body
}

// arrival is a row to be read. Rows are read in order of creation, as one edit may bear on another.
type arrival struct {
	birth  uint64
	entity donburi.Entity
	table  *table
	row    int
}

func entityOf(b *engine.Body) donburi.Entity { return donburi.Entity(b.Owner) }

func (s *state) record(entity donburi.Entity) *record {
	if id := int(entity.Id()); id >= len(s.records) {
		s.records = resize(s.records, id+1)
	}
	return &s.records[entity.Id()]
}

// bodyOf returns an entity's body, or nil.
func (s *state) bodyOf(entity donburi.Entity) *engine.Body {
	if id := int(entity.Id()); id < len(s.records) && s.records[id].entity == entity {
		return s.records[id].body
	}
	return nil
}

// stamp notes the order of creation, which an entity's id does not give.
func (s *state) stamp(entity donburi.Entity) {
	s.births++
	r := s.record(entity)
	r.birth, r.latest, r.saved = s.births, entity, false
}

// stampExisting stamps the entities that are older than the set-up, by their ids.
func (s *state) stampExisting() {
	var all []donburi.Entity
	for _, archetype := range s.world.Archetypes() {
		all = append(all, archetype.Entities()...)
	}
	slices.Sort(all)
	for _, entity := range all {
		s.stamp(entity)
	}
}

func (s *state) addTables() {
	for layout := len(s.tables); layout < len(s.world.Archetypes()); layout++ {
		s.tables = append(s.tables, newTable(s.world, layout))
	}
}

// takeIn finds what the game has changed, and tells the engine.
func (s *state) takeIn() {
	s.addTables()
	s.scans++
	s.left, s.arrivals = s.left[:0], s.arrivals[:0]
	s.releaseOrphans()
	for _, t := range s.tables {
		if t == nil {
			continue
		}
		s.left = t.scan(s.left, s.engine)
		for _, row := range t.dirty {
			if row < len(t.entities) {
				if r := s.record(t.entities[row]); r.entity == t.entities[row] {
					r.scan = s.scans
				}
			}
		}
	}
	for _, entity := range s.left {
		if r := s.record(entity); r.entity == entity && r.scan != s.scans {
			s.bench(r)
			r.entity, r.fault = donburi.Null, ""
		}
	}
	for _, t := range s.tables {
		if t != nil {
			s.takeInRows(t)
		}
	}
	slices.SortFunc(s.arrivals, func(a, b arrival) int {
		return cmp.Or(cmp.Compare(a.birth, b.birth), cmp.Compare(a.entity, b.entity))
	})
	for _, a := range s.arrivals {
		s.takeInRow(a.table, a.row)
	}
	s.takeInJoints()
}

func (s *state) takeInRows(t *table) {
	s.rows, t.dirty = append(s.rows[:0], t.dirty...), t.dirty[:0]
	for _, row := range s.rows {
		if t.marked[row] = false; row >= len(t.entities) {
			continue
		}
		s.arrivals = append(s.arrivals, arrival{s.record(t.entities[row]).birth, t.entities[row], t, row})
	}
	if t.tiles == nil {
		return
	}
	for row, entity := range t.entities {
		if r := s.record(entity); r.body != nil && r.revision != t.tiles.seen[row].Revision() {
			r.revision = t.tiles.seen[row].Revision()
			s.engine.Retile(r.body)
		}
	}
}

func (s *state) takeInRow(t *table, row int) {
	entity := t.entities[row]
	r := s.record(entity)
	r.entity = entity
	in := reader{row: row, known: r.fault}
	def, motion := in.read(t)
	var controls *engine.Controls
	if t.character != nil {
		read := in.readCharacter(t, &def, motion.Angle, s.engine.Lengths.Pixel)
		controls = &read
	}
	if in.bad != "" {
		if s.bench(r); in.fault != nil {
			in.fault.Entity, r.fault, s.faults = entity, in.bad, append(s.faults, in.fault)
		}
		t.mark(row) // mending nil data may leave the value as it was last seen
		return
	}
	if r.fault = ""; r.body != nil {
		s.engine.Edit(r.body, &def, motion)
	} else if r.body = s.engine.Add(uint64(entity), &def, motion); t.tiles != nil {
		r.revision = t.tiles.seen[row].Revision()
	}
	s.engine.Control(r.body, controls)
	r.body.Table, r.body.Row = int32(t.layout), int32(row)
}

// bench takes an entity's body, if it has one, out of the simulation.
func (s *state) bench(r *record) {
	if r.body != nil {
		s.engine.Remove(r.body)
		r.body = nil
	}
}
