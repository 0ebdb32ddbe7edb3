package edit

// Adding, changing and removing joints.

import (
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/joint"
)

// JointBody returns the body by which a joint holds an object. A static object gets one now if it has none.
func (e *Editor) JointBody(o Object) body.ID {
	b := e.bodyOf(o)
	if b == body.World && o.Collider != 0 {
		def := e.DefOf(o)
		b = e.Bodies.Add(e.IdentityOf(o))
		e.defineBody(b, o.Collider, &def, e.StateOf(o), true)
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
	switch {
	case j.Life != joint.Attached || j.Bodies != bodies || j.Kind != def.Kind:
		e.RemoveJoint(id)
		e.LastSerial++
		id = e.Joints.Add(&joint.Joint{Bodies: bodies, Options: joint.Options{Collide: true}, Identity: body.Identity{Serial: e.LastSerial, Owner: owner}})
	case j.Settings == def.Settings && j.Options == def.Options:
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
