package systems_test

// Each kind of joint against a closed form.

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

// at returns a point of the scene in the world, where joints want it.
func (s *scene) at(x, y float64) physics.Vec2 { return s.toWorld(vec(x, y)) }

// join spawns a joint, as a body so that events can name it.
func (s *scene) join(j archetypes.Joint) *body {
	return &body{scene: s, id: j.Spawn(s.world).Entity()}
}

func (b *body) joint() *components.JointData { return components.Joint.Get(b.entry()) }

// disc adds a turning circle of radius 10, whose inertia is 50 times its mass.
func (s *scene) disc(mass, x, y float64, options ...archetypes.Option) *body {
	return s.add(archetypes.Rigid(physics.Circle(10), weighing(mass)).With(options...), x, y)
}

// axle adds a disc that is hinged to the world at its centre.
func (s *scene) axle(mass, x, y float64, options ...archetypes.Option) *body {
	b := s.disc(mass, x, y, options...)
	s.join(archetypes.Hinge(donburi.Null, b.entity(), s.at(x, y)))
	return b
}

// swing runs for some seconds, and returns the mean time between upward zero crossings of x and its largest value.
func (s *scene) swing(seconds float64, x func() float64) (period, peak float64) {
	var crossings []float64
	for end, last := s.now+seconds, x(); s.now < end; last = x() {
		s.tick()
		if peak = max(peak, x()); last < 0 && x() >= 0 {
			crossings = append(crossings, s.now-systems.TickDuration(s.world)*x()/(x()-last))
		}
	}
	s.require(len(crossings) > 1, "%d swings", len(crossings))
	return (crossings[len(crossings)-1] - crossings[0]) / float64(len(crossings)-1), peak
}

func TestAPendulumKeepsItsPeriodAndAmplitude(t *testing.T) {
	t.Parallel()
	twoVariants(t, func(t *testing.T, w variant) {
		for _, rate := range []float64{30, 60, 144, 240} {
			for _, degrees := range []float64{5, 60} {
				for _, kind := range []string{"hinge", "rod", "rope"} {
					s, start := w.scene(t, systems.Config{Gravity: earth.Gravity, TickRate: rate}), degrees*math.Pi/180
					from, length := vec(0, 200).Rotate(start), 200.0
					bob := s.disc(1, from.X, from.Y)
					switch kind {
					case "hinge":
						s.join(archetypes.Hinge(donburi.Null, bob.entity(), s.at(0, 0)))
						length += 50.0 / 200 // the bob turns with the arm
					case "rod":
						s.join(archetypes.Rod(bob.entity(), donburi.Null, s.toWorld(from), s.at(0, 0)))
					case "rope":
						s.join(archetypes.Rope(donburi.Null, bob.entity(), s.at(0, 0), s.toWorld(from), 0))
					}
					// The period is the small-angle one over the arithmetic-geometric mean of 1 and cos(θ/2).
					a, b := 1.0, math.Cos(start/2)
					for range 5 {
						a, b = (a+b)/2, math.Sqrt(a*b)
					}
					want, what := 2*math.Pi*math.Sqrt(length/gravity)/a, fmt.Sprint(kind, " from ", degrees, " at ", rate)
					angle := func() float64 { return vec(0, 1).AngleTo(bob.position()) }
					period, _ := s.swing(10, angle)
					_, peak := s.swing(7, angle)
					s.near("the period of a "+what, period, want, 0.001*want)
					s.near("the amplitude of a "+what, peak/start, 1, 0.005)
				}
			}
		}
	})
}

