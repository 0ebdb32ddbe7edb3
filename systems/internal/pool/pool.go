// Package pool hands out values that lie side by side in memory and never
// move, and takes them back for reuse, so that a warm tick allocates nothing.
package pool

import (
	"unsafe"

	"github.com/tendon2d/tendon/systems/internal/fetch"
)

// Pool is a store of T. The zero value is ready.
type Pool[T any] struct {
	slab []T
	free []*T
	made int
}

// Get returns a zero T.
func (p *Pool[T]) Get() *T {
	if last := len(p.free) - 1; last >= 0 {
		item := p.free[last]
		p.free = p.free[:last]
		return item
	}
	if len(p.slab) == 0 {
		p.slab = make([]T, max(8, p.made/2))
		p.made += len(p.slab)
		p.free = make([]*T, 0, p.made)
	}
	item := &p.slab[0]
	p.slab = p.slab[1:]
	return item
}

// Announce fetches an item that Get will soon return.
func (p *Pool[T]) Announce() {
	const ahead = 4
	if at := len(p.free) - ahead; at >= 0 {
		item := p.free[at]
		fetch.One(item, 1<<((unsafe.Sizeof(*item)+fetch.Line-1)/fetch.Line)-1)
	}
}

// Put takes back an item that came from Get.
func (p *Pool[T]) Put(item *T) {
	var zero T
	*item = zero
	p.free = append(p.free, item)
}

// InUse returns how many items have been handed out and not taken back.
func (p *Pool[T]) InUse() int { return p.made - len(p.slab) - len(p.free) }
