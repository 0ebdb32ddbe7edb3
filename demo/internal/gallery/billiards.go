package gallery

// A pool table seen from above. It opens with the break, and the rest is the player's.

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
	poolRadius   = 11
	hardestShot  = 2600
	clothDrag    = 35  // units per second², against the motion
	trayLevel    = 262 // where potted balls are lined up
	headSpot     = -200
	chargingTime = 1.2 // seconds from no power to full
)

type cueData struct {
	Aim     float64      // radians
	Power   float64      // 0 to 1
	Pointer physics.Vec2 // where the mouse last was
	Shots   int
}

var cue = donburi.NewComponentType[cueData](cueData{Shots: 1}).SetName("Cue")

type billiards struct {
	*scene.Stage
	balls   [16]*donburi.Entry // by number; 0 is the cue ball
	pockets []physics.Vec2
}

func billiardsScene() scene.Scene {
	return scene.Scene{
		Name: "billiards", About: "A break shot, then clear the table",
		Keys: []scene.Key{
			{Name: "Mouse, Left, Right", Does: "aim"}, {Name: "Hold click or Space", Does: "shoot"}, {Name: "Up", Does: "rack"},
		},
		View: scene.Area(-450, -250, 450, 280), OwnsClick: true,
		Keep:  []systems.Kept{systems.Keep("cue", cue), systems.Keep("burst", burst)},
		Build: func(s *scene.Stage) { newBilliards(s) },
	}
}

func newBilliards(s *scene.Stage) *billiards {
	b := &billiards{Stage: s, pockets: buildPoolTable(s.World)}
	for number := range b.balls {
		b.balls[number] = archetypes.Body(physics.Circle(poolRadius), material(0, 0.96),
			archetypes.Set(components.Damping, components.DampingData{Linear: 0.4}),
			scene.Named(fmt.Sprint("ball", number)), scene.Hidden()).Spawn(s.World, 0, 0)
	}
	b.rack()
	components.Velocity.SetValue(b.balls[0], heading(0.004).Scale(hardestShot))
	s.Control, s.React, s.DrawBack, s.DrawFront = b.control, b.react, b.drawTable, b.drawPlay
	s.Status = func() string { return fmt.Sprintf("potted %d of 15   shots %d", b.pottedCount(), only(s, cue).Shots) }
	s.Autoplay = b.autoplay
	return b
}

// autoplay hits the lowest ball that is left, hard.
func (b *billiards) autoplay() scene.Input {
	next := 1 + slices.IndexFunc(b.balls[1:], func(ball *donburi.Entry) bool { return !potted(ball) })
	return scene.Input{Buttons: when(next > 0 && only(b.Stage, cue).Power < 0.8, scene.Click), Pointer: position(b.balls[next])}
}

func (b *billiards) rack() {
	const spacing = 2 * poolRadius // a tight rack; with gaps, little but its corners would move
	place(b.balls[0], xy(headSpot, 0))
	for row, numbers := range [][]int{{1}, {9, 2}, {3, 8, 10}, {11, 4, 12, 5}, {6, 13, 14, 7, 15}} {
		for i, number := range numbers {
			place(b.balls[number], xy(200+spacing*math.Sqrt(0.75)*float64(row), spacing*(float64(i)-float64(row)/2)))
		}
	}
}

func potted(ball *donburi.Entry) bool { return position(ball).Y == trayLevel }

func (b *billiards) pottedCount() (count int) {
	for _, ball := range b.balls[1:] {
		if potted(ball) {
			count++
		}
	}
	return count
}

func (b *billiards) still() bool {
	return !slices.ContainsFunc(b.balls[:], func(ball *donburi.Entry) bool { return velocity(ball) != physics.Vec2{} })
}

func (b *billiards) control() {
	d, dt, white := only(b.Stage, cue), systems.TickDuration(b.World), b.balls[0]
	for _, ball := range b.balls { // damping alone would never quite stop them
		if v := velocity(ball); v != (physics.Vec2{}) {
			components.Velocity.SetValue(ball, v.Unit().Scale(max(v.Length()-clothDrag*dt, 0)))
		}
	}
	if b.Input.Pointer != d.Pointer {
		d.Pointer, d.Aim = b.Input.Pointer, b.Input.Pointer.Sub(position(white)).Angle()
	}
	d.Aim += 0.7 * dt * b.Move()
	switch {
	case b.Pressed(scene.Up):
		b.rack()
		d.Shots, d.Aim = 0, 0
	case !b.still():
	case potted(white):
		systems.Refresh(b.World)
		spot := physics.At(headSpot, 0)
		for len(systems.OverlapShape(b.World, physics.Circle(poolRadius+1), spot, systems.Filter{}, nil)) > 0 {
			spot.Position.X += poolRadius
		}
		place(white, spot.Position)
	case b.Held(scene.Click | scene.Space):
		d.Power = min(d.Power+dt/chargingTime, 1)
	case d.Power > 0:
		components.Velocity.SetValue(white, heading(d.Aim).Scale(hardestShot*d.Power*(0.3+0.7*d.Power)))
		d.Power, d.Shots = 0, d.Shots+1
	}
}

func (b *billiards) react() {
	ageBursts(b.Stage)
	for _, event := range systems.Events(b.World) {
		number := slices.IndexFunc(b.balls[:], func(ball *donburi.Entry) bool { return ball.Entity() == event.B })
		if event.Kind == systems.SensorEntered && number >= 0 {
			spark(b.Stage, position(b.World.Entry(event.A)), 44, poolColor(number), 0)
			place(b.balls[number], xy(28*(float64(number)-7.5), trayLevel))
		}
	}
}

func (b *billiards) drawPlay(c *paint.Canvas) {
	for number, ball := range b.balls {
		drawPoolBall(c, b.Pose(ball).Position, number)
	}
	drawBursts(b.Stage, c)
	d, white := only(b.Stage, cue), b.balls[0]
	if b.pottedCount() == 15 {
		c.Text(fmt.Sprintf("Cleared in %d shots", d.Shots), xy(0, -80), 32, paint.Middle, paint.Gold)
	}
	if !b.still() || potted(white) {
		return
	}
	from, aim := position(white), heading(d.Aim)
	const reach = 1000
	hit, ok := systems.ShapeCast(b.World, physics.Circle(poolRadius), physics.Pose{Position: from}, aim.Scale(reach), systems.Filter{Skip: white.Entity()})
	if ok {
		ghost := from.AddScaled(aim, reach*hit.Fraction)
		c.Line(from, ghost, 1.5, paint.Cream.Fade(0.4))
		c.Ring(ghost, poolRadius, 1.5, paint.Cream.Fade(0.7))
		if b.Has(hit.Entity, components.Mass) { // where the struck ball will go
			c.Line(hit.Point, hit.Point.AddScaled(hit.Normal, -2*poolRadius+90*hit.Normal.Dot(aim)), 1.5, paint.Gold)
		} else {
			c.Line(ghost, ghost.AddScaled(aim.Reflect(hit.Normal), 60), 1.5, paint.Cream.Fade(0.4))
		}
	}
	tip := from.AddScaled(aim, -18-70*d.Power)
	c.Line(tip, tip.AddScaled(aim, -170), 5, paint.Cream.Mix(paint.Amber, 0.5).Mix(paint.Coral, d.Power))
	c.Line(tip.AddScaled(aim, -170), tip.AddScaled(aim, -270), 7, paint.Steel)
}
