// Package liquid makes entities with a Liquid flow. It keeps their particles, has package sph
// find the pressures, and has package particle take them through the rigid world.
//
// Particles that are awake take their steps before the engine's tick, so that bodies feel them in the same
// tick (tick.go). A pool of them that has come to rest sleeps until something near it changes (sleep.go).
package liquid

// What a world's liquids are.

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/liquid/sph"
	"github.com/tendon2d/tendon/systems/internal/particle"
)

// MaxDrops is the most particles in one world.
const MaxDrops = 1 << 20

func init() {
	bridge.Register(bridge.Liquids, bridge.FeatureDef{
		Components: []donburi.IComponentType{components.Liquid, components.LiquidShape},
		New:        func(w *bridge.World) bridge.Extension { return newStore(w) },
		Automatic:  true,
	})
}

// store is the liquids of one world.
type store struct {
	world *bridge.World

	// These last from tick to tick, as do the sleepers and the sensing.
	liquids []liquid // in the order in which they were filled
	index   map[donburi.Entity]int32
	total   int              // of drops
	emptied []physics.Bounds // where drops have been removed since the last tick
	scene   particle.Scene
	sleepers
	sensing

	reading
	stepping
	scratch
	checked *store // into which a snapshot is read, to check it
}

// liquid is one entity's.
type liquid struct {
	entity donburi.Entity
	drops  []drop // oldest first
	// settings are as the components were last read. If the liquid is not active, they mean nothing.
	settings
	active   bool // its components are valid, and it is not disabled
	sleeping int  // how many of its drops are in a pool
	// signature is that of the settings in the last tick.
	signature particle.Signature

	bounds   physics.Bounds // of the drops' centres
	measured bool           // bounds is up to date
	// square and circle are one drop, as areas and as queries see it. They are kept because making a shape is slow.
	square, circle physics.Shape
}

// settings is what the components say about a liquid, with the defaults filled in.
type settings struct {
	sph.Material
	filter       collider.Filter
	gravityScale float64
	neverSleeps  bool
}

// sign returns the signature of the settings that decide what a liquid at rest does. It is 0 if the liquid is not active.
func (l *liquid) sign() particle.Signature {
	if !l.active {
		return 0
	}
	return particle.Signature(0).With(l.Size, l.Density, l.gravityScale).WithBits(l.filter.In).WithBits(l.filter.Ignore).WithBits(uint64(l.filter.Group))
}

// drop is one particle.
type drop struct {
	position, velocity physics.Vec2
	// drift is its mean velocity of late. Unlike the velocity, it is small for one that only trembles.
	drift       physics.Vec2
	compression float32 // as in package sph
	still       float32 // the seconds for which it has been slow
	pool        int32   // one more than the index of the pool in which it sleeps, or 0
}

func newStore(w *bridge.World) *store {
	s := &store{world: w, index: map[donburi.Entity]int32{}}
	s.reported, s.wasInside = map[donburi.Entity]string{}, map[visit]bool{}
	s.meets = func(a, b int32) bool { return s.liquids[a].filter.Meets(&s.liquids[b].filter) }
	return s
}

func storeOf(w *bridge.World) *store { return w.Extension(bridge.Liquids).(*store) }

// find returns an entity's liquid, or nil if it has not been filled.
func (s *store) find(entity donburi.Entity) *liquid {
	if at, ok := s.index[entity]; ok {
		return &s.liquids[at]
	}
	return nil
}

func (s *store) reindex() {
	clear(s.index)
	for i := range s.liquids {
		s.index[s.liquids[i].entity] = int32(i)
	}
}

// extent returns the box round the centres of a liquid's drops, of which there must be some.
func (l *liquid) extent() physics.Bounds {
	if !l.measured {
		l.bounds, l.measured = pointBox(l.drops[0].position), true
		for i := range l.drops {
			include(&l.bounds, l.drops[i].position)
		}
	}
	return l.bounds
}

func pointBox(point physics.Vec2) physics.Bounds { return physics.Bounds{Min: point, Max: point} }

func include(box *physics.Bounds, point physics.Vec2) {
	box.Min.X, box.Min.Y = min(box.Min.X, point.X), min(box.Min.Y, point.Y)
	box.Max.X, box.Max.Y = max(box.Max.X, point.X), max(box.Max.Y, point.Y)
}

// remove removes the drops that a function picks, and returns how many. Their pools wake, and so will the bodies that they held up.
func (s *store) remove(l *liquid, picks func(*drop) bool) int {
	before := len(l.drops)
	var box physics.Bounds
	kept := 0
	for i := range l.drops {
		d := &l.drops[i]
		if !picks(d) {
			l.drops[kept] = *d
			kept++
			continue
		}
		if kept == i {
			box = pointBox(d.position)
		}
		include(&box, d.position)
		s.disturb(d)
	}
	if kept == before {
		return 0
	}
	l.drops, l.measured = l.drops[:kept], false
	s.total -= before - kept
	s.changes++
	s.noteEmptied(box)
	return before - kept
}

// noteEmptied has the next tick wake the bodies in a box.
func (s *store) noteEmptied(box physics.Bounds) {
	if len(s.emptied) == mostEmptied { // Ticks are not running, or the game drains in very many places.
		box = box.Union(s.emptied[0])
		s.emptied = slices.Delete(s.emptied, 0, 1)
	}
	s.emptied = append(s.emptied, box)
}
