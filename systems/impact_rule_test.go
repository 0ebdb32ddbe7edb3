package systems_test

// The rule with which a game decides each contact, and sensors that see sensors.

import (
	"math"
	"slices"
	"testing"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// rule sets one, and returns the list of all that it is asked.
func (s *scene) rule(decide func(*systems.Collision)) *[]systems.Collision {
	var asked []systems.Collision
	systems.SetContactRule(s.world, func(c *systems.Collision) {
		asked = append(asked, *c)
		decide(c)
	})
	s.twinRule = decide
	return &asked
}

func TestABulletPiercesThreeEnemiesAndStopsInTheFourth(t *testing.T) {
	for _, speed := range []float64{300, 60000} {
		twoVariants(t, func(t *testing.T, w variant) {
			s := w.scene(t, space)
			var enemies []*body
			for i := range 5 {
				shape := must(physics.Compound(physics.Box(10, 20).Offset(-5, 0), physics.Box(10, 20).Offset(5, 0)))
				enemies = append(enemies, s.add(archetypes.Body(shape, weighing(1e6), archetypes.Tag(components.StartAsleep)), float64(50+50*i), 0))
			}
			bullet := s.add(archetypes.Body(physics.Circle(1), weighing(1), moving(speed, 0)), 0, 0)
			pierced := 0
			asked := s.rule(func(c *systems.Collision) {
				pierced++
				c.Skip = pierced <= 3
			})
			s.run(60)
			s.require(len(*asked) == 4, "the rule was asked %d times", len(*asked))
			for i, c := range *asked {
				other, _ := c.Other(bullet.entity())
				s.require(other == enemies[i].entity() && enemies[i].asleep() == (i < 3), "call %d is about %v", i, other)
				s.near("the speed", c.Speed, speed, exact)
				s.nearVec("the point", s.fromWorld(c.Point), vec(float64(40+50*i), 0), 0.01)
			}
			s.expect(1, systems.ContactBegan)
			s.near("the bullet", bullet.position().X, 189, 0.1)
		})
	}
}

func TestTheRuleSeesEveryRicochetAndItsBounceMayAddSpeed(t *testing.T) {
	s := asWritten.scene(t, space)
	s.room(100, 100, 10)
	ghost := s.rect(-1, -50, 1, 50)
	ball := s.add(archetypes.Body(physics.Circle(5), moving(12000, 0)), -20, 0)
	asked := s.rule(func(c *systems.Collision) {
		_, c.Skip = c.Other(ghost.entity())
		c.Restitution = 1.25
	})
	s.tick()
	walls := s.events(systems.ContactBegan)
	s.require(len(walls) == 3 && len(*asked) >= 6, "%d bounces, and %d calls", len(walls), len(*asked))
	for i, c := range (*asked)[:6] {
		s.require((c.A == ghost.entity()) == (i%2 == 0) && (i == 0 || c.Time > (*asked)[i-1].Time), "call %d is %+v", i, c)
	}
	s.near("the speed", ball.velocity().X, -12000*1.25*1.25*1.25, exact)
	s.run(30)
	s.atMost("the speed after many bounces", ball.velocity().Length(), 1e6+1)
	write(ball, components.SpeedLimit, 500)
	s.run(30, func() { s.atMost("the limited speed", ball.velocity().Length(), 500) })
}

func TestATeamsShotsPassItsOwnPlayersEvenFromInside(t *testing.T) {
	s := asWritten.scene(t, earth)
	s.floor()
	shooter, friend := player{body: s.add(archetypes.Player(heroBox), 0, -12)}, s.add(archetypes.Player(heroBox), 40, -12)
	foe := s.add(archetypes.Player(heroBox), 150, -12)
	shot := s.add(archetypes.Body(physics.Circle(2), moving(240, 0), archetypes.Set(components.GravityScale, 0)), 0, -12)
	s.spawn()
	team := []*body{shooter.body, friend, shot}
	asked := s.rule(func(c *systems.Collision) {
		c.Skip = c.Point.Y < -1 && c.Point.X < 100 // the team is told by where it is, as a restored world has other entities
	})
	shooter.move(1)
	s.runRestored(40)
	s.expect(1, systems.ContactBegan, shot, foe)
	for i, a := range team {
		for _, b := range team[:i] {
			s.expect(0, systems.ContactBegan, a, b)
		}
	}
	s.near("the shooter", shooter.position().X, 180*(40*dt-0.05), 0.2)
	s.near("the friend", friend.position().X, 40, 1e-3)
	s.require(len(*asked) == 3+3+1, "the rule was asked %d times", len(*asked))
}

func TestTheRulesFrictionAndSurfaceSpeedLastThroughOneTouchOfManyTiles(t *testing.T) {
	for _, belt := range []bool{false, true} {
		s := asWritten.scene(t, earth)
		s.add(archetypes.Tiles(must(components.ParseTileGrid(16, 16, nil, "########################################"))), -20, 0)
		crate := s.add(archetypes.Rigid(physics.Box(10, 10), moving(300, 0)), 0, -5)
		asked := s.rule(func(c *systems.Collision) {
			if belt {
				c.SurfaceSpeed = 100
			} else {
				c.Friction = 0.1
			}
		})
		s.runRestored(60, func() { crate.setVelocity(crate.velocity().X+1e-9, crate.velocity().Y) })
		want := 300 - 0.1*gravity
		if belt {
			want = 100
		}
		s.near("the speed", crate.velocity().X, want, 0.1)
		s.require(len(*asked) == 1, "the rule was asked %d times", len(*asked))
	}
}

func TestACharacterRidesTheRulesConveyorAndBouncesOnItsBumper(t *testing.T) {
	s := asWritten.scene(t, earth)
	s.add(archetypes.Tiles(must(components.ParseTileGrid(16, 16, nil, "################"))), -20, 0)
	s.rect(400, 0, 600, 10)
	rider, jumper := s.add(archetypes.Player(heroBox), 0, -12), s.add(archetypes.Player(heroBox), 500, -62)
	s.rule(func(c *systems.Collision) {
		if c.Point.X < 400 {
			c.SurfaceSpeed = 100
		} else {
			c.Restitution = 1.5
		}
	})
	top := 0.0
	s.runRestored(60)
	s.near("the rider's speed", rider.velocity().X, 100, 0.01)
	s.run(60, func() { top = min(top, jumper.position().Y) })
	s.near("the height of the second bounce", -12-top, 50*1.5*1.5*1.5*1.5, 0.2)
}

func TestTheRuleIsAskedOnceBeforeEachTouchInAFixedOrder(t *testing.T) {
	var first []systems.Collision
	for _, workers := range []int{1, 4} {
		s, d := asWritten.scene(t, systems.Config{Gravity: vec(0, gravity), Workers: workers}), seeded(2)
		s.room(700, 700, 50)
		for i := range 1100 {
			s.add(archetypes.Rigid(d.convex(8), surface(0.5, 0.3*float64(i%2)), moving(d.between(-50, 50), 0)), float64(i%35*19-330), float64(340-i/35*19))
		}
		asked := s.rule(func(*systems.Collision) {})
		for range 25 {
			from := len(*asked)
			events := s.tick()
			decided := map[systems.Pair]bool{}
			for _, c := range (*asked)[from:] {
				decided[systems.Pair{A: c.A, B: c.B}] = true
			}
			for _, e := range events {
				pair := systems.Pair{A: e.A, B: e.B}
				s.require(e.Kind != systems.ContactBegan || decided[pair], "the rule was not asked about %+v", e)
				decided[pair] = true // a resting contact that is shaken loose keeps its decision until the tick ends
			}
		}
		t.Logf("%d calls for %d touches", len(*asked), len(s.events(systems.ContactBegan)))
		s.atMost("the calls", float64(len(*asked)), 1.02*float64(len(s.events(systems.ContactBegan))))
		s.require(first == nil || slices.Equal(first, *asked), "the calls depend on the workers")
		first = *asked
	}
}

func TestTheRuleMayRemoveAnEntityButCannotSaveOrSetABadValue(t *testing.T) {
	s, faults := faultyScene(t, space)
	s.rect(10, -50, 11, 50)
	s.rect(20, -50, 21, 50)
	bullet, other := s.add(archetypes.Body(physics.Circle(1), moving(6000, 0)), 0, 0), s.add(archetypes.Body(physics.Circle(1), elastic, moving(600, 0)), 0, 20)
	asked := s.rule(func(c *systems.Collision) {
		systems.Refresh(s.world)
		_, err := systems.Save(s.world, nil)
		s.require(err != nil, "a snapshot was taken in mid-tick")
		if _, c.Skip = c.Other(bullet.entity()); c.Skip {
			bullet.remove()
		} else {
			c.Restitution = math.NaN()
		}
	})
	s.run(2)
	s.require(len(*asked) == 2 && len(*faults) == 1 && (*faults)[0].Component == "SetContactRule", "%d calls, and the faults %v", len(*asked), *faults)
	s.near("the other's speed", other.velocity().X, -600, exact)
}

func TestARuleAllocatesNothing(t *testing.T) {
	s := asWritten.scene(t, space)
	s.room(200, 200, 20)
	for i := range 5 {
		s.add(archetypes.Rigid(physics.Circle(8), moving(300, float64(50*i))), float64(30*i-60), 0)
	}
	systems.SetContactRule(s.world, func(c *systems.Collision) { c.Friction, c.Restitution = 0, 1 })
	s.expectNoAllocations()
}

func TestAHitBoxFindsHurtBoxesAlongItsPath(t *testing.T) {
	sees := archetypes.Tag(components.SeesSensors)
	everyVariant(t, func(t *testing.T, w variant) {
		s := w.scene(t, space)
		var hurt []*body
		for i := range 12 {
			kind := []archetypes.Archetype{archetypes.Particle(), archetypes.Platform(physics.Circle(1)), {}}[i%3]
			hurt = append(hurt, s.add(kind, float64(100+40*i), 50).attach(archetypes.Trigger(physics.Box(2, 10)), 0, -30))
		}
		rival := s.add(archetypes.Trigger(physics.Box(2, 10), sees), 700, 20)
		hero := s.add(archetypes.Body(physics.Circle(5), moving(24000, 0)), 0, 0)
		sword, blind := hero.attach(archetypes.Trigger(physics.Box(2, 20), sees), 0, 20), hero.attach(archetypes.Trigger(physics.Box(2, 20)), -10, 20)
		s.runRestored(2)
		for i, box := range hurt {
			s.near("the time of the hit", s.expect(1, systems.SensorEntered, sword, box)[0].when, float64(98+40*i)/24000, 1e-9)
			s.expect(1, systems.SensorExited, sword, box)
			s.expect(0, systems.SensorEntered, blind, box)
		}
		for _, e := range s.log {
			s.require(e.A == sword.entity() || e.A == rival.entity(), "%+v is not from a sensor that sees", e)
		}
		s.expect(2, systems.SensorEntered, sword, rival)
		s.expect(1, systems.SensorEntered, rival, blind)
	})
}
