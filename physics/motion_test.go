package physics

// Paths and aiming against the parabola's closed form.

import (
	"math"
	"testing"
)

func TestMotionFollowsItsParabola(t *testing.T) {
	eachSeed(t, 500, func(d dice) {
		m, span := d.motion(100), d.between(0, 2)
		var seen Bounds
		for i := range 201 {
			when := span * float64(i) / 200
			moved := m.Velocity.Scale(when).AddScaled(m.Acceleration, when*when/2)
			seen = seen.Union(Bounds{moved, moved})
			now := m.After(when / 3).After(2 * when / 3)
			wantVec(t, "the pivot", now.Pose().ToWorld(m.Pivot), m.Position.Add(moved), 1e-10)
			wantNear(t, "the angle", now.Angle, m.Angle+m.AngularVelocity*when+m.AngularAcceleration*when*when/2, 1e-12)
		}
		wantVec(t, "the travel's Min", m.Travel(span).Min, seen.Min, 0.02)
		wantVec(t, "the travel's Max", m.Travel(span).Max, seen.Max, 0.02)
		point := d.vec(20)
		moved := m.After(1e-6).Pose().ToWorld(point).Sub(m.After(-1e-6).Pose().ToWorld(point))
		wantVec(t, "a point's velocity", m.VelocityAt(m.Pose().ToWorld(point)), moved.Scale(0.5e6), 1e-5)
	})
}

func TestLaunchesReachTheirTargets(t *testing.T) {
	eachSeed(t, 5000, func(d dice) {
		from, to, gravity := d.vec(300), d.vec(300), d.vec(1000)
		line, g, down := to.Sub(from), gravity.Length(), gravity.Unit()
		arrives := func(velocity Vec2) (seconds float64) {
			t.Helper()
			seconds = line.Cross(down) / velocity.Cross(down)
			wantVec(t, "the landing", Motion{Position: from, Velocity: velocity, Acceleration: gravity}.After(math.Abs(seconds)).Position, to, 1e-5)
			return seconds
		}
		velocity, _ := LaunchInTime(from, to, 0.7, gravity)
		wantNear(t, "the time of flight", arrives(velocity), 0.7, 1e-8)

		height := d.between(0, 500)
		wantVec(t, "the jump", LaunchToHeight(height, gravity), down.Scale(-math.Sqrt(2*g*height)), 1e-9)
		velocity, ok := LaunchOverApex(from, to, height, gravity)
		if ok != (-line.Dot(down) <= height) {
			t.Fatalf("ok is %v for a target %g up, and an apex of %g", ok, -line.Dot(down), height)
		}
		if ok {
			arrives(velocity)
			wantNear(t, "the upward speed", -velocity.Dot(down), math.Sqrt(2*g*height), 1e-8)
		}

		speed := d.between(0, 1500)
		direct, lob, ok := LaunchAtSpeed(from, to, speed, gravity)
		if least := math.Sqrt(g * (line.Length() - line.Dot(down))); ok != (speed >= least) {
			t.Fatalf("ok is %v at a speed of %g, and it takes %g", ok, speed, least)
		}
		if ok {
			wantVec(t, "the two speeds", Vec2{direct.Length(), lob.Length()}, Vec2{speed, speed}, 1e-7)
			if arrives(direct) > arrives(lob) {
				t.Fatal("the lob is quicker")
			}
		}
	})
}

func TestLaunchesWithoutGravityOrSense(t *testing.T) {
	to, gravity := Vec2{30, 40}, Vec2{0, 10}
	direct, lob, _ := LaunchAtSpeed(Vec2{}, to, 5, Vec2{})
	wantVec(t, "the direct shot", direct, Vec2{3, 4}, 1e-14)
	wantVec(t, "the lob", lob, direct, 0)
	if _, ok := LaunchOverApex(Vec2{}, to, 5, Vec2{}); ok {
		t.Error("there is an apex without gravity")
	}
	for _, bad := range []float64{-1, math.NaN(), math.Inf(1)} {
		_, inTime := LaunchInTime(Vec2{}, to, bad, gravity)
		_, _, atSpeed := LaunchAtSpeed(Vec2{}, to, bad, gravity)
		if _, overApex := LaunchOverApex(Vec2{}, to, bad, gravity); inTime || atSpeed || overApex {
			t.Errorf("%g is accepted", bad)
		}
	}
	wantVec(t, "a jump to a negative height", LaunchToHeight(-1, gravity), Vec2{}, 0)
}
