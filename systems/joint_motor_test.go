package systems_test

// Linear springs and motor joints against closed forms, at several tick rates.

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

// atTickRates runs a test at each rate. It gets a function that makes a scene at that rate.
func atTickRates(t *testing.T, test func(newScene func(systems.Config) *scene)) {
	for _, rate := range []float64{30, 60, 144, 240} {
		t.Run(fmt.Sprint(rate, " Hz"), func(t *testing.T) {
			test(func(cfg systems.Config) *scene {
				cfg.TickRate = rate
				return asWritten.scene(t, cfg)
			})
		})
	}
}

func (s *scene) runFor(seconds float64, checks ...func()) {
	s.t.Helper()
	s.run(int(math.Round(seconds/systems.TickDuration(s.world))), checks...)
}

// oscillatesAt checks the frequency and damping ratio of x. Samples of e^(-ζωt)·cos(ωt√(1-ζ²)+φ) obey
// x₂ = p·x₁ - q·x₀, with q = e^(-2ζω·dt) and p = 2√q·cos(ω√(1-ζ²)·dt), so four give ω and ζ.
func (s *scene) oscillatesAt(what string, frequency, damping float64, value func() float64) {
	s.t.Helper()
	tick := systems.TickDuration(s.world)
	ticks := max(1, math.Round(1/(6*frequency*tick)))
	var x [4]float64
	for i := range x {
		s.run(int(ticks))
		x[i] = value()
	}
	det := x[1]*x[1] - x[0]*x[2]
	p, q := (x[1]*x[2]-x[0]*x[3])/det, (x[2]*x[2]-x[1]*x[3])/det
	decay := -math.Log(q) / 2 / (ticks * tick)
	omega := math.Hypot(decay, math.Acos(p/2/math.Sqrt(q))/(ticks*tick))
	s.near("the frequency of "+what, omega/2/math.Pi, frequency, 0.02*frequency)
	s.near(fmt.Sprint("the damping ratio of ", what, " of ", frequency, " Hz"), decay/omega, damping, 0.02*damping+1e-3)
}

// sprungJoints returns each joint that can have a linear spring, with its anchors at the origins of its bodies.
func sprungJoints(a, b donburi.Entity, frequency, damping float64) map[string]archetypes.Joint {
	motor := archetypes.Motor(a, b, vec(0, 0), 0).WithLinearSpring(frequency, damping)
	return map[string]archetypes.Joint{
		"a hinge":              archetypes.Joint{Kind: components.HingeJoint, A: a, B: b}.WithLinearSpring(frequency, damping),
		"a weld":               archetypes.Joint{Kind: components.WeldJoint, A: a, B: b}.WithLinearSpring(frequency, damping),
		"a motor joint":        motor,
		"a capped motor joint": motor.WithStrength(1e9, 1e9),
	}
}

func TestALinearSpringHasItsFrequencyAndDampingRatio(t *testing.T) {
	atTickRates(t, func(newScene func(systems.Config) *scene) {
		for name := range sprungJoints(0, 0, 0, 0) {
			for _, frequency := range []float64{1, 4, 10} {
				for _, damping := range []float64{0, 0.1, 0.7} {
					s := newScene(systems.Config{NoSleep: true})
					a, b := s.disc(5, 0, 0), s.disc(2, 6, 8)
					s.join(sprungJoints(a.entity(), b.entity(), frequency, damping)[name])
					s.oscillatesAt(name, frequency, damping, func() float64 { return b.position().Sub(a.position()).Dot(vec(0.6, 0.8)) })
				}
			}
		}
	})
}

func TestAMotorJointsAngleHasItsFrequencyAndDampingRatio(t *testing.T) {
	atTickRates(t, func(newScene func(systems.Config) *scene) {
		for _, strength := range []float64{0, 1e9} {
			for _, frequency := range []float64{1, 4, 10} {
				for _, damping := range []float64{0, 0.1, 0.7} {
					s := newScene(systems.Config{NoSleep: true})
					a, b := s.disc(5, 0, 0), s.disc(2, 0, 0)
					j := archetypes.Motor(a.entity(), b.entity(), vec(0, 0), 0.3).WithSpring(frequency, damping).WithStrength(0, strength)
					j.Spring.Rest = 0.2
					s.join(j)
					s.oscillatesAt("the angle", frequency, damping, func() float64 { return b.angle() - a.angle() - 0.5 })
				}
			}
		}
	})
}

