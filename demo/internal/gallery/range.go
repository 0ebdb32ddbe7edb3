package gallery

// A shooting range. Balloons are sensors, screens are layers that let their own
// colour through, the laser is a ray that mirrors turn, and shells follow a predicted arc.

import (
	"fmt"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

const (
	redScreen uint64 = 2 << iota // layer 1 is everything else
	blueScreen
	shellLayer
)

const (
	gunX, gunY    = 70, 430
	shellRadius   = 6
	balloonRadius = 15
	blastRadius   = 90
)

type gunData struct {
	Target, Pointer physics.Vec2 // the crosshair, and where the mouse last was
	Passes          uint64       // the screen that shots pass through
	Flash           float64      // seconds for which the laser still glows
	Shots, Popped   int
}

var (
	gun     = donburi.NewComponentType[gunData](gunData{Target: xy(520, 300), Passes: redScreen}).SetName("Gun")
	balloon = donburi.NewComponentType[physics.Vec2]().SetName("Balloon") // the place that it bobs about
	mirror  = donburi.NewTag("Mirror")
	shell   = donburi.NewComponentType[paint.Color]().SetName("Shell")
)

type shootingRange struct{ *scene.Stage }

func rangeScene() scene.Scene {
	return scene.Scene{
		Name: "range", About: "Pop the balloons: shots pass through screens of their own colour",
		Keys: []scene.Key{
			{Name: "Mouse, arrows", Does: "aim"}, {Name: "Click or 3", Does: "shell"}, {Name: "Space", Does: "laser"}, {Name: "1, 2", Does: "red, blue"},
		},
		Config: systems.Config{Gravity: xy(0, 700)}, OwnsClick: true,
		Keep: []systems.Kept{
			systems.Keep("gun", gun), systems.Keep("balloon", balloon), systems.Keep("shell", shell), systems.Keep("burst", burst),
		},
		Build: func(s *scene.Stage) {
			r := shootingRange{s}
			r.buildCourse()
			r.inflate()
			s.Control, s.React, s.DrawBack, s.DrawFront = r.control, r.react, r.drawBack, r.drawFront
			s.Autoplay = r.autoplay
			s.Status = func() string { return fmt.Sprintf("popped %d   shots %d", only(s, gun).Popped, only(s, gun).Shots) }
		},
	}
}

func (g *gunData) launch(world donburi.World) systems.Launch {
	from := xy(gunX, gunY)
	apex := max(gunY-g.Target.Y, 0) + 10 + 0.08*from.Distance(g.Target)
	lob, _ := physics.LaunchOverApex(from, g.Target, apex, systems.Settings(world).Gravity) // the apex is above the target
	return systems.Launch{Shape: physics.Circle(shellRadius), Position: from, Velocity: lob, Filter: systems.Filter{Ignore: g.Passes | shellLayer}}
}

// beam follows the laser from mirror to mirror. It returns its corners and the hit that ends it, if any.
func (r shootingRange) beam() (path []physics.Vec2, end systems.Hit) {
	g := only(r.Stage, gun)
	from, filter := xy(gunX, gunY), systems.Filter{Ignore: g.Passes | shellLayer, Sensors: true}
	direction := heading(g.Target.Sub(from).Angle())
	for path = append(path, from); len(path) < 8; {
		hit, ok := systems.Raycast(r.World, from, from.AddScaled(direction, 1500), filter)
		if !ok {
			return append(path, from.AddScaled(direction, 1500)), systems.Hit{}
		}
		if path = append(path, hit.Point); !r.Has(hit.Entity, mirror) {
			return path, hit
		}
		from, direction, filter.Skip = hit.Point, direction.Reflect(hit.Normal), hit.Entity
	}
	return path, systems.Hit{}
}

func (r shootingRange) control() {
	g, dt := only(r.Stage, gun), systems.TickDuration(r.World)
	if r.Input.Pointer != g.Pointer {
		g.Pointer, g.Target = r.Input.Pointer, r.Input.Pointer
	}
	g.Target = xy(clamp(g.Target.X+300*dt*r.Move(), 0, paint.Width), clamp(g.Target.Y+300*dt*axis(r.Stage, scene.Up, scene.Down), 0, paint.Height))
	g.Flash = max(g.Flash-dt, 0)
	if r.Pressed(scene.One) {
		g.Passes = redScreen
	} else if r.Pressed(scene.Two) {
		g.Passes = blueScreen
	}
	if r.Pressed(scene.Click | scene.Three) {
		launch, color := g.launch(r.World), screenColor(g.Passes)
		archetypes.Body(launch.Shape, archetypes.Set(components.Velocity, launch.Velocity), archetypes.Set(shell, color),
			archetypes.Set(components.Layers, components.LayersData{In: shellLayer, Ignore: launch.Filter.Ignore}),
			scene.Named("shell"), scene.Colored(color)).Spawn(r.World, gunX, gunY)
		g.Shots++
	}
	if r.Pressed(scene.Space) {
		systems.Refresh(r.World)
		path, hit := r.beam()
		if r.Has(hit.Entity, components.Mass) {
			systems.ApplyImpulseAt(r.World.Entry(hit.Entity), hit.Point.Sub(path[len(path)-2]).Unit().Scale(1.5e5), hit.Point)
		}
		r.pop(hit.Entity)
		g.Flash, g.Shots = 0.2, g.Shots+1
	}
	for entry := range r.All(balloon) { // a spring toward its place keeps it bobbing
		components.Acceleration.SetValue(entry, balloon.Get(entry).Sub(position(entry).AddScaled(velocity(entry), dt/2)).Scale(2))
	}
}

// autoplay tries each weapon in each colour on the nearest balloon.
func (r shootingRange) autoplay() scene.Input {
	target, _ := leftmost(r.Stage, balloon)
	keys := [...]scene.Buttons{scene.One, scene.Space, scene.Click, scene.Two, scene.Space, scene.Click}
	return scene.Input{Buttons: when(r.Ticks%30 == 0, keys[r.Ticks/30%len(keys)]), Pointer: target}
}

func (r shootingRange) react() {
	ageBursts(r.Stage)
	for _, event := range systems.Events(r.World) {
		switch event.Kind {
		case systems.SensorEntered:
			r.pop(event.A)
		case systems.ContactBegan:
			r.explode(event.A, event.Point)
			r.explode(event.B, event.Point)
		}
	}
	if len(slices.Collect(r.All(balloon))) == 0 {
		r.inflate()
	}
}

func (r shootingRange) pop(entity donburi.Entity) {
	if r.Has(entity, balloon) {
		spark(r.Stage, position(r.World.Entry(entity)), 44, paint.Gold, 0)
		r.World.Remove(entity)
		only(r.Stage, gun).Popped++
	}
}

func (r shootingRange) explode(entity donburi.Entity, at physics.Vec2) {
	if r.Has(entity, shell) {
		spark(r.Stage, at, blastRadius, shell.GetValue(r.World.Entry(entity)), 0)
		r.World.Remove(entity)
		systems.ApplyRadialImpulse(r.World, at, blastRadius, 4e5, systems.Filter{Ignore: shellLayer})
	}
}

func (r shootingRange) drawFront(c *paint.Canvas) {
	g := only(r.Stage, gun)
	color, launch := screenColor(g.Passes), g.launch(r.World)
	path, _ := r.beam()
	c.Path(1+30*g.Flash, color.Mix(paint.Cream, 4*g.Flash).Fade(0.6+2*g.Flash), path...)
	c.Circle(path[len(path)-1], 3+30*g.Flash, color)
	drawArc(r.Stage, c, systems.Predict(r.World, launch, 4), 2*shellRadius, color)
	c.Line(g.Target.Sub(xy(8, 0)), g.Target.Add(xy(8, 0)), 1.5, paint.Cream)
	c.Line(g.Target.Sub(xy(0, 8)), g.Target.Add(xy(0, 8)), 1.5, paint.Cream)
	c.Line(launch.Position, launch.Position.AddScaled(launch.Velocity.Unit(), 36), 14, paint.Steel)
	c.Polygon(paint.Slate, xy(gunX-12, gunY), xy(gunX+12, gunY), xy(gunX+28, rangeFloor), xy(gunX-28, rangeFloor))
	drawBall(c, launch.Position, 17, color)
	drawBursts(r.Stage, c)
}
