package main

// A rag doll of eleven bones, with the proportions of the one in Box2D's samples.

import (
	"math"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

// bone is a part of a doll that stands upright on y = 0. Lengths are metres.
type bone struct {
	parent         int // an earlier bone; the first has none
	shape          physics.Shape
	height, pivot  float64 // of its position, and of the hinge to its parent
	low, high      float64 // the hinge's limits, in half turns
	rest           float64 // where its spring pulls, likewise
	friction, drag float64 // the hinge's friction torque, and the bone's linear damping
}

func bones() []bone {
	upright := func(from, to, radius float64) physics.Shape {
		return physics.Segment(vec(0, from), vec(0, to)).Inflate(radius)
	}
	foot := polygon(-0.03, -0.185, 0.11, -0.185, 0.11, -0.16, -0.03, -0.14).Inflate(0.015)
	const hip, torso = 0, 1
	all := []bone{
		hip:   {shape: upright(-0.02, 0.02, 0.095), height: 0.95},
		torso: {parent: hip, shape: upright(-0.135, 0.135, 0.09), height: 1.2, pivot: 1, low: -0.25, friction: 0.025},
		{parent: torso, shape: upright(-0.038, 0.039, 0.075), height: 1.475, pivot: 1.4, low: -0.3, high: 0.1, friction: 0.0125, drag: 0.1},
	}
	addPair := func(upper, lower bone) {
		for range 2 {
			lower.parent = len(all)
			all = append(all, upper, lower)
		}
	}
	addPair( // legs
		bone{parent: hip, shape: upright(-0.125, 0.125, 0.06), height: 0.775, pivot: 0.9, low: -0.05, high: 0.4, friction: 0.05},
		bone{shape: must(physics.Compound(upright(-0.155, 0.125, 0.045), foot)), height: 0.475, pivot: 0.625, low: -0.5, high: -0.02, friction: 0.025},
	)
	addPair( // arms
		bone{parent: torso, shape: upright(-0.125, 0.125, 0.035), height: 1.225, pivot: 1.35, low: -0.1, high: 0.8, friction: 0.025},
		bone{shape: upright(-0.125, 0.125, 0.03), height: 0.975, pivot: 1.1, low: 0.05, high: 0.55, rest: 0.25, friction: 0.005, drag: 0.1},
	)
	return all
}

// addRagDoll stands a doll on a point. Its bones take their layers and lifetime from like.
func (s *scene) addRagDoll(like body, at physics.Vec2) {
	first := len(s.bodies)
	like.material = withFriction(0.2)
	for i, b := range bones() {
		like.shape, like.damping.Linear = b.shape, b.drag
		index := s.place(like, at.X, at.Y+b.height)
		if i > 0 {
			s.joints = append(s.joints, joint{
				a: first + b.parent, b: index, pivot: vec(at.X, at.Y+b.pivot),
				limit: between(b.low*math.Pi, b.high*math.Pi), motor: jointFriction(b.friction),
				spring: components.Spring{Frequency: 5, DampingRatio: 0.5, Rest: b.rest * math.Pi},
			})
		}
	}
}
