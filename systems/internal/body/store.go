package body

// The columns, and adding, changing and removing bodies between ticks.

import (
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// Store holds every body.
type Store struct {
	// The columns, by ID.
	Status     []Status
	State      []State
	Motion     []Motion
	Stillness  []Stillness
	Identity   []Identity // the serial of a free row is 0
	properties table.Shared[Properties]
	settings   table.Shared[Settings]

	// Moving lists the bodies that move in this tick: in order of ID, and then those woken since it began.
	Moving []ID
	// Waking lists the sleepers whose islands are yet to be woken.
	Waking []ID
	// Changed lists the bodies that have left the path along which Advance moved their State.
	Changed []ID
	// SomeStartAsleep is set whenever a body's StartsAsleep is, so that other ticks need not look for one.
	SomeStartAsleep bool
	// Restrained counts the bodies that have Restraints.
	Restrained int

	Clock Clock
	Steps Steps
	ids   table.IDs[ID]
}

// NewStore returns a store with only the body [World].
func NewStore() *Store {
	s := &Store{}
	s.Expect(0)
	return s
}

// Expect gives the columns free rows for this many more bodies. Many added at once then leave no room unused.
func (s *Store) Expect(more int) {
	rows := 1 + s.ids.InUse() + more
	table.Extend(&s.Status, rows)
	table.Extend(&s.State, rows)
	table.Extend(&s.Motion, rows)
	table.Extend(&s.Stillness, rows)
	table.Extend(&s.Identity, rows)
	s.properties.Extend(rows)
	s.settings.Extend(rows)
}

// Rows returns the length of the columns.
func (s *Store) Rows() int { return len(s.Status) }

// Of returns a body's properties, for reading.
func (s *Store) Of(id ID) *Properties { return s.properties.Get(id) }

// Settings returns a body's settings, for reading.
func (s *Store) Settings(id ID) *Settings { return s.settings.Get(id) }

// Def returns the definition that a body was given.
func (s *Store) Def(id ID) Def {
	def := s.Settings(id).Def
	def.Mass = s.Of(id).Mass
	return def
}

// Add makes a static body at the origin. The caller then calls Define and Place.
func (s *Store) Add(identity Identity) ID {
	s.Expect(1)
	id := s.ids.Take()
	s.Identity[id] = identity
	return id
}

// Remove frees a body's row. It must have no colliders or joints.
func (s *Store) Remove(id ID) {
	s.Status[id] = Status{}
	s.State[id] = State{}
	s.Stillness[id] = Stillness{}
	s.Identity[id] = Identity{}
	s.Restrained -= int(table.Bit(s.Settings(id).Restrained))
	s.properties.Clear(id)
	s.settings.Clear(id)
	s.ids.Release(id)
}

// Define gives a body its properties.
func (s *Store) Define(id ID, def *Def, geometry Geometry) {
	p, own := Properties{Geometry: geometry}, Settings{Def: *def}
	table.DropZeroSigns(&own.GravityScale, &own.LinearDamping, &own.AngularDamping, &own.Acceleration.X, &own.Acceleration.Y,
		&own.Force.X, &own.Force.Y, &own.Torque, &p.Pivot.X, &p.Pivot.Y, &own.Center.X, &own.Center.Y, &own.SpeedLimit)
	if def.Kind == Dynamic {
		p.Mass, p.InvMass = def.Mass, 1/def.Mass
	}
	own.OwnAcceleration = own.Free(own.Acceleration.AddScaled(own.Force, p.InvMass))
	own.OwnAngularAcceleration = float64(own.Torque*p.InvInertia) + 0
	own.Mass = 0
	own.Damped = own.LinearDamping != 0 || own.AngularDamping != 0
	own.Restrained = own.Restraints != Restraints{}
	s.Restrained += int(table.Bit(own.Restrained)) - int(table.Bit(s.Settings(id).Restrained))
	s.properties.Set(id, p)
	s.settings.Set(id, own)

	status := &s.Status[id]
	status.Kind = def.Kind
	if def.Kind != Dynamic {
		status.StartsAsleep = false
		status.Flags &^= Overloaded
		status.Mode = min(status.Mode, Flying)
	}
	if def.Kind == Static {
		status.Mode = Still
		status.Flags &^= WasSupported
		s.Stillness[id] = Stillness{}
	}
}

// Wake restarts a body's sleep timer and, if it sleeps, adds it to Waking.
func (s *Store) Wake(id ID) {
	s.Stillness[id].Seconds = 0
	if status := &s.Status[id]; status.Sleep == Asleep {
		status.Sleep = Waking
		s.Waking = append(s.Waking, id)
	}
}

// SetStartsAsleep says whether a new body is to be put to sleep as its first tick begins. Only a dynamic one can be.
func (s *Store) SetStartsAsleep(id ID, asleep bool) {
	status := &s.Status[id]
	status.StartsAsleep = asleep && status.Kind == Dynamic
	s.SomeStartAsleep = s.SomeStartAsleep || status.StartsAsleep
}

// MarkChanged adds a body to Changed, unless it is there.
func (s *Store) MarkChanged(id ID) {
	if status := &s.Status[id]; !status.Is(Changed) {
		status.Flags |= Changed
		s.Changed = append(s.Changed, id)
	}
}

// ClearChanged empties Changed.
func (s *Store) ClearChanged() {
	for _, id := range s.Changed {
		s.Status[id].Flags &^= Changed
	}
	s.Changed = s.Changed[:0]
}

// Turn is physics.Turn, but free for the angle at which a body began the tick.
func (s *Store) Turn(id ID, angle float64) physics.Rotation {
	if m := &s.Motion[id]; angle == m.Origin.Angle && !m.round {
		return m.rotation
	}
	return physics.Turn(angle)
}

// Center returns where a body's State puts its centre of mass.
func (s *Store) Center(id ID) Pose {
	state, pivot := &s.State[id], s.Of(id).Pivot
	if pivot == (physics.Vec2{}) {
		return Pose{Center: state.Position, Angle: state.Angle}
	}
	return Pose{Center: state.Position.Add(s.Turn(id, state.Angle).Apply(pivot)), Angle: state.Angle}
}

// FrameAt returns where a body's own frame is when its centre of mass is at a pose.
func (s *Store) FrameAt(id ID, at Pose) physics.Pose {
	rotation := s.Turn(id, at.Angle)
	return physics.Pose{Position: at.Center.Sub(rotation.Apply(s.Motion[id].Path.Pivot)), Rotation: rotation}
}

// Frame returns where a body's State puts its own frame.
func (s *Store) Frame(id ID) physics.Pose {
	state := &s.State[id]
	return physics.Pose{Position: state.Position, Rotation: s.Turn(id, state.Angle)}
}

// SetState sets a body's State from its centre of mass and its velocities.
func (s *Store) SetState(id ID, at Pose, velocity physics.Vec2, spin float64) {
	state := &s.State[id]
	state.Position, state.Angle = at.Center, at.Angle
	state.Velocity, state.Spin = velocity, spin
	if s.Motion[id].offCenter {
		state.Position = s.FrameAt(id, at).Position
	}
}

// StatePath returns a body's State as the start of a path with no acceleration.
func (s *Store) StatePath(id ID) physics.Motion {
	state := &s.State[id]
	return physics.Motion{
		Position: s.Center(id).Center, Velocity: state.Velocity, Angle: state.Angle, AngularVelocity: state.Spin, Pivot: s.Of(id).Pivot,
	}
}
