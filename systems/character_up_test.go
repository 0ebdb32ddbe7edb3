package systems_test

// A character whose up is set by an area or by the game.

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// planet adds a round planet with heroGravity at its surface.
func (c *characterScene) planet(radius, x, y float64) {
	c.add(archetypes.Ground(physics.Circle(radius)), x, y)
	pull := components.AttractorData{Strength: heroGravity * radius * radius, ReplaceGravity: true}
	c.add(archetypes.Trigger(physics.Circle(radius+150), archetypes.Set(components.Attractor, pull)), x, y)
}

// lap runs a character once round the origin, and returns how long that takes.
func (p player) lap(move float64, checks ...func()) float64 {
	c, start, last, turned := p.characterScene, p.scene.now, p.position(), 0.0
	p.data().Move = move
	c.until("a whole lap", func() bool { return turned*move >= 2*math.Pi }, append(checks, p.staysGrounded, func() {
		turned += math.Asin(last.Unit().Cross(p.position().Unit()))
		last = p.position()
	})...)
	return c.now - start
}

func TestACharacterWalksAllTheWayRoundAPlanet(t *testing.T) {
	t.Parallel()
	tiledCharacterScenes(t, func(c *characterScene) {
		const radius = 100
		c.planet(radius, 0, 0)
		turning, rigid := c.player(0, -radius, traits{TurnSpeed: 10}, turned(0)), c.player(0, -radius, traits{})
		for _, p := range []player{turning, rigid} {
			p.archetype = p.archetype.With(archetypes.Set(components.Layers, components.LayersData{Group: 1}))
		}
		c.play(0.1)
		for _, move := range []float64{1, -1} {
			seconds := turning.lap(move, func() {
				c.atMost("the angle between its shape and the vertical", math.Abs(vec(0, -1).Rotate(turning.angle()).Cross(turning.position().Unit())), 2/c.rate)
				c.near("its height", turning.position().Length(), radius+12, 0.3)
				c.nearVec("its up", turning.data().CurrentUp, turning.position().Unit(), 2/c.rate)
			})
			c.near("the time of a lap", seconds, 2*math.Pi*(radius+12)/heroSpeed, 0.3)
			rigid.lap(move)
			c.near("the angle of one that does not turn", rigid.angle(), 0, 0)
		}
	})
}

func TestACharacterJumpsUnderAPlanetAndSleepsOnIt(t *testing.T) {
	c := newCharacterScene(t, asWritten, heroCapsule, 60)
	const radius = 2000
	c.planet(radius, 0, 0)
	p := c.player(0, radius+24, traits{TurnSpeed: 10}, turned(math.Pi))
	c.runUntilAsleep(p.body)
	p.data().Jump = true
	highest := 0.0
	c.play(1, func() { highest = max(highest, p.position().Y-radius-12) })
	// Gravity weakens as it rises: 1/r - 1/(r+h) = 64/r².
	r := radius + 12.0
	c.near("the height of the jump", highest, 1/(1/r-64/(r*r))-r, 0.5)
	p.staysGrounded()
}

func TestACharacterRunsThroughGravityZonesOntoAWallAndTheCeiling(t *testing.T) {
	tiledCharacterScenes(t, func(c *characterScene) {
		walls := c.room(400, 400, 20)
		for i := range 4 { // each zone is the quarter of the room next to a wall
			down := vec(0, 1).Rotate(float64(i) * math.Pi / 2)
			zone := must(physics.Polygon(vec(0, 0), down.Add(down.Perp()).Scale(200), down.Sub(down.Perp()).Scale(200)))
			c.add(archetypes.Trigger(zone, archetypes.Set(components.Field, components.FieldData{Acceleration: down.Scale(heroGravity), ReplaceGravity: true})), 0, 0)
		}
		p := c.player(0, 200, traits{Move: 1, TurnSpeed: 12}, turned(0))
		for _, up := range []physics.Vec2{vec(-1, 0), vec(0, 1), vec(1, 0), vec(0, -1)} {
			c.until(fmt.Sprint("standing with up at ", up), func() bool {
				return p.grounded() && p.data().GroundNormal.Distance(up) < 1e-6 && vec(0, -1).Rotate(p.angle()).Distance(up) < 1e-3
			}, func() {
				for _, wall := range walls {
					c.atMost("its depth in a wall", overlap(p.body, wall), 0.3)
				}
			})
			c.play(0.2, p.staysGrounded)
			c.nearVec("its velocity", p.velocity(), up.Perp().Scale(heroSpeed), 0.01)
		}
	})
}

func TestTheGameCanSetACharactersUp(t *testing.T) {
	c := newCharacterScene(t, asWritten, physics.Circle(12), 60)
	c.room(4000, 200, 20)
	p := c.player(0, 100, traits{Move: 1, Up: vec(0, 5)})
	c.until("the ceiling", func() bool { return p.grounded() && p.position().Y < 0 })
	c.play(0.5, p.staysGrounded)
	c.nearVec("its velocity", p.velocity(), vec(-heroSpeed, 0), 0.01)
	p.data().Jump = true
	lowest := math.Inf(-1)
	c.play(1, func() { lowest = max(lowest, p.position().Y) })
	c.near("the height of its jump", lowest+88, 64, 0.2)

	// Upside down by its GravityScale, it still runs toward +x.
	q := c.player(500, 0, traits{Move: 1}, archetypes.Set(components.GravityScale, -1.0))
	c.play(1)
	c.nearVec("the other's velocity", q.velocity(), vec(heroSpeed, 0), 0.01)
}

func TestACharacterWithNoRoomToTurnStaysOutOfTheWalls(t *testing.T) {
	c := newCharacterScene(t, asWritten, heroBox, 60)
	walls := c.room(14, 200, 20)
	p := c.player(0, 100, traits{Up: vec(1, 0), TurnSpeed: 100}, turned(0))
	c.play(1, func() {
		for _, wall := range walls {
			c.atMost("its depth in a wall", overlap(p.body, wall), 0.3)
		}
	})
}

func TestWindMovesACharacterAndNeverChangesItsUp(t *testing.T) {
	tiledCharacterScenes(t, func(c *characterScene) {
		c.floor()
		c.add(archetypes.Trigger(physics.Box(4000, 400), archetypes.Set(components.Field, components.FieldData{Acceleration: vec(400, 0)})), 0, 0)
		idle, against, heavy := c.player(0, 0, traits{}), c.player(-100, 0, traits{Move: -1}), c.player(1000, 0, traits{WindDrift: components.Off})
		c.play(1)
		c.nearVec("an idle character's velocity", idle.velocity(), vec(100, 0), 0.01)
		c.nearVec("that of one that runs against it", against.velocity(), vec(100-heroSpeed, 0), 0.01)
		c.nearVec("that of one with no drift", heavy.velocity(), vec(0, 0), 0.01)
		c.nearVec("up", idle.data().CurrentUp, vec(0, -1), 0)
	})
}

func TestTurningNeedsARotation(t *testing.T) {
	var got error
	s := asWritten.scene(t, systems.Config{OnError: func(err error) { got = err }})
	s.add(archetypes.Player(heroBox, archetypes.Set(components.Character, traits{TurnSpeed: 1})), 0, 0)
	s.run(1)
	s.require(got != nil && strings.Contains(got.Error(), "Rotation"), "the error is %v", got)
}
