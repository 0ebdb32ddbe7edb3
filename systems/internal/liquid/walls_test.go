package liquid_test

// What stops a particle, and what does not.

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// holds runs for some ticks, and fails if after any of them a drop is outside a box in an entry's frame.
func (r *rig) holds(ticks int, liquid donburi.Entity, frame *donburi.Entry, box physics.Bounds, before func(tick int)) {
	r.Helper()
	count := len(r.drops(liquid))
	for tick := range ticks {
		before(tick)
		r.ticks(1)
		inside := r.count(liquid, func(p physics.Vec2) bool { return box.Contains(systems.PoseOf(frame).ToLocal(p.Add(r.origin))) })
		if inside != count || count == 0 {
			r.Errorf("after tick %d, %d of %d drops are where they belong", tick, inside, count)
			return
		}
	}
}

// room returns four walls 1 thick round a square.
func room(side float64) physics.Shape {
	level, upright, at := physics.Box(side+2, 1), physics.Box(1, side+2), side/2+0.5
	shape, _ := physics.Compound(level.Offset(0, at), level.Offset(0, -at), upright.Offset(at, 0), upright.Offset(-at, 0))
	return shape
}

func square(side float64) physics.Bounds { return physics.BoundsFromCenter(v(0, 0), v(side, side)) }

func (r *rig) tiles(side float64, legend map[rune]components.Tile, rows ...string) archetypes.Archetype {
	grid, err := components.ParseTileGrid(side, side, legend, rows...)
	if err != nil {
		r.Fatal(err)
	}
	return archetypes.Tiles(grid)
}

func TestNoParticlePassesAThinWallOrASeamAtAnySpeed(t *testing.T) {
	walled := slices.Concat([]string{"########"}, slices.Repeat([]string{"#      #"}, 6), []string{"########"})
	for name, build := range map[string]func(r *rig, x, y float64){
		"walls 1 thick": func(r *rig, x, y float64) { archetypes.Ground(room(96)).Spawn(r.world, x, y) },
		"a chain": func(r *rig, x, y float64) {
			chain, _ := physics.Chain(v(-48, -48), v(48, -48), v(48, 48), v(-48, 48), v(-48, -48))
			archetypes.Ground(chain).Spawn(r.world, x, y)
		},
		"a tile map": func(r *rig, x, y float64) {
			r.tiles(16, map[rune]components.Tile{'#': {Form: components.TileSolid}}, walled...).Spawn(r.world, x-64, y-64)
		},
		"separate tiles 1 thick": func(r *rig, _, _ float64) {
			for at := -48.0; at < 48; at += 8 {
				r.wall(at, 48, at+8, 49)
				r.wall(at, -49, at+8, -48)
				r.wall(48, at, 49, at+8)
				r.wall(-49, at, -48, at+8)
			}
		},
	} {
		for i, speed := range []float64{300, 3e3, 3e4, 1e6, 1e7} {
			t.Run(fmt.Sprint(name, " at ", speed), func(t *testing.T) {
				r := newRig(t)
				r.origin = v(3e6, -5e6).Scale(float64(i % 2))
				build(r, r.origin.X, r.origin.Y)
				water, middle := r.water(-48, 16, 48, 48), archetypes.Archetype{}.Spawn(r.world, r.origin.X, r.origin.Y)
				r.holds(24, water, middle, square(96), func(tick int) {
					if tick%4 == 0 {
						systems.PushDrops(r.world, water, everywhere, physics.Pose{}, v(speed, 0).Rotate(float64(tick)*math.Pi/16))
					}
				})
			})
		}
	}
}

