package tiled

// Reading a .world file, which lists maps with their places.

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/tendon2d/tendon/archetypes/internal/setting"
	"github.com/tendon2d/tendon/archetypes/internal/source"
	"github.com/tendon2d/tendon/archetypes/tiled/internal/document"
	"github.com/tendon2d/tendon/physics"
)

// maxPatterns bounds the work of matching each pattern against each file.
const maxPatterns = 256

// placedMap is an entry of a world.
type placedMap struct {
	file     string
	position physics.Vec2
}

// readWorld returns one map that holds the layers and objects of all the world's maps.
func (r *reader) readWorld(e *document.Element) *Map {
	world := &Map{Name: source.Stem(e.File), Properties: r.classed("", r.ownProperties(e), r.at(e))}
	seen := map[placedMap]bool{} // a map may be both listed and matched by a pattern
	add := func(entry placedMap, at Error) {
		if seen[entry] || !r.spend(&r.Maps, 1, at) {
			return
		}
		seen[entry] = true
		if root := r.open(entry.file, at, "map"); root != nil {
			world.Parts = append(world.Parts, r.readMap(root, entry.position.Add(r.options.Offset)))
		}
	}
	for _, listed := range e.All("map") {
		if listed.Get("fileName") == "" {
			r.refuse(r.at(listed), "fileName is missing")
		}
		add(placedMap{source.Resolve(e.File, listed.Get("fileName")), r.vector(listed, "x", "y", 0)}, r.at(listed))
	}
	patterns := e.All("pattern")
	if len(patterns) > maxPatterns {
		r.refuse(r.at(e), "the world has more than the limit of %d patterns", maxPatterns)
	}
	for _, pattern := range patterns {
		for _, entry := range r.matching(pattern) {
			add(entry, r.at(pattern))
		}
	}
	if len(world.Parts) == 0 {
		r.refuse(r.at(e), "the world has no maps")
		return world
	}
	world.Bounds, world.TileSize, world.Background = world.Parts[0].Bounds, world.Parts[0].TileSize, world.Parts[0].Background
	for _, part := range world.Parts {
		world.Bounds = world.Bounds.Union(part.Bounds)
		world.Layers = append(world.Layers, part.Layers...)
		world.Objects = append(world.Objects, part.Objects...)
	}
	return world
}

// matching returns the maps in the world's folder whose names give their places by a pattern.
func (r *reader) matching(pattern *document.Element) []placedMap {
	if r.err != nil {
		return nil
	}
	at, text := r.at(pattern), pattern.Get("regexp")
	expression, err := regexp.Compile(text)
	if err != nil {
		r.refuse(at, "the pattern %.80q is invalid: %w", text, err)
		return nil
	}
	if expression.NumSubexp() != 2 {
		r.refuse(at, "the pattern %.80q must capture two numbers, x and y", text)
		return nil
	}
	folder := path.Dir(pattern.File)
	entries, err := fs.ReadDir(r.files.FS, folder)
	if err != nil {
		r.refuse(at, "cannot list the world's folder: %w", err)
	}
	multiplier, offset := r.vector(pattern, "multiplierX", "multiplierY", 1), r.vector(pattern, "offsetX", "offsetY", 0)
	var found []placedMap
	for _, entry := range entries {
		captured := expression.FindStringSubmatch(entry.Name())
		// A pattern often matches the maps' backups and exported images too.
		if captured == nil || !slices.Contains([]string{".tmx", ".xml", ".tmj", ".json"}, strings.ToLower(path.Ext(entry.Name()))) {
			continue
		}
		x, okX := setting.ParseNumber(captured[1])
		y, okY := setting.ParseNumber(captured[2])
		position := times(physics.V(x, y), multiplier).Add(offset)
		if !okX || !okY || !source.InRange(position.X, position.Y) {
			r.refuse(at, "the name %q gives no place within ±%.0f", entry.Name(), source.MaxCoordinate)
		}
		found = append(found, placedMap{path.Join(folder, entry.Name()), position})
	}
	if len(found) == 0 {
		r.skip(at, "the pattern %.80q matches no map", text)
	}
	return found
}
