package engine

// Sharing loops among workers.

import (
	"slices"

	"github.com/tendon2d/tendon/systems/internal/crew"
	"github.com/tendon2d/tendon/systems/internal/fetch"
)

// jobs are the loops that workers may share, bound once so that running one allocates nothing.
type jobs struct {
	soar, renewPairs                           crew.Job
	review, eye, glance, takeHolds, markAdrift crew.Job
	stop, enrol, fill, testIdle, land, weighUp crew.Job
}

func (w *World) bindJobs() {
	w.jobs = jobs{
		soar: w.soar, renewPairs: w.renewPairs,
		review: w.review, eye: w.eye, glance: w.glance, takeHolds: w.takeHolds, markAdrift: w.solver.MarkAdrift,
		stop: w.stop, enrol: w.enrol, fill: w.fill, testIdle: w.testIdle, land: w.land, weighUp: w.weighUp,
	}
}

// crowd is the number of awake bodies from which workers gain more than they cost.
const crowd = 1000

// grain is how many bodies or contacts a worker takes at a time, and batch how many bodies stay in the nearest cache.
const grain, batch = 128, 32

// inBatches calls do for a few bodies at a time, and publishes them while they are in the cache.
// Unless they lie side by side, it first fetches these lines of them.
func (w *World) inBatches(bodies []*Body, lines uint64, do func(*World, []*Body)) {
	for some := range slices.Chunk(bodies, batch) {
		fetch.IfScattered(some, lines)
		do(w, some)
		w.Publish(some)
	}
}

// Share runs a loop over the caller's pages of rows, on as many workers as the last tick had.
func (w *World) Share(count int, job crew.Job) { w.crew.Split(count, 2, job) }

// Muster starts the coming tick's workers, if the last tick had any.
func (w *World) Muster() { w.crew.Muster() }

// Dismiss ends the tick's workers.
func (w *World) Dismiss() { w.crew.Dismiss() }
