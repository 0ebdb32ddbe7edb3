package snapshot

// References to entities, shapes and grids, which a snapshot writes as their places in a list.

import (
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/catalog"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

// externalEntity is an entity that is referred to, but is not in the snapshot.
type externalEntity struct {
	entity donburi.Entity
	alive  bool
}

// AppendOwner appends 0 for no entity; otherwise its place, from 1, among the members and then the external entities.
func (s *store) AppendOwner(dst []byte, owner uint64) []byte {
	entity := donburi.Entity(owner)
	if entity == donburi.Null {
		return append(dst, 0)
	}
	if uint64(entity.Id()) < uint64(len(s.notes)) {
		place := int(s.notes[entity.Id()].place)
		if place < len(s.members) && s.members[place].Entity == entity {
			return wire.AppendCount(dst, place+1)
		}
	}
	s.external = append(s.external, externalEntity{entity, s.world.Entities.Alive(entity)})
	return wire.AppendCount(dst, len(s.members)+len(s.external))
}

// ReadOwner returns an index into s.owners.
func (s *store) ReadOwner(r *wire.Reader) uint64 { return uint64(r.Index(len(s.owners))) }

func (s *store) appendExternal(dst []byte) []byte {
	dst = wire.AppendCount(dst, len(s.external))
	for _, x := range s.external {
		if !s.hashing {
			dst = append(wire.AppendUint64(dst, uint64(x.entity)), byte(wire.Bit(x.alive)))
		}
	}
	return dst
}

func (s *store) readExternal(r *wire.Reader) {
	for range r.Count(9) {
		s.external = append(s.external, externalEntity{donburi.Entity(r.Uint64()), r.Bool()})
	}
}

// resolve returns what stands for x once the snapshot's own entities are in
// place: itself if that is safe, and otherwise an entity that is never valid.
func (s *store) resolve(x externalEntity) donburi.Entity {
	latest := s.world.Entities.Latest(x.entity)
	switch {
	case x.entity.Id() == 0:
		return x.entity
	case s.world.Entities.Alive(x.entity):
		place := int(s.note(x.entity).place)
		if x.alive && (place >= len(s.entities) || s.matches[place].Now != x.entity) {
			return x.entity
		}
	case latest != donburi.Null && x.entity.Version() <= latest.Version():
		return x.entity
	}
	return donburi.Entity(x.entity.Id()) // donburi never gives out the id 0
}

// AppendReference appends a reference that lies in a component's data.
func (s *store) AppendReference(dst []byte, kind int, value unsafe.Pointer) []byte {
	switch kind {
	case catalog.EntityReference, catalog.EntryReference:
		return s.AppendOwner(dst, uint64(catalog.EntityAt(kind, value)))
	case catalog.ShapeReference:
		return s.AppendShape(dst, *(*physics.Shape)(value))
	}
	return s.grids.appendGrid(dst, *(**components.TileGrid)(value))
}

// ReadReference reads one into value, or only checks it if that is nil.
func (s *store) ReadReference(r *wire.Reader, kind int, value unsafe.Pointer) {
	switch kind {
	case catalog.EntityReference, catalog.EntryReference:
		owner := s.ReadOwner(r)
		if value != nil {
			s.catalog.SetEntityAt(kind, value, donburi.Entity(s.owners[owner]))
		}
	case catalog.ShapeReference:
		shape := s.ReadShape(r)
		if value != nil && *(*physics.Shape)(value) != shape {
			*(*physics.Shape)(value) = shape
		}
	case catalog.GridReference:
		grid := s.grids.readGrid(r)
		if value != nil {
			*(**components.TileGrid)(value) = grid
		}
	}
}
