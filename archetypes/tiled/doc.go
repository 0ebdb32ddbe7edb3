// Package tiled loads a map from the Tiled editor and spawns its entities:
//
//	level, err := tiled.Load(world, assets, "maps/cave.tmx", tiled.Options{})
//
// It reads maps of every orientation in XML and JSON, along with their tilesets and
// templates, and .world files. It needs no images. Lengths are in the map's pixels,
// and y points down. Package ldtk returns the same types for the LDtk editor.
//
//   - Load and unload a level: [Load], [Level.Unload]. To load in two steps, use [Read] and [Map.Spawn].
//   - Load the maps of a world one by one: [Map.Parts].
//   - Spawn your own archetypes, or choose what is solid: [Options].
//   - Find objects and their properties: [Map.Objects], [Map.Find], [Properties], [Level.Entity], [Level.Object].
//   - Draw the map: package systems/render, or [Map.Layers] and [Level.Sprites].
//   - Find out why a map failed to load, or what was left out: [Error], [Map.Skipped].
//
// # What is solid
//
// A tile collides using the shapes drawn on it in Tiled's collision editor. A tile
// with no such shapes is decoration.
//
// A drawn object is solid if it has no name and no class, or if it or its layer is
// called ground, floor, wall, platform or something similar. Otherwise it is a
// sensor or, if it is a polyline, only a path. A word such as trigger, spawn or path
// outranks the words for ground.
//
// Everything in a layer called collision or solid is solid. A layer called
// background or decoration, or one with parallax, is decoration.
//
// To override these defaults, set the property solid, sensor or oneWay
// on an object, tile, tileset, layer or group. docs/levels.md has the full rules,
// and lists the properties that become components.
package tiled
