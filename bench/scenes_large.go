package main

// Scenes of thousands of bodies, after Box2D's benchmarks. Each is timed over
// its busy part, and for fewer ticks than there, to keep a run short.

import (
	"cmp"
	"math"
	"slices"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

func largeBenchmarks() []benchmark {
	return []benchmark{
		{"large-pyramid", largePyramid},
		{"many-pyramids", manyPyramids},
		{"joint-grid", jointGrid},
		{"junkyard", junkyard},
		{"washer", washer},
		{"motor-tumbler", motorTumbler},
		{"rain", rain},
		{"smash", smash},
		{"compounds", compounds},
		{"spinner", spinner},
	}
}

// judgeContainer makes the scene's quality its overlap and the bodies that left
// a region, which moves with the body frame.
func (s *scene) judgeContainer(inside region, frame int) {
	s.judge = func(now []state) []figure {
		return withinShare(asGoodAsBox2D, s.deepestOverlap(now, 0), s.escapes(now, inside, now[frame].pose))
	}
}

// judgeSinking makes the scene's quality how far the top boxes have sunk.
func (s *scene) judgeSinking(tops ...int) {
	s.judge = func(now []state) []figure { return withinShare(asGoodAsBox2D, s.settling(now, tops, 0, 0)[0]) }
}

// addMetrePyramid stands a pyramid of 1 m boxes with its left corner at (x, y), and returns its top box.
func (s *scene) addMetrePyramid(rows int, x, y float64) (top int) {
	box := physics.Box(1, 1)
	for row := range rows {
		for column := range rows - row {
			top = s.add(dynamic, box, x+0.5+float64(column)+float64(row)/2, y+0.5+float64(row))
		}
	}
	return top
}

// addGrid adds copies of b in columns and rows, the first at from.
func (s *scene) addGrid(b body, columns, rows int, from physics.Vec2, spacing float64) {
	for row := range rows {
		for column := range columns {
			s.place(b, from.X+spacing*float64(column), from.Y+spacing*float64(row))
		}
	}
}

// addBin adds a floor from -half to half and two walls, all of overlapping 1 m blocks.
func (s *scene) addBin(half, height int) int {
	flat, upright, x := physics.Box(1.1, 1), physics.Box(1, 1.1), float64(half)
	return s.addGround(slices.Concat(
		repeated(flat, 2*half+1, vec(-x, 0), vec(1, 0)),
		repeated(upright, height, vec(-x, 1), vec(0, 1)),
		repeated(upright, height, vec(x, 1), vec(0, 1)),
	)...)
}

// aboveFloor is the region that a body leaves only by passing through a floor at y = 0.
// One that is thrown over a wall is still in it until it has fallen that far.
func aboveFloor() physics.Bounds { return physics.Bounds{Min: vec(-1e4, 0), Max: vec(1e4, 1e4)} }

func largePyramid() *scene {
	s := newMetricScene(60, 240)
	s.sleep = false
	s.rect(-100, -2, 100, 0)
	s.judgeSinking(s.addMetrePyramid(100, -50, 0))
	return s
}

func manyPyramids() *scene {
	s := newMetricScene(30, 70)
	s.sleep = false
	s.addGround(repeated(physics.Segment(vec(-110, 0), vec(110, 0)), 20, vec(0, 0), vec(0, 11))...)
	var tops []int
	for shelf := range 20 {
		for i := range 20 {
			tops = append(tops, s.addMetrePyramid(10, float64(11*i)-109.5, float64(11*shelf)))
		}
	}
	s.judgeSinking(tops...)
	return s
}

// jointGrid is a net of 100 by 100 circles that hangs from the middle seven of its top row.
func jointGrid() *scene {
	const side = 100
	s := newMetricScene(30, 150)
	s.sleep = false
	knot := body{shape: physics.Circle(0.4), layers: components.LayersData{In: 2, Ignore: 2}}
	for column := range side {
		for row := range side {
			knot.kind = dynamic
			if row == 0 && column >= side/2-3 && column <= side/2+3 {
				knot.kind = static
			}
			index := s.place(knot, float64(column), -float64(row))
			if row > 0 {
				s.hingeMidway(index-1, index)
			}
			if column > 0 {
				s.hingeMidway(index-side, index)
			}
		}
	}
	s.judge = func(now []state) []figure { return withinShare(asGoodAsBox2D, s.widestGap(now, 0)) }
	return s
}

// junkyard drops 8,000 pentagons into a bin, where a kinematic plough sweeps through them.
func junkyard() *scene {
	s := newMetricScene(200, 200)
	bin := s.addBin(80, 50)

	// The corners are a golden angle apart, and so go round the pentagon out of order.
	var corners []physics.Vec2
	for i := range 5 {
		corners = append(corners, vec(0.25, 0).Rotate(math.Pi*(math.Sqrt(5)-1)*float64(i)))
	}
	slices.SortFunc(corners, func(a, b physics.Vec2) int { return cmp.Compare(a.Angle(), b.Angle()) })
	pentagon := must(physics.Polygon(corners...))
	for column := range 200 {
		for row := range 40 {
			s.add(dynamic, pentagon, 0.75*float64(column-100)+0.1*alternating(row), float64(15+row))
		}
	}

	plough := s.add(kinematic, physics.Box(4, 8).Offset(0, 4), 0, 0)
	x := func(tick int) float64 { return 60 * math.Sin(0.2*float64(tick)/tickRate) }
	for tick := range s.judgedAt {
		s.kicks = append(s.kicks, []kick{{plough, vec((x(tick+1)-x(tick))*tickRate, 0)}})
	}
	s.judgeContainer(aboveFloor(), bin)
	return s
}

// alternating is -1 for an even number and 1 for an odd one.
func alternating(n int) float64 { return float64(2*(n%2) - 1) }

// drumSpin is 25° a second.
const drumSpin = 25 * math.Pi / 180

// washer turns 8,100 boxes in a kinematic ring with four paddles.
func washer() *scene {
	const sector = math.Pi / 18
	s := newMetricScene(90, 120)
	wedge := func(inner, outer, from, to float64) physics.Shape {
		return must(physics.Polygon(vec(inner, 0).Rotate(from), vec(outer, 0).Rotate(from), vec(outer, 0).Rotate(to), vec(inner, 0).Rotate(to)))
	}
	var parts []physics.Shape
	for i := range 36 {
		angle := sector * float64(i)
		parts = append(parts, wedge(16, 18, angle-0.1*sector, angle+1.1*sector))
		if i%9 == 0 {
			parts = append(parts, wedge(14, 16, angle, angle+sector))
		}
	}
	ring := s.place(body{kind: kinematic, shape: must(physics.Compound(parts...)), velocity: vec(0.001, -0.002), spin: drumSpin}, 0, 10)
	s.addGrid(body{shape: physics.Box(0.2, 0.2)}, 90, 90, vec(-9.9, 0.1), 0.21)
	s.judgeContainer(disc(16), ring)
	return s
}

// motorTumbler turns 2,025 small boxes in a heavy dynamic drum on a motor.
func motorTumbler() *scene {
	s := newMetricScene(120, 240)
	anchor := s.addAnchor()
	flat, upright := physics.Box(20, 1), physics.Box(1, 20)
	walls := must(physics.Compound(upright.Offset(10, 0), upright.Offset(-10, 0), flat.Offset(0, 10), flat.Offset(0, -10)))
	drum := s.place(body{shape: walls, density: 50}, 0, 10)
	s.joints = []joint{{a: anchor, b: drum, pivot: vec(0, 10), motor: components.Motor{Speed: drumSpin, MaxForce: 1e8}}}
	s.addGrid(body{shape: physics.Box(0.25, 0.25)}, 45, 45, vec(-9, 1), 0.4)
	s.judgeContainer(physics.BoundsFromCenter(physics.Vec2{}, vec(19, 19)), drum)
	return s
}

// rain drops five rag dolls onto each of five floors every eighth tick, in one of
// 40 columns. When all columns are taken, the oldest dolls make way.
func rain() *scene {
	const floors, columns, interval = 5, 40, 8
	s := newMetricScene(280, 100)
	s.changing = true
	var blocks []physics.Shape
	for floor := range floors {
		blocks = append(blocks, repeated(physics.Box(0.5, 0.5), 501, vec(-125, float64(45*floor)), vec(0.5, 0))...)
	}
	s.addGround(blocks...)
	for drop := 0; drop*interval < s.judgedAt; drop++ {
		x := 250 * ((float64(drop%columns)+0.5)/columns - 0.5)
		for floor := range floors {
			for i := range 5 {
				like := body{layers: components.LayersData{Group: int64(i + 1)}, addedAt: drop * interval, removedAt: (drop + columns) * interval}
				s.addRagDoll(like, vec(x+0.5*float64(i), float64(40+45*floor)))
			}
		}
	}
	s.judge = func(now []state) []figure {
		return withinShare(asGoodAsBox2D, s.deepestOverlap(now, 0), s.widestGap(now, 0), s.escapes(now, aboveFloor(), physics.Pose{}))
	}
	return s
}

// smash throws a heavy block into 9,600 sleeping boxes, without gravity. It arrives in tick 69.
func smash() *scene {
	s := newMetricScene(60, 120)
	s.gravity = 0
	s.place(body{shape: physics.Box(8, 8), density: 8, velocity: vec(40, 0)}, -20, 0)
	box := body{shape: physics.Box(0.4, 0.4), startAsleep: true}
	for column := range 120 {
		s.addGrid(box, 1, 80, vec(30+0.4*float64(column), -16), 0.4)
	}
	s.judge = func(now []state) []figure { return withinShare(asGoodAsBox2D, s.deepestOverlap(now, 0)) }
	return s
}

// compounds drops 3,000 bodies, each of two crossed triangles, into a bin.
func compounds() *scene {
	s := newMetricScene(200, 150)
	bin := s.addBin(40, 100)
	crossed := must(physics.Compound(polygon(-1, 0, 0.5, 1, 0, 2), polygon(1, 0, -0.5, 1, 0, 2)))
	dart := body{shape: crossed, material: withFriction(0.5)}
	for column := range 20 {
		for row := range 150 {
			s.place(dart, float64(2*column-19)-0.25*alternating(row), 5.575+2.25*float64(row))
		}
	}
	s.judgeContainer(aboveFloor(), bin)
	return s
}

// spinner drives a long paddle through 6,076 capsules, circles and boxes in a round
// room. They start closer together than they fit.
func spinner() *scene {
	s := newMetricScene(20, 20)
	var wall []physics.Vec2
	for degree := range 360 {
		wall = append(wall, vec(40, 0).Rotate(-float64(degree)*math.Pi/180))
	}
	room := s.place(body{kind: static, shape: must(physics.Loop(wall...)), oneSided: true, material: withFriction(0.1)}, 0, 32)
	paddle := s.place(body{shape: physics.Box(0.8, 40).Inflate(0.2), material: withFriction(0), neverSleep: true}, 0, 12)
	// No load in the scene comes near the motor's limit.
	s.joints = []joint{{a: room, b: paddle, pivot: vec(0, 12), motor: components.Motor{Speed: 5, MaxForce: 1e12}}}

	shapes := []physics.Shape{capsule(0.5, 0.25), physics.Circle(0.35), physics.Box(0.7, 0.7)}
	material := &physics.Material{Friction: 0.1, Restitution: 0.1}
	for i := range 6076 {
		s.place(body{shape: shapes[i%3], density: 0.25, material: material}, -23+0.5*float64(i%92), 2+0.5*float64(i/92))
	}
	s.judgeContainer(disc(40), room)
	return s
}
