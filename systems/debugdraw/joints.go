package debugdraw

// Joints: their anchors, and what runs between them.

import (
	"math"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

func (r *Renderer) joint(entry *donburi.Entry) {
	joint := components.Joint.Get(entry)
	if joint == nil {
		return
	}
	poseA, hasA := r.frame(joint.A)
	poseB, hasB := r.frame(joint.B)
	if !hasA || !hasB {
		return
	}
	a, b, axis := joint.AnchorA, joint.AnchorB, joint.Axis.Unit()
	switch {
	case joint.Kind == components.GearJoint || joint.Kind == components.RatchetJoint:
		// These have no anchors, and the world has no place.
		a, b = poseA.Position, poseB.Position
		if joint.A == donburi.Null {
			a = b
		} else if joint.B == donburi.Null {
			b = a
		}
	case !joint.InWorld:
		a, b, axis = poseA.ToWorld(a), poseB.ToWorld(b), poseA.Rotation.Apply(axis)
	}
	if joint.Kind == components.MotorJoint && joint.LinearSpring.Frequency == 0 {
		// Nothing pulls the anchors together, so only the one that slides has a meaning.
		if joint.B == donburi.Null {
			b = a
		}
		a = b
	}
	a, b = r.Camera.ToScreen(a), r.Camera.ToScreen(b)
	if joint.Broken {
		r.mesh.dot(a, 4, brokenInk)
		r.mesh.dot(b, 4, brokenInk)
		return
	}

	switch joint.Kind {
	case components.HingeJoint:
		r.circle(a, 5)
		r.link(a, b, joint.LinearSpring)
	case components.WeldJoint:
		r.mesh.dot(a, 7, jointInk)
		r.link(a, b, joint.LinearSpring)
	case components.MotorJoint:
		r.circle(a, 8)
		r.link(a, b, joint.LinearSpring)
	case components.SliderJoint, components.WheelJoint:
		r.rail(a, axis, joint.Limit)
		r.link(a, b, joint.Spring)
	case components.PulleyJoint:
		overA, overB := r.Camera.ToScreen(joint.PulleyA), r.Camera.ToScreen(joint.PulleyB)
		r.mesh.line(a, overA, 1, jointInk)
		r.mesh.line(overA, overB, 1, jointInk)
		r.mesh.line(overB, b, 1, jointInk)
		r.circle(overA, 5)
		r.circle(overB, 5)
	case components.GearJoint, components.RatchetJoint:
		r.mesh.line(a, b, 1, jointInk.faint())
		r.circle(a, 8)
		r.circle(b, 8)
	default:
		r.link(a, b, joint.Spring)
	}
	r.mesh.dot(a, 3, jointInk)
	r.mesh.dot(b, 3, jointInk)
}

// frame returns the pose of one of a joint's bodies, unless that body is gone.
func (r *Renderer) frame(entity donburi.Entity) (pose physics.Pose, ok bool) {
	if entity == donburi.Null {
		return pose, true
	}
	if !r.holds(entity) {
		return pose, false
	}
	entry := r.world.Entry(entity)
	if get(entry, components.Position) == nil {
		return pose, false
	}
	return r.pose(entry), true
}

// holds is World.Valid, which can panic on an entity of another world.
func (r *Renderer) holds(entity donburi.Entity) (valid bool) {
	defer func() { valid = recover() == nil && valid }()
	return r.world.Valid(entity)
}

func (r *Renderer) circle(center physics.Vec2, radius float64) {
	r.ring = r.ring[:0]
	r.arc(center, physics.Vec2{X: radius}, 2*math.Pi)
	r.mesh.polygon(r.ring[:len(r.ring)-1], 0, jointInk)
}

// rail draws the line that a slider runs on, with a stop at each limit.
func (r *Renderer) rail(origin, axis physics.Vec2, limit components.Limit) {
	low, high := origin.AddScaled(axis, -20), origin.AddScaled(axis, 20)
	if limit.Enabled {
		const far = 1e9 // pixels: stands in for an open end
		low = origin.AddScaled(axis, max(limit.Min*r.Camera.zoom(), -far))
		high = origin.AddScaled(axis, min(limit.Max*r.Camera.zoom(), far))
		stop := axis.Perp().Scale(4)
		r.mesh.line(low.Sub(stop), low.Add(stop), 1, jointInk)
		r.mesh.line(high.Sub(stop), high.Add(stop), 1, jointInk)
	}
	r.mesh.line(low, high, 1, jointInk)
}

// link draws a line from a to b, or a zigzag if there is a spring.
func (r *Renderer) link(a, b physics.Vec2, spring components.Spring) {
	from := a
	if spring.Frequency > 0 {
		const bends = 8
		side := b.Sub(a).Unit().Perp().Scale(4)
		for i := range bends {
			to := a.Lerp(b, (float64(i)+1.5)/(bends+2)).Add(side)
			r.mesh.line(from, to, 1, jointInk)
			from, side = to, side.Neg()
		}
	}
	r.mesh.line(from, b, 1, jointInk)
}
