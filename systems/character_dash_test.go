package systems_test

// Dashes, speed beyond Speed, grip, stairs, and what a character tells the game.

import (
	"fmt"
	"math"
	"testing"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

const heroRunUp = heroSpeed / 0.1

func TestADashGoesTheSameWayAtAnyRate(t *testing.T) {
	everyCharacterScene(t, func(c *characterScene) {
		c.floor()
		p := c.player(0, 0, traits{DashTime: 0.11, FadeRate: 700})
		p.move(-1)
		c.run(1)
		p.move(0)
		c.play(0.2)
		from := p.position().X
		p.data().Dash = true
		c.run(1)
		c.require(p.data().Dashing, "it is not dashing")
		c.play(1.5, p.staysGrounded)
		want := 600*0.11 + (600*600-heroSpeed*heroSpeed)/(2*700) + heroSpeed*heroSpeed/(2*heroRunUp)
		c.near("the length of the dash", from-p.position().X, want, 0.05)
	})
}

func TestADashInTheAirIsLevelAndComesOnce(t *testing.T) {
	tiledCharacterScenes(t, func(c *characterScene) {
		p := c.player(0, 0, traits{Dash: true, DashTime: 0.11}, moving(0, 300))
		c.play(1.0 / 3)
		c.near("its fall", p.feet().Y, heroGravity*(c.now-0.11)*(c.now-0.11)/2, 1e-6)
		p.data().Dash = false
		c.run(1)
		p.data().Dash = true
		c.run(1, func() { c.require(!p.data().Dashing, "it dashes twice in the air") })
	})
}

func TestSpeedFromASpringFadesAtItsOwnRateUnlessTheCharacterBrakes(t *testing.T) {
	everyCharacterScene(t, func(c *characterScene) {
		c.floor()
		for i, w := range []struct{ fade, move, loss float64 }{{300, 1, 300}, {300, 0, 300}, {components.Off, 1, 0}, {300, -1, heroRunUp}, {0, 1, heroRunUp}} {
			p := c.player(-500*float64(i), 0, traits{FadeRate: w.fade})
			c.run(2)
			p.move(w.move)
			p.setVelocity(900, 0)
			c.play(1.0 / 6)
			c.near(fmt.Sprintf("the speed with %+v", w), p.velocity().X, 900-w.loss/6, 0.01)
			p.remove()
		}
	})
}

// hasClimbed checks that the character has come some way from the origin, and up some steps. A round foot takes
// a low corner as a slope, and covers that way along it: it falls behind by less than the height.
func (p player) hasClimbed(way, height float64) {
	c := p.characterScene
	c.t.Helper()
	c.near("its height", -p.feet().Y, height, 0.05)
	c.atMost("its x", p.feet().X, way+0.1)
	if c.round {
		way -= height
	}
	c.atLeast("its x", p.feet().X, way-0.1)
}

func TestADashClimbsStepsAndStopsAtAWall(t *testing.T) {
	everyCharacterScene(t, func(c *characterScene) {
		c.floor()
		c.rect(30, -2, 200, 0)
		c.rect(60, -7, 200, 0)
		wall := c.rect(150, -100, 151, 0)
		p := c.player(0, 0, traits{DashTime: 0.5})
		c.play(0.1)
		p.move(1)
		p.data().Dash = true
		c.play(1.0 / 6)
		p.hasClimbed(100, 7)
		c.play(0.5, func() { c.atMost("its depth in the wall", overlap(p.body, wall), 0.25) })
		c.near("its x", p.position().X, 144, 0.25)
	})
}

func TestACharacterRunsUpStairsAtFullSpeedHoweverShortTheTreads(t *testing.T) {
	for _, stair := range []physics.Vec2{vec(4, 4), vec(2, 1), vec(1, 3), vec(0.5, 0.5)} {
		t.Run(fmt.Sprint(stair), func(t *testing.T) {
			everyCharacterScene(t, func(c *characterScene) {
				c.floor()
				var steps []physics.Shape
				count := int(40 / stair.X)
				for i := range count {
					steps = append(steps, physics.Box(200, stair.Y).Offset(100+stair.X*float64(i), -stair.Y*(float64(i)+0.5)))
				}
				stairs := c.add(archetypes.Ground(must(physics.Compound(steps...))), 20, 0)
				p := c.player(0, 0, traits{RunUpTime: components.Off})
				c.play(0.1)
				p.move(1)
				c.play(0.5, p.staysGrounded, func() { c.atMost("its depth in the stairs", overlap(p.body, stairs), 0.25) })
				p.hasClimbed(heroSpeed/2, stair.Y*float64(count))
			})
		})
	}
}

func TestIceIsAMaterialForACharacterThatFeelsFriction(t *testing.T) {
	everyCharacterScene(t, func(c *characterScene) {
		c.floor(surface(0.06, 0))
		for i, feels := range []bool{true, false} {
			p := c.player(-1000*float64(i), 0, traits{FeelFriction: feels})
			c.run(2)
			from := p.position().X
			p.setVelocity(heroSpeed, 0)
			c.play(1.5)
			c.near("how far it slides", p.position().X-from, heroSpeed*heroSpeed/(2*heroRunUp*[]float64{0.1, 1}[i]), 0.05)
		}
	})
}

func TestACharacterReportsTheTileThatItStandsOn(t *testing.T) {
	c := newCharacterScene(t, asWritten, heroCapsule, 60)
	grid := must(components.ParseTileGrid(16, 16, map[rune]components.Tile{'i': {Form: components.TileSolid, Kind: 7}}, "    ", "##i#"))
	level := c.add(archetypes.Tiles(grid), 0, -16)
	p := c.player(40, 0, traits{})
	c.play(0.1)
	d := p.data()
	c.require(d.Ground == level.entity() && d.GroundKind == 7 && d.GroundCell == components.Cell{Column: 2, Row: 1}, "its output is %+v", *d)
	p.leap()
	c.require(d.GroundKind == 0 && d.GroundCell == components.Cell{}, "in the air its output is %+v", *d)
}

func TestTheTuningInForceCanBeReadBack(t *testing.T) {
	s := asWritten.scene(t, systems.Config{Gravity: vec(0, 18), UnitsPerMeter: 1})
	s.floor()
	hero := s.add(archetypes.Player(physics.Box(0.3, 1), archetypes.Set(components.Character, traits{Move: 1, JumpCut: components.Off, JumpHeight: 2})), 0, -0.5)
	d := systems.CharacterTuning(hero.entry())
	for name, got := range map[string][2]float64{
		"Speed": {d.Speed, 1.8}, "StepHeight": {d.StepHeight, 0.25}, "CornerCorrection": {d.CornerCorrection, 0.1}, "ClimbSpeed": {d.ClimbSpeed, 0.9},
		"JumpHeight": {d.JumpHeight, 2}, "JumpCut": {d.JumpCut, components.Off}, "MaxSlope": {d.MaxSlope, 50 * math.Pi / 180},
	} {
		s.near(name, got[0], got[1], 1e-12)
	}
	d.Speed *= 1.1
	components.Character.SetValue(hero.entry(), d)
	s.run(30)
	s.near("its speed", hero.velocity().X, 1.98, 1e-4)
	s.require(systems.CharacterTuning(nil) == traits{}, "an entity that does not exist has tuning")
}

func TestACharacterSeenFromAboveStandsStillInACorner(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		s := w.scene(t, space)
		s.add(archetypes.Ground(must(physics.Chain(vec(-100, -275), vec(0, 0), vec(-100, 275)))), 0, 0)
		hero := s.add(archetypes.Player(physics.Circle(8), archetypes.Set(components.Character, traits{Speed: 300, RunUpTime: components.Off})), -50, -20)
		steer := func() {
			components.Character.Get(hero.entry()).Move = w.handed(1)
			components.Velocity.Get(hero.entry()).Y = 25
		}
		s.run(120, steer)
		s.run(120, steer, func() { s.nearVec("its position", hero.position(), vec(-8*math.Hypot(100, 275)/275, 0), 0.1) })
	})
}
