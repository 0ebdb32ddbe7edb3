package systems_test

// Joints that break, sleep, are edited or are wrong.

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// hangTwo hangs two discs of mass 1 from a beam, one under the other.
func (s *scene) hangTwo() (beam, upper, lower, top, middle *body) {
	beam, upper, lower = s.rect(-50, -10, 50, 0), s.disc(1, 0, 50), s.disc(1, 0, 100)
	top = s.join(archetypes.Rod(beam.entity(), upper.entity(), s.at(0, 0), s.at(0, 50)))
	middle = s.join(archetypes.Rod(upper.entity(), lower.entity(), s.at(0, 50), s.at(0, 100)))
	return beam, upper, lower, top, middle
}

func TestLosingAJointOrABodyWakesWhatHungFromIt(t *testing.T) {
	losses := map[string]struct {
		lose   func(beam, upper, top *body)
		events int
	}{
		"the static body":   {func(beam, _, _ *body) { beam.remove() }, 1},
		"the dynamic body":  {func(_, upper, _ *body) { upper.remove() }, 2},
		"a body's Position": {func(beam, _, _ *body) { beam.entry().RemoveComponent(components.Position) }, 1},
		"a body whose id is reused": {func(beam, _, _ *body) {
			beam.remove()
			beam.scene.rect(500, 0, 510, 10).entity()
		}, 1},
		"the joint":            {func(_, _, top *body) { top.remove() }, 0},
		"the joint, by Broken": {func(_, _, top *body) { top.joint().Broken = true }, 0},
	}
	for name, c := range losses {
		t.Run(name, func(t *testing.T) {
			everyVariant(t, func(t *testing.T, w variant) {
				s := w.scene(t, earth)
				beam, upper, lower, top, _ := s.hangTwo()
				s.runUntilAsleep(upper, lower)
				c.lose(beam, upper, top)
				s.tick()
				s.near("the speed", lower.velocity().Y, gravity*dt, 0.05)
				s.run(10)
				s.expect(c.events, systems.JointBroke)
				if c.events > 0 {
					s.expect(1, systems.JointBroke, top)
					s.require(top.joint().Broken && top.joint().Force == physics.Vec2{}, "the joint is %+v", top.joint())
				}
			})
		})
	}
}

func TestAJointBreaksPastItsForceAndCanBeMended(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		s := w.scene(t, earth)
		_, upper, lower, top, middle := s.hangTwo()
		top.joint().BreakForce, middle.joint().BreakForce = 2.02*gravity, 2.02*gravity
		s.runUntilAsleep(upper, lower)
		s.expectNoEvents()
		s.near("the force while asleep", top.joint().Force.Y, -2*gravity, 1)
		s.require(systems.Stats(s.world).Joints == 2, "stats: %+v", systems.Stats(s.world))

		write(lower, components.Mass, 1.1)
		s.run(10)
		s.nearVec("where it broke", s.expect(1, systems.JointBroke, top)[0].Point, vec(0, 50), 0.1)
		s.expect(1, systems.JointBroke)
		s.require(top.joint().Broken && !middle.joint().Broken && systems.Stats(s.world).Joints == 1, "the wrong joint broke")
		s.near("the speed", upper.velocity().Y, 9*gravity*dt, 0.1)

		top.joint().Broken, top.joint().BreakForce = false, 0
		s.run(30)
		s.nearVec("the mended body", upper.position(), vec(0, 50), 0.01)
	})
}

func TestAJointBreaksUnderTorqueAndUnderABlow(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		for _, share := range []float64{0.97, 1.03} {
			s := w.scene(t, earth)
			j := s.join(archetypes.Weld(donburi.Null, s.disc(2, 40, 0).entity(), s.at(0, 0)).WithBreak(0, share*2*gravity*40))
			s.run(20)
			s.require(j.joint().Broken == (share < 1), "at %g of the torque, Broken is %v", share, j.joint().Broken)

			s = w.scene(t, space)
			s.disc(3, -98, 0, elastic, moving(300, 0))
			j = s.join(archetypes.Weld(donburi.Null, s.disc(2, 0, 0, elastic).entity(), s.at(0, 0)).WithBreak(share*2*3*300/dt, 0))
			s.run(30)
			s.require(j.joint().Broken == (share < 1), "at %g of the blow, Broken is %v", share, j.joint().Broken)
		}
	})
}

