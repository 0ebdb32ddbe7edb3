package physics

// Times of impact against closed forms and finely sampled paths.

import (
	"math"
	"testing"
)

// motion returns a path that has each of its terms about half of the time.
func (d dice) motion(spread float64) Motion {
	some := func() float64 { return float64(d.IntN(2)) }
	return Motion{
		Position: d.vec(spread), Velocity: d.vec(300), Acceleration: d.vec(some() * 1000),
		Angle: d.angle(), AngularVelocity: d.signed(some() * 20), AngularAcceleration: d.signed(some() * some() * 50), Pivot: d.vec(some() * 10),
	}
}

func gapAt(a Shape, motionA Motion, b Shape, motionB Motion, t float64) float64 {
	return -Nearest(a, motionA.After(t).Pose(), b, motionB.After(t).Pose(), 0).Depth
}

// checkImpact holds TimeToGap, for shapes that start farther apart than gap, to samples of their paths.
func checkImpact(t *testing.T, a Shape, motionA Motion, b Shape, motionB Motion, gap, within float64) (Impact, bool) {
	t.Helper()
	impact, hit := TimeToGap(a, motionA, b, motionB, gap, within)
	defer func() {
		if t.Failed() {
			t.Logf("%v on %+v and %v on %+v, to a gap of %g, give %+v, %v", a, motionA, b, motionB, gap, impact, hit)
		}
	}()
	end := within
	if hit {
		end = impact.Time
		wantNear(t, "the time", end, within/2, within/2)
		wantNear(t, "the gap at the impact", gapAt(a, motionA, b, motionB, end), gap, 1e-6)
		wantNear(t, "the normal's length", impact.Normal.Length(), 1, 1e-14)
		nowA, nowB := motionA.After(end), motionB.After(end)
		if a.NumParts()+b.NumParts() == 2 {
			first, second := laid(a, nowA.Pose()), laid(b, nowB.Pose())
			wantNear(t, "the room along the normal", gapAlong(first, second, impact.Normal), gap, 1e-6)
			wantNear(t, "the way from the point to the first shape", trueGap(first, speck(impact.Point.AddScaled(impact.Normal, -gap/2))), 0, 1e-6)
			wantNear(t, "the way from the point to the second shape", trueGap(second, speck(impact.Point.AddScaled(impact.Normal, gap/2))), 0, 1e-6)
		}
		if closing := nowA.VelocityAt(impact.Point).Sub(nowB.VelocityAt(impact.Point)).Dot(impact.Normal); closing <= 0 {
			t.Fatalf("they close at %g", closing)
		}
	}
	const samples = 100
	for i := range samples {
		when := end * float64(i+1) / samples
		if now := gapAt(a, motionA, b, motionB, when); now < gap-1e-6 {
			t.Fatalf("the gap is already %g at %g s", now, when)
		}
	}
	return impact, hit
}

func TestTimeToGapIsNeitherLateNorEarly(t *testing.T) {
	hits := 0
	eachSeed(t, 8000, func(d dice) {
		a, b, motionA, motionB := d.convex(), d.convex(), d.motion(60), d.motion(60)
		if d.IntN(10) == 0 {
			a, b = d.shape(), d.shape()
		}
		gap := []float64{0, 0, 0.5, -0.25}[d.IntN(4)]
		if gapAt(a, motionA, b, motionB, 0) > gap {
			if _, hit := checkImpact(t, a, motionA, b, motionB, gap, []float64{1. / 60, 0.5, 5}[d.IntN(3)]); hit {
				hits++
			}
		}
	})
	if hits < 500 {
		t.Errorf("only %d of the pairs met", hits)
	}
}

func TestAThrownBallMeetsABoxAtItsCorner(t *testing.T) {
	gravity := Vec2{0, 7200}
	impact, _ := checkImpact(t, Box(50, 50), Motion{Position: Vec2{75, 475}, Velocity: Vec2{600, -1800}, Acceleration: gravity},
		Circle(50), Motion{Position: Vec2{500, 400}, Velocity: Vec2{-1200, -1260}, Acceleration: gravity}, 0, 1)
	// From the corner, the centre is at (400 - 1800t, -100 + 540t).
	a, b, c := 1800.*1800+540*540, 400.*1800+100*540, 400.*400+100*100-50*50
	when := (b - math.Sqrt(b*b-a*c)) / a
	wantNear(t, "the time", impact.Time, when, 1e-14)
	wantVec(t, "the normal", impact.Normal, Vec2{400 - 1800*when, -100 + 540*when}.Scale(1./50), 1e-10)
}

