package impact

// The queue of predicted impacts.

import (
	"github.com/tendon2d/tendon/systems/internal/event"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// Prediction is the time at which a contact is expected to close. It is out of
// date once the contact's version has moved on.
type Prediction struct {
	Time    float64
	Key     event.Key
	Contact int32
	Version uint32
}

func (p *Prediction) before(other *Prediction) bool {
	return p.Time < other.Time || p.Time == other.Time && p.Key.Compare(other.Key) < 0
}

// Queue is a binary heap of predictions, by time and then by key. The zero value is empty.
type Queue struct{ heap []Prediction }

// Clear empties q, and gives it room for count predictions.
func (q *Queue) Clear(count int) {
	q.heap = q.heap[:0]
	table.Reserve(&q.heap, count)
}

// Push adds a prediction.
func (q *Queue) Push(p Prediction) {
	q.heap = append(q.heap, p)
	at := len(q.heap) - 1
	for ; at > 0 && p.before(&q.heap[(at-1)/2]); at = (at - 1) / 2 {
		q.heap[at] = q.heap[(at-1)/2]
	}
	q.heap[at] = p
}

// All returns the predictions, in no fixed order.
func (q *Queue) All() []Prediction { return q.heap }

// Next returns the contact of the first prediction, or 0 if there is none.
func (q *Queue) Next() int32 {
	if len(q.heap) == 0 {
		return 0
	}
	return q.heap[0].Contact
}

// Pop takes the first prediction, if its time is at most until.
func (q *Queue) Pop(until float64) (first Prediction, ok bool) {
	if len(q.heap) == 0 || q.heap[0].Time > until {
		return first, false
	}
	first = q.heap[0]
	size, at := len(q.heap)-1, 0
	last := q.heap[size]
	for child := 1; child < size; child = 2*at + 1 {
		if child+1 < size && q.heap[child+1].before(&q.heap[child]) {
			child++
		}
		if !q.heap[child].before(&last) {
			break
		}
		q.heap[at] = q.heap[child]
		at = child
	}
	q.heap[at] = last
	q.heap = q.heap[:size]
	return first, true
}
