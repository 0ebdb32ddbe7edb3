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
	"github.com/tendon2d/tendon/systems/internal/surface"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// worker is the memory of one goroutine.
type worker struct {
	verdicts   []verdict
	neighbours []surface.Part
	_          [80]byte // so that no two share a cache line
}

// listShares is into how many parts each set's list is divided.
const listShares = 4

func (p *Phase) reviewAll() {
	contacts := p.in.Contacts
	shares := p.in.Solver.Shares() + int(contact.Sleeping)*listShares
	if p.in.Workers.Size() > 1 {
		table.Extend(&p.workers, shares)
	}
	p.in.Workers.Run(shares, 1, p.reviewJob)
	for i := range p.workers {
		w := &p.workers[i]
		for k, v := range w.verdicts {
			if k+2*contact.Ahead < len(w.verdicts) {
				contacts.PrefetchRow(w.verdicts[k+2*contact.Ahead].id)
			}
			if next := k + contact.Ahead; next < len(w.verdicts) && w.verdicts[next].outcome == gone {
				pair := contacts.Rows[w.verdicts[next].id].Colliders
				contacts.PrefetchPair(pair[0], pair[1])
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
}

// reviewBatch has the kernel review the constraints, and looks closer at those that it leaves.
func (p *Phase) reviewBatch(w *worker, batch *kernel.Batch) {
	const most = 32 // wide constraints at a time, which stay in the cache
	contacts := p.in.Contacts
	for from := 0; from < len(batch.Marks); from += most {
		to := min(from+most, len(batch.Marks))
		p.in.Solver.Review(batch, from, to)
		for k := from; k < to; k++ {
			for i := range table.Bits(batch.Marks[k].Odd) {
				contacts.PrefetchRow(batch.Contact(k*kernel.Lanes + i))
			}
		}
		for k := from; k < to; k++ {
			for i := range table.Bits(batch.Marks[k].Odd) {
				contacts.Prefetch(batch.Contact(k*kernel.Lanes + i))
			}
		}
		for k := from; k < to; k++ {
			marks := batch.Marks[k]
			for i := range table.Bits(marks.Odd) {
				p.reviewOne(w, batch.Contact(k*kernel.Lanes+i), marks.Outdated>>i&1 == 0)
			}
		}
	}
}

// reviewList looks at one part of a set's list. A separated contact needs no more than its entry and the start of its manifold.
func (p *Phase) reviewList(w *worker, set contact.Set, part int) {
	list, motions := p.in.Contacts.Lists[set], p.in.Bodies.Motion
	for i := len(list) * part / listShares; i < len(list)*(part+1)/listShares; i++ {
		if set != contact.Separated {
			p.in.Contacts.PrefetchList(list, i)
		} else if i+contact.Ahead < len(list) {
			p.in.Contacts.PrefetchEntry(&list[i+contact.Ahead])
		}
		entry := &list[i]
		if set == contact.Separated && p.status(entry.Colliders) == swept &&
			p.staysApart(p.in.Contacts.Manifold(entry), &motions[entry.Bodies[0]].Path, &motions[entry.Bodies[1]].Path, 0) {
			p.in.Contacts.SetBound(entry)
		} else {
			p.reviewOne(w, entry.ID, false)
		}
	}
}

// status says what the colliders alone tell of their contact: that it sleeps, that it is gone, or else that it may be swept.
func (p *Phase) status(pair [2]collider.ID) outcome {
	colliders := p.in.Colliders
	switch {
	case (colliders.Flags[pair[0]]|colliders.Flags[pair[1]])&collider.Busy == 0:
		return sleeps
	case !spatial.Overlap(&colliders.Bounds[pair[0]], &colliders.Bounds[pair[1]]):
		return gone
	}
	return swept
}

// reviewOne classifies a contact, and notes the verdict if there is something to do about it.
func (p *Phase) reviewOne(w *worker, id contact.ID, reusable bool) {
	c := &p.in.Contacts.Rows[id]
	v := verdict{id: id, outcome: p.status(c.Colliders)}
	if v.outcome == swept {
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