func TestAnOverloadedChainPartsAtItsWeakestLinkAlone(t *testing.T) {
	s := asWritten.scene(t, earth)
	var chains [2][]*body
	for c := range chains {
		last, x := donburi.Null, 100*float64(c)
		for i := range 6 {
			y := 30 * float64(i)
			next := s.disc([]float64{1, 1, 1, 1, 1, 100}[i], x, y+30).entity()
			chains[c], last = append(chains[c], s.join(archetypes.Rod(last, next, vec(x, y), vec(x, y+30)).WithBreak(50*gravity, 0))), next
		}
	}
	chains[1][3].joint().BreakForce = 40 * gravity
	s.tick()
	s.expect(1, systems.JointBroke, chains[0][0])
	s.expect(1, systems.JointBroke, chains[1][3])
	s.run(30)
	s.expect(2, systems.JointBroke)
}

func TestInfiniteForcesAndLimitsWorkAndCanBeSaved(t *testing.T) {
	s, inf := asWritten.scene(t, earth), math.Inf(1)
	arm := s.disc(1, 50, 0)
	j := s.join(archetypes.Hinge(donburi.Null, arm.entity(), vec(0, 0)).WithMotor(2, inf).WithLimit(-inf, 1).WithBreak(inf, inf))
	s.tick()
	s.near("the first tick's turn", arm.angle(), 2*dt, 1e-5)
	s.nearVec("the first tick's velocity", arm.velocity(), vec(0, 100).Rotate(2*dt), 0.01)
	s.run(59)
	s.near("the angle at the limit", arm.angle(), 1, 1e-3)
	j.joint().Limit.Max = inf
	s.run(60)
	s.near("the angle without it", arm.angle(), 3, 1e-3)
	_, err := systems.Restore(s.world, must(systems.Save(s.world, nil)))
	s.require(err == nil, "Restore: %v", err)
}

func TestJointedBodiesSleepAndWakeTogether(t *testing.T) {
	wakers := map[string]func(s *scene, beam, lower, top *body){
		"a push":          func(_ *scene, _, lower, _ *body) { lower.setVelocity(50, 0) },
		"a blow":          func(s *scene, _, _, _ *body) { s.disc(1, -22, 100, moving(600, 0)) },
		"an edit":         func(_ *scene, _, _, top *body) { top.joint().Length = 40 },
		"a moved support": func(_ *scene, beam, _, _ *body) { beam.setPosition(0, -20) },
		"a moving support": func(_ *scene, beam, _, _ *body) {
			beam.entry().RemoveComponent(components.Static)
			beam.setVelocity(0, -30)
		},
		"a new joint": func(s *scene, _, lower, _ *body) {
			s.join(archetypes.Rod(s.disc(1, 100, 100, moving(100, 0)).entity(), lower.entity(), s.at(100, 100), s.at(0, 100)))
		},
	}
	for name, wake := range wakers {
		t.Run(name, func(t *testing.T) {
			s := asWritten.scene(t, earth)
			beam, upper, lower, top, middle := s.hangTwo()
			s.runUntilAsleep(upper, lower)
			wake(s, beam, lower, top)
			s.tick()
			s.require(!upper.asleep() && !lower.asleep(), "one is still asleep")
			s.run(20, func() { s.near("the lower rod", middle.gap(), 50, 0.1) })
			s.near("the upper rod", top.gap(), top.joint().Length, 0.05)
			s.atLeast("the upper body's move", upper.position().Distance(vec(0, 50)), 1)
		})
	}
}

func TestASlowMotorOrSupportKeepsItsBodyAwake(t *testing.T) {
	s := asWritten.scene(t, earth)
	hand, load := s.disc(1, 0, 0), s.disc(1, 100, 50)
	crane := s.add(archetypes.Platform(physics.Box(10, 10), moving(0, -0.01)), 100, 0)
	s.join(archetypes.Hinge(donburi.Null, hand.entity(), vec(0, 0)).WithMotor(0.001, 1e4))
	s.join(archetypes.Rod(crane.entity(), load.entity(), vec(100, 0), vec(100, 50)))
	s.run(600)
	s.near("the hand's angle", hand.angle(), 0.01, 1e-5)
	s.near("the load's height", load.position().Y, 49.9, 0.001)
}

