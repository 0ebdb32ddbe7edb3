package systems_test

// Liquids, soft bodies, cords, cuts and goals in one world. Their own tests are in their packages.

import (
	"image"
	"math"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	"github.com/yohamta/donburi/filter"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func navigatingGame(t *testing.T, workers int) *ecs.ECS {
	game := ecs.NewECS(donburi.NewWorld())
	game.AddSystem(systems.Navigate)
	systems.Install(game, systems.Config{Gravity: vec(0, 980), Workers: workers, OnError: func(err error) { t.Error(err) }})
	return game
}

// extensionsHash plays a scene that uses them all. It has enough liquid for the workers to share.
func extensionsHash(t *testing.T, workers int) uint64 {
	game := navigatingGame(t, workers)
	scripts := []func(tick int){splash(game.World), quarry(t, game.World), errands(game.World)}
	for tick := range 60 {
		for _, script := range scripts {
			script(tick)
		}
		game.Update()
	}
	return systems.Hash(game.World)
}

// splash spawns a tank, with all that acts on a liquid.
func splash(world donburi.World) (script func(tick int)) {
	tank, _ := physics.Chain(vec(0, -400), vec(0, 0), vec(600, 0), vec(700, -400))
	archetypes.Ground(tank).Spawn(world, 0, 0)
	water := archetypes.Liquid(physics.Box(600, 120)).Spawn(world, 300, -60).Entity()
	crate := archetypes.Rigid(physics.Box(40, 20), archetypes.Set(components.Rotation, 0.3)).Spawn(world, 100, -140)
	cord := archetypes.Cord(donburi.Null, crate.Entity(), vec(60, -220), vec(100, -150)).Spawn(world)
	jelly := archetypes.Soft(physics.Circle(20), archetypes.Yield(0.1), archetypes.Tear(0.6)).Spawn(world, 160, -150)
	archetypes.Pin(jelly.Entity(), donburi.Null, vec(175, -155)).Spawn(world)
	archetypes.Player(physics.Box(12, 24), archetypes.Set(components.Velocity, vec(0, 300))).Spawn(world, 200, -135)
	archetypes.Platform(physics.Box(80, 1), archetypes.Set(components.AngularVelocity, 8)).Spawn(world, 300, -125)
	archetypes.Trigger(physics.Circle(50), archetypes.Set(components.Attractor, components.AttractorData{Strength: 1e5})).Spawn(world, 500, -150)
	return func(tick int) {
		systems.Pour(world, water, physics.Circle(10), physics.At(400, -160), vec(50, 300))
		systems.Drain(world, donburi.Null, physics.Circle(8), physics.At(30, -10))
		if tick == 15 { // Until now the particles are alike, which has a kernel of its own.
			oil := components.LiquidData{Density: 1, Viscosity: 900, ParticleSize: 10}
			archetypes.Liquid(physics.Circle(30), archetypes.Set(components.Liquid, oil)).Spawn(world, 560, -160)
			systems.Explode(world, systems.Explosion{Center: vec(450, -60), Radius: 50, Impulse: 5000})
			components.Cord.Get(cord).Length -= 5
		}
	}
}

// quarry spawns terrain from an image, and cuts it in every way.
func quarry(t *testing.T, world donburi.World) (script func(tick int)) {
	img := image.NewAlpha(image.Rect(0, 0, 90, 60))
	for i := range img.Pix {
		if x, y := i%90, i/90; y > x*x%11 && (x-40)*(x-40)+(y-30)*(y-30) > 150 {
			img.Pix[i] = 255
		}
	}
	shapes, err := physics.Trace(img, 1)
	if err != nil {
		t.Fatal(err)
	}
	land := archetypes.Ground(shapes[0].Rotate(0.3).Scale(1.7), archetypes.Tag(components.Destructible),
		archetypes.Set(components.Debris, components.DebrisData{Fall: true})).Spawn(world, 1000, 0)
	return func(tick int) {
		switch tick {
		case 5:
			systems.Carve(world, physics.Capsule(90, 7), physics.At(1070, 60).Turned(1), systems.Filter{}, nil)
		case 10:
			systems.Fill(world, physics.Circle(30), physics.At(1000, 20), systems.Filter{}, nil)
		case 20:
			systems.Slice(world, vec(990, 7), vec(1150, 91), systems.Filter{}, nil)
		case 50:
			systems.Shatter(world, land.Entity(), vec(1030, 40), 10, 5, nil)
		}
	}
}

// errands sends a character over a wall, and some walkers round it.
func errands(world donburi.World) (script func(tick int)) {
	archetypes.Ground(physics.Box(400, 20)).Spawn(world, -1000, 10)
	archetypes.Ground(physics.Box(20, 40)).Spawn(world, -1000, -20)
	goal := archetypes.Set(components.Goal, components.GoalData{Point: vec(-900, -12)})
	hero := archetypes.Player(physics.Box(12, 24), goal).Spawn(world, -1060, -12)
	for i := range 4 {
		archetypes.Walker(physics.Circle(6), goal).Spawn(world, -1090-15*float64(i), -15)
	}
	return func(tick int) {
		if tick == 40 {
			components.Goal.Get(hero).Point = vec(-1150, -12)
		}
	}
}

// The stored world was saved half a second after these were spawned, far apart: a liquid of 80×40 in a tank that is 80 wide,
// a soft disc of radius 24 on the ground, a box of mass 400 on a cord 100 long, a slab of 100×20 with a hole of 10×10, and
// a character that is on its way over a wall to x = 900. Like the other stored files, it must never be written again.
func TestAStoredWorldWithEveryExtensionOpensAndPlaysOn(t *testing.T) {
	game := navigatingGame(t, 1)
	world := game.World
	if _, err := systems.Restore(world, version2File(t, "extensions")); err != nil {
		t.Fatal(err)
	}
	only := func(component donburi.IComponentType) *donburi.Entry {
		entry, found := donburi.NewQuery(filter.Contains(component)).First(world)
		if !found {
			t.Fatalf("no entity has %v", component)
		}
		return entry
	}
	near := func(what string, got, want, tolerance float64) {
		if !(math.Abs(got-want) <= tolerance) {
			t.Errorf("%s is %g, want %g", what, got, want)
		}
	}
	for range 240 {
		game.Update()
	}
	var mesh systems.Mesh
	systems.ReadMesh(world, only(components.Soft).Entity(), 1, &mesh)
	near("the soft body's area", mesh.Area(), math.Pi*24*24, 0.05*math.Pi*24*24)
	near("the number of drops in the tank", float64(systems.CountDrops(world, donburi.Null, physics.Box(80, 96), physics.At(0, 0))), 80*40/(8*8), 0)
	load := components.Cord.Get(only(components.Cord)).B
	near("the cord's pull", load.Force.Length(), 400*980, 0.02*400*980)
	near("the slab's area", components.Shape.Get(only(components.Destructible)).Area(), 100*20-10*10, 1e-9)
	near("the character's x", components.Position.Get(only(components.Goal)).X, 900, 1)
}
