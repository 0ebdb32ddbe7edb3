package render

// Finding the sprites that are in view, and drawing them in order.

import (
	"cmp"
	"io/fs"
	"log/slog"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/tendon2d/tendon/archetypes/tiled"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// Renderer draws a world's sprites and levels. It leaves out what is off the screen, and draws
// the rest in few calls. The zero value is ready to use. Use each Renderer from only one goroutine.
type Renderer struct {
	// Levels are Tiled or LDtk levels that have been spawned in the world, from back to front.
	// When you unload one, take it out. An object whose entity has a [Sprite] shows that in place of its tile.
	Levels []*tiled.Level
	// Files has the images of the Levels. It is the file system that they were loaded from.
	Files fs.FS
	// Foreground names the layers, or groups of layers, that are drawn in front of the sprites.
	// Letter case is ignored. The default is "Foreground".
	Foreground []string
	// Smooth is like SpriteData.Smooth, for the levels.
	Smooth bool
	// Time is how long the levels' animations have been running.
	Time time.Duration

	images   levelImages
	blending blendImages
	replaced map[donburi.Entity]bool // the objects of this layer that have a Sprite
	world    donburi.World
	sprites  *donburi.Query // of world
	fraction float64
	figures  []figure
	order    []sortKey
	batch    batch
	liquid   liquidGrid
	outline  []physics.Vec2 // scratch
	mesh     systems.Mesh   // scratch
}

// figure is a sprite that is to be drawn in this frame.
type figure struct {
	entry  *donburi.Entry
	sprite *SpriteData
	pose   physics.Pose
	draw   func(*Renderer, *figure)
}

// Draw draws the world on screen, as the camera sees it. Each body is drawn a fraction of the
// way through the last tick, as by systems.DrawPose. Pass systems.Clock's Fraction, or 1
// if you run one tick for each frame.
//
// If Levels has changed since the last call of [Renderer.Load], Draw calls it and logs any error.
func (r *Renderer) Draw(screen *ebiten.Image, world donburi.World, camera Camera, fraction float64) {
	r.draw(screen, world, camera, fraction)
}

func (r *Renderer) draw(screen target, world donburi.World, camera Camera, fraction float64) {
	if r.world != world {
		r.world, r.sprites = world, donburi.NewQuery(filter.Contains(Sprite))
		r.replaced = map[donburi.Entity]bool{}
	}
	if !slices.Equal(r.images.levels, r.Levels) {
		if err := r.Load(); err != nil {
			slog.Error(err.Error())
		}
	}
	r.fraction, r.figures = fraction, r.figures[:0]
	r.batch.begin(screen, camera)
	r.sprites.Each(world, r.collect)
	r.sortFigures()
	r.drawBackgrounds()
	r.drawLayers(false)
	for _, key := range r.order {
		f := &r.figures[key.figure]
		f.draw(r, f)
	}
	r.drawLayers(true)
	r.batch.flush()
}

// sortKey is a figure's place in the order of drawing. Sorting these, and not the figures, follows no pointers.
type sortKey struct {
	z      float64
	entity donburi.Entity // breaks ties, as donburi's order changes whenever an entity gains a component
	figure int
}

func (r *Renderer) sortFigures() {
	r.order = r.order[:0]
	for i, f := range r.figures {
		r.order = append(r.order, sortKey{f.sprite.Z, f.entry.Entity(), i})
	}
	slices.SortFunc(r.order, func(a, b sortKey) int {
		if byZ := cmp.Compare(a.z, b.z); byZ != 0 {
			return byZ
		}
		return cmp.Compare(a.entity, b.entity)
	})
}

// collect chooses how an entity is drawn, and adds it to the figures if it may be in view.
func (r *Renderer) collect(entry *donburi.Entry) {
	sprite := Sprite.Get(entry)
	if sprite == nil || sprite.Hidden {
		return
	}
	f := figure{entry: entry, sprite: sprite, pose: r.poseOf(entry)}
	shape := get(entry, components.Shape)
	clipped := sprite.Image == nil || sprite.Clip || sprite.Repeat || entry.HasComponent(components.Destructible)
	var visible bool
	switch {
	case entry.HasComponent(components.Liquid):
		f.draw, visible = (*Renderer).drawLiquid, true
	case get(entry, components.Position) == nil:
	case entry.HasComponent(components.Soft):
		f.draw, visible = (*Renderer).drawSoft, r.meshInView(entry)
	case entry.HasComponent(components.Cord):
		f.draw, visible = (*Renderer).drawCord, r.meshInView(entry)
	case clipped && get(entry, components.TileMap) != nil:
		f.draw, visible = (*Renderer).drawTileMap, finite(f.pose.ToWorld(physics.V(1, 1)))
	case clipped && shape != nil:
		f.draw, visible = (*Renderer).drawShape, shape.Err() == nil && r.inView(shape.Bounds(physics.Pose{}), f.pose)
	default:
		f.draw, visible = (*Renderer).drawBox, r.inView(sprite.placement().box, f.pose)
	}
	if visible {
		r.figures = append(r.figures, f)
	}
}

// inView reports whether a box in a pose's local coordinates may show. One with a bad value does not.
func (r *Renderer) inView(local physics.Bounds, pose physics.Pose) bool {
	box := local.ToWorld(pose)
	return finite(box.Size()) && box.Overlaps(r.batch.view)
}

// get returns a component's data, or nil if the entry lacks it.
func get[T any](entry *donburi.Entry, component *donburi.ComponentType[T]) *T {
	if !entry.HasComponent(component) {
		return nil
	}
	return component.Get(entry)
}
