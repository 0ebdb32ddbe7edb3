package systems_test

// Predict, against what the simulation then does.

import (
	"math"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// checkPrediction predicts a body's flight, and runs the scene to see that it comes true.
func (s *scene) checkPrediction(b *body, seconds float64) systems.Arc {
	s.t.Helper()
	s.refresh()
	arc, start := systems.Predict(s.world, systems.LaunchOf(b.entry()), seconds), s.now
	for s.log = nil; ; {
		s.tick()
		if began := s.events(systems.ContactBegan, b); len(began) > 0 && began[0].when-start <= seconds {
			e := began[0]
			s.require(arc.Hit.Entity == e.B, "at %g s it hits %+v, but %+v was predicted at %g s", e.when-start, e, arc.Hit, arc.Duration)
			if e.Time == 0 { // as a tick begins, a gap of 0.01 counts as touch
				s.near("the gap at the hit", (arc.Duration-e.when+start)*e.Speed, 0, 0.0101)
				return arc
			}
			s.near("the time of the hit", arc.Duration, e.when-start, exact)
			s.near("its point, along the surface", s.fromWorld(arc.Hit.Point).Sub(e.Point).Cross(e.Normal), 0, 1e-3)
			s.near("its point's depth in the body", physics.Nearest(read(b, components.Shape), arc.PoseAt(arc.Duration), physics.Circle(1e-6), physics.Pose{Position: arc.Hit.Point}, 0).Depth, 0, 0.01)
			s.nearVec("its normal", s.direction(arc.Hit.Normal), e.Normal.Neg(), 1e-4)
			s.require(arc.Hit.TileKind == e.TileKind, "it hits %+v, but %+v was predicted", e, arc.Hit)
			return arc
		}
		if s.now-start > arc.Duration {
			s.require(arc.Hit.Entity == donburi.Null && arc.Duration == seconds, "%+v was predicted at %g s, and did not come", arc.Hit, arc.Duration)
			return arc
		}
		s.nearVec("the position", read(b, components.Position), arc.At(s.now-start), exact)
		s.nearVec("the velocity", read(b, components.Velocity), arc.VelocityAt(s.now-start), exact)
		s.nearVec("the heading", arc.PoseAt(s.now-start).Rotation.Apply(vec(1, 0)), b.worldPose().Rotation.Apply(vec(1, 0)), exact)
	}
}

func (d random) projectile() archetypes.Archetype {
	shape := d.convex(d.between(3, 14))
	switch d.IntN(5) {
	case 0:
		shape = shape.Offset(d.between(-9, 9), d.between(-9, 9))
	case 1:
		shape = must(physics.Compound(shape, d.convex(6).Offset(12, 0)))
	}
	options := []archetypes.Option{moving(d.between(-500, 500), d.between(-700, 200)), turned(d.between(0, 7)), spinning(0)}
	for _, option := range []archetypes.Option{
		spinning(d.between(-20, 20)), accelerating(d.between(-300, 300), d.between(-300, 300)), archetypes.Set(components.GravityScale, float64(d.IntN(5)-1)/2),
		archetypes.Set(components.Force, vec(d.between(-9e3, 9e3), 0)), archetypes.Set(components.Torque, d.between(-9e3, 9e3)),
		archetypes.Set(components.Damping, components.DampingData{Linear: d.between(0, 2), Angular: d.between(0, 2)}),
		archetypes.Set(components.Layers, components.LayersData{Ignore: 2}),
	} {
		if d.IntN(3) == 0 {
			options = append(options, option)
		}
	}
	return archetypes.Body(shape, options...)
}

func TestAPredictedFlightIsWhatTheSimulationDoes(t *testing.T) {
	t.Parallel()
	for seed := range 10 {
		s, d := []variant{asWritten, {shift: vec(3e4, -2e4)}}[seed%2].scene(t, systems.Config{Gravity: earth.Gravity, TickRate: tickRates[seed/2%5]}), seeded(seed)
		d.clutter(s, 70, 500)
		hits := 0
		for range 60 {
			b := s.add(d.projectile(), d.between(-400, 400), d.between(-400, 400))
			if len(systems.OverlapShape(s.world, read(b, components.Shape), b.worldPose(), noFilter, nil)) == 0 && s.checkPrediction(b, 1.5).Hit.Entity != donburi.Null {
				hits++
			}
			b.remove()
		}
		s.atLeast("the hits", float64(hits), 15)
	}
}

func TestAPredictedJumpPassesUpThroughAOneWayLedgeAndLandsOnIt(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		for _, shape := range []physics.Shape{heroBox, physics.Circle(12)} {
			s := w.scene(t, earth)
			s.floor()
			ledge := s.rect(-200, -50, 200, -46, oneWay)
			arc := s.checkPrediction(s.add(archetypes.Body(shape, moving(50, -490)), 0, -12.5), 2)
			s.require(arc.Hit.Entity == ledge.entity(), "it hits %+v", arc.Hit)
			s.near("the duration", arc.Duration, 0.5+math.Sqrt(2*(122.5-49.5)/gravity), exact)
			s.near("the fraction", arc.Hit.Fraction, arc.Duration/2, exact)
		}
	})
}

