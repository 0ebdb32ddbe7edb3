package platformer

// What moves by itself.

import (
	"math"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// shuttleData takes a platform out and back for ever, with a rest before each leg.
type shuttleData struct {
	From, By        physics.Vec2
	Out, Back, Rest float64 // seconds
}

func (s shuttleData) at(time float64) physics.Vec2 {
	ease := func(share float64) float64 {
		share = max(0, min(share, 1))
		return float64(share * share * (3 - float64(2*share)))
	}
	time = math.Mod(time, s.Rest+s.Out+s.Rest+s.Back)
	return s.From.AddScaled(s.By, ease((time-s.Rest)/s.Out)-ease((time-s.Rest-s.Out-s.Rest)/s.Back))
}

// moveMachines says where each platform is to be when this tick ends. MoveTo
// turns that into a velocity, so that riders come along.
func (g *game) moveMachines() {
	for entry := range g.All(shuttle) {
		systems.MoveTo(entry, shuttle.Get(entry).at(g.Time+systems.TickDuration(g.World)), 0)
	}
}

// beat is how far to each side an enemy walks.
const beat = cell

// moveEnemies steers a Character just as the player does, turning at a wall or the end of its beat.
func (g *game) moveEnemies() {
	for entry := range g.All(patrol) {
		character := components.Character.Get(entry)
		strayed := components.Position.Get(entry).X - patrol.GetValue(entry)
		if strayed*character.Move > beat || float64(character.Wall) == character.Move {
			character.Move = -character.Move
		}
	}
}