func TestSpringsHaveTheirFrequencyAndDampingRatio(t *testing.T) {
	none := donburi.Null
	kinds := map[string]func(s *scene, b donburi.Entity) archetypes.Joint{
		"distance": func(s *scene, b donburi.Entity) archetypes.Joint {
			return archetypes.Rod(s.disc(5, -500, 0).entity(), b, s.at(-500, 0), s.at(0, 0))
		},
		"slider": func(s *scene, b donburi.Entity) archetypes.Joint {
			return archetypes.Slider(none, b, s.at(0, 0), vec(3, 4))
		},
		"wheel": func(s *scene, b donburi.Entity) archetypes.Joint {
			return archetypes.Wheel(b, none, s.at(0, 0), vec(1, 0))
		},
		"hinge": func(s *scene, b donburi.Entity) archetypes.Joint { return archetypes.Hinge(none, b, s.at(0, 40)) },
		"weld":  func(s *scene, b donburi.Entity) archetypes.Joint { return archetypes.Weld(b, none, s.at(0, 40)) },
		"gear": func(s *scene, b donburi.Entity) archetypes.Joint {
			return archetypes.Gear(s.disc(5, -500, 0).entity(), b, -2)
		},
	}
	for name, kind := range kinds {
		t.Run(name, func(t *testing.T) {
			for _, frequency := range []float64{1, 4, 10} {
				for _, damping := range []float64{0, 0.1, 0.7} {
					s := asWritten.scene(t, systems.Config{NoSleep: true})
					j := s.join(kind(s, s.disc(2, 0, 0).entity()).WithSpring(frequency, damping))
					s.tick()
					rest := j.joint().Travel + 0.05
					j.joint().Spring.Rest = 0.05
					// Samples of a damped swing obey x₂ = p·x₁ - q·x₀, with q = e^(-2ζωt) and p = 2√q·cos(ωt√(1-ζ²)).
					var x [4]float64
					every := math.Round(10 / frequency)
					for i := range x {
						s.run(int(every))
						x[i] = j.joint().Travel - rest
					}
					det := x[1]*x[1] - x[0]*x[2]
					p, q := (x[1]*x[2]-x[0]*x[3])/det, (x[2]*x[2]-x[1]*x[3])/det
					decay := -math.Log(q) / 2
					phase := math.Hypot(decay, math.Acos(p/2/math.Sqrt(q)))
					s.near("the frequency", phase/(2*math.Pi*every*dt), frequency, 0.02*frequency)
					s.near("the damping ratio", decay/phase, damping, max(0.02*damping, 0.001))
				}
			}
		})
	}
}

func TestASpringSagsByGravityOverOmegaSquared(t *testing.T) {
	twoVariants(t, func(t *testing.T, w variant) {
		s := w.scene(t, earth)
		hung, dragged := s.disc(3, 0, 100), s.disc(7, 200, 0)
		s.join(archetypes.Spring(donburi.Null, hung.entity(), s.at(0, 0), s.at(0, 100), 2, 0.7))
		s.join(archetypes.Target(dragged.entity(), s.at(200, 0), 0))
		s.run(180)
		s.nearVec("the hung body", hung.position(), vec(0, 100+gravity/(16*math.Pi*math.Pi)), 0.01)
		s.nearVec("the dragged body", dragged.position(), vec(200, gravity/(100*math.Pi*math.Pi)), 0.01)
	})
}

func TestARopeOfLinksHardlyStretches(t *testing.T) {
	twoVariants(t, func(t *testing.T, w variant) {
		for _, c := range []struct {
			along physics.Vec2
			limit float64
		}{{vec(0, 16), 0.02}, {vec(16, 0), 0.05}} {
			s := w.scene(t, sleepless)
			last, joints := donburi.Null, []*body(nil)
			for i := range 31 {
				part, middle := archetypes.Rigid(physics.Box(16, 4), weighing(1), turned(c.along.Angle())), c.along.Scale(float64(i)+0.5)
				if i == 30 {
					part = archetypes.Rigid(physics.Circle(8), weighing(10))
				}
				next := s.add(part, middle.X, middle.Y).entity()
				joints, last = append(joints, s.join(archetypes.Hinge(last, next, s.toWorld(c.along.Scale(float64(i)))))), next
			}
			s.run(600, func() {
				stretch := 0.0
				for _, j := range joints {
					stretch += j.gap()
				}
				s.atMost("the stretch", stretch/480, c.limit)
			})
		}
	})
}

// gap returns the distance between a joint's anchors.
func (b *body) gap() float64 {
	anchor := func(e donburi.Entity, own physics.Vec2) physics.Vec2 {
		if e == donburi.Null {
			return own
		}
		return (&body{scene: b.scene, id: e}).worldPose().ToWorld(own)
	}
	j := b.joint()
	return anchor(j.A, j.AnchorA).Distance(anchor(j.B, j.AnchorB))
}

