package systems

// What the intake of joints knows, in a snapshot.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

// appendJointBodies appends, for each entity with a Joint, the bodies that it was last seen to have.
func (s *snapshots) appendJointBodies(dst []byte) []byte {
	slot := s.slot(components.Joint)
	for _, m := range s.members {
		if !s.layouts[m.layout].has(slot) {
			continue
		}
		var bodies [2]donburi.Entity
		if r := s.jointRecord(m.entity); r.entity == m.entity {
			bodies = r.bodies
		}
		dst = s.AppendOwner(s.AppendOwner(dst, uint64(bodies[0])), uint64(bodies[1]))
	}
	return dst
}

// savedJoint is an entity with a Joint, and those bodies, by their numbers in the snapshot.
type savedJoint struct{ entity, a, b uint64 }

func (s *snapshots) readJointBodies(r *wire.Reader) {
	slot := s.slot(components.Joint)
	s.savedJoints = s.savedJoints[:0]
	for i := range s.entities {
		if s.wanted[s.entities[i].combination].has(slot) {
			s.savedJoints = append(s.savedJoints, savedJoint{uint64(1 + i), s.ReadOwner(r), s.ReadOwner(r)})
		}
	}
}

// restoreJoints follows restoreBodies, and has the next intake read every joint.
func (s *snapshots) restoreJoints() {
	for i := range s.jointRecords {
		r := &s.jointRecords[i]
		if r.joint, r.bodies = nil, [2]donburi.Entity{}; !s.alive(r.entity) {
			*r = jointRecord{}
		}
	}
	for _, j := range s.savedJoints {
		if entity := donburi.Entity(s.owners[j.entity]); s.alive(entity) {
			r := s.jointRecord(entity)
			r.entity, r.bodies = entity, [2]donburi.Entity{donburi.Entity(s.owners[j.a]), donburi.Entity(s.owners[j.b])}
		}
	}
	for _, j := range s.engine.Joints() {
		if entity := donburi.Entity(j.Owner); s.alive(entity) && s.jointRecord(entity).joint == nil {
			s.jointRecord(entity).entity, s.jointRecord(entity).joint = entity, j
		}
		j.Table = unlisted
	}
	s.addJointTables()
	for _, t := range s.jointTables {
		if t.data == nil {
			continue
		}
		s.left = t.scanEntities(s.left[:0])
		for row, entity := range t.entities {
			if t.mark(row); s.jointRecord(entity).joint != nil {
				j := s.jointRecord(entity).joint
				j.Table, j.Row = int32(t.layout), int32(row)
			}
		}
	}
	s.orphanJoints = resize(s.orphanJoints, 0)
	for _, j := range s.engine.Joints() {
		if j.Table == unlisted {
			s.orphanJoints = append(s.orphanJoints, j)
		}
	}
}

// releaseOrphanJoints is releaseOrphans for joints.
func (s *state) releaseOrphanJoints() {
	for _, j := range s.orphanJoints {
		if entity := donburi.Entity(j.Owner); s.alive(entity) && s.jointRecord(entity).joint == j {
			s.left = append(s.left, entity)
		} else {
			s.engine.RemoveJoint(j)
		}
	}
	s.orphanJoints = resize(s.orphanJoints, 0)
}
