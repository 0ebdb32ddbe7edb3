package bridge

// Keeping the engine's joints in step with the Joint components.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/engine"
	"github.com/tendon2d/tendon/systems/internal/impact"
)

// jointSet tracks the entities that have a Joint. Its tables are apart from those
// of the bodies, because an entity may be both.
type jointSet struct {
	tracker[trackedJoint]
	byArchetype []*column[components.JointData] // nil for the archetypes without joints
}

type trackedJoint struct {
	joint  *engine.Joint     // nil while it is invalid, broken or waiting for a body
	bodies [2]donburi.Entity // those that it was last seen to have
}

// addTables makes the tables of the archetypes that are new.
func (s *jointSet) addTables() {
	for len(s.byArchetype) < len(s.world.Donburi.Archetypes()) {
		t := &table{world: s.world.Donburi, archetype: int32(len(s.byArchetype))}
		s.byArchetype = append(s.byArchetype, addColumn(t, components.Joint, true))
		if len(t.columns) > 0 {
			s.tables = append(s.tables, t)
		}
	}
}

// update tells the engine what the game has changed, and reads again the joints that have lost a body.
func (s *jointSet) update() {
	s.addTables()
	for _, j := range s.world.engine.TakeOrphans() {
		if j.Table != unlisted {
			s.byArchetype[j.Table].table.mark(int(j.Row))
		}
	}
	for _, row := range s.scan(s.remove) {
		s.read(row)
	}
}

// read adds, edits or removes the joint of a changed row, and writes its component back.
func (s *jointSet) read(row Row) {
	column := s.byArchetype[row.Archetype]
	tracked, in := s.beginRow(row)
	data := value(&in, column, components.JointData{})
	var waits, lost bool
	if in.bad == "" && !data.Broken {
		waits, lost = s.findBodies(&in, tracked, &data)
		if lost {
			data.Broken = true
			s.world.engine.Announce(engine.Event{Kind: engine.JointBroke, A: uint64(row.Entity), Key: impact.Key{Parts: row.Serial}})
		} else {
			in.checkJoint(&data)
		}
	}
	in.fault.Component = components.Joint.Name() // the checks have put a field's name there
	valid := s.endRow(column.table, &in)
	if !valid || data.Broken || waits {
		s.remove(*tracked)
		tracked.joint = nil
		data.Force, data.Torque = physics.Vec2{}, 0
	}
	switch {
	case !valid:
		return
	case data.Broken:
		tracked.bodies = [2]donburi.Entity{}
	case waits:
		column.table.mark(in.row)
	default:
		s.set(tracked, row, &data)
	}
	*column.live[in.row], column.seen[in.row] = data, data
}

// set gives the engine a valid joint, and fills in the outputs of its component.
func (s *jointSet) set(tracked *trackedJoint, row Row, data *components.JointData) {
	def := jointDef(data, s.world.bodyOf(data.A), s.world.bodyOf(data.B))
	if data.InWorld {
		s.world.engine.Localize(&def)
		data.AnchorA, data.AnchorB, data.Axis, data.Angle, data.Length = def.AnchorA, def.AnchorB, def.Axis, def.Angle, def.Length
		data.InWorld = false
		def.Axis = def.Axis.Unit() // as it will be read from now on
	}
	j := s.world.engine.SetJoint(tracked.joint, uint64(row.Entity), &def)
	j.Table, j.Row = row.Archetype, row.Index
	*tracked = trackedJoint{j, [2]donburi.Entity{data.A, data.B}}
	data.Force, data.Torque, data.Travel = j.Force, j.Torque, j.Travel
}

// findBodies reports whether a body of the joint is skipped for a bad value, and
// whether one that it had is gone. Naming one that never was a body is a fault.
func (s *jointSet) findBodies(in *reader, tracked *trackedJoint, data *components.JointData) (waits, lost bool) {
	for side, entity := range [2]donburi.Entity{data.A, data.B} {
		switch {
		case entity == donburi.Null || s.world.bodyOf(entity) != nil:
		case s.world.bodies.find(entity) != nil:
			waits = true
		case entity == tracked.bodies[0] || entity == tracked.bodies[1]:
			lost = true
		default:
			jointFault(in, "AB"[side:side+1], entity, "it must be donburi.Null or a body: an entity with a Position, and a Shape, TileMap or Velocity")
		}
	}
	return waits, lost && in.bad == ""
}

func (s *jointSet) remove(tracked trackedJoint) { s.world.engine.RemoveJoint(tracked.joint) }

// publish writes the outputs, and leaves alone whatever else the game has written in this tick.
func (s *jointSet) publish() {
	for _, j := range s.world.engine.LoadedJoints() {
		column := s.byArchetype[j.Table]
		live, seen := column.live[j.Row], &column.seen[j.Row]
		live.Force, live.Torque, live.Travel = j.Force, j.Torque, j.Travel
		seen.Force, seen.Torque, seen.Travel = j.Force, j.Torque, j.Travel
		if j.Gone() {
			live.Broken = true
			column.table.mark(int(j.Row))
		}
	}
}
