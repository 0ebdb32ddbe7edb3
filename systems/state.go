package systems

// What the systems keep in a world, and the order in which they must run.

import (
	"fmt"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/engine"
)

var stateComponent = donburi.NewComponentType[*state]().SetName("Tendon")

type state struct {
	world     donburi.World
	installed *ecs.ECS
	config    Config
	timeScale float64
	engine    *engine.World

	reached   stage // in this tick
	lastStage stage // in the tick before
	paused    bool  // this tick is skipped

	gravity    physics.Vec2 // for the next tick
	gravityRan bool
	steering   bool // Characters has run
	pushes     []push

	intake
	publisher
	lookups
	jointIntake
	events []Event
	summed []*engine.Body // Stats uses it again
	saver  *snapshots     // nil until it is needed
}

// stage is one of the systems that follow each other strictly.
type stage uint8

const (
	beforeFirstTick stage = iota
	integrateStage
	broadphaseStage
	narrowphaseStage
	rewindStage
	resolveStage
)

func (s stage) String() string {
	return [...]string{"nothing", "Integrate", "Broadphase", "Narrowphase", "Rewind", "Resolve"}[s]
}

func newState(world donburi.World, unitsPerMeter float64) *state {
	s := &state{world: world, timeScale: 1, engine: engine.New(unitsPerMeter)}
	s.engine.Publish = s.publish
	stateComponent.SetValue(world.Entry(world.Create(stateComponent)), s)
	s.stampExisting()
	world.OnCreate(func(_ donburi.World, entity donburi.Entity) { s.stamp(entity) })
	return s
}

// stateOf returns the state of a world that has been configured.
func stateOf(world donburi.World) *state {
	s := findState(world)
	if s == nil {
		panic("systems: this world is not set up; call systems.Install or systems.Configure first, and do not remove the entity that they create")
	}
	return s
}

func (s *state) tickDuration() float64 { return s.timeScale / s.config.TickRate }

// stopped reports whether the next tick is to be skipped.
func (s *state) stopped(game *ecs.ECS) bool { return game.IsPaused() || s.timeScale == 0 }

// midTick reports whether more of this tick's systems may be yet to run.
func (s *state) midTick() bool {
	return s.reached != beforeFirstTick && s.reached != resolveStage && s.reached != s.lastStage && !s.paused
}

// enter begins a stage after Integrate. It returns nil if this tick is skipped.
func enter(game *ecs.ECS, next stage) *state {
	s := stateOf(game.World)
	if s.reached != next-1 || s.gravityRan {
		before := s.reached.String()
		if s.gravityRan {
			before = "Gravity"
		}
		panic(fmt.Sprintf("systems: %v ran after %s, but must follow %v; the order is Gravity, Integrate, Broadphase, Narrowphase, Rewind, Resolve",
			next, before, next-1))
	}
	if s.reached = next; s.paused {
		return nil
	}
	return s
}
