package render

// The inspector: its keys, its selection and what it shows.

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
	"github.com/tendon2d/tendon/systems/debugdraw"
)

// Inspector shows the overlay, the time of each system, and all about one entity: its components,
// contacts and loads, and why it is awake. The zero value is ready to use. While it is closed it costs nothing.
//
// F1 opens and closes it. While it is open, a click selects a body, the wheel scrolls, F2 pauses and F3 runs one tick.
// For other keys, do not call Update, and set the fields yourself.
type Inspector struct {
	// Open says whether it is shown.
	Open bool
	// Paused stops all of the game's systems while the inspector is open.
	Paused bool
	// Selected is the entity that is described.
	Selected donburi.Entity
	// Scroll is the number of lines of the description that are skipped.
	Scroll float64
	// Show chooses what the overlay draws. 0 means debugdraw.Default.
	Show debugdraw.Detail
	// Disabled makes Update ignore the keys, as in a game that you release.
	Disabled bool

	keyed   bool // whether Update is in use, so that its keys are worth listing
	overlay debugdraw.Renderer
	timer   systemTimer
	marks   Renderer
	panels  [2]panel // of the times, and of the selected entity
}

// Update obeys the keys and the mouse, which is at cursor on the camera's screen. It reports whether the
// game should run a tick. Call it from Ebitengine's Update. [Run] does that for you.
func (in *Inspector) Update(world donburi.World, camera Camera, cursor physics.Vec2) (tick bool) {
	in.keyed = !in.Disabled
	if in.Disabled {
		return in.obey(world, camera, request{})
	}
	_, wheel := ebiten.Wheel()
	return in.obey(world, camera, request{
		toggle: inpututil.IsKeyJustPressed(ebiten.KeyF1), pause: inpututil.IsKeyJustPressed(ebiten.KeyF2), step: repeats(ebiten.KeyF3),
		click: inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft), cursor: cursor, wheel: wheel,
	})
}

// repeats reports whether a key has just been pressed, or has been held for half a second.
func repeats(key ebiten.Key) bool {
	return inpututil.IsKeyJustPressed(key) || inpututil.KeyPressDuration(key) > max(ebiten.TPS()/2, 30)
}

// request is what the devices ask of the inspector.
type request struct {
	toggle, pause, step, click bool
	cursor                     physics.Vec2
	wheel                      float64
}

func (in *Inspector) obey(world donburi.World, camera Camera, r request) (tick bool) {
	if r.toggle {
		in.Open, in.Paused = !in.Open, false
	}
	if !in.Open {
		return true
	}
	if r.pause {
		in.Paused = !in.Paused
	}
	if r.step {
		in.Paused = true
	}
	if r.click {
		in.Select(world, camera, r.cursor)
	}
	in.Scroll -= r.wheel
	return r.step || !in.Paused
}

// Select selects the body at a pixel of the camera's screen, or none. Where there are several it
// takes the smallest, and then each of the others in turn if you select the pixel again.
func (in *Inspector) Select(world donburi.World, camera Camera, pixel physics.Vec2) {
	const reach = 3 // pixels, so that a segment or a bullet can be clicked
	near := physics.BoundsFromCenter(camera.ToWorld(pixel), physics.Vec2{}).Inflate(reach / camera.zoom())
	var found []donburi.Entity
	for _, hit := range systems.OverlapBounds(world, near, systems.Filter{Sensors: true}, nil) {
		if world.Valid(hit.Entity) && !slices.Contains(found, hit.Entity) {
			found = append(found, hit.Entity)
		}
	}
	slices.SortStableFunc(found, func(a, b donburi.Entity) int { return cmp.Compare(areaOf(world.Entry(a)), areaOf(world.Entry(b))) })
	next := slices.Index(found, in.Selected) + 1
	in.Selected, in.Scroll = donburi.Null, 0
	if len(found) > 0 {
		in.Selected = found[next%len(found)]
	}
}

// areaOf returns the area of an entity's Shape. That of a tile map counts as endless.
func areaOf(entry *donburi.Entry) float64 {
	if shape := get(entry, components.Shape); shape != nil {
		return shape.Area()
	}
	if soft := get(entry, components.Soft); soft != nil {
		return soft.Shape.Area()
	}
	if entry.HasComponent(components.Cord) {
		return 0
	}
	return math.Inf(1)
}

// Draw draws the inspector if it is open. Its arguments are like those of [Renderer.Draw]. Call it
// in every frame, open or not, since it also starts and stops the timing of the game's systems.
func (in *Inspector) Draw(screen *ebiten.Image, game *ecs.ECS, camera Camera, fraction float64) {
	if !in.Open {
		in.timer.watch(nil)
		return
	}
	in.timer.watch(game)
	pixels := camera.on(boundsOf(screen.Bounds()))
	in.overlay.Camera, in.overlay.Show = debugdraw.Camera{Position: pixels.Center, Zoom: pixels.Zoom}, in.Show
	in.overlay.DrawAt(screen, game.World, fraction)

	zoom := max(1, screen.Bounds().Dy()/480)
	times := append(in.timer.lines(), fmt.Sprintf("%.0f frames a second", ebiten.ActualFPS()))
	in.panels[0].draw(screen, append(times, in.help()...), zoom, bottomLeft)
	if !exists(game.World, in.Selected) {
		return
	}
	entry := game.World.Entry(in.Selected)
	in.mark(screen, entry, camera, fraction)
	room := (screen.Bounds().Dy()/zoom - 2*panelMargin) / letterHeight
	in.panels[1].draw(screen, in.scrolled(describe(entry), room), zoom, topRight)
}

func (in *Inspector) help() []string {
	switch {
	case !in.keyed:
		return []string{"click a body to inspect it"}
	case in.Paused:
		return []string{"click a body to inspect it", "F1 close  F2 RESUME  F3 step"}
	}
	return []string{"click a body to inspect it", "F1 close  F2 pause  F3 step"}
}

// scrolled returns those of lines that are shown in a panel with room for so many.
func (in *Inspector) scrolled(lines []string, room int) []string {
	room = max(room, 2)
	if !(in.Scroll > 0) || len(lines) <= room {
		in.Scroll = 0
	}
	if len(lines) <= room {
		return lines
	}
	in.Scroll = min(in.Scroll, float64(len(lines)-room))
	lines = lines[int(in.Scroll):]
	if len(lines) > room {
		lines = append(lines[:room-1], fmt.Sprintf("(scroll for %d more lines)", len(lines)-room+1))
	}
	return lines
}

// mark lightens the selected shape.
func (in *Inspector) mark(screen *ebiten.Image, entry *donburi.Entry, camera Camera, fraction float64) {
	light := SpriteData{Color: color.NRGBA{R: 255, G: 255, B: 255, A: 140}}
	marks, f := &in.marks, &figure{entry: entry, sprite: &light, pose: systems.DrawPose(entry, fraction)}
	marks.fraction = fraction
	marks.batch.begin(screen, camera)
	switch shape := get(entry, components.Shape); {
	case shape != nil && shape.Err() == nil:
		marks.drawShape(f)
	case entry.HasComponent(components.Soft):
		marks.drawSoft(f)
	case entry.HasComponent(components.Cord):
		marks.drawCord(f)
	}
	marks.batch.flush()
}