func TestAMotorUsesNoMoreThanItsForceAndHoldsItsSpeed(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		s := w.scene(t, space)
		arm, sled, wheel := s.disc(2, 30, 0), s.disc(2, 0, 200), s.disc(2, 0, 400)
		hinge := s.join(archetypes.Hinge(donburi.Null, arm.entity(), s.at(0, 0)).WithMotor(s.handed(3), 3800))
		slider := s.join(archetypes.Slider(donburi.Null, sled.entity(), s.at(0, 200), s.direction(vec(2, 0))).WithMotor(-30, 40))
		s.join(archetypes.Wheel(donburi.Null, wheel.entity(), s.at(0, 400), vec(0, 1)).WithMotor(s.handed(3), 200))
		s.run(60)
		s.near("the arm's spin", arm.spin(), 3800/(2*(50+30*30.0)), 0.002)
		s.near("the hinge's torque", s.handed(hinge.joint().Torque), 3800, 0.01)
		s.nearVec("the sled's velocity", sled.velocity(), vec(-20, 0), 0.002)
		s.nearVec("the slider's force", s.direction(slider.joint().Force), vec(-40, 0), 0.001)
		s.near("the wheel's spin", wheel.spin(), 2, 0.001)
		s.run(120)
		s.near("the arm's spin", arm.spin(), 3, 0.001)
		s.nearVec("the sled's velocity", sled.velocity(), vec(-30, 0), 0.001)
		s.near("the wheel's spin", wheel.spin(), 3, 0.001)
	})
}

func TestLimitsHoldAgainstMotorsAndSpeed(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		s := w.scene(t, earth)
		arm, sled := s.disc(2, 100, 0), s.disc(2, 0, 400, moving(5000, 0))
		hinge := s.join(archetypes.Hinge(donburi.Null, arm.entity(), s.at(0, 0)).WithLimit(-0.5, 0.5).WithMotor(30, 1e8))
		slider := s.join(archetypes.Slider(donburi.Null, sled.entity(), s.at(0, 400), s.direction(vec(1, 0))).WithLimit(-20, 50).WithMotor(100, 1e4))
		for _, want := range [][2]float64{{0.5, 50}, {-0.5, -20}, {0.5, 50}} {
			s.run(60, func() {
				s.atMost("the angle", math.Abs(arm.angle()), 0.501)
				s.near("the sled's place", sled.position().X, 15, 35.01)
			})
			s.near("the hinge's travel", hinge.joint().Travel, want[0], 0.001)
			s.near("the slider's travel", slider.joint().Travel, want[1], 0.01)
			hinge.joint().Motor.Speed *= -1
			slider.joint().Motor.Speed *= -1
		}
	})
}

func TestASliderIsAFrictionlessSlope(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		s, down := w.scene(t, earth), vec(0.8, 0.6)
		sled := s.disc(2, 0, 0, turned(1))
		j := s.join(archetypes.Slider(donburi.Null, sled.entity(), s.at(5, -20), s.direction(down)))
		s.run(60)
		s.nearVec("the velocity", sled.velocity(), down.Scale(0.6*gravity), 0.01)
		s.near("the travel", j.joint().Travel, 0.6*gravity/2, 0.005*0.6*gravity/2)
		s.near("the angle", sled.angle(), 1, 1e-3)
		s.nearVec("the force", s.direction(j.joint().Force), down.PerpBack().Scale(2*0.8*gravity), 0.1)
	})
}

func TestABeadOnATurningRodFliesOutward(t *testing.T) {
	twoVariants(t, func(t *testing.T, w variant) {
		s := w.scene(t, space)
		rod, bead := s.add(archetypes.Platform(physics.Box(400, 2), spinning(2)), 0, 0), s.disc(1, 20, 0, moving(0, 40), spinning(2))
		s.join(archetypes.Slider(rod.entity(), bead.entity(), s.at(20, 0), vec(1, 0)))
		s.run(60)
		s.nearVec("the bead", bead.position(), vec(20*math.Cosh(2), 0).Rotate(2), 0.4)
	})
}

func TestARopeIsSlackUntilItsLengthAndThenStopsDead(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		s := w.scene(t, space)
		a, b := s.disc(1, 0, 0), s.disc(3, 50, 0, moving(100, 0))
		s.join(archetypes.Rope(a.entity(), b.entity(), s.at(0, 0), s.at(50, 0), 150))
		s.run(59)
		s.nearVec("the velocity while slack", a.velocity(), vec(0, 0), exact)
		s.run(30)
		s.nearVec("one velocity", a.velocity(), vec(75, 0), 0.1)
		s.nearVec("the other", b.velocity(), vec(75, 0), 0.1)
		s.near("the length", a.position().Distance(b.position()), 150, 0.05)
	})
}

