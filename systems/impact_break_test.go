package systems_test

// Shapes that give way to a blow or a load, and the impulses that bodies take.

import (
	"math"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

var tallied = archetypes.Tag(components.ImpulseTaken)

func breaking(impulse float64) archetypes.Option {
	return archetypes.Set(components.Breakable, components.BreakableData{Impulse: impulse})
}

func (b *body) broken() bool                       { return read(b, components.Breakable).Broken }
func (b *body) taken() components.ImpulseTakenData { return read(b, components.ImpulseTaken) }

func TestABallTakesWhatAPaneCanBearAndFliesOnFromTheTimeOfImpact(t *testing.T) {
	pane := physics.Box(2, 100)
	for name, build := range map[string]func(s *scene) *body{
		"static":    func(s *scene) *body { return s.add(archetypes.Ground(pane, breaking(600)), 36, 0) },
		"kinematic": func(s *scene) *body { return s.add(archetypes.Platform(pane, breaking(600)), 36, 0) },
		"dynamic":   func(s *scene) *body { return s.add(archetypes.Rigid(pane, breaking(600), weighing(4)), 36, 0) },
		"a part": func(s *scene) *body {
			return s.add(archetypes.Body(physics.Circle(5), weighing(100)), 36, 200).attach(archetypes.Collider(pane, breaking(600)), 0, -200)
		},
		"a body of parts": func(s *scene) *body {
			root := s.add(archetypes.Particle(weighing(100), breaking(600)), 36, 0)
			root.attach(archetypes.Collider(pane), 0, 0)
			root.attach(archetypes.Collider(pane), 2, 0)
			return root
		},
		"a static family": func(s *scene) *body {
			root := s.add(archetypes.Archetype{}.With(breaking(600)), 36, 0)
			root.attach(archetypes.Collider(pane), 0, 0)
			return root
		},
	} {
		t.Run(name, func(t *testing.T) {
			twoVariants(t, func(t *testing.T, w variant) {
				s := w.scene(t, space)
				ball := s.add(archetypes.Rigid(physics.Circle(5), weighing(2), moving(1200, 0), surface(0.5, 0.5)), 0, 0)
				pane := build(s)
				s.runRestored(2)
				_, seen := systems.Raycast(s.world, s.toWorld(vec(0, 20)), s.toWorld(vec(100, 20)), systems.Filter{})
				s.require(pane.broken() && !seen, "it is broken: %v, and a ray hits it: %v", pane.broken(), seen)
				s.runRestored(4)
				s.nearVec("the velocity", ball.velocity(), vec(900, 0), 1e-9)
				s.nearVec("the position", ball.position(), vec(30+900*(0.1-0.025), 0), exact)
				e := s.expect(1, systems.Broke)[0]
				s.require(e.A == pane.entity() && e.B == ball.entity() && e.Impulse == 600 && e.Normal == vec(-1, 0), "the event is %+v", e)
				s.near("the time", e.when, 0.025, 1e-9)
				s.near("the impulse of the contact", s.expect(1, systems.ContactBegan)[0].Impulse, 600, 1e-9)
				s.expect(1, systems.ContactEnded)
				if mass := pane.whole().Mass; mass > 0 {
					s.near("the pane's momentum", mass*s.direction(pane.whole().Velocity).X, 600, 1e-9)
				}
			})
		})
	}
}

func TestASofterBlowBouncesAsUsualAndAMendedPaneIsSolid(t *testing.T) {
	s := asWritten.scene(t, space)
	pane := s.rect(35, -50, 37, 50, breaking(600))
	ball := s.add(archetypes.Rigid(physics.Circle(5), weighing(2), moving(299, 0), elastic), 0, 0) // with its bounce it gives 1196
	s.run(20)
	s.require(!pane.broken() && ball.velocity() == vec(-299, 0), "broken: %v; the ball has %v", pane.broken(), ball.velocity())
	ball.setVelocity(301, 0)
	s.run(60)
	s.near("the speed", ball.velocity().X, 1, 1e-9)
	ball.setPosition(100, 0)
	ball.setVelocity(-200, 0)
	components.Breakable.Get(pane.entry()).Broken = false
	s.runRestored(30)
	s.near("the speed", ball.velocity().X, 200, 1e-9)
}

func TestABulletBreaksEveryPaneThatItCanInOneTick(t *testing.T) {
	s := asWritten.scene(t, space)
	var panes []*body
	for i, strength := range []float64{0, 10000, 20000, 25000, 5001, math.Inf(1)} {
		panes = append(panes, s.rect(float64(10*i+10), -50, float64(10*i+11), 50, breaking(strength)))
	}
	bullet := s.add(archetypes.Body(physics.Circle(1), weighing(1), moving(60000, 0)), 0, 0)
	s.tick()
	s.expect(4, systems.Broke)
	s.nearVec("the bullet", bullet.position(), vec(49, 0), 0.02)
	s.run(5)
	s.require(panes[3].broken() && !panes[4].broken(), "the wrong panes broke")
}

func TestABrokenTileIsEmptiedAndNamed(t *testing.T) {
	unmirroredVariants(t, func(t *testing.T, w variant) {
		for _, whole := range []bool{false, true} {
			s := w.scene(t, space)
			brick, options := components.Tile{Form: components.TileSolid, Kind: 5, BreakImpulse: 600}, []archetypes.Option{}
			stone := components.Tile{Form: components.TileSolid}
			if whole {
				brick.BreakImpulse, stone.BreakImpulse, options = 0, math.Inf(1), append(options, breaking(600))
			}
			grid := must(components.ParseTileGrid(16, 16, map[rune]components.Tile{'b': brick, '#': stone}, "bbb#", "bbb#", "bbb#"))
			level := s.add(archetypes.Tiles(grid, options...), 35, -24)
			ball := s.add(archetypes.Rigid(physics.Circle(5), weighing(2), moving(1200, 0)), 0, 0)
			s.runRestored(12)
			for i, e := range s.expect(3, systems.Broke, level, ball) {
				s.require(e.Cell == components.Cell{Column: i, Row: 1} && e.TileKind == 5 && grid.At(e.Cell) == components.Tile{}, "break %d is %+v", i, e)
				s.near("the speed", e.Speed, 1200-300*float64(i), 1e-9)
			}
			s.nearVec("the ball", ball.position(), vec(78, 0), 0.02)
			s.require(grid.At(components.Cell{}) == brick && !level.broken(), "more has broken")
		}
	})
}

func TestALoadThatBuildsUpBreaksWhatItRestsOnAtAnyTickRate(t *testing.T) {
	const weight = 400 * gravity * dt // of one crate, as an impulse
	for _, rate := range []float64{30, 60, 240} {
		for name, kind := range map[string]archetypes.Archetype{"static": archetypes.Ground(physics.Box(200, 10)), "dynamic": archetypes.Rigid(physics.Box(200, 10), weighing(40))} {
			s := asWritten.scene(t, systems.Config{Gravity: vec(0, gravity), TickRate: rate})
			s.rect(-200, 10, 200, 20)
			shelf := s.add(kind.With(breaking(3.8*weight)), 0, 5)
			var crates []*body
			for i := range 4 {
				s.require(!shelf.broken(), "%s at %g: it broke under %d crates", name, rate, i)
				crates = append(crates, s.add(archetypes.Rigid(physics.Box(20, 20)), float64(40*i-60), -10))
				s.runRestored(2)
				s.runUntilAsleep(crates...)
			}
			s.expect(1, systems.Broke, shelf)
			s.near("the first crate", crates[0].position().Y, 0, 0.1)
		}
	}
}

func TestABlowBreaksWhatItReachesThroughAnotherBody(t *testing.T) {
	s := asWritten.scene(t, earth)
	glass := s.rect(-50, 0, 50, 2, breaking(5000))
	plate := s.add(archetypes.Rigid(physics.Box(40, 4), weighing(10)), 0, -2)
	s.runUntilAsleep(plate)
	hammer := s.add(archetypes.Rigid(physics.Box(10, 10), weighing(30), moving(0, 1000)), 0, -10)
	s.runRestored(1)
	s.expect(1, systems.Broke, glass, plate)
	momentum, _ := momenta(plate, hammer)
	s.near("the momentum", momentum.Y, 30000-5000+30*gravity*dt, 10*gravity*dt)
}

func TestAWreckingBallAndACharacterBreakThingsToo(t *testing.T) {
	s := asWritten.scene(t, earth)
	pane := s.rect(-7, 90, -5, 110, breaking(100))
	ball := s.add(archetypes.Rigid(physics.Circle(5), weighing(1)), 100, 0)
	archetypes.Rod(donburi.Null, ball.entity(), vec(0, 0), vec(100, 0)).Spawn(s.world)
	floor := s.rect(450, 100, 550, 110, breaking(20000))
	hero := s.add(archetypes.Player(heroBox), 500, 0)
	top := 0.0
	s.run(40, func() {
		if pane.broken() {
			top = max(top, ball.velocity().Length())
		}
	})
	s.near("the ball's speed", top, math.Sqrt(2*gravity*100)-100, 3)
	s.require(floor.broken() && hero.position().Y > 120, "the hero is at %v", hero.position())
	s.expect(0, systems.Landed)
}

func TestImpulseTakenSumsImpactsAndRestingLoads(t *testing.T) {
	twoVariants(t, func(t *testing.T, w variant) {
		s := w.scene(t, earth)
		floor := s.floor(tallied)
		crates := s.stack(2, 20, 0, tallied)
		const weight = 400 * gravity * dt
		resting := func() {
			s.near("the floor's total", floor.taken().Total, 2*weight, 0.01*weight)
			s.near("the lower crate's total", crates[0].taken().Total, 3*weight, 0.01*weight)
			s.near("its largest", crates[0].taken().Largest, 2*weight, 0.01*weight)
		}
		s.run(25)
		s.runRestored(2)
		resting()
		s.runUntilAsleep(crates...)
		s.runRestored(3)
		resting()
		s.add(archetypes.Rigid(physics.Circle(5), weighing(100), elastic, moving(0, 3000), archetypes.Set(components.GravityScale, 0)), 200, -20)
		s.tick()
		s.near("the floor's largest", floor.taken().Largest, 600000, exact)
		s.near("its total", floor.taken().Total, 600000+2*weight, 0.01*weight)
		s.game.Pause()
		s.tick()
		s.near("the total in a pause", floor.taken().Total, 0, 0)
	})
}

func TestABlowThroughAPlankShowsInFullOnThePartAndItsBody(t *testing.T) {
	for _, restitution := range []float64{0, 0.5} {
		s := asWritten.scene(t, earth)
		s.floor()
		target := s.add(archetypes.Body(physics.Box(30, 10), tallied), 0, -5)
		head := target.attach(archetypes.Collider(physics.Box(20, 10), tallied), 0, -10)
		plank := s.add(archetypes.Rigid(physics.Box(60, 4)), 0, -22)
		s.runUntilAsleep(target, plank)
		s.add(archetypes.Rigid(physics.Circle(10), weighing(1050), moving(0, 1200), surface(0.5, restitution)), 0, -40)
		s.tick()
		blow := 1.26e6 * (1 + restitution)
		s.near("what the head took", head.taken().Total, blow, 0.02*blow)
		s.near("the largest blow on the body", target.taken().Largest, blow, 0.02*blow)
		s.near("all that the body took", target.taken().Total, 2*blow, 0.04*blow)
		t.Logf("%g of %g", head.taken().Total, blow)
	}
}

func TestWatchedContactsAllocateNothing(t *testing.T) {
	s := asWritten.scene(t, sleepless)
	s.room(200, 200, 20, elastic, tallied, breaking(1e12))
	for i := range 5 {
		s.add(archetypes.Rigid(physics.Circle(8), elastic, tallied, moving(300, float64(50*i))), float64(30*i-60), 0)
	}
	s.expectNoAllocations()
}

func TestABadStrengthIsReported(t *testing.T) {
	for _, x := range []float64{math.NaN(), -1} {
		expectBadValue(t, "Breakable", archetypes.Ground(physics.Box(10, 10), breaking(x)))
		if must(components.NewTileGrid(1, 1, 1, 1)).Set(components.Cell{}, components.Tile{Form: components.TileSolid, BreakImpulse: x}) == nil {
			t.Errorf("a tile takes the BreakImpulse %g", x)
		}
	}
}
