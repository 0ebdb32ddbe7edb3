package physics

// Rays against every kind of shape.

import (
	"math"
	"testing"
)

func TestRaycastAgreesWithMarching(t *testing.T) {
	eachSeed(t, 3000, func(d dice) {
		s, pose, from, to := d.shape(), d.pose(10), d.vec(60), d.vec(60)
		gap := func(at Vec2) float64 { return leastGap(s, pose, dot, Pose{Position: at}) }
		impact, hit := s.Raycast(pose, from, to)
		if gap(from) < 0 {
			if hit {
				t.Fatalf("a ray from inside gives %+v", impact)
			}
			return
		}
		when := 0.0
		for room := 1.0; when <= 1 && room > 1e-11; when += room / from.Distance(to) {
			room = gap(from.Lerp(to, when))
		}
		if hit != (when <= 1) {
			t.Fatalf("hit is %v, and marching stops at %g", hit, when)
		}
		if hit {
			wantVec(t, "the point", impact.Point, from.Lerp(to, when), 1e-7)
			wantNear(t, "the fraction", impact.Time, when, 1e-8)
			wantNear(t, "the room just along the normal", gap(impact.Point.AddScaled(impact.Normal, 1e-4)), 1e-4, 1e-8)
			if again, hit := s.Raycast(pose, impact.Point, from); hit {
				t.Fatalf("the ray back gives %+v", again)
			}
		}
	})
}

func TestARayFromTheEdgeHitsOnlyIfItHeadsIn(t *testing.T) {
	eachSeed(t, 3000, func(d dice) {
		s, pose := d.convex(), d.pose(100)
		m := Nearest(s, pose, dot, Pose{Position: pose.ToWorld(Vec2{200, 0}.Rotate(d.angle()))}, 0)
		edge := m.Points[0].Position.AddScaled(m.Normal, m.Depth/2)
		if impact, hit := s.Raycast(pose, edge, edge.AddScaled(m.Normal, 50)); hit {
			t.Fatalf("a ray out of the %v gives %+v", s, impact)
		}
		impact, hit := s.Raycast(pose, edge, pose.ToWorld(s.Centroid()))
		if hit != (s.Area() > 0) || impact.Time > 1e-9 {
			t.Fatalf("a ray into the %v gives %+v, %v", s, impact, hit)
		}
	})
}

func TestARayFromASeamBetweenPartsStartsInside(t *testing.T) {
	s := must(Compound(Box(10, 10), Box(10, 10).Offset(10, 0), Box(10, 10).Offset(0, 30)))
	for i := range 16 {
		if impact, hit := s.Raycast(Pose{}, Vec2{5, 0}, Vec2{5, 0}.Add(Vec2{90, 0}.Rotate(float64(i)*math.Pi/8))); hit {
			t.Errorf("direction %d gives %+v", i, impact)
		}
	}
	if impact, hit := s.Raycast(Pose{}, Vec2{5, -5}, Vec2{6, 0}); !hit || impact.Time != 0 {
		t.Errorf("a ray in from the seam's end gives %+v, %v", impact, hit)
	}
}

func TestNoRayLeaksThroughTheJoinsOfALoop(t *testing.T) {
	eachSeed(t, 3000, func(d dice) {
		points := d.star(5+d.IntN(10), math.Pow(10, d.between(0, 7.5)))
		loop, pose := must(Loop(points...)), d.pose(100)
		for _, join := range points {
			impact, _ := loop.Raycast(pose, pose.Position, pose.ToWorld(join.Scale(2)))
			wantNear(t, "the fraction", impact.Time, 0.5, 1e-6)
		}
	})
}

func TestALongRayHitsASmallFarSegment(t *testing.T) {
	eachSeed(t, 3000, func(d dice) {
		far := d.vec(9e7)
		side := far.Unit().Rotate(d.between(0.5, 2.5))
		impact, _ := Segment(far.Sub(side), far.Add(side)).Raycast(Pose{}, Vec2{}, far.Scale(2))
		wantNear(t, "the fraction", impact.Time, 0.5, 1e-12)
	})
}

func TestNoRayLeaksBetweenBoxesThatTouch(t *testing.T) {
	tile := Box(16, 16)
	for _, ray := range []struct{ neighbour, from Vec2 }{{Vec2{16, 0}, Vec2{8, -40}}, {Vec2{16, -16}, Vec2{-24, -40}}} {
		pair, corner := must(Compound(tile, tile.Offset(ray.neighbour.X, ray.neighbour.Y))), Vec2{8, -8}
		impact, _ := pair.Raycast(Pose{}, ray.from, ray.from.Lerp(corner, 2))
		wantVec(t, "the point", impact.Point, corner, 1e-9)
	}
}
