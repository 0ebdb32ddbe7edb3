package contact

// The contacts whose impulses are watched, and shapes that have broken in this tick.

import (
	"math"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/event"
	"github.com/tendon2d/tendon/systems/internal/table"
)

type breakage struct {
	// Watched lists, in no fixed order, the solid contacts that are fragile or have a tallied collider.
	Watched []ID
	// Blows lists the impulses that the impacts of this tick have given those, in order of time.
	Blows []Blow

	watchedAt []int32 // by contact: its place in Watched
	fragiles  int
	breaks    []Piece
	broken    table.PairMap[int32, int32] // has each of those
}

// Blow is the impulse along a contact's normal in one impact.
type Blow struct {
	Contact ID
	Impulse float64
}

// Piece is what breaks as one: a collider, or one tile of a tile map.
type Piece struct {
	Collider collider.ID
	Cell     int32 // of a tile, counted from 1; otherwise 0
}

// Burden sums the impulses on a piece.
type Burden struct {
	sum float64
	net physics.Vec2
}

// Add counts an impulse along a direction.
func (b *Burden) Add(impulse float64, direction physics.Vec2) {
	b.sum += impulse
	b.net = b.net.AddScaled(direction, impulse)
}

// Impulse returns what the piece has to bear. Pushes from one side add up, and of two sides that squeeze it the harder counts.
func (b *Burden) Impulse() float64 { return float64((b.sum + b.net.Length()) / 2) }

func (s *Store) setWatched(id ID, on bool) {
	c := &s.Rows[id]
	switch {
	case on == c.is(watched):
		return
	case on:
		table.Extend(&s.watchedAt, cap(s.Rows))
		table.Reserve(&s.Watched, cap(s.Rows))
		s.watchedAt[id] = int32(len(s.Watched))
		s.Watched = append(s.Watched, id)
		s.fragiles += int(table.Bit(c.Fragile()))
	default:
		last := s.Watched[len(s.Watched)-1]
		s.Watched[s.watchedAt[id]], s.watchedAt[last] = last, s.watchedAt[id]
		table.Pop(&s.Watched)
		s.fragiles -= int(table.Bit(c.Fragile()))
	}
	c.marks ^= watched
}

// AnyFragile reports whether some contact has a breakable shape.
func (s *Store) AnyFragile() bool { return s.fragiles > 0 }

// NoteBlow adds to Blows, if the contact is watched.
func (s *Store) NoteBlow(id ID, impulse float64) {
	if s.Rows[id].is(watched) && impulse > 0 {
		s.Blows = append(s.Blows, Blow{id, impulse})
	}
}

// PieceOf returns one side of a contact as a piece, and the impulse that breaks it, which may be infinite.
func (s *Store) PieceOf(id ID, side int) (piece Piece, strength float64) {
	c := &s.Rows[id]
	def := s.colliders.Of(c.Colliders[side])
	piece, strength = Piece{Collider: c.Colliders[side]}, math.Inf(1)
	if def.Breakable {
		strength = def.Strength
	}
	if def.Tiles != nil {
		piece.Cell = 1 + int32(c.Child(side)/collider.MaxTileChildren)
		if own := s.cells.Get(id).Strength; own != 0 {
			strength = own
		}
	}
	return piece, strength
}

// Broken reports whether a shape of a contact has broken in this tick.
func (s *Store) Broken(id ID) bool {
	for side := 0; side < 2 && len(s.breaks) > 0 && s.Rows[id].Fragile(); side++ {
		if piece, _ := s.PieceOf(id, side); s.isBroken(piece) {
			return true
		}
	}
	return false
}

func (s *Store) isBroken(piece Piece) bool { return s.broken.Get(piece.Collider, -1-piece.Cell) != 0 }

// Break has one side of a contact give way at a moment, whose normal is from A toward B, unless it has already. It adds the
// event, and skips each contact of that piece, present or future. What leaned on it is added to [body.Store.Waking].
func (s *Store) Break(id ID, side int, at Moment) {
	c := &s.Rows[id]
	piece, _ := s.PieceOf(id, side)
	if s.isBroken(piece) {
		return
	}
	own, other := s.colliders.Identity[c.Colliders[side]], s.colliders.Identity[c.Colliders[1-side]]
	if side == 1 {
		at.Normal = at.Normal.Neg()
	}
	s.events.Add(event.Event{
		Kind: event.Broke, A: own.Owner, B: other.Owner, Tile: s.cells.Get(id).Tile, Time: at.Time, Point: at.Point, Normal: at.Normal,
		// It comes after the contact's own events of that instant.
		Speed: at.Speed, Impulse: at.Impulse, Key: event.Key{A: min(own.Serial, other.Serial), B: max(own.Serial, other.Serial), Children: 1 + c.Children},
	})
	s.breakPiece(piece)
	if piece.Cell != 0 || !s.colliders.Of(piece.Collider).BreaksBody {
		return
	}
	for sibling := range s.colliders.OfBody(c.Bodies[side]) {
		if def := s.colliders.Of(sibling); def.BreaksBody && def.Tiles == nil && sibling != piece.Collider {
			s.breakPiece(Piece{Collider: sibling})
		}
	}
}

func (s *Store) breakPiece(piece Piece) {
	s.broken.Set(piece.Collider, -1-piece.Cell, 1)
	s.breaks = append(s.breaks, piece)
	for id := range s.OfCollider(piece.Collider) {
		if c := &s.Rows[id]; !c.Sensor() && !c.Skipped() && s.Broken(id) {
			s.Disturb(id)
			s.Skip(id)
		}
	}
}

func (s *Store) forgetBreaks() {
	for _, piece := range s.breaks {
		s.broken.Set(piece.Collider, -1-piece.Cell, 0)
	}
	s.breaks, s.Blows = s.breaks[:0], s.Blows[:0]
	table.Reserve(&s.Blows, min(2*len(s.Watched), 64+len(s.Watched)/4))
}
