package gallery

// Artillery: shells fly a predicted arc through the wind, and carve craters in terrain that was traced from a picture.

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

const (
	tankX, tankY             = 110, 336
	barrelLength             = 26
	mortarRadius             = 4
	craterRadius             = 30
	slowestShot, fastestShot = 150, 820
	speedPerReach            = 2.4 // launch speed for each unit between the tank and the mouse
	strongestWind            = 120
)

type tankData struct {
	Aim     physics.Vec2 // the shell's velocity
	Pointer physics.Vec2 // where the mouse last was
	Wind    float64      // the shell's sideways acceleration
	Shots   int
}

var (
	tank   = donburi.NewComponentType[tankData](tankData{Aim: xy(330, -430), Wind: -50}).SetName("Tank")
	mortar = donburi.NewTag("Mortar") // the shell in flight
	buoy   = donburi.NewTag("Target")
)

type artillery struct {
	*scene.Stage
	tank *donburi.Entry
}

func artilleryScene() scene.Scene {
	return scene.Scene{
		Name: "artillery", About: "Mind the wind, and blast the four targets out of the land",
		Keys:   []scene.Key{{Name: "Mouse, arrows", Does: "aim"}, {Name: "Click or Space", Does: "fire"}},
		Config: systems.Config{Gravity: xy(0, 500)}, OwnsClick: true,
		Keep: []systems.Kept{
			systems.Keep("tank", tank), systems.Keep("mortar", mortar), systems.Keep("target", buoy), systems.Keep("burst", burst),
			keepSprites(artilleryPictures),
		},
		Build: func(s *scene.Stage) { buildArtillery(s) },
	}
}

func buildArtillery(s *scene.Stage) artillery {
	land, crate, destructible := artilleryPictures()[0], artilleryPictures()[1], archetypes.Tag(components.Destructible)
	for _, shape := range land.shapes {
		archetypes.Ground(shape, destructible, land.shown(), material(0.9, 0), scene.Named("rock"),
			archetypes.Set(components.Debris, components.DebrisData{Fall: true, MinArea: 30}),
		).Spawn(s.World, paint.Width/2, paint.Height/2)
	}
	for _, at := range []physics.Vec2{{X: 770, Y: 329}, {X: 794, Y: 329}, {X: 782, Y: 307}, {X: 660, Y: 159}} {
		archetypes.Rigid(crate.shapes[0], destructible, crate.shown(), scene.Named("crate")).Spawn(s.World, at.X, at.Y)
	}
	for _, at := range []physics.Vec2{{X: 470, Y: 406}, {X: 700, Y: 161}, {X: 835, Y: 331}, {X: 770, Y: 440}} {
		archetypes.Rigid(physics.RoundedBox(14, 18, 4), archetypes.Tag(buoy), scene.Named("target"), scene.Colored(paint.Gold)).Spawn(s.World, at.X, at.Y)
	}
	a := artillery{s, archetypes.Rigid(physics.RoundedBox(36, 14, 6), archetypes.Tag(tank), archetypes.Set(components.Density, 8), material(1, 0),
		scene.Named("tank"), scene.Colored(paint.Sky)).Spawn(s.World, tankX, tankY)}
	s.Control, s.React, s.DrawBack, s.DrawFront, s.Status, s.Autoplay = a.control, a.react, a.drawBack, a.drawFront, a.status, a.autoplay
	return a
}

func (a artillery) turret() physics.Vec2 { return systems.PoseOf(a.tank).ToWorld(xy(0, -8)) }

func (a artillery) launch() systems.Launch {
	d := tank.Get(a.tank)
	return systems.Launch{
		Shape: physics.Circle(mortarRadius), Position: a.turret().AddScaled(d.Aim.Unit(), barrelLength), Velocity: d.Aim, Acceleration: xy(d.Wind, 0),
	}
}

func (a artillery) loaded() bool {
	_, flying := leftmost(a.Stage, mortar)
	return !flying
}

func (a artillery) control() {
	d, dt := tank.Get(a.tank), systems.TickDuration(a.World)
	if a.Input.Pointer != d.Pointer && a.Input.Pointer != a.turret() && a.Ticks > 0 {
		d.Aim = a.Input.Pointer.Sub(a.turret()).Scale(speedPerReach)
	}
	d.Pointer = a.Input.Pointer
	speed := clamp(d.Aim.Length()+200*dt*axis(a.Stage, scene.Down, scene.Up), slowestShot, fastestShot)
	d.Aim = d.Aim.Rotate(0.6 * dt * a.Move()).Unit().Scale(speed)
	if !a.Pressed(scene.Click|scene.Space) || !a.loaded() {
		return
	}
	launch := a.launch()
	archetypes.Body(launch.Shape, archetypes.Set(components.Velocity, launch.Velocity), archetypes.Set(components.Acceleration, launch.Acceleration),
		archetypes.Tag(mortar), scene.Named("shell"), scene.Colored(paint.Cream)).Spawn(a.World, launch.Position.X, launch.Position.Y)
	d.Shots++
}

