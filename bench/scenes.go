package main

// Tendon's own scenes for the main table.

import (
	"math"
	"slices"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

// benchmark is a row of the main table.
type benchmark struct {
	name  string
	build func() *scene
}

func benchmarks() []benchmark {
	return slices.Concat(ownBenchmarks(), largeBenchmarks(), mechanismBenchmarks())
}

func ownBenchmarks() []benchmark {
	return []benchmark{
		{"pyramid", pyramid},
		{"pyramids", pyramids},
		{"pile", func() *scene { return pile(50, 80, randomCircle) }},
		{"tumbler", tumbler},
		{"gas", func() *scene { return gas(100) }},
		{"level", func() *scene { return level(false) }},
		{"joints", joints},
		{"gas-hash", hashedGas},
		{"level-map", func() *scene { return level(true) }},
		{"pile-mixed", func() *scene { return pile(50, 80, randomPolygon) }},
		{"gas-mixed", mixedGas},
	}
}

// addPyramid stands a pyramid on (x, y) and returns the index of its top box.
func (s *scene) addPyramid(rows int, x, y float64) (top int) {
	for r := range rows {
		for c := range rows - r {
			top = s.add(dynamic, physics.Box(32, 32), x+float64(32*c-16*(rows-r-1)), y-float64(16+32*r))
		}
	}
	return top
}

func pyramid() *scene {
	s := newScene(60, 90, 600)
	s.rect(-4000, 0, 4000, 100)
	tops := []int{s.addPyramid(60, 0, 0)}
	s.judge = func(now []state) []figure { return s.settling(now, tops, 26, 1) }
	return s
}

func pyramids() *scene {
	s := newScene(30, 30, 240)
	var tops []int
	for j := range 10 {
		y := float64(400 * j)
		s.rect(-2000, y, 2000, y+40)
		for i := range 10 {
			tops = append(tops, s.addPyramid(10, float64(400*i-1800), y))
		}
	}
	s.judge = func(now []state) []figure { return s.settling(now, tops, 0.8, 0.2) }
	return s
}

// pile drops shapes, of radius 8 at most, into a pit as wide as their columns.
func pile(columns, rows int, shape func(random func() float64) physics.Shape) *scene {
	s, random := newScene(120, 40, 480), newRandom()
	half := float64(10 * columns)
	s.rect(-half-100, 0, half+100, 100)
	s.rect(-half-100, -2000, -half, 0)
	s.rect(half, -2000, half+100, 0)
	for j := range rows {
		for i := range columns {
			next := shape(random)
			s.add(dynamic, next, 9-half+float64(20*i)+2*random(), float64(-10-18*j))
		}
	}
	pit := physics.Bounds{Min: physics.Vec2{X: -half, Y: -2000}, Max: physics.Vec2{X: half}}
	s.judge = func(now []state) []figure {
		return []figure{s.deepestOverlap(now, 5), s.escapes(now, pit, physics.Pose{})}
	}
	return s
}

func randomCircle(random func() float64) physics.Shape { return physics.Circle(4 + 4*random()) }

func randomPolygon(random func() float64) physics.Shape { return scaledPolygon(1, random) }

// scaledPolygon returns a regular polygon of 3 to 8 sides, stretched and turned. Its radius is 5 to 8 units.
func scaledPolygon(unit float64, random func() float64) physics.Shape {
	points := make([]physics.Vec2, 3+int(6*random()))
	width, height, angle := 5+3*random(), 5+3*random(), 6*random()
	for i := range points {
		corner := physics.Vec2{X: 1}.Rotate(2 * math.Pi * float64(i) / float64(len(points)))
		points[i] = physics.Vec2{X: float64(width * corner.X), Y: float64(height * corner.Y)}.Rotate(angle).Scale(unit)
	}
	return must(physics.Polygon(points...))
}

func tumbler() *scene {
	s := newScene(90, 60, 420)
	flat, upright := physics.Box(900, 50), physics.Box(50, 900)
	walls := must(physics.Compound(flat.Offset(0, 425), flat.Offset(0, -425), upright.Offset(425, 0), upright.Offset(-425, 0)))
	drum := s.add(kinematic, walls, 0, 0)
	s.bodies[drum].spin = 0.4
	for j := range 40 {
		for i := range 50 {
			s.add(dynamic, physics.Box(10, 10), float64(-343+14*i), float64(-273+14*j))
		}
	}
	inside := physics.BoundsFromCenter(physics.Vec2{}, physics.Vec2{X: 800, Y: 800})
	s.judge = func(now []state) []figure {
		return []figure{s.deepestOverlap(now, 6.5), s.escapes(now, inside, now[drum].pose)}
	}
	return s
}

// vessel returns elastic, frictionless walls around [-half, half]², without gravity.
func vessel(half float64) *scene {
	s := newScene(30, 60, 240)
	s.gravity, s.material = 0, physics.Material{Restitution: 1}
	outer := half + 100
	s.rect(-outer, -outer, outer, -half)
	s.rect(-outer, half, outer, outer)
	s.rect(-outer, -half, -half, half)
	s.rect(half, -half, outer, half)
	inside := physics.BoundsFromCenter(physics.Vec2{}, physics.Vec2{X: 2 * half, Y: 2 * half})
	s.judge = func(now []state) []figure {
		return []figure{s.energyChange(now, 1e-9), s.escapes(now, inside, physics.Pose{})}
	}
	return s
}

func (s *scene) addMolecule(radius float64, x, y int, random func() float64) {
	index := s.add(dynamic, physics.Circle(radius), float64(x), float64(y))
	s.bodies[index].velocity = physics.Vec2{X: 400*random() - 200, Y: 400*random() - 200}
}

func gas(side int) *scene {
	s, random := vessel(float64(15*side)), newRandom()
	for j := range side {
		for i := range side {
			s.addMolecule(4, 15-15*side+30*i, 15-15*side+30*j, random)
		}
	}
	return s
}

func hashedGas() *scene {
	s := gas(100)
	s.hashCell = 16
	return s
}

// mixedGas has 8,400 circles of radius 2 to 12. In each 10 by 10 block of them,
// one of radius 20 to 55 takes the place of the middle 16.
func mixedGas() *scene {
	s, random := vessel(1500), newRandom()
	middle := func(n int) bool { return n%10 >= 3 && n%10 <= 6 }
	for j := range 100 {
		for i := range 100 {
			x, y := -1485+30*i, -1485+30*j
			switch {
			case i%10 == 4 && j%10 == 4:
				s.addMolecule(20+35*random(), x+15, y+15, random)
			case !middle(i) || !middle(j):
				s.addMolecule(2+10*random()*random(), x, y, random)
			}
		}
	}
	return s
}

// level is a platformer's load: 20,000 tiles, 2,000 crates at rest and 300 movers.
func level(oneMap bool) *scene {
	s, random := newScene(180, 240, 780), newRandom()
	s.sleep = true
	for floor := range 50 {
		for i := range 400 {
			if oneMap {
				s.tiles = append(s.tiles, components.Cell{Column: i, Row: 10 * floor})
			} else {
				s.add(static, physics.Box(tileSize, tileSize), float64(8+16*i), float64(160*floor+8))
			}
		}
	}
	s.rect(-100, -200, 0, 8000)
	s.rect(6400, -200, 6500, 8000)
	var sleepers []int
	for floor := 1; floor < 50; floor += 2 {
		for i := range 40 {
			for k := range 2 {
				sleepers = append(sleepers, s.add(dynamic, physics.Box(24, 24), float64(84+160*i), float64(160*floor-12-24*k)))
			}
		}
	}
	for m := range 300 {
		floor, i := 2*(m/12), m%12
		s.addMover(m, float64(450+500*i), float64(160*floor-12), 100+200*random())
	}
	s.judge = func(now []state) []figure { return []figure{stillAwake(now, sleepers)} }
	return s
}

// hingeMidway puts a hinge half way between two bodies, unless both are static.
func (s *scene) hingeMidway(a, b int) {
	if s.bodies[a].kind != static || s.bodies[b].kind != static {
		s.joints = append(s.joints, joint{a: a, b: b, pivot: s.bodies[a].position.Lerp(s.bodies[b].position, 0.5)})
	}
}

// joints is a net that hangs from the middle of its top edge.
func joints() *scene {
	const side = 40
	s := newScene(60, 120, 360)
	for j := range side {
		for i := range side {
			kind := dynamic
			if j == 0 && i >= 17 && i <= 22 {
				kind = static
			}
			index := s.add(kind, physics.Circle(6), float64(16*i), float64(16*j))
			s.bodies[index].layers = noCollisions()
			if i > 0 {
				s.hingeMidway(index-1, index)
			}
			if j > 0 {
				s.hingeMidway(index-side, index)
			}
		}
	}
	s.judge = func(now []state) []figure { return []figure{s.widestGap(now, 5)} }
	return s
}
