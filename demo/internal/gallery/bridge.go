package gallery

// A suspension bridge whose planks and ropes redden with their load, and break.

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
	plankCount, plankLength = 14, 40
	bridgeLeft              = 200
	bridgeRight             = bridgeLeft + plankCount*plankLength
	deckLevel, towerTop     = 260, 75
	riverLevel, riverBed    = 415, 485

	rockLayer, knotLayer uint64 = 2, 4 // the cable's knots meet only the rock

	// The forces that break things. A plank weighs about 4e5, and the buggy 1.8e6.
	cableStrength, hangerStrength, pinStrength = 1.7e7, 8e6, 3e7
)

type bridge struct {
	*scene.Stage
	buggy
	planks [plankCount]*donburi.Entry
}

func bridgeScene() scene.Scene {
	return scene.Scene{
		Name: "bridge", About: "Planks and ropes that break under load: how much will it carry?",
		Keys:   []scene.Key{{Name: "Left, Right", Does: "drive"}, {Name: "Space", Does: "add a weight"}, {Name: "Up", Does: "fetch the buggy"}},
		Config: systems.Config{Gravity: xy(0, 980)},
		Keep:   []systems.Kept{systems.Keep("burst", burst)},
		Build:  func(s *scene.Stage) { newBridge(s) },
	}
}

func newBridge(s *scene.Stage) *bridge {
	b := &bridge{Stage: s, buggy: newBuggy(s.World, xy(90, deckLevel-36))}
	gorge := scene.Must(physics.Outline(
		xy(-60, 0), xy(0, 0), xy(0, deckLevel), xy(bridgeLeft, deckLevel), xy(bridgeLeft-14, 335), xy(bridgeLeft+30, riverBed),
		xy(bridgeRight-30, riverBed), xy(bridgeRight+14, 335), xy(bridgeRight, deckLevel), xy(960, deckLevel), xy(960, 0), xy(1020, 0),
		xy(1020, 600), xy(-60, 600)))
	archetypes.Ground(gorge, archetypes.Set(components.Layers, components.LayersData{In: rockLayer})).Spawn(s.World, 0, 0)

	structure := archetypes.Set(components.Layers, components.LayersData{Group: 1}) // planks pass through each other
	plank := archetypes.Rigid(physics.RoundedBox(plankLength-2, 10, 3), structure, archetypes.Set(components.Mass, 400),
		archetypes.Set(components.Damping, components.DampingData{Linear: 0.5, Angular: 2}), scene.Named("plank"))
	knot := archetypes.Body(physics.Circle(2), archetypes.Set(components.Mass, 60),
		archetypes.Set(components.Layers, components.LayersData{In: knotLayer, Ignore: ^rockLayer}),
		archetypes.Set(components.Damping, components.DampingData{Linear: 0.5}), scene.Named("knot"))
	lastPlank, lastKnot, lastTie := donburi.Null, donburi.Null, xy(bridgeLeft, towerTop)
	for i := range b.planks {
		// Under an even load a cable hangs as a parabola.
		along := (float64(i) + 0.5) / plankCount
		middle := xy(bridgeLeft+along*plankCount*plankLength, deckLevel+5)
		tie := xy(middle.X, towerTop+4*135*along*(1-along))
		b.planks[i] = plank.Spawn(s.World, middle.X, middle.Y)
		thisPlank, thisKnot := b.planks[i].Entity(), knot.Spawn(s.World, tie.X, tie.Y).Entity()
		archetypes.Rope(lastKnot, thisKnot, lastTie, tie, 0).WithBreak(cableStrength, 0).Spawn(s.World, scene.Colored(paint.Mist))
		archetypes.Rope(thisKnot, thisPlank, tie, middle, 0).WithBreak(hangerStrength, 0).Spawn(s.World, scene.Colored(paint.Mist))
		archetypes.Hinge(lastPlank, thisPlank, middle.Sub(xy(plankLength/2, 0))).WithBreak(pinStrength, 0).Spawn(s.World, scene.Colored(paint.Mist))
		lastPlank, lastKnot, lastTie = thisPlank, thisKnot, tie
	}
	archetypes.Rope(lastKnot, donburi.Null, lastTie, xy(bridgeRight, towerTop), 0).WithBreak(cableStrength, 0).Spawn(s.World, scene.Colored(paint.Mist))
	// A deck pinned straight at both ends would tear at the least sag, so this end has some play.
	end := xy(bridgeRight, deckLevel+5)
	archetypes.Rope(lastPlank, donburi.Null, end, end, 5).WithBreak(pinStrength, 0).Spawn(s.World, scene.Colored(paint.Mist))

	s.Control, s.React, s.DrawBack, s.DrawFront = b.control, b.react, b.drawTowers, b.drawRiver
	s.Autoplay = func() scene.Input { // cross, then load it until it gives
		across := position(b.chassis).X > bridgeRight+40
		_, broken := b.survey()
		return scene.Input{Buttons: when(!across, scene.Right) | when(across && broken < 3 && s.Ticks%60 == 0, scene.Space)}
	}
	s.Status = func() string {
		strain, broken := b.survey()
		return fmt.Sprintf("worst strain %.0f%%   broken %d", 100*strain, broken)
	}
	return b
}

