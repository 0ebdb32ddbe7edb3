package window

// From keyboard, mouse and gamepads to controls.

import (
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/tendon2d/tendon/demo/internal/play"
	"github.com/tendon2d/tendon/demo/internal/scene"
)

type (
	keys = []ebiten.Key
	pad  = []ebiten.StandardGamepadButton
)

// binding says which keys and gamepad buttons give a scene's button or a command.
type binding struct {
	button  scene.Buttons
	command play.Commands
	keys    keys
	pad     pad
}

func bindings() []binding {
	return []binding{
		{button: scene.Left, keys: keys{ebiten.KeyArrowLeft, ebiten.KeyA}, pad: pad{ebiten.StandardGamepadButtonLeftLeft}},
		{button: scene.Right, keys: keys{ebiten.KeyArrowRight, ebiten.KeyD}, pad: pad{ebiten.StandardGamepadButtonLeftRight}},
		{button: scene.Up, keys: keys{ebiten.KeyArrowUp, ebiten.KeyW}, pad: pad{ebiten.StandardGamepadButtonLeftTop}},
		{button: scene.Down, keys: keys{ebiten.KeyArrowDown, ebiten.KeyS}, pad: pad{ebiten.StandardGamepadButtonLeftBottom}},
		{button: scene.Space, keys: keys{ebiten.KeySpace}, pad: pad{ebiten.StandardGamepadButtonRightBottom}},
		{button: scene.One, keys: keys{ebiten.KeyDigit1}, pad: pad{ebiten.StandardGamepadButtonFrontTopLeft}},
		{button: scene.Two, keys: keys{ebiten.KeyDigit2}, pad: pad{ebiten.StandardGamepadButtonFrontTopRight}},
		{button: scene.Three, keys: keys{ebiten.KeyDigit3}, pad: pad{ebiten.StandardGamepadButtonFrontBottomLeft}},
		{button: scene.Four, keys: keys{ebiten.KeyDigit4}, pad: pad{ebiten.StandardGamepadButtonFrontBottomRight}},
		{command: play.Pause, keys: keys{ebiten.KeyP}, pad: pad{ebiten.StandardGamepadButtonCenterRight}},
		{command: play.Step, keys: keys{ebiten.KeyN}},
		{command: play.Restart, keys: keys{ebiten.KeyR}, pad: pad{ebiten.StandardGamepadButtonRightTop}},
		{command: play.Rewind, keys: keys{ebiten.KeyB, ebiten.KeyBackspace}, pad: pad{ebiten.StandardGamepadButtonRightLeft}},
		{command: play.Overlay, keys: keys{ebiten.KeyO}},
		{command: play.Plot, keys: keys{ebiten.KeyE}},
		{command: play.Record, keys: keys{ebiten.KeyC}},
		{command: play.Menu, keys: keys{ebiten.KeyM, ebiten.KeyEscape}, pad: pad{ebiten.StandardGamepadButtonCenterLeft}},
		{command: play.Choose, keys: keys{ebiten.KeyEnter}},
		{command: play.Previous, keys: keys{ebiten.KeyPageUp}},
		{command: play.Next, keys: keys{ebiten.KeyTab, ebiten.KeyPageDown}},
	}
}

// readDevices returns this frame's controls.
func readDevices() (controls play.Controls) {
	gamepads := ebiten.AppendGamepadIDs(nil)
	for _, b := range bindings() {
		pressed := slices.ContainsFunc(b.keys, inpututil.IsKeyJustPressed)
		held := slices.ContainsFunc(b.keys, ebiten.IsKeyPressed)
		for _, id := range gamepads {
			for _, button := range b.pad {
				pressed = pressed || inpututil.IsStandardGamepadButtonJustPressed(id, button)
				held = held || ebiten.IsStandardGamepadButtonPressed(id, button)
			}
		}
		if pressed || held {
			controls.Buttons |= b.button
		}
		if pressed || held && b.command == play.Rewind {
			controls.Commands |= b.command
		}
	}
	for _, id := range gamepads {
		const deadZone, firmly = 0.2, 0.7
		if x := ebiten.StandardGamepadAxisValue(id, ebiten.StandardGamepadAxisLeftStickHorizontal); math.Abs(x) > deadZone {
			controls.Stick = (x - math.Copysign(deadZone, x)) / (1 - deadZone)
		}
		y := ebiten.StandardGamepadAxisValue(id, ebiten.StandardGamepadAxisLeftStickVertical)
		for button, tilt := range map[scene.Buttons]float64{scene.Left: -controls.Stick, scene.Right: controls.Stick, scene.Up: -y, scene.Down: y} {
			if tilt > firmly {
				controls.Buttons |= button
			}
		}
	}
	for mouse, button := range map[ebiten.MouseButton]scene.Buttons{ebiten.MouseButtonLeft: scene.Click, ebiten.MouseButtonRight: scene.Drop} {
		if ebiten.IsMouseButtonPressed(mouse) || inpututil.IsMouseButtonJustPressed(mouse) {
			controls.Buttons |= button
		}
	}
	controls.Pointer = window.Cursor()
	_, controls.Wheel = ebiten.Wheel()
	return controls
}
