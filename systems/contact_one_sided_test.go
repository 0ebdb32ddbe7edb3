package systems_test

// A one-sided chain is solid from the left of each of its segments.

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

var oneSided = archetypes.Tag(components.OneSided)

// star returns the corners, clockwise, of a star about the origin. Its inner corners are at least 60 away, and its tips at most 400.
func (d random) star() (corners []physics.Vec2) {
	count, turn := 2*(3+d.IntN(10)), d.between(0, 7)
	for i := range count {
		radius := []float64{d.between(60, 100), d.between(100, 400)}[i%2]
		corners = append(corners, vec(radius, 0).Rotate(turn+2*math.Pi*float64(i)/float64(count)))
	}
	return corners
}

func reversed(points []physics.Vec2) []physics.Vec2 {
	points = slices.Clone(points)
	slices.Reverse(points)
	return points
}

// convexOrCross returns a convex shape or a compound that holds its own origin, and reaches at most radius from it.
func (d random) convexOrCross(radius float64) physics.Shape {
	if d.IntN(5) == 0 {
		return must(physics.Compound(physics.Box(1.6*radius, radius/2), physics.Box(radius/2, 1.6*radius)))
	}
	return d.convex(radius)
}

func TestNoBodyCrossesAOneSidedLoopFromTheFront(t *testing.T) {
	t.Parallel()
	unmirroredVariants(t, func(t *testing.T, w variant) {
		for seed := range 300 {
			d := seeded(seed)
			s, corners, inside := w.scene(t, systems.Config{Gravity: vec(0, gravity*float64(d.IntN(2)))}), d.star(), seed%2 == 0
			filled, target := must(physics.Outline(corners...)), corners[d.IntN(len(corners))]
			from := target.Unit().Rotate(d.between(-1, 1)).Scale(450)
			if inside {
				from, corners = vec(d.between(-10, 10), d.between(-10, 10)), reversed(corners)
			}
			kind := []func(physics.Shape, ...archetypes.Option) archetypes.Archetype{archetypes.Ground, archetypes.Platform}[d.IntN(2)]
			loop := s.add(kind(must(physics.Loop(corners...)), oneSided), 0, 0)
			shape, miss := d.convexOrCross(d.between(1, 15)), vec(d.between(-3, 3), d.between(-3, 3)).Scale(float64(d.IntN(2)))
			v := target.Add(miss).Sub(from).Unit().Scale(math.Pow(10, d.between(3, 5)))
			b := s.add(dynamic(d.IntN(3) > 0, shape, surface(d.between(0, 1)*float64(d.IntN(2)), float64(d.IntN(3))/2), moving(v.X, v.Y)), from.X, from.Y)
			if loop.entry().HasComponent(components.Velocity) && d.IntN(2) == 0 {
				loop.setVelocity(d.between(-200, 200), d.between(-200, 200))
			}
			s.run(30, func() {
				s.require(filled.Contains(physics.Pose{Position: loop.position()}, b.position()) == inside, "seed %d: a %v at %.0f px/s has crossed the loop", seed, shape, v.Length())
			})
		}
	})
}

