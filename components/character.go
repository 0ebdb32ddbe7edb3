package components

// The platformer controller's input, tuning and output.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/physics"
)

// Character makes a dynamic body with a Shape run and jump like a platformer hero.
// Up is the opposite of its gravity, which an area may change, or, if it has no gravity, of its
// Acceleration. Nothing but its TurnSpeed rotates the body, and its own Material is ignored.
//
// The controller starts each tick from the body's Velocity. Writing Velocity
// therefore acts as knockback from which the character recovers, and an upward
// velocity lifts it off the ground.
var Character = donburi.NewComponentType[CharacterData]().SetName("Character")

// Ladder makes a sensor, or the sensor tiles of a tile map, something that a Character can climb and stand on top of.
var Ladder = donburi.NewComponentType[LadderData]().SetName("Ladder")

// LadderData describes a ladder.
type LadderData struct {
	// TileKind, on a tile map, is the Kind of the sensor tiles that are ladders. 0 means all sensor tiles.
	TileKind int32
}

// Off disables a feature when you assign it to a tuning field of [CharacterData], or to [WaterData.Drag].
// Zero cannot do that, because it selects the default.
const Off = -1

// CharacterData holds a character's input, tuning and output. Leave a tuning field
// at zero to get its default. Default lengths and speeds are in pixels, and scale
// with Config.UnitsPerMeter. StepHeight, SnapDistance and CornerCorrection are
// capped at four times the shape's size.
type CharacterData struct {
	// Input, which your game writes.
	Move float64 // -1 runs at full speed toward -x, and 1 toward +x; larger values are clamped. See also Up
	Jump bool    // true while the button is held; each press jumps once
	Drop bool    // true to fall through one-way platforms

	// Running.
	Speed        float64 // running speed along the ground, in units per second; default 180
	RunUpTime    float64 // seconds to reach Speed from rest, and to stop again; default 0.1; Off is instant
	AirControl   float64 // fraction of that acceleration available in the air; default 0.65; may be Off
	MaxSlope     float64 // steepest slope that it can stand on, in radians, up to 89°; default 50°
	StepHeight   float64 // highest step that it walks up; default a quarter of its height; may be Off
	SnapDistance float64 // deepest step that it walks down without falling; default a quarter of its height; may be Off
	Strength     float64 // most force that it pushes with, as a multiple of its weight; default 3; may be Off

	// Jumping.
	JumpHeight       float64 // height of a full jump; default 64; may be Off
	JumpCut          float64 // fraction of the upward speed kept when Jump is released early; default 0.5; Off keeps none
	CoyoteTime       float64 // seconds after leaving a ledge or wall in which it can still jump; default 0.1; may be Off
	JumpBuffer       float64 // seconds before landing in which a press is remembered; default 0.1; may be Off
	CornerCorrection float64 // how far its head can overlap a corner and slip past; default a third of its width; may be Off
	MaxFallSpeed     float64 // top falling speed, in units per second; default 1200; Off is no limit
	AirJumps         int     // number of extra jumps before landing; default 0
	WallSlideSpeed   float64 // top falling speed while it pushes into a wall; 0 means no wall slide
	WallJump         bool    // whether it can jump off a wall

	// Output, which Tendon writes in every tick.
	Grounded     bool           // whether it stands on ground no steeper than MaxSlope
	Ground       donburi.Entity // the entity that it stands on, or donburi.Null
	GroundNormal physics.Vec2   // points out of the ground; zero in the air
	Wall         int            // -1 if it touches a wall on its -x side, 1 on its +x side, otherwise 0
	Ceiling      bool           // whether its head touched something in this tick
	Crushed      bool           // whether a kinematic body is squeezing it against something immovable

	// Further input.
	Climb float64 // on a ladder or in water, 1 is up at full speed and -1 down; larger values are clamped
	Dash  bool    // true while the button is held; each press dashes once
	// Up, if set, turns the character's gravity to point the opposite way. Where this, an Attractor or a Field
	// that replaces gravity sets its up, a positive Move and Wall are on its own right, and not toward +x.
	Up physics.Vec2

	// Further tuning.
	ClimbSpeed   float64 // speed on a ladder; default half of Speed; Off ignores ladders
	SwimSpeed    float64 // speed through water; default 0.6 of Speed; with Off it only floats or sinks
	DashSpeed    float64 // speed of a dash; default 600
	DashTime     float64 // seconds that a dash lasts; default 0.15; may be Off
	FadeRate     float64 // units per second² at which speed beyond Speed fades; 0 leaves that to RunUpTime; Off keeps it
	WindDrift    float64 // seconds: it drifts at a Field's acceleration times this; default 0.25; may be Off
	TurnSpeed    float64 // radians per second at which its Rotation follows its up; 0 means that it never turns
	FeelFriction bool    // whether ground with less or more friction than 0.6 gives it less or more grip

	// Further output.
	GroundCell                  Cell         // the cell that it stands on, if Ground is a tile map
	GroundKind                  int32        // the Kind of that tile
	CurrentUp                   physics.Vec2 // the unit vector that was up in the last tick
	Climbing, Swimming, Dashing bool
}
