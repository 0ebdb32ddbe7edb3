package setting

// Which property sets what.

import (
	"fmt"
	"math"

	"github.com/tendon2d/tendon/archetypes/internal/naming"
	"github.com/tendon2d/tendon/archetypes/internal/source"
)

const most = source.MaxCoordinate

// Reader applies one list of properties to the settings that they override.
type Reader struct {
	s             Settings
	solid, sensor Answer // as the list says outright
	area          bool   // the list makes water, a ladder or the like
}

// Over returns a reader that starts from s.
func Over(s Settings) Reader { return Reader{s: s} }

// Fault describes a property that has the name of a setting, and a value that does not suit it.
type Fault struct {
	Wanted string // what the value must be, or "" if there is no fault
	// Reserved is true for the basic settings, such as friction. Games also use the names
	// of the others, such as water, for their own purposes.
	Reserved bool
}

// Describe says what is wrong with a property.
func (f Fault) Describe(name, text string) string {
	return fmt.Sprintf("the property %.80s is %.40q; it must be %s", name, text, f.Wanted)
}

// LeftToGame is the warning for a property that did not stop the load.
func (f Fault) LeftToGame(name, text string) string {
	return f.Describe(name, text) + " to affect the body, so it is left to the game"
}

// Take applies one property, whose key is from [naming.Key]. With a fault, it changes nothing.
func (r *Reader) Take(key, text string) Fault {
	if text == "" { // the editors' default
		return Fault{}
	}
	v := &value{text: text}
	if r.takeRole(key, v) || r.takeBasic(key, v) {
		r.s.Mentioned = r.s.Mentioned || v.wanted == ""
		return Fault{v.wanted, true}
	}
	r.takeFurther(key, v)
	r.takeArea(key, v)
	return Fault{Wanted: v.wanted}
}

// Settings returns the result. It does not depend on the order of the properties.
func (r *Reader) Settings() Settings {
	s := r.s
	switch {
	case r.area && r.solid != Yes && r.sensor != No:
		s.Collides, s.Sensor = Yes, true
	case r.solid != Unsaid:
		s.Collides = r.solid
	}
	s.Blocks = s.Blocks || r.solid == Yes || r.sensor == No
	return s
}

// takeRole takes the properties that say whether and how something collides. It reports whether key is one of them.
func (r *Reader) takeRole(key string, v *value) bool {
	s := &r.s
	var flag bool
	switch key {
	case "solid", "collides":
		if v.flag(&flag) {
			r.solid = AnswerOf(flag)
		}
	case "collision", "collide", "collidable", "issolid":
		flag, ok := ParseFlag(v.text)
		if !ok { // games also use these names for other things
			return false
		}
		r.solid = AnswerOf(flag)
	case "bodytype":
		r.takeBodyType(v)
	case "sensor", "issensor":
		if v.flag(&s.Sensor) {
			r.sensor = AnswerOf(s.Sensor)
		}
		if r.sensor == Yes {
			s.Collides = Yes
		}
	case "oneway":
		if v.flag(&s.OneWay) && s.OneWay {
			s.Collides, s.Blocks = Yes, true
		}
	default:
		return false
	}
	return true
}

func (r *Reader) takeBodyType(v *value) {
	s := &r.s
	switch naming.Key(v.text) {
	case "static":
		s.BodyType = Static
	case "kinematic":
		s.BodyType = Kinematic
	case "dynamic":
		s.BodyType, s.Blocks = Dynamic, true
	case "none":
		s.BodyType = 0
	default:
		v.wanted = "static, kinematic, dynamic or none"
		return
	}
	s.Collides = AnswerOf(s.BodyType != 0)
}

// firm reads a number which, unless it is 0, suggests that the shape is solid.
func (r *Reader) firm(v *value, target *float64, least, most float64) bool {
	ok := v.number(target, least, most)
	r.s.Firm = r.s.Firm || ok && *target != 0
	return ok
}

// firmFlag is like firm, for a flag.
func (r *Reader) firmFlag(v *value, target *bool) {
	if v.flag(target) && *target {
		r.s.Firm = true
	}
}

