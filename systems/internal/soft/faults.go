package soft

// Reporting a fault once, for as long as it lasts. The bridge does that for the values of Soft and Cord, and this for the rest.

import (
	"maps"

	"github.com/yohamta/donburi"
)

type faults struct{ lasting map[donburi.Entity]fault }

type fault struct {
	seen   bool   // in this reading of the entities
	recipe recipe // that gave no mesh, if that is the fault
}

func (f *faults) begin() {
	for entity, old := range f.lasting {
		f.lasting[entity] = fault{recipe: old.recipe}
	}
}

// isNew notes that an entity has a fault, and reports whether it had none before.
func (f *faults) isNew(entity donburi.Entity) bool {
	_, known := f.lasting[entity]
	f.fail(entity, recipe{})
	return !known
}

func (f *faults) fail(entity donburi.Entity, from recipe) {
	if f.lasting == nil {
		f.lasting = map[donburi.Entity]fault{}
	}
	f.lasting[entity] = fault{true, from}
}

// stillFails reports whether this recipe has given the entity no mesh before, so that it need not be tried in every tick.
func (f *faults) stillFails(entity donburi.Entity, from recipe) bool {
	fails := f.lasting[entity].recipe == from
	if fails {
		f.fail(entity, from)
	}
	return fails
}

func (f *faults) end() {
	maps.DeleteFunc(f.lasting, func(_ donburi.Entity, old fault) bool { return !old.seen })
}
