package systems_test

// The clock, the poses that are drawn between ticks, and donburi's transforms.

import (
	"math"
	"slices"
	"testing"

	"github.com/yohamta/donburi/features/transform"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func TestAClockDrawsSteadyMotionFromUnevenFrames(t *testing.T) {
	for _, rate := range tickRates {
		for _, scale := range []float64{1, 0.25} {
			s, d := asWritten.scene(t, systems.Config{TickRate: rate}), seeded(1)
			systems.SetTimeScale(s.world, scale)
			drifter := s.add(archetypes.Body(heroBox, moving(100, 0)), 0, 0).entry()
			var clock systems.Clock
			passed, ticks := 0.0, 0
			for range 300 {
				frame := d.between(0, 0.05)
				passed, ticks = passed+frame, ticks+clock.Advance(s.game, frame)
				s.near("the ticks", float64(ticks), math.Floor(passed*rate), 0)
				s.near("the drawn x", systems.DrawPose(drifter, clock.Fraction()).Position.X, 100*scale*max(passed-1/rate, 0), exact)
			}
			s.near("the ticks that ran", float64(systems.Stats(s.world).Tick), float64(ticks), 0)
		}
	}
}

func TestAFrameOfOneTickAlwaysRunsOne(t *testing.T) {
	for _, rate := range []float64{49, 59.94, 60, 144} {
		s := asWritten.scene(t, systems.Config{TickRate: rate})
		var clock systems.Clock
		for range 5000 {
			s.near("the ticks of a frame", float64(clock.Advance(s.game, 1/rate)), 1, 0)
		}
	}
}

func TestAClockDropsTimeThatItCannotCatchUp(t *testing.T) {
	s := asWritten.scene(t, space)
	for most, want := range map[int]int{0: 6, -3: 6, 1: 1, 20: 20} {
		for _, stall := range []float64{5, 1e18, math.MaxFloat64} {
			clock := systems.Clock{MaxTicks: most}
			s.require(clock.Advance(s.game, stall) == want, "MaxTicks %d does not run %d after %g s", most, want, stall)
			s.require(clock.Advance(s.game, dt) == 1 && clock.Fraction() >= 0 && clock.Fraction() < 1, "it still owes time after %g s", stall)
		}
	}
}

func TestABadFrameTimeIsReportedAndLeavesTheClockAsItWas(t *testing.T) {
	s, reports := reporting(t, space)
	var clock systems.Clock
	clock.Advance(s.game, dt/4)
	for i, seconds := range []float64{-1, math.NaN(), math.Inf(1), math.Inf(-1)} {
		s.require(clock.Advance(s.game, seconds) == 0 && len(*reports) == i+1, "%g s ran ticks, or reported %v", seconds, *reports)
		s.near("the fraction", clock.Fraction(), 0.25, exact)
	}
}

func (b *body) drawnAt(fraction float64) physics.Vec2 {
	return b.scene.fromWorld(systems.DrawPose(b.entry(), fraction).Position)
}

func TestABodyIsDrawnTurningAboutItsCentreOfMass(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		s := w.scene(t, space)
		b := s.add(archetypes.Rigid(physics.Box(10, 10).Offset(50, 0), spinning(240)), 0, 0) // more than half a turn in a tick
		s.tick()
		for fraction, share := range map[float64]float64{-1: 0, 0: 0, 0.3: 0.3, 1: 1, 7: 1, math.NaN(): 1} {
			s.nearVec("the drawn origin", b.drawnAt(fraction), vec(50, 0).Sub(vec(50, 0).Rotate(4*share)), exact)
		}
	})
}

func TestWhatDoesNotMoveIsDrawnWhereItIs(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		s := w.scene(t, earth)
		still := func(what string, b *body) {
			t.Helper()
			s.nearVec(what+", the drawn position", b.drawnAt(0.3), b.position(), 1e-8)
		}
		floor, crate := s.floor(), s.add(archetypes.Rigid(heroBox), 0, -50)
		lift, ball := s.add(archetypes.Platform(heroBox, moving(60, 0)), 100, -100), s.add(archetypes.Particle(moving(600, 0)), 0, -9000)
		still("just spawned", ball)
		s.refresh()
		still("just taken in", ball)
		s.runUntilAsleep(crate)
		lift.setVelocity(0, 0)
		s.tick()
		still("asleep", crate)
		still("stopped", lift)
		floor.setPosition(5, 50)
		s.tick()
		still("static and moved", floor)

		s.game.Pause()
		s.tick()
		still("paused", ball)
		s.game.Resume()
		still("resumed", ball)
		from := ball.position()
		s.tick()
		s.nearVec("after a pause, the drawn position", ball.drawnAt(0.5), from.Lerp(ball.position(), 0.5), exact)
		systems.SetTimeScale(s.world, 0)
		s.tick()
		still("frozen", ball)
		systems.SetTimeScale(s.world, 1)
		s.tick()
		ball.setPosition(0, -500)
		s.refresh()
		still("teleported and taken in", ball)

		scenery := s.world.Entry(s.world.Create(components.Position))
		components.Position.SetValue(scenery, vec(3, 4))
		s.nearVec("no body, the drawn position", systems.DrawPose(scenery, 0.5).Position, vec(3, 4), 0)
		scenery.Remove()
		s.require(systems.DrawPose(scenery, 0.5) == physics.Pose{} && systems.DrawPose(nil, 0.5) == physics.Pose{}, "nothing has a pose")
	})
}

func TestACharacterIsDrawnWithoutAJumpAsItClimbsAStep(t *testing.T) {
	s := asWritten.scene(t, platformer)
	s.floor()
	s.rect(40, -4, 400, 0)
	hero := s.add(archetypes.Player(heroBox, archetypes.Set(components.Character, components.CharacterData{Move: 1})), 0, -12)
	for range 60 {
		before := hero.position()
		s.tick()
		s.nearVec("the first frame of a tick", hero.drawnAt(0), before, exact)
	}
	s.near("y on the step", hero.position().Y, -16, 0.05)
}

func TestNoDrawnFrameShowsATeleportHalfway(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		s := w.scene(t, space)
		hero := s.add(archetypes.Body(heroBox, moving(60, 0)), 0, 0)
		drawn := func(fraction float64) physics.Vec2 {
			return s.fromWorld(systems.DrawPose(hero.entry(), fraction).Position)
		}
		s.run(5)
		hero.setPosition(300, 0)
		for _, fraction := range []float64{0, 0.25, 0.5, 1} {
			x := drawn(fraction).X
			s.require(x <= 5+exact || x >= 300-exact, "before the next tick it is drawn at x = %g", x)
		}
		s.tick()
		for _, fraction := range []float64{0, 0.25, 0.5, 1} {
			s.nearVec("the drawn position", drawn(fraction), vec(300+fraction, 0), exact)
		}
	})
}

func TestTransformsFollowBodiesUnderAnyParent(t *testing.T) {
	twoVariants(t, func(t *testing.T, w variant) {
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
