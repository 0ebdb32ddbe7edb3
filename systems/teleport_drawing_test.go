package systems_test

// A teleport is not smeared over the frames that are drawn between ticks.

import (
	"testing"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func TestNoDrawnFrameShowsATeleportHalfway(t *testing.T) {
	everyWay(t, func(t *testing.T, w way) {
		s := w.scene(t, space)
		hero := s.add(archetypes.Body(heroBox, moving(60, 0)), 0, 0)
		drawn := func(fraction float64) physics.Vec2 {
			return s.fromWorld(systems.DrawPose(hero.entry(), fraction).Position)
		}
		s.run(5)
		hero.setPosition(300, 0)
		for _, fraction := range []float64{0, 0.25, 0.5, 1} {
			x := drawn(fraction).X
			s.require(x <= 5+exact || x >= 300-exact, "before the next tick it is drawn at x = %g", x)
		}
		s.tick()
		for _, fraction := range []float64{0, 0.25, 0.5, 1} {
			s.nearVec("the drawn position", drawn(fraction), vec(300+fraction, 0), exact)
		}
	})
}
