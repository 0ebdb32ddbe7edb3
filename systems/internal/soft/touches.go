package soft

// What a body touches: the events, and the ground that it is for a character.

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/character"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/event"
	"github.com/tendon2d/tendon/systems/internal/soft/dynamics"
)

// touch is a contact, or an overlap with a sensor, that has begun and not ended.
type touch struct {
	entity donburi.Entity
	serial uint64
	tile   event.Tile
	sensor bool
	// first says that the other entity is A in the events. silent says that it is a soft body or a cord, which sends them.
	first, silent bool
	force         float64
	at            dynamics.Surface
}

func (t *touch) same(other touch) bool {
	return t.serial == other.serial && t.sensor == other.sensor && t.tile.SharesTouch(other.tile) && (!t.liquid() || t.entity == other.entity)
}

// forceOn returns how hard the body pressed on a collider as the last tick ended.
func (b *Body) forceOn(serial uint64) (force float64) {
	for i := range b.touches {
		if t := &b.touches[i]; t.serial == serial {
			force += t.force
		}
	}
	return force
}

// updateTouches follows a tick of some seconds. It sends the events for what a body has begun or ceased to touch.
func (s *world) updateTouches(b *Body, seconds float64) {
	s.touches = s.touches[:0]
	for i := range b.Touches {
		found := &b.Touches[i]
		t := touch{entity: donburi.Entity(found.Owner), serial: found.Serial, tile: found.Tile, first: found.Serial < b.Serial, force: found.Force, at: found.Last}
		if found.Owner == 0 {
			t.entity, t.silent = s.bySerial(found.Serial).Entity, t.first
		} else if id := s.bridge.Object(t.entity).Collider; s.engine.Colliders.Of(id).Tiles != nil {
			t.first = true
		}
		t.at.Normal = t.at.Normal.Unit()
		s.smoothFooting(b, &t)
		begin := event.Event{Time: found.Time, Point: found.First.Point, Normal: found.First.Normal, Speed: found.Speed, Impulse: found.Impulse}
		s.renew(b, t, found.Impulse > 0, found.Near, begin, seconds)
	}
	s.sense(b, seconds)
	s.touchLiquids(b, seconds)
	for _, old := range b.touches {
		if !slices.ContainsFunc(s.touches, old.same) {
			s.send(b, &old, false, event.Event{Time: seconds, Point: old.at.Point, Normal: old.at.Normal})
		}
	}
	b.touches = append(b.touches[:0], s.touches...)
}

// renew begins a touch if there has been a meeting in this tick, and keeps it if that lasts.
func (s *world) renew(b *Body, t touch, met, lasts bool, begin event.Event, seconds float64) {
	known := slices.ContainsFunc(b.touches, t.same)
	if met && !known {
		s.send(b, &t, true, begin)
	}
	if lasts && (met || known) {
		s.touches = append(s.touches, t)
	} else if met && !known {
		s.send(b, &t, false, event.Event{Time: seconds, Point: begin.Point, Normal: begin.Normal})
	}
}

// send completes the event with which a touch begins or ends. Its Normal points out of the body.
func (s *world) send(b *Body, t *touch, begins bool, e event.Event) {
	if t.silent {
		return
	}
	e.Kind, e.Tile = event.ContactEnded, t.tile
	switch {
	case t.sensor && begins:
		e.Kind = event.SensorEntered
	case t.sensor:
		e.Kind = event.SensorExited
	case begins:
		e.Kind = event.ContactBegan
	}
	e.A, e.B, e.Key = uint64(b.Entity), uint64(t.entity), event.Key{A: b.Serial, B: t.serial}
	if t.first {
		e.A, e.B, e.Key, e.Normal = e.B, e.A, event.Key{A: t.serial, B: b.Serial}, e.Normal.Neg()
	}
	s.engine.Events.Add(e)
}

// endTouches ends those of a body that has left the simulation, and wakes what it has held up.
func (s *world) endTouches(b *Body) {
	for i := range b.touches {
		t := &b.touches[i]
		s.send(b, t, false, event.Event{Point: t.at.Point, Normal: t.at.Normal})
		if !t.sensor {
			s.release(t.entity)
		}
	}
	s.releaseBonds(b)
	b.touches, b.Loads, b.Bearings = b.touches[:0], b.Loads[:0], b.Bearings[:0]
}

