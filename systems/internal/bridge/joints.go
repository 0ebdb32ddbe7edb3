package bridge

// Keeping the engine's joints in step with the Joint components.

import (
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/edit"
	"github.com/tendon2d/tendon/systems/internal/event"
	"github.com/tendon2d/tendon/systems/internal/joint"
	"github.com/tendon2d/tendon/systems/internal/prefetch"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// jointSet tracks the entities that have a Joint. Its tables are apart from those
// of the bodies, because an entity may be both.
type jointSet struct {
	tracker[trackedJoint]
	byArchetype []*column[components.JointData] // nil for the archetypes without joints
	locations   []location                      // by joint
	publishJob  func(from, to int)              // publishLoads, bound once so that a tick allocates nothing
}

type trackedJoint struct {
	joint  joint.ID          // 0 while it is invalid, broken or waiting for a body
	bodies [2]donburi.Entity // those that it was last seen to have
}

// addTables makes the tables of the archetypes that are new.
func (s *jointSet) addTables() {
	for len(s.byArchetype) < len(s.world.Donburi.Archetypes()) {
		t := &table{world: s.world.Donburi, archetype: int32(len(s.byArchetype))}
		s.byArchetype = append(s.byArchetype, addColumn(t, components.Joint))
		if len(t.columns) > 0 {
			s.tables = append(s.tables, t)
		}
	}
}

// update tells the engine what the game has changed, and reads again the joints that have lost a body.
func (s *jointSet) update() {
	s.addTables()
	joints := s.world.engine.Joints
	for _, id := range joints.Orphans {
		if at := s.locations[id]; at.archetype != unlisted {
			s.byArchetype[at.archetype].table.mark(int(at.row))
		}
	}
	joints.Orphans = joints.Orphans[:0]
	for _, row := range s.scan(s.remove) {
		s.revision.Change()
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
			s.world.engine.Events.Add(event.Event{Kind: event.JointBroke, A: uint64(row.Entity), Key: event.Key{Children: row.Serial}})
		} else {
			in.checkJoint(&data)
		}
	}
	in.fault.Component = components.Joint.Name() // the checks have put a field's name there
	valid, disabled := s.endRow(column.table, &in), column.table.has(components.Disabled)
	if !valid || data.Broken || waits || disabled {
		s.remove(*tracked)
		tracked.joint = 0
		data.Force, data.Torque = physics.Vec2{}, 0
	}
	switch {
	case !valid:
		return
	case data.Broken:
		tracked.bodies = [2]donburi.Entity{}
	case disabled:
	case waits:
		column.table.mark(in.row)
	default:
		s.set(tracked, row, &data)
		if s.world.bodies.partOf(data.A) != nil || s.world.bodies.partOf(data.B) != nil { // a part may move on its body at any time
			column.table.mark(in.row)
		}
	}
	*column.rows[in.row], column.seen[in.row] = data, data
}

// set gives the engine a valid joint, and fills in the outputs of its component.
func (s *jointSet) set(tracked *trackedJoint, row Row, data *components.JointData) {
	sim, a, b := s.world.engine, s.holdOf(data.A), s.holdOf(data.B)
	sim.ChangeHolder(a.object)
	sim.ChangeHolder(b.object)
	bodies := [2]body.ID{sim.JointBody(a.object), sim.JointBody(b.object)}
	if data.InWorld {
		def := jointDef(data)
		sim.Joints.Localize(&def.Settings, bodies[0], bodies[1])
		fromBodies(&def.Settings, &a, &b)
		measured := data.Length == 0
		data.AnchorA, data.AnchorB, data.Axis, data.Angle, data.Length = def.AnchorA, def.AnchorB, def.Axis, def.Angle, def.Length
		data.InWorld = false
		if measured && isRope(data) {
			data.Length = data.Limit.Max
		}
	} else if tracked.joint != 0 {
		winch(data, &sim.Joints.Rows[tracked.joint].Settings)
	}
	def := jointDef(data)
	toBodies(&def.Settings, &a, &b)
	id := sim.SetJoint(tracked.joint, uint64(row.Entity), bodies, &def)
	setLocation(&s.locations, id, location{row.Archetype, row.Index})
	j := &sim.Joints.Rows[id]
	*tracked = trackedJoint{id, [2]donburi.Entity{data.A, data.B}}
	data.Force, data.Torque, data.Travel = j.Force, j.Torque, j.Travel
}

// findBodies reports whether a body of the joint is out of the simulation for now, and
// whether one that it had is gone. Naming one that never was a body is a fault.
func (s *jointSet) findBodies(in *reader, tracked *trackedJoint, data *components.JointData) (waits, lost bool) {
	for side, entity := range [2]donburi.Entity{data.A, data.B} {
		switch {
		case entity == donburi.Null || s.world.objectOf(entity) != edit.Object{}:
		case s.world.bodies.partOf(entity) != nil && s.world.bodies.mounted(s.world.bodies.partOf(entity)): // it has no shape
		case s.world.bodies.find(entity) != nil:
			waits = true
		case entity == tracked.bodies[0] || entity == tracked.bodies[1]:
			lost = true
		default:
			jointFault(in, "AB"[side:side+1], entity, "it must be donburi.Null or a body: an entity with a Position, and a Shape, TileMap or Velocity")
		}
	}
	// Two parts of one body are held together already.
	a, b := s.holdOf(data.A), s.holdOf(data.B)
	waits = waits || a.object == b.object && data.A != data.B && in.bad == ""
	return waits, lost && in.bad == ""
}

func (s *jointSet) remove(tracked trackedJoint) { s.world.engine.RemoveJoint(tracked.joint) }

// publish writes the outputs, and leaves alone whatever else the game has written in this tick.
func (s *jointSet) publish() {
	if s.publishJob == nil {
		s.publishJob = s.publishLoads
	}
	joints := s.world.engine.Joints
	s.world.engine.Workers.Split(len(joints.Loaded), tuning.Grain, s.publishJob)
	if !joints.SomeBroke {
		return
	}
	for _, id := range joints.Loaded {
		if j := &joints.Rows[id]; j.Life != joint.Attached && !j.Lock {
			at := s.locations[id]
			s.byArchetype[at.archetype].live[at.row].Broken = true
			s.byArchetype[at.archetype].table.mark(int(at.row))
		}
	}
}

// publishLoads writes the force, torque and travel of a range of the loaded joints.
func (s *jointSet) publishLoads(from, to int) {
	const ahead = 12     // how far ahead of the loop the joints are prefetched
	const loadsSize = 32 // of Force, Torque and Travel
	joints := s.world.engine.Joints
	ids, prefetching := joints.Loaded[from:to], len(joints.Loaded) > tuning.CachedJoints && joints.Locks == 0
	for i, id := range ids {
		if prefetching && i+ahead < len(ids) {
			j, at := &joints.Rows[ids[i+ahead]], s.locations[ids[i+ahead]]
			column := s.byArchetype[at.archetype]
			prefetch.Starts(&j.Travel, &j.Travel, &column.seen[at.row].Force.X, &column.seen[at.row].Travel)
			prefetch.Part(column.live[at.row], unsafe.Offsetof(column.seen[0].Force), loadsSize)
		}
		j := &joints.Rows[id]
		if joints.Locks > 0 && j.Lock {
			continue
		}
		at := s.locations[id]
		column := s.byArchetype[at.archetype]
		live, seen := column.live[at.row], &column.seen[at.row]
		live.Force, live.Torque, live.Travel = j.Force, j.Torque, j.Travel
		seen.Force, seen.Torque, seen.Travel = j.Force, j.Torque, j.Travel
	}
}
