package gallery

// Things fall, and the mouse slices them. Each piece keeps its own part of the picture.

import (
	"fmt"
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
	dropSeconds  = 0.9
	partingSpeed = 45 // at which two halves leave each other
)

type bladeData struct {
	From       physics.Vec2     // the last place of this stroke that was clear of everything
	Trail      [10]physics.Vec2 // where it has been, the latest first
	Wait       float64          // seconds until the next thing falls
	Drops, Cut int
}

var blade = donburi.NewComponentType[bladeData]().SetName("Blade")

type slicing struct{ *scene.Stage }

func slicingScene() scene.Scene {
	return scene.Scene{
		Name: "slicing", About: "Slice what falls, and then slice the pieces",
		Keys:   []scene.Key{{Name: "Drag", Does: "slice"}, {Name: "Space", Does: "shatter the largest"}},
		Config: systems.Config{Gravity: xy(0, 130)}, OwnsClick: true,
		Keep: []systems.Kept{systems.Keep("blade", blade), systems.Keep("burst", burst), keepSprites(slicingPictures)},
		Build: func(s *scene.Stage) {
			k := slicing{s}
			archetypes.Archetype{}.With(archetypes.Tag(blade)).Spawn(s.World, 0, 0)
			for _, side := range []float64{-1, 1} {
				archetypes.Ground(physics.Capsule(300, 12).Rotate(-0.45*side), material(0.1, 0.3)).Spawn(s.World, paint.Width/2+300*side, 410)
			}
			s.Control, s.React, s.DrawBack, s.DrawFront, s.Status, s.Autoplay = k.control, k.react, drawHills, k.drawFront, k.status, k.autoplay
		},
	}
}

func (k slicing) control() {
	d, pointer := only(k.Stage, blade), k.Input.Pointer
	copy(d.Trail[1:], d.Trail[:])
	if k.Pressed(scene.Click) {
		d.From = pointer
		for i := range d.Trail {
			d.Trail[i] = pointer
		}
	}
	if k.Held(scene.Click) {
		d.Trail[0] = pointer
	}
	// The cut waits until the blade has come out, or a slow stroke would cut the same thing in every tick.
	if k.Released(scene.Click) || k.Held(scene.Click) && len(systems.OverlapPoint(k.World, pointer, systems.Filter{}, nil)) == 0 {
		k.slice(d.From, pointer)
		d.From = pointer
	}
	if largest := k.largest(); k.Pressed(scene.Space) && largest != nil {
		center := systems.BodyOf(largest).Center
		k.part(systems.Shatter(k.World, largest.Entity(), center, 9, uint64(k.Ticks), nil), func(at physics.Vec2) physics.Vec2 { return at.Sub(center) })
	}
	d.Wait -= systems.TickDuration(k.World)
	if d.Wait <= 0 {
		k.drop(d.Drops)
		d.Wait, d.Drops = dropSeconds, d.Drops+1
	}
}

func (k slicing) drop(number int) {
	thing := slicingPictures()[number%len(slicingPictures())]
	archetypes.Rigid(thing.shapes[0], thing.shown(), scene.Named("thing"), archetypes.Tag(components.Destructible), material(0.2, 0.2),
		archetypes.Set(components.Debris, components.DebrisData{MinArea: 25}),
		archetypes.Set(components.Velocity, xy(0, 40)), archetypes.Set(components.AngularVelocity, 3*speckle(number, 1)-1.5),
	).Spawn(k.World, 180+600*speckle(number, 2), -60)
}

func (k slicing) slice(from, to physics.Vec2) {
	across := to.Sub(from).Perp()
	k.part(systems.Slice(k.World, from, to, systems.Filter{}, nil), func(at physics.Vec2) physics.Vec2 { return at.Sub(from).Project(across) })
}

// part pushes the pieces of some cuts apart, each in the direction that away gives for its centre.
func (k slicing) part(cuts []systems.Cut, away func(center physics.Vec2) physics.Vec2) {
	for _, cut := range cuts {
		only(k.Stage, blade).Cut++
		for _, entity := range append(cut.Pieces, cut.Entity) {
			if k.World.Valid(entity) {
				piece := k.World.Entry(entity)
				components.Velocity.SetValue(piece, velocity(piece).AddScaled(away(systems.BodyOf(piece).Center).Unit(), partingSpeed))
			}
		}
		for _, crumb := range cut.Crumbs {
			spark(k.Stage, crumb.Body.Center, 12, paint.Cream, 0)
		}
	}
}

// largest returns the heaviest thing that is well in view, or nil.
func (k slicing) largest() (largest *donburi.Entry) {
	var most physics.Body
	for entry := range k.All(components.Destructible) {
		body := systems.BodyOf(entry)
		if body.Center.Y > 90 && (body.Mass > most.Mass || body.Mass == most.Mass && body.Center.Y > most.Center.Y) {
			largest, most = entry, body
		}
	}
	return largest
}

func (k slicing) react() {
	ageBursts(k.Stage)
	for _, entry := range slices.Collect(k.All(components.Mass)) {
		if systems.BodyOf(entry).Center.Y > paint.Height+100 {
			entry.Remove()
		}
	}
}

// autoplay swipes through the largest thing.
func (k slicing) autoplay() scene.Input {
	const period, stroke = 30, 8 // ticks
	largest, step := k.largest(), k.Ticks%period
	if largest == nil || step > stroke {
		return scene.Input{Pointer: k.Input.Pointer}
	}
	along := heading(6 * speckle(k.Ticks/period, 3))
	if step > 0 { // the largest may change on the way
		return scene.Input{Buttons: scene.Click, Pointer: only(k.Stage, blade).Trail[0].AddScaled(along, 180/stroke)}
	}
	return scene.Input{Buttons: scene.Click, Pointer: systems.BodyOf(largest).Center.AddScaled(along, -90).Add(xy(0, 12))}
}

func (k slicing) status() string { return fmt.Sprintf("cuts %d", only(k.Stage, blade).Cut) }

func (k slicing) drawFront(c *paint.Canvas) {
	trail := &only(k.Stage, blade).Trail
	for i := 1; i < len(trail); i++ {
		if left := 1 - float64(i)/float64(len(trail)); trail[i] != trail[i-1] {
			c.Line(trail[i-1], trail[i], 1+4*left, paint.Cream.Fade(left))
		}
	}
	drawBursts(k.Stage, c)
}
