package contact

// Touching, and the events that say when it begins and ends.

import (
	"cmp"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/event"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// Moment is where and how a touch begins or ends.
type Moment struct {
	Time           float64
	Point, Normal  physics.Vec2
	Speed, Impulse float64
}

// change is a contact starting or ceasing to touch.
type change struct {
	Moment
	contact  ID
	touching bool
	last     bool // it comes after the other changes of its time
}

// SetTouching notes that a contact's shapes begin or cease to touch. The event follows in [Store.Announce].
func (s *Store) SetTouching(id ID, touching bool, at Moment) {
	c, tick := &s.Rows[id], s.Tick(id)
	table.SetBits(&c.Touch, Touching, touching)
	if c.Constraint() {
		s.solver.SetTouching(id, touching)
	}
	at.Time = max(at.Time, tick.changedAt)
	tick.changedAt = at.Time
	s.changes = append(s.changes, change{Moment: at, contact: id, touching: touching})
}

// EndTouching is SetTouching for shapes that have parted as the tick ends. It comes after the other changes
// of that time, so that a touch which goes on at another pair of child shapes is not interrupted.
func (s *Store) EndTouching(id ID, at Moment) {
	s.SetTouching(id, false, at)
	s.changes[len(s.changes)-1].last = true
	s.Tick(id).Parted = true
}

// Announce turns the changes of this tick into events for pairs of colliders.
func (s *Store) Announce() {
	s.scratch = s.scratch[:0]
	for i := range s.changes {
		s.scratch = append(s.scratch, int32(i))
	}
	slices.SortFunc(s.scratch, func(i, j int32) int {
		a, b := &s.changes[i], &s.changes[j]
		if a.Time != b.Time {
			return cmp.Compare(a.Time, b.Time)
		}
		if a.last != b.last {
			return int(table.Bit(a.last)) - int(table.Bit(b.last))
		}
		if a.contact == b.contact {
			return int(i - j)
		}
		return s.Key(a.contact).Compare(s.Key(b.contact))
	})
	for _, i := range s.scratch {
		s.announce(&s.changes[i])
	}
	s.changes = s.changes[:0]
}

// announce adds the event for a change, unless the same two colliders touch at
// another pair of child shapes of the same sort.
func (s *Store) announce(change *change) {
	c := &s.Rows[change.contact]
	if (c.Touch&Announced != 0) == change.touching {
		return
	}
	c.Touch ^= Announced
	tile := s.cells.Get(change.contact).Tile
	if (c.sibling != 0 || c.Children != 0) && s.touchesElsewhere(c, tile) { // otherwise it is its pair's only contact
		return
	}
	key := s.Key(change.contact)
	e := event.Event{
		Kind: event.ContactEnded, Tile: tile, A: s.colliders.Identity[c.Colliders[0]].Owner, B: s.colliders.Identity[c.Colliders[1]].Owner,
		Time: change.Time, Point: change.Point, Normal: change.Normal, Speed: change.Speed, Impulse: change.Impulse,
		// A collider that gains or loses a tile map changes sides. Its old touch must still end before the new one begins.
		Key: event.Key{A: min(key.A, key.B), B: max(key.A, key.B)},
	}
	if c.Sensor() {
		e.Kind = event.SensorExited
	}
	if c.Sensing == SensorB {
		e.A, e.B = e.B, e.A
		e.Normal = e.Normal.Neg()
	}
	if change.touching {
		e.Kind-- // each begin comes just before its end
	}
	s.events.Add(e)
	if c.Sensing == SensorBoth {
		e.A, e.B, e.Normal = e.B, e.A, e.Normal.Neg()
		s.events.Add(e)
	}
}

func (s *Store) touchesElsewhere(c *Contact, tile event.Tile) bool {
	for id := range s.OfPair(c.Colliders[0], c.Colliders[1]) {
		if other := &s.Rows[id]; other != c && other.Touch&Announced != 0 && other.Sensor() == c.Sensor() && s.cells.Get(id).Tile.SharesTouch(tile) {
			return true
		}
	}
	return false
}
