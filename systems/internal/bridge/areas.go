package bridge

// Reading and checking the components that make a sensor an area.

import (
	"cmp"
	"fmt"
	"math"

	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/systems/internal/area"
)

// The defaults of WaterData, and the limit on an attractor: MaxAcceleration at MaxCoordinate.
const (
	defaultWaterDensity = 2
	defaultWaterDrag    = 3
	maxStrength         = MaxAcceleration * MaxCoordinate * MaxCoordinate
)

// hasAreas reports whether the table has a component that makes an area.
func (t *bodyTable) hasAreas() bool {
	return t.water != nil || t.field != nil || t.attractor != nil || t.ladder != nil || t.movingFloor != nil
}

func (r *reader) readArea(t *bodyTable) (def area.Def) {
	if t.water != nil {
		def.Water = r.readWater(value(r, t.water, components.WaterData{}))
	}
	field := value(r, t.field, components.FieldData{})
	def.Field = area.Field{Acceleration: field.Acceleration, Scope: area.Scope{ReplaceGravity: field.ReplaceGravity, Priority: field.Priority, TileKind: field.TileKind}}
	if !within(field.Acceleration, MaxAcceleration) && r.fails("Field") {
		r.explain(fmt.Sprintf("%+v", field), "for its Acceleration, "+beyond(MaxAcceleration))
	}
	pull := value(r, t.attractor, components.AttractorData{})
	def.Attractor = area.Attractor{Strength: pull.Strength, Scope: area.Scope{ReplaceGravity: pull.ReplaceGravity, Priority: pull.Priority, TileKind: pull.TileKind}}
	if !(math.Abs(pull.Strength) <= maxStrength) && r.fails("Attractor") {
		r.explain(fmt.Sprintf("%+v", pull), mustBeFrom("its Strength", -maxStrength, maxStrength))
	}
	def.Ladder = area.Ladder{Present: t.ladder != nil, TileKind: value(r, t.ladder, components.LadderData{}).TileKind}
	floor := value(r, t.movingFloor, components.MovingFloorData{})
	def.Floor = area.Floor{Present: t.movingFloor != nil, Velocity: floor.Velocity, TileKind: floor.TileKind}
	if !within(floor.Velocity, MaxSpeed) && r.fails("MovingFloor") {
		r.explain(fmt.Sprintf("%+v", floor), "for its Velocity, "+beyond(MaxSpeed))
	}
	def.DropZeroSigns()
	return def
}

func (r *reader) readWater(data components.WaterData) area.Water {
	water := area.Water{Density: cmp.Or(data.Density, defaultWaterDensity), Drag: cmp.Or(data.Drag, defaultWaterDrag), Flow: data.Flow, TileKind: data.TileKind}
	if data.Drag == components.Off {
		water.Drag = 0
	}
	switch {
	case water.Density >= MinMass && water.Density <= maxDensity && water.Drag >= 0 && water.Drag <= maxFactor && within(water.Flow, MaxSpeed):
	case r.fails("Water"):
		r.explain(fmt.Sprintf("%+v", data), fmt.Sprintf("Density must be 0 or from %g to %g, Drag from 0 to %g or components.Off, and Flow within ±%g",
			MinMass, maxDensity, maxFactor, MaxSpeed))
	}
	return water
}
