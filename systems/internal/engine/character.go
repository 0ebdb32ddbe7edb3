package engine

// What a character is: a dynamic body with no friction, whose path the
// controller shapes as each tick begins, and whose footing it finds as each ends.

import (
	"cmp"
	"slices"

	"github.com/tendon2d/tendon/physics"
)

// Controls is what the game asks of a character, with the defaults filled in. A
// feature that is off is 0, and a rate or a limit that is off is infinite.
type Controls struct {
	Move       float64
	Jump, Drop bool

	Speed, RunUp, AirControl float64 // RunUp is an acceleration
	SlopeCosine              float64
	Step, Snap, Strength     float64

	JumpHeight, JumpCut     float64
	CoyoteTime, JumpBuffer  float64
	Corner                  float64
	MaxFall, WallSlideSpeed float64
	AirJumps                int64
	WallJump                bool
}

// CharacterState is all that a character remembers from one tick to the next.
type CharacterState struct {
	Ground  uint64       // the Serial of what it stands on, or 0
	Normal  physics.Vec2 // out of that
	Heading physics.Vec2 // the direction in which a positive Move last ran
	Carried physics.Vec2 // the ground's velocity at its feet, which it keeps in the air
	Left    physics.Vec2 // its Velocity as the last tick ended, to tell a game's write by
	At      physics.Vec2 // and its Position

	// Seconds left in which to jump from lost ground, to jump from a lost wall,
	// to honour a press, and to fall through one-way surfaces.
	Coyote, WallCoyote, Buffer, Dropping float64

	Resistance     float64 // the part of its last push that moved nothing, as an acceleration
	AirJumps       int64   // used since it last stood
	Wall, LastWall int8
	Held           bool // the jump button
	Rising         bool // on a jump that a release may still cut short
	Ceiling        bool
	Crushed        bool
}

// Character is the controller of one body.
type Character struct {
	CharacterState
	Controls Controls
	// GroundOwner is the Owner of Ground, if there is one.
	GroundOwner uint64

	stride
}

// stride lasts one tick.
type stride struct {
	up, right physics.Vec2
	overseen  bool         // the world is seen from above, so nothing is ground or ceiling
	weight    float64      // its acceleration against up; 0 if it is weightless
	thrust    physics.Vec2 // what the controller adds to its acceleration
	shift     physics.Vec2 // how far the controller moved it before the tick
	passes    bool         // one-way surfaces let it through

	walking bool         // it follows the ground
	stood   bool         // it began the tick on the ground, and did not leave on purpose
	landed  bool         // and Landed has been announced
	bumped  bool         // its head has hit something
	floor   physics.Vec2 // the normal of the ground that it follows
	run     float64      // its own acceleration along Heading

	push, heft, pace float64 // see shoulder
}

// Characters returns the bodies that have a controller, in order of creation.
func (w *World) Characters() []*Body { return w.characters }

// Control gives the dynamic body b a controller, or new controls for the one that it has. Nil takes it away.
func (w *World) Control(b *Body, controls *Controls) {
	if controls == nil && b.Character == nil {
		return
	}
	at, _ := slices.BinarySearchFunc(w.characters, b.Serial, func(b *Body, serial uint64) int { return cmp.Compare(b.Serial, serial) })
	switch {
	case controls == nil:
		b.Character, w.characters = nil, slices.Delete(w.characters, at, at+1)
	case b.Character == nil:
		w.evictFrom(b)
		b.Character, w.characters = &Character{Controls: *controls}, slices.Insert(w.characters, at, b)
	case b.Character.Controls != *controls:
		b.Character.Controls = *controls
	default:
		return
	}
	w.wake(b)
}

// drops reports whether b is a character that is falling through one-way surfaces.
func (b *Body) drops() bool { return b.Character != nil && b.Character.passes }

// flies reports whether b is a character that is off the ground.
func (b *Body) flies() bool { return b.Character != nil && !b.Character.walking }

// orient sets the character's axes and weight for a tick.
func (w *World) orient(b *Body) {
	ch, gravity := b.Character, w.Gravity.Scale(b.weight)
	ch.up, ch.overseen = physics.Vec2{Y: -1}, true
	for _, down := range [...]physics.Vec2{gravity, b.Def.Acceleration, w.Gravity} {
		if down != (physics.Vec2{}) {
			ch.up, ch.overseen = down.Unit().Neg(), false
			break
		}
	}
	if ch.right = ch.up.Perp(); ch.right.X < 0 || ch.right.X == 0 && ch.right.Y < 0 {
		ch.right = ch.right.Neg()
	}
	ch.weight = max(0, -gravity.Add(b.Def.Acceleration).Dot(ch.up))
}

// along returns the direction in which a positive Move runs on ground with this normal.
func (ch *Character) along(normal physics.Vec2) physics.Vec2 {
	if ch.up.Cross(ch.right) > 0 {
		return normal.Perp()
	}
	return normal.PerpBack()
}

func (ch *Character) walkable(normal physics.Vec2) bool {
	return normal.Dot(ch.up) >= ch.Controls.SlopeCosine && !ch.overseen
}

// overhead reports whether a surface with this normal is a ceiling.
func (ch *Character) overhead(normal physics.Vec2) bool {
	return normal.Dot(ch.up) < -ceilingCosine && !ch.overseen
}

const (
	// ceilingCosine makes a ceiling of whatever overhangs by more than 30°.
	ceilingCosine = 0.5
	// upright is the sine of the lean within which a wall is plumb.
	upright = 0.02
	// glancing is the sine of the lean within which a head slips under a ceiling that it just fits.
	glancing = 0.15
	// moment is less time than any tick, and more than a timer's rounding.
	moment = 1e-9
)

func sign(x float64) float64 {
	switch {
	case x > 0:
		return 1
	case x < 0:
		return -1
	}
	return 0
}
