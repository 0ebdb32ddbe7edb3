package main

// A scene, described once for all engines.

import (
	"cmp"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

const (
	tickRate       = 60
	tileSize       = 16
	pixelsPerMeter = 100
)

type scene struct {
	warm, timed int // ticks before the timing, and in it
	judgedAt    int // the tick after which quality is read
	// judgedThroughout makes each quality figure its worst over the timed ticks.
	// In a swinging mechanism, that of one tick depends on the phase of the swing.
	judgedThroughout bool

	unitsPerMeter float64
	gravity       float64          // along +y
	material      physics.Material // of every body that has none of its own
	sleep         bool

	bodies []body
	joints []joint
	// tiles are solid cells from the origin: one tile map in Tendon, and a box
	// each in the other engines.
	tiles []components.Cell
	// changing says that some bodies are added or removed after the start.
	changing bool
	// kicks[s%len(kicks)] are given before tick s.
	kicks [][]kick
	// hashCell, if set, gives cp a spatial hash in place of its tree.
	hashCell float64

	// script, if set, is the game's part before each tick, in a scene that only Tendon runs.
	script func(w *tendonWorld, tick int)

	// judge measures quality from the bodies' states, which are in their order.
	judge func([]state) []figure
}

type bodyKind uint8

const (
	dynamic bodyKind = iota // may turn
	kinematic
	static
)

type body struct {
	kind               bodyKind
	shape              physics.Shape
	position, velocity physics.Vec2
	spin               float64

	density  float64           // 0 means 1
	material *physics.Material // nil means the scene's
	rolling  float64           // rolling resistance
	damping  components.DampingData
	layers   components.LayersData

	oneSided                bool // the shape is a physics.Loop that is solid from one side
	startAsleep, neverSleep bool
	// Only Tendon runs a scene with any of these. An upright body does not turn.
	sensor, upright, character, walker bool
	// addedAt and removedAt are the ticks before which the body comes and goes.
	// A removedAt of 0 means never.
	addedAt, removedAt int
}

func (b body) mass() float64 { return cmp.Or(b.density, 1) * b.shape.Area() }

// layerBits returns the layers that b is in, and those that it collides with.
func (b body) layerBits() (in, with uint64) { return cmp.Or(b.layers.In, 1), ^b.layers.Ignore }

// noCollisions is the layers of a body that collides with nothing.
func noCollisions() components.LayersData { return components.LayersData{Ignore: ^uint64(0)} }

// joint joins two bodies, given by index, at a point of the world. They do not
// collide with each other. It comes and goes with body b.
type joint struct {
	kind        components.JointKind // a hinge, slider or wheel
	a, b        int
	pivot, axis physics.Vec2
	limit       components.Limit
	motor       components.Motor
	spring      components.Spring
}

// anchors returns the pivot in the coordinates of each of j's bodies.
func (s *scene) anchors(j joint) (onA, onB physics.Vec2) {
	return j.pivot.Sub(s.bodies[j.a].position), j.pivot.Sub(s.bodies[j.b].position)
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
	absent   bool // not yet added, or removed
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

// newScene returns an empty scene in pixels, where y points down.
func newScene(warm, timed, judgedAt int) *scene {
	return &scene{warm: warm, timed: timed, judgedAt: judgedAt, gravity: 980, unitsPerMeter: pixelsPerMeter, material: defaultMaterial()}
}

func defaultMaterial() physics.Material { return physics.Material{Friction: 0.6} }

// add adds a body at rest and returns its index.
func (s *scene) add(kind bodyKind, shape physics.Shape, x, y float64) int {
	return s.place(body{kind: kind, shape: shape}, x, y)
}

// place adds a copy of b at (x, y) and returns its index.
func (s *scene) place(b body, x, y float64) int {
	b.position = vec(x, y)
	s.bodies = append(s.bodies, b)
	return len(s.bodies) - 1
}

func (s *scene) materialOf(b body) physics.Material {
	if b.material != nil {
		return *b.material
	}
	return s.material
}

// tileBoxes returns the tiles as static bodies, for an engine without tile maps.
func (s *scene) tileBoxes() []body {
	boxes, shape := make([]body, len(s.tiles)), physics.Box(tileSize, tileSize)
	for i, cell := range s.tiles {
		boxes[i] = body{kind: static, shape: shape, position: vec(float64(cell.Column)+0.5, float64(cell.Row)+0.5).Scale(tileSize)}
	}
	return boxes
}

// builder adds a scene's bodies and joints to one engine, and removes them, by index.
type builder interface {
	addBody(index int)
	addJoint(index int)
	removeBody(index int)
	removeJoint(index int)
}

// populate makes the additions and removals that are due before a tick.
func (s *scene) populate(engine builder, tick int) {
	for i, j := range s.joints {
		if tick > 0 && s.bodies[j.b].removedAt == tick {
			engine.removeJoint(i)
		}
	}
	for i := range s.bodies {
		switch tick {
		case s.bodies[i].addedAt:
			engine.addBody(i)
		case s.bodies[i].removedAt:
			if tick > 0 {
				engine.removeBody(i)
			}
		}
	}
	for i, j := range s.joints {
		if s.bodies[j.b].addedAt == tick {
			engine.addJoint(i)
		}
	}
}

// repopulate is populate for a running world. Other scenes skip its walk over the
// bodies, which would push the engine's data out of the caches between ticks.
func (s *scene) repopulate(engine builder, tick int) {
	if s.changing && tick > 0 {
		s.populate(engine, tick)
	}
}

func vec(x, y float64) physics.Vec2 { return physics.Vec2{X: x, Y: y} }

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
		states[i] = state{pose: physics.Pose{Position: b.position}, velocity: b.velocity, spin: b.spin, absent: b.addedAt > 0}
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
