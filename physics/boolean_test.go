package physics

// Cuts are checked against areas from a plain clipper of convex polygons, and against point sampling.

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/tendon2d/tendon/physics/internal/polygon"
)

// sharedArea returns the area common to two shapes of polygons, each of whose parts do not overlap.
func sharedArea(a, b Shape) (area float64) {
	for _, p := range a.allParts() {
		for _, q := range b.allParts() {
			ring := p.g.vertices
			for i, normal := range q.g.normals {
				ring = behindLine(ring, q.g.vertices[i], normal)
			}
			area += ringOf(ring).Area()
		}
	}
	return area
}

func behindLine(ring []Vec2, on, normal Vec2) (kept []Vec2) {
	for i, a := range ring {
		b := ring[(i+1)%len(ring)]
		da, db := normal.Dot(a.Sub(on)), normal.Dot(b.Sub(on))
		if da <= 0 {
			kept = append(kept, a)
		}
		if da*db < 0 {
			kept = append(kept, a.Lerp(b, da/(da-db)))
		}
	}
	return kept
}

// areaOfPieces checks that a result is valid and in order, and returns its area.
func areaOfPieces(t *testing.T, pieces []Shape, err error) (area float64) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	for i, piece := range pieces {
		if piece.Err() != nil || i > 0 && piece.Area() > pieces[i-1].Area() {
			t.Fatalf("piece %d is invalid or out of order: %v", i, pieces)
		}
		area += piece.Area()
	}
	return area
}

func piecesAt(pieces []Shape, point Vec2) (count int) {
	for _, piece := range pieces {
		if piece.Contains(Pose{}, point) {
			count++
		}
	}
	return count
}

// cells returns a shape of squares and half squares on a small grid, so that shared edges and corners are everywhere.
func (d dice) cells(across int) Shape {
	parts := []Shape{Box(1, 1).Offset(-0.5, -0.5)}
	for i := range across * across {
		x, y := float64(i%across), float64(i/across)
		corners := []Vec2{{x, y}, {x + 1, y}, {x + 1, y + 1}, {x, y + 1}}
		switch kind := d.IntN(10); {
		case kind < 4:
			parts = append(parts, must(Polygon(slices.Delete(corners, kind, kind+1)...)))
		case kind < 8:
			parts = append(parts, must(Polygon(corners...)))
		}
	}
	return must(Compound(parts...))
}

// operands returns two shapes of polygons: in general position, or sharing edges exactly or but for rounding.
func (d dice) operands() (a, b Shape) {
	if d.IntN(2) == 0 {
		return must(Outline(d.star(3+d.IntN(30), 40)...)), must(Outline(d.star(3+d.IntN(30), 30)...)).Offset(d.signed(30), d.signed(30))
	}
	a, b = d.cells(1+d.IntN(11)), d.cells(1+d.IntN(5)).Offset(d.whole(4)/2, d.whole(4)/2)
	if d.IntN(2) == 0 {
		angle, by := d.angle(), d.vec(1000)
		a, b = a.Rotate(angle).Offset(by.X, by.Y), b.Rotate(angle).Offset(by.X, by.Y)
	}
	return a, b
}

func checkBooleans(t *testing.T, d dice, a, b Shape, tolerance float64) {
	t.Helper()
	shared := sharedArea(a, b)
	box := a.Bounds(Pose{}).Union(b.Bounds(Pose{}))
	for _, c := range []struct {
		name string
		do   func(a, b Shape) ([]Shape, error)
		area float64
		rule polygon.Rule
	}{
		{"Subtract", Subtract, a.Area() - shared, polygon.Difference},
		{"Intersect", Intersect, shared, polygon.Intersection},
		{"Union", func(a, b Shape) ([]Shape, error) { return Union(a, b) }, a.Area() + b.Area() - shared, polygon.Union},
	} {
		pieces, err := c.do(a, b)
		wantNear(t, "the area after "+c.name, areaOfPieces(t, pieces, err), c.area, tolerance)
		for range 20 {
			point := box.Min.Add(Vec2{d.Float64() * box.Size().X, d.Float64() * box.Size().Y})
			if got, want := piecesAt(pieces, point), c.rule(a.Contains(Pose{}, point), b.Contains(Pose{}, point)); got > 1 || got == 1 != want {
				t.Fatalf("after %s, %v is in %d pieces", c.name, point, got)
			}
		}
	}
}

func TestBooleansKeepAreasAndAgreeWithSampling(t *testing.T) {
	eachSeed(t, 150, func(d dice) {
		a, b := d.operands()
		checkBooleans(t, d, a, b, 1e-10*a.Area())
	})
}

