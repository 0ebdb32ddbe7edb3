package physics

// Whatever a shape is made from, it is refused with a reason or fit for use.

import (
	"math"
	"testing"
)

func checkUsable(t *testing.T, s Shape) {
	t.Helper()
	if s.Err() != nil {
		if s.NumParts() != 0 {
			t.Fatalf("a shape has parts and the error %v", s.Err())
		}
		return
	}
	box, inertia := s.Bounds(Pose{}), s.Inertia(1)
	size := box.Size()
	if !(s.Area() >= 0 && inertia > 0 && inertia <= size.LengthSquared() && box.Inflate(MinSize).Contains(s.Centroid())) {
		t.Fatalf("%v has the area %g, inertia %g and centroid %v", s, s.Area(), inertia, s.Centroid())
	}
	pose := Pose{Position: box.Max.Add(Vec2{3, 1})}
	m := Nearest(s, Pose{}, Box(1, 1), pose, 1)
	wantNear(t, "the normal's length", m.Normal.Length(), 1, 1e-14)
	wantNear(t, "the depth", m.Depth, -leastGap(s, Pose{}, Box(1, 1), pose), 1e-6+1e-8*size.Length())

	// Read the bytes part by part, which finds no ready-made copy of the whole.
	data, err := s.AppendBinary(nil)
	var back Shape
	if err != nil || back.UnmarshalBinary(appendPart(data, 1, []Vec2{{}})) != nil || back.Part(0) != s.Part(0) {
		t.Fatalf("%v does not survive as bytes", s)
	}
}

func FuzzSizedShapes(f *testing.F) {
	f.Add(4., 2., 0.5, 1., 1., 0.3, 0.)
	f.Add(MinSize, MaxSize, 0., 0., 0., 1., 5e-324)
	f.Add(1., 1., 5e-324, 9e7, -9e7, 1e9, MaxSize)
	f.Add(math.NaN(), math.Inf(1), -1., 0., 0., 0., 0.)
	f.Fuzz(func(t *testing.T, w, h, r, x, y, angle, grow float64) {
		for _, s := range []Shape{Circle(r), Box(w, h), Capsule(w, h), RoundedBox(w, h, r), Segment(Vec2{x, y}, Vec2{w, h})} {
			checkUsable(t, s)
			checkUsable(t, s.Rotate(angle).Offset(x, y).Inflate(grow))
		}
	})
}

func FuzzShapesFromPoints(f *testing.F) {
	f.Add([]byte{0, 0, 9, 0, 9, 9, 5, 2, 0, 9}, 1., 1., 0., 0.)
	f.Add([]byte{0, 0, 2, 0, 4, 0, 4, 1, 3, 1, 3, 2, 2, 1, 1, 2, 0, 1}, 1e-6, 1e3, 0.7, 1e7)
	f.Add([]byte{0, 0, 4, 4, 4, 0, 0, 4}, 1e5, 1e-5, 2., 0.)
	f.Add([]byte{0, 0, 48, 1, 1, 2, 48, 48, 1, 48}, 1e-6, 1076., 63., 1.0000005e7)
	f.Fuzz(func(t *testing.T, grid []byte, width, height, angle, shift float64) {
		points := make([]Vec2, min(len(grid)/2, 40))
		for i := range points {
			points[i] = At(shift, 0).Turned(angle).ToWorld(Vec2{float64(grid[2*i]) * width, float64(grid[2*i+1]) * height})
		}
		for _, maker := range []func(...Vec2) (Shape, error){Polygon, Outline, Chain, Loop} {
			s, err := maker(points...)
			if (err == nil) != (s.Err() == nil) {
				t.Fatalf("the error is %v, and the shape's is %v", err, s.Err())
			}
			checkUsable(t, s)
		}
		if s, err := Outline(points...); err == nil {
			origin, size := points[0], 0.0
			for i := range points {
				points[i] = points[i].Sub(origin)
				size = max(size, points[i].Length())
			}
			area, _, _ := weighRing(points)
			// A needle finer than the least turn may be dropped.
			wantNear(t, "the area", s.Area(), area, 100*size*(MinSize+straight*size))
		}
	})
}

func FuzzUnmarshalBinary(f *testing.F) {
	for seed := range uint64(12) {
		data, _ := seeded(seed).shape().MarshalBinary()
		f.Add(data)
	}
	f.Add(appendPart(nil, 0, []Vec2{{1e-76, 1e6}, {0, 0}, {0, -16}, {1e-76, 0}}))
	f.Add(appendPart(nil, 1e-312, []Vec2{{}, {0, 2e-4}}))
	f.Fuzz(func(t *testing.T, data []byte) {
		s := Circle(1)
		if err := s.UnmarshalBinary(data); err != nil && s != Circle(1) || s.Err() != nil {
			t.Fatalf("the error is %v, and the shape is now %v", err, s)
		}
		checkUsable(t, s)
	})
}
