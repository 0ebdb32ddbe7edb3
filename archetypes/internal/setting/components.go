package setting

// The components that settings stand for.

import (
	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

// Tile returns the tile for a shape about the centre of its cell.
func (s Settings) Tile(shape physics.Shape) components.Tile {
	tile := components.Tile{
		Shape: shape, OneWay: s.OneWay, Side: s.Side, Sensor: s.Sensor, Kind: s.TileKind,
		HasMaterial: s.HasMaterial, BreakImpulse: s.BreakImpulse, EventsPerCell: s.EventsPerCell,
	}
	if s.HasMaterial {
		tile.Material = s.Material
	}
	return tile
}

// Body returns the archetype of an object.
func (s Settings) Body(shape physics.Shape) archetypes.Archetype {
	var body archetypes.Archetype
	switch motion := s.Motion(); {
	case motion == Static && s.Sensor:
		body = archetypes.Trigger(shape)
	case motion == Static:
		body = archetypes.Ground(shape)
	case motion == Kinematic:
		body = archetypes.Platform(shape)
	case s.fixedRotation:
		body = archetypes.Body(shape)
	default:
		body = archetypes.Rigid(shape)
	}
	if s.Motion() == Dynamic {
		body = body.With(s.dynamicOptions(shape)...)
	}
	return body.With(s.Options()...)
}

type optionList []archetypes.Option

func (l *optionList) add(wanted bool, option archetypes.Option) {
	if wanted {
		*l = append(*l, option)
	}
}

// Options returns the components that objects and tile maps share.
func (s Settings) Options() []archetypes.Option {
	var l optionList
	var none physics.Vec2
	moves := s.Motion() != Static
	l.add(s.Sensor, archetypes.Tag(components.Sensor))
	l.add(s.seesSensors, archetypes.Tag(components.SeesSensors))
	l.add(s.OneWay, archetypes.Set(components.OneWay, components.OneWayData{Side: s.Side}))
	l.add(s.oneSided, archetypes.Tag(components.OneSided))
	l.add(s.HasMaterial, archetypes.Set(components.Material, s.Material))
	l.add(s.surfaceSpeed != 0, archetypes.Set(components.SurfaceSpeed, s.surfaceSpeed))
	l.add(s.rollingResistance != 0, archetypes.Set(components.RollingResistance, s.rollingResistance))
	l.add(s.layers != components.LayersData{}, archetypes.Set(components.Layers, s.layers))
	l.add(s.BreakImpulse != 0, archetypes.Set(components.Breakable, components.BreakableData{Impulse: s.BreakImpulse}))
	l.add(s.destructible, archetypes.Tag(components.Destructible))
	l.add(s.disabled, archetypes.Tag(components.Disabled))
	l.add(moves, archetypes.Set(components.Velocity, s.Velocity))
	l.add(moves && s.AngularVelocity != 0 && !s.fixedRotation, archetypes.Set(components.AngularVelocity, s.AngularVelocity))

	l.add(s.isWater, archetypes.Set(components.Water, s.water))
	l.add(s.ladder, archetypes.Tag(components.Ladder))
	l.add(s.hasField(), archetypes.Set(components.Field, components.FieldData{Acceleration: s.field, ReplaceGravity: s.replaceGravity && s.attraction == 0}))
	l.add(s.attraction != 0, archetypes.Set(components.Attractor, components.AttractorData{Strength: s.attraction, ReplaceGravity: s.replaceGravity}))
	l.add(s.floorVelocity != none, archetypes.Set(components.MovingFloor, components.MovingFloorData{Velocity: s.floorVelocity}))
	return l
}

// hasField is also true for replaceGravity alone, which makes a zone with no gravity.
func (s Settings) hasField() bool {
	return s.field != physics.Vec2{} || s.replaceGravity && s.attraction == 0
}

func (s Settings) dynamicOptions(shape physics.Shape) []archetypes.Option {
	mass := s.mass
	if mass == 0 {
		mass = float64(s.density * shape.Area())
	}
	l := optionList{archetypes.Set(components.Mass, mass)}
	l.add(s.density != 0, archetypes.Set(components.Density, s.density))
	l.add(s.inertia != 0, archetypes.Set(components.Inertia, s.inertia))
	l.add(s.hasCenter, archetypes.Set(components.CenterOfMass, s.centerOfMass))
	l.add(s.gravityScale != 1, archetypes.Set(components.GravityScale, s.gravityScale))
	l.add(s.damping != components.DampingData{}, archetypes.Set(components.Damping, s.damping))
	l.add(s.lock != components.LockData{}, archetypes.Set(components.Lock, s.lock))
	l.add(s.speedLimit != 0, archetypes.Set(components.SpeedLimit, s.speedLimit))
	l.add(s.floorFriction != 0, archetypes.Set(components.FloorFriction, s.floorFriction))
	l.add(s.sideFriction != 0, archetypes.Set(components.SideFriction, s.sideFriction))
	l.add(s.startAsleep, archetypes.Tag(components.StartAsleep))
	l.add(s.neverSleep, archetypes.Tag(components.NeverSleep))
	return l
}
