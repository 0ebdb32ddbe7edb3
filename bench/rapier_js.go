package main

// A scene in Rapier's wasm build. This program then runs under node as wasm too,
// and calls Rapier through syscall/js. NODE_PATH says where the package is installed.

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"syscall/js"

	"github.com/tendon2d/tendon/physics"
)

const rapierPackage = "@dimforge/rapier2d-simd-compat"

func foreignPeers() []peer {
	return []peer{{
		name: "Rapier", about: "Rapier, wasm with SIMD, default settings", colour: "#1d6fa5",
		load:  loadRapier,
		runs:  rapierRuns,
		start: func(s *scene) world { return newRapier(s) },
	}}
}

func requireRapier() js.Value { return js.Global().Call("require", rapierPackage) }

// loadRapier compiles Rapier's wasm, and waits until it is ready.
func loadRapier() (err error) {
	defer func() {
		if recover() != nil { // syscall/js turns an exception into a panic
			err = fmt.Errorf("install %s with npm and set NODE_PATH to its node_modules, or pass -rapier=false", rapierPackage)
		}
	}()
	done := make(chan error, 1)
	ready := js.FuncOf(func(js.Value, []js.Value) any {
		done <- nil
		return nil
	})
	defer ready.Release()
	failed := js.FuncOf(func(_ js.Value, arguments []js.Value) any {
		done <- errors.New(js.Global().Call("String", arguments[0]).String())
		return nil
	})
	defer failed.Release()
	requireRapier().Call("init").Call("then", ready, failed)
	return <-done
}

// rapierRuns leaves out the scenes with anything but plain hinges. Rapier's
// JavaScript API has no wheel joint, and no cap on a motor's force.
func rapierRuns(s *scene) bool {
	notPlain := func(j joint) bool { return j != joint{a: j.a, b: j.b, pivot: j.pivot} }
	return s.hashCell == 0 && !s.changing && !slices.ContainsFunc(s.joints, notPlain) &&
		!slices.ContainsFunc(s.bodies, func(b body) bool { return b.oneSided || b.rolling > 0 || b.layers.Group != 0 })
}

type rapierWorld struct {
	scene         *scene
	rapier, world js.Value
	bodies        []js.Value // one for each of the scene's
}

func newRapier(s *scene) *rapierWorld {
	w := &rapierWorld{scene: s, rapier: requireRapier()}
	w.world = w.rapier.Get("World").New(toRapier(vec(0, s.gravity)))
	w.world.Set("lengthUnit", s.unitsPerMeter)
	w.world.Set("timestep", 1.0/tickRate)
	for _, b := range s.tileBoxes() {
		w.create(b)
	}
	for _, b := range s.bodies {
		w.bodies = append(w.bodies, w.create(b))
	}
	for _, j := range s.joints {
		onA, onB := s.anchors(j)
		hinge := w.rapier.Get("JointData").Call("revolute", toRapier(onA), toRapier(onB))
		w.world.Call("createImpulseJoint", hinge, w.bodies[j.a], w.bodies[j.b], true).Call("setContactsEnabled", false)
	}
	return w
}

func (w *rapierWorld) free() { w.world.Call("free") }

func toRapier(v physics.Vec2) map[string]any { return map[string]any{"x": v.X, "y": v.Y} }
func fromRapier(v js.Value) physics.Vec2     { return vec(v.Get("x").Float(), v.Get("y").Float()) }

func (w *rapierWorld) create(b body) js.Value {
	kind := [...]string{dynamic: "dynamic", kinematic: "kinematicVelocityBased", static: "fixed"}[b.kind]
	owner := w.world.Call("createRigidBody", w.rapier.Get("RigidBodyDesc").Call(kind).
		Call("setTranslation", b.position.X, b.position.Y).
		Call("setLinvel", b.velocity.X, b.velocity.Y).
		Call("setAngvel", b.spin).
		Call("setLinearDamping", b.damping.Linear).
		Call("setAngularDamping", b.damping.Angular).
		Call("setCanSleep", w.scene.sleep && !b.neverSleep).
		Call("setSleeping", b.startAsleep))

	material, rules := w.scene.materialOf(b), w.rapier.Get("CoefficientCombineRule")
	in, with := b.layerBits()
	for i := range b.shape.NumParts() {
		// The product of two square roots is the geometric mean that Tendon uses.
		w.world.Call("createCollider", w.collider(b.shape.Part(i)).
			Call("setDensity", cmp.Or(b.density, 1)).
			Call("setFriction", math.Sqrt(material.Friction)).
			Call("setFrictionCombineRule", rules.Get("Multiply")).
			Call("setRestitution", material.Restitution).
			Call("setRestitutionCombineRule", rules.Get("Max")).
			Call("setCollisionGroups", uint32(uint16(in))<<16|uint32(uint16(with))), owner)
	}
	return owner
}

// collider describes a convex part, with Rapier's special shape where it has one.
func (w *rapierWorld) collider(part physics.Shape) js.Value {
	describe, bounds := w.rapier.Get("ColliderDesc"), part.Bounds(physics.Pose{})
	centre, size := bounds.Center(), bounds.Size()
	switch count := part.NumVertices(); {
	case count == 1:
		return describe.Call("ball", part.Radius()).Call("setTranslation", centre.X, centre.Y)
	case count == 2 && part.Radius() == 0:
		return describe.Call("segment", toRapier(part.Vertex(0)), toRapier(part.Vertex(1)))
	case count == 2:
		axis := part.Vertex(1).Sub(part.Vertex(0))
		return describe.Call("capsule", axis.Length()/2, part.Radius()).
			Call("setTranslation", centre.X, centre.Y).Call("setRotation", axis.Angle()-math.Pi/2)
	case part.Area() > (1-1e-9)*size.X*size.Y: // only an upright box fills its bounds
		return describe.Call("cuboid", size.X/2, size.Y/2).Call("setTranslation", centre.X, centre.Y)
	}
	var coordinates []any
	for i := range part.NumVertices() {
		coordinates = append(coordinates, part.Vertex(i).X, part.Vertex(i).Y)
	}
	points := js.Global().Get("Float32Array").New(coordinates)
	if part.Radius() > 0 {
		return describe.Call("roundConvexHull", points, part.Radius())
	}
	return describe.Call("convexHull", points)
}

func (w *rapierWorld) prepare(tick int) {
	for _, k := range w.scene.kicksBefore(tick) {
		w.bodies[k.body].Call("setLinvel", toRapier(k.velocity), true)
	}
}

func (w *rapierWorld) step() { w.world.Call("step") }

func (w *rapierWorld) states() []state {
	states := make([]state, len(w.bodies))
	for i, b := range w.bodies {
		states[i] = state{
			pose:     physics.Pose{Position: fromRapier(b.Call("translation")), Rotation: physics.Turn(b.Call("rotation").Float())},
			velocity: fromRapier(b.Call("linvel")),
			spin:     b.Call("angvel").Float(),
			asleep:   b.Call("isSleeping").Bool(),
		}
	}
	return states
}
