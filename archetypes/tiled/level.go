package tiled

// Spawning a map, and unloading it.

import (
	"errors"
	"io/fs"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

// Level is a map that has been spawned into a world.
type Level struct {
	*Map
	// Entities lists everything that was spawned: first the tile maps, then the
	// objects. An object that does not collide also has an entity, with a Position.
	Entities []donburi.Entity

	world    donburi.World
	entities map[*Object]donburi.Entity
	objects  map[donburi.Entity]*Object
	tileMaps map[*Layer][]donburi.Entity

	pieceQuery *donburi.Query
}

// Load reads a map and spawns it, by calling [Read] and then [Map.Spawn]. If it
// returns an error, nothing is spawned.
func Load(world donburi.World, files fs.FS, name string, options Options) (*Level, error) {
	m, err := Read(files, name, options)
	if err != nil {
		return nil, err
	}
	return m.Spawn(world)
}

// planned is an entity that is about to be spawned.
type planned struct {
	archetype archetypes.Archetype
	position  physics.Vec2
	layer     *Layer  // of a tile map
	object    *Object // or else
}

// Spawn creates the map's entities. Each call creates new entities with their own
// tile grids. If it returns an error, nothing is spawned.
func (m *Map) Spawn(world donburi.World) (*Level, error) {
	if world == nil {
		return nil, errors.New("tiled: the world is nil")
	}
	var plan []planned
	for _, l := range m.Layers {
		for _, t := range l.tileMaps {
			grid, err := t.newGrid()
			if err != nil {
				return nil, &Error{File: l.place.File, Line: l.place.Line, Place: l.place.Place, Err: err}
			}
			plan = append(plan, planned{archetype: archetypes.Tiles(grid, t.options...), position: t.position, layer: l})
		}
	}
	for _, o := range m.Objects {
		all := []archetypes.Archetype{{}} // for an object that a game has added to the map
		if o.archetypes != nil {
			all = o.archetypes()
		}
		for _, archetype := range all {
			if o.Rotation != 0 {
				archetype = archetype.With(archetypes.Set(components.Rotation, o.Rotation))
			}
			plan = append(plan, planned{archetype: archetype, position: o.Position, object: o})
		}
	}

	level := &Level{
		Map: m, world: world, pieceQuery: newPieceQuery(),
		entities: map[*Object]donburi.Entity{}, objects: map[donburi.Entity]*Object{}, tileMaps: map[*Layer][]donburi.Entity{},
	}
	for _, p := range plan {
		entry := p.archetype.With(archetypes.Tag(origin)).Spawn(world, p.position.X, p.position.Y)
		noteOrigin(entry)
		entity := entry.Entity()
		level.Entities = append(level.Entities, entity)
		if p.layer != nil {
			level.tileMaps[p.layer] = append(level.tileMaps[p.layer], entity)
			continue
		}
		level.objects[entity] = p.object
		if _, known := level.entities[p.object]; !known {
			level.entities[p.object] = entity
		}
	}
	return level, nil
}

// archetypesOf returns the archetype of an object, and of any further pieces of it. The maker may be nil.
func archetypesOf(o *Object, maker Maker) []archetypes.Archetype {
	all := make([]archetypes.Archetype, max(1, len(o.pieces)))
	for i, p := range o.pieces {
		all[i] = p.settings.Body(p.shapes[0])
	}
	if maker != nil {
		return []archetypes.Archetype{maker(o, all[0])}
	}
	return all
}

// Entity returns the entity that was spawned for an object. Your game may have
// removed it since. It returns donburi.Null if object is nil or belongs to another
// map.
func (l *Level) Entity(object *Object) donburi.Entity { return l.entities[object] }

// Object returns the object that an entity was spawned for, or nil. A piece
// that has been cut from an entity has the same object.
func (l *Level) Object(entity donburi.Entity) *Object { return l.objects[l.originOf(entity)] }

// TileMaps returns the entities of a tile layer. There are none if nothing in the
// layer collides, and several if its tiles need settings that one tile map cannot
// combine. In a finite orthogonal map, their columns and rows match Tiled's.
func (l *Level) TileMaps(layer *Layer) []donburi.Entity { return slices.Clone(l.tileMaps[layer]) }

// Unload removes all of the level's entities that are still in the world, and the pieces that have been cut from them.
func (l *Level) Unload() {
	for _, entity := range l.withPieces() {
		if l.world.Valid(entity) {
			l.world.Remove(entity)
		}
	}
	l.Entities = nil
	clear(l.entities)
	clear(l.objects)
	clear(l.tileMaps)
}
