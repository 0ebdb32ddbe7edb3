package systems

// Finding out why a body is awake, and where a tick's time goes.

import (
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/systems/internal/bridge"
)

// AwakeReason says what keeps a body from sleeping.
type AwakeReason uint8

// The reasons. Where several apply, [WhyAwake] gives the one that is last in this list.
const (
	NotAwake        AwakeReason = iota // it is asleep, static, kinematic and at rest, or not a body
	AwakeDrifting                      // it is nearly still, but nothing holds or damps it, so it would never stop
	AwakeSettling                      // it has been still for less than half a second
	AwakeDisturbed                     // it is still, but an edit, its input, a force or a new contact woke it in the last tick
	AwakeMoving                        // it is moving
	AwakeCarried                       // it touches, or is jointed to, a kinematic body that moves
	AwakeMotor                         // a joint's motor is driving it
	AwakeNeverSleep                    // it has the NeverSleep tag
	AwakeNoSleep                       // Config.NoSleep is set
)

// String describes the reason in a few words.
func (r AwakeReason) String() string {
	words := [...]string{
		"not awake", "drifting with nothing to stop it", "settling", "woken by an edit, input, force or touch", "moving",
		"moved by a kinematic body", "driven by a motor", "tagged NeverSleep", "Config.NoSleep is set",
	}
	if int(r) < len(words) {
		return words[r]
	}
	return fmt.Sprintf("AwakeReason(%d)", uint8(r))
}

// Awake explains why a body is awake. Dynamic bodies that touch or are jointed to each
// other form an island, which sleeps as one, so the cause may be far from the body.
type Awake struct {
	Reason AwakeReason
	// Cause is the nearest body or joint that Reason is about: the body that moves, the kinematic
	// body, the joint with the motor, and so on. It is donburi.Null for NotAwake and AwakeNoSleep.
	Cause donburi.Entity
	// Island is the number of bodies in the island, or 0 for NotAwake.
	Island int
}

// WhyAwake explains why an entity's body, or that of its [Owner], was awake at the end of
// the last tick. It is for debugging: it allocates, and looks at the whole island.
func WhyAwake(world donburi.World, entity donburi.Entity) Awake {
	reason, cause, island := bridge.Of(world).WhyAwake(entity)
	return Awake{AwakeReason(reason), cause, island}
}

// OnStageEnd sets a function that the system of [Install] calls as each of its stages ends, with
// the stage's name: "Integrate", "Broadphase", "Narrowphase", "Rewind" or "Resolve". Read a
// clock in it to time them. It must not read or change the world. Pass nil to remove it.
func OnStageEnd(world donburi.World, ended func(stage string)) { bridge.Of(world).OnStageEnd = ended }
