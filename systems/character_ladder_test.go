package systems_test

// A character on ladders and in water.

import (
	"testing"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

const climbSpeed = heroSpeed / 2

// everyLadder runs test with a ladder from y = 0 up to -96 and from x = -8 to 8, on a floor. It is a shape, and then tiles.
func everyLadder(t *testing.T, test func(*characterScene)) {
	t.Run("shape", func(t *testing.T) {
		everyCharacterScene(t, func(c *characterScene) {
			c.floor()
			c.add(archetypes.Trigger(physics.Box(16, 96), archetypes.Tag(components.Ladder)), 0, -48)
			test(c)
		})
	})
	t.Run("tiles", func(t *testing.T) {
		tiledCharacterScenes(t, func(c *characterScene) {
			c.floor()
			legend := map[rune]components.Tile{'H': {Form: components.TileSolid, Sensor: true, Kind: 3}, '*': {Form: components.TileSolid, Sensor: true, Kind: 4}}
			grid := must(components.ParseTileGrid(16, 16, legend, "*", "H", "H", "H", "H", "H", "H"))
			c.add(archetypes.Tiles(grid, archetypes.Set(components.Ladder, components.LadderData{TileKind: 3})), -8, -112)
			test(c)
		})
	})
}

func TestACharacterClimbsALadderStandsOnItAndClimbsDown(t *testing.T) {
	t.Parallel()
	everyLadder(t, func(c *characterScene) {
		p := c.player(0, 0, traits{})
		c.play(0.1)
		p.data().Climb = 1
		c.play(0.5, func() { c.require(p.data().Climbing && p.airborne(), "it is not climbing") })
		c.near("its height", p.feet().Y, -climbSpeed*0.5, 0.02)
		p.data().Climb = 0
		c.play(0.5, func() { c.near("its height as it holds on", p.feet().Y, -climbSpeed*0.5, 0.02) })
		p.data().Climb = 1
		c.until("the top", p.grounded, func() { c.atLeast("its y", p.feet().Y, -96.02) })
		c.play(1, p.staysGrounded, func() { c.nearVec("its feet", p.feet(), vec(0, -96), 0.02) })
		c.near("the top of a jump from there", p.leap(), -96-64, 0.05)
		c.until("a landing", p.grounded)
		c.near("where it lands", p.feet().Y, -96, 0.02)
		p.data().Climb = -1
		c.play(0.5)
		c.near("its height on the way down", p.feet().Y, -96+climbSpeed*0.5, 0.05)
		c.until("the floor", p.grounded)
		c.play(0.2, p.staysGrounded, func() { c.require(!p.data().Climbing, "it climbs on the floor") })
		c.near("its height at the bottom", p.feet().Y, 0, 0.05)
	})
}

func TestACharacterJumpsOffALadder(t *testing.T) {
	everyLadder(t, func(c *characterScene) {
		p := c.player(0, 0, traits{Climb: 1})
		c.play(0.5)
		from := p.feet().Y
		c.near("its height on the ladder", from, -climbSpeed*0.5, 0.02)
		p.move(1)
		c.near("the top of the jump", p.leap(), from-64, 0.05)
		c.near("its speed across", p.velocity().X, heroSpeed, 1e-6)
		c.expect(1, systems.Jumped, p.body)
	})
}

func TestALadderStopsOnlyWhatComesFromAbove(t *testing.T) {
	t.Parallel()
	everyLadder(t, func(c *characterScene) {
		runner, faller := c.player(-50, 0, traits{}), c.player(0, -900, traits{})
		runner.move(1)
		c.rect(-200, -96, -8, -90)
		c.rect(8, -96, 200, -90)
		c.until("a landing", faller.grounded)
		c.near("where it lands", faller.feet().Y, -96, 0.02)
		c.near("the runner's speed", runner.velocity().X, heroSpeed, 0.01)
		c.expect(1, systems.Landed, faller.body)

		crosser := c.player(50, -96, traits{})
		faller.data().Drop = true
		c.play(0.6)
		c.near("where it drops to", faller.feet().Y, 0, 0.05)
		crosser.move(-1)
		c.play(0.6, crosser.staysGrounded, func() { c.near("the height of one that crosses the top", crosser.feet().Y, -96, 0.05) })
		c.near("its speed", crosser.velocity().X, -heroSpeed, 0.01)
	})
}

func TestALadderLeadsThroughAOneWayFloorAndEndsOnAnother(t *testing.T) {
	everyCharacterScene(t, func(c *characterScene) {
		for _, y := range []float64{0, -96} {
			c.rect(-100, y, 100, y+4, archetypes.Tag(components.OneWay))
		}
		c.add(archetypes.Trigger(physics.Box(16, 96), archetypes.Tag(components.Ladder)), 0, -48)
		p := c.player(0, -96, traits{Climb: -1})
		c.play(2)
		c.near("its height at the bottom", p.feet().Y, 0, 0.05)
		p.data().Climb = 1
		c.play(2)
		c.near("its height at the top", p.feet().Y, -96, 0.05)
		p.staysGrounded()
	})
}

func TestACharacterRidesAMovingLadderAndIsKnockedOffIt(t *testing.T) {
	c := newCharacterScene(t, asWritten, heroBox, 60)
	ladder := c.add(archetypes.Platform(physics.Box(16, 400), archetypes.Tag(components.Sensor), archetypes.Tag(components.Ladder), moving(50, -20)), 0, 0)
	p := c.player(0, 12, traits{Climb: 1})
	c.play(1)
	c.nearVec("its place on the ladder", p.position().Sub(ladder.position()), vec(0, -climbSpeed), 1e-6)
	p.data().Climb = 0
	p.setVelocity(-10, 0)
	c.play(0.1)
	c.near("its falling speed", p.velocity().Y, heroGravity*0.1, 1e-6)
}

// pool adds water from y = 0 down to 200, between banks at x = ±200 that rise to y = -10.
func (c *characterScene) pool(water components.WaterData) {
	c.rect(-1000, -10, -200, 220)
	c.rect(200, -10, 1000, 220)
	c.rect(-200, 200, 200, 220)
	c.add(archetypes.Trigger(physics.Box(400, 200), archetypes.Set(components.Water, water)), 0, 100)
}

func TestACharacterFloatsSwimsDivesAndJumpsOut(t *testing.T) {
	t.Parallel()
	everyCharacterScene(t, func(c *characterScene) {
		const swimSpeed = 0.6 * heroSpeed
		c.pool(components.WaterData{})
		p := c.player(0, -40, traits{})
		c.play(6)
		c.near("its middle as it floats", p.position().Y, 0, 0.1)
		c.require(p.data().Swimming, "it is not swimming")
		p.data().Climb = -1
		c.play(1)
		c.nearVec("its velocity as it dives", p.velocity(), vec(0, swimSpeed), 0.01)
		p.data().Climb = 1
		c.play(4, func() { c.atLeast("its feet as it swims up", p.feet().Y, 0) })
		p.data().Climb = 0
		p.move(1)
		c.play(0.5)
		c.near("its speed", p.velocity().X, swimSpeed, 0.01)
		c.until("the bank", func() bool { return p.wall() == 1 })
		p.data().Jump = true
		c.until("dry land", p.grounded)
		c.near("its feet", p.feet().Y, -10, 1)
		c.require(!p.data().Swimming, "it swims on land")
	})
}

func TestAHeavyCharacterWadesOnTheBottomUntilItSwimsUp(t *testing.T) {
	c := newCharacterScene(t, asWritten, heroBox, 60)
	c.pool(components.WaterData{Density: 0.5})
	p := c.player(0, 100, traits{})
	c.until("the bottom", p.grounded)
	c.play(0.2, p.staysGrounded, func() { c.require(!p.data().Swimming, "it swims on the bottom") })
	p.data().Climb = 1
	c.play(3)
	c.near("its middle as it treads water", p.position().Y, 6, 6)
}

func TestACurrentCarriesASwimmer(t *testing.T) {
	c := newCharacterScene(t, asWritten, heroBox, 60)
	c.pool(components.WaterData{Flow: vec(40, 0)})
	p := c.player(-100, 12, traits{})
	c.play(2)
	c.near("its speed", p.velocity().X, 40, 0.01)
}
