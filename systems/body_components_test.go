package systems_test

// What each combination of components does.

import (
	"math"
	"slices"
	"testing"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func TestEachCombinationOfComponentsBehavesAsItsRow(t *testing.T) {
	var (
		velocity = moving(10, 20)
		mass     = weighing(2)
		shape    = archetypes.Set(components.Shape, physics.Circle(10))
		angle    = turned(0.25)
		spin     = spinning(3)
		static   = archetypes.Tag(components.Static)
		start    = vec(0, -50)

		drifted, fallen, landed = vec(30, 10), vec(30, 10+gravity*4.5), vec(30, -10)
	)
	type with = []archetypes.Option
	rows := []struct {
		name     string
		options  with
		position physics.Vec2 // after 3 s over a frictionless floor
		angle    float64
		solid    bool
	}{
		{"a position alone stays", nil, start, 0, false},
		{"velocity drifts", with{velocity}, drifted, 0, false},
		{"mass falls through everything", with{velocity, mass}, fallen, 0, false},
		{"mass and shape collide", with{velocity, mass, shape}, landed, 0, true},
		{"a rigid body turns", with{velocity, mass, shape, angle, spin}, landed, 9.25, true},
		{"a shape without mass is kinematic", with{velocity, shape}, drifted, 0, true},
		{"a kinematic body turns", with{velocity, shape, angle, spin}, drifted, 9.25, true},
		{"static stays", with{shape, static}, start, 0, true},
		{"a shape alone is static", with{shape}, start, 0, true},
		{"static overrides all else", with{velocity, mass, shape, angle, spin, static, accelerating(5, 5)}, start, 0.25, true},
		{"static overrides a particle", with{velocity, mass, static}, start, 0, false},
		{"rotation alone is fixed on a dynamic body", with{velocity, mass, shape, angle}, landed, 0.25, true},
		{"rotation alone is fixed on a kinematic body", with{velocity, shape, angle}, drifted, 0.25, true},
	}
	for _, row := range rows {
		t.Run(row.name, func(t *testing.T) {
			twoVariants(t, func(t *testing.T, w variant) {
				archetype := archetypes.Archetype{}.With(row.options...)
				s := w.scene(t, earth)
				s.floor(slick)
				b := s.add(archetype, start.X, start.Y)
				layout := slices.Clone(b.entry().Archetype().ComponentTypes())
				s.run(180)
				within := exact
				if row.position == landed {
					within = 0.1
				}
				s.nearVec("position", b.position(), row.position, within)
				s.near("angle", b.angle(), row.angle, min(within, 1e-3))
				s.require(slices.Equal(layout, b.entry().Archetype().ComponentTypes()), "the engine changed its set of components")

				s = w.scene(t, space)
				b = s.add(archetype, 0, 0)
				probe := s.add(archetypes.Body(physics.Circle(2), moving(3000, 0)), -70, 0)
				s.run(5)
				s.require(len(s.events(systems.ContactBegan, b, probe)) > 0 == row.solid, "want solid to be %t; events: %+v", row.solid, s.log)
			})
		})
	}
}

func TestOnlyABodyWithAngularVelocityIsTurnedByAHit(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		strike := func(target archetypes.Archetype) (*scene, *body) {
			s := w.scene(t, space)
			bar := s.add(target.With(elastic, weighing(3)), 0, 0)
			s.add(archetypes.Body(physics.Circle(2), elastic, weighing(1), moving(100, 0)), -18, 20)
			s.run(8)
			return s, bar
		}
		bar := physics.Box(10, 60)
		s, b := strike(archetypes.Body(bar, turned(0)))
		s.nearVec("velocity", b.velocity(), vec(50, 0), exact)
		s.near("angle", b.angle(), 0, 0)

		const inertia = 3 * (10*10 + 60*60) / 12.0
		const impulse = 2 * 100 / (1 + 1.0/3 + 20*20/inertia)
		s, b = strike(archetypes.Rigid(bar))
		s.nearVec("velocity", b.velocity(), vec(impulse/3, 0), exact)
		s.near("spin", b.spin(), -20*impulse/inertia, exact)
	})
}

