package systems_test

// What spares a game its glue: tweens, explosions, and the bridges to donburi's features.

import (
	"math"
	"slices"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/events"
	"github.com/yohamta/donburi/features/transform"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func TestMoveToReachesItsPoseAndCarriesARider(t *testing.T) {
	for _, rate := range tickRates[1:] {
		s := asWritten.scene(t, systems.Config{Gravity: earth.Gravity, TickRate: rate})
		lift, rider := s.add(archetypes.Platform(physics.Box(100, 10)), 0, 5), s.add(archetypes.Body(heroBox), 0, -12)
		wheel := s.add(archetypes.Platform(physics.Box(100, 10).Offset(30, 0)), 900, 0)
		for s.now < 3 {
			next := s.now + systems.TickDuration(s.world)
			target := vec(0, 5).AddScaled(vec(60, -40), 1-math.Cos(next))
			systems.MoveTo(lift.entry(), target, 0)
			systems.MoveTo(wheel.entry(), vec(900, 0), vec(1, 0).Rotate(3*next).Angle()) // which wraps
			s.tick()
			s.nearVec("the lift", lift.position(), target, exact)
			s.near("the wheel's angle", wheel.angle(), 3*next, exact)
			s.nearVec("the rider's offset", rider.position().Sub(target), vec(0, -17), 0.25)
		}
		systems.SetTimeScale(s.world, 0)
		before := lift.bits()
		systems.MoveTo(lift.entry(), vec(0, 0), 1)
		s.require(lift.bits() == before, "MoveTo changed a frozen body")
	}
}

func TestARadialImpulseFallsOffWithDistanceAndActsOnTheNearestPoint(t *testing.T) {
	everyWay(t, func(t *testing.T, w way) {
		s, ball := w.scene(t, space), archetypes.Rigid(physics.Circle(10), weighing(2))
		near, far, outside := s.add(ball, 35, 0), s.add(ball, -51, 68), s.add(ball, 0, -110.5)
		plank := s.add(archetypes.Rigid(physics.Box(60, 10), weighing(2)), 20, -55)
		covering, spark := s.add(ball, 0, 3), s.add(archetypes.Particle(weighing(2)), -50, 0)
		ignored := s.add(ball.With(archetypes.Set(components.Layers, components.LayersData{In: 2})), 0, 40)
		skipped, lift := s.add(ball, -30, -20), s.add(archetypes.Platform(heroBox), 40, 40)
		s.refresh()
		systems.ApplyRadialImpulse(s.world, s.toWorld(vec(0, 0)), 100, 200, systems.Filter{Ignore: 2, Skip: skipped.entity()})
		for b, want := range map[*body]physics.Vec2{
			near: vec(75, 0), far: vec(-15, 20), plank: vec(0, -50), covering: vec(0, 100), spark: vec(-50, 0), outside: {}, ignored: {}, skipped: {}, lift: {},
		} {
			s.nearVec("the velocity", b.velocity(), want, 1e-5)
		}
		s.near("the plank's spin", plank.spin(), 20*100/(2*(60*60+10*10)/12.0), 1e-5)
		s.near("the ball's spin", far.spin(), 0, 1e-5)
	})
}

func TestARadialImpulseWakesSleepers(t *testing.T) {
	s := asWritten.scene(t, earth)
	s.floor()
	crate := s.add(archetypes.Body(heroBox, weighing(1)), 0, -12)
	s.runUntilAsleep(crate)
	systems.ApplyRadialImpulse(s.world, crate.position().Add(vec(0, -62)), 100, -600, noFilter)
	s.tick()
	s.nearVec("the velocity", crate.velocity(), vec(0, -300+gravity*dt), 0.01)
}

func TestTransformsFollowBodiesUnderAnyParent(t *testing.T) {
	bothWays(t, func(t *testing.T, w way) {
		s, placed := w.scene(t, earth, append(slices.Clip(sixSystems), systems.SyncTransforms)...), archetypes.Tag(transform.Transform)
		child := s.add(archetypes.Rigid(physics.Circle(1), placed, moving(-30, 0), spinning(-1)), 0, 0)
		parent := s.add(archetypes.Rigid(physics.Circle(1), placed, moving(50, 0), spinning(2)), 100, 0)
		upright := s.add(archetypes.Particle(placed), 0, 0)
		hat := s.world.Entry(s.world.Create(transform.Transform))
		transform.GetTransform(hat).LocalPosition.Y = -9
		transform.GetTransform(upright.entry()).LocalRotation = 45
		transform.AppendChild(parent.entry(), hat, false)
		transform.AppendChild(hat, child.entry(), false)
		s.run(20, func() {
			for _, b := range []*body{child, parent, upright} {
				s.nearVec("the world position", physics.Vec2(transform.WorldPosition(b.entry())), read(b, components.Position), exact)
			}
			s.near("the child's degrees", transform.WorldRotation(child.entry()), s.handed(-s.now*180/math.Pi), exact)
			s.near("the degrees without a Rotation", transform.WorldRotation(upright.entry()), 45, 0)
			s.nearVec("the hat", physics.Vec2(transform.WorldPosition(hat)), read(parent, components.Position).Add(vec(0, -9)), exact)
		})
		s.near("the allocations", allocations(10, s.game.Update), 0, 0)
		hat.Remove()
		s.tick()
		s.nearVec("an orphan's position", physics.Vec2(transform.GetTransform(child.entry()).LocalPosition), read(child, components.Position), 0)
	})
}

func TestABadPositionDoesNotReachATransform(t *testing.T) {
	s, _ := reporting(t, space)
	s.game.AddSystem(systems.SyncTransforms)
	b := s.add(archetypes.Particle(archetypes.Tag(transform.Transform)), 3, 4)
	s.tick()
	b.setPosition(math.NaN(), 0)
	s.tick()
	s.nearVec("the transform", physics.Vec2(transform.WorldPosition(b.entry())), vec(3, 4), 0)
}

func TestPublishedEventsArriveOnceInTheirTickAndNeverPileUp(t *testing.T) {
	published := events.NewEventType[systems.Event]()
	s := asWritten.scene(t, earth, append(slices.Clip(sixSystems), systems.PublishEvents(published))...)
	s.floor(elastic)
	s.add(archetypes.Trigger(physics.Circle(2)), 0, -10)
	s.add(archetypes.Rigid(physics.Circle(2), elastic), 0, -20)
	s.run(120) // with no subscriber

	var got []systems.Event
	published.Subscribe(s.world, func(w donburi.World, event systems.Event) {
		got = append(got, event)
		archetypes.Particle().Spawn(w, 0, 0)
	})
	published.ProcessEvents(s.world)
	s.require(len(s.log) > 10 && len(got) == 0, "of %d events, %d were left in the queue", len(s.log), len(got))
	total := 0
	s.run(120, func() {
		s.require(slices.Equal(got, systems.Events(s.world)), "got %+v, want %+v", got, systems.Events(s.world))
		total, got = total+len(got), got[:0]
	})
	s.atLeast("the events", float64(total), 10)
	expectPanic(t, func() { systems.PublishEvents(nil) }, "NewEventType")
}
