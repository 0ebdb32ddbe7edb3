package physics

// Distances and manifolds against brute force.

import (
	"math"
	"testing"
)

// checkNearest holds everything that two convex shapes say of each other to the plain answer.
func checkNearest(t *testing.T, a Shape, poseA Pose, b Shape, poseB Pose, margin, tolerance float64) Manifold {
	t.Helper()
	first, second := laid(a, poseA), laid(b, poseB)
	m, gap := Nearest(a, poseA, b, poseB, margin), trueGap(first, second)
	defer func() {
		if t.Failed() {
			t.Logf("%v and %v give %+v", first, second, m)
		}
	}()
	wantNear(t, "the depth", m.Depth, -gap, tolerance)
	wantNear(t, "the normal's length", m.Normal.Length(), 1, 1e-14)
	wantNear(t, "the room along the normal", gapAlong(first, second, m.Normal), gap, tolerance)
	wantNear(t, "the distance", Distance(a, poseA, b, poseB), max(gap, 0), tolerance)
	if m.Count < 1 || m.Count > 2 {
		t.Fatalf("%d points", m.Count)
	}
	deepest := math.Inf(-1)
	for _, p := range m.Points[:m.Count] {
		deepest = max(deepest, p.Depth)
		offA := trueGap(first, speck(p.Position.AddScaled(m.Normal, p.Depth/2)))
		offB := trueGap(second, speck(p.Position.AddScaled(m.Normal, -p.Depth/2)))
		wantNear(t, "the way from a point's ends to the shapes", max(offA, offB), 0, tolerance)
	}
	wantNear(t, "the deepest point's depth", deepest, m.Depth, tolerance)
	if m.Count == 2 {
		if m.Points[1].Position.Sub(m.Points[0].Position).Dot(m.Normal.Perp()) <= 0 {
			t.Fatal("the points are out of order")
		}
		if -min(m.Points[0].Depth, m.Points[1].Depth) > margin {
			t.Fatal("the second point is beyond the margin")
		}
	}
	touch, touching := Collide(a, poseA, b, poseB)
	if touching != Overlap(a, poseA, b, poseB) || math.Abs(gap) > tolerance && touching != (gap < 0) {
		t.Fatalf("Collide says %v at a gap of %g", touching, gap)
	}
	if touching && (touch.Normal != m.Normal || touch.Depth != m.Depth) {
		t.Fatalf("Collide gives %+v", touch)
	}
	return m
}

func TestNearestAgreesWithBruteForce(t *testing.T) {
	eachSeed(t, 20000, func(d dice) {
		checkNearest(t, d.convex(), d.pose(30), d.convex(), d.pose(30), d.between(0, 10), 1e-9)
	})
}

func TestNearestWithFlushFacesAndSharedCorners(t *testing.T) {
	eachSeed(t, 40000, func(d dice) {
		// The whole scene turns, and one shape is nudged by anything from nothing to a little.
		scene := Pose{}
		if d.IntN(2) == 0 {
			scene = d.pose(100)
		}
		nudge := float64(d.IntN(2)) * math.Pow(10, d.between(-16, -2))
		poseB := Pose{
			scene.ToWorld(Vec2{d.whole(7), d.whole(7)}.Add(d.vec(nudge))),
			Turn(scene.Rotation.Angle() + d.whole(2)*math.Pi/2 + float64(d.IntN(2))*d.signed(nudge)),
		}
		checkNearest(t, d.aligned(), scene, d.aligned(), poseB, 1, 1e-6)
	})
}

func TestNearestFarFromTheOrigin(t *testing.T) {
	eachSeed(t, 10000, func(d dice) {
		far, angle := d.vec(1e7), d.angle()
		a, b, at := d.aligned().Rotate(angle), d.aligned().Rotate(angle), far.Add(Vec2{d.whole(7), d.whole(7)}.Rotate(angle))
		checkNearest(t, a, Pose{Position: far}, b, Pose{Position: at}, 1, 1e-6)
		checkNearest(t, a.Offset(far.X, far.Y), Pose{}, b, Pose{Position: at}, 1, 1e-6)
		checkNearest(t, b, Pose{Position: at}, a.Offset(far.X, far.Y), Pose{}, 1, 1e-6)
	})
}

