package jointsolver

// A small engine with no contacts, for the tests.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/kernel"
)

type vec = physics.Vec2

const gravity = 980

type rig struct {
	gravity, rate float64
	set           Set
	bodies        []kernel.Body
	frames        []Frame
	joints        []*tie
}

type tie struct {
	Joint
	a, b int32
}

func newRig(gravity float64) *rig {
	return &rig{gravity: gravity, rate: 60, bodies: make([]kernel.Body, 1), frames: make([]Frame, 1)}
}

func (r *rig) body(at vec, mass, inertia float64) int32 {
	r.bodies = append(r.bodies, kernel.Body{InvMass: float32(inverse(mass)), InvInertia: float32(inverse(inertia))})
	r.frames = append(r.frames, Frame{Center: at})
	return int32(len(r.bodies) - 1)
}

// join takes its anchors in the world.
func (r *rig) join(kind Kind, a, b int32, onA, onB vec) *tie {
	own := func(n int32, p vec) vec { return p.Sub(r.frames[n].Center).Rotate(-r.frames[n].Angle) }
	t := &tie{a: a, b: b}
	t.Settings = Settings{Kind: kind, AnchorA: own(a, onA), AnchorB: own(b, onB), Axis: vec{X: 1}, Ratio: 1, Length: onA.Distance(onB)}
	r.joints = append(r.joints, t)
	return t
}

func (r *rig) tick() {
	steps := math.Ceil(240 / r.rate)
	h := 1 / r.rate / steps
	r.set.Begin(h, 100)
	for _, t := range r.joints {
		t.Force, t.Torque = vec{}, 0
		r.set.Add(&t.Joint, t.a, t.b, &r.frames[t.a], &r.frames[t.b])
	}
	r.set.Prepare(r.bodies)
	for range int(steps) {
		for i := range r.bodies {
			if b := &r.bodies[i]; b.InvMass > 0 {
				b.VY += float32(r.gravity * h)
			}
		}
		r.set.Solve(r.bodies)
		for i := range r.bodies {
			b := &r.bodies[i]
			b.DX, b.DY, b.DA = b.DX+b.VX*float32(h), b.DY+b.VY*float32(h), b.DA+b.W*float32(h)
		}
		r.set.Relax(r.bodies)
	}
	r.set.Finish(r.bodies, 1/r.rate)
	for i := range r.bodies {
		b, f := &r.bodies[i], &r.frames[i]
		f.Center, f.Angle = f.Center.Add(vec{X: float64(b.DX), Y: float64(b.DY)}), f.Angle+float64(b.DA)
		b.DX, b.DY, b.DA = 0, 0, 0
	}
}

func (r *rig) run(seconds float64, each func()) {
	for range int(math.Round(seconds * r.rate)) {
		if r.tick(); each != nil {
			each()
		}
	}
}

// gaps returns the widest and the summed error of hinges, welds, rods and ropes.
func (r *rig) gaps() (widest, total float64) {
	for _, t := range r.joints {
		a, b := r.frames[t.a], r.frames[t.b]
		gap := max(0, a.Center.Add(t.AnchorA.Rotate(a.Angle)).Distance(b.Center.Add(t.AnchorB.Rotate(b.Angle)))-t.Length)
		widest, total = max(widest, gap), total+gap
	}
	return widest, total
}

func (r *rig) energy() (kinetic, total float64) {
	for i, b := range r.bodies {
		mass := inverse(float64(b.InvMass))
		kinetic += (mass*float64(b.VX*b.VX+b.VY*b.VY) + inverse(float64(b.InvInertia))*float64(b.W*b.W)) / 2
		total -= mass * r.gravity * r.frames[i].Center.Y
	}
	return kinetic, kinetic + total
}

// chain hangs links 16 long and of mass 1 from the origin along a direction, and
// returns the last. They are hinged bars, or points on rods or ropes.
func (r *rig) chain(style string, links int, along vec) (last int32) {
	for i := range links {
		from, to := along.Scale(16*float64(i)), along.Scale(16*float64(i+1))
		var next int32
		if style == "hinges" {
			next = r.body(from.Lerp(to, 0.5), 1, (16*16+4*4)/12.)
			r.join(Hinge, last, next, from, from)
		} else {
			next = r.body(to, 1, 0)
			t := r.join(Distance, last, next, from, to)
			t.Limited, t.Max = style == "ropes", 16
		}
		last = next
	}
	return last
}

// net is a square of discs 16 apart, hung by the middle of its top row.
func (r *rig) net(kind Kind, size int) {
	ids := make([]int32, size*size)
	for j := range size {
		for i := range size {
			at, n := vec{X: 16 * float64(i), Y: 16 * float64(j)}, j*size+i
			if j > 0 || i < size/2-3 || i > size/2+2 {
				ids[n] = r.body(at, 113, 113*18)
			}
			tie := func(other int32, to vec) {
				switch {
				case other == 0 && ids[n] == 0:
				case kind == Distance:
					r.join(kind, other, ids[n], to, at)
				default:
					r.join(kind, other, ids[n], at.Lerp(to, 0.5), at.Lerp(to, 0.5))
				}
			}
			if i > 0 {
				tie(ids[n-1], at.Sub(vec{X: 16}))
			}
			if j > 0 {
				tie(ids[n-size], at.Sub(vec{Y: 16}))
			}
		}
	}
}
