package physics

// Making shapes, weighing them and storing them.

import (
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
)

// weighRing returns the area, centroid and inertia for a mass of 1 inside a ring, by Green's theorem.
func weighRing(ring []Vec2) (area float64, centroid Vec2, inertia float64) {
	for i, p := range ring {
		q := ring[(i+1)%len(ring)]
		area += p.Cross(q) / 2
		centroid = centroid.AddScaled(p.Add(q), p.Cross(q)/6)
		inertia += p.Cross(q) * (p.Dot(p) + p.Dot(q) + q.Dot(q)) / 12
	}
	centroid = centroid.Scale(1 / area)
	return math.Abs(area), centroid, inertia/area - centroid.LengthSquared()
}

func TestMassPropertiesAreThoseOfAFineOutline(t *testing.T) {
	eachSeed(t, 300, func(d dice) {
		s := d.convex()
		if s.Area() == 0 {
			return
		}
		ring := make([]Vec2, 8000)
		for i := range ring {
			out := Vec2{1, 0}.Rotate(2 * math.Pi * float64(i) / float64(len(ring)))
			farthest, _ := s.g.lowest(out.Neg())
			ring[i] = s.Vertex(farthest).AddScaled(out, s.Radius())
		}
		area, centroid, inertia := weighRing(ring)
		wantNear(t, "the area", s.Area(), area, 1e-5*area)
		wantVec(t, "the centroid", s.Centroid(), centroid, 1e-4)
		wantNear(t, "the inertia", s.Inertia(3), 3*inertia, 1e-4*inertia)
		far := s.Rotate(1).Offset(1e7, -1e7)
		wantNear(t, "the inertia far from the origin", far.Inertia(3), s.Inertia(3), 1e-6*inertia)
	})
}

func TestMassPropertiesMatchTheTextbook(t *testing.T) {
	for _, c := range []struct {
		shape         Shape
		area, inertia float64
		centroid      Vec2
	}{
		{Circle(2), 4 * math.Pi, 2, Vec2{}},
		{Box(6, 12), 72, 15, Vec2{}},
		{Segment(Vec2{}, Vec2{0, 6}), 0, 3, Vec2{0, 3}},
		{must(Polygon(Vec2{}, Vec2{0, 3}, Vec2{3, 0})), 4.5, 1, Vec2{1, 1}},
		{must(Compound(Circle(2), Circle(2).Offset(10, 0))), 8 * math.Pi, 27, Vec2{5, 0}},
		{must(Loop(Vec2{}, Vec2{6, 0}, Vec2{6, 6}, Vec2{0, 6})), 0, 12, Vec2{3, 3}},
	} {
		wantNear(t, "the area", c.shape.Area(), c.area, 1e-13)
		wantNear(t, "the inertia", c.shape.Inertia(1), c.inertia, 1e-13)
		wantVec(t, "the centroid", c.shape.Centroid(), c.centroid, 0)
	}
}

func TestCentredShapesBalanceExactlyOnTheirOrigin(t *testing.T) {
	eachSeed(t, 1000, func(d dice) {
		w, h := d.between(1, 1000), d.between(1, 1000)
		for _, s := range []Shape{Box(w, h), Capsule(w, h), RoundedBox(w, h, 0.3)} {
			wantVec(t, "the centroid", s.Centroid(), Vec2{}, 0)
			wantVec(t, "the size", s.Bounds(Pose{}).Size(), Vec2{w, h}, 1e-12)
		}
	})
}

func TestBoundsAreTightAndPartsInFindsWhatMeetsThem(t *testing.T) {
	eachSeed(t, 1000, func(d dice) {
		s, pose, box := d.shape(), d.pose(100), BoundsFromCorners(d.vec(40), d.vec(40))
		reach := func(axis Vec2) float64 {
			least := math.Inf(1)
			for i := range s.NumParts() {
				least = min(least, gapAlong(speck(Vec2{}), laid(s.Part(i), pose), axis))
			}
			return least
		}
		wantVec(t, "Min", s.Bounds(pose).Min, Vec2{reach(Vec2{1, 0}), reach(Vec2{0, 1})}, 1e-12)
		wantVec(t, "Max", s.Bounds(pose).Max, Vec2{-reach(Vec2{-1, 0}), -reach(Vec2{0, -1})}, 1e-12)
		var got, want []int
		for i := range s.NumParts() {
			if len(want) < 3 && s.Part(i).Bounds(Pose{}).Overlaps(box) {
				want = append(want, i)
			}
		}
		if s.PartsIn(box, func(i int) bool { got = append(got, i); return len(got) < 3 }); !slices.Equal(got, want) {
			t.Fatalf("the first parts are %v, want %v", got, want)
		}
	})
}