func TestNoParticlePassesAMovingPaddleAtAnySpeed(t *testing.T) {
	for _, speed := range []float64{50, 1e3, 2e4, 1e6} {
		t.Run(fmt.Sprint("a paddle at ", speed), func(t *testing.T) {
			r := newRig(t)
			r.wall(-100, 0, 1e7, 1)
			water := r.water(0, -64, 96, 0)
			paddle := r.place(archetypes.Platform, -9, -1e6, -8, 1e6, archetypes.Set(components.Velocity, v(speed, 0)))
			r.holds(30, water, paddle, physics.BoundsFromCorners(v(0, -1e6), v(1e9, 0)), func(int) {})
		})
		t.Run(fmt.Sprint("a shaker at ", speed), func(t *testing.T) {
			r := newRig(t)
			shaker, water := archetypes.Platform(room(96)).Spawn(r.world, 0, 0), r.water(-48, 16, 48, 48)
			r.holds(30, water, shaker, square(96), func(tick int) {
				components.Velocity.SetValue(shaker, v(speed, 0).Rotate(float64(tick/3)*2))
			})
		})
		t.Run(fmt.Sprint("a drum at a spin of ", speed/400), func(t *testing.T) {
			r := newRig(t)
			drum := archetypes.Platform(room(96), archetypes.Set(components.AngularVelocity, speed/400)).Spawn(r.world, 0, 0)
			r.holds(30, r.water(-48, 16, 48, 48), drum, square(96), func(int) {})
		})
		t.Run(fmt.Sprint("a drum that a motor starts at ", speed), func(t *testing.T) {
			r := newRig(t)
			drum := archetypes.Rigid(room(96), archetypes.Set(components.Density, 20.0)).Spawn(r.world, 0, 0)
			hinge := archetypes.Hinge(donburi.Null, drum.Entity(), v(0, 0)).Spawn(r.world)
			r.holds(30, r.water(-48, 16, 48, 48), drum, square(96), func(tick int) {
				components.Joint.Get(hinge).Motor = components.Motor{Speed: min(speed/100, 100) * float64(1-tick/10%2*2), MaxForce: 1e12}
			})
		})
		t.Run(fmt.Sprint("a flask that is struck at ", min(speed, 3e4)), func(t *testing.T) {
			r := configured(t, systems.Config{})
			flask := archetypes.Rigid(room(64), archetypes.Set(components.Density, 20.0)).Spawn(r.world, 0, 0)
			r.place(archetypes.Rigid, -100, 0, -40, 60, archetypes.Set(components.Density, 20.0), archetypes.Set(components.Velocity, v(min(speed, 3e4), 0)))
			r.holds(30, r.water(-32, 0, 32, 32), flask, square(64), func(int) {})
		})
		t.Run(fmt.Sprint("a flask that hits a crate at ", speed), func(t *testing.T) {
			r := configured(t, systems.Config{})
			flask := archetypes.Rigid(room(64), archetypes.Set(components.Density, 20.0), archetypes.Set(components.Velocity, v(speed, 0))).Spawn(r.world, 0, 0)
			r.place(archetypes.Rigid, 50, -100, 250, 100, archetypes.Set(components.Density, 20.0))
			r.holds(30, r.water(-32, 0, 32, 32), flask, square(64), func(int) {})
		})
		t.Run(fmt.Sprint("a flask that hits a wall at ", speed), func(t *testing.T) {
			r := newRig(t)
			r.tank(600)
			flask := archetypes.Rigid(room(64), archetypes.Set(components.Density, 20.0), archetypes.Set(components.Velocity, v(speed, 0))).Spawn(r.world, 100, -100)
			r.holds(40, r.water(68, -100, 132, -68), flask, square(64), func(int) {})
		})
	}
}

func TestABulletThatAWallStopsDoesNotStirTheLiquidBehindIt(t *testing.T) {
	r := newRig(t)
	archetypes.Ground(room(96)).Spawn(r.world, 0, 0)
	water := r.water(-48, 16, 48, 48)
	r.settle(10, water)
	r.place(archetypes.Rigid, -200, 24, -184, 40, archetypes.Set(components.Velocity, v(12000, 0)))
	r.ticks(2)
	r.near("the highest speed", r.fastest(water), 0, 5)
}

