package collider

// The columns, and adding, changing and removing colliders between ticks.

import (
	"iter"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

// Store holds every collider.
type Store struct {
	// The columns, by ID.
	Flags []Flags
	// Bounds holds a collider all through the tick, with Lengths.Pad to spare.
	Bounds []physics.Bounds
	// Body is the body that a collider belongs to. A static collider needs none.
	Body       []body.ID
	Identity   []body.Identity // the serial of a free row is 0
	properties table.Shared[Properties]
	placements table.Shared[Placement]
	next       []ID    // the next collider of the same body
	pending    []Flags // Edited and Teleported, for the next tick

	first  []ID   // by body
	joined []bool // by body: it has several solid colliders
	// Edited lists the colliders with that flag.
	Edited      []ID
	pendingList []ID

	// Slick counts the colliders that may have no friction.
	Slick int
	// Exempt counts, for two bodies, the joints that keep them from colliding.
	Exempt table.PairMap[body.ID, int32]

	bodies       *body.Store
	pad          float64
	hadComposite bool // some collider has had several child shapes
	ids          table.IDs[ID]
}

// NewStore returns an empty store for the colliders of these bodies.
func NewStore(bodies *body.Store, l *tuning.Lengths) *Store {
	s := &Store{bodies: bodies, pad: l.Pad}
	s.Expect(0)
	return s
}

// Expect gives the columns free rows for this many more colliders. Many added at once then leave no room unused.
func (s *Store) Expect(more int) {
	rows := 1 + s.ids.InUse() + more
	table.Extend(&s.Flags, rows)
	table.Extend(&s.Bounds, rows)
	table.Extend(&s.Body, rows)
	table.Extend(&s.Identity, rows)
	table.Extend(&s.next, rows)
	table.Extend(&s.pending, rows)
	s.properties.Extend(rows)
	s.placements.Extend(rows)
}

// Rows returns the length of the columns.
func (s *Store) Rows() int { return len(s.Flags) }

// Of returns a collider's properties, for reading.
func (s *Store) Of(id ID) *Properties { return s.properties.Get(id) }

// Is reports whether a collider has any of some flags.
func (s *Store) Is(id ID, flags Flags) bool { return s.Flags[id]&flags != 0 }

// Carrier returns the body that moves a collider: [body.World] if it is static.
func (s *Store) Carrier(id ID) body.ID {
	if s.Is(id, Static) {
		return body.World
	}
	return s.Body[id]
}

// Placement returns where a static collider is, or a part on its body. That of any other is zero.
func (s *Store) Placement(id ID) *Placement { return s.placements.Get(id) }

// First returns the first of a body's colliders, or 0. Its own comes first, and then its parts in order of creation.
func (s *Store) First(of body.ID) ID {
	if int(of) >= len(s.first) {
		return 0
	}
	return s.first[of]
}

// Next returns another collider of the same body, or 0 after the last.
func (s *Store) Next(id ID) ID { return s.next[id] }

// OfBody yields a body's colliders.
func (s *Store) OfBody(of body.ID) iter.Seq[ID] {
	return func(yield func(ID) bool) {
		for id := s.First(of); id != 0 && yield(id); {
			id = s.next[id]
		}
	}
}

// Add makes a collider with no body. The caller then calls Define.
func (s *Store) Add(identity body.Identity) ID {
	s.Expect(1)
	id := s.ids.Take()
	s.Identity[id] = identity
	return id
}

// Remove frees a collider's row. It must have no contacts, and be out of the broadphase.
func (s *Store) Remove(id ID) {
	s.Attach(id, body.World)
	s.Flags[id] &= Reindexed // the broadphase has yet to drop its pairs
	s.pending[id] = 0
	s.Identity[id] = body.Identity{}
	s.Slick -= s.Of(id).slick()
	s.properties.Clear(id)
	s.placements.Clear(id)
	s.ids.Release(id)
}

// Define gives a collider its properties. Its body must be defined already. If
// it has none, or a static one, it is static and placed by state. A part is placed on its body by state.
func (s *Store) Define(id ID, def *Def, state *body.State) {
	carrier := &s.bodies.Status[s.Body[id]]
	var at Placement
	if carrier.Kind == body.Static || s.IsPart(id) {
		at.Position, at.Angle = state.Position, state.Angle
		table.DropZeroSigns(&at.Position.X, &at.Position.Y, &at.Angle)
		at.Rotation = physics.Turn(at.Angle)
	}
	s.placements.Set(id, at)

	p := Properties{Def: *def}
	switch pivot := s.bodies.Of(s.Body[id]).Pivot; {
	case carrier.Kind == body.Static:
		p.Size = def.measureStatic()
	case at == Placement{}:
		p.Size = def.Measure(pivot)
	default:
		p.Size = def.Measure(at.ToLocal(pivot))
		p.Round, p.Shifted = false, true
	}
	table.DropZeroSigns(&p.Material.Friction, &p.Material.Restitution, &p.Side.X, &p.Side.Y, &p.SurfaceSpeed, &p.RollingResistance)
	s.Slick += p.slick() - s.Of(id).slick()
	s.properties.Set(id, p)

	flags, dynamic := &s.Flags[id], carrier.Kind == body.Dynamic
	table.SetBits(flags, Static, carrier.Kind == body.Static)
	table.SetBits(flags, Dynamic, dynamic)
	table.SetBits(flags, Composite, def.Tiles != nil || def.Shape.NumParts() > 1 || !def.Sensor && s.Joined(s.Body[id]))
	s.hadComposite = s.hadComposite || s.Is(id, Composite)
	table.SetBits(flags, Unfiltered, dynamic && !def.Sensor && def.Ignore == 0 && def.Group == 0)
	table.SetBits(flags, Moving, carrier.Moves())
}

// MarkEdited gives a collider Edited, and any other of these flags, when the next tick begins.
func (s *Store) MarkEdited(id ID, flags Flags) {
	if s.pending[id] == 0 {
		s.pendingList = append(s.pendingList, id)
	}
	s.pending[id] |= Edited | flags
}

// Pending returns the flags that MarkEdited has in store for a collider.
func (s *Store) Pending(id ID) Flags { return s.pending[id] }

// BeginTick makes the colliders that were marked since the last tick the Edited ones of this.
func (s *Store) BeginTick() {
	for _, id := range s.Edited {
		s.Flags[id] &^= Edited | Teleported
	}
	marked := s.pendingList
	s.Edited, s.pendingList = marked[:0], s.Edited[:0]
	for _, id := range marked {
		if s.pending[id] != 0 { // otherwise it has been removed since, or is listed twice
			s.Flags[id] |= s.pending[id]
			s.pending[id] = 0
			s.Edited = append(s.Edited, id)
		}
	}
}

// ForgetEdits undoes every MarkEdited, past and pending.
func (s *Store) ForgetEdits() {
	s.BeginTick()
	s.BeginTick()
}

// CanCollide reports whether two colliders may have contacts.
func (s *Store) CanCollide(a, b ID) bool {
	if s.Body[a] == s.Body[b] { // they are of one body, or both are static
		return false
	}
	if s.Flags[a]&s.Flags[b]&Unfiltered != 0 {
		return s.Exempt.Get(s.Body[a], s.Body[b]) == 0
	}
	first, second := s.Of(a), s.Of(b)
	switch {
	case s.Flags[a]&s.Flags[b]&Static != 0 || first.Sensor && second.Sensor && !first.SeesSensors && !second.SeesSensors || !first.Meets(&second.Filter):
		return false
	case first.Tiles != nil && second.Tiles != nil:
		return false
	case first.Sensor || second.Sensor: // it senses through a joint, and senses kinematic bodies
		return true
	}
	// A tile map may have sensor tiles.
	return ((s.Flags[a]|s.Flags[b])&Dynamic != 0 || first.Tiles != nil || second.Tiles != nil) && s.Exempt.Get(s.Body[a], s.Body[b]) == 0
}

// Ordered returns two colliders in the order of their contacts: a tile map first, otherwise the older.
func (s *Store) Ordered(a, b ID) (first, second ID) {
	tiled := func(id ID) bool { return s.Is(id, Composite) && s.Of(id).Tiles != nil }
	if tiled(b) || s.Identity[b].Serial < s.Identity[a].Serial && !tiled(a) {
		return b, a
	}
	return a, b
}