// FuzzBooleans nudges one operand, which brings its corners to within any distance of the other's.
func FuzzBooleans(f *testing.F) {
	for seed := range uint64(24) {
		f.Add(seed, uint8(seed), uint8(seed*7))
	}
	f.Fuzz(func(t *testing.T, seed uint64, shift, turn uint8) {
		d := seeded(seed)
		a, b := d.operands()
		by := d.vec(math.Ldexp(1e-4, -int(shift%20)))
		b = b.Rotate(d.signed(math.Ldexp(1e-5, -int(turn%32)))).Offset(by.X, by.Y)
		// What is thinner than MinSize is dropped, along a length of at most this.
		checkBooleans(t, d, a, b, 4*MinSize*float64(b.NumParts()))
		pieces, err := Slice(a, b.Part(0).Vertex(0), b.Part(0).Vertex(1))
		wantNear(t, "the area after Slice", areaOfPieces(t, pieces, err), a.Area(), 40*MinSize)
	})
}

func TestSubtractGivesAShapeForEachConnectedPiece(t *testing.T) {
	box, diamond := Box(10, 10), must(Polygon(Vec2{5, 0}, Vec2{0, 5}, Vec2{-5, 0}, Vec2{0, -5}))
	for name, c := range map[string]struct {
		cut           Shape
		pieces, parts int
		area          float64
	}{
		"a miss":                {box.Offset(30, 0), 1, 1, 100},
		"a shared edge":         {box.Offset(10, 0), 1, 1, 100},
		"a shared corner":       {box.Offset(10, 10), 1, 1, 100},
		"a segment":             {Segment(Vec2{0, -9}, Vec2{0, 9}), 1, 1, 100},
		"itself":                {box, 0, 0, 0},
		"a larger shape":        {Circle(8), 0, 0, 0},
		"a half":                {box.Offset(5, 0), 1, 1, 50},
		"a corner":              {box.Offset(5, 5), 1, 2, 75},
		"a hole":                {Box(2, 2), 1, 4, 96},
		"a band":                {Box(2, 10), 2, 2, 80},
		"corners that meet":     {diamond, 4, 4, 50},
		"a hole that touches":   {must(Polygon(Vec2{0, 5}, Vec2{-1, 0}, Vec2{1, 0})), 1, 3, 95},
		"parts that overlap":    {must(Compound(Box(2, 20), Box(20, 2))), 4, 4, 64},
		"a hole with an island": {must(OutlineWithHoles(Box(8, 8).g.vertices, Box(4, 4).g.vertices)), 2, 5, 52},
	} {
		pieces, err := Subtract(box, c.cut)
		wantNear(t, "the area after "+name, areaOfPieces(t, pieces, err), c.area, 1e-12)
		parts := 0
		for _, piece := range pieces {
			parts += piece.NumParts()
		}
		if len(pieces) != c.pieces || parts != c.parts || c.area == 100 && pieces[0] != box {
			t.Errorf("%s leaves %v, want %d pieces with %d parts in all", name, pieces, c.pieces, c.parts)
		}
	}
}

func TestOverlappingPartsCountOnceAfterACut(t *testing.T) {
	pieces, err := Subtract(must(Compound(Box(10, 2), Box(2, 10))), Box(2, 2).Offset(5, 0))
	wantNear(t, "the area", areaOfPieces(t, pieces, err), 34, 1e-12)
}

func TestRoundEdgesKeepTheirAreaAndStayWithinTheTolerance(t *testing.T) {
	eachSeed(t, 100, func(d dice) {
		round, tolerance := d.convex().Inflate(d.between(0.1, 60)), d.between(0.03, 0.5)
		flat := round.Flatten(tolerance)
		wantNear(t, "the area", flat.Area(), round.Area(), 1e-9*round.Area())
		outer, _ := flat.Outlines()
		for i := range outer[0] {
			_, a, b := corner(outer[0], i)
			for _, point := range []Vec2{a, a.Lerp(b, 0.5)} {
				wantNear(t, "the distance from the true edge", round.gapTo(point, 1), 0, tolerance)
			}
		}
	})
}

func TestARoundHoleLeavesNoSliver(t *testing.T) {
	pieces, _ := Subtract(Box(4000, 1000), Circle(10).Offset(300, 20))
	if parts := pieces[0].NumParts(); parts > usualSides {
		t.Errorf("%d parts", parts)
	}
	for _, part := range pieces[0].allParts() {
		if length := part.g.bounds.Size().Length(); part.Area()/length < 0.5 {
			t.Errorf("%v has an area of %g", part, part.Area())
		}
	}
}

