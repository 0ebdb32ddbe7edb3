package liquid_test

// Forces between a liquid and bodies.

import (
	"fmt"
	"math"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func TestABoxFloatsAsDeepAsItsDensitySays(t *testing.T) {
	for _, c := range []struct{ width, height, share, drop float64 }{
		{80, 40, 0.5, 0}, {32, 32, 0.5, 150}, {64, 64, 0.5, 20}, {96, 48, 0.8, 0}, {64, 32, 0.1, 60}, {64, 32, 0.005, 60},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			r := newRig(t)
			r.tank(240)
			water := r.water(0, -96, 240, 0)
			box := r.place(archetypes.Rigid, 120-c.width/2, -96-c.drop-c.height, 120+c.width/2, -96-c.drop, archetypes.Set(components.Density, 2*c.share))
			r.settle(25, water, box.Entity())
			level := -96 - c.share*c.width*c.height/240
			r.near("the y of its centre", r.at(box).Y, level+(c.share-0.5)*c.height, size/2)
		})
	}
}

func TestAStoneSinksToTheFloor(t *testing.T) {
	for _, c := range []struct {
		shape   physics.Shape
		density float64
	}{{physics.Circle(16), 5}, {physics.Box(32, 32), 4}, {physics.Box(32, 32), 3}, {physics.Box(48, 48), 200}, {physics.Circle(10), 6}} {
		t.Run(fmt.Sprint(c.shape, c.density), func(t *testing.T) {
			r := newRig(t)
			r.tank(160)
			water := r.water(0, -160, 160, 0)
			stone := archetypes.Rigid(c.shape, archetypes.Set(components.Density, c.density)).Spawn(r.world, 80, -190)
			r.settle(25, water, stone.Entity())
			r.near("the y of its lowest point", c.shape.Bounds(systems.PoseOf(stone)).Max.Y, 0, size)
			r.near("the number of drops under the floor", float64(r.count(water, func(p physics.Vec2) bool { return p.Y > 0 })), 0, 0)
		})
	}
}

func TestALightBodyRisesFromTheDepths(t *testing.T) {
	r := newRig(t)
	r.tank(160)
	water := r.water(0, -240, 160, 0)
	box := r.place(archetypes.Rigid, 64, -60, 96, -28)
	r.settle(25, water, box.Entity())
	r.near("the y of its centre", r.at(box).Y, -240-512/160.0, size)
}

func TestAStreamTurnsAHingedWheel(t *testing.T) {
	for _, side := range []float64{-1, 1} {
		r := newRig(t)
		blade := physics.Box(160, 4)
		shape, _ := physics.Compound(blade, blade.Rotate(math.Pi/3), blade.Rotate(2*math.Pi/3))
		wheel := archetypes.Rigid(shape).Spawn(r.world, 0, 0)
		archetypes.Hinge(donburi.Null, wheel.Entity(), v(0, 0)).Spawn(r.world)
		water := archetypes.Liquid(everywhere).Spawn(r.world, 0, 0).Entity()
		for range 240 {
			systems.Pour(r.world, water, physics.Box(24, 8), physics.At(55*side, -120), v(0, 200))
			systems.Drain(r.world, water, physics.Box(4000, 400), physics.At(0, 400))
			r.ticks(1)
		}
		// The rim can go no faster than the water falls.
		fall := math.Sqrt(200*200 + 2*gravity*200)
		r.near("its spin", components.AngularVelocity.GetValue(wheel)*side, fall/55/2, fall/55/2-1)
		r.near("its distance from the hinge", r.at(wheel).Length(), 0, 0.1)
	}
}

func TestACharacterSwims(t *testing.T) {
	r := newRig(t)
	r.tank(400)
	r.water(0, -120, 400, 0)
	hero := archetypes.Player(physics.Box(12, 24)).Spawn(r.world, 60, -150)
	controls := components.Character.Get(hero)
	r.run(4)
	r.near("the y at which it floats", r.at(hero).Y, -120, size)
	swims := func(seconds float64) {
		t.Helper()
		for range int(seconds * 60) {
			r.ticks(1)
			if !controls.Swimming {
				t.Fatalf("it does not swim at %v", r.at(hero))
			}
		}
	}
	swims(1)
	controls.Move = 1
	start := r.at(hero)
	swims(1.5)
	r.near("its speed", (r.at(hero).X-start.X)/1.5, 0.6*180, 20)
	controls.Move, controls.Climb = 0, -1
	swims(0.7)
	r.near("the y to which it dives", r.at(hero).Y, -120+0.7*0.6*180, 25)
	controls.Climb = 0
	r.run(4)
	r.near("the y to which it floats back", r.at(hero).Y, -120, size)
	controls.Jump = true
	r.run(0.25)
	if y := r.at(hero).Y; y > -150 || controls.Swimming {
		t.Errorf("it has jumped only to %g", y)
	}
}

