package parallel

// Jobs of many short steps, at which the workers wait for each other. Handing out each
// step by itself would cost more than the step.

import (
	"runtime"
	"sync/atomic"
)

// largestGroup bounds a group, as each member listens to all the others.
const largestGroup = 8

// GroupJob is one member's part of a job.
type GroupJob func(*Member)

// Member is a place in a group.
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
	// roll is how many places are open, and above that how many have been taken.
	roll atomic.Uint32
	// size is 0 until the roll has closed.
	size     atomic.Int32
	_        [128]byte
	members  [largestGroup]Member
	progress [largestGroup]struct {
		steps atomic.Uint32
		_     [124]byte
	}
}

const taken = 1 << 16

// Share returns this member's part of count items.
func (m *Member) Share(count int) (from, to int) {
	return count * m.index / m.size, count * (m.index + 1) / m.size
}

// Step tells the others that this member has made one more.
func (m *Member) Step() {
	if m.steps++; m.size > 1 {
		m.group.progress[m.index].steps.Store(m.steps)
	}
}

// Await returns when every other member has made so many steps.
func (m *Member) Await(steps int) {
	for other := range m.size {
		if other != m.index {
			await(func() bool { return m.group.progress[other].steps.Load() >= uint32(steps) })
		}
	}
}

// Together runs job on the caller, and on as many helpers as are ready, up to
// most in all. It returns when all are done.
func (c *Pool) Together(most int, job GroupJob) {
	if min(most, c.size) < 2 {
		c.alone.size = 1
		job(&c.alone)
		return
	}
	places := uint32(min(most, c.size, largestGroup) - 1)
	c.start(int(places))
	t := c.group
	t.job = job
	t.roll.Store(places)
	const looks = 2000 // about a microsecond, in which a helper that is running has answered
	for range looks {
		if t.roll.Load()%taken == 0 {
			break
		}
	}
	size := int(t.roll.Swap(0)/taken) + 1
	t.size.Store(int32(size))
	t.play(0, size)
	for other := 1; other < size; other++ {
		await(func() bool { return t.progress[other].steps.Load() == finished })
	}
	for member := range size {
		t.progress[member].steps.Store(0)
	}
	t.size.Store(0)
}

// finished is the progress of a helper that will not look at the group again.
const finished = 1<<32 - 1

// join takes a place in the group if one is open, and reports whether it did.
func (t *group) join() bool {
	roll := t.roll.Load()
	if roll%taken == 0 || !t.roll.CompareAndSwap(roll, roll-1+taken) {
		return false
	}
	await(func() bool { return t.size.Load() != 0 })
	index := int(roll/taken) + 1
	t.play(index, int(t.size.Load()))
	t.progress[index].steps.Store(finished)
	return true
}

func (t *group) play(index, size int) {
	m := &t.members[index]
	m.group, m.index, m.size, m.steps = t, index, size, 0
	t.job(m)
}

// await spins until done, and now and then lets other goroutines run.
func await(done func() bool) {
	for spins := 1; !done(); spins++ {
		if spins%4096 == 0 {
			runtime.Gosched()
		}
	}
}
