package bridge

// The order in which entities were created. Their ids do not give it, because donburi reuses them.

import (
	"cmp"
	"slices"

	"github.com/yohamta/donburi"
)

// Entities numbers a world's entities in order of creation.
type Entities struct {
	world      donburi.World
	byID       []creation
	lastSerial uint64
}

// creation is the latest entity to have been given an id.
type creation struct {
	entity   donburi.Entity
	serial   uint64
	restored bool // a restore has given it its serial
}

// Row is an entity, its place in the order of creation, and where its components are.
type Row struct {
	Serial           uint64
	Entity           donburi.Entity
	Archetype, Index int32
}

// SortByCreation puts the oldest entity's row first.
func SortByCreation(rows []Row) {
	slices.SortFunc(rows, func(a, b Row) int {
		if a.Serial != b.Serial {
			return cmp.Compare(a.Serial, b.Serial)
		}
		return cmp.Compare(a.Entity, b.Entity)
	})
}

// watch numbers the entities that exist by their ids, and from then on each as it is created.
func (e *Entities) watch(world donburi.World) {
	e.world = world
	number := func(_ donburi.World, entity donburi.Entity) {
		e.lastSerial++
		*ByID(&e.byID, entity) = creation{entity: entity, serial: e.lastSerial}
	}
	var existing []donburi.Entity
	for _, archetype := range world.Archetypes() {
		existing = append(existing, archetype.Entities()...)
	}
	slices.Sort(existing)
	for _, entity := range existing {
		number(world, entity)
	}
	world.OnCreate(number)
}

// Serial returns a living entity's place in the order of creation.
func (e *Entities) Serial(entity donburi.Entity) uint64 { return ByID(&e.byID, entity).serial }

// SetSerial gives a restored entity its saved place. Entities that are created later come after it.
func (e *Entities) SetSerial(entity donburi.Entity, serial uint64) {
	if e.Latest(entity) == entity {
		e.byID[entity.Id()] = creation{entity, serial, true}
	}
	e.lastSerial = max(e.lastSerial, serial)
}

// Restored reports whether a living entity has stood for a saved one in a restore.
func (e *Entities) Restored(entity donburi.Entity) bool { return ByID(&e.byID, entity).restored }

// Latest returns the last entity to have been given this one's id, or donburi.Null.
func (e *Entities) Latest(entity donburi.Entity) donburi.Entity {
	if uint64(entity.Id()) >= uint64(len(e.byID)) {
		return donburi.Null
	}
	return e.byID[entity.Id()].entity
}

// Alive is donburi's World.Valid for any value at all. That panics on an id which the world never gave out.
func (e *Entities) Alive(entity donburi.Entity) bool {
	return entity != donburi.Null && e.Latest(entity) == entity && e.world.Valid(entity)
}

// Ordered appends the entities that a query matches, in order of creation.
func (e *Entities) Ordered(query *donburi.Query, dst []donburi.Entity) []donburi.Entity {
	first := len(dst)
	for entry := range query.Iter(e.world) {
		dst = append(dst, entry.Entity())
	}
	slices.SortFunc(dst[first:], func(a, b donburi.Entity) int { return cmp.Compare(e.Serial(a), e.Serial(b)) })
	return dst
}