func TestNearestWithSlivers(t *testing.T) {
	eachSeed(t, 10000, func(d dice) {
		sliver := func() Shape {
			w := d.between(1, 100)
			return must(Polygon(Vec2{-w, 0}, Vec2{d.signed(0.9 * w), math.Pow(10, d.between(-6, 0))}, Vec2{w, 0}))
		}
		other := []Shape{sliver(), d.aligned()}[d.IntN(2)]
		pose := []Pose{d.pose(100), At(d.signed(200), d.signed(math.Pow(10, d.between(-8, 1))))}[d.IntN(2)]
		checkNearest(t, sliver(), Pose{}, other, pose, 1, 1e-5)
	})
}

func TestSegmentsInOneLineAreAsFarApartAsTheirEnds(t *testing.T) {
	eachSeed(t, 5000, func(d dice) {
		length := math.Pow(10, d.between(0, 7))
		along := Vec2{length, 0}.Rotate(d.angle())
		a, b := Segment(along.Neg(), Vec2{}), Segment(along, along.Scale(2))
		wantNear(t, "the distance", Distance(a, Pose{}, b, Pose{}), length, 1e-6)
		wantNear(t, "the distance to a ball", Distance(a, Pose{}, Circle(0.5), Pose{Position: along}), length-0.5, 1e-6)
	})
}

func TestParallelFacesGiveTheEndsOfTheirCommonStretch(t *testing.T) {
	eachSeed(t, 5000, func(d dice) {
		scene, x, gap, r := d.pose(1000), d.signed(29), d.signed(0.5), float64(d.IntN(2))
		a, b := Box(40, 10).Inflate(r), Box(20, 10).Inflate(r)
		poseB := Pose{scene.ToWorld(Vec2{x, 10 + 2*r + gap}), scene.Rotation}
		ends := [2]Vec2{scene.ToWorld(Vec2{min(20, x+10), 5 + r + gap/2}), scene.ToWorld(Vec2{max(-20, x-10), 5 + r + gap/2})}
		forth, back := checkNearest(t, a, scene, b, poseB, 1, 1e-9), checkNearest(t, b, poseB, a, scene, 1, 1e-9)
		for i, end := range ends {
			wantVec(t, "a point", forth.Points[i].Position, end, 1e-9)
			wantVec(t, "a point with the shapes swapped", back.Points[1-i].Position, end, 1e-9)
			wantNear(t, "its depth", forth.Points[i].Depth, -gap, 1e-9)
		}
	})
}

func TestCornerToCornerGivesANormalThatPartsThem(t *testing.T) {
	eachSeed(t, 20000, func(d dice) {
		a, b, poseA, poseB := Box(50, 50), Box(30, 60), d.pose(500), d.pose(0)
		miss := d.vec(float64(d.IntN(2)) * math.Pow(10, d.between(-14, -2)))
		poseB.Position = poseA.ToWorld(a.Vertex(d.IntN(4))).Sub(poseB.ToWorld(b.Vertex(d.IntN(4)))).Add(miss)
		checkNearest(t, a, poseA, b, poseB, 0.1, 1e-6)
	})
}

func TestShapesOfSeveralPartsAnswerForTheirNearestParts(t *testing.T) {
	eachSeed(t, 2000, func(d dice) {
		a, poseA, b, poseB := d.shape(), d.pose(50), d.shape(), d.pose(50)
		gap := leastGap(a, poseA, b, poseB)
		wantNear(t, "the depth", Nearest(a, poseA, b, poseB, 0).Depth, -gap, 1e-9)
		wantNear(t, "the distance", Distance(a, poseA, b, poseB), max(gap, 0), 1e-9)
		m, touching := Collide(a, poseA, b, poseB)
		if touching != (gap < 0) || Overlap(a, poseA, b, poseB) != touching {
			t.Fatalf("touching is %v at a gap of %g", touching, gap)
		}
		wantNear(t, "Collide's depth", m.Depth, max(-gap, 0), 1e-9)
		if point := d.vec(50); a.Contains(poseA, point) != (leastGap(a, poseA, dot, Pose{Position: point}) < 0) {
			t.Fatalf("Contains is wrong about %v", point)
		}
	})
}

