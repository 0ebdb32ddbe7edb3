// Package tiled turns a map from the Tiled editor into entities, in one call:
//
//	level, err := tiled.Load(world, assets, "maps/cave.tmx", tiled.Options{})
//
// It reads orthogonal maps in XML and JSON, with their tilesets and templates,
// and opens no image. Lengths are the map's pixels, and y points down.
//
//   - Load a level, and leave it: [Load], [Level.Unload]. In two steps: [Read], [Map.Spawn].
//   - Spawn the game's own archetypes, or choose what is solid: [Options].
//   - Find things: [Map.Objects], [Map.Find], [Properties], [Level.Entity], [Level.Object].
//   - Draw: [Map.Layers], [Level.Sprites].
//   - See what was refused or left out: [Error], [Map.Skipped].
//
// # What is solid
//
// A tile collides by the shapes drawn on it in Tiled's collision editor. With
// none it is decoration. A drawn object with no name and no class is solid; an
// area that has one is a sensor, and such a line is only a path, unless it or
// its layer is called ground, floor, wall, platform or the like.
//
// The properties solid, bodyType, sensor and oneWay override this, on an
// object, tile, tileset, layer or group. Everything is solid in a layer called
// collision or solid, and nothing in one called background or decoration, or
// one with parallax. docs/levels.md has the whole rule, and the properties that
// become components.
package tiled
