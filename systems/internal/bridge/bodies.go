package bridge

// Keeping the engine's bodies in step with the entities.

import (
	"sync/atomic"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/area"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/character"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/edit"
	"github.com/tendon2d/tendon/systems/internal/floor"
)

// objectOf returns what an entity is in the engine, which is zero if it is nothing.
func (w *World) objectOf(entity donburi.Entity) edit.Object {
	if r := w.bodies.find(entity); r != nil {
		return r.value
	}
	return edit.Object{}
}

// bodySet tracks the entities that are bodies. One with a bad value has the zero Object.
type bodySet struct {
	tracker[edit.Object]
	families
	tallied       []int32                  // the archetypes with ImpulseTaken
	takenAt       Getter                   // of that component
	byArchetype   []*bodyTable             // nil for the archetypes without bodies
	locations     []location               // by body
	grids         map[collider.ID]seenGrid // by tile map
	editedCells   []components.Cell        // kept only to be used again
	restoredCells []components.Cell        // the memory of the restored edits in grids
	rereadAll     bool                     // the restore under way marks every row
	outOfRange    atomic.Bool              // a stage has taken some body past a limit
}

// location is where the components of a body or a joint are.
type location struct{ archetype, row int32 }

// unlisted is the archetype of a restored joint whose entity is in no table.
const unlisted = -1

// setLocation sets the item of a list that is by id.
func setLocation(locations *[]location, id int32, at location) {
	if int(id) >= len(*locations) {
		*locations = Resize(*locations, int(id)+1)
	}
	(*locations)[id] = at
}

// addTables makes the tables of the archetypes that are new.
func (s *bodySet) addTables() {
	for len(s.byArchetype) < len(s.world.Donburi.Archetypes()) {
		rows := &table{world: s.world.Donburi, archetype: int32(len(s.byArchetype))}
		if rows.has(components.ImpulseTaken) {
			s.tallied, s.takenAt = append(s.tallied, rows.archetype), NewGetter(s.world.Donburi, components.ImpulseTaken)
		}
		t := newBodyTable(rows)
		s.byArchetype = append(s.byArchetype, t)
		if t != nil {
			s.tables = append(s.tables, t.table)
		}
		if t != nil && t.walker != nil {
			t.walker.take = func(row int, seen, live *components.WalkerData) bool { return s.takeMove(t, row, seen, live) }
		}
		if t != nil && t.attached != nil {
			s.partTables = append(s.partTables, t)
		}
	}
}

// update tells the engine what the game has changed.
func (s *bodySet) update() {
	s.addTables()
	changed := s.scan(s.remove)
	for _, table := range s.tables {
		if t := s.byArchetype[table.archetype]; t.tiles != nil {
			s.updateTiles(t)
		}
	}
	s.expectNew(changed)
	if len(s.partTables) > 0 {
		changed = s.addRelatives(changed)
	}
	for _, row := range changed {
		before := s.world.objectOf(row.Entity)
		s.world.engine.Change(before)
		s.read(row)
		s.world.engine.Change(s.world.objectOf(row.Entity))
		if s.world.objectOf(row.Entity) != before {
			s.revision.Change()
		}
	}
	s.world.engine.Settle()
}

// expectNew has the engine make room at once for the entities that have just been spawned.
func (s *bodySet) expectNew(changed []Row) {
	var bodies, colliders int
	for _, row := range changed {
		if s.find(row.Entity) != nil {
			continue
		}
		t := s.byArchetype[row.Archetype]
		if t.kind != body.Static {
			bodies++
		}
		if t.shape != nil || t.tiles != nil {
			colliders++
		}
	}
	s.world.engine.Bodies.Expect(bodies)
	s.world.engine.Colliders.Expect(colliders)
}

// read adds, edits or removes the body of a changed row.
func (s *bodySet) read(row Row) {
	t, sim := s.byArchetype[row.Archetype], s.world.engine
	o, in := s.beginRow(row)
	var def edit.Def
	var motion body.State
	var controls character.Controls
	var walker character.Walker
	var friction floor.Friction
	present, controlled, walks := !t.disabled, false, false
	switch {
	case t.disabled:
	case t.attached != nil:
		present = s.readPart(&in, t, row.Entity, &def, &motion)
	default:
		parts := s.partsToRead(row.Entity)
		def, motion = in.readBody(t, s.world, parts)
		if t.character != nil {
			controls, controlled = s.readControlled(&in, t, &def, &motion, parts)
		}
		present = in.readLoading(t).give(&def) || def.Kind != body.Static
		if t.walker != nil {
			walker, walks = s.readWalker(&in, t, &def, &motion, parts)
		}
		if !controlled && !walks {
			friction = in.readFloorFriction(t)
		}
	}
	var effects area.Def
	if !t.disabled && t.hasAreas() {
		effects = in.readArea(t)
	}
	if !s.endRow(t.table, &in) || !present {
		s.remove(*o)
		*o = edit.Object{}
		return
	}
	delete(s.grids, o.Collider)
	if *o == (edit.Object{}) {
		*o = sim.Add(uint64(row.Entity), &def, motion)
		sim.Bodies.SetStartsAsleep(o.Body, t.startsAsleep)
	} else {
		s.keepMotion(o.Body, &def, &motion)
		s.recut(t, *o, &def)
		*o = sim.Edit(*o, &def, motion)
	}
	if t.kind != body.Static && motion.Velocity != t.velocity.seen[row.Index] {
		t.velocity.set(in.row, motion.Velocity)
	}
	sim.SetArea(*o, &effects)
	sim.Lock(*o, sim.Lengths.Graze)
	if def.Tiles != nil {
		s.grids[o.Collider] = seenGrid{revision: t.tiles.seen[row.Index].Revision()}
	}
	if controlled {
		sim.Control(*o, &controls)
	} else {
		sim.Control(*o, nil)
	}
	if walks {
		sim.SetTopDown(*o, &walker, friction)
	} else {
		sim.SetTopDown(*o, nil, friction)
	}
	setLocation(&s.locations, o.Body, location{row.Archetype, row.Index})
}

// keepMotion changes the velocity of a spinning body whose centre of mass is about to move, as when it drops a part,
// so that its shape moves on as before. A Velocity that the game has just written is left alone.
func (s *bodySet) keepMotion(id body.ID, def *edit.Def, motion *body.State) {
	bodies := s.world.engine.Bodies
	if old := bodies.Settings(id); motion.Spin != 0 && (def.Balanced || old.Balanced) && old.Kind == def.Kind && motion.Velocity == bodies.State[id].Velocity {
		if shift := def.Geometry(&def.BodyDef).Pivot.Sub(bodies.Of(id).Pivot); shift != (physics.Vec2{}) {
			motion.Velocity = def.Free(motion.Velocity.Add(physics.ScalarCross(motion.Spin, shift.Rotate(motion.Angle))))
		}
	}
}

func (s *bodySet) remove(o edit.Object) {
	if o != (edit.Object{}) {
		s.world.engine.Change(o)
		s.world.engine.Remove(o)
		delete(s.grids, o.Collider)
	}
}
