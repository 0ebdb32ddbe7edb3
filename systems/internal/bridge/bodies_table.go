package bridge

// Which components make a body, and which kind of body they make.

import (
	"github.com/tendon2d/tendon/components"
	"github.com/tendon2d/tendon/physics"
	"github.com/tendon2d/tendon/systems/internal/body"
)

// bodyTable is the table of an archetype whose entities are bodies. A column is
// nil if the archetype lacks the component, or if it has no effect there.
type bodyTable struct {
	*table
	kind   body.Kind
	mirror mirror // where publish writes

	sensor, oneSided, startsAsleep, neverSleeps bool // its tags

	position, velocity, acceleration, force *column[physics.Vec2]
	rotation, spin, mass, torque            *column[float64]
	gravityScale, surfaceSpeed, rolling     *column[float64]
	shape                                   *column[physics.Shape]
	tiles                                   *column[components.TileMapData]
	damping                                 *column[components.DampingData]
	material                                *column[physics.Material]
	layers                                  *column[components.LayersData]
	character                               *column[components.CharacterData]
	oneWay                                  *column[components.OneWayData]
}

// newBodyTable returns the table for an archetype, or nil if its entities are not bodies.
// It watches only the components that have an effect in this combination.
func newBodyTable(rows *table) *bodyTable {
	t := &bodyTable{table: rows}
	solid := t.has(components.Shape) || t.has(components.TileMap)
	moves := t.has(components.Velocity) && !t.has(components.Static)
	if !t.has(components.Position) || !solid && !moves {
		return nil
	}
	controlled := moves && t.has(components.Character) && t.has(components.Mass) && t.has(components.Shape) && !t.has(components.TileMap)
	if controlled {
		t.character = addColumn(rows, components.Character)
	}
	turns := moves && !controlled && t.has(components.Rotation) && t.has(components.AngularVelocity)
	t.position = addColumn(rows, components.Position)
	t.rotation = addColumn(rows, components.Rotation)
	if solid {
		t.tiles = addColumn(rows, components.TileMap)
		if t.tiles == nil {
			t.shape = addColumn(rows, components.Shape)
		}
		t.sensor = t.has(components.Sensor)
		t.oneSided = t.has(components.OneSided)
		t.material = addColumn(rows, components.Material)
		t.layers = addColumn(rows, components.Layers)
		t.oneWay = addColumn(rows, components.OneWay)
		t.surfaceSpeed = addColumn(rows, components.SurfaceSpeed)
		t.rolling = addColumn(rows, components.RollingResistance)
	}
	if !moves {
		return t
	}
	t.kind = body.Kinematic
	t.velocity = addColumn(rows, components.Velocity)
	t.acceleration = addColumn(rows, components.Acceleration)
	t.damping = addColumn(rows, components.Damping)
	if turns {
		t.spin = addColumn(rows, components.AngularVelocity)
	}
	if t.has(components.Mass) && t.tiles == nil {
		t.kind = body.Dynamic
		t.startsAsleep = t.has(components.StartAsleep)
		t.neverSleeps = t.has(components.NeverSleep)
		t.mass = addColumn(rows, components.Mass)
		t.force = addColumn(rows, components.Force)
		t.torque = addColumn(rows, components.Torque)
		t.gravityScale = addColumn(rows, components.GravityScale)
	}
	return t
}
