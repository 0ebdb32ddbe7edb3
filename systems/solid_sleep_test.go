package systems_test

// Scenes that must come to rest and sleep.

import (
	"fmt"
	"math"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func TestAPyramidSleepsUnderAFarHeavierTop(t *testing.T) {
	t.Parallel()
	for _, density := range []float64{10, 30, 100, 200, 300, 1e4} {
		t.Run(fmt.Sprint(density), func(t *testing.T) {
			s := asWritten.scene(t, inMeters)
			s.floor()
			boxes := s.pyramid(10, 2, 2, archetypes.Rigid(physics.Box(2, 2)))
			top := boxes[len(boxes)-1]
			top.archetype, top.start.Y = top.archetype.With(weighing(4*density)), -21
			energy := newLedger(10, boxes)
			s.run(120, energy.note)
			s.sleepsBy(600, boxes...)
			s.nearVec("the top box", top.position(), vec(0, -19), 0.1)
			s.atMost("the rise of energy", energy.rise, 0.01*energy.inPlay)
		})
	}
}

func TestAPyramidThatIsBornOverlappingPartsAndSleeps(t *testing.T) {
	for _, base := range []int{4, 7} {
		for _, share := range []float64{0.75, 0.5, 0.95} {
			s := asWritten.scene(t, inMeters)
			s.rect(-50, 0.5-share/2, 50, 5)
			boxes := s.pyramid(base, share, share, archetypes.Rigid(physics.Box(1, 1)))
			s.sleepsBy(600, boxes...)
			s.atMost("the deepest overlap", deepestOverlap(boxes...), 0.01)
		}
	}
}

func TestBallsThatAreCrammedIntoARoomSettleAndSleep(t *testing.T) {
	s := asWritten.scene(t, systems.Config{UnitsPerMeter: 1})
	walls := s.room(20, 19.5, 1)
	var balls []*body
	for n := range 625 {
		balls = append(balls, s.add(archetypes.Rigid(physics.Circle(0.5)), 0.72*float64(n/25)-8.75, 8.75-0.72*float64(n%25)))
	}
	s.sleepsBy(600, balls...)
	s.atMost("the deepest overlap", deepestOverlap(balls...), 0.2801)
	for _, ball := range balls {
		for _, wall := range walls {
			s.atMost("a ball's depth in a wall", overlap(ball, wall), 0.01)
		}
	}
}

func TestAHeavyCartOnLightWheelsSleepsWithItsAxlesClosed(t *testing.T) {
	for _, rolling := range []float64{0, 0.02} {
		s := asWritten.scene(t, systems.Config{Gravity: vec(0, 22), UnitsPerMeter: 1})
		s.floor()
		cart := s.add(archetypes.Rigid(physics.Box(2, 0.5).Offset(0, -0.25), weighing(1000)), 0, -2)
		var axles []*body
		for _, x := range []float64{-0.9, 0.9} {
			wheel := s.add(archetypes.Rigid(physics.Circle(0.1), weighing(1.6), archetypes.Set(components.RollingResistance, rolling)), x, -1.85)
			axles = append(axles, s.join(archetypes.Hinge(cart.entity(), wheel.entity(), wheel.start)))
		}
		s.run(40, func() { s.atMost("an axle's gap", max(axles[0].gap(), axles[1].gap()), 0.01) })
		s.sleepsBy(184, cart)
		s.nearVec("the cart", cart.position(), vec(0, -0.25), 0.005)
	}
}

func TestARingOnSprungWeldsSleeps(t *testing.T) {
	for _, turn := range []float64{0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7} {
		const sides, length = 7, 2 * math.Pi * 2 / 7
		s := asWritten.scene(t, inMeters)
		s.floor()
		var ring []*body
		for i := range sides {
			angle := turn + 2*math.Pi*float64(i)/sides
			at := vec(2, 0).Rotate(angle)
			ring = append(ring, s.add(archetypes.Rigid(physics.Capsule(1, length+1), turned(angle), surface(0.3, 0), archetypes.Set(components.Layers, components.LayersData{Group: 1})), at.X, at.Y-10))
		}
		for i, a := range ring {
			s.join(archetypes.Weld(a.entity(), ring[(i+1)%sides].entity(), a.start.Add(vec(0, length/2).Rotate(a.angle()))).WithSpring(5, 0))
		}
		s.sleepsBy(968, ring...)
	}
}

func TestAMotorThatIsStalledSleepsUntilItIsFreed(t *testing.T) {
	s := asWritten.scene(t, earth)
	lid := s.rect(-50, -130, 50, -110)
	ram := s.add(archetypes.Rigid(physics.Box(20, 20), weighing(1)), 0, 0)
	s.join(archetypes.Slider(donburi.Null, ram.entity(), vec(0, 0), vec(0, -1)).WithMotor(100, 1e4).WithLimit(0, 200))
	s.sleepsBy(120, ram)
	s.near("its height", ram.position().Y, -100, 0.25)
	lid.remove()
	s.sleepsBy(240, ram)
	s.near("its height", ram.position().Y, -200, 0.01)
}

func TestAScissorJackSleepsAtItsLimit(t *testing.T) {
	s := asWritten.scene(t, inMeters)
	var links []*body
	left, right := donburi.Null, donburi.Null
	half := vec(2.5, 0).Rotate(0.15)
	for level := range 3 {
		y := -half.Y * float64(2*level+1)
		rising := s.add(archetypes.Rigid(physics.Capsule(5.3, 0.3), turned(-0.15), ghostly), 0, y)
		falling := s.add(archetypes.Rigid(physics.Capsule(5.3, 0.3), turned(0.15), ghostly), 0, y)
		s.join(archetypes.Hinge(left, rising.entity(), vec(-half.X, y+half.Y)))
		if level == 0 {
			s.join(archetypes.Wheel(right, falling.entity(), vec(half.X, 0), vec(1, 0)).WithSpring(0, 0))
		} else {
			s.join(archetypes.Hinge(right, falling.entity(), vec(half.X, y+half.Y)))
		}
		s.join(archetypes.Hinge(rising.entity(), falling.entity(), vec(0, y)))
		left, right = falling.entity(), rising.entity()
		links = append(links, rising, falling)
	}
	ram := s.join(archetypes.Rod(donburi.Null, links[3].entity(), vec(-half.X, 0), vec(0.5, links[3].start.Y)).WithLimit(0.2, 5.5).WithMotor(0.5, 2000))
	s.sleepsBy(600, links...)
	s.near("the ram's length", ram.joint().Travel, 5.5, 0.001)
}

// ragDoll adds eleven capsules whose hinges have limits and friction.
func (s *scene) ragDoll(d random, x, y float64) (parts []*body) {
	part := func(width, height, dx, dy float64) *body {
		parts = append(parts, s.add(archetypes.Rigid(physics.Capsule(width, height), moving(d.between(-100, 100), 0)), x+dx, y+dy))
		return parts[len(parts)-1]
	}
	hinge := func(a, b *body, dx, dy float64) *body {
		s.join(archetypes.Hinge(a.entity(), b.entity(), vec(x+dx, y+dy)).WithLimit(-1, 1).WithMotor(0, 2e4))
		return b
	}
	torso := part(14, 36, 0, 0)
	hinge(torso, part(12, 13, 0, -25), 0, -18)
	for _, side := range []float64{-1, 1} {
		hinge(hinge(torso, part(18, 6, 16*side, -12), 7*side, -12), part(18, 5, 33*side, -12), 25*side, -12)
		hinge(hinge(torso, part(7, 22, 5*side, 28), 5*side, 18), part(6, 22, 5*side, 49), 5*side, 39)
	}
	return parts
}

func TestEveryRagDollSleeps(t *testing.T) {
	t.Parallel()
	for seed := range count(30) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			s := asWritten.scene(t, earth)
			s.floor()
			s.sleepsBy(600, s.ragDoll(seeded(seed), 0, -100)...)
		})
	}
}

