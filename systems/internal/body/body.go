// Package body stores the motion and mass of everything that moves, in columns
// indexed by [ID]. It knows where each body is at any time of the tick: on a
// parabola in float64 while the body is free, or along the solver's float32
// sub-steps while it is supported. It knows nothing of shapes or contacts.
package body

// What a body is.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/manifold"
)

// ID is a body's row in the [Store].
type ID = int32

// World is the body that never moves. It stands for every static collider in a
// contact, and for the world at a joint's end. As an ID it also means "none".
const World ID = 0

// Pose is where a body's centre of mass is, and its angle.
type Pose = manifold.Pose

// Kind says what moves a body.
type Kind uint8

// The kinds of body. A static entity has a body only once a joint holds on to it.
const (
	Static Kind = iota
	Kinematic
	Dynamic
)

// State is what the game sees of a body's motion. Every tick starts from it.
type State struct {
	Position, Velocity physics.Vec2 // of the shape's origin, and of the centre of mass
	Angle, Spin        float64
}

// Def is what else the game says about a body's motion. It must be valid.
type Def struct {
	Kind                          Kind
	Turns                         bool
	NeverSleeps                   bool    // false unless Dynamic
	GravityScale                  float64 // 0 unless Dynamic, like Mass, Force and Torque
	LinearDamping, AngularDamping float64
	Mass                          float64
	Acceleration, Force           physics.Vec2
	Torque                        float64
	Balance
	Restraints
}

// Balance says how a dynamic body's mass is spread, where that does not follow from its own shape.
type Balance struct {
	Balanced bool         // otherwise the rest is zero
	Center   physics.Vec2 // of mass, in the body's own frame
	Inertia  float64      // about Center
}

// Restraints limit the velocity of a body's centre of mass. The zero value is none.
type Restraints struct {
	LockX, LockY bool
	SpeedLimit   float64
}

// Locked reports whether either axis is.
func (r *Restraints) Locked() bool { return r.LockX || r.LockY }

// Free returns v without its parts along the locked axes.
func (r *Restraints) Free(v physics.Vec2) physics.Vec2 {
	if r.LockX {
		v.X = 0
	}
	if r.LockY {
		v.Y = 0
	}
	return v
}

// Allowed returns the nearest velocity to v that the restraints allow.
func (r *Restraints) Allowed(v physics.Vec2) physics.Vec2 {
	v = r.Free(v)
	if speed := v.Length(); r.SpeedLimit > 0 && speed > r.SpeedLimit {
		return v.Scale(r.SpeedLimit / speed)
	}
	return v
}

// Geometry is what follows from the shapes that a body carries.
type Geometry struct {
	// Pivot is the centre of mass in the body's own frame. A body that cannot
	// turn keeps it at its origin, where it costs no rounding.
	Pivot      physics.Vec2
	Radius     float64 // of its farthest point from Pivot
	TurnRadius float64 // Radius, if turning moves its outline; otherwise 0
	InvInertia float64
	Thickness  float64 // half the least width of any convex part
}

// Properties is what contacts and joints need to know of a body. It stays the same from one edit to the next.
type Properties struct {
	Geometry
	Mass, InvMass float64 // 0 unless it is dynamic
}

// Settings is a body's Def, and what follows from it for the forces. Its Mass
// is 0, so that bodies which differ only in size can share one Settings.
type Settings struct {
	// OwnAcceleration and OwnAngularAcceleration are its linear and angular acceleration, but for gravity.
	OwnAcceleration        physics.Vec2
	OwnAngularAcceleration float64
	Damped, Restrained     bool
	Def
}

// Mode says how a body moves in the present tick, or moved in the last.
type Mode uint8

// The modes.
const (
	Still     Mode = iota // it is static, asleep or has no speed
	Flying                // it follows a parabola in closed form
	Supported             // it has a resting contact or a joint, so the solver moves it
)

// Sleep says whether a dynamic body sleeps.
type Sleep uint8

// The states of sleep.
const (
	Awake  Sleep = iota
	Waking       // it is in Store.Waking, and its island is yet to be woken
	Asleep
)

// Traits change how a body's contacts are treated. A controller sets them for the body that it steers.
type Traits uint8

// The traits.
const (
	// Exact has its manifolds built in every tick, and its every hit treated as
	// an impact. It slides past corners that it barely overlaps.
	Exact Traits = 1 << iota
	// Airborne says that it is about to fall, whatever it touched in the last tick.
	Airborne
	// PassesOneWay lets it through one-way surfaces from every side.
	PassesOneWay
	// Packed lets it be in a crowd although it is Exact.
	Packed
)

// Flags are facts about a body in the present tick.
type Flags uint8

// The flags.
const (
	WasSupported Flags = 1 << iota // in the last tick in which it moved
	InSolver                       // its rows of the solver's columns are in use
	Changed                        // it is in Store.Changed
	Deflected                      // it is InSolver, and an impact has changed its path in this sub-step
	Bypassed                       // it lacks a contact that it would need if it left its path
	Overloaded                     // it passed on more load than a soft contact can, when it was last in the solver
	Jointed                        // it is dynamic, and has a joint
	InCrowd                        // it began to move with several resting contacts, in a world where many bodies move
)

// Status is what most loops need to know of a body.
type Status struct {
	Kind   Kind
	Mode   Mode
	Sleep  Sleep
	Traits Traits
	Flags  Flags
	// StartsAsleep says that it is new, and is to be put to sleep as its first tick begins.
	StartsAsleep bool
	// Resting counts its resting contacts.
	Resting int32
}

// Moves reports whether the body moves in this tick.
func (s *Status) Moves() bool { return s.Mode != Still }

// Is reports whether the body has a flag.
func (s *Status) Is(flag Flags) bool { return s.Flags&flag != 0 }

// Identity names a body or a collider.
type Identity struct {
	// Serial is its place in the order of creation. Whatever has an order follows serials, never ids.
	Serial uint64
	// Owner is the caller's name for it.
	Owner uint64
}

// Stillness is how long a body has stayed near one place.
type Stillness struct {
	Anchor  Pose
	Seconds float64
}
