package bridge

// What bodies and joints share: finding the entities that the game has added, changed or removed.

import (
	"maps"
	"slices"

	"github.com/yohamta/donburi"

	container "github.com/tendon2d/tendon/systems/internal/table"
)

// tracker keeps a T for each entity of some tables.
type tracker[T any] struct {
	world    *World
	tables   []*table
	records  []record[T]        // by entity id
	revision container.Revision // of records
	// reported names the component or field for which an entity was reported, so that happens only once.
	reported map[donburi.Entity]string

	left      []donburi.Entity // those that have left their rows, perhaps for others
	ownerless []T              // restored without an entity, and to be removed by the next scan
	changed   []Row
	peakRows  int // the sum of the tables' greatest lengths, at the last scan
}

// record is what a tracker knows of the entity that has an id.
type record[T any] struct {
	entity   donburi.Entity // donburi.Null if it is not tracked
	value    T
	changed  bool // its row is about to be read
	unplaced bool // a restore has yet to find its row
}

// spareRows is the room that the lists of changed rows keep after a mass spawn.
const spareRows = 2048

// find returns an entity's record, or nil if it is not tracked.
func (t *tracker[T]) find(entity donburi.Entity) *record[T] {
	id := uint64(entity.Id())
	if id >= uint64(len(t.records)) || t.records[id].entity != entity || entity == donburi.Null {
		return nil
	}
	return &t.records[id]
}

// track returns an entity's record, which it creates if need be.
func (t *tracker[T]) track(entity donburi.Entity) *record[T] {
	r := ByID(&t.records, entity)
	if r.entity != entity {
		r.entity = entity
		t.revision.Change()
	}
	return r
}

// scan calls remove for each entity that is no longer in any table, and returns
// the rows that must be read. They are in order of creation, because one edit
// may bear on another. The caller must give each to beginRow and endRow.
func (t *tracker[T]) scan(remove func(T)) []Row {
	for _, value := range t.ownerless {
		remove(value)
	}
	t.ownerless = Resize(t.ownerless, 0)
	t.changed = t.changed[:0]
	for _, table := range t.tables {
		t.left = table.scan(t.left, t.world)
		t.collect(table)
	}
	for _, entity := range t.left {
		r := t.find(entity)
		if r != nil && !r.changed {
			remove(r.value)
			*r = record[T]{}
			t.revision.Change()
			delete(t.reported, entity)
		}
	}
	t.left = t.left[:0]
	changed := t.changed
	t.releaseLists()
	SortByCreation(changed)
	return changed
}

// collect moves a table's marked rows to t.changed.
func (t *tracker[T]) collect(table *table) {
	t.changed = slices.Grow(t.changed, len(table.dirty))
	for _, row := range table.dirty {
		table.marked[row] = false
		if int(row) >= len(table.entities) {
			continue
		}
		entity := table.entities[row]
		t.changed = append(t.changed, Row{t.world.Entities.Serial(entity), entity, table.archetype, row})
		if r := t.find(entity); r != nil {
			r.changed = true
		}
	}
	table.dirty = table.dirty[:0]
}

// releaseLists gives back the room that a mass spawn took. It acts only when the
// tables have grown past their greatest lengths, so steady churn never allocates.
func (t *tracker[T]) releaseLists() {
	length := 0
	for _, table := range t.tables {
		length += len(table.marked)
	}
	if length > t.peakRows+spareRows {
		t.changed = make([]Row, 0, spareRows)
		for _, table := range t.tables {
			table.dirty = make([]int32, 0, min(cap(table.dirty), spareRows))
		}
	}
	t.peakRows = length
}

// beginRow returns the value that is kept for a changed row's entity, and a reader of the row.
func (t *tracker[T]) beginRow(row Row) (*T, reader) {
	r := t.track(row.Entity)
	r.changed = false
	return &r.value, reader{row: int(row.Index), reported: t.reported[row.Entity], fault: Fault{Entity: row.Entity}}
}

// endRow reports whether a row was valid. If not, it queues the fault unless that
// has been reported, and marks the row, because a fix may leave its values as last seen.
func (t *tracker[T]) endRow(table *table, in *reader) bool {
	if in.bad == "" {
		delete(t.reported, in.fault.Entity)
		return true
	}
	if in.bad != in.reported {
		if t.reported == nil {
			t.reported = map[donburi.Entity]string{}
		}
		t.reported[in.fault.Entity] = in.bad
		t.world.faults = append(t.world.faults, in.fault)
	}
	table.mark(in.row)
	return false
}

// reset forgets every record, for a restore, and brings the tables' entities up to date.
func (t *tracker[T]) reset() {
	clear(t.records)
	t.revision.Change()
	maps.DeleteFunc(t.reported, func(entity donburi.Entity, _ string) bool { return !t.world.Entities.Alive(entity) })
	for _, table := range t.tables {
		t.left = table.scanEntities(t.left[:0])
	}
	t.left = t.left[:0]
	t.ownerless = Resize(t.ownerless, 0)
}

// adopt gives a restored value to its entity. If that is dead or already has one,
// it returns nil, and the next scan removes the value.
func (t *tracker[T]) adopt(entity donburi.Entity, value T) *record[T] {
	if !t.world.Entities.Alive(entity) || t.find(entity) != nil {
		t.ownerless = append(t.ownerless, value)
		return nil
	}
	r := t.track(entity)
	r.value = value
	return r
}
