package engine

// Following which rows of the large columns may have changed, so that a [Copy] need not look at static and sleeping things.

import (
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/deepcopy"
	"github.com/tendon2d/tendon/systems/internal/edit"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// The kinds of row.
const (
	bodyRows = iota
	colliderRows
	slotRows // the manifolds of contacts
	contactRows
	rowKinds
)

type changes struct {
	clock uint64 // of each table.Revision in the stores; 0 until the world is first copied
	pages [slotRows]table.Pages

	stale   [rowKinds][]table.Span // kept only to be used again, like history
	history deepcopy.History
}

func (w *World) pages(kind int) *table.Pages {
	switch kind {
	case contactRows:
		return &w.Contacts.Changes
	case slotRows:
		return &w.Contacts.SlotChanges
	}
	return &w.changes.pages[kind]
}

// Change notes that an object is about to be edited, or has been. A body that is awake needs no call, but one that sleeps or is static does.
func (w *World) Change(o edit.Object) {
	if w.changes.clock == 0 {
		return
	}
	if o.Collider != 0 {
		w.changeCollider(o.Collider)
	}
	if b := max(o.Body, w.Colliders.Body[o.Collider]); b != body.World {
		w.changeBody(b)
	}
}

// ChangeBounds notes that a tile map has been edited. The bodies whose contacts that changes are woken.
func (w *World) ChangeBounds(o edit.Object) { w.pages(colliderRows).Change(o.Collider) }

// ChangeHolder notes that a joint is about to hold an object, for which a static one gets a body.
func (w *World) ChangeHolder(o edit.Object) {
	if o.Body == body.World && w.Colliders.Body[o.Collider] == body.World {
		w.Change(o)
	}
}

// ChangeAll notes that anything may have changed.
func (w *World) ChangeAll() {
	for kind := range rowKinds {
		w.pages(kind).ChangeAll()
	}
}

func (w *World) changeBody(id body.ID) {
	w.pages(bodyRows).Change(id)
	for c := range w.Colliders.OfBody(id) {
		w.changeCollider(c)
	}
}

func (w *World) changeCollider(id collider.ID) {
	w.pages(colliderRows).Change(id)
	for c := range w.Contacts.OfCollider(id) {
		w.Contacts.Changes.Change(c)
	}
}

// NoteMoved notes the bodies that were edited in the last tick, or moved and then fell asleep. It belongs before the next tick's edits.
func (w *World) NoteMoved() {
	if w.changes.clock == 0 {
		return
	}
	for _, id := range w.Bodies.Moving {
		if w.Bodies.Status[id].Sleep == body.Asleep { // noteAwake finds the others
			w.changeBody(id)
		}
	}
	for _, id := range w.Colliders.Edited {
		w.Change(edit.Object{Collider: id})
	}
}

// noteAwake notes all that is awake, which changes in every tick.
func (w *World) noteAwake() {
	// Walking the contacts of most of the bodies would cost more than copying them all, and likewise their colliders.
	most := 2*len(w.Bodies.Moving) > w.Bodies.Rows()
	if most && 2*len(w.Bodies.Moving) > w.Colliders.Rows() {
		w.ChangeAll()
		return
	}
	w.NoteMoved()
	w.pages(bodyRows).Change(body.World)
	for i := 1; i < w.Bodies.Rows(); i++ {
		switch id := body.ID(i); {
		case w.Bodies.Status[id].Sleep == body.Asleep:
		case most:
			for c := range w.Colliders.OfBody(id) {
				w.pages(colliderRows).Change(c)
			}
		default:
			w.changeBody(id)
		}
	}
	if most {
		w.pages(bodyRows).ChangeAll()
		w.pages(contactRows).ChangeAll()
		w.pages(slotRows).ChangeAll()
		return
	}
	w.Contacts.Changes.Changed(len(w.Contacts.Rows), func(id int32) { w.pages(slotRows).Change(w.Contacts.Rows[id].Slot()) })
}
