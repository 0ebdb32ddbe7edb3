package scene

// Dragging and dropping bodies with the mouse.

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// grip tags the joint by which the mouse holds a body.
var grip = donburi.NewTag("Grip")

func (s *Stage) useMouse() {
	for _, joint := range slices.Collect(s.All(grip)) {
		if s.Held(Click) && !s.Pressed(Click) {
			components.Joint.Get(joint).AnchorA = s.Input.Pointer
		} else {
			joint.Remove()
		}
	}
	if s.Pressed(Drop) {
		s.drop()
	} else if s.Pressed(Click) && !s.Scene.OwnsClick {
		s.click()
	}
}

func (s *Stage) click() {
	grabbed, occupied := s.grab()
	switch {
	case grabbed || s.Inspected && s.Clicked == nil:
	case s.Clicked != nil:
		s.Clicked(s.Input.Pointer)
	case !occupied:
		s.drop()
	}
}

// grab ties the body under the pointer to it. It reports whether it did, and whether anything was there.
func (s *Stage) grab() (grabbed, occupied bool) {
	const strongestPull = 30000 // in points per second²
	systems.Refresh(s.World)
	hits := systems.OverlapPoint(s.World, s.Input.Pointer, systems.Filter{}, nil)
	for _, hit := range hits {
		if body := s.World.Entry(systems.Owner(s.World, hit.Entity)); Dynamic(body) {
			force := systems.BodyOf(body).Mass * strongestPull / s.Camera.Zoom
			archetypes.Target(body.Entity(), s.Input.Pointer, force).Spawn(s.World, archetypes.Tag(grip), Colored(paint.Cream))
			return true, true
		}
	}
	return false, len(hits) > 0
}

// drop spawns a body at the pointer, of the same size on the screen in any scene.
func (s *Stage) drop() {
	size, count := 26/s.Camera.Zoom, s.World.Len()
	shapes := [...]physics.Shape{physics.Box(size, size), physics.Circle(size / 2), physics.Capsule(1.5*size, 0.7*size)}
	archetypes.Rigid(shapes[count%len(shapes)], Named("dropped"), Colored(paint.Bright(count)),
		archetypes.Set(components.Material, physics.Material{Friction: 0.6, Restitution: 0.2}),
		archetypes.Set(components.RollingResistance, 0.05),
	).Spawn(s.World, s.Input.Pointer.X, s.Input.Pointer.Y)
}
