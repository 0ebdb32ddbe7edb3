package systems_test

// Sensors report along the true path, and stop nothing.

import (
	"math"
	"testing"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// expectVisit fails unless the visitor has entered the sensor once and then left it once.
func (s *scene) expectVisit(sensor, visitor *body) (entered logged) {
	s.t.Helper()
	var visits []logged
	for _, e := range s.log {
		if e.A == sensor.entity() && e.B == visitor.entity() {
			visits = append(visits, e)
		}
	}
	s.require(len(visits) == 2 && visits[0].Kind == systems.SensorEntered && visits[1].Kind == systems.SensorExited,
		"the sensor's events are %+v, want an enter and an exit", visits)
	return visits[0]
}

func TestAFastBallTripsAThinSensorUnlessAWallStopsIt(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		for start := range 50 {
			for _, speed := range []float64{3000, 1e5} {
				shoot := func(bounce float64) (s *scene, sensor, ball *body) {
					s = w.scene(t, earth)
					sensor = s.add(archetypes.Trigger(physics.Box(4, 400)), 200, 0)
					return s, sensor, s.add(archetypes.Rigid(physics.Circle(2), surface(0, bounce), moving(speed, 0)), -float64(start), 0)
				}
				s, sensor, ball := shoot(0)
				s.run(8)
				s.near("the time of entry", s.expectVisit(sensor, ball).when, (196+float64(start))/speed, 0.05/speed)
				s.nearVec("position", ball.position(), parabola(ball.start, vec(speed, 0), earth.Gravity, s.now), exact)
				s.expect(0, systems.ContactBegan)

				s, _, _ = shoot(float64(start % 2))
				s.rect(192, -200, 196, 200)
				s.run(8)
				s.expect(1, systems.ContactBegan)
				s.expect(0, systems.SensorEntered)
				s.expect(0, systems.SensorExited)
			}
		}
	})
}

func TestSensorsFollowABounceWithinATick(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		// In one tick the ball goes from (0, -52) by (50, -2) to (100, -52).
		s := w.scene(t, space)
		s.floor(elastic)
		ball := s.add(archetypes.Rigid(physics.Circle(2), elastic, moving(6000, 6000)), 0, -52)
		coin := archetypes.Trigger(physics.Circle(3))
		before, after := s.add(coin, 25, -27), s.add(coin, 75, -27)
		onTheChord, onTheFreePath := s.add(coin, 50, -52), s.add(coin, 75, 23)
		s.run(2)
		lead := 5 / (6000 * math.Sqrt2)
		s.near("the first entry", s.expectVisit(before, ball).when, 25.0/6000-lead, 1e-5)
		s.near("the second entry", s.expectVisit(after, ball).when, 75.0/6000-lead, 1e-5)
		s.expect(0, systems.SensorEntered, onTheChord)
		s.expect(0, systems.SensorEntered, onTheFreePath)
	})
}

func TestAnApexBetweenTwoTicksTripsASensor(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		const g, rise = 72000, 2.5 * dt // the ticks on either side are 2.5 below the apex
		s := w.scene(t, systems.Config{Gravity: vec(0, g)})
		sensor := s.add(archetypes.Trigger(physics.Box(50, 10)), 0, -g*rise*rise/2-2-5+1)
		ball := s.add(archetypes.Body(physics.Circle(2), moving(0, -g*rise)), 0, 0)
		s.run(5)
		s.expectVisit(sensor, ball)
	})
}

func TestAMovingSensorFindsRestingBodiesAndLeavesThemAlone(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		for _, speed := range []float64{300, 30000} {
			s := w.scene(t, earth)
			s.floor()
			crate := s.stack(1, 20, 0)[0]
			s.runUntilAsleep(crate)
			before := crate.bits()
			sweep := s.add(archetypes.Trigger(physics.Box(4, 4), moving(speed, 0)), -73, -10)
			s.run(30)
			s.expectVisit(sweep, crate)
			s.require(crate.bits() == before, "the sensor moved the crate")
			s.nearVec("the sensor", sweep.position(), vec(-73+speed/2, -10), exact)
		}
	})
}

