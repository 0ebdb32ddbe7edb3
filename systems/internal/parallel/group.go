package parallel

// A group job has many short steps, between which its members wait for each other.
// Handing out each step as a job of its own would cost more than the step.

import (
	"runtime"
	"sync/atomic"
)

// largestGroup bounds a group's size, because each member polls the progress of all the others.
const largestGroup = 8

// GroupJob is one member's part of a job.
type GroupJob func(*Member)

// Member is one goroutine's place in a group.
type Member struct {
	group *group
	index int
	size  int
	steps uint32
	_     [128]byte
}

type group struct {
	job GroupJob
	_   [128]byte
	// places counts the open places in its low half, and the taken ones in its high half.
	places atomic.Uint32
	// size is 0 until no more workers can join.
	size     atomic.Int32
	_        [128]byte
	members  [largestGroup]Member
	progress [largestGroup]struct {
		steps atomic.Uint32
		_     [124]byte
	}
}

// oneTaken is the unit of the high half of group.places.
const oneTaken = 1 << 16

// Share returns this member's part of count items.
func (m *Member) Share(count int) (from, to int) {
	return count * m.index / m.size, count * (m.index + 1) / m.size
}

// Step tells the others that this member has finished one more step.
func (m *Member) Step() {
	m.steps++
	if m.size > 1 {
		m.group.progress[m.index].steps.Store(m.steps)
	}
}

// Await returns when every other member has finished this many steps.
func (m *Member) Await(steps int) {
	for other := range m.size {
		if other != m.index {
			await(func() bool { return m.group.progress[other].steps.Load() >= uint32(steps) })
		}
	}
}

// Together runs job on the caller, and on as many workers as are ready, up to
// most in all. It returns when all are done.
func (p *Pool) Together(most int, job GroupJob) {
	if min(most, p.size) < 2 {
		p.alone.size = 1
		job(&p.alone)
		return
	}
	places := uint32(min(most, p.size, largestGroup) - 1)
	p.start(int(places))
	g := p.group
	g.job = job
	g.places.Store(places)
	const polls = 2000 // They take about a microsecond, which is enough for a running worker to join.
	for range polls {
		if g.places.Load()%oneTaken == 0 {
			break
		}
	}
	size := int(g.places.Swap(0)/oneTaken) + 1
	g.size.Store(int32(size))
	g.runMember(0, size)
	for other := 1; other < size; other++ {
		await(func() bool { return g.progress[other].steps.Load() == finished })
	}
	for member := range size {
		g.progress[member].steps.Store(0)
	}
	g.size.Store(0)
}

// finished is the progress of a worker that will not look at the group again.
const finished = 1<<32 - 1

// join takes a place in the group if one is open, and reports whether it did.
func (g *group) join() bool {
	places := g.places.Load()
	if places%oneTaken == 0 || !g.places.CompareAndSwap(places, places-1+oneTaken) {
		return false
	}
	await(func() bool { return g.size.Load() != 0 })
	index := int(places/oneTaken) + 1
	g.runMember(index, int(g.size.Load()))
	g.progress[index].steps.Store(finished)
	return true
}

func (g *group) runMember(index, size int) {
	m := &g.members[index]
	m.group = g
	m.index, m.size = index, size
	m.steps = 0
	g.job(m)
}

// await spins until done, and now and then lets other goroutines run.
func await(done func() bool) {
	for spins := 1; !done(); spins++ {
		if spins%4096 == 0 {
			runtime.Gosched()
		}
	}
}