func TestWorldAnchorsAreRewrittenForTheBodiesFrames(t *testing.T) {
	s := asWritten.scene(t, space)
	a, b := s.rect(90, -10, 110, 10, turned(math.Pi/2)), s.disc(1, 100, 50, turned(2))
	j := s.join(archetypes.Slider(a.entity(), b.entity(), vec(100, 50), vec(0, 7)))
	s.tick()
	data := j.joint()
	s.nearVec("AnchorA", data.AnchorA, vec(50, 0), exact)
	s.nearVec("AnchorB", data.AnchorB, vec(0, 0), exact)
	s.nearVec("Axis", data.Axis.Unit(), vec(1, 0), exact)
	s.near("Angle", data.Angle, 2-math.Pi/2, exact)
	s.require(!data.InWorld, "InWorld is still set")

	other := s.disc(1, 300, 0, moving(0, 100))
	*data = components.JointData(archetypes.Rod(donburi.Null, other.entity(), vec(200, 0), vec(300, 0)))
	b.setVelocity(60, 0)
	s.run(60)
	s.nearVec("the freed body", b.position(), vec(160, 50), 1e-3)
	s.nearVec("the caught body", other.position(), vec(200, 0).Add(vec(100, 0).Rotate(1)), 0.05)
}

func TestParticlesAndBodiesThatNeverTurnCanBeJoined(t *testing.T) {
	s := asWritten.scene(t, earth)
	post := s.rect(-5, -5, 5, 5)
	point, block := s.add(archetypes.Particle(), 0, 50), s.add(archetypes.Body(physics.Box(10, 10), weighing(2)), 30, 80)
	top := s.join(archetypes.Rod(post.entity(), point.entity(), vec(0, 0), vec(0, 50)))
	s.join(archetypes.Weld(point.entity(), block.entity(), vec(0, 60)))
	idle := s.join(archetypes.Rod(post.entity(), donburi.Null, vec(0, 0), vec(0, -30)))
	s.run(120)
	s.nearVec("the block", block.position(), vec(30, 80), 0.01)
	s.nearVec("the force", top.joint().Force, vec(0, -3*gravity), 0.5)
	s.require(!idle.joint().Broken && idle.joint().Force == physics.Vec2{}, "a joint between immovable things is %+v", idle.joint())
}

func TestABadJointIsReportedOnceIsSkippedAndRejoins(t *testing.T) {
	nan, inf := math.NaN(), math.Inf(1)
	type data = components.JointData
	faults := []struct {
		field string
		spoil func(j *data)
	}{
		{"Kind", func(j *data) { j.Kind = 99 }},
		{"B", func(j *data) { j.A = j.B }},
		{"B", func(j *data) { j.B = donburi.Null }},
		{"A", func(j *data) { j.A = 1 << 50 }},
		{"AnchorA", func(j *data) { j.AnchorA.X = nan }},
		{"AnchorB", func(j *data) { j.AnchorB.Y = 1e300 }},
		{"Axis", func(j *data) { j.Kind = components.SliderJoint }},
		{"Axis", func(j *data) { j.Axis.X = inf }},
		{"Angle", func(j *data) { j.Angle = nan }},
		{"Length", func(j *data) { j.Length = -1 }},
		{"Ratio", func(j *data) { j.Ratio = inf }},
		{"Ratio", func(j *data) { j.Kind, j.Ratio = components.PulleyJoint, -1 }},
		{"Pitch", func(j *data) { j.Kind = components.RatchetJoint }},
		{"Pitch", func(j *data) { j.Pitch = nan }},
		{"Kind", func(j *data) { j.Kind = components.MotorJoint + 1 }},
		{"LinearSpring.Frequency", func(j *data) { j.LinearSpring.Frequency = -1 }},
		{"LinearSpring.DampingRatio", func(j *data) { j.LinearSpring.DampingRatio = inf }},
		{"LinearSpring.Rest", func(j *data) { j.LinearSpring.Rest = nan }},
		{"MaxTorque", func(j *data) { j.MaxTorque = -1 }},
		{"MaxTorque", func(j *data) { j.MaxTorque = nan }},
		{"PulleyA", func(j *data) { j.PulleyA.X = nan }},
		{"PulleyB", func(j *data) { j.PulleyB.X = -inf }},
		{"Limit", func(j *data) { j.Limit = components.Limit{Enabled: true, Min: 2, Max: 1} }},
		{"Limit", func(j *data) { j.Limit.Max = nan }},
		{"Limit", func(j *data) { j.Limit = components.Limit{Enabled: true, Min: inf, Max: inf} }},
		{"Motor.Speed", func(j *data) { j.Motor.Speed = inf }},
		{"Motor.MaxForce", func(j *data) { j.Motor.MaxForce = -1 }},
		{"Spring.Frequency", func(j *data) { j.Spring.Frequency = -1 }},
		{"Spring.DampingRatio", func(j *data) { j.Spring.DampingRatio = nan }},
		{"Spring.Rest", func(j *data) { j.Spring.Rest = nan }},
		{"BreakForce", func(j *data) { j.BreakForce = -1 }},
		{"BreakTorque", func(j *data) { j.BreakTorque = nan }},
	}
	for _, fault := range faults {
		t.Run(fault.field, func(t *testing.T) {
			var reports []error
			s := asWritten.scene(t, systems.Config{Gravity: earth.Gravity, OnError: func(err error) { reports = append(reports, err) }})
			bob := s.disc(1, 0, 50)
			good := data{Kind: components.DistanceJoint, B: bob.entity(), Length: 50}
			j := s.join(archetypes.Joint(good))
			fault.spoil(j.joint())
			s.run(6)
			var bad *systems.BadValue
			s.require(len(reports) == 1 && errors.As(reports[0], &bad), "reports: %v", reports)
			s.require(bad.Entity == j.entity() && bad.Component == "Joint" && strings.Contains(bad.Error(), fault.field), "report: %v", bad)
			s.near("the fall", bob.position().Y, 50+gravity*0.01/2, exact)
			s.expectNoEvents()
			*j.joint() = good
			s.run(20)
			s.nearVec("the bob", bob.position(), vec(0, 50), 0.01)
			s.require(len(reports) == 1, "reports: %v", reports)
		})
	}
}

