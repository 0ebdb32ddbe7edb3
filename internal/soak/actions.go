package main

// The things that the game does.

import (
	"math"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

const (
	mostThings = 40
	mostLinks  = 6
)

func (g *game) act() {
	entry := g.pick(g.things)
	switch roll := g.IntN(100); {
	case roll < 20 && len(g.things) < mostThings || entry == nil:
		g.spawn()
	case roll < 30:
		entry.Remove()
	case roll < 36:
		g.join(entry)
	case roll < 42:
		g.editJoint()
	case roll < 50:
		g.retile()
	case roll < 51:
		g.reconfigure()
	case roll < 70 || actor.Get(entry).Featured:
		g.move(entry)
	default:
		g.change(entry)
	}
}

func (g *game) shape() physics.Shape {
	size := float64(4 + 2*g.IntN(7))
	switch g.IntN(6) {
	case 0, 1:
		return physics.Circle(size)
	case 2:
		return physics.Capsule(2*size, size)
	case 3:
		return must(physics.Polygon(physics.Vec2{X: -size, Y: size / 2}, physics.Vec2{Y: -size}, physics.Vec2{X: size, Y: size / 2}))
	case 4:
		return must(physics.Compound(physics.Box(2*size, size/2), physics.Box(size/2, size).Offset(0, size/2)))
	}
	return physics.Box(2*size, g.between(4, 2*size))
}

// chain returns an open or closed chain of random points.
func (g *game) chain() physics.Shape {
	points := []physics.Vec2{g.vector(16), g.vector(16), g.vector(16), g.vector(16)}
	if g.IntN(2) == 0 {
		return must(physics.Loop(points...))
	}
	return must(physics.Chain(points...))
}

func (g *game) material() physics.Material {
	return physics.Material{Friction: g.between(0, 1), Restitution: []float64{0, 0, 0.3, 0.8, 1}[g.IntN(5)]}
}

func (g *game) spawn() {
	shape, at := g.shape(), g.place()
	kind := archetypes.Rigid(shape, archetypes.Set(components.Velocity, g.vector(300)))
	switch g.IntN(14) {
	case 0:
		kind = archetypes.Body(shape)
	case 1:
		kind = archetypes.Ground(shape)
	case 2:
		kind = archetypes.Trigger(shape)
	case 3:
		kind = archetypes.Platform(shape, archetypes.Tag(components.Rotation), archetypes.Set(components.AngularVelocity, g.between(-3, 3)))
	case 4:
		kind = archetypes.Rigid(physics.Circle(2), archetypes.Set(components.Velocity, g.vector(20_000)))
	case 5:
		kind = archetypes.Player(physics.Box(12, 24))
	case 6, 7:
		kind = kind.With(archetypes.Set(components.Material, g.material()))
	case 8:
		kind = archetypes.Rigid(shape, archetypes.Tag(components.StartAsleep))
	case 9:
		kind = archetypes.Ground(g.chain(), archetypes.Tag(components.OneSided))
	}
	if g.IntN(5) == 0 {
		kind = kind.With(archetypes.Tag(components.StartAsleep))
	}
	kind.With(g.named(thing)).Spawn(g.World, at.X, at.Y)
}

// toggle removes a component, or adds it with a value.
func toggle[T any](entry *donburi.Entry, component *donburi.ComponentType[T], value T) {
	if entry.HasComponent(component) {
		entry.RemoveComponent(component)
	} else {
		donburi.Add(entry, component, &value)
	}
}

func (g *game) move(entry *donburi.Entry) {
	mass := systems.BodyOf(entry).Mass
	switch roll := g.IntN(6); {
	case roll == 0:
		at := g.place()
		components.Position.Set(entry, &at)
	case mass == 0:
	case entry.HasComponent(components.Character):
		c := components.Character.Get(entry)
		c.Move, c.Jump, c.Drop = float64(g.IntN(3)-1), !c.Jump, g.IntN(4) == 0
	case roll == 1:
		components.Velocity.SetValue(entry, g.vector(600))
	case roll == 2:
		systems.ApplyImpulseAt(entry, g.vector(400*mass), components.Position.GetValue(entry).Add(g.vector(4)))
	case roll == 3:
		systems.ApplyForce(entry, g.vector(5000*mass))
	case roll == 4:
		systems.ApplyAngularImpulse(entry, g.between(-20, 20)*systems.BodyOf(entry).Inertia)
	default:
		systems.ApplyImpulse(entry, g.vector(3000*mass))
	}
}

func (g *game) change(entry *donburi.Entry) {
	switch g.IntN(12) {
	case 0:
		components.Position.SetValue(entry, g.place())
		components.Shape.SetValue(entry, g.shape())
	case 1:
		toggle(entry, components.Static, "")
	case 2:
		toggle(entry, components.Material, g.material())
	case 3: // the walls are in layer 1, which nothing ignores
		layers := components.LayersData{In: 2 << g.IntN(2), Ignore: uint64(g.IntN(4)) << 1, Group: int64(g.IntN(3))}
		entry.AddComponent(components.Layers)
		components.Layers.SetValue(entry, layers)
	case 4:
		toggle(entry, components.Damping, components.DampingData{Linear: g.between(0, 2), Angular: g.between(0, 2)})
	case 5:
		if !entry.HasComponent(components.Mass) {
			toggle(entry, components.Sensor, "")
		} else {
			components.Mass.SetValue(entry, g.between(50, 2000))
		}
	case 6:
		if !entry.HasComponent(components.Mass) {
			toggle(entry, components.OneWay, components.OneWayData{})
			toggle(entry, components.SurfaceSpeed, g.between(-100, 100))
		} else {
			toggle(entry, components.RollingResistance, 0.05)
		}
	case 7: // it sits out for a while, as a bad Material is mended by the toggle above
		if g.IntN(3) == 0 && !entry.HasComponent(components.Material) {
			toggle(entry, components.Material, physics.Material{Friction: math.NaN()})
		}
	case 8:
		toggle(entry, components.NeverSleep, "")
	case 9:
		if !entry.HasComponent(components.Mass) {
			toggle(entry, components.OneSided, "")
		}
	default:
		if entry.HasComponent(components.Rotation) && !entry.HasComponent(components.Mass) {
			components.Rotation.SetValue(entry, g.between(-4, 4))
		}
	}
}

// join makes only joints that give way, as a rigid one to a teleported body would have to drag the other through things.
func (g *game) join(entry *donburi.Entry) {
	other := g.pick(g.things)
	if other == nil || other == entry || len(g.links) >= mostLinks {
		return
	}
	a, b, onA, onB := entry.Entity(), other.Entity(), components.Position.GetValue(entry), components.Position.GetValue(other)
	if g.IntN(4) == 0 {
		a, onA = donburi.Null, g.place()
	}
	var joint archetypes.Joint
	switch middle := onA.Lerp(onB, 0.5); g.IntN(8) {
	case 0:
		joint = archetypes.Hinge(a, b, middle).WithLimit(-1, 1)
	case 1:
		joint = archetypes.Rope(a, b, onA, onB, onA.Distance(onB)+10)
	case 2:
		joint = archetypes.Spring(a, b, onA, onB, 2, 0.5)
	case 3:
		joint = archetypes.Slider(a, b, middle, physics.Vec2{X: 1, Y: g.between(-1, 1)}).WithMotor(20, 1e5)
	case 4:
		joint = archetypes.Weld(a, b, middle).WithLinearSpring(g.between(1, 10), 0.5)
	case 5:
		joint = archetypes.Motor(a, b, onB.Sub(onA), 0).WithStrength(1e6, 1e7)
		if a == donburi.Null {
			joint.AnchorA = onA
		}
	case 6:
		joint = archetypes.Friction(a, b, 1e5, 1e6)
	default:
		joint = archetypes.Weld(a, b, middle)
	}
	joint.WithBreak(1e7, 1e9).Spawn(g.World, g.named(link))
}

func (g *game) editJoint() {
	entry := g.pick(g.links)
	if entry == nil {
		return
	}
	if joint := components.Joint.Get(entry); joint.Broken || g.IntN(2) == 0 {
		entry.Remove()
	} else if joint.Kind == components.MotorJoint {
		joint.AnchorA.X += g.between(-30, 30)
		joint.Angle += g.between(-1, 1)
	} else {
		joint.Collide = !joint.Collide
	}
}

func (g *game) retile() {
	tiles := []components.Tile{
		{}, {}, {}, {}, {}, {}, {Form: components.TileSolid}, {Form: components.TileSolid, Kind: 1}, {Form: components.TileSlopeUp},
		{Form: components.TileUpperHalf, OneWay: true}, {Form: components.TileSolid, Sensor: true, Kind: 2}, {Shape: physics.Circle(10)},
	}
	if err := g.ledges.Set(components.Cell{Column: g.IntN(columns), Row: g.IntN(rows)}, tiles[g.IntN(len(tiles))]); err != nil {
		panic(err)
	}
}

func (g *game) reconfigure() {
	cfg := systems.Settings(g.World)
	cfg.Gravity = []physics.Vec2{{Y: 980}, {Y: 980}, {Y: 1800}, {X: 300, Y: 600}, {}}[g.IntN(5)]
	cfg.TickRate, cfg.NoSleep = []float64{60, 60, 30, 144}[g.IntN(4)], g.IntN(5) == 0
	systems.Configure(g.World, cfg)
}
