package enginestate

// The sections for what a collider does with impulses, and for what the game's rule has decided.

import (
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/engine"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

// appendLoadings appends the colliders that have a Loading, or see sensors.
func (s *State) appendLoadings(dst []byte, w *engine.World) []byte {
	for place, item := range s.order {
		if d := w.Colliders.Of(item.object.Collider); d.SeesSensors || d.Loading != (collider.Loading{}) {
			dst = wire.AppendFloats(append(wire.AppendCount(dst, place), flagsOf(d.SeesSensors, d.Tallied, d.Breakable, d.BreaksBody)), d.Strength)
		}
	}
	return dst
}

func (s *State) readLoadings(r *wire.Reader, size int) {
	eachListed(r, size, len(s.objects), func(place int) {
		d := &s.objects[place].def.ColliderDef
		known := unpack(uint32(r.Byte()), &d.SeesSensors, &d.Tallied, &d.Breakable, &d.BreaksBody)
		readFields(r, []*float64{&d.Strength})
		if !known || !d.HasShape() || !(d.Strength >= 0) || d.SeesSensors && !d.Sensor {
			r.Fail("body %d has no shape, or an impossible strength or flags", place)
		}
	})
}

// appendDecision appends a contact, which is at some place in the list, if it is skipped or decided, or has a tile with a strength.
func appendDecision(dst []byte, w *engine.World, id contact.ID, place int) []byte {
	c := &w.Contacts.Rows[id]
	var strength float64
	if w.Colliders.Of(c.Colliders[0]).Tiles != nil {
		strength = w.Contacts.Cell(id, 0).Strength
	}
	if !c.Skipped() && !c.Decided() && strength == 0 {
		return dst
	}
	var d contact.Decision
	if c.Decided() {
		d = *w.Contacts.DecisionOf(id)
	}
	dst = append(wire.AppendCount(dst, place), flagsOf(c.Skipped(), c.Decided(), d.Sets[0], d.Sets[1], d.Sets[2]))
	return wire.AppendFloats(dst, strength, d.Values[0], d.Values[1], d.Values[2])
}

func (s *State) readDecisions(r *wire.Reader, size int) {
	eachListed(r, size, len(s.contacts), func(place int) {
		c := &s.contacts[place]
		d := &c.decision
		known := unpack(uint32(r.Byte()), &c.skipped, &c.decided, &d.Sets[0], &d.Sets[1], &d.Sets[2])
		readFields(r, []*float64{&c.cell.Strength})
		readFinite(r, []*float64{&d.Values[0], &d.Values[1], &d.Values[2]})
		if !known || c.skipped && c.decided || !(c.cell.Strength >= 0) || min(d.Values[contact.SetsFriction], d.Values[contact.SetsRestitution]) < 0 {
			r.Fail("contact %d has an impossible decision or strength", place)
		}
	})
}
