package soft_test

// A soft body among others.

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

func TestTenStackAndFallAsleep(t *testing.T) {
	for _, c := range first(1, []struct {
		shape      physics.Shape
		rate, room float64 // room is the width between two walls, if there are any
	}{
		{physics.Box(40, 40), 60, 0}, {physics.Circle(24), 30, 170}, {physics.Box(16, 16), 20, 0}, {physics.Box(100, 100), 144, 0}, {physics.Box(120, 24), 60, 0},
		{physics.Capsule(80, 30), 240, 0}, {physics.RoundedBox(60, 40, 8), 30, 0}, {physics.Box(40, 40), 60, 50}, {physics.Circle(24), 60, 56},
	}) {
		t.Run(fmt.Sprint(c.shape, " at ", c.rate), func(t *testing.T) {
			s, _ := flooredAt(t, c.rate)
			if c.room > 0 {
				s.wall(20, 1400, -c.room/2-10, 0)
				s.wall(20, 1400, c.room/2+10, 0)
			}
			var stack []*donburi.Entry
			size := c.shape.Bounds(physics.Pose{}).Size()
			for i := range 10 {
				stack = append(stack, archetypes.Soft(c.shape).Spawn(s.World, size.X/40*float64(i%3-1), -(size.Y+1)*(float64(i)+0.5)))
			}
			s.sleep(8, stack...)
			column := c.room < 2*size.X
			for i, e := range stack {
				s.near("an area", s.shape(e).Area()/c.shape.Area(), 1, 0.05)
				if i > 0 && column {
					s.between("a step up the stack", position(stack[i-1]).Y-position(e).Y, 0.55*size.Y, 1.05*size.Y)
				}
			}
			top := position(stack[9]).Y
			s.Remove(stack[0].Entity())
			if s.run(0.3); column {
				s.between("the fall of the top one when the lowest has gone", position(stack[9]).Y-top, 4, gravity*0.3*0.3)
			}
		})
	}
}

func TestItTipsOffALedgeAndRollsDownASlope(t *testing.T) {
	for _, c := range []struct{ overhang, low, high float64 }{{-4, -21, -18}, {4, 50, 1000}} {
		s := falling(t)
		s.wall(200, 100, -100, 50)
		box := archetypes.Soft(physics.Box(40, 40)).Spawn(s.World, c.overhang, -20)
		s.run(1.5)
		s.between(fmt.Sprint("the height with its centre past the ledge by ", c.overhang), position(box).Y, c.low, c.high)
	}
	const slope = 0.3
	s := newScene(t, systems.Config{Gravity: v(0, gravity).Rotate(-slope)})
	s.wall(4000, 100, 0, 50)
	ball := s.ball(0, -24)
	s.run(1)
	s.between("its speed, over that of a rigid disc", velocity(ball).X/(gravity*math.Sin(slope)*2/3), 0.5, 1)
}

func TestFrictionIsCoulombs(t *testing.T) {
	for _, mu := range []float64{0, 0.3} {
		s := falling(t)
		for i := range 40 {
			s.wall(16, 16, float64(16*i-64), 8, friction(mu))
		}
		slab := archetypes.Soft(physics.Box(60, 20), friction(mu)).Spawn(s.World, 0, -10)
		s.run(0.3)
		components.Velocity.SetValue(slab, v(400, 0))
		s.run(0.5)
		s.near("the speed after sliding over seams", velocity(slab).X, 400-mu*gravity/2, 4)
	}
	s := newScene(t, systems.Config{Gravity: v(0, gravity).Rotate(0.4)})
	s.wall(4000, 100, 0, 50)
	slab := archetypes.Soft(physics.Box(60, 20)).Spawn(s.World, 0, -10)
	s.sleep(3, slab)
	s.near("its slip on a slope that friction holds", position(slab).X, 0, 1)

	s = falling(t)
	s.wall(4000, 100, 0, 50, archetypes.Set(components.SurfaceSpeed, 100.0))
	slab = archetypes.Soft(physics.Box(60, 20)).Spawn(s.World, 0, -10)
	s.run(1)
	s.near("its speed on a conveyor", velocity(slab).X, 100, 1)
}

