package systems_test

// Water, fields and attractors.

import (
	"math"
	"testing"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func watery(data components.WaterData) archetypes.Option {
	return archetypes.Set(components.Water, data)
}
func blowing(x, y float64) archetypes.Option {
	return archetypes.Set(components.Field, components.FieldData{Acceleration: vec(x, y)})
}

func gravityZone(x, y float64, priority int32) archetypes.Option {
	return archetypes.Set(components.Field, components.FieldData{Acceleration: vec(x, y), ReplaceGravity: true, Priority: priority})
}

func attracting(strength float64) archetypes.Option {
	return archetypes.Set(components.Attractor, components.AttractorData{Strength: strength})
}

// sea adds water whose surface is at y = 0.
func (s *scene) sea(data components.WaterData) *body {
	return s.add(archetypes.Trigger(physics.Box(4000, 1000), watery(data)), 0, 500)
}

// settle runs until the bodies are asleep, for at most 20 seconds.
func (s *scene) settle(bodies ...*body) {
	s.t.Helper()
	s.sleepsBy(s.ticks+int(20/systems.TickDuration(s.world)), bodies...)
}

func TestABodyFloatsAsDeepAsItsDensitySaysAndFallsAsleep(t *testing.T) {
	pools := map[string]func(*scene){
		"a shape": func(s *scene) { s.sea(components.WaterData{Density: 4}) },
		"two that overlap": func(s *scene) {
			s.sea(components.WaterData{Density: 9})
			s.sea(components.WaterData{Density: 4})
		},
		"a part": func(s *scene) {
			s.add(archetypes.Platform(physics.Box(5, 5)), 0, 2000).attach(archetypes.Trigger(physics.Box(4000, 1000), watery(components.WaterData{Density: 4})), 0, -1500)
		},
		"tiles": func(s *scene) {
			row := "~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~"
			legend := map[rune]components.Tile{'~': {Form: components.TileSolid, Sensor: true, Kind: 3}, '^': {Form: components.TileSolid, Sensor: true, Kind: 4}}
			grid := must(components.ParseTileGrid(16, 16, legend, "^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^", row, row, row, row, row, row, row, row))
			s.add(archetypes.Tiles(grid, watery(components.WaterData{Density: 4, TileKind: 3})), -400, -16)
		},
	}
	for name, pool := range pools {
		t.Run(name, func(t *testing.T) {
			for _, rate := range []float64{60, 144} {
				s := asWritten.scene(t, systems.Config{Gravity: vec(0, gravity), TickRate: rate})
				pool(s)
				half := s.add(archetypes.Rigid(physics.Box(40, 20), dense(2)), 3, -30)
				light := s.add(archetypes.Body(physics.Box(20, 20), dense(1)), 100, 60)
				ball := s.add(archetypes.Rigid(physics.Circle(20), dense(2)), -100, -30)
				log := s.add(archetypes.Rigid(physics.Capsule(60, 16), dense(2), turned(0.5)), -200, -30)
				s.run(20)
				s.runRestored(3)
				s.settle(half, light, ball, log)
				for b, want := range map[*body]float64{half: 0, light: -5, ball: 0, log: 0} {
					s.near("the height", b.position().Y, want, 0.1)
				}
				t.Logf("asleep after %.1f s, the box at %.4f", s.now, half.position().Y)
			}
		})
	}
}

func TestAPlankTurnsFlatAndABoatCarriesACrate(t *testing.T) {
	twoVariants(t, func(t *testing.T, w variant) {
		s := w.scene(t, earth)
		s.sea(components.WaterData{})
		plank := s.add(archetypes.Rigid(physics.Box(100, 8), turned(1.4)), -300, 0)
		boat := s.add(archetypes.Rigid(physics.Box(120, 20), dense(0.5)), 0, -5)
		crate := s.add(archetypes.Rigid(physics.Box(30, 30)), 0, -32)
		s.settle(plank, boat, crate)
		s.near("the plank's tilt", math.Sin(plank.angle()), 0, 0.005)
		s.near("the boat's draught", boat.position().Y+10, (1200+900)/(2*120.0), 0.1)
		s.near("the crate", crate.position().Y, boat.position().Y-25, 0.25)
	})
}

func TestVeryLightAndThinBodiesSettleInWater(t *testing.T) {
	for _, density := range []float64{0.2, 0.02, 0.002, 2e-5} {
		s := asWritten.scene(t, earth)
		s.sea(components.WaterData{})
		bodies := []*body{
			s.add(archetypes.Rigid(physics.Circle(15), dense(density)), 0, 200), s.add(archetypes.Rigid(physics.Box(80, 2), dense(density), turned(0.3)), 300, -50),
			s.add(archetypes.Rigid(physics.Box(30, 20), dense(density), turned(1)), -300, -200),
		}
		s.run(900, func() { s.atMost("the top speed", topSpeed(bodies...), 2500) })
		for _, b := range bodies {
			s.require(b.velocity().Length() < 3, "at a density of %g, a %v still moves at %v", density, read(b, components.Shape), b.velocity())
		}
	}
}

func TestACurrentDragsBodiesAndASinkerReachesItsTerminalSpeed(t *testing.T) {
	s := asWritten.scene(t, earth)
	s.sea(components.WaterData{Density: 1, Drag: 10, Flow: vec(40, 0)})
	raft := s.add(archetypes.Body(physics.Box(40, 10), dense(0.5)), 0, 0)
	stone := s.add(archetypes.Rigid(physics.Circle(5), dense(2)), -100, 20)
	s.run(12)
	s.near("the raft's speed", raft.velocity().X, 40*(1-math.Exp(-2)), 1e-6)
	s.run(200)
	s.nearVec("the stone's velocity", stone.velocity(), vec(40, gravity/10), 1e-3)
	s.require(!raft.asleep(), "the raft sleeps in the current")
	s.expectNoAllocations()
}

func TestAChangeToAnAreaWakesWhatIsInItAndNothingElse(t *testing.T) {
	for name, change := range map[string]func(pool *body){
		"lowered":  func(pool *body) { pool.setPosition(0, 120) },
		"draining": func(pool *body) { write(pool, components.Velocity, vec(0, 30)) },
		"thinned":  func(pool *body) { components.Water.Get(pool.entry()).Density = 0.5 },
		"dried":    func(pool *body) { pool.entry().RemoveComponent(components.Water) },
		"removed":  func(pool *body) { pool.remove() },
	} {
		s := asWritten.scene(t, earth)
		s.rect(500, 0, 600, 10)
		pool := s.add(archetypes.Trigger(physics.Box(200, 200), watery(components.WaterData{})), 0, 100)
		float, ashore := s.add(archetypes.Rigid(physics.Box(40, 20)), 0, 0), s.add(archetypes.Rigid(physics.Box(20, 20)), 550, -10)
		s.settle(float, ashore)
		change(pool)
		s.runRestored(25)
		s.require(float.position().Y > 5 && ashore.asleep(), "%s: the float is at %v, and the other asleep: %v", name, float.position(), ashore.asleep())
	}
}

func TestDrainingWaterTilesWakesAFloat(t *testing.T) {
	s := asWritten.scene(t, earth)
	grid := must(components.ParseTileGrid(100, 20, map[rune]components.Tile{'~': {Form: components.TileSolid, Sensor: true}}, "~", "~", "~"))
	s.add(archetypes.Tiles(grid, watery(components.WaterData{})), -50, 0)
	float := s.add(archetypes.Rigid(physics.Box(40, 10)), 0, 0)
	s.settle(float)
	s.require(grid.Set(components.Cell{}, components.Tile{}) == nil, "the cell cannot be set")
	s.runRestored(2)
	s.settle(float)
	s.near("the float", float.position().Y, 20, 0.1)
}

func TestFlightInsideAFieldIsAnExactParabola(t *testing.T) {
	zone := physics.Box(4000, 4000)
	ignoring := archetypes.Set(components.Layers, components.LayersData{Ignore: 1})
	for name, c := range map[string]struct {
		areas []archetypes.Archetype
		want  physics.Vec2
	}{
		"wind":             {[]archetypes.Archetype{archetypes.Trigger(zone, blowing(100, 0))}, vec(100, gravity/2)},
		"two winds":        {[]archetypes.Archetype{archetypes.Trigger(zone, blowing(100, 0)), archetypes.Trigger(zone, blowing(20, -90))}, vec(120, 400)},
		"no gravity":       {[]archetypes.Archetype{archetypes.Trigger(zone, gravityZone(0, 0, 0))}, vec(0, 0)},
		"the newest zone":  {[]archetypes.Archetype{archetypes.Trigger(zone, gravityZone(8, 0, 0)), archetypes.Trigger(zone, gravityZone(0, -60, 0))}, vec(0, -30)},
		"the highest zone": {[]archetypes.Archetype{archetypes.Trigger(zone, gravityZone(8, 0, 1)), archetypes.Trigger(zone, gravityZone(0, -60, 0))}, vec(4, 0)},
		"wind in a zone":   {[]archetypes.Archetype{archetypes.Trigger(zone, blowing(5, 0)), archetypes.Trigger(zone, gravityZone(0, -60, 0))}, vec(5, -30)},
		"another layer":    {[]archetypes.Archetype{archetypes.Trigger(zone, blowing(100, 0), ignoring)}, vec(0, gravity/2)},
		"somewhere else":   {[]archetypes.Archetype{archetypes.Trigger(zone.Offset(5000, 0), blowing(100, 0))}, vec(0, gravity/2)},
	} {
		s := asWritten.scene(t, earth)
		for i := range 20 { // so that the areas are indexed
			s.add(archetypes.Trigger(physics.Circle(5), blowing(1, 1)), float64(50*i), -5000)
		}
		for _, area := range c.areas {
			s.add(area, 0, 0)
		}
		options := []archetypes.Option{moving(30, -200), archetypes.Set(components.GravityScale, 0.5)}
		ball, spark := s.add(archetypes.Rigid(physics.Circle(5), options...), 0, 0), s.add(archetypes.Particle(options...), 0, 0)
		s.run(60)
		for _, b := range []*body{ball, spark} {
			s.nearVec(name, b.position(), parabola(vec(0, 0), vec(30, -200), c.want, 1), 1e-9)
		}
	}
}

func TestACircularOrbitHoldsItsRadiusForTenMinutes(t *testing.T) {
	const radius = 200.0
	s := asWritten.scene(t, space)
	var moons []*body
	for i, speed := range []float64{150, 443, 900} {
		x := float64(2000 * i)
		s.add(archetypes.Trigger(physics.Circle(600), attracting(speed*speed*radius)), x, 0)
		moons = append(moons, s.add(archetypes.Particle(moving(0, speed)), x+radius, 0))
	}
	var worst [3]float64
	for s.spawn(); s.ticks < 36_000; s.ticks++ {
		s.game.Update()
		for i, moon := range moons {
			worst[i] = max(worst[i], math.Abs(moon.position().Distance(vec(float64(2000*i), 0))/radius-1))
		}
	}
	t.Logf("the radii stray by %.2g", worst)
	s.atMost("the share by which a radius strays", max(worst[0], worst[1], worst[2]), 0.005)
}

func TestCratesOnAPlanetSleepAndWakeWithTheirWeight(t *testing.T) {
	s, d := asWritten.scene(t, space), seeded(5)
	s.add(archetypes.Ground(physics.Circle(200)), 0, 0).attach(archetypes.Trigger(physics.Circle(900), attracting(gravity*200*200)), 0, 0)
	var crates []*body
	for i := range 20 {
		at := vec(d.between(230, 320), 0).Rotate(float64(i) * math.Pi / 10)
		crates = append(crates, s.add(archetypes.Rigid(physics.Box(24, 24), turned(d.between(0, 3))), at.X, at.Y))
	}
	s.runUntilAsleep(crates...)
	above := crates[0].position().Scale(1.3)
	s.add(archetypes.Rigid(physics.Box(10, 10), turned(crates[0].angle())), above.X, above.Y)
	s.runRestored(40)
	s.runUntilAsleep(crates...)
	for _, crate := range crates {
		s.near("the crate's height", crate.position().Length(), 214.5, 2.6) // it lies flat, or leans on a neighbour
	}
}

func TestABodyAtTheCentreOfAnAttractorIsNotThrownAway(t *testing.T) {
	s := asWritten.scene(t, space)
	s.add(archetypes.Trigger(physics.Circle(500), attracting(1e7)), 0, 0)
	still, faller := s.add(archetypes.Particle(), 0, 0), s.add(archetypes.Particle(), 100, 0)
	magnet := s.add(archetypes.Body(physics.Circle(5)), 5000, 0)
	magnet.attach(archetypes.Trigger(physics.Circle(100), attracting(1e7)), 30, 0)
	s.run(300, func() { s.atMost("the distance", faller.position().Length(), 200) })
	s.require(still.position() == vec(0, 0) && magnet.position() == vec(5000, 0), "they are at %v and %v", still.position(), magnet.position())
}

func TestPredictFollowsAreas(t *testing.T) {
	for name, area := range map[string]archetypes.Option{
		"wind": blowing(-300, -500), "planet": attracting(4e6), "water": watery(components.WaterData{Density: 0.7, Drag: 1, Flow: vec(30, 0)}),
	} {
		s := asWritten.scene(t, earth)
		floor := s.rect(-2000, 400, 2000, 450)
		s.add(archetypes.Trigger(physics.Box(600, 200), area), 200, 150)
		stone := s.add(archetypes.Rigid(physics.Box(20, 6).Offset(3, 0), moving(100, -100), turned(0.4)), 0, 0)
		s.refresh()
		arc := systems.Predict(s.world, systems.LaunchOf(stone.entry()), 10)
		for s.now+dt < arc.Duration {
			s.tick()
			s.nearVec(name, stone.position(), arc.At(s.now), exact)
		}
		s.tick()
		s.near(name+": the time of the hit", s.events(systems.ContactBegan, floor)[0].when, arc.Duration, 1e-4)
	}
}

func TestACharacterFloatsAndKeepsItsJumpHeightUnderLessGravity(t *testing.T) {
	s := asWritten.scene(t, earth)
	s.sea(components.WaterData{})
	swimmer := s.add(archetypes.Player(heroBox), 0, -50)
	s.rect(5000, 0, 6000, 10)
	s.add(archetypes.Trigger(physics.Box(500, 2000), gravityZone(0, gravity/2, 0)), 5500, 0)
	jumper := player{body: s.add(archetypes.Player(heroBox), 5500, -12)}
	s.settle(swimmer)
	s.near("the swimmer", swimmer.position().Y, 0, 0.1)
	jumper.data().Jump = true
	top := 0.0
	s.run(60, func() { top = min(top, jumper.feet().Y) })
	s.near("the jump", top, -64, 0.2)
}

func TestBadAreasAreReported(t *testing.T) {
	zone := archetypes.Trigger(physics.Box(10, 10))
	for _, x := range []float64{math.NaN(), -1e300} {
		for _, data := range []components.WaterData{{Density: x}, {Drag: x}, {Flow: vec(0, x)}} {
			expectBadValue(t, "Water", zone.With(watery(data)))
		}
		expectBadValue(t, "Field", zone.With(blowing(x, 0)))
		expectBadValue(t, "Attractor", zone.With(attracting(x)))
	}
}
