package platformer

// Playing the level by goals. systems.Navigate finds the jumps and presses the buttons.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/physics"
)

// stop is a place for the hero to go to. It stays the goal until something is so.
type stop struct {
	point physics.Vec2
	until func() bool
}

// tour lists the stops. A route knows nothing of springs, or of when a machine moves, so those need one each.
func (g *game) tour() []stop {
	hero := g.heroEntry()
	on := func(column, row float64) physics.Vec2 { return scene.XY(column*cell, row*cell-HeroHeight/2) }
	arrived := func() bool { return components.Goal.Get(hero).Arrived }
	thrown := func() bool { return components.Velocity.Get(hero).Y < -800 }
	// reaches says that a machine is a share of the way along its track, and not going back.
	reaches := func(machine *donburi.Entry, low, high float64) func() bool {
		track := shuttle.Get(machine)
		share := components.Position.Get(machine).Sub(track.From).Dot(track.By) / track.By.LengthSquared()
		return func() bool {
			return arrived() && share >= low && share <= high && components.Velocity.Get(machine).Dot(track.By) > -1e-6
		}
	}
	aboard := func(machine *donburi.Entry) stop {
		return stop{components.Position.Get(machine).Add(scene.XY(0, -(cell+HeroHeight)/2)), func() bool {
			return components.Position.Get(machine).Distance(shuttle.Get(machine).From) > shuttle.Get(machine).By.Length()-2*cell
		}}
	}
	ferry, lift := g.machineIn(39), g.machineIn(79)
	return []stop{
		{on(5.5, 11), arrived}, {on(12.5, 10), arrived}, {on(17.5, 7), arrived}, {on(25.5, 13), thrown}, {on(29.5, 7), arrived},
		{on(37.5, 10), reaches(ferry, -1, 0.001)}, aboard(ferry), {on(51.5, 10), arrived},
		{on(67.2, 13), reaches(g.machineIn(69), 0.4, 0.7)}, {on(72.2, 13), reaches(g.machineIn(74), 0.4, 0.7)}, // the crushers
		{on(77.4, 13), reaches(lift, -1, 0.001)}, aboard(lift), {on(83.5, 6), arrived},
		{on(89.5, 7), arrived}, {on(94, 9), arrived}, {on(106.2, 11), func() bool { return false }},
	}
}

// machineIn returns the machine that starts in a column.
func (g *game) machineIn(column int) (found *donburi.Entry) {
	for entry := range g.All(shuttle) {
		if int(shuttle.Get(entry).From.X/cell) == column {
			found = entry
		}
	}
	return found
}

// autoplay sets the hero's goal, and leaves the player the mouse.
func (g *game) autoplay() scene.Input {
	hero := g.heroEntry()
	if !hero.HasComponent(components.Goal) {
		donburi.Add(hero, components.Goal, &components.GoalData{Radius: cell / 2})
	}
	p, tour := g.progress(), g.tour()
	if tour[p.Stop].until() {
		p.Stop++
	}
	components.Goal.Get(hero).Point = tour[p.Stop].point
	return scene.Input{Buttons: g.Input.Buttons & (scene.Click | scene.Drop), Pointer: g.Input.Pointer}
}
