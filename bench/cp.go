package main

// A scene in cp, the Go port of Chipmunk2D.

import (
	"math"

	"github.com/jakecoffman/cp/v2"

	"github.com/tendon2d/tendon/physics"
)

// cpPeer runs only the scenes in pixels, which use nothing that this file leaves out.
func cpPeer() peer {
	return peer{
		name: "cp", about: "cp v2.4.0, Go, 10 iterations", colour: "#6b7280",
		runs:  func(s *scene) bool { return s.unitsPerMeter == pixelsPerMeter },
		start: func(s *scene) world { return newCP(s) },
	}
}

type cpWorld struct {
	scene  *scene
	space  *cp.Space
	bodies []*cp.Body // one for each of the scene's
}

func newCP(s *scene) *cpWorld {
	w := &cpWorld{scene: s, space: cp.NewSpace()}
	w.space.Iterations = 10
	w.space.SetGravity(cp.Vector{Y: s.gravity})
	if s.sleep {
		w.space.SleepTimeThreshold = 0.5
	}
	if s.hashCell > 0 {
		w.space.UseSpatialHash(s.hashCell, 10*len(s.bodies))
	}
	for _, b := range s.tileBoxes() {
		w.add(b)
	}
	for _, b := range s.bodies {
		w.bodies = append(w.bodies, w.add(b))
	}
	for _, h := range s.joints {
		w.space.AddConstraint(cp.NewPivotJoint(w.bodies[h.a], w.bodies[h.b], cp.Vector(h.pivot)))
	}
	return w
}

// add puts b in the space. Static shapes all go on the space's own static body,
// which is how cp is meant to be used.
func (w *cpWorld) add(b body) *cp.Body {
	owner, offset := w.space.StaticBody, b.position
	if b.kind != static {
		if b.kind == kinematic {
			owner = cp.NewKinematicBody()
		} else {
			owner = cp.NewBody(b.shape.Area(), b.shape.Inertia(b.shape.Area()))
		}
		w.space.AddBody(owner)
		owner.SetPosition(cp.Vector(b.position))
		owner.SetVelocityVector(cp.Vector(b.velocity))
		owner.SetAngularVelocity(b.spin)
		offset = physics.Vec2{}
	}
	for i := range b.shape.NumParts() {
		shape := cpShape(owner, b.shape.Part(i), offset)
		// cp multiplies the two shapes' values.
		shape.SetFriction(math.Sqrt(w.scene.material.Friction))
		shape.SetElasticity(math.Sqrt(w.scene.material.Restitution))
		if b.layers == noCollisions() {
			shape.SetFilter(cp.SHAPE_FILTER_NONE)
		}
		w.space.AddShape(shape)
	}
	return owner
}

func cpShape(owner *cp.Body, part physics.Shape, offset physics.Vec2) *cp.Shape {
	vertices := make([]cp.Vector, part.NumVertices())
	for i := range vertices {
		vertices[i] = cp.Vector(part.Vertex(i).Add(offset))
	}
	if len(vertices) == 1 {
		return cp.NewCircle(owner, part.Radius(), vertices[0])
	}
	return cp.NewPolyShapeRaw(owner, len(vertices), vertices, part.Radius())
}

func (w *cpWorld) prepare(tick int) {
	for _, k := range w.scene.kicksBefore(tick) {
		w.bodies[k.body].SetVelocityVector(cp.Vector(k.velocity))
	}
}

func (w *cpWorld) step() { w.space.Step(1.0 / tickRate) }

func (w *cpWorld) states() []state {
	states := w.scene.start()
	for i, b := range w.bodies {
		if b != w.space.StaticBody {
			pose := physics.Pose{Position: physics.Vec2(b.Position()), Rotation: physics.Turn(b.Angle())}
			states[i] = state{pose: pose, velocity: physics.Vec2(b.Velocity()), spin: b.AngularVelocity(), asleep: b.IsSleeping()}
		}
	}
	return states
}
