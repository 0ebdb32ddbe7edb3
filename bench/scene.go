package main

// A scene, described once for both engines. Lengths are pixels and y points down.

import (
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

const (
	tickRate = 60
	tileSize = 16
)

type scene struct {
	warm, timed int // ticks before the timing, and in it
	judgedAt    int // the tick after which quality is read

	gravity  float64
	material physics.Material // of every pair
	sleep    bool

	bodies []body
	hinges []hinge
	// tiles are solid cells from the origin: one tile map in Tendon, and a box
	// each in cp, which has no tile maps.
	tiles []components.Cell
	// kicks[s%len(kicks)] are given before tick s.
	kicks [][]kick
	// hashCell, if set, gives cp a spatial hash in place of its tree.
	hashCell float64

	// judge measures quality from the bodies' states, which are in their order.
	judge func([]state) []figure
}

type bodyKind uint8

const (
	dynamic bodyKind = iota // may turn, and takes its mass from its area
	kinematic
	static
)

type body struct {
	kind               bodyKind
	shape              physics.Shape // of circles and sharp polygons, with its centroid at the origin
	position, velocity physics.Vec2
	spin               float64
	ghost              bool // collides with nothing
}

// hinge joins two bodies, given by index, at a point of the world.
type hinge struct {
	a, b  int
	pivot physics.Vec2
}

// kick sets a body's velocity.
type kick struct {
	body     int
	velocity physics.Vec2
}

// state is what an engine says of a body.
type state struct {
	pose     physics.Pose
	velocity physics.Vec2
	spin     float64
	asleep   bool
}

// simulation is something whose ticks can be timed.
type simulation interface {
	prepare(tick int) // the game's part, which is not timed
	step()
}

// world is a scene running in one engine.
type world interface {
	simulation
	states() []state
}

func newScene(warm, timed, judgedAt int) *scene {
	return &scene{warm: warm, timed: timed, judgedAt: judgedAt, gravity: 980, material: physics.Material{Friction: 0.6}}
}

// add adds a body at rest and returns its index.
func (s *scene) add(kind bodyKind, shape physics.Shape, x, y float64) int {
	s.bodies = append(s.bodies, body{kind: kind, shape: shape, position: physics.Vec2{X: x, Y: y}})
	return len(s.bodies) - 1
}

// rect adds a static box by its corners.
func (s *scene) rect(x0, y0, x1, y1 float64) {
	s.add(static, physics.Box(x1-x0, y1-y0), (x0+x1)/2, (y0+y1)/2)
}

// addMover adds the m-th body of a game's cast. Once a second it jumps
// sideways at speed, to the right and the left in turn.
func (s *scene) addMover(m int, x, y, speed float64) {
	shape := physics.Box(24, 24)
	if m%2 == 1 {
		shape = physics.Circle(12)
	}
	index := s.add(dynamic, shape, x, y)
	if s.kicks == nil {
		s.kicks = make([][]kick, 2*tickRate)
	}
	right, left := &s.kicks[m%tickRate], &s.kicks[m%tickRate+tickRate]
	*right = append(*right, kick{index, physics.Vec2{X: speed, Y: -300}})
	*left = append(*left, kick{index, physics.Vec2{X: -speed, Y: -300}})
}

func (s *scene) kicksBefore(tick int) []kick {
	if len(s.kicks) == 0 {
		return nil
	}
	return s.kicks[tick%len(s.kicks)]
}

func (s *scene) count(kind bodyKind) (n int) {
	for _, b := range s.bodies {
		if b.kind == kind {
			n++
		}
	}
	return n
}

// start returns the bodies' states before the first tick.
func (s *scene) start() []state {
	states := make([]state, len(s.bodies))
	for i, b := range s.bodies {
		states[i] = state{pose: physics.Pose{Position: b.position}, velocity: b.velocity, spin: b.spin}
	}
	return states
}

// newRandom returns a linear congruential generator of numbers in [0, 1), simple
// enough to repeat in any language. They have 24 bits, so their products with
// a scene's constants are exact.
func newRandom() func() float64 {
	seed := uint32(1)
	return func() float64 {
		seed = seed*1664525 + 1013904223
		return float64(seed>>8) / (1 << 24)
	}
}

// must is for values made from constants, where an error is a fault in the benchmark.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
