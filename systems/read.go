package systems

// Reading one entity's components as a body, and checking them.

import (
	"fmt"
	"math"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/engine"
)

// defaultMaterial is that of a body without the component.
var defaultMaterial = physics.Material{Friction: 0.6}

// reader reads one row, and keeps its first fault.
type reader struct {
	row   int
	known string    // the component that is already reported
	bad   string    // the first bad component
	fault *BadValue // for it, unless it is known
}

// value returns the row's value in c, or absent if there is no such column.
func value[T comparable](r *reader, c *column[T], absent T) T {
	if c == nil {
		return absent
	}
	if stored := c.get(r.row); stored != nil {
		return *stored
	}
	if r.fails(c.component.Name()) {
		r.fault.Value, r.fault.Reason = "nil", "give Set a pointer to a value, or use SetValue"
	}
	return absent
}

// fails notes a bad component, and reports whether r.fault is new and needs its value and reason.
func (r *reader) fails(component string) bool {
	if r.bad != "" {
		return false
	}
	if r.bad = component; component != r.known {
		r.fault = &BadValue{Component: component}
	}
	return r.fault != nil
}

func (r *reader) vector(c *column[physics.Vec2], limit float64) physics.Vec2 {
	v := value(r, c, physics.Vec2{})
	if !within(v, limit) && r.fails(c.component.Name()) {
		r.fault.Value, r.fault.Reason = fmt.Sprint(v), beyond(limit)
	}
	return v
}

func (r *reader) number(c *column[float64], absent, low, high float64) float64 {
	x := value(r, c, absent)
	if !(x >= low && x <= high) && r.fails(c.component.Name()) {
		r.fault.Value, r.fault.Reason = fmt.Sprint(x), fmt.Sprintf("it must be from %g to %g", low, high)
	}
	return x
}

func (r *reader) read(t *table) (def engine.Def, motion engine.State) {
	motion = engine.State{
		Position: r.vector(t.position, MaxCoordinate), Velocity: r.vector(t.velocity, MaxSpeed),
		Angle: r.number(t.rotation, 0, -MaxAngle, MaxAngle), Spin: r.number(t.spin, 0, -MaxAngularVelocity, MaxAngularVelocity),
	}
	def = engine.Def{Kind: t.kind, Turns: t.spin != nil, Sensor: t.sensor}
	r.readOutline(t, &def)
	r.readSurface(t, &def)
	if r.bad == "" && t.kind != engine.Static {
		r.readDrive(t, &def)
	}
	return def, motion
}

func (r *reader) readOutline(t *table, def *engine.Def) {
	if t.shape != nil {
		def.Shape = value(r, t.shape, physics.Shape{})
		if err := def.Shape.Err(); err != nil && r.fails("Shape") {
			r.fault.Value, r.fault.Reason = "invalid", err.Error()
		}
	}
	if t.tiles != nil {
		grid := value(r, t.tiles, components.TileMapData{}).TileGrid
		if grid != nil && grid.CellSize() != (physics.Vec2{}) {
			def.Tiles = tileSource{grid}
		} else if r.fails("TileMap") {
			r.fault.Value, r.fault.Reason = "without a grid", "make one with components.NewTileGrid or ParseTileGrid"
		}
	}
}

func (r *reader) readSurface(t *table, def *engine.Def) {
	def.Material = value(r, t.material, defaultMaterial)
	if m := def.Material; !(m.Friction >= 0 && m.Friction <= maxFactor && m.Restitution >= 0 && m.Restitution <= 1) && r.fails("Material") {
		r.fault.Value, r.fault.Reason = fmt.Sprintf("%+v", m), fmt.Sprintf("Friction must be from 0 to %g, and Restitution from 0 to 1", maxFactor)
	}
	layers := value(r, t.layers, components.LayersData{})
	def.In, def.Ignore, def.Group = max(layers.In, 1), layers.Ignore, layers.Group
	if t.oneWay != nil {
		side := value(r, t.oneWay, components.OneWayData{}).Side
		if def.Side = solidSide(side); !within(side, math.MaxFloat64) && r.fails("OneWay") {
			r.fault.Value, r.fault.Reason = fmt.Sprint(side), "its Side must be finite"
		}
	}
	def.Belt, def.Rolling = r.number(t.surfaceSpeed, 0, -MaxSpeed, MaxSpeed), r.number(t.rolling, 0, 0, maxFactor)
}

// solidSide returns a one-way surface's side at length 1. The zero vector means above.
func solidSide(side physics.Vec2) physics.Vec2 {
	if side == (physics.Vec2{}) {
		return physics.Vec2{Y: -1}
	}
	return side.Unit()
}

func (r *reader) readDrive(t *table, def *engine.Def) {
	def.Acceleration = r.vector(t.acceleration, MaxAcceleration)
	damping := value(r, t.damping, components.DampingData{})
	def.LinearDamping, def.AngularDamping = damping.Linear, damping.Angular
	if !(min(damping.Linear, damping.Angular) >= 0 && max(damping.Linear, damping.Angular) <= maxFactor) && r.fails("Damping") {
		r.fault.Value, r.fault.Reason = fmt.Sprintf("%+v", damping), fmt.Sprintf("each rate must be from 0 to %g", maxFactor)
	}
	if t.kind != engine.Dynamic {
		return
	}
	mass := value(r, t.mass, 0)
	if mass != 0 && !(mass >= MinMass && mass <= MaxMass) {
		if r.fails("Mass") {
			r.fault.Value, r.fault.Reason = fmt.Sprint(mass), fmt.Sprintf("it must be from %g to %g, or 0 for the shape's area", MinMass, MaxMass)
		}
		return
	}
	def.Mass = massOf(mass, def.Shape)
	def.GravityScale, def.Force = r.number(t.gravityScale, 1, -maxFactor, maxFactor), r.vector(t.force, MaxAcceleration*def.Mass)
	most := MaxAcceleration * max(def.Shape.Inertia(def.Mass), def.Mass)
	def.Torque = r.number(t.torque, 0, -most, most)
}

// massOf returns the mass that a Mass component means.
func massOf(mass float64, shape physics.Shape) float64 {
	switch {
	case mass != 0:
		return mass
	case shape.Area() == 0:
		return 1
	}
	return max(MinMass, min(shape.Area(), MaxMass))
}
