// Package setting turns the properties of Tiled and the fields of LDtk into components.
package setting

import (
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

// NothingSolid is the warning for a level through which everything would fall.
const NothingSolid = "nothing in the map collides with a body, since nothing is solid"

// Answer is a flag that may be left unsaid.
type Answer uint8

// The answers.
const (
	Unsaid Answer = iota
	Yes
	No
)

// AnswerOf returns Yes or No.
func AnswerOf(flag bool) Answer {
	if flag {
		return Yes
	}
	return No
}

// BodyType says how a body moves. It is 0 if it was not given.
type BodyType uint8

// The types of body.
const (
	Static BodyType = iota + 1
	Kinematic
	Dynamic
)

// Settings is what properties say about a body.
type Settings struct {
	Intent
	BodyType BodyType

	Sensor, OneWay bool
	Side           physics.Vec2
	Material       physics.Material
	HasMaterial    bool
	BreakImpulse   float64
	TileKind       int32
	EventsPerCell  bool

	Velocity        physics.Vec2
	AngularVelocity float64

	surface
	weight
}

// Intent is what properties say about whether something collides. It becomes no component.
type Intent struct {
	Collides  Answer
	Mentioned bool // a property was given that means nothing without a collider
	Firm      bool // a property was given that suggests a solid, such as friction
	Blocks    bool // a property says that it is solid, whatever it is called
}

// surface holds the settings that a tile cannot have alone, because they belong to its whole tile map.
type surface struct {
	surfaceSpeed, rollingResistance               float64
	layers                                        components.LayersData
	seesSensors, oneSided, destructible, disabled bool

	isWater, ladder, replaceGravity bool
	water                           components.WaterData
	field, floorVelocity            physics.Vec2
	attraction                      float64
}

// weight holds the settings of a dynamic body.
type weight struct {
	mass, density, inertia, gravityScale    float64
	centerOfMass                            physics.Vec2
	hasCenter                               bool
	damping                                 components.DampingData
	lock                                    components.LockData
	speedLimit, floorFriction, sideFriction float64
	fixedRotation, startAsleep, neverSleep  bool
}

// Standard returns the settings of something with no properties.
func Standard() Settings {
	return Settings{Material: physics.Material{Friction: 0.6}, weight: weight{gravityScale: 1}}
}

// TileCollides reports whether a tile's shape collides. The box of a tile with no shapes must be asked for.
func (s Settings) TileCollides(drawn bool) bool {
	return s.Collides == Yes || s.Collides == Unsaid && drawn
}

// Motion returns the body's type, which follows from the other settings if it was not given.
func (s Settings) Motion() BodyType {
	switch {
	case s.BodyType != 0:
		return s.BodyType
	case s.mass > 0:
		return Dynamic
	case s.Velocity != physics.Vec2{} || s.AngularVelocity != 0:
		return Kinematic
	}
	return Static
}

// Named returns the settings of a shape whose names say that it is a zone, or ground, or
// neither. A zone stays a sensor unless a property says outright that it is solid.
func (s Settings) Named(zone, ground bool) Settings {
	if !s.Sensor && !s.Blocks && (zone || !ground && s.Collides != Yes) {
		s.Sensor = true
		s.mass = 0 // a dynamic sensor would fall out of the world
	}
	return s
}

// OfTileMap returns the settings of the tile map that a tile with s must be in.
func (s Settings) OfTileMap() Settings {
	entity := Settings{BodyType: Static, surface: s.surface}
	if !s.Sensor { // areas do nothing on a solid tile, which can then share the usual tile map
		entity.isWater, entity.ladder, entity.attraction = false, false, 0
		entity.field, entity.floorVelocity = physics.Vec2{}, physics.Vec2{}
	}
	if s.Motion() == Kinematic {
		entity.BodyType, entity.Velocity = Kinematic, s.Velocity
	}
	return entity
}
