package gallery

// Newton's cradle: five elastic balls that touch, each on a rod.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

const (
	cradleRadius = 30
	cradleLength = 270
	cradleLift   = 0.7 // radians
)

type cradle struct {
	*scene.Stage
	balls [5]*donburi.Entry
}

func cradleScene() scene.Scene {
	return scene.Scene{
		Name: "cradle", About: "Newton's cradle: as many balls leave as arrive",
		Keys:   []scene.Key{{Name: "1-4", Does: "lift that many"}, {Name: "Space", Does: "lift both ends"}},
		Config: systems.Config{Gravity: xy(0, 1800)},
		Build:  func(s *scene.Stage) { newCradle(s) },
	}
}

func cradlePivot(i int) physics.Vec2 { return xy(float64(480+2*cradleRadius*(i-2)), 110) }

func newCradle(s *scene.Stage) *cradle {
	k := &cradle{Stage: s}
	ball := archetypes.Body(physics.Circle(cradleRadius), material(0, 1), scene.Named("ball"), scene.Hidden())
	for i := range k.balls {
		pivot := cradlePivot(i)
		k.balls[i] = ball.Spawn(s.World, pivot.X, pivot.Y+cradleLength)
		// The anchors are in each body's own frame, so that balls can be lifted before the first tick.
		archetypes.Joint{
			Kind: components.DistanceJoint, B: k.balls[i].Entity(), AnchorA: pivot, Length: cradleLength,
		}.Spawn(s.World)
	}
	k.lift(1, 0)
	s.Control, s.DrawBack, s.DrawFront = k.control, k.drawStand, k.drawBalls
	s.Autoplay = func() scene.Input {
		keys := [...]scene.Buttons{scene.One, scene.Two, scene.Three, scene.Four, scene.Space}
		return scene.Input{Buttons: when(s.Ticks%300 == 0, keys[s.Ticks/300%len(keys)])}
	}
	return k
}

// lift stills all the balls, with some drawn back at each end.
func (k *cradle) lift(left, right int) {
	for i, ball := range k.balls {
		hang := xy(0, cradleLength)
		if i < left {
			hang = hang.Rotate(cradleLift)
		} else if i >= len(k.balls)-right {
			hang = hang.Rotate(-cradleLift)
		}
		place(ball, cradlePivot(i).Add(hang))
	}
}

func (k *cradle) control() {
	for i, key := range []scene.Buttons{scene.One, scene.Two, scene.Three, scene.Four} {
		if k.Pressed(key) {
			k.lift(i+1, 0)
		}
	}
	if k.Pressed(scene.Space) {
		k.lift(2, 1)
	}
}

func (k *cradle) drawStand(c *paint.Canvas) {
	c.Gradient(c.Camera.View(), paint.Night, paint.Dusk)
	c.Rect(scene.Area(290, 100, 302, 460), 6, paint.Slate)
	c.Rect(scene.Area(658, 100, 670, 460), 6, paint.Slate)
	c.Rect(scene.Area(282, 98, 678, 114), 8, paint.Steel)
	c.Rect(scene.Area(110, 450, 850, 474), 8, paint.Slate)
	for _, ball := range k.balls {
		at := k.Pose(ball).Position
		shadow := physics.BoundsFromCenter(xy(at.X, 459), xy(50, 7))
		c.Rect(shadow, 3.5, paint.Night.Fade(clamp((at.Y-250)/200, 0, 1)))
	}
}

// drawBalls makes each ball glow with its speed, so that the eye can follow the energy.
func (k *cradle) drawBalls(c *paint.Canvas) {
	for _, ball := range k.balls {
		heat := min(velocity(ball).Length()/450, 1)
		drawBall(c, k.Pose(ball).Position, cradleRadius, paint.Mist.Mix(paint.Gold, heat))
	}
}
