package roadmap

// The queue of a search.

type queued struct {
	key float64
	id  int32
	tie uint32 // decides between equal keys
}

func (q queued) before(other queued) bool {
	return q.key < other.key || q.key == other.key && q.tie < other.tie
}

// heap is a binary heap with the least key first. The order of equal items follows from the order of the calls, and not from the ids.
type heap []queued

func (h *heap) push(item queued) {
	*h = append(*h, item)
	items, at := *h, len(*h)-1
	for at > 0 && item.before(items[(at-1)/2]) {
		items[at] = items[(at-1)/2]
		at = (at - 1) / 2
	}
	items[at] = item
}

func (h *heap) pop() queued {
	items := *h
	least, item := items[0], items[len(items)-1]
	items = items[:len(items)-1]
	*h = items
	if len(items) == 0 {
		return least
	}
	at := 0
	for child := 1; child < len(items); child = 2*at + 1 {
		if child+1 < len(items) && items[child+1].before(items[child]) {
			child++
		}
		if !items[child].before(item) {
			break
		}
		items[at], at = items[child], child
	}
	items[at] = item
	return least
}
