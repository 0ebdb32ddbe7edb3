package gallery

// The shooting range's screens, mirrors, crates and balloons.

import (
	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/physics"
)

const rangeFloor = 480

func screenColor(layer uint64) paint.Color {
	if layer == redScreen {
		return paint.Coral
	}
	return paint.Sky
}

func (r shootingRange) buildCourse() {
	room := scene.Must(physics.Outline(xy(-40, -400), xy(0, -400), xy(0, rangeFloor), xy(960, rangeFloor), xy(960, -400),
		xy(1000, -400), xy(1000, 600), xy(-40, 600)))
	archetypes.Ground(room, archetypes.Tag(gun)).Spawn(r.World, 0, 0)
	bar := func(from, to physics.Vec2, options ...archetypes.Option) {
		archetypes.Ground(physics.Segment(from, to).Inflate(4), options...).Spawn(r.World, 0, 0)
	}
	screen := func(layer uint64, from, to physics.Vec2) {
		bar(from, to, archetypes.Set(components.Layers, components.LayersData{In: layer}), scene.Colored(screenColor(layer).Fade(0.6)))
	}
	screen(redScreen, xy(400, 300), xy(400, rangeFloor))
	screen(blueScreen, xy(620, 130), xy(620, 280))
	screen(blueScreen, xy(760, 340), xy(956, 340))
	bar(xy(620, 288), xy(720, 288))
	bar(xy(760, 348), xy(760, rangeFloor))
	bar(xy(300, 70), xy(600, 70), archetypes.Tag(mirror), scene.Colored(paint.Cream))
	bar(xy(850, 90), xy(940, 200), archetypes.Tag(mirror), scene.Colored(paint.Cream))
	archetypes.Platform(physics.Capsule(90, 8), archetypes.Set(components.AngularVelocity, 0.5), archetypes.Tag(mirror),
		scene.Named("mirror"), scene.Colored(paint.Cream)).Spawn(r.World, 290, 200)
	for row := range 5 {
		for column := range 5 - row {
			archetypes.Rigid(physics.Box(24, 24), scene.Named("crate")).Spawn(r.World, float64(520+26*column+13*row), float64(rangeFloor-12-24*row))
		}
	}
}

// inflate lets up a new set of balloons.
func (r shootingRange) inflate() {
	homes := []physics.Vec2{xy(190, 130), xy(470, 170), xy(460, 370), xy(690, 200), xy(700, 410), xy(790, 150), xy(880, 270), xy(890, 395)}
	for i, home := range homes {
		archetypes.Trigger(physics.Circle(balloonRadius), archetypes.Set(balloon, home), archetypes.Tag(components.Acceleration),
			archetypes.Set(components.Velocity, heading(2.4*float64(i)+1).Scale(40)), scene.Named("balloon"), scene.Hidden(),
		).Spawn(r.World, home.X, home.Y)
	}
}

func (r shootingRange) drawBack(c *paint.Canvas) {
	drawHills(c)
	for entry := range r.All(balloon) {
		at, trail := r.Pose(entry).Position, velocity(entry).X/5
		c.Path(1, paint.Mist, at, at.Add(xy(-0.3*trail, 28)), at.Add(xy(-trail, 42)))
		c.Polygon(paint.Amber, at.Add(xy(0, 12)), at.Add(xy(4, 19)), at.Add(xy(-4, 19)))
		drawBall(c, at, balloonRadius, paint.Gold)
	}
}
