// Package impact orders impacts in time, and solves one over the bodies that it reaches.
package impact

// The queue of predicted impacts.

// Key orders pairs in a way that does not depend on where they are stored: by
// the serials of their bodies, then by their parts.
type Key struct{ A, B, Parts uint64 }

// Compare returns a negative number if k comes before other, and a positive one if after.
func (k *Key) Compare(other *Key) int {
	a, b := k.A, other.A
	if a == b {
		if a, b = k.B, other.B; a == b {
			if a, b = k.Parts, other.Parts; a == b {
				return 0
			}
		}
	}
	if a < b {
		return -1
	}
	return 1
}

// Entry is a prediction. It is stale once its pair's version has moved on.
type Entry[Pair any] struct {
	Time    float64
	Key     *Key
	Pair    Pair
	Version uint32
}

func (e *Entry[Pair]) before(other *Entry[Pair]) bool {
	return e.Time < other.Time || e.Time == other.Time && e.Key.Compare(other.Key) < 0
}

// Queue is a binary heap of entries, by time and then by key. The zero value is empty.
type Queue[Pair any] struct{ heap []Entry[Pair] }

// Clear empties q.
func (q *Queue[Pair]) Clear() { q.heap = q.heap[:0] }

// Push adds an entry.
func (q *Queue[Pair]) Push(entry Entry[Pair]) {
	q.heap = append(q.heap, entry)
	at := len(q.heap) - 1
	for ; at > 0 && entry.before(&q.heap[(at-1)/2]); at = (at - 1) / 2 {
		q.heap[at] = q.heap[(at-1)/2]
	}
	q.heap[at] = entry
}

// Pop takes the first entry, if its time is at most until.
func (q *Queue[Pair]) Pop(until float64) (first Entry[Pair], ok bool) {
	if len(q.heap) == 0 || q.heap[0].Time > until {
		return first, false
	}
	size := len(q.heap) - 1
	first, last, at := q.heap[0], q.heap[size], 0
	for child := 1; child < size; child = 2*at + 1 {
		if child+1 < size && q.heap[child+1].before(&q.heap[child]) {
			child++
		}
		if !q.heap[child].before(&last) {
			break
		}
		q.heap[at], at = q.heap[child], child
	}
	q.heap[at] = last
	q.heap = q.heap[:size]
	return first, true
}
