package physics

// Shapes from images, points and outlines, and their outlines back.

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"
)

func paintAlpha(bounds image.Rectangle, opaque func(x, y int) bool) *image.Alpha {
	img := image.NewAlpha(bounds)
	for y := range bounds.Dy() {
		for x := range bounds.Dx() {
			img.Pix[y*img.Stride+x] = 127
			if opaque(x, y) {
				img.Pix[y*img.Stride+x] = 128
			}
		}
	}
	return img
}

// regionsOf counts the opaque pixels of an image, and by flood fill their regions.
func regionsOf(img *image.Alpha) (pixels, regions int) {
	seen := map[image.Point]bool{}
	var flood func(p image.Point) bool
	flood = func(p image.Point) bool {
		if seen[p] || img.AlphaAt(p.X, p.Y).A < 128 {
			return false
		}
		seen[p] = true
		for _, step := range []image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			flood(p.Add(step))
		}
		return true
	}
	for i := range img.Pix {
		if flood(img.Rect.Min.Add(image.Pt(i%img.Stride, i/img.Stride))) {
			regions++
		}
	}
	return len(seen), regions
}

func checkTrace(t *testing.T, img *image.Alpha, tolerance float64) {
	t.Helper()
	pixels, regions := regionsOf(img)
	shapes, err := Trace(img, tolerance)
	area := areaOfPieces(t, shapes, err)
	if len(shapes) != regions {
		t.Fatalf("%d shapes for %d regions, at a tolerance of %g", len(shapes), regions, tolerance)
	}
	if tolerance >= 0.5 {
		return
	}
	if tolerance == 0 {
		wantNear(t, "the area", area, float64(pixels), 1e-9)
	}
	for i, alpha := range img.Pix {
		if center := (Vec2{float64(i%img.Stride) + 0.5, float64(i/img.Stride) + 0.5}); piecesAt(shapes, center) != int(alpha/128) {
			t.Fatalf("the pixel at %v is wrong", center)
		}
	}
}

func FuzzTrace(f *testing.F) {
	for seed := range uint64(20) {
		f.Add(seed)
	}
	f.Add(uint64(176)) // two regions meet at two corners, and must not take the same shortcut between them
	f.Fuzz(func(t *testing.T, seed uint64) {
		d := seeded(seed)
		density := d.between(0.3, 0.9)
		img := paintAlpha(image.Rect(-7, 3, -6+d.IntN(24), 4+d.IntN(24)), func(int, int) bool { return d.Float64() < density })
		for _, tolerance := range []float64{0, 0.45, 1, 5} {
			checkTrace(t, img, tolerance)
		}
	})
}

// plainImage hides every method but those of image.Image.
type plainImage struct{ image.Image }

func TestTraceFollowsARingWithFewParts(t *testing.T) {
	center := Vec2{64, 64}
	img := paintAlpha(image.Rect(0, 0, 128, 128), func(x, y int) bool {
		r := center.Distance(Vec2{float64(x) + 0.5, float64(y) + 0.5})
		return r > 25 && r < 60
	})
	shapes, err := Trace(plainImage{img}, 1)
	wantNear(t, "the area", areaOfPieces(t, shapes, err), math.Pi*(60*60-25*25), 150)
	outer, inner := shapes[0].Outlines()
	if len(shapes) != 1 || len(outer) != 1 || len(inner) != 1 || shapes[0].NumParts() > 40 {
		t.Fatalf("%v, with %d outer and %d inner outlines", shapes, len(outer), len(inner))
	}
	for radius, ring := range map[float64][]Vec2{60: outer[0], 25: inner[0]} {
		for i := range ring {
			_, a, b := corner(ring, i)
			wantNear(t, "the radius", a.Lerp(b, 0.5).Distance(center), radius, 1.5)
		}
	}
}

func TestATracedDiscHasFewParts(t *testing.T) {
	for _, radius := range []float64{10, 23.5, 50, 72, 96, 130, 200} {
		center, side := Vec2{radius + 1, radius + 1.3}, int(2*radius)+3
		disc := must(Trace(paintAlpha(image.Rect(0, 0, side, side), func(x, y int) bool {
			return center.Distance(Vec2{float64(x) + 0.5, float64(y) + 0.5}) < radius
		}), 1))[0]
		if disc.NumParts() > 3 {
			t.Errorf("a radius of %g gives a %v", radius, disc)
		}
		wantNear(t, "the mean radius", math.Sqrt(disc.Area()/math.Pi), radius, 0.4)
	}
}

