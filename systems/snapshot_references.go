package systems

// Entities and shapes, which a snapshot refers to by their place in a list.

import (
	"bytes"
	"slices"
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/engine"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

type references struct {
	strangers []stranger

	shapes     []physics.Shape
	shapeIndex map[physics.Shape]int
	lastShape  int // the next is likely to be this one or the one after it

	// The list that was last written, which the next is likely to repeat.
	priorShapes []physics.Shape
	priorData   []byte

	grids
}

// stranger is an entity that is referred to, but is not in the snapshot.
type stranger struct {
	entity donburi.Entity
	alive  bool
}

// A shape's number is one of these, or its place in the list plus firstShape.
const (
	zeroShape = iota
	invalidShape
	firstShape
)

func (s *snapshots) forgetReferences() {
	clear(s.shapeIndex)
	s.strangers, s.shapes, s.lastShape = s.strangers[:0], resize(s.shapes, 0), 0
	s.forgetGrids()
}

// alive is World.Valid for any value at all; that panics on an id which the world never gave out.
func (s *state) alive(entity donburi.Entity) bool {
	id := uint64(entity.Id())
	return id < uint64(len(s.records)) && s.records[id].latest == entity && s.world.Valid(entity)
}

// AppendOwner appends 0 for no entity; otherwise its place, from 1, among the members and then the strangers.
func (s *snapshots) AppendOwner(dst []byte, owner uint64) []byte {
	entity := donburi.Entity(owner)
	if entity == donburi.Null {
		return append(dst, 0)
	}
	if id := uint64(entity.Id()); id < uint64(len(s.records)) {
		if place := int(s.records[id].place); place < len(s.members) && s.members[place].entity == entity {
			return wire.AppendCount(dst, place+1)
		}
	}
	s.strangers = append(s.strangers, stranger{entity, s.alive(entity)})
	return wire.AppendCount(dst, len(s.members)+len(s.strangers))
}

func (s *snapshots) ReadOwner(r *wire.Reader) uint64 { return uint64(r.Index(len(s.owners))) }

func (s *snapshots) appendStrangers(dst []byte) []byte {
	dst = wire.AppendCount(dst, len(s.strangers))
	for _, x := range s.strangers {
		if !s.hashing {
			dst = append(wire.AppendUint64(dst, uint64(x.entity)), byte(wire.Bit(x.alive)))
		}
	}
	return dst
}

func (s *snapshots) readStrangers(r *wire.Reader) {
	for range r.Count(9) {
		s.strangers = append(s.strangers, stranger{donburi.Entity(r.Uint64()), r.Bool()})
	}
}

// resolve returns what stands for x once the snapshot's own entities are in
// place: itself if that is safe, and otherwise an entity that is never valid.
func (s *snapshots) resolve(x stranger) donburi.Entity {
	id := uint64(x.entity.Id())
	if id == 0 {
		return x.entity
	}
	if id < uint64(len(s.records)) {
		r := &s.records[id]
		if s.alive(x.entity) {
			if place := int(r.place); x.alive && (place >= len(s.entities) || s.entities[place].now != x.entity) {
				return x.entity
			}
		} else if r.latest != donburi.Null && x.entity.Version() <= r.latest.Version() {
			return x.entity
		}
	}
	return donburi.Entity(id) // donburi never gives out the id 0
}

func (s *snapshots) AppendShape(dst []byte, shape physics.Shape) []byte {
	switch {
	case s.lastShape < len(s.shapes) && s.shapes[s.lastShape] == shape:
	case s.lastShape+1 < len(s.shapes) && s.shapes[s.lastShape+1] == shape:
		s.lastShape++
	case shape == physics.Shape{}:
		return append(dst, zeroShape)
	case shape.Err() != nil:
		return append(dst, invalidShape)
	default:
		var known bool
		if s.lastShape, known = s.shapeIndex[shape]; !known {
			if s.shapeIndex == nil {
				s.shapeIndex = map[physics.Shape]int{}
			}
			s.lastShape, s.shapeIndex[shape] = len(s.shapes), len(s.shapes)
			s.shapes = append(s.shapes, shape)
		}
	}
	return wire.AppendCount(dst, firstShape+s.lastShape)
}

func (s *snapshots) ReadShape(r *wire.Reader) physics.Shape {
	switch number := r.Index(firstShape + len(s.shapes)); number {
	case zeroShape:
		return physics.Shape{}
	case invalidShape:
		return physics.Circle(-1)
	default:
		return s.shapes[number-firstShape]
	}
}

func (s *snapshots) appendShapes(dst []byte) []byte {
	if len(s.priorData) == 0 || !slices.Equal(s.shapes, s.priorShapes) {
		data := wire.AppendCount(s.priorData[:0], len(s.shapes))
		for _, shape := range s.shapes {
			var start int
			data, start = wire.BeginBlock(data)
			data, _ = shape.AppendBinary(data) // only valid ones are listed
			wire.EndBlock(data, start)
		}
		s.priorShapes, s.priorData = append(resize(s.priorShapes, 0), s.shapes...), data
	}
	return append(dst, s.priorData...)
}

func (s *snapshots) readShapes(r *wire.Reader, section []byte) {
	if len(section) > 0 && bytes.Equal(section, s.priorData) {
		s.shapes = append(s.shapes, s.priorShapes...)
		r.Bytes(len(section))
		return
	}
	for range r.Count(4) {
		var shape physics.Shape
		if err := shape.UnmarshalBinary(r.Block()); err != nil {
			r.Fail("%w", err)
			return
		}
		s.shapes = append(s.shapes, shape)
	}
}

func (s *snapshots) AppendTiles(dst []byte, tiles engine.Tiles) []byte {
	source, _ := tiles.(tileSource)
	return s.appendGrid(dst, source.grid)
}

func (s *snapshots) ReadTiles(r *wire.Reader) engine.Tiles {
	if grid := s.readGrid(r); grid != nil {
		return tileSource{grid}
	}
	return nil
}

func (s *snapshots) AppendReference(dst []byte, kind int, value unsafe.Pointer) []byte {
	switch kind {
	case entityReference:
		return s.AppendOwner(dst, uint64(*(*donburi.Entity)(value)))
	case shapeReference:
		return s.AppendShape(dst, *(*physics.Shape)(value))
	}
	return s.appendGrid(dst, *(**components.TileGrid)(value))
}

func (s *snapshots) ReadReference(r *wire.Reader, kind int, value unsafe.Pointer) {
	switch kind {
	case entityReference:
		if owner := s.ReadOwner(r); value != nil {
			*(*donburi.Entity)(value) = donburi.Entity(s.owners[owner])
		}
	case shapeReference:
		if shape := s.ReadShape(r); value != nil && *(*physics.Shape)(value) != shape {
			*(*physics.Shape)(value) = shape
		}
	case gridReference:
		if grid := s.readGrid(r); value != nil {
			*(**components.TileGrid)(value) = grid
		}
	}
}
