package edit

// Changing the tiles of a tile map.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
)

// Retile says that any of an object's tiles may have changed.
func (e *Editor) Retile(o Object) {
	for id := range e.Contacts.OfCollider(o.Collider) {
		e.Contacts.Reopen(id)
	}
	e.Remeasure(o)
	e.Areas.Disturb(o.Collider)
	e.Colliders.MarkEdited(o.Collider, 0)
}

// RetileNear says that tiles have changed, and that only shapes which reach into a box of
// the map's frame can feel it. It must follow Remeasure. Its cost depends on those shapes alone.
func (e *Editor) RetileNear(o Object, local physics.Bounds) {
	colliders := e.Colliders
	box := local.ToWorld(colliders.Frame(o.Collider))
	e.Areas.DisturbNear(o.Collider, box)
	e.found = e.Pairs.Search(box, e.found[:0])
	for _, other := range e.found {
		// The search goes by enlarged bounds, on which no result may depend.
		if !colliders.CanCollide(o.Collider, other) || !colliders.Of(other).Bounds(colliders.Frame(other)).Overlaps(box) {
			continue
		}
		for id := range e.Contacts.OfCollider(other) {
			e.Contacts.Reopen(id)
		}
		// The narrowphase looks for the tiles near an awake dynamic body in every tick anyway.
		if status := &e.Bodies.Status[colliders.Carrier(other)]; status.Kind != body.Dynamic || status.Sleep == body.Asleep {
			colliders.MarkEdited(other, 0)
		}
	}
}

// Remeasure brings the size and bounds of a tile map up to date, as its tiles may overhang by more or less.
func (e *Editor) Remeasure(o Object) {
	def, state, before := e.DefOf(o), e.StateOf(o), e.Colliders.Bounds[o.Collider]
	if o.Body != body.World {
		e.defineBody(o.Body, &def, state, false)
	} else if def.Carrier != body.World {
		e.unsettled = append(e.unsettled, def.Carrier)
	}
	e.Colliders.Define(o.Collider, &def.ColliderDef, &state)
	e.Colliders.Enclose(o.Collider)
	if e.Colliders.Bounds[o.Collider] != before {
		e.Pairs.Update(o.Collider)
	}
}
