package bridge

// Keeping the engine's bodies in step with the entities.

import (
	"sync/atomic"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/systems/internal/engine"
)

// bodyID names a body of the engine. 0 is none.
type bodyID int32

func idOf(b *engine.Body) bodyID { return bodyID(b.ID + 1) }

func entityOf(b *engine.Body) donburi.Entity { return donburi.Entity(b.Owner) }

func (w *World) body(id bodyID) *engine.Body { return w.engine.Bodies()[id-1] }

// bodyOf returns an entity's body, or nil.
func (w *World) bodyOf(entity donburi.Entity) *engine.Body {
	r := w.bodies.find(entity)
	if r == nil || r.value == 0 {
		return nil
	}
	return w.body(r.value)
}

// bodySet tracks the entities that are bodies. One with a bad value has the id 0.
type bodySet struct {
	tracker[bodyID]
	byArchetype []*bodyTable      // nil for the archetypes without bodies
	locations   []location        // by body id
	revisions   map[bodyID]uint64 // of each tile map's grid, as the engine last saw it
	rereadAll   bool              // the restore under way marks every row
	outOfRange  atomic.Bool       // a stage has taken some body past a limit
}

// location is where a body's components are.
type location struct{ archetype, row int32 }

// unlisted is the archetype of a restored body or joint whose entity is in no table.
const unlisted = -1

func (s *bodySet) setLocation(b *engine.Body, at location) {
	id := int(idOf(b))
	if id >= len(s.locations) {
		s.locations = Resize(s.locations, id+1)
	}
	s.locations[id] = at
	b.Table, b.Row = at.archetype, at.row // for publish, whose kernel reads them beside the State
}

// addTables makes the tables of the archetypes that are new.
func (s *bodySet) addTables() {
	for len(s.byArchetype) < len(s.world.Donburi.Archetypes()) {
		t := newBodyTable(&table{world: s.world.Donburi, archetype: int32(len(s.byArchetype))})
		s.byArchetype = append(s.byArchetype, t)
		if t != nil {
			s.tables = append(s.tables, t.table)
		}
	}
}

// update tells the engine what the game has changed.
func (s *bodySet) update() {
	s.addTables()
	changed := s.scan(s.remove)
	for _, table := range s.tables {
		t := s.byArchetype[table.archetype]
		t.updateMirror()
		if t.tiles != nil {
			s.updateTiles(t)
		}
	}
	for _, row := range changed {
		s.read(row)
	}
}

// updateTiles tells the engine of the grids that were edited in place, which no column shows.
func (s *bodySet) updateTiles(t *bodyTable) {
	for row, entity := range t.entities {
		b := s.world.bodyOf(entity)
		if b != nil && s.revisions[idOf(b)] != t.tiles.seen[row].Revision() {
			s.revisions[idOf(b)] = t.tiles.seen[row].Revision()
			s.world.engine.Retile(b)
		}
	}
}

// read adds, edits or removes the body of a changed row.
func (s *bodySet) read(row Row) {
	t, sim := s.byArchetype[row.Archetype], s.world.engine
	id, in := s.beginRow(row)
	def, motion := in.readBody(t)
	var controls *engine.Controls
	if t.character != nil {
		read := in.readCharacter(t, &def, motion.Angle, sim.Lengths.Pixel)
		controls = &read
	}
	switch {
	case !s.endRow(t.table, &in):
		s.remove(*id)
		*id = 0
		return
	case *id != 0:
		sim.Edit(s.world.body(*id), &def, motion)
	default:
		*id = idOf(sim.Add(uint64(row.Entity), &def, motion))
		if t.tiles != nil {
			s.revisions[*id] = t.tiles.seen[row.Index].Revision()
		}
	}
	b := s.world.body(*id)
	sim.Control(b, controls)
	s.setLocation(b, location{row.Archetype, row.Index})
}

func (s *bodySet) remove(id bodyID) {
	if id != 0 {
		s.world.engine.Remove(s.world.body(id))
		delete(s.revisions, id)
	}
}
