package topdown

// Finding the walkers that are near one another.

import (
	"math"
	"math/bits"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/table"
)

const (
	// sightSizes is how far ahead a walker looks, in its own sizes.
	sightSizes = 6
	// laneWidths is how far it looks to each side, as a multiple of the distance at which it would touch another.
	laneWidths = 1.75
	// mostSeen limits the walkers that are looked at in one cell of the grid.
	mostSeen = 12
)

// neighbor is a walker's place in the grid.
type neighbor struct {
	center physics.Vec2
	size   float64
	next   int32 // one more than the index of the one before it in its cell
}

// crowd is the walkers of one tick, in a hashed grid.
type crowd struct {
	members []neighbor
	heads   []int32 // by hash of a cell: one more than the index of its last member
	perCell float64
	seen    []sighting
}

// cell returns the column or row at a coordinate.
func (c *crowd) cell(x float64) int64 { return int64(math.Floor(x * c.perCell)) }

func (c *crowd) slot(column, row int64) *int32 {
	return &c.heads[(column+row*0x9e37)&int64(len(c.heads)-1)]
}

// index fills the grid, whose cells are as large as the mean walker sees far.
func (c *crowd) index(walkers []walker) {
	c.members, c.heads = table.Resize(c.members, len(walkers)), c.heads[:0]
	table.Extend(&c.heads, 2<<bits.Len(uint(len(walkers))))
	sizes := 0.0
	for i := range walkers {
		w := &walkers[i]
		c.members[i] = neighbor{center: w.position.Add(w.on.center), size: w.on.size}
		sizes += w.on.size
	}
	c.perCell = float64(len(walkers)) / (sightSizes * sizes)
	for i := range c.members {
		m := &c.members[i]
		slot := c.slot(c.cell(m.center.X), c.cell(m.center.Y))
		m.next, *slot = *slot, int32(i+1)
	}
}

// sighting is another walker, as one sees it along its own course.
type sighting struct {
	*walker
	ahead, right float64
	touch        float64 // the distance at which the two would touch
}

// around returns the walkers that are ahead of one or beside it, near its course, and solid to it.
func (c *crowd) around(walkers []walker, index int) []sighting {
	own, direction, filter := &c.members[index], walkers[index].direction, &walkers[index].fitted.filter
	c.seen = c.seen[:0]
	if direction == (physics.Vec2{}) {
		return nil
	}
	middle := own.center.AddScaled(direction, min(sightSizes*own.size, 1/c.perCell)/3)
	column, row := c.cell(middle.X-0.5/c.perCell), c.cell(middle.Y-0.5/c.perCell)
	for cell := range int64(4) {
		next := *c.slot(column+cell&1, row+cell>>1)
		for count := 0; next != 0 && count < mostSeen; count++ {
			other := &c.members[next-1]
			offset, touch := other.center.Sub(own.center), own.size+other.size
			ahead, right := direction.Dot(offset), direction.Cross(offset)
			// One branch is far quicker than a branch for each test, as no test is predictable.
			near := table.Bit(ahead > -touch) & table.Bit(ahead < sightSizes*own.size) & table.Bit(math.Abs(right) < laneWidths*touch)
			if near != 0 && other != own && filter.Meets(&walkers[next-1].fitted.filter) {
				c.seen = append(c.seen, sighting{&walkers[next-1], ahead, right, touch})
			}
			next = other.next
		}
	}
	return c.seen
}
