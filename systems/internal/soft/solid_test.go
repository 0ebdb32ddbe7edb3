package soft_test

// A soft body on its own: flight, stiffness, area and damage.

import (
	"fmt"
	"math"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/soft"
)

func TestTheCentreOfMassFliesOnTheParabola(t *testing.T) {
	for _, rate := range []float64{20, 60, 144} {
		s := newScene(t, systems.Config{Gravity: v(0, gravity), TickRate: rate})
		jelly := archetypes.Soft(physics.Box(60, 20), moving(200, -500), archetypes.Set(components.AngularVelocity, 8.0)).Spawn(s.World, 10, 20)
		s.run(1)
		want := v(210, 20-500+gravity/2)
		s.near("the distance from the parabola", position(jelly).Distance(want), 0, 1e-9)
		s.near("that of the nodes", soft.Find(bridge.Of(s.World), jelly.Entity()).Motion().Center.Distance(want), 0, 1e-9)
		s.near("the angle", components.Rotation.GetValue(jelly), 8, 0.5)
	}
}

func TestWritesAndImpulsesMoveTheWholeBody(t *testing.T) {
	s := newScene(t, systems.Config{})
	jelly := archetypes.Soft(physics.Box(60, 20).Offset(30, 10), archetypes.Set(components.Density, 2.0)).Spawn(s.World, 100, 100)
	systems.ApplyImpulse(jelly, v(2400*60, 0))
	s.run(1)
	s.near("the way of its centre", position(jelly).Distance(v(190, 110)), 0, 1e-9)
	components.Position.SetValue(jelly, v(-500, 0))
	components.Velocity.SetValue(jelly, v(0, 30))
	components.Rotation.SetValue(jelly, math.Pi/2)
	s.run(1)
	s.near("the corner of its bounds", s.bounds(jelly).Min.Distance(v(-510, 0)), 0, 0.01)
}

// wobble squeezes a free disc, and returns the frequency and the damping ratio with which it springs back.
func wobble(t *testing.T, rate, radius, frequency, ratio float64) (gotFrequency, gotRatio float64) {
	s := newScene(t, systems.Config{TickRate: rate, NoSleep: true})
	jelly := archetypes.Soft(physics.Circle(radius), archetypes.Elasticity(frequency, ratio)).Spawn(s.World, 0, 0)
	systems.Refresh(s.World)
	nodes := soft.Find(bridge.Of(s.World), jelly.Entity()).Nodes
	for i := range nodes {
		nodes[i].Velocity = v(nodes[i].Position.X, -nodes[i].Position.Y).Scale(frequency / 10)
	}
	// Samples of a damped sine obey x[n+1] = a·x[n] + b·x[n-1], which least squares fits.
	var x []float64
	s.run(math.Ceil(2/frequency*rate+4)/rate, func() {
		sum := 0.0
		for _, n := range nodes {
			sum += n.Mass * n.Position.Sub(n.Rest).Dot(v(n.Rest.X, -n.Rest.Y))
		}
		x = append(x, sum)
	})
	var pp, pq, qq, pr, qr float64
	lag := int(math.Ceil(rate / frequency / 6))
	rate /= float64(lag)
	for n := 3 * lag; n < len(x); n++ { // the faster modes have faded by then
		p, q, r := x[n-lag], x[n-2*lag], x[n]
		pp, pq, qq, pr, qr = pp+p*p, pq+p*q, qq+q*q, pr+p*r, qr+q*r
	}
	a, b := (pr*qq-qr*pq)/(pp*qq-pq*pq), (qr*pp-pr*pq)/(pp*qq-pq*pq)
	decay, turn := -math.Log(-b)/2*rate, math.Acos(a/2/math.Sqrt(-b))*rate
	return math.Hypot(decay, turn) / (2 * math.Pi), decay / math.Hypot(decay, turn)
}

