package platformer

// The hero: its body, its controls, its predicted arc and the camera that follows it.

import (
	"fmt"
	"math"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// HeroHeight is the hero's height at a scale of 1.
const HeroHeight = 30

// Config returns the physics for a hero of the given scale.
func Config(scale float64) systems.Config {
	return systems.Config{Gravity: scene.XY(0, 1800*scale), UnitsPerMeter: 100 * scale}
}

// HeroShape returns the body of a hero of the given scale.
func HeroShape(scale float64) physics.Shape { return physics.Box(22*scale, HeroHeight*scale) }

// Hero returns the player's archetype.
func Hero(scale float64) archetypes.Archetype {
	return archetypes.Player(HeroShape(scale), scene.Named("player"), scene.Hidden(), scene.Trailed(), passable(),
		archetypes.Set(components.Character, components.CharacterData{Speed: 240 * scale, JumpHeight: 112 * scale}))
}

// Keys lists the controls that Steer obeys.
func Keys() []scene.Key {
	return []scene.Key{
		{Name: "← →", Does: "run"}, {Name: "Space", Does: "jump"}, {Name: "↑ ↓", Does: "climb, swim, drop"},
		{Name: "1 2", Does: "jump height"}, {Name: "3 4", Does: "tick rate"}, {Name: "Click", Does: "send the companion"},
	}
}

// Steer hands this tick's input to the hero.
func Steer(s *scene.Stage, hero *donburi.Entry) {
	character := components.Character.Get(hero)
	character.Move = s.Move()
	atLadder := slices.ContainsFunc(systems.Touching(s.World, hero.Entity(), nil), func(c systems.Contact) bool { return s.Has(c.B, components.Ladder) })
	character.Jump = s.Held(scene.Space) || s.Held(scene.Up) && s.Input.Stick == 0 && !atLadder && !character.Swimming
	character.Drop = s.Held(scene.Down)
	character.Climb = 0
	if s.Held(scene.Up) {
		character.Climb = 1
	} else if s.Held(scene.Down) {
		character.Climb = -1
	}

	config := systems.Settings(s.World)
	notch := 16 * config.UnitsPerMeter / 100
	switch {
	case s.Pressed(scene.One):
		character.JumpHeight = max(character.JumpHeight-notch, 2*notch)
	case s.Pressed(scene.Two):
		character.JumpHeight = min(character.JumpHeight+notch, 14*notch)
	case s.Pressed(scene.Three):
		config.TickRate = max(config.TickRate/2, 15)
		systems.Configure(s.World, config)
	case s.Pressed(scene.Four):
		config.TickRate = min(config.TickRate*2, 240)
		systems.Configure(s.World, config)
	}
}

// Tuning describes the settings that Steer changes.
func Tuning(s *scene.Stage, hero *donburi.Entry) string {
	return fmt.Sprintf("jump %.0f px  ·  %g ticks a second", components.Character.Get(hero).JumpHeight, systems.Settings(s.World).TickRate)
}

// predict returns the hero's flight up to its first hit: the present one or, on the ground, that of a full jump.
func predict(w donburi.World, hero *donburi.Entry) systems.Arc {
	launch := systems.Launch{
		Shape:    components.Shape.GetValue(hero),
		Position: components.Position.GetValue(hero),
		Velocity: components.Velocity.GetValue(hero),
		Filter:   systems.Filter{Skip: hero.Entity(), Ignore: companionLayer},
	}
	if character := components.Character.Get(hero); character.Grounded {
		launch.Velocity.Y = physics.LaunchToHeight(character.JumpHeight, systems.Settings(w).Gravity).Y
	}
	return systems.Predict(w, launch, 1.5)
}

// DrawArc paints the hero's predicted flight, and a ghost where it ends.
func DrawArc(s *scene.Stage, c *paint.Canvas, hero *donburi.Entry) {
	const pieces = 48
	if character := components.Character.Get(hero); character.Climbing || character.Swimming {
		return
	}
	arc, color := predict(s.World, hero), paint.Gold
	if components.Character.Get(hero).Grounded {
		color = color.Fade(0.4)
	}
	for i := range pieces {
		c.Line(arc.At(arc.Duration*float64(i)/pieces), arc.At(arc.Duration*float64(i+1)/pieces), 2/c.Camera.Zoom, color)
	}
	if arc.Hit.Entity != donburi.Null {
		ghost := components.Shape.Get(hero).Bounds(physics.Pose{Position: arc.At(arc.Duration)})
		c.Rect(ghost, ghost.Size().X/4, color.Fade(0.25))
	}
}

// Follow eases the camera toward the hero, and keeps it within bounds.
func Follow(s *scene.Stage, hero *donburi.Entry, bounds physics.Bounds, seconds float64) {
	const lag = 0.18 // seconds
	half := s.Camera.View().Size().Scale(0.5)
	within := func(x, low, high float64) float64 {
		if low > high {
			return (low + high) / 2
		}
		return max(low, min(x, high))
	}
	at := s.Pose(hero).Position
	aim := scene.XY(within(at.X+half.X/5, bounds.Min.X+half.X, bounds.Max.X-half.X), within(at.Y, bounds.Min.Y+half.Y, bounds.Max.Y-half.Y))
	s.Camera.Center = s.Camera.Center.Lerp(aim, 1-math.Exp(-seconds/lag))
}
