package engine

// Saving a world between ticks. A snapshot holds what the simulation means;
// IDs, links, boxes and lanes are worked out again.

import (
	"cmp"
	"math"
	"slices"
	"unsafe"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/fetch"
	"github.com/tendon2d/tendon/systems/internal/impact"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

// Names writes and reads the things that a world only refers to.
type Names interface {
	AppendOwner(dst []byte, owner uint64) []byte
	AppendShape(dst []byte, shape physics.Shape) []byte
	AppendTiles(dst []byte, tiles Tiles) []byte

	// ReadOwner returns an index into the owners that [World.Restore] is given.
	ReadOwner(r *wire.Reader) uint64
	ReadShape(r *wire.Reader) physics.Shape
	ReadTiles(r *wire.Reader) Tiles
}

// Snapshot is a world that has been read and checked, and the memory that
// saving and restoring use again. The zero value is ready.
type Snapshot struct {
	tick, nextSerial uint64
	gravity          physics.Vec2
	h                float64
	counts           Counts
	bodies           []savedBody
	joints           []savedJoint
	characters       []savedCharacter
	contacts         wire.Reader   // checked, and read again to be restored
	outlines         []outlineKind // by body
	pending          []Event

	order            []ranked
	spare            []ranked
	places           []int32     // by ID: the body's place in order
	apart            []apartPair // by joint
	listed           []*contact
	gathered, sorted []rankedContact
	starts           []int32 // by place: where its contacts are in sorted
}

type ranked struct {
	serial uint64
	body   *Body
	id     int32
}

// fetchAhead is for a loop that has reached order[i], and reads the whole of each body.
func fetchAhead(order []ranked, i int) {
	const wholeBody = 1<<(unsafe.Sizeof(Body{})/fetch.Line) - 1
	if i%2 == 0 && i+5 < len(order) {
		fetch.Pair(order[i+4].body, order[i+5].body, wholeBody)
	}
}

// rank lists w's bodies in order of creation.
func (s *Snapshot) rank(w *World) {
	s.order = s.order[:0]
	for _, b := range w.bodies {
		if b != nil {
			s.order = append(s.order, ranked{b.Serial, b, b.ID})
		}
	}
	slices.SortFunc(s.order, func(a, b ranked) int { return cmp.Compare(a.serial, b.serial) })
	s.places = resized(s.places, len(w.bodies))
	for place, item := range s.order {
		s.places[item.id] = int32(place)
	}
}

// Ranked yields the bodies that were last saved or restored, in order of creation, and
// whether Restore changed more of one than the position and motion that a tick could.
func (s *Snapshot) Ranked(yield func(b *Body, changed bool) bool) {
	for i, item := range s.order {
		if !yield(item.body, i < len(s.bodies) && s.bodies[i].changed) {
			return
		}
	}
}

// Save appends w, and changes nothing in it. Unless whole, it leaves out the
// Counts and the keys of events, and cannot be read.
func (w *World) Save(dst []byte, s *Snapshot, names Names, whole bool) []byte {
	dst = wire.AppendFloats(wire.AppendUint64(wire.AppendUint64(dst, w.Tick), w.nextSerial), w.Gravity.X, w.Gravity.Y, w.h)
	if whole {
		for _, count := range w.Counts.saved() {
			dst = wire.AppendCount(dst, *count)
		}
	}
	s.rank(w)
	dst = wire.AppendCount(dst, len(s.order))
	for i, item := range s.order {
		fetchAhead(s.order, i)
		dst = item.body.save(dst, names)
	}
	dst = s.saveContacts(s.saveCharacters(s.saveJoints(dst, w, names), w, names), w, names)

	// They are in the order of the game's edits, until the tick sorts them.
	w.order = sortStably(w.order, w.pending, byTimeAndKey)
	dst = wire.AppendCount(dst, len(w.pending))
	for _, i := range w.order {
		e := w.pending[i]
		if !whole {
			e.Key = impact.Key{}
		}
		dst = AppendEvent(dst, &e, names)
	}
	return dst
}

func (c *Counts) saved() [5]*int {
	return [...]*int{&c.Awake, &c.Pairs, &c.Contacts, &c.Impacts, &c.Parked}
}

func (s *Snapshot) saveContacts(dst []byte, w *World, names Names) []byte {
	dst, start := wire.BeginBlock(dst)
	list := s.listContacts(w)
	for i, c := range list {
		if i%fetch.Every == 0 {
			fetch.Ahead(list, i, contactLines)
		}
		w.peek(c)
		dst = c.save(dst, s.sorted[i].a, s.sorted[i].b, names)
	}
	wire.EndBlock(dst, start)
	return dst
}

// Read reads what [World.Save] wrote whole, and leaves any fault in
// r. It keeps r's data until [World.Restore]. Static bodies must be within extent of the origin.
func (s *Snapshot) Read(r *wire.Reader, names Names, extent float64) {
	var numbers [3]float64
	s.tick, s.nextSerial = r.Uint64(), r.Uint64()
	r.Finite(numbers[:])
	if s.gravity, s.h = (physics.Vec2{X: numbers[0], Y: numbers[1]}), numbers[2]; s.h < 0 {
		r.Fail("the last sub-step took %g seconds", s.h)
	}
	for _, count := range s.counts.saved() {
		*count = r.Index(math.MaxInt32)
	}

	count, serial := r.Count(leastBodySize), uint64(0)
	s.bodies, s.outlines = resized(s.bodies, count), resized(s.outlines, count)
	for i := range s.bodies {
		b := &s.bodies[i]
		if b.read(r, names, extent); b.serial <= serial || b.serial > s.nextSerial || s.nextSerial > math.MaxInt64 {
			r.Fail("body %d is out of order", i)
			return
		}
		serial, s.outlines[i] = b.serial, b.outline()
	}

	s.readJoints(r, names)
	s.readCharacters(r, names)
	s.contacts = wire.NewReader(r.Block())
	if err := s.checkContacts(names); err != nil {
		r.Fail("contacts: %w", err)
	}
	s.pending = ReadEvents(r, s.pending[:0], names)
}

func (s *Snapshot) checkContacts(names Names) error {
	r, start := &s.contacts, s.contacts
	var c savedContact
	var pair, parts uint64
	for i := 0; r.Left() > 0 && c.read(r, names); i++ {
		if c.check(r, s.outlines); i > 0 && (c.pair() < pair || c.pair() == pair && c.parts <= parts) {
			r.Fail("number %d is out of order", i)
		}
		pair, parts = c.pair(), c.parts
	}
	err := r.Err()
	s.contacts = start
	return err
}

// TileMaps returns how many of the bodies that were read have tiles.
func (s *Snapshot) TileMaps() (count int) {
	for _, outline := range s.outlines {
		if outline == tiledOutline {
			count++
		}
	}
	return count
}

// Forget lets go of the data that was read.
func (s *Snapshot) Forget() {
	s.contacts = wire.Reader{}
	for i := range s.bodies {
		s.bodies[i].settings, s.bodies[i].tiles = nil, nil
	}
}

// AppendEvent appends one event.
func AppendEvent(dst []byte, e *Event, names Names) []byte {
	dst = appendTile(names.AppendOwner(names.AppendOwner(append(dst, byte(e.Kind)), e.A), e.B), e.Tile)
	dst = wire.AppendFloats(dst, e.Time, e.Point.X, e.Point.Y, e.Normal.X, e.Normal.Y, e.Speed, e.Impulse)
	return wire.AppendUint64(wire.AppendUint64(wire.AppendUint64(dst, e.Key.A), e.Key.B), e.Key.Parts)
}

// ReadEvents reads a count, and appends that many events. Their owners are as [Names] reads them.
func ReadEvents(r *wire.Reader, dst []Event, names Names) []Event {
	const leastEventSize = 95
	for range r.Count(leastEventSize) {
		e := Event{Kind: EventKind(r.Byte()), A: names.ReadOwner(r), B: names.ReadOwner(r), Tile: readTile(r)}
		var n [7]float64
		r.Floats(n[:])
		e.Time, e.Point, e.Normal, e.Speed, e.Impulse = n[0], physics.Vec2{X: n[1], Y: n[2]}, physics.Vec2{X: n[3], Y: n[4]}, n[5], n[6]
		e.Key.A, e.Key.B, e.Key.Parts = r.Uint64(), r.Uint64(), r.Uint64()
		if e.Kind < ContactBegan || e.Kind > Crushed {
			r.Fail("an event is of the unknown kind %d", e.Kind)
		}
		dst = append(dst, e)
	}
	return dst
}

func appendTile(dst []byte, t Tile) []byte {
	return wire.AppendUint32(wire.AppendUint32(wire.AppendUint32(dst, uint32(t.Column)), uint32(t.Row)), uint32(t.Label))
}

func readTile(r *wire.Reader) Tile {
	return Tile{int32(r.Uint32()), int32(r.Uint32()), int32(r.Uint32())}
}