func TestACharacterWadesThroughAPuddleOnTheGround(t *testing.T) {
	for _, depth := range []float64{8, 16} {
		r := newRig(t)
		r.tank(400)
		water, hero := r.water(0, -depth, 400, 0), archetypes.Player(physics.Box(24, 48)).Spawn(r.world, 60, -100)
		r.settle(15, water, hero.Entity())
		controls, start := components.Character.Get(hero), r.at(hero)
		controls.Move = 1
		for range 60 {
			r.ticks(1)
			if !controls.Grounded {
				t.Fatalf("in a depth of %g it is off the ground at %v", depth, r.at(hero))
			}
		}
		r.near("how far it runs", r.at(hero).X-start.X, 165, 15)
	}
}

func TestManyBodiesOfAnySizeSleepWithTheirLiquid(t *testing.T) {
	r := newRig(t)
	r.tank(240)
	all := []donburi.Entity{r.water(0, -80, 240, 0)}
	for i, shape := range []physics.Shape{physics.Box(24, 24), physics.Circle(12), physics.Circle(2), physics.Box(24, 10)} {
		for k, density := range []float64{1, 5} {
			all = append(all, archetypes.Rigid(shape, archetypes.Set(components.Density, density)).Spawn(r.world, float64(20+56*i+28*k), -120).Entity())
		}
	}
	r.settle(15, all...)
}

func TestABucketWeighsAsMuchAsTheLiquidInIt(t *testing.T) {
	r := newRig(t)
	r.wall(-200, 0, 200, 20)
	shape, _ := physics.Compound(physics.Box(104, 4).Offset(0, -2), physics.Box(4, 100).Offset(-50, -54), physics.Box(4, 100).Offset(50, -54))
	bucket := archetypes.Rigid(shape, archetypes.Tag(components.ImpulseTaken)).Spawn(r.world, 0, 0)
	water := r.water(-48, -84, 48, -4)
	weight := 0.0
	for !systems.Asleep(r.world, bucket.Entity()) && systems.Stats(r.world).Tick < 600 {
		weight = components.ImpulseTaken.GetValue(bucket).Total * 60
		r.ticks(1)
	}
	want := (shape.Area() + 2*96*80) * gravity
	r.near("its weight on the floor", weight, want, 0.02*want)
	r.settle(10, water, bucket.Entity())
	r.near("how far it has slid", r.at(bucket).X, 0, 0.5)
}

func TestAPistonRestsOnTheLiquidUnderIt(t *testing.T) {
	r := newRig(t)
	r.tank(96)
	water := r.water(0, -96, 96, 0)
	piston := r.place(archetypes.Body, 0.1, -120, 95.9, -96, archetypes.Set(components.Density, 12.0))
	r.settle(15, water, piston.Entity())
	r.near("the y of its lower face", r.at(piston).Y+12, -96, size/2)
}

func TestAFloatFollowsTheLevelAndFallsWhenTheLiquidGoes(t *testing.T) {
	r := newRig(t)
	r.tank(160)
	water := r.water(0, -96, 160, 0)
	box := r.place(archetypes.Rigid, 50, -126, 110, -96)
	r.settle(20, water, box.Entity())
	before := r.at(box).Y
	drained := 0
	for range 40 {
		drained += systems.Drain(r.world, water, physics.Circle(7), physics.At(8, -6))
		r.ticks(3)
	}
	r.settle(20, water, box.Entity())
	r.near("how far it has sunk", r.at(box).Y-before, float64(drained)*size*size/160, size/2)
	r.world.Remove(water)
	r.run(2)
	r.near("the y of its centre, with no liquid", r.at(box).Y, -15, 0.5)
}
