package systems_test

// MoveAndSlide.

import (
	"math"
	"testing"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// moveAndSlide works in the test's own coordinates, but for the hits.
func (s *scene) moveAndSlide(shape physics.Shape, from, by physics.Vec2, f systems.Filter) (physics.Vec2, []systems.Hit) {
	s.refresh()
	end, hits := systems.MoveAndSlide(s.world, shape, physics.Pose{Position: s.toWorld(from)}, s.direction(by), f, nil)
	return s.fromWorld(end), hits
}

func TestASlideKeepsItsWholeSpeedOverSeamsAndEndsFlush(t *testing.T) {
	seamedFloors(t, space, func(s *scene) {
		s.rect(300, -50, 310, 0)
		for _, shape := range []physics.Shape{heroBox, physics.Capsule(12, 24)} {
			at := vec(10, -12.5)
			for tick := 1.0; tick < 90; tick++ {
				var hits []systems.Hit
				at, hits = s.moveAndSlide(shape, at, vec(4, 1), noFilter)
				s.nearVec("the position", at, vec(min(10+4*tick, 294), -12), exact)
				s.require(len(hits) > 0 && (tick < 73 || len(hits) == 2), "its hits are %+v", hits)
			}
		}
	})
}

func TestASlideFollowsASlopeAndStopsInAWedge(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		s, ball := w.scene(t, space), physics.Circle(10)
		s.add(archetypes.Ground(must(physics.Chain(vec(-300, -300), vec(0, 0), vec(300, -300)))), 0, 0)
		rest := -10 * math.Sqrt2
		end, hits := s.moveAndSlide(ball, vec(-100, rest-120), vec(0, 60), noFilter)
		s.nearVec("on the slope, the end", end, vec(-80, rest-80), exact)
		s.require(len(hits) == 1 && math.Abs(hits[0].Fraction-1.0/3) < exact, "its hits are %+v", hits)
		end, hits = s.moveAndSlide(ball, end, vec(0, 1e4), noFilter)
		s.nearVec("in the wedge, the end", end, vec(0, rest), exact)
		s.require(len(hits) == 2, "its hits are %+v", hits)
	})
}

func TestASlideFirstGetsOutOfWhatItStartsIn(t *testing.T) {
	seamedFloors(t, space, func(s *scene) {
		end, _ := s.moveAndSlide(heroBox, vec(42.1, -11.6), vec(0, 0), noFilter)
		s.nearVec("the end", end, vec(42.1, -12), exact)
	})
	s := asWritten.scene(t, space)
	s.tileMap(nil, "####", "####")
	end, _ := s.moveAndSlide(heroBox, vec(27, -5), vec(3, 0), noFilter)
	s.nearVec("from deep inside, the end", end, vec(30, -12), exact)
}

func TestASlidePassesSensorsAndDropsThroughOneWaySurfacesOnRequest(t *testing.T) {
	s := asWritten.scene(t, space)
	s.rect(-50, -30, 50, -20, archetypes.Tag(components.Sensor))
	s.rect(-50, 0, 50, 4, oneWay)
	end, _ := s.moveAndSlide(heroBox, vec(0, -60), vec(0, 100), systems.Filter{Sensors: true})
	s.nearVec("landed, the end", end, vec(0, -12), exact)
	end, _ = s.moveAndSlide(heroBox, end, vec(0, 1), systems.Filter{SkipOneWay: true})
	end, _ = s.moveAndSlide(heroBox, end, vec(0, 1), noFilter)
	s.nearVec("dropping, the end", end, vec(0, -10), exact)
}

func TestRandomSlidesNeverEndInsideAnythingOrLeaveTheRoom(t *testing.T) {
	for seed := range 15 {
		s, d := []variant{asWritten, {shift: farAway}}[seed%2].scene(t, space), seeded(seed)
		bodies := s.room(700, 700, 2)
		bodies = append(bodies, d.clutter(s, 50, 300)...)
		shape, at := []physics.Shape{physics.Box(16, 20), physics.Capsule(12, 24), d.convex(12)}[seed%3], vec(330, 330)
		for len(systems.OverlapShape(s.world, shape, physics.Pose{Position: s.toWorld(at)}, noFilter, nil)) > 0 {
			at.X -= 5
		}
		all, stops, travelled := obstacles(bodies, systems.Filter{SkipOneWay: true}), 0, 0.0
		for range 300 {
			by := vec(d.between(0, 12)*d.between(0, 12), 0).Rotate(float64(d.IntN(16)) * math.Pi / 8)
			end, hits := s.moveAndSlide(shape, at, by, noFilter)
			for _, o := range all {
				m, _ := physics.Collide(o.shape, o.pose, shape, physics.Pose{Position: s.toWorld(end)})
				s.require(m.Depth < 0.06, "seed %d: from %v by %v it ends %g inside %+v", seed, at, by, m.Depth, o)
			}
			s.require(max(math.Abs(end.X), math.Abs(end.Y)) < 350 && end.Distance(at) <= by.Length()+0.6, "seed %d: from %v by %v it ends at %v", seed, at, by, end)
			at, stops, travelled = end, stops+len(hits), travelled+end.Distance(at)
		}
		s.require(stops > 30 && travelled > 1000, "seed %d: only %d hits in %g", seed, stops, travelled)
	}
}

func TestARoundBumpThatRisesOutOfAFloorStopsASlideAndABody(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		s := w.scene(t, earth)
		s.floor(slick)
		bump := s.add(archetypes.Ground(physics.Circle(20), slick), 50, 3)
		end, _ := s.moveAndSlide(heroBox, vec(0, -12), vec(25, 0), noFilter)
		s.near("the slide's gap from the bump", physics.Nearest(physics.Circle(20), physics.At(50, 3), heroBox, physics.Pose{Position: end}, 0).Depth, 0, 0.01)
		crate := s.add(archetypes.Body(heroBox, slick, moving(100, 0)), 0, -12)
		s.run(60, func() { s.atMost("the crate's depth in the bump", overlap(crate, bump), 0.1) })
	})
}
