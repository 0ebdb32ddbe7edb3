package gallery

// A slingshot that shows its predicted arc, and the crowns that it is aimed at.

import (
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

const (
	castleGround     = 600
	slingX, slingY   = 170, 480
	slingReach       = 100
	slingStiffness   = 12 // launch speed for each unit drawn back
	boulderRadius    = 14
	slingReloadTime  = 0.4
	slingShortestTug = 15
)

type slingData struct {
	Pull   physics.Vec2 // from the fork to the pouch
	Reload float64      // seconds until the next boulder
	Shots  int
}

var sling = donburi.NewComponentType[slingData](slingData{Pull: xy(-72, 36)}).SetName("Sling")

type castle struct{ *scene.Stage }

func castleScene() scene.Scene {
	return scene.Scene{
		Name: "castle", About: "Smash the three crowns in as few shots as you can",
		Keys: []scene.Key{{Name: "Drag", Does: "draw the sling"}, {Name: "Arrows", Does: "aim"}, {Name: "Space", Does: "shoot"}},
		View: scene.Area(30, 90, 1270, 640), Config: systems.Config{Gravity: xy(0, 980)}, OwnsClick: true,
		Keep: []systems.Kept{
			systems.Keep("sling", sling), systems.Keep("crown", crown),
			systems.Keep("litter", litter), systems.Keep("burst", burst),
		},
		Build: func(s *scene.Stage) {
			k := castle{s}
			archetypes.Ground(physics.Box(6000, 300), archetypes.Tag(sling), material(0.8, 0)).Spawn(s.World, 600, castleGround+150)
			cliff := polygon(xy(1230, castleGround), xy(1280, 150), xy(1700, 150), xy(1700, castleGround))
			archetypes.Ground(cliff).Spawn(s.World, 0, 0) // keeps the crowns within range
			buildCastle(s.World)
			s.Control, s.React, s.DrawBack, s.DrawFront, s.Status = k.control, k.react, k.drawBack, k.drawFront, k.status
			s.Autoplay = k.autoplay
		},
	}
}

func (d *slingData) launch() systems.Launch {
	return systems.Launch{
		Shape: physics.Circle(boulderRadius), Position: xy(slingX, slingY).Add(d.Pull), Velocity: d.Pull.Scale(-slingStiffness),
	}
}

func (k castle) control() {
	d, dt := only(k.Stage, sling), systems.TickDuration(k.World)
	if k.Held(scene.Click) {
		d.Pull = k.Input.Pointer.Sub(xy(slingX, slingY))
	}
	if d.Pull == (physics.Vec2{}) {
		d.Pull.X = -1
	}
	length := clamp(d.Pull.Length()+40*dt*k.Move(), slingShortestTug, slingReach)
	d.Pull = d.Pull.Rotate(0.6 * dt * axis(k.Stage, scene.Up, scene.Down)).Unit().Scale(length)
	if d.Reload = max(d.Reload-dt, 0); d.Reload > 0 || !k.Released(scene.Click) && !k.Pressed(scene.Space) {
		return
	}
	launch := d.launch()
	archetypes.Rigid(launch.Shape, archetypes.Set(components.Velocity, launch.Velocity), archetypes.Set(components.Mass, 3000),
		archetypes.Set(components.RollingResistance, 0.1), archetypes.Set(litter, 8),
		scene.Named("boulder"), scene.Colored(paint.Coral)).Spawn(k.World, launch.Position.X, launch.Position.Y)
	d.Reload, d.Shots = slingReloadTime, d.Shots+1
}

// autoplay shoots straight at the nearest crown.
func (k castle) autoplay() scene.Input {
	target, found := leftmost(k.Stage, crown)
	pouch := xy(slingX, slingY)
	for range 4 { // the pouch moves with the aim
		direct, _, _ := physics.LaunchAtSpeed(pouch, target, slingReach*slingStiffness, systems.Settings(k.World).Gravity)
		pouch = xy(slingX, slingY).AddScaled(direct, -1.0/slingStiffness)
	}
	return scene.Input{Buttons: when(found && k.Ticks%150 < 50, scene.Click), Pointer: pouch}
}

func (k castle) react() {
	ageBursts(k.Stage)
	damageBlocks(k.Stage)
	clearLitter(k.Stage)
}

func (k castle) crowns() (count int) {
	for range k.All(crown) {
		count++
	}
	return count
}

func (k castle) status() string {
	return fmt.Sprintf("crowns left %d   shots %d", k.crowns(), only(k.Stage, sling).Shots)
}

func (k castle) drawBack(c *paint.Canvas) {
	drawHills(c)
	wood := paint.Amber.Mix(paint.Night, 0.4)
	c.Line(xy(slingX, castleGround), xy(slingX, slingY+48), 11, wood)
	c.Path(8, wood, xy(slingX-20, slingY), xy(slingX-16, slingY+32), xy(slingX, slingY+52), xy(slingX+16, slingY+32), xy(slingX+20, slingY))
}

func (k castle) drawFront(c *paint.Canvas) {
	c.Rect(scene.Area(-2400, castleGround, 3600, castleGround+6), 0, paint.Mint.Mix(paint.Slate, 0.45))
	d := only(k.Stage, sling)
	launch, loaded := d.launch(), 1-d.Reload/slingReloadTime
	pouch := xy(slingX, slingY).AddScaled(d.Pull, loaded*loaded)
	c.Path(3, paint.Mist, xy(slingX-20, slingY), pouch, xy(slingX+20, slingY))
	c.Circle(pouch, boulderRadius*loaded, paint.Coral)
	if d.Reload == 0 {
		drawArc(k.Stage, c, systems.Predict(k.World, launch, 3), boulderRadius, paint.Cream)
	}
	drawBursts(k.Stage, c)
	if k.crowns() == 0 {
		c.Text(fmt.Sprintf("The castle fell on shot %d", d.Shots), xy(600, 260), 32, paint.Middle, paint.Gold)
	}
}
