package systems_test

// Characters on ground that gives way.

import (
	"math"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func (c *characterScene) hinge(a, b donburi.Entity, x, y float64) {
	archetypes.Hinge(a, b, c.toWorld(vec(x, y))).Spawn(c.world)
}

func TestCharacterRunsOverARopeBridge(t *testing.T) {
	t.Parallel()
	tiledCharacterScenes(t, func(c *characterScene) {
		c.rect(-100, 0, 0, 50)
		c.rect(240, 0, 400, 50)
		sag := func(i int) physics.Vec2 { return vec(20*float64(i), 3+0.5*float64(i*(12-i))) }
		last := donburi.Null
		for i := range 12 {
			span, middle := sag(i+1).Sub(sag(i)), sag(i).Lerp(sag(i+1), 0.5)
			plank := c.add(archetypes.Rigid(physics.Box(span.Length()-2, 6), turned(span.Angle())), middle.X, middle.Y).entity()
			c.hinge(last, plank, sag(i).X, sag(i).Y)
			last = plank
		}
		c.hinge(last, donburi.Null, 240, 3)
		p := c.player(-40, 0, traits{})
		p.move(1)
		c.until("the far side", p.past(280), p.staysGrounded)
		c.near("the time that it took", c.now, 330/heroSpeed+0.05, 0.25)
	})
}

func TestCharacterTipsASeesawAndIsThrownByOne(t *testing.T) {
	tiledCharacterScenes(t, func(c *characterScene) {
		c.floor()
		plank := c.add(archetypes.Rigid(physics.Box(200, 6), weighing(300)), 0, -30)
		c.hinge(donburi.Null, plank.entity(), 0, -30)
		p := c.player(80, -33, traits{}, asHeavyAsAHero)
		c.play(1.5, p.staysGrounded)
		c.near("the plank's angle", plank.angle(), math.Asin(0.27), 0.01)
		c.near("its place on the plank", p.feet().X, 80, 8)

		c.add(archetypes.Body(physics.Box(20, 20), weighing(20*heroMass)), -80, -250)
		c.until("the throw", p.airborne)
		c.play(0.1)
		c.atMost("the top of its flight", p.apex(), -150)
	})
}

func TestCharacterPushesACrateUpARamp(t *testing.T) {
	t.Parallel()
	everyCharacterScene(t, func(c *characterScene) {
		c.floor()
		c.ramp(80, 0, 680, -160)
		crate, p := c.crate(40, heroMass/2), c.player(0, 0, traits{}, asHeavyAsAHero)
		p.move(0.5)
		c.play(3, p.staysGrounded, func() { c.atMost("the overlap", overlap(p.body, crate), 0.5) })
		c.atLeast("the crate's x", crate.position().X, 200)
	})
}

func TestCharacterStaysOutOfWallsAmongRubble(t *testing.T) {
	t.Parallel()
	for seed := range 12 {
		d := seeded(seed)
		c := newCharacterScene(t, asWritten, []physics.Shape{heroBox, heroCapsule}[seed%2], 60)
		walls := c.room(300, 200, 20)
		for i := range 16 {
			c.add(archetypes.Rigid(d.convex(14)), float64(i%8)*32-112, float64(i/8)*32+40)
		}
		players := []player{c.player(-50, -20, traits{}), c.player(50, -20, traits{})}
		for range 40 {
			for _, p := range players {
				p.data().Move, p.data().Jump = float64(d.IntN(3)-1), d.IntN(3) == 0
			}
			c.run(15, func() {
				for _, p := range players {
					for _, wall := range walls {
						c.require(overlap(p.body, wall) < 0.3, "seed %d: it is %g deep in a wall", seed, overlap(p.body, wall))
					}
					c.require(p.velocity().Length() < 1000, "seed %d: it is fired away at %v", seed, p.velocity())
				}
			})
		}
		c.expect(0, systems.Crushed)
		for _, p := range players {
			*p.data() = components.CharacterData{}
		}
		c.play(4)
		for _, p := range players {
			c.require(p.grounded() && p.velocity().Length() < 5, "seed %d: left alone, it has %+v and moves at %v", seed, *p.data(), p.velocity())
		}
	}
}

func BenchmarkCharacterInACave(b *testing.B) {
	c := newCharacterScene(b, asWritten, heroBox, 60)
	c.tiles(0, 0, seeded(1).cave()...)
	data := c.player(160, 96, traits{}).data()
	for tick := 0; b.Loop(); tick++ {
		data.Move, data.Jump = float64(tick/50%2*2-1), tick%40 < 20
		c.game.Update()
	}
}

func TestCharacterCanJumpOutOfACreviceTooSteepToStandOn(t *testing.T) {
	everyCharacterScene(t, func(c *characterScene) {
		for _, side := range []float64{-1, 1} {
			c.add(archetypes.Ground(must(physics.Polygon(vec(0, 0), vec(40*side, -120), vec(40*side, 0)))), 0, 0)
		}
		p := c.player(0, -60, traits{})
		c.play(1)
		c.play(0.5, p.staysGrounded)
		bottom := p.position().Y
		p.data().Jump = true
		c.play(0.2)
		c.atLeast("its rise", bottom-p.position().Y, 50)
	})
}
