package sideview_test

// Sweeps over random levels. A few seeds always run, and "-sweep 200" runs that many.

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

var (
	sweep     = flag.Uint64("sweep", 0, "how many random levels the sweeps play")
	firstSeed = flag.Uint64("seed", 0, "the first of those")
)

// seeds returns the seeds of a sweep.
func seeds(usually uint64) (all []uint64) {
	if *sweep > 0 {
		usually = *sweep
	}
	for i := range usually {
		all = append(all, *firstSeed+i)
	}
	return all
}

// journey is what happened on the way to a goal.
type journey struct {
	route   []systems.Waypoint // as first planned
	jumps   int
	seconds float64
}

// follow plays until a character has come to the end of its first route. It fails if the character
// ever plans another, as it does after a jump that misses, or if it ends anywhere else.
func (w *world) follow(entry *donburi.Entry) (j journey, err error) {
	var now []systems.Waypoint
	left, jumpsThen := math.MaxInt, 0 // the waypoints in the last tick, and the jumps up to the time that they last grew fewer on the ground
	for ; j.seconds < 120; j.seconds += 1 / w.rate {
		w.Update()
		for _, event := range systems.Events(w.World) {
			if event.Kind == systems.Jumped && event.A == entry.Entity() {
				j.jumps++
			}
		}
		now = systems.RouteOf(entry, now[:0])
		state := components.Goal.Get(entry)
		if len(now) == 0 && (state.Arrived || state.Unreachable) && (j.route == nil || j.route[len(j.route)-1].Point.Distance(position(entry)) < 2) {
			return j, nil
		}
		if j.route == nil {
			if len(now) > 0 {
				j.route = slices.Clone(now)
			}
			continue
		}
		// A round foot may skip on a corner and begin its fall again, but no jump is made twice.
		again := len(now) > left && (j.jumps > jumpsThen || len(now) > len(j.route))
		if len(now) == 0 || again || !slices.Equal(now[1:], j.route[len(j.route)-len(now)+1:]) {
			return j, fmt.Errorf("after %.2f s it left its route at %.2f, on the way to %.2f", j.seconds, position(entry), j.route[len(j.route)-min(left, len(j.route))+1].Point)
		}
		if len(now) < left && components.Character.Get(entry).Grounded {
			jumpsThen = j.jumps
		}
		left = len(now)
	}
	return j, fmt.Errorf("it is still at %.2f, with %d waypoints to go", position(entry), len(now))
}

func TestEveryRouteThatIsPlannedIsCompleted(t *testing.T) {
	routes, reached, jumps, failed := 0, 0, 0, 0
	for _, seed := range seeds(6) {
		for _, rate := range []float64{30, 60, 144} {
			l := newRandomLevel(t, seed, rate, 48, 24)
			places := []physics.Vec2{l.place(), l.place(), l.place(), l.place()}
			for i, to := range places[1:] {
				entry := l.spawn(l.hero, places[i])
				l.run(1)
				donburi.Add(entry, components.Goal, &components.GoalData{Point: to})
				j, err := l.follow(entry)
				state := components.Goal.GetValue(entry)
				if err == nil && state.Arrived && position(entry).Distance(to) > 8 {
					err = fmt.Errorf("it has arrived at %.2f", position(entry))
				}
				if err != nil {
					failed++
					l.run(60)
					t.Errorf("seed %d at %g Hz, route %d from %.2f to %.2f, %v: %v; a minute later it has %+v",
						seed, rate, i, places[i], to, l.hero.shape, err, *components.Goal.Get(entry))
				}
				routes++
				jumps += j.jumps
				if state.Arrived {
					reached++
				}
				entry.Remove()
			}
		}
	}
	t.Logf("%d routes with %d jumps: %d reach their goals, and %d failed", routes, jumps, reached, failed)
	if reached < routes/3 || jumps < routes {
		t.Errorf("only %d of %d routes reach their goals, with %d jumps", reached, routes, jumps)
	}
}

