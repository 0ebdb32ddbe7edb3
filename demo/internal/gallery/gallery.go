// Package gallery holds the demo's small games and toys, one to a file.
package gallery

import "github.com/tendon2d/tendon/demo/internal/scene"

// Scenes lists the gallery in the menu's order.
func Scenes() []scene.Scene {
	return nil
}
