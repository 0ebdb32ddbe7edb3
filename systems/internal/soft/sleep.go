package soft

// Waking and falling asleep. The engine puts a frame to sleep like any other body, together with all that is tied to it.

import (
	"math"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/edit"
	"github.com/tendon2d/tendon/systems/internal/island"
	"github.com/tendon2d/tendon/systems/internal/particle"
	"github.com/tendon2d/tendon/systems/internal/soft/dynamics"
	"github.com/tendon2d/tendon/systems/internal/table"
	"github.com/tendon2d/tendon/systems/internal/tuning"
)

func (s *world) asleep(id body.ID) bool { return s.engine.Bodies.Status[id].Sleep == body.Asleep }

// wake wakes a body's island, and restarts its sleep timer.
func (s *world) wake(id body.ID) {
	s.engine.Bodies.Wake(id)
	s.wakeIslands()
}

func (s *world) wakeIslands() []body.ID {
	woken := s.engine.Islands.Wake()
	for _, id := range woken {
		s.engine.Forces.AmbientOf(id) // workers may ask only for an effect that is known already
	}
	return woken
}

// nudge wakes a sleeper's island for this tick alone: if nothing moves it, it sleeps again as that ends. Otherwise
// two neighbours that do not touch would keep each other awake for ever.
func (s *world) nudge(id body.ID) {
	if s.asleep(id) {
		s.wakeIslands()
		s.engine.Bodies.Wake(id)
		for _, woken := range s.wakeIslands() {
			s.engine.Bodies.Stillness[woken].Seconds = tuning.CrawlTime
		}
	}
}

// release wakes an entity that may have lost its support.
func (s *world) release(entity donburi.Entity) {
	if id := s.carrierOf(entity); s.engine.Bodies.Status[id].Kind == body.Dynamic {
		s.engine.Bodies.Wake(id)
		s.engine.Islands.Wake()
	}
}

func (s *world) releaseBonds(b *Body) {
	for _, entity := range b.tiedTo {
		s.release(entity)
	}
	b.tiedTo = b.tiedTo[:0]
}

// noteSettings wakes a body whose settings the game has changed, and what it was held to before.
func (s *world) noteSettings(b *Body) {
	b.Held = len(b.bonds) > 0
	signature := s.signatureOf(b)
	if signature == b.signature {
		return
	}
	if b.signature != 0 {
		s.release(b.Entity)
	}
	b.signature = signature
	s.releaseBonds(b)
	for _, bond := range b.bonds {
		if bond.entity != donburi.Null {
			b.tiedTo = append(b.tiedTo, bond.entity)
		}
	}
}

// wakeDisturbed wakes a body that is being reeled or whose supports have changed, and nudges one that something is near.
func (s *world) wakeDisturbed(b *Body, seconds float64) {
	changed := b.IsCord() && b.Reel(components.Cord.Get(s.entry(b.Entity)).Length, seconds)
	if !changed && (!s.asleep(b.Frame) || b.startsAsleep) {
		return
	}
	stirred := false
	for entity := range b.partners {
		object, carrier := s.bridge.Object(entity), s.carrierOf(entity)
		changed = changed || object == (edit.Object{}) || object.Collider != 0 && s.engine.Colliders.Pending(object.Collider) != 0
		stirred = stirred || s.mayMove(carrier)
	}
	if changed {
		s.wake(b.Frame)
	} else if stirred || s.anyMoverNear(b) || s.groundOf(b) != b.ground {
		s.nudge(b.Frame)
	}
}

// partners yields the entities that a body touches or is held to. Sensors, liquids and the world are none.
func (b *Body) partners(yield func(donburi.Entity) bool) {
	for i := range b.touches {
		if t := &b.touches[i]; !t.sensor && !t.liquid() && !yield(t.entity) {
			return
		}
	}
	for _, bond := range b.bonds {
		if bond.entity != donburi.Null && !yield(bond.entity) {
			return
		}
	}
}

// mayMove reports whether a body may move in this tick.
func (s *world) mayMove(id body.ID) bool {
	if s.engine.Bodies.Status[id].Kind == body.Dynamic {
		return !s.asleep(id)
	}
	return s.engine.Bodies.Status[id].Kind == body.Kinematic && s.engine.Bodies.HasSpeed(id)
}

