// Package basics holds the scenes that can be checked with pencil and paper, and a pyramid.
package basics

import (
	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// Scenes lists the scenes, simplest first.
func Scenes() []scene.Scene {
	return []scene.Scene{drift(), throw(), collide(), ground(), boxes(), pyramid()}
}

// launch spawns a body that leaves a trail.
func launch(s *scene.Stage, body archetypes.Archetype, name string, color paint.Color, at, velocity physics.Vec2) {
	body.With(scene.Named(name), scene.Colored(color), scene.Trailed(), archetypes.Set(components.Velocity, velocity)).Spawn(s.World, at.X, at.Y)
}

func elastic() archetypes.Option {
	return archetypes.Set(components.Material, physics.Material{Restitution: 1})
}

func elasticBody(shape physics.Shape, mass float64) archetypes.Archetype {
	return archetypes.Body(shape, elastic(), archetypes.Set(components.Mass, mass))
}

func strongGravity() systems.Config { return systems.Config{Gravity: scene.XY(0, 7200)} }

func drift() scene.Scene {
	return scene.Scene{
		Name: "drift", About: "Without mass, a body keeps to a straight line",
		View: scene.Area(0, 0, 500, 500), Loop: 4,
		Build: func(s *scene.Stage) {
			s.DrawBack = graphPaper
			launch(s, archetypes.Platform(physics.Box(50, 50)), "box", paint.Coral, scene.XY(25, 25), scene.XY(30, 108))
			launch(s, archetypes.Platform(physics.Circle(30)), "circle", paint.Sky, scene.XY(400, 400), scene.XY(-120, -72))
		},
	}
}

func throw() scene.Scene {
	return scene.Scene{
		Name: "throw", About: "Every tick lies exactly on the parabola",
		View: scene.Area(0, 20, 550, 540), Config: strongGravity(), Pace: 0.2, Loop: 0.75,
		Build: func(s *scene.Stage) {
			s.DrawBack = graphPaper
			launch(s, archetypes.Body(physics.Box(50, 50)), "box", paint.Coral, scene.XY(75, 475), scene.XY(600, -2400))
		},
	}
}

func collide() scene.Scene {
	return scene.Scene{
		Name: "collide", About: "An elastic impact, at its true time between two ticks",
		View: scene.Area(0, 150, 750, 650), Config: strongGravity(), Pace: 0.15, Loop: 0.6,
		Build: func(s *scene.Stage) {
			s.DrawBack = graphPaper
			launch(s, elasticBody(physics.Box(50, 50), 10), "box", paint.Coral, scene.XY(75, 475), scene.XY(600, -1800))
			launch(s, elasticBody(physics.Circle(50), 2.5), "circle", paint.Sky, scene.XY(500, 400), scene.XY(-1200, -1260))
		},
	}
}

func ground() scene.Scene {
	return scene.Scene{
		Name: "ground", About: "Bounces that lose no energy",
		View: scene.Area(-100, -100, 1700, 500), Config: strongGravity(), Pace: 0.2, Loop: 1.2,
		Build: func(s *scene.Stage) {
			s.DrawBack = graphPaper
			archetypes.Ground(physics.Box(4000, 100), elastic()).Spawn(s.World, 0, 450)
			launch(s, elasticBody(physics.Box(50, 50), 10), "box", paint.Coral, scene.XY(75, 325), scene.XY(600, -1500))
			launch(s, elasticBody(physics.Circle(50), 2.5), "circle", paint.Sky, scene.XY(500, 300), scene.XY(-1200, -1260))
		},
	}
}

func boxes() scene.Scene {
	box := func(size float64) archetypes.Archetype {
		return archetypes.Rigid(physics.Box(size, size), archetypes.Set(components.Material, physics.Material{}))
	}
	return scene.Scene{
		Name: "boxes", About: "Three boxes meet at one instant, and momentum is kept",
		View: scene.Area(0, 0, 600, 450), Loop: 5,
		Build: func(s *scene.Stage) {
			s.DrawBack = graphPaper
			launch(s, box(60), "left", paint.Coral, scene.XY(100, 190), scene.XY(120, 0))
			launch(s, box(40), "right", paint.Sky, scene.XY(500, 230), scene.XY(-120, 0))
			launch(s, box(40), "bottom", paint.Gold, scene.XY(300, 400), scene.XY(0, -120))
		},
	}
}

func pyramid() scene.Scene {
	const rows, size = 20, 32
	return scene.Scene{
		Name: "pyramid", About: "210 boxes come to rest; pull one out",
		View: scene.Area(-500, -rows*size-40, 500, 30), Config: systems.Config{Gravity: scene.XY(0, 980)},
		Build: func(s *scene.Stage) {
			archetypes.Ground(physics.Box(4000, 400)).Spawn(s.World, 0, 200)
			for row := range rows {
				color := paint.Coral.Mix(paint.Gold, float64(row)/(rows-1))
				box := archetypes.Rigid(physics.Box(size, size), scene.Named("box"), scene.Colored(color))
				for i := range rows - row {
					box.Spawn(s.World, float64((2*i-(rows-row-1))*size/2), float64(-row*size-size/2))
				}
			}
		},
	}
}
