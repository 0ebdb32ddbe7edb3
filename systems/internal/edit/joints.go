package edit

// Adding, changing and removing joints.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/joint"
	"github.com/tendon2d/tendon/systems/internal/jointsolver"
)

// JointBody returns the body by which a joint holds an object. A static object gets one now if it has none.
func (e *Editor) JointBody(o Object) body.ID {
	b := max(e.bodyOf(o), e.CarrierOf(o))
	if b == body.World && o.Collider != 0 {
		def := e.DefOf(o)
		b = e.Bodies.Add(e.IdentityOf(o))
		e.Colliders.Attach(o.Collider, b)
		e.defineBody(b, &def, e.StateOf(o), true)
	}
	return b
}

// SetJoint gives a joint a new definition and returns it. If it is 0 or detached, or
// is to be of another kind or between other bodies, a new joint takes its place.
func (e *Editor) SetJoint(id joint.ID, owner uint64, bodies [2]body.ID, def *joint.Def) joint.ID {
	var j joint.Joint
	if id != 0 {
		j = e.Joints.Rows[id]
	}
	if def.Stiffness > 0 {
		e.Joints.Tune(&def.Settings, &def.Options, bodies)
	}
	switch {
	case j.Life != joint.Attached || j.Bodies != bodies || j.Kind != def.Kind:
		e.RemoveJoint(id)
		e.LastSerial++
		id = e.Joints.Add(&joint.Joint{Bodies: bodies, Options: joint.Options{Collide: true}, Identity: body.Identity{Serial: e.LastSerial, Owner: owner}})
	case j.Options == def.Options && j.SameSettings(def.Settings):
		return id
	}
	e.Joints.Define(id, def)
	e.Islands.Wake()
	return id
}

// RemoveJoint takes a joint out of the world, unless it is 0. Its bodies wake.
func (e *Editor) RemoveJoint(id joint.ID) {
	if id != 0 {
		e.Joints.Remove(id)
		e.Islands.Wake()
	}
}

// Lock follows an edit. It gives a dynamic body with a locked axis a joint to the world that holds its centre of mass
// where it now is, and takes that from any other. Impacts and contacts then feel the lock as they do any joint.
// A centre that is off the body's origin is rounded in each tick, so within the given distance it has not moved.
func (e *Editor) Lock(o Object, rounding float64) {
	b := e.bodyOf(o)
	own, id := e.Bodies.Settings(b), e.Joints.LockOf(b)
	if own.Kind != body.Dynamic || !own.Locked() {
		e.RemoveJoint(id)
		return
	}
	center, pivot, free := e.Bodies.Center(b).Center, e.Bodies.Of(b).Pivot, own.Free(physics.Vec2{X: 1, Y: 1})
	def := joint.Def{Options: joint.Options{Collide: true, Lock: true}}
	def.Settings = jointsolver.Settings{Kind: jointsolver.Wheel, Axis: free, AnchorA: center.Sub(own.Free(center)), AnchorB: pivot, Ratio: 1}
	if free == (physics.Vec2{}) {
		def.Kind = jointsolver.Hinge
	}
	if id != 0 && pivot != (physics.Vec2{}) && e.Joints.Rows[id].AnchorA.Distance(def.AnchorA) <= rounding {
		def.AnchorA = e.Joints.Rows[id].AnchorA
	}
	e.SetJoint(id, 0, [2]body.ID{body.World, b}, &def)
}