func TestALinearSpringSagsByGravityOverOmegaSquaredAndSleeps(t *testing.T) {
	atTickRates(t, func(newScene func(systems.Config) *scene) {
		for name := range sprungJoints(0, 0, 0, 0) {
			for _, frequency := range []float64{2, 10, 100} {
				s := newScene(earth)
				b := s.disc(3, 0, 0)
				j := s.join(sprungJoints(donburi.Null, b.entity(), frequency, 0.7)[name])
				s.runFor(3)
				omega := 2 * math.Pi * frequency
				sag := gravity / (omega * omega)
				s.nearVec("the sag of "+name, b.position(), vec(0, sag), 0.01*sag)
				s.nearVec("the force of "+name, j.joint().Force, vec(0, -3*gravity), 0.03*gravity)
				s.require(b.asleep(), "%s of %g Hz is awake", name, frequency)
			}
		}
	})
}

func TestTwoFreeBodiesKeepTheirMomentaThroughALinearSpringOrFriction(t *testing.T) {
	t.Parallel()
	atTickRates(t, func(newScene func(systems.Config) *scene) {
		for _, damping := range []float64{0, 0.5} {
			for _, name := range []string{"a hinge", "a weld", "a motor joint", "friction"} {
				s := newScene(systems.Config{NoSleep: true})
				a, b := s.disc(5, 0, 0, moving(0, -20)), s.disc(2, 20, 0, moving(10, 90))
				joints := sprungJoints(a.entity(), b.entity(), 2, damping)
				joints["friction"] = archetypes.Friction(a.entity(), b.entity(), 500, 5000)
				s.join(joints[name])
				linear, angular := momenta(a, b)
				s.runFor(3, func() {
					nowLinear, nowAngular := momenta(a, b)
					s.nearVec("the momentum with "+name, nowLinear, linear, 1e-4*linear.Length())
					s.near(fmt.Sprint("the angular momentum with ", name, " and a damping ratio of ", damping), nowAngular, angular, 0.005*math.Abs(angular))
				})
			}
		}
	})
}

func TestAnUndampedLinearSpringKeepsTheEnergyOfSpinningBodies(t *testing.T) {
	atTickRates(t, func(newScene func(systems.Config) *scene) {
		for _, name := range []string{"a hinge", "a weld"} {
			s := newScene(systems.Config{NoSleep: true})
			a, b := s.disc(5, 0, 0, spinning(5)), s.disc(2, 20, 0, moving(10, 90), spinning(5))
			s.join(sprungJoints(a.entity(), b.entity(), 2, 0)[name])
			const omega = 2 * math.Pi * 2
			const stiffness = 5. * 2 / (5 + 2) * omega * omega
			energy := func() float64 { return kineticEnergy(a, b) + stiffness*a.position().DistanceSquared(b.position())/2 }
			start := energy()
			s.runFor(10, func() { s.near("the energy with "+name, energy(), start, 0.01*start) })
		}
	})
}

func TestAMotorJointBringsABodyToAPoseOnAnother(t *testing.T) {
	atTickRates(t, func(newScene func(systems.Config) *scene) {
		s := newScene(space)
		base, b := s.rect(90, 90, 110, 110, turned(math.Pi/2)), s.disc(2, 0, 0)
		j := s.join(archetypes.Motor(base.entity(), b.entity(), vec(0, 0), 0).WithStrength(2e4, 2e4))
		for _, pose := range []struct{ x, angle float64 }{{40, 1}, {-30, -7}} {
			j.joint().AnchorA, j.joint().Angle = vec(pose.x, 0), pose.angle
			s.runFor(4)
			s.nearVec("the position", b.position(), vec(100, 100+pose.x), 0.01)
			s.near("the angle", b.angle(), math.Pi/2+pose.angle, 1e-3)
			s.near("the travel", j.joint().Travel, 0, 1e-3)
			s.require(b.asleep(), "it is awake at its pose")
		}
	})
}

