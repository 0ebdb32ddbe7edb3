package systems_test

// Characters in the air: jumps, walls and ceilings.

import (
	"math"
	"testing"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/systems"
)

var takeOffSpeed = math.Sqrt(2 * heroGravity * 64)

func TestCharacterJumpsOnAParabolaToItsHeight(t *testing.T) {
	for _, idle := range []float64{0, 0.2, 1} {
		everyCharacterScene(t, func(c *characterScene) {
			floor, p := c.floor(), c.player(0, 0, traits{})
			c.play(idle)
			p.data().Jump = true
			start := c.now
			c.play(0.5, func() {
				c.require(p.airborne(), "it is grounded")
				c.nearVec("its feet", p.feet(), parabola(vec(0, 0), vec(0, -takeOffSpeed), vec(0, heroGravity), c.now-start), 0.02)
				c.near("the top of its parabola", p.apex(), -64, 0.002)
			})
			c.play(1)
			c.near("the speed of the jump", c.expect(1, systems.Jumped, p.body, floor)[0].Speed, takeOffSpeed, 0.1)
			c.near("the time in the air", c.expect(1, systems.Landed, p.body, floor)[0].when-start, 2*takeOffSpeed/heroGravity, 1e-3)
		})
	}
}

func TestCharacterJumpsAsHighFromASlopeAtARun(t *testing.T) {
	for _, move := range []float64{-1, 1} {
		everyCharacterScene(t, func(c *characterScene) {
			c.ramp(-400, 200, 400, -200)
			p := c.player(0, -4, traits{})
			p.move(move)
			c.play(0.5)
			from := p.feet().Y
			p.data().Jump = true
			c.tick()
			c.near("the height of the jump", from-p.apex(), 64, 0.02)
		})
	}
}

func TestCharacterJumpsLowerOnAnEarlyRelease(t *testing.T) {
	for _, test := range []struct{ cut, kept float64 }{{0, 0.5}, {0.2, 0.2}, {1, 1}, {components.Off, 0}} {
		everyCharacterScene(t, func(c *characterScene) {
			const held = 1.0 / 6
			c.floor()
			p := c.player(0, 0, traits{JumpCut: test.cut})
			p.data().Jump = true
			c.play(held)
			p.data().Jump = false
			c.run(2)
			left := test.kept * (takeOffSpeed - heroGravity*held)
			c.near("the top of its jump", -p.apex(), takeOffSpeed*held-heroGravity*held*held/2+left*left/(2*heroGravity), 0.02)
		})
	}
}

func TestCharacterFallsNoFasterThanItsLimit(t *testing.T) {
	everyCharacterScene(t, func(c *characterScene) {
		p, free := c.player(0, 0, traits{MaxFallSpeed: 500}), c.player(100, 0, traits{MaxFallSpeed: components.Off})
		c.play(1, func() { c.atMost("its speed", p.velocity().Y, 500+exact) })
		c.near("its fall", p.feet().Y, 500-500*500/(2*heroGravity), exact)
		c.near("the free fall", free.feet().Y, heroGravity/2, exact)
	})
}

func TestCharacterSteersInTheAirByItsAirControl(t *testing.T) {
	for _, test := range []struct{ control, share float64 }{{0, 0.65}, {0.25, 0.25}, {components.Off, 0}} {
		everyCharacterScene(t, func(c *characterScene) {
			p := c.player(0, 0, traits{AirControl: test.control})
			p.move(1)
			c.play(0.5)
			seconds := min(0.1/test.share, 0.5)
			c.near("its x", p.feet().X, 1800*test.share*seconds*(0.5-seconds/2), exact)
		})
	}
}

func TestCharacterJumpsJustAfterLeavingALedge(t *testing.T) {
	for _, test := range []struct {
		coyote, late float64
		jumps        int
	}{{0, 0, 1}, {0, 0.07, 1}, {0, 0.14, 0}, {0.3, 0.25, 1}, {components.Off, 0, 0}} {
		everyCharacterScene(t, func(c *characterScene) {
			c.rect(-100, 0, 40, 20)
			p := c.player(0, 0, traits{CoyoteTime: test.coyote})
			p.move(1)
			c.tick()
			c.until("the ledge", p.airborne)
			c.play(test.late)
			from := p.feet().Y
			if top := p.leap(); test.jumps == 1 {
				c.near("the height of the jump", from-top, 64, 0.02)
			}
			p.data().Jump = false
			c.tick()
			p.leap()
			c.expect(test.jumps, systems.Jumped)
		})
	}
}

func TestCharacterJumpsOnLandingIfPressedJustBefore(t *testing.T) {
	for _, test := range []struct {
		buffer, early float64
		jumps         int
	}{{0, 0.06, 1}, {0, 0.17, 0}, {0.3, 0.25, 1}, {components.Off, 0.04, 0}} {
		everyCharacterScene(t, func(c *characterScene) {
			c.floor()
			p := c.player(0, -heroGravity*0.51*0.51/2, traits{JumpBuffer: test.buffer})
			c.play(0.51 - test.early)
			p.data().Jump = true
			c.play(1.5)
			for _, jump := range c.expect(test.jumps, systems.Jumped) {
				c.near("the time of the jump", jump.when, 0.51, 1/c.rate)
			}
			c.expect(1+test.jumps, systems.Landed)
		})
	}
}

