package ccd_test

import (
	"testing"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/enginetest"
)

// A contact that has nearly shed the overlap it was born with is swept while its bodies part.
// It must still stop a body that is then thrown back at it.
func TestASweptContactWithSomeAllowanceLeftStaysSolid(t *testing.T) {
	w := enginetest.New(t)
	w.Settings.Gravity = physics.Vec2{}
	wall := w.Spawn(enginetest.Static(physics.Box(2, 400)), enginetest.At(0, 0))
	start := enginetest.At(6.8, 0)
	start.Velocity.X = 3
	crate := w.Spawn(enginetest.Dynamic(physics.Box(12, 24)), start)
	w.Run(1)
	w.Contacts.Rows[w.Contacts.Pairs.Get(wall.Collider, crate.Collider)].Allowance = 0.15
	start = enginetest.At(30, 0)
	start.Velocity.X = -6000
	w.Spawn(enginetest.Dynamic(physics.Circle(4)), start)
	w.Run(1)
	if x := w.Bodies.State[crate.Body].Position.X; x < 7-0.75 {
		t.Errorf("the crate is at x = %g, and the wall's face allows 7", x)
	}
}
