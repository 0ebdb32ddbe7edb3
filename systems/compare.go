package systems

// Finding out where two peers have fallen out of step.

import (
	"fmt"
	"strings"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/catalog"
	"github.com/tendon2d/tendon/systems/internal/snapshot"
)

// Difference is the first thing in which two snapshots differ.
type Difference struct {
	// EntityA and EntityB are the entity as each snapshot's own world knew it. One is donburi.Null if
	// that world had fewer entities. Both are if the difference is in a setting or inside the engine.
	EntityA, EntityB donburi.Entity
	// Component is the name of one of Tendon's components, or the name that was given to [Keep].
	Component string
	// Field is a path such as "X" or "Items[2].Count". It is empty if the difference is in the whole value.
	// With no Component, it names a setting or a part of the engine's state.
	Field string
	// ValueA and ValueB are the two values, with numbers at full precision.
	ValueA, ValueB string
}

// String describes the difference in one line.
func (d *Difference) String() string {
	text := fmt.Sprintf("%s is %s in the first snapshot and %s in the second", strings.Trim(d.Component+"."+d.Field, "."), d.ValueA, d.ValueB)
	if d.Component == "" {
		return text
	}
	return fmt.Sprintf("%s (first: %v, second: %v)", text, d.EntityA, d.EntityB)
}

// Compare returns the first difference between two snapshots, or nil if they agree in all that [HashKept] covers.
// It looks at the settings, then at the entities in order of creation, and last at the engine's own state.
// Pass it every component that [Save] kept. It is for debugging: it makes two worlds, and fails as [Restore] does.
func Compare(a, b []byte, kept ...Kept) (*Difference, error) {
	d, err := snapshot.Compare(a, b, bridge.Retype[catalog.Kept](kept))
	return (*Difference)(d), err
}