func TestCharacterHasItsAirJumpsBackOnLanding(t *testing.T) {
	everyCharacterScene(t, func(c *characterScene) {
		c.floor()
		p := c.player(0, 0, traits{AirJumps: 2})
		for round := 1; round <= 2; round++ {
			for jump := range 4 {
				from := p.feet().Y
				if top := p.leap(); jump < 3 {
					c.near("the height of the jump", from-top, 64, 0.02)
				}
				p.data().Jump = false
				c.tick()
			}
			c.play(1)
			c.expect(3*round, systems.Jumped)
		}
	})
}

func TestCharacterSlipsPastACornerThatItsHeadClips(t *testing.T) {
	for _, clip := range []float64{0.1, 2, 3.9} {
		for _, move := range []float64{0, 0.01} {
			everyCharacterScene(t, func(c *characterScene) {
				c.floor()
				for y := -120.0; y < -50; y += 16 {
					c.rect(6-clip, y, 60, y+16)
				}
				p := c.player(0, 0, traits{})
				p.move(move)
				c.near("the top of its jump", p.leap(), -64, 0.02)
				c.near("its x", p.feet().X, -clip, 0.1)
			})
		}
	}
}

func TestCharacterBumpsItsHeadOnAWiderCorner(t *testing.T) {
	for _, test := range []struct{ clip, correction float64 }{{6, 0}, {30, 0}, {5.9, components.Off}} {
		everyCharacterScene(t, func(c *characterScene) {
			c.floor()
			c.rect(6-test.clip, -80, 60, -50)
			p := c.player(0, 0, traits{CornerCorrection: test.correction, Jump: true})
			c.until("the ceiling", func() bool { return p.data().Ceiling })
			c.until("the landing", p.grounded, func() { c.atLeast("the y of its feet", p.feet().Y, -26.1) })
			c.require(!p.data().Ceiling, "it still has a ceiling")
		})
	}
}

// tiledWall adds a wall of separate tiles whose left face is at x = 6.
func (c *characterScene) tiledWall() {
	for y := -160.0; y < 320; y += 16 {
		c.rect(6, y, 22, y+16)
	}
}

func TestCharacterKeepsItsArcAlongAWall(t *testing.T) {
	for _, runUp := range []float64{0, components.Off} {
		everyCharacterScene(t, func(c *characterScene) {
			c.tiledWall()
			p := c.player(-3, 0, traits{RunUpTime: runUp}, moving(0, -480))
			p.move(1)
			c.play(0.8, func() { c.near("the y of its feet", p.feet().Y, -480*c.now+heroGravity*c.now*c.now/2, 0.01) })
			c.require(p.wall() == 1 && p.airborne(), "it has %+v", *p.data())
		})
	}
}

func TestCharacterSlidesDownAWallThatItPushesInto(t *testing.T) {
	everyCharacterScene(t, func(c *characterScene) {
		c.tiledWall()
		p := c.player(0, 0, traits{WallSlideSpeed: 50})
		p.move(1)
		c.play(1)
		c.near("its slide", p.feet().Y, 50-50*50/(2*heroGravity), 0.01)
		p.move(0)
		c.play(1.0 / 6)
		c.near("its speed once it lets go", p.velocity().Y, 50+heroGravity/6, 0.01)
	})
}

func TestCharacterJumpsFromAWallOnlyIfAllowed(t *testing.T) {
	for _, away := range []float64{0, 0.05} {
		everyCharacterScene(t, func(c *characterScene) {
			c.tiledWall()
			p, plain := c.player(0, 0, traits{WallJump: true}), c.player(0, 100, traits{})
			c.play(0.1)
			p.move(-1)
			c.play(away)
			from := p.feet().Y
			plain.data().Jump = true
			c.near("the height of the jump", from-p.leap(), 64, 0.02)
			c.near("its speed from the wall", p.velocity().X, -heroSpeed, 0.01)
			c.expect(0, systems.Jumped, plain.body)
		})
	}
}

func TestCharacterBouncesOnBouncyGroundAndNotByItsOwnMaterial(t *testing.T) {
	everyCharacterScene(t, func(c *characterScene) {
		c.rect(-50, 0, 50, 20, elastic)
		c.rect(100, 0, 200, 20)
		p, dead := c.player(0, -100, traits{}), c.player(150, -100, traits{}, surface(5, 1))
		c.play(2, func() { c.near("the top of its parabola", p.apex(), -100, 0.01) })
		c.expect(3, systems.Landed, p.body)
		c.near("the y of the other's feet", dead.feet().Y, 0, 0.05)
	})
}
