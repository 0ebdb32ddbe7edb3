package systems_test

// Scenes that could gain energy from nowhere.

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

var ghostly = archetypes.Set(components.Layers, components.LayersData{Ignore: math.MaxUint64})

func TestAHubWithAnyNumberOfSpokesHoldsStill(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		kind   string
		spokes int
	}{{"weld", 23}, {"hinge", 23}, {"weld", 120}, {"rod", 120}, {"rod", 1000}} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			s := asWritten.scene(t, sleepless)
			hub := s.add(archetypes.Rigid(physics.Circle(20), ghostly), 0, 0)
			s.join(archetypes.Hinge(donburi.Null, hub.entity(), vec(0, 0)))
			bodies := []*body{hub}
			for i := range c.spokes {
				at := vec(200, 0).Rotate(2 * math.Pi * float64(i) / float64(c.spokes))
				ball := s.add(archetypes.Rigid(physics.Circle(8), ghostly), at.X, at.Y)
				bodies = append(bodies, ball)
				s.join(map[string]archetypes.Joint{
					"weld":  archetypes.Weld(hub.entity(), ball.entity(), at),
					"hinge": archetypes.Hinge(hub.entity(), ball.entity(), at),
					"rod":   archetypes.Rod(hub.entity(), ball.entity(), at.Scale(0.1), at),
				}[c.kind])
			}
			energy := newLedger(gravity, bodies)
			s.run(90, energy.note, func() {
				if c.kind != "rod" { // balls on rods swing down
					s.atMost("the top speed", topSpeed(bodies...), 0.01)
				}
			})
			s.atMost("the rise of energy", energy.rise, 0.01*energy.inPlay+0.01*energy.weight())
			s.near("the hub's place", hub.position().Length(), 0, 0.1)
		})
	}
}

func TestAMeshHungByACornerNeverGainsEnergy(t *testing.T) {
	t.Parallel()
	for _, kind := range []string{"weld", "hinge", "rod"} {
		t.Run(kind, func(t *testing.T) {
			const size, spacing = 20, 12
			s := asWritten.scene(t, sleepless)
			var bodies []*body
			for n := range size * size {
				b := s.add(archetypes.Rigid(physics.Circle(5), ghostly), spacing*float64(n%size), spacing*float64(n/size))
				bodies = append(bodies, b)
				for _, back := range []int{1, size} {
					if n < back || back == 1 && n%size == 0 {
						continue
					}
					a := bodies[n-back]
					s.join(map[string]archetypes.Joint{
						"weld":  archetypes.Weld(a.entity(), b.entity(), a.start.Lerp(b.start, 0.5)),
						"hinge": archetypes.Hinge(a.entity(), b.entity(), a.start.Lerp(b.start, 0.5)),
						"rod":   archetypes.Rod(a.entity(), b.entity(), a.start, b.start),
					}[kind])
				}
			}
			s.join(archetypes.Hinge(donburi.Null, bodies[0].entity(), vec(0, 0)))
			energy := newLedger(gravity, bodies)
			start := energy.lowest
			s.run(200, energy.note, func() { s.atMost("the energy", energy.now, start+1e-3*energy.inPlay) })
			// Until iteration is found to fail, its joints stretch by up to a quarter, and they then give that height back.
			s.atMost("the rise of energy", energy.rise, 0.25*energy.weight()*spacing*size/2)
		})
	}
}

