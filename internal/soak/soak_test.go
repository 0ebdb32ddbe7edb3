package main

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

func TestAShortRandomGameKeepsEveryPromise(t *testing.T) {
	if err := soak(io.Discard, 1, 3000); err != nil {
		t.Fatal(err)
	}
}

// A bullet flies 100 to the right in a tick. To play an engine that tunnels, the
// test then takes the obstacle out of the tick, behind the watcher's back.
func TestTheWatcherSeesABulletPassThroughWhatShouldStopIt(t *testing.T) {
	moving := func(x float64) archetypes.Option { return archetypes.Set(components.Velocity, physics.Vec2{X: x}) }
	thingAt := func(kind archetypes.Archetype, x float64) func(*game) {
		return func(g *game) { kind.With(g.named(thing)).Spawn(g.World, x, 48) }
	}
	for name, c := range map[string]struct {
		from     float64
		obstacle func(*game)
		want     string
	}{
		"the partition":   {partitionX - 30, func(*game) {}, "crossed the partition"},
		"a thin wall":     {0, thingAt(archetypes.Ground(physics.Box(2, 20)), 50), "passed through"},
		"another bullet":  {0, thingAt(archetypes.Rigid(physics.Circle(2), moving(-6000)), 90), "passed through"},
		"a tumbling body": {0, thingAt(archetypes.Rigid(physics.Box(8, 20), archetypes.Set(components.AngularVelocity, 9)), 50), "passed through"},
		"a tile": {0, func(g *game) {
			_ = g.ledges.Set(components.Cell{Column: 13}, components.Tile{Form: components.TileSolid})
		}, "passed through"},
	} {
		for _, tunnels := range []bool{false, true} {
			g := newGame(1)
			g.build()
			g.begin(1, 0)
			c.obstacle(g)
			bullet := archetypes.Rigid(physics.Circle(2), moving(6000), g.named(thing)).Spawn(g.World, c.from, 48)
			watch, want := newWatcher(g), "<nil>"
			watch.noteSolids()
			if tunnels {
				donburi.Add(bullet, components.Layers, &components.LayersData{Ignore: 1})
				want = c.want
			}
			g.Update()
			if err := watch.check(); !strings.Contains(fmt.Sprint(err), want) {
				t.Errorf("%s: the error is %v, want %q", name, err, want)
			}
		}
	}
}
