package bridge

// Giving memory back after most of a world has been removed. The engine's stores never
// shrink, so the simulation moves to a new engine by way of its stored form. That changes
// no result, for the same reason that a restored snapshot goes on with the same bits.

import (
	"maps"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/edit"
	"github.com/tendon2d/tendon/systems/internal/engine"
	"github.com/tendon2d/tendon/systems/internal/enginestate"
	"github.com/tendon2d/tendon/systems/internal/joint"
	"github.com/tendon2d/tendon/systems/internal/tuning"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

// compaction decides when to give memory back.
type compaction struct {
	sparseTicks int // for how many in a row the stores have been mostly empty
	lastWait    int
}

// due counts a tick, and reports whether the stores have been mostly empty for long enough.
func (c *compaction) due(sim *engine.World) bool {
	rows := max(sim.Bodies.Rows(), sim.Colliders.Rows())
	if rows < tuning.CompactRows || sim.Objects*tuning.CompactShare > rows {
		c.sparseTicks = 0
		return false
	}
	c.sparseTicks++
	wait := min(max(tuning.CompactWait, tuning.CompactBackoff*c.lastWait), tuning.CompactLongestWait)
	if c.sparseTicks < wait {
		return false
	}
	*c = compaction{lastWait: wait}
	return true
}

// compact belongs between ticks. It leaves everything as it is if the world has a value that the stored form refuses.
func (w *World) compact() {
	var saved, restored enginestate.State
	var names references
	old := w.engine
	r := wire.NewReader(saved.Save(nil, old, &names, true))
	restored.Read(&r, storedVersion, &names, MaxCoordinate)
	if r.Err() != nil {
		return
	}
	old.Workers.Stop()
	w.engine = engine.New(w.Config.UnitsPerMeter)
	w.engine.Publish, w.engine.OnFault = old.Publish, old.OnFault
	restored.Restore(w.engine, names.owners)

	objects := map[uint64]edit.Object{}
	for o := range w.engine.All {
		objects[w.engine.IdentityOf(o).Serial] = o
	}
	w.bodies.rename(func(o edit.Object) edit.Object { return objects[old.IdentityOf(o).Serial] })
	joints := map[uint64]joint.ID{}
	for _, id := range w.engine.Joints.All() {
		joints[w.engine.Joints.Rows[id].Serial] = id
	}
	w.joints.rename(func(id joint.ID) joint.ID { return joints[old.Joints.Rows[id].Serial] })
	w.events, w.radialHits, w.pushes = nil, nil, nil
}

// storedVersion is any version of the stored form but the first, which has a reader of its own.
const storedVersion = 2

// rename gives each object its name in the new engine, and shrinks the set's lists.
func (s *bodySet) rename(renamed func(edit.Object) edit.Object) {
	locations, grids := s.locations, s.grids
	s.locations, s.grids = nil, map[collider.ID]seenGrid{}
	s.compact(func(o *edit.Object) {
		if *o == (edit.Object{}) {
			return
		}
		now := renamed(*o)
		if int(o.Body) < len(locations) {
			setLocation(&s.locations, now.Body, locations[o.Body])
		}
		if seen, known := grids[o.Collider]; known {
			s.grids[now.Collider] = seen
		}
		*o = now
	})
	for _, t := range s.byArchetype {
		if t != nil {
			t.mirror = mirror{} // it is set again before each tick
		}
	}
}

// rename gives each joint its id in the new engine, and shrinks the set's lists.
func (s *jointSet) rename(renamed func(joint.ID) joint.ID) {
	locations := s.locations
	s.locations = nil
	s.compact(func(tracked *trackedJoint) {
		if tracked.joint != 0 {
			now := renamed(tracked.joint)
			setLocation(&s.locations, now, locations[tracked.joint])
			tracked.joint = now
		}
	})
}

// compact calls visit for every value that t holds, and gives back the room that its lists do not use.
func (t *tracker[T]) compact(visit func(*T)) {
	t.revision.Change()
	used := 0
	for i := range t.records {
		if t.records[i].entity != donburi.Null {
			visit(&t.records[i].value)
			used = i + 1
		}
	}
	for i := range t.ownerless {
		visit(&t.ownerless[i])
	}
	t.records, t.left, t.changed = clipped(t.records[:used]), clipped(t.left), nil
	t.reported, t.peakRows = maps.Clone(t.reported), 0
	for _, table := range t.tables {
		table.compact()
	}
}

func (t *table) compact() {
	t.dirty = clipped(slices.DeleteFunc(t.dirty, func(row int32) bool { return int(row) >= len(t.entities) }))
	t.entities, t.marked, t.differing = clipped(t.entities), clipped(t.marked[:len(t.entities)]), nil
	for _, c := range t.columns {
		c.compact()
	}
}

func (c *column[T]) compact() {
	c.seen = clipped(c.seen)
	c.rows, c.live, c.copied = nil, nil, nil // the next scan finds them again
}

// clipped returns a copy of s with no room to spare. Unlike slices.Clone, it lets go of an empty slice's memory.
func clipped[T any](s []T) []T { return append([]T(nil), s...) }

// references is the [enginestate.Names] of a state that stays in memory. Each name is an index into a list.
type references struct {
	owners []uint64
	shapes []physics.Shape
	tiles  []collider.Tiles
}

func appendReference[T any](dst []byte, list *[]T, value T) []byte {
	*list = append(*list, value)
	return wire.AppendCount(dst, len(*list)-1)
}

// AppendOwner keeps the index 0 for the owner 0, which means none.
func (n *references) AppendOwner(dst []byte, owner uint64) []byte {
	if n.owners == nil {
		n.owners = []uint64{0}
	}
	if owner == 0 {
		return wire.AppendCount(dst, 0)
	}
	return appendReference(dst, &n.owners, owner)
}

func (n *references) AppendShape(dst []byte, shape physics.Shape) []byte {
	return appendReference(dst, &n.shapes, shape)
}

func (n *references) AppendTiles(dst []byte, tiles collider.Tiles) []byte {
	return appendReference(dst, &n.tiles, tiles)
}

func (n *references) ReadOwner(r *wire.Reader) uint64         { return uint64(r.Index(len(n.owners))) }
func (n *references) ReadShape(r *wire.Reader) physics.Shape  { return n.shapes[r.Index(len(n.shapes))] }
func (n *references) ReadTiles(r *wire.Reader) collider.Tiles { return n.tiles[r.Index(len(n.tiles))] }
