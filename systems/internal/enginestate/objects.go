package enginestate

// The byte form of a body and its collider.

import (
	"math"
	"math/bits"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/edit"
	"github.com/tendon2d/tendon/systems/internal/engine"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

const leastObjectSize = 8 + 1 + 2 + 2 + 6*8 + 1

type savedObject struct {
	body.Identity
	def                        edit.Def
	state                      body.State
	origin                     body.Pose
	still                      body.Stillness
	asleep, edited, teleported bool
	startsAsleep               bool
	carrier                    int // if it is a part: the place of the object whose body carries it, plus one

	// These are guessed unless the section for the same bits is there.
	mode                     body.Mode
	wasSupported, overloaded bool

	changed bool // by Restore
}

func stateFields(s *body.State) []*float64 {
	return []*float64{&s.Position.X, &s.Position.Y, &s.Velocity.X, &s.Velocity.Y, &s.Angle, &s.Spin}
}

// historyFields are where a body began the last tick, and where it has stayed for how long.
func historyFields(origin *body.Pose, still *body.Stillness) []*float64 {
	return []*float64{&origin.Center.X, &origin.Center.Y, &origin.Angle, &still.Anchor.Center.X, &still.Anchor.Center.Y, &still.Anchor.Angle, &still.Seconds}
}

// The settings of a Def are numbered, and only those that are not zero are stored. The last three are no floats.
const floatSettings, allSettings = 15, 18

func settingFields(d *edit.Def) [floatSettings]*float64 {
	return [...]*float64{
		&d.Mass, &d.GravityScale, &d.Material.Friction, &d.Material.Restitution, &d.Acceleration.X, &d.Acceleration.Y, &d.Force.X, &d.Force.Y,
		&d.Torque, &d.LinearDamping, &d.AngularDamping, &d.Side.X, &d.Side.Y, &d.SurfaceSpeed, &d.RollingResistance,
	}
}

func appendSettings(dst []byte, d *edit.Def) []byte {
	values := [allSettings]uint64{floatSettings: max(d.In, 1) ^ 1, d.Ignore, uint64(d.Group)}
	for i, x := range settingFields(d) {
		values[i] = math.Float64bits(*x)
	}
	present := 0
	for i, value := range &values {
		present |= int(table.Bit(value != 0)) << i
	}
	dst = wire.AppendCount(dst, present)
	for ; present != 0; present &= present - 1 {
		dst = wire.AppendUint64(dst, values[bits.TrailingZeros(uint(present))])
	}
	return dst
}

// readSettings reads those whose bits are present, into a Def that has its Shape or Tiles.
func readSettings(r *wire.Reader, d *edit.Def, present uint32) {
	whole := [allSettings - floatSettings]uint64{}
	for fields := settingFields(d); present != 0; present &= present - 1 {
		i, word := bits.TrailingZeros32(present), r.Words(1)
		switch {
		case word == nil:
			return
		case i >= floatSettings:
			whole[i-floatSettings] = word[0].Bits()
		case wire.Moderate(word):
			*fields[i] = word[0].Float()
		default:
			r.Fail("a body has a setting that is out of all range")
		}
	}
	d.Filter = collider.Filter{In: whole[0] ^ 1, Ignore: whole[1], Group: int64(whole[2])}
	if !d.HasShape() {
		d.ColliderDef = collider.Def{}
	}
}

func (s *State) appendObjects(dst []byte, w *engine.World, names Names) []byte {
	dst = wire.AppendCount(dst, len(s.order))
	for _, item := range s.order {
		o := item.object
		def, state, pending := w.DefOf(o), w.StateOf(o), w.Colliders.Pending(o.Collider)
		dst = names.AppendOwner(wire.AppendUint64(dst, item.serial), w.IdentityOf(o).Owner)
		status := &w.Bodies.Status[o.Body]
		dst = append(dst, byte(def.Kind), flagsOf(def.Turns, def.Sensor, status.Sleep != body.Awake, pending != 0, pending&collider.Teleported != 0,
			status.StartsAsleep, def.NeverSleeps, def.OneSided))
		dst = appendFields(names.AppendTiles(names.AppendShape(dst, def.Shape), def.Tiles), stateFields(&state))
		if def.Kind != body.Static {
			dst = appendFields(dst, historyFields(&w.Bodies.Motion[o.Body].Origin, &w.Bodies.Stillness[o.Body]))
		}
		dst = appendSettings(dst, &def)
	}
	return dst
}

func (o *savedObject) read(r *wire.Reader, names Names) {
	o.Serial = r.Uint64()
	o.Owner = names.ReadOwner(r)
	o.def.Kind = body.Kind(r.Byte())
	if flags := r.Byte(); !unpack(uint32(flags), &o.def.Turns, &o.def.Sensor, &o.asleep, &o.edited, &o.teleported,
		&o.startsAsleep, &o.def.NeverSleeps, &o.def.OneSided) {
		r.Fail("a body has the unknown flags %#x", flags)
	}
	o.readMotion(r, names)
	readSettings(r, &o.def, uint32(r.Index(1<<allSettings)))
	o.wasSupported = o.asleep
	if o.def.Kind != body.Static && !o.asleep {
		o.mode = body.Flying
	}
}

// readMotion reads from the shape to the settings.
func (o *savedObject) readMotion(r *wire.Reader, names Names) {
	o.def.Shape = names.ReadShape(r)
	o.def.Tiles = names.ReadTiles(r)
	readFields(r, stateFields(&o.state))
	if o.def.Kind != body.Static {
		readFields(r, historyFields(&o.origin, &o.still))
	}
}

// readObjects reads a list of objects, each by a call of read.
func (s *State) readObjects(r *wire.Reader, extent float64, read func(*savedObject)) {
	s.objects = table.Resize(s.objects, r.Count(leastObjectSize))
	clear(s.objects)
	var serial uint64
	for i := range s.objects {
		o := &s.objects[i]
		read(o)
		o.check(r, extent)
		if r.Err() != nil || o.Serial <= serial || o.Serial > s.lastSerial {
			r.Fail("body %d is out of order", i)
			return
		}
		serial = o.Serial
	}
}

// check tests only what Restore itself needs. The caller compares each Def and State
// with the game's components before they are simulated, and a body may truly have flown past every limit.
func (o *savedObject) check(r *wire.Reader, extent float64) {
	d, dynamic, shaped := &o.def, o.def.Kind == body.Dynamic, o.def.Shape != physics.Shape{}
	placed := math.Abs(o.state.Position.X) <= extent && math.Abs(o.state.Position.Y) <= extent && math.Abs(o.state.Angle) <= math.MaxFloat32
	switch {
	case d.Kind > body.Dynamic:
		r.Fail("a body is of the unknown kind %d", d.Kind)
	case dynamic != (d.Mass > 0) || d.Tiles != nil && (dynamic || shaped):
		r.Fail("a body's mass, shape and tiles do not go together")
	case shaped && d.Shape.Err() != nil:
		r.Fail("a body's shape is invalid")
	case d.Kind == body.Static && (!d.HasShape() || !placed):
		r.Fail("a static body has no shape, or is too far away")
	case !dynamic && o.asleep:
		r.Fail("a body that is not dynamic is asleep")
	case o.startsAsleep && (!dynamic || o.asleep):
		r.Fail("a body that is not dynamic, or not new, is to start asleep")
	}
	if d.Kind == body.Static {
		d.BodyDef = body.Def{}
		o.state.Velocity, o.state.Spin = physics.Vec2{}, 0
	}
}
