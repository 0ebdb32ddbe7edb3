package main

// The method: contenders take turns in one process for several rounds, each
// tick keeps its least time over the rounds, and the result is the mean of those.

import (
	"math"
	"runtime"
	"slices"
	"time"
)

// method is how the command line says to measure.
type method struct {
	rounds, workers int
	clock           clock
	peers           []peer
	quality         bool
}

// clock tells the time since some fixed moment.
type clock struct {
	now       func() time.Duration
	perThread bool
}

func wallClock() clock {
	start := time.Now()
	return clock{now: func() time.Duration { return time.Since(start) }}
}

// contender is a scene and a way to run it. start is called once for each round.
type contender struct {
	scene *scene
	start func() simulation
}

func inTendon(s *scene, workers int) contender {
	return contender{s, func() simulation { return newTendon(s, workers) }}
}

type result struct {
	least       []time.Duration // for each timed tick
	allocations float64         // a timed tick, in the round with the fewest
	bytes       float64         // of heap kept after the timed ticks, in the round with the fewest
	figures     []figure        // if quality was asked for
}

func newResult(s *scene) result {
	return result{least: slices.Repeat([]time.Duration{math.MaxInt64}, s.timed), allocations: math.Inf(1), bytes: math.Inf(1)}
}

// mean is in milliseconds.
func (r result) mean() float64 {
	var sum time.Duration
	for _, tick := range r.least {
		sum += tick
	}
	return 1000 * sum.Seconds() / float64(len(r.least))
}

// worst is in milliseconds.
func (r result) worst() float64 { return 1000 * slices.Max(r.least).Seconds() }

// compare returns a result for each contender.
func (m method) compare(contenders ...contender) []result {
	results := make([]result, len(contenders))
	for i, c := range contenders {
		results[i] = newResult(c.scene)
	}
	for round := range m.rounds {
		for i, c := range contenders {
			r, s := &results[i], c.scene
			before := liveHeap()
			running := c.warmedUp()
			m.timeTicks(running, s, r)
			r.bytes = min(r.bytes, liveHeap()-before)
			if w, ok := running.(world); ok && m.quality && round == 0 && s.judge != nil {
				r.figures = c.judge(w)
			}
			release(running)
		}
	}
	return results
}

// judge returns the quality figures, given a world that has run its timed ticks.
func (c contender) judge(w world) (figures []figure) {
	s := c.scene
	if !s.judgedThroughout {
		advance(w, s.warm+s.timed, s.judgedAt)
		return s.judge(w.states())
	}
	// Reading states between the timed ticks would disturb them, so this runs them again.
	again := c.warmedUp().(world)
	defer release(again)
	for tick := s.warm; tick < s.judgedAt; tick++ {
		advance(again, tick, tick+1)
		figures = worstOf(s.judge(again.states()), figures)
	}
	return figures
}

// release frees what a simulation holds outside Go's heap.
func release(running simulation) {
	if foreign, ok := running.(interface{ free() }); ok {
		foreign.free()
	}
	runtime.KeepAlive(running)
}

// endFrame yields as a game does between frames. Under wasm the garbage collector has
// no thread of its own, so without this one collection could slow down every later tick.
func endFrame() {
	if runtime.GOARCH == "wasm" {
		runtime.Gosched()
	}
}

// timing is m without the quality figures.
func (m method) timing() method {
	m.quality = false
	return m
}

func (c contender) warmedUp() simulation {
	running := c.start()
	runtime.GC() // or a timed tick might pay for the garbage of building
	advance(running, 0, c.scene.warm)
	return running
}

func advance(running simulation, from, to int) {
	for tick := from; tick < to; tick++ {
		running.prepare(tick)
		running.step()
		endFrame()
	}
}

// timeTicks runs the timed ticks of a warm simulation and lowers r to what they took.
func (m method) timeTicks(running simulation, s *scene, r *result) {
	if m.clock.perThread {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for i := range r.least {
		running.prepare(s.warm + i)
		start := m.clock.now()
		running.step()
		r.least[i] = min(r.least[i], m.clock.now()-start)
		endFrame()
	}
	runtime.ReadMemStats(&after)
	r.allocations = min(r.allocations, float64(after.Mallocs-before.Mallocs)/float64(s.timed))
}

func liveHeap() float64 {
	// Pools and objects with clean-ups outlive one collection.
	runtime.GC()
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}
