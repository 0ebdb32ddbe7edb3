// Package level is the geometry that routes are planned on: a copy of the colliders that stand still. It says which
// regions have changed, so that a planner's caches can be repaired, and has fingerprints of its content, by which a
// planner's saved state can tell whether the level is still the one that it was planned for.
package level

// The colliders of the level, and changing them.

import (
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/area"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/spatial"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// Source is one collider of the level.
type Source struct {
	// Serial is its place in the order of creation, which is never 0.
	Serial uint64
	Def    collider.Def
	At     collider.Placement
	Area   area.Def
	Cost   components.TravelCostData
}

// entry is a Source with what follows from it.
type entry struct {
	Source
	bounds physics.Bounds
	hash   uint64 // of all but its shape and its tiles
	parts  uint64 // the sum of the hashes of its shape's parts
	blocks blocks
}

// Level holds the sources, each under a small number that the caller chooses.
type Level struct {
	// OnChange, if set, is given a box round each change. It is for caches alone: which boxes it
	// gets depends on what the level held before, and that differs after a restore.
	OnChange func(physics.Bounds)

	entries     []*entry // by key; nil or with a Serial of 0 where there is none
	index       spatial.Tree
	count       int
	fingerprint uint64
	summary     summary

	// These are kept so that repeated calls allocate nothing.
	keys     []int32
	children []collider.Child
}

// Len returns how many sources there are.
func (l *Level) Len() int { return l.count }

// Put adds a source, or replaces the one with this key. It costs one comparison if nothing has changed.
func (l *Level) Put(key int32, source *Source) {
	table.Extend(&l.entries, int(key)+1)
	if l.entries[key] == nil {
		l.entries[key] = &entry{}
	}
	e := l.entries[key]
	if e.Source == *source {
		return
	}
	if e.differsOnlyInGrid(source) { // as after a restore, which may bring a copy of the grid
		e.Source = *source
		l.Compare(key)
		return
	}
	if e.differsOnlyInShape(source) {
		l.reshape(key, source.Def.Shape)
		return
	}
	l.Remove(key)
	e.Source = *source
	e.bounds, e.hash = e.Def.Bounds(e.At.Pose), hashSource(source)
	l.count++
	for part := range e.Def.Shape.NumParts() {
		e.parts += e.hashPart(part)
	}
	l.fingerprint += e.hash + e.parts
	l.hashBlocks(e)
	l.index.Put(key, e.bounds)
	l.summary.known = false
	l.changed(e.bounds)
}

func (e *entry) differsOnlyInGrid(source *Source) bool {
	if e.Def.Tiles == nil || source.Def.Tiles == nil {
		return false
	}
	other := *source
	other.Def.Tiles = e.Def.Tiles
	return other == e.Source
}

func (e *entry) differsOnlyInShape(source *Source) bool {
	other := *source
	other.Def.Shape = e.Def.Shape
	return other == e.Source && e.Def.Tiles == nil
}

// reshape gives a source another shape. After a cut, only the parts near it count as changed.
func (l *Level) reshape(key int32, shape physics.Shape) {
	e := l.entries[key]
	removed, added := physics.ChangedParts(e.Def.Shape, shape)
	const mostRegions = 256 // beyond this, one large region is less work
	if len(removed)+len(added) > mostRegions {
		source := e.Source
		source.Def.Shape = shape
		l.Remove(key)
		l.Put(key, &source)
		return
	}
	l.fingerprint -= e.parts
	for _, part := range removed {
		e.parts -= e.hashPart(part)
		l.changed(e.Def.Shape.Part(part).Bounds(e.At.Pose))
	}
	e.Def.Shape = shape
	for _, part := range added {
		e.parts += e.hashPart(part)
		l.changed(shape.Part(part).Bounds(e.At.Pose))
	}
	l.fingerprint += e.parts
	e.bounds, l.summary.known = e.Def.Bounds(e.At.Pose), false
	l.index.Put(key, e.bounds)
}

// Remove takes out the source with this key, if there is one.
func (l *Level) Remove(key int32) {
	if int(key) >= len(l.entries) || l.entries[key] == nil || l.entries[key].Serial == 0 {
		return
	}
	e := l.entries[key]
	l.count--
	l.fingerprint -= e.hash + e.parts + e.blocks.sum
	l.index.Remove(key)
	l.summary.known = false
	l.changed(e.bounds)
	*e = entry{blocks: blocks{hashes: e.blocks.hashes[:0]}}
}

func (l *Level) changed(box physics.Bounds) {
	if l.OnChange != nil {
		l.OnChange(box)
	}
}
