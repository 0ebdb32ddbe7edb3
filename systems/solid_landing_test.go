package systems_test

// A heavy body lands on far lighter ones.

import (
	"testing"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/physics"
)

func TestAHeavyBodyThatLandsOnLightBoxesSqueezesNoneOut(t *testing.T) {
	for i := range 10 {
		s := asWritten.scene(t, earth)
		s.floor()
		boxes := s.pyramid(5, 20, 16, archetypes.Rigid(physics.Box(20, 16), weighing(0.01)))
		boxes[14].remove()
		heavy := s.add(archetypes.Body(physics.Box(16, 24), weighing(400)), 0.9*float64(i), -140-float64(i%5))
		s.run(60, func() { s.atMost("the speed of a box", topSpeed(boxes[:14]...), 20) })
		s.near("its height", heavy.position().Y, -76, 0.5)
	}
}
