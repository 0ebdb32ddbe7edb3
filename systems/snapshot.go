package systems

// Saving, restoring and comparing worlds.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/snapshot"
)

// MaxSnapshotSize is the largest number of bytes that [Save] writes and [Restore] reads: 1 GiB.
const MaxSnapshotSize = snapshot.MaxSize

// MaxKept is the largest number of its own components that a game may keep in one snapshot: 224.
const MaxKept = snapshot.MaxKept

// Kept names one of the game's own components, so that [Save] and [Restore]
// include it. Make it once, with [Keep]. Several worlds may share it.
type Kept struct {
	component snapshot.Kept // the only field, so that a []Kept can be passed on without a copy
}

// Keep names a component or tag to include in snapshots. The name identifies it
// in the snapshot, so keep the name for as long as old snapshots must open.
//
// The component's data may be made of booleans, numbers, strings, arrays, slices,
// structs (including their unexported fields), [physics.Shape],
// *[components.TileGrid] and donburi.Entity. Restore replaces each entity with the
// one that now stands for it. For any other type, such as a pointer, a map or a
// function, Save and Restore return an error that names the field.
func Keep[T any](name string, component *donburi.ComponentType[T]) Kept {
	return Kept{snapshot.Keep(name, component)}
}

// Save appends a snapshot of the world to dst. The snapshot holds the whole
// simulation, the settings except Workers and OnError, the last tick's [Events],
// and every entity that has one of Tendon's components or one of the kept ones.
// Edits that no tick has read yet are saved too, and still count as edits.
//
// Call it between ticks. It changes nothing, and it does not allocate if you
// reuse the buffer. On an error it returns dst as it was.
func Save(world donburi.World, dst []byte, kept ...Kept) ([]byte, error) {
	return snapshot.Save(world, dst, bridge.Retype[snapshot.Kept](kept))
}

// Restore puts a world in the state that [Save] recorded, so that the same inputs
// give exactly the same results from then on. The world may be the one that was
// saved, or any other that is set up with the same UnitsPerMeter. Pass it every
// component that Save kept.
//
// An entity that still exists stays, and keeps the game's other components. An
// entity that was removed is created again, on its render layer, with only the
// saved components. Any other entity that has a saved component is removed.
// Entities are matched by their place in the order of creation.
//
// Call it between ticks. It checks all the data first, so on an error the world is unchanged.
func Restore(world donburi.World, data []byte, kept ...Kept) (Restored, error) {
	entities, err := snapshot.Restore(world, data, bridge.Retype[snapshot.Kept](kept))
	return Restored{entities}, err
}

// Restored says what became of the entities of a snapshot.
type Restored struct{ entities snapshot.Restored }

// Entity returns the entity that now stands for one from the time of the save. It
// is a different entity if [Restore] had to create it again, and donburi.Null if there is none.
func (r Restored) Entity(saved donburi.Entity) (now donburi.Entity) { return r.entities.Entity(saved) }

// Hash returns a fingerprint of everything that determines the coming ticks, to
// compare between peers or with a recording. Worlds that were built and played in
// the same way have the same hash on every machine. It does not depend on entity
// ids, unrelated entities, the game's own components or Workers. It detects
// accidental differences, and is no defence against cheating.
//
// Call it between ticks. It changes nothing, and costs a little more than [Save].
func Hash(world donburi.World) uint64 { return snapshot.Hash(world) }