func TestAHeapOfRagDollsSleeps(t *testing.T) {
	t.Parallel()
	for seed := range count(20) / 10 {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			s, d := asWritten.scene(t, earth), seeded(seed)
			s.room(200, 2000, 20)
			var parts []*body
			for i := range 10 {
				parts = append(parts, s.ragDoll(d, d.between(-50, 50), 920-100*float64(i))...)
			}
			s.sleepsBy(900, parts...)
		})
	}
}

func TestHeapsOfCapsulesAndThinPlanksSleepAndLoseNothing(t *testing.T) {
	for seed := range count(6) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			s, d := asWritten.scene(t, earth), seeded(seed)
			s.room(240, 1000, 2)
			var heap []*body
			for i := range 80 {
				shape := physics.Capsule(d.between(14, 26), d.between(4, 12))
				if seed%2 == 1 {
					shape = []physics.Shape{physics.Box(5, 5), physics.Box(d.between(10, 26), 0.33)}[i%2]
				}
				heap = append(heap, s.add(archetypes.Rigid(shape, turned(d.between(0, 3))), float64(i%8)*28-98, 480-float64(i/8)*30))
			}
			s.sleepsBy(600, heap...)
			for _, b := range heap {
				s.require(math.Abs(b.position().X) < 120 && b.position().Y < 500, "a body is at %v", b.position())
			}
		})
	}
}