func (a artillery) react() {
	ageBursts(a.Stage)
	wasLoaded := a.loaded()
	for _, event := range systems.Events(a.World) {
		for _, entity := range [2]donburi.Entity{event.A, event.B} {
			if event.Kind == systems.ContactBegan && a.Has(entity, mortar) {
				a.World.Remove(entity)
				a.blast(event.Point)
			}
		}
	}
	// A piece's Position is that of the land that it came from, so its centre of mass says where it is.
	for _, entry := range slices.Collect(a.All(components.Mass)) {
		switch sunk := systems.BodyOf(entry).Center.Y > paint.Height+100; {
		case sunk && entry.HasComponent(tank):
			place(entry, xy(tankX+400*speckle(a.Ticks, 0), 0))
			components.Rotation.SetValue(entry, 0)
		case sunk:
			entry.Remove()
		}
	}
	if d := tank.Get(a.tank); a.loaded() && !wasLoaded {
		d.Wind = math.Round(strongestWind * (2*speckle(d.Shots, 7) - 1))
	}
}

func (a artillery) blast(at physics.Vec2) {
	spark(a.Stage, at, 1.6*craterRadius, paint.Amber, 0)
	for _, cut := range systems.Carve(a.World, physics.Circle(craterRadius), physics.Pose{Position: at}, systems.Filter{}, nil) {
		for _, crumb := range cut.Crumbs {
			spark(a.Stage, crumb.Body.Center, 10, paint.Mist, 0)
		}
	}
	for _, target := range slices.Collect(a.All(buoy)) {
		if position(target).Distance(at) < craterRadius+8 {
			spark(a.Stage, position(target), 60, paint.Gold, 100)
			target.Remove()
		}
	}
	systems.Refresh(a.World) // so that the blast reaches the new pieces, and passes through the hole
	systems.Explode(a.World, systems.Explosion{Center: at, Radius: 3 * craterRadius, Impulse: 4000})
}

// autoplay lobs a shell at the nearest target, allowing for the wind.
func (a artillery) autoplay() scene.Input {
	target, found := leftmost(a.Stage, buoy)
	pull := systems.Settings(a.World).Gravity.Add(xy(tank.Get(a.tank).Wind, 0))
	aim := tank.Get(a.tank).Aim
	for range 4 { // the muzzle moves with the aim
		aim, _ = physics.LaunchInTime(a.turret().AddScaled(aim.Unit(), barrelLength), target, 1.9, pull)
	}
	return scene.Input{Buttons: when(found && a.Ticks%150 == 20, scene.Space), Pointer: a.turret().AddScaled(aim, 1/speedPerReach)}
}

func (a artillery) targets() int { return len(slices.Collect(a.All(buoy))) }

func (a artillery) status() string {
	return fmt.Sprintf("targets left %d   shots %d", a.targets(), tank.Get(a.tank).Shots)
}

func (a artillery) drawBack(c *paint.Canvas) {
	drawHills(c)
	wind := tank.Get(a.tank).Wind
	for i := range 24 {
		x := math.Mod(paint.Width*speckle(i, 3)+2*wind*a.Time*(0.7+speckle(i, 4)), paint.Width)
		at := xy(math.Mod(x+paint.Width, paint.Width), 70+300*speckle(i, 5))
		c.Line(at, at.Add(xy(wind/4, 0)), 1.2, paint.Cream.Fade(0.22))
	}
}

func (a artillery) drawFront(c *paint.Canvas) {
	d, turret := tank.Get(a.tank), a.Pose(a.tank).ToWorld(xy(0, -8))
	c.Line(turret, turret.AddScaled(d.Aim.Unit(), barrelLength), 5, paint.Mist)
	c.Circle(turret, 9, paint.Sky)
	if a.loaded() {
		drawArc(a.Stage, c, systems.Predict(a.World, a.launch(), 5), craterRadius, paint.Cream)
	}
	drawBursts(a.Stage, c)
	c.Gradient(scene.Area(0, shoreline, paint.Width, paint.Height), paint.Sky.Mix(paint.Night, 0.55).Fade(0.8), paint.Night)

	middle, tip := xy(paint.Width/2, 78), xy(paint.Width/2+d.Wind/2, 78)
	c.Text(fmt.Sprintf("wind %.0f", math.Abs(d.Wind)), xy(middle.X, 60), 13, paint.Middle, paint.Mist)
	c.Line(middle, tip, 4, paint.Sky)
	c.Polygon(paint.Sky, tip.Add(xy(0, -6)), tip.Add(xy(math.Copysign(9, d.Wind), 0)), tip.Add(xy(0, 6)))
	if a.targets() == 0 {
		c.Text(fmt.Sprintf("All four in %d shots", d.Shots), xy(paint.Width/2, 130), 32, paint.Middle, paint.Gold)
	}
}
