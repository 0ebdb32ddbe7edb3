package platformer

// Drawing the hero and the things in the level.

import (
	"math"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// pen draws in a body's own frame.
type pen struct {
	*paint.Canvas
	pose  physics.Pose
	scale float64
}

func (p pen) at(x, y float64) physics.Vec2 { return p.pose.ToWorld(scene.XY(x, y).Scale(p.scale)) }

// box is for bodies that do not turn.
func (p pen) box(left, top, right, bottom, radius float64, color paint.Color) {
	p.Rect(physics.BoundsFromCorners(p.at(left, top), p.at(right, bottom)), radius*p.scale, color)
}

func (p pen) dot(x, y, radius float64, color paint.Color) {
	p.Circle(p.at(x, y), radius*p.scale, color)
}

func (p pen) eyes(x, y, gaze float64) {
	for _, eye := range [...]float64{x - 4.5, x + 4.5} {
		p.box(eye-2.5, y-3.5, eye+2.5, y+3.5, 2.4, paint.Cream)
		p.box(eye+gaze-1, y-1.5, eye+gaze+1, y+2, 0.9, paint.Night)
	}
}

// DrawHero paints the hero, stretched by its speed in the air and stepping on the ground.
func DrawHero(s *scene.Stage, c *paint.Canvas, hero *donburi.Entry) {
	character := components.Character.Get(hero)
	p := pen{c, s.Pose(hero), components.Shape.Get(hero).Bounds(physics.Pose{}).Size().Y / HeroHeight}
	velocity := components.Velocity.Get(hero).Scale(1 / p.scale)
	stretch, stride := 0.0, 2.0
	if character.Grounded {
		stride = 4 * character.Move * math.Sin(22*s.Time)
	} else {
		stretch = min(math.Abs(velocity.Y)/400, 2)
	}
	for _, side := range [...]float64{-1, 1} {
		foot := side * (5 + stride - 2*math.Abs(character.Move))
		p.box(foot-3, 8, foot+3, 15, 2, paint.Coral.Mix(paint.Night, 0.3))
	}
	p.box(stretch-11, -15-stretch, 11-stretch, 11, 6, paint.Coral)
	p.eyes(2.5*character.Move, -6-stretch, character.Move)
}

func (g *game) drawThing(c *paint.Canvas, entry *donburi.Entry) {
	p := pen{c, g.Pose(entry), 1}
	switch role.GetValue(entry) {
	case crate:
		shade := paint.Amber.Mix(paint.Night, 0.35)
		c.Shape(components.Shape.GetValue(entry), p.pose, paint.Amber)
		c.Polygon(shade, p.at(-10, -10), p.at(10, -10), p.at(10, 10), p.at(-10, 10))
		c.Line(p.at(-11, 11), p.at(11, -11), 4.5, paint.Amber)
	case ladder:
		for y := -10.0; y < 7.5*cell; y += 12 {
			c.Line(p.at(-13, y), p.at(5, y), 2.5, paint.Amber.Mix(paint.Night, 0.35))
		}
		for _, x := range [...]float64{-14, 6} {
			c.Line(p.at(x, -cell/2), p.at(x, 7.5*cell), 3, paint.Amber)
		}
	case ball:
		p.dot(0, 0, 12, paint.Sky)
		p.dot(5, 0, 3.5, paint.Cream)
	case enemy:
		move, step := components.Character.Get(entry).Move, 2*math.Sin(10*g.Time)
		for _, horn := range [...]float64{-1, 1} {
			c.Polygon(paint.Cream, p.at(5*horn, -9), p.at(13*horn, -15), p.at(12*horn, -5))
			p.box(horn*(7+step)-3, 4, horn*(7+step)+3, 11, 2, paint.Violet.Mix(paint.Night, 0.35))
		}
		p.box(-14, -11, 14, 8, 7, paint.Violet)
		p.eyes(4*move, -3, move)
	case coin:
		width := 2.5 + 5*math.Abs(math.Cos(2.5*g.Time+p.pose.Position.X/50))
		p.box(-width, -8, width, 8, 7.4, paint.Gold)
		p.box(-width/6, -3.5, width/6, 3.5, 0.4, paint.Amber)
	case spring:
		since := g.Time - fired.GetValue(entry)
		top := 3 - 16*math.Exp(-8*since)*math.Cos(30*since)
		for i := range 4 {
			x, pitch := float64(14*(i%2)-7), (16-top)/4
			c.Line(p.at(x, top+pitch*float64(i)), p.at(-x, top+pitch*float64(i+1)), 2.2, paint.Mist)
		}
		p.box(-13, top-4, 13, top+1, 2, paint.Coral)
	case checkpoint:
		color := paint.Steel
		if g.progress().Checkpoint.X >= p.pose.Position.X {
			color = paint.Mint
		}
		p.box(-1, -40, 1, 16, 0.9, paint.Mist)
		c.Polygon(color, p.at(2, -39), p.at(28, -29+2*math.Sin(5*g.Time)), p.at(2, -19))
	case goal:
		g.drawGoal(p)
	case conveyor:
		g.drawConveyor(p, entry)
	case lift:
		track := shuttle.Get(entry)
		from := track.From.Add(scene.XY(0, -10))
		c.Line(from, from.Add(track.By), 2, paint.Steel.Fade(0.45))
		p.box(-48, -16, 48, -4, 4, paint.Steel)
		p.box(-48, -16, 48, -13, 1.4, paint.Sky)
		p.dot(0, -8, 2, paint.Night)
	case crusher:
		drawCrusher(p)
	case spark:
		p.dot(0, 0, 3*(expires.GetValue(entry)-g.Time)/sparkSeconds+0.3, scene.Tint.GetValue(entry))
	}
}

func (g *game) drawGoal(p pen) {
	p.box(-1.5, -110, 1.5, 16, 1, paint.Mist)
	p.dot(0, -112, 5, paint.Gold)
	for column := range 5 {
		for row := range 4 {
			x := float64(2 + 9*column)
			y := float64(-104+9*row) + 0.06*x*math.Sin(6*g.Time-x/12)
			p.box(x, y, x+8.5, y+8.5, 0, [...]paint.Color{paint.Cream, paint.Night}[(column+row)%2])
		}
	}
}

func (g *game) drawConveyor(p pen, entry *donburi.Entry) {
	half := components.Shape.Get(entry).Bounds(physics.Pose{}).Max.X
	now := g.Time - (1-g.Fraction)*systems.TickDuration(g.World)
	travel := components.SurfaceSpeed.GetValue(entry) * now
	p.box(-half, 0, half, 16, 0, soil)
	p.box(-half, -16, half, 14, 8, paint.Steel)
	p.box(4-half, -11, half-4, 9, 6, paint.Dusk)
	for x := cell/2 - half; x < half; x += cell {
		p.dot(x, -1, 7.5, paint.Slate)
		spot := scene.XY(4.5, 0).Rotate(travel / 15)
		p.dot(x+spot.X, spot.Y-1, 1.5, paint.Mist)
	}
	for x := -half + math.Mod(travel, 16); x < half-12; x += 16 {
		if x > 5-half {
			p.box(x, -16, x+7, -13, 0, paint.Gold)
		}
	}
}

func drawCrusher(p pen) {
	p.box(-7, -30*cell, 7, 0, 0, paint.Slate)
	p.box(-32, -3.5*cell, 32, 16, 3, paint.Steel)
	p.box(-26, -3.5*cell+6, 26, -14, 2, paint.Steel.Mix(paint.Slate, 0.55))
	p.box(-32, -6, 32, 12, 0, paint.Night)
	for x := -31.0; x < 30; x += 16 {
		p.Polygon(paint.Gold, p.at(x+7, -6), p.at(x+14, -6), p.at(x+7, 12), p.at(x, 12))
	}
	p.eyes(0, -30, 0)
}
