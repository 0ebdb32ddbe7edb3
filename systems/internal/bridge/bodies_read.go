package bridge

// Reading and checking one entity's components as a body.

import (
	"fmt"
	"math"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/edit"
)

// defaultMaterial is the material of a body without the component.
var defaultMaterial = physics.Material{Friction: 0.6}

// readBody reads the row of an entity that is no part itself, and has these.
func (r *reader) readBody(t *bodyTable, w *World, parts []donburi.Entity) (def edit.Def, motion body.State) {
	motion = body.State{
		Position: r.vector(t.position, MaxCoordinate), Velocity: r.vector(t.velocity, MaxSpeed),
		Angle: r.number(t.rotation, 0, -MaxAngle, MaxAngle), Spin: r.number(t.spin, 0, -MaxAngularVelocity, MaxAngularVelocity),
	}
	def = edit.Def{BodyDef: body.Def{Kind: t.kind, Turns: t.spin != nil, NeverSleeps: t.neverSleeps}}
	r.readShape(t, &def)
	if def.HasShape() {
		r.readSurface(t, &def)
	}
	if r.bad == "" && t.kind != body.Static {
		r.readDynamics(t, &def, w, parts)
		motion.Velocity = def.Free(motion.Velocity)
	}
	return def, motion
}

func (r *reader) readShape(t *bodyTable, def *edit.Def) {
	if t.shape != nil {
		def.Shape = value(r, t.shape, physics.Shape{})
		if err := def.Shape.Err(); err != nil && r.fails("Shape") {
			r.explain("invalid", err.Error())
		}
	}
	if t.tiles != nil {
		grid := value(r, t.tiles, components.TileMapData{}).TileGrid
		if grid != nil && grid.CellSize() != (physics.Vec2{}) {
			def.Tiles = TileSource{grid}
		} else if r.fails("TileMap") {
			r.explain("without a grid", "make one with components.NewTileGrid or ParseTileGrid")
		}
	}
}

func (r *reader) readSurface(t *bodyTable, def *edit.Def) {
	def.Sensor, def.SeesSensors = t.sensor, t.seesSensors
	def.OneSided = t.oneSided
	def.Material = value(r, t.material, defaultMaterial)
	m := def.Material
	if !(m.Friction >= 0 && m.Friction <= maxFactor && m.Restitution >= 0 && m.Restitution <= 1) && r.fails("Material") {
		r.explain(fmt.Sprintf("%+v", m), fmt.Sprintf("Friction must be from 0 to %g, and Restitution from 0 to 1", maxFactor))
	}
	layers := value(r, t.layers, components.LayersData{})
	def.In, def.Ignore, def.Group = max(layers.In, 1), layers.Ignore, layers.Group
	if t.oneWay != nil {
		side := value(r, t.oneWay, components.OneWayData{}).Side
		def.Side = solidSide(side)
		if !within(side, math.MaxFloat64) && r.fails("OneWay") {
			r.explain(fmt.Sprint(side), "its Side must be finite")
		}
	}
	def.SurfaceSpeed = r.number(t.surfaceSpeed, 0, -MaxSpeed, MaxSpeed)
	def.RollingResistance = r.number(t.rolling, 0, 0, maxFactor)
}

// solidSide returns a one-way surface's side at length 1. The zero vector means above.
func solidSide(side physics.Vec2) physics.Vec2 {
	if side == (physics.Vec2{}) {
		return physics.Vec2{Y: -1}
	}
	return side.Unit()
}

func (r *reader) readDynamics(t *bodyTable, def *edit.Def, w *World, parts []donburi.Entity) {
	def.Restraints = restraintsOf(value(r, t.lock, components.LockData{}), r.number(t.speedLimit, 0, 0, math.Inf(1)))
	def.Acceleration = r.vector(t.acceleration, MaxAcceleration)
	damping := value(r, t.damping, components.DampingData{})
	def.LinearDamping, def.AngularDamping = damping.Linear, damping.Angular
	if !(min(damping.Linear, damping.Angular) >= 0 && max(damping.Linear, damping.Angular) <= maxFactor) && r.fails("Damping") {
		r.explain(fmt.Sprintf("%+v", damping), fmt.Sprintf("each rate must be from 0 to %g", maxFactor))
	}
	if t.kind != body.Dynamic {
		return
	}
	own := r.readMass(t, def.Shape)
	if r.bad != "" {
		return
	}
	r.readDeformable(t, w, &own)
	sum, withParts := w.weighFamily(&own, parts)
	def.Mass = sum.mass
	if withParts || t.breakable != nil && t.breakable.seen[r.row].Broken || // it keeps its balance when its shape has gone
		own.center != nil || own.inertia != 0 {
		def.Balance = body.Balance{Balanced: true, Center: sum.center, Inertia: sum.inertia}
	}
	def.GravityScale = r.number(t.gravityScale, 1, -maxFactor, maxFactor)
	def.Force = r.vector(t.force, MaxAcceleration*def.Mass)
	most := MaxAcceleration * max(sum.inertia, def.Mass)
	def.Torque = r.number(t.torque, 0, -most, most)
}

func restraintsOf(lock components.LockData, speedLimit float64) body.Restraints {
	if speedLimit > 2*MaxSpeed { // no valid Velocity reaches it
		speedLimit = 0
	}
	return body.Restraints{LockX: lock.X, LockY: lock.Y, SpeedLimit: speedLimit}
}

func (r *reader) readMass(t *bodyTable, shape physics.Shape) massParts {
	p := massParts{shape: shape, mass: value(r, t.mass, 0), inertia: value(r, t.inertia, 0)}
	if p.mass != 0 && !(p.mass >= MinMass && p.mass <= MaxMass) && r.fails("Mass") {
		r.explain(fmt.Sprint(p.mass), fmt.Sprintf("it must be from %g to %g, or 0 for the shape's area", MinMass, MaxMass))
	}
	if p.inertia != 0 && !(p.inertia >= minInertia && p.inertia <= maxInertia) && r.fails("Inertia") {
		r.explain(fmt.Sprint(p.inertia), fmt.Sprintf("it must be from %g to %g, or 0 for that of the shape", minInertia, maxInertia))
	}
	p.density = r.number(t.density, 0, 0, maxDensity)
	if t.center != nil {
		r.vector(t.center, physics.MaxSize)
		p.center = t.center.get(r.row)
	}
	return p
}
