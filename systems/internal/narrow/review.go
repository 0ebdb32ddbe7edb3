package narrow

// Going through the contacts as the tick begins, on several workers. A worker
// writes only the contact that it is looking at, and leaves any move to the caller.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/manifold"
	"github.com/tendon2d/tendon/systems/internal/spatial"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// worker is the memory of one goroutine.
type worker struct {
	verdicts []verdict
	seamSearch
	queue  [16]queued
	queued int
	pairs  [4]kernel.Pairs
	_      [64]byte // so that no two share a cache line
}

// queued is a contact that needs a closer look, and whether its manifold can be used again.
type queued struct {
	id       contact.ID
	reusable bool
}

// listShares is into how many parts each set's list is divided.
const listShares = 4

func (p *Phase) reviewAll() {
	contacts := p.in.Contacts
	shares := p.in.Solver.Shares() + int(contact.Sleeping)*listShares
	if p.in.Workers.Size() > 1 {
		table.Extend(&p.workers, shares)
	}
	p.reviewSensors(&p.workers[0])
	p.in.Workers.Run(shares, 1, p.reviewJob)
	for i := range p.workers {
		w := &p.workers[i]
		for k, v := range w.verdicts {
			if k+2*contact.Ahead < len(w.verdicts) {
				contacts.PrefetchRow(w.verdicts[k+2*contact.Ahead].id)
			}
			if next := k + contact.Ahead; next < len(w.verdicts) && w.verdicts[next].outcome == gone {
				pair := contacts.Rows[w.verdicts[next].id].Colliders
				contacts.PrefetchPair(pair[0], pair[1], false)
			}
			p.apply(v, 0)
		}
		w.verdicts = w.verdicts[:0]
	}
}

// review takes some shares: first the solver's, and then those of the lists.
func (p *Phase) review(from, to int) {
	w := &p.workers[from]
	for share := from; share < to; share++ {
		if part := share - p.in.Solver.Shares(); part >= 0 {
			p.reviewList(w, contact.Set(part/listShares), part%listShares)
			continue
		}
		batches := p.in.Solver.Share(share)
		for i := range batches {
			if batches[i].Len() > 0 {
				p.reviewBatch(w, &batches[i])
			}
		}
	}
	p.reviewQueued(w)
}

// reviewBatch has the kernel review the constraints, and looks closer at those that it leaves.
func (p *Phase) reviewBatch(w *worker, batch *kernel.Batch) {
	const most = 16 // wide constraints at a time, which stay in the cache
	for from := 0; from < len(batch.Marks); from += most {
		to := min(from+most, len(batch.Marks))
		p.in.Solver.Review(batch, from, to)
		for k := from; k < to; k++ {
			marks := batch.Marks[k]
			for i := range table.Bits(marks.Flagged) {
				p.reviewSoon(w, batch.Contact(k*kernel.Lanes+i), marks.Outdated>>i&1 == 0)
			}
		}
	}
}

// reviewSoon queues a contact for reviewOne, which gives its memory time to arrive.
func (p *Phase) reviewSoon(w *worker, id contact.ID, reusable bool) {
	p.in.Contacts.PrefetchRow(id)
	w.queue[w.queued] = queued{id, reusable}
	w.queued++
	if w.queued == len(w.queue) {
		p.reviewQueued(w)
	}
}

func (p *Phase) reviewQueued(w *worker) {
	queue := w.queue[:w.queued]
	for i := -2; i < len(queue); i++ {
		if i+2 < len(queue) {
			p.in.Contacts.Prefetch(queue[i+2].id)
		}
		if i >= 0 {
			p.reviewOne(w, queue[i].id, queue[i].reusable)
		}
	}
	w.queued = 0
}

// quickOutcome returns what the colliders alone tell of their contact: that it sleeps, that it is gone, or else undecided.
func (p *Phase) quickOutcome(pair [2]collider.ID) outcome {
	colliders := p.in.Colliders
	switch {
	case (colliders.Flags[pair[0]]|colliders.Flags[pair[1]])&collider.Busy == 0:
		return sleeps
	case !spatial.Overlap(&colliders.Bounds[pair[0]], &colliders.Bounds[pair[1]]):
		return gone
	}
	return undecided
}

// reviewOne classifies a contact, and notes the verdict if there is something to do about it.
func (p *Phase) reviewOne(w *worker, id contact.ID, reusable bool) {
	c := &p.in.Contacts.Rows[id]
	v := verdict{id: id}
	if c.Constraint() { // reviewList has seen to the others
		v.outcome = p.quickOutcome(c.Colliders)
	}
	if v.outcome == undecided && c.Skipped() {
		v.outcome = asks
	}
	if v.outcome == undecided {
		v = p.classify(w, id, 0, reusable && !c.Circles)
	}
	stays := v.outcome == swept && c.Set == contact.Swept || v.outcome == separated && c.Set == contact.Separated ||
		v.outcome == rests && c.Set == contact.Resting && !v.unsteady && c.Allowance == 0
	if !stays {
		w.verdicts = append(w.verdicts, v)
	}
}

// staysApart reports whether a contact's shapes stay more than a margin apart on two paths from time t on.
func (p *Phase) staysApart(m *manifold.Manifold, a, b *physics.Motion, t float64) bool {
	return m.LeastClearance(a, b, p.in.Bodies.Clock.Duration-t) > p.in.Lengths.Margin
}