func TestAFixedRotationTurnsTheShape(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		s := w.scene(t, earth)
		s.floor()
		diamond := s.add(archetypes.Body(physics.Box(20, 20), turned(math.Pi/4)), 0, -50)
		s.run(90)
		s.nearVec("position", diamond.position(), vec(0, -10*math.Sqrt2), 0.1)
		s.near("angle", diamond.angle(), math.Pi/4, 0)
	})
}

func TestZeroMassComesFromTheArea(t *testing.T) {
	for _, c := range []struct {
		archetype     archetypes.Archetype
		mass, inertia float64
	}{
		{archetypes.Rigid(physics.Box(20, 30)), 600, 600 * 1300 / 12.0},
		{archetypes.Rigid(physics.Box(20, 30).Offset(50, 9)), 600, 600 * 1300 / 12.0},
		{archetypes.Rigid(physics.Circle(10)), 100 * math.Pi, 5000 * math.Pi},
		{archetypes.Rigid(physics.Circle(10), weighing(4)), 4, 200},
		{archetypes.Body(physics.Circle(10), weighing(4)), 4, 0},
		{archetypes.Particle(), 1, 0},
	} {
		s := asWritten.scene(t, space)
		b := s.add(c.archetype.With(archetypes.Set(components.Force, vec(1200, 0))), 0, 0)
		given := read(b, components.Mass)
		s.near("mass", systems.BodyOf(b.entry()).Mass, c.mass, exact)
		s.near("inertia", systems.BodyOf(b.entry()).Inertia, c.inertia, exact)
		s.run(60)
		s.nearVec("velocity", b.velocity(), vec(1200/c.mass, 0), exact)
		s.near("the Mass component", read(b, components.Mass), given, 0)
	}
}

func TestAnOffsetShapeTurnsAboutItsCentreOfMass(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		s, offset := w.scene(t, earth), vec(30, -10)
		b := s.add(archetypes.Rigid(physics.Box(20, 8).Offset(offset.X, offset.Y), moving(40, -300), spinning(5)), 0, 0)
		s.run(90, func() {
			centre := parabola(offset, vec(40, -300), earth.Gravity, s.now)
			s.nearVec("position", b.position(), centre.Sub(offset.Rotate(5*s.now)), exact)
			s.nearVec("the centre", s.fromWorld(systems.BodyOf(b.entry()).Center), centre, exact)
			s.nearVec("the centre by its pose", s.fromWorld(systems.PoseOf(b.entry()).ToWorld(s.direction(offset))), centre, exact)
			s.nearVec("velocity", b.velocity(), vec(40, -300+gravity*s.now), exact)
		})
	})
}

func TestAKinematicBodyTurnsAboutItsPosition(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		s := w.scene(t, space)
		arm := s.add(archetypes.Platform(physics.Box(100, 4).Offset(50, 0), elastic, spinning(2)), 0, 0)
		at := vec(80, 0).Rotate(1)
		ball := s.add(archetypes.Rigid(physics.Circle(6), elastic), at.X, at.Y)
		s.run(30)
		angle := 1 - math.Asin(8.0/80)
		s.near("the time of impact", s.expect(1, systems.ContactBegan)[0].when, angle/2, exact)
		s.nearVec("the ball's velocity", ball.velocity(), vec(0, 2*2*math.Sqrt(80*80-8*8)).Rotate(angle), 1e-4)
		s.nearVec("the arm", arm.position(), vec(0, 0), exact)
		s.near("its angle", arm.angle(), 1, exact)
	})
}

func TestAnOffsetLetsTheFeetBeTheOrigin(t *testing.T) {
	everyVariant(t, func(t *testing.T, w variant) {
		for _, turns := range []bool{false, true} {
			s := w.scene(t, earth)
			s.floor()
			hero := s.add(dynamic(turns, heroBox.Offset(6, -12)), 5, -40)
			s.run(90)
			s.nearVec("position", hero.position(), vec(5, 0), 0.1)
		}
	})
}
