package replay

// Finding what the game has changed, and writing that as operations.

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/catalog"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

// editWriter knows the world as the player will have it, and appends the operations that make that the real one.
type editWriter struct {
	data    []byte
	world   *bridge.World
	catalog *catalog.Catalog

	components       catalog.Copy
	features, latest bridge.ExtensionStates
	settings         []byte // as last written
	hadForces        bool
	shapes           map[physics.Shape]int
	lastShapes       map[donburi.Entity]physics.Shape // of several parts, as last written for each entity
	owner            donburi.Entity                   // whose value is being written
	grids            gridWriter

	displaced []bridge.Row // kept only to be used again
}

func newEditWriter(w *bridge.World) editWriter {
	return editWriter{
		data: make([]byte, recordHeaderSize), world: w, catalog: catalog.New(w),
		shapes: map[physics.Shape]int{}, lastShapes: map[donburi.Entity]physics.Shape{},
	}
}

// noteWorld takes the world as it is to be what the player has.
func (e *editWriter) noteWorld() {
	_ = e.components.Save(e.catalog) // only a game's own component can fail
	e.features.Save(e.world)
}

// startAfresh follows a snapshot, after which the player knows nothing else.
func (e *editWriter) startAfresh() {
	clear(e.shapes)
	clear(e.lastShapes)
	e.grids.numberAll(e.world)
	e.settings, e.hadForces = e.settings[:0], true
	e.writeSettings()
}

// writeAll appends every edit since noteWorld. With ticked, the engine has run since then, and the values that it wrote are left out.
func (e *editWriter) writeAll(ticked bool) {
	e.writeSettings()
	e.writeEntities()
	e.writeGrids()
	e.writeValues(ticked)
	e.writeForces()
	if !ticked {
		e.writeFeatures()
	}
}

func (e *editWriter) writeSettings() {
	c, start := &e.world.Config, len(e.data)
	e.data = wire.AppendFloats(append(e.data, byte(opSettings)), c.TickRate, e.world.Saved().TimeScale(), c.Gravity.X, c.Gravity.Y)
	e.data = append(e.data, byte(wire.Bit(c.NoSleep)), byte(wire.Bit(e.world.HasRule())))
	if bytes.Equal(e.data[start:], e.settings) {
		e.data = e.data[:start]
	} else {
		e.settings = append(e.settings[:0], e.data[start:]...)
	}
}

// writeEntities appends the removals, and the components of each entity that is not in the row where it was. It lists those in e.displaced.
func (e *editWriter) writeEntities() {
	e.displaced = e.displaced[:0]
	for i, archetype := range e.world.Donburi.Archetypes() {
		before, now := e.table(i).Entities, archetype.Entities()
		if bridge.SameEntities(before, now) {
			continue
		}
		for row, entity := range before {
			if row >= len(now) || now[row] != entity {
				e.writeDeparture(entity)
			}
		}
		if has := e.catalog.Combine(archetype.ComponentTypes()); has.Empty() {
			continue
		}
		for row, entity := range now {
			if row >= len(before) || before[row] != entity {
				e.displaced = append(e.displaced, bridge.Row{Serial: e.world.Entities.Serial(entity), Entity: entity, Archetype: int32(i), Index: int32(row)})
			}
		}
	}
	bridge.SortByCreation(e.displaced)
	for _, row := range e.displaced {
		e.writeComponents(row.Entity)
	}
}

func (e *editWriter) table(archetype int) *catalog.Table {
	if archetype < len(e.components.Tables) {
		return &e.components.Tables[archetype]
	}
	return &catalog.Table{}
}

// writeDeparture deals with an entity that has left its row, unless it is in another that is saved.
func (e *editWriter) writeDeparture(entity donburi.Entity) {
	if !e.world.Entities.Alive(entity) {
		e.data = appendEntity(append(e.data, byte(opRemove)), entity)
	} else if has := e.combinationOf(entity); has.Empty() {
		e.writeComponents(entity)
	}
}

func (e *editWriter) combinationOf(entity donburi.Entity) catalog.Combination {
	return e.catalog.Combine(e.world.Donburi.Entry(entity).Archetype().ComponentTypes())
}

func (e *editWriter) writeComponents(entity donburi.Entity) {
	e.data = wire.AppendUint64(appendEntity(append(e.data, byte(opComponents)), entity), e.world.Entities.Serial(entity))
	has := e.combinationOf(entity)
	for slot := range has.Each {
		e.data = wire.AppendCount(e.data, slot+1)
	}
	e.data = append(e.data, 0)
}

