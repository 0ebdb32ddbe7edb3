package physics_test

// Runnable examples.

import (
	"fmt"

	"github.com/tendon2d/tendon/physics"
)

func ExampleCollide() {
	floor, crate := physics.Box(200, 20), physics.Box(40, 40)
	m, touching := physics.Collide(crate, physics.At(0, 71), floor, physics.At(0, 100))
	fmt.Println(touching, m.Depth, m.Points[0].Position, m.Points[1].Position)
	// Output: true 1 {20 90.5} {-20 90.5}
}

// A ball dropped from 490 px meets a floor with no thickness after a second.
func ExampleTimeOfImpact() {
	floor := physics.Segment(physics.Vec2{X: -500, Y: 500}, physics.Vec2{X: 500, Y: 500})
	fall := physics.Motion{Velocity: physics.Vec2{X: 60}, Acceleration: physics.Vec2{Y: 980}}
	if impact, hit := physics.TimeOfImpact(physics.Circle(10), fall, floor, physics.Motion{}, 5); hit {
		fmt.Printf("after %.6f s at %.3f\n", impact.Time, impact.Point)
	}
	// Output: after 1.000000 s at {60.000 500.000}
}

// Equal, elastic balls swap their velocities.
func ExampleImpulse() {
	cue := physics.Body{Velocity: physics.Vec2{X: 100}, Mass: 1}
	ball := physics.Body{Center: physics.Vec2{X: 20}, Mass: 1}
	point, normal := physics.Vec2{X: 10}, physics.Vec2{X: 1}
	impulse := physics.Impulse(cue, ball, point, normal, physics.Material{Restitution: 1})
	fmt.Println(cue.AfterImpulse(impulse.Neg(), point).Velocity, ball.AfterImpulse(impulse, point).Velocity)
	// Output: {0 0} {100 0}
}

func ExampleShape_Raycast() {
	impact, hit := physics.Circle(10).Raycast(physics.At(50, 0), physics.Vec2{}, physics.Vec2{X: 100})
	fmt.Println(hit, impact.Time, impact.Point, impact.Normal)
	// Output: true 0.4 {40 0} {-1 0}
}

// An offset puts the origin at a sprite's feet.
func ExampleShape_Offset() {
	hero := physics.Capsule(16, 32).Offset(0, -16)
	fmt.Println(hero.Bounds(physics.At(100, 200)))
	// Output: {{92 168} {108 200}}
}

func ExampleShape_Err() {
	fmt.Println(physics.Box(32, -1).Err())
	// Output: physics: Box: height -1 is not between 1e-06 and 1e+08
}

func ExampleCompound() {
	hammer, err := physics.Compound(physics.Box(40, 2), physics.Box(8, 10).Offset(24, 0))
	if err != nil {
		panic(err)
	}
	fmt.Println(hammer, hammer.Area(), hammer.Centroid())
	// Output: 48×10 shape of 2 parts 160 {12 0}
}

func ExampleOutline() {
	arrow, err := physics.Outline(physics.Vec2{}, physics.Vec2{X: 30, Y: 10}, physics.Vec2{Y: 20}, physics.Vec2{X: 10, Y: 10})
	fmt.Println(arrow.NumParts(), arrow.Area(), err)
	_, err = physics.Outline(physics.Vec2{}, physics.Vec2{X: 4, Y: 4}, physics.Vec2{X: 4}, physics.Vec2{Y: 4})
	fmt.Println(err)
	// Output:
	// 2 200 <nil>
	// physics: Outline: the outline crosses itself at {2 2}, where the side from {0 0} to {4 4} meets the side from {4 0} to {0 4}
}

func ExampleChain() {
	hill, err := physics.Chain(physics.Vec2{Y: 100}, physics.Vec2{X: 100, Y: 60}, physics.Vec2{X: 200, Y: 100})
	if err != nil {
		panic(err)
	}
	ground, _ := hill.Raycast(physics.Pose{}, physics.Vec2{X: 50}, physics.Vec2{X: 50, Y: 200})
	fmt.Printf("%.1f\n", ground.Point)
	// Output: {50.0 80.0}
}

// A throw that rises 80 px and comes down 200 px away.
func ExampleLaunchOverApex() {
	velocity, ok := physics.LaunchOverApex(physics.Vec2{}, physics.Vec2{X: 200}, 80, physics.Vec2{Y: 1000})
	fmt.Printf("%.1f %v\n", velocity, ok)
	// Output: {250.0 -400.0} true
}
