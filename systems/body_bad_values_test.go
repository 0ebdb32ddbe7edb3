package systems_test

// An entity with a bad value is skipped and reported once, and the value never spreads.

import (
	"errors"
	"fmt"
	"log"
	"log/slog"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// A fault puts one bad value in one component.
type fault struct {
	name, component string
	spoil           func(*donburi.Entry) (mend func())
}

// replacing is the fault of giving a component other data, which may be nil.
func replacing[T any](c *donburi.ComponentType[T], name string, bad func(good T) *T) fault {
	return fault{c.Name() + " " + name, c.Name(), func(entry *donburi.Entry) func() {
		entry.AddComponent(c)
		good := c.GetValue(entry)
		c.Set(entry, bad(good))
		return func() { c.Set(entry, &good) }
	}}
}

func nilData[T any](c *donburi.ComponentType[T]) fault {
	return replacing(c, "nil", func(T) *T { return nil })
}

// numberFaults tries NaN, both infinities and the given values in one field.
func numberFaults[T any](c *donburi.ComponentType[T], name string, field func(*T) *float64, values ...float64) (faults []fault) {
	for _, x := range append(values, math.NaN(), math.Inf(1), math.Inf(-1)) {
		faults = append(faults, replacing(c, fmt.Sprintf("%s=%g", name, x), func(value T) *T {
			*field(&value) = x
			return &value
		}))
	}
	return faults
}

func scalarFaults(c *donburi.ComponentType[float64], values ...float64) []fault {
	return append(numberFaults(c, "", func(x *float64) *float64 { return x }, values...), nilData(c))
}

func vectorFaults(c *donburi.ComponentType[physics.Vec2], tooLarge float64) []fault {
	return slices.Concat(
		numberFaults(c, "X", func(v *physics.Vec2) *float64 { return &v.X }, tooLarge, -huge),
		numberFaults(c, "Y", func(v *physics.Vec2) *float64 { return &v.Y }, -tooLarge, huge),
		[]fault{nilData(c)})
}

const huge = 1e300

func shapeFaults() []fault {
	concave, _ := physics.Polygon(vec(0, 0), vec(10, 0), vec(2, 2), vec(0, 10))
	faults := []fault{nilData(components.Shape)}
	for i, shape := range []physics.Shape{{}, physics.Circle(-1), physics.Box(math.NaN(), 1), physics.Capsule(huge, 1), concave} {
		faults = append(faults, replacing(components.Shape, fmt.Sprint("invalid ", i), func(physics.Shape) *physics.Shape { return &shape }))
	}
	return faults
}

// surfaceFaults are those that matter to static bodies too.
func surfaceFaults() []fault {
	return slices.Concat(
		vectorFaults(components.Position, 1.01e9),
		scalarFaults(components.SurfaceSpeed, huge, -huge),
		scalarFaults(components.RollingResistance, -0.1, huge),
		numberFaults(components.Material, "Friction", func(m *physics.Material) *float64 { return &m.Friction }, -0.1, huge),
		numberFaults(components.Material, "Restitution", func(m *physics.Material) *float64 { return &m.Restitution }, -0.1, 1.01),
		numberFaults(components.OneWay, "Side.X", func(o *components.OneWayData) *float64 { return &o.Side.X }),
		numberFaults(components.OneWay, "Side.Y", func(o *components.OneWayData) *float64 { return &o.Side.Y }),
		[]fault{nilData(components.Material), nilData(components.OneWay), nilData(components.Layers)})
}

func motionFaults() []fault {
	return slices.Concat(
		vectorFaults(components.Velocity, 1.01e7),
		vectorFaults(components.Acceleration, huge),
		vectorFaults(components.Force, huge),
		scalarFaults(components.Rotation, huge),
		scalarFaults(components.AngularVelocity, huge, -huge),
		scalarFaults(components.Mass, -1, 0.9e-9, 1.1e15),
		scalarFaults(components.Torque, huge, -huge),
		scalarFaults(components.GravityScale, huge, -huge),
		numberFaults(components.Damping, "Linear", func(d *components.DampingData) *float64 { return &d.Linear }, -0.1, huge),
		numberFaults(components.Damping, "Angular", func(d *components.DampingData) *float64 { return &d.Angular }, -0.1, huge),
		[]fault{nilData(components.Damping)})
}

// reporting returns a scene that keeps what OnError gets.
func reporting(t *testing.T, cfg systems.Config) (*scene, *[]error) {
	reports := new([]error)
	cfg.OnError = func(err error) { *reports = append(*reports, err) }
	return asWritten.scene(t, cfg), reports
}

// expectReports fails unless there are count reports, of which the last blames this component of b.
func (s *scene) expectReports(reports []error, count int, b *body, component string) {
	s.t.Helper()
	s.require(len(reports) == count, "OnError got %q, want %d", reports, count)
	var bad *systems.BadValue
	s.require(errors.As(reports[count-1], &bad), "OnError got a %T", reports[count-1])
	s.require(bad.Entity == b.entity() && bad.Component == component, "%#v does not blame %s of %v", bad, component, b.entity())
	s.require(bad.Value != "" && bad.Reason != "" && strings.Contains(bad.Error(), component), "%#v says too little: %v", bad, bad)
}

// placeAndPace prints a body's Position and Velocity, which may be nil or NaN.
func placeAndPace(b *body) string {
	return fmt.Sprint(components.Position.Get(b.entry()), components.Velocity.Get(b.entry()))
}

func TestABadBodyIsSkippedAndRejoinsWhenMended(t *testing.T) {
	t.Parallel()
	// The victim tops a stack, under a ball that will fall through its place.
	build := func(t *testing.T, withVictim bool) (s *scene, reports *[]error, victim *body, others []*body) {
		s, reports = reporting(t, earth)
		s.floor()
		others = s.stack(3, 32, 0)
		if withVictim {
			victim = s.add(archetypes.Rigid(physics.Box(32, 32)), 1, -112)
		}
		return s, reports, victim, append(others, s.add(archetypes.Rigid(physics.Circle(8), surface(0.6, 0.5)), 5, -200))
	}
	trace := func(s *scene, others []*body) (bits [][6]uint64) {
		s.run(40, func() {
			for _, b := range others {
				bits = append(bits, b.bits())
			}
		})
		return bits
	}
	for _, ticksBefore := range []int{0, 10} {
		s, _, victim, others := build(t, ticksBefore > 0)
		if s.run(ticksBefore); victim != nil {
			victim.remove()
		}
		without := trace(s, others)
		for _, f := range slices.Concat(surfaceFaults(), shapeFaults(), motionFaults()) {
			t.Run(fmt.Sprintf("%s after %d ticks", f.name, ticksBefore), func(t *testing.T) {
				s, reports, victim, others := build(t, true)
				s.run(ticksBefore)
				mend := f.spoil(victim.entry())
				before := placeAndPace(victim)
				s.require(slices.Equal(trace(s, others), without), "the others moved differently from a run without it")
				s.expectReports(*reports, 1, victim, f.component)
				s.require(placeAndPace(victim) == before, "it changed from %s to %s", before, placeAndPace(victim))
				s.expect(len(s.events(systems.ContactBegan, victim)), systems.ContactEnded, victim)
				s.require(!math.IsNaN(systems.Stats(s.world).Energy), "the statistics are NaN")

				if mend(); f.component == "OneWay" { // solid from below, so that it can land
					write(victim, components.OneWay, components.OneWayData{Side: vec(0, 1)})
				}
				victim.setPosition(-300, -50)
				s.run(40)
				s.near("once mended, y", victim.position().Y, -16, 0.1)
				s.expectReports(*reports, 1, victim, f.component)

				f.spoil(victim.entry())
				s.run(2)
				s.expectReports(*reports, 2, victim, f.component)
			})
		}
	}
}

func TestBadGroundHoldsNothingUntilMended(t *testing.T) {
	try := func(name string, ground archetypes.Archetype, faults []fault) {
		for _, f := range faults {
			t.Run(name+" "+f.name, func(t *testing.T) {
				s, reports := reporting(t, earth)
				ledge := s.add(ground, 0, 0)
				crate := s.stack(1, 12, 24)[0]
				s.runUntilAsleep(crate)
				mend := f.spoil(ledge.entry())
				s.run(30)
				s.expectReports(*reports, 1, ledge, f.component)
				s.expect(1, systems.ContactEnded, ledge, crate)
				s.nearVec("the crate", crate.position(), vec(24, -6+gravity/8), 0.1)

				mend()
				crate.setPosition(24, -30)
				s.run(30)
				s.nearVec("once mended, the crate", crate.position(), crate.start, 0.1)
				s.expectReports(*reports, 1, ledge, f.component)
			})
		}
	}
	block := physics.Box(48, 16).Offset(24, 8)
	try("static", archetypes.Ground(block), slices.Concat(surfaceFaults(), shapeFaults(), scalarFaults(components.Rotation)))
	try("kinematic", archetypes.Platform(block), slices.Concat(vectorFaults(components.Velocity, 1.01e7), scalarFaults(components.AngularVelocity, huge)))
	try("tiles", archetypes.Tiles(must(components.ParseTileGrid(16, 16, nil, "###"))), append(vectorFaults(components.Position, 1.01e9),
		nilData(components.TileMap),
		replacing(components.TileMap, "without a grid", func(components.TileMapData) *components.TileMapData { return &components.TileMapData{} })))
}

func TestValuesAtTheLimitsAreGood(t *testing.T) {
	s := asWritten.scene(t, space)
	far := s.add(archetypes.Rigid(heroBox, moving(-60, 60)), 1e9, -1e9)
	fast := s.add(archetypes.Rigid(physics.Circle(2), elastic, moving(1e7, 0)), 0, 0)
	s.rect(1002, -10, 1004, 10)
	light := s.add(archetypes.Body(heroBox, elastic, weighing(1e-9)), 50, 100)
	heavy := s.add(archetypes.Body(heroBox, elastic, weighing(1e15), moving(100, 0)), 0, 100)
	s.run(60)
	s.nearVec("the far body", far.position(), vec(1e9-60, 60-1e9), 1e-4)
	s.nearVec("the fast body", fast.position(), vec(2000-1e7, 0), 1e-4)
	s.nearVec("the light body's velocity", light.velocity(), vec(200, 0), exact)
	s.nearVec("the heavy body's velocity", heavy.velocity(), vec(100, 0), exact)
}

func TestABodyThatFliesPastTheLimitIsReportedOnce(t *testing.T) {
	s, reports := reporting(t, space)
	b := s.add(archetypes.Rigid(heroBox, moving(6e6, 0)), 1e9-250e3, 0)
	s.run(30)
	s.expectReports(*reports, 1, b, "Position")
	s.near("x", b.position().X, 1e9, 1e5)
}

func TestABadImpulseOrForceDoesNotSpread(t *testing.T) {
	nan := vec(math.NaN(), 0)
	for name, apply := range map[string]func(*donburi.Entry){
		"ApplyImpulse":        func(e *donburi.Entry) { systems.ApplyImpulse(e, nan) },
		"ApplyImpulseAt":      func(e *donburi.Entry) { systems.ApplyImpulseAt(e, vec(1, 1), nan) },
		"ApplyAngularImpulse": func(e *donburi.Entry) { systems.ApplyAngularImpulse(e, math.Inf(1)) },
		"ApplyForce":          func(e *donburi.Entry) { systems.ApplyForce(e, nan) },
		"ApplyForceAt":        func(e *donburi.Entry) { systems.ApplyForceAt(e, vec(1, 1), nan) },
	} {
		t.Run(name, func(t *testing.T) {
			s, reports := reporting(t, earth)
			s.floor()
			crates := s.stack(2, 20, 0)
			s.run(5)
			apply(crates[1].entry())
			s.run(30)
			var bad *systems.BadValue
			s.require(len(*reports) == 1 && errors.As((*reports)[0], &bad) && bad.Entity == crates[1].entity(), "OnError got %q", *reports)
			s.nearVec("the crate below", crates[0].position(), crates[0].start, 0.1)
		})
	}
}

func TestWithoutOnErrorABadValueIsLogged(t *testing.T) {
	logger, writer, flags := slog.Default(), log.Writer(), log.Flags()
	t.Cleanup(func() {
		slog.SetDefault(logger)
		log.SetOutput(writer)
		log.SetFlags(flags)
	})
	var output strings.Builder
	slog.SetDefault(slog.New(slog.NewTextHandler(&output, nil)))
	game := newGame()
	systems.Install(game, earth)
	archetypes.Body(heroBox, weighing(-3)).Spawn(game.World, 0, 0)
	for range 5 {
		game.Update()
	}
	if got := output.String(); strings.Count(got, "\n") != 1 || !strings.Contains(got, "Mass") || !strings.Contains(got, "-3") {
		t.Errorf("the log is %q, want one line that names Mass and -3", got)
	}
}
