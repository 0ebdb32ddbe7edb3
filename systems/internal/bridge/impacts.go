package bridge

// Breakable and ImpulseTaken: reading them, and writing what a tick did to them.

import (
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/edit"
	"github.com/tendon2d/tendon/systems/internal/event"
)

// inheritance is what an entity has of those two components, itself or from its parents.
type inheritance struct {
	collider.Loading
	broken bool
}

// inherit takes in a component that is further up the family than any before. root says that it is the last.
func (h *inheritance) inherit(breakable *components.BreakableData, tallied, root bool) {
	h.Tallied = h.Tallied || tallied
	if breakable == nil {
		return
	}
	h.broken = h.broken || breakable.Broken
	if !h.Breakable {
		h.Breakable, h.BreaksBody, h.Strength = true, root, breakable.Impulse+0
	}
}

// give sets the Loading of a definition, or takes its shape away if that has broken. It reports whether there is a shape left.
func (h inheritance) give(def *edit.Def) bool {
	if h.broken {
		def.ColliderDef = collider.Def{}
	}
	if def.HasShape() {
		def.Loading = h.Loading
	}
	return def.HasShape()
}

// readLoading checks a row's Breakable, and returns what the entity has of its own.
func (r *reader) readLoading(t *bodyTable) (h inheritance) {
	if t.breakable == nil {
		h.inherit(nil, t.tallied, true)
		return h
	}
	own := value(r, t.breakable, components.BreakableData{})
	h.inherit(&own, t.tallied, true)
	r.checkStrength(own.Impulse)
	return h
}

func (r *reader) checkStrength(impulse float64) {
	if !(impulse >= 0) && r.fails("Breakable") {
		r.explain(fmt.Sprintf("{Impulse:%v}", impulse), "its Impulse must be 0 or more")
	}
}

// broken reports whether a living entity or one of its parents has broken.
func (w *World) broken(entity donburi.Entity) bool {
	for ancestor := range w.lineage(entity) {
		if ValueOf(w.Donburi.Entry(ancestor), components.Breakable).Broken {
			return true
		}
	}
	return false
}

// applyBreak empties the tile or sets the Broken that an event of the kind Broke is about, and makes it name the entity that has
// the component. It reports false if that has broken already, as when one blow strikes two of its parts.
func (w *World) applyBreak(e *event.Event) (isNew bool) {
	entity := donburi.Entity(e.A)
	if !w.Entities.Alive(entity) {
		return true
	}
	if tiles := LookUp(w.Donburi.Entry(entity), components.TileMap); tiles != nil {
		_ = tiles.Set(cellOf(e.Tile), components.Tile{}) // it fails only if the game has put another grid there in mid-tick
		return true
	}
	for ancestor := range w.lineage(entity) {
		if own := LookUp(w.Donburi.Entry(ancestor), components.Breakable); own != nil {
			isNew, own.Broken, e.A = !own.Broken, true, uint64(ancestor)
			return isNew
		}
	}
	return true
}

// clearImpulses sets every ImpulseTaken to zero.
func (s *bodySet) clearImpulses() {
	s.addTables()
	for _, archetype := range s.tallied {
		for row := range s.world.Donburi.Archetypes()[archetype].Count() {
			if taken := (*components.ImpulseTakenData)(s.takenAt(archetype, int32(row))); taken != nil {
				*taken = components.ImpulseTakenData{}
			}
		}
	}
}

// publishImpulses gives what each collider took to its entity, and to the parents of that.
func (w *World) publishImpulses() {
	w.bodies.clearImpulses()
	for _, taken := range w.engine.Loads.Taken {
		if !w.Entities.Alive(donburi.Entity(taken.Owner)) {
			continue
		}
		for entity := range w.lineage(donburi.Entity(taken.Owner)) {
			if sum := LookUp(w.Donburi.Entry(entity), components.ImpulseTaken); sum != nil {
				sum.Total += taken.Total
				sum.Largest = max(sum.Largest, taken.Largest)
			}
		}
	}
}
