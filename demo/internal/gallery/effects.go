package gallery

// Ornaments that several scenes share: bursts of sparks, hills, balls and aiming arcs.

import (
	"math"
	"slices"
	"strconv"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// burstData is a flash of sparks. It is only drawn.
type burstData struct {
	At     physics.Vec2
	Radius float64
	Color  paint.Color
	Points int // shown rising from it, unless 0
	Age    float64
}

const burstSeconds = 0.6

var burst = donburi.NewComponentType[burstData]().SetName("Burst")

func spark(s *scene.Stage, at physics.Vec2, radius float64, color paint.Color, points int) {
	data := burstData{At: at, Radius: radius, Color: color, Points: points}
	archetypes.Archetype{}.With(archetypes.Set(burst, data)).Spawn(s.World, at.X, at.Y)
}

func ageBursts(s *scene.Stage) {
	for _, entry := range slices.Collect(s.All(burst)) {
		b := burst.Get(entry)
		if b.Age += systems.TickDuration(s.World); b.Age >= burstSeconds {
			entry.Remove()
		}
	}
}

func drawBursts(s *scene.Stage, c *paint.Canvas) {
	for entry := range s.All(burst) {
		b := burst.Get(entry)
		left := 1 - b.Age/burstSeconds
		reach := b.Radius * (1 - 0.7*left*left*left)
		c.Circle(b.At, 0.8*reach, b.Color.Mix(paint.Cream, 0.4).Fade(max(3*left-2.2, 0)))
		for i := range 10 {
			ray := heading(float64(i)*math.Pi/5 + b.At.X)
			c.Line(b.At.AddScaled(ray, reach*(1-0.3*left)), b.At.AddScaled(ray, reach), 3*left, b.Color.Fade(left))
		}
		if b.Points != 0 {
			c.Text(strconv.Itoa(b.Points), b.At.Add(xy(0, -50*(1.4-left))), 14, paint.Middle, paint.Cream.Fade(min(1, 2*left)))
		}
	}
}

// drawHills paints an evening sky with two ranges that slide as the camera moves.
func drawHills(c *paint.Canvas) {
	camera := c.Camera
	c.Camera = paint.Screen()
	glow := paint.Violet.Mix(paint.Coral, 0.5).Mix(paint.Night, 0.62)
	c.Gradient(scene.Area(0, 0, paint.Width, paint.Height), paint.Night, glow)
	for i := range 40 {
		c.Circle(xy(float64(i*i*37%paint.Width), float64(50+i*83%220)), 0.6+0.3*float64(i%3), paint.Cream.Fade(0.4))
	}
	c.Circle(xy(110, 96), 22, paint.Cream.Mix(glow, 0.25))
	for _, depth := range []float64{1, 2} {
		ridge := func(x float64) physics.Vec2 {
			along := x + 0.08*depth*camera.Center.X + 900*depth
			return xy(x, 290+55*depth+38*heading(along/130).Y+14*heading(along/47).Y)
		}
		for x := 0.0; x < paint.Width; x += 12 {
			c.Polygon(glow.Mix(paint.Night, 0.25+0.22*depth), ridge(x), ridge(x+12), xy(x+12, paint.Height), xy(x, paint.Height))
		}
	}
	c.Camera = camera
}

// drawBall paints a sphere lit from the upper left.
func drawBall(c *paint.Canvas, center physics.Vec2, radius float64, color paint.Color) {
	c.Circle(center, radius, color.Mix(paint.Night, 0.3))
	c.Circle(center.AddScaled(xy(-0.08, -0.1), radius), 0.85*radius, color)
	c.Circle(center.AddScaled(xy(-0.35, -0.42), radius), 0.2*radius, paint.Cream.Fade(0.8))
}

// drawArc dots a predicted flight, and rings the place where it ends on something.
func drawArc(s *scene.Stage, c *paint.Canvas, arc systems.Arc, radius float64, color paint.Color) {
	const gap = 0.05 // seconds
	for t := math.Mod(s.Time/8, gap); t < arc.Duration; t += gap {
		c.Circle(arc.At(t), 2.5, color.Fade(0.75))
	}
	if arc.Hit.Entity != donburi.Null {
		c.Ring(arc.At(arc.Duration), radius, 2, color)
	}
}
