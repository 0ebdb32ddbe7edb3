package systems_test

// Static shapes that lie flush or overlap act as one surface.

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

const platformerGravity = 1800

var platformer = systems.Config{Gravity: vec(0, platformerGravity)}

// glide runs the scene and fails if a frictionless body catches or hops. It
// started at the given speed along the surface whose outward normal is up.
func (s *scene) glide(what string, b *body, ticks int, along, up physics.Vec2, speed, acceleration float64) {
	s.t.Helper()
	speedOf, hopOf, depthOf, spinOf := what+": speed", what+": the hop", what+": the depth", what+": spin"
	s.run(ticks, func() {
		s.near(speedOf, b.velocity().Dot(along), speed+acceleration*s.now, 0.01)
		height := b.position().Sub(b.start).Dot(up)
		s.atMost(hopOf, height, 0.01)
		s.atMost(depthOf, -height, 0.1)
		s.near(spinOf, b.spin(), 0, 0.05)
	})
}

func TestABoxSlidesOverSeparateTilesWithoutCatching(t *testing.T) {
	t.Parallel()
	twoVariants(t, func(t *testing.T, w variant) {
		for start := range 20 {
			for _, turns := range []bool{false, true} {
				s := w.scene(t, platformer)
				for i := range 200 {
					s.add(archetypes.Ground(physics.Box(16, 16)), 8+16*float64(i), 8)
				}
				box := s.add(dynamic(turns, physics.Box(16, 16), slick, moving(300, 0)), 24+0.8*float64(start), -8)
				s.glide(fmt.Sprintf("start %d, turning %t", start, turns), box, 600, vec(1, 0), vec(0, -1), 300, 0)
			}
		}
	})
}

func TestABoxSlidesDownATiledWallWithoutCatching(t *testing.T) {
	twoVariants(t, func(t *testing.T, w variant) {
		for start := range 20 {
			for _, turns := range []bool{false, true} {
				s, press := w.scene(t, platformer), float64(start%2)*900
				for i := range 200 {
					s.add(archetypes.Ground(physics.Box(16, 16)), 8, 8+16*float64(i))
				}
				box := s.add(dynamic(turns, physics.Box(16, 16), slick, moving(0, 300), accelerating(press, 0)), -8, 24+0.8*float64(start))
				s.glide(fmt.Sprintf("start %d, turning %t", start, turns), box, 100, vec(0, 1), vec(-1, 0), 300, platformerGravity)
			}
		}
	})
}

func TestABoxSlidesOverATileMapAsOneContact(t *testing.T) {
	t.Parallel()
	grid := must(components.ParseTileGrid(16, 16, nil, strings.Repeat("#", 200)))
	unmirroredVariants(t, func(t *testing.T, w variant) {
		for start := range 20 {
			for _, turns := range []bool{false, true} {
				s, heading := w.scene(t, platformer), float64(1-start%2*2)
				level := s.add(archetypes.Tiles(grid), -1600, 0)
				box := s.add(dynamic(turns, physics.Box(16, 16), slick, moving(300*heading, 0)), heading*(0.8*float64(start)-1576), -8)
				s.glide(fmt.Sprintf("start %d, turning %t", start, turns), box, 600, vec(heading, 0), vec(0, -1), 300, 0)
				s.expect(0, systems.ContactEnded)
				box.setVelocity(0, -300)
				s.run(3)
				s.expect(1, systems.ContactBegan, level, box)
				s.expect(1, systems.ContactEnded, level, box)
			}
		}
	})
}

// blocks returns boxes of unequal sizes whose tops lie along y = 0 from x = -50
// to 700. Each reaches up to lap into the one before it.
func blocks(d random, lap float64) (list []physics.Bounds) {
	for x := -50.0; x < 700; {
		next := x + float64(3+d.IntN(60))
		list = append(list, physics.Bounds{Min: vec(x-lap*d.Float64(), 0), Max: vec(next, float64(2+d.IntN(40)))})
		x = next
	}
	return list
}

