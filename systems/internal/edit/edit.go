// Package edit changes the world between ticks. The game has entities, and the
// engine has bodies and colliders: an [Object] is what one entity became. Every
// edit keeps all the stores in step, wakes what it may have disturbed, and leaves
// the rest to the next tick.
package edit

// Adding, changing and removing objects.

import (
	"github.com/tendon2d/tendon/systems/internal/area"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/broad"
	"github.com/tendon2d/tendon/systems/internal/character"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/floor"
	"github.com/tendon2d/tendon/systems/internal/island"
	"github.com/tendon2d/tendon/systems/internal/joint"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// Object names what an entity became. It has a collider if it has a shape, and a
// body unless it is static or a part of another's. The zero value is none, and at a joint's end the world.
type Object struct {
	Body     body.ID
	Collider collider.ID
}

// BodyDef is one half of a Def.
type BodyDef = body.Def

// ColliderDef is the other.
type ColliderDef = collider.Def

// Def is all that the game says about an object, beside its State. It must be valid.
type Def struct {
	BodyDef
	ColliderDef // zero unless it has a shape
	// Carrier makes it a part of a body that is not static. It then has a shape and
	// no BodyDef, and its State says where it is in that body's frame.
	Carrier body.ID
}

// Editor edits these stores.
type Editor struct {
	Bodies     *body.Store
	Colliders  *collider.Store
	Contacts   *contact.Store
	Joints     *joint.Store
	Characters *character.Store
	Floor      *floor.Store
	Pairs      *broad.Phase
	Islands    *island.Phase
	Areas      *area.Store

	// LastSerial is that of the newest object or joint.
	LastSerial uint64
	// Objects counts them.
	Objects int

	unsettled []body.ID     // the bodies whose parts have changed, perhaps more than once each
	found     []collider.ID // kept only to be used again
}

// bodyOf returns an object's body. Unlike o.Body, that includes one which a static object has for its joints.
func (e *Editor) bodyOf(o Object) body.ID {
	if o.Body != body.World || e.Colliders.IsPart(o.Collider) {
		return o.Body
	}
	return e.Colliders.Body[o.Collider]
}

// nameOf returns the object that a collider belongs to.
func (e *Editor) nameOf(c collider.ID) Object {
	if e.Colliders.IsPart(c) {
		return Object{Collider: c}
	}
	return Object{e.Colliders.Carrier(c), c}
}

// IdentityOf returns an object's serial and owner.
func (e *Editor) IdentityOf(o Object) body.Identity {
	if o.Collider != 0 {
		return e.Colliders.Identity[o.Collider]
	}
	return e.Bodies.Identity[o.Body]
}

// Rename gives an object another identity. It must have no contacts.
func (e *Editor) Rename(o Object, identity body.Identity) {
	if o.Collider != 0 {
		e.Colliders.Identity[o.Collider] = identity
	}
	if b := e.bodyOf(o); b != body.World {
		e.Bodies.Identity[b] = identity
	}
}

// DefOf returns an object's definition.
func (e *Editor) DefOf(o Object) Def {
	return Def{e.Bodies.Def(o.Body), e.Colliders.Of(o.Collider).Def, e.CarrierOf(o)}
}

// StateOf returns an object's State.
func (e *Editor) StateOf(o Object) body.State {
	if o.Body == body.World {
		at := e.Colliders.Placement(o.Collider)
		return body.State{Position: at.Position, Angle: at.Angle}
	}
	return e.Bodies.State[o.Body]
}

// All yields every object, in no fixed order.
func (e *Editor) All(yield func(Object) bool) {
	for id := range collider.ID(e.Colliders.Rows()) {
		if e.Colliders.Identity[id].Serial != 0 && !yield(e.nameOf(id)) {
			return
		}
	}
	for id := range body.ID(e.Bodies.Rows()) {
		if e.Bodies.Identity[id].Serial != 0 && e.Colliders.Own(id) == 0 && !yield(Object{Body: id}) {
			return
		}
	}
}

// Add makes an object, the newest in the order of creation.
func (e *Editor) Add(owner uint64, def *Def, state body.State) Object {
	e.LastSerial++
	return e.Insert(body.Identity{Serial: e.LastSerial, Owner: owner}, def, state)
}

// Insert is Add for an object that has its serial already.
func (e *Editor) Insert(identity body.Identity, def *Def, state body.State) Object {
	e.Objects++
	return e.change(Object{}, identity, def, state)
}

// Edit gives an object a new definition and state, and returns its new name.
func (e *Editor) Edit(o Object, def *Def, state body.State) Object {
	old := e.StateOf(o)
	switch {
	case def.BodyDef != e.Bodies.Def(o.Body) || def.ColliderDef != e.Colliders.Of(o.Collider).Def || def.Carrier != e.CarrierOf(o) ||
		state.Position != old.Position || state.Angle != old.Angle:
		return e.change(o, e.IdentityOf(o), def, state)
	case state != old: // only its velocities, which a game may set in every tick
		e.disturb(o.Body, o.Collider, false)
		e.Bodies.State[o.Body] = state
		for c := range e.Colliders.OfBody(o.Body) {
			e.Colliders.MarkEdited(c, 0)
		}
	}
	return o
}

// extent says how far an edit reaches into a collider's contacts.
type extent struct {
	reshaped   bool // its outline or its kind of body is another
	refiltered bool // it may collide with other things
	displaced  bool // it is elsewhere, or reshaped
	renewed    bool // none of its contacts can go on
	rebased    bool // its manifolds no longer follow it, as it has moved on its body or the centre of that has
}

func (e *Editor) change(o Object, identity body.Identity, def *Def, state body.State) Object {
	old, oldState, b, c := e.DefOf(o), e.StateOf(o), e.bodyOf(o), o.Collider
	moved, rebalanced := state.Position != oldState.Position || state.Angle != oldState.Angle, def.Turns && def.Center != old.Center
	var x extent
	x.reshaped = o == Object{} || def.Kind != old.Kind || def.Turns != old.Turns || def.Shape != old.Shape || def.Tiles != old.Tiles || def.Carrier != old.Carrier
	x.renewed = def.Tiles != old.Tiles || def.Sensor != old.Sensor || def.SeesSensors != old.SeesSensors
	x.refiltered = x.reshaped || x.renewed || def.Filter != old.Filter
	x.displaced = x.reshaped || moved || rebalanced || def.Balanced != old.Balanced
	x.rebased = x.displaced && (def.Kind == body.Static || rebalanced || def.Balanced != old.Balanced)
	e.disturb(b, c, x.displaced || *def != old)
	e.unsettle(old.Carrier)
	e.unsettle(def.Carrier)

	if def.Kind == body.Static {
		e.dropParts(b)
	}
	if c != 0 && !def.HasShape() {
		e.removeCollider(c)
		c = 0
	}
	if c == 0 && def.HasShape() {
		c = e.Colliders.Add(identity)
	}
	if def.Carrier != body.World {
		e.becomePart(b, c, def, &state, x)
		return Object{Collider: c}
	}
	if b == body.World && def.Kind != body.Static {
		b = e.Bodies.Add(identity)
	}
	if c != 0 {
		e.Colliders.Attach(c, b)
	}
	if b != body.World {
		pivot := e.Bodies.Of(b).Pivot
		e.defineBody(b, def, state, x.displaced || x.refiltered)
		rebased := pivot != e.Bodies.Of(b).Pivot || def.Turns != old.Turns || !def.Turns && state.Angle != oldState.Angle
		e.redefineParts(b, extent{reshaped: def.Kind != old.Kind, refiltered: def.Kind != old.Kind, displaced: moved || rebased, rebased: rebased})
	}
	if c == 0 {
		return Object{Body: b}
	}
	e.defineCollider(c, &def.ColliderDef, &state, x)
	return Object{e.Colliders.Carrier(c), c}
}

// defineCollider gives a collider, whose contacts have been reopened and whose body is defined, its properties.
func (e *Editor) defineCollider(c collider.ID, def *ColliderDef, state *body.State, x extent) {
	e.Colliders.Define(c, def, state)
	e.Areas.Disturb(c)
	e.Colliders.MarkEdited(c, collider.Teleported*table.Bit(x.displaced))
	if x.displaced && !x.reshaped {
		e.Islands.Unload(c, false)
	}
	if x.refiltered {
		e.Contacts.Refilter(c, x.renewed)
		e.Islands.Wake()
	}
	if x.displaced || x.refiltered {
		e.Colliders.Enclose(c)
		e.Pairs.Put(c)
	}
	if x.rebased { // a manifold follows only the centres of bodies
		for id := range e.Contacts.OfCollider(c) {
			e.Contacts.Rows[id].Measured = false
		}
	}
}

// disturb prepares for a change to a body, its collider and its parts: it wakes the body and
// reopens the contacts. With neighbours, it also wakes what leans on the colliders,
// which is not of their island if they are immovable.
func (e *Editor) disturb(b body.ID, c collider.ID, neighbours bool) {
	if b != body.World {
		e.Bodies.Wake(b)
		e.Islands.WakeJointed(b)
		c = e.Colliders.First(b)
	}
	for ; c != 0; c = e.Colliders.Next(c) {
		if neighbours {
			e.Areas.Disturb(c)
		}
		for id := range e.Contacts.OfCollider(c) {
			e.Contacts.Reopen(id)
			if neighbours {
				e.Contacts.Disturb(id)
			}
		}
		if b == body.World {
			break
		}
	}
	e.Islands.Wake()
}

func (e *Editor) defineBody(b body.ID, def *Def, state body.State, place bool) {
	e.Bodies.Define(b, &def.BodyDef, e.Colliders.WithParts(b, def.Geometry(&def.BodyDef), def.Turns))
	e.Bodies.State[b] = state
	e.Joints.UpdateFlag(b)
	if place {
		e.Bodies.Place(b)
	}
}

// Remove takes an object out of the world. Its contacts end, its joints become orphans,
// its parts become static where they are, and what rested on it wakes.
func (e *Editor) Remove(o Object) {
	b := e.bodyOf(o)
	e.unsettle(e.CarrierOf(o))
	e.dropParts(b)
	e.releaseBody(b)
	if o.Collider != 0 {
		e.removeCollider(o.Collider)
	}
	e.Islands.Wake()
	if b != body.World {
		e.Bodies.Remove(b)
	}
	e.Objects--
}

// releaseBody takes the controller and the joints from a body that is about to be removed.
func (e *Editor) releaseBody(b body.ID) {
	if b != body.World {
		e.Characters.Control(b, nil)
		e.Characters.ControlWalker(b, nil)
		e.Floor.Set(b, floor.Friction{})
		e.RemoveJoint(e.Joints.LockOf(b))
		e.Joints.Orphan(b)
	}
}

func (e *Editor) removeCollider(c collider.ID) {
	e.Areas.Set(c, &area.Def{})
	e.Islands.Unload(c, true)
	e.Contacts.Refilter(c, true)
	e.Pairs.Remove(c)
	e.Colliders.Remove(c)
}

// Control is [character.Store.Control] for an object. A static one is no character.
func (e *Editor) Control(o Object, controls *character.Controls) {
	if b := e.bodyOf(o); b != body.World {
		e.Characters.Control(b, controls)
		e.Islands.Wake()
	}
}

// SetArea is [area.Store.Set] for an object. One with no shape is no area.
func (e *Editor) SetArea(o Object, def *area.Def) {
	if o.Collider != 0 {
		e.Areas.Set(o.Collider, def)
	}
}