func TestBoxesInADrumThatAMotorTurnsAreNotFiredAway(t *testing.T) {
	t.Parallel()
	s := asWritten.scene(t, inMeters)
	wide, tall := physics.Box(20, 1), physics.Box(1, 20)
	drum := s.add(archetypes.Rigid(must(physics.Compound(wide.Offset(0, 10), wide.Offset(0, -10), tall.Offset(10, 0), tall.Offset(-10, 0))), weighing(4000)), 0, 0)
	s.join(archetypes.Hinge(donburi.Null, drum.entity(), vec(0, 0)).WithMotor(25*math.Pi/180, 1e8))
	var boxes []*body
	for n := range 45 * 45 {
		boxes = append(boxes, s.add(archetypes.Rigid(physics.Box(0.25, 0.25)), 0.4*float64(n%45)-9, 0.4*float64(n/45)-9))
	}
	s.run(240, func() {
		s.log = s.log[:0]
		s.atMost("the top speed", topSpeed(boxes...), 25)
	})
	s.near("the drum's angle", drum.angle(), 100*math.Pi/180, 1e-3)
	for _, b := range boxes {
		at := b.position().Rotate(-drum.angle())
		s.atMost("a box's distance from the middle", max(math.Abs(at.X), math.Abs(at.Y)), 9.5)
	}
}

func TestAHingedBarNeverSwingsAboveItsStart(t *testing.T) {
	for _, length := range []float64{6, 20, 200} {
		s := asWritten.scene(t, earth)
		bar := s.add(archetypes.Rigid(physics.Box(length, 4)), length/2, 0)
		s.join(archetypes.Hinge(donburi.Null, bar.entity(), vec(0, 0)))
		highest, lately := -1.0, -1.0
		s.tick()
		for tick := range 5 * 60 * 60 {
			s.game.Update()
			height := -math.Sin(bar.angle())
			highest = max(highest, height)
			if tick > 5*60*60-600 {
				lately = max(lately, height)
			}
		}
		s.atMost("how far its last swings fall short, in degrees", -math.Asin(lately)*180/math.Pi, 300/length)
		s.atMost("its greatest angle above the start, in degrees", math.Asin(highest)*180/math.Pi, 1)
	}
}

func TestABoxThatSlidesIntoAWedgeStopsDead(t *testing.T) {
	twoVariants(t, func(t *testing.T, w variant) {
		for _, degrees := range []float64{1, 3, 10} {
			for _, speed := range []float64{40, 400, 4000} {
				for _, cfg := range []systems.Config{space, earth} {
					s, slope := w.scene(t, cfg), math.Tan(degrees*math.Pi/180)
					s.floor(slick)
					// The box's leading top corner meets the roof when its centre is at x = 100.
					s.add(archetypes.Ground(must(physics.Polygon(vec(-200, -24-306*slope), vec(200, -24+94*slope), vec(200, -200), vec(-200, -200))), slick), 0, 0)
					box := s.add(archetypes.Body(heroBox, slick, moving(speed, 0)), 80, -12)
					s.run(40)
					s.run(20, func() {
						s.atMost(fmt.Sprint("its speed at ", degrees, "° from ", speed), box.velocity().Length(), 0.005/slope)
						s.near("its place", box.position().X, 100, 0.25/slope)
					})
				}
			}
		}
	})
}

func TestAStackIsNotDisturbedByAChangeOfTimeScale(t *testing.T) {
	for seed := range 12 {
		s, d := asWritten.scene(t, earth), seeded(seed)
		s.floor()
		var boxes []*body
		for i := range 8 {
			boxes = append(boxes, s.add(archetypes.Rigid(physics.Box(30, 20)), d.between(-3, 3), -10-20*float64(i)))
		}
		calm := func() { s.atMost(fmt.Sprint("the top speed for seed ", seed), topSpeed(boxes...), 20) }
		s.run(3, calm)
		for range 3 {
			systems.SetTimeScale(s.world, []float64{1e-6, 1e-4, 1e-2, 0.1}[seed%4])
			s.run([]int{30, 1, 5}[seed%3], calm)
			systems.SetTimeScale(s.world, 1)
			s.run(10, calm)
		}
	}
}

func TestAJointsLoadIsItsWeightAtAnyTimeScale(t *testing.T) {
	for _, scale := range []float64{1e-6, 1e-4, 1e-3, 0.1, 4} {
		s := asWritten.scene(t, sleepless)
		upper, lower := s.add(archetypes.Rigid(physics.Box(10, 30), weighing(1)), 0, 15), s.add(archetypes.Rigid(physics.Box(10, 30), weighing(30)), 0, 45)
		top := s.join(archetypes.Hinge(donburi.Null, upper.entity(), vec(0, 0)))
		s.join(archetypes.Hinge(upper.entity(), lower.entity(), vec(0, 30)))
		s.run(60)
		for _, next := range []float64{scale, 1} {
			systems.SetTimeScale(s.world, next)
			s.run(30, func() {
				s.nearVec(fmt.Sprint("the load at ", next), top.joint().Force, vec(0, -31*gravity), 0.01*31*gravity)
			})
		}
	}
}