func TestAWeldCarriesItsLoadAndMakesOneBodyOfTwo(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		s := w.scene(t, earth)
		beam := s.add(archetypes.Rigid(physics.Box(100, 10).Offset(50, 0), weighing(3)), 0, 0)
		j := s.join(archetypes.Weld(s.rect(-20, -20, 5, 20).entity(), beam.entity(), s.at(0, 0)))
		s.run(20)
		s.nearVec("the beam", beam.position(), vec(0, 0), 0.001)
		s.nearVec("the force", s.direction(j.joint().Force), vec(0, -3*gravity), 0.1)
		s.near("the torque", s.handed(j.joint().Torque), -3*gravity*50, 5)

		s = w.scene(t, space)
		a, b := s.disc(1, -20, 0, moving(0, -90)), s.disc(1, 20, 0, moving(0, 90))
		s.join(archetypes.Weld(a.entity(), b.entity(), s.at(7, 3)))
		s.run(300)
		s.near("the spin", a.spin(), 90*20/(50+20*20.0), 0.01)
		s.near("the bend", a.angle()-b.angle(), 0, 1e-3)
	})
}

func TestATargetPullsWithNoMoreThanItsForce(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		for _, frequency := range []float64{5, 0} {
			s := w.scene(t, space)
			b := s.disc(2, 0, 0)
			j := s.join(archetypes.Target(b.entity(), s.at(0, 0), 100).WithSpring(frequency, 1))
			s.runUntilAsleep(b)
			j.joint().AnchorA = s.at(600, 800)
			s.run(60, func() { s.atMost("the force", j.joint().Force.Length(), 100.001) })
			s.nearVec("the velocity", b.velocity(), vec(30, 40), 0.05)
			j.joint().Motor.MaxForce = 0
			s.run(120)
			s.nearVec("the body", b.position(), vec(600, 800), 0.01)
		}
	})
}

func TestGearsShareATorque(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		s := w.scene(t, space)
		a, b := s.axle(2, 0, 0, turned(1), archetypes.Set(components.Torque, 1100.0)), s.axle(4, 100, 0, turned(-2))
		s.join(archetypes.Gear(a.entity(), b.entity(), -1.5))
		s.run(60)
		s.near("the spin", a.spin(), 1100/(100+1.5*1.5*200), 0.001)
		s.near("the other's angle", b.angle()+2, -1.5*(a.angle()-1), 1e-4)
	})
}

func TestAPulleyIsAtwoodsMachine(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		for _, ratio := range []float64{1, 2} {
			s := w.scene(t, earth)
			a, b := s.disc(3, 0, 300), s.disc(2, 100, 300)
			j := s.join(archetypes.Pulley(a.entity(), b.entity(), s.at(0, 300), s.at(0, 0), s.at(100, 0), s.at(100, 300), ratio))
			s.run(30)
			rise := gravity * (3*ratio - 2) / (3*ratio*ratio + 2)
			s.nearVec("the light one's velocity", b.velocity(), vec(0, -rise/2), 0.02)
			s.nearVec("the heavy one's", a.velocity(), vec(0, ratio*rise/2), 0.02)
			s.near("the force", j.joint().Force.Y, -2*(gravity+rise), 0.5)
			s.run(120, func() { s.atLeast("the rope left under the pulley", b.position().Y, 3.9) })
		}
	})
}

func TestARatchetTurnsOneWayAndFallsBackToItsLastTooth(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		s := w.scene(t, space)
		wheel := s.axle(2, 0, 0, spinning(3), archetypes.Set(components.Torque, -200.0))
		s.join(archetypes.Ratchet(donburi.Null, wheel.entity(), s.handed(0.5)))
		s.run(90)
		s.near("the furthest angle", wheel.angle(), 3*3/(2*2.0), 0.01)
		s.run(90)
		s.near("the angle at rest", wheel.angle(), 2, 1e-3)
		write(wheel, components.Rotation, s.handed(-7.2))
		s.run(90)
		s.near("the angle after the game turned it back", wheel.angle(), -7.5, 1e-3)
	})
}

func TestACarDrivesAtItsWheelsSpeed(t *testing.T) {
	twoVariants(t, func(t *testing.T, w variant) {
		s := w.scene(t, earth)
		s.floor()
		chassis := s.add(archetypes.Rigid(physics.Box(80, 16), weighing(4)), 0, -30)
		for _, x := range []float64{-30, 30} {
			s.join(archetypes.Wheel(chassis.entity(), s.disc(1, x, -10).entity(), s.at(x, -10), vec(0, 1)).WithMotor(s.handed(20), 1e4))
		}
		s.run(240)
		s.nearVec("the velocity", chassis.velocity(), vec(200, 0), 1)
		// Each spring is tuned to the reduced mass, 4/5, and carries half of the chassis.
		s.near("the height", chassis.position().Y, -30+2*gravity/(0.8*64*math.Pi*math.Pi), 0.2)
	})
}