func TestAPredictedJumpLeavesTheFloorAndSlidesUpATiledWall(t *testing.T) {
	unmirroredVariants(t, func(t *testing.T, w variant) {
		s := w.scene(t, earth)
		s.tileMap(nil, "#..", "#..", "#..", "#..", "#..", "#..", "###")
		s.refresh()
		for _, sunk := range []float64{0, 0.1} {
			launch := systems.Launch{Shape: heroBox, Position: s.toWorld(vec(22-sunk, 84+sunk)), Velocity: vec(0, -294)}
			arc := systems.Predict(s.world, launch, 2)
			s.near("the duration", arc.Duration, 0.3+math.Sqrt(2*(44.1-sunk)/gravity), exact)
			s.require(arc.Hit.Cell == components.Cell{Column: 1, Row: 6} && arc.Hit.Normal == vec(0, -1), "it hits %+v", arc.Hit)
			launch.Velocity = physics.Vec2{}
			s.near("at rest, the duration", systems.Predict(s.world, launch, 2).Duration, 0, 1e-4)
		}
	})
}

func TestPredictObeysTheLayersOfBothBodies(t *testing.T) {
	s := asWritten.scene(t, earth)
	s.rect(-50, 20, 50, 22, archetypes.Set(components.Layers, components.LayersData{In: 4}))
	s.rect(-50, 40, 50, 42, archetypes.Set(components.Layers, components.LayersData{Ignore: 2}))
	s.rect(-50, 60, 50, 62, archetypes.Set(components.Layers, components.LayersData{Group: 9}))
	s.rect(-50, 80, 50, 82, archetypes.Tag(components.Sensor))
	floor := s.rect(-50, 100, 50, 102)
	ball := s.add(archetypes.Body(physics.Circle(2), archetypes.Set(components.Layers, components.LayersData{In: 2, Ignore: 4, Group: 9})), 0, 0)
	s.require(s.checkPrediction(ball, 1).Hit.Entity == floor.entity(), "it misses the floor")
}

func TestAnArcOfAPointEndsAtItsHit(t *testing.T) {
	s := asWritten.scene(t, earth)
	s.floor()
	s.refresh()
	arc := systems.Predict(s.world, systems.Launch{Position: vec(0, -490), Velocity: vec(100, 0)}, 100)
	s.near("the duration", arc.Duration, 1, exact)
	s.nearVec("the place after the end", arc.At(math.Inf(1)), vec(100, 0), 1e-5)
	s.nearVec("the place before the start", arc.At(-1), vec(0, -490), 0)
	s.nearVec("the place at no time", arc.At(math.NaN()), vec(0, -490), 0)
}
