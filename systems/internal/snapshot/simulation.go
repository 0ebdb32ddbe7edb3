package snapshot

// The two sections that hold the engine's state, and the inputs and events round it.
// A store is the enginestate.Names through which the engine writes what it only refers to.

import (
	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/collider"
	"github.com/tendon2d/tendon/systems/internal/enginestate"
	"github.com/tendon2d/tendon/systems/internal/event"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

// simulation is those sections as they were read. Until restoreSimulation, each
// entity in it is an index into the store's owners.
type simulation struct {
	state       enginestate.State
	tilesEdited []bridge.TileEdits // for each tile map, in order of creation
	joints      []bridge.JointBodies
	forces      []bridge.Force
	events      []event.Event
}

func (s *simulation) forget() { s.state.Forget() }

func (s *store) appendSimulation(dst []byte) []byte {
	return s.simulation.state.Save(dst, s.world.Saved().Engine(), s, !s.hashing)
}

// readSimulation reads the engine's state in the form of s.version.
func (s *store) readSimulation(r *wire.Reader) {
	s.simulation.state.Read(r, s.version, s, bridge.MaxCoordinate)
}

// appendInputs appends what waits outside the engine for the next tick, and the
// last tick's events. It must follow appendSimulation, which orders the bodies.
func (s *store) appendInputs(dst []byte) []byte {
	saved := s.world.Saved()
	for b := range s.simulation.state.Objects {
		if isTileMap, edited := saved.TilesEdited(b); isTileMap {
			dst = appendTileEdits(dst, edited)
		}
	}
	jointSlot := s.catalog.Slot(components.Joint)
	for _, m := range s.members {
		if s.archetypes[m.Archetype].Has(jointSlot) {
			bodies := saved.BodiesOf(m.Entity)
			dst = s.AppendOwner(s.AppendOwner(dst, uint64(bodies[0])), uint64(bodies[1]))
		}
	}
	dst = wire.AppendCount(dst, len(saved.Forces()))
	for _, f := range saved.Forces() {
		dst = wire.AppendFloats(s.AppendOwner(dst, uint64(f.Entity)), f.Force.X, f.Force.Y, f.Torque)
	}
	events := bridge.Events[bridge.Event](s.world)
	dst = wire.AppendCount(dst, len(events))
	for _, e := range events {
		dst = enginestate.AppendEvent(dst, event.Event{
			Kind: e.Kind, A: uint64(e.A), B: uint64(e.B), Time: e.Time, Point: e.Point, Normal: e.Normal,
			Speed: e.Speed, Impulse: e.Impulse, Tile: event.Tile{Column: int32(e.Cell.Column), Row: int32(e.Cell.Row), Kind: e.TileKind},
		}, s)
	}
	return dst
}

func (s *store) readInputs(r *wire.Reader) {
	sim := &s.simulation
	sim.tilesEdited = sim.tilesEdited[:0]
	sim.joints = sim.joints[:0]
	sim.forces = sim.forces[:0]
	for range sim.state.TileMaps() {
		sim.tilesEdited = readTileEdits(r, sim.tilesEdited)
	}
	jointSlot := s.catalog.Slot(components.Joint)
	for i := range s.entities {
		if s.wanted[s.entities[i].combination].Has(jointSlot) {
			bodies := [2]donburi.Entity{donburi.Entity(s.ReadOwner(r)), donburi.Entity(s.ReadOwner(r))}
			sim.joints = append(sim.joints, bridge.JointBodies{Joint: donburi.Entity(1 + i), Bodies: bodies})
		}
	}
	for range r.Count(25) {
		var n [3]float64
		owner := s.ReadOwner(r)
		r.Finite(n[:])
		sim.forces = append(sim.forces, bridge.Force{Entity: donburi.Entity(owner), Force: physics.Vec2{X: n[0], Y: n[1]}, Torque: n[2]})
	}
	sim.events = enginestate.ReadEvents(r, sim.events[:0], s)
}

// restoreSimulation restores the engine, and ties its bodies and joints to the restored entities.
func (s *store) restoreSimulation() {
	sim, saved := &s.simulation, s.world.Saved()
	owner := func(index donburi.Entity) donburi.Entity { return donburi.Entity(s.owners[index]) }
	for i, j := range sim.joints {
		sim.joints[i] = bridge.JointBodies{Joint: owner(j.Joint), Bodies: [2]donburi.Entity{owner(j.Bodies[0]), owner(j.Bodies[1])}}
	}
	for i, f := range sim.forces {
		sim.forces[i].Entity = owner(f.Entity)
	}
	for i, e := range sim.events {
		sim.events[i].A, sim.events[i].B = s.owners[e.A], s.owners[e.B]
	}
	sim.state.Restore(saved.Engine(), s.owners)
	saved.BeginRestore()
	tilesEdited := sim.tilesEdited
	for b, changed := range sim.state.Objects {
		var edited bridge.TileEdits
		if saved.Engine().Colliders.Of(b.Collider).Tiles != nil {
			edited, tilesEdited = tilesEdited[0], tilesEdited[1:]
		}
		saved.RestoreBody(b, changed, edited)
	}
	saved.EndRestore(sim.joints, sim.forces, sim.events)
}

// AppendTiles appends a reference to a body's grid.
func (s *store) AppendTiles(dst []byte, tiles collider.Tiles) []byte {
	source, _ := tiles.(bridge.TileSource)
	return s.grids.appendGrid(dst, source.Grid)
}

// ReadTiles reads what AppendTiles wrote.
func (s *store) ReadTiles(r *wire.Reader) collider.Tiles {
	if grid := s.grids.readGrid(r); grid != nil {
		return bridge.TileSource{Grid: grid}
	}
	return nil
}
