package engine

// What a body is.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
)

// Kind says what moves a body.
type Kind uint8

// The kinds of body.
const (
	Static Kind = iota
	Kinematic
	Dynamic
)

// State is what the game sees of a body's motion. Every tick starts from it.
type State struct {
	Position, Velocity physics.Vec2 // of the shape's origin, and of the centre of mass
	Angle, Spin        float64
}

// Def is all else that the game says about a body. It must be valid.
type Def struct {
	Kind   Kind
	Turns  bool
	Sensor bool
	Shape  physics.Shape // the zero Shape collides with nothing
	Tiles  Tiles         // in place of Shape

	Material      physics.Material
	Side          physics.Vec2 // the unit solid side of a one-way body; otherwise zero
	Belt, Rolling float64
	In, Ignore    uint64
	Group         int64

	Mass                          float64 // 0 unless Dynamic
	Acceleration, Force           physics.Vec2
	Torque, GravityScale          float64
	LinearDamping, AngularDamping float64
}

// spot is where a body's centre is, and its angle.
type spot struct {
	center physics.Vec2
	angle  float64
}

// The cache lines of a Body, by what they hold, on a 64-bit machine.
const (
	flagLines  = 1 << 0
	pathLines  = 1<<1 | 1<<2
	stateLines = 1 << 3
	driveLines = 1 << 4
	boxLines   = 1 << 5
	linkLines  = 1 << 6 // and its rotation

	// These are of its details.
	sleepLines   = 1 << 0
	pushLines    = 1<<3 | 1<<4
	surfaceLines = 1<<1 | 1<<2
)

// Body is one body. Its fields are grouped by the loops that need them.
type Body struct {
	kind      Kind
	asleep    bool // only a dynamic body sleeps
	awake     bool // it moves in this tick
	solid     bool // it has a shape or tiles
	round     bool // one circle about its centre
	pieced    bool // it may have several pieces
	plain     bool // dynamic, and of one piece
	aloof     bool // it ignores every layer
	open      bool // dynamic, no sensor, and ignores no layer or group
	edited    bool // since the last tick began
	displaced bool // and the edit changed its pose or outline
	stirred   bool // edited, before this tick
	moved     bool // displaced, before this tick
	changed   bool // it is in World.changed
	supported bool
	rested    bool // it was supported in the last tick
	squeezed  bool // the solver last had it with more inertia than its own
	ordinary  bool // in this tick it is plain, awake, rested, unedited, unjointed and no character
	falls     bool // pull is only its weight, as it was in the last tick
	parked    bool
	deflected bool
	pulled    bool // Rewind has pulled it back: to pulledTo, unless it is supported
	centred   bool // dynamic, solid and undamped, with its centre at its origin
	pushed    bool // push is not zero
	ID        int32
	slot      int32      // in the solver, or 0
	step      uint32     // the sub-step that path describes, if slot is not 0
	holds     uint32     // its held contacts in this tick, if it is dynamic
	reach     float64    // of its farthest point from its centre
	whirl     float64    // reach, if turning moves its outline; otherwise 0
	Character *Character // nil for most

	path   physics.Motion // from the time since on
	since  float64
	turned float64 // the most that it turns from origin.angle in this tick
	origin spot    // where the tick began

	State
	// Table and Row are the caller's, to find the body's components.
	Table, Row int32
	weight     float64 // its share of gravity

	convex  physics.Shape // Def.Shape, if it is plain
	damped  bool
	hits    uint16 // in the sub-step hitStep
	hitStep uint32
	// Owner is the caller's name for the body.
	Owner               uint64
	pull                physics.Vec2 // all of its acceleration in this tick
	pullSpin            float64
	invMass, invInertia float64

	local  physics.Bounds // round its centre, at origin.angle
	travel physics.Bounds // holds its centre's displacement in this tick

	*details
	rotation      physics.Rotation // of rotationAngle
	rotationAngle float64
	thickness     float64 // half the least width of any piece
	Serial        uint64  // its place in the order of creation
	links         *link
	firstJoint    *Joint
}

// details is the part of a Body that a tick seldom needs. It lies apart, so
// that a loop over many bodies crosses half as much memory.
type details struct {
	_      [8]byte
	member int32   // its place in the cluster, plus one
	anchor spot    // it has stayed near here
	still  float64 // for this many seconds
	island island

	Def      Def
	shift    physics.Vec2 // see unstick
	push     physics.Vec2 // an acceleration for one tick
	pushSpin float64
	pulledTo float64
	own      physics.Vec2 // its acceleration but for gravity
	ownSpin  float64
	_        [8]byte
}

// Asleep reports whether b is asleep.
func (b *Body) Asleep() bool { return b.asleep }

// Pose returns where b's State puts it.
func (b *Body) Pose() physics.Pose {
	return physics.Pose{Position: b.Position, Rotation: b.turn(b.Angle)}
}

