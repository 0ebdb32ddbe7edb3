package sideview_test

// Each way of getting about, in a level that allows no other.

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// marked takes the letters S and G out of a level, and returns where the usual hero stands in their cells.
func marked(level string) (rows []string, start, end physics.Vec2) {
	for row, text := range strings.Split(strings.Trim(level, "\n"), "\n") {
		for letter, place := range map[string]*physics.Vec2{"S": &start, "G": &end} {
			if column := strings.Index(text, letter); column >= 0 {
				*place = standing(column, row)
			}
		}
		rows = append(rows, strings.NewReplacer("S", " ", "G", " ").Replace(text))
	}
	return rows, start, end
}

// roofed puts a level between two walls, and under a roof.
func roofed(level string) string {
	rows := strings.Split(level, "\n")
	width := len(rows[len(rows)-1]) - 1
	for i, row := range rows {
		rows[i] = fmt.Sprintf("#%-*s#", width, row[min(1, len(row)):])
	}
	return strings.Repeat("#", width+2) + "\n" + strings.Join(rows, "\n")
}

// begin spawns a level and the usual hero at its S, with its G as the goal.
func begin(t *testing.T, rate float64, tuning components.CharacterData, level string) (*world, *donburi.Entry) {
	rows, start, end := marked(level)
	w := newWorld(t, usual(rate)).addTiles(rows...)
	return w, w.spawn(hero{usualHero().shape, tuning}, start, goal(end))
}

func goalOf(entry *donburi.Entry) *components.GoalData { return components.Goal.Get(entry) }

// until plays until something is so, and returns the seconds that took.
func (w *world) until(what string, limit float64, done func() bool) float64 {
	w.t.Helper()
	for tick := 1.0; tick <= limit*w.rate; tick++ {
		w.Update()
		if done() {
			return tick / w.rate
		}
	}
	w.t.Fatalf("in %g s it is never so that %s", limit, what)
	return 0
}

func (w *world) untilArrived(entry *donburi.Entry, limit float64) float64 {
	w.t.Helper()
	return w.until("it has arrived", limit, func() bool {
		state := goalOf(entry)
		return state.Arrived && !state.Unreachable && position(entry).Distance(state.Point) <= max(state.Radius, 1)
	})
}

const (
	// The usual hero's full jump lasts 0.72 s, in which it runs 130 pixels. With its own width, it crosses 142.
	gapOf128 = `
 S                G
######        ######`
	gapOf176 = `
 S                   G
######           ######`
	ledgeOf96 = `
       G
      ###
      ###
      ###
      ###
      ###
 S    ###
#########`
	ladderOf128 = `
       G
     H###
     H###
     H###
     H###
     H###
     H###
     H###
 S   H###
#########`
)

func TestRoutesUseEachKindOfMove(t *testing.T) {
	grounded := components.CharacterData{JumpHeight: components.Off}
	for name, c := range map[string]struct {
		tuning components.CharacterData
		level  string
		action systems.RouteAction
		jumps  int
	}{
		"slopes":        {grounded, "     /#\\\n S  /###\\  G\n#############", systems.RouteWalk, 0},
		"steps":         {components.CharacterData{JumpHeight: components.Off, StepHeight: 8}, "       G\n S   _###\n#########", systems.RouteWalk, 0},
		"a fall":        {grounded, " S\n###\n###\n###   G\n########", systems.RouteFall, 0},
		"a full jump":   {level: gapOf128, action: systems.RouteJump, jumps: 1},
		"a short jump":  {level: "^^^^^^^^^^^^\n\n\n\n S        G\n#####   ####", action: systems.RouteJump, jumps: 1},
		"an air jump":   {components.CharacterData{AirJumps: 1}, gapOf176, systems.RouteJump, 2},
		"two jumps up":  {components.CharacterData{AirJumps: 1}, ledgeOf96, systems.RouteJump, 2},
		"one-way up":    {level: "# G #\n#---#\n#   #\n# S #\n#####", action: systems.RouteJump, jumps: 1},
		"one-way down":  {level: "# S #\n#---#\n#   #\n# G #\n#####", action: systems.RouteFall},
		"ladder up":     {grounded, ladderOf128, systems.RouteClimb, 0},
		"onto a ladder": {level: " S       H\n###      H\n         G\n         H\n^^^^^^^^^^", action: systems.RouteJump, jumps: 1},
		"over spikes":   {level: " S   ^^^   G\n#############", action: systems.RouteJump, jumps: 1},
	} {
		t.Run(name, func(t *testing.T) {
			for _, rate := range []float64{30, 60, 144} {
				w, entry := begin(t, rate, c.tuning, c.level)
				j, err := w.follow(entry)
				if state := goalOf(entry); err != nil || !state.Arrived || position(entry).Distance(state.Point) > 0.5 {
					t.Fatalf("at %g Hz it ends at %.2f, with %+v and error %v", rate, position(entry), *state, err)
				}
				if j.jumps != c.jumps || !slices.ContainsFunc(j.route, func(p systems.Waypoint) bool { return p.Action == c.action }) {
					t.Errorf("at %g Hz it jumps %d times along %v", rate, j.jumps, j.route)
				}
			}
		})
	}
}

