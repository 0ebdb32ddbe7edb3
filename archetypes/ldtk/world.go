package ldtk

// Choosing levels, and placing them in their world.

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tendon2d/tendon/archetypes/ldtk/internal/schema"
	"github.com/tendon2d/tendon/physics"
)

// readWorld returns one map that holds the layers and entities of all the chosen levels.
func (r *reader) readWorld() *Map {
	world := r.chooseWorld()
	r.layOut(world)
	levels := r.chooseLevels(world)
	m := &Map{Name: world.Name, Background: r.color(Error{File: r.file}, r.project.Background)}
	type stacked struct {
		layer        *Layer
		depth, order int
	}
	var stack []stacked
	for _, level := range levels {
		part := r.readLevel(level)
		if r.err != nil {
			return nil
		}
		if len(m.Parts) == 0 {
			m.Bounds, m.TileSize = part.Bounds, part.TileSize
		}
		m.Bounds = m.Bounds.Union(part.Bounds)
		m.Parts = append(m.Parts, part)
		m.Objects = append(m.Objects, part.Objects...)
		for i, layer := range part.Layers {
			stack = append(stack, stacked{layer, level.Depth, i - len(part.Layers)}) // from the front, since only some have an image
		}
	}
	// Drawing layer by layer keeps a level's background from covering what reaches over from its neighbour.
	slices.SortStableFunc(stack, func(a, b stacked) int { return cmp.Or(cmp.Compare(a.depth, b.depth), cmp.Compare(a.order, b.order)) })
	for _, s := range stack {
		m.Layers = append(m.Layers, s.layer)
	}
	if len(m.Parts) == 1 {
		m.Properties = m.Parts[0].Properties
	}
	return m
}

func isCalled(level schema.Level, name string) bool {
	return strings.EqualFold(level.Name, name) || level.IID == name
}

// chooseWorld returns the world that is named, or else the one with the first level that is named, or else the first.
func (r *reader) chooseWorld() *schema.World {
	whole, worlds := Error{File: r.file}, r.project.Worlds
	if len(worlds) == 0 {
		worlds = []schema.World{{Name: "World", Layout: r.project.Layout, Levels: r.project.Levels}}
	}
	var names []string
	for _, world := range worlds {
		names = append(names, world.Name)
		r.spend(&r.Maps, int64(len(world.Levels)), whole)
		for _, level := range world.Levels {
			r.levelNames[level.IID] = level.Name
		}
	}
	index := 0
	switch wanted := r.options.World; {
	case wanted != "":
		index = slices.IndexFunc(worlds, func(w schema.World) bool { return strings.EqualFold(w.Name, wanted) || w.IID == wanted })
		if index < 0 {
			r.refuse(whole, "there is no world %q; the project has %.400s", wanted, strings.Join(names, ", "))
		}
	case len(r.options.Levels) > 0:
		index = slices.IndexFunc(worlds, func(w schema.World) bool {
			return slices.ContainsFunc(w.Levels, func(l schema.Level) bool { return isCalled(l, r.options.Levels[0]) })
		})
	case len(worlds) > 1:
		r.skip(whole, "only the first of the worlds %.400s is loaded; choose one with Options.World", strings.Join(names, ", "))
	}
	return &worlds[max(index, 0)]
}

// layOut checks the levels' places. In a linear layout the file has none, and they are put edge to edge.
func (r *reader) layOut(world *schema.World) {
	var next physics.Vec2
	for i := range world.Levels {
		level := &world.Levels[i]
		switch world.Layout {
		case "LinearHorizontal":
			level.X, level.Y = next.X, 0
		case "LinearVertical":
			level.X, level.Y = 0, next.Y
		case "Free", "GridVania", "":
		default:
			r.refuse(Error{File: r.file}, "worldLayout is %.40q; it must be Free, GridVania, LinearHorizontal or LinearVertical", world.Layout)
		}
		next = next.Add(physics.V(level.Width, level.Height))
		at := r.within(Error{File: r.file}, "level", level.Name, level.IID)
		if r.inRange(at, "its place and size", level.X, level.Y, level.Width, level.Height) && min(level.Width, level.Height) < 1 {
			r.refuse(at, "its size is %g×%g; it must be at least 1×1", level.Width, level.Height)
		}
	}
}

// chooseLevels returns the levels to load, in the order of the file.
func (r *reader) chooseLevels(world *schema.World) []schema.Level {
	whole := Error{File: r.file}
	if len(world.Levels) == 0 {
		r.refuse(whole, "the world %.80q has no levels", world.Name)
	}
	if r.err != nil {
		return nil
	}
	if len(r.options.Levels) == 0 {
		return r.withoutOverlaps(world.Levels)
	}
	var names []string
	for _, level := range world.Levels {
		names = append(names, level.Name)
	}
	for _, wanted := range r.options.Levels {
		if !slices.ContainsFunc(world.Levels, func(l schema.Level) bool { return isCalled(l, wanted) }) {
			r.refuse(whole, "there is no level %q; the world %.80q has %.400s", wanted, world.Name, strings.Join(names, ", "))
		}
	}
	return slices.DeleteFunc(world.Levels, func(l schema.Level) bool {
		return !slices.ContainsFunc(r.options.Levels, func(wanted string) bool { return isCalled(l, wanted) })
	})
}

// withoutOverlaps leaves out each level that lies over or under one whose depth is nearer to 0.
// That is how LDtk stores the inside of a house, whose walls must not stand in the street.
func (r *reader) withoutOverlaps(levels []schema.Level) []schema.Level {
	var kept []schema.Level
	for i := range levels {
		level := &levels[i]
		var covering *schema.Level
		for j := 0; j < len(levels) && covering == nil && level.Depth != 0; j++ {
			if other := &levels[j]; isNearer(other.Depth, level.Depth) && overlap(level, other) {
				covering = other
			}
		}
		if covering == nil {
			kept = append(kept, *level)
			continue
		}
		r.skip(r.within(Error{File: r.file}, "level", level.Name, level.IID),
			"it is left out, because it overlaps %.80q at another depth; name it in Options.Levels to load it", covering.Name)
	}
	return kept
}

// isNearer reports whether depth a is nearer to 0 than b. Of two that are as near, the upper one is.
func isNearer(a, b int) bool {
	return cmp.Or(cmp.Compare(max(a, -a), max(b, -b)), cmp.Compare(b, a)) < 0
}

func overlap(a, b *schema.Level) bool {
	return a.X < b.X+b.Width && b.X < a.X+a.Width && a.Y < b.Y+b.Height && b.Y < a.Y+a.Height
}
