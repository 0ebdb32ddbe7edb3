package platformer

// A script that plays the level, by pressing the same buttons as a player.

import (
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/systems"
)

// leg holds some buttons until something is so.
type leg struct {
	buttons scene.Buttons
	until   func() bool
}

func (g *game) route() []leg {
	const wait, run, leap = 0, scene.Right, scene.Right | scene.Space
	hero := g.heroEntry()
	past := func(column float64) func() bool {
		return func() bool { return components.Position.Get(hero).X >= column*cell }
	}
	landed := func() bool {
		for _, event := range systems.Events(g.World) {
			if event.Kind == systems.Landed && event.A == g.hero {
				return true
			}
		}
		return false
	}
	// reaches says that the machine that starts in a column is a share of the way along its track, and not going back.
	reaches := func(column int, low, high float64) func() bool {
		return func() bool {
			for entry := range g.All(shuttle) {
				if track := shuttle.Get(entry); int(track.From.X/cell) == column {
					share := components.Position.Get(entry).Sub(track.From).Dot(track.By) / track.By.LengthSquared()
					return share >= low && share <= high && components.Velocity.Get(entry).Dot(track.By) > -1e-6
				}
			}
			return false
		}
	}
	return []leg{
		{run, past(7)}, {leap, landed}, // from the hill to the first ledge
		{run, past(14.3)}, {leap, landed},
		{run, past(25)}, {run, landed}, // off the spring
		{run, past(37)}, {wait, reaches(39, -1, 0.001)}, {run, past(39.3)}, {wait, reaches(39, 0.99, 2)}, // the ferry
		{run, past(57.5)}, {leap, landed}, {run, past(67)}, // against the conveyor
		{wait, reaches(69, 0.4, 0.7)}, {run, past(71.7)}, {wait, reaches(74, 0.4, 0.7)}, {run, past(76.8)}, // the crushers
		{wait, reaches(79, -1, 0.001)}, {run, past(79)}, {wait, reaches(79, 0.99, 2)}, // the lift
		{run, past(84)}, {leap, landed}, {run, past(90)}, {leap, landed},
		{run, past(97)}, {leap, landed}, {run, past(105.5)},
	}
}

func (g *game) autoplay() scene.Input {
	p, route := g.progress(), g.route()
	if p.Leg < len(route) && route[p.Leg].until() {
		p.Leg++
	}
	if p.Leg == len(route) {
		return scene.Input{}
	}
	return scene.Input{Buttons: route[p.Leg].buttons}
}