// writeValues appends the values that have changed in their rows, and all those of the displaced entities.
func (e *editWriter) writeValues(ticked bool) {
	for i := range e.components.Tables {
		t, now := &e.components.Tables[i], e.world.Donburi.Archetypes()[i].Entities()
		for k := range t.Columns {
			column := &t.Columns[k]
			live := column.Live(e.catalog, i)[:min(len(now), len(t.Entities))]
			published := ticked && isPublished(e.catalog.Slots[column.Slot].Component)
			for row := e.components.NextChange(column, live, 0); row < len(live); row = e.components.NextChange(column, live, row+1) {
				if now[row] == t.Entities[row] && (!published || !e.world.AsPublished(i, row)) {
					e.writeValue(now[row], column.Slot, live[row])
				}
			}
		}
	}
	for _, row := range e.displaced {
		has := e.combinationOf(row.Entity)
		for slot := range has.Each {
			if k := &e.catalog.Slots[slot]; k.Codec.Form != "" {
				e.writeValue(row.Entity, slot, k.Get(row.Archetype, row.Index))
			}
		}
	}
}

// isPublished reports whether a tick writes a component for every body or joint that moves.
func isPublished(component donburi.IComponentType) bool {
	switch component {
	case components.Position, components.Rotation, components.Velocity, components.AngularVelocity, components.Joint, components.Character:
		return true
	}
	return false
}

func (e *editWriter) writeValue(entity donburi.Entity, slot int, value unsafe.Pointer) {
	k := &e.catalog.Slots[slot]
	e.owner = entity
	if value != nil && k.Component == donburi.IComponentType(components.TileMap) {
		e.introduceGrid((*components.TileMapData)(value).TileGrid)
	}
	e.data = append(wire.AppendCount(appendEntity(append(e.data, byte(opValue)), entity), slot), byte(wire.Bit(value != nil)))
	if value != nil {
		e.data = k.Codec.Append(e.data, value, e)
	}
}

func (e *editWriter) writeForces() {
	forces := e.world.Saved().Forces()
	if len(forces) == 0 && !e.hadForces {
		return
	}
	e.hadForces = len(forces) > 0
	e.data = wire.AppendCount(append(e.data, byte(opForces)), len(forces))
	for _, f := range forces {
		e.data = wire.AppendFloats(appendEntity(e.data, f.Entity), f.Force.X, f.Force.Y, f.Torque)
	}
}

func (e *editWriter) writeFeatures() {
	e.latest.Save(e.world)
	for f := range e.latest {
		before, now := &e.features[f], &e.latest[f]
		if bytes.Equal(before.Data, now.Data) && slices.Equal(before.Entities, now.Entities) && slices.Equal(before.Shapes, now.Shapes) {
			continue
		}
		e.data = wire.AppendCount(append(e.data, byte(opFeature), byte(f)), len(now.Entities))
		for _, entity := range now.Entities {
			e.data = appendEntity(e.data, entity)
		}
		e.data = wire.AppendCount(e.data, len(now.Shapes))
		for _, shape := range now.Shapes {
			e.data = e.appendShape(e.data, shape)
		}
		e.data = append(wire.AppendUint32(e.data, uint32(len(now.Data))), now.Data...)
	}
}

// appendEntity appends an entity as the recorded world knows it: its id, and then the rest.
func appendEntity(dst []byte, entity donburi.Entity) []byte {
	return wire.AppendUint32(wire.AppendCount(dst, int(min(uint64(entity.Id()), math.MaxInt32-1))), uint32(entity))
}

// A shape's number is one of these, or its place among those since the last snapshot plus firstShape.
const (
	zeroShape = iota
	invalidShape
	newShape // its bytes follow
	firstShape
)

func (e *editWriter) appendShape(dst []byte, shape physics.Shape) []byte {
	switch place, known := e.shapes[shape]; {
	case known:
		return wire.AppendCount(dst, firstShape+place)
	case shape == physics.Shape{}:
		return append(dst, zeroShape)
	case shape.Err() != nil:
		return append(dst, invalidShape)
	}
	if changed, written := e.appendChangedShape(dst, shape); written {
		return changed
	}
	e.shapes[shape] = len(e.shapes)
	return appendShapeBytes(append(dst, newShape), shape)
}

// AppendReference appends a reference that lies in a component's data.
func (e *editWriter) AppendReference(dst []byte, kind int, value unsafe.Pointer) []byte {
	switch kind {
	case catalog.ShapeReference:
		return e.appendShape(dst, *(*physics.Shape)(value))
	case catalog.GridReference:
		return wire.AppendCount(dst, cmp.Or(e.grids.known[*(**components.TileGrid)(value)], &knownGrid{}).number)
	}
	return appendEntity(dst, catalog.EntityAt(kind, value))
}

// Refuse is never called, as none of Tendon's components has an encoding of its own.
func (e *editWriter) Refuse(err error) { panic(err) }
