package systems_test

// Reading and writing one body of a scene, in the test's own coordinates.

import (
	"math"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

type body struct {
	scene     *scene
	archetype archetypes.Archetype
	start     physics.Vec2
	id        donburi.Entity
}

// entity stays the same once the body is removed.
func (b *body) entity() donburi.Entity {
	b.scene.spawn()
	return b.id
}

func (b *body) entry() *donburi.Entry {
	if !b.scene.world.Valid(b.entity()) {
		b.scene.fail("%v is used after its removal", b.id)
	}
	return b.scene.world.Entry(b.id)
}

// read returns a component's value in the world, or zero if b lacks it.
func read[T any](b *body, c *donburi.ComponentType[T]) (value T) {
	if entry := b.entry(); entry.HasComponent(c) {
		value = c.GetValue(entry)
	}
	return value
}

// write sets a component's value in the world, and adds the component if b lacks it.
func write[T any](b *body, c *donburi.ComponentType[T], value T) {
	b.entry().AddComponent(c)
	c.SetValue(b.entry(), value)
}

func (b *body) position() physics.Vec2 { return b.scene.fromWorld(read(b, components.Position)) }
func (b *body) velocity() physics.Vec2 { return b.scene.direction(read(b, components.Velocity)) }
func (b *body) angle() float64         { return b.scene.handed(read(b, components.Rotation)) }
func (b *body) spin() float64          { return b.scene.handed(read(b, components.AngularVelocity)) }
func (b *body) asleep() bool           { return systems.Asleep(b.scene.world, b.entity()) }
func (b *body) remove()                { b.scene.world.Remove(b.entity()) }

func (b *body) setPosition(x, y float64) { write(b, components.Position, b.scene.toWorld(vec(x, y))) }
func (b *body) setVelocity(x, y float64) { write(b, components.Velocity, b.scene.direction(vec(x, y))) }

func (b *body) touching() []systems.Contact { return systems.Touching(b.scene.world, b.entity(), nil) }

// bits returns the body's state in a form that is equal only if every bit is.
func (b *body) bits() (bits [6]uint64) {
	p, v := read(b, components.Position), read(b, components.Velocity)
	for i, x := range [6]float64{p.X, p.Y, v.X, v.Y, b.angle(), b.spin()} {
		bits[i] = math.Float64bits(x)
	}
	return bits
}

// mechanics works out a dynamic body's state from its components, without the engine.
func (b *body) mechanics() physics.Body {
	shape, mass := read(b, components.Shape), read(b, components.Mass)
	if mass == 0 {
		mass = shape.Area()
	}
	return physics.Body{
		Center:   b.position().Add(b.scene.direction(shape.Centroid()).Rotate(b.angle())),
		Velocity: b.velocity(), AngularVelocity: b.spin(), Mass: mass, Inertia: shape.Inertia(mass),
	}
}

func (b *body) worldPose() physics.Pose {
	return physics.Pose{Position: read(b, components.Position), Rotation: physics.Turn(read(b, components.Rotation))}
}

// overlap returns how deep two bodies are in each other, or their gap, negated.
func overlap(a, b *body) float64 {
	return physics.Nearest(read(a, components.Shape), a.worldPose(), read(b, components.Shape), b.worldPose(), 0).Depth
}

func deepestOverlap(bodies ...*body) (deepest float64) {
	for i, a := range bodies {
		for _, b := range bodies[:i] {
			deepest = max(deepest, overlap(a, b))
		}
	}
	return deepest
}

func kineticEnergy(bodies ...*body) (sum float64) {
	for _, b := range bodies {
		sum += b.mechanics().KineticEnergy()
	}
	return sum
}

// momenta returns the linear momentum, and the angular about the scene's origin.
func momenta(bodies ...*body) (linear physics.Vec2, angular float64) {
	for _, b := range bodies {
		state := b.mechanics()
		linear, angular = linear.Add(state.Momentum()), angular+state.AngularMomentum(physics.Vec2{})
	}
	return linear, angular
}
