package ccd_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/edit"
	"github.com/tendon2d/tendon/systems/internal/enginetest"
	"github.com/tendon2d/tendon/systems/internal/event"
	"github.com/tendon2d/tendon/systems/internal/joint"
	"github.com/tendon2d/tendon/systems/internal/jointsolver"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

const tick = enginetest.Duration

func vec(x, y float64) physics.Vec2 { return physics.Vec2{X: x, Y: y} }

func weightless(t *testing.T) *enginetest.World {
	w := enginetest.New(t)
	w.Settings.Gravity = vec(0, 0)
	return w
}

// smooth returns a body with no friction.
func smooth(shape physics.Shape, mass, restitution float64) *edit.Def {
	def := enginetest.Dynamic(shape)
	def.Mass = mass
	def.Material = physics.Material{Restitution: restitution}
	return def
}

func flying(x, y, vx, vy float64) body.State {
	return body.State{Position: vec(x, y), Velocity: vec(vx, vy)}
}

// addWalls adds two thin walls whose inner faces are at x = ±half.
func addWalls(w *enginetest.World, half float64) {
	w.Spawn(enginetest.Static(physics.Box(1, 1000)), enginetest.At(-half-0.5, 0))
	w.Spawn(enginetest.Static(physics.Box(1, 1000)), enginetest.At(half+0.5, 0))
}

func TestTwoBallsMeetAtTheirTrueTimeAndPartAsTheClosedFormSays(t *testing.T) {
	const massA, massB, speed = 1.0, 3.0, 3000.0
	normal := vec(0.8, 0.6)
	when := (30 - 10*normal.X) / speed
	for _, restitution := range []float64{1, 0.4} {
		w := weightless(t)
		a := w.Spawn(smooth(physics.Circle(5), massA, restitution), flying(0, 0, speed, 0))
		b := w.Spawn(smooth(physics.Circle(5), massB, restitution), enginetest.At(30, 10*normal.Y))
		w.Run(1)
		impulse := (1 + restitution) * speed * normal.X / (1/massA + 1/massB)
		velocityA, velocityB := vec(speed, 0).AddScaled(normal, -impulse/massA), normal.Scale(impulse/massB)
		for object, want := range map[edit.Object]body.State{
			a: {Position: vec(speed*when, 0).AddScaled(velocityA, tick-when), Velocity: velocityA},
			b: {Position: vec(30, 10*normal.Y).AddScaled(velocityB, tick-when), Velocity: velocityB},
		} {
			got := w.StateOf(object)
			if got.Position.Distance(want.Position) > 1e-9 || got.Velocity.Distance(want.Velocity) > 1e-9 {
				t.Errorf("restitution %g: the state is %+v, want %+v", restitution, got, want)
			}
		}
		if len(w.Log) != 2 || w.Counts.Impacts != 1 || math.Abs(w.Log[0].Time-when) > 1e-12 || math.Abs(w.Log[0].Impulse-impulse) > 1e-9 || w.Log[1].Kind != event.ContactEnded {
			t.Errorf("restitution %g: the events are %+v, want an impulse of %g at %g", restitution, w.Log, impulse, when)
		}
	}
}

func TestAnImpactOffCentreSpinsABar(t *testing.T) {
	const speed, arm, inertia = 1200.0, 15.0, 2 * (4*4 + 40*40) / 12.0
	w := weightless(t)
	w.Settings.Duration = 13.1 / speed // The tick ends just after the impact.
	w.Spawn(smooth(physics.Circle(5), 1, 1), flying(-20, arm, speed, 0))
	bar := w.Spawn(smooth(physics.Box(4, 40), 2, 1), body.State{})
	w.Run(1)
	impulse := 2 * speed / (1 + 0.5 + arm*arm/inertia)
	got := w.StateOf(bar)
	if got.Velocity.Distance(vec(impulse/2, 0)) > 1e-6 || math.Abs(got.Spin+impulse*arm/inertia) > 1e-6 {
		t.Errorf("the bar is %+v, want an impulse of %g", got, impulse)
	}
}

