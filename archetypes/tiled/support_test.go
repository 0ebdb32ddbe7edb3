package tiled_test

// Building small maps, and looking at what they spawn.

import (
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes/tiled"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

func point(x, y float64) physics.Vec2 { return physics.Vec2{X: x, Y: y} }

func box(left, top, right, bottom float64) physics.Bounds {
	return physics.Bounds{Min: point(left, top), Max: point(right, bottom)}
}

func everywhere() physics.Bounds { return box(-1e9, -1e9, 1e9, 1e9) }

func near(a, b physics.Bounds) bool {
	return a.Min.Distance(b.Min) < 1e-9 && a.Max.Distance(b.Max) < 1e-9
}

// files takes names and contents in turn.
func files(pairs ...string) fstest.MapFS {
	all := fstest.MapFS{}
	for i := 0; i < len(pairs); i += 2 {
		all[pairs[i]] = &fstest.MapFile{Data: []byte(pairs[i+1])}
	}
	return all
}

// tmx returns a map of 4×4 cells of 16. Each part is on its own line, from line 2.
func tmx(parts ...string) string {
	return `<map orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16">` + "\n" + strings.Join(parts, "\n") + "\n</map>"
}

// tileset returns 16 tiles, the first ones with the given contents.
func tileset(tiles ...string) string {
	text := `<tileset firstgid="1" name="set" tilewidth="16" tileheight="16" tilecount="16" columns="4"><image source="set.png"/>`
	for id, content := range tiles {
		text += fmt.Sprintf(`<tile id="%d">%s</tile>`, id, content)
	}
	return text + "</tileset>"
}

const fullTile = `<objectgroup><object width="16" height="16"/></objectgroup>`

func polygonTile(points string) string {
	return `<objectgroup><object><polygon points="` + points + `"/></object></objectgroup>`
}

// row returns a tile layer of one row.
func row(name, inside string, ids ...uint32) string {
	return fmt.Sprintf(`<layer name=%q width="%d" height="1">%s<data encoding="csv">%s</data></layer>`,
		name, len(ids), inside, strings.ReplaceAll(strings.Trim(fmt.Sprint(ids), "[]"), " ", ","))
}

func objects(name string, inside ...string) string {
	return fmt.Sprintf(`<objectgroup name=%q>%s</objectgroup>`, name, strings.Join(inside, ""))
}

// properties takes pairs such as "friction=1", and saves them as text.
func properties(pairs ...string) string {
	text := "<properties>"
	for _, pair := range pairs {
		name, value, _ := strings.Cut(pair, "=")
		text += fmt.Sprintf(`<property name=%q value=%q/>`, name, value)
	}
	return text + "</properties>"
}

func square(attributes, inside string) string {
	return `<object width="10" height="10" ` + attributes + `>` + inside + `</object>`
}

type loaded struct {
	*tiled.Level
	world donburi.World
}

func loadFrom(t *testing.T, files fs.FS, name string, options tiled.Options) loaded {
	t.Helper()
	world := donburi.NewWorld()
	level, err := tiled.Load(world, files, name, options)
	if err != nil {
		t.Fatal(err)
	}
	return loaded{level, world}
}

func load(t *testing.T, parts ...string) loaded {
	t.Helper()
	return loadFrom(t, files("m.tmx", tmx(parts...)), "m.tmx", tiled.Options{})
}

func (l loaded) entry(object int) *donburi.Entry { return l.world.Entry(l.Entity(l.Objects[object])) }

func (l loaded) reports(words string) bool {
	return slices.ContainsFunc(l.Skipped, func(e *tiled.Error) bool { return strings.Contains(e.Error(), words) })
}

// collider is a body's shape, or a tile's, in the world.
type collider struct {
	shape  physics.Shape
	pose   physics.Pose
	tile   components.Tile
	sensor bool
}

func (c collider) bounds() physics.Bounds { return c.shape.Bounds(c.pose) }

func (l loaded) colliders() []collider {
	var all []collider
	for _, entity := range l.Entities {
		entry := l.world.Entry(entity)
		pose := physics.Pose{Position: *components.Position.Get(entry)}.Turned(valueOf(entry, components.Rotation))
		if entry.HasComponent(components.Shape) {
			all = append(all, collider{shape: *components.Shape.Get(entry), pose: pose, sensor: entry.HasComponent(components.Sensor)})
		}
		if grid := valueOf(entry, components.TileMap).TileGrid; grid != nil {
			columns, rows := grid.Size()
			for i := range columns * rows {
				cell := components.Cell{Column: i % columns, Row: i / columns}
				if tile := grid.At(cell); tile != (components.Tile{}) {
					all = append(all, collider{grid.ShapeAt(cell), physics.Pose{Position: pose.ToWorld(grid.Center(cell))}, tile, tile.Sensor})
				}
			}
		}
	}
	return all
}

func covered(colliders []collider, at physics.Vec2) bool {
	return slices.ContainsFunc(colliders, func(c collider) bool { return c.bounds().Contains(at) && c.shape.Contains(c.pose, at) })
}

// topAt returns the highest y that is covered at x.
func topAt(colliders []collider, x float64) float64 {
	top := math.Inf(1)
	for _, c := range colliders {
		if line := physics.Segment(point(x, -100), point(x, 1000)); physics.Overlap(line, physics.Pose{}, c.shape, c.pose) {
			above, below := -100.0, 1000.0
			for range 50 {
				if middle := (above + below) / 2; physics.Overlap(physics.Segment(point(x, -101), point(x, middle)), physics.Pose{}, c.shape, c.pose) {
					below = middle
				} else {
					above = middle
				}
			}
			top = min(top, below)
		}
	}
	return top
}

// valueOf returns a component's value, or zero if the entry lacks it.
func valueOf[T any](entry *donburi.Entry, component *donburi.ComponentType[T]) (value T) {
	if entry.HasComponent(component) {
		value = *component.Get(entry)
	}
	return value
}

func describeProperties(list tiled.Properties) string {
	var text string
	for _, p := range list {
		text += fmt.Sprintf("%s %s=%q{%s} ", p.Type, p.Name, p.Value, describeProperties(p.Members))
	}
	return text
}

// describe lists all that a game can see of a level, to the last bit.
func (l loaded) describe() []string {
	lines := []string{fmt.Sprint(l.Bounds, l.TileSize, l.Background, describeProperties(l.Properties), len(l.Skipped))}
	for _, c := range l.colliders() {
		line := fmt.Sprint(c.pose, c.sensor, c.tile)
		for i := range c.shape.NumParts() {
			part := c.shape.Part(i)
			for j := range part.NumVertices() {
				line += fmt.Sprint(part.Vertex(j), part.Radius())
			}
		}
		lines = append(lines, line)
	}
	for i, o := range l.Objects {
		e := l.entry(i)
		lines = append(lines, fmt.Sprint(o.ID, o.Name, o.Class, o.Kind, o.Position, o.Size, o.Points, o.Text, describeProperties(o.Properties),
			e.Archetype().Layout(), valueOf(e, components.Mass), valueOf(e, components.Material)))
	}
	for _, layer := range l.Layers {
		for s := range l.Sprites(layer, everywhere()) {
			lines = append(lines, fmt.Sprint(layer.Name, layer.Opacity, layer.Tint, s.Tile.Image, s.Tile.Source.Min, s.Flip, s.Transform))
		}
	}
	return lines
}

func expectSame(t *testing.T, got, want []string) {
	t.Helper()
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			t.Fatalf("line %d:\n got %s\nwant %s", i, got[i], want[i])
		}
	}
	if len(got) != len(want) {
		t.Fatalf("got %d lines, want %d", len(got), len(want))
	}
}