func TestTracingKeepsTheTopOfARampLevel(t *testing.T) {
	ramp := must(Trace(paintAlpha(image.Rect(0, 0, 200, 40), func(x, y int) bool { return y >= 40-x && 2*y >= x-120 }), 1))[0]
	for _, x := range []float64{42, 118} {
		if hit, _ := ramp.Raycast(Pose{}, Vec2{x, -10}, Vec2{x, 30}); math.Abs(hit.Point.Y) > 1e-9 {
			t.Errorf("the top is at %v", hit.Point)
		}
	}
}

func TestOutlinesComeBackWithoutSeams(t *testing.T) {
	eachSeed(t, 50, func(d dice) {
		ring, hole := d.star(20+d.IntN(100), 100), d.star(5+d.IntN(20), 15)
		pose := d.pose(1000)
		outer, inner := must(OutlineWithHoles(ring, hole)).reshape(1, pose, 0).Outlines()
		if len(outer) != 1 || len(inner) != 1 || len(outer[0]) != len(ring) || len(inner[0]) != len(hole) {
			t.Fatalf("%d and %d points came back as %v and %v", len(ring), len(hole), outer, inner)
		}
		wantNear(t, "the outer area", ringOf(outer[0]).Area(), ringOf(ring).Area(), 1e-8)
		wantNear(t, "the inner area", ringOf(inner[0]).Area(), -ringOf(hole).Area(), 1e-8)
	})
	if outer, inner := must(Loop(Vec2{}, Vec2{4, 0}, Vec2{0, 4})).Outlines(); len(outer)+len(inner) > 0 {
		t.Errorf("a loop has the outlines %v and %v", outer, inner)
	}
}

func TestHullHoldsEveryPointAndNoOtherCorner(t *testing.T) {
	eachSeed(t, 100, func(d dice) {
		points := []Vec2{{0, 0}, {1, 0}, {0, 1}}
		for range d.IntN(40) {
			points = append(points, Vec2{d.whole(4), d.whole(4)})
		}
		hull := must(Hull(points...))
		if slices.ContainsFunc(points, func(p Vec2) bool { return hull.gapTo(p, 1) > 1e-12 }) ||
			slices.ContainsFunc(hull.g.vertices, func(v Vec2) bool { return !slices.Contains(points, v) }) || hull.NumParts() != 1 {
			t.Fatalf("the hull of %v is %v", points, hull.g.vertices)
		}
	})
	circle := make([]Vec2, 1000)
	for i := range circle {
		circle[i] = Vec2{10, 0}.Rotate(float64(i) * 2 * math.Pi / 1000)
	}
	wantNear(t, "the area of 1,000 corners", must(Hull(circle...)).Area(), 500*100*math.Sin(2*math.Pi/1000), 1e-9)
}

func TestSimplifyStaysNearAndNeverCrossesItself(t *testing.T) {
	eachSeed(t, 50, func(d dice) {
		ring, tolerance := d.star(200, 30), d.between(3, 15)
		simple, err := Simplify(ring, tolerance)
		if _, crossing := Outline(simple...); err != nil || crossing != nil || len(simple) >= len(ring) {
			t.Fatalf("%d points are left; %v, %v", len(simple), err, crossing)
		}
		loop := must(Loop(simple...))
		for _, point := range ring {
			wantNear(t, "the distance", loop.gapTo(point, tolerance), 0, tolerance)
		}
	})
}

func TestOutlineMakersRefuseBadInput(t *testing.T) {
	square, bowTie := Box(4, 4).g.vertices, []Vec2{{0, 0}, {1, 1}, {1, 0}, {0, 1}}
	second := func(_ any, err error) error { return err }
	for want, err := range map[string]error{
		"Hull: it needs 3":            second(Hull(Vec2{}, Vec2{1, 1}, Vec2{2, 2}, Vec2{1, 1})),
		"Hull: point 0":               second(Hull(Vec2{math.Inf(1), 0})),
		"Hull: 262145 points":         second(Hull(make([]Vec2, MaxPoints+1)...)),
		"hole 0: the outline crosses": second(OutlineWithHoles(square, bowTie)),
		"no area":                     second(OutlineWithHoles(square, square)),
		"Simplify: it needs 3":        second(Simplify([]Vec2{{}, {1, 0}, {2, 0}}, 1)),
		"Simplify: the tolerance":     second(Simplify(square, math.NaN())),
		"nil":                         second(Trace(nil, 1)),
		"Trace: the tolerance":        second(Trace(image.Opaque, -1)),
		"pixels, and the limit":       second(Trace(image.NewUniform(color.Black), 1)),
		"corners":                     second(Trace(paintAlpha(image.Rect(0, 0, 600, 600), func(x, y int) bool { return (x+y)%2 == 0 }), 1)),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want %q", err, want)
		}
	}
}
