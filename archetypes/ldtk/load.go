package ldtk

// The package's public names.

import (
	"errors"
	"io/fs"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/archetypes/internal/source"
	"github.com/tendon2d/tendon/archetypes/tiled"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

type (
	// Map is a world that has been read and validated. Each of its Parts is one of LDtk's levels.
	Map = tiled.Map
	// Level is a [Map] that has been spawned into a world.
	Level = tiled.Level
	// Layer is one level's content of a layer. Its Class is IntGrid, Entities, Tiles or AutoLayer,
	// or Image for a level's background image.
	Layer = tiled.Layer
	// Object is an LDtk entity. Both its Name and its Class are the entity's identifier.
	Object = tiled.Object
	// Properties holds the fields of an entity or a level. A field that is null is left out.
	Properties = tiled.Properties
	// A Maker returns the archetype to spawn for an entity, given the one that would be spawned otherwise.
	Maker = tiled.Maker
	// Error explains why a project failed to load, or why a part of it was left out.
	Error = tiled.Error
)

// Options customises how a project is loaded. The zero value loads all levels of the first world.
type Options struct {
	// World is the identifier or IID of the world to load, in a project that has several.
	World string
	// Levels has the identifiers or IIDs of the levels to load. The files of the others are not read.
	// If it is empty, all levels are loaded, but for those that overlap one whose depth is nearer to 0.
	Levels []string
	// Offset moves all levels. It is included in every position, sprite and Bounds.
	Offset physics.Vec2

	// Archetypes supplies your own archetypes for entities. Each key is an entity's identifier
	// or one of its tags, in any letter case. A match by identifier takes priority.
	Archetypes map[string]Maker
	// Values overrides what IntGrid values become. Each key is a value's name or number, in any
	// letter case. Write "Layer.name" or "Layer.3" to change one layer only.
	Values map[string]Value
	// Solid overrides whether layers collide. Each key is a layer's identifier, in any letter
	// case. With false, nothing in the layer collides. With true, it collides even if it looks like
	// decoration: its entities are solid, and so is each cell that a tile layer covers.
	Solid map[string]bool
}

// Value says what an IntGrid value becomes. The zero value does not collide.
type Value struct {
	// Tile is put in each cell with the value. If it has settings but no Form or Shape, it fills the
	// cell. If its Kind is 0, that becomes the value.
	Tile components.Tile
	// Components, such as Water or Layers, gives the value a tile map of its own that has them.
	Components []archetypes.Option
}

// Load reads a project and spawns it, by calling [Read] and then Map.Spawn. If it returns an
// error, nothing is spawned.
func Load(world donburi.World, files fs.FS, name string, options Options) (*Level, error) {
	if world == nil {
		return nil, errors.New("ldtk: the world is nil")
	}
	m, err := Read(files, name, options)
	if err != nil {
		return nil, err
	}
	return m.Spawn(world)
}

// Read reads and validates a project without spawning it. The files of its levels must be
// in the same file system. Any error that it returns is an [*Error].
func Read(files fs.FS, name string, options Options) (*Map, error) {
	r := newReader(files, source.Clean(name), options)
	m := r.read()
	if r.err != nil {
		return nil, r.err
	}
	return m, nil
}
