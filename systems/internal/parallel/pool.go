// Package parallel is the worker pool, which spreads a loop over goroutines.
//
// The caller always works too, and never waits for a worker to start: chunks
// go to whichever goroutine claims them. Workers are started on demand, stay only
// while jobs follow each other closely, and then end, so that none outlives a tick.
package parallel

import (
	"runtime"
	"sync/atomic"
)

// Job does the items from one index up to another. Different items must not write the same memory.
type Job func(from, to int)

// Pool runs jobs. The zero value runs them on the caller alone. It must not be copied.
type Pool struct {
	job          Job
	count, chunk int
	size         int    // of the pool, the caller included
	workLoop     func() // the method work, bound once so that starting a worker allocates nothing
	group        *group // made with the first worker
	alone        Member // the caller's place when a group job has no workers

	_ [64]byte // The padding keeps the atomics out of each other's cache lines.
	// unclaimed holds the chunks that no one has claimed: the first in its low half,
	// and one past the last in its high half. The caller takes from the front and
	// workers from the back, so that each tends to meet the same data again.
	unclaimed atomic.Uint64
	_         [64]byte
	// completed counts the chunks that workers have finished.
	completed atomic.Int32
	workers   atomic.Int32
	stopped   atomic.Bool
}

// idleSpins is how many times a worker polls for the next job before it ends: about half a millisecond.
const idleSpins = 500_000

// SetSize says how many goroutines may share a job, the caller included; 0 means one for each core.
func (p *Pool) SetSize(size int) {
	p.size = size
	if size == 1 {
		return // GOMAXPROCS takes a lock, which a small world need not pay for.
	}
	cores := runtime.GOMAXPROCS(0)
	if size == 0 || size > cores {
		p.size = cores
	}
}

// Size returns how many goroutines may share a job.
func (p *Pool) Size() int { return max(p.size, 1) }

// Run does job for the items below count, chunk at a time, and returns when all are done.
func (p *Pool) Run(count, chunk int, job Job) {
	chunks := (count + chunk - 1) / chunk
	if p.size < 2 || chunks < 2 {
		job(0, count)
		return
	}
	p.job = job
	p.count, p.chunk = count, chunk
	p.completed.Store(0)
	p.unclaimed.Store(uint64(chunks) << 32)
	p.start(min(p.size, chunks) - 1)
	for {
		unclaimed := p.unclaimed.Load()
		first, end := uint32(unclaimed), uint32(unclaimed>>32)
		if first == end {
			break
		}
		if p.unclaimed.CompareAndSwap(unclaimed, unclaimed+1) {
			p.runChunk(first)
			chunks--
		}
	}
	await(func() bool { return int(p.completed.Load()) == chunks })
}

// Split is Run for a short job whose items cost the same: it makes one chunk for
// each goroutine, of no fewer than least items.
func (p *Pool) Split(count, least int, job Job) {
	p.Run(count, max(least, (count+p.Size()-1)/p.Size()), job)
}

// Start starts the workers ahead of their first job, as waking a core takes a while.
func (p *Pool) Start() { p.start(p.Size() - 1) }

// Stop tells the workers that no job is coming.
func (p *Pool) Stop() {
	if p.size > 1 {
		p.stopped.Store(true)
	}
}

func (p *Pool) start(workers int) {
	if p.stopped.Load() {
		p.stopped.Store(false)
	}
	if int(p.workers.Load()) >= workers {
		return
	}
	if p.workLoop == nil {
		p.workLoop = p.work
		p.group = &group{}
	}
	for int(p.workers.Load()) < workers {
		p.workers.Add(1)
		go p.workLoop()
	}
	// Go reserves the newest goroutine for the core that made it, and other cores wait
	// some 50 µs before they steal it. An empty one takes that place, so no worker waits.
	go func() {}()
}

// work claims chunks and joins groups until the pool stops, or no job has come for a while.
func (p *Pool) work() {
	for idle := 0; idle < idleSpins && !p.stopped.Load(); idle++ {
		unclaimed := p.unclaimed.Load()
		first, end := uint32(unclaimed), uint32(unclaimed>>32)
		if first != end && p.unclaimed.CompareAndSwap(unclaimed, unclaimed-1<<32) {
			p.runChunk(end - 1)
			p.completed.Add(1)
			idle = 0
		} else if p.group.join() {
			idle = 0
		}
	}
	p.workers.Add(-1)
}

func (p *Pool) runChunk(chunk uint32) {
	from := int(chunk) * p.chunk
	p.job(from, min(from+p.chunk, p.count))
}
