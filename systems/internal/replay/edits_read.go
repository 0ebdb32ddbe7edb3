package replay

// Applying the operations that edit a world.

import (
	"math"
	"slices"
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/bridge"
	"github.com/tendon2d/tendon/systems/internal/catalog"
	"github.com/tendon2d/tendon/systems/internal/snapshot"
	"github.com/tendon2d/tendon/systems/internal/wire"
)

// unsaved stands in for the game's own components, without which an entity that has lost all of Tendon's could not exist.
var unsaved = donburi.NewTag("Unsaved")

// editReader knows what the recorded world's entities, shapes and grids are in the player's.
type editReader struct {
	world   *bridge.World
	catalog *catalog.Catalog
	stored  []*wire.Codec // by slot; nil for a component that this release cannot read
	rule    func(*bridge.Collision)

	entities     map[donburi.Entity]donburi.Entity
	stripped     []donburi.Entity // those that have been given the tag unsaved
	shapes       []physics.Shape
	grids        []*components.TileGrid
	combinations map[catalog.Combination]bool
}

func (e *editReader) readForms(r *wire.Reader) {
	e.stored = make([]*wire.Codec, catalog.FirstKept)
	for slot := range r.Count(1) {
		form := string(r.Text())
		if slot >= catalog.FirstKept || e.catalog.Slots[slot].Component == nil {
			continue
		}
		k := &e.catalog.Slots[slot]
		e.stored[slot] = k.Codec
		if form != k.Codec.Form {
			e.stored[slot], _ = wire.CompileStored(k.Component.Typ(), form, catalog.ReferenceTypes())
		}
	}
}

// apply carries out one operation, whose first byte has been read.
func (e *editReader) apply(op operation, r *wire.Reader) {
	switch op {
	case opSnapshot:
		e.readSnapshot(r)
	case opSettings:
		e.readSettings(r)
	case opRemove:
		if entity := e.readEntity(r); e.world.Entities.Alive(entity) {
			e.world.Donburi.Remove(entity)
		}
	case opComponents:
		e.readComponents(r)
	case opValue:
		e.readValue(r)
	case opGrid:
		e.readGrid(r)
	case opCells:
		e.readChangedCells(r)
	case opTileEdits:
		e.readTileEdits(r)
	case opForces:
		e.readForces(r)
	case opFeature:
		e.readFeature(r)
	default:
		r.Fail("the operation %d is unknown or out of place", op)
	}
}

func (e *editReader) readSnapshot(r *wire.Reader) {
	for _, entity := range e.stripped {
		if e.world.Entities.Alive(entity) && len(e.world.Donburi.Entry(entity).Archetype().ComponentTypes()) == 1 {
			e.world.Donburi.Remove(entity)
		}
	}
	e.entities, e.stripped, e.shapes = map[donburi.Entity]donburi.Entity{}, nil, nil
	if err := snapshot.RestoreAndMap(e.world.Donburi, r.Block(), e.entities); err != nil {
		r.Fail("%w", err)
	}
	e.grids = gridsOf(e.world)
}

func (e *editReader) readSettings(r *wire.Reader) {
	var n [4]float64
	r.Finite(n[:])
	c := e.world.Config
	c.TickRate, c.Gravity, c.NoSleep = n[0], physics.Vec2{X: n[2], Y: n[3]}, r.Bool()
	hasRule := r.Bool()
	if bridge.CheckConfig(c) != nil || !bridge.ValidTimeScale(n[1]) {
		r.Fail("the settings are out of range")
		return
	}
	e.world.Config = c
	e.world.SetTimeScale(n[1])
	e.world.SetRule(nil)
	if hasRule {
		e.world.SetRule(e.rule)
	}
}

func readRecordedEntity(r *wire.Reader) donburi.Entity {
	return donburi.Entity(uint64(r.Index(math.MaxInt32))<<32 | uint64(r.Uint32()))
}

// readEntity returns what stands for a recorded entity. That is never valid if the player has not met it.
func (e *editReader) readEntity(r *wire.Reader) donburi.Entity {
	recorded := readRecordedEntity(r)
	if recorded == donburi.Null {
		return donburi.Null
	}
	if own, known := e.entities[recorded]; known {
		return own
	}
	return catalog.NeverValid
}

