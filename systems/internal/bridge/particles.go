package bridge

// What package liquid needs of a world, and where the bridge's own answers include liquids.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/edit"
	"github.com/tendon2d/tendon/systems/internal/event"
	"github.com/tendon2d/tendon/systems/internal/query"
)

// Object returns what an entity has become in the engine, or the zero value.
func (w *World) Object(entity donburi.Entity) edit.Object { return w.objectOf(entity) }

// Particles is the access that package liquid has.
type Particles struct{ w *World }

// Particles returns the access that package liquid needs.
func (w *World) Particles() Particles { return Particles{w} }

// Note keeps a fault for Report, or else for the tick.
func (p Particles) Note(fault Fault) { p.w.faults = append(p.w.faults, fault) }

// Report passes the faults to OnError, which may edit the world.
func (p Particles) Report() { p.w.reportFaults() }

// Announce adds an event to those of the tick that has just been resolved.
func (p Particles) Announce(e *event.Event) { p.w.addEvent(e) }

// Reject reports a bad argument of a public function.
func (p Particles) Reject(function string, entity donburi.Entity, value, reason string) {
	Arguments{p.w, function, entity}.reject(value, reason)
}

// CheckPlace checks the shape, the pose and the velocity that a public function was given.
func (p Particles) CheckPlace(function string, entity donburi.Entity, shape physics.Shape, at physics.Pose, velocity physics.Vec2) bool {
	check := Arguments{p.w, function, entity}
	return check.placedShape(shape, at) && check.vector("the velocity", velocity, MaxSpeed)
}

// FindsSensors reports whether the present query does.
func (p Particles) FindsSensors() bool { return p.w.filter.Sensors }

// Reaches reports whether no wall that the present query admits hides a point from a blast.
func (p Particles) Reaches(blast query.Blast, point physics.Vec2) bool {
	return p.w.engine.Query.Reaches(&blast, point, &p.w.filter)
}

// WakePushed wakes the bodies that the game has given a force for the coming tick, which the engine would do only later.
func (p Particles) WakePushed() {
	bodies := p.w.engine.Bodies
	for _, f := range p.w.forces {
		if id := p.w.objectOf(f.Entity).Body; bodies.Of(id).InvMass != 0 && (f.Force != physics.Vec2{} || f.Torque != 0) {
			bodies.Wake(id)
		}
	}
}

// Fluid is the Extension of [Liquids].
type Fluid interface {
	// Refresh reads the game's edits, so that queries see them.
	Refresh()
	// Asleep reports whether an entity is a liquid that sleeps.
	Asleep(donburi.Entity) bool
	// Explode pushes the particles that the present query admits away from a blast.
	Explode(blast query.Blast, impulse float64)
}

// Fluid returns the world's liquids, or nil if it has had none.
func (w *World) Fluid() Fluid {
	f, _ := w.Extended(Liquids).(Fluid)
	return f
}
