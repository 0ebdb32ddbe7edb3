package main

// What the game does with parts, masses, areas, walkers, breakable things and the contact rule. Fewer promises
// can be checked for those, so it uses them only in every other spell, after which they die out.
// They go only on featured things, one at a time, as donburi keeps every set of components that it has seen.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

const (
	spell     = 1000 // ticks
	mostParts = 12
)

var features = []donburi.IComponentType{
	components.CenterOfMass, components.Inertia, components.Density, components.Lock, components.SpeedLimit, components.Disabled,
	components.Water, components.Field, components.Attractor, components.ImpulseTaken, components.Breakable,
	components.Walker, components.FloorFriction, components.SideFriction, components.MovingFloor, components.Ladder,
}

func isFeatureSpell(tick int) bool { return tick/spell%2 == 1 }

// swap is toggle, but it first removes any other feature.
func swap[T any](entry *donburi.Entry, component *donburi.ComponentType[T], value T) {
	for _, other := range features {
		if other.Id() != component.Id() && entry.HasComponent(other) && !isBroken(entry) {
			entry.RemoveComponent(other)
		}
	}
	toggle(entry, component, value)
}

func (g *game) useFeature() {
	entry := g.pick(g.things)
	if entry == nil || !actor.Get(entry).Featured {
		return
	}
	switch g.IntN(6) {
	case 0:
		g.attach(entry)
	case 1:
		g.editPart()
	case 2:
		g.reweigh(entry)
	case 3:
		g.flood(entry)
	case 4:
		g.steer(entry)
	default:
		g.weaken(entry)
	}
}

// attach also moves the body, so that its new part is clear of the walls.
func (g *game) attach(entry *donburi.Entry) {
	if len(g.parts) >= mostParts || !entry.HasComponent(components.Mass) && g.IntN(2) == 0 {
		return
	}
	kind := archetypes.Collider(g.shape())
	switch g.IntN(4) {
	case 0:
		kind = archetypes.Trigger(g.shape(), archetypes.Tag(components.SeesSensors))
	case 1:
		kind = archetypes.Rigid(g.shape())
	case 2:
		kind = kind.With(archetypes.Set(components.Material, g.material()))
	}
	if parent := g.pick(g.parts); parent != nil && g.IntN(4) == 0 && components.Attached.Get(parent).To == entry.Entity() {
		kind.With(g.named(part)).Attach(g.World, parent.Entity(), 1, 1)
	} else {
		offset := g.vector(6)
		kind.With(g.named(part)).Attach(g.World, entry.Entity(), offset.X, offset.Y)
	}
	components.Position.SetValue(entry, g.place())
}

func (g *game) editPart() {
	entry := g.pick(g.parts)
	if entry == nil {
		return
	}
	switch g.IntN(6) {
	case 0:
		entry.Remove()
	case 1:
		entry.RemoveComponent(components.Attached)
		components.Position.SetValue(entry, g.place())
		actor.Get(entry).Role, actor.Get(entry).Featured = thing, true
		g.parts = nil
	case 2:
		if entry.HasComponent(components.Sensor) {
			components.Attached.Get(entry).Angle += g.between(-1, 1)
		}
	case 3:
		swap(entry, components.Disabled, "")
	default:
		g.weaken(entry)
	}
}

func (g *game) reweigh(entry *donburi.Entry) {
	switch g.IntN(6) {
	case 0:
		swap(entry, components.CenterOfMass, g.vector(2))
	case 1:
		swap(entry, components.Inertia, g.between(1e4, 1e5))
	case 2:
		swap(entry, components.Density, g.between(0.5, 3))
	case 3:
		swap(entry, components.Lock, components.LockData{X: g.IntN(2) == 0, Y: g.IntN(2) == 0})
	case 4:
		swap(entry, components.SpeedLimit, g.between(50, 500))
	default:
		swap(entry, components.Disabled, "")
	}
}

