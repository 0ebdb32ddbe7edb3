package systems_test

// Explosions that push by the width of a body.

import (
	"math"
	"testing"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func (s *scene) explode(e systems.Explosion) {
	s.spawn()
	systems.Refresh(s.world)
	e.Center = s.toWorld(e.Center)
	systems.Explode(s.world, e)
}

func TestAnExplosionPushesByTheWidthThatABodyShows(t *testing.T) {
	twoVariants(t, func(t *testing.T, w variant) {
		s := w.scene(t, space)
		broad := s.add(archetypes.Rigid(physics.Box(4, 20), weighing(1)), 502, 0)
		narrow := s.add(archetypes.Rigid(physics.Box(20, 4), weighing(1)), -510, 0)
		pebble := s.add(archetypes.Rigid(physics.Circle(1), weighing(1)), 0, 501)
		pair := s.add(archetypes.Particle(weighing(1)), 0, -502)
		pair.attach(archetypes.Collider(physics.Box(10, 4)), 0, 0)
		pair.attach(archetypes.Collider(physics.Box(10, 4)), 0, -4) // in the lee of the first
		far := s.add(archetypes.Rigid(physics.Circle(1)), 800, 800)
		s.explode(systems.Explosion{Radius: 1000, Impulse: 10})
		for b, want := range map[*body]physics.Vec2{broad: vec(100, 0), narrow: vec(-20, 0), pebble: vec(0, 10), pair: vec(0, -50), far: {}} {
			s.nearVec("the velocity", b.velocity(), want, 0.02)
			s.near("the spin", b.spin(), 0, 1e-4)
		}
	})
}

func TestWallsBlockAnExplosion(t *testing.T) {
	for _, through := range []bool{false, true} {
		s := asWritten.scene(t, space)
		s.rect(-60, -50, -50, 50)
		s.rect(50, 0, 60, 50)
		s.rect(-40, 0, 40, 10) // the blast is on its face
		crate := archetypes.Rigid(physics.Box(4, 20), weighing(1))
		hidden, below, above := s.add(crate, -502, -20), s.add(crate, 0, 510), s.add(crate, 0, -510)
		half := s.add(crate, 502, 0)
		s.explode(systems.Explosion{Radius: 1000, Impulse: 10, ThroughWalls: through})
		s.near("the one in the open", above.velocity().Y, -20, 0.02)
		if through {
			s.near("the one below", below.velocity().Y, 20, 0.02)
			s.near("the half hidden one", half.velocity().X, 100, 0.02)
			continue
		}
		s.near("the hidden ones", hidden.velocity().Length()+below.velocity().Length(), 0, 0)
		s.near("the half hidden one", half.velocity().X, 50, 0.02)
		s.near("its spin", half.spin(), 50*5/(416.0/12), 0.01)
	}
}

func TestABadExplosionIsReportedAndDoesNothing(t *testing.T) {
	s, faults := faultyScene(t, space)
	ball := s.add(archetypes.Rigid(physics.Circle(5)), 10, 0)
	for _, e := range []systems.Explosion{{Impulse: 1}, {Radius: 50, Impulse: math.NaN()}, {Center: vec(math.Inf(1), 0), Radius: 50}, {Radius: 50, Impulse: 1e20}} {
		s.explode(e)
	}
	s.require(len(*faults) == 4 && ball.velocity() == physics.Vec2{}, "the faults are %v", *faults)
}