// Start returns b's position and angle as the last tick began, or as an edit has since left them.
func (b *Body) Start() (position physics.Vec2, angle float64) {
	if position = b.poseAt(b.origin).Position; b.Character != nil && !b.displaced {
		position = position.Sub(b.Character.shift)
	}
	return position, b.origin.angle
}

// Mechanics returns b as its State describes it.
func (b *Body) Mechanics() physics.Body {
	body := physics.Body{Center: b.spot().center, Velocity: b.Velocity, AngularVelocity: b.Spin, Mass: b.Def.Mass}
	if b.invInertia != 0 {
		body.Center, body.Inertia = b.Pose().ToWorld(b.path.Pivot), 1/b.invInertia
	} else if b.kind == Dynamic {
		body.Center = b.Pose().ToWorld(b.Def.Shape.Centroid())
	}
	return body
}

// turn is physics.Turn, but free for the angle at which the tick began.
func (b *Body) turn(angle float64) physics.Rotation {
	if angle == b.rotationAngle {
		return b.rotation
	}
	return physics.Turn(angle)
}

// spot returns where b's State puts its centre.
func (b *Body) spot() spot {
	if b.path.Pivot == (physics.Vec2{}) {
		return spot{b.Position, b.Angle}
	}
	return spot{b.Position.Add(b.turn(b.Angle).Apply(b.path.Pivot)), b.Angle}
}

// poseAt returns where b's shape is when its centre is at s.
func (b *Body) poseAt(s spot) physics.Pose {
	rotation := b.turn(s.angle)
	return physics.Pose{Position: s.center.Sub(rotation.Apply(b.path.Pivot)), Rotation: rotation}
}

// show sets b's State.
func (b *Body) show(s spot, velocity physics.Vec2, spin float64) {
	b.Position, b.Velocity, b.Angle, b.Spin = s.center, velocity, s.angle, spin
	if b.path.Pivot != (physics.Vec2{}) {
		b.Position = b.poseAt(s).Position
	}
}

// derive works out what follows from b.Def. A body that cannot turn keeps its
// centre at its origin, where it costs no rounding.
func (b *Body) derive(reshaped bool) {
	d := &b.Def
	b.kind, b.solid, b.pieced = d.Kind, d.Tiles != nil || d.Shape != physics.Shape{}, d.Tiles != nil || d.Shape.NumParts() > 1
	b.invMass, b.invInertia, b.weight, b.path.Pivot = 0, 0, 0, physics.Vec2{}
	if d.Kind == Dynamic {
		b.invMass, b.weight = 1/d.Mass, d.GravityScale
		if inertia := d.Shape.Inertia(d.Mass); d.Turns && inertia > 0 {
			b.invInertia, b.path.Pivot = 1/inertia, d.Shape.Centroid()
		}
	}
	b.own, b.ownSpin = d.Acceleration.AddScaled(d.Force, b.invMass), d.Torque*b.invInertia
	b.plain = d.Kind == Dynamic && !b.pieced
	if b.convex = (physics.Shape{}); b.plain {
		b.convex = d.Shape
	}
	b.damped = d.LinearDamping != 0 || d.AngularDamping != 0
	b.open = d.Kind == Dynamic && !d.Sensor && d.Ignore == 0 && d.Group == 0
	b.centred = d.Kind == Dynamic && b.solid && !b.damped && b.path.Pivot == physics.Vec2{}
	b.aloof = d.Ignore == math.MaxUint64
	if reshaped {
		b.size()
	}
}

func (b *Body) size() {
	shape, pivot := b.Def.Shape, b.path.Pivot
	b.round = shape.NumVertices() == 1 && shape.Vertex(0) == pivot
	b.reach, b.whirl, b.thickness = 0, 0, math.Inf(1)
	if tiles := b.Def.Tiles; tiles != nil {
		box := tiles.Bounds()
		b.reach = box.Size().Length() + box.Min.Length()
	}
	for i := range shape.NumParts() {
		part := shape.Part(i)
		for v := range part.NumVertices() {
			b.reach = max(b.reach, part.Vertex(v).Distance(pivot)+part.Radius())
		}
		// A convex part is at least as wide as its area over its length.
		size := part.Bounds(physics.Pose{}).Size()
		b.thickness = min(b.thickness, max(part.Radius(), part.Area()/max(size.X, size.Y)/2))
	}
	if b.Def.Turns && !b.round {
		b.whirl = b.reach
	}
}

// outline sets b.local for the angle at which the tick begins.
func (b *Body) outline() {
	if b.round {
		b.local = physics.Bounds{}.Inflate(b.reach)
		return
	}
	b.rotation, b.rotationAngle = b.turn(b.origin.angle), b.origin.angle
	pose := physics.Pose{Position: physics.Vec2{}.Sub(b.rotation.Apply(b.path.Pivot)), Rotation: b.rotation}
	if b.plain {
		b.local = b.convex.Bounds(pose)
	} else if tiles := b.Def.Tiles; tiles != nil {
		b.local = tiles.Bounds().ToWorld(pose)
	} else {
		b.local = b.Def.Shape.Bounds(pose)
	}
}
