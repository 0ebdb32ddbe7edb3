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
	savedSqueezed
	bodyFlagsEnd

	savedKind = 3
	// settingsShift is where a bit for each of a Def's settings begins, which is set unless that is zero.
	settingsShift = 14
)

type savedBody struct {
	serial, owner uint64
	flags         uint32
	changed       bool
	state         State
	origin        spot
	anchor        spot
	still         float64
	shape         physics.Shape
	tiles         Tiles
	settings      []wire.Word // those that are not zero, in the data
}

// settings is the numbers of a Def, most of which are zero. The last three are no floats.
type settings [18]uint64

const floatSettings = 15

func (d *Def) settings(s *settings) (present uint32) {
	f := math.Float64bits
	s[0], s[1], s[2], s[3] = f(d.Mass), f(d.GravityScale), f(d.Material.Friction), f(d.Material.Restitution)
	s[4], s[5], s[6], s[7], s[8] = f(d.Acceleration.X), f(d.Acceleration.Y), f(d.Force.X), f(d.Force.Y), f(d.Torque)
	s[9], s[10], s[11], s[12], s[13], s[14] = f(d.LinearDamping), f(d.AngularDamping), f(d.Side.X), f(d.Side.Y), f(d.Belt), f(d.Rolling)
	s[15], s[16], s[17] = d.In^1, d.Ignore, uint64(d.Group)
	bit := wire.Bit
	present = bit(s[0] != 0) | bit(s[1] != 0)<<1 | bit(s[2] != 0)<<2 | bit(s[3] != 0)<<3
	if s[4]|s[5]|s[6]|s[7]|s[8]|s[9]|s[10]|s[11]|s[12]|s[13]|s[14]|s[15]|s[16]|s[17] != 0 {
		for i := 4; i < len(s); i++ {
			present |= bit(s[i] != 0) << i
		}
	}
	return present
}

func (b *savedBody) def() Def {
	var s settings
	for i, left := 0, b.flags>>settingsShift; left != 0; i, left = i+1, left&(left-1) {
		s[bits.TrailingZeros32(left)] = b.settings[i].Bits()
	}
	f := math.Float64frombits
	d := Def{Kind: b.kind(), Turns: b.flags&savedTurns != 0, Sensor: b.flags&savedSensor != 0, Shape: b.shape, Tiles: b.tiles}
	d.Mass, d.GravityScale, d.Material.Friction, d.Material.Restitution = f(s[0]), f(s[1]), f(s[2]), f(s[3])
	d.Acceleration.X, d.Acceleration.Y, d.Force.X, d.Force.Y, d.Torque = f(s[4]), f(s[5]), f(s[6]), f(s[7]), f(s[8])
	d.LinearDamping, d.AngularDamping, d.Side.X, d.Side.Y, d.Belt, d.Rolling = f(s[9]), f(s[10]), f(s[11]), f(s[12]), f(s[13]), f(s[14])
	d.In, d.Ignore, d.Group = s[15]^1, s[16], int64(s[17])
	return d
}

// defines reports whether d is b's Def, to the last bit.
func (b *savedBody) defines(d *Def) bool {
	var s settings
	present := d.settings(&s)
	if b.flags>>settingsShift != present || b.flags&(savedKind|savedTurns|savedSensor) != d.flags() || b.shape != d.Shape || b.tiles != d.Tiles {
		return false
	}
	for i := 0; present != 0; i, present = i+1, present&(present-1) {
		if b.settings[i].Bits() != s[bits.TrailingZeros32(present)] {
			return false
		}
	}
	return true
}

func (d *Def) flags() uint32 {
	return uint32(d.Kind) | wire.Bit(d.Turns)*savedTurns | wire.Bit(d.Sensor)*savedSensor
}

func (b *savedBody) kind() Kind { return Kind(b.flags & savedKind) }

type outlineKind uint8

const (
	noOutline outlineKind = iota
	convexOutline
	compoundOutline
	tiledOutline
)

func (b *savedBody) outline() outlineKind {
	if b.tiles != nil {
		return tiledOutline
	}
	return outlineKind(min(b.shape.NumParts(), int(compoundOutline)))
}

