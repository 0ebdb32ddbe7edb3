package soft

// The stored form of the bodies. It is empty if there are none. Otherwise it is a byte with the number of the form, and then for each body:
//
//	its nodes, triangles or links, and the forces of its contacts and bearings, as in dynamics/state.go
//	f64 ×7     the Spacing or Thickness that it was built with, and its frame's position, velocity, angle and spin
//	u64 ×5     the signatures of its settings and of the ground round it, and its Layers' In, Ignore and Group
//	count ×2   of the entities that it is tied to, and of its touches
//	each touch u64 serial, u8 flags, i32 ×3 for its tile, and f64 ×7 for its force, point, normal and velocity
//
// Its entities are its own, those that it is tied to, and those that it touches. A soft body also has one shape.

import (
	"errors"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/event"
	"github.com/tendon2d/tendon/systems/internal/soft/dynamics"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

// form is the number of the stored form.
const form = 1

// The flags of a stored touch.
const (
	sensorFlag = 1 << iota
	firstFlag
	silentFlag
	perCellFlag
)

// Save implements [bridge.Extension].
func (s *world) Save(state *bridge.ExtensionState) {
	if len(s.all) > 0 {
		state.Data = append(state.Data, form)
	}
	for _, b := range s.all {
		state.Entities = append(state.Entities, b.Entity)
		data := b.Append(state.Data)
		if !b.IsCord() {
			state.Shapes = append(state.Shapes, b.recipe.shape)
		}
		p := &b.published
		data = wire.AppendFloats(data, b.recipe.size, p.Position.X, p.Position.Y, p.Velocity.X, p.Velocity.Y, p.Angle, p.Spin)
		for _, word := range [...]uint64{b.signature, b.ground, b.Filter.In, b.Filter.Ignore, uint64(b.Filter.Group)} {
			data = wire.AppendUint64(data, word)
		}
		state.Entities = append(state.Entities, b.tiedTo...)
		data = wire.AppendCount(wire.AppendCount(data, len(b.tiedTo)), len(b.touches))
		for i := range b.touches {
			state.Entities = append(state.Entities, b.touches[i].entity)
			data = appendTouch(data, &b.touches[i])
		}
		state.Data = data
	}
}

func appendTouch(dst []byte, t *touch) []byte {
	flags := sensorFlag*wire.Bit(t.sensor) | firstFlag*wire.Bit(t.first) | silentFlag*wire.Bit(t.silent) | perCellFlag*wire.Bit(t.tile.PerCell)
	dst = append(wire.AppendUint64(dst, t.serial), byte(flags))
	for _, word := range [...]int32{t.tile.Column, t.tile.Row, t.tile.Kind} {
		dst = wire.AppendUint32(dst, uint32(word))
	}
	return wire.AppendFloats(dst, t.force, t.at.Point.X, t.at.Point.Y, t.at.Normal.X, t.at.Normal.Y, t.at.Velocity.X, t.at.Velocity.Y)
}

func readTouch(r *wire.Reader) (t touch) {
	t.serial = r.Uint64()
	flags := r.Byte()
	t.sensor, t.first, t.silent = flags&sensorFlag != 0, flags&firstFlag != 0, flags&silentFlag != 0
	t.tile = event.Tile{Column: int32(r.Uint32()), Row: int32(r.Uint32()), Kind: int32(r.Uint32()), PerCell: flags&perCellFlag != 0}
	var n [7]float64
	dynamics.ReadNumbers(r, n[:])
	t.force, t.at = n[0], dynamics.Surface{Point: physics.V(n[1], n[2]), Normal: physics.V(n[3], n[4]), Velocity: physics.V(n[5], n[6])}
	return t
}

// reader reads a state, and takes its entities and shapes in order.
type reader struct {
	wire.Reader
	entities []donburi.Entity
	shapes   []physics.Shape
}

func newReader(state *bridge.ExtensionState) reader {
	r := reader{wire.NewReader(state.Data), state.Entities, state.Shapes}
	if r.Left() == 0 {
		return r
	}
	if stored := r.Byte(); stored != form {
		r.Fail("its soft bodies and cords are in form %d, and this release reads only form %d", stored, form)
	}
	return r
}

func take[T any](r *reader, list *[]T) (first T) {
	if len(*list) == 0 {
		r.Fail("a soft body or a cord lacks an entity or a shape")
		return first
	}
	first, *list = (*list)[0], (*list)[1:]
	return first
}

// body reads the next one into b, whose memory it uses again.
func (r *reader) body(b *Body) {
	b.Entity, b.recipe = take(r, &r.entities), recipe{}
	b.Read(&r.Reader)
	if !b.IsCord() {
		b.recipe.shape = take(r, &r.shapes)
	}
	var n [7]float64
	dynamics.ReadNumbers(&r.Reader, n[:])
	b.recipe.size, b.published = n[0], body.State{Position: physics.V(n[1], n[2]), Velocity: physics.V(n[3], n[4]), Angle: n[5], Spin: n[6]}
	b.signature, b.ground = r.Uint64(), r.Uint64()
	b.Filter.In, b.Filter.Ignore, b.Filter.Group = r.Uint64(), r.Uint64(), int64(r.Uint64())
	b.tiedTo, b.touches = b.tiedTo[:0], b.touches[:0]
	for range r.Index(len(r.entities) + 1) {
		b.tiedTo = append(b.tiedTo, take(r, &r.entities))
	}
	for range r.Count(1) {
		t := readTouch(&r.Reader)
		if t.entity = take(r, &r.entities); r.Err() != nil {
			return
		}
		b.touches = append(b.touches, t)
	}
}

// Check implements [bridge.Extension].
func (s *world) Check(state *bridge.ExtensionState) error {
	r := newReader(state)
	for r.Left() > 0 && r.Err() == nil {
		r.body(&s.checked)
	}
	if r.Err() == nil && len(r.entities)+len(r.shapes) > 0 {
		return errors.New("the soft bodies and cords leave entities or shapes over")
	}
	return r.Err()
}

// Restore implements [bridge.Extension].
func (s *world) Restore(state *bridge.ExtensionState) {
	s.engine, s.current = s.bridge.Engine(), true
	clear(s.byEntity)
	r, count := newReader(state), 0
	for r.Left() > 0 {
		if count == len(s.all) {
			s.all = append(s.all, &Body{world: s})
		}
		b := s.all[count]
		radius, spacing, from := b.Radius, b.Spacing, b.recipe
		r.body(b)
		b.Reconnect()
		b.ends, b.bonds, b.wettings = [2]components.CordEnd{}, b.bonds[:0], b.wettings[:0]
		if b.Radius != radius || b.Spacing != spacing || b.recipe != from {
			b.makeShapes()
		}
		if s.byEntity[b.Entity] == nil || b.Entity == donburi.Null {
			s.byEntity[b.Entity] = b
			count++
		}
	}
	delete(s.byEntity, donburi.Null)
	if count < len(s.all) {
		s.letGo()
	}
	s.all = bridge.Resize(s.all, count)
	s.listPresent(func(b *Body) bool {
		b.Frame = s.bridge.Object(b.Entity).Body
		return b.Frame != body.World && s.bridge.Entities.Alive(b.Entity)
	})
}
