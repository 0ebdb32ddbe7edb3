package soft_test

// A soft body on its own: flight, stiffness, area and damage.

import (
	"fmt"
	"math"
	"slices"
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
	for _, c := range first(4, []struct {
		shape                  physics.Shape
		rate, speed, frequency float64
	}{
		{physics.Circle(24), 240, 1500, 0}, {physics.Box(80, 50), 144, 500, 0}, {physics.Circle(6), 240, 800, 0}, {triangle(), 240, 800, 0},
		{star(), 144, 800, 0}, {ring(), 60, 800, 0}, {physics.Circle(150), 60, 1500, 3}, {physics.Box(12, 12), 240, 1500, 0}, {physics.Capsule(70, 20), 240, 500, 3},
	}) {
		s, _ := flooredAt(t, c.rate)
		box := c.shape.Bounds(physics.Pose{})
		jelly := archetypes.Soft(c.shape, moving(0, c.speed), archetypes.Elasticity(c.frequency, 0)).Spawn(s.World, 0, -box.Max.Y-5)
		systems.Refresh(s.World)
		rest := slices.Clone(s.shape(jelly).Points)
		least, worst := box.Size().Y, 0.0
		s.run(0.3, func() {
			least, worst = min(least, s.bounds(jelly).Size().Y), max(worst, math.Abs(s.shape(jelly).Area()/c.shape.Area()-1))
		})
		s.between(fmt.Sprint("the least height of a ", c.shape), least/box.Size().Y, 0.1, 0.95)
		s.near("the change of its area", worst, 0, 0.05)
		s.sleep(10, jelly)
		s.near("its distortion at rest", s.distortion(jelly, rest), 0, 0.15)
		s.near("its foot", s.bounds(jelly).Max.Y, 0, 1)
	}
}

// distortion returns the most that a distance between two of a body's points has changed, as a share of its size.
func (s *scene) distortion(e *donburi.Entry, before []physics.Vec2) float64 {
	now, change, size := s.shape(e).Points, 0.0, 0.0
	for i := range now {
		for k := range i {
			old := before[i].Distance(before[k])
			change, size = max(change, math.Abs(now[i].Distance(now[k])-old)), max(size, old)
		}
	}
	return change / size
}

func TestItRecoversGentlyFromAPress(t *testing.T) {
	for _, c := range first(4, []struct {
		shape     physics.Shape
		rate, gap float64 // gap is the share of its height that the press leaves
		walls     bool
	}{
		{physics.Circle(24), 60, 0.5, false}, {physics.Circle(24), 60, 0, false}, {triangle(), 30, 0.05, false}, {physics.Box(48, 48), 144, 0.05, true},
		{physics.Circle(6), 144, -0.1, false}, {physics.Box(200, 10), 60, 0.3, false}, {star(), 60, -0.1, false}, {ring(), 20, 0.05, false}, {physics.Circle(150), 60, 0, false},
	}) {
		s, _ := flooredAt(t, c.rate)
		box := c.shape.Bounds(physics.Pose{})
		if c.walls {
			s.wall(20, 400, -40, 0)
			s.wall(20, 400, 40, 0)
		}
		jelly := archetypes.Soft(c.shape).Spawn(s.World, 0, -box.Max.Y)
		systems.Refresh(s.World)
		rest, height := slices.Clone(s.shape(jelly).Points), box.Size().Y
		press := archetypes.Platform(physics.Box(4000, 100), moving(0, 2*height*(1-c.gap))).Spawn(s.World, 0, -50-height)
		s.run(0.5)
		components.Velocity.SetValue(press, v(0, 0))
		s.run(0.2)
		if c.gap >= 0.5 {
			s.near("its area under the press", s.shape(jelly).Area()/c.shape.Area(), 1, 0.05)
		}
		s.between(fmt.Sprint("the top of a ", c.shape, " under the press"), s.bounds(jelly).Min.Y, -max(c.gap*height, 0)-height/10-2, 1)
		components.Velocity.SetValue(press, v(0, -400))
		fastest := 0.0
		s.run(1.2, func() { fastest = max(fastest, velocity(jelly).Length()) })
		s.between("its speed as the press lifts at 400", fastest, 0, 800)
		s.near("its inverted triangles", float64(s.inverted(jelly)), 0, 0)
		s.near("its area", s.shape(jelly).Area()/c.shape.Area(), 1, 0.05)
		s.near("its distortion", s.distortion(jelly, rest), 0, 0.2)
		s.between("its centre", position(jelly).Y, -400, 0)
	}
}

func TestItNeverStaysInsideOut(t *testing.T) {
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

func TestALoadThatHangsFromItGainsNoEnergy(t *testing.T) {
	s := falling(t)
	strap := archetypes.Soft(physics.Box(30, 60)).Spawn(s.World, 0, 30)
	weight := archetypes.Rigid(physics.Circle(8), mass(20*1800)).Spawn(s.World, 0, 68)
	archetypes.Pin(strap.Entity(), donburi.Null, v(0, 0)).Spawn(s.World)
	archetypes.Pin(strap.Entity(), weight.Entity(), v(0, 60)).Spawn(s.World)
	most := math.Inf(-1)
	s.run(3, func() { most = max(most, 68-position(weight).Y+velocity(weight).LengthSquared()/(2*gravity)) })
	s.between("the height that its energy would add", most, -1, 2)
}

func TestAPinDragsIt(t *testing.T) {
	s, _ := floored(t)
	jelly := s.ball(0, -24)
	pin := archetypes.Pin(jelly.Entity(), donburi.Null, v(0, -24)).Spawn(s.World)
	s.sleep(2, jelly)
	s.run(0.5, func() { components.Pin.Get(pin).Anchor.X += 10 })
	s.run(0.3)
	s.near("the pinned point", s.shape(jelly).ToWorld(v(0, 0)).Distance(v(300, -24)), 0, 0.5)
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

func TestAJointPressesItAgainstTheFloorAndNotThrough(t *testing.T) {
	for _, c := range []struct{ weights, low, high float64 }{{10, -21, -14}, {1000, -14, 0}} {
		s, _ := floored(t)
		jelly := s.ball(0, -24)
		grip := archetypes.Target(jelly.Entity(), v(0, -24), c.weights*gravity*physics.Circle(24).Area()).Spawn(s.World)
		s.run(tick)
		components.Joint.Get(grip).AnchorA = v(0, 300)
		s.run(1)
		s.between(fmt.Sprint("its centre under so many times its weight: ", c.weights), position(jelly).Y, c.low, c.high)
		s.near("its foot", s.bounds(jelly).Max.Y, 0, 1)
		components.Joint.Get(grip).AnchorA = v(0, -100)
		s.run(1.5)
		s.near("its centre when it is lifted", position(jelly).Distance(v(0, -100)), 0, 3)
		s.near("its area", s.shape(jelly).Area()/physics.Circle(24).Area(), 1, 0.05)
	}
}
