package systems_test

// Characters with all their abilities, walkers and floors go on from a snapshot with the same bits.

import (
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	"github.com/yohamta/donburi/filter"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

var puppet = donburi.NewComponentType[int]().SetName("Puppet")

// pullStrings gives each puppet input that depends only on its number and the tick.
func pullStrings(game *ecs.ECS, tick int) {
	for entry := range donburi.NewQuery(filter.Contains(puppet)).Iter(game.World) {
		d := seeded(1000*puppet.GetValue(entry) + tick/12)
		if entry.HasComponent(components.Walker) {
			components.Walker.Get(entry).Move = vec(d.between(-1, 1), d.between(-1, 1)).Scale(float64(d.IntN(3)))
			continue
		}
		c := components.Character.Get(entry)
		c.Move, c.Climb, c.Jump, c.Dash = float64(d.IntN(3)-1), float64(d.IntN(3)-1), d.IntN(4) == 0, d.IntN(6) == 0
	}
}

func TestControllersAndFloorsReplayFromAnySnapshot(t *testing.T) {
	s, kept := asWritten.scene(t, earth), systems.Keep("puppet", puppet)
	legend := map[rune]components.Tile{
		'H': {Form: components.TileSolid, Sensor: true, Kind: 1}, '~': {Form: components.TileSolid, Sensor: true, Kind: 2},
		'o': {Form: components.TileSolid, Sensor: true, Kind: 3, EventsPerCell: true},
	}
	grid := must(components.ParseTileGrid(16, 16, legend,
		"####################",
		"#                  #",
		"#  H   ooo   H     #",
		"###H--     ##H     #",
		"#  H  oooo   H     #",
		"#  H         H~~~~~#",
		"#  H  /##\\  ##~~~~~#",
		"####################"))
	s.add(archetypes.Tiles(grid, archetypes.Set(components.Ladder, components.LadderData{TileKind: 1}), archetypes.Set(components.Water, components.WaterData{TileKind: 2})), 0, 0)
	s.add(archetypes.Trigger(physics.Circle(40), archetypes.Set(components.Attractor, components.AttractorData{Strength: 6e5, ReplaceGravity: true})), 150, 60)
	for i := range 6 {
		data := traits{FadeRate: float64(400 * (i % 2)), TurnSpeed: float64(6 * (i % 3)), FeelFriction: i > 3, Speed: 90}
		s.add(archetypes.Player(physics.Capsule(8, 14), archetypes.Set(puppet, i), archetypes.Set(components.Character, data), turned(0)), 30+50*float64(i), 30)
	}

	weightless := archetypes.Set(components.GravityScale, 0.0)
	s.add(archetypes.Tiles(must(components.ParseTileGrid(16, 16, nil, "#########", "#       #", "#  ## # #", "#       #", "#       #", "#########"))), 0, 500)
	s.add(archetypes.Trigger(physics.Box(60, 20), archetypes.Set(components.MovingFloor, components.MovingFloorData{Velocity: vec(40, 0)})), 70, 570)
	for i := range 12 {
		x, y := 24+18*float64(i%6), 556+14*float64(i/6)
		if i%3 == 0 {
			s.add(archetypes.Rigid(physics.Box(9, 9), weightless, archetypes.Set(components.FloorFriction, 300.0), archetypes.Set(components.SideFriction, float64(100*i))), x, y)
		} else {
			s.add(archetypes.Walker([]physics.Shape{physics.Circle(5), physics.Box(9, 9)}[i%2], weightless, archetypes.Set(puppet, 10+i)), x, y)
		}
	}

	twin := newGame()
	systems.Install(twin, earth)
	var seen [4]bool
	for tick := range 900 {
		s.spawn()
		if tick%7 == 0 {
			must(systems.Restore(twin.World, must(systems.Save(s.world, nil, kept)), kept))
		}
		pullStrings(s.game, tick)
		pullStrings(twin, tick)
		s.tick()
		twin.Update()
		s.require(systems.Hash(s.world) == systems.Hash(twin.World), "the restored world has gone its own way")
		for entry := range donburi.NewQuery(filter.Contains(components.Character)).Iter(s.world) {
			c := components.Character.Get(entry)
			seen = [4]bool{seen[0] || c.Climbing, seen[1] || c.Swimming, seen[2] || c.Dashing, seen[3] || c.CurrentUp.Y > 0}
			s.require(physics.Bounds{Min: vec(16, 16), Max: vec(304, 112)}.Contains(components.Position.GetValue(entry)), "a character has left the room")
		}
	}
	s.require(seen == [4]bool{true, true, true, true}, "of climbing, swimming, dashing and being upside down, it has seen %v", seen)
}