func TestATurningSensorSweepsItsArc(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		s := w.scene(t, space)
		blade := s.add(archetypes.Platform(physics.Box(100, 2).Offset(50, 0), archetypes.Tag(components.Sensor), spinning(60)), 0, 0)
		at := vec(80, 0).Rotate(1.5)
		target := s.add(archetypes.Body(physics.Circle(3)), at.X, at.Y)
		s.run(4)
		s.expectVisit(blade, target)
	})
}

func TestAKinematicBodyTripsSensors(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		for _, speed := range []float64{300, 30000} {
			s := w.scene(t, earth)
			sensor := s.add(archetypes.Trigger(physics.Box(4, 100)), 0, 0)
			lift := s.add(archetypes.Platform(heroBox, moving(speed, 0)), -73, 0)
			s.run(30)
			s.expectVisit(sensor, lift)
		}
	})
}

func TestSensorsStopNothingAndDoNotSeeEachOther(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		s := w.scene(t, earth)
		s.rect(-100, 0, 100, 10)
		still := s.add(archetypes.Trigger(physics.Box(50, 50)), 0, 100)
		falling := s.add(archetypes.Body(heroBox, archetypes.Tag(components.Sensor)), 0, -50)
		s.run(60)
		s.nearVec("the falling sensor", falling.position(), vec(0, -50+gravity/2), exact)
		s.expect(0, systems.SensorEntered, still, falling)
		s.expect(0, systems.ContactBegan)
	})
}

func TestAVisitLastsThroughSleepAndEndsWithAnyEdit(t *testing.T) {
	for name, edit := range map[string]func(sensor, visitor *body){
		"the visitor is removed":     func(_, visitor *body) { visitor.remove() },
		"the sensor is removed":      func(sensor, _ *body) { sensor.remove() },
		"the sensor is moved":        func(sensor, _ *body) { sensor.setPosition(500, -500) },
		"the sensor shrinks":         func(sensor, _ *body) { write(sensor, components.Shape, physics.Circle(1)) },
		"the sensor loses its shape": func(sensor, _ *body) { sensor.entry().RemoveComponent(components.Shape) },
		"the sensor turns solid":     func(sensor, _ *body) { sensor.entry().RemoveComponent(components.Sensor) },
		"the sensor ignores it":      func(sensor, _ *body) { write(sensor, components.Layers, components.LayersData{Ignore: 1}) },
	} {
		t.Run(name, func(t *testing.T) {
			twoVariants(t, func(t *testing.T, w variant) {
				s := w.scene(t, earth)
				s.floor()
				crate := s.stack(1, 20, 0)[0]
				s.runUntilAsleep(crate)
				sensor := s.add(archetypes.Trigger(physics.Box(20, 20)), 0, -28)
				s.tick()
				s.expect(1, systems.SensorEntered, sensor, crate)
				s.run(120)
				s.expect(0, systems.SensorExited, sensor, crate)
				edit(sensor, crate)
				s.tick()
				s.expect(1, systems.SensorEntered, sensor, crate)
				s.expect(1, systems.SensorExited, sensor, crate)
			})
		})
	}
}

func TestSensorThatLosesATileMapExitsBeforeItEntersAgain(t *testing.T) {
	unmirroredVariants(t, func(t *testing.T, w variant) {
		s := w.scene(t, space)
		s.add(archetypes.Body(physics.Circle(4)), 8, 8)
		sensor := s.add(archetypes.Trigger(physics.Box(40, 40)), 0, 0)
		s.run(2)
		grid := must(components.ParseTileGrid(16, 16, map[rune]components.Tile{'#': {Form: components.TileSolid}}, "#"))
		write(sensor, components.TileMap, components.TileMapData{TileGrid: grid})
		s.run(2)
		sensor.entry().RemoveComponent(components.TileMap)
		events := s.tick()
		s.require(len(events) == 2 && events[0].Kind == systems.SensorExited && events[1].Kind == systems.SensorEntered, "the events are %v", events)
	})
}
