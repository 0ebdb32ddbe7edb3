package bridge

// Copying in memory all that the bridge and the engine know of a world, and putting it back.

import (
	"maps"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/edit"
	"github.com/tendon2d/tendon/systems/internal/engine"
	container "github.com/tendon2d/tendon/systems/internal/table"
)

// Copy is the state of a World between two ticks, apart from the components and the tile grids. It has the
// values that the tables last saw, so an edit that no tick had read is still an edit when it is restored.
type Copy struct {
	engine         engine.Copy
	config         Config
	timeScale      float64
	forces         []Force
	events         []Event
	bodies         trackerCopy[edit.Object]
	joints         trackerCopy[trackedJoint]
	bodyLocations  []location
	jointLocations []location
	tileMaps       []tileMapCopy
	extensions     ExtensionStates
}

type tileMapCopy struct {
	object edit.Object
	edits  TileEdits
}

type trackerCopy[T any] struct {
	revision  container.Revision
	records   []record[T]
	left      []donburi.Entity
	ownerless []T
	tables    []tableCopy
}

type tableCopy struct {
	revision container.Revision
	entities []donburi.Entity
	dirty    []int32
	columns  []seenValues
}

// seenValues is a pointer to a copy of one column's seen, whose type only the column knows.
type seenValues any

// Save makes c a copy of w.
func (c *Copy) Save(w *World) {
	c.engine.Save(w.engine)
	c.config, c.timeScale = w.Config, w.timeScale
	assign(&c.forces, w.forces)
	assign(&c.events, w.events)
	w.notePublished()
	c.bodies.save(&w.bodies.tracker)
	c.joints.save(&w.joints.tracker)
	assign(&c.bodyLocations, w.bodies.locations)
	assign(&c.jointLocations, w.joints.locations)
	c.tileMaps = c.tileMaps[:0]
	for o, edits := range w.TileMaps {
		c.tileMaps = container.Resize(c.tileMaps, len(c.tileMaps)+1)
		last := &c.tileMaps[len(c.tileMaps)-1]
		last.object, last.edits.All = o, edits.All
		assign(&last.edits.Cells, edits.Cells)
	}
	c.extensions.Save(w)
}

// Restore makes w what it was, once its components and grids are. moved has each saved entity that another now stands for.
func (c *Copy) Restore(w *World, moved map[donburi.Entity]donburi.Entity) {
	w.engine.Workers.Stop()
	onFault := w.engine.OnFault
	w.engine = c.engine.Restore()
	w.engine.OnFault = onFault
	settings := w.Config
	settings.Gravity, settings.TickRate, settings.NoSleep = c.config.Gravity, c.config.TickRate, c.config.NoSleep
	w.Saved().RestoreSettings(settings, c.timeScale)
	assign(&w.forces, c.forces)
	assign(&w.events, c.events)
	w.notePublished()
	c.bodies.restore(&w.bodies.tracker)
	c.joints.restore(&w.joints.tracker)
	assign(&w.bodies.locations, c.bodyLocations)
	assign(&w.joints.locations, c.jointLocations)
	clear(w.bodies.grids)
	w.bodies.restoredCells = w.bodies.restoredCells[:0]
	for _, m := range c.tileMaps {
		w.bodies.restoreTileEdits(m.object, m.edits)
	}
	follow := func(entity donburi.Entity) donburi.Entity {
		if now, ok := moved[entity]; ok {
			return now
		}
		return entity
	}
	if len(moved) > 0 {
		w.rename(moved, follow)
	}
	w.bodies.rereadFamilies()
	c.extensions.Restore(w, follow)
}

// notePublished counts as changed the tables to which a tick writes its results.
func (w *World) notePublished() {
	for _, table := range w.bodies.tables {
		if t := w.bodies.byArchetype[table.archetype]; t.kind != body.Static || t.attached != nil {
			t.revision.Change()
		}
	}
	for _, t := range w.joints.tables {
		t.revision.Change()
	}
}

func assign[T any](dst *[]T, src []T) { *dst = append((*dst)[:0], src...) }

