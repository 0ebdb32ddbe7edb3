package bridge

// What package carve needs to read entities, and how the engine is told of a cut in static terrain.

import (
	"fmt"
	"math"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/edit"
)

// Cutting is the access that package carve has, during a call of one public function.
type Cutting struct{ check Arguments }

// Cutting returns the access that package carve needs.
func (w *World) Cutting(function string) Cutting { return Cutting{w.Check(function)} }

// CheckShape checks a shape and its pose, and reports them to OnError if they are not valid.
func (c Cutting) CheckShape(shape physics.Shape, pose physics.Pose) bool {
	return c.check.placedShape(shape, pose)
}

// CheckPoint is CheckShape for a point.
func (c Cutting) CheckPoint(name string, point physics.Vec2) bool {
	return c.check.vector(name, point, MaxCoordinate)
}

// Report tells OnError why an entity could not be cut.
func (c Cutting) Report(entity donburi.Entity, value string, err error) {
	c.check.entity = entity
	c.check.reject(value, fmt.Sprint(err))
}

// Place is where a living entity is, as the components have it now.
type Place struct {
	Root     donburi.Entity // of its family
	Position physics.Vec2
	Angle    float64
	Broken   bool
}

// PlaceOf returns an entity's Place. It reports false if the entity is disabled, has no valid pose, or is a part of nothing.
func (c Cutting) PlaceOf(entry *donburi.Entry) (Place, bool) {
	w := c.check.world
	m := w.mountOf(entry)
	if m.linkage != linked || m.disabled {
		return Place{}, false
	}
	root := w.Donburi.Entry(m.root)
	angle := ValueOf(root, components.Rotation)
	place := Place{m.root, PoseOf(root).ToWorld(m.offset), angle + m.angle, m.broken}
	return place, LookUp(root, components.Position) != nil && within(place.Position, MaxCoordinate) && math.Abs(place.Angle) <= MaxAngle
}

// Within reports whether an entity is another one, or is attached to that.
func (c Cutting) Within(entity, ancestor donburi.Entity) bool {
	for member := range c.check.world.lineage(entity) {
		if member == ancestor {
			return true
		}
	}
	return false
}

// MassOf returns the mass that an entity's Mass and Density give a shape.
func (Cutting) MassOf(entry *donburi.Entry, shape physics.Shape) float64 {
	return massOf(ValueOf(entry, components.Mass), ValueOf(entry, components.Density), shape)
}

// recut gives destructible static terrain its new shape, and disturbs only what is near the change. Any other edit of the row follows as usual.
func (s *bodySet) recut(t *bodyTable, o edit.Object, def *edit.Def) {
	if o.Body != body.World || def.Kind != body.Static || def.Carrier != body.World {
		return
	}
	if sim := s.world.engine; sim.CanRecut(o, def.Shape) && t.has(components.Destructible) {
		sim.Recut(o, def.Shape, &sim.Lengths)
	}
}
