//go:build spec

package kernel

// The kernels that move bodies. They take one body at a time, with its x, y and angle in the lanes.

// axes has a bit for those three lanes. The fourth holds an inverse mass, which must not change.
const axes = 0b0111

// accelerateLane copies a body, and adds its gain. The gain's fourth lane is 0.
//
//kernel:rows
func accelerateLane(now, before *bodyRows, d *Drive, i uint) {
	velocity := now.velocity[i]
	before.velocity[i], before.moved[i] = velocity, now.moved[i]
	if matters(hasBit(axes, i)) {
		now.velocity[i] = velocity + d.Gain[i]
	}
}

// repeatLane is accelerateLane for a body that is to gain what it did in the last sub-step.
//
//kernel:rows
func repeatLane(now, before *bodyRows, i uint) {
	velocity, old := now.velocity[i], before.velocity[i]
	before.velocity[i], before.moved[i] = velocity, now.moved[i]
	if matters(hasBit(axes, i)) {
		now.velocity[i] = velocity + (velocity - old)
	}
}

// moveLane moves a body by h·(v - gradual/2), which keeps a falling one on its parabola.
// It reports whether the body has left its bounds.
//
//kernel:rows
func moveLane(now, before *bodyRows, d *Drive, step *timeStep, i uint) bool {
	axis := hasBit(axes, i)
	if matters(axis) {
		gradual := within(now.velocity[i]-before.velocity[i], d.Curve[i])
		moved := now.moved[i] + onlyIf(axis, step.h*(now.velocity[i]-0.5*gradual))
		now.moved[i] = moved
		return axis && (moved < d.Low[i] || moved > d.High[i])
	}
	return false
}
