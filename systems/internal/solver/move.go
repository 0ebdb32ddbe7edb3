package solver

// Moving the bodies through a sub-step.

import (
	"math"

	"github.com/tendon2d/tendon/systems/internal/crew"
)

// Drive is what moves a body, and how far it may go. Each array is x, y, angle
// and a filler, as each half of a Body is.
type Drive struct {
	// Gain is the velocity that its acceleration adds in a sub-step.
	Gain [4]float32
	// Curve is the largest change of velocity in a sub-step that counts as
	// gradual. Any more is taken to happen at its start.
	Curve [4]float32
	// Low and High bound the movement for which the broadphase has searched.
	Low, High [4]float32
}

// Pull sets the velocity that a sub-step adds. Unless curved, the body moves by h·v.
func (d *Drive) Pull(x, y, spin float64, curved bool) {
	d.Gain, d.Curve = [4]float32{float32(x), float32(y), float32(spin)}, [4]float32{}
	if curved {
		curve := float32(2 * math.Sqrt(float64(x*x)+float64(y*y)))
		d.Curve = [4]float32{curve, curve, float32(2 * math.Abs(spin))}
	}
}

// ShareBodies runs a job over the indices of Bodies, which the workers share as they do in a sub-step.
func (s *Solver) ShareBodies(job crew.Job) { s.crew.Split(len(s.Bodies), bodyGrain, job) }

// Accelerate begins a sub-step.
func (s *Solver) Accelerate() { s.ShareBodies(s.jobs.accelerate) }

func (s *Solver) accelerateSome(from, to int) {
	accelerate(s.Bodies[from:to], s.Before[from:to], s.Drives[from:to])
}

// Gradual returns the part of a body's change of velocity in this sub-step
// that is spread over it, and so bends its path.
func (s *Solver) Gradual(i int32) (x, y, spin float32) {
	b, before, d := &s.Bodies[i], &s.Before[i], &s.Drives[i]
	return clamp(b.VX-before.VX, d.Curve[0]), clamp(b.VY-before.VY, d.Curve[1]), clamp(b.W-before.W, d.Curve[2])
}

// Move takes each body to the end of the sub-step. It returns a byte for each,
// which is 1 if it has left its bounds.
func (s *Solver) Move() (strayed []byte) {
	s.strayed = append(s.strayed[:0], make([]byte, len(s.Bodies))...)
	s.ShareBodies(s.jobs.move)
	return s.strayed
}

func (s *Solver) moveSome(from, to int) {
	move(s.Bodies[from:to], s.Before[from:to], s.Drives[from:to], s.strayed[from:to], s.h)
}

func acceleratePlain(bodies, before []Body, drives []Drive) {
	copy(before, bodies)
	drives = drives[:len(bodies)]
	for i := range bodies {
		b, gain := &bodies[i], &drives[i].Gain
		b.VX, b.VY, b.W = b.VX+gain[0], b.VY+gain[1], b.W+gain[2]
	}
}

// movePlain moves each body by h·(v - gradual/2), which keeps a falling one on its parabola.
func movePlain(bodies, before []Body, drives []Drive, strayed []byte, h float32) {
	before, drives, strayed = before[:len(bodies)], drives[:len(bodies)], strayed[:len(bodies)]
	for i := range bodies {
		b, old, d := &bodies[i], &before[i], &drives[i]
		b.DX += float32(h * (b.VX - float32(0.5*clamp(b.VX-old.VX, d.Curve[0]))))
		b.DY += float32(h * (b.VY - float32(0.5*clamp(b.VY-old.VY, d.Curve[1]))))
		b.DA += float32(h * (b.W - float32(0.5*clamp(b.W-old.W, d.Curve[2]))))
		if b.DX < d.Low[0] || b.DX > d.High[0] || b.DY < d.Low[1] || b.DY > d.High[1] || b.DA < d.Low[2] || b.DA > d.High[2] {
			strayed[i] = 1
		}
	}
}