func TestAFlatDropLandsOnTime(t *testing.T) {
	eachSeed(t, 1000, func(d dice) {
		s, height, far := d.aligned(), d.between(0.001, 500), d.vec(1e6)
		fall := Motion{Position: far.Add(Vec2{0, -10 - height - s.Bounds(Pose{}).Max.Y}), Acceleration: Vec2{0, 980}}
		for _, within := range []float64{2, 1e9, math.Inf(1)} {
			impact, _ := TimeOfImpact(Box(1000, 20), Motion{Position: far}, s, fall, within)
			wantNear(t, "the time", impact.Time, math.Sqrt(2*height/980), 1e-9)
			wantVec(t, "the normal", impact.Normal, Vec2{0, -1}, 0)
		}
	})
}

func TestALongerWaitFindsTheSameImpact(t *testing.T) {
	eachSeed(t, 3000, func(d dice) {
		a, b, motionA, motionB := d.convex(), d.convex(), d.motion(60), d.motion(60)
		if gapAt(a, motionA, b, motionB, 0) <= 0 {
			return
		}
		soon, hit := TimeOfImpact(a, motionA, b, motionB, 1)
		for _, within := range []float64{1e6, math.Inf(1)} {
			ever, everHit := TimeOfImpact(a, motionA, b, motionB, within)
			if hit {
				wantNear(t, "the time", ever.Time, soon.Time, 1e-8)
			} else if everHit && !(ever.Time > 1 && ever.Time < math.Inf(1)) {
				t.Fatalf("no impact in 1 s, but one at %g s in %g", ever.Time, within)
			}
		}
	})
}

func TestANarrowMissIsNoImpact(t *testing.T) {
	eachSeed(t, 3000, func(d dice) {
		// b passes over a, at the top of its arc if it has one.
		a, b, up := d.convex(), d.convex(), Vec2{1, 0}.Rotate(d.angle())
		still, pass := Motion{Angle: d.angle()}, Motion{Angle: d.angle(), Velocity: up.Perp().Scale(math.Pow(10, d.between(2, 5)))}
		pass.Position = up.Scale(0.05 - gapAlong(laid(a, still.Pose()), laid(b, pass.Pose()), up))
		pass.Acceleration = up.Scale(float64(d.IntN(2)) * 980)
		if impact, hit := TimeOfImpact(a, still, b, pass.After(-1), 2); hit {
			t.Fatalf("a miss by 0.05 gives %+v", impact)
		}
		pass.Position, pass.Acceleration = pass.Position.AddScaled(up, -0.1), Vec2{}
		if _, hit := checkImpact(t, a, still, b, pass.After(-2), 0, 4); !hit {
			t.Fatal("a graze by 0.05 gives no impact")
		}
	})
}

func TestASpinningBoxClearsWhatItsCornersMiss(t *testing.T) {
	eachSeed(t, 1000, func(d dice) {
		reach := math.Hypot(20, 5)
		spin := Motion{Angle: d.angle(), AngularVelocity: d.signed(200), Velocity: Vec2{d.signed(5), 0}}
		wall := Motion{Position: Vec2{0, reach + 10.05}}
		for _, other := range []Shape{Box(2000, 20), Circle(10), must(Polygon(Vec2{0, -10}, Vec2{9, 9}, Vec2{-9, 9}))} {
			_, forth := TimeOfImpact(Box(40, 10), spin, other, wall, 1)
			if _, back := TimeOfImpact(other, wall, Box(40, 10), spin, 1); forth || back {
				t.Fatalf("it hits the %v", other)
			}
		}
	})
}