func (e *editReader) checkSlot(r *wire.Reader, slot int) bool {
	if slot >= len(e.stored) || e.stored[slot] == nil {
		r.Fail("the component %d is unknown or has fields that this Tendon lacks, so a newer one may have recorded it", slot)
	}
	return r.Err() == nil
}

func (e *editReader) readComponents(r *wire.Reader) {
	recorded, serial := readRecordedEntity(r), r.Uint64()
	var want catalog.Combination
	for next := r.Index(math.MaxInt32); next != 0 && e.checkSlot(r, next-1); next = r.Index(math.MaxInt32) {
		want.Add(next - 1)
	}
	e.combinations[want] = true
	if len(e.combinations) > catalog.MaxCombinations || serial > math.MaxInt64 {
		r.Fail("the entities have more than %d combinations of components, or one has an impossible number", catalog.MaxCombinations)
	}
	own := e.entities[recorded]
	switch alive := e.world.Entities.Alive(own); {
	case r.Err() != nil:
	case alive:
		if want.Empty() {
			e.catalog.AddComponent(e.world.Donburi.Entry(own), unsaved)
			e.stripped = append(e.stripped, own)
		}
		e.catalog.SetComponents(e.world.Donburi.Entry(own), &want)
	case !want.Empty():
		own = e.world.Donburi.Create(e.catalog.Prepare(&want, nil)...)
		e.world.Entities.SetSerial(own, serial)
		e.entities[recorded] = own
	}
}

func (e *editReader) readValue(r *wire.Reader) {
	entity, slot := e.readEntity(r), r.Index(math.MaxInt32)
	if present := r.Bool(); e.checkSlot(r, slot) {
		var value unsafe.Pointer
		if e.world.Entities.Alive(entity) {
			value = catalog.Storage(e.world.Donburi.Entry(entity), e.catalog.Slots[slot].Component, present)
		}
		if present {
			e.stored[slot].Read(r, value, e)
		}
	}
}

func (e *editReader) readForces(r *wire.Reader) {
	var forces []bridge.Force
	for range r.Count(29) {
		var n [3]float64
		entity := e.readEntity(r)
		r.Finite(n[:])
		forces = append(forces, bridge.Force{Entity: entity, Force: physics.Vec2{X: n[0], Y: n[1]}, Torque: n[2]})
	}
	if r.Err() == nil {
		e.world.Saved().SetForces(forces)
	}
}

func (e *editReader) readFeature(r *wire.Reader) {
	f := bridge.Feature(r.Byte())
	if f >= bridge.FeatureCount || e.world.Extension(f) == nil {
		r.Fail("the feature %d is unknown", f)
		return
	}
	var state bridge.ExtensionState
	for range r.Count(5) {
		state.Entities = append(state.Entities, e.readEntity(r))
	}
	for range r.Count(1) {
		state.Shapes = append(state.Shapes, e.readShape(r))
	}
	state.Data = slices.Clone(r.Block())
	if r.Err() == nil && !state.Empty() {
		if err := e.world.Extension(f).Check(&state); err != nil {
			r.Fail("%w", err)
		}
	}
	if r.Err() == nil {
		e.world.RestoreExtension(f, &state)
	}
}

func (e *editReader) readShape(r *wire.Reader) (shape physics.Shape) {
	switch number := r.Index(firstShape + len(e.shapes)); number {
	case zeroShape:
	case invalidShape:
		shape = physics.Circle(-1)
	case newShape:
		data := r.Block()
		if len(data) == 0 {
			return e.readChangedShape(r)
		}
		if err := shape.UnmarshalBinary(data); err != nil {
			r.Fail("%w", err)
		}
		e.shapes = append(e.shapes, shape)
	default:
		shape = e.shapes[number-firstShape]
	}
	return shape
}

// ReadReference reads a reference into value, or only passes it if that is nil.
func (e *editReader) ReadReference(r *wire.Reader, kind int, value unsafe.Pointer) {
	switch kind {
	case catalog.ShapeReference:
		wire.Store(value, e.readShape(r))
	case catalog.GridReference:
		wire.Store(value, e.readGridNumber(r))
	default:
		wire.Store(value, e.readEntity(r))
	}
}
