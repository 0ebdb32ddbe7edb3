package netplay

// The game that both peers run: two players, a ball and two goals. It knows nothing of the network.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/demo/internal/paint"
	"github.com/tendon2d/tendon/demo/internal/scene"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

// The pitch reaches from -halfWidth to halfWidth, and up from the ground at 0.
const (
	halfWidth   = 210
	pitchHeight = 230
	goalDepth   = 28
	goalHeight  = 70
)

// input is one player's controls in one tick.
type input struct {
	move int8
	jump bool
}

// match is the game's own state, which a rollback must restore too.
type match struct {
	Score [2]int
	Ball  donburi.Entity
}

var (
	matchState = donburi.NewComponentType[match]().SetName("Match")
	// kept includes the name and colour, so that a ball that a rollback brings back looks as it did.
	kept = []systems.Kept{systems.Keep("match", matchState), systems.Keep("name", scene.Name), systems.Keep("tint", scene.Tint)}

	teamColors = [2]paint.Color{paint.Coral, paint.Sky}
)

// game is one peer's copy. Its entities are never removed, so they outlast every restore.
type game struct {
	*scene.Stage
	players [2]*donburi.Entry
	state   *donburi.Entry
}

func newGame(s *scene.Stage) *game {
	g := &game{Stage: s, state: s.World.Entry(s.World.Create(matchState))}
	wall := func(width, height, x, y float64) {
		archetypes.Ground(physics.Box(width, height)).Spawn(s.World, x, y)
	}
	wall(2*halfWidth+32, 16, 0, 8)
	wall(2*halfWidth+32, 16, 0, -pitchHeight-8)
	for team, side := range [2]float64{-1, 1} {
		wall(16, pitchHeight, side*(halfWidth+8), -pitchHeight/2)
		wall(goalDepth, pitchHeight-goalHeight, side*(halfWidth-goalDepth/2), -(pitchHeight+goalHeight)/2)
		g.players[team] = archetypes.Player(physics.Capsule(22, 36), scene.Named("player"), scene.Colored(teamColors[team])).Spawn(s.World, side*120, -18)
	}
	g.serve()
	return g
}

func (g *game) serve() {
	state := matchState.Get(g.state)
	toward := float64((state.Score[0]+state.Score[1])%2*2 - 1)
	state.Ball = archetypes.Rigid(physics.Circle(11), scene.Named("ball"), scene.Colored(paint.Cream),
		archetypes.Set(components.Mass, 40),
		archetypes.Set(components.Velocity, scene.XY(40*toward, 0)),
		archetypes.Set(components.Material, physics.Material{Friction: 0.3, Restitution: 0.8}),
	).Spawn(g.World, 0, -170).Entity()
}

func (g *game) ball() physics.Vec2 {
	return components.Position.GetValue(g.World.Entry(matchState.Get(g.state).Ball))
}

// steer comes before a tick's physics.
func (g *game) steer(team int, in input) {
	character := components.Character.Get(g.players[team])
	character.Move, character.Jump = float64(in.move), in.jump
}

// score comes after it. A goal removes the ball and spawns another, which a rollback may have to undo.
func (g *game) score() {
	state := matchState.Get(g.state)
	for team, side := range [2]float64{1, -1} {
		if side*g.ball().X > halfWidth-goalDepth {
			state.Score[team]++
			g.World.Remove(state.Ball)
			g.serve()
		}
	}
}

// bot returns what a simple player would do: get behind the ball, and run at it.
func (g *game) bot(team int) input {
	toward, at, ball := float64(1-2*team), components.Position.GetValue(g.players[team]), g.ball()
	ahead := toward * (ball.X - at.X)
	if ahead > 4 {
		return input{move: int8(toward), jump: ahead < 50 && ball.Y < at.Y-30 && g.Ticks%40 < 20}
	}
	return input{move: int8(-toward), jump: ahead > -60 && g.Ticks%40 < 30}
}
