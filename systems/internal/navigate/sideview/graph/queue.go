package graph

// A binary heap of what a search has yet to try.

// item is a node to expand or, as a trial, a round of flights to one of its targets.
type item struct {
	rank          float64
	node          *node
	target, round int32
}

// queue gives the item of least rank first. Unlike container/heap, it does not allocate for each item.
type queue []item

func (q *queue) push(it item) {
	heap := append(*q, it)
	at := len(heap) - 1
	for at > 0 && it.rank < heap[(at-1)/2].rank {
		heap[at] = heap[(at-1)/2]
		at = (at - 1) / 2
	}
	heap[at] = it
	*q = heap
}

func (q *queue) pop() item {
	heap := *q
	first, last := heap[0], heap[len(heap)-1]
	heap = heap[:len(heap)-1]
	*q = heap
	at := 0
	for child := 1; child < len(heap); child = 2*at + 1 {
		if child+1 < len(heap) && heap[child+1].rank < heap[child].rank {
			child++
		}
		if heap[child].rank >= last.rank {
			break
		}
		heap[at] = heap[child]
		at = child
	}
	if len(heap) > 0 {
		heap[at] = last
	}
	return first
}
