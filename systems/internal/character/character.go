// Package character has the controllers of a platformer's character and of a walker (walker.go), which is seen from
// above. A character is a dynamic body with no friction. As each tick begins the controller sets its velocity and its
// acceleration (steer.go), at each impact it turns the body's path along the ground (impact.go), and as the tick ends it
// finds what the body stands on (endtick.go). It acts only through what any body can have: its State, an applied
// acceleration, the traits of package body and a path.
package character

// A character's controls and state.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/event"
	"github.com/tendon2d/tendon/systems/internal/force"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Controls is what the game asks of a character, with the defaults filled in. A
// feature that is off is 0, and a rate or a limit that is off is infinite.
type Controls struct {
	Move, Climb      float64
	Jump, Drop, Dash bool
	Up               physics.Vec2 // a unit vector, or zero

	Speed, RunUp, AirControl float64 // RunUp is an acceleration
	SlopeCosine              float64
	Step, Snap, Strength     float64

	JumpHeight, JumpCut     float64
	CoyoteTime, JumpBuffer  float64
	Corner                  float64
	MaxFall, WallSlideSpeed float64
	AirJumps                int64
	WallJump                bool

	Abilities
}

// Abilities is the tuning that a version 1 snapshot lacks. It is zero only after such a one has been restored.
type Abilities struct {
	ClimbSpeed, SwimSpeed float64
	DashSpeed, DashTime   float64
	// Fade is the deceleration of speed beyond Speed, if Fades is set.
	Fade, WindDrift, TurnSpeed float64
	Fades, FeelFriction        bool
}

// Memory is all that a character remembers from one tick to the next.
type Memory struct {
	Ground         uint64       // the Serial of what it stands on, or 0
	Normal         physics.Vec2 // out of the ground
	Heading        physics.Vec2 // the direction in which a positive Move last ran
	GroundVelocity physics.Vec2 // the ground's velocity at its feet, which it keeps in the air
	LastVelocity   physics.Vec2 // its Velocity as the last tick ended, which shows whether the game has changed it
	LastPosition   physics.Vec2 // its Position then, which shows a teleport

	// The seconds left in which it may still jump from ground that it has left, jump from a wall that it
	// has left, act on a press of the jump button, and fall through one-way surfaces.
	Coyote, WallCoyote, Buffer, Dropping float64

	// Shift is how far the controller moved it before the last tick, up a step or past a corner.
	Shift physics.Vec2

	Resistance     float64 // the part of its last push that moved nothing, as an acceleration
	AirJumps       int64   // used since it last stood
	Wall, LastWall int8
	JumpHeld       bool // in the last tick, so that a new press can be told from a held button
	Rising         bool // it is in a jump that releasing the button may still cut short
	Ceiling        bool
	Crushed        bool

	GroundTile event.Tile
	LastUp     physics.Vec2
	// Dashing is the seconds left of its dash, and Facing the sign of its last Move, which that follows.
	Dashing, Facing float64
	// DashHeld is like JumpHeld. DashUsed says that it has dashed since it last stood, climbed or swam.
	DashHeld, DashUsed bool
	Climbing, Swimming bool
}

// Character is the controller of one body.
type Character struct {
	Memory
	Controls Controls
	Body     body.ID
	// GroundOwner is the Owner of Ground, if there is one.
	GroundOwner uint64

	tickState
}

// tickState lasts one tick.
type tickState struct {
	up, right    physics.Vec2
	topDown      bool    // the world is seen from above, so nothing is ground or ceiling
	weight       float64 // its acceleration against up; 0 if it is weightless
	passesOneWay bool    // one-way surfaces let it through
	packed       bool    // it is in the thick of a crowd: see crowd.go
	ambient      force.Ambient
	// turnedGravity is what to add to its gravity, for that to point against the Up that the game has set.
	turnedGravity physics.Vec2
	move          float64 // its Move or, in a dash, the direction of that

	walking    bool         // it follows the ground
	stood      bool         // it began the tick on the ground, and did not leave on purpose
	landed     bool         // it has had its Landed event
	hitCeiling bool         // in an impact
	floor      physics.Vec2 // the normal of the ground that it follows
	topsOut    bool         // its climb ends at the top of the ladder
	// For a weightless character: the velocity that it began the tick with, and the normal of the last wall that turned it aside.
	wish, lastWall physics.Vec2
	run            float64 // its own acceleration along Heading

	// While it pushes something: its push as an acceleration, how many times its own mass there is to move, and its speed as the tick began.
	push, loadRatio, startSpeed float64
}

// along returns the direction in which a positive Move runs on ground with this normal.
func (ch *Character) along(normal physics.Vec2) physics.Vec2 {
	if ch.up.Cross(ch.right) > 0 {
		return normal.Perp()
	}
	return normal.PerpBack()
}

func (ch *Character) walkable(normal physics.Vec2) bool {
	return normal.Dot(ch.up) >= ch.Controls.SlopeCosine && !ch.topDown
}

// overhead reports whether a surface with this normal is a ceiling.
func (ch *Character) overhead(normal physics.Vec2) bool {
	return normal.Dot(ch.up) < -tuning.CeilingCosine && !ch.topDown
}

func sign(x float64) float64 {
	switch {
	case x > 0:
		return 1
	case x < 0:
		return -1
	}
	return 0
}
