package systems

// Setting up a world, and changing its settings.

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/bridge"
)

// Config holds a world's settings. The zero value works.
type Config struct {
	// Gravity is in units per second². The default is no gravity.
	Gravity physics.Vec2
	// TickRate is the number of ticks, or calls of Update, in one second of the
	// simulation. It may be from 1 to 100,000. The default is 60.
	TickRate float64
	// UnitsPerMeter scales every tolerance and default length. It may be from 0.001
	// to 1e6. The default, 100, suits a world in pixels. Use 1 for a world in metres.
	UnitsPerMeter float64
	// Workers is the largest number of goroutines that a large tick may use. With 1,
	// the tick runs on the caller's goroutine. The default is one for each core.
	// The results do not depend on it.
	Workers int
	// NoSleep keeps bodies awake when they are at rest.
	NoSleep bool
	// OnError receives a [*BadValue] for each entity that is skipped because of an
	// invalid value, and for each invalid argument. The default logs it with log/slog.
	OnError func(error)
}

// Install configures the game's world and adds every system to the game, in
// order. It panics if it is called twice for one game.
func Install(game *ecs.ECS, cfg Config) {
	w := bridge.Configure(game.World, cfg, newBadValue)
	if w.Installed == game {
		panic("systems: Install was called twice, which would run two ticks in each Update; use Configure to change settings")
	}
	w.Installed = game
	game.AddSystem(func(game *ecs.ECS) { bridge.Of(game.World).Tick(game.IsPaused()) })
}

// Configure prepares a world for the systems. Call it again to change any setting
// except UnitsPerMeter, from the next tick on. It panics on an invalid setting.
func Configure(world donburi.World, cfg Config) { bridge.Configure(world, cfg, newBadValue) }

// Settings returns a world's Config, with the defaults filled in.
func Settings(world donburi.World) Config { return bridge.Of(world).Config }

// SetGravity changes gravity from the next tick on, which wakes the bodies that
// it acts on. An invalid value is reported to OnError and changes nothing.
func SetGravity(world donburi.World, gravity physics.Vec2) { bridge.Of(world).SetGravity(gravity) }

// SetTimeScale multiplies the time that each tick simulates. A scale below 1 gives
// slow motion, and 0 pauses the simulation. The largest scale is 16. An invalid
// value is reported to OnError and changes nothing.
func SetTimeScale(world donburi.World, scale float64) { bridge.Of(world).SetTimeScale(scale) }

// TickDuration returns the number of seconds that the next tick will simulate.
func TickDuration(world donburi.World) float64 { return bridge.Of(world).TickDuration() }
