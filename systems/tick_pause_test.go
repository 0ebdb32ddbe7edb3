package systems_test

// Pause and slow motion.

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func TestAPauseLeavesNoTrace(t *testing.T) {
	type outcome struct {
		bits   [][6]uint64
		events []systems.Event
	}
	everyVariant(t, func(t *testing.T, w variant) {
		play := func(pauseAt int) (o outcome) {
			s := w.scene(t, earth)
			s.floor()
			hero := s.add(archetypes.Body(heroBox), 0, -12)
			bodies := append(s.stack(3, 20, 80), hero, s.add(archetypes.Platform(heroBox, moving(10, 0)), 0, -300))
			state := func() (bits [][6]uint64) {
				for _, b := range bodies {
					bits = append(bits, b.bits())
				}
				return bits
			}
			for tick := range 150 {
				if tick == 10 {
					hero.setVelocity(150, -300)
				}
				if tick == pauseAt {
					before := state()
					s.game.Pause()
					for range 120 {
						s.require(len(s.tick()) == 0, "there are events in a pause")
						s.require(slices.Equal(state(), before), "something moved in a pause")
					}
					s.game.Resume()
				}
				for _, e := range s.tick() {
					o.events = append(o.events, e.Event)
				}
				o.bits = append(o.bits, state()...)
			}
			s.atLeast("the hero's x", hero.position().X, 50)
			return o
		}
		unpaused := play(-1)
		for _, tick := range []int{0, 10, 11, 25} { // 11 follows the event of leaving the floor
			if paused := play(tick); !slices.Equal(paused.bits, unpaused.bits) || !slices.Equal(paused.events, unpaused.events) {
				t.Errorf("a pause after %d ticks changed what followed", tick)
			}
		}
	})
}

func TestSlowMotionFollowsTheSamePath(t *testing.T) {
	twoVariants(t, func(t *testing.T, w variant) {
		for _, scale := range []float64{0.05, 0.25, 1, 3} {
			s := w.scene(t, sleepless)
			s.floor()
			crates := s.stack(3, 20, -200)
			// It lands after 0.4 s, and is back at its height after 0.8 s.
			ball := s.add(archetypes.Rigid(physics.Circle(10), elastic, moving(50, 0)), 0, -10-gravity*0.08)
			systems.SetTimeScale(s.world, scale)
			s.near("a tick's duration", systems.TickDuration(s.world), scale*dt, 1e-15)
			s.run(int(math.Round(60 / scale)))
			s.nearVec(fmt.Sprintf("at scale %g, the ball", scale), ball.position(), vec(50, ball.start.Y+gravity*0.02), exact)
			s.nearVec("the top crate", crates[2].position(), crates[2].start, 0.5)
		}
	})
}

func TestATimeScaleOfZeroFreezesAndKeepsVelocities(t *testing.T) {
	s := asWritten.scene(t, earth)
	s.floor()
	crate := s.stack(1, 20, -100)[0]
	ball := s.add(archetypes.Rigid(physics.Circle(5), moving(50, -600), spinning(2)), 0, -50)
	s.run(15)
	before := [2][6]uint64{ball.bits(), crate.bits()}
	systems.SetTimeScale(s.world, 0)
	for range 120 {
		s.require(len(s.tick()) == 0, "there are events while time stands still")
	}
	s.require(before == [2][6]uint64{ball.bits(), crate.bits()}, "something moved while time stood still")
	systems.SetTimeScale(s.world, 1)
	s.run(45)
	s.nearVec("the ball", ball.position(), parabola(ball.start, vec(50, -600), earth.Gravity, 1), exact)
	s.nearVec("the crate", crate.position(), crate.start, 0.1)
}
