package kernel

// Moving bodies through a sub-step. The kernels are in spec_move.go.

import (
	"math"
	"unsafe"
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
	// Number by number, as a wide copy would wait for the stores that have just been made.
	d.Gain[0], d.Gain[1], d.Gain[2] = float32(x), float32(y), float32(spin)
	var curve, turn float32
	if curved {
		curve, turn = float32(2*math.Sqrt(float64(x*x)+float64(y*y))), float32(2*math.Abs(spin))
	}
	d.Curve[0], d.Curve[1], d.Curve[2] = curve, curve, turn
}

// Gradual returns the part of a body's change of velocity in this sub-step
// that is spread over it, and so bends its path.
func (d *Drive) Gradual(before, now *Body) (x, y, spin float32) {
	return clamp(now.VX-before.VX, d.Curve[0]), clamp(now.VY-before.VY, d.Curve[1]), clamp(now.W-before.W, d.Curve[2])
}

// Accelerate begins a sub-step for the bodies with these ids, which must be in range: it copies each to before, and adds its gain.
func Accelerate(bodies, before []Body, drives []Drive, ids []int32) {
	accelerate(asRows(bodies), asRows(before), drives, ids)
}

// Repeat is Accelerate with each body's whole change of velocity since before, in place of its gain.
func Repeat(bodies, before []Body, ids []int32) { repeat(asRows(bodies), asRows(before), ids) }

// Move takes those bodies to the end of the sub-step. For each id it sets a byte of strayed, to 1 if the body has left its bounds.
func Move(bodies, before []Body, drives []Drive, ids []int32, strayed []byte, h float32) {
	move(asRows(bodies), asRows(before), drives, &timeStep{h}, ids, strayed[:len(ids)])
}

// timeStep is the length of a sub-step, as a kernel takes it.
type timeStep struct{ h float32 }

// bodyRows is a Body as two rows that match those of a Drive.
type bodyRows struct{ velocity, moved [4]float32 }

func asRows(bodies []Body) []bodyRows {
	return unsafe.Slice((*bodyRows)(unsafe.Pointer(unsafe.SliceData(bodies))), len(bodies))
}
