package systems_test

// The clock, and the poses that are drawn between ticks.

import (
	"math"
	"testing"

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
	everyWay(t, func(t *testing.T, w way) {
		s := w.scene(t, space)
		b := s.add(archetypes.Rigid(physics.Box(10, 10).Offset(50, 0), spinning(240)), 0, 0) // more than half a turn in a tick
		s.tick()
		for fraction, share := range map[float64]float64{-1: 0, 0: 0, 0.3: 0.3, 1: 1, 7: 1, math.NaN(): 1} {
			s.nearVec("the drawn origin", b.drawnAt(fraction), vec(50, 0).Sub(vec(50, 0).Rotate(4*share)), exact)
		}
	})
}

func TestWhatDoesNotMoveIsDrawnWhereItIs(t *testing.T) {
	everyWay(t, func(t *testing.T, w way) {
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