// takeBasic reports whether key is one of the basic settings of a body.
func (r *Reader) takeBasic(key string, v *value) bool {
	s := &r.s
	switch key {
	case "friction":
		if v.number(&s.Material.Friction, 0, 1e6) {
			s.HasMaterial, s.Firm = true, true
		}
	case "restitution":
		if v.number(&s.Material.Restitution, 0, 1) {
			s.HasMaterial, s.Firm = true, true
		}
	case "density":
		r.firm(v, &s.density, 0, most)
	case "mass":
		r.firm(v, &s.mass, 0, 1e12)
	case "velocityx":
		r.firm(v, &s.Velocity.X, -most, most)
	case "velocityy":
		r.firm(v, &s.Velocity.Y, -most, most)
	case "angularvelocity":
		if r.firm(v, &s.AngularVelocity, -most, most) {
			s.AngularVelocity = float64(s.AngularVelocity * (math.Pi / 180))
		}
	case "surfacespeed":
		r.firm(v, &s.surfaceSpeed, -most, most)
	case "rollingresistance":
		r.firm(v, &s.rollingResistance, 0, most)
	case "fixedrotation":
		v.flag(&s.fixedRotation)
	case "gravityscale":
		v.number(&s.gravityScale, -most, most)
	case "lineardamping":
		v.number(&s.damping.Linear, 0, most)
	case "angulardamping":
		v.number(&s.damping.Angular, 0, most)
	case "collisionlayers":
		whole(v, &s.layers.In, 0, 1<<53)
	case "collisionignore":
		whole(v, &s.layers.Ignore, 0, 1<<53)
	case "collisiongroup":
		whole(v, &s.layers.Group, math.MinInt32, math.MaxInt32)
	case "tilekind":
		whole(v, &s.TileKind, math.MinInt32, math.MaxInt32)
	default:
		return false
	}
	return true
}

func (r *Reader) takeFurther(key string, v *value) {
	s := &r.s
	switch key {
	case "breakimpulse":
		r.firm(v, &s.BreakImpulse, 0, 1e18)
	case "breakable":
		if _, ok := ParseNumber(v.text); ok { // as a flag it gives no strength, and is the game's
			r.firm(v, &s.BreakImpulse, 0, 1e18)
		}
	case "destructible":
		r.firmFlag(v, &s.destructible)
	case "inertia":
		v.number(&s.inertia, 0, 1e18)
	case "centerofmassx":
		s.hasCenter = v.number(&s.centerOfMass.X, -most, most) || s.hasCenter
	case "centerofmassy":
		s.hasCenter = v.number(&s.centerOfMass.Y, -most, most) || s.hasCenter
	case "lockx":
		v.flag(&s.lock.X)
	case "locky":
		v.flag(&s.lock.Y)
	case "speedlimit":
		v.number(&s.speedLimit, 0, most)
	case "floorfriction":
		v.number(&s.floorFriction, 0, most)
	case "sidefriction":
		v.number(&s.sideFriction, 0, most)
	case "startasleep":
		v.flag(&s.startAsleep)
	case "neversleep":
		v.flag(&s.neverSleep)
	case "startdisabled":
		v.flag(&s.disabled)
	case "seessensors":
		v.flag(&s.seesSensors)
	case "onesided":
		r.firmFlag(v, &s.oneSided)
	case "eventspercell":
		v.flag(&s.EventsPerCell)
	}
}

// takeArea takes the properties that make a sensor act on what is inside it.
func (r *Reader) takeArea(key string, v *value) {
	s := &r.s
	flag := func(target *bool) { r.area = v.flag(target) && *target || r.area }
	number := func(target *float64, most float64) { r.area = v.number(target, -most, most) && *target != 0 || r.area }
	switch key {
	case "water":
		flag(&s.isWater)
	case "waterdensity":
		v.number(&s.water.Density, 0, most)
	case "waterdrag":
		v.number(&s.water.Drag, 0, most)
	case "flowx":
		v.number(&s.water.Flow.X, -most, most)
	case "flowy":
		v.number(&s.water.Flow.Y, -most, most)
	case "ladder":
		flag(&s.ladder)
	case "fieldx":
		number(&s.field.X, most)
	case "fieldy":
		number(&s.field.Y, most)
	case "replacegravity":
		flag(&s.replaceGravity)
	case "attractor":
		number(&s.attraction, 1e15)
	case "floorvelocityx":
		number(&s.floorVelocity.X, most)
	case "floorvelocityy":
		number(&s.floorVelocity.Y, most)
	}
}
