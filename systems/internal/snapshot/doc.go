// Package snapshot saves a world as bytes, restores it, and hashes it. A snapshot
// is a header, a fixed series of sections and a checksum. It holds the settings,
// each entity with its saved components, the engine's own state, and the inputs
// that wait for the next tick; entities, shapes and tile grids are written once,
// and referred to by their places in a list. Restore reads and checks all of the
// data before it changes anything. The package reaches the simulation only through
// [bridge.Saved], and only simulation.go uses the engine.
package snapshot
