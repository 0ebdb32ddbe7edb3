package systems

// Saving, restoring and comparing worlds.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/catalog"
	"github.com/tendon2d/tendon/systems/internal/snapshot"
)

// MaxSnapshotSize is the largest number of bytes that [Save] writes and [Restore] reads: 1 GiB.
const MaxSnapshotSize = snapshot.MaxSize

// Save appends a snapshot of the world to dst. The snapshot holds the whole
// simulation, the settings except Workers and OnError, the last tick's [Events],
// and every entity that has one of Tendon's components or one of the kept ones.
// Edits that no tick has read yet are saved too, and still count as edits.
//
// Call it between ticks. It changes nothing, and it does not allocate if you
// reuse the buffer. On an error it returns dst as it was.
func Save(world donburi.World, dst []byte, kept ...Kept) ([]byte, error) {
	return snapshot.Save(world, dst, bridge.Retype[catalog.Kept](kept))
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
	entities, err := snapshot.Restore(world, data, bridge.Retype[catalog.Kept](kept))
	return Restored{entities}, err
}

// Restored says what became of the entities of a snapshot.
type Restored struct{ entities catalog.Restored }

// Entity returns the entity that now stands for one from the time of the save. It
// is a different entity if [Restore] had to create it again, and donburi.Null if there is none.
func (r Restored) Entity(saved donburi.Entity) (now donburi.Entity) { return r.entities.Entity(saved) }

// Recreated is a saved entity that had been removed, and the new one that stands for it.
type Recreated struct{ Saved, Now donburi.Entity }

// Created lists, in order of creation, the entities that the restore made anew. They have only
// their saved components, so give them their sprites again. The list is valid until the world's next restore.
func (r Restored) Created() []Recreated { return bridge.Retype[Recreated](r.entities.Created) }

// Removed lists, in order of creation, the entities that the restore removed because they were not
// saved. They are no longer valid. The list is valid until the world's next restore.
func (r Restored) Removed() []donburi.Entity { return r.entities.Removed }

// Hash returns a fingerprint of everything that determines the coming ticks, to
// compare between peers or with a recording. Worlds that were built and played in
// the same way have the same hash on every machine. It does not depend on entity
// ids, unrelated entities, the game's own components or Workers. It detects
// accidental differences, and is no defence against cheating.
//
// Call it between ticks. It changes nothing, and costs a little more than [Save].
func Hash(world donburi.World) uint64 { return snapshot.Hash(world) }

// HashKept is like [Hash], but also covers the kept components, and the entities that have
// only those. Peers must pass the same components in the same order. It fails as [Save] does.
func HashKept(world donburi.World, kept ...Kept) (uint64, error) {
	return snapshot.HashKept(world, bridge.Retype[catalog.Kept](kept))
}