func TestBodiesSlideOverAnyFlushSurfaceAtAnyAngle(t *testing.T) {
	t.Parallel()
	separate := func(lap float64) func(*scene, random, float64) {
		return func(s *scene, d random, angle float64) {
			for _, block := range blocks(d, lap) {
				at := block.Center().Rotate(angle)
				s.add(archetypes.Ground(physics.Box(block.Size().X, block.Size().Y), turned(angle)), at.X, at.Y)
			}
		}
	}
	surfaces := map[string]func(s *scene, d random, angle float64){
		"unequal blocks":     separate(0),
		"overlapping blocks": separate(20),
		"a compound": func(s *scene, d random, angle float64) {
			var parts []physics.Shape
			for _, block := range blocks(d, 0) {
				parts = append(parts, physics.Box(block.Size().X, block.Size().Y).Offset(block.Center().X, block.Center().Y))
			}
			s.add(archetypes.Ground(must(physics.Compound(parts...)), turned(angle)), 0, 0)
		},
		"a chain": func(s *scene, d random, angle float64) {
			points := []physics.Vec2{vec(-50, 0)}
			for _, block := range blocks(d, 0) {
				points = append(points, vec(block.Max.X, 0))
			}
			s.add(archetypes.Ground(must(physics.Chain(points...)), turned(angle)), 0, 0)
		},
		"an outline with teeth underneath": func(s *scene, d random, angle float64) {
			points := []physics.Vec2{vec(-50, 0)}
			for _, block := range blocks(d, 0) {
				points = append(points, vec(block.Center().X, 50), block.Max)
			}
			points = append(points, vec(points[len(points)-1].X, 0))
			s.add(archetypes.Ground(must(physics.Outline(points...)), turned(angle)), 0, 0)
		},
	}
	sliders := []archetypes.Archetype{
		archetypes.Body(physics.Box(12, 16)), archetypes.Rigid(physics.Box(40, 16)),
		archetypes.Rigid(physics.Circle(8)), archetypes.Rigid(physics.Capsule(30, 16)),
	}
	for name, build := range surfaces {
		t.Run(name, func(t *testing.T) {
			twoVariants(t, func(t *testing.T, w variant) {
				for seed, c := range []struct {
					name    string
					angle   float64
					gravity physics.Vec2
				}{
					{"a floor", 0, vec(0, 1800)},
					{"a wall", math.Pi / 2, vec(-900, 600)},
					{"the other wall", -math.Pi / 2, vec(900, 0)},
					{"a ceiling", math.Pi, vec(0, -1800)},
					{"down a slope", 0.5, vec(0, 1800)},
					{"up a slope", -0.1, vec(0, 1800)},
				} {
					along, up := vec(1, 0).Rotate(c.angle), vec(0, -1).Rotate(c.angle)
					for i, slider := range sliders {
						for _, speed := range []float64{90, 600} {
							s := w.scene(t, systems.Config{Gravity: c.gravity})
							build(s, seeded(4*seed+i), c.angle)
							v, at := along.Scale(speed), up.Scale(8)
							b := s.add(slider.With(slick, turned(c.angle), moving(v.X, v.Y)), at.X, at.Y)
							s.glide(fmt.Sprintf("%s, slider %d at %g", c.name, i, speed), b, 40, along, up, speed, c.gravity.Dot(along))
						}
					}
				}
			})
		})
	}
}

func TestARealStepStillStopsABox(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		for _, height := range []float64{1, 4, 16, 100} {
			for _, foot := range []float64{0, 16} { // it stands on the floor, or is sunk into it
				for _, speed := range []float64{100, 3000} {
					s := w.scene(t, platformer)
					for i := range 10 {
						s.add(archetypes.Ground(physics.Box(16, 16)), 8+16*float64(i), 8)
					}
					s.rect(96, -height, 112, foot)
					box := s.add(archetypes.Body(physics.Box(16, 16), slick, moving(speed, 0)), 21, -8)
					s.run(60)
					s.nearVec(fmt.Sprintf("at %g into a step of %g, position", speed, height), box.position(), vec(88, -8), 0.25)
				}
			}
		}
	})
}

func TestAFaceIsExposedAgainWhenItsNeighbourGoes(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		s := w.scene(t, space)
		neighbour := s.rect(0, 0, 16, 16)
		s.rect(16, 0, 32, 16)
		s.tick()
		neighbour.remove()
		ball := s.add(archetypes.Rigid(physics.Circle(2), elastic, moving(600, 0)), -11, 8)
		s.run(5)
		s.nearVec("position", ball.position(), vec(-11, 8), exact)
		s.nearVec("velocity", ball.velocity(), vec(-600, 0), exact)
	})
}

func TestABoxFallsThroughAShaftOfExactlyItsWidth(t *testing.T) {
	shafts := map[string]func(*scene){
		"two blocks": func(s *scene) {
			s.rect(-60, 0, -12, 240)
			s.rect(12, 0, 60, 240)
		},
		"separate tiles": func(s *scene) {
			for i := range 10 {
				s.add(archetypes.Ground(physics.Box(24, 24)), -24, 12+24*float64(i))
				s.add(archetypes.Ground(physics.Box(24, 24)), 24, 12+24*float64(i))
			}
		},
		"a tile map": func(s *scene) {
			s.add(archetypes.Tiles(must(components.ParseTileGrid(24, 24, nil, slices.Repeat([]string{"#.#"}, 10)...))), -36, 0)
		},
	}
	for name, build := range shafts {
		t.Run(name, func(t *testing.T) {
			unmirroredVariants(t, func(t *testing.T, w variant) {
				for _, height := range []float64{0, 0.1, 10, 200} {
					for _, turns := range []bool{false, true} {
						s := w.scene(t, platformer)
						build(s)
						box := s.add(dynamic(turns, physics.Box(24, 24), slick), 0, -12-height)
						what := fmt.Sprintf("from %g up, turning %t, position", height, turns)
						s.run(50, func() {
							s.nearVec(what, box.position(), parabola(box.start, vec(0, 0), platformer.Gravity, s.now), 0.01)
						})
					}
				}
			})
		})
	}
}
