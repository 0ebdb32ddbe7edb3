package kernel

// Moving bodies through a sub-step.

import (
	"math"

	"github.com/tendon2d/tendon/systems/internal/table"
)

// Body is the solver's working copy of a body. DX, DY and DA are how far its
// centre of mass has moved and turned since the tick began.
type Body struct {
	VX, VY, W, InvMass     float32
	DX, DY, DA, InvInertia float32
}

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

// SetGain sets the velocity that a sub-step adds. Unless curved, the body moves by h·v.
func (d *Drive) SetGain(x, y, spin float64, curved bool) {
	d.Gain = [4]float32{float32(x), float32(y), float32(spin)}
	d.Curve = [4]float32{}
	if curved {
		curve := float32(2 * math.Sqrt(float64(x*x)+float64(y*y)))
		d.Curve = [4]float32{curve, curve, float32(2 * math.Abs(spin))}
	}
}

// Gradual returns the part of a body's change of velocity in this sub-step
// that is spread over it, and so bends its path.
func (d *Drive) Gradual(before, now *Body) (x, y, spin float32) {
	return clamp(now.VX-before.VX, d.Curve[0]), clamp(now.VY-before.VY, d.Curve[1]), clamp(now.W-before.W, d.Curve[2])
}

// Accelerate begins a sub-step for the bodies with these ids, which must be in range: it copies each to before, and adds its gain.
func Accelerate(bodies, before []Body, drives []Drive, ids []int32) {
	accelerate(bodies, before, drives, ids)
}

// Move takes those bodies to the end of the sub-step. For each id it sets a byte of strayed, to 1 if the body has left its bounds.
func Move(bodies, before []Body, drives []Drive, ids []int32, strayed []byte, h float32) {
	move(bodies, before, drives, ids, strayed[:len(ids)], h)
}

func acceleratePlain(bodies, before []Body, drives []Drive, ids []int32) {
	for _, id := range ids {
		b, gain := &bodies[id], &drives[id].Gain
		before[id] = *b
		b.VX, b.VY, b.W = b.VX+gain[0], b.VY+gain[1], b.W+gain[2]
	}
}

// movePlain moves each body by h·(v - gradual/2), which keeps a falling one on its parabola.
func movePlain(bodies, before []Body, drives []Drive, ids []int32, strayed []byte, h float32) {
	for i, id := range ids {
		b, old, d := &bodies[id], &before[id], &drives[id]
		b.DX += float32(h * (b.VX - float32(0.5*clamp(b.VX-old.VX, d.Curve[0]))))
		b.DY += float32(h * (b.VY - float32(0.5*clamp(b.VY-old.VY, d.Curve[1]))))
		b.DA += float32(h * (b.W - float32(0.5*clamp(b.W-old.W, d.Curve[2]))))
		strayed[i] = table.Bit(b.DX < d.Low[0] || b.DX > d.High[0] || b.DY < d.Low[1] || b.DY > d.High[1] || b.DA < d.Low[2] || b.DA > d.High[2])
	}
}