// A shape that has been cut many times remembers which parts touch. A copy without that memory must give the same pieces.
func TestCuttingALargeShapeDependsOnItsPartsAlone(t *testing.T) {
	d, terrain, split := seeded(1), Box(160, 120), 0
	for range 300 {
		crater := Circle(d.between(2, 6)).Flatten(1).Offset(d.signed(80), d.signed(60))
		pieces, err := Subtract(terrain, crater)
		if d.IntN(8) == 0 {
			pieces, err = Union(terrain, crater)
		} else {
			wantNear(t, "the area", areaOfPieces(t, pieces, err), terrain.Area()-sharedArea(crater, nearParts(terrain, crater)), 1e-9)
		}
		if err != nil {
			t.Fatal(err)
		}
		checkChanges(t, terrain, pieces[0])
		if len(pieces) > 1 || d.IntN(30) == 0 {
			split += len(pieces) - 1
			var parts []Shape
			for _, piece := range pieces {
				parts = append(parts, piece.allParts()...)
			}
			if afresh := piecesOf(parts); !slices.Equal(afresh, pieces) {
				t.Fatalf("the pieces are %v, and a search of all the parts gives %v", pieces, afresh)
			}
		}
		terrain = pieces[0]
	}
	var back Shape
	data, _ := terrain.MarshalBinary()
	if err := back.UnmarshalBinary(data); err != nil || back != terrain || split < 10 || terrain.NumParts() <= fewParts {
		t.Errorf("%v came back as %v, %v, and %d pieces split off", terrain, back, err, split)
	}
	pose := d.pose(100)
	want := terrain.Part(0).Bounds(pose)
	for i := range terrain.NumParts() {
		want = want.Union(terrain.Part(i).Bounds(pose))
	}
	if got := terrain.Bounds(pose); got != want {
		t.Errorf("the bounds are %v, want %v", got, want)
	}
}

func nearParts(s, other Shape) Shape {
	var parts []Shape
	s.PartsIn(other.Bounds(Pose{}), func(i int) bool {
		parts = append(parts, s.Part(i))
		return true
	})
	near, _ := Compound(parts...) // with none, it has no parts
	return near
}

func checkChanges(t *testing.T, before, after Shape) {
	t.Helper()
	removed, added := ChangedParts(before, after)
	without := func(s Shape, indices []int) []Shape {
		parts := s.allParts()
		for _, i := range slices.Backward(indices) {
			parts = slices.Delete(parts, i, i+1)
		}
		return parts
	}
	if !slices.Equal(without(before, removed), without(after, added)) {
		t.Fatalf("the parts beside %v and %v differ", removed, added)
	}
	area := 0.0
	for _, part := range ChangedRegion(before, after) {
		area += part.Area()
	}
	wantNear(t, "the changed area", area, math.Abs(before.Area()-after.Area()), 1e-8)
}

func TestAShapeOfMoreThanMaxPartsSurvivesAsBytes(t *testing.T) {
	large := join(slices.Repeat([]Shape{Circle(1)}, MaxParts+1))
	data, _ := large.MarshalBinary()
	var back Shape
	if err := back.UnmarshalBinary(data); err != nil || back != large {
		t.Errorf("it came back as %v, %v", back, err)
	}
}

func TestSliceCutsWhatTheStrokeReaches(t *testing.T) {
	cup := must(Outline(Vec2{0, 0}, Vec2{2, 0}, Vec2{2, 8}, Vec2{8, 8}, Vec2{8, 0}, Vec2{10, 0}, Vec2{10, 10}, Vec2{0, 10}))
	ring := must(OutlineWithHoles(Box(10, 10).g.vertices, Box(4, 4).g.vertices))
	for name, c := range map[string]struct {
		shape    Shape
		from, to Vec2
		areas    []float64
	}{
		"both prongs":        {cup, Vec2{-1, 4}, Vec2{11, 4}, []float64{36, 8, 8}},
		"one prong":          {cup, Vec2{-1, 4}, Vec2{5, 4}, []float64{44, 8}},
		"from inside":        {cup, Vec2{0.5, 4}, Vec2{1, 4}, []float64{44, 8}},
		"short of it":        {cup, Vec2{-5, 4}, Vec2{-1, 4}, []float64{52}},
		"along an outer":     {cup, Vec2{0, -5}, Vec2{0, 15}, []float64{52}},
		"along an inner":     {cup, Vec2{-1, 8}, Vec2{11, 8}, []float64{20, 16, 16}},
		"corner to corner":   {Box(4, 4), Vec2{-2, -2}, Vec2{2, 2}, []float64{8, 8}},
		"past a corner":      {Box(4, 4), Vec2{0, 4}, Vec2{4, 0}, []float64{16}},
		"one side of a ring": {ring, Vec2{}, Vec2{9, 0}, []float64{84}},
	} {
		pieces, err := Slice(c.shape, c.from, c.to)
		if err != nil || !slices.EqualFunc(pieces, c.areas, func(s Shape, area float64) bool { return math.Abs(s.Area()-area) < 1e-12 }) ||
			len(pieces) == 1 && pieces[0] != c.shape {
			t.Errorf("%s gives %v, %v, want the areas %v", name, pieces, err, c.areas)
		}
	}
}

