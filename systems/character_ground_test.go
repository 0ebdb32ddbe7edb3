package systems_test

// Characters on the ground: running, slopes, steps and one-way surfaces.

import (
	"math"
	"testing"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func TestCharacterLandsFlushAndSleeps(t *testing.T) {
	everyCharacterScene(t, func(c *characterScene) {
		floor, p := c.floor(), c.player(0, -100, traits{})
		c.until("the landing", p.grounded)
		c.play(1, p.staysGrounded, func() { c.nearVec("its feet", p.feet(), vec(0, 0), 0.05) })
		landing := c.expect(1, systems.Landed, p.body, floor)[0]
		c.near("the time of landing", landing.when, math.Sqrt(2*100/heroGravity), exact)
		c.near("the speed of landing", landing.Speed, math.Sqrt(2*100*heroGravity), 1e-4)
		c.nearVec("the ground's normal", p.data().GroundNormal, vec(0, -1), exact)
		c.require(p.data().Ground == floor.entity() && p.asleep(), "it has %+v; asleep: %v", *p.data(), p.asleep())

		p.move(1)
		c.tick()
		c.near("its speed once woken", p.velocity().X, heroSpeed/0.1/c.rate, 1e-3)
	})
}

func TestCharacterRunsUpAndStopsAlikeAtAnyTickRate(t *testing.T) {
	everyCharacterScene(t, func(c *characterScene) {
		const runUp = 0.11
		c.floor()
		p := c.player(0, 0, traits{RunUpTime: runUp})
		p.move(7)
		c.play(0.5, p.staysGrounded)
		c.nearVec("its feet", p.feet(), vec(heroSpeed*(0.5-runUp/2), 0), 0.02)
		p.move(0)
		c.play(0.5, p.staysGrounded)
		c.near("where it stops", p.feet().X, heroSpeed*0.5, 0.001)
		p.data().RunUpTime = components.Off
		p.move(-0.5)
		c.play(0.5, func() { c.near("its speed", p.velocity().X, -heroSpeed/2, 0.001) })
		c.expect(0, systems.Landed)
	})
}

func TestCharacterStaysPutOnAWalkableSlope(t *testing.T) {
	t.Parallel()
	everyCharacterScene(t, func(c *characterScene) {
		c.ramp(-200, 200, 200, -200)
		p := c.player(0, -60, traits{})
		c.until("the landing", p.grounded)
		c.play(10, p.staysGrounded, func() { c.near("its x", p.feet().X, 0, 0.01) })
		c.nearVec("the normal", c.direction(p.data().GroundNormal), vec(-1, -1).Unit(), exact)
	})
}

func TestCharacterSlidesDownASteepSlopeWhateverItsInput(t *testing.T) {
	for _, move := range []float64{0, 1} {
		everyCharacterScene(t, func(c *characterScene) {
			c.ramp(-400, 400, 400, -400)
			p := c.player(0, -7, traits{MaxSlope: 40 * math.Pi / 180})
			c.play(1.0 / 6)
			p.move(move)
			before := p.velocity()
			c.play(1.0/3, func() { c.require(p.airborne(), "it is grounded") })
			c.nearVec("the speed gained", p.velocity().Sub(before), vec(-1, 1).Scale(heroGravity/2/3), 1)
		})
	}
}

func TestCharacterStopsAtTheFootOfASteepSlope(t *testing.T) {
	everyCharacterScene(t, func(c *characterScene) {
		c.floor()
		c.ramp(50, 0, 150, -173)
		p := c.player(0, 0, traits{})
		p.move(1)
		c.play(1, p.staysGrounded, func() { c.near("the y of its feet", p.feet().Y, 0, 0.05) })
		c.require(p.wall() == 1 && p.feet().X > 43, "it is at %v with %+v", p.feet(), *p.data())
	})
}

// hills rise and fall at 45°, with a plateau, a peak and a valley.
var hills = []physics.Vec2{
	{X: -64}, {X: 32}, {X: 96, Y: -64}, {X: 160, Y: -64}, {X: 224}, {X: 256}, {X: 304, Y: -48}, {X: 352}, {X: 384, Y: -32}, {X: 416}, {X: 560},
}

func runOverHills(c *characterScene) {
	c.t.Helper()
	p := c.player(0, 0, traits{})
	keepsSpeed := func() { c.near("its speed", p.velocity().Length(), heroSpeed, 0.01*heroSpeed) }
	p.move(1)
	c.play(0.1)
	c.until("the far side", p.past(450), p.staysGrounded, keepsSpeed)
	p.move(-1)
	c.play(0.25, p.staysGrounded)
	c.until("the near side", func() bool { return p.feet().X < 0 }, p.staysGrounded, keepsSpeed)
	c.near("the y of its feet", p.feet().Y, 0, 0.05)
	c.expect(0, systems.Landed)
}

func TestCharacterKeepsItsFootingAndSpeedOverHills(t *testing.T) {
	t.Parallel()
	t.Run("separate shapes", func(t *testing.T) {
		everyCharacterScene(t, func(c *characterScene) {
			for i, to := range hills[1:] {
				from := hills[i]
				for x := from.X; x < to.X; x += 16 {
					slope := (to.Y - from.Y) / (to.X - from.X)
					c.ramp(x, from.Y+slope*(x-from.X), x+16, from.Y+slope*(x+16-from.X))
				}
			}
			runOverHills(c)
		})
	})
	t.Run("chain", func(t *testing.T) {
		everyCharacterScene(t, func(c *characterScene) {
			c.add(archetypes.Ground(must(physics.Chain(hills...))), 0, 0)
			runOverHills(c)
		})
	})
	t.Run("tile map", func(t *testing.T) {
		tiledCharacterScenes(t, func(c *characterScene) {
			c.tiles(-64, -64,
				`         /####\                        `,
				`        /######\      /\               `,
				`       /########\    /##\  /\          `,
				`      /##########\  /####\/##\         `,
				`#######################################`)
			runOverHills(c)
		})
	})
}

func TestCharacterWalksUpAndDownSteps(t *testing.T) {
	t.Parallel()
	for _, height := range []float64{0.1, 1, 4, 6} {
		everyCharacterScene(t, func(c *characterScene) {
			c.floor()
			for i := range 3 {
				c.rect(40+16*float64(i), -height*float64(i+1), 200-16*float64(i), 0)
			}
			p := c.player(0, 0, traits{})
			p.move(1)
			c.until("the top", p.past(120), p.staysGrounded)
			c.near("the y of its feet", p.feet().Y, -3*height, 0.05)
			c.until("the far side", p.past(230), p.staysGrounded)
			c.near("the y of its feet", p.feet().Y, 0, 0.05)
			c.near("its x", p.feet().X, heroSpeed*(c.now-0.05), 5)
			c.expect(0, systems.Landed)
		})
	}
}

func TestCharacterStepsUpFromAStandstill(t *testing.T) {
	everyCharacterScene(t, func(c *characterScene) {
		c.floor()
		c.rect(6, -5, 200, 0)
		p := c.player(0, 0, traits{})
		c.play(1)
		p.move(0.2)
		c.play(1, p.staysGrounded)
		c.near("the y of its feet", p.feet().Y, -5, 0.05)
	})
}

func TestCharacterIsStoppedByWhatIsNoStep(t *testing.T) {
	for _, test := range []struct{ height, stepHeight, headroom float64 }{{6.5, 0, 100}, {4, components.Off, 100}, {4, 3, 100}, {5, 0, 25}} {
		everyCharacterScene(t, func(c *characterScene) {
			c.floor()
			c.rect(40, -test.height, 200, 0)
			c.rect(-100, -200, 200, -test.headroom)
			p := c.player(0, 0, traits{StepHeight: test.stepHeight})
			p.move(1)
			c.play(1, p.staysGrounded)
			c.atMost("its x", p.feet().X, 36)
			c.near("the y of its feet", p.feet().Y, 0, 1.01)
		})
	}
}

func TestCharacterFallsOffWhatIsTooDeepToSnapTo(t *testing.T) {
	for _, test := range []struct{ depth, snap float64 }{{9, 0}, {100, 0}, {4, components.Off}} {
		everyCharacterScene(t, func(c *characterScene) {
			c.rect(-100, 0, 40, 200)
			c.rect(40, test.depth, 400, 200)
			p := c.player(0, 0, traits{SnapDistance: test.snap})
			p.move(1)
			c.play(1, func() { c.atLeast("its speed", p.velocity().X, min(heroSpeed, c.now*1800)-1) })
			c.near("the y of its feet", p.feet().Y, test.depth, 0.05)
			c.expect(1, systems.Landed)
		})
	}
}

func TestCharacterRunsThroughATunnelBarelyTallerThanItself(t *testing.T) {
	everyCharacterScene(t, func(c *characterScene) {
		for x := -32.0; x < 240; x += 16 {
			if c.rect(x, 0, x+16, 16); x > 40 {
				c.rect(x, -40, x+16, -24.25)
			}
		}
		p := c.player(0, 0, traits{})
		p.move(1)
		c.play(1, p.staysGrounded, func() { c.require(p.wall() == 0 && !p.data().Ceiling, "it has %+v", *p.data()) })
		c.near("its x", p.feet().X, heroSpeed*0.95, 0.01)
	})
}

var oneWaySlab = archetypes.Tag(components.OneWay)

func TestCharacterMeetsAOneWaySlabOnlyFromAbove(t *testing.T) {
	everyCharacterScene(t, func(c *characterScene) {
		c.floor()
		c.rect(20, -14, 60, -10, oneWaySlab)
		slab, p := c.rect(70, -40, 200, -36, oneWaySlab), c.player(0, 0, traits{})
		p.move(1)
		c.play(0.5)
		c.nearVec("its feet, past the low slab", p.feet(), vec(heroSpeed*0.45, 0), 0.02)
		p.move(0)
		c.near("the top of its jump", p.leap(), -64, 0.02)
		c.play(1)
		c.near("the y of its feet", p.feet().Y, -40, 0.05)
		c.require(p.data().Ground == slab.entity(), "it stands on %v", p.data().Ground)

		p.data().Drop = true
		c.tick()
		p.data().Drop = false
		c.require(p.airborne(), "it has not dropped")
		c.play(0.5)
		c.near("the y of its feet", p.feet().Y, 0, 0.05)
		p.data().Drop = true
		c.play(0.5, p.staysGrounded)
	})
}

func TestCharacterDropsThroughOneSlabAtATime(t *testing.T) {
	tiledCharacterScenes(t, func(c *characterScene) {
		c.tiles(-32, 0, `----`, `----`, `----`, `####`)
		p := c.player(0, 0, traits{})
		c.play(1)
		p.data().Drop, p.data().Jump = true, true
		c.tick()
		p.data().Drop = false
		c.play(0.5)
		c.near("the y of its feet after a tap", p.feet().Y, 16, 0.05)
		p.data().Drop = true
		c.play(0.5)
		c.near("the y of its feet after holding", p.feet().Y, 48, 0.05)
		c.expect(0, systems.Jumped)
	})
}

func TestCharacterLandsOnAOneWaySlabAtAnySpeed(t *testing.T) {
	everyCharacterScene(t, func(c *characterScene) {
		c.rect(-100, 0, 1000, 4, oneWaySlab)
		var players []player
		for i, speed := range []float64{0, 300, 2345, 1e4, 1e5} {
			players = append(players, c.player(50*float64(i), -37, traits{MaxFallSpeed: components.Off}, moving(0, speed)))
		}
		c.play(0.5)
		for _, p := range players {
			c.near("the y of its feet", p.feet().Y, 0, 0.05)
		}
	})
}

func TestCharacterRunsUpAOneWayPlankAsOnASolidOne(t *testing.T) {
	everyCharacterScene(t, func(c *characterScene) {
		var players []player
		for i, options := range [][]archetypes.Option{{turned(-math.Pi / 6)}, {turned(-math.Pi / 6), oneWaySlab}} {
			y := 500 * float64(i)
			c.rect(-100, y, 400, y+50)
			c.add(archetypes.Ground(physics.Box(300, 4), options...), 150, y-60)
			players = append(players, c.player(0, y, traits{}))
		}
		players[0].move(1)
		players[1].move(1)
		c.play(1.5, players[1].staysGrounded, func() { c.nearVec("its feet", players[1].feet(), players[0].feet().Add(vec(0, 500)), 0.01) })
		c.atMost("the y of its feet", players[0].feet().Y, -100)
	})
}

func TestRisingOneWaySlabCatchesACharacter(t *testing.T) {
	twoVariants(t, func(t *testing.T, w variant) {
		c := newCharacterScene(t, w, heroBox, 60)
		c.add(archetypes.Platform(physics.Box(64, 4), oneWaySlab, moving(0, -120)), 0, 202)
		p := c.player(0, 198, traits{}, moving(0, -100))
		c.run(2)
		c.run(60, p.staysGrounded, func() { c.near("its y", p.position().Y, 188-120*c.now, 0.1) })
	})
}
