package enginestate

// Reading version 1. Its characters and events have today's form, and its joints nearly. Its
// bodies and contacts mirrored the flags of an engine that is gone, so the cached
// manifolds and forces are taken over, and each contact is classified afresh.

import (
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/contact"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

func (s *State) readVersion1(r *wire.Reader, names Names, extent float64) {
	s.readClock(r)
	s.readH(r)
	s.readCounts(r)
	s.readObjects(r, extent, func(o *savedObject) { o.readVersion1(r, names) })
	s.readJoints(r, names, true)
	s.readCharacters(r, names)
	size := int(r.Uint32())
	end := r.Left() - size
	for r.Left() > end && r.Err() == nil {
		s.contacts = append(s.contacts, savedContact{})
		s.readVersion1Contact(r, names)
	}
	if r.Left() != end {
		r.Fail("the contacts do not have the %d bytes that they say", size)
	}
	s.pending = ReadEvents(r, s.pending, names)
}

func (o *savedObject) readVersion1(r *wire.Reader, names Names) {
	const kindBits, settingsShift = 2, 14
	o.Serial = r.Uint64()
	o.Owner = names.ReadOwner(r)
	flags := r.Uint32()
	o.def.Kind = body.Kind(flags & (1<<kindBits - 1))
	var moved, supported bool
	if !unpack(flags&(1<<settingsShift-1)>>kindBits,
		&o.def.Turns, &o.def.Sensor, &o.asleep, &moved, &supported, &o.wasSupported, &o.edited, &o.teleported, &o.overloaded) {
		r.Fail("a body has the unknown flags %#x", flags)
	}
	if moved && supported {
		o.mode = min(body.Supported, body.Mode(o.def.Kind))
	} else if moved {
		o.mode = min(body.Flying, body.Mode(o.def.Kind))
	}
	o.readMotion(r, names)
	readSettings(r, &o.def, flags>>settingsShift)
}

// readVersion1Contact fills the last of s.contacts.
func (s *State) readVersion1Contact(r *wire.Reader, names Names) {
	const countBits, flagBits = 2, 12 // the bits above these gave a colour
	c := &s.contacts[len(s.contacts)-1]
	m := &c.manifold
	c.a, c.b = r.Uint32(), r.Uint32()
	flags := r.Uint32()
	m.Count = uint8(flags & (1<<countBits - 1))
	var unused, sensor, ghost, adjusted bool
	unpack(flags>>countBits&(1<<flagBits-1), &unused, &sensor, &c.measured, &ghost, &adjusted, &c.resting, &unused, &unused, &c.touching, &c.disabled, &c.named)
	forces := forceFields(m, &c.allowance)
	readFields(r, forces[:2])
	readFields(r, cacheFields(m))
	readFields(r, forces[2:])
	c.readChildren(r, names)
	s.checkContact(r, len(s.contacts)-1)
	if r.Err() != nil {
		return
	}

	a, b := &s.objects[c.a], &s.objects[c.b]
	switch {
	case sensor && b.def.Sensor:
		c.sensing = contact.SensorB
	case sensor:
		c.sensing = contact.SensorA
	case c.resting:
		c.set = contact.Resting
	}
	if ghost {
		c.ruling = contact.Ghost
	} else if adjusted {
		c.ruling = contact.Adjusted
	}
	c.resting = c.resting && !sensor
	c.measured = c.measured && m.Count > 0

	// A static body had a position of its own, and every body an angle.
	line := m.Line
	if a.def.Kind == body.Static {
		line = line.Add(a.state.Position)
	}
	if b.def.Kind == body.Static {
		line = line.Sub(b.state.Position)
	}
	m.SetReference(body.Pose{Angle: m.AngleA}, body.Pose{Center: line, Angle: m.AngleB},
		a.def.Geometry(&a.def.BodyDef).TurnRadius, b.def.Geometry(&b.def.BodyDef).TurnRadius)
	m.PutNearestFirst()
}