func TestStiffnessAndDampingAreAsAskedAtAnyTickRate(t *testing.T) {
	s := falling(t)
	for _, c := range []struct{ rate, radius, frequency, ratio float64 }{
		{30, 24, 5, 0.1}, {60, 24, 5, 0.1}, {144, 24, 5, 0.1}, {500, 24, 5, 0.1}, {60, 200, 5, 0.1}, {60, 24, 10, 0.2}, {60, 24, 1, 0.4}, {240, 24, 20, 0.2},
	} {
		frequency, ratio := wobble(t, c.rate, c.radius, c.frequency, c.ratio)
		s.near(fmt.Sprint("the frequency of ", c), frequency, c.frequency, 0.05*c.frequency)
		s.near("its damping ratio", ratio, c.ratio, 0.15*c.ratio)
	}
}

func TestItSquashesKeepsItsAreaAndSpringsBack(t *testing.T) {
	for _, shape := range []physics.Shape{physics.Circle(24), physics.Box(80, 50)} {
		for _, speed := range []float64{500, 1500} {
			s, _ := floored(t)
			jelly := archetypes.Soft(shape, moving(0, speed)).Spawn(s.World, 0, -40)
			height := shape.Bounds(physics.Pose{}).Size().Y
			least, worst := height, 0.0
			s.run(0.3, func() {
				least, worst = min(least, s.bounds(jelly).Size().Y), max(worst, math.Abs(s.shape(jelly).Area()/shape.Area()-1))
			})
			s.between("its least height", least/height, 0.2, 0.95)
			s.near("the change of its area", worst, 0, 0.05)
			s.sleep(8, jelly)
			s.near("its height at rest", s.bounds(jelly).Size().Y/height, 1, 0.08)
			s.near("its foot", s.bounds(jelly).Max.Y, 0, 0.3)
		}
	}
}

func TestItRecoversFromAPressAndFromBeingInsideOut(t *testing.T) {
	for _, c := range []struct {
		gap   float64
		walls bool
	}{{4, false}, {0, false}, {2, true}} {
		s, _ := floored(t)
		if c.walls {
			s.wall(20, 400, -40, 0)
			s.wall(20, 400, 40, 0)
		}
		jelly := s.ball(0, -24)
		press := archetypes.Platform(physics.Box(2000, 100), moving(0, 100)).Spawn(s.World, 0, -100-c.gap)
		s.run(0.5)
		components.Velocity.SetValue(press, v(0, 0))
		s.run(0.5)
		s.Log(s.bounds(jelly), s.shape(jelly).Area())
		s.between("its top under the press", s.bounds(jelly).Min.Y, -c.gap-4, 0)
		components.Velocity.SetValue(press, v(0, -100))
		s.run(2)
		s.near("its inverted triangles", float64(s.inverted(jelly)), 0, 0)
		s.near("its area", s.shape(jelly).Area()/physics.Circle(24).Area(), 1, 0.05)
		s.near("its height", s.bounds(jelly).Size().Y, 47, 3)
		s.between("its centre", position(jelly).Y, -200, -20)
	}
	for name, scramble := range map[string]func(int, physics.Vec2) physics.Vec2{
		"mirrored":  func(_ int, p physics.Vec2) physics.Vec2 { return v(-p.X, p.Y) },
		"folded":    func(_ int, p physics.Vec2) physics.Vec2 { return v(math.Abs(p.X), p.Y) },
		"a point":   func(int, physics.Vec2) physics.Vec2 { return v(0, 0) },
		"scattered": func(i int, p physics.Vec2) physics.Vec2 { return p.Rotate(float64(i * i)) },
	} {
		s := newScene(t, systems.Config{})
		jelly := s.ball(0, 0)
		systems.Refresh(s.World)
		nodes := soft.Find(bridge.Of(s.World), jelly.Entity()).Nodes
		for i := range nodes {
			nodes[i].Position = scramble(i, nodes[i].Position)
		}
		s.run(1)
		s.near("the inverted triangles of one that was "+name, float64(s.inverted(jelly)), 0, 0)
		s.near("its width", s.bounds(jelly).Size().X, 48, 2)
	}
}

