package render

// The inspector's keys, selection, description and times.

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func TestTheInspectorPausesAndStepsOnlyWhileItIsOpen(t *testing.T) {
	var in Inspector
	for i, c := range []struct {
		request
		tick bool
	}{
		{request{pause: true}, true}, {request{toggle: true}, true},
		{request{pause: true}, false}, {request{}, false}, {request{step: true}, true}, {request{}, false},
		{request{pause: true}, true}, {request{step: true}, true}, {request{}, false},
		{request{toggle: true}, true}, {request{toggle: true}, true},
	} {
		if got := in.obey(nil, Camera{}, c.request); got != c.tick {
			t.Errorf("update %d, with %+v, ticks: %v", i, c.request, got)
		}
	}
}

func TestClicksGoFromTheSmallestBodyToTheLargest(t *testing.T) {
	game := installed(systems.Config{})
	zone := archetypes.Trigger(physics.Box(100, 100)).Spawn(game.World, 0, 0).Entity()
	post := archetypes.Ground(physics.Box(10, 10)).Spawn(game.World, 0, 0).Entity()
	wire := archetypes.Ground(physics.Segment(physics.V(0, -50), physics.V(0, 50))).Spawn(game.World, 200, 0).Entity()
	game.Update()
	var in Inspector
	for i, c := range []struct {
		x    float64
		want donburi.Entity
	}{{0, post}, {0, zone}, {0, post}, {402, wire}, {406, donburi.Null}} {
		in.Select(game.World, Camera{Zoom: 2}, physics.V(c.x, 0))
		if in.Selected != c.want {
			t.Errorf("click %d selects %v, want %v", i, in.Selected, c.want)
		}
	}
}

func TestADescriptionHasComponentsContactsLoadsAndWhyItIsAwake(t *testing.T) {
	type cycle struct {
		next  *cycle
		Lives int
		where physics.Shape
		Notes any
	}
	own, loop := donburi.NewComponentType[cycle]().SetName("Own"), &cycle{Lives: 3, where: physics.Circle(1), Notes: []int{1, 2}}
	loop.next = loop
	game := installed(systems.Config{Gravity: physics.V(0, 1000)})
	box := archetypes.Body(physics.Box(20, 20), archetypes.Set(components.Mass, 2.0))
	ground := archetypes.Ground(physics.Box(200, 20)).Spawn(game.World, 0, 10).Entity()
	lower := box.With(archetypes.Set(own, *loop)).Spawn(game.World, 0, -10)
	upper := box.With(archetypes.Tag(components.NeverSleep)).Spawn(game.World, 0, -30).Entity()
	hung := box.Spawn(game.World, 500, 100)
	archetypes.Rod(donburi.Null, hung.Entity(), physics.V(500, 0), physics.V(500, 100)).Spawn(game.World)
	for range 120 {
		game.Update()
	}
	for entry, wanted := range map[*donburi.Entry][]string{
		lower: {
			"awake: tagged NeverSleep", "that is " + label(upper), "island of 2", "total force 6000",
			label(ground) + " force 4000 normal (0.00, 1.00)", label(upper) + " force 2000", "Mass 2\n", "next=*render.cycle Lives=3", "Notes=[2 items]",
		},
		hung: {"asleep", "distance to the world force 2000", "Position (500, 100)"},
	} {
		said := strings.Join(describe(entry), "\n")
		for _, want := range wanted {
			if !strings.Contains(said, want) {
				t.Errorf("%q is not in\n%s", want, said)
			}
		}
	}
}

func TestALongDescriptionScrollsToItsEnd(t *testing.T) {
	for scroll, want := range map[float64]string{-5: "a b (scroll for 3 more lines)", 1: "b c (scroll for 2 more lines)", 99: "c d e"} {
		in := Inspector{Scroll: scroll}
		if got := strings.Join(in.scrolled(strings.Fields("a b c d e"), 3), " "); got != want {
			t.Errorf("scrolled by %g it is %q, want %q", scroll, got, want)
		}
	}
}

// slowClock passes a microsecond for each reading, and two milliseconds in its system.
type slowClock struct{ now time.Time }

func (c *slowClock) read() time.Time {
	c.now = c.now.Add(time.Microsecond)
	return c.now
}

func (c *slowClock) think(*ecs.ECS) { c.now = c.now.Add(2 * time.Millisecond) }

func TestEachSystemIsTimedAndThenPutBack(t *testing.T) {
	var clock slowClock
	game := installed(systems.Config{})
	game.AddSystem(clock.think).AddSystem(systems.SyncTransforms)
	original := slices.Clone(systemsOf(game))
	timer := systemTimer{now: clock.read}
	for range 70 {
		timer.watch(game)
		game.Update()
	}
	want := "system ms/tick physics 0.006 Integrate 0.001 Broadphase 0.001 Narrowphase 0.001 Rewind 0.001 Resolve 0.001 " +
		"think 2.001 SyncTransforms 0.001 total 2.008"
	if got := strings.Join(strings.Fields(strings.Join(timer.lines(), " ")), " "); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}

	timer.watch(nil)
	before := clock.now
	game.Update()
	same := func(a, b ecs.System) bool { return reflect.ValueOf(a).Pointer() == reflect.ValueOf(b).Pointer() }
	if clock.now.Sub(before) != 2*time.Millisecond || !slices.EqualFunc(systemsOf(game), original, same) {
		t.Error("the systems are still timed")
	}
}
