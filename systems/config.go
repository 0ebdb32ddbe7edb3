package systems

// Setting a world up.

import (
	"fmt"
	"log/slog"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/physics"
)

// Config is a world's settings. The zero value works.
type Config struct {
	// Gravity is in units per second². The default is none.
	Gravity physics.Vec2
	// TickRate is how many ticks, which are calls of Update, make a second of
	// the simulation: 1 to 100,000. The default is 60.
	TickRate float64
	// UnitsPerMeter scales every tolerance and default length: 0.001 to 1e6. The
	// default, 100, suits pixels. Use 1 for a world in metres.
	UnitsPerMeter float64
	// Workers is the most goroutines that a large tick is spread over. 1 keeps it
	// on the caller's. The default is one for each core. Results do not depend on it.
	Workers int
	// NoSleep keeps bodies at rest awake.
	NoSleep bool
	// OnError is given a [*BadValue] for each entity that has to sit out. The
	// default logs it with log/slog.
	OnError func(error)
}

// Install configures the game's world and adds every system to the game, in order.
func Install(game *ecs.ECS, cfg Config) {
	Configure(game.World, cfg)
	s := stateOf(game.World)
	if s.installed == game {
		panic("systems: Install was called twice, which would run two ticks in each Update; use Configure to change settings")
	}
	s.installed = game
	for _, system := range []ecs.System{Characters, Gravity, Integrate, Broadphase, Narrowphase, Rewind, Resolve} {
		game.AddSystem(system)
	}
}

// Configure prepares a world for the systems. Call it again to change any
// setting but UnitsPerMeter, from the next tick on.
func Configure(world donburi.World, cfg Config) {
	cfg = cfg.complete()
	s := findState(world)
	if s == nil {
		s = newState(world, cfg.UnitsPerMeter)
	} else if s.config.UnitsPerMeter != cfg.UnitsPerMeter {
		panic(fmt.Sprintf("systems: Config.UnitsPerMeter cannot change from %g to %g; start from Settings(world), or make a new world",
			s.config.UnitsPerMeter, cfg.UnitsPerMeter))
	}
	s.config = cfg
}

// complete fills in the defaults, and panics on a bad field.
func (c Config) complete() Config {
	if c.TickRate == 0 {
		c.TickRate = 60
	}
	if c.UnitsPerMeter == 0 {
		c.UnitsPerMeter = 100
	}
	if c.OnError == nil {
		c.OnError = func(err error) { slog.Error(err.Error()) }
	}
	if fault := c.fault(); fault != "" {
		panic("systems: " + fault)
	}
	return c
}

// fault describes the first bad field of a complete Config, if it has one.
func (c *Config) fault() string {
	switch {
	case !within(c.Gravity, MaxAcceleration):
		return fmt.Sprintf("Config.Gravity is %v; keep each part within ±%g", c.Gravity, MaxAcceleration)
	case !(c.TickRate >= 1 && c.TickRate <= 1e5):
		return fmt.Sprintf("Config.TickRate is %g; give 1 to 100,000 ticks a second, or 0 for 60", c.TickRate)
	case !(c.UnitsPerMeter >= 1e-3 && c.UnitsPerMeter <= 1e6):
		return fmt.Sprintf("Config.UnitsPerMeter is %g; give 0.001 to 1e6, or 0 for 100", c.UnitsPerMeter)
	case c.Workers < 0:
		return fmt.Sprintf("Config.Workers is %d; give 1 or more, or 0 for one to a core", c.Workers)
	}
	return ""
}

// Settings returns a world's Config, with the defaults filled in.
func Settings(world donburi.World) Config { return stateOf(world).config }

// SetGravity changes gravity from the next tick on, which wakes what it acts
// on. A bad value is reported to OnError and changes nothing.
func SetGravity(world donburi.World, gravity physics.Vec2) {
	s := stateOf(world)
	if !within(gravity, MaxAcceleration) {
		s.refuse(donburi.Null, "SetGravity", gravity, beyond(MaxAcceleration))
		return
	}
	s.config.Gravity = gravity
}

// SetTimeScale makes each tick simulate scale times as long: below 1 is slow
// motion, and 0 is a pause. It may be up to 16. A bad value is reported to
// OnError and changes nothing.
func SetTimeScale(world donburi.World, scale float64) {
	s := stateOf(world)
	if !validTimeScale(scale) {
		s.refuse(donburi.Null, "SetTimeScale", scale, "it must be 0, or 1e-6 to 16")
		return
	}
	s.timeScale = scale
}

func validTimeScale(scale float64) bool { return scale == 0 || scale >= 1e-6 && scale <= 16 }

// TickDuration returns the seconds that the next tick simulates.
func TickDuration(world donburi.World) float64 { return stateOf(world).tickDuration() }
