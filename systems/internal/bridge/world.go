package bridge

// The state that Tendon keeps in a donburi world, and its settings.

import (
	"cmp"
	"fmt"
	"log/slog"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/internal/ecsstore"
	"github.com/tendon2d/tendon/internal/invariants"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/area"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/engine"
	"github.com/tendon2d/tendon/systems/internal/query"
)

// World is the simulation of one donburi world.
type World struct {
	Donburi  donburi.World
	Config   Config // with the defaults filled in
	Entities Entities
	// Installed is the game to which systems.Install has added the systems.
	Installed *ecs.ECS
	// OnStageEnd, if set, is told when each stage of Tick ends, so that a game can time them.
	OnStageEnd func(stage string)
	// Holder is the entity that holds the World.
	Holder donburi.Entity
	// Snapshots and Checkpoints are the working memory of two packages whose types this one cannot name.
	Snapshots, Checkpoints any
	// Restoring says that a restore is changing the world, and may be running the game's callbacks.
	Restoring bool

	engine     *engine.World
	timeScale  float64
	tick       tickState
	compaction compaction
	extensions extensions
	revisions  uint64 // the clock of those in the trackers and tables
	tap        tap
	rule       ruleState
	bodies     bodySet
	joints     jointSet
	forces     []Force // for the next tick
	events     []Event // of the last tick
	faults     []Fault // not yet reported
	newError   func(Fault) error

	// These are kept so that repeated calls allocate nothing.
	filter          query.Filter
	launched        area.Subject
	radialHits      []Hit
	pushes          []query.Push
	kin             []donburi.Entity // by id: itself, while Parts is finding its family
	family, weighed []donburi.Entity
	transforms      *donburi.Query
}

// Config has the fields of systems.Config.
type Config = struct {
	Gravity                 physics.Vec2
	TickRate, UnitsPerMeter float64
	Workers                 int
	NoSleep                 bool
	OnError                 func(error)
}

var worldComponent = donburi.NewComponentType[*World]().SetName("Tendon")

// Find returns the simulation of a world, or nil if it has not been configured.
func Find(world donburi.World) *World {
	for i, archetype := range world.Archetypes() {
		if archetype.Count() > 0 && archetype.Layout().HasComponent(worldComponent) {
			store := world.StorageAccessor().Components.Storage(worldComponent)
			return *(**World)(store.Component(FirstRow(store.Component, i)))
		}
	}
	return nil
}

// Of is like Find, but panics if the world has not been configured.
func Of(world donburi.World) *World {
	w := Find(world)
	if w == nil {
		panic("systems: this world is not set up; call systems.Install or systems.Configure first, and do not remove the entity that they create")
	}
	return w
}

// Configure creates a world's simulation or changes its settings, and panics on
// a bad one. newError makes the errors that cfg.OnError is given.
func Configure(world donburi.World, cfg Config, newError func(Fault) error) *World {
	cfg.TickRate = cmp.Or(cfg.TickRate, 60)
	cfg.UnitsPerMeter = cmp.Or(cfg.UnitsPerMeter, 100)
	if cfg.OnError == nil {
		cfg.OnError = func(err error) { slog.Error(err.Error()) }
	}
	if err := CheckConfig(cfg); err != nil {
		panic("systems: " + err.Error())
	}
	ecsstore.Require()
	w := Find(world)
	if w == nil {
		w = newWorld(world, cfg.UnitsPerMeter)
	} else if w.Config.UnitsPerMeter != cfg.UnitsPerMeter {
		panic(fmt.Sprintf("systems: Config.UnitsPerMeter cannot change from %g to %g; start from Settings(world), or make a new world",
			w.Config.UnitsPerMeter, cfg.UnitsPerMeter))
	}
	w.Config, w.newError = cfg, newError
	return w
}

func newWorld(world donburi.World, unitsPerMeter float64) *World {
	w := &World{Donburi: world, timeScale: 1, engine: engine.New(unitsPerMeter)}
	w.bodies.world, w.joints.world = w, w
	w.bodies.grids = map[collider.ID]seenGrid{}
	w.engine.Publish = w.bodies.publish
	w.filter.Accept = w.accepts
	w.Holder = world.Create(worldComponent)
	worldComponent.SetValue(world.Entry(w.Holder), w)
	w.Entities.watch(world)
	return w
}

func init() {
	invariants.Watch = func(world donburi.World, onFault func(error)) { Of(world).engine.OnFault = onFault }
}

// CheckConfig describes the first bad field of a Config whose defaults are filled in.
func CheckConfig(c Config) error {
	switch {
	case !within(c.Gravity, MaxAcceleration):
		return fmt.Errorf("Config.Gravity is %v; keep each part within ±%g", c.Gravity, MaxAcceleration)
	case !(c.TickRate >= 1 && c.TickRate <= 1e5):
		return fmt.Errorf("Config.TickRate is %g; give 1 to 100,000 ticks a second, or 0 for 60", c.TickRate)
	case !(c.UnitsPerMeter >= 1e-3 && c.UnitsPerMeter <= 1e6):
		return fmt.Errorf("Config.UnitsPerMeter is %g; give 0.001 to 1e6, or 0 for 100", c.UnitsPerMeter)
	case c.Workers < 0:
		return fmt.Errorf("Config.Workers is %d; give 1 or more, or 0 for one to a core", c.Workers)
	}
	return nil
}

// SetGravity changes Config.Gravity, or reports a bad value.
func (w *World) SetGravity(gravity physics.Vec2) {
	if within(gravity, MaxAcceleration) || w.Check("SetGravity").reject(gravity, beyond(MaxAcceleration)) {
		w.Config.Gravity = gravity
	}
}

// SetTimeScale changes the time scale, or reports a bad value.
func (w *World) SetTimeScale(scale float64) {
	if ValidTimeScale(scale) || w.Check("SetTimeScale").reject(scale, "it must be 0, or 1e-6 to 16") {
		w.timeScale = scale
	}
}

// ValidTimeScale reports whether SetTimeScale accepts a scale.
func ValidTimeScale(scale float64) bool { return scale == 0 || scale >= 1e-6 && scale <= 16 }

// TickDuration returns the seconds that the next tick simulates.
func (w *World) TickDuration() float64 { return w.timeScale / w.Config.TickRate }