func TestACharacterStopsOnALadderAndClimbsDownAgain(t *testing.T) {
	w, entry := begin(t, 60, components.CharacterData{JumpHeight: components.Off}, ladderOf128)
	for _, row := range []int{2, 5} {
		goalOf(entry).Point = standing(5, row)
		w.untilArrived(entry, 3)
		w.run(0.5)
		if !components.Character.Get(entry).Climbing || position(entry).Distance(standing(5, row)) > 0.5 {
			t.Errorf("it is at %.2f, and does not hold on in row %d", position(entry), row)
		}
	}
}

func TestALadderThatStandsOnAOneWayFloorEndsThere(t *testing.T) {
	w, entry := begin(t, 60, components.CharacterData{JumpHeight: components.Off}, " S\n##H##\n  H\n  H\n-----\n\n  G\n#####")
	if _, err := w.follow(entry); err != nil || !goalOf(entry).Arrived {
		t.Errorf("it ends at %.2f, with error %v", position(entry), err)
	}
}

func TestWhatCanBeReachedFollowsFromTheCharacter(t *testing.T) {
	const tunnel = "   ####\n S      G\n##########"
	walled := strings.Repeat("   ####\n", 6) + tunnel
	for name, c := range map[string]struct {
		hero  hero
		level string
		want  bool
	}{
		"a gap that is too wide":   {usualHero(), gapOf176, false},
		"a faster runner":          {hero{physics.Box(12, 24), components.CharacterData{Speed: 260}}, gapOf176, true},
		"a ledge that is too high": {usualHero(), ledgeOf96, false},
		"a higher jumper":          {hero{physics.Box(12, 24), components.CharacterData{JumpHeight: 100}}, ledgeOf96, true},
		"no head room for a jump":  {usualHero(), roofed(gapOf128), false},
		"room for a slow run-up":   {hero{physics.Box(12, 24), components.CharacterData{RunUpTime: 0.8, AirControl: components.Off}}, " S             G\n######      #########", true},
		"no room for it":           {hero{physics.Box(12, 24), components.CharacterData{RunUpTime: 0.8, AirControl: components.Off}}, "     S         G\n     #      #########", false},
		"too tall for a tunnel":    {usualHero(), walled, false},
		"small enough for it":      {hero{shape: physics.Circle(7)}, walled, true},
		"one that ignores ladders": {hero{physics.Box(12, 24), components.CharacterData{ClimbSpeed: components.Off}}, ladderOf128, false},
	} {
		rows, start, end := marked(c.level)
		w := newWorld(t, usual(60)).addTiles(rows...)
		entry := w.spawn(c.hero, physics.V(-500, 0))
		if got := systems.CanReach(entry, start, end); got != c.want {
			t.Errorf("%s: CanReach is %v", name, got)
		}
	}
}

func TestAFullJumpMountsALedgeOfItsOwnHeightAtAnyTickRate(t *testing.T) {
	rows, start, end := marked("      G\n    #####\n    #####\n    #####\n S  #####\n#########")
	for _, rate := range []float64{30, 60, 144} {
		for gravity := 500.0; gravity < 2500; gravity += 290 {
			w := newWorld(t, systems.Config{Gravity: physics.V(0, gravity), TickRate: rate}).addTiles(rows...)
			entry := w.spawn(usualHero(), start, goal(end))
			if _, err := w.follow(entry); err != nil || !goalOf(entry).Arrived {
				t.Errorf("at %g Hz under a gravity of %g it ends at %.2f, with error %v", rate, gravity, position(entry), err)
			}
		}
	}
}

func TestAGoalOutOfReachLeadsToTheNearestPlace(t *testing.T) {
	w, entry := begin(t, 60, components.CharacterData{}, gapOf176)
	w.until("it says so", 1, func() bool { return goalOf(entry).Unreachable })
	w.run(2)
	// The floor ends at 96, and a box 12 wide can stand 6 past that.
	if at := position(entry); goalOf(entry).Arrived || !goalOf(entry).Unreachable || at.X < 90 || at.X > 102 || !components.Character.Get(entry).Grounded {
		t.Errorf("it is at %.2f, with %+v", at, *goalOf(entry))
	}
}

