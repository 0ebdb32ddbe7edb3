package archetypes

// The ready-made soft body, cord and pin.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

// Soft returns the archetype of a soft body, which squashes and springs back. It is a [Particle] with
// Rotation, AngularVelocity and Soft. Use [Elasticity], [Yield] and [Tear] to choose what it is made of.
func Soft(shape physics.Shape, options ...Option) Archetype {
	return Particle(Tag(components.Rotation, components.AngularVelocity), Set(components.Soft, components.SoftData{Shape: shape})).With(options...)
}

// Elasticity sets how many times a [Soft] body wobbles in a second, and how soon that fades. 0 keeps a default.
func Elasticity(frequency, dampingRatio float64) Option {
	return softOption(func(soft *components.SoftData) { soft.Frequency, soft.DampingRatio = frequency, dampingRatio })
}

// Yield makes a [Soft] body dent for good where it is stretched or squashed by more than a share of its size.
func Yield(strain float64) Option {
	return softOption(func(soft *components.SoftData) { soft.Yield = strain })
}

// Tear makes a [Soft] body tear where it is stretched by more than a share of its size.
func Tear(strain float64) Option {
	return softOption(func(soft *components.SoftData) { soft.Tear = strain })
}

func softOption(edit func(*components.SoftData)) Option {
	return Option{[]donburi.IComponentType{components.Soft}, func(entry *donburi.Entry) { edit(components.Soft.Get(entry)) }}
}

// CordSpec describes a cord that is ready to spawn. Make one with [Cord], adjust it with
// the With methods, which return modified copies, and then call [CordSpec.Spawn].
type CordSpec components.CordData

// Cord returns a rope that collides, from a point on a to a point on b. The points are in world coordinates, so place the
// bodies where they belong first. Either may be a rigid body, a soft body, or donburi.Null for the world.
// For a rope that only limits a distance, [Rope] is far cheaper.
func Cord(a, b donburi.Entity, onA, onB physics.Vec2) CordSpec {
	return CordSpec{A: components.CordEnd{To: a, Anchor: onA}, B: components.CordEnd{To: b, Anchor: onB}, InWorld: true}
}

// WithLength gives the cord a length. The default is that of its route, so that it starts taut.
func (c CordSpec) WithLength(length float64) CordSpec {
	c.Length = length
	return c
}

// WithThickness gives the cord a width. The default is 4 pixels.
func (c CordSpec) WithThickness(thickness float64) CordSpec {
	c.Thickness = thickness
	return c
}

// WithRoute lays the cord through some points, as over a pulley. Without it the cord is laid in a straight line.
func (c CordSpec) WithRoute(points ...physics.Vec2) CordSpec {
	c.Route, _ = physics.Chain(append([]physics.Vec2{c.A.Anchor}, points...)...) // the tick reports an invalid one
	if len(points) == 0 {
		c.Route = physics.Shape{}
	}
	return c
}

// WithLooseEnd leaves the second end tied to nothing.
func (c CordSpec) WithLooseEnd() CordSpec {
	c.B.Loose = true
	return c
}

// WithBreak makes the cord snap when its tension exceeds force.
func (c CordSpec) WithBreak(force float64) CordSpec {
	c.BreakForce = force
	return c
}

// Spawn creates the cord's entity. It is a [Particle] with a Cord, and with a Damping of 1 so that
// it comes to rest. The options add further components to it, such as a Mass or a Material.
func (c CordSpec) Spawn(world donburi.World, options ...Option) *donburi.Entry {
	cord := Particle(Set(components.Cord, components.CordData(c)), Set(components.Damping, components.DampingData{Linear: 1}))
	return cord.With(options...).create(world)
}

// PinSpec describes a pin that is ready to spawn. Make one with [Pin].
type PinSpec components.PinData

// Pin holds the part of a soft body that is at a point of the world to another rigid or
// soft body. Pass donburi.Null for the world, and write the pin's Anchor to drag the soft body.
func Pin(soft, to donburi.Entity, point physics.Vec2) PinSpec {
	return PinSpec{Soft: soft, To: to, OnSoft: point, Anchor: point, InWorld: true}
}

// WithBreak makes the pin break when its load exceeds force.
func (p PinSpec) WithBreak(force float64) PinSpec {
	p.BreakForce = force
	return p
}

// WithCollision lets the pin's two bodies collide with each other.
func (p PinSpec) WithCollision() PinSpec {
	p.Collide = true
	return p
}

// Spawn creates the pin's entity. The options add further components to it.
func (p PinSpec) Spawn(world donburi.World, options ...Option) *donburi.Entry {
	return Archetype{}.With(Set(components.Pin, components.PinData(p))).With(options...).create(world)
}