// sense renews a body's overlaps with sensors, where those will be as a tick of some seconds ends.
func (s *world) sense(b *Body, seconds float64) {
	colliders, box := s.engine.Colliders, b.Bounds
	for i := range b.Nodes {
		box = box.Union(physics.Bounds{Min: b.Nodes[i].Previous, Max: b.Nodes[i].Previous})
	}
	for _, id := range s.collidersNear(b, box) {
		if def := colliders.Of(id); !def.Sensor && def.Tiles == nil {
			continue
		}
		t := touch{entity: donburi.Entity(colliders.Identity[id].Owner), serial: colliders.Identity[id].Serial, sensor: true, first: true}
		children := s.childrenNear(id, box)
		// Overlaps come first, so that a body which passes one tile of a kind and stays in another enters only once.
		for _, passing := range [2]bool{false, true} {
			for i := range children {
				child := &children[i]
				t.tile = child.Tile
				if !child.Sensor || slices.ContainsFunc(s.touches, t.same) {
					continue
				}
				if hit, ok := s.meetSensor(b, id, child, passing); ok {
					t.at = dynamics.Surface{Point: hit.Point, Normal: hit.Normal}
					s.renew(b, t, true, !passing, event.Event{Time: float64(seconds * hit.Fraction), Point: hit.Point, Normal: hit.Normal}, seconds)
					if passing {
						break
					}
				}
			}
		}
	}
}

// meetSensor reports whether a body ends the tick in a sensor's child or, with passing, whether a node has entered that on its way.
func (s *world) meetSensor(b *Body, id collider.ID, child *collider.Child, passing bool) (hit dynamics.Hit, ok bool) {
	by, _ := s.wayOf(s.engine.Colliders.Carrier(id))
	pose := child.Placed(s.engine.Colliders.Frame(id)).Pose
	if !passing {
		pose.Position = pose.Position.Add(by)
		hit, ok = b.probe.Overlap(&b.Body, child.Shape, pose)
		hit.Fraction = 1
		return hit, ok
	}
	for i := range b.Nodes {
		if impact, entered := child.Shape.Raycast(pose, b.Nodes[i].Previous, b.Nodes[i].Position.Sub(by)); entered {
			return dynamics.Hit{Point: impact.Point, Normal: impact.Normal.Neg(), Fraction: impact.Time}, true
		}
	}
	return hit, false
}

// smoothFooting changes the velocity of a surface that a character touches into one that it can run on. Along the
// surface that is the body's as a whole, and not that of its wobble. Across it, a character that presses on it moves with it.
func (s *world) smoothFooting(b *Body, t *touch) {
	id := s.carrierOf(t.entity)
	if s.engine.Characters.Of(id) == nil {
		return
	}
	across := t.at.Velocity
	if t.force > 0 {
		across = s.standInFor(id).Velocity
	}
	if !b.IsCord() {
		whole := b.Motion()
		t.at.Velocity = whole.Velocity.Add(physics.ScalarCross(whole.Spin, t.at.Point.Sub(whole.Center)))
	}
	t.at.Velocity = t.at.Velocity.AddScaled(t.at.Normal, across.Sub(t.at.Velocity).Dot(t.at.Normal))
}

// offerFootings tells the characters of the bodies that they touch.
func (s *world) offerFootings() {
	s.footings = s.footings[:0]
	for _, b := range s.present {
		for i := range b.touches {
			t := &b.touches[i]
			object := s.bridge.Object(t.entity)
			if id := s.carrierOf(t.entity); !t.sensor && s.engine.Characters.Of(id) != nil && s.engine.Colliders.Pending(object.Collider)&collider.Teleported == 0 {
				s.footings = append(s.footings, character.Footing{
					Character: id, Under: b.Frame, Point: t.at.Point, Normal: t.at.Normal, Velocity: t.at.Velocity, Friction: b.Friction,
				})
			}
		}
	}
	s.engine.Characters.OfferFootings(s.footings)
}
