package solver

// Partitions: the constraints between dynamic bodies are kept apart by ranges of
// the bodies' ids. A pass through one partition then stays in the cache, and
// workers that have their own partitions seldom want the same body. No result
// depends on them.

import (
	"math"
	"math/bits"

	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// partition is the constraints for which the mean of the two ids is at most last, and above that of the partition before.
type partition struct {
	last      body.ID
	low, high body.ID // no id of theirs is outside these
}

const (
	lastPartition  = math.MaxInt32
	mostPartitions = 64 // so that a set of them fits one word
)

func newPartition(last body.ID) partition { return partition{last, math.MaxInt32, 0} }

func (s *Solver) addPartition(last body.ID) {
	s.partitions = append(s.partitions, newPartition(last))
	table.Extend(&s.batches, (classes+len(s.partitions))*groupSize)
}

// Shares returns into how many parts the batches are divided for workers.
func (s *Solver) Shares() int { return len(s.partitions) + min(len(s.batches), 1) }

// Share returns the batches of one of those parts: a partition or, last, all the rest.
func (s *Solver) Share(i int) []kernel.Batch {
	if i == len(s.partitions) {
		return s.batches[:min(classes*groupSize, len(s.batches))]
	}
	return s.batches[(classes+i)*groupSize:][:colors]
}

// partitionFor returns where a constraint between two bodies belongs, and has that partition allow for them.
func (s *Solver) partitionFor(a, b body.ID) int {
	number := 0
	for s.partitions[number].last < (a+b)/2 {
		number++
	}
	p := &s.partitions[number]
	p.low, p.high = min(p.low, a, b), max(p.high, a, b)
	return number
}

// bordering returns a bit for each partition from first up to end that may have a body in common with one outside those.
func (s *Solver) bordering(first, end int) (partitions uint64) {
	before, after := body.ID(-1), body.ID(math.MaxInt32)
	for _, p := range s.partitions[:first] {
		before = max(before, p.high)
	}
	for _, p := range s.partitions[end:] {
		after = min(after, p.low)
	}
	for number := first; number < end; number++ {
		if p := s.partitions[number]; p.low <= before || p.high >= after {
			partitions |= 1 << number
		}
	}
	return partitions
}

// partitioned returns how many constraints the partitions have in all, and the fullest of them.
func (s *Solver) partitioned() (total, most int) {
	for number := range s.partitions {
		size, batches := 0, s.Share(number)
		for i := range batches {
			size += batches[i].Len()
		}
		total += size
		most = max(most, size)
	}
	return total, most
}

func partitionsFor(constraints, workers int) int {
	workers = max(1, min(workers, constraints/tuning.ConstraintsPerWorker))
	each := min(workers, 2) // a worker that has company needs one to work on while it waits
	return min(workers*max(each, 1+constraints/(workers*tuning.ConstraintsPerPartition)), mostPartitions)
}

// repartition divides the constraints evenly among as many partitions as suit the workers, unless they nearly are.
func (s *Solver) repartition() {
	total, most := s.partitioned()
	count, workers := len(s.partitions), s.workers.Size()
	even := 25*most*count <= 26*total || workers == 1 && 2*most*count <= 3*total // one worker waits for no other
	if total == 0 || even && count >= partitionsFor(total*3/4, workers) && count <= partitionsFor(total*5/4, workers) {
		return
	}
	s.divide(total, func(id int) int { return bits.OnesCount16(s.masks[id][dynamicClass]) })
}

// Expect prepares for this many more constraints between dynamic bodies, whose contacts rest already. When a large pile
// wakes, they then go straight to their partitions, in place of filling one that grows again and again and must then be divided.
func (s *Solver) Expect(more int) {
	if more < tuning.ConstraintsPerWorker {
		return
	}
	total, _ := s.partitioned()
	if more < total/4 {
		return
	}
	table.Extend(&s.masks, s.bodies.Rows())
	s.divide(total+more, func(id int) int {
		status := &s.bodies.Status[id]
		return int(status.Resting) * int(table.Bit(status.Kind == body.Dynamic))
	})
	s.reserveBatches(total + more)
}

// divide makes the partitions for so many constraints, given how many each body has, and moves the present ones there.
func (s *Solver) divide(total int, ofBody func(id int) int) {
	count, all := partitionsFor(total, s.workers.Size()), 0
	for id := range s.masks {
		all += ofBody(id)
	}
	s.partitions = s.partitions[:0]
	for id, ends := 0, 0; id < len(s.masks) && len(s.partitions) < count-1; id++ {
		ends += ofBody(id)
		if ends*count >= all*(len(s.partitions)+1) {
			s.addPartition(body.ID(id))
		}
	}
	s.addPartition(lastPartition)
	for number := classes * groupSize; number < len(s.batches); number++ {
		from := &s.batches[number]
		for index := from.Len() - 1; index >= 0; index-- {
			a, b := from.Bodies(index)
			if home := (classes+s.partitionFor(a, b))*groupSize + number%groupSize; home != number {
				contact, to := from.Contact(index), &s.batches[home]
				to.Take(to.Append(contact, a, b), from, index)
				s.lanes[contact] = lane{int32(home + 1), int32(to.Len() - 1)}
				s.vacate(from, index)
			}
		}
	}
}

// Reserve makes room for the contacts whose ids are below count, and for a few more constraints than there are.
func (s *Solver) Reserve(contacts int) {
	table.Reserve(&s.lanes, contacts)
	total, _ := s.partitioned()
	s.reserveBatches(total)
}

// reserveBatches gives all batches of a large world room to spare at once, so that they need not allocate one by one.
func (s *Solver) reserveBatches(total int) {
	const least = 4 * kernel.Lanes
	share := total / max(len(s.partitions)*seededColors, 1)
	if share < least {
		return
	}
	if s.room >= share+share/16+least && s.room <= 2*share+least && s.roomFor == len(s.partitions) {
		return
	}
	s.room = share + share/4 + least
	s.roomFor = len(s.partitions)
	for number := range s.partitions {
		for color := range seededColors {
			s.Share(number)[color].Reserve(s.room)
		}
	}
	for number := range s.batches { // a settled pile may still come to need a colour that it has never used
		unused := number/groupSize == dynamicClass.group() && number%groupSize != Overflow
		if !unused && s.batches[number].Room() == 0 {
			s.batches[number].Reserve(kernel.Lanes)
		}
	}
}