func TestAJointWaitsWhileItsBodyHasABadValue(t *testing.T) {
	reports := 0
	s := asWritten.scene(t, systems.Config{Gravity: earth.Gravity, OnError: func(error) { reports++ }})
	_, upper, lower, _, middle := s.hangTwo()
	s.tick()
	lower.setVelocity(math.NaN(), 0)
	s.run(10)
	s.nearVec("the sound body", upper.position(), vec(0, 50), 0.01)
	lower.setVelocity(0, 0)
	s.run(10)
	s.nearVec("the mended body", lower.position(), vec(0, 100), 0.01)
	components.Joint.Set(middle.entry(), nil)
	s.run(10)
	s.near("the speed once the joint's data is nil", lower.velocity().Y, 10*gravity*dt, 0.05)
	s.require(reports == 2, "%d reports", reports)
	s.expectNoEvents()
}

func TestExtremeSettingsSpoilNothing(t *testing.T) {
	for seed := range 400 {
		d := seeded(seed)
		size := func() float64 { return []float64{0, 0, 1e-300, 1e-9, 1, 50, 1e6, 1e9, 1e300, math.Inf(1)}[d.IntN(10)] }
		signed := func() float64 { return size() * float64(1-2*d.IntN(2)) }
		s := asWritten.scene(t, systems.Config{Gravity: earth.Gravity, OnError: func(error) {}})
		a, b := s.disc(1, 0, 0), s.disc(1000, 40, 0)
		s.join(archetypes.Hinge(donburi.Null, a.entity(), vec(0, -20)))
		j := s.join(archetypes.Joint{Kind: components.JointKind(seed % 9), A: a.entity(), B: b.entity(), Axis: vec(1, 0), Pitch: 1}).joint()
		fields := []*float64{&j.AnchorA.X, &j.AnchorB.Y, &j.Axis.Y, &j.Angle, &j.Ratio, &j.Pitch, &j.PulleyA.X, &j.Motor.Speed, &j.Spring.Rest}
		sizes := []*float64{&j.Length, &j.Motor.MaxForce, &j.Spring.Frequency, &j.Spring.DampingRatio}
		*fields[d.IntN(len(fields))], *sizes[d.IntN(len(sizes))], *sizes[d.IntN(len(sizes))] = signed(), size(), size()
		j.Limit = components.Limit{Enabled: d.IntN(2) == 0, Min: -size(), Max: size()}
		s.run(10, func() {
			sum := a.position().Length() + b.velocity().Length() + b.spin() + j.Force.Length() + j.Torque + j.Travel
			s.require(!math.IsNaN(sum) && !math.IsInf(sum, 0), "seed %d: %+v", seed, *j)
		})
	}
}

func TestAWarmTickWithJointsAllocatesNothing(t *testing.T) {
	s := asWritten.scene(t, sleepless)
	_, _, lower, top, _ := s.hangTwo()
	s.rect(20, 60, 30, 140, elastic)
	lower.setVelocity(200, 0)
	s.run(300)
	data := top.joint()
	lengthen := func() {
		for range 200 {
			data.Length += 0.001
			s.game.Update()
		}
	}
	if n := allocations(1, lengthen); n != 0 {
		t.Errorf("%g allocations in 200 ticks", n)
	}
}
