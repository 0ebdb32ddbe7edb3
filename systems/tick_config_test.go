package systems_test

// Settings, and the panics that answer a wrong set-up.

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// expectPanic fails unless do panics on purpose, with a message that has one of the words.
func expectPanic(t *testing.T, do func(), words ...string) {
	t.Helper()
	defer func() {
		t.Helper()
		value := recover()
		if _, crashed := value.(runtime.Error); value == nil || crashed {
			t.Fatalf("recovered %v, want a panic that names one of %q", value, words)
		}
		message := fmt.Sprint(value)
		if !slices.ContainsFunc(words, func(word string) bool { return strings.Contains(message, word) }) {
			t.Errorf("the panic says %q, and names none of %q", message, words)
		}
	}()
	do()
}

func TestSystemsOutOfOrderPanicWithTheirNames(t *testing.T) {
	names := map[rune]string{'G': "Gravity", 'I': "Integrate", 'B': "Broadphase", 'N': "Narrowphase", 'W': "Rewind", 'R': "Resolve"}
	for _, c := range []struct{ order, blamed string }{
		{"B", "B"}, {"R", "R"}, {"GBI", "B"}, {"IGBNWR", "GB"}, {"GINBWR", "N"}, {"GIBWR", "W"},
		{"GIBNRW", "RW"}, {"GIBNWRR", "R"}, {"GIBBNWR", "B"}, {"RWNBIG", "R"},
	} {
		t.Run(c.order, func(t *testing.T) {
			var list []ecs.System
			for _, letter := range c.order {
				list = append(list, sixSystems[strings.IndexRune("GIBNWR", letter)])
			}
			var words []string
			for _, letter := range c.blamed {
				words = append(words, names[letter])
			}
			s := asWritten.scene(t, earth, list...)
			s.add(archetypes.Body(heroBox), 0, 0)
			expectPanic(t, func() { s.run(2) }, words...)
		})
	}
}

func TestABadConfigPanicsWithTheFieldsName(t *testing.T) {
	try := func(field string, value float64, cfg systems.Config) {
		t.Run(fmt.Sprint(field, " ", value), func(t *testing.T) {
			expectPanic(t, func() { systems.Install(newGame(), cfg) }, field)
			expectPanic(t, func() { systems.Configure(newGame().World, cfg) }, field)
		})
	}
	for _, x := range []float64{math.NaN(), math.Inf(1), math.Inf(-1), -1} {
		try("TickRate", x, systems.Config{TickRate: x})
		try("UnitsPerMeter", x, systems.Config{UnitsPerMeter: x})
		if x != -1 {
			try("Gravity", x, systems.Config{Gravity: vec(x, 0)})
			try("Gravity", x, systems.Config{Gravity: vec(0, x)})
		}
	}
	for _, x := range []float64{5e-324, 1e-4, 1e7, math.MaxFloat64} {
		try("TickRate", x, systems.Config{TickRate: x})
		try("UnitsPerMeter", x, systems.Config{UnitsPerMeter: x})
	}
	try("Gravity", 2e9, systems.Config{Gravity: vec(-2*systems.MaxAcceleration, 0)})
	try("Workers", -1, systems.Config{Workers: -1})
}

func TestTheZeroConfigHasItsDefaults(t *testing.T) {
	game := newGame()
	systems.Install(game, systems.Config{})
	game.Update()
	got := systems.Settings(game.World)
	if got.TickRate != 60 || got.UnitsPerMeter != 100 || got.NoSleep || got.Gravity != (physics.Vec2{}) {
		t.Errorf("Settings gave %+v", got)
	}
	if got := systems.TickDuration(game.World); got != dt {
		t.Errorf("a tick lasts %g", got)
	}
}

func TestSettingsCanChangeBetweenTicks(t *testing.T) {
	s := asWritten.scene(t, earth)
	s.rect(100, 0, 200, 10)
	crate := s.stack(1, 20, 150)[0]
	b := s.add(archetypes.Body(heroBox), 0, 0)
	s.run(60)
	cfg := systems.Settings(s.world)
	cfg.TickRate = 144
	systems.Configure(s.world, cfg)
	s.run(144)
	s.nearVec("the falling body", b.position(), vec(0, 2*gravity), exact)
	s.nearVec("the resting body", crate.position(), crate.start, 0.1)
	s.expect(1, systems.ContactBegan)
	s.expect(0, systems.ContactEnded)
}

func TestAWorldInMetresBehavesAsOneInPixels(t *testing.T) {
	metres := systems.Config{Gravity: vec(0, 9.8), UnitsPerMeter: 1}
	twoVariants(t, func(t *testing.T, w variant) {
		w.shift = w.shift.Scale(0.01)
		s := w.scene(t, metres)
		s.rect(-100, 0, 100, 1)
		crates := s.stack(5, 0.32, 0)
		ball := s.add(archetypes.Rigid(physics.Circle(0.1), surface(0.6, 0.5)), 2, -1.1)
		s.rect(5, -50, 5.02, -1)
		bullet := s.add(archetypes.Rigid(physics.Circle(0.02), moving(1000, 0)), 3, -20)
		s.rect(-5, -3, -4, -2)
		passer := s.add(archetypes.Body(physics.Circle(0.1)), -3.8995, -4)
		s.run(45)
		s.near("the first apex", -0.1-ball.position().Y+ball.velocity().LengthSquared()/(2*9.8), 0.25, 1e-8)
		s.nearVec("the body that missed by half a millimetre", passer.position(), vec(-3.8995, -4+9.8*0.75*0.75/2), 1e-8)
		s.expect(0, systems.ContactBegan, passer)
		s.atMost("the bullet's x", bullet.position().X, 4.985)
		s.run(135)
		s.atLeast("the number of bounces", float64(len(s.events(systems.ContactBegan, ball))), 5)
		s.nearVec("the ball", ball.position(), vec(2, -0.1), 0.001)
		s.runUntilAsleep(crates...)
		s.nearVec("the top crate", crates[4].position(), crates[4].start, 0.005)

		// 0.5 is slow in pixels, and far too fast to sleep in metres.
		slider := s.add(archetypes.Body(physics.Box(0.2, 0.2), surface(0.0001, 0), moving(0.5, 0)), 20, -0.1)
		s.run(120)
		s.near("the slider's speed", slider.velocity().X, 0.5-2*9.8*math.Sqrt(0.6*0.0001), 0.005)
	})
}
