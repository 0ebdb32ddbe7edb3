package overload_test

// Which contacts are solved directly: under and in front of heavy bodies, in wedges, and under joints.

import (
	"math"
	"slices"
	"testing"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/edit"
	rig "github.com/tendon2d/tendon/systems/internal/enginetest"
	"github.com/tendon2d/tendon/systems/internal/joint"
	"github.com/tendon2d/tendon/systems/internal/jointsolver"
	"github.com/tendon2d/tendon/systems/internal/report"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

type vec = physics.Vec2

// stack puts boxes of 20 with these masses on a floor, the lowest first, in a world without sleep.
func stack(t *testing.T, masses ...float64) (w *rig.World, boxes []edit.Object) {
	w = rig.New(t)
	w.Settings.NoSleep = true
	w.Floor()
	for i, mass := range masses {
		def := rig.Dynamic(physics.Box(20, 20))
		def.Mass = mass
		boxes = append(boxes, w.Spawn(def, rig.At(0, -10-20*float64(i))))
	}
	return w, boxes
}

func overloaded(w *rig.World, o edit.Object) bool {
	return w.Bodies.Status[o.Body].Is(body.Overloaded)
}

func TestLightBoxesCarryAHeavyOneAndGainNoWeight(t *testing.T) {
	for _, masses := range [][]float64{{1, 100}, {1, 1000}, {1, 1, 1, 1000}, {1, 1, 10_000}} {
		w, boxes := stack(t, masses...)
		w.Run(180)
		top, total := len(boxes)-1, 0.0
		for i, box := range boxes {
			total += masses[i]
			rig.Near(t, "a box's height", w.StateOf(box).Position.Y, -10-20*float64(i), 1)
			if i < top && !overloaded(w, box) {
				t.Errorf("of the masses %v, box %d is not overloaded", masses, i)
			}
		}
		var load float64
		w.Report.Touching(boxes[0].Collider, false, func(c report.Contact) { load = max(load, c.Force) })
		rig.Near(t, "the load on the floor, in weights", load/rig.Gravity, total, 0.5)
	}
}

func TestBoxesOfLikeMassOrUnderALighterOneAreLeftAlone(t *testing.T) {
	for _, masses := range [][]float64{{1, 1, 1}, {1, 7}, {1000, 1}} {
		w, boxes := stack(t, masses...)
		for range 30 {
			w.Run(1)
			if overloaded(w, boxes[0]) || overloaded(w, boxes[1]) {
				t.Fatalf("a box of the masses %v is overloaded", masses)
			}
		}
	}
}

func TestALightBoxIsNotShotAwayWhenItsLoadGoes(t *testing.T) {
	w, boxes := stack(t, 1, 1000)
	w.Run(120)
	w.Remove(boxes[1])
	for range 30 {
		w.Run(1)
		rig.Near(t, "the light box's height", w.StateOf(boxes[0]).Position.Y, -10, w.Lengths.Slop)
	}
	if overloaded(w, boxes[0]) {
		t.Error("it is still overloaded")
	}
}

func TestLightBoxesThatArePushedAlongKeepTheirMass(t *testing.T) {
	const acceleration = 20_000
	w := rig.New(t)
	w.Settings.Gravity = vec{}
	def := rig.Dynamic(physics.Box(20, 20))
	def.Mass, def.Force = 100, vec{X: 102 * acceleration}
	heavy := w.Spawn(def, rig.At(0, 0))
	w.Spawn(rig.Dynamic(physics.Box(20, 20)), rig.At(20, 0))
	w.Spawn(rig.Dynamic(physics.Box(20, 20)), rig.At(40, 0))
	w.Run(12)
	want := acceleration * 12 * rig.Duration
	rig.Near(t, "the heavy box's speed", w.StateOf(heavy).Velocity.X, want, 0.002*want)
}

// directContacts counts a body's contacts that the last tick solved directly.
func directContacts(w *rig.World, o edit.Object) (count int) {
	for id := range w.Contacts.OfBody(o.Body) {
		if w.Contacts.Tick(id).Direct {
			count++
		}
	}
	return count
}

func TestTheGroundIsSolvedDirectlyOnlyUnderABodyWithAJoint(t *testing.T) {
	w, boxes := stack(t, 1)
	box := rig.Dynamic(physics.Box(20, 20))
	left, right := w.Spawn(box, rig.At(100, -10)), w.Spawn(box, rig.At(130, -10))
	w.SetJoint(0, w.LastSerial+1, [2]body.ID{left.Body, right.Body}, &joint.Def{Settings: jointsolver.Settings{Kind: jointsolver.Distance, Length: 30}})
	w.Run(30)
	if plain, jointed := directContacts(w, boxes[0]), directContacts(w, left); plain != 0 || jointed != 1 {
		t.Errorf("the plain box has %d direct contacts, and the jointed one %d", plain, jointed)
	}
}

// Each wall of a frictionless groove whose half angle is θ pushes with weight/(2·sin θ).
func TestOnlyANarrowWedgeIsSolvedDirectlyAndBothCarryTheirLoads(t *testing.T) {
	for angle, want := range map[float64]int{0.03: 2, 0.8: 0} {
		w := rig.New(t)
		w.Settings.NoSleep = true
		wall := rig.Static(physics.Box(10, 16))
		wall.Material = physics.Material{}
		for _, side := range []float64{-1, 1} {
			w.Spawn(wall, body.State{Position: vec{X: 15 * side}.Rotate(side * angle), Angle: side * angle})
		}
		ball := w.Spawn(rig.Dynamic(physics.Circle(10)), rig.At(0, 0))
		w.Run(60)
		if got := directContacts(w, ball); got != want {
			t.Errorf("at %g the ball has %d direct contacts, want %d", angle, got, want)
		}
		load := rig.Gravity / (2 * math.Sin(angle))
		w.Report.Touching(ball.Collider, false, func(c report.Contact) { rig.Near(t, "a wall's force", c.Force, load, 0.01*load) })
		rig.Near(t, "the ball's height", w.StateOf(ball).Position.Y, 0, 0.1)
	}
}

func TestTooManyOverloadedContactsAreLeftToIteration(t *testing.T) {
	for count, want := range map[int]bool{20: true, tuning.OverloadedContacts + 20: false} {
		w := rig.New(t)
		w.Settings.NoSleep = true
		w.Floor()
		var box edit.Object
		for i := range count {
			box = w.Spawn(rig.Dynamic(physics.Box(20, 20)), rig.At(30*float64(i), -10))
		}
		slab := rig.Dynamic(physics.Box(30*float64(count), 20))
		slab.Mass = 100 * float64(count)
		w.Spawn(slab, rig.At(15*float64(count-1), -30))
		w.Run(60)
		if got := directContacts(w, box) > 0; got != want {
			t.Errorf("%d boxes under a slab are solved directly: %v", count, got)
		}
	}
}

// crowdedWorld has a floor, and enough moving bodies far away that others can be in a crowd.
func crowdedWorld(t *testing.T) *rig.World {
	w, _ := stack(t)
	for i := range tuning.CrowdBodies {
		w.Spawn(rig.Dynamic(physics.Box(20, 20)), rig.At(1000+30*float64(i), -10))
	}
	return w
}

func TestAPileThatOnlyLeansOnAGateIsLeftToIteration(t *testing.T) {
	w := crowdedWorld(t)
	w.Settings.Gravity.Y *= 7 // so that the lowest balls sag by more than the slop
	w.Spawn(rig.Static(physics.Box(20, 600)), rig.At(-10, -300))
	wall := rig.Dynamic(physics.Box(20, 400))
	wall.Mass = 1000
	gate := w.Spawn(wall, rig.At(60, -201))
	w.SetJoint(0, 1, [2]body.ID{body.World, gate.Body}, &joint.Def{Settings: jointsolver.Settings{Kind: jointsolver.Weld, AnchorA: vec{X: 60, Y: -201}, Ratio: 1}})
	ball := rig.Dynamic(physics.Circle(10))
	ball.Mass, ball.Material.Friction = 1, 0
	var balls []edit.Object
	for i := range 16 {
		balls = append(balls, w.Spawn(ball, rig.At(10+20*float64(i%2)+10*float64(i/2%2), -10-17.32*float64(i/2))))
	}
	w.Run(60)
	if slices.ContainsFunc(balls, func(o edit.Object) bool { return overloaded(w, o) }) {
		t.Error("a ball is overloaded")
	}
	rig.Near(t, "the height of the highest ball", w.StateOf(balls[15]).Position.Y, -10-17.32*7, 8) // a pixel for each layer
}

func TestAPileInACrowdedWorldCarriesAHeavyBody(t *testing.T) {
	for _, mass := range []float64{100, 300, 1000} {
		w, box, rock := crowdedWorld(t), rig.Dynamic(physics.Box(20, 20)), rig.Dynamic(physics.Box(60, 30))
		box.Mass, rock.Mass = 1, mass
		for layer := range 3 {
			for i := range 4 - layer%2 {
				w.Spawn(box, rig.At(21*float64(i)+10.5*float64(layer%2), -10-20*float64(layer)))
			}
		}
		top := w.Spawn(rock, rig.At(31.5, -95))
		w.Run(90)
		rig.Near(t, "the rock's height", w.StateOf(top).Position.Y, -75, 0.5)
	}
}
