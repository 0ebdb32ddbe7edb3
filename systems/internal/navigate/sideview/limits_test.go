package sideview_test

// The widest gaps and the highest ledges, against every timing of a jump.

import (
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// gap is a floor that ends at the origin, and another that begins some way across and up from there.
type gap struct{ width, rise, landing float64 }

func (g gap) spawn(w *world) (start, end physics.Vec2) {
	archetypes.Ground(physics.Box(64, tile)).Spawn(w.World, -32, tile/2)
	archetypes.Ground(physics.Box(g.landing, tile)).Spawn(w.World, g.width+g.landing/2, tile/2-g.rise)
	return physics.V(-40, -12), physics.V(g.width+g.landing/2, -12-g.rise)
}

// crossable has one character for each tick run at a gap and jump in that tick, and reports whether any stands on the far side.
func (g gap) crossable(t *testing.T, rate float64) bool {
	w := newWorld(t, usual(rate))
	start, end := g.spawn(w)
	var runners []*donburi.Entry
	for range int(0.5 * rate) {
		runners = append(runners, w.spawn(usualHero(), start, archetypes.Set(components.Layers, components.LayersData{Group: 1})))
	}
	for tick := range int(1.6 * rate) {
		for i, entry := range runners {
			in := components.Character.Get(entry)
			if in.Grounded && position(entry).X > g.width-6 && position(entry).Y < end.Y+0.1 && tick > i {
				return true
			}
			in.Move, in.Jump = max(-1, min((end.X-position(entry).X)/10, 1)), tick >= i
		}
		w.Update()
	}
	return false
}

func TestThePlannerCrossesTheGapsThatSomeTimingOfAJumpDoes(t *testing.T) {
	rates, landings := []float64{30}, []float64{tile}
	if *sweep > 0 {
		rates, landings = []float64{30, 60, 144}, []float64{tile, 4 * tile}
	}
	possible, crossed := 0, 0
	for _, rate := range rates {
		for _, landing := range landings {
			for rise := -4.0 * tile; rise <= 4*tile; rise += 2 * tile {
				for g := (gap{2 * tile, rise, landing}); g.crossable(t, rate); g.width += tile {
					possible++
					w := newWorld(t, usual(rate))
					start, end := g.spawn(w)
					entry := w.spawn(usualHero(), start, goal(end))
					if !systems.CanReach(entry, start, end) {
						t.Logf("at %g Hz it has no route over %+v", rate, g)
						continue
					}
					crossed++
					if _, err := w.follow(entry); err != nil || !goalOf(entry).Arrived {
						t.Errorf("at %g Hz it does not cross %+v: %v", rate, g, err)
					}
				}
			}
		}
	}
	t.Logf("it crosses %d of %d gaps", crossed, possible)
	if possible < 30 || 100*crossed < 95*possible {
		t.Error("that is too few")
	}
}