func TestNothingPassesThroughAThinWall(t *testing.T) {
	eachSeed(t, 5000, func(d dice) {
		far := d.vec(math.Pow(10, d.between(0, 7.5)))
		wall := []Shape{Segment(Vec2{0, -500}, Vec2{0, 500}), Box(0.01, 1000)}[d.IntN(2)].Rotate(d.signed(0.5)).Offset(far.X, far.Y)
		shot := Motion{Position: far, Velocity: Vec2{1e5, 0}.Rotate(d.signed(0.5)), Angle: d.angle(), AngularVelocity: d.signed(float64(d.IntN(2)) * 100)}
		bullet := []Shape{Circle(0.01), Box(0.1, 0.1), Segment(Vec2{}, Vec2{1, 0}), d.convex()}[d.IntN(4)]
		lead := d.between(0.005, 0.015)
		forth, hit := TimeOfImpact(wall, Motion{}, bullet, shot.After(-lead), 1./60)
		back, hitBack := TimeOfImpact(bullet, shot.After(-lead), wall, Motion{}, 1./60)
		if !hit || !hitBack || forth.Normal.Dot(shot.Velocity) >= 0 || back.Normal.Dot(shot.Velocity) <= 0 {
			t.Fatalf("the %v gives %+v, %v and %+v, %v", bullet, forth, hit, back, hitBack)
		}
		wantNear(t, "the gap", gapAt(wall, Motion{}, bullet, shot.After(-lead), forth.Time), 0, 1e-5)
		wantNear(t, "the time with the shapes swapped", back.Time, forth.Time, 1e-9)
	})
}

func TestShapesInTouchMeetOnlyIfTheyClose(t *testing.T) {
	eachSeed(t, 3000, func(d dice) {
		s, angle, floor := d.aligned(), d.angle(), Box(4000, 20)
		up, ground := Vec2{0, -1}.Rotate(angle), Motion{Position: d.vec(1000), Angle: angle}
		rest := Motion{Position: ground.Position.AddScaled(up, 10+s.Bounds(Pose{}).Max.Y), Angle: angle}
		if s.Radius() == 0 && s.Bounds(Pose{}).Size().Y == 0 {
			rest.Position = rest.Position.AddScaled(up, 1e-10)
		}
		try := func(velocity, acceleration Vec2) (Impact, bool) {
			rest.Velocity, rest.Acceleration = velocity, acceleration
			if d.IntN(2) == 0 {
				return TimeOfImpact(s, rest, floor, ground, 1)
			}
			return TimeOfImpact(floor, ground, s, rest, 1)
		}
		slide := up.Perp().Scale(d.signed(1000))
		for _, velocity := range []Vec2{{}, slide, slide.Add(up)} {
			if impact, hit := try(velocity, slide); hit {
				t.Fatalf("at %v they give %+v", velocity, impact)
			}
		}
		if impact, hit := try(slide.Sub(up), Vec2{}); !hit || impact.Time > 1e-9 {
			t.Fatalf("closing, they give %+v, %v", impact, hit)
		}
		if impact, hit := try(slide, up.Scale(-980)); !hit || impact.Time > 1e-5 {
			t.Fatalf("pressed together, they give %+v, %v", impact, hit)
		}
		speed := d.between(0.1, 400)
		impact, _ := try(slide.AddScaled(up, speed), up.Scale(-980))
		wantNear(t, "the length of a hop", impact.Time, 2*speed/980, 1e-8)
	})
}

func TestARiderOnATurningPlatformHasNoImpact(t *testing.T) {
	eachSeed(t, 300, func(d dice) {
		platform := Motion{AngularVelocity: d.signed(10), Angle: d.angle()}
		rider := platform
		rider.Pivot = Vec2{d.signed(80), 15}
		if impact, hit := TimeOfImpact(Box(200, 10), platform, Box(20, 20), rider, 1); hit {
			t.Fatalf("it gives %+v", impact)
		}
	})
}

