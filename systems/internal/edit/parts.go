package edit

// Parts: the objects whose colliders are carried by the body of another.

import (
	"slices"

	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
)

// CarrierOf returns the body that an object is a part of, or [body.World].
func (e *Editor) CarrierOf(o Object) body.ID {
	if o.Body == body.World && e.Colliders.IsPart(o.Collider) {
		return e.Colliders.Body[o.Collider]
	}
	return body.World
}

// becomePart is the end of a change that leaves an object as a part. Any body that it had of its own goes.
func (e *Editor) becomePart(own body.ID, c collider.ID, def *Def, state *body.State, x extent) {
	e.releaseBody(own)
	e.Colliders.Attach(c, def.Carrier)
	e.defineCollider(c, &def.ColliderDef, state, x)
	e.Islands.Wake()
	if own != body.World {
		e.Bodies.Remove(own)
	}
}

// redefineParts follows a change to a body, for which their contacts have been reopened.
func (e *Editor) redefineParts(b body.ID, x extent) {
	for c := e.Colliders.FirstPart(b); c != 0; c = e.Colliders.Next(c) {
		def, state := e.Colliders.Of(c).Def, e.StateOf(Object{Collider: c})
		e.defineCollider(c, &def, &state, x)
	}
	if e.Colliders.FirstPart(b) != 0 {
		e.unsettle(b) // its own collider may have become solid, or ceased to be
	}
}

// dropParts makes the parts of a body static where they are.
func (e *Editor) dropParts(b body.ID) {
	for c := e.Colliders.FirstPart(b); c != 0; c = e.Colliders.FirstPart(b) {
		def := Def{ColliderDef: e.Colliders.Of(c).Def}
		e.change(Object{Collider: c}, e.Colliders.Identity[c], &def, body.State{Position: e.Colliders.Frame(c).Position, Angle: e.Colliders.Angle(c)})
	}
}

// unsettle wakes a body whose parts are about to change, and leaves the rest to Settle.
func (e *Editor) unsettle(b body.ID) {
	if b != body.World {
		e.Bodies.Wake(b)
		e.Islands.Wake()
		e.unsettled = append(e.unsettled, b)
	}
}

// Settle must follow the edits that touch parts or areas, before the next tick or query. It gives each body the
// size of all that it carries, once however many of its parts have changed, and wakes what is in the changed areas.
func (e *Editor) Settle() {
	slices.Sort(e.unsettled)
	for _, b := range slices.Compact(e.unsettled) {
		if e.Bodies.Identity[b].Serial != 0 {
			e.settle(b)
		}
	}
	e.unsettled = e.unsettled[:0]
	e.Areas.WakeDisturbed()
	e.Islands.Wake()
}

func (e *Editor) settle(b body.ID) {
	def, old := e.Bodies.Def(b), e.Bodies.Of(b).Geometry
	geometry := e.Colliders.WithParts(b, e.Colliders.Of(e.Colliders.Own(b)).Geometry(&def), def.Turns)
	rejoined := e.Colliders.Join(b)
	// A part that swings changes only the radius, on which no contact of the others depends.
	retake := rejoined || geometry.Thickness != old.Thickness || (geometry.TurnRadius == 0) != (old.TurnRadius == 0)
	if retake {
		e.Contacts.ReopenBody(b)
	}
	e.Bodies.Define(b, &def, geometry)
	if retake {
		e.Bodies.Place(b)
		for c := range e.Colliders.OfBody(b) {
			def, state := e.Colliders.Of(c).Def, e.StateOf(e.nameOf(c))
			e.defineCollider(c, &def, &state, extent{refiltered: true})
		}
	}
	if e.Bodies.Status[b].Moves() { // its path is that of the last tick, and it may have been shifted since
		e.Pairs.Follow(b)
	}
}
