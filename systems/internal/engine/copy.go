package engine

// Copying a world's state in memory, and putting it back.

import (
	"reflect"
	"strings"
	"sync"

	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/deepcopy"
	"github.com/tendon2d/tendon/systems/internal/edit"
	"github.com/tendon2d/tendon/systems/internal/surface"
)

// Copy is the state of a world between two ticks. The zero value is empty.
type Copy struct {
	of    *World
	state *World // never run: its pointers between stores lead to the original's
}

// Save makes c a copy of w.
func (c *Copy) Save(w *World) {
	if c.of != w {
		c.of, c.state = w, new(World)
	}
	w.copyBetween(c.state, w)
}

// Restore puts the state back in the world that it came from, and returns that. Since the
// stores of a world never shrink, all that is not copied is still large enough there.
func (c *Copy) Restore() *World {
	c.of.copyBetween(c.of, c.state)
	c.of.Joints.Rearranged = true // the solver still has the joints of another tick
	return c.of
}

// copyBetween copies w to one of its copies, or the other way.
func (w *World) copyBetween(dst, src *World) {
	w.noteAwake()
	changes := &w.changes
	changes.history = deepcopy.History{Clock: &changes.clock, Stale: changes.stale[:], OnFault: w.OnFault}
	if dst.Contacts == nil {
		dst.Contacts = &contact.Store{}
	}
	rows := [rowKinds]int{bodyRows: src.Bodies.Rows(), colliderRows: src.Colliders.Rows(), contactRows: len(src.Contacts.Rows), slotRows: src.Contacts.Slots()}
	for kind := range rows {
		changes.stale[kind] = src.pages(kind).Stale(dst.pages(kind), rows[kind], &changes.clock, changes.stale[kind][:0])
	}
	copyPlan().Copy(dst, src, &changes.history)
}

// notCopied has the fields that a copy leaves out. Each is either written before it is read in a
// tick, or a cache that checks itself. All else is copied, so a new field is safe unless it is listed here.
var notCopied = []string{
	"changes", "Workers", "OnFault", "Query", "Report", "groups", "settings",
	"Bodies.Steps.Now", "Bodies.Steps.Before", "Bodies.Steps.Drives", "Contacts.Changes", "Contacts.SlotChanges", "Contacts.sorting", "Pairs.finders", "Pairs.Candidates",
	"Characters.controller", "Areas.subject", "Areas.inTick.wet", "Areas.asked.wet",
	"impacts.cluster", "impacts.screening", "narrow.workers", "narrow.creator",
}

// paged has, by kind of row, the large columns in which the rows of static and sleeping things stay as they are.
var paged = [rowKinds][]string{
	bodyRows:     {"Bodies.State", "Bodies.Motion", "Bodies.Stillness", "Bodies.Identity", "Solver.stances"},
	colliderRows: {"Colliders.Bounds", "Colliders.Identity", "Colliders.Body", "Colliders.next", "Pairs.moving.boxes"},
	contactRows:  {"Contacts.Rows", "Contacts.Shapes"},
	slotRows:     {"Contacts.slots"},
}

var copyPlan = sync.OnceValue(func() deepcopy.Plan[World] {
	// A world owns one of each store and phase, to which the others only point.
	owners := map[reflect.Type]reflect.Type{reflect.TypeFor[surface.Rules](): nil}
	for _, holder := range []reflect.Type{reflect.TypeFor[World](), reflect.TypeFor[edit.Editor]()} {
		for i := range holder.NumField() {
			if t := holder.Field(i).Type; t.Kind() == reflect.Pointer {
				owners[t.Elem()] = holder
			} else {
				owners[t] = nil
			}
		}
	}
	return deepcopy.NewPlan[World](deepcopy.Rules{
		Shared: func(holder, target reflect.Type) bool {
			owner, single := owners[target]
			return single && owner != holder || !strings.Contains(target.PkgPath(), "/systems/internal/") // shapes never change
		},
		Skipped: notCopied,
		Paged:   paged[:],
	})
})

// RenameOwners gives each object, joint and waiting event the owner that follow returns for its present one.
func (w *World) RenameOwners(follow func(uint64) uint64) {
	w.ChangeAll()
	for i := range w.Bodies.Identity {
		w.Bodies.Identity[i].Owner = follow(w.Bodies.Identity[i].Owner)
	}
	for i := range w.Colliders.Identity {
		w.Colliders.Identity[i].Owner = follow(w.Colliders.Identity[i].Owner)
	}
	for i := range w.Joints.Rows {
		w.Joints.Rows[i].Owner = follow(w.Joints.Rows[i].Owner)
	}
	for i := range w.Characters.Rows {
		w.Characters.Rows[i].GroundOwner = follow(w.Characters.Rows[i].GroundOwner)
	}
	for e := range w.Events.All {
		e.A, e.B = follow(e.A), follow(e.B)
	}
}
