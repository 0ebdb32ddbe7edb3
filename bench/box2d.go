//go:build box2d

package main

// A scene in Box2D v3, through cgo. CGO_CFLAGS and CGO_LDFLAGS say where it is installed.

// #cgo LDFLAGS: -lbox2d -lm
// #include <box2d/box2d.h>
import "C"

import (
	"fmt"
	"runtime"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

// box2DSubSteps is the number that Box2D's manual recommends.
const box2DSubSteps = 4

func foreignPeers() []peer {
	version := C.b2GetVersion()
	return []peer{{
		name: "Box2D", colour: "#c2570c", setsLimits: true,
		about: fmt.Sprintf("Box2D v%d.%d.%d, C, %d sub-steps", version.major, version.minor, version.revision, box2DSubSteps),
		// A spatial hash is a setting of cp, so that scene would repeat another.
		runs:  func(s *scene) bool { return s.hashCell == 0 },
		start: func(s *scene) world { return newBox2D(s) },
	}}
}

type box2DWorld struct {
	scene  *scene
	id     C.b2WorldId
	bodies []C.b2BodyId // one for each of the scene's, and zero while it is absent

}

// newBox2D sets Box2D's unit of length, which is global, so only the newest world may be stepped.
func newBox2D(s *scene) *box2DWorld {
	C.b2SetLengthUnitsPerMeter(C.float(s.unitsPerMeter))
	def := C.b2DefaultWorldDef()
	def.gravity, def.enableSleep = toBox2D(vec(0, s.gravity)), C.bool(s.sleep)
	if s.material.Restitution == 1 {
		def.restitutionThreshold = 0 // or the slow hits of an elastic scene would not bounce
	}
	w := &box2DWorld{scene: s, id: C.b2CreateWorld(&def), bodies: make([]C.b2BodyId, len(s.bodies))}
	for _, b := range s.tileBoxes() {
		w.create(b)
	}
	s.populate(w, 0)
	return w
}

func (w *box2DWorld) free() { C.b2DestroyWorld(w.id) }

func toBox2D(v physics.Vec2) C.b2Vec2   { return C.b2Vec2{C.float(v.X), C.float(v.Y)} }
func fromBox2D(v C.b2Vec2) physics.Vec2 { return vec(float64(v.x), float64(v.y)) }

// turnTo returns the rotation that takes the x axis to a unit vector.
func turnTo(direction physics.Vec2) C.b2Rot {
	return C.b2Rot{C.float(direction.X), C.float(direction.Y)}
}

func (w *box2DWorld) addBody(index int) { w.bodies[index] = w.create(w.scene.bodies[index]) }

func (w *box2DWorld) create(b body) C.b2BodyId {
	def := C.b2DefaultBodyDef()
	def._type = [...]C.b2BodyType{dynamic: C.b2_dynamicBody, kinematic: C.b2_kinematicBody, static: C.b2_staticBody}[b.kind]
	def.position, def.linearVelocity, def.angularVelocity = toBox2D(b.position), toBox2D(b.velocity), C.float(b.spin)
	def.linearDamping, def.angularDamping = C.float(b.damping.Linear), C.float(b.damping.Angular)
	def.isAwake, def.enableSleep = C.bool(!b.startAsleep), C.bool(!b.neverSleep)
	// Box2D caps the spin of other bodies, and its manual exempts wheels.
	def.allowFastRotation = C.bool(b.rolling > 0 && b.shape.NumVertices() == 1)
	id := C.b2CreateBody(w.id, &def)

	shape, material := C.b2DefaultShapeDef(), w.scene.materialOf(b)
	shape.material.friction, shape.material.restitution = C.float(material.Friction), C.float(material.Restitution)
	shape.material.rollingResistance = C.float(b.rolling)
	in, with := b.layerBits()
	shape.filter = C.b2Filter{categoryBits: C.uint64_t(in), maskBits: C.uint64_t(with), groupIndex: C.int(-b.layers.Group)}
	if b.oneSided {
		addBox2DLoop(id, shape, b.shape)
		return id
	}
	for i := range b.shape.NumParts() {
		addBox2DPart(id, &shape, b.shape.Part(i))
	}
	if b.kind == dynamic {
		// The engines estimate rounded and overlapping parts differently, so both get the same figures.
		C.b2Body_SetMassData(id, C.b2MassData{
			mass: C.float(b.mass()), center: toBox2D(b.shape.Centroid()), rotationalInertia: C.float(b.shape.Inertia(b.mass())),
		})
	}
	return id
}

func addBox2DPart(owner C.b2BodyId, def *C.b2ShapeDef, part physics.Shape) {
	hull, radius := C.b2Hull{count: C.int(part.NumVertices())}, C.float(part.Radius())
	for i := range part.NumVertices() {
		hull.points[i] = toBox2D(part.Vertex(i))
	}
	switch {
	case hull.count == 1:
		C.b2CreateCircleShape(owner, def, &C.b2Circle{hull.points[0], radius})
	case hull.count == 2 && radius == 0:
		C.b2CreateSegmentShape(owner, def, &C.b2Segment{hull.points[0], hull.points[1]})
	case hull.count == 2:
		C.b2CreateCapsuleShape(owner, def, &C.b2Capsule{hull.points[0], hull.points[1], radius})
	default:
		polygon := C.b2MakePolygon(&hull, radius)
		C.b2CreatePolygonShape(owner, def, &polygon)
	}
}

func addBox2DLoop(owner C.b2BodyId, shape C.b2ShapeDef, loop physics.Shape) {
	points, material := make([]C.b2Vec2, loop.NumParts()), new(C.b2SurfaceMaterial)
	for i := range points {
		points[i] = toBox2D(loop.Part(i).Vertex(0))
	}
	*material = shape.material
	var pinner runtime.Pinner
	defer pinner.Unpin()
	pinner.Pin(&points[0])
	pinner.Pin(material)

	def := C.b2DefaultChainDef()
	def.points, def.count, def.isLoop = &points[0], C.int(len(points)), true
	def.materials, def.materialCount, def.filter = material, 1, shape.filter
	C.b2CreateChain(owner, &def)
}

func (w *box2DWorld) addJoint(index int) {
	j := w.scene.joints[index]
	attach := func(base *C.b2JointDef, axisA, axisB physics.Vec2) {
		onA, onB := w.scene.anchors(j)
		base.bodyIdA, base.localFrameA = w.bodies[j.a], C.b2Transform{toBox2D(onA), turnTo(axisA)}
		base.bodyIdB, base.localFrameB = w.bodies[j.b], C.b2Transform{toBox2D(onB), turnTo(axisB)}
	}
	limited, driven, sprung := C.bool(j.limit.Enabled), C.bool(j.motor.MaxForce > 0), C.bool(j.spring.Frequency > 0)
	speed, force := C.float(j.motor.Speed), C.float(j.motor.MaxForce)
	hertz, damping := C.float(j.spring.Frequency), C.float(j.spring.DampingRatio)
	switch j.kind {
	case components.SliderJoint:
		def := C.b2DefaultPrismaticJointDef()
		attach(&def.base, j.axis, j.axis)
		def.enableLimit, def.lowerTranslation, def.upperTranslation = limited, C.float(j.limit.Min), C.float(j.limit.Max)
		def.enableMotor, def.motorSpeed, def.maxMotorForce = driven, speed, force
		def.enableSpring, def.hertz, def.dampingRatio, def.targetTranslation = sprung, hertz, damping, C.float(j.spring.Rest)
		C.b2CreatePrismaticJoint(w.id, &def)
	case components.WheelJoint:
		def := C.b2DefaultWheelJointDef()
		attach(&def.base, j.axis, j.axis)
		def.enableLimit, def.lowerTranslation, def.upperTranslation = limited, C.float(j.limit.Min), C.float(j.limit.Max)
		def.enableMotor, def.motorSpeed, def.maxMotorTorque = driven, speed, force
		def.enableSpring, def.hertz, def.dampingRatio = sprung, hertz, damping
		C.b2CreateWheelJoint(w.id, &def)
	default:
		// Box2D's limits must lie within half a turn of 0, so angles count from their middle.
		middle := (j.limit.Min + j.limit.Max) / 2
		def := C.b2DefaultRevoluteJointDef()
		attach(&def.base, vec(1, 0).Rotate(middle), vec(1, 0))
		def.enableLimit, def.lowerAngle, def.upperAngle = limited, C.float(j.limit.Min-middle), C.float(j.limit.Max-middle)
		def.enableMotor, def.motorSpeed, def.maxMotorTorque = driven, speed, force
		def.enableSpring, def.hertz, def.dampingRatio, def.targetAngle = sprung, hertz, damping, C.float(j.spring.Rest-middle)
		C.b2CreateRevoluteJoint(w.id, &def)
	}
}

func (w *box2DWorld) removeBody(index int) {
	C.b2DestroyBody(w.bodies[index])
	w.bodies[index] = C.b2BodyId{}
}

// removeJoint does nothing, because Box2D removes a joint with its body.
func (w *box2DWorld) removeJoint(int) {}

func (w *box2DWorld) prepare(tick int) {
	w.scene.repopulate(w, tick)
	for _, k := range w.scene.kicksBefore(tick) {
		C.b2Body_SetLinearVelocity(w.bodies[k.body], toBox2D(k.velocity))
	}
}

func (w *box2DWorld) step() { C.b2World_Step(w.id, 1.0/tickRate, box2DSubSteps) }

func (w *box2DWorld) states() []state {
	states := make([]state, len(w.bodies))
	for i, id := range w.bodies {
		if id == (C.b2BodyId{}) {
			states[i].absent = true
			continue
		}
		transform := C.b2Body_GetTransform(id)
		angle := vec(float64(transform.q.c), float64(transform.q.s)).Angle()
		states[i] = state{
			pose:     physics.Pose{Position: fromBox2D(transform.p), Rotation: physics.Turn(angle)},
			velocity: fromBox2D(C.b2Body_GetLinearVelocity(id)),
			spin:     float64(C.b2Body_GetAngularVelocity(id)),
			asleep:   !bool(C.b2Body_IsAwake(id)),
		}
	}
	return states
}
