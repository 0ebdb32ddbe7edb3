// Package scene is what the demo's scenes share: input, a camera, names for the
// trace and a plain way to draw bodies. It needs no display, so a scene runs the
// same in a window, in a trace and in a test.
package scene

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
	"github.com/tendon2d/tendon/systems/render"
)

// Scene describes one of the demo's scenes.
type Scene struct {
	Name   string         // for -scene
	About  string         // one short line, for -list, the menu and the title
	Keys   []Key          // its own controls, shown on the screen
	View   physics.Bounds // what the camera shows at first; none means (0, 0) to (960, 540)
	Config systems.Config

	Pace  float64 // seconds of the scene for each second in a window; 0 means 1
	Loop  float64 // a window starts the scene again after this many of its seconds; 0 means never
	Trail float64 // seconds for which a trail lasts; 0 means 5

	// OwnsClick says that the scene uses the left mouse button, so that it does not drag or drop bodies.
	OwnsClick bool
	// ClickCaption, if set, says what the left button does, in a scene that has the hook Clicked.
	ClickCaption string
	// Shared says that something beside the stage depends on its world, so the mouse does not edit it and time does not run backwards.
	Shared bool
	// Keep lists the scene's own components, which go back when time runs
	// backwards. Nothing else does: state that changes belongs in one of them, and
	// a variable may hold only an entity that is never removed.
	Keep []systems.Kept

	// Build spawns the bodies and sets the stage's hooks.
	Build func(*Stage)
}

// Key names a control and says what it does.
type Key struct{ Name, Does string }

// Stage is a running scene.
type Stage struct {
	*ecs.ECS
	Scene  Scene
	Input  Input
	Camera paint.Camera
	Ticks  int     // since the start
	Time   float64 // seconds since the start
	// Fraction says how far the frame being drawn is between the last tick's start and its end.
	Fraction float64
	// Automatic takes the input from Autoplay, if the scene has that hook.
	Automatic bool
	// Inspected says that a click selects a body, so it does not drop one.
	Inspected bool
	// Art, if set, draws a loaded level. Bodies are then drawn plainly only if they have a Tint.
	Art *render.Renderer

	// The hooks, all optional.

	Control   func()                // before each tick's physics: turn input into components
	React     func()                // after it: read events
	Aim       func(seconds float64) // before each frame, with the time since the last: move the camera
	Clicked   func(physics.Vec2)    // before Control, for a click that drags no body, in place of dropping one
	Autoplay  func() Input          // the input for the next tick when the scene plays itself
	DrawBack  func(*paint.Canvas)   // beneath the bodies, through the camera
	DrawFront func(*paint.Canvas)   // over them, likewise
	Status    func() string         // a line for the top right of the screen, such as a score

	epoch   epoch
	wasHeld Buttons
	trails  map[donburi.Entity][]footprint
	queries map[donburi.IComponentType]*donburi.Query
}

// Start builds the scene in a new world.
func (scene Scene) Start() *Stage {
	s := newStage(scene, donburi.NewWorld())
	if scene.View != (physics.Bounds{}) {
		s.Camera = paint.Fit(scene.View)
	}
	s.AddSystem(s.beforePhysics)
	systems.Install(s.ECS, scene.Config)
	s.AddSystem(s.afterPhysics)
	scene.Build(s)
	s.extendTrails()
	return s
}

func newStage(scene Scene, world donburi.World) *Stage {
	return &Stage{
		ECS: ecs.NewECS(world), Scene: scene, Camera: paint.Screen(), Fraction: 1,
		queries: map[donburi.IComponentType]*donburi.Query{}, trails: map[donburi.Entity][]footprint{},
	}
}

// Step runs one tick under the given input.
func (s *Stage) Step(input Input) {
	s.Input = input
	s.Update()
}

func (s *Stage) beforePhysics(*ecs.ECS) {
	if s.Automatic && s.Autoplay != nil {
		s.Input = s.Autoplay()
	}
	if !s.Scene.Shared {
		s.useMouse()
	}
	if s.Control != nil {
		s.Control()
	}
}

func (s *Stage) afterPhysics(*ecs.ECS) {
	s.countTick()
	if s.React != nil {
		s.React()
	}
	s.extendTrails()
	s.wasHeld = s.Input.Buttons
}

// epoch is when the ticks began to have their present duration.
type epoch struct {
	ticks          int
	time, duration float64
}

// countTick divides rather than sums, so that tick 60 is at exactly 1 second.
func (s *Stage) countTick() {
	if duration := systems.TickDuration(s.World); duration != s.epoch.duration {
		s.epoch = epoch{s.Ticks, s.Time, duration}
	}
	s.Ticks++
	s.Time = s.epoch.time + float64(s.Ticks-s.epoch.ticks)/(1/s.epoch.duration)
}
