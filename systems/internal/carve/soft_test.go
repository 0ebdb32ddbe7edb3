package carve_test

// Soft bodies on terrain that is cut.

import (
	"testing"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func TestASleepingSoftBodyFallsThroughANewHoleAndAnotherSleepsOn(t *testing.T) {
	for name, build := range flatGrounds() {
		s, jelly := newScene(t, gravity), archetypes.Soft(physics.Box(20, 20))
		build(s)
		over, far := jelly.Spawn(s.World, 100, -10), jelly.Spawn(s.World, 900, -10)
		s.run(180)
		slept := systems.Asleep(s.World, over.Entity())
		s.carve(physics.Box(60, 400), 100, 0)
		s.run(20)
		if y := systems.PoseOf(over).Position.Y; !slept || y < 40 || !systems.Asleep(s.World, far.Entity()) {
			t.Errorf("on %s, it slept (%t) and is now at y = %g, or the other is awake", name, slept, y)
		}
	}
}