func TestItDentsOnlyPastItsYield(t *testing.T) {
	for _, c := range []struct{ yield, speed, low, high float64 }{{0.2, 30, 0.95, 1.01}, {0.2, 1200, 0.3, 0.85}, {0, 1200, 0.95, 1.01}} {
		s, _ := floored(t)
		clay := archetypes.Soft(physics.Box(50, 50), archetypes.Yield(c.yield), moving(0, c.speed)).Spawn(s.World, 0, -26)
		s.sleep(8, clay)
		s.between(fmt.Sprint("the height after ", c), s.bounds(clay).Size().Y/50, c.low, c.high)
		s.near("its area", s.shape(clay).Area(), 2500, 50)
	}
}

func TestItTearsOnlyPastItsLimit(t *testing.T) {
	for _, c := range []struct{ tear, pull, pieces float64 }{{0.6, 10, 1}, {0.6, 150, 2}, {0, 150, 1}} {
		s := newScene(t, systems.Config{})
		bar := archetypes.Soft(physics.Box(100, 30), archetypes.Tear(c.tear)).Spawn(s.World, 0, 0)
		hand := archetypes.Platform(physics.Box(2, 2), moving(c.pull, 0)).Spawn(s.World, 100, 0)
		for _, y := range []float64{-15, -5, 5, 15} {
			archetypes.Pin(bar.Entity(), donburi.Null, v(-50, y)).Spawn(s.World)
			archetypes.Pin(bar.Entity(), hand.Entity(), v(50, y)).Spawn(s.World)
		}
		s.run(1.5)
		s.between(fmt.Sprint("the pieces after ", c), float64(s.shape(bar).Pieces), c.pieces, 4*c.pieces-3)
		if torn := s.count(systems.Broke) > 0; torn != (c.pieces > 1) {
			t.Errorf("%v: a Broke event is %v", c, torn)
		}
		if c.pieces > 1 {
			s.near("its area", s.shape(bar).Area()/3000, 1, 0.1)
		}
	}
}

func TestAPinCarriesItAndBreaks(t *testing.T) {
	s := falling(t)
	jelly := s.ball(0, 24, archetypes.Set(components.Damping, components.DampingData{Linear: 2}))
	weight := archetypes.Rigid(physics.Box(20, 20)).Spawn(s.World, 0, 58)
	top := archetypes.Pin(jelly.Entity(), donburi.Null, v(0, 0)).Spawn(s.World)
	archetypes.Pin(jelly.Entity(), weight.Entity(), v(0, 48)).Spawn(s.World)
	s.sleep(10, jelly, weight)
	load := (physics.Circle(24).Area() + 400) * gravity
	s.near("the pin's force", components.Pin.Get(top).Force.Y/load, 1, 0.01)
	s.near("the top", s.bounds(jelly).Min.Y, 0, 1)
	components.Pin.Get(top).BreakForce = load / 2
	s.run(0.5)
	s.near("the JointBroke events", float64(s.count(systems.JointBroke)), 1, 0)
	s.between("the weight's fall", position(weight).Y, 100, 200)
}

func TestAJointHoldsItAsAWhole(t *testing.T) {
	s := falling(t)
	jelly := s.ball(100, 0)
	archetypes.Hinge(donburi.Null, jelly.Entity(), v(0, 0)).Spawn(s.World)
	worst, left := 0.0, 0.0
	s.run(1.3, func() {
		worst, left = max(worst, math.Abs(s.bounds(jelly).Center().Length()-100)), min(left, position(jelly).X)
	})
	s.near("its distance from the circle", worst, 0, 1)
	s.near("the far end of its swing", left, -100, 3)
}
