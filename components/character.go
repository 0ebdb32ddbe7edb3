package components

// The platformer controller's input, tuning and output.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/physics"
)

// Character makes a dynamic body with a Shape run and jump. Up is against its
// gravity, or if it has none, against its Acceleration. The body never turns,
// and its own Material is ignored.
//
// The controller starts each tick from the body's Velocity, so a write to that
// is a knock from which it recovers, and an upward one takes it off the ground.
var Character = donburi.NewComponentType[CharacterData]().SetName("Character")

// Off switches off a feature of [CharacterData] whose zero value means a default.
const Off = -1

// CharacterData is a character's input, tuning and output. A zero tuning field
// means its default. Default lengths and speeds are in pixels, and scale with
// the world's units. StepHeight, SnapDistance and CornerCorrection count up to
// four times the shape's size.
type CharacterData struct {
	// Input, written by the game.

	Move float64 // -1 is full speed toward -x, 1 toward +x; more is clamped
	Jump bool    // true while the button is held; each press jumps once
	Drop bool    // true to fall through one-way surfaces

	// Running.

	Speed        float64 // along the ground, in units per second; 180
	RunUpTime    float64 // seconds from rest to Speed, and back; 0.1, or Off for at once
	AirControl   float64 // the share of that acceleration left in the air; 0.65, or Off
	MaxSlope     float64 // the steepest ground, in radians, up to 89°; 50°
	StepHeight   float64 // the highest step walked up; a quarter of the shape's height, or Off
	SnapDistance float64 // the deepest step walked down without falling; a quarter of the shape's height, or Off
	Strength     float64 // the hardest push, in multiples of the character's weight; 3, or Off

	// Jumping.

	JumpHeight       float64 // of a full jump; 64, or Off
	JumpCut          float64 // the share of the rising speed kept on an early release; 0.5, or Off for none
	CoyoteTime       float64 // seconds after leaving a ledge or wall in which a jump still works; 0.1, or Off
	JumpBuffer       float64 // seconds before landing in which a press is remembered; 0.1, or Off
	CornerCorrection float64 // the widest corner that the head slips past; a third of the shape's width, or Off
	MaxFallSpeed     float64 // units per second; 1200, or Off
	AirJumps         int     // extra jumps before landing; none
	WallSlideSpeed   float64 // the fall speed while pushing into a wall; 0 means no wall slide
	WallJump         bool    // whether a wall can be jumped from

	// Output, written by the engine on every tick.

	Grounded     bool           // it stands on ground no steeper than MaxSlope
	Ground       donburi.Entity // what it stands on, or donburi.Null
	GroundNormal physics.Vec2   // out of the ground; zero in the air
	Wall         int            // -1 or 1 if it touches a wall toward -x or +x, else 0
	Ceiling      bool           // its head touched something in this tick
	Crushed      bool           // a kinematic body squeezes it against what does not give way
}
