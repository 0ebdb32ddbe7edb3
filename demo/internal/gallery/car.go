package gallery

// A run over hills that are one chain, with coins to collect and crates in the way.

import (
	"fmt"
	"math"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

const (
	roadStep   = 20
	roadStart  = -600
	roadFinish = 9000
	roadEnd    = roadFinish + 1000
)

type raceData struct {
	Coins    int
	Seconds  float64
	Finished bool
}

var (
	race = donburi.NewComponentType[raceData]().SetName("Race")
	coin = donburi.NewComponentType[int]().SetName("Coin") // what it is worth
)

type car struct {
	*scene.Stage
	buggy
}

func carScene() scene.Scene {
	return scene.Scene{
		Name: "car", About: "Sprung wheels over a chain of hills: race to the flag",
		Keys: []scene.Key{
			{Name: "Left, Right", Does: "drive"}, {Name: "Up, Down", Does: "lean"}, {Name: "Space", Does: "back on the wheels"},
		},
		View: scene.Area(-330, -330, 630, 130), Config: systems.Config{Gravity: xy(0, 980)},
		Keep: []systems.Kept{
			systems.Keep("race", race), systems.Keep("coin", coin),
			systems.Keep("litter", litter), systems.Keep("burst", burst),
		},
		Build: func(s *scene.Stage) { newCar(s) },
	}
}

// road returns the point of the terrain at x: level at both ends, and rougher as it goes.
func road(x float64) physics.Vec2 {
	rough := clamp(min(x-800, roadFinish-200-x)/900, 0, 1) * (0.7 + 0.5*x/roadFinish)
	return xy(x, rough*(105*heading(x/370).Y+34*heading(x/131).Y+3*heading(x/29).Y))
}

func newCar(s *scene.Stage) *car {
	k := &car{s, newBuggy(s.World, xy(0, -36))}
	points := []physics.Vec2{xy(roadStart, -2000)}
	for x := float64(roadStart); x <= roadEnd; x += roadStep {
		points = append(points, road(x))
	}
	terrain := scene.Must(physics.Chain(append(points, xy(roadEnd, -2000))...))
	archetypes.Ground(terrain, material(1, 0), archetypes.Tag(race), scene.Hidden()).Spawn(s.World, 0, 0)

	for x := 1000.0; x < roadFinish; x += 640 {
		for i := range 4 {
			at := road(x + 48*float64(i))
			archetypes.Trigger(physics.Circle(11), archetypes.Set(coin, 1), scene.Hidden()).Spawn(s.World, at.X, at.Y-56)
		}
	}
	crate := archetypes.Rigid(physics.Box(26, 26), archetypes.Set(components.Mass, 25),
		archetypes.Set(components.Breakable, components.BreakableData{Impulse: 3000}),
		scene.Named("crate"), scene.Colored(paint.Amber))
	for _, x := range []float64{560, roadFinish + 160} {
		for row := range 4 {
			for column := range 4 - row {
				crate.Spawn(s.World, x+float64(28*column+14*row), float64(-13-26*row))
			}
		}
	}
	s.Control, s.React, s.DrawBack, s.DrawFront = k.control, k.react, k.drawBack, k.drawFront
	s.Aim, s.Autoplay = k.follow, k.autoplay
	s.Status = func() string {
		r := only(s, race)
		return fmt.Sprintf("coins %d   %.0f%% of the way   %.1f s", r.Coins, 100*clamp(position(k.chassis).X/roadFinish, 0, 1), r.Seconds)
	}
	return k
}

func (k *car) control() {
	k.drive(620 * k.Move())
	k.lean(k.World, 22*axis(k.Stage, scene.Up, scene.Down))
	if k.Pressed(scene.Space) {
		k.moveTo(road(clamp(position(k.chassis).X, roadStart+80, roadEnd-80)).Add(xy(0, -90)))
	}
}

func (k *car) react() {
	ageBursts(k.Stage)
	damageBlocks(k.Stage)
	clearLitter(k.Stage)
	r, at, dt := only(k.Stage, race), position(k.chassis), systems.TickDuration(k.World)
	for _, event := range systems.Events(k.World) {
		if event.Kind == systems.SensorEntered && k.Has(event.A, coin) {
			taken := k.World.Entry(event.A)
			r.Coins += coin.GetValue(taken)
			spark(k.Stage, position(taken), 30, paint.Gold, 0)
			taken.Remove()
		}
	}
	if r.Finished = r.Finished || at.X > roadFinish; !r.Finished && (r.Seconds > 0 || k.Move() != 0) {
		r.Seconds += dt
	}
}

func (k *car) follow(seconds float64) {
	ahead := k.Pose(k.chassis).Position.Add(xy(150+0.3*velocity(k.chassis).X, -60))
	k.Camera.Center = k.Camera.Center.Lerp(ahead, min(4*seconds, 1))
}

// autoplay drives flat out, and leans to keep the car parallel to the road.
func (k *car) autoplay() scene.Input {
	x := position(k.chassis).X
	slope := road(x + 100).Sub(road(x)).Angle()
	tilt := systems.PoseOf(k.chassis).Rotation.Angle() + 0.25*components.AngularVelocity.GetValue(k.chassis) - slope
	return scene.Input{Buttons: when(x < roadFinish, scene.Right) | when(tilt > 0.3, scene.Up) | when(tilt < -0.3, scene.Down)}
}

func (k *car) drawBack(c *paint.Canvas) {
	drawHills(c)
	view := c.Camera.View()
	for x := math.Floor(view.Min.X/roadStep) * roadStep; x < view.Max.X; x += roadStep {
		from, to := road(x), road(x+roadStep)
		bottom := max(view.Max.Y, from.Y, to.Y) + 8
		c.Polygon(paint.Slate, from, to, xy(to.X, bottom), xy(from.X, bottom))
		c.Polygon(paint.Mint.Mix(paint.Slate, 0.35), from, to, to.Add(xy(0, 7)), from.Add(xy(0, 7)))
		if n := int(x-roadStart) / roadStep; n%3 == 0 { // pebbles show the speed
			c.Circle(from.Add(xy(-8, float64(30+n*n*7%110))), 3, paint.Dusk)
		}
	}
	c.Rect(scene.Area(roadStart-600, -2000, roadStart, 8), 0, paint.Slate)
	c.Rect(scene.Area(roadEnd, -2000, roadEnd+900, 8), 0, paint.Slate)
	c.Line(xy(roadFinish, 0), xy(roadFinish, -170), 4, paint.Mist)
	for i := range 20 {
		corner := xy(float64(roadFinish+12*(i%5)), float64(-170+12*(i/5))+3*heading(5*k.Time-float64(i%5)).Y)
		c.Rect(physics.Bounds{Min: corner, Max: corner.Add(xy(12, 12))}, 0, []paint.Color{paint.Cream, paint.Night}[i%2])
	}
	for entry := range k.All(coin) {
		c.Circle(position(entry), 11, paint.Gold)
		c.Ring(position(entry), 7, 2, paint.Amber)
	}
}

func (k *car) drawFront(c *paint.Canvas) {
	k.draw(k.Stage, c)
	drawBursts(k.Stage, c)
	if r := only(k.Stage, race); r.Finished {
		c.Text(fmt.Sprintf("%.1f seconds, %d coins", r.Seconds, r.Coins), c.Camera.ToWorld(xy(paint.Width/2, 170)), 32, paint.Middle, paint.Gold)
	}
}
