package liquid

// What a game does to a liquid, and reads of it. Package systems documents these functions.
// Reading changes nothing that a snapshot holds, so peers need not read alike.

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/bridge"
)

// Drop has the fields of systems.Drop.
type Drop = struct{ Position, Velocity physics.Vec2 }

// Drops appends an entity's particles.
func Drops[D ~Drop](w *bridge.World, entity donburi.Entity, dst []D) []D {
	entry := entryOf(w, entity)
	if entry == nil {
		return dst
	}
	drops := storeOf(w).dropsOf(entry)
	dst = slices.Grow(dst, len(drops))
	for i := range drops {
		dst = append(dst, D{drops[i].position, drops[i].velocity})
	}
	return dst
}

// dropsOf returns an entry's drops or, if it is yet to be filled, those that it will have. The list is good until the next call.
func (s *store) dropsOf(entry *donburi.Entry) []drop {
	if l := s.find(entry.Entity()); l != nil {
		return l.drops
	}
	own, bad := readSettings(s.world, entry)
	if !bad.found() {
		bad = checkStart(entry, own.Size, s.total)
	}
	if bad.found() {
		return nil
	}
	s.unborn = s.firstDrops(entry, own.Size, MaxDrops-s.total, s.unborn[:0])
	return s.unborn
}

// Size returns an entity's particle size, or 0.
func Size(w *bridge.World, entity donburi.Entity) float64 {
	entry := entryOf(w, entity)
	if entry == nil {
		return 0
	}
	own, bad := readSettings(w, entry)
	if bad.found() {
		return 0
	}
	return own.Size
}

// selection is the drops that an action is for.
type selection struct {
	entity donburi.Entity // Null for every liquid
	shape  physics.Shape  // zero for everywhere
	at     physics.Pose
	box    physics.Bounds
}

// choose checks the arguments of a public function. An entity that has been removed is no error, and has no drops.
func choose(w *bridge.World, function string, entity donburi.Entity, shape physics.Shape, at physics.Pose, velocity physics.Vec2) (selection, bool) {
	checked := shape
	if shape == (physics.Shape{}) {
		checked = w.Engine().Query.Point()
	}
	if !w.Particles().CheckPlace(function, entity, checked, at, velocity) {
		return selection{}, false
	}
	if w.Entities.Alive(entity) && entryOf(w, entity) == nil {
		w.Particles().Reject(function, entity, "entity", "it has no Liquid")
		return selection{}, false
	}
	return selection{entity, shape, at, shape.Bounds(at)}, true
}

func (c *selection) has(d *drop) bool {
	return c.shape == physics.Shape{} || c.box.Contains(d.position) && c.shape.Contains(c.at, d.position)
}

// change reads the edits, calls a function for each chosen liquid, and returns the sum of its results.
func (s *store) change(c *selection, act func(*liquid) int) (count int) {
	s.readEdits()
	for i := range s.liquids {
		l := &s.liquids[i]
		if c.entity != donburi.Null && c.entity != l.entity || len(l.drops) == 0 {
			continue
		}
		if c.shape == (physics.Shape{}) || l.extent().Overlaps(c.box) {
			count += act(l)
		}
	}
	s.wakeDisturbed()
	s.world.Particles().Report()
	return count
}

// Drain removes particles.
func Drain(w *bridge.World, entity donburi.Entity, shape physics.Shape, at physics.Pose) int {
	chosen, ok := choose(w, "Drain", entity, shape, at, physics.Vec2{})
	if !ok {
		return 0
	}
	s := storeOf(w)
	return s.change(&chosen, func(l *liquid) int { return s.remove(l, chosen.has) })
}

// Push adds a velocity to particles.
func Push(w *bridge.World, entity donburi.Entity, shape physics.Shape, at physics.Pose, velocity physics.Vec2) int {
	chosen, ok := choose(w, "PushDrops", entity, shape, at, velocity)
	if !ok {
		return 0
	}
	s := storeOf(w)
	return s.change(&chosen, func(l *liquid) (count int) {
		for i := range l.drops {
			if chosen.has(&l.drops[i]) {
				s.push(&l.drops[i], velocity)
				count++
			}
		}
		return count
	})
}

func (s *store) push(d *drop, velocity physics.Vec2) {
	if velocity != (physics.Vec2{}) {
		d.velocity, d.still = limited(d.velocity.Add(velocity), bridge.MaxSpeed), 0
		s.disturb(d)
	}
}

// limited returns v with each part cut to a limit.
func limited(v physics.Vec2, limit float64) physics.Vec2 {
	return physics.Vec2{X: min(max(v.X, -limit), limit), Y: min(max(v.Y, -limit), limit)}
}

// Count counts particles.
func Count(w *bridge.World, entity donburi.Entity, shape physics.Shape, at physics.Pose) (count int) {
	chosen, ok := choose(w, "CountDrops", entity, shape, at, physics.Vec2{})
	if !ok {
		return 0
	}
	add := func(entry *donburi.Entry) {
		drops := storeOf(w).dropsOf(entry)
		for i := range drops {
			if chosen.has(&drops[i]) {
				count++
			}
		}
	}
	if entity != donburi.Null {
		if entry := entryOf(w, entity); entry != nil {
			add(entry)
		}
		return count
	}
	for _, archetype := range w.Donburi.Archetypes() {
		if archetype.Layout().HasComponent(components.Liquid) {
			for _, member := range archetype.Entities() {
				add(w.Donburi.Entry(member))
			}
		}
	}
	return count
}

// Pour adds particles.
func Pour(w *bridge.World, entity donburi.Entity, shape physics.Shape, at physics.Pose, velocity physics.Vec2) int {
	access := w.Particles()
	if !access.CheckPlace("Pour", entity, shape, at, velocity) {
		return 0
	}
	if entryOf(w, entity) == nil {
		access.Reject("Pour", entity, "entity", "it has no Liquid")
		return 0
	}
	s := storeOf(w)
	s.readEdits()
	defer access.Report()
	l := s.find(entity)
	if l == nil || !l.active {
		return 0
	}
	if bad := checkFill("Pour", shape, l.Size, s.total); bad.found() {
		access.Note(bad.fault(entity))
		return 0
	}
	places := s.vacant(s.fill(shape, at, l.Size, MaxDrops-s.total), shape.Bounds(at), l)
	for _, place := range places {
		l.drops = append(l.drops, drop{position: place, velocity: velocity})
	}
	l.measured = false
	s.total += len(places)
	return len(places)
}
