package engine

// The narrowphase's first pass, which workers may share: it judges the contacts
// between two plain moving bodies.

import (
	"github.com/tendon2d/tendon/systems/internal/fetch"
	"github.com/tendon2d/tendon/systems/internal/solver"
	"github.com/tendon2d/tendon/systems/internal/spatial"
)

// verdict is what the first pass leaves for the second, which then need not look at the contact.
type verdict struct {
	first uint64 // the contact's key.A
	pair  solver.Pair
	owner owner
}

type owner uint8

const (
	unjudged owner = iota
	toWatch
	toHold
	toHoldRestless
)

// glance judges some of w.judging.
func (w *World) glance(from, to int) {
	list, verdicts := w.judging, w.verdicts[:to]
	for i := from; i < to; i++ {
		if i%fetch.Every == 0 {
			lookAhead(list, i, contactLines)
		}
		c, v := list[i], &verdicts[i]
		v.first, v.owner = c.key.A, w.ownerOf(c)
		if v.owner >= toHold {
			v.pair = solver.Pair{A: c.a.ID, B: c.b.ID, Seed: seed(c.key)}
		} else if v.owner == unjudged && !c.dead { // the second pass will measure or discard it
			fetch.One(c, coldLines)
			fetch.One(c.link, 1)
			fetch.Pair(c.a, c.b, linkLines)
		}
	}
}

// ownerOf judges c, if that needs to write nothing but c.
func (w *World) ownerOf(c *contact) owner {
	a, b := c.a, c.b
	if c.dead || c.sensor || !a.plain || !b.plain || a.Character != nil || b.Character != nil ||
		!a.awake || !b.awake || !spatial.Overlap(&w.boxes[a.ID], &w.boxes[b.ID]) {
		return unjudged
	}
	c.off, c.placed, c.restless, c.unsure, c.nearby = false, false, false, false, false
	if c.held = w.firm(c, &a.path, &b.path, 0); !c.held {
		return toWatch
	}
	if c.restless = w.unsteady(c, &a.path, &b.path); c.restless {
		return toHoldRestless
	}
	return toHold
}

// judgeAll judges the old contacts and the fresh ones, which w.judging holds in
// that order and each sorted, and merges them into w.active.
func (w *World) judgeAll(old int) {
	list := w.judging
	w.verdicts = resized(w.verdicts, len(list))
	w.crew.Run(len(list), grain, w.jobs.glance)

	active, verdicts, holds := w.active[:0], w.verdicts, w.holds
	for i, j := 0, old; i < old || j < len(list); {
		// Take the old contacts that come before the next fresh one, or else that.
		from, to := i, old
		if j < len(list) {
			for to = i; to < old && (verdicts[to].first < verdicts[j].first || verdicts[to].first == verdicts[j].first && byKey(list[to], list[j]) <= 0); {
				to++
			}
		}
		if i = to; from == to {
			from, to, j = j, j+1, j+1
		}
		for ; from < to; from++ {
			switch c, v := list[from], &verdicts[from]; v.owner {
			case toWatch:
				active, w.watched = append(active, c), append(w.watched, c)
			case toHoldRestless:
				w.restless = append(w.restless, c)
				fallthrough
			case toHold:
				active, w.held, w.heldPairs = append(active, c), append(w.held, c), append(w.heldPairs, v.pair)
				holds[v.pair.A]++
				holds[v.pair.B]++
			default:
				if w.lasts(c) && w.judge(c, 0) {
					active = append(active, c)
				}
			}
		}
	}
	w.active, w.sorted = active, len(active)
	if len(w.held) > 0 || w.solver.AllResidents() > 0 {
		w.supportHeld()
	}
}
