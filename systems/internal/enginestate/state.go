// Package enginestate is the stored form of a world's simulation, between ticks.
// It is a list of sections, each with a tag. Most hold what a game means: bodies,
// joints, characters, and contacts with their forces. One more holds what is needed
// only to go on with the same bits, and a release whose engine differs ignores it.
// Version 1, which mirrored the engine of its day, is only read. Ids, pairs and
// bounds are never stored: they are worked out again.
package enginestate

// The sections, and the state as it has been read.

import (
	"cmp"
	"math"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/edit"
	"github.com/tendon2d/tendon/systems/internal/engine"
	"github.com/tendon2d/tendon/systems/internal/event"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

// Names writes and reads the things that a world only refers to.
type Names interface {
	AppendOwner(dst []byte, owner uint64) []byte
	AppendShape(dst []byte, shape physics.Shape) []byte
	AppendTiles(dst []byte, tiles collider.Tiles) []byte

	// ReadOwner returns an index into the owners that [State.Restore] is given.
	ReadOwner(r *wire.Reader) uint64
	ReadShape(r *wire.Reader) physics.Shape
	ReadTiles(r *wire.Reader) collider.Tiles
}

// The tags of the sections, which stand in this order. A new feature takes a new tag.
const (
	clockTag = iota + 1
	countsTag
	objectsTag
	jointsTag
	charactersTag
	contactsTag
	eventsTag
	partsTag
	motionsTag
	jointOptionsTag
	areasTag
	loadingsTag
	decisionsTag
	abilitiesTag
	topDownTag

	// exactTag is that of the section for the same bits. Raise it whenever the
	// engine changes what that holds or means, so that older ones are ignored.
	exactTag = 1001
)

// State is a world that has been read and checked, and the memory that saving
// and restoring use again. The zero value is ready.
type State struct {
	tick, lastSerial uint64
	gravity          physics.Vec2
	h                float64 // of the last sub-step; 0 if unknown
	counts           engine.Counts
	objects          []savedObject
	joints           []savedJoint
	characters       []savedCharacter
	contacts         []savedContact
	areas            []savedArea
	topDown          []savedTopDown
	pending          []event.Event

	order, spare             []ranked // the world's objects, in order of creation
	placeOfBody              []int32  // by body: its place in order
	placeOfShape             []int32  // the same by collider
	ids                      []int32
	exactContacts, decisions []byte // those sections' parts that appendContacts makes
}

type ranked struct {
	serial uint64
	object edit.Object
	part   bool
}

// rank lists w's objects in order of creation.
func (s *State) rank(w *engine.World) {
	s.order = s.order[:0]
	for o := range w.All {
		s.order = append(s.order, ranked{w.IdentityOf(o).Serial, o, w.CarrierOf(o) != body.World})
	}
	slices.SortFunc(s.order, func(a, b ranked) int { return cmp.Compare(a.serial, b.serial) })
}

// Objects yields the objects that were last saved or restored, in order of creation,
// and whether Restore changed more of one than the position and motion that a tick could.
func (s *State) Objects(yield func(o edit.Object, changed bool) bool) {
	for i, item := range s.order {
		if !yield(item.object, i < len(s.objects) && s.objects[i].changed) {
			return
		}
	}
}

func countFields(c *engine.Counts) [5]*int {
	return [...]*int{&c.Awake, &c.Pairs, &c.Contacts, &c.Impacts, &c.Parked}
}

// Save appends w, and changes nothing in it. Unless whole, the bytes are only for hashing: they leave
// out the counts and the keys of events, which may differ between worlds that behave alike.
func (s *State) Save(dst []byte, w *engine.World, names Names, whole bool) []byte {
	s.rank(w)
	s.placeOfBody = table.Resize(s.placeOfBody, w.Bodies.Rows())
	s.placeOfShape = table.Resize(s.placeOfShape, w.Colliders.Rows())
	for place, item := range s.order {
		s.placeOfShape[item.object.Collider] = int32(place)
		if w.CarrierOf(item.object) == body.World {
			s.placeOfBody[max(item.object.Body, w.Colliders.Body[item.object.Collider])] = int32(place)
		}
	}
	for _, tag := range [...]int{
		clockTag, countsTag, objectsTag, jointsTag, charactersTag, contactsTag, eventsTag, partsTag, motionsTag, jointOptionsTag, areasTag,
		loadingsTag, decisionsTag, abilitiesTag, topDownTag, exactTag,
	} {
		var start int
		before := len(dst)
		dst, start = wire.BeginBlock(wire.AppendCount(dst, tag))
		opened := len(dst)
		switch tag {
		case clockTag:
			dst = wire.AppendUint64(wire.AppendUint64(dst, w.Bodies.Clock.Tick), w.LastSerial)
			dst = wire.AppendFloats(dst, w.Forces.Gravity.X, w.Forces.Gravity.Y)
		case countsTag:
			for _, count := range countFields(&w.Counts) {
				dst = wire.AppendCount(dst, *count*int(table.Bit(whole)))
			}
		case objectsTag:
			dst = s.appendObjects(dst, w, names)
		case jointsTag:
			dst = s.appendJoints(dst, w, names)
		case charactersTag:
			dst = s.appendCharacters(dst, w, names)
		case contactsTag:
			dst = s.appendContacts(dst, w, names)
		case eventsTag:
			dst = appendPending(dst, &w.Events, names, whole)
		case partsTag:
			dst = s.appendParts(dst, w)
		case motionsTag:
			dst = s.appendMotions(dst, w)
		case jointOptionsTag:
			dst = appendJointOptions(dst, w)
		case areasTag:
			dst = s.appendAreas(dst, w)
		case loadingsTag:
			dst = s.appendLoadings(dst, w)
		case decisionsTag:
			dst = append(dst, s.decisions...)
		case abilitiesTag:
			dst = appendAbilities(dst, w)
		case topDownTag:
			dst = s.appendTopDown(dst, w)
		case exactTag:
			dst = s.appendExact(dst, w)
		}
		wire.EndBlock(dst, start)
		if len(dst) == opened { // an empty section is left out
			dst = dst[:before]
		}
	}
	return dst
}

// Read reads what [State.Save] wrote, or a version 1 form, and leaves any fault in
// r. Static objects must be within extent of the origin.
func (s *State) Read(r *wire.Reader, version uint32, names Names, extent float64) {
	s.tick = 0
	s.lastSerial = 0
	s.h = 0
	s.gravity = physics.Vec2{}
	s.counts = engine.Counts{}
	s.objects = s.objects[:0]
	s.joints = s.joints[:0]
	s.characters = s.characters[:0]
	s.contacts = s.contacts[:0]
	s.areas = s.areas[:0]
	s.topDown = s.topDown[:0]
	s.pending = s.pending[:0]
	if version == 1 {
		s.readVersion1(r, names, extent)
		return
	}
	for last := 0; r.Left() > 0; {
		tag := r.Index(math.MaxInt32)
		size, end := int(r.Uint32()), r.Left()
		if tag <= last || size < 0 || size > end {
			r.Fail("section %d is out of order or cut off", tag)
			return
		}
		last = tag
		s.readSection(r, tag, size, names, extent)
		if end-r.Left() != size {
			r.Fail("section %d does not have the %d bytes that it says", tag, size)
		}
	}
}

func (s *State) readSection(r *wire.Reader, tag, size int, names Names, extent float64) {
	switch tag {
	case clockTag:
		s.readClock(r)
	case countsTag:
		s.readCounts(r)
	case objectsTag:
		s.readObjects(r, extent, func(o *savedObject) { o.read(r, names) })
	case jointsTag:
		s.readJoints(r, names, false)
	case charactersTag:
		s.readCharacters(r, names)
	case contactsTag:
		s.readContacts(r, names)
	case eventsTag:
		s.pending = ReadEvents(r, s.pending, names)
	case partsTag:
		s.readParts(r, size)
	case motionsTag:
		s.readMotions(r, size)
	case jointOptionsTag:
		s.readJointOptions(r, size)
	case areasTag:
		s.readAreas(r, size)
	case loadingsTag:
		s.readLoadings(r, size)
	case decisionsTag:
		s.readDecisions(r, size)
	case abilitiesTag:
		s.readAbilities(r, size)
	case topDownTag:
		s.readTopDown(r, size)
	case exactTag:
		s.readExact(r)
	default:
		r.Bytes(size)
	}
}

func (s *State) readClock(r *wire.Reader) {
	var gravity [2]float64
	s.tick, s.lastSerial = r.Uint64(), r.Uint64()
	r.Finite(gravity[:])
	s.gravity = physics.Vec2{X: gravity[0], Y: gravity[1]}
	if s.lastSerial > math.MaxInt64 || s.tick > math.MaxInt64 {
		r.Fail("the tick or the last serial is too large")
	}
}

func (s *State) readCounts(r *wire.Reader) {
	for _, count := range countFields(&s.counts) {
		*count = r.Index(math.MaxInt32)
	}
}

func (s *State) readH(r *wire.Reader) {
	var h [1]float64
	r.Finite(h[:])
	s.h = h[0]
	if s.h < 0 {
		r.Fail("the last sub-step took %g seconds", s.h)
	}
}

// TileMaps returns how many of the objects that were read have tiles.
func (s *State) TileMaps() (count int) {
	for i := range s.objects {
		count += int(table.Bit(s.objects[i].def.Tiles != nil))
	}
	return count
}

// Forget lets go of the tile grids that were read.
func (s *State) Forget() {
	for i := range s.objects {
		s.objects[i].def.Tiles = nil
	}
}

// appendFields appends the numbers that some fields point to.
func appendFields(dst []byte, fields []*float64) []byte {
	dst, words := wire.AppendWords(dst, len(fields))
	for i, x := range fields {
		words[i].Set(*x)
	}
	return dst
}

// readFields is the reverse of appendFields. It lets a NaN pass, as the solver can overflow.
func readFields(r *wire.Reader, fields []*float64) {
	words := r.Words(len(fields))
	for i := range words {
		*fields[i] = words[i].Float()
	}
}

// flagsOf packs up to eight flags into a byte, the first into the lowest bit.
func flagsOf(flags ...bool) (packed byte) {
	for i, flag := range flags {
		packed |= table.Bit(flag) << i
	}
	return packed
}

// unpack is the reverse of flagsOf. It reports whether packed has no further bits.
func unpack(packed uint32, flags ...*bool) bool {
	for i, flag := range flags {
		*flag = packed>>i&1 != 0
	}
	return packed>>len(flags) == 0
}