// survey returns the largest share of its strength that any joint is using, and how many have broken.
func (b *bridge) survey() (worst float64, broken int) {
	for entry := range b.All(components.Joint) {
		if joint := components.Joint.Get(entry); joint.Broken {
			broken++
		} else {
			worst = max(worst, strain(joint))
		}
	}
	return worst, broken
}

func strain(joint *components.JointData) float64 {
	if joint.BreakForce == 0 {
		return 0
	}
	return min(joint.Force.Length()/joint.BreakForce, 1)
}

func (b *bridge) control() {
	b.drive(200 * b.Move())
	if b.Pressed(scene.Up) {
		b.moveTo(xy(90, deckLevel-60))
	}
	if b.Pressed(scene.Space) {
		b.addWeight()
	}
}

// addWeight lowers a weight onto the lowest of a few places near the middle.
func (b *bridge) addWeight() {
	systems.Refresh(b.World)
	shape, lowest := polygon(xy(-19, 15), xy(-14, -15), xy(14, -15), xy(19, 15)), xy(480, -30)
	for _, x := range []float64{480, 420, 540, 360, 600} {
		const drop = deckLevel + 30
		y := float64(deckLevel)
		if hit, ok := systems.ShapeCast(b.World, shape, physics.At(x, -30), xy(0, drop), systems.Filter{Ignore: knotLayer}); ok {
			y = hit.Fraction*drop - 30
		}
		if y > lowest.Y+20 {
			lowest = xy(x, y)
		}
	}
	archetypes.Rigid(shape, archetypes.Set(components.Mass, 1500), scene.Named("weight"), scene.Colored(paint.Violet)).
		Spawn(b.World, lowest.X, lowest.Y-6)
}

func (b *bridge) react() {
	ageBursts(b.Stage)
	for entry := range b.All(components.Joint) {
		if joint := components.Joint.Get(entry); joint.BreakForce > 0 {
			share := strain(joint)
			scene.Tint.SetValue(entry, paint.Mist.Mix(paint.Gold, clamp(3*share-0.8, 0, 1)).Mix(paint.Coral, clamp(4*share-2.4, 0, 1)))
		}
	}
	for _, event := range systems.Events(b.World) {
		if event.Kind != systems.JointBroke || !b.Has(event.A, components.Joint) {
			continue
		}
		joint := components.Joint.Get(b.World.Entry(event.A))
		at := joint.AnchorB
		if b.World.Valid(joint.B) {
			at = systems.PoseOf(b.World.Entry(joint.B)).ToWorld(at)
		}
		spark(b.Stage, at, 34, paint.Coral, 0)
	}
}

func (b *bridge) drawTowers(c *paint.Canvas) {
	drawHills(c)
	for _, tower := range []struct{ x, anchor float64 }{{bridgeLeft, 20}, {bridgeRight, 940}} {
		c.Line(xy(tower.x, towerTop), xy(tower.anchor, deckLevel), 2, paint.Steel)
		foot := tower.x + (tower.anchor-tower.x)/15
		c.Polygon(paint.Steel, xy(tower.x-4, towerTop-8), xy(tower.x+4, towerTop-8), xy(foot+10, deckLevel), xy(foot-10, deckLevel))
	}
}

func (b *bridge) drawRiver(c *paint.Canvas) {
	b.draw(b.Stage, c)
	c.Polygon(paint.Sky.Fade(0.3), xy(bridgeLeft+9.5, riverLevel), xy(bridgeRight-9.5, riverLevel), xy(bridgeRight-30, riverBed), xy(bridgeLeft+30, riverBed))
	for i := range 12 {
		at := xy(float64(bridgeLeft+50+40*i)+8*heading(b.Time+float64(i)).Y, float64(riverLevel+8+i*17%40))
		c.Line(at, at.Add(xy(18, 0)), 2, paint.Sky.Fade(0.3))
	}
	drawBursts(b.Stage, c)
}