// In this level a jump lands too far along a narrow ledge, and the character skids off.
func TestAJumpThatSkidsOffItsLandingIsNotTriedForEver(t *testing.T) {
	l := newRandomLevel(t, 4063, 60, 48, 24)
	places := []physics.Vec2{l.place(), l.place(), l.place(), l.place()}
	entry := l.spawn(l.hero, places[2], archetypes.Set(components.Goal, components.GoalData{Point: places[3]}))
	l.run(30)
	if !components.Goal.Get(entry).Arrived || position(entry).Distance(places[3]) > 8 {
		t.Errorf("it is at %.2f, and its goal at %.2f", position(entry), places[3])
	}
}

// explore searches over inputs with the real controller. Many characters press random buttons, each time from a place where one of them has
// stood, with a preference for the places that were tried least. It returns one Position for each small cell in which one has stood still.
func (l *randomLevel) explore(start physics.Vec2, rounds int) []physics.Vec2 {
	const players, cell = 24, 10
	found, tried, seen := []physics.Vec2{start}, []int{0}, map[[2]int]bool{}
	var all []*donburi.Entry
	for range players {
		all = append(all, l.spawn(l.hero, start, archetypes.Set(components.Layers, components.LayersData{Group: 1})))
	}
	for range rounds {
		for _, entry := range all {
			a, b := l.random.IntN(len(found)), l.random.IntN(len(found))
			if tried[b] < tried[a] {
				a = b
			}
			tried[a]++
			components.Position.SetValue(entry, found[a])
			components.Velocity.SetValue(entry, physics.Vec2{})
		}
		l.run(0.05)
		for range int(1.4 * l.rate) {
			for _, entry := range all {
				pressRandomly(l.random, components.Character.Get(entry), 1/l.rate)
			}
			l.Update()
		}
		for _, entry := range all {
			in := components.Character.Get(entry)
			in.Move, in.Climb, in.Jump, in.Drop = 0, 0, false, false
		}
		l.run(0.5)
		for _, entry := range all {
			at := position(entry)
			key := [2]int{int(at.X / cell), int(at.Y / cell)}
			if components.Character.Get(entry).Grounded && components.Velocity.Get(entry).Length() < 1 && !seen[key] {
				seen[key] = true
				found, tried = append(found, at), append(tried, 0)
			}
		}
	}
	for _, entry := range all {
		entry.Remove()
	}
	return found[1:]
}

func pressRandomly(random *rand.Rand, in *components.CharacterData, dt float64) {
	changes := func(perSecond float64) bool { return random.Float64() < perSecond*dt }
	if changes(4) {
		in.Move = []float64{-1, -1, 0, 1, 1}[random.IntN(5)]
	}
	if changes(3) {
		in.Jump = !in.Jump
	}
	if changes(2) {
		in.Climb = []float64{-1, 0, 0, 1, 1}[random.IntN(5)]
	}
	in.Drop = changes(0.5)
}

func TestThePlannerReachesWhatASearchOverInputsDoes(t *testing.T) {
	rounds := 20
	if *sweep > 0 {
		rounds = 50
	}
	places, planned := 0, 0
	for _, seed := range seeds(2) {
		l := newRandomLevel(t, seed, []float64{30, 60}[seed/2%2], 28, 16)
		start := l.place()
		found := l.explore(start, rounds)
		entry := l.spawn(l.hero, start)
		missed := slices.DeleteFunc(slices.Clone(found), func(to physics.Vec2) bool { return systems.CanReach(entry, start, to) })
		if len(missed) > 0 {
			t.Logf("seed %d, %v: from %.1f, %d of %d places are missed, such as %.1f", seed, l.hero.shape, start, len(missed), len(found), missed[:min(len(missed), 4)])
		}
		places += len(found)
		planned += len(found) - len(missed)
	}
	t.Logf("the planner reaches %d of %d places, or %.1f%%", planned, places, 100*float64(planned)/float64(places))
	if places < 100 || 100*planned < 95*places {
		t.Error("that is too few")
	}
}