func (b *Body) save(dst []byte, names Names) []byte {
	d, bit := &b.Def, wire.Bit
	var values settings
	present := d.settings(&values)
	flags := d.flags() | bit(b.asleep)*savedAsleep | bit(b.awake)*savedAwake | bit(b.supported)*savedSupported |
		bit(b.rested)*savedRested | bit(b.edited)*savedEdited | bit(b.displaced)*savedDisplaced | bit(b.squeezed)*savedSqueezed
	dst = wire.AppendUint32(names.AppendOwner(wire.AppendUint64(dst, b.Serial), b.Owner), flags|present<<settingsShift)
	dst, n := wire.AppendWords(names.AppendTiles(names.AppendShape(dst, d.Shape), d.Tiles), motionWords(d.Kind))
	n[0].Set(b.Position.X)
	n[1].Set(b.Position.Y)
	n[2].Set(b.Velocity.X)
	n[3].Set(b.Velocity.Y)
	n[4].Set(b.Angle)
	n[5].Set(b.Spin)
	if d.Kind != Static {
		n[6].Set(b.origin.center.X)
		n[7].Set(b.origin.center.Y)
		n[8].Set(b.origin.angle)
		n[9].Set(b.anchor.center.X)
		n[10].Set(b.anchor.center.Y)
		n[11].Set(b.anchor.angle)
		n[12].Set(b.still)
	}
	for ; present != 0; present &= present - 1 {
		dst = wire.AppendUint64(dst, values[bits.TrailingZeros32(present)])
	}
	return dst
}

func motionWords(kind Kind) int {
	if kind == Static {
		return 6
	}
	return 13
}

// read checks only what Restore itself needs. The caller compares each Def and
// State with the game's components before they are simulated, and a mover may
// truly have flown past every limit.
func (b *savedBody) read(r *wire.Reader, names Names, extent float64) {
	b.serial, b.owner, b.flags = r.Uint64(), names.ReadOwner(r), r.Uint32()
	b.shape, b.tiles = names.ReadShape(r), names.ReadTiles(r)
	kind, present := b.kind(), b.flags>>settingsShift
	n := r.Words(motionWords(kind) + bits.OnesCount32(present))
	if n == nil {
		return
	}
	pair := func(i int) physics.Vec2 { return physics.Vec2{X: n[i].Float(), Y: n[i+1].Float()} }
	b.state, b.settings = State{pair(0), pair(2), n[4].Float(), n[5].Float()}, n[motionWords(kind):]
	if b.origin, b.anchor, b.still = (spot{}), (spot{}), 0; kind != Static {
		b.origin, b.anchor, b.still = spot{pair(6), n[8].Float()}, spot{pair(9), n[11].Float()}, n[12].Float()
	}

	const ofDynamic = savedAsleep | savedSupported | savedRested | savedSqueezed
	switch {
	case kind > Dynamic || b.flags&(1<<settingsShift-1) >= bodyFlagsEnd:
		r.Fail("a body has the unknown flags %#x", b.flags)
	case !wire.Moderate(b.settings[:bits.OnesCount32(present&(1<<floatSettings-1))]):
		r.Fail("a body has a setting that is out of all range")
	case kind == Dynamic && (present&1 == 0 || b.settings[0].Float() <= 0 || b.tiles != nil) || b.tiles != nil && b.shape != physics.Shape{}:
		r.Fail("a body's mass, shape and tiles do not go together")
	case b.shape != physics.Shape{} && b.shape.Err() != nil:
		r.Fail("a body's shape is invalid")
	case kind == Static && (b.flags&(savedAwake|ofDynamic) != 0 || !wire.Moderate(n[:6]) || max(math.Abs(n[0].Float()), math.Abs(n[1].Float())) > extent):
		r.Fail("a static body is awake, asleep or too far away")
	case kind == Kinematic && b.flags&savedAsleep != 0:
		r.Fail("a kinematic body is asleep")
	}
}

// restore sets what b carries from tick to tick, beside its Def and State.
func (b *Body) restore(saved *savedBody) {
	flags := saved.flags
	b.asleep, b.awake, b.supported, b.rested = flags&savedAsleep != 0, flags&savedAwake != 0, flags&savedSupported != 0, flags&savedRested != 0
	b.edited, b.displaced, b.stirred, b.moved = flags&savedEdited != 0, flags&savedDisplaced != 0, false, false
	b.squeezed, b.falls = flags&savedSqueezed != 0, false
	if b.anchor, b.still = saved.anchor, saved.still; b.awake {
		b.origin = saved.origin
	}
}
