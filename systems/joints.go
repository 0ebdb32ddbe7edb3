package systems

// Keeping the engine's joints and the world's Joint components in step.

import (
	"cmp"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/engine"
	"github.com/tendon2d/tendon/systems/internal/impact"
)

type jointIntake struct {
	jointTables  []jointTable    // by layout; empty for those without joints
	jointRecords []jointRecord   // by entity id
	orphanJoints []*engine.Joint // see releaseOrphanJoints
}

// jointTable is apart from a layout's table of bodies, as an entity may be both.
type jointTable struct {
	*table
	data *column[components.JointData]
}

// jointRecord is what is known of the joint entity that has an id.
type jointRecord struct {
	entity donburi.Entity
	joint  *engine.Joint     // nil if it sits out
	bodies [2]donburi.Entity // that it was last seen to have
	scan   uint64            // the last to find it in a changed row
	fault  string            // the field for which it was reported
}

func (s *state) jointRecord(entity donburi.Entity) *jointRecord {
	if id := int(entity.Id()); id >= len(s.jointRecords) {
		s.jointRecords = resize(s.jointRecords, id+1)
	}
	return &s.jointRecords[entity.Id()]
}

func (s *state) addJointTables() {
	for layout := len(s.jointTables); layout < len(s.world.Archetypes()); layout++ {
		t := &table{world: s.world, layout: layout}
		s.jointTables = append(s.jointTables, jointTable{t, addColumn(t, components.Joint, true)})
	}
}

// takeInJoints follows the intake of bodies.
func (s *state) takeInJoints() {
	s.addJointTables()
	for _, j := range s.engine.TakeOrphans() {
		if j.Table != unlisted {
			s.jointTables[j.Table].mark(int(j.Row))
		}
	}
	s.left, s.arrivals = s.left[:0], s.arrivals[:0]
	s.releaseOrphanJoints()
	for _, t := range s.jointTables {
		if t.data == nil {
			continue
		}
		s.left = t.scan(s.left, s.engine)
		for _, row := range t.dirty {
			if t.marked[row] = false; row < len(t.entities) {
				entity := t.entities[row]
				s.arrivals = append(s.arrivals, arrival{s.record(entity).birth, entity, t.table, row})
				if r := s.jointRecord(entity); r.entity == entity {
					r.scan = s.scans
				}
			}
		}
		t.dirty = t.dirty[:0]
	}
	for _, entity := range s.left {
		if r := s.jointRecord(entity); r.entity == entity && r.scan != s.scans {
			s.engine.RemoveJoint(r.joint)
			*r = jointRecord{}
		}
	}
	slices.SortFunc(s.arrivals, func(a, b arrival) int {
		return cmp.Or(cmp.Compare(a.birth, b.birth), cmp.Compare(a.entity, b.entity))
	})
	for _, a := range s.arrivals {
		s.takeInJoint(s.jointTables[a.table.layout], a.row, a.birth)
	}
}

func (s *state) takeInJoint(t jointTable, row int, birth uint64) {
	entity, live := t.entities[row], t.data.live[row]
	r := s.jointRecord(entity)
	r.entity = entity
	in := reader{row: row, known: r.fault}
	data := value(&in, t.data, components.JointData{})
	var waits bool
	if in.bad == "" && !data.Broken {
		var lost bool
		if waits, lost = s.findBodies(&in, r, &data); lost {
			data.Broken = true
			s.engine.Announce(engine.Event{Kind: engine.JointBroke, A: uint64(entity), Key: impact.Key{Parts: birth}})
		} else {
			in.checkJoint(&data)
		}
	}

	switch {
	case in.bad != "":
		if in.fault != nil {
			in.fault.Entity, in.fault.Component = entity, components.Joint.Name()
			r.fault, s.faults = in.bad, append(s.faults, in.fault)
		}
		s.benchJoint(r)
		t.mark(row) // what mends it may leave its value as it is
		return
	case data.Broken:
		s.benchJoint(r)
		r.bodies, data.Force, data.Torque = [2]donburi.Entity{}, physics.Vec2{}, 0
	case waits:
		s.benchJoint(r)
		data.Force, data.Torque = physics.Vec2{}, 0
		t.mark(row)
	default:
		def := jointDef(&data, s.bodyOf(data.A), s.bodyOf(data.B))
		if data.InWorld {
			s.engine.Localize(&def)
			data.AnchorA, data.AnchorB, data.Axis, data.Angle, data.Length = def.AnchorA, def.AnchorB, def.Axis, def.Angle, def.Length
			data.InWorld, def.Axis = false, def.Axis.Unit() // as it will be read from now on
		}
		j := s.engine.SetJoint(r.joint, uint64(entity), &def)
		r.joint, r.bodies, j.Table, j.Row = j, [2]donburi.Entity{data.A, data.B}, int32(t.layout), int32(row)
		data.Force, data.Torque, data.Travel = j.Force, j.Torque, j.Travel
	}
	r.fault, *live, t.data.seen[row] = "", data, data
}

// findBodies reports whether a body of the joint sits out with a bad value, and
// whether one that it had is no more. One that it never had is a fault.
func (s *state) findBodies(in *reader, r *jointRecord, data *components.JointData) (waits, lost bool) {
	for side, entity := range [2]donburi.Entity{data.A, data.B} {
		id := int(entity.Id())
		switch {
		case entity == donburi.Null || s.bodyOf(entity) != nil:
		case id < len(s.records) && s.records[id].entity == entity:
			waits = true
		case entity == r.bodies[0] || entity == r.bodies[1]:
			lost = true
		default:
			jointFault(in, "AB"[side:side+1], entity, "it must be donburi.Null or a body: an entity with a Position, and a Shape, TileMap or Velocity")
		}
	}
	return waits, lost && in.bad == ""
}

func (s *state) benchJoint(r *jointRecord) {
	s.engine.RemoveJoint(r.joint)
	r.joint = nil
}

// publishJoints writes the outputs, and leaves alone whatever else the game has written in this tick.
func (s *state) publishJoints() {
	for _, j := range s.engine.LoadedJoints() {
		t := s.jointTables[j.Table]
		live, seen := t.data.live[j.Row], &t.data.seen[j.Row]
		live.Force, live.Torque, live.Travel = j.Force, j.Torque, j.Travel
		seen.Force, seen.Torque, seen.Travel = j.Force, j.Torque, j.Travel
		if j.Gone() {
			live.Broken = true
			t.mark(int(j.Row))
		}
	}
}