func TestRewindStopsABodyAtItsFirstTouch(t *testing.T) {
	w := weightless(t)
	addWalls(w, 50)
	w.Spawn(enginetest.Static(physics.Box(1, 100)), enginetest.At(20.5, 0))
	ball := w.Spawn(smooth(physics.Circle(2), 1, 1), flying(0, 0, 100/tick, 0))
	w.Begin()
	unhindered := w.StateOf(ball).Position
	w.Rewind()
	if unhindered.Distance(vec(100, 0)) > 1e-9 || w.StateOf(ball).Position.Distance(vec(18, 0)) > 1e-9 {
		t.Errorf("the ball is at %v before Rewind, and %v after", unhindered, w.StateOf(ball).Position)
	}
}

func TestManyBouncesInOneTickTraceATriangleWave(t *testing.T) {
	const room, travel = 8.0, 333.0
	w := weightless(t)
	addWalls(w, room+2)
	ball := w.Spawn(smooth(physics.Circle(2), 1, 1), flying(0, 0, travel/tick, 0))
	for k := 1.0; k <= 5; k++ {
		w.Run(1)
		want := math.Abs(math.Mod(k*travel+3*room, 4*room)-2*room) - room
		bounces := math.Floor((k*travel+room)/(2*room)) - math.Floor(((k-1)*travel+room)/(2*room))
		if math.Abs(w.StateOf(ball).Position.X-want) > 1e-6 || w.Counts.Impacts != int(bounces) || w.Counts.Parked != 0 {
			t.Fatalf("after tick %g the ball is at %g, want %g after %g bounces; the counts are %+v", k, w.StateOf(ball).Position.X, want, bounces, w.Counts)
		}
	}
}

func TestOutOfBudgetABodyLosesTimeButNeitherSpeedNorSolidity(t *testing.T) {
	const speed = 1e6
	w := weightless(t)
	addWalls(w, 3)
	ball := w.Spawn(smooth(physics.Circle(2), 1, 1), flying(0, 0, speed, 0))
	for range 3 {
		w.Run(1)
		got := w.StateOf(ball)
		most := (1 + w.Bodies.Clock.SubSteps()) * tuning.ParkHits
		if math.Abs(got.Position.X) > 1+w.Lengths.Touch || math.Abs(got.Velocity.Length()-speed) > 1e-3 || w.Counts.Parked == 0 || w.Counts.Impacts > most {
			t.Fatalf("the ball is %+v, and the counts are %+v", got, w.Counts)
		}
	}
}

func TestABouncingBallComesToRestWhenTheGeometricSeriesEnds(t *testing.T) {
	const height, restitution = 100.0, 0.5
	w := enginetest.New(t)
	w.Floor()
	ball := w.Spawn(smooth(physics.Circle(5), 1, restitution), enginetest.At(0, -5-height))
	end := math.Sqrt(2*height/enginetest.Gravity) * (1 + restitution) / (1 - restitution)
	w.Run(int(end/tick) + 1)
	speed := math.Sqrt(2 * enginetest.Gravity * height)
	for _, e := range w.Log {
		if e.Kind == event.ContactBegan {
			if math.Abs(e.Speed-speed) > 1e-6 {
				t.Errorf("it lands at %g, want %g", e.Speed, speed)
			}
			speed *= restitution
		}
	}
	// The last rebound is the first that would rise no higher than slop.
	rise := speed * speed / (2 * enginetest.Gravity)
	got := w.StateOf(ball)
	if rise > w.Lengths.Slop || rise/(restitution*restitution) < w.Lengths.Slop || got.Velocity.Length() > w.Lengths.Creep || w.Bodies.Status[ball.Body].Mode != body.Supported {
		t.Errorf("the ball is %+v, and gave up a rebound of height %g", got, rise)
	}
}