func TestNearestToFaceMeasuresWhatLiesAcrossFromIt(t *testing.T) {
	eachSeed(t, 20000, func(d dice) {
		a, poseA, b, poseB := d.convex(), d.pose(30), d.convex(), d.pose(30)
		if a.NumVertices() == 1 {
			return
		}
		face := d.IntN(a.NumVertices())
		m := NearestToFace(a, poseA, face, b, poseB, 0)

		// The lowest point of b's core over the face, from every side cut to that stretch.
		normal, from := poseA.Rotation.Apply(a.Normal(face)), poseA.ToWorld(a.Vertex(face))
		length := a.Vertex(face).Distance(a.Vertex((face + 1) % a.NumVertices()))
		core, lowest := laid(b, poseB).core, math.Inf(1)
		for i := range core {
			p, q := core[i].Sub(from), core[(i+1)%len(core)].Sub(from)
			x, nextX := normal.Cross(p), normal.Cross(q)
			if x >= 0 && x <= length {
				lowest = min(lowest, normal.Dot(p))
			}
			for _, end := range []float64{0, length} {
				if (x < end) != (nextX < end) {
					lowest = min(lowest, normal.Dot(p.Lerp(q, (end-x)/(nextX-x))))
				}
			}
		}
		if (m.Count == 0) != math.IsInf(lowest, 1) {
			t.Fatalf("%d points, and the lowest point over the face is at %g", m.Count, lowest)
		}
		if m.Count > 0 {
			wantVec(t, "the normal", m.Normal, normal, 1e-14)
			wantNear(t, "the depth", m.Depth, a.Radius()+b.Radius()-lowest, 1e-8)
		}
		if m.Count == 2 && m.Points[1].Position.Sub(m.Points[0].Position).Dot(normal.Perp()) <= 0 {
			t.Fatal("the points are out of order")
		}
	})
}

func TestNearestToFaceReachesPastItsEnds(t *testing.T) {
	floor, ball := Box(20, 20), Circle(5)
	if m := NearestToFace(floor, Pose{}, 0, ball, At(12, -16), 1); m.Count != 0 {
		t.Errorf("a ball 2 past the end is within a reach of 1: %+v", m)
	}
	wantNear(t, "the depth", NearestToFace(floor, Pose{}, 0, ball, At(12, -16), 3).Depth, -1, 0)
	for _, face := range []int{-1, 4} {
		if m := NearestToFace(floor, Pose{}, face, ball, Pose{}, 1); m.Count != 0 {
			t.Errorf("face %d of a box gives %+v", face, m)
		}
	}
}

func TestInvalidShapesAndPosesTouchNothing(t *testing.T) {
	for _, good := range []Shape{Circle(5), Box(5, 5), must(Compound(Circle(5), Box(9, 1)))} {
		for _, bad := range []struct {
			shape Shape
			at    Vec2
		}{{Shape{}, Vec2{}}, {Circle(-1), Vec2{}}, {good, Vec2{math.NaN(), 0}}, {good, Vec2{0, math.Inf(1)}}} {
			pose := Pose{Position: bad.at}
			_, collides := Collide(good, Pose{}, bad.shape, pose)
			_, meets := TimeOfImpact(good, Motion{Velocity: Vec2{1, 1}}, bad.shape, Motion{Position: bad.at}, 10)
			_, struck := bad.shape.Raycast(pose, Vec2{-9, 0}, Vec2{9, 0})
			if collides || meets || struck || Overlap(bad.shape, pose, good, Pose{}) || bad.shape.Contains(pose, Vec2{}) ||
				Nearest(good, Pose{}, bad.shape, pose, 1).Count != 0 || !math.IsInf(Distance(good, Pose{}, bad.shape, pose), 1) {
				t.Errorf("%v touches %v at %v", good, bad.shape, bad.at)
			}
		}
	}
}

func TestQueriesAllocateNothing(t *testing.T) {
	eachSeed(t, 100, func(d dice) {
		a, b, motionA, motionB := d.shape(), d.shape(), d.motion(30), d.motion(30)
		poseA, poseB, parts := motionA.Pose(), motionB.Pose(), 0
		wantNear(t, "the number of allocations", testing.AllocsPerRun(2, func() {
			Overlap(a, poseA, b, poseB)
			Distance(a, poseA, b, poseB)
			Collide(a, poseA, b, poseB)
			Nearest(a, poseA, b, poseB, 1)
			NearestToFace(a, poseA, 0, b, poseB, 1)
			TimeOfImpact(a, motionA, b, motionB, 0.1)
			a.Raycast(poseA, Vec2{-90, 0}, Vec2{90, 0})
			a.Contains(poseA, Vec2{})
			a.PartsIn(b.Bounds(poseB), func(int) bool { parts++; return true })
			Impulse(Body{Mass: 1, Velocity: Vec2{1, 1}}, Body{}, Vec2{}, Vec2{1, 0}, Material{Friction: 1})
		}), 0, 0)
	})
}