func TestACharacterDoesNotReboundFromLightBoxes(t *testing.T) {
	for _, mass := range []float64{100, 20, 1, 0.01} {
		for _, x := range []float64{0, 4} {
			s := asWritten.scene(t, earth)
			s.floor()
			s.pyramid(5, 20, 16, archetypes.Rigid(physics.Box(20, 16), weighing(mass)))[14].remove()
			hero := s.add(archetypes.Player(heroBox), x, -64-12-64)
			lowest, rebound := math.Inf(-1), 0.0
			s.run(120, func() {
				lowest = max(lowest, hero.position().Y)
				rebound = max(rebound, lowest-hero.position().Y)
			})
			s.atMost(fmt.Sprint("its rebound from boxes of ", mass), rebound, 2)
			s.near("its height", hero.position().Y, -76, 2)
		}
	}
}

func TestTheCentreOfMassOfJointedBodiesInFlightIsExact(t *testing.T) {
	t.Parallel()
	for _, rate := range []float64{30, 60, 144} {
		for _, kind := range []string{"chain", "mesh", "slack rope"} {
			s, d := asWritten.scene(t, systems.Config{Gravity: earth.Gravity, TickRate: rate}), seeded(1)
			var bodies []*body
			for n := range map[string]int{"chain": 6, "mesh": 256, "slack rope": 1}[kind] {
				b := s.add(archetypes.Rigid(physics.Box(8, 4), weighing(d.between(1, 9)), moving(d.between(200, 300), d.between(-500, -400))), 12*float64(n%16), 12*float64(n/16))
				bodies = append(bodies, b)
				if n%16 > 0 {
					s.join(archetypes.Hinge(bodies[n-1].entity(), b.entity(), b.start.Sub(vec(6, 0))))
				}
				if n >= 16 {
					s.join(archetypes.Hinge(bodies[n-16].entity(), b.entity(), b.start.Sub(vec(0, 6))))
				}
			}
			if kind == "slack rope" {
				s.join(archetypes.Rope(donburi.Null, bodies[0].entity(), vec(0, 10), vec(1, 0), 1e4))
			}
			center := func() (at, velocity physics.Vec2) {
				mass := 0.0
				for _, b := range bodies {
					state := b.mechanics()
					at, velocity, mass = at.AddScaled(state.Center, state.Mass), velocity.Add(state.Momentum()), mass+state.Mass
				}
				return at.Scale(1 / mass), velocity.Scale(1 / mass)
			}
			from, velocity := center()
			s.run(int(2*rate), func() {
				at, _ := center()
				s.nearVec("the centre of the "+kind, at, parabola(from, velocity, earth.Gravity, s.now), exact)
			})
		}
	}
}

// The heavy box leans on a wall, so the solver moves both boxes as they meet.
func TestAHardDeadHitBetweenSupportedBodiesDoesNotBounce(t *testing.T) {
	for _, mass := range []float64{1, 3, 7.5} {
		s := asWritten.scene(t, earth)
		s.floor(slick)
		s.rect(-100, -400, -20, 0, slick)
		s.add(archetypes.Body(physics.Box(30, 30), slick, weighing(1)), 0, -15)
		heavy := s.add(archetypes.Body(physics.Box(40, 40), slick, weighing(mass), accelerating(-100, 0)), 0, -150)
		s.run(60, func() {
			s.atLeast("the heavy box's speed downward", heavy.velocity().Y, -0.05*math.Sqrt(2*gravity*100))
		})
		s.near("the heavy box's height", heavy.position().Y, -50, 0.25)
	}
}
