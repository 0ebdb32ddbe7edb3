// Package tiledmap puts the platformer's hero into any Tiled map or LDtk project.
package tiledmap

import (
	"io"
	"io/fs"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes/tiled"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/demo/internal/platformer"
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// sceneOf returns the scene for a map that has been read from files.
func sceneOf(level *tiled.Map, files fs.FS, path string, warnings io.Writer) (scene.Scene, error) {
	trial, err := level.Spawn(donburi.NewWorld())
	if err != nil {
		return scene.Scene{}, err
	}
	withArt := hasArt(trial, files, warnings)
	marker := findMarker(level)
	height := level.TileSize.Y * platformer.HeroHeight / 32
	if marker != nil && marker.Kind == tiled.TileObject && marker.Size.Y > 0 {
		height = marker.Size.Y
	}
	scale := max(1.0/64, min(height/platformer.HeroHeight, 1024))
	return scene.Scene{
		Name: "map", About: filepath.Base(path), Keys: platformer.Keys(), Config: platformer.Config(scale), Trail: 1.5, ClickCaption: platformer.ClickCaption,
		Build: func(s *scene.Stage) {
			spawned := scene.Must(level.Spawn(s.World))
			if withArt {
				showArt(s, spawned, files)
			}
			build(s, spawned, marker, scale)
		},
	}, nil
}

// findMarker returns the object at which the player starts, or nil. "Player" beats "enemy spawn".
func findMarker(level *tiled.Map) *tiled.Object {
	for _, word := range [...]string{"player", "hero", "spawn"} {
		for _, object := range level.Objects {
			if strings.Contains(strings.ToLower(object.Name+" "+object.Class), word) {
				return object
			}
		}
	}
	return nil
}

func build(s *scene.Stage, level *tiled.Level, marker *tiled.Object, scale float64) {
	if entity := level.Entity(marker); s.World.Valid(entity) {
		s.World.Remove(entity)
	}
	systems.Refresh(s.World)
	shape, bounds := platformer.HeroShape(scale), level.Bounds
	for _, object := range level.Objects {
		if s.Has(level.Entity(object), components.Shape) {
			bounds = bounds.Union(object.Bounds())
		}
	}
	var start physics.Vec2
	if marker != nil {
		start = liftClear(s.World, shape, marker.Position)
	} else {
		start = highestGround(s.World, shape, bounds)
	}
	player := platformer.Hero(scale).Spawn(s.World, start.X, start.Y).Entity()
	hero := func() *donburi.Entry { return s.World.Entry(player) }

	view := bounds.Union(shape.Bounds(physics.Pose{Position: start})).Inflate(2 * platformer.HeroHeight * scale)
	s.Camera.Zoom = max(1/scale, min(paint.Fit(view).Zoom, 2/scale))
	companion := platformer.AddCompanion(s, start, scale)
	s.Control = func() {
		platformer.Steer(s, hero())
		systems.Navigate(s.ECS)
	}
	s.React = func() {
		for _, entry := range [...]*donburi.Entry{hero(), companion.Entry()} {
			if components.Position.Get(entry).Y > view.Max.Y+paint.Height*scale {
				components.Position.SetValue(entry, start)
				components.Velocity.SetValue(entry, physics.Vec2{})
			}
		}
	}
	s.Aim = func(seconds float64) { platformer.Follow(s, hero(), view, seconds) }
	s.Aim(math.Inf(1))
	s.DrawFront = func(c *paint.Canvas) {
		platformer.DrawArc(s, c, hero())
		platformer.DrawHero(s, c, hero())
		companion.Draw(c)
	}
	s.Status = func() string { return platformer.Tuning(s, hero()) }
}

// liftClear returns the first place at or above a marker where shape is inside nothing solid, if one is near.
func liftClear(w donburi.World, shape physics.Shape, marker physics.Vec2) physics.Vec2 {
	height := shape.Bounds(physics.Pose{}).Size().Y
	for step := range 64 {
		at := marker.AddScaled(scene.XY(0, -height/16), float64(step))
		if len(systems.OverlapShape(w, shape, physics.Pose{Position: at}, systems.Filter{}, nil)) == 0 {
			return at
		}
	}
	return marker
}

// highestGround returns where shape stands highest: the middle one of several such
// places. Level ground beats a peak. With no ground it is above the middle of bounds.
func highestGround(w donburi.World, shape physics.Shape, bounds physics.Bounds) physics.Vec2 {
	const mostColumns, flat = 4096, -0.95
	size := shape.Bounds(physics.Pose{}).Size()
	top, fall := bounds.Min.Y-2*size.Y, scene.XY(0, bounds.Size().Y+2*size.Y)
	columns := int(min(2*bounds.Size().X/size.X, mostColumns)) + 1
	var level, other []physics.Vec2
	for i := range columns {
		from := scene.XY(bounds.Min.X+float64(bounds.Size().X*(float64(i)+0.5)/float64(columns)), top)
		hit, ok := systems.ShapeCast(w, shape, physics.Pose{Position: from}, fall, systems.Filter{})
		if !ok {
			continue
		}
		at := from.AddScaled(fall, hit.Fraction)
		if under, ok := systems.Raycast(w, at, at.Add(scene.XY(0, 0.6*size.Y)), systems.Filter{}); ok && under.Normal.Y < flat {
			level = append(level, at)
		} else {
			other = append(other, at)
		}
	}
	places := level
	if places == nil {
		places = other
	}
	if places == nil {
		return scene.XY(bounds.Center().X, top)
	}
	highest := math.Inf(1)
	for _, at := range places {
		highest = min(highest, at.Y)
	}
	places = slices.DeleteFunc(places, func(at physics.Vec2) bool { return at.Y > highest+size.Y/100 })
	return places[len(places)/2]
}