func TestAPressDrivesNoParticleThroughTheFloor(t *testing.T) {
	for _, speed := range []float64{60, 600, 6000} {
		r := newRig(t)
		box, water := archetypes.Ground(room(96)).Spawn(r.world, 0, 0), r.water(-48, 0, 48, 48)
		press := r.place(archetypes.Platform, -48, -2, 48, -1, archetypes.Set(components.Velocity, v(0, speed)))
		r.holds(70, water, box, square(96), func(int) {})
		press.Remove()
		r.settle(15, water)
		r.near("the y of the centre of mass afterwards", r.mean(water).Position.Y, 24, size/4)
	}
}

func TestLiquidsOnTwoSidesOfAThinWallDoNotFeelEachOther(t *testing.T) {
	r := newRig(t)
	r.tank(96)
	r.wall(0, -49, 96, -48)
	oil, water := r.water(0, -48, 96, 0, archetypes.Set(components.Density, 1.0)), r.water(0, -129, 96, -49)
	r.settle(10, oil, water)
	r.near("the number of light drops under the shelf", float64(r.count(oil, func(p physics.Vec2) bool { return p.Y > -48 })), 72, 0)
	r.near("the y of the heavy one", r.mean(water).Position.Y, -89, size/4)
}

func TestLayersChooseWhatALiquidMeets(t *testing.T) {
	r := newRig(t)
	r.tank(96)
	r.wall(0, -102, 96, -100, archetypes.Set(components.Layers, components.LayersData{In: 2}))
	held := r.water(0, -200, 96, -168, archetypes.Set(components.Layers, components.LayersData{In: 4}))
	sieved := r.water(0, -300, 96, -268, archetypes.Set(components.Layers, components.LayersData{Ignore: 2 | 4}))
	cork := r.place(archetypes.Rigid, 30, -60, 60, -40, archetypes.Set(components.Layers, components.LayersData{In: 2}))
	r.settle(10, held, sieved)
	r.near("the y of the one that the sieve holds", r.mean(held).Position.Y, -118, 2)
	r.near("the y of the one that passes both", r.mean(sieved).Position.Y, -16, 2)
	r.near("the y of a cork that it ignores", r.at(cork).Y, -10, 0.5)
}

func TestAOneWaySurfaceHoldsALiquidFromOneSide(t *testing.T) {
	for name, build := range map[string]func(r *rig){
		"a slab": func(r *rig) { r.wall(0, -100, 96, -96, archetypes.Tag(components.OneWay)) },
		"tiles": func(r *rig) {
			r.tiles(16, map[rune]components.Tile{'-': {Form: components.TileSolid, OneWay: true}}, "------").Spawn(r.world, 0, -100)
		},
		"a one-sided chain": func(r *rig) {
			chain, _ := physics.Chain(v(-10, -100), v(50, -100), v(106, -100))
			archetypes.Ground(chain, archetypes.Tag(components.OneSided)).Spawn(r.world, 0, 0)
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.tank(96)
			build(r)
			water := r.water(8, -48, 88, -16, archetypes.Set(components.Velocity, v(0, -900)))
			r.settle(10, water)
			r.near("the number of drops that it has caught", float64(r.count(water, func(p physics.Vec2) bool { return p.Y < -100 })), 40, 0)
			systems.PushDrops(r.world, water, everywhere, physics.Pose{}, v(0, 1e5))
			r.ticks(5)
			r.near("the number that a blow drives through", float64(r.count(water, func(p physics.Vec2) bool { return p.Y > -100 })), 0, 0)
		})
	}
}

func TestALiquidComesToRestRoundAOneWaySurfaceThatItCovers(t *testing.T) {
	for _, thickness := range []float64{1, 4, 16} {
		r := newRig(t)
		r.tank(120)
		r.wall(20, -48, 90, -48+thickness, archetypes.Tag(components.OneWay))
		water := r.water(0, -96, 120, 0)
		r.settle(15, water)
		r.near("the level", r.surface(water, 0, 120), -96, size/2)
	}
}