func TestBouncesFollowOneAnotherWithoutSinking(t *testing.T) {
	eachSeed(t, 1000, func(d dice) {
		a, b := Box(50, 50), []Shape{Box(30, 60), d.convex()}[d.IntN(2)]
		motionA := Motion{Angle: d.angle(), AngularVelocity: d.signed(10)}
		motionB := Motion{Angle: d.angle(), AngularVelocity: d.signed(10), Pivot: b.Centroid()}

		// They start corner to corner, exactly or within 0.01, each pointing at the other.
		out := motionA.Pose().ToWorld(a.Vertex(0)).Unit()
		motionB.Angle = b.Vertex(0).Sub(b.Centroid()).AngleTo(out.Neg()) + d.signed(0.5)
		motionB.Position = motionA.Pose().ToWorld(a.Vertex(0)).Sub(motionB.Pose().ToWorld(b.Vertex(0))).
			AddScaled(out, b.Radius()).Add(d.vec(0.01 * float64(d.IntN(2))))
		motionB.Velocity = out.Rotate(d.signed(0.5)).Scale(-d.between(100, 1000))
		motionA, motionB = motionA.After(-0.05), motionB.After(-0.05)
		if gapAt(a, motionA, b, motionB, 0) <= 0 {
			return
		}
		for bounces := 0; ; bounces++ {
			impact, hit := checkImpact(t, a, motionA, b, motionB, 0, 0.5)
			if !hit {
				return
			}
			if bounces > 50 {
				t.Fatal("they never part")
			}
			motionA, motionB = motionA.After(impact.Time), motionB.After(impact.Time)
			bodyA := Body{motionA.Position, motionA.Velocity, motionA.AngularVelocity, 2, a.Inertia(2)}
			bodyB := Body{motionB.Position, motionB.Velocity, motionB.AngularVelocity, 1, b.Inertia(1)}
			impulse := Impulse(bodyA, bodyB, impact.Point, impact.Normal, Material{Restitution: 1})
			bodyA, bodyB = bodyA.AfterImpulse(impulse.Neg(), impact.Point), bodyB.AfterImpulse(impulse, impact.Point)
			motionA.Velocity, motionA.AngularVelocity, motionB.Velocity, motionB.AngularVelocity = bodyA.Velocity, bodyA.AngularVelocity, bodyB.Velocity, bodyB.AngularVelocity
		}
	})
}

func TestADepthThatCannotBeReachedIsNoImpact(t *testing.T) {
	for _, s := range []Shape{Circle(0.1), Box(0.1, 0.1), Capsule(0.1, 0.2)} {
		for _, y := range []float64{0, 0.01} {
			if impact, hit := TimeToGap(s, Motion{}, s, Motion{Position: Vec2{5, y}, Velocity: Vec2{-10, 0}}, -0.25, 1); hit {
				t.Errorf("two of %v give %+v", s, impact)
			}
		}
	}
}

func TestSweepsAgreeWithTheGeneralRoutine(t *testing.T) {
	eachSeed(t, 3000, func(d dice) {
		move := Motion{Position: d.vec(100), Velocity: d.vec(100)}
		agree := func(a, b Shape, when float64, hit bool) {
			if Overlap(a, Pose{}, b, move.Pose()) {
				return
			}
			impact, want := TimeOfImpact(a, Motion{}, b, move, 1e6)
			if hit != want {
				t.Fatalf("the sweep of a %v says %v", a, hit)
			}
			wantNear(t, "the time", when, impact.Time, 1e-9)
		}
		a, b := Box(d.between(1, 50), d.between(1, 50)), Box(d.between(1, 50), d.between(1, 50))
		when, hit := SweepBoxes(a.Bounds(Pose{}), b.Bounds(move.Pose()), move.Velocity)
		agree(a, b, when, hit)
		when, hit = SweepCircles(move.Position.Sub(Vec2{1, 0}), move.Velocity, 10, 20)
		agree(Circle(10).Offset(1, 0), Circle(20), when, hit)
	})
}

func TestCornersInTouchMeetOnlyIfTheyWouldOverlap(t *testing.T) {
	eachSeed(t, 5000, func(d dice) {
		a, b, still := d.polygon(40, 40), d.polygon(40, 40), Motion{Angle: d.angle()}
		move := Motion{Angle: d.angle(), Velocity: d.vec(100)}
		move.Position = still.Pose().ToWorld(a.Vertex(0)).Sub(move.Pose().ToWorld(b.Vertex(0)))
		if gapAt(a, still, b, move, 0) < -1e-12 {
			return
		}
		if impact, hit := TimeOfImpact(a, still, b, move, 1); hit != (gapAt(a, still, b, move, 1e-4) < 0) || impact.Time > 1e-9 {
			t.Fatalf("they give %+v, %v", impact, hit)
		}
	})
}
