// Package parallel is the worker pool, which spreads a loop over goroutines.
//
// The caller always works too, and never waits for a helper to start: chunks
// go to whoever claims them. Helpers are started on demand, stay only while
// jobs follow each other closely, and then end, so that none outlives a tick.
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
	enter        func() // what a helper runs
	group        *group // made with the first helper
	alone        Member

	_ [64]byte
	// open holds the chunks that no one has claimed: the first in its low half,
	// and one past the last in its high half. The caller takes from the front and
	// helpers from the back, so that each tends to meet the same data again.
	open atomic.Uint64
	_    [64]byte
	// helped counts the chunks that helpers have finished.
	helped  atomic.Int32
	helpers atomic.Int32
	stopped atomic.Bool
}

// patience is how many times a helper looks for the next job before it ends: about half a millisecond.
const patience = 500_000

// SetSize says how many goroutines may share a job, the caller included; 0 means one for each core.
func (c *Pool) SetSize(size int) {
	if c.size = size; size != 1 {
		if cores := runtime.GOMAXPROCS(0); size == 0 || size > cores {
			c.size = cores
		}
	}
}

// Size returns how many goroutines may share a job.
func (c *Pool) Size() int { return max(c.size, 1) }

// Run does job for the items below count, chunk at a time, and returns when all are done.
func (c *Pool) Run(count, chunk int, job Job) {
	chunks := (count + chunk - 1) / chunk
	if c.size < 2 || chunks < 2 {
		job(0, count)
		return
	}
	c.job, c.count, c.chunk = job, count, chunk
	c.helped.Store(0)
	c.open.Store(uint64(chunks) << 32)
	c.start(min(c.size, chunks) - 1)
	for {
		open := c.open.Load()
		if first := uint32(open); first == uint32(open>>32) {
			break
		} else if c.open.CompareAndSwap(open, open+1) {
			c.do(first)
			chunks--
		}
	}
	await(func() bool { return int(c.helped.Load()) == chunks })
}

// Split is Run for a short job whose items cost the same: it makes one chunk for
// each goroutine, of no fewer than least items.
func (c *Pool) Split(count, least int, job Job) {
	c.Run(count, max(least, (count+c.Size()-1)/c.Size()), job)
}

// Start starts the helpers ahead of their first job, as waking a core takes a while.
func (c *Pool) Start() { c.start(c.Size() - 1) }

// Stop tells the helpers that no job is coming.
func (c *Pool) Stop() {
	if c.size > 1 {
		c.stopped.Store(true)
	}
}

func (c *Pool) start(helpers int) {
	if c.stopped.Load() {
		c.stopped.Store(false)
	}
	if int(c.helpers.Load()) >= helpers {
		return
	}
	if c.enter == nil {
		c.enter, c.group = c.help, &group{}
	}
	for int(c.helpers.Load()) < helpers {
		c.helpers.Add(1)
		go c.enter()
	}
	// Go keeps the newest goroutine for the core that made it, and another
	// waits some 50 µs before taking it. So the newest had better not matter.
	go func() {}()
}

func (c *Pool) help() {
	for idle := 0; idle < patience && !c.stopped.Load(); idle++ {
		open := c.open.Load()
		if end := uint32(open >> 32); end != uint32(open) && c.open.CompareAndSwap(open, open-1<<32) {
			c.do(end - 1)
			c.helped.Add(1)
			idle = 0
		} else if c.group.join() {
			idle = 0
		}
	}
	c.helpers.Add(-1)
}

func (c *Pool) do(chunk uint32) {
	from := int(chunk) * c.chunk
	c.job(from, min(from+c.chunk, c.count))
}