func TestSliceKeepsTheAreaAndLeavesEachPieceOnOneSide(t *testing.T) {
	eachSeed(t, 150, func(d dice) {
		shape, _ := d.operands()
		through, along := shape.Centroid().Add(d.vec(1)), Vec2{1000, 0}.Rotate(d.angle())
		pieces, err := Slice(shape, through.Sub(along), through.Add(along))
		wantNear(t, "the area", areaOfPieces(t, pieces, err), shape.Area(), 1e-10*shape.Area())
		for _, piece := range pieces {
			box := piece.Offset(-through.X, -through.Y).Bounds(Pose{}.Turned(-along.Angle()))
			if box.Min.Y < -1e-9 && box.Max.Y > 1e-9 {
				t.Fatalf("a piece reaches from %g to %g across the line", box.Min.Y, box.Max.Y)
			}
		}
	})
}

func TestShatterKeepsTheAreaAndRepeats(t *testing.T) {
	eachSeed(t, 20, func(d dice) {
		shape, _ := d.operands()
		shards, err := Shatter(shape, shape.Centroid(), 12, 7)
		wantNear(t, "the area", areaOfPieces(t, shards, err), shape.Area(), 1e-10*shape.Area())
		again, _ := Shatter(shape, shape.Centroid(), 12, 7)
		other, _ := Shatter(shape, shape.Centroid(), 12, 8)
		if len(shards) < 12 || !slices.Equal(shards, again) || slices.Equal(shards, other) {
			t.Fatalf("%d shards, which depend on something other than the seed", len(shards))
		}
	})
	point := Vec2{-40, -40}
	shards, _ := Shatter(Box(100, 100), point, 20, 1)
	if len(shards) != 20 || shards[19].Centroid().Distance(point) > 30 || shards[0].Centroid().Distance(point) < 50 {
		t.Errorf("of %d shards, the smallest is at %v and the largest at %v", len(shards), shards[len(shards)-1].Centroid(), shards[0].Centroid())
	}
}

func TestCutsRefuseBadInput(t *testing.T) {
	box, nan := Box(4, 4), Vec2{math.NaN(), 0}
	failure := func(_ []Shape, err error) error { return err }
	for want, err := range map[string]error{
		"Subtract: shape 0": failure(Subtract(Shape{}, box)),
		"Subtract: shape 1": failure(Subtract(box, Circle(-1))),
		"no area":           failure(Subtract(Segment(Vec2{}, Vec2{1, 1}), box)),
		"Union: shape 2":    failure(Union(box, box, Shape{})),
		"Intersect":         failure(Intersect(box, Shape{})),
		"both ends":         failure(Slice(box, Vec2{}, Vec2{})),
		"Slice: point 1":    failure(Slice(box, Vec2{}, nan)),
		"Shatter: point 0":  failure(Shatter(box, nan, 3, 0)),
		"1025 shards":       failure(Shatter(box, Vec2{}, MaxShards+1, 0)),
		"tolerance":         Circle(1).Flatten(-1).Err(),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want %q", err, want)
		}
	}
	var bars []Shape
	for i := range 600 {
		bars = append(bars, Box(2400, 1).Offset(0, float64(2*i-600)))
	}
	comb := must(Compound(bars...))
	if _, err := Subtract(comb, comb.Rotate(1.5)); !errors.Is(err, polygon.ErrTooComplex) {
		t.Errorf("a million crossings give %v", err)
	}
}

// The hash is recorded, and not derived: it shows that every machine that runs the tests gets the same bits.
func TestScaleMultipliesEveryLength(t *testing.T) {
	pin := must(Compound(Capsule(4, 20), Circle(5).Offset(0, -15)))
	if got, want := pin.Scale(2), must(Compound(Capsule(8, 40), Circle(10).Offset(0, -30))); got != want {
		t.Errorf("it is %v, want %v", got, want)
	}
	for _, factor := range []float64{0, -1, math.NaN(), math.Inf(1), 1e-9, 1e9} {
		if pin.Scale(factor).Err() == nil {
			t.Errorf("a factor of %g is accepted", factor)
		}
	}
}