// flood makes a sensor of the game's an area, or no longer one.
func (g *game) flood(entry *donburi.Entry) {
	if other := g.pick(g.parts); other != nil && g.IntN(3) == 0 {
		entry = other
	} else if !entry.HasComponent(components.Sensor) && len(g.things) < mostThings {
		at := g.place()
		entry = archetypes.Trigger(physics.Box(300, 200), g.named(thing)).Spawn(g.World, at.X, at.Y)
		actor.Get(entry).Featured = true // it must never become solid
	}
	switch g.IntN(6) {
	case 0:
		swap(entry, components.Water, components.WaterData{Flow: g.vector(50)})
	case 1:
		swap(entry, components.Field, components.FieldData{Acceleration: g.vector(800), ReplaceGravity: g.IntN(2) == 0})
	case 2:
		swap(entry, components.Attractor, components.AttractorData{Strength: g.between(-1e5, 1e6), ReplaceGravity: g.IntN(2) == 0})
	case 3:
		swap(entry, components.Ladder, components.LadderData{})
	case 4:
		swap(entry, components.MovingFloor, components.MovingFloorData{Velocity: g.vector(100)})
	default:
		toggle(entry, components.SeesSensors, "")
	}
}

// steer uses a character's further abilities, or else makes a body walk or slide as if it were seen from above.
func (g *game) steer(entry *donburi.Entry) {
	switch {
	case entry.HasComponent(components.Character):
		c := components.Character.Get(entry)
		c.Climb, c.Dash, c.FadeRate, c.FeelFriction = float64(g.IntN(3)-1), g.IntN(2) == 0, float64(500*g.IntN(2)), g.IntN(2) == 0
		c.Up = g.vector(1).Scale(float64(g.IntN(2)))
		if entry.HasComponent(components.Rotation) {
			c.TurnSpeed = 8
		}
	case entry.HasComponent(components.Walker) && g.IntN(4) > 0:
		components.Walker.Get(entry).Move = g.vector(1)
	case g.IntN(2) == 0:
		swap(entry, components.Walker, components.WalkerData{Move: g.vector(1)})
	case g.IntN(2) == 0:
		swap(entry, components.FloorFriction, g.between(0, 2000))
	default:
		swap(entry, components.SideFriction, g.between(0, 2000))
	}
}

func (g *game) weaken(entry *donburi.Entry) {
	switch g.IntN(4) {
	case 0:
		swap(entry, components.ImpulseTaken, components.ImpulseTakenData{})
	case 1:
		brick := components.Tile{Form: components.TileSolid, BreakImpulse: g.between(1e3, 2e5)}
		if err := g.ledges.Set(components.Cell{Column: g.IntN(columns), Row: g.IntN(rows)}, brick); err != nil {
			panic(err)
		}
	default:
		swap(entry, components.Breakable, components.BreakableData{Impulse: g.between(0, 2e5)})
	}
}

func isBroken(entry *donburi.Entry) bool {
	return entry.HasComponent(components.Breakable) && components.Breakable.Get(entry).Broken
}

// sweepUp removes the things that have broken, which would fall out of the room, and in time the parts that have lost their parent.
func (g *game) sweepUp(tick int) {
	for _, entity := range g.things {
		if isBroken(g.World.Entry(entity)) {
			systems.RemoveWithParts(g.World, entity)
		}
	}
	for _, entity := range g.parts {
		if tick%16 == 0 && g.World.Valid(entity) && !g.World.Valid(components.Attached.Get(g.World.Entry(entity)).To) {
			g.World.Remove(entity)
		}
	}
}

// passEachOther reports whether the rule skips the contacts of two actors.
func passEachOther(a, b int) bool { return a > 0 && b > 0 && (a+b)%5 == 0 }

// decide is the contact rule.
func (g *game) decide(c *systems.Collision) {
	a, b := g.numberOf(c.A), g.numberOf(c.B)
	c.Skip = passEachOther(a, b)
	switch (a + b) % 7 {
	case 0:
		c.Friction = 0
	case 1:
		c.Restitution = 0.6
	case 2:
		c.SurfaceSpeed = 40
	}
}
