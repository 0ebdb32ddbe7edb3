package gallery

import (
	"testing"

	"github.com/tendon2d/tendon/components"
)

func TestTheHeroJumpsFromTheFirstPlanetToTheLast(t *testing.T) {
	g := startWith(t, planetsScene(), newPlanets)
	for g.nearest() != len(allPlanets())-1 || !components.Character.Get(g.hero).Grounded {
		g.Step(g.autoplay())
		if g.Time > 30 {
			t.Fatalf("it is at %v, near planet %d", position(g.hero), g.nearest())
		}
	}
}
