package engine

// A body's byte form.

import (
	"math"
	"math/bits"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

const leastBodySize = 8 + 1 + 4 + 2 + 6*8

// The flags of a saved body, above its Kind.
const (
	savedTurns = 1 << (2 + iota)
	savedSensor
	savedAsleep
	savedAwake
	savedSupported
	savedRested
	savedEdited
	savedDisplaced
	bodyFlagsEnd

	savedKind = 3
	// settingsShift is where a bit for each of a Def's settings begins, which is set unless that is zero.
	settingsShift = 16
)

type savedBody struct {
	serial, owner uint64
	flags         uint32
	changed       bool
	state         State
	origin        spot
	anchor        spot
	still         float64
	def           Def
}

// settings is the numbers of a Def, most of which are zero.
type settings [16]uint64

func (d *Def) settings() settings {
	f := math.Float64bits
	return settings{
		f(d.Mass), f(d.GravityScale), f(d.Material.Friction), f(d.Material.Restitution),
		f(d.Acceleration.X), f(d.Acceleration.Y), f(d.Force.X), f(d.Force.Y), f(d.Torque),
		f(d.LinearDamping), f(d.AngularDamping), f(d.Side.X), f(d.Side.Y), f(d.Belt), f(d.Rolling),
		(d.In ^ 1) | d.Ignore | uint64(d.Group), // the three follow in its place
	}
}

func (d *Def) setSettings(s *settings) {
	f := math.Float64frombits
	d.Mass, d.GravityScale, d.Material.Friction, d.Material.Restitution = f(s[0]), f(s[1]), f(s[2]), f(s[3])
	d.Acceleration.X, d.Acceleration.Y, d.Force.X, d.Force.Y, d.Torque = f(s[4]), f(s[5]), f(s[6]), f(s[7]), f(s[8])
	d.LinearDamping, d.AngularDamping, d.Side.X, d.Side.Y, d.Belt, d.Rolling = f(s[9]), f(s[10]), f(s[11]), f(s[12]), f(s[13]), f(s[14])
}

const layersSetting = len(settings{}) - 1

func (b *Body) save(dst []byte, names Names) []byte {
	d, bit := &b.Def, wire.Bit
	values := d.settings()
	var present uint32
	for i, value := range &values {
		present |= bit(value != 0) << i
	}
	flags := uint32(d.Kind) | bit(d.Turns)*savedTurns | bit(d.Sensor)*savedSensor | bit(b.asleep)*savedAsleep | bit(b.awake)*savedAwake |
		bit(b.supported)*savedSupported | bit(b.rested)*savedRested | bit(b.edited)*savedEdited | bit(b.displaced)*savedDisplaced
	dst = wire.AppendUint32(names.AppendOwner(wire.AppendUint64(dst, b.Serial), b.Owner), flags|present<<settingsShift)
	dst = names.AppendTiles(names.AppendShape(dst, d.Shape), d.Tiles)
	dst = wire.AppendFloats(dst, b.Position.X, b.Position.Y, b.Velocity.X, b.Velocity.Y, b.Angle, b.Spin)
	if d.Kind != Static {
		dst = wire.AppendFloats(dst, b.origin.center.X, b.origin.center.Y, b.origin.angle, b.anchor.center.X, b.anchor.center.Y, b.anchor.angle, b.still)
	}
	for left := present &^ (1 << layersSetting); left != 0; left &= left - 1 {
		dst = wire.AppendUint64(dst, values[bits.TrailingZeros32(left)])
	}
	if values[layersSetting] != 0 {
		dst = wire.AppendUint64(wire.AppendUint64(wire.AppendUint64(dst, d.In), d.Ignore), uint64(d.Group))
	}
	return dst
}

// read checks only what Restore itself needs. The caller compares each Def and
// State with the game's components before they are simulated, and a mover may
// truly have flown past every limit.
func (b *savedBody) read(r *wire.Reader, names Names, extent float64) {
	b.serial, b.owner, b.flags = r.Uint64(), names.ReadOwner(r), r.Uint32()
	d := &b.def
	d.Kind, d.Turns, d.Sensor = Kind(b.flags&savedKind), b.flags&savedTurns != 0, b.flags&savedSensor != 0
	d.Shape, d.Tiles = names.ReadShape(r), names.ReadTiles(r)
	var n [13]float64
	if d.Kind == Static {
		r.Finite(n[:6])
	} else {
		r.Floats(n[:])
	}
	b.state = State{physics.Vec2{X: n[0], Y: n[1]}, physics.Vec2{X: n[2], Y: n[3]}, n[4], n[5]}
	b.origin, b.anchor, b.still = spot{physics.Vec2{X: n[6], Y: n[7]}, n[8]}, spot{physics.Vec2{X: n[9], Y: n[10]}, n[11]}, n[12]

	var values settings
	for left := b.flags >> settingsShift &^ (1 << layersSetting); left != 0; left &= left - 1 {
		value := r.Uint64()
		if values[bits.TrailingZeros32(left)] = value; !(math.Abs(math.Float64frombits(value)) <= math.MaxFloat64) {
			r.Fail("a body has a setting that is not finite")
		}
	}
	d.setSettings(&values)
	if d.In, d.Ignore, d.Group = 1, 0, 0; b.flags>>settingsShift>>layersSetting != 0 {
		d.In, d.Ignore, d.Group = r.Uint64(), r.Uint64(), int64(r.Uint64())
	}

	const ofDynamic = savedAsleep | savedSupported | savedRested
	switch {
	case d.Kind > Dynamic || b.flags&(1<<settingsShift-1) >= bodyFlagsEnd:
		r.Fail("a body has the unknown flags %#x", b.flags)
	case d.Kind == Dynamic && (!(d.Mass > 0) || d.Tiles != nil) || d.Tiles != nil && d.Shape != physics.Shape{}:
		r.Fail("a body's mass, shape and tiles do not go together")
	case d.Shape != physics.Shape{} && d.Shape.Err() != nil:
		r.Fail("a body's shape is invalid")
	case d.Kind == Static && (b.flags&(savedAwake|ofDynamic) != 0 || max(math.Abs(n[0]), math.Abs(n[1])) > extent):
		r.Fail("a static body is awake, asleep or too far away")
	case d.Kind == Kinematic && b.flags&savedAsleep != 0:
		r.Fail("a kinematic body is asleep")
	}
}

func (b *savedBody) solid() bool { return b.def.Tiles != nil || b.def.Shape != physics.Shape{} }

// restore sets what b carries from tick to tick, beside its Def and State.
func (b *Body) restore(saved *savedBody) {
	flags := saved.flags
	b.asleep, b.awake, b.supported, b.rested = flags&savedAsleep != 0, flags&savedAwake != 0, flags&savedSupported != 0, flags&savedRested != 0
	b.edited, b.displaced, b.stirred, b.moved = flags&savedEdited != 0, flags&savedDisplaced != 0, false, false
	if b.anchor, b.still = saved.anchor, saved.still; b.awake {
		b.origin = saved.origin
	}
}
