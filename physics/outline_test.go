package physics

// Concave outlines against the ring that they came from.

import (
	"math"
	"slices"
	"testing"
)

// encloses counts the sides of ring that a ray from point crosses.
func encloses(ring []Vec2, point Vec2) (inside bool) {
	for i, p := range ring {
		q := ring[(i+1)%len(ring)]
		if (p.Y > point.Y) != (q.Y > point.Y) && p.X+(q.X-p.X)*(point.Y-p.Y)/(q.Y-p.Y) > point.X {
			inside = !inside
		}
	}
	return inside
}

func checkOutline(t *testing.T, d dice, ring []Vec2) {
	t.Helper()
	if d.IntN(2) == 0 {
		slices.Reverse(ring)
	}
	given := slices.Clone(ring)
	s, err := Outline(given...)
	if err != nil || !slices.Equal(given, ring) {
		t.Fatalf("the points were changed or refused: %v", err)
	}
	area, centroid, inertia := weighRing(ring)
	box := s.Bounds(Pose{})
	wantNear(t, "the area", s.Area(), area, 1e-8*area)
	wantVec(t, "the centroid", s.Centroid(), centroid, 1e-6*box.Size().Length())
	wantNear(t, "the inertia", s.Inertia(1), inertia, 1e-5*inertia)
	for range 30 {
		if point := (Vec2{d.between(box.Min.X, box.Max.X), d.between(box.Min.Y, box.Max.Y)}); s.Contains(Pose{}, point) != encloses(ring, point) {
			t.Fatalf("the outline is wrong about %v", point)
		}
	}
}

func TestOutlineFillsItsRing(t *testing.T) {
	eachSeed(t, 1000, func(d dice) { checkOutline(t, d, d.star(4+d.IntN(60), 100)) })
}

func TestOutlineFillsRingsWithManyPointsInLine(t *testing.T) {
	eachSeed(t, 3000, func(d dice) {
		// Floor and ceiling step or slope from one column of a grid to the next.
		var floor, ceiling []Vec2
		for x := range 2 + d.IntN(12) {
			for range 1 + d.IntN(2) {
				floor = append(floor, Vec2{float64(x), 3 + d.whole(2)})
				ceiling = append(ceiling, Vec2{float64(x), -2 + d.whole(1)})
			}
		}
		floor, ceiling = append([]Vec2{{-1, 0}}, floor...), append(ceiling, Vec2{14, 0})
		slices.Reverse(ceiling)
		ring, pose := append(floor, ceiling...), Pose{}
		if d.IntN(2) == 0 {
			pose = d.pose(1000)
		}
		for i, p := range ring {
			ring[i] = pose.ToWorld(p)
		}
		checkOutline(t, d, ring)
	})
}

func TestOutlineTakesItsLimitOfPoints(t *testing.T) {
	const count = MaxOutlinePoints
	spiral, comb, disc, valley := make([]Vec2, count), make([]Vec2, count), make([]Vec2, count), make([]Vec2, count)
	for i := range count {
		x := float64(i)
		if i < count/2 {
			spiral[i], spiral[count-1-i] = Vec2{100 + x, 0}.Rotate(x/20), Vec2{50 + x, 0}.Rotate(x/20)
		}
		comb[i] = Vec2{float64(i / 2), float64((i + 1) / 2 % 2 * 50)}
		disc[i] = Vec2{1000, 0}.Rotate(2 * math.Pi * x / count)
		valley[i] = Vec2{x, (x - count/2) * (x - count/2) / count}
	}
	for name, ring := range map[string][]Vec2{"spiral": spiral, "comb": comb, "disc": disc, "valley": valley, "star": seeded(1).star(count, 1000)} {
		if name == "comb" || name == "valley" {
			ring[count-1], ring[0] = Vec2{ring[count-2].X + 1, -10}, Vec2{-1, -10}
		}
		t.Run(name, func(t *testing.T) { checkOutline(t, seeded(2), ring) })
	}
}

func TestOutlineRefusesExactlyTheRingsThatCross(t *testing.T) {
	eachSeed(t, 5000, func(d dice) {
		ring, crosses := make([]Vec2, 4+d.IntN(4)), false
		for i := range ring {
			ring[i] = d.vec(100)
		}
		side := func(i int) solid { return solid{core: []Vec2{ring[i], ring[(i+1)%len(ring)]}} }
		for i := range ring {
			for j := range i {
				crosses = crosses || trueGap(side(i), side(j)) < -1e-9
			}
		}
		if !crosses {
			checkOutline(t, d, ring)
		} else if _, err := Outline(ring...); err == nil {
			t.Fatalf("%v is accepted", ring)
		}
	})
}