func TestAHitKeepsTheMomentumAndAddsNoEnergy(t *testing.T) {
	for _, c := range []struct {
		other archetypes.Archetype
		speed float64
	}{
		{archetypes.Rigid(physics.Box(30, 30)), 500}, {archetypes.Soft(physics.Circle(20)), 500}, {archetypes.Soft(physics.Box(40, 40)), 5000},
		{archetypes.Rigid(physics.Circle(2)), 20_000}, {archetypes.Rigid(physics.Circle(2), mass(2000)), 3000}, {archetypes.Rigid(physics.Box(40, 40), mass(1e6)), 1000},
	} {
		s := newScene(t, systems.Config{})
		jelly, other := s.ball(0, 0), c.other.With(moving(c.speed, 0)).Spawn(s.World, -100, 1)
		own, m := systems.BodyOf(jelly).Mass, systems.BodyOf(other).Mass
		s.run(0.4)
		s.near(fmt.Sprint("the momentum at ", c.speed), (own*velocity(jelly).X+m*velocity(other).X)/(m*c.speed), 1, 1e-6)
		s.between("the energy", (own*velocity(jelly).LengthSquared()+m*velocity(other).LengthSquared())/(m*c.speed*c.speed), 0, 1)
		s.between("the push, over that of a dead hit", velocity(jelly).X/(c.speed*m/(m+own)), 0.9, 2)
		s.near("the inverted triangles", float64(s.inverted(jelly)), 0, 0)
		if s.count(systems.ContactBegan) == 0 {
			t.Error("there was no event")
		}
	}
}

func TestItNeverPassesAThinWall(t *testing.T) {
	for _, speed := range []float64{2000, 10_000, 90_000} {
		s := newScene(t, systems.Config{})
		archetypes.Ground(physics.Segment(v(0, -5000), v(0, 5000))).Spawn(s.World, 0, 0)
		jelly := s.ball(-100, 0, moving(speed, speed/10))
		most := -100.0
		s.run(0.4, func() { most = max(most, s.bounds(jelly).Max.X) })
		s.between("its farthest point", most, -101, 1.5)
		s.near("the inverted triangles", float64(s.inverted(jelly)), 0, 0)
	}
}

func TestAWallShieldsItFromABullet(t *testing.T) {
	s := newScene(t, systems.Config{})
	s.wall(2, 200, -40, 0)
	jelly := s.ball(0, 0)
	archetypes.Rigid(physics.Circle(3), moving(12_000, 0)).Spawn(s.World, -300, 0)
	s.run(0.2)
	s.near("its way", position(jelly).Length(), 0, 1e-9)
}

func TestRigidBodiesRestOnItAndUnderIt(t *testing.T) {
	s, _ := floored(t)
	slab := archetypes.Soft(physics.Box(160, 40)).Spawn(s.World, 0, -20)
	all := []*donburi.Entry{slab}
	for i := range 4 {
		all = append(all, archetypes.Rigid(physics.Box(40, 30)).Spawn(s.World, 0, -56-30*float64(i)))
	}
	s.sleep(6, all...)
	s.between("the lowest crate", position(all[1]).Y, -55, -48)
	weight := 0.0
	for _, c := range systems.Touching(s.World, all[1].Entity(), nil) {
		if c.B == slab.Entity() {
			weight += c.Force
		}
	}
	s.near("the weight on it", weight/(4*1200*gravity), 1, 0.03)
	s.Remove(slab.Entity())
	s.run(1)
	s.near("that crate without it", position(all[1]).Y, -15, 1)
	s.near("the contacts that have not ended", float64(s.count(systems.ContactBegan)-s.count(systems.ContactEnded)), 4, 0)

	s, _ = floored(t)
	plank := archetypes.Rigid(physics.Box(100, 6), mass(5)).Spawn(s.World, 0, -3)
	jelly := archetypes.Soft(physics.Box(50, 50)).Spawn(s.World, 0, -60)
	s.sleep(6, plank, jelly)
	s.near("its foot on a plank that is 500 times lighter", s.bounds(jelly).Max.Y, -6, 0.6)

	s = falling(t)
	seesaw := archetypes.Rigid(physics.Box(200, 6), mass(100)).Spawn(s.World, 0, 3)
	archetypes.Hinge(donburi.Null, seesaw.Entity(), v(-100, 3)).Spawn(s.World)
	archetypes.Rod(donburi.Null, seesaw.Entity(), v(100, -100), v(100, 3)).Spawn(s.World)
	jelly = archetypes.Soft(physics.Box(50, 50)).Spawn(s.World, 0, -60)
	s.sleep(6, seesaw, jelly)
	s.near("its foot on a light shelf with joints", s.bounds(jelly).Max.Y, 0, 0.6)
}

