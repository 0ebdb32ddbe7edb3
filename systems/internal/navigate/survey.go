package navigate

// Keeping the level in step with the engine's colliders.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/engine"
	"github.com/tendon2d/tendon/systems/internal/navigate/level"
)

// survey finds what has changed in the level. Sources are keyed by the ids of their entities, which a
// restore mostly keeps, so a rollback invalidates only the regions that it changes.
type survey struct {
	world *bridge.World
	level level.Level
	costs holders[components.TravelCostData]

	engine *engine.World // as of the last update; nil after a restore
	tick   uint64
	pass   uint64          // counts the updates
	rows   []surveyedRow   // by collider
	notes  []surveyedEntry // by entity id

	// These are kept so that repeated calls allocate nothing.
	doubted []int32 // the keys of sources that may have gone
	cells   []components.Cell
}

// surveyedRow is what a row of the colliders held in the last update.
type surveyedRow struct {
	serial  uint64 // 0 if it was free or dynamic
	key     int32
	watched bool // it can change with no edit that the engine marks
	sensor  bool
	shape   physics.Shape
}

// surveyedEntry is what is known of an entity.
type surveyedEntry struct {
	putIn, costIn uint64                     // the last passes that found it in the level, and with a valid cost
	cost          *components.TravelCostData // in the pass costIn
	reported      donburi.Entity             // itself, while its cost is bad
	grid          *components.TileGrid
	revision      uint64
}

func (s *survey) init(w *bridge.World) {
	s.world, s.costs = w, newHolders(w.Donburi, components.TravelCost)
}

// update makes the level agree with the engine.
func (s *survey) update() {
	sim := s.world.Engine()
	colliders, now := sim.Colliders, sim.Bodies.Clock.Tick
	everything := sim != s.engine || now-s.tick > 1 // the engine's marks last for one tick
	s.engine, s.tick = sim, now
	s.pass++
	s.doubted = s.doubted[:0]
	if everything {
		for _, row := range s.rows {
			s.doubt(row)
		}
		clear(s.rows)
	}
	s.rows = bridge.Resize(s.rows, colliders.Rows())
	s.readCosts()
	for id, flags := range colliders.Flags {
		row := &s.rows[id]
		if flags&collider.Dynamic != 0 && row.serial == 0 {
			continue
		}
		serial := colliders.Identity[id].Serial
		if serial == row.serial && !s.mayDiffer(collider.ID(id), row) {
			continue
		}
		s.doubt(*row)
		*row = surveyedRow{}
		if serial != 0 && flags&collider.Dynamic == 0 {
			*row = s.read(collider.ID(id))
		}
	}
	for _, key := range s.doubted {
		if s.notes[key].putIn != s.pass {
			s.level.Remove(key)
		}
	}
}

// mayDiffer reports whether a collider may have changed since its row was read.
func (s *survey) mayDiffer(id collider.ID, row *surveyedRow) bool {
	colliders := s.engine.Colliders
	marked := colliders.Is(id, collider.Edited) || colliders.Pending(id) != 0
	// The engine marks neither a shape that was cut, nor a sensor that has become an area.
	return row.watched || marked || colliders.Of(id).Shape != row.shape || row.sensor && s.engine.Areas.Of(id) != nil
}

func (s *survey) doubt(row surveyedRow) {
	if row.serial != 0 {
		s.doubted = append(s.doubted, row.key)
	}
}

// readCosts notes each valid TravelCost, and has its collider read.
func (s *survey) readCosts() {
	for _, archetype := range s.costs.all() {
		for index, entity := range s.costs.entities(archetype) {
			note, cost := bridge.ByID(&s.notes, entity), s.costs.get(archetype, int32(index))
			switch {
			case bridge.ValidTravelCost(cost):
				note.cost, note.costIn, note.reported = cost, s.pass, donburi.Null
				s.rows[s.world.Navigating().ObjectOf(entity).Collider].watched = true
			case note.reported != entity:
				note.reported = entity
				s.world.Navigating().Note(bridge.TravelCostFault(entity, cost))
			}
		}
	}
}

// read puts a collider that is not dynamic in the level, if it belongs there.
func (s *survey) read(id collider.ID) surveyedRow {
	colliders := s.engine.Colliders
	entity := donburi.Entity(colliders.Identity[id].Owner)
	note := bridge.ByID(&s.notes, entity)
	source := level.Source{Serial: colliders.Identity[id].Serial, Def: colliders.Of(id).Def}
	source.At = collider.Placement{Pose: colliders.Frame(id), Angle: colliders.Angle(id)}
	effects, costly := s.engine.Areas.Of(id), note.costIn == s.pass
	if effects != nil && (source.Def.Sensor || source.Def.Tiles != nil) {
		source.Area = *effects
	}
	if costly {
		source.Cost = *note.cost
	}
	row := surveyedRow{serial: source.Serial, key: int32(entity.Id()), sensor: source.Def.Sensor, shape: source.Def.Shape}
	row.watched = costly || effects != nil || source.Def.Tiles != nil || !colliders.Is(id, collider.Static)
	if source.Def.Sensor && effects == nil && !costly || !s.atRest(colliders.Carrier(id)) {
		return row
	}
	note.putIn = s.pass
	s.level.Put(row.key, &source)
	if tiles, ok := source.Def.Tiles.(bridge.TileSource); ok {
		s.readTiles(row.key, note, tiles.Grid)
	}
	return row
}

// atRest reports whether a body stands still, as a door does. One that moves is no part of the level.
func (s *survey) atRest(id body.ID) bool {
	state := &s.engine.Bodies.State[id]
	return id == body.World || state.Velocity == physics.Vec2{} && state.Spin == 0
}

// readTiles passes on the edits to a grid. Put has dealt with a grid that is new.
func (s *survey) readTiles(key int32, note *surveyedEntry, grid *components.TileGrid) {
	if note.grid == grid && note.revision != grid.Revision() {
		var known bool
		s.cells, known = grid.ChangedSince(note.revision, s.cells[:0])
		if !known {
			s.level.Compare(key)
		}
		for _, cell := range s.cells {
			s.level.Retile(key, physics.BoundsFromCenter(grid.Center(cell), grid.CellSize()).Inflate(grid.Overhang()))
		}
	}
	note.grid, note.revision = grid, grid.Revision()
}
