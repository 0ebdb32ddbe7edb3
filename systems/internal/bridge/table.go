package bridge

// Finding the rows of one archetype that the game has changed.

import (
	"math/bits"
	"slices"

	"github.com/yohamta/donburi"

	container "github.com/tendon2d/tendon/systems/internal/table"
)

// table is a copy of some columns of one of donburi's archetypes.
type table struct {
	world     donburi.World
	archetype int32
	revision  container.Revision // of entities, and of what the columns have seen

	entities   []donburi.Entity // by row, as last seen
	columns    []scanner
	marked     []bool             // by row: it must be read again; never shrinks
	dirty      []int32            // the marked rows
	differing  []uint32           // by page: a bit for each column that has changed there
	compareJob func(from, to int) // compare, bound once so that a scan allocates nothing
}

func (t *table) has(component donburi.IComponentType) bool {
	return t.world.Archetypes()[t.archetype].Layout().HasComponent(component)
}

// scan marks the rows that have changed, and appends the entities that have left theirs.
func (t *table) scan(left []donburi.Entity, w *World) []donburi.Entity {
	left = t.scanEntities(left)
	if t.compareJob == nil {
		t.compareJob = t.compare
	}
	for _, c := range t.columns {
		c.begin()
	}
	t.differing = Resize(t.differing, (len(t.entities)+page-1)/page)
	w.share(len(t.differing), t.compareJob)
	for i, columns := range t.differing {
		for ; columns != 0; columns &= columns - 1 {
			t.columns[bits.TrailingZeros32(columns)].scan(t.page(i))
		}
	}
	return left
}

// page is how many rows are compared at a time. Their components lie close together.
const page = 256

func (t *table) page(i int) (from, to int) { return i * page, min((i+1)*page, len(t.entities)) }

// compare fills t.differing for a range of pages.
func (t *table) compare(from, to int) {
	for i := from; i < to; i++ {
		t.differing[i] = 0
		for k, c := range t.columns {
			if c.differs(t.page(i)) {
				t.differing[i] |= 1 << k
			}
		}
	}
}

// scanEntities is the part of scan that compares which entity is in each row.
func (t *table) scanEntities(left []donburi.Entity) []donburi.Entity {
	now := t.world.Archetypes()[t.archetype].Entities()
	if len(now) == len(t.entities) && sameList(now, t.entities) {
		return left
	}
	t.revision.Change()
	if len(now) < len(t.entities) {
		left = append(left, t.entities[len(now):]...)
	}
	t.entities = Resize(t.entities, len(now))
	t.marked = Resize(t.marked, max(len(now), len(t.marked)))
	for i, entity := range t.entities {
		if entity != now[i] {
			if entity != donburi.Null {
				left = append(left, entity)
			}
			t.entities[i] = now[i]
			t.mark(i)
		}
	}
	return left
}

// asSeen reports whether a row holds the entity and the values that were last seen there.
func (t *table) asSeen(row int) bool {
	if row >= len(t.entities) || t.entities[row] != t.world.Archetypes()[t.archetype].Entities()[row] {
		return false
	}
	return !slices.ContainsFunc(t.columns, func(c scanner) bool { return !c.asSeen(row) })
}

func (t *table) mark(row int) {
	if !t.marked[row] {
		t.marked[row] = true
		t.dirty = append(t.dirty, int32(row))
	}
}
