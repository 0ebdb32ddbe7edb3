package tiled

// The properties that become components.

import (
	"math"
	"strconv"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

type answer uint8

const (
	unsaid answer = iota
	yes
	no
)

func answerOf(flag bool) answer {
	if flag {
		return yes
	}
	return no
}

type bodyType uint8

const (
	static bodyType = iota + 1
	kinematic
	dynamic
)

// settings is what properties say about a body.
type settings struct {
	solid     answer // whether it is to collide at all
	mentioned bool   // some property below was given
	bodyType  bodyType

	sensor, oneWay, fixedRotation bool
	side                          physics.Vec2
	material                      physics.Material
	hasMaterial                   bool
	tileKind                      int32

	mass, density, gravityScale     float64
	velocity                        physics.Vec2
	angularVelocity                 float64
	damping                         components.DampingData
	surfaceSpeed, rollingResistance float64
	layers                          components.LayersData
}

func standardSettings() settings {
	return settings{material: physics.Material{Friction: 0.6}, gravityScale: 1}
}

// collides tells whether a tile's shape collides. The box of a tile with no shapes must be asked for.
func (s settings) collides(drawn bool) bool { return s.solid == yes || s.solid == unsaid && drawn }

// motion returns the body's type, which follows from the other settings if it was not given.
func (s settings) motion() bodyType {
	switch {
	case s.bodyType != 0:
		return s.bodyType
	case s.mass > 0:
		return dynamic
	case s.velocity != physics.Vec2{} || s.angularVelocity != 0:
		return kinematic
	}
	return static
}

// apply returns s with what the properties say, also those inside a class called physics or body.
func (r *reader) apply(s settings, properties Properties) settings {
	if !r.spend(&r.lookups, int64(len(properties)), Error{File: r.result.Files[0], Place: r.place}) {
		return s
	}
	for _, p := range properties {
		if p.key == "physics" || p.key == "body" {
			s = r.apply(s, p.Members)
		}
	}
	explicit := unsaid
	for _, p := range properties {
		value := setting{r, p}
		switch {
		case p.Type == "class" || p.Type == "list" || p.Value == "": // an empty text is Tiled's default
		case p.key == "solid" || p.key == "collides":
			explicit = answerOf(value.flag())
		case p.key == "collision" || p.key == "collide" || p.key == "collidable" || p.key == "issolid":
			if flag, ok := parseFlag(p.Value); ok { // games also use these names for other things
				explicit = answerOf(flag)
			}
		case s.take(value):
			s.mentioned = true
		}
	}
	if explicit != unsaid {
		s.solid = explicit
	}
	return s
}

// saidBy returns what the properties say by themselves.
func (r *reader) saidBy(properties Properties) settings {
	return r.apply(standardSettings(), properties)
}

// applyFlipped is apply for the properties of a tile, whose solid side is mirrored with it.
func (r *reader) applyFlipped(s settings, properties Properties, flip Flip) settings {
	s = r.apply(s, properties)
	if up := (physics.Vec2{Y: -1}); flip.apply(up) != up && r.saidBy(properties).oneWay {
		s.side = flip.apply(up)
	}
	return s
}

// take reports whether a property is one of the settings.
func (s *settings) take(v setting) bool {
	const most = maxCoordinate
	switch v.key {
	case "bodytype":
		s.bodyType = v.bodyType()
		s.solid = answerOf(s.bodyType != 0)
	case "sensor", "issensor":
		if s.sensor = v.flag(); s.sensor {
			s.solid = yes
		}
	case "oneway":
		if s.oneWay = v.flag(); s.oneWay {
			s.solid = yes
		}
	case "friction":
		s.material.Friction, s.hasMaterial = v.number(0, 1e6), true
	case "restitution":
		s.material.Restitution, s.hasMaterial = v.number(0, 1), true
	case "density":
		s.density = v.number(0, most)
	case "mass":
		s.mass = v.number(0, 1e12)
	case "fixedrotation":
		s.fixedRotation = v.flag()
	case "gravityscale":
		s.gravityScale = v.number(-most, most)
	case "velocityx":
		s.velocity.X = v.number(-most, most)
	case "velocityy":
		s.velocity.Y = v.number(-most, most)
	case "angularvelocity":
		s.angularVelocity = float64(v.number(-most, most) * (math.Pi / 180))
	case "lineardamping":
		s.damping.Linear = v.number(0, most)
	case "angulardamping":
		s.damping.Angular = v.number(0, most)
	case "surfacespeed":
		s.surfaceSpeed = v.number(-most, most)
	case "rollingresistance":
		s.rollingResistance = v.number(0, most)
	case "collisionlayers":
		s.layers.In = uint64(v.whole(0, 1<<53))
	case "collisionignore":
		s.layers.Ignore = uint64(v.whole(0, 1<<53))
	case "collisiongroup":
		s.layers.Group = v.whole(math.MinInt32, math.MaxInt32)
	case "tilekind":
		s.tileKind = int32(v.whole(math.MinInt32, math.MaxInt32))
	default:
		return false
	}
	return true
}

// setting is a property that must have a sound value. Text will do for a number or a flag.
type setting struct {
	r *reader
	Property
}

func (v setting) refuse(want string) {
	v.r.refuse(Error{File: v.file, Line: v.line, Place: v.r.place}, "the property %s is %.40q; it must be %s", v.Name, v.Value, want)
}

func (v setting) flag() bool {
	flag, ok := parseFlag(v.Value)
	if !ok {
		v.refuse("true or false")
	}
	return flag
}

func (v setting) number(least, most float64) float64 {
	x, ok := parseNumber(v.Value)
	if !ok || x < least || x > most {
		v.refuse("a number from " + strconv.FormatFloat(least, 'f', -1, 64) + " to " + strconv.FormatFloat(most, 'f', -1, 64))
		return 0
	}
	return x
}

func (v setting) whole(least, most float64) int64 {
	x := v.number(least, most)
	if x != math.Floor(x) {
		v.refuse("a whole number")
	}
	return int64(x)
}

func (v setting) bodyType() bodyType {
	switch propertyKey(v.Value) {
	case "static":
		return static
	case "kinematic":
		return kinematic
	case "dynamic":
		return dynamic
	case "none":
	default:
		v.refuse("static, kinematic, dynamic or none")
	}
	return 0
}

// body returns the archetype of an object.
func (s settings) body(shape physics.Shape) archetypes.Archetype {
	var body archetypes.Archetype
	switch motion := s.motion(); {
	case motion == static && s.sensor:
		body = archetypes.Trigger(shape)
	case motion == static:
		body = archetypes.Ground(shape)
	case motion == kinematic:
		body = archetypes.Platform(shape)
	case s.fixedRotation:
		body = archetypes.Body(shape)
	default:
		body = archetypes.Rigid(shape)
	}
	if s.motion() == dynamic {
		mass := s.mass
		if mass == 0 {
			mass = float64(s.density * shape.Area())
		}
		body = body.With(archetypes.Set(components.Mass, mass))
	}
	return body.With(s.options()...)
}

// options returns the components that objects and tile maps share.
func (s settings) options() []archetypes.Option {
	var options []archetypes.Option
	add := func(wanted bool, option archetypes.Option) {
		if wanted {
			options = append(options, option)
		}
	}
	moves, falls := s.motion() != static, s.motion() == dynamic
	add(s.sensor, archetypes.Tag(components.Sensor))
	add(s.oneWay, archetypes.Set(components.OneWay, components.OneWayData{Side: s.side}))
	add(s.hasMaterial, archetypes.Set(components.Material, s.material))
	add(s.surfaceSpeed != 0, archetypes.Set(components.SurfaceSpeed, s.surfaceSpeed))
	add(s.rollingResistance != 0, archetypes.Set(components.RollingResistance, s.rollingResistance))
	add(s.layers != components.LayersData{}, archetypes.Set(components.Layers, s.layers))
	add(moves, archetypes.Set(components.Velocity, s.velocity))
	add(moves && s.angularVelocity != 0 && !s.fixedRotation, archetypes.Set(components.AngularVelocity, s.angularVelocity))
	add(falls && s.gravityScale != 1, archetypes.Set(components.GravityScale, s.gravityScale))
	add(falls && s.damping != components.DampingData{}, archetypes.Set(components.Damping, s.damping))
	return options
}
