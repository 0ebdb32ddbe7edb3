package systems_test

// A round shape passes through an opening of exactly its own width.

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// roundShape returns a circle, capsule or rounded box of some width.
func (d random) roundShape(width float64) physics.Shape {
	return []physics.Shape{
		physics.Circle(width / 2), physics.Capsule(width, 1.5*width), physics.Capsule(width, width/2), physics.RoundedBox(width, width, width*d.between(0.05, 0.45)),
	}[d.IntN(4)]
}

// shafts build, turned by an angle about the origin, an opening of some width that leads down from the origin.
var shafts = map[string]func(s *scene, width, angle float64){
	"walls": func(s *scene, width, angle float64) { s.eitherSide(physics.Box(40, 400), width/2+20, 200, angle) },
	"rounded walls": func(s *scene, width, angle float64) {
		s.eitherSide(physics.RoundedBox(40, 400, 6), width/2+20, 200, angle)
	},
	"pegs": func(s *scene, width, angle float64) { s.eitherSide(physics.Circle(10), width/2+10, 10, angle) },
	"separate tiles": func(s *scene, width, angle float64) {
		for y := 8.0; y < 200; y += 16 {
			s.eitherSide(physics.Box(16, 16), width/2+8, y, angle)
		}
	},
	"tile map": func(s *scene, width, angle float64) {
		grid, corner := must(components.ParseTileGrid(width, 16, nil, strings.Fields(strings.Repeat("#.# ", 12))...)), vec(-1.5*width, 0).Rotate(angle)
		s.add(archetypes.Tiles(grid, turned(angle)), corner.X, corner.Y)
	},
}

func (s *scene) eitherSide(shape physics.Shape, x, y, angle float64) {
	for _, at := range []physics.Vec2{vec(-x, y).Rotate(angle), vec(x, y).Rotate(angle)} {
		s.add(archetypes.Ground(shape, turned(angle)), at.X, at.Y)
	}
}

func TestARoundShapeFallsThroughAShaftOfItsOwnWidthOnItsParabola(t *testing.T) {
	t.Parallel()
	for name, build := range shafts {
		t.Run(name, func(t *testing.T) {
			unmirroredVariants(t, func(t *testing.T, w variant) {
				for seed := range 40 {
					d := seeded(seed)
					width, drop, angle, rate, shape, speed := 32.0, 50.0, 0.0, 60.0, physics.Circle(16), 0.0
					if seed > 0 {
						width, drop, angle = d.between(4, 100), math.Pow(10, d.between(-2, 2)), float64(seed%2)*d.between(-3, 3)
						rate, shape, speed = []float64{30, 60, 144}[d.IntN(3)], d.roundShape(width), float64(d.IntN(2))*math.Pow(10, d.between(0, 3.5))
					}
					down := vec(0, 1).Rotate(angle)
					s := w.scene(t, systems.Config{Gravity: down.Scale(gravity), TickRate: rate})
					build(s, width, angle)
					at, v := down.Scale(-drop-shape.Bounds(physics.Pose{}).Max.Y), down.Scale(speed)
					b := s.add(dynamic(d.IntN(2) == 0, shape, surface(0, float64(seed%3/2)), turned(angle), moving(v.X, v.Y)), at.X, at.Y)
					what := fmt.Sprintf("seed %d, a %v: position", seed, shape)
					s.run(int(1.2*rate), func() { s.nearVec(what, b.position(), parabola(at, v, down.Scale(gravity), s.now), 0.01) })
				}
			})
		})
	}
}

func TestARoundShapeSlidesIntoATunnelOfItsOwnHeight(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		for seed := range 30 {
			d, s := seeded(seed), w.scene(t, earth)
			height, speed := d.between(4, 60), math.Pow(10, d.between(1.7, 3.5))
			s.floor()
			for x := 0.0; x < 160; x += 16 {
				s.rect(x, -height-16, x+16, -height)
			}
			b := s.add(dynamic(seed%2 == 0, d.roundShape(height).Rotate(math.Pi/2), slick, moving(speed, 0)), -height-d.between(0, 20), -height/2)
			what := fmt.Sprintf("seed %d: position", seed)
			s.run(120, func() { s.nearVec(what, b.position(), b.start.Add(vec(speed*s.now, 0)), 0.01) })
		}
	})
}

func TestACircleStaysOnAShaftThatIsNarrowerThanItself(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		s := w.scene(t, earth)
		shafts["walls"](s, 31, 0)
		b := s.add(archetypes.Rigid(physics.Circle(16), slick), 0, -66)
		s.runUntilAsleep(b)
		s.nearVec("position", b.position(), vec(0, -math.Sqrt(16*16-15.5*15.5)), 0.25)
	})
}
