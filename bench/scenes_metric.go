package main

// What the scenes after Box2D's benchmarks and samples share. They follow the
// sizes, counts and settings that Erin Catto published in Box2D's repository.

import (
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

// newMetricScene returns an empty scene in metres, where y points up and bodies may sleep.
func newMetricScene(warm, timed int) *scene {
	s := newScene(warm, timed, warm+timed)
	s.unitsPerMeter, s.gravity, s.sleep = 1, -10, true
	return s
}

// addAnchor adds a static body that serves only as the fixed end of joints.
func (s *scene) addAnchor() int {
	return s.place(body{kind: static, shape: physics.Circle(0.1), layers: noCollisions()}, 0, 0)
}

// addGround adds one static body of many parts.
func (s *scene) addGround(parts ...physics.Shape) int {
	return s.add(static, must(physics.Compound(parts...)), 0, 0)
}

// repeated returns count copies of a shape, the first at from and each a step further.
func repeated(shape physics.Shape, count int, from, step physics.Vec2) (copies []physics.Shape) {
	for i := range count {
		at := from.Add(step.Scale(float64(i)))
		copies = append(copies, shape.Offset(at.X, at.Y))
	}
	return copies
}

// polygon takes the x and y of each corner in turn.
func polygon(coordinates ...float64) physics.Shape {
	var corners []physics.Vec2
	for i := 0; i < len(coordinates); i += 2 {
		corners = append(corners, vec(coordinates[i], coordinates[i+1]))
	}
	return must(physics.Polygon(corners...))
}

// capsule lies along x. Its length is that between the centres of its ends.
func capsule(length, radius float64) physics.Shape {
	return physics.Segment(vec(-length/2, 0), vec(length/2, 0)).Inflate(radius)
}

func withFriction(friction float64) *physics.Material { return &physics.Material{Friction: friction} }

// jointFriction is a motor that resists all motion, up to a force or torque.
func jointFriction(most float64) components.Motor { return components.Motor{MaxForce: most} }

func between(low, high float64) components.Limit {
	return components.Limit{Enabled: true, Min: low, Max: high}
}
