package gallery

// The pool table's cushions and pockets, and the look of its balls.

import (
	"strconv"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/physics"
)

const (
	clothColor   paint.Color = 0x1d7a68ff
	cushionColor paint.Color = 0x15594eff
	railColor    paint.Color = 0x6e4232ff

	pocketRadius = 21 // a ball drops once its centre is this near a pocket's
)

// buildPoolTable lays an 800×400 table round the origin, and returns its pockets.
func buildPoolTable(world donburi.World) (pockets []physics.Vec2) {
	cushion := func(points ...physics.Vec2) {
		archetypes.Ground(polygon(points...), material(0, 0), scene.Colored(cushionColor)).Spawn(world, 0, 0)
	}
	for _, x := range []float64{-1, 1} {
		cushion(xy(400*x, -172), xy(400*x, 172), xy(416*x, 188), xy(416*x, -188))
		pockets = append(pockets, xy(0, 216*x))
		for _, y := range []float64{-1, 1} {
			cushion(xy(372*x, 200*y), xy(24*x, 200*y), xy(19*x, 216*y), xy(388*x, 216*y))
			pockets = append(pockets, xy(406*x, 206*y))
		}
	}
	frame := scene.Must(physics.Loop(xy(-430, -232), xy(430, -232), xy(430, 232), xy(-430, 232)))
	archetypes.Ground(frame, archetypes.Tag(cue), material(0, 0), scene.Hidden()).Spawn(world, 0, 0)
	for _, at := range pockets {
		archetypes.Trigger(physics.Circle(pocketRadius-poolRadius), scene.Hidden()).Spawn(world, at.X, at.Y)
	}
	return pockets
}

func (b *billiards) drawTable(c *paint.Canvas) {
	c.Rect(scene.Area(-230, trayLevel-15, 230, trayLevel+15), 15, paint.Dusk)
	c.Rect(scene.Area(-442, -242, 442, 242), 26, railColor)
	c.Rect(scene.Area(-416, -216, 416, 216), 0, clothColor)
	c.Line(xy(headSpot, -200), xy(headSpot, 200), 1.5, paint.Cream.Fade(0.12))
	for _, side := range []float64{-1, 1} {
		for _, along := range []float64{100, 200, 300} {
			c.Circle(xy(along*side, -229), 2.5, paint.Cream.Fade(0.7))
			c.Circle(xy(along*side, 229), 2.5, paint.Cream.Fade(0.7))
			c.Circle(xy(429*side, along-200), 2.5, paint.Cream.Fade(0.7))
		}
	}
	for _, pocket := range b.pockets {
		c.Circle(pocket, pocketRadius, paint.Night)
	}
	for _, ball := range b.balls {
		c.Circle(b.Pose(ball).Position.Add(xy(2, 3)), poolRadius, paint.Night.Fade(0.35))
	}
}

func poolColor(number int) paint.Color {
	if number == 0 {
		return paint.Cream
	}
	return [...]paint.Color{0x14141cff, 0xf5c518ff, 0x2f6fe0ff, 0xe63939ff, 0x8a4fd6ff, 0xf58220ff, 0x35c759ff, 0x9c2f3fff}[number%8]
}

func drawPoolBall(c *paint.Canvas, at physics.Vec2, number int) {
	if number > 8 { // a stripe
		c.Circle(at, poolRadius, paint.Cream)
		var band []physics.Vec2
		for _, side := range []float64{-1, 1} {
			for i := range 5 {
				band = append(band, at.AddScaled(heading(0.33*float64(i-2)), side*poolRadius))
			}
		}
		c.Polygon(poolColor(number), band...)
	} else {
		drawBall(c, at, poolRadius, poolColor(number))
	}
	if number > 0 {
		c.Circle(at, 5.5, paint.Cream)
		c.Text(strconv.Itoa(number), at, 7, paint.Middle, paint.Night)
	}
}