func TestEventsDescribeALanding(t *testing.T) {
	s, floor := floored(t)
	sensor := archetypes.Trigger(physics.Box(100, 2)).Spawn(s.World, 0, -100)
	jelly := archetypes.Soft(physics.Box(40, 40), archetypes.Elasticity(0, 1)).Spawn(s.World, 0, -220)
	s.sleep(5, jelly)
	want := []systems.EventKind{systems.SensorEntered, systems.SensorExited, systems.ContactBegan}
	for i, kind := range want {
		if a := []*donburi.Entry{sensor, sensor, floor}[i]; len(s.events) <= i || s.events[i].Kind != kind || s.events[i].A != a.Entity() || s.events[i].B != jelly.Entity() {
			t.Fatalf("the events are %+v, want %v", s.events, want)
		}
	}
	landing := s.events[2]
	s.near("the speed", landing.Speed, math.Sqrt(2*gravity*200), 3)
	s.near("the normal", landing.Normal.Y, -1, 1e-9)
	s.near("the point", landing.Point.Y, 0, 1)
	s.Remove(jelly.Entity())
	s.run(tick)
	s.near("the contacts that have not ended", float64(s.count(systems.ContactBegan)-s.count(systems.ContactEnded)), 0, 0)
}

func TestLayersOneWaySurfacesAndAreasApply(t *testing.T) {
	s := falling(t)
	s.wall(200, 10, 0, 5, archetypes.Set(components.Layers, components.LayersData{In: 2}))
	ghost := s.ball(0, -30, archetypes.Set(components.Layers, components.LayersData{Ignore: 2}))
	s.wall(200, 4, 1000, 2, archetypes.Tag(components.OneWay))
	jumper, short := s.ball(1000, 60, moving(0, -500)), s.ball(940, 60, moving(0, -350))
	archetypes.Trigger(physics.Box(400, 400), archetypes.Set(components.Water, components.WaterData{Density: 2})).Spawn(s.World, 2000, 200)
	raft := archetypes.Soft(physics.Box(100, 40)).Spawn(s.World, 2000, -20)
	s.run(1)
	s.near("the fall through another layer", position(ghost).Y, gravity/2-30, 1e-6)
	s.between("the fall of one that got only half way up", position(short).Y, 150, 250)
	s.sleep(15, jumper, raft)
	s.near("the rest on a one-way platform", s.bounds(jumper).Max.Y, 0, 0.3)
	s.near("the centre at half the water's density", position(raft).Y, 0, 2)
}

func TestACharacterStandsRunsAndJumpsOnIt(t *testing.T) {
	s, _ := floored(t)
	bed := archetypes.Soft(physics.Box(400, 60)).Spawn(s.World, 0, -30)
	hero := archetypes.Player(physics.Box(16, 32)).Spawn(s.World, -100, -120)
	s.sleep(5, hero, bed)
	state := components.Character.Get(hero)
	if !state.Grounded || state.Ground != bed.Entity() || s.count(systems.Landed) == 0 {
		t.Fatalf("it is not standing: %+v", state)
	}
	s.near("its feet", position(hero).Y+16, -60, 2)
	s.near("its drift", position(hero).X, -100, 1)
	state.Move = 1
	airborne := 0.0
	s.run(1, func() {
		if !state.Grounded {
			airborne++
		}
	})
	s.near("the ticks of its run off the ground", airborne, 0, 0)
	s.near("its run", position(hero).X, -100+180*0.95, 10)
	state.Move, state.Jump = 0, true
	top := 0.0
	s.run(1, func() { top = min(top, position(hero).Y+16) })
	s.near("its jump", top, -60-64, 6)

	for i, shape := range []physics.Shape{physics.Circle(40), physics.Box(24, 24), physics.Circle(24)} {
		s, _ = flooredAt(t, []float64{60, 20, 144}[i])
		height := shape.Bounds(physics.Pose{}).Size().Y
		under := archetypes.Soft(shape).Spawn(s.World, 0, -height/2)
		hero = archetypes.Player(physics.Capsule(16, 32)).Spawn(s.World, 0, -height-20)
		s.sleep(4, under, hero)
		if state = components.Character.Get(hero); !state.Grounded || state.Ground != under.Entity() {
			t.Errorf("it is not standing on a %v, but is at %v", shape, position(hero))
		}
	}
}

func TestBodiesSpawnedInEachOtherPart(t *testing.T) {
	s := newScene(t, systems.Config{})
	a, b, c := s.ball(0, 0), s.ball(0, 0), s.ball(20, 5)
	s.wall(200, 100, 1000, 50)
	buried := s.ball(1000, 0)
	s.run(2)
	s.between("the least distance", min(position(a).Distance(position(b)), position(a).Distance(position(c)), position(b).Distance(position(c))), 46, 300)
	s.between("the one in the ground", position(buried).Y, -300, -23)
}