func TestASensorReportsALiquidOnceAtAnySpeed(t *testing.T) {
	for _, speed := range []float64{300, 3e4} {
		r := configured(t, systems.Config{})
		gate := r.place(archetypes.Trigger, 100, -100, 104, 100).Entity()
		r.place(archetypes.Trigger, 150, -100, 154, 100, archetypes.Set(components.Layers, components.LayersData{Ignore: 1}))
		r.wall(220, -1e5, 221, 1e5)
		r.place(archetypes.Trigger, 240, -100, 244, 100)
		water := r.water(0, -16, 32, 16, archetypes.Set(components.Velocity, v(speed, 0)))
		var got []string
		for range int(math.Ceil(60*230/speed)) + 1 {
			r.ticks(1)
			for _, e := range systems.Events(r.world) {
				got = append(got, fmt.Sprint(e.Kind, e.A == gate && e.B == water))
			}
		}
		if want := fmt.Sprint(systems.SensorEntered, true) + "," + fmt.Sprint(systems.SensorExited, true); strings.Join(got, ",") != want {
			t.Errorf("at %g the events are %v", speed, got)
		}
	}
}

func TestALiquidStaysInASensorAsItSleepsAndLeavesWhenItIsRemoved(t *testing.T) {
	r := newRig(t)
	r.tank(64)
	water := r.water(0, -32, 64, 0)
	r.settle(10, water)
	r.place(archetypes.Trigger, 10, -20, 20, -5)
	kinds := func(ticks int) (got []systems.EventKind) {
		for range ticks {
			r.ticks(1)
			for _, e := range systems.Events(r.world) {
				got = append(got, e.Kind)
			}
		}
		return got
	}
	if got := kinds(200); !slices.Equal(got, []systems.EventKind{systems.SensorEntered}) || !systems.Asleep(r.world, water) {
		t.Errorf("a new sensor gives %v", got)
	}
	r.world.Remove(water)
	if got := kinds(2); !slices.Equal(got, []systems.EventKind{systems.SensorExited}) {
		t.Errorf("removing the liquid gives %v", got)
	}
}

func TestAreasAndGravityScaleAccelerateALiquid(t *testing.T) {
	area := func(option archetypes.Option) archetypes.Archetype {
		return archetypes.Trigger(physics.Circle(2e4), option)
	}
	for name, c := range map[string]struct {
		area archetypes.Archetype
		want physics.Vec2
	}{
		"none":           {archetypes.Archetype{}, v(0, gravity/2)},
		"wind":           {area(archetypes.Set(components.Field, components.FieldData{Acceleration: v(300, 0)})), v(300, gravity/2)},
		"a gravity zone": {area(archetypes.Set(components.Field, components.FieldData{Acceleration: v(0, -400), ReplaceGravity: true})), v(0, -200)},
		"an attractor":   {area(archetypes.Set(components.Attractor, components.AttractorData{Strength: 600 * 1e4 * 1e4})), v(300, gravity/2)},
		"denser water":   {area(archetypes.Set(components.Water, components.WaterData{Density: 4, Drag: components.Off})), v(0, -gravity/2)},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			c.area.Spawn(r.world, 1e4, 0)
			water := r.water(-16, -16, 16, 16, archetypes.Set(components.GravityScale, 0.5))
			r.run(0.5)
			r.near("the error in its velocity", r.mean(water).Velocity.Distance(c.want.Scale(0.5)), 0, 0.02*c.want.Length()*0.5)
		})
	}
}

func TestALiquidSettlesRoundAPlanet(t *testing.T) {
	r := configured(t, systems.Config{})
	archetypes.Ground(physics.Circle(40)).Spawn(r.world, 0, 0)
	archetypes.Trigger(physics.Circle(1000), archetypes.Set(components.Attractor, components.AttractorData{Strength: gravity * 60 * 60})).Spawn(r.world, 0, 0)
	water := r.water(-50, -130, 50, -50)
	r.settle(20, water)
	r.near("the distance of its centre of mass", r.mean(water).Position.Length(), 0, size/2)
}
