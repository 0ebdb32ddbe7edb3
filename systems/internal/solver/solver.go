// Package solver holds resting contacts apart, in sub-steps, with soft
// constraints and warm starting (Catto's "soft step"). Each resting contact is a
// persistent constraint here: it keeps its place, its colour and its impulses from
// tick to tick. No two constraints of one colour batch move the same body, so a
// batch is solved in vector lanes, and the result does not depend on its order.
package solver

// Adding and removing constraints.

import (
	"iter"
	"math/bits"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/manifold"
	"github.com/tendon2d/tendon/systems/internal/parallel"
	"github.com/tendon2d/tendon/systems/internal/prefetch"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// class says what a constraint is between. Classes are solved in this order,
// which gives the last word to what cannot give way. Each has its own colours.
type class uint8

const (
	dynamicClass class = iota // two dynamic bodies
	kinematicClass
	staticClass
)

const classes = 3

const (
	// seededColors are tried from a start that follows from the contact's key.
	// Colours taken in plain spawn order make stacks lean.
	seededColors = 12
	colors       = 16
	// Overflow is the colour of a constraint whose bodies have all the others.
	// Those are solved one at a time, in the order of adding.
	Overflow = colors
	// A group is the batches of one class, or of one partition of dynamicClass.
	groupSize = colors + 1
)

// group returns the number of a class's own group. The static class comes first, as the smallest worlds have no other.
func (c class) group() int { return int(staticClass - c) }

// Solver holds the constraints of one world. It writes the bodies' Steps.
type Solver struct {
	// Limits are those of the present tick.
	Limits kernel.Limits

	bodies  *body.Store
	lengths *tuning.Lengths
	workers *parallel.Pool

	// batches has a group for each class, and then one for each partition. Of dynamicClass's own, only Overflow is used.
	// Until there is a partition, it ends at the last batch that has been used.
	batches       []kernel.Batch
	partitions    []partition
	lanes         []lane            // by contact
	masks         [][classes]uint16 // by dynamic body: a bit for each colour in which it has a constraint
	stances       []kernel.Stance   // by body
	count         int
	room, roomFor int // the constraints that Reserve last allowed each batch, and the partitions that there were

	h        float64 // the sub-step that the impulses are for
	softness [classes]kernel.Softness
	schedule
	jobs
}

// lane is where a constraint is.
type lane struct {
	batch int32 // plus one; 0 if the contact has no constraint
	index int32
}

// New returns a solver with no constraints.
func New(bodies *body.Store, l *tuning.Lengths, workers *parallel.Pool) *Solver {
	s := &Solver{bodies: bodies, lengths: l, workers: workers}
	s.bindJobs()
	return s
}

// Len returns how many constraints there are.
func (s *Solver) Len() int { return s.count }

// Has reports whether a contact has a constraint.
func (s *Solver) Has(contact int32) bool {
	return int(contact) < len(s.lanes) && s.lanes[contact].batch != 0
}

// Prefetch prepares for finding a contact's constraint.
func (s *Solver) Prefetch(contact int32) {
	if int(contact) < len(s.lanes) {
		prefetch.Item(&s.lanes[contact])
	}
}

// Color returns the colour of a contact's constraint.
func (s *Solver) Color(contact int32) int { return int(s.lanes[contact].batch-1) % groupSize }

func (s *Solver) find(contact int32) (batch *kernel.Batch, index int) {
	at := s.lanes[contact]
	return &s.batches[at.batch-1], int(at.index)
}

// span returns the numbers of the batches in a class's own group.
func (s *Solver) span(c class) (first, end int) {
	first = c.group() * groupSize
	return first, min(first+groupSize, len(s.batches))
}

func (s *Solver) classAt(contact int32) class {
	if group := (s.lanes[contact].batch - 1) / groupSize; group < classes {
		return staticClass - class(group)
	}
	return dynamicClass
}

func (s *Solver) classOf(a, b body.ID) class {
	kind := min(s.bodies.Status[a].Kind, s.bodies.Status[b].Kind)
	return [...]class{body.Static: staticClass, body.Kinematic: kinematicClass, body.Dynamic: dynamicClass}[kind]
}

// FirstColor returns the colour to try first for a contact between two bodies, given a hash of its key.
func (s *Solver) FirstColor(a, b body.ID, hash uint32) int {
	if s.classOf(a, b) >= kinematicClass { // a body has few of these, and they fill the lanes best from the first colour
		return 0
	}
	return int(uint64(hash) * seededColors >> 32)
}

// freeColor returns wanted if its bit is not in used, and otherwise the next free colour.
func freeColor(used uint16, wanted int) int {
	if uint32(used)>>wanted&1 == 0 {
		return wanted
	}
	if free := uint32(^used) & (1<<seededColors - 1); free != 0 {
		start := wanted % seededColors
		return (start + bits.TrailingZeros32((free|free<<seededColors)>>start)) % seededColors
	}
	return bits.TrailingZeros16(^used)
}

// Add gives a contact between two bodies a constraint, in the wanted colour or
// else the next that is free. The caller must Write it. The kinds of the
// bodies must not change until it is removed.
func (s *Solver) Add(contact int32, a, b body.ID, wanted int) {
	table.Extend(&s.masks, s.bodies.Rows())
	table.Extend(&s.stances, s.bodies.Rows())
	table.Extend(&s.lanes, int(contact)+1)
	s.prepared = false
	c := s.classOf(a, b)
	if c == dynamicClass && len(s.partitions) == 0 {
		s.addPartition(lastPartition)
	}
	color, group := freeColor(s.masks[a][c]|s.masks[b][c], wanted), c.group()
	for _, id := range [2]body.ID{a, b} {
		if s.bodies.Status[id].Kind == body.Dynamic {
			s.masks[id][c] |= 1 << color
		}
	}
	if c == dynamicClass && color != Overflow {
		group = classes + s.partitionFor(a, b)
	}
	number := group*groupSize + color
	table.Extend(&s.batches, number+1)
	s.lanes[contact] = lane{int32(number + 1), int32(s.batches[number].Append(contact, a, b))}
	s.count++
}

// Remove takes a contact's constraint away.
func (s *Solver) Remove(contact int32) {
	batch, index := s.find(contact)
	a, b := batch.Bodies(index)
	c, color := s.classAt(contact), s.Color(contact)
	s.masks[a][c] &^= 1 << color
	s.masks[b][c] &^= 1 << color
	s.vacate(batch, index)
	s.lanes[contact] = lane{}
	s.count--
	s.repeats = 0
}

// vacate fills a constraint's place with the batch's last one, so that batches stay dense.
func (s *Solver) vacate(batch *kernel.Batch, index int) {
	batch.Remove(index)
	if index < batch.Len() {
		s.lanes[batch.Contact(index)].index = int32(index)
	}
}

// Clear removes every constraint.
func (s *Solver) Clear() {
	for i := range s.batches {
		s.batches[i].Clear()
	}
	for i, p := range s.partitions {
		s.partitions[i] = newPartition(p.last)
	}
	clear(s.lanes)
	clear(s.masks)
	s.count = 0
}

// Write sets a contact's constraint. Workers may call it at once, for different shares.
func (s *Solver) Write(contact int32, m *manifold.Manifold, terms *kernel.Terms) {
	batch, index := s.find(contact)
	batch.Write(index, m, terms, s.h)
	batch.SetSoftness(index, s.softness[s.classAt(contact)])
	if s.prepared {
		s.repeats = 0
		batch.UpdateMasses(index/kernel.Lanes, index/kernel.Lanes+1, s.bodies.Steps.Now)
	}
}

// Read sets m to the manifold and the forces of a contact's constraint.
func (s *Solver) Read(contact int32, m *manifold.Manifold) {
	batch, index := s.find(contact)
	if batch.Read(index, m, s.h) {
		a, b := batch.Bodies(index)
		m.Line = s.bodies.Motion[b].Origin.Center.Sub(s.bodies.Motion[a].Origin.Center)
	}
}

// Normal returns that of a contact's constraint.
func (s *Solver) Normal(contact int32) physics.Vec2 {
	batch, index := s.find(contact)
	return batch.Normal(index)
}

// Total returns the sum of a constraint's normal impulses in this tick.
func (s *Solver) Total(contact int32) float64 {
	batch, index := s.find(contact)
	return batch.Total(index)
}

// NormalForce returns a constraint's load in the last sub-step.
func (s *Solver) NormalForce(contact int32) float64 {
	batch, index := s.find(contact)
	return batch.Impulse(index) / s.h
}

// SetTouching says whether a contact's shapes touch.
func (s *Solver) SetTouching(contact int32, touching bool) {
	batch, index := s.find(contact)
	batch.SetTouching(index, touching)
}

// SetRate makes a constraint rigid, with this speed asked for each unit of overlap. A rate of 0, or a Write, makes it soft again.
func (s *Solver) SetRate(contact int32, rate float64) {
	soft := kernel.Softness{Rate: float32(rate)}
	if rate == 0 {
		soft = s.softness[s.classAt(contact)]
	}
	batch, index := s.find(contact)
	batch.SetSoftness(index, soft)
}

// Each yields the batch and index of each constraint whose bit is set in what
// pick returns, in no fixed order. No constraint may be added or removed meanwhile.
func (s *Solver) Each(pick func(*kernel.Marks) uint8) iter.Seq2[*kernel.Batch, int] {
	return func(yield func(*kernel.Batch, int) bool) {
		for number := range s.batches {
			batch := &s.batches[number]
			for k := range batch.Marks {
				for mask := pick(&batch.Marks[k]); mask != 0; mask &= mask - 1 {
					if !yield(batch, k*kernel.Lanes+bits.TrailingZeros8(mask)) {
						return
					}
				}
			}
		}
	}
}

// Contacts appends the contacts of the constraints that [Solver.Each] would yield.
func (s *Solver) Contacts(pick func(*kernel.Marks) uint8, dst []int32) []int32 {
	for batch, index := range s.Each(pick) {
		dst = append(dst, batch.Contact(index))
	}
	return dst
}

// Firm reports whether a contact's constraint rests, and is not merely speculative.
func (s *Solver) Firm(contact int32) bool {
	batch, index := s.find(contact)
	return batch.Marks[index/kernel.Lanes].Firm>>(index%kernel.Lanes)&1 != 0
}

// SpeculativeFixed appends the contacts with an immovable body that are not Firm.
func (s *Solver) SpeculativeFixed(dst []int32) []int32 {
	for c := kinematicClass; c < classes; c++ {
		for number, end := s.span(c); number < end; number++ {
			for k, marks := range s.batches[number].Marks {
				for i := range table.Bits(marks.Used &^ marks.Firm) {
					dst = append(dst, s.batches[number].Contact(k*kernel.Lanes+i))
				}
			}
		}
	}
	return dst
}

// Overflowed appends the contacts whose colour is [Overflow].
func (s *Solver) Overflowed(dst []int32) []int32 {
	for c := range class(classes) {
		if first, end := s.span(c); first+Overflow < end {
			dst = appendContacts(dst, &s.batches[first+Overflow])
		}
	}
	return dst
}

func appendContacts(dst []int32, batch *kernel.Batch) []int32 {
	for index := range batch.Len() {
		dst = append(dst, batch.Contact(index))
	}
	return dst
}
