package render

// The usual keys for a hero.

import (
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

// Steer returns a system that lets the player control an entity's Character or Walker. Add it before systems.Install.
//
// The arrow keys, WASD, or a gamepad's pad or left stick run, climb and swim, and down also drops through
// one-way platforms. Space or the gamepad's lower face button jumps. For other controls, write the
// component's input fields from a system of your own.
func Steer(hero donburi.Entity) ecs.System {
	var gamepads []ebiten.GamepadID
	return func(game *ecs.ECS) {
		if exists(game.World, hero) {
			gamepads = ebiten.AppendGamepadIDs(gamepads[:0])
			readControls(gamepads).apply(game.World.Entry(hero))
		}
	}
}

// controls is what the player asks for.
type controls struct {
	move physics.Vec2 // each part is -1 to 1, and y points down
	jump bool
}

func (c controls) apply(hero *donburi.Entry) {
	if character := get(hero, components.Character); character != nil {
		const firmly = 0.7 // a stick that leans a little while running neither climbs nor drops
		character.Move, character.Jump, character.Drop = c.move.X, c.jump, c.move.Y > firmly
		character.Climb = 0
		if math.Abs(c.move.Y) > firmly {
			character.Climb = -c.move.Y
		}
	}
	if walker := get(hero, components.Walker); walker != nil {
		walker.Move = c.move
	}
}

func readControls(gamepads []ebiten.GamepadID) controls {
	held := func(button ebiten.StandardGamepadButton, keys ...ebiten.Key) float64 {
		onPad := func(id ebiten.GamepadID) bool { return ebiten.IsStandardGamepadButtonPressed(id, button) }
		if slices.ContainsFunc(keys, ebiten.IsKeyPressed) || slices.ContainsFunc(gamepads, onPad) {
			return 1
		}
		return 0
	}
	left := held(ebiten.StandardGamepadButtonLeftLeft, ebiten.KeyArrowLeft, ebiten.KeyA)
	right := held(ebiten.StandardGamepadButtonLeftRight, ebiten.KeyArrowRight, ebiten.KeyD)
	up := held(ebiten.StandardGamepadButtonLeftTop, ebiten.KeyArrowUp, ebiten.KeyW)
	down := held(ebiten.StandardGamepadButtonLeftBottom, ebiten.KeyArrowDown, ebiten.KeyS)
	c := controls{move: physics.V(right-left, down-up), jump: held(ebiten.StandardGamepadButtonRightBottom, ebiten.KeySpace) > 0}
	for _, id := range gamepads {
		const deadZone = 0.2
		stick := physics.V(
			ebiten.StandardGamepadAxisValue(id, ebiten.StandardGamepadAxisLeftStickHorizontal),
			ebiten.StandardGamepadAxisValue(id, ebiten.StandardGamepadAxisLeftStickVertical),
		)
		if stick.Length() > deadZone {
			c.move = stick
		}
	}
	return c
}
