package bridge

// Letting a recorder follow all that passes between the game and the engine, and a player repeat it.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/systems/internal/edit"
)

// Call is one of the game's calls that runs the engine. Its value is part of the stored form of a replay.
type Call uint8

// The calls.
const (
	noCall Call = iota
	CallCharacters
	CallGravity
	CallIntegrate
	CallPausedIntegrate
	CallBroadphase
	CallNarrowphase
	CallRewind
	CallResolve
	CallRefresh
	CallCount
)

// Tap is told of each thing that a replay must repeat.
type Tap interface {
	// Resume says that the engine is about to run, and Yield that the game is. Whatever changes between a Yield and a Resume is the game's doing.
	Resume()
	Yield()
	Called(Call)
	Disabled(a, b donburi.Entity)
	// Answered comes after each call of the contact rule, with neither Yield nor Resume round that.
	Answered(offered, answer Collision)
	Restored()
	Hashed(hash uint64)
}

type tap struct {
	Tap
	depth int // how many calls are under way
}

// SetTap sets the world's tap, or with nil removes it. It reports false if there is one already.
func (w *World) SetTap(t Tap) bool {
	if t != nil && w.tap.Tap != nil {
		return false
	}
	w.tap.Tap = t
	return true
}

// enter begins a call, which must end with the result's leave.
func (w *World) enter(call Call) *tap {
	t := &w.tap
	t.depth++
	if t.Tap == nil {
		return t
	}
	if t.depth == 1 {
		t.Resume()
	}
	if call != noCall && (call != CallRefresh || t.depth == 1) { // a feature's own Refresh happens again in the replay
		t.Called(call)
	}
	return t
}

func (t *tap) leave() {
	t.depth--
	if t.Tap != nil && t.depth == 0 {
		t.Yield()
	}
}

// yield lets the game run in the middle of a call. It returns what resume needs.
func (t *tap) yield() (depth int) {
	depth, t.depth = t.depth, 0
	if t.Tap != nil && depth > 0 {
		t.Yield()
	}
	return depth
}

func (t *tap) resume(depth int) {
	t.depth = depth
	if t.Tap != nil && depth > 0 {
		t.Resume()
	}
}

// NoteRestored tells the tap that the world has been replaced.
func (w *World) NoteRestored() {
	if w.tap.Tap != nil {
		w.tap.Restored()
	}
}

// NoteHash tells the tap of a hash that the game has taken between ticks.
func (w *World) NoteHash(hash uint64) {
	if w.tap.Tap != nil && w.tap.depth == 0 && !w.InTick() {
		w.tap.Hashed(hash)
	}
}

// Repeat makes a call, unless it is out of order. Between the stages it leaves the components as a game that lists them singly sees them.
func (w *World) Repeat(call Call) (inOrder bool) {
	if call >= CallBroadphase && call <= CallResolve && !w.tick.allows(broadphaseStage+stage(call-CallBroadphase)) {
		return false
	}
	switch call {
	case CallCharacters:
		w.Characters()
	case CallGravity:
		w.Gravity()
	case CallIntegrate, CallPausedIntegrate:
		w.Integrate(call == CallPausedIntegrate)
	case CallBroadphase:
		w.Broadphase()
	case CallNarrowphase:
		w.Narrowphase()
	case CallRewind:
		w.Rewind()
	case CallResolve:
		w.Resolve()
	case CallRefresh:
		w.Refresh()
	default:
		return false
	}
	return true
}

// MayDisable reports whether DisableContact may be called now.
func (w *World) MayDisable() bool { return !w.tick.asking && w.tick.reached == narrowphaseStage }

// FinishTick runs whatever stages are left of a tick, so that the world can be restored.
func (w *World) FinishTick() {
	w.tick.next = nextTick{}
	for call := CallBroadphase; call <= CallResolve && w.InTick(); call++ {
		w.Repeat(call)
	}
}

// AsPublished reports whether the components that the engine watches in a row have the values that it last read or wrote.
func (w *World) AsPublished(archetype, row int) bool {
	var tables [2]*table
	if archetype < len(w.bodies.byArchetype) && w.bodies.byArchetype[archetype] != nil {
		tables[0] = w.bodies.byArchetype[archetype].table
	}
	if archetype < len(w.joints.byArchetype) && w.joints.byArchetype[archetype] != nil {
		tables[1] = w.joints.byArchetype[archetype].table
	}
	for _, t := range tables {
		if t != nil && !t.asSeen(row) {
			return false
		}
	}
	return tables != [2]*table{}
}

// TileMaps yields, in no fixed order, each tile map with the edits that the engine has not been told of. Those are good until the next is yielded.
func (w *World) TileMaps(yield func(edit.Object, TileEdits) bool) {
	for id := range w.bodies.grids {
		o := edit.Object{Collider: id}
		if isTileMap, edits := w.Saved().TilesEdited(o); isTileMap && !yield(o, edits) {
			return
		}
	}
}

// SetTileEdits replaces the edits that wait for each tile map with those of its entity.
func (w *World) SetTileEdits(waiting map[donburi.Entity]TileEdits) {
	for id := range w.bodies.grids {
		if source, ok := w.engine.Colliders.Of(id).Tiles.(TileSource); ok {
			w.bodies.grids[id] = seenGrid{source.Grid.Revision(), waiting[donburi.Entity(w.engine.Colliders.Identity[id].Owner)]}
		}
	}
}