func TestBodiesAndCastsPassAOneSidedChainFromBehind(t *testing.T) {
	unmirroredVariants(t, func(t *testing.T, w variant) {
		for seed := range 200 {
			d, s := seeded(seed), w.scene(t, space)
			// A corner at the origin, convex or concave, whose solid side faces -y before it is turned.
			angle, rise := d.between(-3, 3), d.between(-600, 600)
			s.add(archetypes.Ground(must(physics.Chain(vec(-200, rise), vec(0, 0), vec(200, rise))), oneSided, turned(angle)), 0, 0)
			shape, up := d.convexOrCross(d.between(1, 15)), vec(0, -1).Rotate(angle)
			from, v := vec(d.between(-20, 20)*float64(seed%2), 150).Rotate(angle), up.Scale(math.Pow(10, d.between(3, 5)))
			b := s.add(dynamic(d.IntN(2) == 0, shape, moving(v.X, v.Y)), from.X, from.Y)
			s.run(20)
			s.nearVec(fmt.Sprintf("seed %d, a %v: position", seed, shape), b.position(), from.AddScaled(v, s.now), exact)
			s.expectNoEvents()

			behind, front, filter := s.toWorld(from), s.toWorld(from.AddScaled(up, 300)), systems.Filter{Skip: b.entity()}
			hits := func(from, to physics.Vec2) [2]bool {
				_, ray := systems.Raycast(s.world, from, to, filter)
				_, cast := systems.ShapeCast(s.world, shape, physics.Pose{Position: from}, to.Sub(from), filter)
				return [2]bool{ray, cast}
			}
			s.require(hits(behind, front) == [2]bool{}, "seed %d: from behind, a ray and a cast give %v", seed, hits(behind, front))
			s.require(hits(front, behind) == [2]bool{true, true}, "seed %d: from the front, a ray and a cast give %v", seed, hits(front, behind))
			filter.SkipOneWay = true
			s.require(hits(front, behind) == [2]bool{}, "seed %d: SkipOneWay hits the chain", seed)
		}
	})
}

func TestABodySlidesOverAOneSidedChainWithoutCatching(t *testing.T) {
	unmirroredVariants(t, func(t *testing.T, w variant) {
		for seed := range 30 {
			d := seeded(seed)
			angle, speed := float64(seed%2)*d.between(-3, 3), math.Pow(10, d.between(2, 4))
			along, up := vec(1, 0).Rotate(angle), vec(0, -1).Rotate(angle)
			s := w.scene(t, systems.Config{Gravity: up.Scale(-gravity)})
			var points []physics.Vec2
			for x := -50.0; x < speed+100; x += d.between(2, 40) {
				points = append(points, along.Scale(x))
			}
			s.add(archetypes.Ground(must(physics.Chain(points...)), oneSided), 0, 0)
			shape, at, v := []physics.Shape{physics.Box(16, 16), physics.Circle(8), physics.Capsule(24, 16)}[seed%3], up.Scale(8), along.Scale(speed)
			b := s.add(dynamic(d.IntN(2) == 0, shape, slick, turned(angle), moving(v.X, v.Y)), at.X, at.Y)
			s.glide(fmt.Sprintf("seed %d", seed), b, 60, along, up, speed, 0)
			s.expect(1, systems.ContactBegan)
		}
	})
}

func TestPredictionsAndSlidesPassAOneSidedChainFromBehind(t *testing.T) {
	s := asWritten.scene(t, earth)
	s.add(archetypes.Ground(must(physics.Chain(vec(-100, 0), vec(0, 0), vec(100, 0))), oneSided), 0, 0)
	ball := s.add(archetypes.Rigid(physics.Circle(5), moving(0, -490)), 0, 50)
	landing := (490 + math.Sqrt(490*490-2*gravity*55)) / gravity
	launch := systems.LaunchOf(ball.entry())
	systems.Refresh(s.world)
	s.near("the predicted landing", systems.Predict(s.world, launch, 2).Duration, landing, exact)
	s.run(70)
	s.near("the landing", s.expect(1, systems.ContactBegan)[0].when, landing, exact)

	end, _ := systems.MoveAndSlide(s.world, physics.Box(10, 10), physics.At(50, 30), vec(0, -60), systems.Filter{}, nil)
	s.nearVec("the slide from behind", end, vec(50, -30), exact)
	end, _ = systems.MoveAndSlide(s.world, physics.Box(10, 10), physics.At(50, -30), vec(20, 60), systems.Filter{}, nil)
	s.nearVec("the slide from the front", end, vec(70, -5), exact)
}

