package engine

// The narrowphase's first pass, which workers may share: it judges the contacts
// between two plain moving bodies, which in a large world are nearly all.

import (
	"github.com/tendon2d/tendon/systems/internal/fetch"
	"github.com/tendon2d/tendon/systems/internal/solver"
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
			fetch.Ahead(list, i, contactLines)
		}
		if i+fetch.Every < to {
			next := list[i+fetch.Every]
			fetch.Pair(next.a, next.b, flagLines|pathLines)
		}
		c, v := list[i], &verdicts[i]
		v.first, v.owner = c.key.A, unjudged
		a, b := c.a, c.b
		if c.dead || c.sensor || !a.plain || !b.plain || a.Character != nil || b.Character != nil ||
			!a.awake || !b.awake || !overlap(&w.boxes[a.ID], &w.boxes[b.ID]) {
			continue
		}
		c.off, c.placed, c.restless, c.unsure, c.nearby = false, false, false, false, false
		if c.held = w.firm(c, &a.path, &b.path, 0); !c.held {
			v.owner = toWatch
			continue
		}
		v.owner, v.pair = toHold, solver.Pair{A: a.ID, B: b.ID, Seed: seed(c.key)}
		if c.restless = w.unsteady(c, &a.path, &b.path); c.restless {
			v.owner = toHoldRestless
		}
	}
}

// judgeAll judges the old contacts and the fresh ones, which w.judging holds in
// that order and each sorted, and merges them into w.active.
func (w *World) judgeAll(old int) {
	list := w.judging
	w.verdicts = resized(w.verdicts, len(list))
	w.crew.Run(len(list), grain, w.jobs.glance)

	active, verdicts, holds := w.active[:0], w.verdicts, w.holds
	for i, j := 0, old; i < old || j < len(list); {
		k := i
		if j < len(list) && (i == old || verdicts[j].first < verdicts[i].first ||
			verdicts[j].first == verdicts[i].first && byKey(list[j], list[i]) < 0) {
			k = j
			j++
		} else {
			i++
		}
		switch c, v := list[k], &verdicts[k]; v.owner {
		case unjudged:
			if w.lasts(c) && w.judge(c, 0) {
				active = append(active, c)
			}
		case toWatch:
			active, w.watched = append(active, c), append(w.watched, c)
		default:
			active, w.held, w.heldPairs = append(active, c), append(w.held, c), append(w.heldPairs, v.pair)
			holds[v.pair.A]++
			holds[v.pair.B]++
			if v.owner == toHoldRestless {
				w.restless = append(w.restless, c)
			}
		}
	}
	w.active, w.sorted = active, len(active)
	for _, id := range w.awakeIDs {
		if count := holds[id]; count != 0 {
			b := w.bodies[id]
			b.holds, holds[id] = b.holds+count, 0
			w.support(b)
		}
	}
}

// resized returns s at length n, with any contents.
func resized[T any](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n, n+n/4)
	}
	return s[:n]
}
