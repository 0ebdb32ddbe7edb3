// Package area is the sensors that act on the bodies inside them: water, fields,
// attractors, moving floors and ladders. The last two are only found here, for packages floor and
// character. The effect of the others on a body is one acceleration for a whole tick, which is
// measured where the body will be half way through it. That is the leapfrog rule, so
// an orbit or a bobbing float gains no energy. Areas use no contacts, so they also act
// on a body with no shape, and on a flight that is only predicted.
package area

// What an area is, and the store of them.

import (
	"cmp"
	"slices"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/force"
	"github.com/tendon2d/tendon/systems/internal/table"
)

// Def is what the game says about an area, with the defaults filled in. It must be valid, and the zero value is no area.
type Def struct {
	Water     Water
	Field     Field
	Attractor Attractor
	Ladder    Ladder
	Floor     Floor
}

// DropZeroSigns turns each -0 into 0, so that Defs which are equal have the same bits.
func (d *Def) DropZeroSigns() {
	table.DropZeroSigns(&d.Water.Flow.X, &d.Water.Flow.Y, &d.Field.Acceleration.X, &d.Field.Acceleration.Y, &d.Attractor.Strength, &d.Floor.Velocity.X, &d.Floor.Velocity.Y)
}

// Water is as in components.WaterData. With a Density of 0 there is none.
type Water struct {
	Density, Drag float64
	Flow          physics.Vec2
	TileKind      int32
}

// Floor is as in components.MovingFloorData.
type Floor struct {
	Present  bool
	Velocity physics.Vec2
	TileKind int32
}

// Ladder is as in components.LadderData. It has no effect but on a character.
type Ladder struct {
	Present  bool
	TileKind int32
}

// Includes reports whether a child shape of the area's collider is part of the ladder.
func (l Ladder) Includes(of *collider.Def, child *collider.Child) bool {
	return l.Present && actsIn(of, child, l.TileKind)
}

// actsIn reports whether a child shape is a sensor and, if it is a tile, of some kind. 0 stands for all kinds.
func actsIn(of *collider.Def, child *collider.Child, tileKind int32) bool {
	return child.Sensor && (of.Tiles == nil || tileKind == 0 || child.Tile.Kind == tileKind)
}

// Field is as in components.FieldData.
type Field struct {
	Acceleration physics.Vec2
	Scope
}

// Attractor is as in components.AttractorData.
type Attractor struct {
	Strength float64
	Scope
}

// Scope says where a field or an attractor acts, and what it does to gravity there.
type Scope struct {
	ReplaceGravity     bool
	Priority, TileKind int32
}

// Area is one collider with a Def.
type Area struct {
	Collider collider.ID
	Def
}

// Store holds every area.
type Store struct {
	rows    []Area // in order of creation
	version uint64 // changes with the rows, and with any static collider of theirs

	bodies    *body.Store
	colliders *collider.Store
	forces    *force.Forces

	cell          float64
	inTick, asked *View // as the tick began, and as the last query saw them
	subject       Subject
	effects       []effect // by body
	ticks         uint64
	disturbed     []region
	added         []addition // for the coming tick
}

// effect is the Ambient of a body, and the tick that it is for.
type effect struct {
	force.Ambient
	tick uint64
}

// NewStore returns an empty store. cell is the finest cell of its index.
func NewStore(bodies *body.Store, colliders *collider.Store, forces *force.Forces, cell float64) *Store {
	return &Store{bodies: bodies, colliders: colliders, forces: forces, cell: cell}
}

// Len returns how many areas there are.
func (s *Store) Len() int { return len(s.rows) }

func (s *Store) search(id collider.ID) (at int, found bool) {
	if len(s.rows) == 0 {
		return 0, false
	}
	identity := s.colliders.Identity
	return slices.BinarySearchFunc(s.rows, identity[id].Serial, func(a Area, serial uint64) int { return cmp.Compare(identity[a.Collider].Serial, serial) })
}

// Of returns a collider's Def, for reading, or nil if it is no area.
func (s *Store) Of(id collider.ID) *Def {
	if at, found := s.search(id); found {
		return &s.rows[at].Def
	}
	return nil
}

// Set gives a collider a Def. The caller must pass the zero value before it removes the collider.
func (s *Store) Set(id collider.ID, def *Def) {
	at, found := s.search(id)
	switch none := *def == (Def{}); {
	case found && s.rows[at].Def == *def, !found && none:
		return
	case none:
		s.Disturb(id)
		s.rows = slices.Delete(s.rows, at, at+1)
	case found:
		s.rows[at].Def = *def
	default:
		s.rows = slices.Insert(s.rows, at, Area{id, *def})
	}
	s.Disturb(id)
	s.version++
}