func TestLayersDecideWhatIsInTheWay(t *testing.T) {
	w, solid := begin(t, 60, components.CharacterData{}, " S        G\n############")
	archetypes.Ground(physics.Box(8, 400), archetypes.Set(components.Layers, components.LayersData{In: 2})).Spawn(w.World, 100, 0)
	ghost := w.spawn(usualHero(), standing(3, 0), goal(standing(10, 0)), archetypes.Set(components.Layers, components.LayersData{Ignore: 2}))
	w.untilArrived(ghost, 2)
	if !goalOf(solid).Unreachable || position(solid).X > 90.1 {
		t.Errorf("the other is at %.2f, with %+v", position(solid), *goalOf(solid))
	}
}

// A staircase with a gap is the same journey when it is turned, mirrored, scaled or far from the origin.
func TestARouteDoesNotDependOnTheFrame(t *testing.T) {
	for name, c := range map[string]struct{ origin, right, down physics.Vec2 }{
		"plain":          {right: physics.V(1, 0), down: physics.V(0, 1)},
		"mirrored":       {right: physics.V(-1, 0), down: physics.V(0, 1)},
		"y is up":        {right: physics.V(1, 0), down: physics.V(0, -1)},
		"gravity to +x":  {right: physics.V(0, -1), down: physics.V(1, 0)},
		"tilted gravity": {right: physics.V(0.8, -0.6), down: physics.V(0.6, 0.8)},
		"in metres":      {right: physics.V(0.01, 0), down: physics.V(0, -0.01)},
		"far away":       {physics.V(3e6, -5e6), physics.V(1, 0), physics.V(0, 1)},
	} {
		t.Run(name, func(t *testing.T) {
			scale := c.down.Length()
			vector := func(x, y float64) physics.Vec2 { return c.right.Scale(x).AddScaled(c.down, y) }
			box := func(x, y float64) physics.Shape {
				shape, err := physics.Hull(vector(-x, -y), vector(x, -y), vector(x, y), vector(-x, y))
				if err != nil {
					t.Fatal(err)
				}
				return shape
			}
			w := newWorld(t, systems.Config{Gravity: vector(0, 980), UnitsPerMeter: 100 * scale})
			for _, place := range []physics.Vec2{{}, {X: 150, Y: -50}, {X: 350, Y: -50}, {X: 480, Y: 60}} {
				at := c.origin.Add(vector(place.X, place.Y))
				archetypes.Ground(box(50, 10)).Spawn(w.World, at.X, at.Y)
			}
			end := c.origin.Add(vector(500, 38))
			entry := w.spawn(hero{shape: box(6, 12)}, c.origin.Add(vector(0, -22)), goal(end))
			if _, err := w.follow(entry); err != nil || position(entry).Distance(end) > scale/2 {
				t.Errorf("it ends %.2f from its goal, with error %v", position(entry).Distance(end)/scale, err)
			}
		})
	}
}

func TestAJumpsWaypointsLieOnTheArcThatIsFlown(t *testing.T) {
	w, entry := begin(t, 144, components.CharacterData{}, gapOf128)
	route, _ := systems.FindRoute(entry, position(entry), goalOf(entry).Point, nil)
	route = slices.DeleteFunc(route, func(p systems.Waypoint) bool { return p.Action != systems.RouteJump })
	missed := slices.Repeat([]float64{math.Inf(1)}, len(route))
	w.until("it has arrived", 4, func() bool {
		for i, p := range route {
			missed[i] = min(missed[i], p.Point.Distance(position(entry)))
		}
		return goalOf(entry).Arrived
	})
	if len(route) < 8 || slices.Max(missed) > 2 {
		t.Errorf("it misses the waypoints by %.2f", missed)
	}
}

func TestNavigateWritesOnlyInputs(t *testing.T) {
	w, entry := begin(t, 60, components.CharacterData{AirJumps: 1}, ledgeOf96)
	other, puppet := begin(t, 60, components.CharacterData{AirJumps: 1}, ledgeOf96)
	puppet.RemoveComponent(components.Goal)
	w.until("it has arrived", 5, func() bool {
		from, to := components.Character.Get(entry), components.Character.Get(puppet)
		to.Move, to.Climb, to.Jump, to.Drop = from.Move, from.Climb, from.Jump, from.Drop
		other.Update()
		if position(puppet) != position(entry) {
			t.Fatalf("it is at %v, and one that is given its inputs at %v", position(entry), position(puppet))
		}
		return goalOf(entry).Arrived
	})
}
