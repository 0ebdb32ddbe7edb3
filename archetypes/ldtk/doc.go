// Package ldtk loads a project from the LDtk editor and spawns its entities:
//
//	level, err := ldtk.Load(world, assets, "world.ldtk", ldtk.Options{})
//
// It reads projects from LDtk 1.0 on, in every world layout, with their levels in one file
// or in several. It does not open any images. Lengths are in pixels, and y points down.
//
// The result has the types of package tiled, so the same code draws and searches a level
// from either editor.
//
//   - Load and unload levels: [Load], Level.Unload. To load them one by one, use [Read] and spawn each of its Parts.
//   - Choose the levels, say what IntGrid values mean, or spawn your own archetypes: [Options].
//   - Find entities and their fields: Map.Objects, Map.Find, [Properties], Level.Entity, Level.Object.
//   - Find out why a project failed to load, or what was left out: [Error], Map.Skipped.
//
// # What is solid
//
// Each IntGrid layer becomes a tile map, with the value as each tile's Kind. A value is solid
// unless its name says otherwise, as ladder, water, lava, oneWay and background do.
//
// An entity is a sensor, unless it is called wall, platform or something similar, or has
// a field such as solid or bodyType. docs/ldtk.md has the full rules.
package ldtk
