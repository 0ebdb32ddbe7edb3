package bridge

// The part of a World that package snapshot saves and restores.

import (
	"errors"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/systems/internal/edit"
	"github.com/tendon2d/tendon/systems/internal/engine"
	"github.com/tendon2d/tendon/systems/internal/event"
)

// Saved gives access to the state that a snapshot holds, beside the World's
// Config and Entities. A restore calls, in this order: RestoreSettings; then, once
// the entities and the engine are restored, BeginRestore, RestoreBody for each
// body, and EndRestore.
type Saved struct{ w *World }

// Saved returns the access that package snapshot needs.
func (w *World) Saved() Saved { return Saved{w} }

// BetweenTicks returns a world's simulation, or says why that cannot be saved or restored now.
func BetweenTicks(world donburi.World) (*World, error) {
	if world == nil {
		return nil, errors.New("the world is nil")
	}
	w := Find(world)
	switch {
	case w == nil:
		return nil, errors.New("this world is not set up; call systems.Install or systems.Configure first")
	case w.InTick():
		return nil, errors.New("a tick is under way; call it outside Update, or from a system before the first of Tendon's or after the last")
	case w.Restoring:
		return nil, errors.New("it was called from a callback during Restore")
	}
	return w, nil
}

// InTick reports whether some system of a tick has run without the rest.
func (w *World) InTick() bool {
	return w.tick.underWay() || w.tick.next.gravityRan || w.tick.next.charactersRan
}

// Engine returns the simulation itself.
func (s Saved) Engine() *engine.World { return s.w.engine }

// TimeScale returns the factor on the length of a tick.
func (s Saved) TimeScale() float64 { return s.w.timeScale }

// Forces returns those that wait for the next tick.
func (s Saved) Forces() []Force { return s.w.forces }

// SetForces replaces those that wait for the next tick.
func (s Saved) SetForces(forces []Force) { s.w.forces = append(s.w.forces[:0], forces...) }

// JointBodies is an entity with a Joint, and the bodies that it was last seen to
// have. They tell a joint that has lost a body from one that names a wrong entity.
type JointBodies struct {
	Joint  donburi.Entity
	Bodies [2]donburi.Entity
}

// BodiesOf returns the bodies that an entity's joint was last seen to have.
func (s Saved) BodiesOf(entity donburi.Entity) (bodies [2]donburi.Entity) {
	if r := s.w.joints.find(entity); r != nil {
		return r.value.bodies
	}
	return bodies
}

// RestoreSettings replaces the settings, which must be valid.
func (s Saved) RestoreSettings(cfg Config, timeScale float64) {
	s.w.Config, s.w.timeScale = cfg, timeScale
	if s.w.tick.reached == beforeFirstTick { // its contacts will be those of a tick's end
		s.w.tick.reached, s.w.tick.last = resolveStage, resolveStage
	}
}

// BeginRestore forgets which entity has which body and joint.
func (s Saved) BeginRestore() {
	s.w.engine.ChangeAll()
	bodies, joints := &s.w.bodies, &s.w.joints
	// After a restore that left bodies outside the tables, the rows may not describe the bodies.
	bodies.rereadAll = len(bodies.left)+len(bodies.ownerless) > 0
	bodies.addTables()
	bodies.reset()
	clear(bodies.grids)
	bodies.restoredCells = bodies.restoredCells[:0]
	joints.addTables()
	joints.reset()
}

// RestoreBody gives a restored body to its entity. changed says that the restore
// altered more of it than a tick could, and tilesEdited is as TilesEdited returned it.
func (s Saved) RestoreBody(o edit.Object, changed bool, tilesEdited TileEdits) {
	bodies := &s.w.bodies
	if r := bodies.adopt(donburi.Entity(s.w.engine.IdentityOf(o).Owner), o); r != nil {
		r.changed, r.unplaced = changed || bodies.rereadAll || s.dependsOnParts(o), true
	}
	bodies.restoreTileEdits(o, tilesEdited)
}

// dependsOnParts reports whether a body may owe its definition to a part, which the game may have removed just before the save.
func (s Saved) dependsOnParts(o edit.Object) bool {
	return s.w.engine.Bodies.Settings(o.Body).Balanced || s.w.engine.Colliders.FirstPart(o.Body) != 0
}

// EndRestore finds the rows of the bodies and joints, and replaces the waiting forces and the last tick's events.
func (s Saved) EndRestore(joints []JointBodies, forces []Force, events []event.Event) {
	s.w.bodies.locateRestored()
	s.w.joints.locateRestored(joints)
	s.SetForces(forces)
	s.w.events = s.w.events[:0]
	for i := range events {
		s.w.addEvent(&events[i])
	}
}

// locateRestored finds each body's row, and marks those that may differ from their bodies.
func (s *bodySet) locateRestored() {
	for _, table := range s.tables {
		t := s.byArchetype[table.archetype]
		for row, entity := range t.entities {
			r := s.track(entity)
			r.unplaced = false
			setLocation(&s.locations, r.value.Body, location{t.archetype, int32(row)})
			if r.value == (edit.Object{}) || r.changed || !t.expect(row, &s.world.engine.Bodies.State[r.value.Body]) {
				t.mark(row)
			}
		}
	}
	// An entity that had just ceased to be a body when it was saved loses the body in the next scan.
	for i := range s.records {
		r := &s.records[i]
		if r.unplaced {
			s.left = append(s.left, r.entity)
		}
		r.changed, r.unplaced = false, false
	}
}

// locateRestored gives each joint to its entity, finds its row, and marks every row.
func (s *jointSet) locateRestored(saved []JointBodies) {
	joints := s.world.engine.Joints
	for _, id := range joints.All() {
		setLocation(&s.locations, id, location{archetype: unlisted})
		if !joints.Rows[id].Lock {
			s.adopt(donburi.Entity(joints.Rows[id].Owner), trackedJoint{joint: id})
		}
	}
	for _, j := range saved {
		if s.world.Entities.Alive(j.Joint) {
			s.track(j.Joint).value.bodies = j.Bodies
		}
	}
	for _, t := range s.tables {
		for row, entity := range t.entities {
			t.mark(row)
			if id := s.track(entity).value.joint; id != 0 {
				s.locations[id] = location{t.archetype, int32(row)}
			}
		}
	}
	// Every row is marked, so the next scan removes exactly those whose entities have no row.
	for _, id := range joints.All() {
		if s.locations[id].archetype == unlisted {
			s.left = append(s.left, donburi.Entity(joints.Rows[id].Owner))
		}
	}
}
