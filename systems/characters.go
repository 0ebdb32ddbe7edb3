package systems

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/tendon2d/tendon/components"
)

// Characters makes each dynamic body with a Shape and a Character run and jump
// in this tick. It goes anywhere before [Integrate], which reads the input;
// [Resolve] writes the output.
//
// In a tick without it a character is a plain body with no friction, and its
// output is zero.
func Characters(game *ecs.ECS) { stateOf(game.World).steering = true }

// publishCharacters writes every character's output, and leaves its other fields alone.
func (s *state) publishCharacters() {
	for _, b := range s.engine.Characters() {
		ch, column := b.Character, s.tables[b.Table].character
		for _, data := range [2]*components.CharacterData{column.live[b.Row], &column.seen[b.Row]} {
			data.Grounded, data.Ground, data.GroundNormal = ch.Ground != 0, donburi.Null, ch.Normal
			data.Wall, data.Ceiling, data.Crushed = int(ch.Wall), ch.Ceiling, ch.Crushed
			if data.Grounded {
				data.Ground = donburi.Entity(ch.GroundOwner)
			}
		}
	}
}
