package kernel

// The time that each kernel takes for one constraint or body.

import (
	"testing"

	"github.com/tendon2d/tendon/physics"
)

func BenchmarkKernels(b *testing.B) {
	soft, rigid, floor := SoftPass(subStep, 2, 0.25), RigidPass(subStep, true), NewFloor(subStep, &lengths)
	floor.slop = Far // Nothing sinks, so the kernel sees every constraint.
	for _, kernel := range []struct {
		name string
		run  func(*scene)
	}{
		{"solve", func(s *scene) {
			s.Solve(s.bodies, &soft, false)
			s.Solve(s.bodies, &rigid, false)
		}},
		{"warmStart", func(s *scene) { s.WarmStart(s.bodies, false) }},
		{"masses", func(s *scene) { effectiveMasses(s.wides, s.bodies) }},
		{"review", func(s *scene) { review(s.wides, s.caches, s.Marks, s.stances, &limits) }},
		{"conclude", func(s *scene) { s.Conclude(s.bodies, &limits) }},
		{"floor", func(s *scene) { s.EnforceFloor(s.bodies, &floor) }},
	} {
		b.Run(kernel.name, func(b *testing.B) {
			var scenes []*scene
			count := 0
			for seed := range uint64(30) {
				scenes = append(scenes, newScene(seed, false))
				count += scenes[seed].Len()
			}
			measure(b, count, func() {
				for _, s := range scenes {
					kernel.run(s)
				}
			})
		})
	}
}

func BenchmarkMove(b *testing.B) {
	const count = 2000
	r := seeded(1)
	bodies, before, drives := make([]Body, count), make([]Body, count), make([]Drive, count)
	ids, strayed := make([]int32, count), make([]byte, count)
	for id := range ids {
		ids[id], bodies[id] = int32(id), r.dynamicBody()
		drives[id] = Drive{Low: [4]float32{-Far, -Far, -Far}, High: [4]float32{Far, Far, Far}}
		drives[id].SetGain(0, 4, 0, true)
	}
	measure(b, count, func() {
		Accelerate(bodies, before, drives, ids)
		Move(bodies, before, drives, ids, strayed, subStep)
	})
}

func BenchmarkRevolutes(b *testing.B) {
	const count = 1000
	r := seeded(1)
	bodies := make([]Body, 1+2*count)
	var p Revolutes
	all := Range{0, count / Lanes}
	p.Reset(count/Lanes, count/Lanes, len(bodies))
	var jointed []int32
	for lane := range int32(count) {
		hinge := Revolute{A: 1 + lane, B: 1 + count + lane, ArmA: r.vec(10), ArmB: r.vec(10)}
		bodies[hinge.A], bodies[hinge.B] = r.dynamicBody(), r.dynamicBody()
		jointed = append(jointed, hinge.A, hinge.B)
		p.Set(lane, &hinge, bodies)
		p.Place(lane, hinge.ArmA.Sub(hinge.ArmB).Add(r.vec(1)))
		p.Orient(hinge.A, physics.Turn(0))
		p.Orient(hinge.B, physics.Turn(0))
	}
	p.Follow(bodies, jointed)
	measure(b, count, func() {
		p.Measure(all)
		p.WarmStart(all, bodies, nil, nil)
		p.Solve(all, bodies, &RevolutePass{Rate: 72, Most: 300, Kept: 0.9})
		p.Solve(all, bodies, &RevolutePass{Kept: 1, Tally: 1})
	})
}

func measure(b *testing.B, items int, run func()) {
	for b.Loop() {
		run()
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*items), "ns/item")
}
