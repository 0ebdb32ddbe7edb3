package systems_test

// Characters among other bodies: lifts, crates, presses and each other.

import (
	"math"
	"testing"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

const heroMass = 288.0

var asHeavyAsAHero = weighing(heroMass)

// lift adds a kinematic slab whose top is centred on the origin.
func (c *characterScene) lift(options ...archetypes.Option) *body {
	return c.add(archetypes.Platform(physics.Box(400, 8), options...), 0, 4)
}

func (c *characterScene) crate(x, mass float64) *body {
	return c.add(archetypes.Rigid(physics.Box(24, 24), weighing(mass)), x, -12)
}

func TestCharacterRidesALiftThatReverses(t *testing.T) {
	t.Parallel()
	for _, velocity := range []physics.Vec2{vec(0, 120), vec(120, 0), vec(-400, -700)} {
		everyCharacterScene(t, func(c *characterScene) {
			lift, p := c.lift(), c.player(10, 0, traits{})
			c.runUntilAsleep(p.body)
			for leg := range 4 {
				v := velocity.Scale(float64(1 - leg%2*2))
				lift.setVelocity(v.X, v.Y)
				c.play(1, p.staysGrounded, func() { c.nearVec("its offset", p.feet().Sub(lift.position()), vec(10, -4), 0.05) })
			}
			c.expect(0, systems.Landed)
			c.expect(0, systems.ContactEnded)
		})
	}
}

func TestCharacterRidesALiftThatGathersSpeed(t *testing.T) {
	everyCharacterScene(t, func(c *characterScene) {
		lift, p := c.lift(accelerating(300, 2500)), c.player(10, 0, traits{})
		c.play(1, p.staysGrounded, func() { c.nearVec("its offset", p.feet().Sub(lift.position()), vec(10, -4), 0.05) })
	})
}

func TestCharacterKeepsItsSpotOnATurningPlatform(t *testing.T) {
	everyCharacterScene(t, func(c *characterScene) {
		lift, p := c.lift(spinning(0.5)), c.player(100, 0, traits{}, moving(0, 55))
		// A box stands on its lower corner, and a capsule rolls round under its centre.
		spot := func() float64 {
			foot := p.feet().Add(vec(-6, 0))
			if c.round {
				foot = p.feet().Add(vec(0, -6))
			}
			return foot.Sub(lift.position()).Rotate(-lift.angle()).X
		}
		c.tick()
		start := spot()
		c.play(1.3, p.staysGrounded, func() {
			if c.round {
				c.near("its place on the platform", spot(), start-6*0.5*(c.now-1/c.rate), 0.2)
			} else {
				c.near("its place on the platform", spot(), start, 0.2)
			}
			c.near("its depth", overlap(p.body, lift), 0, 0.05)
		})
	})
}

func TestCharacterIsCarriedByAConveyor(t *testing.T) {
	everyCharacterScene(t, func(c *characterScene) {
		c.floor(archetypes.Set(components.SurfaceSpeed, 100.0))
		p := c.player(0, 0, traits{})
		c.play(2, p.staysGrounded)
		c.near("its x", p.feet().X, 200-100*100/(2*1800.0), 0.01)
		p.move(-1)
		c.play(0.5)
		c.near("its speed against the belt", p.velocity().X, 100-heroSpeed, 0.01)
	})
}

func TestCharacterKeepsALiftsMomentumOnAJump(t *testing.T) {
	everyCharacterScene(t, func(c *characterScene) {
		lift, p := c.lift(moving(300, -100)), c.player(10, 0, traits{}, moving(300, -100))
		c.play(0.2)
		p.data().Jump = true
		start := c.now
		c.play(0.5, func() {
			want := parabola(vec(10, -4), vec(0, -takeOffSpeed), vec(0, heroGravity), c.now-start)
			c.nearVec("its offset", p.feet().Sub(lift.position()), want, 0.02)
		})
		c.play(0.5)
		c.nearVec("its offset on landing", p.feet().Sub(lift.position()), vec(10, -4), 0.05)
	})
}

func TestCharacterJumpsItsFullHeightFromASinkingLift(t *testing.T) {
	everyCharacterScene(t, func(c *characterScene) {
		c.lift(moving(0, 200))
		p := c.player(0, 0, traits{}, moving(0, 200))
		c.play(0.2)
		from := p.feet().Y
		c.near("the height of the jump", from-p.leap(), 64, 0.02)
	})
}

func TestCharacterRunsFromALedgeOnToALiftThatIsFlush(t *testing.T) {
	everyCharacterScene(t, func(c *characterScene) {
		c.rect(-400, 0, -200, 50)
		c.lift()
		c.rect(200, 0, 400, 50)
		p := c.player(-230, 0, traits{StepHeight: components.Off})
		p.move(1)
		c.play(2.5, p.staysGrounded)
		c.near("its x", p.feet().X, -230+heroSpeed*2.45, 0.5)
	})
}

func TestCharacterPushesWhatItsStrengthAllows(t *testing.T) {
	t.Parallel()
	// A crate on the floor resists with 0.6 of its weight.
	for _, test := range []struct {
		mass, strength float64
		moves          bool
	}{{0.1, 0, true}, {1, 0, true}, {3, 0, true}, {6, 0, false}, {1000, 0, false}, {6, 10, true}, {1, components.Off, false}} {
		for _, runUp := range []float64{0, components.Off} {
			everyCharacterScene(t, func(c *characterScene) {
				c.floor()
				crate := c.add(archetypes.Body(physics.Box(24, 24), weighing(test.mass*heroMass)), 40, -12)
				p := c.player(0, 0, traits{Strength: test.strength, RunUpTime: runUp}, asHeavyAsAHero)
				p.move(1)
				c.play(1.5, p.staysGrounded, func() {
					c.atMost("the overlap", overlap(p.body, crate), 0.5)
					c.atMost("the crate's speed", crate.velocity().X, 1.1*heroSpeed)
				})
				if test.moves {
					c.near("the crate's speed", crate.velocity().X, heroSpeed, 2)
				} else {
					c.near("the crate's x", crate.position().X, 40, 2)
					c.near("its speed", p.velocity().X, 0, 0.5)
					c.require(p.wall() == 1, "it has %+v", *p.data())
				}
			})
		}
	}
}

func TestCharacterPushesARowOfCratesAndStops(t *testing.T) {
	everyCharacterScene(t, func(c *characterScene) {
		c.floor()
		first, last := c.crate(40, heroMass/2), c.crate(70, heroMass/2)
		p := c.player(0, 0, traits{}, asHeavyAsAHero)
		p.move(1)
		c.play(1.5, p.staysGrounded)
		c.near("the far crate's speed", last.velocity().X, heroSpeed, 5)
		c.near("the near crate's angle", first.angle(), 0, 0.01)
		p.move(0)
		c.runUntilAsleep(p.body, first, last)
	})
}

func TestCharacterWeighsOnWhatItStandsOn(t *testing.T) {
	everyCharacterScene(t, func(c *characterScene) {
		floor, crate := c.floor(), c.crate(0, 100)
		p := c.player(3, -40, traits{}, asHeavyAsAHero)
		c.runUntilAsleep(p.body, crate)
		c.require(p.data().Ground == crate.entity(), "it stands on %v", p.data().Ground)
		c.nearVec("its feet", p.feet(), vec(3, -24), 0.25)
		c.near("the load on the floor", floor.touching()[0].Force, (100+heroMass)*heroGravity, 0.01*heroMass*heroGravity)
		c.near("the top of its jump", p.leap(), -88, 0.3)
	})
}

func TestCharacterDoesNotDriveAWedgeThatItStandsOn(t *testing.T) {
	everyCharacterScene(t, func(c *characterScene) {
		c.floor(slick)
		wedge := c.add(archetypes.Body(must(physics.Polygon(vec(-40, 0), vec(40, 0), vec(40, -40)))), 0, 0)
		p := c.player(0, -23.1, traits{})
		c.play(1)
		before := wedge.velocity().X
		c.play(2, p.staysGrounded)
		c.near("the wedge's speed", wedge.velocity().X, before, 0.5)
	})
}

func TestCharacterRidesASlidingCrate(t *testing.T) {
	everyCharacterScene(t, func(c *characterScene) {
		c.floor(slick)
		crate := c.add(archetypes.Body(physics.Box(60, 20), moving(90, 0)), 0, -10)
		p := c.player(0, -20, traits{}, moving(90, 0))
		c.play(2, p.staysGrounded, func() { c.nearVec("its offset", p.feet().Sub(crate.position()), vec(0, -10), 0.1) })
	})
}

func TestCharactersThatMeetPushByTheirStrength(t *testing.T) {
	for _, strength := range []float64{3, 6} {
		everyCharacterScene(t, func(c *characterScene) {
			c.floor()
			left, right := c.player(-40, 0, traits{Strength: strength}), c.player(40, 0, traits{})
			left.move(1)
			right.move(-1)
			c.play(1, left.staysGrounded, right.staysGrounded, func() { c.atMost("the overlap", overlap(left.body, right.body), 0.5) })
			if strength == 3 {
				c.near("where they stand", left.feet().X, -6, 0.5)
			} else {
				c.atLeast("where the stronger is", left.feet().X, 50)
			}
		})
	}
}

func TestCharacterRidesOnAnothersHead(t *testing.T) {
	everyCharacterScene(t, func(c *characterScene) {
		c.floor()
		c.shape = heroBox
		lower := c.player(0, 0, traits{RunUpTime: 0.5})
		c.shape = map[bool]physics.Shape{false: heroBox, true: heroCapsule}[c.round]
		upper := c.player(0, -30, traits{})
		c.play(0.5)
		lower.move(0.5)
		c.play(2, upper.staysGrounded, lower.staysGrounded)
		c.require(upper.data().Ground == lower.entity(), "it stands on %v", upper.data().Ground)
		c.near("the rider's speed", upper.velocity().X, heroSpeed/2, 0.1)
	})
}

func TestCharacterTakesKnockback(t *testing.T) {
	everyCharacterScene(t, func(c *characterScene) {
		c.floor()
		slid, thrown := c.player(0, 0, traits{}), c.player(1000, 0, traits{AirControl: components.Off})
		c.play(1)
		systems.ApplyImpulse(slid.entry(), c.direction(vec(-600*c.shape.Area(), 0)))
		thrown.setVelocity(-200, -450)
		c.play(1.0/3, slid.staysGrounded)
		c.nearVec("the thrown one's feet", thrown.feet(), parabola(vec(1000, 0), vec(-200, -450), vec(0, heroGravity), 1.0/3), 0.02)
		c.play(1)
		c.near("the slide", slid.feet().X, -600*600/(2*1800.0), 0.01)
	})
}

func TestCharacterIsKnockedBackByAHeavyBall(t *testing.T) {
	everyCharacterScene(t, func(c *characterScene) {
		c.floor()
		p := c.player(0, 0, traits{}, asHeavyAsAHero)
		c.play(1)
		c.add(archetypes.Rigid(physics.Circle(5), asHeavyAsAHero, elastic, moving(600, 0), archetypes.Set(components.GravityScale, 0.0)), -50, -12)
		c.play(1, p.staysGrounded)
		c.near("the slide", p.feet().X, 600*600/(2*1800.0), 600/c.rate)
	})
}

func TestCharacterIsCrushedByAPress(t *testing.T) {
	t.Parallel()
	for _, speed := range []float64{6, 60, 600} {
		everyCharacterScene(t, func(c *characterScene) {
			c.floor()
			press, p := c.add(archetypes.Platform(physics.Box(64, 64), moving(0, speed)), 0, -60), c.player(0, 0, traits{})
			c.play(24/speed, func() { c.nearVec("its feet", p.feet(), vec(0, 0), 0.3) })
			crush := c.expect(1, systems.Crushed, p.body, press)[0]
			c.atLeast("the time of the crush", crush.when, 4/speed)
			c.atMost("the time of the crush", crush.when, 4/speed+2/min(c.rate, 60))
			c.require(p.data().Crushed, "it is not crushed")

			press.setVelocity(0, -speed)
			c.play(30/speed, func() { c.nearVec("its feet", p.feet(), vec(0, 0), 0.3) })
			c.require(!p.data().Crushed && p.grounded(), "it has %+v", *p.data())
			c.expect(1, systems.Crushed)
		})
	}
}

func TestCharacterIsCrushedFromTheSideFromBelowAndThroughACrate(t *testing.T) {
	for name, build := range map[string]func(*characterScene){
		"side": func(c *characterScene) {
			c.floor()
			c.rect(20, -100, 60, 0)
			c.add(archetypes.Platform(physics.Box(40, 60), moving(60, 0)), -36, -30)
		},
		"below": func(c *characterScene) {
			c.lift(moving(0, -60))
			c.rect(-50, -100, 50, -48)
		},
		"crate": func(c *characterScene) {
			c.floor()
			c.add(archetypes.Body(physics.Box(24, 24)), 0, -36)
			c.add(archetypes.Platform(physics.Box(64, 20), moving(0, 60)), 0, -82)
		},
	} {
		t.Run(name, func(t *testing.T) {
			everyCharacterScene(t, func(c *characterScene) {
				build(c)
				p := c.player(0, 0, traits{})
				c.play(0.5)
				c.near("the time of the crush", c.expect(1, systems.Crushed, p.body)[0].when, 0.43, 0.04)
			})
		})
	}
}

func TestCharacterIsNotCrushedByWhatGivesWay(t *testing.T) {
	everyCharacterScene(t, func(c *characterScene) {
		c.floor()
		c.add(archetypes.Body(physics.Box(24, 24), weighing(50*heroMass)), 0, -60)
		c.add(archetypes.Platform(physics.Box(40, 60), moving(200, 0)), 100, -30)
		c.crate(200, heroMass)
		c.player(0, 0, traits{})
		pushed := c.player(150, 0, traits{})
		pushed.move(-1)
		c.play(1.5, pushed.staysGrounded)
		c.near("the pushed one's x", pushed.feet().X, 100+20+6+200*math.Round(1.5*c.rate)/c.rate, 0.3)
		c.expect(0, systems.Crushed)
	})
}
