package enginestate

// The byte form of a contact.

import (
	"math"

	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/engine"
	"github.com/tendon2d/tendon/systems/internal/event"
	"github.com/tendon2d/tendon/systems/internal/manifold"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

const leastContactSize = 2*4 + 3 + 7*8

type savedContact struct {
	a, b                        uint32 // the objects, by place in the order of creation
	sensing                     contact.Sensing
	touching, resting, disabled bool
	allowance                   float64
	manifold                    manifold.Manifold

	// named says that the child shapes are stored, as the objects' Defs do not give them.
	named                 bool
	children              uint64
	cell                  collider.Cell
	shapes                contact.Shapes
	friction, restitution float64

	// These are in the section for decisions.
	skipped, decided bool
	decision         contact.Decision

	// These are guessed unless the section for the same bits is there.
	set      contact.Set
	color    uint8 // plus one; 0 unless it is a constraint
	ruling   contact.Ruling
	measured bool
	rebuild  bool // it rests, and its cached manifold was not read
}

func forceFields(m *manifold.Manifold, allowance *float64) []*float64 {
	return []*float64{&m.Normal.X, &m.Normal.Y, &m.NormalForce[0], &m.NormalForce[1], &m.FrictionForce, &m.RollingTorque, allowance}
}

// appendContacts appends every contact in order of key, and leaves their part of the section for the same bits in s.
func (s *State) appendContacts(dst []byte, w *engine.World, names Names) []byte {
	dst = wire.AppendCount(dst, w.Contacts.Len())
	s.exactContacts, s.decisions = s.exactContacts[:0], s.decisions[:0]
	place := 0
	var m manifold.Manifold
	for _, item := range s.order {
		s.ids = s.ids[:0]
		for id := range w.Contacts.OfCollider(item.object.Collider) {
			if w.Contacts.Rows[id].Colliders[0] == item.object.Collider {
				s.ids = append(s.ids, id)
			}
		}
		w.Contacts.Sort(s.ids)
		for _, id := range s.ids {
			w.Contacts.Load(id, &m)
			dst = s.appendContact(dst, w, id, &m, names)
			s.exactContacts = appendExactContact(s.exactContacts, w, id, &m)
			s.decisions = appendDecision(s.decisions, w, id, place)
			place++
		}
	}
	return dst
}

func (s *State) appendContact(dst []byte, w *engine.World, id contact.ID, m *manifold.Manifold, names Names) []byte {
	c := &w.Contacts.Rows[id]
	named := false
	for _, of := range c.Colliders {
		dst = wire.AppendUint32(dst, uint32(s.placeOfShape[of]))
		named = named || w.Colliders.Is(of, collider.Composite) || w.Colliders.Pending(of) != 0
	}
	dst = append(dst, byte(c.Sensing), m.Count, flagsOf(c.Touches(), c.Rests(), c.Disabled && w.Contacts.PairDisabled(c), named, c.Ruling == contact.Ghost))
	dst = appendFields(dst, forceFields(m, &c.Allowance))
	if !named {
		return dst
	}
	cell, shapes, material := w.Contacts.Cell(id, 0), &w.Contacts.Shapes[id], w.Contacts.Material(id)
	dst = names.AppendShape(names.AppendShape(appendTile(wire.AppendUint64(dst, c.Children), cell.Tile), shapes[0]), shapes[1])
	return wire.AppendFloats(dst, cell.Offset.X, cell.Offset.Y, cell.Side.X, cell.Side.Y, material.Friction, material.Restitution)
}

func (s *State) readContacts(r *wire.Reader, names Names) {
	s.contacts = table.Resize(s.contacts, r.Count(leastContactSize))
	for i := 0; i < len(s.contacts) && r.Err() == nil; i++ {
		c := &s.contacts[i]
		*c = savedContact{}
		c.a, c.b = r.Uint32(), r.Uint32()
		c.sensing = contact.Sensing(r.Byte())
		c.manifold.Count = r.Byte()
		var ghost bool
		if flags := r.Byte(); !unpack(uint32(flags), &c.touching, &c.resting, &c.disabled, &c.named, &ghost) {
			r.Fail("contact %d has the unknown flags %#x", i, flags)
		}
		if ghost {
			c.ruling = contact.Ghost
		}
		readFields(r, forceFields(&c.manifold, &c.allowance))
		c.readChildren(r, names)
		s.checkContact(r, i)
		if c.resting {
			c.set = contact.Resting
			c.rebuild = true
		}
	}
}

func (c *savedContact) readChildren(r *wire.Reader, names Names) {
	if !c.named {
		return
	}
	c.children = r.Uint64()
	c.cell.Tile = readTile(r)
	c.shapes = contact.Shapes{names.ReadShape(r), names.ReadShape(r)}
	var n [6]float64
	r.Finite(n[:])
	c.cell.Offset.X, c.cell.Offset.Y, c.cell.Side.X, c.cell.Side.Y = n[0], n[1], n[2], n[3]
	c.friction, c.restitution = n[4], n[5]
}

func (c *savedContact) key() event.Key {
	return event.Key{A: uint64(c.a), B: uint64(c.b), Children: c.children}
}

// checkContact lets a NaN pass, as the solver can overflow.
func (s *State) checkContact(r *wire.Reader, i int) {
	c := &s.contacts[i]
	if uint64(max(c.a, c.b)) >= uint64(len(s.objects)) || c.a == c.b {
		r.Fail("contact %d is between bodies %d and %d of %d", i, c.a, c.b, len(s.objects))
		return
	}
	a, b, m := &s.objects[c.a].def, &s.objects[c.b].def, &c.manifold
	switch {
	case i > 0 && c.key().Compare(s.contacts[i-1].key()) <= 0:
		r.Fail("contact %d is out of order", i)
	case c.sensing > contact.SensorBoth || m.Count > 2 || c.resting && (m.Count == 0 || c.sensing != contact.Solid):
		r.Fail("contact %d has impossible flags", i)
	case !a.HasShape() || !b.HasShape() || b.Tiles != nil || a.Tiles == nil && c.a > c.b:
		r.Fail("bodies %d and %d cannot have a contact", c.a, c.b)
	case math.Abs(m.Normal.X) > 1.001 || math.Abs(m.Normal.Y) > 1.001 || m.NormalForce[0] < 0 || m.NormalForce[1] < 0 || c.allowance < 0:
		r.Fail("contact %d has an impossible normal or force", i)
	case !c.named && (a.Shape.NumParts() != 1 || b.Shape.NumParts() != 1):
		r.Fail("contact %d does not name its child shapes", i)
	case c.named && (c.shapes[0].NumParts() != 1 || c.shapes[1].NumParts() != 1 || min(c.friction, c.restitution) < 0 || c.restitution > 1):
		r.Fail("contact %d has impossible child shapes", i)
	}
}
