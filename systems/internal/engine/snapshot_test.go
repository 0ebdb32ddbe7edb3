package engine

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/tendon2d/tendon/systems/internal/joint"
)

// fate says, for one type, which fields a snapshot holds and which it need not:
// those that Restore works out, and those that no tick reads before writing.
type fate struct{ saved, skipped string }

func fates() map[reflect.Type]fate {
	return map[reflect.Type]fate{
		reflect.TypeFor[Body](): {
			saved: "State Def Serial Owner Character asleep awake supported rested squeezed edited displaced origin anchor still",
			skipped: "ID Table Row kind solid round pieced damped open aloof centred convex own ownSpin weight local reach whirl invMass invInertia thickness " +
				"links firstJoint plain falls ordinary rotation rotationAngle " +
				"stirred moved changed parked deflected pulled pushed slot step path since pulledTo pull pullSpin travel turned " +
				"hitStep hits holds member island shift push pushSpin",
		},
		reflect.TypeFor[State](): {saved: "Position Velocity Angle Spin"},
		reflect.TypeFor[Def](): {
			saved: "Kind Turns Sensor Shape Tiles Mass Acceleration Force Torque GravityScale LinearDamping AngularDamping " +
				"Material Side Belt Rolling In Ignore Group",
		},
		reflect.TypeFor[contact](): {
			saved: "a b key listed sensor measured ghost mended held loaded touching told off resident idle lane count geometry forces allowance " +
				"friction restitution shapeA shapeB offset side tile",
			skipped: "circles sided curved belt rolling thickness link next " +
				"dead placed restless unsure nearby gathered sensing version closing due changedAt",
		},
		reflect.TypeFor[geometry](): {saved: "normal gap armA armB sideA sideB least apart line angleA angleB"},
		reflect.TypeFor[forces]():   {saved: "push drag roll"},
		reflect.TypeFor[Event]():    {saved: "Kind Tile A B Time Point Normal Speed Impulse Key"},

		reflect.TypeFor[Joint](): {
			saved:   "bodies collide breakForce breakTorque Joint Serial Owner",
			skipped: "Table Row next prev tick gone gathered",
		},
		reflect.TypeFor[joint.Joint](): {saved: "Settings State Force Torque Travel", skipped: "Driving"},
		reflect.TypeFor[joint.State](): {saved: "Load Tooth Regime Seated"},
		reflect.TypeFor[joint.Settings](): {
			saved: "Kind Limited AnchorA AnchorB Speed MaxForce Frequency DampingRatio Rest Min Max Axis Angle Length Ratio Pitch PulleyA PulleyB",
		},

		reflect.TypeFor[Character](): {saved: "CharacterState Controls GroundOwner", skipped: "stride"},
		reflect.TypeFor[CharacterState](): {
			saved: "Ground Normal Heading Carried Left At Coyote WallCoyote Buffer Dropping Resistance AirJumps Wall LastWall Held Rising Ceiling Crushed",
		},
		reflect.TypeFor[Controls](): {
			saved: "Move Jump Drop Speed RunUp AirControl SlopeCosine Step Snap Strength JumpHeight JumpCut CoyoteTime JumpBuffer " +
				"Corner MaxFall WallSlideSpeed AirJumps WallJump",
		},
	}
}

func TestEveryFieldIsEitherSavedOrKnownNotToLast(t *testing.T) {
	for typ, f := range fates() {
		listed := strings.Fields(f.saved + " " + f.skipped)
		fields := reflect.VisibleFields(typ)
		for _, field := range fields {
			// The fields of an embedded struct have their own entry, but a body's details are its own.
			own := len(field.Index) == 1 || len(field.Index) == 2 && typ.Field(field.Index[0]).Name == "details"
			if name := field.Name; own && name != "_" && name != "details" && !slices.Contains(listed, name) {
				t.Errorf("%v has a new field, %s. If it carries anything from tick to tick, save it in snapshot_*.go. Then list it in this test", typ, name)
			}
		}
		for _, name := range listed {
			if _, ok := typ.FieldByName(name); !ok {
				t.Errorf("%v no longer has the field %s", typ, name)
			}
		}
	}
}
