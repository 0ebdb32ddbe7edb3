package enginestate

// The section that is needed only to go on with the same bits: how each body
// moved, each joint's regimes, and each contact's set, colour and cached manifold.

import (
	"math"

	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/engine"
	"github.com/tendon2d/tendon/systems/internal/manifold"
	"github.com/tendon2d/tendon/systems/internal/solver"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

func cacheFields(m *manifold.Manifold) []*float64 {
	return []*float64{
		&m.Gaps[0], &m.Gaps[1], &m.ArmA[0], &m.ArmA[1], &m.ArmB[0], &m.ArmB[1], &m.SideA, &m.SideB,
		&m.Gap, &m.Distance, &m.Line.X, &m.Line.Y, &m.AngleA, &m.AngleB,
	}
}

// appendExact must follow appendContacts.
func (s *State) appendExact(dst []byte, w *engine.World) []byte {
	dst = wire.AppendFloats(dst, w.Solver.H())
	for _, item := range s.order {
		status := &w.Bodies.Status[item.object.Body]
		dst = append(dst, byte(status.Mode), flagsOf(status.Is(body.WasSupported), status.Is(body.Overloaded)))
	}
	for _, id := range w.Joints.All() {
		for _, regime := range w.Joints.Rows[id].Regime {
			dst = append(dst, byte(regime))
		}
		dst = append(dst, flagsOf(w.Joints.Rows[id].Strained, w.Joints.Rows[id].Heaped))
		dst = wire.AppendFloats(dst, w.Joints.Rows[id].Credit)
	}
	return append(dst, s.exactContacts...)
}

func appendExactContact(dst []byte, w *engine.World, id contact.ID, m *manifold.Manifold) []byte {
	c, color := &w.Contacts.Rows[id], 0
	if c.Constraint() {
		color = w.Solver.Color(id) + 1
	}
	dst = append(dst, byte(c.Set), byte(color), byte(c.Ruling), table.Bit(c.Measured))
	dst = wire.AppendUint32(wire.AppendUint32(dst, math.Float32bits(m.TurnRadiusA)), math.Float32bits(m.TurnRadiusB))
	return appendFields(dst, cacheFields(m))
}

func (s *State) readExact(r *wire.Reader) {
	s.readH(r)
	for i := range s.objects {
		o := &s.objects[i]
		o.mode = body.Mode(r.Byte())
		if !unpack(uint32(r.Byte()), &o.wasSupported, &o.overloaded) || o.mode > body.Mode(o.def.Kind) {
			r.Fail("body %d has an impossible mode", i)
		}
	}
	for i := range s.joints {
		readRegimes(r, &s.joints[i])
		if !unpack(uint32(r.Byte()), &s.joints[i].Strained, &s.joints[i].Heaped) {
			r.Fail("joint %d has impossible marks", i)
		}
		readFields(r, []*float64{&s.joints[i].Credit})
	}
	for i := range s.contacts {
		c := &s.contacts[i]
		c.set = contact.Set(r.Byte())
		c.color = r.Byte()
		c.ruling = contact.Ruling(r.Byte())
		c.measured = r.Bool()
		c.rebuild = false
		c.manifold.TurnRadiusA, c.manifold.TurnRadiusB = math.Float32frombits(r.Uint32()), math.Float32frombits(r.Uint32())
		readFields(r, cacheFields(&c.manifold))
		if c.set > contact.Sleeping || c.color > solver.Overflow+1 || c.ruling > contact.Ghost || c.measured && c.manifold.Count == 0 {
			r.Fail("contact %d has an impossible set, colour or manifold", i)
		}
	}
}
