package components

// What can be cut, and what becomes of its pieces.

import "github.com/yohamta/donburi"

var (
	// Destructible lets systems.Carve, Fill, Slice and Shatter cut a body, a part or a tile
	// map. A piece that comes loose becomes an entity with copies of all the components.
	Destructible = donburi.NewTag("Destructible")
	// Debris says what becomes of the pieces of a [Destructible] entity. It is optional.
	Debris = donburi.NewComponentType[DebrisData]().SetName("Debris")
)

// DebrisData holds the settings for loose pieces. The zero value is the same as having no Debris.
type DebrisData struct {
	// Fall makes the loose pieces of a static or kinematic entity rigid bodies. Otherwise they stay where they are.
	Fall bool
	// MinArea is the area below which a piece is a crumb, and vanishes. 0 means 4 square pixels. A negative value keeps every piece.
	MinArea float64
}
