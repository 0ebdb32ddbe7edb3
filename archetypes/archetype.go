// Package archetypes spawns bodies and joints. An [Archetype] is a template for
// entities: a list of components with their starting values.
//
//	crate := archetypes.Rigid(physics.Box(32, 32), archetypes.Set(components.Mass, 5))
//	crate.Spawn(world, 100, 50)
//
// Choose by what you want to do:
//
//   - Spawn a body: [Particle], [Body], [Rigid], [Ground], [Platform], [Trigger], [Player], [Walker], [Tiles].
//   - Spawn something that flows or deforms: [Liquid], [Soft], [Cord], [Pin].
//   - Give a body a part: [Collider], [Archetype.Attach].
//   - Add components or change their values: [Set], [Tag], [Archetype.With].
//   - Connect two bodies: [Hinge], [Slider], [Rod], [Rope], [Spring], [Weld], [Wheel], [Target], [Gear], [Pulley], [Ratchet], [Motor], [Friction].
package archetypes

import (
	"reflect"
	"slices"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
)

// Archetype is an immutable list of components with their starting values. The
// zero value spawns an entity that has only a Position.
type Archetype struct {
	types   []donburi.IComponentType
	setters []func(*donburi.Entry)
}

// Option adds components to an [Archetype].
type Option struct {
	types []donburi.IComponentType
	set   func(*donburi.Entry)
}

// Set adds a component with a value. It works with Tendon's components and with
// your own. Each spawned entity gets its own shallow copy of the value. If you set
// the same component twice, the later value wins.
func Set[T any](component *donburi.ComponentType[T], value T) Option {
	if component == nil {
		panic("archetypes: Set was given a nil component; make it with donburi.NewComponentType before the archetype")
	}
	return Option{[]donburi.IComponentType{component}, func(entry *donburi.Entry) { component.SetValue(entry, value) }}
}

// Tag adds tags, or any components with their default values.
func Tag(tags ...donburi.IComponentType) Option {
	if slices.ContainsFunc(tags, isNil) {
		panic("archetypes: Tag was given a nil tag; make it with donburi.NewTag before the archetype")
	}
	return Option{types: slices.Clone(tags)}
}

// isNil also sees the nil pointer of a tag variable that was never assigned.
func isNil(tag donburi.IComponentType) bool {
	value := reflect.ValueOf(tag)
	return tag == nil || value.Kind() == reflect.Pointer && value.IsNil()
}

// With returns a copy of the archetype with the options added. The original is unchanged.
func (a Archetype) With(options ...Option) Archetype {
	a.types, a.setters = slices.Clip(a.types), slices.Clip(a.setters)
	for _, option := range options {
		for _, component := range option.types {
			if !slices.Contains(a.types, component) {
				a.types = append(a.types, component)
			}
		}
		if option.set != nil {
			a.setters = append(a.setters, option.set)
		}
	}
	return a
}

// Spawn creates an entity with its Position at (x, y).
func (a Archetype) Spawn(world donburi.World, x, y float64) *donburi.Entry {
	return place(a.positioned().create(world), x, y)
}

// SpawnOn is like [Archetype.Spawn], but puts the entity on one of donburi's
// render layers.
func (a Archetype) SpawnOn(game *ecs.ECS, layer ecs.LayerID, x, y float64) *donburi.Entry {
	a = a.positioned()
	types := slices.Clip(a.types) // CreateMany appends the layer's tag
	mendCounters(game.World, types)
	return place(a.fill(game.World.Entry(game.CreateMany(layer, 1, types...)[0])), x, y)
}

// Attach creates an entity as a part of parent, at (x, y) in the parent's local
// coordinates. It adds Position, Rotation and Attached. A Rotation that the archetype
// sets is taken as the part's angle on its parent.
func (a Archetype) Attach(world donburi.World, parent donburi.Entity, x, y float64) *donburi.Entry {
	var position physics.Vec2
	var angle float64
	if world.Valid(parent) {
		position, angle = valueOf(world.Entry(parent), components.Position), valueOf(world.Entry(parent), components.Rotation)
	}
	entry := a.With(Tag(components.Position, components.Rotation, components.Attached)).create(world)
	attached, rotation := components.Attached.Get(entry), components.Rotation.Get(entry)
	*attached = components.AttachedData{To: parent, Offset: physics.V(x, y), Angle: attached.Angle + *rotation}
	*rotation = angle + attached.Angle
	components.Position.SetValue(entry, position.Add(attached.Offset.Rotate(angle)))
	return entry
}

func valueOf[T any](entry *donburi.Entry, component *donburi.ComponentType[T]) (value T) {
	if entry.HasComponent(component) && component.Get(entry) != nil {
		return component.GetValue(entry)
	}
	return value
}

func (a Archetype) positioned() Archetype {
	if slices.Contains(a.types, donburi.IComponentType(components.Position)) {
		return a
	}
	return a.With(Tag(components.Position))
}

func (a Archetype) create(world donburi.World) *donburi.Entry {
	mendCounters(world, a.types)
	return a.fill(world.Entry(world.Create(a.types...)))
}

func (a Archetype) fill(entry *donburi.Entry) *donburi.Entry {
	for _, set := range a.setters {
		set(entry)
	}
	return entry
}

func place(entry *donburi.Entry, x, y float64) *donburi.Entry {
	components.Position.SetValue(entry, physics.Vec2{X: x, Y: y})
	return entry
}