func TestAGasKeepsItsEnergyAndNeverOverlaps(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	w := weightless(t)
	addWalls(w, 50)
	w.Spawn(enginetest.Static(physics.Box(1000, 1)), enginetest.At(0, -50.5))
	w.Spawn(enginetest.Static(physics.Box(1000, 1)), enginetest.At(0, 50.5))
	var balls []edit.Object
	for i := range 25 {
		state := flying(float64(i%5*18-36), float64(i/5*18-36), 800*r.NormFloat64(), 800*r.NormFloat64())
		balls = append(balls, w.Spawn(smooth(physics.Circle(4), 1+3*r.Float64(), 1), state))
	}
	energy := func() (sum float64) {
		for _, ball := range balls {
			sum += w.DefOf(ball).Mass * w.StateOf(ball).Velocity.LengthSquared() / 2
		}
		return sum
	}
	want := energy()
	for k := range 60 {
		w.Run(1)
		for i, ball := range balls {
			at := w.StateOf(ball).Position
			gap := 46 - max(math.Abs(at.X), math.Abs(at.Y))
			for _, other := range balls[:i] {
				gap = min(gap, at.Distance(w.StateOf(other).Position)-8)
			}
			if gap < -1e-6 {
				t.Fatalf("tick %d: ball %d overlaps something by %g", k, i, -gap)
			}
		}
	}
	if math.Abs(energy()/want-1) > 1e-12 || len(w.Log) < 1000 {
		t.Errorf("after %d events the energy is %g, want %g", len(w.Log), energy(), want)
	}
}

func TestABulletWakesASleepingCrateAndSharesItsMomentum(t *testing.T) {
	const speed = 6000.0
	w := enginetest.New(t)
	w.Floor()
	def := smooth(physics.Box(20, 20), 9, 0)
	def.Turns = false
	crate := w.Spawn(def, enginetest.At(0, -10))
	w.Run(60)
	if w.Counts.Awake != 0 {
		t.Fatal("the crate does not sleep")
	}
	def = smooth(physics.Circle(1), 1, 0)
	def.GravityScale = 0
	w.Spawn(def, flying(-61, -10, speed, 0))
	w.Run(1)
	got := w.StateOf(crate)
	if math.Abs(got.Velocity.X-speed/10) > 1e-2 || got.Position.Distance(vec(speed/10*(tick-50/speed), -10)) > w.Lengths.Touch {
		t.Errorf("the crate is %+v", got)
	}
}

func TestAnImpactReachesThroughAJoint(t *testing.T) {
	const speed = 3000.0
	w := weightless(t)
	front := w.Spawn(smooth(physics.Circle(5), 1, 1), enginetest.At(30, 0))
	back := w.Spawn(smooth(physics.Circle(5), 2, 1), enginetest.At(60, 0))
	hinge := jointsolver.Settings{Kind: jointsolver.Hinge, AnchorA: vec(15, 0), AnchorB: vec(-15, 0)}
	w.SetJoint(0, 9, [2]body.ID{front.Body, back.Body}, &joint.Def{Settings: hinge})
	ball := w.Spawn(smooth(physics.Circle(5), 1, 1), flying(0, 0, speed, 0))
	w.Run(1)
	// A mass of 1 bounces off a mass of 3.
	for object, want := range map[edit.Object]float64{ball: -speed / 2, front: speed / 2, back: speed / 2} {
		if w.StateOf(object).Velocity.Distance(vec(want, 0)) > 0.01 {
			t.Errorf("%+v has the velocity %v, want %g", object, w.StateOf(object).Velocity, want)
		}
	}
}

func TestNoShapeTunnelsThroughAThinWall(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 3))
	shapes := []physics.Shape{physics.Circle(0.5), physics.Box(2, 2), physics.Box(30, 1), physics.Capsule(20, 2)}
	for try := range 120 {
		w := weightless(t)
		wall := physics.Segment(vec(0, -1e5), vec(0, 1e5))
		w.Spawn(enginetest.Static(wall), body.State{})
		shape := shapes[try%len(shapes)]
		def := enginetest.Dynamic(shape)
		def.Material.Restitution = float64(try%3) / 2
		speed := 1000 * math.Pow(100, r.Float64())
		o := w.Spawn(def, body.State{Position: vec(-20-10*r.Float64(), 0), Velocity: vec(speed, 0).Rotate(r.Float64() - 0.5), Angle: 3 * r.Float64(), Spin: 50 * r.NormFloat64()})
		for range 4 {
			w.Run(1)
			reach := shape.Bounds(w.Colliders.Frame(o.Collider)).Max.X
			if reach > 2*w.Lengths.Slop {
				t.Fatalf("try %d: a %v at %g reaches %g past the wall", try, shape, speed, reach)
			}
		}
		if len(w.Log) == 0 {
			t.Fatalf("try %d: it never met the wall", try)
		}
	}
}
