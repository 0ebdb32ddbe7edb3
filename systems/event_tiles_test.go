package systems_test

// Events cell by cell.

import (
	"strings"
	"testing"

	"github.com/tendon2d/tendon/archetypes"
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems"
)

func TestACharacterCollectsARowOfTilesThatAskForEventsPerCell(t *testing.T) {
	for _, speed := range []float64{180, 5000} {
		for perCell, want := range map[bool]int{true: 20, false: 1} {
			tiledCharacterScenes(t, func(c *characterScene) {
				c.floor()
				coin := components.Tile{Form: components.TileSolid, Sensor: true, Kind: 2, EventsPerCell: perCell}
				grid := must(components.ParseTileGrid(16, 16, map[rune]components.Tile{'o': coin}, strings.Repeat("o", 20)))
				c.add(archetypes.Tiles(grid), 20, -16)
				p := c.player(0, 0, traits{Move: 1, Speed: speed})
				collected := 0
				for p.position().X < 400 {
					for _, event := range c.tick() {
						if event.Kind == systems.SensorEntered {
							c.require(event.Cell.Column == collected, "coin %d is in %v", collected, event.Cell)
							collected++
							c.require(!perCell || grid.Set(event.Cell, components.Tile{}) == nil, "the cell cannot be cleared")
						}
					}
				}
				c.run(2)
				c.require(collected == want, "it has collected %d, want %d", collected, want)
				c.expect(want, systems.SensorExited)
			})
		}
	}
}

func TestABoxThatSlidesOverSolidTilesWithEventsPerCellBeginsOnEach(t *testing.T) {
	s := asWritten.scene(t, earth)
	plate := components.Tile{Form: components.TileSolid, EventsPerCell: true}
	s.add(archetypes.Tiles(must(components.ParseTileGrid(16, 16, map[rune]components.Tile{'p': plate}, strings.Repeat("p", 30))), slick), 0, 0)
	box := s.add(archetypes.Body(physics.Box(8, 8), slick, moving(120, 0)), 8, -4)
	s.run(80)
	s.near("its speed", box.velocity().X, 120, 0.01)
	s.expect(11, systems.ContactBegan)
}
