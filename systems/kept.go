package systems

// Naming the game's own components, so that they are saved too.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/systems/internal/catalog"
)

// MaxKept is the largest number of its own components that a game may keep in one snapshot: 224.
const MaxKept = catalog.MaxKept

// Kept names one of the game's own components, so that [Save], [Restore] and a [Checkpoint]
// include it. Make it once, with [Keep] or [KeepWith]. Several worlds may share it.
type Kept struct {
	component catalog.Kept // the only field, so that a []Kept can be passed on without a copy
}

// Keep names a component or tag to include in snapshots. The name identifies it
// in the snapshot, so keep the name for as long as old snapshots must open.
// They still open after any struct in the data has gained fields at its end, and those are then zero.
//
// The component's data may be made of booleans, numbers, strings, arrays, slices,
// structs (including their unexported fields), [physics.Shape], *[components.TileGrid],
// donburi.Entity and *donburi.Entry. Restore replaces each entity with the one that
// now stands for it. donburi's transform.Transform is kept with its parent and children.
//
// Any other type, such as a pointer or a map, must have MarshalBinary and UnmarshalBinary,
// or be inside a type that has. Methods that a struct only inherits from an embedded field
// do not count. Otherwise Save and Restore return an error that names the field.
func Keep[T any](name string, component *donburi.ComponentType[T]) Kept {
	return Kept{catalog.Keep(name, component)}
}

// KeepWith is like [Keep], for a component that you turn into bytes yourself. encode appends
// a value to dst, and must give the same bytes for equal values, so sort a map's keys.
// decode is given a zero value to fill in. Entities in the bytes are not replaced on a restore: see [Restored.Entity].
func KeepWith[T any](name string, component *donburi.ComponentType[T],
	encode func(dst []byte, value *T) ([]byte, error), decode func(data []byte, value *T) error,
) Kept {
	return Kept{catalog.KeepWith(name, component, encode, decode)}
}