// anyMoverNear reports whether a collider that moves or has been edited may reach a body in this tick, or a sensor that it was in has gone.
func (s *world) anyMoverNear(b *Body) bool {
	for _, id := range s.collidersNear(b, b.Bounds.Inflate(b.Radius)) {
		if s.engine.Colliders.Pending(id) != 0 || s.mayMove(s.engine.Colliders.Carrier(id)) {
			return true
		}
	}
	for i := range b.touches {
		if id := s.bridge.Object(b.touches[i].entity).Collider; b.touches[i].sensor && (id == 0 || s.engine.Colliders.Pending(id)&collider.Edited != 0) {
			return true
		}
	}
	return false
}

// groundOf returns a signature of the static shapes and tiles round a body. A cut or a changed tile
// does not mark all of its collider as edited, so this is how a sleeper learns of one.
func (s *world) groundOf(b *Body) uint64 {
	var sum particle.Signature
	colliders, box := s.engine.Colliders, b.Bounds.Inflate(b.Radius)
	for _, id := range s.collidersNear(b, box) {
		if !colliders.Is(id, collider.Static) && colliders.Of(id).Tiles == nil {
			continue
		}
		for _, child := range s.childrenNear(id, box) {
			center := child.Offset.Add(child.Shape.Centroid())
			sum += particle.Signature(0).With(center.X, center.Y, child.Shape.Area(), child.Side.X, child.Side.Y).WithBits(uint64(table.Bit(child.Sensor)))
		}
	}
	return uint64(sum)
}

// signatureOf returns a hash of the settings that the engine does not know, and whose change must wake a body. It is never 0.
func (s *world) signatureOf(b *Body) uint64 {
	const prime = 0x100000001B3
	var sum uint64
	mix := func(words ...uint64) {
		for _, word := range words {
			sum = (sum ^ word ^ sum>>32) * prime
		}
	}
	m := &b.Material
	for _, x := range [...]float64{b.Friction, b.Spacing, b.Radius, m.Frequency, m.Yield, m.Tear} {
		mix(math.Float64bits(x))
	}
	mix(b.Filter.In, b.Filter.Ignore, uint64(b.Filter.Group), uint64(b.Pieces()))
	for _, bond := range b.bonds {
		mix(s.engine.IdentityOf(s.bridge.Object(bond.entity)).Serial+1, uint64(table.Bit(bond.collide)))
		for _, x := range bond.settings {
			mix(math.Float64bits(x))
		}
	}
	return sum | 1
}

// Wake implements [dynamics.Surroundings].
func (s *world) Wake(sleeper *dynamics.Body) { s.admit(s.bodyOf(sleeper)) }

// admit has a body take part in this tick, with all that it touches or is held to.
func (s *world) admit(b *Body) {
	if b.Awake {
		return
	}
	s.nudge(b.Frame)
	s.solver.Admit(&b.Body)
	s.accelerate(b)
	for entity := range b.partners {
		if other := s.byEntity[entity]; other == nil {
			s.nudge(s.carrierOf(entity))
		} else if other.Frame != body.World {
			s.admit(other)
		}
	}
	s.attach(b)
}

// tie has a body that has been stepped fall asleep only when its nodes are still, and together with what it leans on.
func (s *world) tie(b *Body) {
	still := stillSpeed * s.engine.Lengths.Pixel
	if b.Travel() > still*max(s.engine.Bodies.Clock.Duration, stillTime) || b.Speed(physics.Vec2{}) > trembling*still {
		s.engine.Bodies.Wake(b.Frame)
	}
	ties := &s.engine.Islands.Ties
	for i := range b.touches {
		if t := &b.touches[i]; !t.sensor && (t.force > 0 || s.mayMove(s.carrierOf(t.entity))) {
			*ties = append(*ties, island.Tie{b.Frame, s.carrierOf(t.entity)})
		}
	}
	for _, bond := range b.bonds {
		*ties = append(*ties, island.Tie{b.Frame, s.carrierOf(bond.entity)})
	}
	if b.afloat {
		*ties = append(*ties, island.Tie{b.Frame, body.World})
	}
}