func TestAMotorJointPullsNoHarderThanItsCaps(t *testing.T) {
	atTickRates(t, func(newScene func(systems.Config) *scene) {
		for _, toward := range []physics.Vec2{vec(1, 0), vec(-0.6, 0.8)} {
			s := newScene(space)
			b := s.disc(2, 0, 0)
			j := s.join(archetypes.Motor(donburi.Null, b.entity(), toward.Scale(1000), -20).WithStrength(600, 400))
			s.runFor(1, func() {
				s.nearVec("the force", j.joint().Force, toward.Scale(600), 0.6)
				s.near("the torque", j.joint().Torque, -400, 0.4)
			})
			s.nearVec("the position", b.position(), toward.Scale(600./2/2), 0.15)
			s.near("the angle", b.angle(), -400./100/2, 0.002)
		}
	})
}

func TestAFrictionJointStopsABodyInItsStoppingDistance(t *testing.T) {
	atTickRates(t, func(newScene func(systems.Config) *scene) {
		for _, along := range []physics.Vec2{vec(0, 1), vec(-0.6, 0.8), vec(1, 0).Rotate(0.1)} {
			for _, swapped := range []bool{false, true} {
				s := newScene(space)
				b := s.disc(2, 500, 300, moving(200*along.X, 200*along.Y), spinning(10))
				j := archetypes.Friction(donburi.Null, b.entity(), 2*400, 100*25)
				if swapped {
					j.A, j.B = j.B, j.A
				}
				s.join(j)
				s.runFor(2)
				s.nearVec("the way that it slid", b.position().Sub(vec(500, 300)), along.Scale(200*200/(2*400)), 0.05)
				s.near("the angle that it turned", b.angle(), 10*10/(2*25), 0.002)
				s.require(b.asleep(), "it is awake")
			}
		}
	})
}

func TestAFrictionJointHoldsUpToItsCapInEveryDirection(t *testing.T) {
	atTickRates(t, func(newScene func(systems.Config) *scene) {
		for _, along := range []physics.Vec2{vec(0, 1), vec(-0.6, 0.8), vec(1, 0).Rotate(0.1)} {
			for _, push := range []float64{380, 440} {
				s := newScene(space)
				b := s.disc(2, 0, 0, accelerating(push*along.X, push*along.Y))
				s.join(archetypes.Friction(donburi.Null, b.entity(), 2*400, 0))
				s.runFor(1)
				// In the first sub-step of a push its direction is not known yet, and friction may give only 1/√2 of the cap.
				slid := max(push-400, 0) / 2
				s.nearVec(fmt.Sprint("the position under a push of ", push), b.position(), along.Scale(slid), 0.05+0.01*slid)
			}
		}
	})
}

func TestAFrictionJointCarriesABodyRoundOnATurntable(t *testing.T) {
	atTickRates(t, func(newScene func(systems.Config) *scene) {
		s := newScene(space)
		table := s.add(archetypes.Platform(physics.Circle(100), turned(0), spinning(1)), 0, 0)
		b := s.disc(2, 50, 0, moving(0, 50), spinning(1))
		s.join(archetypes.Friction(table.entity(), b.entity(), 2*400, 5000))
		s.runFor(2)
		s.nearVec("the position", b.position(), vec(50, 0).Rotate(2), 0.5)
		s.near("the angle", b.angle(), 2, 1e-3)
	})
}

func TestAMotorJointWithNoSpringTurnsAtItsSpeedHoweverSlowly(t *testing.T) {
	atTickRates(t, func(newScene func(systems.Config) *scene) {
		for _, torque := range []float64{0, 1e6} {
			for _, speed := range []float64{-3, 1e-3} {
				s := newScene(earth)
				b := s.disc(2, 0, 0)
				s.join(archetypes.Friction(donburi.Null, b.entity(), 0, torque).WithMotor(speed, 0))
				s.runFor(3)
				s.near("the angle", b.angle(), 3*speed, 0.003*math.Abs(speed))
				s.nearVec("the position", b.position(), vec(0, 0), 0.01)
			}
		}
	})
}