func TestACharacterRunsOverAOneSidedChainAsOverASolidOne(t *testing.T) {
	hills := must(physics.Chain(vec(-50, 0), vec(40, 0), vec(100, -40), vec(130, -40), vec(200, 10), vec(260, -20), vec(300, 0), vec(400, 0), vec(400, -100)))
	for _, shape := range []physics.Shape{heroBox, physics.Capsule(12, 24)} {
		s, solid := asWritten.scene(t, platformer), asWritten.scene(t, platformer)
		s.add(archetypes.Ground(hills, oneSided), 0, 0)
		solid.add(archetypes.Ground(hills), 0, 0)
		hero, twin := s.add(archetypes.Player(shape), 0, -12), solid.add(archetypes.Player(shape), 0, -12)
		components.Character.Get(hero.entry()).Move = 1
		components.Character.Get(twin.entry()).Move = 1
		s.run(240, func() {
			solid.tick()
			s.nearVec("position", hero.position(), twin.position(), 0.01)
		})
		s.nearVec("at the wall, position", hero.position(), vec(394, -12), 0.1)
		components.Character.Get(hero.entry()).Drop = true
		s.run(30)
		s.atLeast("after a drop, y", hero.position().Y, 50)
	}
}

func TestAOneSidedChainSurvivesASnapshot(t *testing.T) {
	s, twin := asWritten.scene(t, earth), asWritten.scene(t, earth)
	for i := range 6 {
		s.add(archetypes.Rigid(physics.Box(10, 10), moving(0, -400)), 20*float64(i)-50, 30)
	}
	s.add(archetypes.Ground(must(physics.Chain(vec(-100, -10), vec(-20, 0), vec(0, 0))), oneSided), 0, 0)
	s.add(archetypes.Ground(physics.Segment(vec(0, 0), vec(100, 0)), oneSided), 0, 0)
	s.spawn()
	for range 80 {
		must(systems.Restore(twin.world, must(systems.Save(s.world, nil))))
		s.tick()
		twin.tick()
		s.require(systems.Hash(s.world) == systems.Hash(twin.world), "the hashes differ")
	}
	s.atLeast("the number of landings", float64(len(s.events(systems.ContactBegan))), 6)
}

func TestABodyBornInAOneSidedChainLeavesOnTheSideOfItsCentre(t *testing.T) {
	for _, shape := range []physics.Shape{physics.Circle(16), physics.Box(32, 32), physics.Box(32, 32).Inflate(0.01)} {
		for _, x := range []float64{-50, 0, 5} {
			for _, y := range []float64{-15, -8, -1, 1, 12} {
				s := asWritten.scene(t, earth)
				s.add(archetypes.Ground(must(physics.Chain(vec(-200, 0), vec(0, 0), vec(200, 0))), archetypes.Tag(components.OneSided)), 0, 0)
				b := s.add(archetypes.Rigid(shape), x, y)
				s.run(60)
				if y < 0 {
					s.near("the height of a body born in front", b.position().Y, -16, 0.3)
				} else {
					s.require(b.position().Y > 400, "a body born behind is at %v", b.position())
				}
			}
		}
	}
}

// Their neighbours press them a little into the wall, so they meet each next segment at a hidden corner.
func TestBodiesThatWhirlRoundALoopInAHeapStayInside(t *testing.T) {
	t.Parallel()
	const radius = 4000
	var wall []physics.Vec2
	for degree := range 360 {
		wall = append(wall, vec(radius, 0).Rotate(-float64(degree)*math.Pi/180))
	}
	shapes := []physics.Shape{physics.Capsule(100, 50), physics.Circle(35), physics.Box(70, 70)}
	for _, options := range [][]archetypes.Option{{oneSided}, {}} {
		s, d := asWritten.scene(t, systems.Config{Gravity: vec(0, gravity)}), seeded(1)
		loop := s.add(archetypes.Ground(must(physics.Loop(wall...)), append(options, surface(0.02, 0))...), 0, 0)
		var bodies []*body
		for i := range 60 {
			at := vec(0, radius-70-105*float64(i%4)).Rotate(0.03 * float64(i/4))
			v := at.Unit().Perp().Scale(d.between(12000, 16000))
			bodies = append(bodies, s.add(dynamic(true, shapes[i%3], surface(0.02, 0.1), weighing(float64(1+6*(i%4))), moving(v.X, v.Y)), at.X, at.Y))
		}
		s.run(60, func() {
			for _, b := range bodies {
				s.atMost("distance from the centre", b.position().Length(), radius)
				s.atMost("overlap with the wall", overlap(loop, b), 10)
			}
		})
	}
}
