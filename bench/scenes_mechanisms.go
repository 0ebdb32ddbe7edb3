package main

// Small mechanisms, after Box2D's samples.

import (
	"math"
	"slices"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

func mechanismBenchmarks() []benchmark {
	return []benchmark{{"bridge", bridge}, {"ball-and-chain", ballAndChain}, {"gear-lift", gearLift}, {"driving", driving}}
}

// newMechanism returns an empty scene whose joints may part a quarter as far as
// Box2D's. Tendon spends more time on a mechanism in return for that.
func newMechanism() *scene {
	s := newMetricScene(30, 570)
	s.judgedThroughout = true
	s.judge = func(now []state) []figure { return withinShare(0.25, s.widestGap(now, 0)) }
	return s
}

// hang joins body b to body a with a copy of hinge at a point.
func (s *scene) hang(hinge joint, a, b int, pivot physics.Vec2) {
	hinge.a, hinge.b, hinge.pivot = a, b, pivot
	s.joints = append(s.joints, hinge)
}

// addChain adds count links, each a step long and hinged to the one before. The
// first is hinged to the body last, at from. It returns the last link and its free end.
func (s *scene) addChain(link body, hinge joint, count, last int, from, step physics.Vec2) (int, physics.Vec2) {
	for i := range count {
		pivot := from.Add(step.Scale(float64(i)))
		next := s.place(link, pivot.X+step.X/2, pivot.Y+step.Y/2)
		s.hang(hinge, last, next, pivot)
		last = next
	}
	return last, from.Add(step.Scale(float64(count)))
}

// bridge has 160 planks, whose hinges have friction and springs. Five bodies fall on it.
func bridge() *scene {
	s := newMechanism()
	anchor := s.addAnchor()
	plank := body{shape: physics.Box(1, 0.25), density: 20, damping: components.DampingData{Linear: 0.1, Angular: 0.1}}
	hinge := joint{motor: jointFriction(200), spring: components.Spring{Frequency: 2, DampingRatio: 0.7}}
	last, end := s.addChain(plank, hinge, 160, anchor, vec(-80, 20), vec(1, 0))
	s.hang(hinge, last, anchor, end)
	s.addGrid(body{shape: polygon(-0.5, 0, 0.5, 0, 0, 1.5), density: 20}, 2, 1, vec(-8, 22), 8)
	s.addGrid(body{shape: physics.Circle(0.5), density: 20}, 3, 1, vec(-6, 25), 6)
	return s
}

// ballAndChain swings a ball of a tonne from 30 links of 6 kg, which collide only with the ball.
func ballAndChain() *scene {
	s := newMechanism()
	link := body{shape: capsule(1, 0.125), density: 20, layers: components.LayersData{In: 1, Ignore: 1}}
	hinge := joint{motor: jointFriction(100), spring: components.Spring{Frequency: 4}}
	last, end := s.addChain(link, hinge, 30, s.addAnchor(), vec(0, 15), vec(1, 0))
	s.joints[0].spring = components.Spring{}
	ball := s.place(body{shape: physics.Circle(4), density: 20, layers: components.LayersData{In: 2}}, end.X+4, end.Y)
	s.hang(hinge, last, ball, end)
	return s
}

// gear is a wheel of radius 1 with 16 rounded teeth, whose centres are reach from its own.
func gear(reach float64) body {
	parts := []physics.Shape{physics.Circle(1)}
	for i := range 16 {
		parts = append(parts, physics.Box(0.18, 0.12).Inflate(0.03).Offset(reach, 0).Rotate(float64(i)*math.Pi/8))
	}
	return body{shape: must(physics.Compound(parts...)), material: withFriction(0.1)}
}

// gearLift turns two meshed gears, which wind up a chain and so raise a gate. Behind
// the gate, 200 stones lie on a flight of stairs.
func gearLift() *scene {
	const stair, floor = 0.52917, 0.3125
	s, random := newMechanism(), newRandom()
	top := floor + 13*stair
	outline := []physics.Vec2{vec(-11.3, top), vec(-11.3, floor-stair), vec(9.3375, floor-stair), vec(9.3375, top), vec(9.3375-stair, top), vec(9.3375-stair, floor)}
	for i := range 13 {
		x, y := 0.3417-stair*float64(i), floor+stair*float64(i)
		outline = append(outline, vec(x, y), vec(x, y+stair))
	}
	s.place(body{kind: static, shape: must(physics.Loop(outline...)), oneSided: true}, 0, 0)

	anchor := s.addAnchor()
	driver, follower := s.place(gear(1.06), -4.25, 9.75), s.place(gear(1.09), -2.25, 10.75)
	s.hang(joint{motor: components.Motor{Speed: -0.3, MaxForce: 80}}, anchor, driver, s.bodies[driver].position)
	s.hang(joint{motor: jointFriction(0.5), limit: between(-0.05*math.Pi, 1.05*math.Pi)}, anchor, follower, s.bodies[follower].position)

	link, hinge := body{shape: capsule(0.14, 0.05).Rotate(math.Pi / 2), density: 2}, joint{motor: jointFriction(0.05)}
	last, end := s.addChain(link, hinge, 40, follower, vec(-1.04, 10.75), vec(0, -0.14))
	gate := s.place(body{shape: physics.Box(0.3, 3), material: withFriction(0.1)}, end.X, end.Y-1.5)
	s.hang(hinge, last, gate, end)
	s.hang(joint{kind: components.SliderJoint, axis: vec(0, 1), motor: jointFriction(0.2)}, anchor, gate, s.bodies[gate].position)

	for row := range 20 {
		for column := range 10 {
			stone := body{shape: scaledPolygon(0.01, random).Inflate(0.01 + 0.01*random()), rolling: 0.3}
			s.place(stone, -3.15+0.2*float64(column), 4.25+0.2*float64(row))
		}
	}
	judgeJoints := s.judge
	s.judge = func(now []state) []figure {
		return append(judgeJoints(now), withinShare(0.5, s.deepestOverlap(now, 0))...)
	}
	return s
}

// driving sends a car at full throttle over hills, toward a see-saw, a rope bridge and a stack of boxes.
func driving() *scene {
	s := newMechanism()
	outline := []physics.Vec2{vec(-20, -20), vec(-20, 0), vec(20, 0)}
	heights := []float64{0.25, 1, 4, 0, 0, -1, -2, -2, -1.25, 0}
	for i := range 20 {
		outline = append(outline, vec(float64(25+5*i), heights[i%10]))
	}
	outline = append(outline, vec(160, 0), vec(160, -20))
	slices.Reverse(outline) // so that the solid side is outside
	hills := s.place(body{kind: static, shape: must(physics.Loop(outline...)), oneSided: true}, 0, 0)
	farSide := s.addGround(must(physics.Chain(vec(200, 0), vec(240, 0), vec(250, 5))), must(physics.Chain(vec(260, 0), vec(300, 0), vec(300, 20))))

	const tilt = 8 * math.Pi / 180
	s.hang(joint{limit: between(-tilt, tilt)}, hills, s.place(body{shape: physics.Box(20, 0.5), spin: 1}, 140, 1), vec(140, 1))
	last, end := s.addChain(body{shape: capsule(2, 0.125)}, joint{}, 20, hills, vec(160, -0.125), vec(2, 0))
	s.hang(joint{motor: jointFriction(50)}, last, farSide, end)
	crate := body{shape: physics.Box(1, 1), density: 0.25, material: &physics.Material{Friction: 0.25, Restitution: 0.25}}
	s.addGrid(crate, 1, 5, vec(230, 0.5), 1)

	hull := polygon(-1.275, -0.425, 1.275, -0.425, 1.275, 0, 0, 0.765, -0.9775, 0.765, -1.275, 0.17).Inflate(0.15)
	chassis := s.place(body{shape: hull, material: withFriction(0.2)}, 0, 1)
	wheel := body{shape: physics.Circle(0.4), density: 2, material: withFriction(1.5), rolling: 0.1}
	axle := joint{
		kind: components.WheelJoint, axis: vec(0, 1), limit: between(-0.25, 0.25),
		motor: components.Motor{Speed: -35, MaxForce: 5}, spring: components.Spring{Frequency: 5, DampingRatio: 0.7},
	}
	for _, hub := range []physics.Vec2{vec(-1, 0.35), vec(1, 0.4)} {
		s.hang(axle, chassis, s.place(wheel, hub.X, hub.Y), hub)
	}
	return s
}
