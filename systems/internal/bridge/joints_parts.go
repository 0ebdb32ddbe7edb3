package bridge

// Joints that hold on to parts. The engine's joint is to the body that carries the part.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/edit"
	"github.com/tendon2d/tendon/systems/internal/jointsolver"
)

// hold is the object that one end of a joint holds, and where the entity that the game named is in the frame of that.
type hold struct {
	object edit.Object
	collider.Placement
}

func (s *jointSet) holdOf(entity donburi.Entity) hold {
	bodies, own := &s.world.bodies, s.world.objectOf(entity)
	m := bodies.partOf(entity)
	if m == nil || !bodies.mounted(m) {
		return hold{object: own}
	}
	if root := s.world.objectOf(m.root); root.Body != body.World {
		return hold{root, m.placement()}
	}
	if own != (edit.Object{}) { // it is a static shape of its own
		return hold{object: own}
	}
	state := bodies.stateOf(m)
	inWorld := mount{offset: state.Position, angle: state.Angle}
	return hold{Placement: inWorld.placement()}
}

// toBodies takes a joint's settings from the frames of the entities that it names to those of their bodies.
func toBodies(j *jointsolver.Settings, a, b *hold) {
	if a.Placement != (collider.Placement{}) || b.Placement != (collider.Placement{}) {
		j.AnchorA, j.AnchorB, j.Axis = a.ToWorld(j.AnchorA), b.ToWorld(j.AnchorB), a.Rotation.Apply(j.Axis)
		j.Angle -= angleBetween(j, a, b)
	}
}

// fromBodies is the reverse of toBodies.
func fromBodies(j *jointsolver.Settings, a, b *hold) {
	if a.Placement != (collider.Placement{}) || b.Placement != (collider.Placement{}) {
		j.AnchorA, j.AnchorB, j.Axis = a.ToLocal(j.AnchorA), b.ToLocal(j.AnchorB), a.Rotation.Undo(j.Axis)
		j.Angle += angleBetween(j, a, b)
	}
}

func angleBetween(j *jointsolver.Settings, a, b *hold) float64 {
	if j.Kind == jointsolver.Gear {
		return b.Angle - float64(j.Ratio*a.Angle)
	}
	return b.Angle - a.Angle
}
