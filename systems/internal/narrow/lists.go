package narrow

// The part of the review that goes through the contacts which are no constraints.

import (
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/kernel"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// reviewList looks at one part of a set's list.
func (p *Phase) reviewList(w *worker, set contact.Set, part int) {
	list := p.in.Contacts.Lists[set]
	blocks := kernel.Blocks(len(list))
	for from, end := blocks*part/listShares, blocks*(part+1)/listShares; from < end; from += len(w.pairs) {
		p.reviewBlocks(w, set, from, min(from+len(w.pairs), end))
	}
}

// reviewBlocks looks at some blocks of eight entries of a set's list. A contact that stays separated needs no more than its entry and its lane.
func (p *Phase) reviewBlocks(w *worker, set contact.Set, from, to int) {
	contacts, flags := p.in.Contacts, p.in.Colliders.Flags
	list, pairs := contacts.Lists[set], w.pairs[:to-from]
	list = list[from*kernel.Lanes : min(to*kernel.Lanes, len(list))]
	var busy [len(w.pairs)]uint8
	pairs[len(pairs)-1] = kernel.Pairs{}
	for n := range list {
		k, i, pair := uint(n)/kernel.Lanes%uint(len(w.pairs)), uint(n)%kernel.Lanes, list[n].Colliders
		w.pairs[k].A[i], w.pairs[k].B[i] = pair[0], pair[1]
		busy[k] |= table.Bit((flags[pair[0]]|flags[pair[1]])&collider.Busy != 0) << i
	}
	kernel.Overlap(pairs, p.in.Colliders.Bounds)
	if set != contact.Resting {
		kernel.ReviewGaps(contacts.Gaps[set][from:to], p.in.Bodies.Paths(), &p.in.Solver.Limits)
	}
	for k := range pairs {
		var apart, settled uint8
		if set != contact.Resting {
			apart = ^contacts.Gaps[set][from+k].Flagged
		}
		if set == contact.Separated {
			settled = apart & busy[k] & pairs[k].Overlap
		}
		entries := list[k*kernel.Lanes : min((k+1)*kernel.Lanes, len(list))]
		for i := range table.Bits(uint8(1<<len(entries)-1) &^ settled) {
			entry := &entries[i]
			outcome := p.quickOutcome(entry.Colliders)
			if outcome == undecided && apart>>i&1 != 0 && contacts.Rows[entry.ID].MaySeparate() {
				outcome = separated
			}
			if outcome == undecided {
				p.reviewSoon(w, entry.ID, false)
			} else {
				w.verdicts = append(w.verdicts, verdict{id: entry.ID, outcome: outcome})
			}
		}
	}
}
