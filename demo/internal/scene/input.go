package scene

// What the player does, free of any device.

import "github.com/tendon2d/tendon/physics"

// Buttons is a set of buttons.
type Buttons uint16

// The buttons that a scene may use. The window keeps the other keys for itself.
const (
	Left  Buttons = 1 << iota // arrow keys, WASD, the pad or the left stick
	Right                     // as Left
	Up                        // as Left
	Down                      // as Left
	Space                     // or the gamepad's lower face button
	One                       // the digit keys, or the gamepad's shoulders and triggers
	Two                       // as One
	Three                     // as One
	Four                      // as One
	Click                     // the left mouse button
	Drop                      // the right mouse button, which drops a body in every scene
)

// Input is the state of the controls. The zero value touches nothing.
type Input struct {
	Buttons Buttons      // those that are down
	Stick   float64      // a gamepad's sideways tilt, -1 to 1
	Pointer physics.Vec2 // the mouse, in the world
}

// Held reports whether any of the buttons is down in this tick.
func (s *Stage) Held(b Buttons) bool { return s.Input.Buttons&b != 0 }

// Pressed reports whether any of the buttons went down since the last tick.
func (s *Stage) Pressed(b Buttons) bool { return s.Input.Buttons&^s.wasHeld&b != 0 }

// Released reports whether any of the buttons came up since the last tick.
func (s *Stage) Released(b Buttons) bool { return s.wasHeld&^s.Input.Buttons&b != 0 }

// Move returns the sideways input, from -1 for left to 1 for right.
func (s *Stage) Move() (move float64) {
	if s.Input.Stick != 0 {
		return s.Input.Stick
	}
	if s.Held(Left) {
		move--
	}
	if s.Held(Right) {
		move++
	}
	return move
}
