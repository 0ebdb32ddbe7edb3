package soft_test

// Soft bodies and liquids.

import (
	"fmt"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/soft"
)

const (
	dropSize, waterDensity = 8, 2
	poolWidth, poolDepth   = 160, 72
)

// pool returns a scene with a tank of water on a floor at y = 0.
func pool(t *testing.T, rate float64) (s *scene, water *donburi.Entry) {
	s, _ = flooredAt(t, rate)
	s.wall(20, 2000, -poolWidth/2-10, 0)
	s.wall(20, 2000, poolWidth/2+10, 0)
	return s, archetypes.Liquid(physics.Box(poolWidth, poolDepth)).Spawn(s.World, 0, -poolDepth/2)
}

// dropsIn counts those whose centres are more than a pixel inside a soft body.
func (s *scene) dropsIn(e, water *donburi.Entry) (count float64) {
	b := soft.Find(bridge.Of(s.World), e.Entity())
	for _, d := range systems.Drops(s.World, water.Entity(), nil) {
		if b.Bounds.Contains(d.Position) && b.Nearest(d.Position).Depth > 1 {
			count++
		}
	}
	return count
}

func TestItFloatsHalfUnderAtHalfTheDensity(t *testing.T) {
	for _, c := range first(2, []struct {
		shape   physics.Shape
		rate, y float64
	}{
		{physics.Circle(24), 60, -120}, {physics.Box(100, 12), 30, -90}, {physics.Box(60, 30), 144, -120}, {physics.Circle(20), 60, -36}, {physics.Circle(24), 20, -120},
	}) {
		s, water := pool(t, c.rate)
		jelly := archetypes.Soft(c.shape).Spawn(s.World, 0, c.y)
		inside := 0.0
		s.run(1.5, func() { inside = max(inside, s.dropsIn(jelly, water)) })
		s.near("the drops inside it", inside, 0, 0)
		s.sleep(15, jelly, water)
		s.near(fmt.Sprint("the centre of a ", c.shape), position(jelly).Y, -poolDepth-c.shape.Area()/2/poolWidth, dropSize/2)
		s.near("its area", s.shape(jelly).Area()/c.shape.Area(), 1, 0.05)

		systems.Drain(s.World, water.Entity(), physics.Shape{}, physics.Pose{})
		s.run(0.2)
		s.near("its speed once the water has gone", velocity(jelly).Y, 0.2*gravity, 2)
		var kinds []systems.EventKind
		for _, e := range s.events {
			if e.A == jelly.Entity() && e.B == water.Entity() {
				kinds = append(kinds, e.Kind)
			}
		}
		if len(kinds) != 2 || kinds[0] != systems.ContactBegan || kinds[1] != systems.ContactEnded {
			t.Errorf("its events with the water are %v", kinds)
		}
	}
}

func TestADenseOneSinksAndOneOnAnotherLayerFallsThrough(t *testing.T) {
	s, water := pool(t, 60)
	donburi.Add(water, components.Layers, &components.LayersData{In: 2})
	stone := archetypes.Soft(physics.Circle(16), density(3*waterDensity)).Spawn(s.World, -40, -100)
	ghost := archetypes.Soft(physics.Circle(16), archetypes.Set(components.Layers, components.LayersData{Ignore: 2})).Spawn(s.World, 40, -100)
	s.run(0.4)
	s.near("the fall of the one that ignores the water", position(ghost).Y, -100+gravity*0.08, 1e-6)
	s.between("that of the other", position(stone).Y, -70, position(ghost).Y-2)
	s.run(1.6)
	s.near("its foot", s.bounds(stone).Max.Y, 0, dropSize)
}

func TestAJetPushesItAndNoDropPassesThrough(t *testing.T) {
	for _, speed := range []float64{400, 6000} {
		s := newScene(t, systems.Config{})
		sheet := archetypes.Soft(physics.Box(6, 400), density(20)).Spawn(s.World, 0, 0)
		water := archetypes.Liquid(physics.Box(48, 48), moving(speed, 0)).Spawn(s.World, -60, 0)
		s.run(100 / speed * 1.5)
		own, drop := systems.BodyOf(sheet).Mass, float64(waterDensity*dropSize*dropSize)
		drops, momentum := systems.Drops(s.World, water.Entity(), nil), own*velocity(sheet).X
		for _, d := range drops {
			momentum += drop * d.Velocity.X
			if s.between("a drop's side", d.Position.X-s.shape(sheet).ToWorld(v(0, d.Position.Y)).X, -1e4, 0); t.Failed() {
				return
			}
		}
		whole := float64(len(drops)) * drop * speed
		s.near(fmt.Sprint("the momentum at ", speed), momentum/whole, 1, 0.01)
		s.between("the sheet's share", own*velocity(sheet).X/whole, 0.5, 2)
	}
}

func TestABowlHoldsLiquidAndBulges(t *testing.T) {
	var widths [2]float64
	bowl := must(physics.Outline(v(-60, -70), v(-40, -70), v(-40, -16), v(40, -16), v(40, -70), v(60, -70), v(60, 0), v(-60, 0)))
	for i, fill := range []physics.Shape{{}, physics.Box(72, 48)} {
		s, _ := floored(t)
		cup := archetypes.Soft(bowl).Spawn(s.World, 0, 0)
		water := archetypes.Liquid(fill).Spawn(s.World, 0, -42)
		s.run(2)
		widths[i] = s.bounds(cup).Size().X
		s.near("the drops that it holds", float64(systems.CountDrops(s.World, water.Entity(), physics.Box(110, 70), physics.At(0, -48))), fill.Area()/dropSize/dropSize, 0)
	}
	falling(t).between("how much wider the water makes it", widths[1]-widths[0], 5, 50)
}
