package systems_test

// Characters in other worlds, and under a game's edits and mistakes.

import (
	"errors"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// obstacleRun returns the path of a character that runs over a step and a hill
// and jumps twice, in a world that is scaled and turned, brought back to pixels with y down.
func obstacleRun(t *testing.T, scale, angle, gravityScale float64) (path []physics.Vec2) {
	place := func(x, y float64) physics.Vec2 { return vec(x, y).Scale(scale).Rotate(angle) }
	s := asWritten.scene(t, systems.Config{Gravity: place(0, heroGravity/gravityScale), UnitsPerMeter: 100 * scale})
	for _, outline := range [][]physics.Vec2{
		{place(-50, 0), place(900, 0), place(900, 20), place(-50, 20)},
		{place(30, 0), place(30, -4), place(60, -4), place(60, 0)},
		{place(90, 0), place(130, -40), place(170, 0)},
	} {
		s.add(archetypes.Ground(must(physics.Polygon(outline...))), 0, 0)
	}
	start := place(0, -20)
	hero := s.add(archetypes.Player(physics.Box(12*scale, 24*scale), turned(angle), archetypes.Set(components.GravityScale, gravityScale)), start.X, start.Y)
	for tick := range 150 {
		data := components.Character.Get(hero.entry())
		data.Move, data.Jump = math.Copysign(1, place(1, 0).X), tick > 80 && tick < 100 || tick == 130
		s.tick()
		path = append(path, hero.position().Rotate(-angle).Scale(1/scale))
	}
	s.expect(2, systems.Jumped)
	return path
}

func TestCharacterActsAlikeInAnyUnitsAndGravity(t *testing.T) {
	want := obstacleRun(t, 1, 0, 1)
	for name, world := range map[string]struct{ scale, angle, gravityScale float64 }{
		"metres": {0.01, 0, 1}, "large units": {50, 0, 1}, "y up": {1, math.Pi, 1},
		"tilted": {1, 0.6, 1}, "scaled gravity": {1, 0, 4}, "reversed gravity": {1, 0, -1},
	} {
		t.Run(name, func(t *testing.T) {
			for tick, got := range obstacleRun(t, world.scale, world.angle, world.gravityScale) {
				if got.Distance(want[tick]) > 0.05 {
					t.Fatalf("tick %d: it is at %v, want %v", tick, got, want[tick])
				}
			}
		})
	}
}

func TestCharacterTakesItsAccelerationForGravityIfThereIsNone(t *testing.T) {
	c := &characterScene{asWritten.scene(t, space), heroBox, 60, false}
	c.floor()
	p := c.player(0, 0, traits{}, accelerating(0, heroGravity))
	c.near("the top of its jump", p.leap(), -64, 0.02)
}

func TestCharacterHasNoGroundInAWorldWithoutGravity(t *testing.T) {
	c := &characterScene{asWritten.scene(t, space), heroCapsule, 60, true}
	c.floor()
	p := c.player(0, -10, traits{Jump: true, Move: 1}, moving(0, 100))
	c.play(1, func() { c.require(p.airborne() && p.wall() == 0, "it has %+v", *p.data()) })
	c.nearVec("its feet", p.feet(), vec(heroSpeed*0.95, 0), 0.01)
	c.expect(0, systems.Landed)
	c.expect(0, systems.Jumped)
}

func TestCharacterResistsAForceAsFarAsItCanRun(t *testing.T) {
	everyCharacterScene(t, func(c *characterScene) {
		c.floor()
		force := func(x, y float64) archetypes.Option {
			return archetypes.Set(components.Force, vec(x, y).Scale(heroMass))
		}
		firm, blown := c.player(0, 0, traits{}, asHeavyAsAHero, force(1000, 0)), c.player(100, 0, traits{}, asHeavyAsAHero, force(2000, 0))
		lifted := c.player(-100, 0, traits{}, asHeavyAsAHero, force(0, -2000))
		c.play(1)
		c.near("the x of one in a breeze", firm.feet().X, 0, 0.001)
		c.near("the x of one in a gale", blown.feet().X, 100+(2000-1800)/2, 0.01)
		c.near("the y of one with a jet", lifted.feet().Y, -(2000-heroGravity)/2, 0.01)
	})
}

func TestCharacterIsLiftedByARope(t *testing.T) {
	tiledCharacterScenes(t, func(c *characterScene) {
		c.floor()
		crane, p := c.add(archetypes.Platform(physics.Box(8, 8), moving(0, -20)), 0, -100), c.player(0, 0, traits{})
		archetypes.Rope(crane.entity(), p.entity(), c.toWorld(vec(0, -100)), c.toWorld(vec(0, -12)), 0).Spawn(c.world)
		c.play(1)
		c.near("the y of its feet", p.feet().Y, -20, 0.5)
	})
}

func TestCharacterIgnoresWhatItsLayersDo(t *testing.T) {
	everyCharacterScene(t, func(c *characterScene) {
		c.floor()
		c.rect(20, -4, 60, 0, archetypes.Set(components.Layers, components.LayersData{In: 2}))
		c.rect(80, -4, 120, 0, archetypes.Tag(components.Sensor))
		p := c.player(0, 0, traits{}, archetypes.Set(components.Layers, components.LayersData{Ignore: 2}))
		p.move(1)
		c.play(1, func() { c.near("the y of its feet", p.feet().Y, 0, 0.05) })
		c.expect(1, systems.SensorEntered)
	})
}

func TestCharacterFallsThroughGroundWhoseContactIsDisabled(t *testing.T) {
	var floor *body
	var p player
	disable := func(game *ecs.ECS) { systems.DisableContact(game.World, p.entity(), floor.entity()) }
	s := asWritten.scene(t, systems.Config{Gravity: vec(0, heroGravity)}, systems.Characters,
		systems.Gravity, systems.Integrate, systems.Broadphase, systems.Narrowphase, disable, systems.Rewind, systems.Resolve)
	c := &characterScene{s, heroBox, 60, false}
	floor, p = c.floor(), c.player(0, 0, traits{})
	c.play(0.5, func() { c.require(p.airborne(), "it is grounded") })
	c.near("the y of its feet", p.feet().Y, heroGravity/8, 0.01)
}

func TestCharacterFallsWhenItsGroundGoes(t *testing.T) {
	everyCharacterScene(t, func(c *characterScene) {
		floor, p := c.floor(), c.player(0, 0, traits{})
		c.runUntilAsleep(p.body)
		floor.remove()
		c.tick()
		c.near("its speed", p.velocity().Y, heroGravity/c.rate, 0.01)
		c.require(p.airborne() && p.data().Ground == donburi.Null && p.data().GroundNormal == vec(0, 0), "it has %+v", *p.data())
		p.leap()
		c.require(c.expect(1, systems.Jumped)[0].B == donburi.Null, "it jumped from something")
	})
}

func TestCharacterLeavesALiftsMomentumBehindOnATeleport(t *testing.T) {
	everyCharacterScene(t, func(c *characterScene) {
		c.lift(moving(100, 0))
		p := c.player(0, 0, traits{})
		c.play(0.5)
		p.setPosition(0, -900)
		p.setVelocity(0, 0)
		p.data().Jump = true
		c.play(0.5)
		c.nearVec("its position", p.position(), vec(0, -900+heroGravity/8), 0.001)
	})
}

func TestCharacterKeepsItsFootingWhenItsShapeChangesAboutItsFeet(t *testing.T) {
	everyCharacterScene(t, func(c *characterScene) {
		c.ramp(-400, -200, 400, 200)
		p := c.player(0, -4, traits{})
		p.move(1)
		c.play(0.3)
		short := physics.Box(12, 14)
		if c.round {
			short = physics.Capsule(12, 14)
		}
		for _, shape := range []physics.Shape{short.Offset(0, 5), c.shape} {
			write(p.body, components.Shape, shape)
			c.play(0.3, p.staysGrounded, func() { c.near("its speed", p.velocity().Length(), heroSpeed, 0.01) })
		}
	})
}

func TestCharacterOfSeveralPartsRunsAndNeverTurns(t *testing.T) {
	c := newCharacterScene(t, asWritten, must(physics.Compound(physics.Box(12, 12).Offset(0, -6), physics.Circle(6).Offset(0, 6))), 60)
	c.floor()
	c.rect(40, -4, 400, 0)
	p := c.player(0, 0, traits{Move: 1}, turned(0), spinning(3))
	c.play(1, p.staysGrounded)
	c.near("its x", p.feet().X, heroSpeed*0.95, 2)
	c.near("the y of its feet", p.feet().Y, -4, 0.05)
	c.require(p.angle() == 0 && systems.BodyOf(p.entry()).Inertia == 0, "it can turn")
}

func TestCharacterIsDrawnClimbingAStep(t *testing.T) {
	c := newCharacterScene(t, asWritten, heroBox, 60)
	c.floor()
	c.rect(40, -5, 400, 0)
	p := c.player(0, 0, traits{Move: 1})
	last := p.position()
	c.play(0.5, func() {
		c.nearVec("its drawn position", systems.DrawPose(p.entry(), 0.5).Position, last.Lerp(p.position(), 0.5), exact)
		last = p.position()
	})
	c.near("the y of its feet", p.feet().Y, -5, 0.05)
}

func TestCharacterKeepsAPressThroughAPause(t *testing.T) {
	run := func(pause int) [6]uint64 {
		c := newCharacterScene(t, asWritten, heroBox, 60)
		c.floor()
		p := c.player(0, -30, traits{Move: 1})
		c.run(8)
		p.data().Jump = true
		c.tick()
		c.game.Pause()
		c.run(pause)
		c.game.Resume()
		c.run(20)
		c.expect(1, systems.Jumped)
		return p.bits()
	}
	if run(0) != run(120) {
		t.Error("a pause changed the jump")
	}
}

func TestCharacterIsAPlainBodyWithoutItsSystemOrComponent(t *testing.T) {
	s := asWritten.scene(t, systems.Config{Gravity: vec(0, heroGravity)},
		systems.Gravity, systems.Integrate, systems.Broadphase, systems.Narrowphase, systems.Rewind, systems.Resolve)
	c := &characterScene{s, heroBox, 60, false}
	c.floor()
	p := c.player(0, 0, traits{Move: -1, Jump: true}, moving(60, 0))
	c.play(1)
	c.nearVec("its feet", p.feet(), vec(60, 0), 0.02)
	c.require(p.airborne(), "it has output")

	c = newCharacterScene(t, asWritten, heroBox, 60)
	c.floor()
	p = c.player(0, 0, traits{Move: 1})
	c.play(1)
	p.entry().RemoveComponent(components.Character)
	c.play(1)
	c.near("where friction stops it", p.feet().X, heroSpeed*0.95+heroSpeed*heroSpeed/(2*0.6*heroGravity), 0.5)
}

func TestCharacterWithABadFieldIsSkippedUntilMended(t *testing.T) {
	fields := reflect.TypeFor[traits]()
	for i := range fields.NumField() {
		field := fields.Field(i)
		if field.Type.Kind() != reflect.Float64 && field.Name != "AirJumps" {
			continue
		}
		for _, bad := range []float64{math.NaN(), math.Inf(1), -2, 1e300} {
			if (field.Name == "Move" || field.Name == "Climb") && (bad == -2 || bad == 1e300) || field.Name == "AirJumps" && bad != -2 {
				continue
			}
			var reports []error
			s := asWritten.scene(t, systems.Config{Gravity: vec(0, heroGravity), OnError: func(err error) { reports = append(reports, err) }})
			c := &characterScene{s, heroBox, 60, false}
			p := c.player(0, 0, traits{})
			reflect.ValueOf(p.data()).Elem().Field(i).Set(reflect.ValueOf(bad).Convert(field.Type))
			c.run(5)
			var report *systems.BadValue
			c.require(len(reports) == 1 && errors.As(reports[0], &report), "%s %g: the reports are %v", field.Name, bad, reports)
			c.require(report.Entity == p.entity() && report.Component == "Character" && strings.Contains(report.Reason, field.Name), "the report is %v", report)
			c.nearVec("its feet while it is skipped", p.feet(), vec(0, 0), 0)
			*p.data() = traits{}
			c.play(0.5)
			c.near("its fall once mended", p.feet().Y, heroGravity/8, exact)
		}
	}
}

func TestCharacterSurvivesTheExtremesOfItsFields(t *testing.T) {
	t.Parallel()
	fields := reflect.TypeFor[traits]()
	for seed := range 150 {
		d := seeded(seed)
		var refused bool
		s := asWritten.scene(t, systems.Config{Gravity: vec(0, heroGravity), OnError: func(error) { refused = true }})
		c := &characterScene{s, []physics.Shape{heroBox, heroCapsule}[seed%2], 60, false}
		c.room(400, 300, 50)
		c.ramp(50, 150, 150, 100)
		c.add(archetypes.Rigid(physics.Box(20, 20)), -40, 140)
		p := c.player(0, 150, traits{AirJumps: 1, WallJump: true})
		for range 3 {
			if field := reflect.ValueOf(p.data()).Elem().Field(d.IntN(fields.NumField())); field.CanFloat() {
				field.SetFloat([]float64{components.Off, 5e-324, 1e-9, 1, 1.55, 1e4}[d.IntN(6)])
			}
		}
		for range 12 {
			p.data().Move, p.data().Jump = d.between(-2, 2), d.IntN(2) == 0
			c.run(10)
			at := p.position()
			c.require(math.Abs(at.X) < 195 && math.Abs(at.Y) < 139, "seed %d: it is at %v with %+v; refused: %v", seed, at, *p.data(), refused)
		}
	}
}

func TestCharactersAllocateNothingInAWarmTick(t *testing.T) {
	c := newCharacterScene(t, asWritten, heroCapsule, 60)
	c.tiles(0, 0, seeded(1).cave()...)
	c.add(archetypes.Rigid(physics.Box(8, 8)), 160, 68)
	data, tick := c.player(160, 96, traits{}).data(), 0
	play := func() {
		for range 600 {
			tick++
			data.Move, data.Jump, data.Drop = float64(tick/50%3-1), tick%40 < 20, tick%170 == 0
			c.game.Update()
		}
	}
	play()
	play()
	if count := allocations(3, play); count > 0 {
		t.Errorf("1,800 ticks allocate %g times", count)
	}
}