func TestBadShapesSayWhy(t *testing.T) {
	first := func(s Shape, err error) Shape {
		if err == nil || s.Err() == nil || err.Error() != s.Err().Error() {
			t.Errorf("the error is %v, and the shape's is %v", err, s.Err())
		}
		return s
	}
	round := make([]Vec2, MaxVertices+1)
	for i := range round {
		round[i] = Vec2{100, 0}.Rotate(float64(i) * 0.04)
	}
	for want, s := range map[string]Shape{
		"zero Shape":              {},
		"Circle: radius NaN":      Circle(math.NaN()),
		"Box: width 0":            Box(0, 1).Offset(1, 1).Rotate(1).Inflate(1),
		"Capsule: height +Inf":    Capsule(1, math.Inf(1)),
		"corner radius 3":         RoundedBox(4, 4, 3),
		"both ends":               Segment(Vec2{1, 1}, Vec2{1, 1}),
		"Segment: point 1":        Segment(Vec2{}, Vec2{1e9, 0}),
		"Inflate: radius -1":      Circle(2).Inflate(-1),
		"Offset: (NaN, 0)":        Circle(2).Offset(math.NaN(), 0),
		"Rotate: angle +Inf":      Circle(2).Rotate(math.Inf(1)),
		"must lie within":         Box(4, 4).Offset(MaxSize, 0),
		"3 points":                first(Polygon()),
		"not in a line":           first(Polygon(Vec2{}, Vec2{1, 1}, Vec2{2, 2})),
		"concave at {1 1}":        first(Polygon(Vec2{}, Vec2{4, 0}, Vec2{1, 1}, Vec2{0, 4})),
		"129 corners":             first(Polygon(round...)),
		"crosses itself at {2 2}": first(Outline(Vec2{}, Vec2{4, 4}, Vec2{4, 0}, Vec2{0, 4})),
		"crosses itself at {2 0}": first(Outline(Vec2{}, Vec2{4, 0}, Vec2{4, 4}, Vec2{2, 0}, Vec2{0, 4})),
		"itself at {6 0}":         first(Outline(Vec2{6, 0}, Vec2{4, 0}, Vec2{4, 4}, Vec2{})),
		"4097 points":             first(Outline(make([]Vec2, MaxOutlinePoints+1)...)),
		"no shapes":               first(Compound()),
		"shape 1: physics: Box":   first(Compound(Circle(1), Box(-1, 1))),
		"2 different points":      first(Chain(Vec2{}, Vec2{})),
		"Loop: 2 points":          first(Loop(Vec2{}, Vec2{1, 0})),
	} {
		if err := s.Err(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want one with %q", err, want)
		}
		if _, err := s.MarshalBinary(); err == nil || s.NumParts() != 0 || s.Area() != 0 || s.String() != "invalid shape" {
			t.Errorf("%s: the shape passes for valid", want)
		}
	}
}

func TestShapesWithTheSameVerticesAreEqual(t *testing.T) {
	box := Box(4, 2)
	runtime.GC()
	for _, same := range []Shape{
		Box(4, 2), RoundedBox(4, 2, math.Copysign(0, -1)), box.Offset(1, 1).Offset(-1, -1), must(Compound(box)),
		must(Polygon(Vec2{-2, -1}, Vec2{0, -1}, Vec2{2, -1}, Vec2{2, 1}, Vec2{2, 1}, Vec2{-2, 1}, Vec2{-2, -1})),
	} {
		if same != box {
			t.Errorf("%v differs from the box", laid(same, Pose{}))
		}
	}
	if Capsule(4, 4) != Circle(2) || Box(2, 4) == box {
		t.Error("equality does not follow geometry")
	}
	var group sync.WaitGroup
	var made [8]Shape
	for i := range made {
		group.Go(func() { made[i] = must(Compound(Circle(7.25), Box(7.25, 1))) })
	}
	if group.Wait(); len(slices.Compact(made[:])) != 1 {
		t.Error("shapes made at once differ")
	}
}

func TestBytesRestoreAShapeAndDamageIsRefused(t *testing.T) {
	eachSeed(t, 300, func(d dice) {
		s, back := d.shape(), Shape{}
		data, _ := s.MarshalBinary()
		if err := back.UnmarshalBinary(data); err != nil || back != s {
			t.Fatalf("%v came back as %v: %v", s, back, err)
		}
		negative := slices.Clone(data)
		negative[8] = 0xc0
		for _, bad := range [][]byte{nil, data[:len(data)-1], append(slices.Clone(data), 0), negative} {
			if err := back.UnmarshalBinary(bad); err == nil || back != s {
				t.Fatalf("damaged data gave %v: %v", back, err)
			}
		}
	})
}
