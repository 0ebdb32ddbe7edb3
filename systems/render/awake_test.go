package render

// The inspector's answer to why a body is awake, which comes from systems.WhyAwake.

import (
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// stack is two crates on the ground.
type stack struct {
	*ecs.ECS
	ground, lower, upper *donburi.Entry
}

// Each case returns the entity to ask about, and the answer.
func TestWhyAwakeNamesTheReasonAndItsCause(t *testing.T) {
	crate := archetypes.Rigid(physics.Box(20, 20))
	floating := crate.With(archetypes.Set(components.GravityScale, 0.0))
	because := func(reason systems.AwakeReason, cause *donburi.Entry, island int) systems.Awake {
		return systems.Awake{Reason: reason, Cause: cause.Entity(), Island: island}
	}
	for name, c := range map[string]struct {
		ticks int
		build func(stack) (*donburi.Entry, systems.Awake)
	}{
		"asleep": {90, func(s stack) (*donburi.Entry, systems.Awake) { return s.upper, systems.Awake{} }},
		"static": {1, func(s stack) (*donburi.Entry, systems.Awake) { return s.ground, systems.Awake{} }},
		"no body": {1, func(s stack) (*donburi.Entry, systems.Awake) {
			return s.World.Entry(s.World.Create(Sprite)), systems.Awake{}
		}},
		"settling": {20, func(s stack) (*donburi.Entry, systems.Awake) {
			return s.upper, because(systems.AwakeSettling, s.upper, 2)
		}},
		"falling": {5, func(s stack) (*donburi.Entry, systems.Awake) {
			body := crate.Spawn(s.World, 500, 0)
			return archetypes.Collider(physics.Circle(2)).Attach(s.World, body.Entity(), 20, 0), because(systems.AwakeMoving, body, 1)
		}},
		"drifting": {90, func(s stack) (*donburi.Entry, systems.Awake) {
			body := floating.With(archetypes.Set(components.Velocity, physics.V(0.001, 0))).Spawn(s.World, 500, 0)
			return body, because(systems.AwakeDrifting, body, 1)
		}},
		"pushed in every tick": {90, func(s stack) (*donburi.Entry, systems.Awake) {
			s.AddSystem(func(*ecs.ECS) { systems.ApplyForce(s.lower, physics.V(1, 0)) })
			return s.upper, because(systems.AwakeDisturbed, s.lower, 2)
		}},
		"on a lift": {90, func(s stack) (*donburi.Entry, systems.Awake) {
			lift := archetypes.Platform(physics.Box(100, 20), archetypes.Set(components.Velocity, physics.V(5, 0))).Spawn(s.World, 500, 10)
			return crate.Spawn(s.World, 500, -10), because(systems.AwakeCarried, lift, 1)
		}},
		"a lift": {90, func(s stack) (*donburi.Entry, systems.Awake) {
			lift := archetypes.Platform(physics.Box(100, 20), archetypes.Set(components.Velocity, physics.V(5, 0))).Spawn(s.World, 500, 10)
			return lift, because(systems.AwakeMoving, lift, 1)
		}},
		"a lift at rest": {90, func(s stack) (*donburi.Entry, systems.Awake) {
			return archetypes.Platform(physics.Box(100, 20)).Spawn(s.World, 500, 10), systems.Awake{}
		}},
		"motor": {90, func(s stack) (*donburi.Entry, systems.Awake) {
			wheel := crate.Spawn(s.World, 500, 0)
			hinge := archetypes.Hinge(donburi.Null, wheel.Entity(), physics.V(500, 0)).Spawn(s.World)
			components.Joint.Get(hinge).Motor = components.Motor{Speed: 1, MaxForce: 1e9}
			return wheel, because(systems.AwakeMotor, hinge, 1)
		}},
		"tagged": {90, func(s stack) (*donburi.Entry, systems.Awake) {
			s.lower.AddComponent(components.NeverSleep)
			return s.upper, because(systems.AwakeNeverSleep, s.lower, 2)
		}},
		"sleep off": {90, func(s stack) (*donburi.Entry, systems.Awake) {
			systems.Configure(s.World, systems.Config{Gravity: physics.V(0, 1000), NoSleep: true})
			return s.upper, systems.Awake{Reason: systems.AwakeNoSleep, Island: 2}
		}},
	} {
		game := installed(systems.Config{Gravity: physics.V(0, 1000)})
		ground := archetypes.Ground(physics.Box(200, 20)).Spawn(game.World, 0, 10)
		asked, want := c.build(stack{game, ground, crate.Spawn(game.World, 0, -10), crate.Spawn(game.World, 0, -30)})
		for range c.ticks {
			game.Update()
		}
		if got := systems.WhyAwake(game.World, asked.Entity()); got != want {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}
