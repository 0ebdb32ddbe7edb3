package edit

// What a body has in a world that is seen from above.

import (
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/character"
	"github.com/tendon2d/tendon/systems/internal/floor"
)

// SetTopDown gives an object a walker's controls, or none, and its friction with the floor. Only a dynamic body may have either.
func (e *Editor) SetTopDown(o Object, walker *character.Walker, friction floor.Friction) {
	if b := e.bodyOf(o); b != body.World {
		e.Characters.ControlWalker(b, walker)
		e.Floor.Set(b, friction)
		e.Islands.Wake()
	}
}