func (c *trackerCopy[T]) save(t *tracker[T]) {
	clock := &t.world.revisions
	if !t.revision.Same(&c.revision, clock) {
		c.revision = t.revision
		assign(&c.records, t.records)
	}
	assign(&c.left, t.left)
	assign(&c.ownerless, t.ownerless)
	c.tables = Resize(c.tables, len(t.tables))
	for i, table := range t.tables {
		saved := &c.tables[i]
		assign(&saved.dirty, table.dirty)
		if table.revision.Same(&saved.revision, clock) {
			continue
		}
		saved.revision = table.revision
		assign(&saved.entities, table.entities)
		saved.columns = Resize(saved.columns, len(table.columns))
		for k, column := range table.columns {
			column.save(&saved.columns[k])
		}
	}
}

func (c *trackerCopy[T]) restore(t *tracker[T]) {
	clock := &t.world.revisions
	if !c.revision.Same(&t.revision, clock) {
		t.revision = c.revision
		assign(&t.records, c.records)
	}
	assign(&t.left, c.left)
	assign(&t.ownerless, c.ownerless)
	maps.DeleteFunc(t.reported, func(entity donburi.Entity, _ string) bool { return !t.world.Entities.Alive(entity) })
	for i, table := range t.tables {
		for _, row := range table.dirty {
			table.marked[row] = false
		}
		table.dirty = table.dirty[:0]
		if i < len(c.tables) {
			c.tables[i].restore(table, clock)
		} else { // its archetype is newer than the copy
			table.entities = Resize(table.entities, 0)
			table.revision.Change()
		}
	}
}

func (c *tableCopy) restore(t *table, clock *uint64) {
	if !c.revision.Same(&t.revision, clock) {
		t.revision = c.revision
		assign(&t.entities, c.entities)
		for k, column := range t.columns {
			column.restore(c.columns[k])
		}
	}
	t.marked = Resize(t.marked, max(len(t.marked), len(t.entities)))
	for _, row := range c.dirty {
		if int(row) < len(t.entities) {
			t.mark(int(row))
		}
	}
}

func (c *column[T]) save(into *seenValues) {
	if *into == nil {
		*into = new([]T)
	}
	assign((*into).(*[]T), c.seen)
}

func (c *column[T]) restore(from seenValues) { assign(&c.seen, *from.(*[]T)) }

// rename has all that names a saved entity name the one that now stands for it.
func (w *World) rename(moved map[donburi.Entity]donburi.Entity, follow func(donburi.Entity) donburi.Entity) {
	w.engine.RenameOwners(func(owner uint64) uint64 { return uint64(follow(donburi.Entity(owner))) })
	for i := range w.forces {
		w.forces[i].Entity = follow(w.forces[i].Entity)
	}
	for i := range w.events {
		e := &w.events[i]
		e.A, e.B = follow(e.A), follow(e.B)
	}
	w.bodies.follow(moved, follow)
	w.joints.follow(moved, follow)
	for i := range w.joints.records {
		bodies := &w.joints.records[i].value.bodies
		bodies[0], bodies[1] = follow(bodies[0]), follow(bodies[1])
	}
}

func (t *tracker[T]) follow(moved map[donburi.Entity]donburi.Entity, follow func(donburi.Entity) donburi.Entity) {
	t.revision.Change()
	var taken []record[T]
	for i := range t.records {
		if now, ok := moved[t.records[i].entity]; ok {
			taken = append(taken, record[T]{entity: now, value: t.records[i].value})
			t.records[i] = record[T]{}
		}
	}
	for _, r := range taken {
		place := ByID(&t.records, r.entity)
		if place.entity != donburi.Null { // it was removed just before the save, and its id is in use again
			t.ownerless = append(t.ownerless, place.value)
		}
		*place = r
	}
	for i, entity := range t.left {
		t.left[i] = follow(entity)
	}
	for _, table := range t.tables {
		for row, entity := range table.entities {
			if now, ok := moved[entity]; ok {
				table.entities[row] = now
				table.revision.Change()
			}
		}
	}
}

// rereadFamilies has the next scan read every part and every body that may depend on one, as what is known of them is not copied.
func (s *bodySet) rereadFamilies() {
	if len(s.partTables) == 0 {
		return
	}
	for _, table := range s.tables {
		t := s.byArchetype[table.archetype]
		if t.attached == nil && t.kind == body.Static {
			continue
		}
		for row, entity := range t.entities {
			if t.attached != nil || s.world.Saved().dependsOnParts(s.world.objectOf(entity)) {
				t.mark(row)
			}
		}
	}
}
