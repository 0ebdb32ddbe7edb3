// Package debugdraw draws a world's collision shapes, contacts and joints, either
// on top of your game's art or in place of it:
//
//	overlay := &debugdraw.Renderer{}
//	game.AddRenderer(ecs.LayerDefault, overlay.Draw)
//
// Static shapes are grey, kinematic ones blue, dynamic ones orange, sleeping ones
// violet, sensors green and water turquoise. A part has the colour of its body, and what is out of
// the simulation is a faint grey. A body without a shape is a white dot. A yellow edge
// marks the solid side of a one-way surface. Contacts are red if the shapes touch,
// and pink if they are only close. Joints are cyan, and turn red when they break.
package debugdraw

import (
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	"github.com/yohamta/donburi/filter"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// Detail is a set of things to draw. Combine them with |.
type Detail uint32

// The things that a [Renderer] can show.
const (
	Shapes     Detail = 1 << iota // shapes, tile maps and one-way sides
	Sleep                         // sleeping shapes in their own colour
	Joints                        // joint anchors, and the connections between them
	Contacts                      // contact points
	Normals                       // contact normals, from A toward B
	Bounds                        // each shape's bounding box
	Velocities                    // an arrow to where each body would be in a tenth of a second
	Stats                         // the last tick's counts, energy and momentum
	Routes                        // the route of each entity with a Goal, and the arcs of its jumps; also drawn if Show is 0

	// Default is what a Renderer draws if Show is 0.
	Default = Shapes | Sleep | Joints | Contacts | Normals | Stats
	// All is everything.
	All = ^Detail(0)
)

// Renderer draws a world's physics in one batch of triangles. The zero value is
// ready to use, and you can change its fields between frames. It never affects the
// simulation. Use each Renderer from only one goroutine.
type Renderer struct {
	Camera Camera
	// Show chooses what to draw. 0 means [Default].
	Show Detail
	// Hidden switches the overlay off.
	Hidden bool
	// Clock, if set, interpolates bodies and joints between two ticks, as
	// systems.DrawPose does. Contacts are still drawn where the last tick found them.
	Clock *systems.Clock

	world          donburi.World
	pins           *donburi.Query // of world
	deformed       systems.Mesh   // scratch
	bodies, joints *donburi.Query // of world
	fraction       float64        // of the last tick, at which this frame is drawn
	contacts       []systems.Contact
	dropList       []systems.Drop // scratch
	view           physics.Bounds // what the screen shows, in the world
	mesh           mesh
	routes         routes
	ring           []physics.Vec2 // the outline being drawn, on the screen
	white          *ebiten.Image
}

// Draw draws game's world on screen. Pass it to AddRenderer, or call it yourself.
// The world must have been set up with systems.Install or systems.Configure.
func (r *Renderer) Draw(game *ecs.ECS, screen *ebiten.Image) {
	r.DrawAt(screen, game.World, r.clockFraction())
}

func (r *Renderer) clockFraction() float64 {
	if r.Clock == nil {
		return 1
	}
	return r.Clock.Fraction()
}

// DrawAt is like Draw, but it ignores Clock, and draws each body a fraction of the way through the last tick.
func (r *Renderer) DrawAt(screen *ebiten.Image, world donburi.World, fraction float64) {
	if r.Hidden {
		return
	}
	area := screen.Bounds()
	r.fraction = fraction
	r.build(world, physics.Bounds{
		Min: physics.Vec2{X: float64(area.Min.X), Y: float64(area.Min.Y)},
		Max: physics.Vec2{X: float64(area.Max.X), Y: float64(area.Max.Y)},
	})
	text := ""
	if r.shows(Stats) {
		text = statsText(systems.Stats(world))
		r.statsPanel(text)
	}
	if r.white == nil {
		r.white = ebiten.NewImage(3, 3) // every vertex samples the middle pixel
		r.white.Fill(color.White)
	}
	screen.DrawTriangles32(r.mesh.vertices, r.mesh.indices, r.white, nil)
	ebitenutil.DebugPrintAt(screen, text, area.Min.X+statsMargin, area.Min.Y+statsMargin)
}

// build fills the mesh with all that falls on screen, a box in pixels.
func (r *Renderer) build(world donburi.World, screen physics.Bounds) {
	if r.world != world {
		r.world = world
		r.bodies = donburi.NewQuery(filter.Contains(components.Position))
		r.joints = donburi.NewQuery(filter.Contains(components.Joint))
		r.pins = donburi.NewQuery(filter.Contains(components.Pin))
	}
	r.mesh.reset(screen)
	r.view = physics.Bounds{Min: r.Camera.ToWorld(r.mesh.clip.Min), Max: r.Camera.ToWorld(r.mesh.clip.Max)}
	if r.shows(Shapes | Bounds) {
		r.bodies.Each(world, r.body)
	}
	if r.shows(Joints) {
		r.joints.Each(world, r.joint)
		r.pins.Each(world, r.pin)
	}
	r.routes.draw(r)
	if r.shows(Velocities) {
		r.bodies.Each(world, r.velocity)
	}
	if r.shows(Contacts | Normals) {
		r.contacts = systems.Contacts(world, r.contacts[:0])
		for i := range r.contacts {
			r.contact(&r.contacts[i])
		}
	}
}

// shows reports whether any of details is switched on.
func (r *Renderer) shows(details Detail) bool {
	if r.Show == 0 {
		return details&Default != 0
	}
	return details&r.Show != 0
}

func (r *Renderer) pose(entry *donburi.Entry) physics.Pose {
	return systems.DrawPose(entry, r.fraction)
}

// get returns a component's data, or nil if the entry lacks it.
func get[T any](entry *donburi.Entry, component *donburi.ComponentType[T]) *T {
	if !entry.HasComponent(component) {
		return nil
	}
	return component.Get(entry)
}
