package island

// Bodies that are spawned asleep.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
)

// StartAsleep puts to sleep the new bodies that ask for it and are at rest. It comes
// after a tick's edits, so that building a jointed group does not wake it, and before
// its pushes. The narrowphase then finds what they touch.
func (p *Phase) StartAsleep(gravity physics.Vec2) {
	bodies := p.bodies
	if !bodies.SomeStartAsleep {
		return
	}
	bodies.SomeStartAsleep = false
	p.forces.SetGravity(bodies, gravity) // a change would wake them, although they have known no other
	for id := range body.ID(bodies.Rows()) {
		status, state := &bodies.Status[id], &bodies.State[id]
		if status.StartsAsleep && state.Velocity == (physics.Vec2{}) && state.Spin == 0 && !bodies.Settings(id).NeverSleeps {
			status.Sleep = body.Asleep
		}
	}
	for id := range body.ID(bodies.Rows()) {
		if bodies.Status[id].StartsAsleep && p.jointedToMoving(id) {
			bodies.Wake(id)
		}
		bodies.Status[id].StartsAsleep = false
	}
}

// jointedToMoving reports whether a body has a joint to one that will move in the coming tick.
func (p *Phase) jointedToMoving(id body.ID) bool {
	for at := range p.joints.OfBody(id) {
		other := p.joints.Rows[at].Other(id)
		status := &p.bodies.Status[other]
		if status.Kind == body.Dynamic && status.Sleep == body.Awake || status.Kind == body.Kinematic && p.bodies.HasSpeed(other) {
			return true
		}
	}
	return false
}
